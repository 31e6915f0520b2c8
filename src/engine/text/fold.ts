// Folding makes equal what a reader takes for the same text: curly and straight quotes, dashes, spaces of any
// kind and number, invisible characters, ligatures, ellipses and Unicode forms.

import { matchesIn } from "./matches.js";
import { compilePattern, type Matcher, type MatchSpan, type Pattern, type Span } from "./patterns.js";
import { firstIndex } from "./sequence.js";

const invisible = "\\p{Default_Ignorable_Code_Point}";
const space = "\\p{White_Space}";
const dash = "\\p{Pd}\u2212";
/** What is stored after a letter and drawn as part of it: accents, Hangul vowels and finals, kana voicing. */
const attached = "\\p{M}\u1160-\u11ff\uff9e\uff9f";

/** Each match folds as a unit. Plain ASCII, which stays as it is, is passed over. */
const foldable = new RegExp(
  [
    `(?! [!-~])([${space}][${space}${invisible}]*)`,
    `([${dash}][${dash}${invisible}]*)`,
    `[${invisible}]`,
    `.[${attached}]+`,
    "[^ -_a-~]",
  ].join("|"),
  "gu",
);

const invisibles = new RegExp(invisible, "gu");

/** What makes a word differ from itself unseen: a soft hyphen, a zero-width character or a ligature. */
const disguises = "\u034f\u00ad\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufb00-\ufb06\u0132\u0133";
const disguise = new RegExp(`[${disguises}]`);

/** That, or one of the two capitals beyond ASCII whose lower case is within it. */
const mayHideWords = new RegExp(`[${disguises}\u0130\u212a]`);

const attachedCharacter = new RegExp(`[${attached}]`, "u");

export const isAttached = (character: string): boolean => attachedCharacter.test(character);

function foldQuotes(text: string): string {
  return text.replace(/[‘’‚‛′‹›ʼ´`]/g, "'").replace(/[“”„‟″«»]/g, '"');
}

function foldUnit(unit: string, spaces: string | undefined, dashes: string | undefined): string {
  if (spaces) return " ";
  if (dashes) return "-";
  // Powers and fractions keep their form, as `10²` is not `102`.
  return foldQuotes(unit.replace(invisibles, "")).normalize(/\p{No}/u.test(unit) ? "NFC" : "NFKC");
}

/** The text as it is compared. Letter case is kept. */
export function fold(text: string): string {
  return text.replace(foldable, foldUnit);
}

/**
 * Where spans of `fold(text)` lie in the text. A span that takes only part of a unit, such as the `f` of the
 * ligature `ﬁ`, is left out, since an edit there would take more than was asked for.
 */
export function unfold(text: string, spans: readonly Span[]): Span[] {
  /** The units that are not one character both before and after. */
  const units: { source: Span; folded: Span }[] = [];
  let shift = 0;
  for (const { 0: unit, 1: spaces, 2: dashes, index } of matchesIn(text, foldable)) {
    const { length } = foldUnit(unit, spaces, dashes);
    if (length === 1 && unit.length === 1) continue;
    const start = index + shift;
    units.push({ source: { start: index, end: index + unit.length }, folded: { start, end: start + length } });
    shift += length - unit.length;
  }
  // Invisible characters stay outside a span, so a start comes after them and an end before.
  const sourceOf = (offset: number, isPast: (unitStart: number) => boolean): number | undefined => {
    const unit = units[firstIndex(units.length, (at) => isPast(units[at]?.folded.start as number)) - 1];
    if (!unit) return offset;
    if (offset >= unit.folded.end) return unit.source.end + offset - unit.folded.end;
    return offset === unit.folded.start ? unit.source.start : undefined;
  };
  return spans.flatMap((span) => {
    const start = sourceOf(span.start, (at) => at > span.start);
    const end = sourceOf(span.end, (at) => at >= span.end);
    return start === undefined || end === undefined ? [] : [{ start, end }];
  });
}

/** Like `compilePattern`, but compares folded text. The spans are offsets in the text as it was given. */
export function compileFolded(options: Pattern): Matcher {
  // In an expression, dashes and dots are syntax.
  const pattern = options.regex ? foldQuotes(options.pattern) : fold(options.pattern);
  const match = compilePattern({ ...options, pattern });
  return (text) => {
    const spans = match(fold(text));
    return spans.length === 0 ? spans : unfold(text, spans);
  };
}

const asFolded = (span: Span): MatchSpan => ({ ...span, isFolded: true });

/**
 * Finds a pattern in each spelling that counts. `find` runs a matcher over the texts to search. A phrase matches exactly
 * and folded alike, and so does a word where it holds invisible characters or ligatures. Otherwise a word, an expression
 * or punctuation alone matches folded only if it matches nowhere exactly.
 */
export function findSpellings<T extends { readonly isFolded?: boolean | undefined }>(
  pattern: Pattern,
  find: (matcher: Matcher) => T[],
): T[] {
  const found = find(compileSpellings(pattern));
  if (found.some(({ isFolded }) => !isFolded)) return found;
  const folded = compileFolded(pattern);
  return find((text) => folded(text).map(asFolded));
}

/** Matches exactly and, for a phrase or a disguised word, also folded wherever that overlaps no exact match. */
export function compileSpellings(options: Pattern): Matcher {
  const exact = compilePattern(options);
  const phrase = fold(options.pattern).trim();
  if (options.regex || !/[\p{L}\p{N}]/u.test(phrase)) return exact;
  const isPhrase = /\W/.test(phrase) || disguise.test(options.pattern);
  const folded = compileFolded(options);
  // Folding is slow, so only a text that holds the phrase's longest words, or may hide them, is folded.
  const words = (phrase.match(/\w{1,40}/g) ?? []).sort((a, b) => b.length - a.length).slice(0, 4);
  const inAnyCase = options.caseSensitive ? [] : words.map((word) => new RegExp(word, "i"));
  const holdsWords = (text: string): boolean =>
    options.caseSensitive ? words.every((word) => text.includes(word)) : inAnyCase.every((word) => word.test(text));
  const exactNeedsWords = holdsWords(options.pattern);
  return (text) => {
    const isPlain = !mayHideWords.test(text);
    if (isPlain && exactNeedsWords && !holdsWords(text)) return [];
    if ((isPlain || !disguise.test(text)) && !(isPhrase && holdsWords(text))) return exact(text);
    // A soft hyphen does not end a word.
    const cutsWord = ({ start, end }: Span): boolean =>
      text[start - 1] === "\u00ad" || /^\u00ad\p{L}/u.test(text.slice(end, end + 2));
    const spans = exact(text).filter((span) => !options.wholeWord || !cutsWord(span));
    const overlapsExact = ({ start, end }: Span): boolean =>
      (spans[firstIndex(spans.length, (at) => (spans[at] as Span).end > start)]?.start ?? end) < end;
    const others = folded(text).filter((span) => !overlapsExact(span));
    return [...spans, ...others.map(asFolded)].sort((a, b) => a.start - b.start);
  };
}
