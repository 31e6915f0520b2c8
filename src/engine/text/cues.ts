// The features of a paragraph's text that the outline depends on.

import { BRACKETS, INSERTION } from "./labels.js";
import { inAnyLanguage } from "./languages/languages.js";
import { capitalised } from "./letter-case.js";
import { matchAt } from "./matches.js";
import { HAN_NUMERAL, isNumberInWords, isOrdinalInWords, ORDINAL_SIGN } from "./numerals.js";
import {
  anyOf,
  formsOf,
  isWordFor,
  labelFormsOf,
  NUMBER_SIGN,
  OUTLINE_TABLES,
  SPACED_TABLES,
  UNSPACED_TABLES,
} from "./outline-words.js";
import type { Span } from "./patterns.js";

/** A number that stands at the start of a paragraph's text. */
export interface TypedLabel {
  /** As it is written, without a word or a full stop: `4.2`, `(a)`, `a)`, `IV`, `SEGUNDA`, `六`. */
  readonly number: string;
  /** As in `Article IV`, `Schedule 2` or `第六条`. */
  readonly word: string | undefined;
  /** As in `Joint Schedule 1` or `Part B - Annex 1`. */
  readonly qualifier?: string | undefined;
  /** Where the number starts, and where the text after it and its spacing starts. */
  readonly start: number;
  readonly textStart: number;
  /** False where it could also open a sentence, as `1.5 million` does. Then only its place in a sequence can tell. */
  readonly isCertain: boolean;
  /** Whether it is one number with no word, stop or bracket, as a street's number is. */
  readonly isBare?: boolean;
}

export const numberSpanOf = ({ start, number }: TypedLabel): Span => ({ start, end: start + number.length });

/** What stands between a label's number and the words after it. */
export const gapAfter = (label: TypedLabel, text: string): string =>
  text.slice(numberSpanOf(label).end, label.textStart);

/** What a new label takes from one in a text: what stands before its number, and after it. */
export const leadAndGapOf = (label: TypedLabel, text: string): { lead: string; gap: string } => ({
  lead: text.slice(0, label.start).replace("[", ""),
  gap: gapAfter(label, text).replace(/ +\t/, "\t"),
});

const NUMBER_SIGNS = formsOf(["numberSigns"], SPACED_TABLES);
const inCapitals = (word: string): string[] => [capitalised(word), word.toUpperCase()];

const LEAD = String.raw`[\s[]{0,20}`;
const EAST_ASIAN = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]`;
const SIGN = String.raw`(?:(?:${anyOf(NUMBER_SIGNS.flatMap((sign) => [sign, ...inCapitals(sign)]))})\s?)?`;
const SUFFIX = "(?:[A-Z]{1,2}(?![a-zA-ZÀ-ÿ]))?";
const LETTER = String.raw`[a-z](?=[\s.]|$)`;
const DOTTED = String.raw`(?:\.\d{1,3}${SUFFIX})+(?:${LETTER})?`;
const ROMAN = "[IVXL]{1,7}";
const IN_WORDS = String.raw`\p{L}{2,20}(?:[ -]\p{L}{3,12})?`;
const WORD = anyOf(
  labelFormsOf(["clauses", "subclauses"], SPACED_TABLES)
    .filter((word) => !NUMBER_SIGNS.includes(word))
    .flatMap(inCapitals),
);
const ITEM = String.raw`${BRACKETS}|\(${HAN_NUMERAL}\)|[①-⑳]|(?:\d{1,2}°?|[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5})\)|(?:[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5})(?=\.)|[IVX]{1,5}(?= [-–] )`;
const numberIn = (digits: string): string =>
  `${digits}(?:${ORDINAL_SIGN}|${INSERTION}|${LETTER}|${SUFFIX}(?:${DOTTED})?(?:${BRACKETS})*)`;

const AFTER_WORD = new RegExp(
  String.raw`^(${LEAD}(${WORD})\s{0,9}${SIGN})(${numberIn(String.raw`\d{1,4}`)}|(?<!\p{L})(?:${ROMAN}(?:${DOTTED})?(?!\p{L})|${ITEM}|(${IN_WORDS})))`,
  "u",
);
const ALONE = new RegExp(
  String.raw`^(${LEAD})()(${ROMAN}${DOTTED}|${ITEM}|${numberIn(String.raw`\d{1,3}`)}|${HAN_NUMERAL}(?=[.\u3000\t])|((?=\p{Lu})${IN_WORDS})(?=\s?[.:–—]|\s-|-\s))`,
  "u",
);
const beforeWord = (kind: "clauses" | "parts"): RegExp =>
  new RegExp(
    String.raw`^(${LEAD}${NUMBER_SIGN}\s?)(\d{1,3}|${HAN_NUMERAL})\s?(?=(${anyOf(formsOf([kind], UNSPACED_TABLES))}))(?:(${INSERTION})|\3)(?![\p{sc=Hiragana}第的])[\s.:]*`,
    "u",
  );
const [CLAUSE_BEFORE_WORD, PART_BEFORE_WORD] = [beforeWord("clauses"), beforeWord("parts")];
/** What stands between a number and its text: a stop, and a dash or a colon. */
const SEPARATOR = /(\.+|\s\.(?=\s))?(\s*[-–—:]{1,3}(?!\d)\s*|\s*)/y;
const STARTS_TEXT = new RegExp(
  String.raw`[\p{Lu}“"‘'„«[*]|${EAST_ASIAN}|\(a\) \p{Lu}|(?<=\p{L}\.? \w+ )\(\p{Lu}[^()]{2,80}\)(?:\s*$| \p{Lu})|\d\S{0,5}[ -]\p{Lu}`,
  "uy",
);
const STARTS_UNSPACED = new RegExp(String.raw`\p{Lu}\p{L}|[“「]|\[\p{L}|${EAST_ASIAN}`, "uy");
const LONGEST_LABEL = 70;

