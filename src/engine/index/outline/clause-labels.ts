import { divisionLabelOf, type TypedLabel, typedLabelOf } from "../../text/cues.js";
import { countingsOf, countOf, partsOf } from "../../text/labels.js";
import { countInNumeral } from "../../text/numerals.js";
import { isWordFor, shareLanguage, singularOf } from "../../text/outline-words.js";
import { cellOf, isInBody, type OutlineParagraph } from "./outline-paragraphs.js";
import { labelWords, typedLabelIn } from "./wording.js";

export interface ClauseLabel {
  readonly index: number;
  readonly paragraph: OutlineParagraph;
  readonly written: TypedLabel;
  readonly parts: readonly string[];
  /** Its number as `keyOf` gives it. That is its parts, but `Section 201` is the first of Article 2. */
  readonly key: string;
  /** The word of `written`, as `singularOf` gives it. */
  readonly word: string | undefined;
  readonly isDivision: boolean;
  /** Whether its number says nothing of its parent's, as `(a)` does. */
  readonly isItem: boolean;
}

const PLAIN_NUMBER = /^([\d.]*\d|\(?\w{1,4}\)|\w{1,4})\.?$/;

export const isNumbered = ({ isDivision, isItem }: ClauseLabel): boolean => !isDivision && !isItem;

export const isAttachment = ({ isDivision, word }: ClauseLabel): boolean => isDivision && !isWordFor("parts", word);

/** The counts that a label's last piece may stand for: `I` is one or nine. */
export function countsOf({ written, parts, isItem }: ClauseLabel): number[] {
  const token = /^[IVXL]+$/.test(written.number) || isItem ? written.number : (parts.at(-1) as string);
  const plain = /^\W*([a-z]+|\d+)/i.exec(token)?.[1] ?? (parts[0] as string);
  return countingsOf(plain).map((counting) => countOf(plain, counting));
}

/** Whether one label is the next after another in a list, as `B` is after `A`, or `A-2` after `A-1`. */
export function isNextAfter(previous: ClauseLabel, next: ClauseLabel): boolean {
  const counts = countsOf(next);
  return countsOf(previous).some((count) => counts.includes(count + 1));
}

export function readClauseLabels(paragraphs: readonly OutlineParagraph[]): ClauseLabel[] {
  const labels: ClauseLabel[] = [];
  let article: string | undefined;
  for (let index = 0; index < paragraphs.length; index++) {
    const paragraph = paragraphs[index] as OutlineParagraph;
    const label = isInBody(paragraph) ? readClauseLabel(paragraph, index) : undefined;
    if (!label || isTranslation(labels.at(-1), label)) continue;
    if (!label.word) {
      labels.push(label);
      continue;
    }
    const [, hundreds, rest = ""] = (!label.isDivision && /^(\d+)(\d\d)$/.exec(label.written.number)) || [];
    if (hundreds && hundreds === article)
      labels.push({ ...label, key: hundreds + rest, parts: partsOf(`${hundreds}.${rest}`) });
    else labels.push(label);
    if (!hundreds && isNumbered(label)) article = label.parts[0];
  }
  return labels;
}

/** A bilingual contract gives each label twice: in the next cell of the row, or in the next paragraph. */
function isTranslation(previous: ClauseLabel | undefined, label: ClauseLabel): boolean {
  if (!previous || previous.isDivision !== label.isDivision || previous.isItem !== label.isItem) return false;
  const was = cellOf(previous.paragraph);
  if (!(was || previous.word) || previous.parts.join() !== label.parts.join()) return false;
  const now = cellOf(label.paragraph);
  if (was && now) return was !== now && was.row === now.row;
  const [own, other] = [previous.word, label.word];
  return label.index - previous.index <= 2 && own !== undefined && other !== undefined && !shareLanguage(own, other);
}

/** What a label's own text says of it. */
type LabelReading = Pick<ClauseLabel, "written" | "parts" | "key" | "word" | "isDivision" | "isItem">;

function readClauseLabel(paragraph: OutlineParagraph, index: number): ClauseLabel | undefined {
  const label = paragraph.label(readLabel);
  return label && label.index !== index ? paragraph.keepLabel(placed(label, paragraph, index)) : label;
}

/** It has no place yet. */
function readLabel(paragraph: OutlineParagraph, text: string): ClauseLabel | undefined {
  if (paragraph.number) return placed(readAutomatic(paragraph.number.label, paragraph), paragraph, -1);
  const typed = typedLabelIn(text);
  if (!typed || (typed.isDivision && isInGrid(paragraph))) return undefined;
  return placed(described(typed.written, typed.isDivision), paragraph, -1);
}

