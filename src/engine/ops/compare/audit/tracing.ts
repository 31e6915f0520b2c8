// Finds which words of the file that was sent are in the base text of the file that came back.

import { commonIn, type Gap, gapsBetween, type Pair, refined, stablePairs, wholeGap } from "../../../text/sequence.js";
import { tokensOf } from "../../../text/tokens.js";
import type { TrackedSegment } from "./stream.js";

/**
 * A gap of fewer pairs of words than this is searched exhaustively. So is a larger one with no anchor, up to a limit.
 */
const SMALL_AREA = 400;
const MOST_CELLS = 4_000_000;
const MOST_UNEXPLAINED = 0.05;
/** Costs of an alignment, where each character of an untracked difference costs 1. */
const COST = { deciding: 0.001, partOfChange: 0.4 };

export interface Word {
  readonly text: string;
  /** The first segment that it comes from. All its segments have the same tracked elements. */
  readonly segment: TrackedSegment;
  /** Equal for the words that belong to one change. */
  readonly change: unknown;
  /** Where it starts in the text of its own file. */
  readonly start: number;
  /** Where it is in the other file's base text, or would be. */
  at: number;
  isPresent: boolean;
}

export const isTracked = ({ insertions, deletions }: TrackedSegment): boolean =>
  insertions.length + deletions.length > 0;

const isAlike = (a: TrackedSegment, b: TrackedSegment): boolean =>
  a.insertions.at(-1) === b.insertions.at(-1) && a.deletions.at(-1) === b.deletions.at(-1);

/** Splits a text into words, single punctuation characters and single spaces. */
export function split(text: string): string[] {
  const parts: string[] = [];
  let at = 0;
  for (const { start, end } of [...tokensOf(text), { start: text.length, end: text.length }]) {
    while (at < start) parts.push(text.charAt(at++));
    if (end > start) parts.push(text.slice(start, end));
    at = end;
  }
  return parts;
}

/** A whole paragraph that no change touches counts as one word if `isKept` says so. */
function wordsOf(
  segments: readonly TrackedSegment[],
  changeOf: (segment: TrackedSegment) => unknown,
  isKept: (paragraph: string) => boolean,
): Word[] {
  const words: Word[] = [];
  const written = segments.filter(({ text }) => text !== "");
  let [start, text, first] = [0, "", 0];
  written.forEach((segment, at) => {
    text += segment.text;
    const next = written[at + 1];
    if (next && isAlike(segment, next) && segment.text !== "\n") return;
    const isWholeParagraph = !isTracked(segment) && (written[first - 1]?.text ?? "\n") === "\n";
    for (const word of isWholeParagraph && isKept(text) ? [text] : split(text)) {
      words.push({
        text: word,
        segment: written[first] as TrackedSegment,
        change: changeOf(segment),
        start,
        at: 0,
        isPresent: false,
      });
      start += word.length;
    }
    [text, first] = ["", at + 1];
  });
  return words;
}

export function trace(
  sent: readonly TrackedSegment[],
  base: string,
  changeOf: (segment: TrackedSegment) => unknown,
): Word[] {
  const paragraphs = base.split(/(?<=\n)/);
  const known = new Set(paragraphs);
  const words = wordsOf(sent, changeOf, (paragraph) => known.has(paragraph));
  const kept = new Set(words.map(({ text }) => text));
  const theirs = paragraphs.flatMap((paragraph) => (kept.has(paragraph) ? paragraph : split(paragraph)));
  const offsets = [0];
  for (const word of theirs) offsets.push((offsets.at(-1) as number) + word.length);
  // Only words that no change touches can be trusted to anchor. Several in a row are more often unique than one.
  const plain = words.map(({ text, segment }, at) => (isTracked(segment) ? `\0${at}` : text));
  const phrased = (keys: readonly string[]): string[] =>
    keys.map((key, at) => `${key}${keys[at + 1]}${keys[at + 2]}${keys[at + 3]}${keys[at + 4]}`);
  const whole = wholeGap(words, theirs);
  const cellsOf = (gap: Gap): number =>
    (gap.to - gap.from) * ((offsets[gap.freshTo] as number) - (offsets[gap.freshFrom] as number));
  const within = (keys: readonly string[], gap: Gap): Pair[] => stablePairs(keys, theirs, SMALL_AREA, gap);
  const texts = words.map(({ text }) => text);
  let pairs = stablePairs(phrased(plain), phrased(theirs), SMALL_AREA).filter(([i, j]) => plain[i] === theirs[j]);
  pairs = refined(pairs, whole, (gap) => (cellsOf(gap) > MOST_CELLS / 100 ? within(plain, gap) : []));
  pairs = refined(pairs, whole, (gap) => (cellsOf(gap) > MOST_CELLS ? asDecidedAlike(words, theirs, gap) : []));
  pairs = refined(pairs, whole, (gap) => (cellsOf(gap) > MOST_CELLS ? within(texts, gap) : []));
  pairs = refined(pairs, whole, (gap) => (cellsOf(gap) > MOST_CELLS ? commonIn(texts, theirs, gap) : []));
  for (const [i, j] of pairs) Object.assign(words[i] as Word, { at: offsets[j], isPresent: true });
  for (const gap of gapsBetween(pairs, whole)) {
    if (gap.from === gap.to) continue;
    const [start, end] = [offsets[gap.freshFrom] as number, offsets[gap.freshTo] as number];
    explain(words.slice(gap.from, gap.to), cellsOf(gap) > MOST_CELLS ? "" : base.slice(start, end), start);
  }
  return words;
}

