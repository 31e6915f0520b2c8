import type { Element } from "../../ooxml/element.js";
import { rowsOf } from "./table-geometry.js";
import { blockBeside, isPendingDeletion, paragraphMarkOf } from "./vocabulary.js";

/** Whether a paragraph's mark, or every row of a table, is pending deletion. */
export function isStruck(block: Element): boolean {
  if (block.name === "w:p") return isPendingDeletion(paragraphMarkOf(block));
  return rowsOf(block).every((row) => isPendingDeletion(row.child("w:trPr")));
}

/** The nearest table or paragraph mark on one side that is left once every change is accepted. */
export function survivorBeside(from: Element, side: "previous" | "next"): Element | undefined {
  let block = blockBeside(from, side);
  while (block && isStruck(block)) block = blockBeside(block, side);
  return block;
}
