// Finds the contents lists that are plain paragraphs or tables. Such a list is a run of labels with no text under them,
// which come again with their text.

import { Groups } from "../../text/grouped.js";
import { firstIndex } from "../../text/sequence.js";
import { type ClauseLabel, countsOf, isAttachment, isNumbered } from "./clause-labels.js";
import { cellOf, filledAfter, type OutlineParagraph } from "./outline-paragraphs.js";
import { labelWords, paragraphText } from "./wording.js";

export interface ContentsList {
  /** It covers the paragraphs from `start` up to `end`. */
  readonly start: number;
  readonly end: number;
  /** The labels elsewhere that have an entry's number and title. */
  readonly listed: readonly ClauseLabel[];
}

/** How many paragraphs, such as a page's number and a running title, may lie between two pieces of one list. */
const WIDEST_BREAK = 10;
/** How many lines without a label may lie between two entries. */
const MOST_LINES_BETWEEN = 40;
/** A list with no title and no page numbers needs this many entries, unless it starts at 1 before any clause. */
const FEWEST_UNANNOUNCED = 8;
const MOST_NAMESAKES = 12;

export function contentsListsIn(
  paragraphs: readonly OutlineParagraph[],
  labels: readonly ClauseLabel[],
): ContentsList[] {
  const entries = labels.filter(({ isItem }) => !isItem);
  return new ContentsSearch(paragraphs, entries).lists();
}

const nameOf = ({ isDivision, word, key }: ClauseLabel): string => (isDivision ? `${word} ${key}` : key);

const isFirst = (label: ClauseLabel): boolean =>
  label.isDivision ? !isAttachment(label) && countsOf(label).includes(1) : label.parts.every((part) => part === "1");

class ContentsSearch {
  readonly #namesakes: Groups<ClauseLabel>;
  #byIndex: Map<number, ClauseLabel> | undefined;

  constructor(
    private readonly paragraphs: readonly OutlineParagraph[],
    private readonly labels: readonly ClauseLabel[],
  ) {
    this.#namesakes = new Groups(labels, nameOf);
  }

