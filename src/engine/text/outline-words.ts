// The words for clauses and schedules in all languages at once. A label reads the same whatever the document's
// language, so both halves of a bilingual contract are understood.
import type { OutlineWords } from "./languages/language.js";
import { LANGUAGES } from "./languages/languages.js";
import { withoutAccents } from "./plain-words.js";

export const WORD_KINDS = ["clauses", "subclauses", "attachments", "parts"] as const;
export type WordKind = (typeof WORD_KINDS)[number];
type WordList = WordKind | "filingLabels" | "numberSigns" | "ordinalSigns" | "insertions" | "links";

export const OUTLINE_TABLES: readonly OutlineWords[] = LANGUAGES.map(({ outline }) => outline);

/** The tables of the languages that put a space between a word and its number, and of those that do not. */
export const SPACED_TABLES = OUTLINE_TABLES.filter(({ wordFollowsNumber }) => !wordFollowsNumber);
export const UNSPACED_TABLES = OUTLINE_TABLES.filter(({ wordFollowsNumber }) => wordFollowsNumber);

/** What opens a number that its word follows. */
export const NUMBER_SIGN = UNSPACED_TABLES[0]?.numberSigns ?? "";

/** Every form of every word in these lists, the longest first. */
export function formsOf(lists: readonly WordList[], tables = OUTLINE_TABLES): string[] {
  const forms = tables.flatMap((table) => lists.flatMap((list) => table[list]?.split(/[ /]/) ?? []));
  return [...new Set(forms)].sort((a, b) => b.length - a.length);
}

/** The singular and the abbreviations of each word, which are what a label may have. */
export function labelFormsOf(lists: readonly WordKind[], tables = OUTLINE_TABLES): string[] {
  return formsOf(lists, tables).filter((form) => form === singularOf(form) || /^\p{L}{3,}\.$/u.test(form));
}

/** A pattern for any of these words, with or without their accents. */
export function anyOf(words: readonly string[]): string {
  return [...new Set(words.flatMap((word) => [word, withoutAccents(word)]))].join("|").replaceAll(".", "\\.");
}

const spellingOf = (word: string): string => withoutAccents(word.toLowerCase()).replace(/\.$/, "");

const ENTRIES = OUTLINE_TABLES.flatMap((table) =>
  WORD_KINDS.flatMap((kind) => table[kind].split(" ").map((entry) => ({ kind, forms: entry.split("/") }))),
);
// Of two words that share a form, the earlier language's has it.
const SINGULARS = new Map(
  ENTRIES.toReversed().flatMap(({ forms }) => forms.map((form) => [spellingOf(form), forms[0] as string] as const)),
);
const KINDS_OF_WORDS = new Set(ENTRIES.map(({ kind, forms }) => `${kind} ${singularOf(forms[0] as string)}`));

/** The one form that stands for all of a word's: `Anlagen` gives `anlage`, and `Sch.` gives `schedule`. */
export function singularOf(word: string): string {
  return SINGULARS.get(word) ?? SINGULARS.get(spellingOf(word)) ?? word.toLowerCase();
}

/** Whether a form may be a plural. An abbreviation is one where it lengthens another, as `artt.` does. */
export function isPluralForm(written: string): boolean {
  const [spelling, singular] = [spellingOf(written), singularOf(written)];
  if (written.endsWith(".")) return SINGULARS.get(spelling.slice(0, -1)) === singular;
  return spelling.length >= singular.length && spelling !== spellingOf(singular);
}

const UNSPACED_WORDS = new Set(formsOf(WORD_KINDS, UNSPACED_TABLES));

export const isUnspaced = (word: string | undefined): boolean => UNSPACED_WORDS.has(word ?? "");

const WORDS_BY_TABLE = OUTLINE_TABLES.map((table) => new Set(formsOf(WORD_KINDS, [table]).map(singularOf)));

/** Whether some language has both of these words, as `singularOf` gives them. */
export const shareLanguage = (a: string, b: string): boolean =>
  WORDS_BY_TABLE.some((words) => words.has(a) && words.has(b));

/** Whether a word, in any of its forms, is in this list of some language. */
export function isWordFor(kind: WordKind, word: string | undefined): boolean {
  return word !== undefined && KINDS_OF_WORDS.has(`${kind} ${singularOf(word)}`);
}

/** Whether a word names a schedule or a part, rather than a clause. */
export const isDivisionWord = (word: string | undefined): boolean =>
  isWordFor("attachments", word) || isWordFor("parts", word);
