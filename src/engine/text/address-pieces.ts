// Reads an address such as `paragraph 3 of Part A`, `§ 3 Abs. 2` or `第六条第2項` as words with their numbers.

import { INSERTION } from "./labels.js";
import { HAN_NUMERAL, isNumberInWords, isOrdinalInWords, ORDINAL_SIGN } from "./numerals.js";
import {
  anyOf,
  formsOf,
  isDivisionWord,
  NUMBER_SIGN,
  SPACED_TABLES,
  singularOf,
  UNSPACED_TABLES,
  WORD_KINDS,
} from "./outline-words.js";

export interface AddressPiece {
  /** As `singularOf` gives it. It is empty for a bare number. */
  readonly word: string;
  /** It is empty for a division that has none. */
  readonly number: string;
  /** The `Joint` of `Joint Schedule 1`. */
  readonly qualifier?: string | undefined;
}

const withoutStop = (word: string): string => word.replace(/\.$/, "");
const WORDS = anyOf(formsOf(WORD_KINDS, SPACED_TABLES).map(withoutStop));
const WORD = new RegExp(
  String.raw`^(?:sub-?)?(${WORDS})(?:(?<=§)|(?!\p{L}))\.?\s*(?:(?:${anyOf(formsOf(["numberSigns"], SPACED_TABLES))})\s*)?`,
  "iu",
);
const QUALIFIER = /^(\p{L}{3,}(?:[- ]off)?)\s+/iu;
const NUMBER = new RegExp(
  String.raw`^(?:\d+(?:${ORDINAL_SIGN}(?<![a-z])|er\b|${INSERTION})|[a-z]{0,2}[.-]?\d+[a-z]{0,2}|[ivxl]+|([a-z])\1?|${HAN_NUMERAL}|(?=\())(?!\p{L})(?:\s*\(\w{1,7}\)?|\s?[.-]\s?(?:\d+[a-z]{0,2}|[ivxl]+|[a-z])\b|\s(?:\d+|[ivx]+|[a-z])\b(?=[.)\s(]*$))*\)?`,
  "iu",
);
const IN_WORDS = /^(\p{L}+)([ -]\p{L}+)?((?:\s*\(\w{1,7}\))*)/u;
const LINK = new RegExp(String.raw`^(?:${anyOf(formsOf(["links"], SPACED_TABLES))})(?:['’]|(?!\p{L}))`, "iu");
const PUNCTUATION = /^[\s,.:;"“”–—-]+/;
const CAPTION = /\s\((?![ivxl]+\))[^()]{3,}\)/gi;
const UNSPACED_NUMBER = String.raw`(\d+(?:[-.]\d+){0,4}|${HAN_NUMERAL}|[A-Z]\b)`;
const UNSPACED_PIECE = new RegExp(
  String.raw`(${anyOf(formsOf(["attachments"], UNSPACED_TABLES))})\s?${NUMBER_SIGN}?${UNSPACED_NUMBER}?|${NUMBER_SIGN}?\s?\(?${UNSPACED_NUMBER}\)?\s?(?=(${anyOf(formsOf(WORD_KINDS, UNSPACED_TABLES))}))(?:(${INSERTION})|\4)((?:\(\w+\))*)`,
  "gu",
);

/** The pieces of an address, outermost first, or nothing if some of it cannot be read. */
export function piecesOfAddress(address: string): AddressPiece[] | undefined {
  const plain = address.replace(/[^ºª]+/g, (text) => text.normalize("NFKC")).replace(CAPTION, " ");
  const pieces: AddressPiece[] = [];
  let rest = plain.replace(UNSPACED_PIECE, (_, attachment, name = "", count, word, insertion = "", items = "") => {
    pieces.push(
      attachment
        ? { word: singularOf(attachment), number: name }
        : { word: singularOf(word), number: count + insertion + items },
    );
    return " ";
  });
  if (pieces.length > 0) rest = rest.replace(new RegExp(anyOf(formsOf(["links"], UNSPACED_TABLES)), "g"), " ");
  // What follows `of` holds what came before it.
  let at = pieces.length;
  for (rest = rest.replace(PUNCTUATION, ""); rest !== ""; rest = rest.replace(PUNCTUATION, "")) {
    const link = LINK.exec(rest)?.[0];
    const [piece, length = link?.length] =
      (link && link.length < rest.length && (pieces.length > 0 || /^\s?\p{L}{3}/u.test(rest.slice(link.length)))
        ? undefined
        : pieceAt(rest)) ?? [];
    if (!length) return undefined;
    if (piece) pieces.splice(at++, 0, piece);
    else at = 0;
    rest = rest.slice(length);
  }
  return pieces;
}

function pieceAt(text: string): [AddressPiece, length: number] | undefined {
  const [before = "", qualifier] = (!WORD.test(text) && !LINK.test(text) && QUALIFIER.exec(text)) || [];
  const [named = "", written = ""] = WORD.exec(text.slice(before.length)) ?? [];
  const word = written && singularOf(written);
  const isDivision = isDivisionWord(word);
  if (qualifier && word && isOrdinalInWords(qualifier) && !numberAt(text.slice(before.length + named.length)))
    return [{ word, number: qualifier }, before.length + named.length];
  const start = qualifier && !isDivision ? 0 : before.length + named.length;
  const quote = /^["“]/.test(text.slice(start)) ? 1 : 0;
  const number = numberAt(text.slice(start + quote));
  if (!number && !isDivision) return undefined;
  const piece = start === 0 ? { word: "", number } : { word, number, qualifier };
  return [piece, start + quote + number.length];
}

function numberAt(text: string): string {
  const [, first = "", second = "", items = ""] = IN_WORDS.exec(text) ?? [];
  if (second && isNumberInWords(first + second)) return first + second + items;
  if (first.length > 1 && isNumberInWords(first)) return second ? first : first + items;
  return NUMBER.exec(text)?.[0] ?? "";
}