function placed(reading: LabelReading, paragraph: OutlineParagraph, index: number): ClauseLabel {
  const { written, parts, key, word, isDivision, isItem } = reading;
  return { index, paragraph, written, parts, key, word, isDivision, isItem };
}

/** A table only names schedules, unless it is a frame around a heading. */
function isInGrid(paragraph: OutlineParagraph): boolean {
  const row = cellOf(paragraph)?.row;
  return row !== undefined && (row.cells.length > 1 || row.table.rows.length > 1);
}

/** Every list of every document counts through the same few numbers, so they share their readings. */
const plainReadings = new Map<string, LabelReading>();
const [MOST_PLAIN_READINGS, LONGEST_SHARED] = [20_000, 12];

function readAutomatic(shown: string, paragraph: OutlineParagraph): LabelReading {
  const known = plainReadings.get(shown);
  if (known) return known;
  const number = PLAIN_NUMBER.exec(shown)?.[1];
  if (!number) {
    const division = isInGrid(paragraph) ? undefined : divisionLabelOf(shown);
    return described(division ? { ...division, textStart: 0 } : automaticLabel(shown), division !== undefined);
  }
  const reading = described({ number, word: undefined, start: 0, textStart: 0, isCertain: true }, false);
  if (plainReadings.size === MOST_PLAIN_READINGS) plainReadings.clear();
  if (shown.length <= LONGEST_SHARED) plainReadings.set(shown, reading);
  return reading;
}

function described(written: TypedLabel, isDivision: boolean): LabelReading {
  const word = written.word && singularOf(written.word);
  const isItem = !isDivision && !word && isItemNumber(written.number);
  const parts = isItem ? [tokenOf(written.number)] : partsOf(written.number);
  return { written, parts, key: parts.join("."), word, isDivision, isItem };
}

function isItemNumber(number: string): boolean {
  if (/^[\d.]+$/.test(number)) return false;
  if (/^(?:[(（①-⑳].*|[^(（]*[)）])$/.test(number)) return true;
  return !/\d/.test(number) && countInNumeral(number) === undefined;
}

function tokenOf(number: string): string {
  const token = number.replace(/[^\p{L}\p{N}]/gu, "");
  return /^\w*$/.test(token) ? token : String(countInNumeral(token) ?? token);
}

function automaticLabel(shown: string): TypedLabel {
  const typed = typedLabelOf(`${shown}\t`);
  const [, lead, rest = shown] = /^[\s[]*(?:(\p{L}{3,})\s+)?(.*?)[\s.:\]–—-]*$/su.exec(shown) ?? [];
  const { number, word } = typed && typed.textStart > shown.length ? typed : { number: rest, word: lead };
  return { number, word, start: 0, textStart: 0, isCertain: true };
}

/**
 * Gives their rank to the headings that are labelled like items. `II.` above `2.1` is a clause, and `B.` above clauses
 * that number on or start again is a part.
 */
export function withHeadingsRanked(labels: readonly ClauseLabel[]): readonly ClauseLabel[] {
  let ranked: ClauseLabel[] | undefined;
  let [hasClauses, hasRomanClauses] = [false, false];
  let groups: number[] = [];
  for (let at = 0; at < labels.length; at++) {
    const label = labels[at] as ClauseLabel;
    if (label.isDivision) [hasClauses, hasRomanClauses, groups] = [false, false, []];
    else if (!label.isItem) hasClauses = true;
    if (!label.isItem || label.key >= "a" || !/^(?:[A-Z]|[IVX]+)$/.test(label.written.number)) continue;
    const next = labels[at + 1];
    const below = next && isNumbered(next) ? next : undefined;
    const value = countOf(label.written.number, "upperRoman");
    const headsSections = below?.parts.join(".").startsWith(`${value}.1`);
    const isTitle = labelWords.startsWithTitle(label);
    ranked ??= [...labels];
    if (value > 0 && isTitle && (hasRomanClauses ? value > 1 : headsSections && !hasClauses)) {
      ranked[at] = { ...label, isItem: false, parts: [String(value)], key: String(value) };
      hasRomanClauses = true;
    } else if (isTitle && below?.parts.length === 1 && below.index - label.index <= 3) {
      const previous = labels[groups.at(-1) ?? -1];
      if (!(previous ? isNextAfter(previous, label) : !hasClauses && countsOf(label).includes(1))) continue;
      groups.push(at);
      for (const each of groups.length > 1 ? groups.slice(-2) : [])
        ranked[each] = { ...(labels[each] as ClauseLabel), isItem: false, isDivision: true, word: "part" };
    }
  }
  return ranked ?? labels;
}
