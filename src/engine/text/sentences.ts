import { isAt } from "./matches.js";
import type { Span } from "./patterns.js";

/** A stop after a short capitalised word or a small number may be an abbreviation's or an ordinal's, and ends nothing. */
const SENTENCE_END =
  /(?<!(?<!\p{L})\p{Lu}\p{L}{0,2}|\s\d{1,2})[.!?]["”’»)\]]{0,3}\s{1,20}(?=[^\s\p{Ll}\d])|[。！？]["”’」』）]{0,3}/gu;

/** A pattern to put before the stop that ends a heading. That of an initial, or of `No.` or `v.`, ends none. */
export const NOT_ABBREVIATED = String.raw`(?<!(?<![\p{L}\p{N}])(?:\p{Lu}|No|vs?))`;

/** A pattern for a word that starts with a capital, with its hyphens, and any apostrophe that is no possessive's. */
export const CAPITALISED_WORD = String.raw`\p{Lu}[\p{L}\d]*(?:(?:[-‑&/]|- (?=\p{Lu}))[\p{L}\d]+|['’](?![sS](?!\p{L}))\p{L}+)*`;

/** A label, a stop or a mark that opens a passage. */
const OPENS = /(?<=(?:^|[.:!?\t\n•–—“"[|]|^.{0,12}\d|(?:^|[.:]\s|\t)\s{0,6}\(?\w{1,5}\))[\s)”"]{0,6})/uy;

/** Whether any word would have a capital at an offset. */
export const takesCapitalAt = (text: string, offset: number): boolean => isAt(OPENS, text, offset);

/** The sentences that a span lies in, as far as `reach` characters from it. Each end says whether it was cut short. */
export function sentencesAround(
  text: string,
  { start, end }: Span,
  reach: number,
): Span & { readonly isStartCut: boolean; readonly isEndCut: boolean } {
  const [from, to] = [Math.max(0, start - reach), Math.min(text.length, end + reach)];
  const before = endsIn(text, from, start + 1).findLast((at) => at <= start);
  // The stop of the span's own last sentence may lie in the span.
  const after = endsIn(text, Math.max(0, end - 24), to).find((at) => at >= end && at > start);
  const [isStartCut, isEndCut] = [before === undefined && from > 0, after === undefined && to < text.length];
  const firstWord = isStartCut ? from + text.slice(from, start).indexOf(" ") + 1 : from;
  const lastSpace = isEndCut ? text.slice(end, to).lastIndexOf(" ") : -1;
  return { start: before ?? firstWord, end: after ?? (lastSpace < 0 ? to : end + lastSpace), isStartCut, isEndCut };
}

function endsIn(text: string, from: number, to: number): number[] {
  return [...text.slice(from, to).matchAll(SENTENCE_END)].map(({ index, 0: stop }) => from + index + stop.length);
}
