// Reads the numbers of a citation: `4.2(a)`, `IV`, `Tercera`, `9 bis`, `L. 353-1`, `六`.

import { anyWord, ENDS, perWord } from "./citation-words.js";
import { BRACKETS, countOf, DECIMAL, DIVISION_NUMBER, INSERTION, partsOf } from "./labels.js";
import { startsWithCapital } from "./letter-case.js";
import { isAt, matchAt } from "./matches.js";
import { HAN_DIGITS } from "./number-formats.js";
import { HAN_NUMERAL, isNumberInWordsOf, isOrdinalInWords, ORDINAL_SIGN } from "./numerals.js";

/** A number as it is written. */
export interface CitedNumber {
  readonly written: string;
  /** Whether it has a shape that only a law's numbers have. */
  readonly isStatute: boolean;
}

export interface NumberContext {
  readonly word: string;
  readonly isDivision: boolean;
  readonly isPlural: boolean;
  /** Whether a bare letter may be its number, as in `lit. a`. */
  readonly takesLetter: boolean;
}

/** A pattern for a number where words have no spaces between them. */
export const UNSPACED_NUMBER = String.raw`[\d０-９]{1,4}(?:[.．][\d０-９]{1,3})*|[${HAN_DIGITS}零十百千]{1,8}`;

const ROMAN = String.raw`[IVXL]{1,7}(?:\.\d{1,3})*`;
const SPACED_BRACKETS = String.raw`(?: ?${BRACKETS}(?:${BRACKETS})*(?<! \(.{1,7}\)(?= (?!above|below|here|there)[a-z]{4})))?`;
const CLAUSE_NUMBER = new RegExp(
  String.raw`\d{1,3}${ORDINAL_SIGN}(?<![\d.][a-z])|(?:(?:[A-Z]\.?)?${DECIMAL}(?:${INSERTION}|\.?[a-z](?!\.\p{L}))?|${ROMAN}|[A-Z](?![’'-]))${ENDS}${SPACED_BRACKETS}|(?:${BRACKETS})+`,
  "uy",
);
const LETTER = new RegExp(`(?:[a-z]|[ivx]{2,4})${ENDS}`, "uy");
const DIVISION_ITEM = new RegExp(
  String.raw`(?:${DIVISION_NUMBER})(?:${ENDS}|(?=\p{sc=Han}|\p{sc=Hiragana}))(?:(?<=\d)(?:${BRACKETS})+)?|[０-９]{1,2}|${HAN_NUMERAL}`,
  "uy",
);
/** A code's book, as in `L. 353-1`. */
const CODIFIED = /[A-Z]\.?\*?\s?\d{1,4}(?:[-‑]\d+)+|[LRD]\.\s?\d{3,4}/y;
const STATUTE_TAIL = /[-‑–/:]\d[\w.()/-]*|\.?\d[\w.()-]*/y;
const BRACKETS_BEFORE_NAME = new RegExp(String.raw`(?:\s${BRACKETS})+(?=\s\p{Lu}{2})`, "uy");
const WORDS = /(\p{L}{3,})(?:([ -]\p{L}+)([ -]\p{L}+)?)?/uy;
const LAST_WORDS = /(?<![\p{L}\d.])(\p{L}+[ -])?(\p{L}+|\d{1,2}\.?[\p{L}°]+)\s$/u;
const SIGNED_ORDINAL = new RegExp(String.raw`^\d+${ORDINAL_SIGN}$`);

const patternsFor = perWord((languages) => ({
  languages,
  quantity: new RegExp(
    String.raw`\s?%|,\d{3}|\s?(?:\(\w+\)\s)?(?:${anyWord("units", languages)}|${anyWord("magnitudes", languages)})(?!\p{sc=Latin})`,
    "iuy",
  ),
  phraseEnd: new RegExp(
    String.raw`[.,;:)\]]|\s*$|\s(?:${(["of", "and", "through", "directions", "here", "verbs"] as const).map((field) => anyWord(field, languages)).join("|")})(?:${ENDS}|(?<=['’]))`,
    "iuy",
  ),
}));

/** Whether what follows a number shows that no noun does. */
export const endsPhrase = (text: string, at: number, word: string): boolean =>
  isAt(patternsFor(word).phraseEnd, text, at);

