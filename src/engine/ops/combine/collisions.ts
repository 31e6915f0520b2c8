// Whether two hunks, one of each side, cannot both be made.

import { withoutTypedLabel } from "../../text/cues.js";
import { WORD_CHARACTER } from "../../text/word-edges.js";
import { endsLine, type Item, lineAround, wordingOf } from "./items.js";
import type { Hunk } from "./sequence.js";

const LETTER = new RegExp(`^${WORD_CHARACTER}$`, "u");

const isLetter = (item: Item | undefined): boolean => item?.kind === "character" && LETTER.test(item.key);

const isDigit = (item: Item | undefined): boolean => /^\d$/.test(item?.key ?? "");

/** The stretch of a hunk, with the rest of any word or number that it changes a part of. */
export function wordStretchOf({ sequence: { base }, from, to, struck, added }: Hunk): [from: number, to: number] {
  const isInWord = (at: number): boolean =>
    isLetter(base[at]) || (/^[.,]$/.test(base[at]?.key ?? "") && isDigit(base[at - 1]) && isDigit(base[at + 1]));
  let [start, end] = [from, to];
  if (isLetter(struck[0]) || isLetter(added[0])) while (isInWord(start - 1)) start--;
  if (isLetter(struck.at(-1)) || isLetter(added.at(-1))) while (isInWord(end)) end++;
  return [start, end];
}

/** Whether an insertion is whole paragraphs or rows, paragraphs that follow the last one, or words in a paragraph. */
export function shapeOf({ sequence: { base }, from, added }: Hunk): "blocks" | "trailing" | "words" {
  if (endsLine(base[from - 1]) && endsLine(added.at(-1))) return "blocks";
  return base[from]?.kind === "mark" && added[0]?.kind === "mark" ? "trailing" : "words";
}

export const onlyInserts = ({ kind, from, to }: Hunk): boolean => kind === "wording" && from === to;

/** Without their typed numbers, as a clause is the same under any. */
export const linesIn = ({ added }: Hunk): string[] =>
  wordingOf(added)
    .split("\n")
    .map(withoutTypedLabel)
    .filter((line) => line.trim() !== "");

/** `isInReach` says that the words which the two change intersect. */
export function collide(a: Hunk, b: Hunk, isInReach: boolean): boolean {
  if (a.format || b.format) {
    if (a.from >= b.to || b.from >= a.to) return false;
    if (!a.format || !b.format) return (a.format ? b : a).struck.length > 0;
    const isSameProperty = a.format.names.some((name) => b.format?.names.includes(name));
    return a.format.holder === b.format.holder && (isSameProperty || b.edit.record !== undefined);
  }
  if (isInReach) return true;
  if (onlyInserts(a) && onlyInserts(b)) return a.from === b.from && clash(a, b);
  return undermines(a, b) || undermines(b, a) || encloses(a, b) || encloses(b, a);
}

/** Whether a change adds words on both sides of those that another strikes, as when "60" becomes "sixty (60)". */
function encloses(hunk: Hunk, { sequence, from, to }: Hunk): boolean {
  const addsAt = (at: number) => (each: Hunk) =>
    each.sequence === sequence && onlyInserts(each) && each.from === at && shapeOf(each) === "words";
  return from < to && onlyInserts(hunk) && [from, to].every((edge) => hunk.edit.hunks.some(addsAt(edge)));
}

/** Two insertions at one place. New paragraphs and rows can both stand there, unless they are versions of each other. */
function clash(a: Hunk, b: Hunk): boolean {
  const [shape, other] = [shapeOf(a), shapeOf(b)];
  if (shape !== other) return false;
  if (shape === "words") return true;
  // Paragraphs at the end of a flow give its last mark their properties, and it has room for one record.
  const restylesEnd = ({ edit, sequence, to }: Hunk): boolean =>
    edit.hunks.some((each) => each.format && each.sequence === sequence && each.from === to);
  if (shape === "trailing" && (restylesEnd(a) || restylesEnd(b))) return true;
  const known = new Set(linesIn(b));
  return linesIn(a).some((line) => known.has(line));
}

/** Whether one hunk takes away the paragraph, or the paragraph's start, that another beside it counts on. */
function undermines({ sequence: { base }, from, to, struck, added }: Hunk, other: Hunk): boolean {
  if (struck.length === 0) return false;
  if (onlyInserts(other) && shapeOf(other) === "words") {
    const [start, mark] = lineAround(base, other.from);
    return from <= start && mark <= to && (start < mark || mark < to);
  }
  const isJoin = struck.at(-1)?.kind === "mark" && !endsLine(added.at(-1) ?? base[from - 1]);
  return (
    isJoin && other.from === to && (onlyInserts(other) ? shapeOf(other) === "blocks" : other.struck.some(endsLine))
  );
}
