import type { MessageInitShape } from "@bufbuild/protobuf";
import { NodeType } from "../../../../gen/morph/v1/addresses_pb.js";
import type { BlockSchema } from "../../../../gen/morph/v1/blocks_pb.js";
import type { Address } from "../../index/locate/nodes.js";
import { rangeTest, scopeOf } from "../../index/locate/scope.js";
import { clauseOf } from "../../index/outline/clauses.js";
import type { Document } from "../../model/document.js";
import type { Block } from "../../model/records.js";
import { blockTypeOf, headingLevelOf, itemNumberOf } from "../../model/traits.js";
import { type PageRequest, pageOf } from "../../text/paging.js";
import { sliceWhole } from "../../text/whole-words.js";

/** The blocks that one answer tells of. */
export interface BlockPage {
  readonly blocks: readonly Block[];
  /** The number of blocks on all pages. */
  readonly total: number;
  readonly nextCursor: string | undefined;
  /** Whether something that lies in these blocks belongs here. It belongs on one page only. */
  holds(places: Iterable<Block>): boolean;
}

export function blockPageOf(document: Document, request: PageRequest & Address): BlockPage {
  const section = scopeOf(document, request, { section: true });
  const { items, total, nextCursor } = pageOf(section, request, ({ id }) => id);
  const [isInSection, isOnPage] = [rangeTest(document, section), rangeTest(document, items)];
  const holds = (places: Iterable<Block>): boolean => {
    const first = [...places].find(isInSection);
    return first && items.length > 0 ? isOnPage(first) : section === document.blocks && !nextCursor;
  };
  return { blocks: items, total, nextCursor, holds };
}

const PREVIEW = 160;

/** The start of a text, with nothing added, so that it can be searched for. */
export function previewOf(text: string): string {
  return sliceWhole(text, 0, PREVIEW);
}

export function describeBlock(document: Document, block: Block): MessageInitShape<typeof BlockSchema> {
  const { id, cell, text } = block;
  const type = blockTypeOf(document, block);
  const level = headingLevelOf(document, block);
  const plainRole = type === NodeType.LIST_ITEM ? "listItem" : "paragraph";
  return {
    blockId: id,
    nodeId: id,
    type,
    role: level ? `heading${level}` : cell ? "cell" : plainRole,
    depth: level ?? (cell ? 3 : 0),
    numbering: itemNumberOf(document, block),
    textPreview: previewOf(text),
    textLength: text.length,
    hasTrackedChanges: block.hasTrackedChanges,
    gridPos: cell && { row: cell.row.index, col: cell.column },
    index: block.index,
    story: block.story,
    clause: clauseOf(document, block),
  };
}
