// The phrases within a sentence that a drafter may set apart: terms, citations and their captions.

import { opensSentence } from "./cues.js";
import { matchAt } from "./matches.js";
import type { Span } from "./patterns.js";
import { CAPITALISED_WORD, takesCapitalAt } from "./sentences.js";

/** Words in a row that start with a capital, and what may be formatted with them. */
export interface Phrase extends Span {
  /** Whether its first capital may be there only because a sentence starts. */
  readonly opensSentence: boolean;
  /** Whether it ends a short bracket, as a name does in `(the Supplier)`. */
  readonly endsBracket: boolean;
  /** Where an ending such as `’s` ends. */
  readonly endingEnd: number;
  /** If it cites something, as `Section 4.2 (Fees)` does: where the number ends, and the words in the brackets. */
  readonly citation?: { readonly numberEnd: number; readonly caption?: Span | undefined } | undefined;
}

const CAPITALISED = new RegExp(
  String.raw`(?<![\p{L}\d])${CAPITALISED_WORD}(?:[ \u00a0](?![A-Z]\b|[IVX]+\b)${CAPITALISED_WORD}){0,7}`,
  "gu",
);
const NUMBER = /[ \u00a0](?:\d+[A-Z]?|[IVX]+|[A-Z])(?:[.-]\d+)*\b(?:\(\w{1,5}\))*/y;
const CAPTION = /([ \u00a0]\()(\p{Lu}[^()]{1,120})\)/uy;

export function phrasesIn(text: string): Phrase[] {
  const phrases: Phrase[] = [];
  for (const { 0: words, index } of text.matchAll(CAPITALISED)) {
    const end = index + words.length;
    const [first = ""] = words.split(/\s/, 1);
    const opens = takesCapitalAt(text, index);
    const start = opens && opensSentence(first) ? index + first.length + 1 : index;
    if (start >= end || start < (phrases.at(-1)?.citation?.caption?.end ?? 0)) continue;
    const numberEnd = end + (matchAt(NUMBER, text, end)?.[0].length ?? 0);
    if (end <= (phrases.at(-1)?.citation?.numberEnd ?? 0)) continue;
    const [, lead = "", title] = (numberEnd > end && matchAt(CAPTION, text, numberEnd)) || [];
    const caption = title ? { start: numberEnd + lead.length, end: numberEnd + lead.length + title.length } : undefined;
    phrases.push({
      start,
      end,
      opensSentence: opens && start === index,
      endsBracket:
        text.charAt(end) === ")" && /\((?:[\p{Ll},]+ ){0,3}$/u.test(text.slice(Math.max(0, start - 40), start)),
      endingEnd: end + (matchAt(/[’']s\b/y, text, end)?.[0].length ?? 0),
      citation: numberEnd > end ? { numberEnd, caption } : undefined,
    });
  }
  return phrases;
}

/** The same phrase without its first word, if that may just start the sentence. */
export function withoutOpener(text: string, phrase: Phrase): Phrase | undefined {
  const gap = phrase.opensSentence ? text.slice(phrase.start, phrase.end).search(/\s/) : -1;
  return gap < 0 ? undefined : { ...phrase, start: phrase.start + gap + 1, opensSentence: false };
}
