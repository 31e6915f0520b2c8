// Finds the label that a sequence expects where no clause starts with it: within a paragraph, or after a word that
// Morph does not know.

import { CAPITALISED_TITLE } from "../../text/cues.js";
import { countingsOf } from "../../text/labels.js";
import { formatCount } from "../../text/number-formats.js";
import { isWordFor } from "../../text/outline-words.js";
import type { Clause } from "./clause.js";
import type { Outline } from "./outline.js";
import type { OutlineParagraph } from "./outline-paragraphs.js";

export interface HiddenLabel {
  readonly index: number;
  readonly offset: number;
}

const SENTENCE_END = /(?:[.:;。]["”’)\]]?\s|\s\s)\s*\[?$/;
const WORD_BEFORE = /\[?(?:(\p{Lu}\p{L}{1,3}\.|\p{Lu}\p{L}{1,12}|§)\s+)?$/u;
const STARTS_WITH_TITLE = new RegExp(String.raw`^\.\s+${CAPITALISED_TITLE}`, "u");
const LONGEST_HEADING = 120;
/** The end of a text that goes on with a citation. */
export const LEADS_TO_CITATION = /(?:\b\p{Ll}+|\b(?:IN|TO|OF|AS|ON|THIS|UNDER|WITH|AND|OR)|,) $/u;
const TITLE = String.raw`\.?\s?[-–—:]?\s*[\p{Lu}[“"]`;
/** One pattern serves every number, since compiling one for each clause costs more than the search. */
const NUMBER = new RegExp(
  String.raw`(?<![^\s[])(?:\d+|[IVXLCDM]+)(?:\.\d+)*(?![\p{L}\d]|\.\d)(?=${TITLE}|\.?\s*$)`,
  "gu",
);

/** The next number at each level of one: `2.4` gives `3` and `2.5`. */
export function successorsOf(parts: readonly string[]): string[][] {
  return parts.map((part, depth) => [...parts.slice(0, depth), String(Number.parseInt(part, 10) + 1)]);
}

/** The first place in these paragraphs where a pattern matches. */
export function firstMatchIn(
  paragraphs: readonly OutlineParagraph[],
  [from, to]: readonly [from: number, to: number],
  pattern: RegExp,
  test: (match: RegExpExecArray, index: number) => boolean = () => true,
): HiddenLabel | undefined {
  for (let index = from; index < to; index++)
    for (const match of (paragraphs[index] as OutlineParagraph).record.text.matchAll(pattern))
      if (test(match, index)) return { index, offset: match.index };
  return undefined;
}

/** Where a number such as `2.4` or `7` stands as a label would, and is not cited. One that `isSkipped` needs no title. */
export function hiddenNumberIn(
  outline: Outline,
  range: readonly [number, number],
  parts: readonly string[],
  isSkipped: boolean,
): HiddenLabel | undefined {
  if (!parts.every((part) => /^\d+$/.test(part))) return undefined;
  const isTop = parts.length === 1;
  const roman = formatCount(Number(parts[0]), "upperRoman");
  const isSought = ([first, ...rest]: string[]): boolean =>
    (first === parts[0] || first === roman) &&
    rest.length === parts.length - 1 &&
    rest.every((part, at) => part === parts[at + 1] || part === `0${parts[at + 1]}`);
  const found = firstMatchIn(outline.paragraphs, range, NUMBER, ({ 0: number, index: offset, input: text }, index) => {
    if (!isSought(number.split("."))) return false;
    const [before, after] = [
      text.slice(Math.max(0, offset - 40), offset),
      text.slice(offset + number.length, offset + 200),
    ];
    const [lead = "", word] = WORD_BEFORE.exec(before) ?? [];
    if (offset === lead.length) {
      if (outline.startingAt(index) || isWordFor("attachments", word)) return false;
      return word ? text.length < LONGEST_HEADING || isWordFor("clauses", word) : !isTop || after.startsWith(".");
    }
    if (!isWordFor("clauses", word)) {
      const hasText = isTop ? (isSkipped ? /^\.\s+\S/ : STARTS_WITH_TITLE).test(after) : /\p{L}/u.test(after);
      return hasText && SENTENCE_END.test(before);
    }
    // A heading in capitals may follow a page's footer. A citation in capitals comes after a word such as `UNDER`.
    const above = before.slice(0, -lead.length);
    const isHeading = isTop && !/\p{Ll}/u.test(lead + after) && !LEADS_TO_CITATION.test(above);
    return SENTENCE_END.test(above) || isHeading;
  });
  if (!found) return undefined;
  const before = (outline.paragraphs[found.index] as OutlineParagraph).record.text.slice(0, found.offset);
  const [lead = "", word] = WORD_BEFORE.exec(before.slice(-40)) ?? [];
  return lead === before || isWordFor("clauses", word) ? { ...found, offset: found.offset - lead.length } : found;
}

/** The bracketed label of another count in an item's list, such as `(c)`. */
export function itemLabelLike({ counting, label }: Clause, count: number): string {
  const token = label.parts[0] as string;
  return label.written.number.replace(token, formatCount(count, counting ?? countingsOf(token)[0] ?? "decimal"));
}
