import { DifferenceKind } from "../../../../../../gen/morph/v1/compare_pb.js";
import { clipText, snippetOf } from "../../../../model/passage.js";
import type { Pairing } from "../../alignment.js";
import {
  type ContentSpan,
  isRecomputed,
  type ParagraphContent,
  paragraphsInFlow,
  type Thing,
} from "../reading/content.js";
import { withoutEncoding } from "../reading/things.js";
import { BINDING } from "../reading/wrappers.js";
import { spell } from "../returned-insertions.js";
import type { FlowComparison } from "./flow-comparison.js";
import type { DifferenceReport, DifferenceSite } from "./report.js";
import {
  type ContentWord,
  diffContentWords,
  isPartingSpace,
  type WordChange,
  type WordDiff,
  wordChangesIn,
} from "./words.js";

const { TEXT, FORMATTING, FIELD_RESULT } = DifferenceKind;
/** A page number that becomes plain text reads the same on every page. */
const PAGE_FIELDS = /^(PAGE|NUMPAGES|SECTIONPAGES|STYLEREF)\b/;
const MOST_THINGS = 5;

/** Names what spans hold that their text does not show. */
export function describeThings(spans: readonly ContentSpan[]): string {
  const names = spans.flatMap(({ thing, wrappers }) => {
    if (!thing) return wrappers.has("link") ? `link to ${wrappers.get("link")}` : [];
    const held = paragraphsInFlow(thing.flows.flat())
      .map(({ text }) => text.trim())
      .join(" ");
    return held
      ? `note or text box "${held}"`
      : `${thing.name} ${clipText(thing.facts.get("field/code") ?? "", 200)}`.trim();
  });
  return [...new Set(names)].slice(0, MOST_THINGS).join(", ");
}

/** Whether only the result of a field, or of a binding, would be left of it. */
function isSource(thing: Thing | undefined): boolean {
  return (
    thing?.name === BINDING ||
    (thing?.facts.has("~hasResult") === true && !PAGE_FIELDS.test(thing.facts.get("field/code") ?? ""))
  );
}

/** Compares one paragraph with another, or with the several that it was split into or joined from. */
export class ParagraphComparison {
  readonly #report: DifferenceReport;
  /** The text with the same difference that has been passed so far. */
  #stretch:
    | { kind: DifferenceKind; description: string; cause: string; text: string; site: DifferenceSite }
    | undefined;

  constructor(private readonly flows: FlowComparison) {
    this.#report = flows.report;
  }

  compare({ old, fresh }: Pairing<ParagraphContent>): void {
    const [was, now] = [old[0], fresh[0]] as [ParagraphContent, ParagraphContent];
    const layoutOf = ({ spans }: ParagraphContent): string =>
      spans.map(({ text, thing }) => (thing ? `\0${thing.name}\0` : text)).join("");
    this.#compareLabels(was, now);
    if (old.length + fresh.length === 2 && layoutOf(was) === layoutOf(now)) {
      this.#compareSpans(was, was.spans, now.spans);
      this.#compareMarks(was, now);
    } else {
      const diff = diffContentWords(old, fresh);
      for (const hunk of wordChangesIn(diff)) this.#reportHunk(diff, hunk);
      for (const [ours, theirs] of diff.kept) {
        if (ours.spans.length > 0) this.#compareSpans(ours.paragraph, ours.spans, theirs.spans);
        else this.#compareMarks(ours.paragraph, theirs.paragraph);
      }
    }
    this.#endStretch();
  }