export function citedNumberAt(text: string, at: number, context: NumberContext): CitedNumber | undefined {
  const { word, isDivision, isPlural, takesLetter } = context;
  const codified = isDivision ? undefined : matchAt(CODIFIED, text, at)?.[0];
  if (codified) return { written: codified, isStatute: true };
  const written =
    matchAt(isDivision ? DIVISION_ITEM : CLAUSE_NUMBER, text, at)?.[0] ??
    (takesLetter ? matchAt(LETTER, text, at)?.[0] : undefined) ??
    wordsAt(text, at, word);
  if (!written || (/^[IVXL]{2,}$/.test(written) && !countOf(written, "upperRoman"))) return undefined;
  const end = at + written.length;
  const unit = /\d$/.test(written) ? matchAt(patternsFor(word).quantity, text, end)?.[0] : undefined;
  // `In clause 4.1 Business Days are` counts no days.
  if (unit && !(written.includes(".") && /^\s\p{Lu}\p{Ll}+ \p{Lu}/u.test(unit))) return undefined;
  const tail = statuteTail(text, end, written, isPlural);
  return { written: written + (tail || (matchAt(BRACKETS_BEFORE_NAME, text, end)?.[0] ?? "")), isStatute: tail !== "" };
}

/** A number in words, unless it goes on as the `third` of `this Schedule third parties` does. */
function wordsAt(text: string, at: number, word: string): string | undefined {
  const [, ...pieces] = matchAt(WORDS, text, at) ?? [];
  const { languages } = patternsFor(word);
  for (let count = pieces.filter(Boolean).length; count > 0; count--) {
    const words = pieces.slice(0, count).join("");
    const language = languages.find((each) => isNumberInWordsOf(each, words));
    if (!language) continue;
    const end = at + words.length;
    const isName = startsWithCapital(words) && /^\s[\p{Ll}(]/u.test(text.slice(end, end + 2));
    const isOrdinal = language.references.ordinalFollowsWord && isOrdinalInWords(words);
    return isName || isOrdinal || endsPhrase(text, end, word) ? words : undefined;
  }
  return undefined;
}

/** The ordinal that stands before a word for a clause, in that word's language. */
export function ordinalBefore(text: string, at: number, word: string): string | undefined {
  const [, tens = "", last] = LAST_WORDS.exec(text.slice(Math.max(0, at - 32), at)) ?? [];
  if (!last || SIGNED_ORDINAL.test(last)) return last;
  const { languages } = patternsFor(word);
  return [tens + last, last].find(
    (words) => isOrdinalInWords(words) && languages.some((each) => isNumberInWordsOf(each, words)),
  );
}

/** The `-2(g)` of `1.704-2(g)`, which no clause of a contract has. The dash of a range is not one. */
function statuteTail(text: string, end: number, written: string, isPlural: boolean): string {
  const tail = matchAt(STATUTE_TAIL, text, end)?.[0].replace(/(?<!\(\w+)[.)]+$|(?<=\))[.)]+$/, "") ?? "";
  if (!/^[-‑–]/.test(tail)) return tail;
  const [from, to] = [written, tail.slice(1)].map((number) => partsOf(number.replace(/\(.*/, ""))) as [
    string[],
    string[],
  ];
  const isRange = from.length === to.length && (from.length > 1 || isPlural) && Number(to[0]) < 100;
  return isRange && Number.parseInt(to[0] as string, 10) >= Number.parseInt(from[0] as string, 10) ? "" : tail;
}

/** A lone `(b)` takes the place of the last brackets of the number before it. */
export function completed(written: string, previous: string | undefined): string | undefined {
  if (!written.startsWith("(") || previous === undefined) return written.replace(/ (?=\()/g, "");
  const kindOf = (item: string): string =>
    item
      .replace(/\d+/, "1")
      .replace(/[a-z]+/, "a")
      .replace(/[A-Z]+/, "A");
  const items = bracketsOf(previous);
  const [first = "", ...others] = bracketsOf(written);
  const isRoman = (item: string): boolean => /^\([ivx]+\)$/i.test(item);
  const level = items.findLastIndex((item) => kindOf(item) === kindOf(first) && isRoman(item) === isRoman(first));
  if (level < 0) return undefined;
  // A list of items counts upwards. An earlier letter starts the sentence's own next item.
  const rank = (item: string): number => {
    const token = item.slice(1, -1).toLowerCase();
    return countOf(token, /\d/.test(token) ? "decimal" : isRoman(item) ? "lowerRoman" : "lowerLetter");
  };
  if (others.length === 0 && rank(first) <= rank(items[level] as string)) return undefined;
  return previous.slice(0, previous.length - items.slice(level).join("").length) + written;
}

/** The `(a)` and `(ii)` of `4.2(a)(ii)`. */
export const bracketsOf = (number: string): string[] => number.match(/\(\w+\)/g) ?? [];

/** The brackets of a cited number that go deeper than a clause's own number. They name items within its text. */
export const bracketsBeyond = (cited: string, own = ""): string[] =>
  cited.startsWith("(") ? [] : bracketsOf(cited).slice(own.split("(").length - 1);
