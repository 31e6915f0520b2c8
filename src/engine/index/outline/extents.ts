// The last step towards an outline: which clause each line without a number belongs to.

import { introduces, isClosing, isFragment } from "../../text/cues.js";
import type { Clause } from "./clause.js";
import { cellOf, isEmpty, isInBody, type OutlineParagraph } from "./outline-paragraphs.js";

/** Sets where each clause ends. Returns the innermost clause of each line. */
export function assignExtents(lines: readonly OutlineParagraph[], clauses: readonly Clause[]): (Clause | undefined)[] {
  const owners = new Array<Clause | undefined>(lines.length).fill(undefined);
  clauses.forEach((clause, at) => {
    const following = clauses[at + 1];
    const end = following?.index ?? lines.length;
    let owner: Clause | undefined = clause;
    /** Ends the open clauses at a line, from the innermost outwards, but none that the next clause lies in. */
    const close = (index: number, shouldEnd: (open: Clause) => boolean): void => {
      for (; owner && owner !== following?.parent && shouldEnd(owner); owner = owner.parent) owner.end = index;
    };
    owners[clause.index] = clause;
    const isLastOfAll = !following || following.isScope;
    let blanks = 0;
    for (let index = clause.index + 1; index < end; index++) {
      const line = lines[index] as OutlineParagraph;
      const isSpacer = isEmpty(line) && !cellOf(line);
      if (isInBody(line) && (!isSpacer || line.endsSection)) {
        const before: Clause | undefined = owner;
        close(index - blanks, (open) => !open.isScope && !holds(open, line, following));
        if (isLastOfAll && (lines[index - 1]?.endsSection || opensSignatures(lines, index))) {
          close(index - blanks, (open) => open.kind !== "division");
        }
        if (owner !== before) owners.fill(owner, index - blanks, index);
      }
      blanks = isSpacer && !line.endsSection ? blanks + 1 : 0;
      if (isInBody(line)) owners[index] = owner;
    }
    if (isLastOfAll) {
      close(end - blanks, (open) => !open.isScope);
      owners.fill(owner, end - blanks, end);
    }
    close(end, () => true);
  });
  return owners;
}

/** Whether an unnumbered line after an open clause is still a part of it. */
function holds(open: Clause, line: OutlineParagraph, following: Clause | undefined): boolean {
  const { text } = line.paragraph;
  const [home, cell] = [cellOf(open.line), cellOf(line)];
  if (home) return cell !== undefined && (open.kind === "item" ? cell === home : cell.row.table === home.row.table);
  if (isEmpty(line) && !cell) return following !== undefined && !following.isScope;
  if (line.headingLevel && !cell && !introduces(text) && !isFragment(text)) {
    return open.line.headingLevel !== undefined && open.line.headingLevel < line.headingLevel;
  }
  const own = open.line.paragraph.text;
  if (introduces(own) || goesOn(open, following)) return true;
  // What follows the last entry of a list finishes the sentence that began above the list.
  return open.kind !== "item" && !isFragment(own.slice(open.mark.label.textStart));
}

/** Whether the next clause is the next entry of the same list. */
function goesOn(open: Clause, following: Clause | undefined): boolean {
  return following?.kind === open.kind && following.parent === open.parent && following.count !== 1;
}

/** A table of signatures counts from its first cell. */
function opensSignatures(lines: readonly OutlineParagraph[], index: number): boolean {
  const line = lines[index] as OutlineParagraph;
  const table = cellOf(line)?.row.table;
  if (!table) return isClosing(line.paragraph.text);
  if (cellOf(lines[index - 1] as OutlineParagraph)) return false;
  for (let at = index; lines[at] && cellOf(lines[at] as OutlineParagraph); at++) {
    if (isClosing((lines[at] as OutlineParagraph).paragraph.text)) return true;
  }
  return false;
}
