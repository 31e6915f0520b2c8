// A citation, the chains in which citations stand, and the words that link them.
import type { CitedSource } from "./citation-sources.js";
import { anyWord, ENDS, type PatternField, perWord, UNSPACED_LANGUAGES } from "./citation-words.js";
import { titleCase } from "./letter-case.js";
import type { Span } from "./patterns.js";

/** One number of a reference. Its span is that of the number alone. */
export interface Citation extends Span, CitedSource {
  /** As `singularOf` gives it. */
  readonly word: string;
  readonly isDivision: boolean;
  /** In full: the `(b)` of `4.2(a) and (b)` is `4.2(b)`. */
  readonly number: string;
  /** The words in brackets after the number. */
  readonly caption: Span | undefined;
  /** The one before it in its list, unless that has an `above` or `below` of its own. */
  readonly previous: Citation | undefined;
  /** The first end of the range that this one closes. */
  readonly rangeFrom: Citation | undefined;
  /** Whether it has no word before it, so that only its caption can show that it is a reference. */
  readonly isBare: boolean;
  /** Whether its number is an ordinal before its word. `The third clause` may count places, whatever their labels. */
  isCounted?: boolean;
  /** Whether it stands as the label of a heading does: first in its sentence, and before a title or nothing. */
  isLikeHeading?: boolean;
  /** The `above` or `below` that goes with it and the earlier ones of its list. */
  direction?: Span | undefined;
  /** The schedule, part or clause that it is said to lie in. */
  within?: Citation | undefined;
  /** Whether only a comma says so, which may as well part the entries of a list. */
  isLooselyWithin?: boolean;
}

/** A word with its list of numbers. */
export interface Mention extends Span {
  readonly citations: readonly [Citation, ...Citation[]];
  readonly isPlural: boolean;
  readonly isUnspaced: boolean;
}

/** A mention with those that narrow it, as in `§ 3 Abs. 1 und Abs. 2`. They all lie in one document. */
export interface Chain {
  readonly mentions: [Mention, ...Mention[]];
  end: number;
}

export const UNSPACED_JOINER = `[、，,]|${anyWord("and", UNSPACED_LANGUAGES)}|(${anyWord("through", UNSPACED_LANGUAGES)}|[-–~～])`;
export const UNSPACED_LIST = new RegExp(`^${anyWord("asides", UNSPACED_LANGUAGES)}?(?:${UNSPACED_JOINER}){1,2}$`, "u");
export const LONGEST_LINK = 60;

export const patternsFor = perWord((languages) => {
  const any = (field: PatternField): string => anyWord(field, languages);
  const spaced = (field: PatternField): string => String.raw`${any(field)}(?:\s+|(?<=['’]))`;
  const before = `(?:${spaced("determiners")}|${spaced("own")})`;
  const joiner = String.raw`,?\s+${any("and")}\s+|\s?[,;]\s+`;
  return {
    joiner: new RegExp(
      String.raw`(?:\s${any("asides")})?(?:\s(${any("directions")}))?(?:${joiner}|(\s+${any("through")}\s+|\s?[-‑–—]\s?))`,
      "uy",
    ),
    list: new RegExp(
      String.raw`^(?:${joiner}|\s${any("through")}\s)(?:${spaced("of")}|${spaced("in")})?${before}?$`,
      "iu",
    ),
    asides: new RegExp(String.raw`(?:,?\s?${any("asides")}(?:(?<!\p{L})|${ENDS}))*`, "iuy"),
    direction: new RegExp(String.raw`,?\s(${any("directions")})${ENDS}(?!\s${any("compared")}\s|\s?[$€£\d])`, "diuy"),
    leadingDirection: new RegExp(String.raw`(?<!\p{sc=Latin})(${any("leadingDirections")})\p{Ll}{0,2}\s?$`, "diu"),
    toDivision: new RegExp(
      String.raw`^,?\s(?:${spaced("of")}|${spaced("in")})${before}?(?:(?:\p{Lu}\S*|off|${any("plainAttachmentKinds")})\s+){0,2}$`,
      "u",
    ),
    said: new RegExp(String.raw`(?<!\p{L})${spaced("said")}$`, "iu"),
    toClause: new RegExp(String.raw`^\)?\s${spaced("of")}${before}?$`, "iu"),
    toSubclause: new RegExp(String.raw`^(?:[,:]|\s?[-–—])?\s?$|^${anyWord("of", UNSPACED_LANGUAGES)}$`, "u"),
  };
});

export const citationsOfChain = ({ mentions }: Chain): Citation[] => mentions.flatMap(({ citations }) => citations);
export const lastOf = ({ mentions }: Chain): Citation => (mentions.at(-1) as Mention).citations.at(-1) as Citation;
export const firstOf = ({ mentions }: Chain): Citation => mentions[0].citations[0];

/** Such as `Joint Schedule 2`. */
export function citedNameOf({ word, number, qualifier, isDivision }: Citation): string {
  if (/\p{sc=Han}/u.test(word)) return isDivision ? word + number : `第${number}${word}`;
  return `${qualifier ? `${qualifier} ` : ""}${titleCase(word)} ${number}`;
}

/** The same for all citations of one clause and of its items. */
export const stemOfCitation = ({ word, number }: Citation): string => `${word} ${number.replace(/\(.*/, "")}`;
