import type { MessageInitShape } from "@bufbuild/protobuf";
import { NodeType } from "../../../../gen/morph/v1/addresses_pb.js";
import type { GetBlockRequest, GetBlockResponseSchema } from "../../../../gen/morph/v1/blocks_pb.js";
import { liesInInternal } from "../../index/comments/internal-comments.js";
import { nodeAt } from "../../index/locate/nodes.js";
import { clauseOf } from "../../index/outline/clauses.js";
import { fieldResultsOf } from "../../index/view/field-results.js";
import { redlineOf } from "../../index/view/redline.js";
import type { CallContext } from "../../model/call-context.js";
import type { Document } from "../../model/document.js";
import { Block, Cell, liesIn, type Node, Row } from "../../model/records.js";
import { blockTypeOf, itemNumberOf } from "../../model/traits.js";

export function nodeTypeOf(document: Document, node: Node): NodeType {
  if (node instanceof Block) return blockTypeOf(document, node);
  if (node instanceof Cell) return NodeType.TABLE_CELL;
  return node instanceof Row ? NodeType.TABLE_ROW : NodeType.TABLE;
}

export function getBlock(
  document: Document,
  request: GetBlockRequest,
  call: CallContext,
): MessageInitShape<typeof GetBlockResponseSchema> {
  const node = nodeAt(document, request);
  const blocks = node instanceof Block ? [node] : document.allBlocks.filter((block) => liesIn(block, node));
  const [first] = blocks;
  const current = blocks.filter(({ isStruck }) => !isStruck);
  const text = join(current, node, (block) => block.text);
  return {
    blockId: node.id,
    type: nodeTypeOf(document, node),
    text,
    surviving: text,
    redline: join(blocks, node, (block) => redlineOf(document, block)),
    hasTrackedChanges: blocks.some((block) => block.hasTrackedChanges || block.isStruck),
    nodePresent: current.length > 0,
    story: first?.story,
    clause: first && clauseOf(document, first),
    ...(node instanceof Block && {
      numbering: itemNumberOf(document, node),
      style: document.styles.paragraphStyle(node.head.styleId).name,
      fields: fieldResultsOf(document, node),
    }),
    internal: liesInInternal(document, first, call.internalComments),
    revision: call.revision,
  };
}

/**
 * A blank line separates the paragraphs of a cell, as it does in new text. A tab separates cells, and a new line rows.
 */
function join(blocks: readonly Block[], node: Node, textOf: (block: Block) => string): string {
  const between = (before: Block | undefined, { cell }: Block): string => {
    if (!before) return "";
    if (node instanceof Cell || before.cell === cell) return "\n\n";
    return before.cell?.row === cell?.row ? "\t" : "\n";
  };
  return blocks.map((block, index) => between(blocks[index - 1], block) + textOf(block)).join("");
}
