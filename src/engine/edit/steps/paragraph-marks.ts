import type { Element } from "../../../ooxml/element.js";
import { atomsOf, isContent } from "../../wml/atoms.js";
import { contentIn, joinToNext } from "../../wml/paragraph-content.js";
import type { Point } from "../../wml/point.js";
import { markPropertiesOf, setProperty } from "../../wml/properties.js";
import { runsOn, showMark } from "../../wml/separators.js";
import {
  blockBeside,
  isInsertionOrDeletion,
  isPendingDeletion,
  PARAGRAPH_ID,
  paragraphAt,
  paragraphMarkOf,
  paraIdOf,
} from "../../wml/vocabulary.js";
import type { Draft } from "../transaction/draft.js";
import type { Transaction } from "../transaction/transaction.js";
import { formattingInTheWay, othersFormatting } from "./others-formatting.js";
import { climbTo, moveRest } from "./split-elements.js";

/** Records a paragraph mark as inserted, deleted or moved. */
export function trackParagraphMark(
  tx: Transaction,
  paragraph: Element,
  name: "w:ins" | "w:del" | "w:moveFrom" | "w:moveTo",
): Element {
  setProperty(markPropertiesOf(paragraph), tx.trackedElement(name));
  return paragraph;
}

/**
 * Ends a paragraph at a point with an inserted paragraph mark. The first half keeps the id, and the second the old
 * paragraph mark.
 */
export function splitParagraphAt(
  tx: Transaction,
  point: Point,
  draft?: Draft,
  name: "w:ins" | "w:moveTo" = "w:ins",
): Element {
  const paragraph = paragraphAt(point.parent) as Element;
  const { before } = climbTo(tx, point, paragraph);
  const properties = paragraph.child("w:pPr");
  const copy = properties?.clone();
  if (runsOn(paragraph)) showMark(copy?.child("w:rPr"), paragraph);
  const rest = tx.newParagraph([properties]);
  moveRest(before, rest);
  if (copy) {
    copy.child("w:sectPr")?.remove();
    for (const marker of copy.child("w:rPr")?.children ?? []) if (isInsertionOrDeletion(marker)) marker.remove();
    paragraph.insert(tx.renumber(copy), paragraph.first);
  }
  trackParagraphMark(tx, paragraph, name).addAfter(rest);
  draft?.paragraphs.splice(draft.paragraphs.indexOf(paragraph) + 1, 0, rest);
  return rest;
}

/**
 * Strikes a paragraph mark, so that it joins the next. The author's own pending paragraph mark is simply removed, unless
 * another has formatted it.
 */
export function strikeParagraphMark(tx: Transaction, paragraph: Element, name: "w:del" | "w:moveFrom" = "w:del"): void {
  const paragraphMark = paragraphMarkOf(paragraph);
  if (isPendingDeletion(paragraphMark)) return;
  const insertion = paragraphMark?.child("w:ins");
  if (!paragraphMark || name !== "w:del" || !insertion || !tx.isOwn(insertion) || isFormattedByOther(tx, paragraph)) {
    trackParagraphMark(tx, paragraph, name);
    return;
  }
  tx.amend(insertion);
  setProperty(paragraphMark, tx.renumber(insertion.clone().rename("w:del")));
  // A split may yet hand the paragraph mark to another paragraph.
  tx.removeLater(() => removeParagraphMark(paragraphMark.ancestor("w:p") as Element), "mark");
}

/** A split copies the records of a mark, and such a copy may go. */
function isFormattedByOther(tx: Transaction, paragraph: Element): boolean {
  const next = blockBeside(paragraph, "next");
  if (othersFormatting(tx, paragraph.child("w:pPr")) && formattingInTheWay(tx, paragraph, next)) return true;
  return Boolean(
    othersFormatting(tx, paragraphMarkOf(paragraph)) && !othersFormatting(tx, next && paragraphMarkOf(next)),
  );
}

function removeParagraphMark(paragraph: Element): void {
  const next = blockBeside(paragraph, "next");
  const hasContent = contentIn(paragraph).length > 0;
  const keepsId = atomsOf(paragraph).some(isContent);
  // With nothing to join in the same parent, the struck paragraph mark stays, and goes when the change is decided.
  if (hasContent && next?.parent !== paragraph.parent) return;
  if (!joinToNext(paragraph, next, hasContent)) return;
  if (keepsId) next?.set(PARAGRAPH_ID, paraIdOf(paragraph));
  paragraph.remove();
}
