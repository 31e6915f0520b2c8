import type { Element } from "../../../ooxml/element.js";
import { changeIdOf } from "../../index/changes/tracked-spans.js";
import { atomsOf, isContent } from "../../wml/atoms.js";
import { blockBeside, isInsertion, isStruck, paragraphMarkOf } from "../../wml/vocabulary.js";
import type { Transaction } from "../transaction/transaction.js";
import { othersFormatting } from "./others-formatting.js";

/**
 * Whether a paragraph's mark was inserted to start the paragraph after it, as when Enter is pressed at the end of a
 * line, or text is added at the end of a flow. Rejecting that change joins the two, so whatever has been put after the
 * mark would run into this paragraph.
 */
export function hasLeadingMark(tx: Transaction, paragraph: Element): boolean {
  const changeOf = (tracked: Element | undefined): string | undefined =>
    tracked && changeIdOf(tx.document.ledger, tracked);
  const insertionOf = (block: Element | undefined): Element | undefined =>
    block?.name === "w:p" ? paragraphMarkOf(block)?.children.find(isInsertion) : undefined;
  const insertion = insertionOf(paragraph);
  if (!insertion || tx.isMade(insertion) || isStruck(paragraph) || othersFormatting(tx, paragraph.child("w:pPr")))
    return false;
  const change = changeOf(insertion);

  let led = blockBeside(paragraph, "next");
  while (led && changeOf(insertionOf(led)) === change) led = blockBeside(led, "next");
  if (led?.name !== "w:p") return false;
  const content = atomsOf(led).filter(isContent);
  if (content.length > 0)
    return content.every((atom) => atom.insertion) && content.some((atom) => changeOf(atom.insertion) === change);

  // Before an empty paragraph, the mark leads only if the text that it ends was there already.
  let first = paragraph;
  while (changeOf(insertionOf(blockBeside(first, "previous"))) === change)
    first = blockBeside(first, "previous") as Element;
  return atomsOf(first).some(({ text, insertion: inserted }) => text !== "" && !inserted);
}
