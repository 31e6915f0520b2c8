import type { MessageInitShape } from "@bufbuild/protobuf";
import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import { DifferenceKind, type DifferenceSchema } from "../../../../gen/morph/v1/compare_pb.js";
import { clauseOf } from "../../index/outline/clauses.js";
import { snippetOf } from "../../model/passage.js";
import { bodyOf, pairHeadersAndFooters, sectionsOf } from "../../model/sections.js";
import { grouped } from "../../text/grouped.js";
import { align, describeUnmatched, type Pairing, textOfLines } from "./alignment.js";
import { type ComparedParagraph, type ComparedToken, textOfTokens } from "./compared-paragraph.js";
import { ParagraphDiff, type TokenHunk } from "./hunks.js";
import { showsAnything } from "./missing-headers.js";
import {
  areIgnoredSpace,
  areTwins,
  type Compared,
  type ComparedFlow,
  firstParagraphIn,
  type Reader,
} from "./reading.js";

export type Difference = Exclude<MessageInitShape<typeof DifferenceSchema>, { $typeName: string }>;

/** Says what two keys of a comparison differ in. */
export type Explain = (was: string, now: string) => string;

/** The differences between the current views of two documents, under each reader's `FormatComparison`. */
export function differencesOf(old: Reader, fresh: Reader, explain: Explain, freshBody?: ComparedFlow): Difference[] {
  const finder = new Finder(old, explain);
  finder.compare(old.flow(bodyOf(old.document)), freshBody ?? fresh.flow(bodyOf(fresh.document)));
  if (!old.ignored.ignoreHeadersAndFooters) compareHeadersAndFooters(finder, old, fresh);
  finder.compare(old.uncitedNotes(), fresh.uncitedNotes());
  for (const each of looseDifferencesOf(old, fresh, finder.twins)) finder.found.push(each);
  const [ours, theirs] = [sectionsOf(old.document), sectionsOf(fresh.document)];
  for (const [at, section] of ours.length === theirs.length ? ours.entries() : []) {
    const [was, now] = [old.comparison.layout(section), fresh.comparison.layout(theirs[at])];
    const description = `section ${at + 1}: ${explain(was, now)}`;
    if (was !== now) finder.found.push({ kind: DifferenceKind.FORMATTING, story: Story.BODY, description });
  }
  // Sections that share a header in one file may each have a copy in the other.
  return [...new Map(finder.found.map((each) => [JSON.stringify(each), each])).values()];
}

/** The objects outside runs that only one file has. */
function looseDifferencesOf(old: Reader, fresh: Reader, twins: Finder["twins"]): Difference[] {
  const byDigest = (reader: Reader, matched: readonly Compared[]) =>
    grouped(reader.looseObjects(matched), ({ placeholder }) => placeholder.digest);
  const [ours, theirs] = [byDigest(old, twins.old), byDigest(fresh, twins.fresh)];
  return [ours, theirs].flatMap((own) => {
    const isOurs = own === ours;
    const unmatched = [...own].flatMap(([digest, all]) => all.slice((isOurs ? theirs : ours).get(digest)?.length));
    return unmatched.map(({ block, placeholder: { name, text } }) => ({
      kind: DifferenceKind.PART,
      story: block.story,
      ...(isOurs ? { blockId: block.id, before: text } : { after: text }),
      description: `Only the ${isOurs ? "first" : "second"} file has this ${name}.`,
    }));
  });
}

function compareHeadersAndFooters(finder: Finder, old: Reader, fresh: Reader): void {
  const pairs = pairHeadersAndFooters(old.document, fresh.document)
    .filter((pair) => pair.every(Boolean) || pair.some(showsAnything))
    .map(([was, now]) => ({
      story: (was ?? now)?.story,
      ours: was && old.flow(was.part.root),
      theirs: now && fresh.flow(now.part.root),
    }));
  for (const { story, ours, theirs } of pairs) {
    const description = `Only the ${ours ? "first" : "second"} file has this header or footer.`;
    if (ours && theirs) finder.compare(ours, theirs);
    else
      finder.found.push({
        kind: DifferenceKind.PART,
        story,
        before: textOfLines(ours ?? []),
        after: textOfLines(theirs ?? []),
        description,
      });
  }
}

class Finder {
  readonly found: Difference[] = [];
  /** The twins that were matched with each other. */
  readonly twins: Pairing<Compared> = { old: [], fresh: [] };

