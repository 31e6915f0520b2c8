import { NodeType } from "../../../../gen/morph/v1/addresses_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import type { Document } from "../../model/document.js";
import { type Block, cellsAround, type Node } from "../../model/records.js";
import { blockTypeOf } from "../../model/traits.js";
import { outlineOf } from "../outline/outline.js";

/** The nodes of a type in a scope, in order, each with its blocks. A picture or a control goes by its paragraph. */
export function selectNodes(document: Document, type: NodeType, scope: readonly Block[]): Map<Node, Block[]> {
  if (type === NodeType.UNSPECIFIED) {
    throw new MorphError("VALIDATION", "A node selector needs a nodeType.", {
      detail: { field: "select.nodeType" },
      nextAction: 'Send a nodeType such as "heading", "listItem" or "table".',
    });
  }
  const found = new Map<Node, Block[]>();
  for (const block of scope) {
    for (const node of nodesAround(document, block, type)) {
      const blocks = found.get(node);
      if (blocks) blocks.push(block);
      else found.set(node, [block]);
    }
  }
  return found;
}

function nodesAround(document: Document, block: Block, type: NodeType): Node[] {
  const cells = cellsAround(block.flow).reverse();
  switch (type) {
    case NodeType.TABLE:
      return cells.map(({ row }) => row.table);
    case NodeType.TABLE_ROW:
      return cells.map(({ row }) => row);
    case NodeType.TABLE_CELL:
      return cells;
    default:
      return isOfType(document, block, type) ? [block] : [];
  }
}

function isOfType(document: Document, block: Block, type: NodeType): boolean {
  switch (type) {
    case NodeType.IMAGE:
      return block.paragraphs.some(({ images }) => images > 0);
    case NodeType.SDT:
      return block.paragraphs.some(({ hasControls, unit }) => hasControls || unit.ancestor("w:sdt"));
    case NodeType.TABLE_OF_CONTENTS:
      return outlineOf(document).contentsLists.has(block.index);
    default:
      return blockTypeOf(document, block) === type;
  }
}
