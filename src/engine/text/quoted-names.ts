import { matchesIn } from "./matches.js";
import type { Span } from "./patterns.js";

/** A name in quotation marks. The span leaves them out, with any stop before the last, and `outer` takes them in. */
export interface QuotedName extends Span {
  readonly name: string;
  readonly outer: Span;
}

/** A mark between a space and a capital opens a name, so a stray one before it pairs with nothing. */
const IN_DOUBLE = String.raw`(?:[“„«「『]\s?|["»](?<![\p{sc=Latin}\d.].))([\p{L}\d$£€[][^“”"„«»「」『』\n\t]{0,79}?)[,.:;]?\s?[”"“»«」』](?!(?<=\s["“])\p{Lu})`;
/** An apostrophe closes nothing. A straight mark before a small letter is more often one than a quote. */
const IN_SINGLE = String.raw`(?:‘(?=\p{LC})|'(?=\p{Lu}))(?<![\p{L}\d].)((?:[^“”"„‘’'\n\t]|[’'](?=\p{L})|(?<=s)[’'](?= \p{Lu})){1,80}?)[,.:]?[’'](?!\p{L})`;
const QUOTED = new RegExp(`${IN_DOUBLE}|${IN_SINGLE}`, "gu");
const OPENING_MARK = /[“"„«»「『‘']/;

export function quotedNamesIn(text: string): QuotedName[] {
  if (!OPENING_MARK.test(text)) return [];
  return matchesIn(text, QUOTED).map(({ 0: whole, 1: double, 2: single = "", index }) => {
    const name = double ?? single;
    const start = index + whole.indexOf(name);
    return { name, start, end: start + name.length, outer: { start: index, end: index + whole.length } };
  });
}
