// The words that tell a term from a name: those of the language's table, and those that the document itself uses.
import type { CapitalWords, Language } from "../../text/languages/language.js";
import { perLanguage } from "../../text/languages/languages.js";
import { monthNamesIn } from "../../text/written-dates.js";

export interface Vocabulary {
  readonly isNounFirst: boolean;
  /** The same for a word in either number and any letter case. */
  readonly stemOf: (word: string) => string;
  /** In lower case. */
  readonly articles: ReadonlySet<string>;
  readonly quantifiers: ReadonlySet<string>;
  readonly definites: ReadonlySet<string>;
  readonly demonstratives: ReadonlySet<string>;
  readonly links: ReadonlySet<string>;
  readonly of: ReadonlySet<string>;
  readonly joins: ReadonlySet<string>;
  readonly separators: ReadonlySet<string>;
  readonly roles: ReadonlySet<string>;
  readonly verbs: ReadonlySet<string>;
  /** All of those, and the other words that are no part of a term. */
  readonly smallWords: ReadonlySet<string>;
  /** By stem. */
  readonly nameEnds: ReadonlySet<string>;
  readonly parts: ReadonlySet<string>;
  readonly bodies: ReadonlySet<string>;
  readonly nouns: ReadonlySet<string>;
  /** Words and pairs of words, in lower case. */
  readonly nameWords: ReadonlySet<string>;
  readonly stockNames: readonly string[];
  /** It is tried where a phrase ends, and passes over the rest of a long name. */
  readonly identifies: RegExp;
  readonly defines: RegExp;
  readonly laws: RegExp;
  readonly nounEndings: RegExp;
  readonly adjectiveEndings: RegExp;
}

const listOf = (words: string): string[] => words.split(/\s+/).map((word) => word.replaceAll("_", " "));

/** Nothing for a language in which a capital letter does not mark a term. */
export const vocabularyOf = perLanguage(
  ({ code, terms, references, proofreading: { capitals } }: Language): Vocabulary | undefined => {
    if (!capitals) return undefined;
    const stemOf = (word: string): string =>
      capitals.singular.reduce((stem, [ending, other]) => stem.replace(ending, other), word.toLowerCase());
    type List = {
      [Field in keyof CapitalWords]: CapitalWords[Field] extends string ? Field : never;
    }[keyof CapitalWords];
    const words = (...lists: List[]): Set<string> => new Set(lists.flatMap((list) => listOf(capitals[list])));
    const stems = (list: List): Set<string> => new Set(listOf(capitals[list]).map(stemOf));
    return {
      isNounFirst: capitals.isNounFirst,
      stemOf,
      articles: words("articles"),
      quantifiers: words("quantifiers"),
      definites: words("definites"),
      demonstratives: words("demonstratives"),
      links: words("links"),
      of: words("of"),
      joins: new Set(terms.joins.split("|")),
      separators: words("separators"),
      roles: words("roles"),
      verbs: words("verbs"),
      smallWords: words("articles", "quantifiers", "demonstratives", "links", "verbs", "smallWords"),
      nameEnds: stems("nameEnds"),
      parts: stems("parts"),
      bodies: stems("bodies"),
      nouns: stems("nouns"),
      nameWords: new Set([...listOf(capitals.nameWords), ...calendarAndCountriesIn(code)]),
      stockNames: listOf(capitals.stockNames),
      identifies: new RegExp(
        String.raw`(?:,? (?:${listOf(capitals.links)
          .filter((link) => !listOf(capitals.articles).includes(link))
          .join("|")}|\p{Lu}[\p{L}-]{0,30})){0,10}["”]?,? \(?(?:${capitals.identifies})`,
        "uy",
      ),
      defines: new RegExp(capitals.defines),
      laws: new RegExp(`^(?:${references.laws})$`, "iu"),
      nounEndings: new RegExp(capitals.nounEndings),
      adjectiveEndings: new RegExp(capitals.adjectiveEndings),
    };
  },
);

function calendarAndCountriesIn(code: string): string[] {
  const regions = new Intl.DisplayNames(code, { type: "region", fallback: "none" });
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  const countries = letters.flatMap((first) => letters.flatMap((second) => regions.of(first + second) ?? []));
  const { format } = new Intl.DateTimeFormat(code, { weekday: "long", timeZone: "UTC" });
  const weekdays = Array.from({ length: 7 }, (_, day) => format(Date.UTC(2000, 0, day)));
  return [...countries, ...monthNamesIn(code), ...weekdays].map((name) => name.toLowerCase());
}
