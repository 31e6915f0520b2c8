import { MorphError } from "../../../errors/morph-error.js";
import type { Document } from "../../model/document.js";
import { clipText, wholePassage } from "../../model/passage.js";
import { Block, liesIn, type Node } from "../../model/records.js";
import { clausesAt } from "../outline/address.js";
import { clauseOf, extentOf, findClause } from "../outline/clauses.js";
import { outlineOf } from "../outline/outline.js";
import { describePassage, placesDisagree } from "./disagreement.js";

/** A place, by id or by clause address. */
export interface Address {
  readonly blockId?: string | undefined;
  readonly clause?: string | undefined;
}

export const hasAddress = ({ blockId, clause }: Address): boolean => Boolean(blockId || clause);

/** The address of a request that takes `within` as another name for `blockId`. */
export function addressOf(request: Address & { readonly within?: { readonly nodeId: string } | undefined }): Address {
  const { blockId, clause, within } = request;
  if (blockId && within?.nodeId && blockId !== within.nodeId)
    throw placesDisagree(`blockId ${clipText(blockId, 80)}`, `within ${clipText(within.nodeId, 80)}`);
  return { blockId: blockId || within?.nodeId, clause };
}

/** The node that an address names. An id that comes with a clause must lie in that clause. */
export function nodeAt(document: Document, { blockId, clause }: Address): Node {
  if (!hasAddress({ blockId, clause })) {
    throw new MorphError("VALIDATION", "The request names no block.", {
      detail: { field: "blockId" },
      nextAction: "Send a blockId from /document/inspect or /document/query, or a clause such as 4.2(a).",
    });
  }
  if (!blockId) return findClause(document, clause as string);
  const node = document.find(blockId);
  if (!node) {
    const id = clipText(blockId, 80);
    throw new MorphError("TARGET_NOT_FOUND", `Nothing in the document has the id "${id}".`, {
      detail: { blockId: id },
    });
  }
  if (clause) requireInClause(document, node, clause);
  return node;
}

function requireInClause(document: Document, node: Node, clause: string): void {
  const block = node instanceof Block ? node : (blocksOf(document, node)[0] as Block);
  const label = clauseOf(document, block);
  // Several clauses may have one address. The id then says which is meant.
  const holdsBlock = ({ index }: { index: number }): boolean =>
    extentOf(document, document.blocks[index] as Block).includes(block);
  if (label === clause || clausesAt(outlineOf(document), clipText(clause, 200)).some(holdsBlock)) return;
  throw placesDisagree(
    `the id ${node.id} (${label ? `in clause ${label}` : "in no clause"}, "${clipText(block.text, 60)}")`,
    `the clause ${clipText(clause, 80)} (${describePassage(wholePassage([findClause(document, clause)]))})`,
  );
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
