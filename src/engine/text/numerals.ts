// Numbers that are not written in plain digits: `Third`, `SEGUNDA`, `5ª`, `1er`, `六` and `１２`.

import type { Language } from "./languages/language.js";
import { LANGUAGES, perLanguage } from "./languages/languages.js";
import { inCaseOf } from "./letter-case.js";
import { formatCount, HAN_DIGITS } from "./number-formats.js";
import { NUMBER_WORDS } from "./number-words.js";
import { anyOf, formsOf } from "./outline-words.js";
import { withoutAccents } from "./plain-words.js";

/** A pattern for a number in Chinese characters. */
export const HAN_NUMERAL = `[${HAN_DIGITS}零十百]{1,6}`;
/** A pattern for what follows the digits of an ordinal, as in `1er` or `5.ª`. */
export const ORDINAL_SIGN = String.raw`\.?(?:${anyOf(formsOf(["ordinalSigns"]).flatMap((sign) => (sign.length > 1 ? [sign, sign.toUpperCase()] : sign)))})(?![a-zA-Z])`;

const IS_HAN = new RegExp(`^${HAN_NUMERAL}$`);
const WITH_SIGN = new RegExp(String.raw`^(\d+)(${ORDINAL_SIGN})$`);
const HIGHEST_IN_WORDS = 69;

/** A number in words. */
interface Spelling {
  readonly count: number;
  readonly isOrdinal: boolean;
  /** Which of its language's endings an ordinal has. */
  readonly ending: number;
}

const folded = (words: string): string => withoutAccents(words.toLowerCase()).replace(/[\s-]/g, "");

function spell({ code, outline }: Language, { count, isOrdinal, ending }: Spelling): string | undefined {
  const words = NUMBER_WORDS.get(code)?.[isOrdinal ? "ordinal" : "cardinal"]?.(count);
  const endings = outline.ordinalEndings?.split(" ");
  return isOrdinal && endings ? words?.replace(new RegExp(`${endings[0]}(?= |$)`, "g"), endings[ending] ?? "") : words;
}

const spellingsIn = perLanguage((language) => {
  const spellings = new Map<string, Spelling>();
  const add = (words: string | undefined, spelling: Spelling): unknown =>
    words && spellings.set(folded(words), spelling);
  const endings = [...(language.outline.ordinalEndings ?? "").split(" ").keys()];
  const ordinal = (count: number, ending: number): string => spell(language, { count, isOrdinal: true, ending }) ?? "";
  for (let count = 1; count <= HIGHEST_IN_WORDS; count++) {
    const cardinal = { count, isOrdinal: false, ending: 0 };
    add(spell(language, cardinal), cardinal);
    for (const ending of endings) {
      const spelling = { count, isOrdinal: true, ending };
      add(ordinal(count, ending), spelling);
      // Tens and units may each be an ordinal, and the tens may agree with the units or not.
      if (count > 10 && count % 10 > 0 && endings.length > 1)
        for (const tens of [0, ending])
          add(ordinal(count - (count % 10), tens) + ordinal(count % 10, ending), spelling);
    }
  }
  for (const [word, count] of Object.entries(language.outline.otherNumerals ?? {}))
    add(word, { count, isOrdinal: true, ending: 0 });
  return spellings;
});

let allSpellings: Map<string, Spelling> | undefined;

function spellingOf(words: string): Spelling | undefined {
  allSpellings ??= new Map(LANGUAGES.toReversed().flatMap((language) => [...spellingsIn(language)]));
  return allSpellings.get(folded(words));
}

/** Whether it is a number in words, such as `Three` or `Third`. */
export const isNumberInWords = (words: string): boolean => spellingOf(words) !== undefined;

/** The same in one language, as `due` and `once` are numbers only in some. */
export const isNumberInWordsOf = (language: Language, words: string): boolean =>
  spellingsIn(language).has(folded(words));

export const isOrdinalInWords = (words: string): boolean => spellingOf(words)?.isOrdinal === true;

export const isHanNumeral = (text: string): boolean => IS_HAN.test(text);

/** The count that a numeral stands for, in any language. Letters and Roman numerals are none. */
export function countInNumeral(numeral: string): number | undefined {
  if (isHanNumeral(numeral)) return countInHan(numeral);
  const digits = (WITH_SIGN.exec(numeral)?.[1] ?? numeral).normalize("NFKC");
  return /^\d+$/.test(digits) ? Number(digits) : spellingOf(numeral)?.count;
}

function countInHan(numeral: string): number {
  let [total, digits] = [0, 0];
  for (const sign of numeral) {
    const place = { 十: 10, 百: 100 }[sign];
    if (place) [total, digits] = [total + (digits || 1) * place, 0];
    else digits = digits * 10 + Math.max(0, HAN_DIGITS.indexOf(sign));
  }
  return total + digits;
}

/** A count written like another numeral, or nothing if that one is in plain digits or is no numeral. */
export function writeNumeralLike(model: string, count: number, language: Language): string | undefined {
  if (isHanNumeral(model)) return formatCount(count, "chineseCountingThousand");
  if (/^[０-９]+$/.test(model)) return formatCount(count, "decimalFullWidth");
  const [, digits, sign = ""] = WITH_SIGN.exec(model) ?? [];
  // A sign of several letters, as in `1er`, belongs to its own count.
  if (digits) return /[a-z]{2}/i.test(sign) && Number(digits) !== count ? String(count) : count + sign;
  const spoken = [language, ...LANGUAGES].find((each) => spellingsIn(each).has(folded(model)));
  const spelling = spoken && spellingsIn(spoken).get(folded(model));
  if (!spelling) return undefined;
  if (spelling.count === count) return model;
  const inWords = (part: number): string => spell(spoken, { ...spelling, count: part }) ?? String(part);
  // A drafter who writes `Décima Primera` has no `Undécima`.
  const [tens = "", units = ""] = model.split(" ");
  if (
    spoken.outline.ordinalEndings &&
    isOrdinalInWords(tens) &&
    isOrdinalInWords(units) &&
    count > 10 &&
    count % 10 > 0
  )
    return `${inCaseOf(tens, inWords(count - (count % 10)))} ${inCaseOf(units, inWords(count % 10))}`;
  return inCaseOf(model, inWords(count));
}