  constructor(
    private readonly reader: Reader,
    private readonly explain: Explain,
  ) {}

  compare(old: readonly Compared[], fresh: readonly Compared[]): void {
    const matches = align(old, fresh);
    matches.forEach((match, at) => {
      const was = match.old[0];
      const now = match.fresh[0];
      if (was && now && areTwins(match)) {
        this.twins.old.push(was);
        this.twins.fresh.push(now);
        return;
      }
      if ((!was || !now) && areIgnoredSpace([...match.old, ...match.fresh])) return;
      const place = was ?? matches[at + 1]?.old[0] ?? old.at(-1);
      const paragraph = place && firstParagraphIn(place);
      if (!was || !now)
        this.#add(
          DifferenceKind.TEXT,
          paragraph,
          textOfLines(match.old),
          textOfLines(match.fresh),
          describeUnmatched(match),
        );
      else if (was.kind === "paragraph" || now.kind === "paragraph")
        this.#compareParagraphs(match as Pairing<ComparedParagraph>);
      else {
        this.#compareLayout(paragraph, was, now);
        this.compare(was.children, now.children);
      }
    });
  }

  #compareParagraphs(match: Pairing<ComparedParagraph>): void {
    const { hunks, restylings, paragraphMarks, flows } = new ParagraphDiff(match);
    for (const hunk of hunks) {
      const [before, after] = [textOfTokens(hunk.old), textOfTokens(hunk.fresh)];
      const { paragraph } = hunk.old[0] ?? hunk.right[0];
      this.#add(DifferenceKind.TEXT, paragraph, before, after, describeTokens(hunk), contextOfLines(hunk));
    }
    for (const { paragraph, start, end, old, fresh } of restylings) {
      const text = paragraph.text.slice(start, end);
      this.#add(DifferenceKind.FORMATTING, paragraph, text, text, this.explain(old.key, fresh.key));
    }
    for (const [was, now] of paragraphMarks) this.#compareLayout(was, was, now);
    for (const [was, now] of flows) this.compare(was, now);
  }

  #compareLayout(paragraph: ComparedParagraph | undefined, was: Compared, now: Compared): void {
    if (was.layout === now.layout) return;
    const description = `${was.kind}: ${this.explain(was.layout, now.layout)}`;
    this.#add(
      DifferenceKind.FORMATTING,
      paragraph,
      paragraph?.text ?? "",
      firstParagraphIn(now)?.text ?? "",
      description,
    );
  }

  #add(
    kind: DifferenceKind,
    paragraph: ComparedParagraph | undefined,
    before: string,
    after: string,
    description?: string,
    context?: string,
  ): void {
    const block = paragraph?.block;
    const clause = block && clauseOf(this.reader.document, block);
    this.found.push({ kind, story: block?.story, blockId: block?.id, clause, before, after, description, context });
  }
}

/** Names what a hunk changes that its text does not show. */
function describeTokens({ old, fresh }: TokenHunk): string | undefined {
  const nameOf = ({ kind, link, paragraph, from, to }: ComparedToken): string[] => {
    const notes = [...paragraph.flows].filter(([at]) => kind === "whole" && at >= from && at < to);
    const held = notes.flatMap(([, flows]) => flows).map((flow) => textOfLines(flow).trim());
    const code = paragraph.atoms
      .slice(from, to)
      .map((atom) => (atom.kind === "code" ? atom.node.text : ""))
      .join("")
      .trim();
    if (held.length > 0) return [`note or text box "${held.join(" ")}"`];
    if (notes.length > 0) return ["picture or object"];
    return code ? [`field ${code}`] : link ? [`link to ${link.replace(/#$/, "")}`] : [];
  };
  const [was, now] = [old, fresh].map((tokens) => [...new Set(tokens.flatMap(nameOf))].join(", "));
  if (was === now && textOfTokens(old) !== textOfTokens(fresh)) return undefined;
  return [was && `was ${was}`, now && `now ${now}`].filter(Boolean).join("; ") || undefined;
}

function contextOfLines({ fresh, right }: TokenHunk): string {
  const { paragraph, start } = fresh[0] ?? right[1];
  const end = fresh.findLast((token) => token.paragraph === paragraph)?.end ?? start;
  return snippetOf({ blocks: [paragraph.block], start, end }).text;
}
