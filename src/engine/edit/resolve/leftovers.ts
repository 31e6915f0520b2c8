import type { Element } from "../../../ooxml/element.js";
import type { Document } from "../../model/document.js";
import { allNotesIn } from "../../model/notes.js";
import { type Discards, partRootOf, removeFromRun } from "../../wml/discards.js";
import { fieldElementsIn } from "../../wml/fields.js";
import { isNoteReference, noteKeyOf } from "../../wml/notes.js";

/**
 * Notes the fields that lose only some of their characters when `removed` goes, or some that leave their code
 * behind. Call the result afterwards, to reduce each to what is left of its result.
 */
export function prepareFieldRepair(removed: readonly Element[]): () => void {
  const going = new Set(removed.flatMap((element) => element.descendants("w:fldChar")));
  const paragraphs = [...new Set([...going].flatMap((part) => part.ancestor("w:p") ?? []))];
  const holders = fieldElementsIn(paragraphs).isBalanced ? paragraphs : [...new Set(paragraphs.map(partRootOf))];
  const broken = [...fieldElementsIn(holders).fields.values()].filter((parts) => parts.some((part) => going.has(part)));
  const goWhole = going.size > 0 && fieldElementsIn(removed).isBalanced;
  return () => {
    // A restored field's parts may lie between those of the struck one, and then seem to pair with them.
    if (goWhole && fieldElementsIn(holders).isBalanced) return;
    for (const part of broken.flat()) removeFromRun(part);
  };
}

/** A note goes with its last reference. Notes that nothing cited before stay. */
export function removeUncitedNotes(document: Document, discards: Discards): void {
  const lost = new Set(discards.find(isNoteReference).map(({ element }) => noteKeyOf(element)));
  if (lost.size === 0) return;
  for (const [unit, { paragraphs }] of document.stories.flatMap((story) => story.units())) {
    if (!partRootOf(unit).name.match(/^w:(document|\w+notes)$/) || !paragraphs.some((each) => each.hasReferences))
      continue;
    for (const reference of unit.descendants(isNoteReference)) lost.delete(noteKeyOf(reference));
  }
  for (const note of allNotesIn(document)) if (lost.has(noteKeyOf(note))) discards.drop(note);
}