const DIVISION_WORD = anyOf(
  labelFormsOf(["attachments", "parts"], SPACED_TABLES).filter((word) => !word.endsWith(".")),
);
const DIVISION_NUMBER = String.raw`\d{1,3}(?:${ORDINAL_SIGN}|${INSERTION}|[A-Z]?(?:\.\d{1,3}[A-Z]?)*(?:\(\w{1,4}\))*(?:-(?:[A-Z]|\d{1,2})(?!\p{L}))?)|[IVXL]{2,6}|([A-Z])\6?(?:[-.]?\d{1,2})?`;
const DIVISION = new RegExp(
  String.raw`^([\s[]*(?:(part \w{1,3})\s*[-–—:,]\s*|((?:the )?\p{L}+(?:[- ]off)?)\s+)?(${DIVISION_WORD})(?![\p{L}\d])\s*${SIGN}["“]?)(?:(${DIVISION_NUMBER})(?![\p{L}\d'’])|(${IN_WORDS}))?`,
  "iu",
);
const UNSPACED_ATTACHMENT = new RegExp(
  String.raw`^([\s[【(]*(${anyOf(formsOf(["attachments"], UNSPACED_TABLES))})\s?${NUMBER_SIGN}?)(\d{1,3}(?:-\d{1,2})?|${HAN_NUMERAL}|[A-Z]|(?=[\s:】)]|$))(?![\p{sc=Hiragana}的])[\s.:】)]*`,
  "u",
);
const MENTIONS_DIVISION = new RegExp(anyOf(labelFormsOf(["attachments", "parts"])), "i");
const AFTER_DIVISION = /["”]?[\s.:–—-]*/y;
const SENTENCE_OPENER = /^(?:a|an|and|as|at|by|each|for|from|if|in|of|on|or|per|see|that|this|to|under|with)$/i;
const LINKS = new Set(formsOf(["links"]));

const startingWith = (patterns: readonly RegExp[]): RegExp =>
  new RegExp(String.raw`^[\s[(（*<-]{0,20}(?:${patterns.map(({ source }) => source).join("|")})`, "iu");
const CLOSING = startingWith(OUTLINE_TABLES.flatMap(({ closings }) => closings));
const SIGNATURE_LINE = startingWith(OUTLINE_TABLES.flatMap(({ signatureLines }) => signatureLines));
const PAGE = inAnyLanguage(({ outline }) => outline.page ?? "");
const ONLY_PAGE = new RegExp(
  String.raw`^[\s<[(–—-]*(?:${PAGE} ?)?(?:(?:[A-Z]-)?\d{1,3}|[ivx]{1,5}|${PAGE})[\s>\])–—-]*$`,
  "i",
);
const LATER_PAGE = new RegExp(String.raw`^(?:${PAGE}|${inAnyLanguage(({ outline }) => outline.continued ?? "")}|\d)`);
const CONTENTS_TITLE = new RegExp(
  String.raw`^(?:${OUTLINE_TABLES.map(({ contents }) => contents.replaceAll(" ", "")).join("|")})(?:\P{L}|$|${PAGE})`,
  "iu",
);
const PAGE_NUMBER = /(?:\t|\.{2}|…|\. \.)\s{0,9}(?:\d{1,4}|[ivx]{1,5})\s{0,9}$/;
const LAST_NUMBER = /\s\d{1,3}\s{0,9}$/;
const CITING_WORD = new RegExp(
  String.raw`\s(?:sub-?)?(?:${anyOf(formsOf(["clauses", "subclauses", "attachments"], SPACED_TABLES).filter((word) => !word.endsWith(".")))})\s*$`,
  "iu",
);
const LONGEST_TITLE = 160;

/** The start of a text, with full-width signs in their plain form. Offsets stay as they are. */
function headOf(text: string): string {
  return text
    .slice(0, LONGEST_LABEL)
    .replace(/[！-～、]/g, (sign) => (sign === "、" ? "." : String.fromCharCode(sign.charCodeAt(0) - 0xfee0)));
}

/** The words at the start of these that are a number, if any are. */
function numeralIn(words: string, isNumeral: (words: string) => boolean): string | undefined {
  return [words, words.replace(/[ -].*/, "")].find(isNumeral);
}

export function opensSentence(word: string): boolean {
  return SENTENCE_OPENER.test(word) || /^the$/i.test(word);
}

/** The clause number that a text starts with. */
export function typedLabelOf(text: string): TypedLabel | undefined {
  const head = headOf(text);
  const match = AFTER_WORD.exec(head) ?? ALONE.exec(head);
  if (!match) return labelBeforeWord(CLAUSE_BEFORE_WORD, text, head);
  const [, { length: start } = "", written, found = "", words] = match;
  const word = written || undefined;
  const number = words ? numeralIn(words, word ? isNumberInWords : isOrdinalInWords) : found;
  if (!number || (words && !word && number !== words)) return undefined;
  const end = start + number.length;
  const [separator = "", stop, gap = ""] = matchAt(SEPARATOR, head, end) ?? [];
  const textStart = end + separator.length + (matchAt(/\s*/y, text, end + separator.length)?.[0].length ?? 0);
  const isEmpty = textStart === text.length;
  const isPunctuated = stop !== undefined || words !== undefined || /[.)①-⑳]/.test(number);
  const hasDash = /\S/.test(gap);
  if (!isEmpty && !/\s$/.test(gap)) {
    const mayAdjoin = hasDash ? word || stop || words : (word || isPunctuated) && !/^[a-z]+$/i.test(number);
    if (!mayAdjoin || !matchAt(STARTS_UNSPACED, text, textStart)) return undefined;
  }
  const hasTab = gap.includes("\t");
  const startsText = word
    ? isEmpty || (hasDash && !/\d/.test(text.charAt(textStart)))
    : isPunctuated || (hasDash && /^[IVX]+$/.test(number));
  if (!hasTab && !startsText && !matchAt(STARTS_TEXT, text, textStart)) return undefined;
  const isCertain = hasTab || (!word && !isEmpty && /^(?:\(.*|[^.(]*[)①-⑳])$/.test(number));
  return {
    number: text.slice(start, end),
    word,
    start,
    textStart,
    isCertain,
    isBare: !word && !isPunctuated && !hasDash,
  };
}

/** A label such as `第六条`. The number of an inserted clause, as in `第6条の2`, has the word within it. */
function labelBeforeWord(pattern: RegExp, text: string, head: string): TypedLabel | undefined {
  const [whole, { length: start } = "", digits = "", word, insertion] = pattern.exec(head) ?? [];
  if (!whole) return undefined;
  const end = insertion ? head.indexOf(insertion) + insertion.length : start + digits.length;
  return { number: text.slice(start, end), word, start, textStart: whole.length, isCertain: false };
}

/** The name that a title such as `SCHEDULE 2: Charges` starts with. A sentence about a schedule has none. */
export function divisionLabelOf(text: string): TypedLabel | undefined {
  if (text.length > LONGEST_TITLE || !MENTIONS_DIVISION.test(text)) return undefined;
  const match = DIVISION.exec(text);
  if (!match) return unspacedDivisionOf(text);
  const [, lead = "", part, before = "", word = "", plain, , words = ""] = match;
  const qualifier = before.replace(/^the ?(?!\p{L})|^the /iu, "") || undefined;
  const ordinal = qualifier && isOrdinalInWords(qualifier) ? qualifier : undefined;
  const after = plain ?? numeralIn(words, isNumberInWords) ?? "";
  const end = lead.length + after.length;
  const textStart = end + (matchAt(AFTER_DIVISION, text, end)?.[0].length ?? 0);
  const rest = text.slice(textStart).trim();
  const hasDash = /[:–—-]/.test(text.slice(end, textStart));
  const isProse = /^(?:\(.*\)\s*)?(?!to (?:the\b|\p{Lu}))[\p{Ll},]|[;,]$|\s\p{Ll}+\.$/u.test(rest);
  if (/^\p{Ll}/u.test(word) || (isProse && !(hasDash && isWordFor("parts", word) && rest.length < 60)))
    return undefined;
  if (after === "" && ordinal)
    return { number: ordinal, word, start: lead.indexOf(ordinal), textStart, isCertain: true };
  const isNamed =
    after === "" ? rest === "" && !qualifier && !isWordFor("parts", word) : !/^[a-z]+\d*$/.test(plain ?? "");
  const isInSentence = qualifier && (SENTENCE_OPENER.test(qualifier) || LINKS.has(qualifier.toLowerCase()));
  if (!isNamed || isInSentence) return undefined;
  return { number: after, word, qualifier: part ?? qualifier, start: lead.length, textStart, isCertain: true };
}

/** The name of a division, or else the clause number, that a text starts with. */
export const leadingLabelOf = (text: string): TypedLabel | undefined => divisionLabelOf(text) ?? typedLabelOf(text);

function unspacedDivisionOf(text: string): TypedLabel | undefined {
  if (/[。；;]\s*$/.test(text)) return undefined;
  const head = headOf(text);
  const [whole, { length: start } = "", word, { length } = ""] = UNSPACED_ATTACHMENT.exec(head) ?? [];
  if (!whole) return labelBeforeWord(PART_BEFORE_WORD, text, head);
  return { number: text.slice(start, start + length), word, start, textStart: whole.length, isCertain: true };
}

/** Whether it says that the clauses are over, as `IN WITNESS WHEREOF` does. */
export const announcesSignatures = (text: string): boolean => CLOSING.test(text);

export const isSignatureLine = (text: string): boolean => SIGNATURE_LINE.test(text);

/** Whether it opens the signatures or is one of their lines. They belong to no clause. */
export const isClosing = (text: string): boolean => announcesSignatures(text) || isSignatureLine(text);

export const isContentsTitle = (text: string): boolean =>
  text.length <= LONGEST_TITLE && CONTENTS_TITLE.test(text.replace(/\s/g, ""));

/** Whether it ends in a number after a tab or a row of dots. */
export const hasLeader = (text: string): boolean => PAGE_NUMBER.test(text.slice(-30));

/** Where the leader and page number of a contents entry start, or -1. */
export function pageNumberAt(text: string): number {
  const tail = Math.max(0, text.length - 30);
  const at = text.slice(tail).search(hasLeader(text) ? PAGE_NUMBER : LAST_NUMBER);
  if (at < 0) return -1;
  return tail + at >= (leadingLabelOf(text)?.textStart ?? 0) || hasLeader(text) ? tail + at : -1;
}

/** A contents entry without its leader and page number. */
export function withoutPageNumber(text: string): string {
  const page = pageNumberAt(text);
  return page < 0 ? text.trimEnd() : text.slice(0, page).replace(/[\s.]+$/, "");
}

/** Whether it announces what comes next. */
export const introduces = (text: string): boolean => /[:：]$/.test(text.trimEnd());

const AMENDS = new RegExp(
  inAnyLanguage(({ references }) => references.amends),
  "iu",
);

/** Whether it changes the wording of a document, as `is amended to read` does. */
export const amendsWording = (text: string): boolean => AMENDS.test(text);

export const introducesWording = (text: string): boolean => introduces(text) && amendsWording(text.slice(-200));

/** Whether it continues a sentence that an earlier paragraph began. */
export const isFragment = (text: string): boolean => /^[\s[]*\p{Ll}/u.test(text);

export const isBlank = (text: string): boolean => !/\S/.test(text);

/** Whether it stands in for a clause or a schedule that was left out. */
export const isVacant = (text: string): boolean => /not used|reserved|omitted|left blank/i.test(text);

/** Whether it ends as a sentence or a part of one does. */
export const endsSentence = (text: string): boolean => /(?<!\.)[.;:。；：]["”’)\]\s]*$/.test(text.slice(-12));

/** Whether it is running text, and too long to be a title. */
export function isProse(text: string): boolean {
  if (text.length < 100 || hasLeader(text)) return text.length > 12 && text.includes("。");
  const head = text.slice(0, 240);
  return endsSentence(text) || /。/.test(head) || (head.match(/ \p{Ll}{2,} \p{Ll}{2,} \p{Ll}/gu)?.length ?? 0) > 2;
}

/** Whether it stops in the middle of a sentence, as the last line of a scanned page does. */
export const breaksOff = (text: string): boolean =>
  text.length > 100 && /(?<![;,] \p{L}*)\p{Ll}\s*$/u.test(text.slice(-20));

/** Whether a sentence breaks off just before the number that it cites. */
export const awaitsNumber = (text: string): boolean => text.length > 40 && CITING_WORD.test(text.slice(-20));

/** Whether it holds a page's number and nothing else. */
export const isPageNumber = (text: string): boolean => text.length < 20 && ONLY_PAGE.test(text);

/** Whether the words after a heading's label, in lower case, say that it is only repeated on a later page. */
export const marksLaterPage = (words: string): boolean => LATER_PAGE.test(words);

/** Whether it is a line such as `（目的）`, which is the title of the clause below it. */
export const isCaption = (text: string): boolean => /^\s*[（(【][^\sa-z\d()（）]{2,30}[）)】]\s*$/i.test(text);

/** Whether it starts with a quoted clause number and leaves the quotation open, as new wording in an amendment may. */
export const opensQuotedClause = (text: string): boolean =>
  /^\s*["“]/.test(text) && !/["”]\W?\s*$/.test(text.slice(-9)) && Boolean(typedLabelOf(text.replace(/["“]/, "")));

/** The start of the first word, by which a title is known again in a contents list. */
export const firstWordOf = (text: string): string => /\p{L}{1,4}/u.exec(text.slice(0, 40))?.[0].toLowerCase() ?? "";

const FEW_WORDS = String.raw`^[^\p{L}\p{N}]{0,3}(?:[^\s.:;,。]{1,30}[;,]? ){0,7}[^\s.:;,。]{1,30}`;
/** A pattern for a few words with capitals, perhaps with short ones between them, and the stop that ends them. */
export const CAPITALISED_TITLE = String.raw`(?:\p{Lu}\S* (?:\p{Ll}{1,4} )?){0,7}\p{Lu}\S*[.:]`;
const ONLY_TITLE = new RegExp(String.raw`${FEW_WORDS}\s*$|^\W{0,3}${CAPITALISED_TITLE}\s*$|^\s*$`, "u");
const RUN_IN_TITLE = new RegExp(String.raw`${FEW_WORDS}[.:]\s+\S`, "u");

/** Whether the text after a label is a title and no more, or is empty. */
export const isOnlyTitle = (words: string): boolean => words.length < LONGEST_TITLE && ONLY_TITLE.test(words);

/** Whether the text after a label is a title, or starts with one. */
export const startsWithTitle = (words: string): boolean => isOnlyTitle(words) || RUN_IN_TITLE.test(words);

/** The first item of a list that starts in the line of a clause's label or title: the `(a)` of `Fees. (a) The`. */
export const leadingItemOf = (words: string): string | undefined =>
  /^(?:[^.:]{0,120}[.:]\s*)?(\([aiA1]\))\s*\S/.exec(words)?.[1];

/** The labels that start a list anywhere within a text. */
export const firstItemsIn = (text: string): string[] => text.match(/(?<=\s)\([aiAI1]\)(?=[\s(])/g) ?? [];

/** A text without the clause number that it starts with, unless it has nothing else. */
export const withoutTypedLabel = (text: string): string => text.slice(typedLabelOf(text)?.textStart) || text;