/**
 * For a long stretch with nothing to anchor on, such as like paragraphs that are all renumbered: the pairs if all its
 * changes were left, or all accepted, where that explains nearly every word.
 */
function asDecidedAlike(words: readonly Word[], theirs: readonly string[], gap: Gap): Pair[] {
  const fresh = theirs.slice(gap.freshFrom, gap.freshTo);
  const readings = (["insertions", "deletions"] as const).map((gone) => {
    const kept = words
      .slice(gap.from, gap.to)
      .flatMap(({ segment }, at) => (segment[gone].length > 0 ? [] : gap.from + at));
    const pairs = stablePairs(
      kept.map((at) => (words[at] as Word).text),
      fresh,
      SMALL_AREA,
    );
    return {
      pairs: pairs.map(([i, j]): Pair => [kept[i] as number, gap.freshFrom + j]),
      unexplained: kept.length + fresh.length - 2 * pairs.length,
    };
  });
  const [best] = readings.sort((a, b) => a.unexplained - b.unexplained);
  return best && best.unexplained <= fresh.length * MOST_UNEXPLAINED ? best.pairs : [];
}

/** What it costs to take a word as present or absent, after a word that was absent and after one that was present. */
type Prices = Readonly<Record<"present" | "absent", readonly number[]>>;

function pricesOf({ text, segment, change }: Word, previous: Word | undefined): Prices {
  const isInserted = segment.insertions.length > 0;
  const parting = change && change === previous?.change ? COST.partOfChange : 0;
  const present = isInserted ? COST.deciding : 0;
  const absent = isTracked(segment) ? (isInserted ? 0 : COST.deciding) : text.length;
  // A replacement that is decided whole has one of its halves present.
  return (previous?.segment.insertions.length ?? 0) > 0 === isInserted
    ? { present: [present + parting, present], absent: [absent, absent + parting] }
    : { present: [present, present + parting], absent: [absent + parting, absent] };
}

/**
 * Chooses which words are in a text, so that the least of either is left unexplained and changes are taken whole.
 * It works on characters, as a change may begin inside a word.
 */
function explain(words: readonly Word[], text: string, offset: number): void {
  const width = text.length + 1;
  // By word, character, and whether the word before was present.
  const costs = new Float32Array((words.length + 1) * width * 2);
  const costFrom = (i: number, j: number, after: number): number => costs[(i * width + j) * 2 + after] as number;
  const prices = words.map((word, i) => pricesOf(word, words[i - 1]));
  const ifExtra = (i: number, j: number, after: number): number =>
    j < text.length ? 1 + costFrom(i, j + 1, after) : Infinity;
  const ifAbsent = (i: number, j: number, after: number): number =>
    costFrom(i + 1, j, 0) + ((prices[i] as Prices).absent[after] as number);
  const ifPresent = (i: number, j: number, after: number): number => {
    const word = (words[i] as Word).text;
    return text.startsWith(word, j)
      ? costFrom(i + 1, j + word.length, 1) + ((prices[i] as Prices).present[after] as number)
      : Infinity;
  };
  for (let i = words.length; i >= 0; i--) {
    for (let j = text.length; j >= 0; j--) {
      for (let after = 0; after < 2; after++)
        costs[(i * width + j) * 2 + after] =
          i === words.length
            ? text.length - j
            : Math.min(ifPresent(i, j, after), ifAbsent(i, j, after), ifExtra(i, j, after));
    }
  }
  for (let [i, j, after] = [0, 0, 0]; i < words.length; ) {
    const [present, absent, extra] = [ifPresent(i, j, after), ifAbsent(i, j, after), ifExtra(i, j, after)];
    if (extra < Math.min(present, absent)) j++;
    else {
      const word = Object.assign(words[i++] as Word, { at: offset + j, isPresent: present <= absent });
      after = Number(word.isPresent);
      j += after * word.text.length;
    }
  }
}
