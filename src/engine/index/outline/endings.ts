// Where the last clause of a sequence stops, as no later number tells: at the signatures, or at a heading.

import type { ClauseLabel } from "./clause-labels.js";
import { cellOf, filledBefore, type OutlineParagraph, type OutlineText } from "./outline-paragraphs.js";
import { labelWords, paragraphText } from "./wording.js";

export interface Ending {
  readonly index: number;
  /** Whether the signatures start there. Otherwise a heading does. */
  readonly isSigned: boolean;
}

/** How many lines of names and dates may stand above the first line that is signed. */
const MOST_NAMES = 8;

/** What ends the clause with this label before `limit`. A heading ends only the entry of a list, which has no title. */
export function endingAfter(text: OutlineText, label: ClauseLabel, limit: number, isList: boolean): Ending | undefined {
  const signatures = signaturesBetween(text.paragraphs, label.index, limit);
  const isEntry = isList && !label.paragraph.headingLevel && !labelWords.startsWithTitle(label);
  const heading = isEntry ? headingBetween(text, label, signatures ?? limit) : undefined;
  const index = heading ?? signatures;
  return index === undefined ? undefined : { index, isSigned: heading === undefined };
}

/** The first plain heading after a label's own title and text. What a colon leads up to is no heading. */
export function headingBetween(
  { paragraphs, isTitle }: OutlineText,
  label: ClauseLabel,
  limit: number,
): number | undefined {
  let hasText = !labelWords.isOnlyTitle(label);
  for (let index = label.index + 1; index < limit; index++) {
    const paragraph = paragraphs[index] as OutlineParagraph;
    if (paragraphText.isBlank(paragraph) || cellOf(paragraph)) continue;
    if (paragraphText.introduces(paragraphs[filledBefore(paragraphs, index)]) && !paragraph.headingLevel)
      hasText = false;
    else if (hasText && !paragraphText.isVacant(paragraph) && !paragraphText.isPageNumber(paragraph) && isTitle(index))
      return index;
    hasText ||=
      paragraphText.isProse(paragraph) ||
      (paragraphText.endsSentence(paragraph) && !paragraphText.introduces(paragraph));
  }
  return undefined;
}

/** Where the signatures start between two paragraphs. They include their table, and the names above their lines. */
export function signaturesBetween(
  paragraphs: readonly OutlineParagraph[],
  after: number,
  limit: number,
): number | undefined {
  const tableAt = (index: number): unknown => cellOf(paragraphs[index] as OutlineParagraph)?.row.table;
  let start = after + 1;
  while (
    start < limit &&
    !(paragraphText.isClosing(paragraphs[start]) && (!tableAt(start) || tableAt(start) !== tableAt(after)))
  )
    start++;
  if (start >= limit) return undefined;
  const isAnnounced = paragraphText.announcesSignatures(paragraphs[start]);
  if (tableAt(start)) while (start > after + 1 && tableAt(start - 1) && tableAt(start - 1) !== tableAt(after)) start--;
  const isName = (index: number): boolean => !tableAt(index) && paragraphText.mayBeName(paragraphs[index]);
  const above = filledBefore(paragraphs, start);
  if (isAnnounced || above <= after) return start;
  let first = start;
  for (
    let at = above, count = 0;
    at > after && isName(at) && count < MOST_NAMES;
    at = filledBefore(paragraphs, at), count++
  )
    first = at;
  // Short lines that a colon introduces, or that are all the text of a clause, are that clause's.
  const lead = paragraphs[filledBefore(paragraphs, first)];
  return paragraphText.endsSentence(lead) && !paragraphText.introduces(lead) ? first : start;
}
