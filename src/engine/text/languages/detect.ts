// Tells languages apart by their common words. A file's language tags are too often its template's.
import { countUp, grouped } from "../grouped.js";
import type { Language } from "./language.js";
import { LANGUAGES } from "./languages.js";

const BY_WORD = grouped(
  LANGUAGES.flatMap((language) => language.commonWords.split(" ").map((word) => ({ word, language }))),
  ({ word }) => word,
);
/** Where words have no spaces between them, each character counts as one. */
const WORD = /\p{sc=Latin}+|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|\p{L}+/gu;
const HAN = /\p{sc=Han}/u;
/** Prose of this many words that has hardly a common word is in a language with no table. */
const FEWEST_WORDS_OF_UNKNOWN = 20;
/** Terse English has few common words too, but also few words of its own in lower case, and no other letters. */
const FOREIGN_LETTER = /[^\P{L}a-zA-Z]/u;
const LOWER_CASE_WORD = /(?<=\s)[a-z]{3,}/g;
const MOST_WORDS_TO_A_COMMON_ONE = 18;

/** What a text is written in: a language with a table, `unknown`, or nothing if it is too short to tell. */
export function languageOfText(text: string): Language | "unknown" | undefined {
  const words = text.toLowerCase().match(WORD) ?? [];
  const counts = new Map<Language, number>();
  for (const word of words) for (const { language } of BY_WORD.get(word) ?? []) countUp(counts, language);
  const [[best, count] = [undefined, 0], [, next] = [undefined, 0]] = [...counts].sort((a, b) => b[1] - a[1]);
  if (count * MOST_WORDS_TO_A_COMMON_ONE >= words.length) return count > next ? best : undefined;
  // Terse Chinese has few common words, and no language without a table is written in its characters alone.
  if (2 * words.filter((word) => HAN.test(word)).length > words.length) return count > next ? best : undefined;
  const telling = FOREIGN_LETTER.test(text) ? words : new Set(text.match(LOWER_CASE_WORD));
  return [...telling].length >= FEWEST_WORDS_OF_UNKNOWN ? "unknown" : undefined;
}
