// The features of a paragraph's text that the outline depends on. An edit that changes none of them keeps the outline.
import { BRACKETS, DIVISION_NUMBER, DIVISION_WORDS } from "./labels.js";

/** A number that stands at the start of a paragraph's text. */
export interface TypedLabel {
  /** Without a word before it or a full stop after it: `4.2`, `(a)`, `a)`, `IV`. */
  readonly number: string;
  /** As in `Article IV` or `Schedule 2`. */
  readonly word: string | undefined;
  /** As in `Joint Schedule 1` or `Part B - Annex 1`. */
  readonly qualifier?: string | undefined;
  /** Where the number starts, and where the text after it and its spacing starts. */
  readonly start: number;
  readonly textStart: number;
  /** False where it could also open a sentence, as `1.5 million` does. Then only its place in a sequence can tell. */
  readonly isCertain: boolean;
}

const NUMBER = String.raw`\d{1,3}[A-Z]{0,2}(?:\.\d{1,3}[A-Z]{0,2})*(?:${BRACKETS})*`;
const ITEM = String.raw`${BRACKETS}|(?:\d{1,2}|[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5})\)|(?:[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5})(?=\.)`;
const WORD = "Article|ARTICLE|Section|SECTION|Clause|CLAUSE";
const CLAUSE = new RegExp(
  String.raw`^([\s[]{0,20}(?:(${WORD})\s)?)((?<=[a-zA-Z]\s)[IVXL]{1,7}|${ITEM}|${NUMBER})(\.?)(\s*[-–—:]\s+|\s+|$)`,
);
const DIVISION = new RegExp(
  String.raw`^([\s[]*(?:(part \w{1,3})\s*[-–—:,]\s*|([a-z]+(?:[- ]off)?)\s+)?(${DIVISION_WORDS})(?:\s+|$))(${DIVISION_NUMBER}|$)(?![\w'’])[\s.:–—-]*`,
  "i",
);
const MENTIONS_DIVISION = new RegExp(DIVISION_WORDS, "i");
const SENTENCE_OPENER = /^(?:a|an|and|as|at|by|each|for|from|if|in|of|on|or|per|see|that|this|to|under|with)$/i;
const CLOSING = /^[\s[(]*(?:in witness|as witness|executed (?:on|as|by)\b|signed (?:by|for|on)\b|signature|by:)/i;
const PAGE_NUMBER = /(?:\t|\.{4})\s{0,9}(?:\d{1,4}|[ivx]{1,5})\s{0,9}$/;
const LONGEST_TITLE = 160;

export function opensSentence(word: string): boolean {
  return SENTENCE_OPENER.test(word) || /^the$/i.test(word);
}

/** The clause number that a text starts with. */
export function typedLabelOf(text: string): TypedLabel | undefined {
  const match = CLAUSE.exec(text);
  if (!match) return undefined;
  const [whole, lead = "", word, number = "", stop, gap = ""] = match;
  const next = text.charAt(whole.length);
  const startsSentence = /[\p{Lu}“"‘[]/u.test(next);
  const isPunctuated = stop !== "" || /[.)]/.test(number);
  const hasTab = gap.includes("\t");
  if (!hasTab && !startsSentence && (word ? next !== "" : !isPunctuated)) return undefined;
  const isCertain = hasTab || (!word && next !== "" && number.endsWith(")"));
  return { number, word, start: lead.length, textStart: whole.length, isCertain };
}

/** The name that a title such as `SCHEDULE 2: Charges` starts with. A sentence about a schedule has none. */
export function divisionLabelOf(text: string): TypedLabel | undefined {
  const match = text.length <= LONGEST_TITLE && MENTIONS_DIVISION.test(text) && DIVISION.exec(text);
  if (!match) return undefined;
  const [whole, lead = "", part, qualifier, word = "", number = ""] = match;
  const rest = text.slice(whole.length).trim();
  const isProse = /^(?:\(.*\)\s*)?(?!to the\b)[\p{Ll},]|[;,]$|\s\p{Ll}+\.$/u.test(rest);
  const isNamed = number === "" ? !/^part$/i.test(word) && /^(?:the)?$/i.test(qualifier ?? "") : !/[a-z]/.test(number);
  if (isProse || !isNamed || /^[a-z]/.test(word) || SENTENCE_OPENER.test(qualifier ?? "")) return undefined;
  const kept = part ?? (number === "" ? undefined : qualifier);
  return { number, word, qualifier: kept, start: lead.length, textStart: whole.length, isCertain: true };
}

/** Whether it opens the signatures, which belong to no clause. */
export const isClosing = (text: string): boolean => CLOSING.test(text);

/** Where the leader and page number of a contents entry start, or -1. */
export const pageNumberAt = (text: string): number => text.search(PAGE_NUMBER);

/** Whether it announces what comes next. */
export const introduces = (text: string): boolean => text.trimEnd().endsWith(":");

/** Whether it continues a sentence that an earlier paragraph began. */
export const isFragment = (text: string): boolean => /^[\s[]*\p{Ll}/u.test(text);

export const isBlank = (text: string): boolean => !/\S/.test(text);

/** Whether it stands in for a schedule that was left out. */
export const isVacant = (text: string): boolean => /not used|reserved|omitted|left blank/i.test(text);

/** Equal for two texts that give the same outline. */
export function cuesOf(text: string): string {
  const division = divisionLabelOf(text);
  const label = division ?? typedLabelOf(text);
  return [
    label && [label.qualifier, label.word, label.number, label.isCertain, pageNumberAt(text) >= 0],
    division && isVacant(text),
    isClosing(text),
    introduces(text),
    isFragment(text.slice(label?.textStart)),
    isBlank(text),
  ].join();
}
