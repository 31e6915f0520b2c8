import type { Element } from "../../../ooxml/element.js";
import type { Document } from "../../model/document.js";
import { type Discards, partRootOf } from "../../wml/discards.js";

const FIELD_PARTS = new Set(["w:fldChar", "w:instrText", "w:delInstrText"]);

const fieldCharType = (part: Element): string | undefined => part.attribute("w:fldCharType");

/**
 * Notes the fields that lose only some of their characters when `doomed` goes, or some that leave their code
 * behind. Call the result afterwards, to reduce each to what is left of its result.
 */
export function watchFields(doomed: readonly Element[]): () => void {
  const going = new Set(doomed.flatMap((element) => element.descendants("w:fldChar")));
  const paragraphs = [...new Set([...going].flatMap((part) => part.ancestor("w:p") ?? []))];
  const holders = fieldsIn(paragraphs).isBalanced ? paragraphs : [...new Set(paragraphs.map(partRootOf))];
  const broken = fieldsIn(holders).fields.filter((parts) => parts.some((part) => going.has(part)));
  const goWhole = going.size > 0 && fieldsIn(doomed).isBalanced;
  return () => {
    // A restored field's parts may lie between those of the struck one, and then seem to pair with them.
    if (goWhole && fieldsIn(holders).isBalanced) return;
    for (const part of broken.flat()) {
      const run = part.parent;
      part.remove();
      if (run?.children.every(({ name }) => name === "w:rPr")) run.remove();
    }
  };
}

function fieldsIn(holders: readonly Element[]): { fields: Element[][]; isBalanced: boolean } {
  const fields: Element[][] = [];
  const open: Element[][] = [];
  let isBalanced = true;
  for (const part of new Set(holders.flatMap((holder) => holder.descendants(({ name }) => FIELD_PARTS.has(name))))) {
    if (fieldCharType(part) === "begin") open.push([]);
    isBalanced &&= open.length > 0;
    open.at(-1)?.push(part);
    if (fieldCharType(part) === "end") fields.push(open.pop() ?? []);
  }
  return { fields, isBalanced: isBalanced && open.length === 0 };
}

/** A note goes with its last reference. Notes that nothing cited before stay. */
export function removeUncitedNotes(document: Document, discards: Discards): void {
  const isReference = ({ name }: Element): boolean => name === "w:footnoteReference" || name === "w:endnoteReference";
  const keyOf = (element: Element): string => `${element.name.replace("Reference", "")} ${element.attribute("w:id")}`;
  const lost = new Set(discards.find(isReference).map(({ element }) => keyOf(element)));
  if (lost.size === 0) return;
  for (const [unit, { paragraphs }] of document.stories.flatMap((story) => story.units())) {
    if (!partRootOf(unit).name.match(/^w:(document|\w+notes)$/) || !paragraphs.some((each) => each.hasReferences))
      continue;
    for (const reference of unit.descendants(isReference)) lost.delete(keyOf(reference));
  }
  for (const { part } of document.stories)
    for (const note of part.root.children) if (lost.has(keyOf(note))) discards.drop(note);
}
