import type { MessageInitShape } from "@bufbuild/protobuf";
import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import {
  type CountsSchema,
  type GetStructureResponseSchema,
  InspectDetail,
  type InspectRequest,
  type InspectResponseSchema,
  type OutlineEntrySchema,
  type ReadBlocksRequest,
  type TableSummarySchema,
} from "../../../../gen/morph/v1/inspect_pb.js";
import { changesOf } from "../../index/changes/changes.js";
import { internalIn } from "../../index/comments/internal-comments.js";
import { commentsOf } from "../../index/comments/threads.js";
import { scopeOf } from "../../index/locate/scope.js";
import { columnCount } from "../../index/locate/table-addresses.js";
import { clauseOf } from "../../index/outline/clauses.js";
import type { CallContext } from "../../model/call-context.js";
import type { Document } from "../../model/document.js";
import { unreadableIn } from "../../model/facts.js";
import { notCheckedIn } from "../../model/languages.js";
import type { Block, Cell } from "../../model/records.js";
import { headingLevelOf, itemNumberOf, uncertainLabelsIn } from "../../model/traits.js";
import { isBlank } from "../../text/cues.js";
import { grouped } from "../../text/grouped.js";
import { commentMessage, threadsIn } from "../comments/list-comments.js";
import { blockPageOf, describeBlock, previewOf } from "./block-page.js";
import { outlinePageOf } from "./outline-page.js";
import { extentWarnings } from "./outline-warnings.js";

const UNREAD_WORDS = "Labels with a word, such as those of articles and schedules, and the signatures";

export function inspect(
  document: Document,
  request: InspectRequest,
  { revision, internalComments }: CallContext,
): MessageInitShape<typeof InspectResponseSchema> {
  const summary = {
    revision,
    counts: countsOf(document),
    warnings: [...unreadableIn(document), ...uncertainLabelsIn(document), ...extentWarnings(document, request)],
  };
  if (request.detail === InspectDetail.OUTLINE || (request.depth && !request.detail)) {
    const section = scopeOf(document, request, { section: true });
    const { items, nextCursor, deepest } = outlinePageOf(document, section, request);
    const warnings = [...summary.warnings, ...notCheckedIn(document, UNREAD_WORDS)];
    return { ...summary, warnings, outline: items, outlineLevels: deepest, totalBlocks: section.length, nextCursor };
  }
  const { blocks, total, nextCursor, holds } = blockPageOf(document, request);
  const internal = internalIn(document, internalComments);
  return {
    ...summary,
    headings: headingsOf(document, blocks),
    blocks: blocks.map((block) => describeBlock(document, block)),
    tables: tablesOf(blocks),
    lists: blocks.flatMap((block) => {
      const number = itemNumberOf(document, block);
      return number
        ? [{ nodeId: block.id, marker: number.label, path: number.path, textPreview: previewOf(block.text) }]
        : [];
    }),
    comments: threadsIn(document, holds).map((thread) => {
      const { status, anchoredText, blockId } = commentMessage(document, thread, internal);
      return { entityId: thread.id, status, anchoredText, blockId, internal: internal.has(thread) };
    }),
    trackedChanges: changesOf(document)
      .filter((change) => holds(change.blocks))
      .map(({ id, type, blockIds }) => ({ entityId: id, type, blockIds })),
    totalBlocks: total,
    nextCursor,
  };
}

export function getStructure(
  document: Document,
  request: ReadBlocksRequest,
  { sessionId, revision }: CallContext,
): MessageInitShape<typeof GetStructureResponseSchema> {
  const { blocks, total, nextCursor } = blockPageOf(document, request);
  return {
    docId: sessionId,
    totalBlocks: total,
    revision,
    counts: countsOf(document),
    outline: headingsOf(document, blocks),
    blocks: blocks.map((block) => describeBlock(document, block)),
    nextCursor,
  };
}

function countsOf(document: Document): MessageInitShape<typeof CountsSchema> {
  let [words, headings, images] = [0, 0, 0];
  for (const block of document.blocks) {
    if (block.story !== Story.HEADER && block.story !== Story.FOOTER) words += wordsIn(block.text);
    if (hasHeadingLevel(document, block)) headings++;
    for (const paragraph of block.paragraphs) images += paragraph.images;
  }
  return {
    words,
    paragraphs: document.blocks.length,
    headings,
    tables: document.tables.length,
    images,
    comments: commentsOf(document).size,
    trackedChanges: changesOf(document).length,
  };
}

const WORD = /\S+/g;

function wordsIn(text: string): number {
  let count = 0;
  while (WORD.test(text)) count++;
  return count;
}

/** These are the blocks of the type `heading`, whether or not they read as titles. */
function hasHeadingLevel(document: Document, block: Block): boolean {
  return headingLevelOf(document, block) !== undefined && !isBlank(block.text);
}

function headingsOf(document: Document, blocks: readonly Block[]): MessageInitShape<typeof OutlineEntrySchema>[] {
  return blocks
    .filter((block) => hasHeadingLevel(document, block))
    .map((block) => ({
      nodeId: block.id,
      level: headingLevelOf(document, block),
      text: previewOf(block.text),
      clause: clauseOf(document, block),
    }));
}

function tablesOf(blocks: readonly Block[]): MessageInitShape<typeof TableSummarySchema>[] {
  const contents = grouped(
    blocks.filter(({ cell }) => cell),
    ({ cell }) => (cell as Cell).row.table,
  );
  return [...contents]
    .sort(([a], [b]) => a.ordinal - b.ordinal)
    .map(([table, inside]) => {
      const rows = table.rows.filter(({ isStruck }) => !isStruck);
      return {
        tableOrdinal: table.ordinal,
        tableNodeId: table.id,
        rows: rows.length,
        cols: columnCount(table),
        cells: inside.map(({ id, cell, text }) => {
          const { id: cellNodeId, row, column } = cell as Cell;
          return { nodeId: id, cellNodeId, rowNodeId: row.id, row: row.index, col: column, text };
        }),
      };
    });
}
