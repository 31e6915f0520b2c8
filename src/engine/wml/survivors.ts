import type { Element } from "../../ooxml/element.js";
import { blockBeside, isStruck } from "./vocabulary.js";

/** The nearest table or paragraph mark on one side that is left once every change is accepted. */
export function survivorBeside(from: Element, side: "previous" | "next"): Element | undefined {
  let block = blockBeside(from, side);
  while (block && isStruck(block)) block = blockBeside(block, side);
  return block;
}

/** Whether that is a table. Word joins two tables that nothing stands between. */
export const isTableLeftBeside = (from: Element, side: "previous" | "next"): boolean =>
  survivorBeside(from, side)?.name === "w:tbl";
