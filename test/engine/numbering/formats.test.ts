import { expect, it } from "vitest";
import { formatCount, knownFormat, writeCount } from "../../../src/engine/text/number-formats.js";

it.each<[string, Record<number, string>]>([
  ["decimalZero", { 0: "00", 9: "09", 100: "100" }],
  ["upperRoman", { 0: "0", 4: "IV", 49: "XLIX", 1994: "MCMXCIV", 2000000000: "2000000000" }],
  ["lowerLetter", { 0: "0", 1: "a", 26: "z", 27: "aa", 28: "bb", 53: "aaa", 781: "a" }],
  ["ordinal", { 1: "1st", 2: "2nd", 3: "3rd", 4: "4th", 11: "11th", 22: "22nd", 113: "113th" }],
  ["cardinalText", { 1: "One", 21: "Twenty-one", 40: "Forty", 105: "One hundred five", 2000: "Two thousand" }],
  ["ordinalText", { 1: "First", 4: "Fourth", 12: "Twelfth", 20: "Twentieth", 23: "Twenty-third" }],
  ["chicago", { 1: "*", 6: "††" }],
  ["russianUpper", { 1: "А", 10: "К" }],
  ["hebrew1", { 11: "יא", 15: "טו", 17: "יז", 20: "כ" }],
  ["decimalEnclosedCircle", { 1: "①", 20: "⑳", 21: "21" }],
  ["decimalFullWidth", { 10: "１０" }],
  ["chineseCounting", { 10: "十", 11: "十一", 21: "二十一", 101: "一○一" }],
  ["chineseCountingThousand", { 110: "一百一十", 1005: "一千〇五" }],
  ["japaneseCounting", { 1: "一", 10: "十", 101: "百一", 230: "二百三十" }],
  ["chineseLegalSimplified", { 12: "壹拾贰" }],
  ["koreanCounting", { 11: "십일" }],
  ["ganada", { 2: "나", 15: "가" }],
  ["koreanLegal", { 1: "하나", 11: "열하나", 22: "스물둘" }],
  ["thaiCounting", { 2: "สอง", 21: "ยี่สิบเอ็ด" }],
  ["vietnameseCounting", { 15: "mười lăm", 21: "hai mươi mốt" }],
  ["hindiCounting", { 3: "तीन" }],
  ["hindiVowels", { 1: "क", 37: "ह", 38: "कक" }],
  ["hindiConsonants", { 1: "अ", 17: "अं" }],
  ["hebrew2", { 22: "ת", 23: "תא" }],
  ["ideographZodiacTraditional", { 1: "甲子", 11: "甲戌", 61: "甲子" }],
  ["none", { 3: "" }],
  ["constructor", { 3: "3" }],
])("writes counts as %s", (format, expected) => {
  const written = Object.keys(expected).map((count) => [count, formatCount(Number(count), format)]);
  expect(Object.fromEntries(written)).toEqual(expected);
});

it.each<[string, number, string, string, string]>([
  ["de-DE", 1, "1.", "Eins", "Erste"],
  ["de-AT", 12, "12.", "Zwölf", "Zwölfte"],
  ["de-DE", 31, "31.", "Einunddreißig", "Einunddreißigste"],
  ["es-ES_tradnl", 1, "1º", "Uno", "Primero"],
  ["es-MX", 32, "32º", "Treinta y dos", "Trigésimo segundo"],
  ["fr-FR", 1, "1er", "Un", "Premier"],
  ["fr-CA", 9, "9e", "Neuf", "Neuvième"],
  ["fr-FR", 21, "21e", "Vingt et un", "Vingt et unième"],
  ["fr-FR", 30, "30e", "Trente", "Trentième"],
  ["it-IT", 23, "23°", "Ventitré", "Ventitreesimo"],
  ["it-IT", 26, "26°", "Ventisei", "Ventiseiesimo"],
  ["it-IT", 28, "28°", "Ventotto", "Ventottesimo"],
  ["nl-NL", 22, "22e", "Tweeëntwintig", "Tweeëntwintigste"],
  ["pt-BR", 11, "11º", "Onze", "Décimo primeiro"],
  ["ru-RU", 42, "42-й", "Сорок два", "Сорок второй"],
])("writes in %s the count %i", (language, count, ...expected) => {
  expect(["ordinal", "cardinalText", "ordinalText"].map((format) => writeCount(count, format, language))).toEqual(
    expected,
  );
});

it.each<[number, string, string]>([
  [1, "ordinalText", "fi-FI"],
  [100, "ordinalText", "de-DE"],
  [70, "cardinalText", "fr-BE"],
  [1, "ordinal", "constructor"],
  [1, "bahtText", "th-TH"],
])("does not guess %i as %s in %s", (...request) => expect(writeCount(...request)).toBeUndefined());

it("knows a custom format by its sample", () => {
  expect(["I, II, III, ...", "01, 02, 03, ...", "x, y, z, ..."].map(knownFormat)).toEqual([
    "upperRoman",
    "decimalZero",
    undefined,
  ]);
});
