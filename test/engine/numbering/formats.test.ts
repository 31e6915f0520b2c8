import { expect, it } from "vitest";
import { formatCount } from "../../../src/engine/text/number-formats.js";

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
  ["none", { 3: "" }],
  ["constructor", { 3: "3" }],
])("writes counts as %s", (format, expected) => {
  const written = Object.keys(expected).map((count) => [count, formatCount(Number(count), format)]);
  expect(Object.fromEntries(written)).toEqual(expected);
});
