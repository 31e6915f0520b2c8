import { type Block, cellsAround } from "../../model/records.js";
import { grouped } from "../../text/grouped.js";
import type { Definition } from "./term-definitions.js";
import { isTermCell } from "./term-definitions.js";
import type { Use } from "./uses.js";

/**
 * Tests whether a term's words lie outside its own definitions. A row that the term heads defines it throughout, and
 * `covers` says whether a definition reaches an offset of its own block.
 */
export function outsideTest(
  own: readonly Definition[],
  covers: (definition: Definition, start: number) => boolean,
): (use: Use) => boolean {
  const byBlock = grouped(own, ({ block }) => block);
  const rows = new Set(own.flatMap(({ block, isEntry }) => (isEntry && isTermCell(block) ? block.cell?.row : [])));
  const isInRow = (block: Block): boolean => cellsAround(block.flow).some(({ row }) => rows.has(row));
  return ({ block, start }) =>
    !byBlock.get(block)?.some((each) => covers(each, start)) && !(rows.size > 0 && isInRow(block));
}
