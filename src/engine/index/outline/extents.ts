// The last step towards an outline: which clause each paragraph without a number belongs to.

import { introduces, isClosing, isFragment } from "../../text/cues.js";
import type { Clause } from "./clause.js";
import { cellOf, isEmpty, isInBody, type OutlineParagraph } from "./outline-paragraphs.js";

/** Sets where each clause ends. Returns the innermost clause of each paragraph. */
export function assignExtents(
  paragraphs: readonly OutlineParagraph[],
  clauses: readonly Clause[],
): (Clause | undefined)[] {
  const owners = new Array<Clause | undefined>(paragraphs.length).fill(undefined);
  clauses.forEach((clause, at) => {
    const following = clauses[at + 1];
    const end = following?.index ?? paragraphs.length;
    let owner: Clause | undefined = clause;
    /** Ends the open clauses at a paragraph, from the innermost outwards, but none that the next clause lies in. */
    const close = (index: number, shouldEnd: (open: Clause) => boolean): void => {
      for (; owner && owner !== following?.parent && shouldEnd(owner); owner = owner.parent) owner.end = index;
    };
    owners[clause.index] = clause;
    const isLastOfAll = !following || following.isScope;
    let blanks = 0;
    for (let index = clause.index + 1; index < end; index++) {
      const paragraph = paragraphs[index] as OutlineParagraph;
      const isSpacer = isEmpty(paragraph) && !cellOf(paragraph);
      if (isInBody(paragraph) && (!isSpacer || paragraph.endsSection)) {
        const before: Clause | undefined = owner;
        close(index - blanks, (open) => !open.isScope && !holds(open, paragraph, following));
        if (isLastOfAll && (paragraphs[index - 1]?.endsSection || opensSignatures(paragraphs, index))) {
          close(index - blanks, (open) => open.kind !== "division");
        }
        if (owner !== before) owners.fill(owner, index - blanks, index);
      }
      blanks = isSpacer && !paragraph.endsSection ? blanks + 1 : 0;
      if (isInBody(paragraph)) owners[index] = owner;
    }
    if (isLastOfAll) {
      close(end - blanks, (open) => !open.isScope);
      owners.fill(owner, end - blanks, end);
    }
    close(end, () => true);
  });
  return owners;
}

/** Whether an unnumbered paragraph after an open clause is still a part of it. */
function holds(open: Clause, paragraph: OutlineParagraph, following: Clause | undefined): boolean {
  const { text } = paragraph.record;
  const [ownCell, cell] = [cellOf(open.paragraph), cellOf(paragraph)];
  if (ownCell)
    return cell !== undefined && (open.kind === "item" ? cell === ownCell : cell.row.table === ownCell.row.table);
  if (isEmpty(paragraph) && !cell) return following !== undefined && !following.isScope;
  if (paragraph.headingLevel && !cell && !introduces(text) && !isFragment(text)) {
    return open.paragraph.headingLevel !== undefined && open.paragraph.headingLevel < paragraph.headingLevel;
  }
  const own = open.paragraph.record.text;
  if (introduces(own) || isContinuedBy(open, following)) return true;
  // What follows the last entry of a list finishes the sentence that began above the list.
  return open.kind !== "item" && !isFragment(own.slice(open.label.written.textStart));
}

/** Whether the next clause is the next entry of the same list. */
function isContinuedBy(open: Clause, following: Clause | undefined): boolean {
  return following?.kind === open.kind && following.parent === open.parent && following.count !== 1;
}

/** A table of signatures counts from its first cell. */
function opensSignatures(paragraphs: readonly OutlineParagraph[], index: number): boolean {
  const paragraph = paragraphs[index] as OutlineParagraph;
  const table = cellOf(paragraph)?.row.table;
  if (!table) return isClosing(paragraph.record.text);
  if (cellOf(paragraphs[index - 1] as OutlineParagraph)) return false;
  for (let at = index; paragraphs[at] && cellOf(paragraphs[at] as OutlineParagraph); at++) {
    if (isClosing((paragraphs[at] as OutlineParagraph).record.text)) return true;
  }
  return false;
}
