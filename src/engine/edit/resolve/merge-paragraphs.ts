import type { Element } from "../../../ooxml/element.js";
import type { Document } from "../../model/document.js";
import type { Ledger } from "../../model/ledger.js";
import { atomsOf, isContent } from "../../wml/atoms.js";
import { type Discards, markersIn } from "../../wml/discards.js";
import { contentIn, joinToNext, rangeEndsAfter } from "../../wml/paragraph-content.js";
import { markPropertiesOf, setProperty } from "../../wml/properties.js";
import { rowsOf } from "../../wml/table-geometry.js";
import { recordIn, trackedIdOf } from "../../wml/tracked-elements.js";
import { blockBeside, PARAGRAPH_ID, paraIdOf } from "../../wml/vocabulary.js";

/**
 * Removes the paragraph marks of these paragraphs, each given with whether it was inserted. The content joins the next
 * paragraph and takes its properties. A paragraph mark stays if it is the last of its flow, or ends text before a
 * table.
 */
export function mergeParagraphs(
  { ledger }: Document,
  paragraphs: ReadonlyMap<Element, boolean>,
  discards: Discards,
): void {
  const hasContent = new Map<Element, boolean>();
  // Backwards, so that in a chain of paragraph marks each paragraph's content moves once.
  for (const [paragraph, wasInserted] of [...paragraphs].reverse()) {
    const next = blockBeside(paragraph, "next");
    const atoms = atomsOf(paragraph);
    const hasText = atoms.some(isContent);
    if (next?.name === "w:p") {
      // In the current view, a paragraph whose text and paragraph mark were both struck was not part of the next.
      const leads = atoms.some((atom) => isContent(atom) && (wasInserted || !atom.deletion));
      const follows = hasContent.get(next) ?? atomsOf(next).some(isContent);
      const isOlder = ledger.seniorityOf(paraIdOf(paragraph)) < ledger.seniorityOf(paraIdOf(next));
      if (leads || (wasInserted && !follows && isOlder)) next.set(PARAGRAPH_ID, paraIdOf(paragraph));
      hasContent.set(next, leads || follows);
    }
    const moving = [...(atoms.length > 0 ? contentIn(paragraph) : markersIn(paragraph)), ...rangeEndsAfter(paragraph)];
    if (!joinToNext(paragraph, next, hasText, moving)) {
      if (next) leaveMarkToTable(ledger, paragraph, next, wasInserted ? "insert" : "delete");
      continue;
    }
    if (!hasText) for (const child of moving) discards.displaced.add(child);
    discards.discard(paragraph);
  }
}

/** A mark that only a pending table keeps there stays pending, and goes with that table. */
function leaveMarkToTable(ledger: Ledger, paragraph: Element, table: Element, effect: "insert" | "delete"): void {
  const records = rowsOf(table).map((row) => recordIn(row.child("w:trPr"), effect));
  const [first] = records;
  if (!first || records.includes(undefined)) return;
  const record = first.clone().set("w:id", String(ledger.newTrackedIdBeside(trackedIdOf(first))));
  setProperty(markPropertiesOf(paragraph), record);
}
