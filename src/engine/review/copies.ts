import { type Element, element } from "../../ooxml/element.js";
import { isRun } from "../model/atoms.js";
import { plainCopy, propertiesOf, setProperty } from "../model/properties.js";
import { isDeletion, isInsertion, PARAGRAPH_ID } from "../model/vocabulary.js";
import { trackMark } from "../steps/marks.js";
import { fieldRuns } from "../steps/runs.js";
import type { Transaction } from "../transaction/transaction.js";
import { isMarker } from "./discards.js";
import { unstrike } from "./resolve.js";
import { isRevision } from "./revisions.js";

/**
 * A copy of a run, paragraph, row, table or note that can stand beside the original: with ids of its own, and with no
 * revisions, bookmarks or comments. Deleted text is left out unless `isRestored` says otherwise.
 */
export function freshCopy(tx: Transaction, original: Element, isRestored = (_: Element): boolean => false): Element {
  const copy = original.clone();
  if (isRun(copy)) unstrike(copy);
  for (const node of [copy, ...copy.descendants(() => true)]) {
    if (node.name === "w:p" || node.name === "w:tr") node.set(PARAGRAPH_ID, tx.newParagraphId());
    else if (node.name === "wp:docPr") node.set("id", String(2 ** 30 + tx.document.ledger.newAnnotationId()));
    else if (isInsertion(node) || (isDeletion(node) && isRestored(node))) {
      if (isDeletion(node)) unstrike(node);
      node.replaceWith(node.parent?.name.endsWith("Pr") ? [] : node.children);
    } else if (isRevision(node) || isMarker(node) || /^w:(commentReference|proofErr)$/.test(node.name)) node.remove();
    else if (node.name === "w:id" && node.parent?.name === "w:sdtPr") node.remove();
  }
  return copy;
}

/** Records everything in a fresh copy as inserted: its runs, marks, rows and controls. Text boxes go with their run. */
export function trackInserted(tx: Transaction, node: Element, name: "w:ins" | "w:moveTo" = "w:ins"): Element {
  for (const child of node.children) if (child.name === "w:fldSimple") expandField(child);
  if (node.name === "w:tr") setProperty(propertiesOf(node), tx.revision("w:ins"));
  let wrapper: Element | undefined;
  for (const child of node.children) {
    if (isRun(child)) {
      wrapper ??= tx.revision(name);
      if (!wrapper.parent) child.addBefore(wrapper);
      wrapper.insert(child);
    } else if (!child.name.endsWith("Pr")) {
      wrapper = undefined;
      trackInserted(tx, child, name);
      if (child.name === "w:sdt" && node.name === "w:p") trackControl(tx, child);
    }
  }
  return node.name === "w:p" ? trackMark(tx, node, name) : node;
}

/** A simple field has no tracked form. */
function expandField(field: Element): void {
  for (const inner of field.childrenNamed("w:fldSimple")) expandField(inner);
  const look = field.child("w:r")?.child("w:rPr");
  field.replaceWith(fieldRuns(look && plainCopy(look), field.attribute("w:instr") ?? "", field.children));
}

/** Word marks each of a control's two tags with a range. */
function trackControl(tx: Transaction, control: Element): void {
  const content = control.child("w:sdtContent");
  if (!content) return;
  const [opening, closing] = [tx.revision("w:customXmlInsRangeStart"), tx.revision("w:customXmlInsRangeStart")];
  const endOf = (start: Element): Element => element("w:customXmlInsRangeEnd", { "w:id": start.attribute("w:id") });
  control.addBefore(opening);
  content.insert(endOf(opening), content.first).insert(closing);
  control.addAfter(endOf(closing));
}

/** Adds a fresh copy of a note to a notes part as a tracked insertion, and points a reference at it. */
export function citeCopy(tx: Transaction, reference: Element, copy: Element, notes: Element): void {
  const id = String(notes.children.reduce((most, note) => Math.max(most, Number(note.attribute("w:id")) || 0), 0) + 1);
  notes.insert(trackInserted(tx, copy.set("w:id", id)));
  reference.set("w:id", id);
}
