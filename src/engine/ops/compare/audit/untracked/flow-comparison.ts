import { DifferenceKind } from "../../../../../../gen/morph/v1/compare_pb.js";
import { align, describeUnmatched, type Pairing, textOfLines } from "../../alignment.js";
import {
  type Content,
  type ContentFlow,
  firstParagraphOf,
  isBlankParagraph,
  isEmptyCell,
  isRecomputed,
  type ParagraphContent,
  paragraphsInFlow,
} from "../reading/content.js";
import { describeThings, ParagraphComparison } from "./paragraph-comparison.js";
import type { DifferenceReport, DifferenceSite } from "./report.js";

/** The blank paragraphs before each other thing, and under `undefined` those at the end. */
function blanksBefore(flow: ContentFlow): Map<Content | undefined, ParagraphContent[]> {
  const found = new Map<Content | undefined, ParagraphContent[]>();
  let blanks: ParagraphContent[] = [];
  for (const content of flow) {
    if (content.kind === "paragraph" && content.isBlank) blanks.push(content);
    else if (blanks.length > 0) [, blanks] = [found.set(content, blanks), []];
  }
  return found.set(undefined, blanks);
}

/** Compares the paragraphs and tables of two stories, and all that is in them. */
export class FlowComparison {
  /** For each paragraph of the first file that is still there, the one that it became. */
  readonly counterparts = new Map<ParagraphContent, ParagraphContent>();
  /** Whether it is comparing comments, whose look says nothing. */
  isMinor = false;

  constructor(readonly report: DifferenceReport) {}

  /** Returns how the things that are not blank correspond. */
  compare(old: ContentFlow, fresh: ContentFlow): Pairing<Content>[] {
    const matches = align(
      old.filter((each) => !isBlankParagraph(each)),
      fresh.filter((each) => !isBlankParagraph(each)),
    );
    const [ours, theirs] = [blanksBefore(old), blanksBefore(fresh)];
    matches.forEach((match, at) => {
      const [was, now] = [match.old[0], match.fresh[0]];
      const block = firstParagraphOf(was ?? matches[at + 1]?.old[0] ?? old.at(-1))?.block;
      const site = { block, before: firstParagraphOf(was)?.text, after: firstParagraphOf(now)?.text };
      this.#compareBlanks(
        match.old.flatMap((each) => ours.get(each) ?? []),
        match.fresh.flatMap((each) => theirs.get(each) ?? []),
        site,
      );
      if (!was || !now) this.#reportUnmatched(match, site);
      else if (was.kind === "paragraph" || now.kind === "paragraph") {
        for (const each of match.old) this.counterparts.set(each as ParagraphContent, now as ParagraphContent);
        new ParagraphComparison(this).compare(match as Pairing<ParagraphContent>);
      } else {
        this.report.compare(was.kind, was.facts, now.facts, site);
        const isRegridded = was.kind === "row" && was.children.length !== now.children.length;
        if (isRegridded && [...was.children, ...now.children].some(isEmptyCell))
          this.report.layout("empty-cells", site);
        const [ours, theirs] = [was, now].map(({ children }) =>
          isRegridded ? children.filter((cell) => !isEmptyCell(cell)) : children,
        );
        this.compare(ours as ContentFlow, theirs as ContentFlow);
      }
    });
    this.#compareBlanks(ours.get(undefined) ?? [], theirs.get(undefined) ?? [], {
      block: firstParagraphOf(old.at(-1))?.block,
    });
    return matches;
  }

  #compareBlanks(old: readonly ParagraphContent[], fresh: readonly ParagraphContent[], site: DifferenceSite): void {
    const { report } = this;
    if (fresh.length > old.length && fresh[0]?.facts.get("~clipped") === "1" && site.after)
      report.untracked(
        DifferenceKind.FORMATTING,
        site,
        "Empty paragraphs were added above it, in a space of fixed height.",
        "blanks",
      );
    else if (old.length !== fresh.length)
      report.layout("blank-paragraphs", site, () => `were ${old.length}; now ${fresh.length}`);
    else
      old.forEach((was, at) => {
        const now = fresh[at] as ParagraphContent;
        const looks = now.spans.map((span, i) => report.sift(was.spans[i]?.look ?? span.look, span.look, site, true));
        const changes = [
          report.sift(was.facts, now.facts, site),
          report.sift(was.markLook, now.markLook, site, true),
          ...looks,
        ]
          .filter(Boolean)
          .join("; ");
        if (changes || was.text !== now.text) report.layout("blank-paragraphs", site, () => changes);
      });
  }

  #reportUnmatched({ old, fresh }: Pairing<Content>, { block }: DifferenceSite): void {
    const all = [...old, ...fresh];
    const spans = paragraphsInFlow(all).flatMap((each) => each.spans);
    const shown = spans.filter(({ text, thing }) => thing || text.trim() !== "");
    const kind = shown.length > 0 && shown.every(isRecomputed) ? DifferenceKind.FIELD_RESULT : DifferenceKind.TEXT;
    const things = kind === DifferenceKind.TEXT ? describeThings(spans) : "";
    this.report.untracked(
      kind,
      { block, before: textOfLines(old), after: textOfLines(fresh) },
      describeUnmatched({ old, fresh }) + (things && `, with ${things}`),
    );
  }
}
