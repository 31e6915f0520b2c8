import { ChangeType } from "../../../../gen/morph/v1/changes_pb.js";
import type { Element } from "../../../ooxml/element.js";
import type { Document } from "../../model/document.js";
import type { Block } from "../../model/records.js";
import { atomsOf, isAllInserted } from "../../wml/atoms.js";
import { paragraphMarkOf } from "../../wml/vocabulary.js";
import { changesOf, type PendingChange } from "./changes.js";

/** The last paragraph of a flow keeps its old mark, and is known by its text. */
const hasArrived = (paragraph: Element): boolean =>
  paragraphMarkOf(paragraph)?.child("w:moveTo") !== undefined ||
  (paragraph.child("w:moveTo") !== undefined && isAllInserted(atomsOf(paragraph)));

/** What the authors of these moves changed in the paragraphs where they arrive. Without the move it would be stray words. */
export function editsInMoved(document: Document, changes: readonly PendingChange[]): PendingChange[] {
  const movers = new Map<Block, string>();
  for (const { blocks, author } of changes.filter(({ type }) => type === ChangeType.MOVE)) {
    for (const block of blocks) if (hasArrived(document.elementOf(block.last))) movers.set(block, author);
  }
  if (movers.size === 0) return [];
  const named = new Set(changes);
  return changesOf(document).filter(
    (change) =>
      !named.has(change) &&
      change.blocks.size > 0 &&
      [...change.blocks].every((block) => movers.get(block) === change.author),
  );
}
