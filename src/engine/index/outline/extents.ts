// The last step towards an outline: which clause each paragraph without a number belongs to.

import type { Clause } from "./clause.js";
import { type Ending, signaturesBetween } from "./endings.js";
import { tableOf } from "./label-evidence.js";
import {
  cellOf,
  filledBefore,
  isEmpty,
  isInBody,
  type OutlineParagraph,
  type OutlineText,
} from "./outline-paragraphs.js";
import { labelWords, paragraphText } from "./wording.js";

/**
 * Sets where each clause ends, and enters in `owners` the `order` of each paragraph's innermost clause, or -1.
 * `next` is the clause after these, if they are not the last.
 */
export function assignExtents(
  text: OutlineText,
  clauses: readonly Clause[],
  endings: ReadonlyMap<number, Ending>,
  owners: Int32Array,
  next?: Clause,
): void {
  const { paragraphs } = text;
  clauses.forEach((clause, at) => {
    const following = clauses[at + 1] ?? next;
    const end = following?.index ?? paragraphs.length;
    let owner: Clause | undefined = clause;
    /** Ends the open clauses at a paragraph, from the innermost outwards, but none that the next clause lies in. */
    const close = (index: number, shouldEnd: (open: Clause) => boolean): void => {
      for (; owner && owner !== following?.parent && shouldEnd(owner); owner = owner.parent) owner.end = index;
    };
    owners[clause.index] = clause.order;
    const isLastOfAll = !following || (following.isScope && (following.parent?.isScope ?? true));
    const signatures = isLastOfAll ? signaturesBetween(paragraphs, clause.index, end) : undefined;
    const nextHeading = following && end > clause.index + 1 ? headingOf(text, following, clause) : undefined;
    let blanks = 0;
    for (let index = clause.index + 1; index < end; index++) {
      const paragraph = paragraphs[index] as OutlineParagraph;
      const isSpacer = isEmpty(paragraph) && !cellOf(paragraph);
      if (isInBody(paragraph) && (!isSpacer || paragraph.endsSection)) {
        const before: Clause | undefined = owner;
        const ending = endings.get(index);
        close(index - blanks, (open) => !open.isScope && (Boolean(ending) || !holds(open, index, text, following)));
        if (index === nextHeading) close(index - blanks, () => true);
        if (ending?.isSigned || index === signatures)
          close(index - blanks, (open) => !holdsSignatures(open, following));
        else if (isLastOfAll && paragraphs[index - 1]?.endsSection)
          close(index - blanks, (open) => open.kind !== "division");
        if (owner !== before) owners.fill(owner?.order ?? -1, index - blanks, index);
      }
      blanks = isSpacer && !paragraph.endsSection ? blanks + 1 : 0;
      if (isInBody(paragraph)) owners[index] = owner?.order ?? -1;
    }
    if (isLastOfAll) {
      close(end - blanks, (open) => !open.isScope);
      owners.fill(owner?.order ?? -1, end - blanks, end);
    }
    close(end, () => true);
  });
}

/** An attachment may be signed, and so may a part that another follows. The last part of the body ends before that. */
function holdsSignatures(open: Clause, following: Clause | undefined): boolean {
  return (
    open.kind === "division" &&
    (open.parent?.isScope ?? true) &&
    (open.attachment !== undefined || following?.word === open.word)
  );
}

/** Whether an unnumbered paragraph after an open clause is still a part of it. */
function holds(open: Clause, index: number, outline: OutlineText, following: Clause | undefined): boolean {
  const { paragraphs } = outline;
  const paragraph = paragraphs[index] as OutlineParagraph;
  const [ownCell, cell] = [cellOf(open.paragraph), cellOf(paragraph)];
  if (ownCell && cell?.row.table === ownCell.row.table)
    return open.kind !== "item" || cell === ownCell || (cell.row === ownCell.row && labelWords.isEmpty(open.label));
  if (ownCell && (open.kind === "item" || tableOf(open.paragraph))) return false;
  if (isEmpty(paragraph) && !cell) return following !== undefined && !following.isScope;
  if (paragraph.headingLevel && !cell && !paragraphText.introduces(paragraph) && !paragraphText.isFragment(paragraph)) {
    return open.paragraph.headingLevel !== undefined && open.paragraph.headingLevel < paragraph.headingLevel;
  }
  if (paragraphText.introduces(open.paragraph) || isContinuedBy(open, following)) return true;
  // What follows the last entry of a list finishes the sentence that began above the list.
  if (open.kind !== "item" && !labelWords.isFragment(open.label)) return true;
  return (
    (!paragraphText.isFragment(paragraph) && headsText(open, outline)) ||
    (!open.label.isItem && open.label.word !== undefined) ||
    paragraphText.breaksOff(paragraphs[filledBefore(paragraphs, index)])
  );
}

/** Whether an item is only a title, and the one before it had text below it. */
function headsText({ label, count }: Clause, { paragraphs }: OutlineText): boolean {
  if (count < 2 || labelWords.isEmpty(label) || labelWords.isFragment(label) || !labelWords.isOnlyTitle(label))
    return false;
  const above = paragraphs[filledBefore(paragraphs, label.index)];
  return (
    above !== undefined && !above.number && !paragraphText.startsWithNumber(above) && paragraphText.endsSentence(above)
  );
}

/** Whether the next clause is the next entry of the same list. */
function isContinuedBy(open: Clause, following: Clause | undefined): boolean {
  return following?.kind === open.kind && following.parent === open.parent && following.count !== 1;
}

/** Where the lines start that head a clause from above: its caption, a heading of its group, or its article's. */
function headingOf({ paragraphs, isTitle }: OutlineText, clause: Clause, previous: Clause): number | undefined {
  if (clause.kind !== "numbered") return undefined;
  const lineAt = (index: number): OutlineParagraph | undefined =>
    index > previous.index ? paragraphs[index] : undefined;
  const above = filledBefore(paragraphs, clause.index);
  const second = filledBefore(paragraphs, above);
  const opensSequence =
    clause.depth === 0 && clause.scope !== previous.scope && !previous.isScope && !clause.scope?.parent;
  if (opensSequence && paragraphText.introduces(lineAt(above))) return above;
  if (paragraphText.isEmpty(lineAt(above)) || paragraphText.isProse(lineAt(above))) return undefined;
  if (paragraphText.isCaption(lineAt(above))) return above;
  const [article, ...rest] = clause.label.parts;
  if (rest.join() === "1" && !clause.parent?.key.startsWith(article as string)) {
    const heading = [second, above].find(
      (index) => paragraphText.leadingKey(lineAt(index)) === article && !paragraphText.isProse(lineAt(index)),
    );
    if (heading) return heading;
  }
  const before = paragraphs[second];
  const isAfterText =
    paragraphText.endsSentence(before) &&
    !paragraphText.introduces(before) &&
    !cellOf(paragraphs[above] as OutlineParagraph);
  return isAfterText && !paragraphText.isVacant(lineAt(above)) && isTitle(above) ? above : undefined;
}