  lists(): ContentsList[] {
    const lists: ContentsList[] = [];
    for (const whole of this.#runs()) {
      const previous = lists.at(-1);
      const title = this.#titleAbove(whole[0] as ClauseLabel);
      const goesOn = previous !== undefined && (whole[0] as ClauseLabel).index - previous.end < WIDEST_BREAK;
      if (whole.length === 1 && title === undefined && !goesOn && !paragraphText.hasLeader(whole[0]?.paragraph))
        continue;
      const run = this.#trimmed(whole, title !== undefined || goesOn);
      const [first, last] = [run[0], run.at(-1)];
      if (!first || !last || !this.#isList(run, title !== undefined, goesOn)) continue;
      const listed = run.flatMap((entry) => this.#repeatOf(entry, last.index) ?? []);
      const end = this.#endOfEntry(last);
      if (goesOn) lists[lists.length - 1] = { ...previous, end, listed: [...previous.listed, ...listed] };
      else lists.push({ start: title ?? first.index, end, listed });
    }
    return lists;
  }

  /** The runs of labels that have no running text in or between them. One ends where its numbers start again. */
  #runs(): ClauseLabel[][] {
    const runs: ClauseLabel[][] = [];
    let run: ClauseLabel[] = [];
    let latest: ClauseLabel | undefined;
    let hasBegun = false;
    for (const label of this.labels) {
      const previous = run.at(-1);
      const { headingLevel, number } = label.paragraph;
      // Word numbers the entries of a list only where the drafter made it as a list, above the text.
      const mayBeEntry: boolean = !headingLevel && !(number && hasBegun) && !paragraphText.isProse(label.paragraph);
      hasBegun ||= !mayBeEntry && isNumbered(label);
      const restarts =
        isNumbered(label) &&
        isFirst(label) &&
        latest &&
        (latest.parts[0] !== "1" || latest.parts.length >= label.parts.length);
      if (previous && (!mayBeEntry || restarts || this.#areApart(previous, label, !hasBegun || run.length > 2)))
        [run, latest] = [[], undefined];
      if (!mayBeEntry) continue;
      if (run.push(label) === 1) runs.push(run);
      if (isNumbered(label)) latest = label;
    }
    return runs;
  }

  #areApart(previous: ClauseLabel, label: ClauseLabel, mayHoldNotes: boolean): boolean {
    if (label.index === previous.index + 1) return false;
    if (label.index - previous.index > MOST_LINES_BETWEEN) return true;
    const between = this.paragraphs.slice(previous.index + 1, label.index);
    if (between.some(paragraphText.isContentsTitle)) return true;
    // A footnote or a legend may interrupt a list.
    const notes = between.filter(paragraphText.isProse).length;
    return (
      notes > (mayHoldNotes ? 2 : 0) ||
      (notes > 0 && ![previous, label].some((entry) => this.#repeatOf(entry, label.index)))
    );
  }

  /** Without the heading of the schedule that it lies in, and the first headings of the text after it. */
  #trimmed(run: readonly ClauseLabel[], isAnnounced: boolean): readonly ClauseLabel[] {
    const isOwn = (label: ClauseLabel): boolean => label.isDivision && !this.#hasPage(label);
    const start = isAnnounced ? 0 : run.findIndex((label) => !isOwn(label) || this.#repeatOf(label, label.index));
    const end = run.findLastIndex((label) => !isFirst(label) || this.#hasPage(label)) + 1;
    return start < 0 ? [] : run.slice(start, end);
  }

  #isList(run: readonly ClauseLabel[], hasTitle: boolean, goesOn: boolean): boolean {
    const [first, last] = [run[0] as ClauseLabel, run.at(-1) as ClauseLabel];
    const numbered = run.filter(isNumbered);
    const entries = numbered.length > 0 ? numbered : run;
    const most = (test: (entry: ClauseLabel) => unknown): boolean => 2 * entries.filter(test).length >= entries.length;
    const isAnnounced = hasTitle || goesOn;
    const isAtStart = this.labels.find(isNumbered) === numbered[0];
    if (most(({ paragraph }) => paragraphText.hasLeader(paragraph) && !paragraph.number) && (isAnnounced || isAtStart))
      return true;
    const hasPages = most((entry) => this.#hasPage(entry));
    if (isAnnounced ? hasPages : run.length < 2) return isAnnounced;
    if (hasPages) return run.length > 2 && most((entry) => this.#repeatOf(entry, last.index, first.index));
    const above =
      this.labels[firstIndex(this.labels.length, (at) => (this.labels[at] as ClauseLabel).index >= first.index) - 1];
    const opensScope = above?.isDivision !== false && countsOf(entries[0] as ClauseLabel).includes(1);
    if (
      !isAnnounced &&
      !opensScope &&
      (entries.length < FEWEST_UNANNOUNCED || (!isAtStart && above?.isDivision === false && this.#hasText(above)))
    )
      return false;
    const repeats = entries.flatMap((entry) => this.#repeatOf(entry, last.index, 0, !hasTitle) ?? []);
    const withText = (labels: readonly ClauseLabel[]): number => labels.filter((label) => this.#hasText(label)).length;
    return 2 * repeats.length >= entries.length && withText(repeats) > 3 * withText(entries.slice(0, -1));
  }

  /** A label with an entry's number and title that lies after `after` or before `before`. */
  #repeatOf(entry: ClauseLabel, after: number, before = 0, needsTitle = true): ClauseLabel | undefined {
    const namesakes = this.#namesakes.get(nameOf(entry)).slice(0, MOST_NAMESAKES);
    return namesakes.find(
      (label) =>
        (label.index > after || label.index < before) && (!needsTitle || this.#titleOf(label) === this.#titleOf(entry)),
    );
  }

  #titleOf(label: ClauseLabel): string {
    return (
      labelWords.firstWord(label) || paragraphText.firstWord(this.paragraphs[filledAfter(this.paragraphs, label.index)])
    );
  }

  /** Whether there is a sentence after a label, or after its first sub-clause's. */
  #hasText(label: ClauseLabel): boolean {
    this.#byIndex ??= new Map(this.labels.map((each) => [each.index, each]));
    if (labelWords.holdSentence(label)) return true;
    for (let index = label.index + 1; index < label.index + 5; index++) {
      const [below, next] = [this.paragraphs[index], this.#byIndex.get(index)];
      if (next)
        return isNumbered(next) && (label.isDivision || next.parts.length > label.parts.length) && this.#hasText(next);
      if (paragraphText.endsSentence(below) || paragraphText.isProse(below)) return true;
    }
    return false;
  }

  #hasPage(label: ClauseLabel): boolean {
    return paragraphText.hasPage(this.paragraphs[this.#endOfEntry(label) - 1]);
  }

  /** An entry is its row of a table, or its paragraph with the title below it. */
  #endOfEntry(label: ClauseLabel): number {
    const { paragraphs } = this;
    const row = cellOf(label.paragraph)?.row;
    const below = filledAfter(paragraphs, label.index);
    if (!row)
      return labelWords.isEmpty(label) && paragraphText.hasLeader(paragraphs[below]) ? below + 1 : label.index + 1;
    let last = label.index;
    for (
      let at = below;
      paragraphs[at] && cellOf(paragraphs[at] as OutlineParagraph)?.row === row;
      at = filledAfter(paragraphs, at)
    )
      last = at;
    return last + 1;
  }

  #titleAbove({ index }: ClauseLabel): number | undefined {
    for (let at = index - 1; at >= Math.max(0, index - WIDEST_BREAK); at--) {
      if (paragraphText.isContentsTitle(this.paragraphs[at])) return at;
      if (paragraphText.isProse(this.paragraphs[at])) break;
    }
    return undefined;
  }
}
