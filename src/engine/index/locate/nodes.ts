import { MorphError } from "../../../errors/morph-error.js";
import type { Document } from "../../model/document.js";
import { clipText } from "../../model/passage.js";
import { Block, liesIn, type Node } from "../../model/records.js";
import { extentOf, findClause } from "../outline/clauses.js";

/** A place, by id or by clause address. */
export interface Address {
  readonly blockId?: string | undefined;
  readonly clause?: string | undefined;
}

export const hasAddress = ({ blockId, clause }: Address): boolean => Boolean(blockId || clause);

export function nodeAt(document: Document, { blockId, clause }: Address): Node {
  if (!hasAddress({ blockId, clause })) {
    throw new MorphError("VALIDATION", "The request names no block.", {
      detail: { field: "blockId" },
      nextAction: "Send a blockId from /document/inspect or /document/query, or a clause such as 4.2(a).",
    });
  }
  const node = blockId ? document.find(blockId) : findClause(document, clause as string);
  if (node) return node;
  const id = clipText(blockId as string, 80);
  throw new MorphError("TARGET_NOT_FOUND", `Nothing in the document has the id "${id}".`, { detail: { blockId: id } });
}

/** The blocks of the current view in a node. There is at least one. */
export function blocksOf(document: Document, node: Node): Block[] {
  const blocks =
    node instanceof Block
      ? [node].filter(({ index }) => index >= 0)
      : document.blocks.filter((block) => liesIn(block, node));
  if (blocks.length > 0) return blocks;
  throw new MorphError(
    "TARGET_NOT_FOUND",
    `${node.id} is not in the current text: it is pending deletion, or in a comment.`,
    {
      detail: { blockId: node.id },
      nextAction:
        "Call /document/block to see it. To restore deleted text, counter the change that /document/track-changes lists.",
    },
  );
}

/** The blocks to search in: a node, a clause with all that belongs to it, or else every story. */
export function scopeOf(document: Document, address: Address): readonly Block[] {
  if (!hasAddress(address)) return document.blocks;
  const node = nodeAt(document, address);
  return !address.blockId && node instanceof Block ? extentOf(document, node) : blocksOf(document, node);
}

/** The blocks from one to another, with those in any tables between them. */
export function blocksBetween(document: Document, first: Block, last: Block): Block[] {
  const blocks = document.blocks.slice(first.index, last.index + 1);
  if (
    blocks.length > 0 &&
    first.story === last.story &&
    first.flow.part === last.flow.part &&
    first.flow.noteId === last.flow.noteId
  ) {
    return blocks.filter(({ story }) => story === first.story);
  }
  throw new MorphError("VALIDATION", `${last.id} does not follow ${first.id} in the same story.`, {
    nextAction: "Name the first block as blockId and the last as throughBlockId. /document/inspect gives their order.",
  });
}