  #compareLabels({ label: was, block }: ParagraphContent, { label: now, text }: ParagraphContent): void {
    const site = { block, before: was?.text ?? "", after: now?.text ?? "", context: clipText(text, 120) };
    // One item more or less renumbers all that follow, so labels that differ only in their counts have one cause.
    const cause = was?.pattern === now?.pattern ? "numbers" : `label ${was?.pattern} ${now?.pattern}`;
    if (site.before.trim() !== site.after.trim()) this.#report.untracked(TEXT, site, "numbering label", cause);
    else if (site.before !== site.after) this.#report.layout("white-space", site);
    if (was && now) this.#report.compare("numbering label", was.look, now.look, site, FORMATTING, true);
  }

  #compareMarks(was: ParagraphContent, now: ParagraphContent): void {
    const site = { block: was.block, before: was.text, after: now.text };
    this.#report.compare("paragraph", was.facts, now.facts, site);
    const changes = this.#report.sift(was.markLook, now.markLook, site, true);
    if (changes) this.#report.layout("minor-emphasis", site, () => `paragraph mark: ${changes}`);
  }

  /** Both lists have the same text and the same kinds of thing, though they may be cut at other places. */
  #compareSpans(paragraph: ParagraphContent, old: readonly ContentSpan[], fresh: readonly ContentSpan[]): void {
    for (let i = 0, j = 0, ours = 0, theirs = 0; i < old.length && j < fresh.length; ) {
      const [was, now] = [old[i] as ContentSpan, fresh[j] as ContentSpan];
      const length = Math.min(was.text.length - ours, now.text.length - theirs);
      if (was.thing && now.thing) {
        this.#compareThings(paragraph, was, now);
        [i, j] = [i + 1, j + 1];
        continue;
      }
      this.#compareLooks(paragraph, was, now, was.text.slice(ours, ours + length));
      [ours, theirs] = [ours + length, theirs + length];
      if (ours === was.text.length) [i, ours] = [i + 1, 0];
      if (theirs === now.text.length) [j, theirs] = [j + 1, 0];
    }
  }

  #compareLooks({ block }: ParagraphContent, was: ContentSpan, now: ContentSpan, text: string): void {
    const report = this.#report;
    const site = { block, after: text };
    const isPartingSpace = !was.thing && text.trim() === "";
    const isComputed = was.isComputed && now.isComputed;
    const isMinor = isComputed || this.flows.isMinor || isPartingSpace || was.thing !== undefined;
    const look = report.sift(was.look, now.look, site, isMinor);
    const wrappers = report.sift(was.wrappers, now.wrappers, site, isComputed);
    const description = [look, wrappers].filter(Boolean).join("; ");
    if (this.#stretch && (this.#stretch.description === description || (isPartingSpace && !description)))
      this.#stretch.text += text;
    else {
      this.#endStretch();
      const keys = report.judge.of(was.look, now.look, isMinor).untracked.map(({ key, now }) => `${key}${now}`);
      if (description)
        this.#stretch = { kind: wrappers ? TEXT : FORMATTING, description, cause: `${keys} ${wrappers}`, text, site };
    }
  }

  #endStretch(): void {
    if (!this.#stretch) return;
    const { kind, description, cause, site } = this.#stretch;
    const text = this.#stretch.text.trim() || this.#stretch.text;
    this.#report.untracked(kind, { block: site.block, before: text, after: text }, description, cause);
    this.#stretch = undefined;
  }

  #compareThings(paragraph: ParagraphContent, was: ContentSpan, now: ContentSpan): void {
    const [ours, theirs] = [was.thing, now.thing] as [Thing, Thing];
    const site = { block: paragraph.block, before: was.text, after: now.text, context: clipText(paragraph.text, 120) };
    const rest = withoutEncoding(ours, theirs);
    if (rest) this.#report.layout("picture-details", site, () => "encoded anew, with the same pixels");
    if (!isRecomputed(was) || !isRecomputed(now))
      this.#report.compare(ours.name, ...(rest ?? ([ours.facts, theirs.facts] as const)), site, TEXT);
    else if (this.#report.sift(ours.facts, theirs.facts, site)) this.#report.layout("contents-links", site);
    // Only a form field's start has a look of its own.
    if (ours.name !== "field" || [...ours.facts.keys()].some((key) => key.includes("ffData")))
      this.#compareLooks(paragraph, was, now, "");
    this.#endStretch();
    for (let at = 0; at < Math.max(ours.flows.length, theirs.flows.length); at++)
      this.flows.compare(ours.flows[at] ?? [], theirs.flows[at] ?? []);
  }

  #reportHunk(
    { old, fresh }: WordDiff,
    { from, to, freshFrom, freshTo, ends: [lead, tail] = ["", ""] }: WordChange,
  ): void {
    const [ours, theirs] = [old.slice(from, to), fresh.slice(freshFrom, freshTo)];
    const [lost, gained] = [ours.flatMap(({ spans }) => spans), theirs.flatMap(({ spans }) => spans)];
    const [before, after] = [lead + spell(ours) + tail, lead + spell(theirs) + tail];
    const { paragraph, start } = fresh[freshFrom] as ContentWord;
    const end = Math.min(start + after.length - lead.length, paragraph.text.length);
    const context =
      paragraph.block?.text === paragraph.text
        ? snippetOf({ blocks: [paragraph.block], start, end }).text
        : clipText(paragraph.text.slice(Math.max(0, start - 40)), 120);
    const site = { block: (old[from] as ContentWord).paragraph.block, before, after, context };
    const words = [...ours, ...theirs];
    if (words.every(isPartingSpace) && isOnlySpacing(old, from, to, ours, theirs, paragraph)) {
      this.#report.layout("white-space", { ...site, after: context });
      return;
    }
    const things = lost.filter(({ thing }) => thing);
    if (
      before === after &&
      things.length > 0 &&
      things.every(({ thing }) => isSource(thing)) &&
      !gained.some(({ thing }) => thing)
    ) {
      this.#report.layout("unlinked-fields", { ...site, after: context }, () => describeThings(things));
      return;
    }
    const shown = [...lost, ...gained].filter(({ text, thing }) => thing || text.trim() !== "");
    const isComputed =
      (shown.length > 0 ? shown : [...lost, ...gained]).every(isRecomputed) && lost.length + gained.length > 0;
    if (isComputed && before === after) {
      this.#report.layout("contents-links", site);
      return;
    }
    const [was, now] = [describeThings(lost), describeThings(gained)];
    const description = was === now ? undefined : [was && `was ${was}`, now && `now ${now}`].filter(Boolean).join("; ");
    const cause = before.trim() + after.trim() === "" ? JSON.stringify([before, after, description]) : undefined;
    this.#report.untracked(isComputed ? FIELD_RESULT : TEXT, site, description, cause);
  }
}

/** Whether a change of space leaves words apart, and each under the same tab stop and within its box. */
function isOnlySpacing(
  old: readonly ContentWord[],
  from: number,
  to: number,
  ours: ContentWord[],
  theirs: ContentWord[],
  { facts }: ParagraphContent,
): boolean {
  const count = (words: ContentWord[], character: string): number =>
    words.filter(({ key }) => key === character).length;
  const [left, right] = [old[from - 1], old[to] as ContentWord];
  const isLast = right.spans.length === 0;
  if (isLast) return true;
  if (count(ours, "\t") !== count(theirs, "\t") || (facts.get("~clipped") === "1" && theirs.length > ours.length))
    return false;
  const isEdge = !left || left.spans.length === 0 || isPartingSpace(left) || isPartingSpace(right);
  return isEdge || (ours.length > 0 && theirs.length > 0);
}
