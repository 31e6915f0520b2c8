import { type Element, element } from "../../../ooxml/element.js";
import { notePartOf, readNotes } from "../../model/notes.js";
import { atomsOf, isRun } from "../../wml/atoms.js";
import { isNoteReference, noteKeyOf } from "../../wml/notes.js";
import { holdsInline, isTrackedWhole, joinToNext } from "../../wml/paragraph-content.js";
import { propertiesOf, setProperty } from "../../wml/properties.js";
import { dropStruckColumns, rowsOf } from "../../wml/table-geometry.js";
import {
  isDeletion,
  isEmptyRun,
  isInsertion,
  isProperties,
  isStruck,
  PARAGRAPH_ID,
  paragraphsAndTablesIn,
  RANGE_MARKERS,
  TRACKED_ELEMENTS,
  TRACKED_RANGES,
} from "../../wml/vocabulary.js";
import type { Transaction } from "../transaction/transaction.js";
import { trackParagraphMark } from "./paragraph-marks.js";
import { newNoteId } from "./parts.js";
import { expandSimpleField } from "./runs.js";

/** Elements that may occur only once in a document, and so are not copied. */
const UNIQUE = new Set([...TRACKED_RANGES, ...RANGE_MARKERS, "w:commentReference", "w:proofErr", "w:sectPr", "w:id"]);

/** Gives a detached copy of the note that a reference cites. */
export type NoteSource = (reference: Element) => Element | undefined;

export function noteSourceOf({ document }: Transaction): NoteSource {
  let notes: ReadonlyMap<string, Element> | undefined;
  return (reference) => {
    notes ??= readNotes(document);
    return notes.get(noteKeyOf(reference))?.clone();
  };
}

/**
 * Copies of consecutive paragraphs and tables of this document as they now read, with new ids and notes, and all
 * their content tracked as new. The paragraph marks of the outermost paragraphs are left for `insertBlocks` to track.
 */
export function copyAsInserted(
  tx: Transaction,
  blocks: readonly Element[],
  name: "w:ins" | "w:moveTo" = "w:ins",
  noteOf = noteSourceOf(tx),
): Element[] {
  const copies = currentBlocks(blocks.map((block) => block.clone()));
  for (const copy of copies) {
    flatten(tx, copy, noteOf);
    track(tx, copy, name);
    if (copy.name === "w:p") tx.newBlockIds.push(copy.attribute(PARAGRAPH_ID) as string);
  }
  return copies;
}

/** The same for runs, links and equations, which come back in their tracked wrappers. */
export function copyInline(tx: Transaction, content: readonly Element[], noteOf?: NoteSource): Element[] {
  const [paragraph] = copyAsInserted(tx, [element("w:p", {}, content)], "w:ins", noteOf) as [Element];
  tx.newBlockIds.pop();
  return paragraph.children;
}

/** Drops struck rows, and joins each paragraph whose paragraph mark is struck to the next. */
function currentBlocks(blocks: readonly Element[]): Element[] {
  return blocks.filter((block, i) => {
    const next = blocks[i + 1];
    let isGone = false;
    if (block.name === "w:tbl") {
      for (const row of rowsOf(block)) if (isStruck(row)) row.remove();
      isGone = rowsOf(block).length === 0;
    } else if (isStruck(block)) {
      isGone = joinToNext(
        block,
        next,
        atomsOf(block).some(({ deletion }) => !deletion),
      );
    }
    if (isGone) block.remove();
    return !isGone;
  });
}

function flatten(tx: Transaction, copy: Element, noteOf: NoteSource): void {
  const { name } = copy;
  renewId(tx, copy);
  if (isNoteReference(copy)) copyNote(tx, copy, noteOf);
  if (name === "w:tbl") dropStruckColumns(copy);
  if (name === "w:tc" || name === "w:txbxContent") currentBlocks(paragraphsAndTablesIn(copy));
  // A row that is copied alone goes back into its table, and so shares the pending changes to its columns.
  const isInLoneRow = copy.ancestor("w:tbl") === undefined;
  for (const child of copy.children) {
    if (child.name === "w:tcPr" && isInLoneRow) {
      tx.renumber(child);
      continue;
    }
    const isStruckCell = child.name === "w:tc" && !isInLoneRow && isStruck(child);
    const isGone = isDeletion(child) || isStruckCell;
    if (isGone || UNIQUE.has(child.name) || (TRACKED_ELEMENTS.has(child.name) && !isInsertion(child))) {
      child.remove();
      continue;
    }
    flatten(tx, child, noteOf);
    if (isInsertion(child)) child.replaceWith(child.children);
    else if (isRun(child) && isEmptyRun(child)) child.remove();
    else if (child.name === "w:fldSimple") expandSimpleField(child);
  }
}

function track(tx: Transaction, parent: Element, name: "w:ins" | "w:moveTo"): void {
  if (parent.name === "w:tr") setProperty(propertiesOf(parent), tx.trackedElement("w:ins"));
  const isInline = holdsInline(parent);
  for (const child of parent.children) {
    if (isProperties(child)) continue;
    if (isInline && isTrackedWhole(child)) {
      const wrapper = child.previous?.name === name ? child.previous : tx.trackedElement(name);
      if (wrapper !== child.previous) child.addBefore(wrapper);
      wrapper.insert(child);
    } else track(tx, child.name === "w:p" ? trackParagraphMark(tx, child, name) : child, name);
  }
}

/** Two references cannot share a note. */
function copyNote(tx: Transaction, reference: Element, noteOf: NoteSource): void {
  const [notes, copy] = [notePartOf(tx.document, reference)?.root, noteOf(reference)];
  if (!notes || !copy) return;
  const id = newNoteId(tx, notes);
  currentBlocks(paragraphsAndTablesIn(copy));
  flatten(tx, copy, noteOf);
  track(tx, copy, "w:ins");
  notes.insert(copy.set("w:id", id));
  reference.set("w:id", id);
}

/** Gives a copied paragraph, row or drawing an id of its own. */
export function renewId(tx: Transaction, copy: Element): void {
  if (copy.name === "w:p" || copy.name === "w:tr") copy.set(PARAGRAPH_ID, tx.newParagraphId());
  // Far above the ids that programs give drawings.
  if (copy.name === "wp:docPr") copy.set("id", String(2 ** 30 + tx.document.ledger.newAnnotationId()));
}
