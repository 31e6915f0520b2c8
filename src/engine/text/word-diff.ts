import { fold } from "./fold.js";
import { BLANK_LINE, PARAGRAPH_BREAK } from "./paragraph-break.js";
import type { Span } from "./patterns.js";
import { type ComparedTexts, readablePairs } from "./readable-diff.js";
import { commonIn, wholeGap } from "./sequence.js";
import { isAscii, type Token, tokensOf } from "./tokens.js";

/** Old text from `start` to `end` is replaced by new text from `newStart` to `newEnd`. */
export interface TextHunk {
  readonly start: number;
  readonly end: number;
  readonly newStart: number;
  readonly newEnd: number;
}

export interface DiffOptions {
  /**
   * Whether a plain quote, dash or space in the new text leaves its typographic equivalent in the old text as it is.
   */
  readonly keepsTypography: boolean;
  /** Whether a space may also stand for a line break, as it did in the caller's own quotation. */
  readonly isFolded?: boolean | undefined;
  /** New words that must be written afresh, such as those of a link. */
  readonly isFresh?: ((offset: number) => boolean) | undefined;
  /** With it, unchanged words are restated where that reads better. Without it, the diff is the shortest. */
  readonly isUniform?: ComparedTexts["isUniform"];
}

/** Past this many differing words the texts have too little in common for a diff to help. */
const MOST_EDITS = 2000;

/** The changes of whole words that turn one text into another. Neighbouring changed words make one hunk. */
export function diffWords(before: string, after: string, options: DiffOptions): TextHunk[] {
  const hunks: TextHunk[] = [];
  let [start, newStart] = [0, 0];
  const closeGap = (end: number, newEnd: number): void => {
    const hunk = trimSpace(before, after, { start, end, newStart, newEnd }, options);
    if (hunk.start < hunk.end || hunk.newStart < hunk.newEnd) hunks.push(hunk);
  };
  for (const [old, fresh] of keptTokens(before, after, options)) {
    closeGap(old.start, fresh.start);
    [start, newStart] = [old.end, fresh.end];
  }
  closeGap(before.length, after.length);
  return hunks;
}

function keptTokens(oldText: string, newText: string, options: DiffOptions): [Token, Token][] {
  const { keepsTypography, isFresh, isUniform } = options;
  const [old, fresh] = [tokensOf(oldText), tokensOf(newText)];
  const plain = new Map(
    old.filter(({ text }) => keepsTypography && !isAscii(text)).map((token) => [token, fold(token.text)]),
  );
  const isSame = (a: Token, b: Token): boolean => (a.text === b.text || plain.get(a) === b.text) && !isFresh?.(b.start);
  const pairAt = (i: number, j: number): [Token, Token] => [old[i] as Token, fresh[j] as Token];
  const common = commonIn(old, fresh, wholeGap(old, fresh), { isSame, mostEdits: MOST_EDITS });
  const kept = isUniform
    ? readablePairs({ oldText, old, fresh, isUniform, isSame: (i, j) => isSame(...pairAt(i, j)) }, common)
    : common;
  return kept.map(([i, j]) => pairAt(i, j));
}

/** Widens the hunks that start or end inside one of these stretches of the old text, so that each goes whole. */
export function widenHunks(
  hunks: readonly TextHunk[],
  units: readonly Span[],
  oldLength: number,
  newLength: number,
): TextHunk[] {
  const around = (offset: number): Span | undefined => units.find(({ start, end }) => start < offset && offset < end);
  // Kept text may be spelt at another length in the new text, and then all of it is taken.
  const taken = (wanted: number, kept: number, newKept: number): [number, number] =>
    wanted === 0 || (wanted < kept && kept === newKept) ? [wanted, wanted] : [kept, newKept];
  const widened: TextHunk[] = [];
  hunks.forEach((hunk, at) => {
    const previous = hunks[at - 1] ?? { end: 0, newEnd: 0 };
    const next = hunks[at + 1] ?? { start: oldLength, newStart: newLength };
    const [back, newBack] = taken(
      hunk.start - (around(hunk.start)?.start ?? hunk.start),
      hunk.start - previous.end,
      hunk.newStart - previous.newEnd,
    );
    const [on, newOn] = taken(
      (around(hunk.end)?.end ?? hunk.end) - hunk.end,
      next.start - hunk.end,
      next.newStart - hunk.newEnd,
    );
    const last = widened.at(-1);
    const own = { start: hunk.start - back, newStart: hunk.newStart - newBack };
    const joins = last && (own.start < last.end || (own.start === last.end && around(own.start)));
    const { start, newStart } = joins ? (widened.pop() as TextHunk) : own;
    widened.push({ start, newStart, end: hunk.end + on, newEnd: hunk.newEnd + newOn });
  });
  return widened;
}

