// The second step towards an outline: the labels that start nothing, as they only list a clause or name the file.

import { formsOf } from "../../text/outline-words.js";
import { type ClauseLabel, isAttachment, isNextAfter, isNumbered } from "./clause-labels.js";
import { contentsListsIn } from "./contents-lists.js";
import { cellOf, filledAfter, isEmpty, isInBody, type OutlineParagraph } from "./outline-paragraphs.js";
import { labelWords, paragraphText } from "./wording.js";

export interface FrontMatter {
  /** The labels that are left. */
  readonly labels: readonly ClauseLabel[];
  /** Of those, the ones that a contents list confirms, by their paragraph. */
  readonly listed: ReadonlySet<number>;
  /** The paragraphs that are each one whole entry of a contents list. */
  readonly contents: Set<number>;
  /** Every paragraph of a contents list. */
  readonly contentsLists: Set<number>;
  readonly filingLabels: Set<number>;
}

/** How many labels back the heading that a footer repeats is looked for. */
const FARTHEST_HEADING = 200;
const FILING_WORDS = new Set(formsOf(["filingLabels"]));

export function withoutFrontMatter(paragraphs: readonly OutlineParagraph[], all: readonly ClauseLabel[]): FrontMatter {
  const contents = styledEntriesIn(paragraphs);
  const contentsLists = new Set(contents);
  const unstyled = without(all, contents);
  const listed = new Set<number>();
  for (const list of contentsListsIn(paragraphs, unstyled)) {
    for (const { index } of list.listed) listed.add(index);
    // What a list names after its clauses is often laid out in another way.
    const first = list.listed.find(isNumbered)?.index ?? 0;
    const named = unstyled.findLast(
      (label) => label.index < first && isAttachment(label) && !label.paragraph.headingLevel,
    );
    for (let index = list.start; index < Math.max(list.end, (named?.index ?? -1) + 1); index++)
      contentsLists.add(index);
  }
  const hasUnstyledLists = contentsLists.size > contents.size;
  for (const label of hasUnstyledLists ? unstyled : [])
    if (contentsLists.has(label.index) && isWholeEntry(label)) contents.add(label.index);
  const left = hasUnstyledLists ? without(unstyled, contentsLists) : unstyled;
  const filingLabels = indexesOf(filingLabelsIn(left, contentsLists.size > 0));
  const unfiled = without(left, filingLabels);
  const labels = without(unfiled, indexesOf(pageFootersIn(paragraphs, unfiled)));
  const inLists = labels.filter((label, at) => label.isDivision && isInList(paragraphs, labels, at));
  return { labels: without(labels, indexesOf(inLists)), listed, contents, contentsLists, filingLabels };
}

function styledEntriesIn(paragraphs: readonly OutlineParagraph[]): Set<number> {
  const entries = new Set<number>();
  paragraphs.forEach((paragraph, index) => {
    if (paragraph.hasEntryStyle && isInBody(paragraph)) entries.add(index);
  });
  return entries;
}

const indexesOf = (labels: readonly ClauseLabel[]): Set<number> => new Set(labels.map(({ index }) => index));

const without = (labels: readonly ClauseLabel[], indexes: ReadonlySet<number>): readonly ClauseLabel[] =>
  indexes.size === 0 ? labels : labels.filter(({ index }) => !indexes.has(index));

/** An entry that shares its paragraph with another, or is spread over several, cannot be rewritten or struck alone. */
function isWholeEntry({ paragraph, isItem }: ClauseLabel): boolean {
  return !isItem && !paragraph.number && !cellOf(paragraph) && paragraphText.isOneEntry(paragraph);
}

/** The `Exhibit 10.1` under which the agreement was filed, wherever it is repeated. No `Exhibit 10.2` follows it. */
function filingLabelsIn(labels: readonly ClauseLabel[], hasContents: boolean): ClauseLabel[] {
  const first = labels.find(({ isItem }) => !isItem);
  if (!first?.isDivision || !FILING_WORDS.has(first.word ?? "")) return [];
  const exhibits = labels.filter(({ isDivision, word }) => isDivision && word === first.word);
  const isNumeric = /^\d/.test(first.written.number);
  const repeats = isNumeric ? exhibits.filter(({ written }) => written.number === first.written.number) : [first];
  const next = exhibits.find((label) => !repeats.includes(label));
  const isFollowed = next && isNextAfter(first, next) && /^\d/.test(next.written.number) === isNumeric;
  return !isFollowed && (isNumeric || hasContents || next) ? repeats : [];
}

/** `Exhibit 2-1` at the foot of a page of Exhibit 2 names that page. An attachment's name has a title or text below it. */
function pageFootersIn(paragraphs: readonly OutlineParagraph[], labels: readonly ClauseLabel[]): ClauseLabel[] {
  let heading: ClauseLabel | undefined;
  return labels.filter((label, at) => {
    if (!isAttachment(label)) return false;
    const { written, paragraph, word, index } = label;
    const stem = /^(.+)-\d+$/.exec(written.number)?.[1];
    if (!stem) heading = label;
    if (!heading || heading.word !== word || heading.written.number !== stem) return false;
    if (!labelWords.isEmpty(label) || paragraph.number || paragraph.headingLevel) return false;
    const [below, next] = [filledAfter(paragraphs, index), labels[at + 1]];
    const line = paragraphs[below];
    const isLastLine = line === undefined || (next?.index === below && isAttachment(next));
    return (
      paragraphText.isFragment(line) ||
      (written.word !== heading.written.word && (isLastLine || paragraphText.endsSentence(line)))
    );
  });
}

/** Whether a schedule's name is one of a list of names, with nothing between them. */
function isInList(paragraphs: readonly OutlineParagraph[], labels: readonly ClauseLabel[], at: number): boolean {
  const label = labels[at] as ClauseLabel;
  if (label.paragraph.headingLevel || label.paragraph.number) return false;
  // A footer repeats the name of the schedule that it ends.
  const isFooter = (place: number): boolean =>
    labelWords.isEmpty(labels[place] as ClauseLabel) &&
    labels.slice(Math.max(0, place - FARTHEST_HEADING), place).findLast(({ isDivision }) => isDivision)?.written
      .number === labels[place]?.written.number;
  const adjoin = (place: number, first = labels[place], second = labels[place + 1]): boolean =>
    first !== undefined &&
    second?.isDivision === true &&
    first.word === second.word &&
    (first.written.number !== second.written.number || !labelWords.isEmpty(first)) &&
    !paragraphText.isVacant(first.paragraph) &&
    first.parts.length >= second.parts.length &&
    paragraphs
      .slice(first.index + 1, second.index)
      .every((paragraph) => isEmpty(paragraph) && !paragraph.endsSection) &&
    !isFooter(place);
  return adjoin(at - 1) || adjoin(at);
}
