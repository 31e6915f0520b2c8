import type { Block } from "../../model/records.js";
import type { Language } from "../../text/languages/language.js";
import { perLanguage } from "../../text/languages/languages.js";
import { titleCase } from "../../text/letter-case.js";
import { phraseFinder } from "../../text/phrase-finder.js";
import { WORD_CHARACTER } from "../../text/word-edges.js";

export interface Use {
  readonly block: Block;
  readonly start: number;
}

/** In a script with no spaces between words, each character may start or end one. */
const FIRST_WORD = new RegExp(`^${WORD_CHARACTER}+|^.`, "u");

/** Spaces, hyphens and apostrophes of every kind read alike. The length stays, and so do offsets. */
export const evened = (text: string): string =>
  text
    .replace(/[^\S ]/g, " ")
    .replace(/[\u2010\u2011]/g, "-")
    .replaceAll("’", "'");

const linkIn = perLanguage(({ terms }) => new RegExp(` (?:${terms.links || "$^"}) `, "giu"));

/** A term in each number and case, also where the noun is not its last word. One in capitals is also used as a title. */
export function termFormsOf(term: string, language: Language): string[] {
  const link = linkIn(language);
  const asTitle = titleCase(term)
    .replace(link, (word) => word.toLowerCase())
    .replace(/'S\b/g, "'s");
  return [...new Set([term, term === term.toUpperCase() ? asTitle : term, term.replace(/ \([^()]*\)/g, "")])].flatMap(
    (spelling) => {
      const split = spelling.search(link);
      const inflected = (words: string): string[] =>
        language.terms.inflections.map(([ending, other]) => words.replace(ending, other));
      const heads = split < 0 ? [] : inflected(spelling.slice(0, split)).map((head) => head + spelling.slice(split));
      return [spelling, ...inflected(spelling), ...heads];
    },
  );
}

/** Letters that every form of a term has, however its spaces and hyphens are typed. */
export function stemOf(term: string): string {
  const word = FIRST_WORD.exec(term)?.[0] ?? "";
  return word === word.toUpperCase() ? word.slice(0, 1) : word.slice(0, Math.max(2, word.length - 4));
}

/** Where each term is used. The longest term wins, so `General Partner` is no use of `Partner`. */
export function usesOf(
  terms: readonly string[],
  blocks: readonly Block[],
  languages: readonly Language[],
): Map<string, Use[]> {
  const uses = new Map(terms.map((term) => [term, [] as Use[]]));
  const forms = new Map<string, string>();
  for (const language of languages)
    for (const term of terms) for (const form of termFormsOf(evened(term), language)) forms.set(form, term);
  // A term's own spelling counts for more than another's plural.
  for (const term of terms) forms.set(evened(term), term);
  const formsIn = phraseFinder(forms);
  for (const block of blocks)
    for (const { value, start } of formsIn(evened(block.text))) uses.get(value)?.push({ block, start });
  return uses;
}