/** Cuts the hunks around these stretches of the old text, which stay whether or not the new text has them. */
export function hunksAround(
  hunks: readonly TextHunk[],
  kept: readonly Span[],
  before: string,
  after: string,
): TextHunk[] {
  const cut = (hunk: TextHunk): TextHunk[] => {
    const span = kept.find(({ start, end }) => hunk.start <= start && end <= hunk.end);
    if (!span) return hunk.start < hunk.end || hunk.newStart < hunk.newEnd ? [hunk] : [];
    const [text, fresh] = [before.slice(span.start, span.end), after.slice(hunk.newStart, hunk.newEnd)];
    // A letter or a digit counts only at the end of a word.
    const at = /\w/.test(text) ? `${fresh} `.replace(/\W/g, " ").indexOf(`${text} `) : fresh.indexOf(text);
    let [newEnd, newStart] = [hunk.newStart + at, hunk.newStart + at + text.length];
    if (at < 0) {
      const opens = span.start === hunk.start;
      newEnd = opens ? hunk.newStart : hunk.newEnd;
      newStart = text === "\n" && fresh.trim() === "" && !fresh.includes(PARAGRAPH_BREAK) ? hunk.newEnd : newEnd;
    }
    return [...cut({ ...hunk, end: span.start, newEnd }), ...cut({ ...hunk, start: span.end, newStart })];
  };
  return kept.length === 0 ? [...hunks] : hunks.flatMap(cut);
}

/** Takes out of a hunk the space at its edges that both texts have. */
function trimSpace(before: string, after: string, hunk: TextHunk, options: DiffOptions): TextHunk {
  let { start, end, newStart, newEnd } = hunk;
  const [old, fresh] = [before.slice(start, end), after.slice(newStart, newEnd)];
  if (old === fresh && old.trim() === "") return { start, end: start, newStart, newEnd: newStart };
  const lead = (text: string): string => text.slice(0, text.length - text.trimStart().length);
  const trail = (text: string): string => text.slice(text.trimEnd().length);
  const isBlank = (offset: number, text: string): boolean => /\s/.test(text.charAt(offset));
  if (isSameSpace(lead(old), lead(fresh), options)) {
    start += lead(old).length;
    newStart += lead(fresh).length;
  }
  const [oldTrail, newTrail] = [trail(before.slice(start, end)), trail(after.slice(newStart, newEnd))];
  if (isSameSpace(oldTrail, newTrail, options)) {
    end -= oldTrail.length;
    newEnd -= newTrail.length;
  }
  for (; start < end && newStart < newEnd && isBlank(start, before) && before[start] === after[newStart]; start++)
    newStart++;
  for (; start < end && newStart < newEnd && isBlank(end - 1, before) && before[end - 1] === after[newEnd - 1]; end--)
    newEnd--;
  return { start, end, newStart, newEnd };
}

function isSameSpace(old: string, fresh: string, { keepsTypography, isFolded }: DiffOptions): boolean {
  if (old === fresh) return true;
  if (old === "" || fresh === "") return false;
  // Breaks that were there stay, however the caller spells them.
  const [was, now] = [old.replace(BLANK_LINE, PARAGRAPH_BREAK), fresh];
  if (was === now || (was.replace(/\u2029+/g, "\n") === now.replace(/\u2029+/g, "\n") && was.includes(PARAGRAPH_BREAK)))
    return true;
  if (isFolded && fresh === " " && !old.includes(PARAGRAPH_BREAK)) return true;
  return keepsTypography && was.replace(/[^\n\u2029]/g, " ") === now;
}
