// Where a schedule, an annex or a part lies among the others. Its place in a sequence decides, and failing that its word.

import { marksLaterPage } from "../../text/cues.js";
import { isBefore } from "../../text/labels.js";
import { plainWords } from "../../text/plain-words.js";
import type { Clause } from "./clause.js";
import { type ClauseLabel, countsOf, isAttachment, isNextAfter } from "./clause-labels.js";
import { filledAfter, type OutlineText } from "./outline-paragraphs.js";
import { labelWords, paragraphText } from "./wording.js";

/** How many divisions ahead the next of a sequence is looked for. */
const FARTHEST = 40;

/** Whether it comes later in the same list, as `C` and `A-1` do after `A`. */
function comesAfter(previous: ClauseLabel, label: ClauseLabel): boolean {
  const numberOf = ({ written }: ClauseLabel): string => written.number.replace(/[-.(].*/, "");
  if (previous.word !== label.word || /^\d/.test(numberOf(previous)) !== /^\d/.test(numberOf(label))) return false;
  return isNextAfter(previous, label) || isBefore(previous.parts, label.parts);
}

export class Divisions {
  /** For each word, the division around its latest use. */
  readonly #parents = new Map<string | undefined, Clause | undefined>();
  #at = -1;

  constructor(
    private readonly text: OutlineText,
    private readonly labels: readonly ClauseLabel[],
  ) {}

  /** Whether a label repeats that of an open division, as a running header does, or is a part that has no others. */
  isStray(label: ClauseLabel, open: readonly Clause[]): boolean {
    this.#at++;
    const same = open.find(({ word, key }) => word === label.word && key === label.parts.join("."));
    if (label.paragraph.number || label.paragraph.headingLevel) return false;
    if (same) return this.#isRunningHeader(same, label);
    if (isAttachment(label) || this.#parents.has(label.word) || countsOf(label).some((count) => count <= 2))
      return false;
    return !this.#ahead().some((next) => comesAfter(label, next));
  }

  #isRunningHeader(same: Clause, label: ClauseLabel): boolean {
    const [was, now] = [labelWords.plain(same.label), labelWords.plain(label)];
    if (marksLaterPage(now)) return true;
    if (same.label.written.qualifier !== label.written.qualifier) return false;
    if (now !== "" || was !== "") return now === "" || was === now;
    // Two bare labels are two attachments if each has its own title below it.
    const { paragraphs, isTitle } = this.text;
    const titles = [same.label, label]
      .map(({ index }) => filledAfter(paragraphs, index))
      .filter((index) => index < paragraphs.length && isTitle(index));
    return (
      new Set(titles.map((index) => paragraphText.firstWord(paragraphs[index]))).size < 2 ||
      this.#ahead()[0]?.index === titles[1]
    );
  }

  /** The open division that a new one lies in. `open` are those that are open, outermost first. */
  parentOf(
    label: ClauseLabel,
    open: readonly Clause[],
    hasBody: boolean,
    latest: Clause | undefined,
  ): Clause | undefined {
    const parent = this.#place(label, open, hasBody, latest);
    this.#parents.set(label.word, parent);
    return parent;
  }

  #place(
    label: ClauseLabel,
    open: readonly Clause[],
    hasBody: boolean,
    latest: Clause | undefined,
  ): Clause | undefined {
    const { word, written, paragraph } = label;
    const key = label.parts.join(".");
    const nameOf = (each: Clause): string => plainWords(`${each.word}${each.number}`);
    const title = labelWords.plain(label);
    const named = open.find(
      (each) => nameOf(each) === plainWords(written.qualifier ?? "") || title.startsWith(`to${nameOf(each)}`),
    );
    if (named) return named;
    const namesakes = open.filter((each) => each.word === word && !key.startsWith(`${each.key}.`));
    const sibling =
      namesakes.findLast((each) => isNextAfter(each.label, label)) ??
      namesakes.findLast((each) => comesAfter(each.label, label));
    if (sibling) return sibling.parent;
    const around = open.findLastIndex((each) => this.#goesOn(each.label, label));
    const inner = open.slice(around + 1);
    const restarted = inner.find((each) => namesakes.includes(each));
    if (restarted) return restarted.parent;
    if (!isAttachment(label)) return open.at(-1);
    const above = inner.findLast(
      (each) => each.word === word || (each.isPart && key.startsWith(each.key) && /^[A-Z]/.test(key)),
    );
    const precedent = this.#parents.get(word);
    const likePrecedent =
      precedent && countsOf(label).includes(1) ? inner.findLast((each) => each.word === precedent.word) : undefined;
    if (above || likePrecedent) return above ?? likePrecedent;
    if (word === "schedule" || word === "exhibit") return open[around];
    if (latest?.isPart && latest.index >= label.index - 3) return latest;
    const outer = inner.findLast(({ isPart }) => !isPart);
    if (!outer) return open[around];
    // An annex may stand beside the last schedule or within it. Titles that look alike stand beside each other.
    return hasBody && outer.paragraph.styleId === paragraph.styleId ? outer.parent : outer;
  }

  /** Whether the list of an open division goes on after this label, which then lies within it. */
  #goesOn(division: ClauseLabel, label: ClauseLabel): boolean {
    let latest = label.word === division.word ? label : undefined;
    for (const next of this.#ahead()) {
      if (next.word !== division.word) continue;
      if (latest && isNextAfter(latest, next)) latest = next;
      else return isNextAfter(division, next) && comesAfter(division, next);
    }
    return false;
  }

  #ahead(): readonly ClauseLabel[] {
    return this.labels.slice(this.#at + 1, this.#at + FARTHEST);
  }
}
