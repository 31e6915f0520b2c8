import { cached } from "../cached.js";
import { GERMAN } from "./de.js";
import { ENGLISH } from "./en.js";
import { SPANISH } from "./es.js";
import { FRENCH } from "./fr.js";
import { ITALIAN } from "./it.js";
import { JAPANESE } from "./ja.js";
import type { Language } from "./language.js";
import { DUTCH } from "./nl.js";
import { PORTUGUESE } from "./pt.js";
import { CHINESE } from "./zh.js";

export const LANGUAGES: readonly Language[] = [
  ENGLISH,
  GERMAN,
  FRENCH,
  SPANISH,
  PORTUGUESE,
  ITALIAN,
  DUTCH,
  CHINESE,
  JAPANESE,
];

/** The table for a tag such as `de-CH`. */
export function languageTagged(tag: string | undefined): Language | undefined {
  const code = tag?.split("-", 1)[0]?.toLowerCase();
  return LANGUAGES.find((language) => language.code === code);
}

/** Makes a function remember its result for each language, as patterns are costly to build. */
export function perLanguage<T>(build: (language: Language) => T): (language: Language) => T {
  const built = new Map<Language, T>();
  return (language) => cached(built, language, () => build(language));
}

/** One pattern for a field of every language's table, where their words cannot be taken for one another. */
export function inAnyLanguage(patternOf: (language: Language) => string): string {
  return `(?:${LANGUAGES.map(patternOf).filter(Boolean).join("|")})`;
}
