// Clause numbers as text: how they are spelt, compared and counted on.
import { formatCount } from "./number-formats.js";
import { countInNumeral, HAN_NUMERAL } from "./numerals.js";
import { anyOf, formsOf, OUTLINE_TABLES } from "./outline-words.js";

/** `4`, `4.2A`, `4.2(a)(i)`. */
export const DECIMAL = String.raw`\d{1,4}[A-Z]{0,2}(?:\.\d{1,3}[A-Z]{0,2})*`;
export const BRACKETS = String.raw`\((?:(?:\d{1,2}|[a-z]{1,2}|[ivxl]{3,7})[A-Z]{0,2}|[A-Z]{1,2}|[IVXL]{3,7})\)`;
/** What follows the word in `Schedule 4A`, `Exhibit B-1` or `Annex II`. */
export const DIVISION_NUMBER = String.raw`\d{1,3}[A-Z]?(?:\.\d{1,2})*|[IVXL]{2,6}|[A-Z](?:-?\d{1,2})?`;

export type Counting = "decimal" | "lowerLetter" | "upperLetter" | "lowerRoman" | "upperRoman";

const ROMANS = new Map(Array.from({ length: 89 }, (_, index) => [formatCount(index + 1, "lowerRoman"), index + 1]));

/** Without the capitals that mark a later insertion, as in `2A` or `(bA)`. */
export const withoutSuffix = (token: string): string => token.replace(/(?<=[\da-z])[A-Z]+$/, "");

/** The count that a token such as `c` or `iv` stands for in this way of counting, or 0 if it is none. */
export function countOf(token: string, counting: Counting): number {
  if (counting === "decimal") return Number.parseInt(token, 10) || 0;
  const lower = token.toLowerCase();
  if ((lower === token) !== counting.startsWith("lower")) return 0;
  if (counting.endsWith("Roman")) return ROMANS.get(lower) ?? 0;
  return /^([a-z])\1*$/.test(lower) ? (lower.length - 1) * 26 + lower.charCodeAt(0) - 96 : 0;
}

/** The ways of counting that a token may belong to, the likeliest first. */
export function countingsOf(token: string): Counting[] {
  if (token.charCodeAt(0) <= 57) return ["decimal"];
  const ways: Counting[] = token.charCodeAt(0) >= 97 ? ["lowerLetter", "lowerRoman"] : ["upperLetter", "upperRoman"];
  const possible = ways.filter((way) => countOf(token, way) > 0);
  return /^i/i.test(token) ? possible.reverse() : possible;
}

/** A pattern for what marks an inserted clause, where no letter does: the end of `5 bis` or of `6条の2`. */
export const INSERTION = String.raw`(?:[ -]|(?<=\d))(?:${anyOf(formsOf(["insertions"]).flatMap((word) => [word, word.toUpperCase()]))})(?!\p{L})|\p{sc=Han}の(?:[\d０-９]{1,2}|${HAN_NUMERAL})`;
const INSERTED = new RegExp(`^(.+?)(${INSERTION})$`, "u");

/** A number in digits: `Third` is `3`, and `5 bis` is `5A`. */
function inDigits(number: string): string {
  const [, base = number, mark = ""] = INSERTED.exec(number) ?? [];
  const word = mark.replace(/^[ -]/, "").toLowerCase();
  const place = Math.max(...OUTLINE_TABLES.map(({ insertions }) => insertions?.split(" ").indexOf(word) ?? -1));
  const letter = mark && formatCount(place < 0 ? (countInNumeral(mark.slice(2)) ?? 2) - 1 : place + 1, "upperLetter");
  const pieces = (): string =>
    base.replace(/[\p{L}\p{N}°]+/gu, (piece) =>
      /^\w*\d\w*$/.test(piece) && piece !== base ? piece : String(countInNumeral(piece) ?? piece),
    );
  return `${countInNumeral(base) ?? pieces()}${letter}`.normalize("NFKC");
}

/**
 * The pieces of a number: `4.02(a)` has `4`, `2` and `a`. A leading Roman numeral counts as its value, and so does a
 * numeral of any language.
 */
export function partsOf(written: string): string[] {
  if (/^[1-9]\d*(?:\.[1-9]\d*)*$/.test(written)) return written.split(".");
  const number = /^[\d.A-Z]*(?:\(\w+\))*$/.test(written) && !/[A-Z]{3}/.test(written) ? written : inDigits(written);
  const parts = number.replace(/(?<=\.\d+)(?=[a-z]$)/, ".").match(/[\p{L}\p{N}]+/gu) ?? [number];
  const roman = number.charCodeAt(0) > 57 && countOf(parts[0] as string, "upperRoman");
  if (roman) parts[0] = String(roman);
  if (!number.includes("0")) return parts;
  // `2.0` heads `2.1`.
  return (/^\d+\.0+$/.test(number) ? parts.slice(0, 1) : parts).map((part) => part.replace(/^0+(?=\d)/, ""));
}

/** The same for every spelling of a number. */
export function keyOf(number: string): string {
  return partsOf(number).join(".");
}

/** Whether `next` may come straight after `previous`: its next sibling, an ancestor's, or its first child. */
export function follows(previous: readonly string[], next: readonly string[]): boolean {
  const fork = next.findIndex((part, index) => part !== previous[index]);
  if (fork < 0 || next.some((part, index) => index > fork && part !== "1")) return false;
  const [was, now] = [previous[fork] ?? "0", next[fork] as string];
  const step = countOf(now, "decimal") - countOf(was, "decimal");
  return step === 1 || (step === 0 && /\D$/.test(now) && now > was);
}

/** Whether one number, in parts, comes anywhere before another. */
export function isBefore(a: readonly string[], b: readonly string[]): boolean {
  return a.join(".").localeCompare(b.join("."), "en", { numeric: true }) < 0;
}
