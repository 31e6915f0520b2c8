import { type Element, element } from "../../../ooxml/element.js";
import { firstContentIn } from "../../wml/paragraph-content.js";
import type { Transaction } from "../transaction/transaction.js";

/** Word pairs the two ends of a move by the name of their ranges. */
export function enclose(tx: Transaction, blocks: readonly Element[], range: string, name: string): void {
  const start = tx.trackedElement(`${range}Start`, [], { "w:name": name });
  const first = blocks[0] as Element;
  if (first.name === "w:p") first.insert(start, firstContentIn(first));
  else first.addBefore(start);
  blocks.at(-1)?.addAfter(element(`${range}End`, { "w:id": start.attribute("w:id") }));
}
