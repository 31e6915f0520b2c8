// The words of citations in all languages at once, as patterns. A word tells which language goes on after it, so a
// paragraph reads the same whatever the rest of its document is written in.

import { cached } from "./cached.js";
import type { Language, ReferenceWords } from "./languages/language.js";
import { LANGUAGES, perLanguage } from "./languages/languages.js";
import { formsOf, singularOf, type WordKind } from "./outline-words.js";

export type PatternField = Exclude<keyof ReferenceWords, "ordinalFollowsWord" | "capitalisesNouns">;

/** Where a word ends. */
export const ENDS = String.raw`(?![\p{L}\d])`;

export const UNSPACED_LANGUAGES = LANGUAGES.filter(({ outline }) => outline.wordFollowsNumber);
const SPACED_LANGUAGES = LANGUAGES.filter((language) => !UNSPACED_LANGUAGES.includes(language));

/** A pattern for any of these languages' words of one kind. It matches nothing if they have none. */
export function anyWord(field: PatternField, languages: readonly Language[]): string {
  const patterns = languages.flatMap(({ references }) => references[field] ?? []);
  const joined = /irections$/.test(field)
    ? patterns
        .join(" ")
        .split(/[ /]/)
        .sort((a, b) => b.length - a.length)
    : patterns;
  return patterns.length > 0 ? `(?:${joined.join("|").replaceAll(/ (?![?\]])/g, String.raw`\s`)})` : "(?!)";
}

const singularsOf = perLanguage(({ outline }) => {
  const of = (kind: WordKind): Set<string> => new Set(formsOf([kind], [outline]).map(singularOf));
  return { clauses: of("clauses"), subclauses: of("subclauses"), attachments: of("attachments"), parts: of("parts") };
});

/** Whether a language has a singular among its words of this kind or, with none, of any kind. */
export function hasWord(language: Language, word: string, kind?: WordKind): boolean {
  const lists = singularsOf(language);
  return kind ? lists[kind].has(word) : Object.values(lists).some((list) => list.has(word));
}

/** Makes a function remember its result for each set of languages that share a word. */
export function perWord<T>(build: (languages: readonly Language[]) => T): (word: string) => T {
  const [byWord, byLanguages] = [new Map<string, T>(), new Map<string, T>()];
  return (word) => {
    const known = byWord.get(word);
    if (known) return known;
    const having = LANGUAGES.filter((language) => hasWord(language, word));
    const languages = having.length > 0 ? having : SPACED_LANGUAGES;
    const key = languages.map(({ code }) => code).join();
    const built = cached(byLanguages, key, () => build(languages));
    if (having.length > 0) byWord.set(word, built);
    return built;
  };
}

/** A word such as `above`, by the way that it points. */
export interface Direction {
  readonly isAbove: boolean;
  readonly opposite: string;
}

const DIRECTIONS = new Map(
  LANGUAGES.toReversed()
    .flatMap(({ references }) => [references.directions, references.leadingDirections])
    .flatMap((pairs) => pairs?.split(" ") ?? [])
    .flatMap((pair): [string, Direction][] => {
      const [above = "", below = ""] = pair.split("/");
      return [
        [above, { isAbove: true, opposite: below }],
        [below, { isAbove: false, opposite: above }],
      ];
    }),
);

export const directionOf = (word: string): Direction | undefined => DIRECTIONS.get(word.toLowerCase());
