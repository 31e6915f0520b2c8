import type { Element } from "../../../ooxml/element.js";
import type { Document } from "../../model/document.js";
import { atomsOf } from "../../wml/atoms.js";
import { type Discards, isMarker, markersIn } from "../../wml/discards.js";
import { contentIn, joinToNext } from "../../wml/paragraph-content.js";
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
    const hasText = atoms.some(({ kind }) => kind !== "anchor");
    if (next?.name === "w:p") {
      // In the current view, a paragraph whose text and paragraph mark were both struck was not part of the next.
      const leads = atoms.some((atom) => atom.kind !== "anchor" && (wasInserted || !atom.deletion));
      const follows = hasContent.get(next) ?? atomsOf(next).some(({ kind }) => kind !== "anchor");
      const isOlder = ledger.seniorityOf(paraIdOf(paragraph)) < ledger.seniorityOf(paraIdOf(next));
      if (leads || (wasInserted && !follows && isOlder)) next.set(PARAGRAPH_ID, paraIdOf(paragraph));
      hasContent.set(next, leads || follows);
    }
    const moving = [...(atoms.length > 0 ? contentIn(paragraph) : markersIn(paragraph)), ...rangeEndsAfter(paragraph)];
    if (!joinToNext(paragraph, next, hasText, moving)) continue;
    if (!hasText) for (const child of moving) discards.displaced.add(child);
    discards.discard(paragraph);
  }
}

/** The ends, just after a paragraph, of the ranges that start in it. Its content must not pass them. */
function rangeEndsAfter(paragraph: Element): Element[] {
  const between: Element[] = [];
  for (let each = paragraph.next; each && isMarker(each); each = each.next) between.push(each);
  const isStartOf = (end: Element, start: Element): boolean =>
    start.name.replace("Start", "End") === end.name && start.attribute("w:id") === end.attribute("w:id");
  return between.filter((end) => markersIn(paragraph).some((start) => isStartOf(end, start)));
}
