import type { Document } from "../../model/document.js";
import { Block } from "../../model/records.js";
import { extentOf } from "../outline/clauses.js";
import { type Address, blocksOf, hasAddress, nodeAt } from "./nodes.js";

/** A heading or clause with all that belongs to it, a table, a row or a cell. With no address, every story. */
export function sectionAt(document: Document, address: Address): readonly Block[] {
  if (!hasAddress(address)) return document.blocks;
  const node = nodeAt(document, address);
  return node instanceof Block ? extentOf(document, node) : blocksOf(document, node);
}

/** Tells whether a block lies in a stretch of the current view, or is struck and lies in it or right after it. */
export function stretchOf(document: Document, blocks: readonly Block[]): (block: Block) => boolean {
  const [first, last] = [blocks[0], blocks.at(-1)];
  if (!first || !last) return () => blocks === document.blocks;
  const start = first.index === 0 ? 0 : first.order;
  const end = last.index < 0 ? last.order + 1 : (document.blocks[last.index + 1]?.order ?? Number.POSITIVE_INFINITY);
  return ({ order }) => order >= start && order < end;
}
