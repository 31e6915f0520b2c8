import type { Element } from "../../../ooxml/element.js";
import { changeIdOf } from "../../index/changes/tracked-spans.js";
import { firstContentIn } from "../../wml/paragraph-content.js";
import { newEndOf } from "../../wml/vocabulary.js";
import type { Transaction } from "../transaction/transaction.js";
import { retargetAfterMove } from "./retarget-references.js";

/** Word pairs the two ends of a move by the name of their ranges. */
export const newMoveName = ({ document }: Transaction): string => `move${document.ledger.newAnnotationId()}`;

/** Puts one end of a move in its range. References to the moved text follow it. */
export function enclose(tx: Transaction, blocks: readonly Element[], range: string, name: string): void {
  const start = tx.trackedElement(`${range}Start`, [], { "w:name": name });
  const first = blocks[0] as Element;
  if (first.name === "w:p") first.insert(start, firstContentIn(first));
  else first.addBefore(start);
  blocks.at(-1)?.addAfter(newEndOf(start));
  if (range === "w:moveToRange") retargetAfterMove(tx, changeIdOf(tx.document.ledger, start), name);
}
