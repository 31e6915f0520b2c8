import type { MessageInitShape } from "@bufbuild/protobuf";
import {
  type ExtractedBlockSchema,
  type ExtractResponseSchema,
  type GetContentResponseSchema,
  ReviewMode,
  type TableContextSchema,
  type TextSpanSchema,
} from "../../../../gen/morph/v1/content_pb.js";
import type { ReadBlocksRequest } from "../../../../gen/morph/v1/inspect_pb.js";
import { SpanKind } from "../../../../gen/morph/v1/view_pb.js";
import { changesOf } from "../../index/changes/changes.js";
import { discussionsOf, threadIdsOf } from "../../index/comments/discussions.js";
import { internalIn } from "../../index/comments/internal-comments.js";
import { withReplies } from "../../index/comments/threads.js";
import { rangeTest } from "../../index/locate/scope.js";
import { clauseOf } from "../../index/outline/clauses.js";
import { View, type ViewEntry } from "../../index/view/view.js";
import { changesKeyOf, runsOf, type ViewParagraph } from "../../index/view/view-types.js";
import type { CallContext } from "../../model/call-context.js";
import { mergedBelow } from "../../model/cells.js";
import type { Document } from "../../model/document.js";
import type { Cell } from "../../model/records.js";
import { blockTypeOf, headingLevelOf } from "../../model/traits.js";
import { cached } from "../../text/cached.js";
import { commentMessage, threadsIn } from "../comments/list-comments.js";
import { changeMessage } from "../review/list-changes.js";
import { type BlockPage, blockPageOf, describeBlock } from "./block-page.js";
import { htmlOf } from "./html.js";

type Extracted = Exclude<MessageInitShape<typeof ExtractResponseSchema>, { $typeName: string }>;

export function extract(document: Document, request: ReadBlocksRequest, call: CallContext): Extracted {
  const page = blockPageOf(document, request);
  const view = new View(document, ReviewMode.REDLINE);
  const contextOf = tableContexts();
  const describe = (entry: ViewEntry): MessageInitShape<typeof ExtractedBlockSchema> => {
    const { block } = entry;
    return {
      nodeId: block.id,
      type: blockTypeOf(document, block),
      text: block.text,
      headingLevel: headingLevelOf(document, block),
      textSpans: block.hasTrackedChanges ? textSpansOf(view.read(entry)) : [],
      tableContext: block.cell && contextOf(block.cell),
      story: block.story,
      clause: clauseOf(document, block),
    };
  };
  const blocks = entriesOn(view, page).filter(({ block }) => !block.isStruck);
  return {
    blocks: blocks.map(describe),
    ...annotationsOn(document, page, call),
    revision: call.revision,
    nextCursor: page.nextCursor,
  };
}

export function getContent(
  document: Document,
  request: ReadBlocksRequest,
  call: CallContext,
): MessageInitShape<typeof GetContentResponseSchema> {
  const page = blockPageOf(document, request);
  const view = new View(document, ReviewMode.REDLINE, threadIdsOf(document));
  const paragraphs = entriesOn(view, page).map((entry) => view.read(entry));
  return {
    text: page.blocks.map(({ text }) => text).join("\n"),
    html: htmlOf(paragraphs, discussionsOf(document, call.internalComments)),
    paragraphs: page.blocks.map((block) => describeBlock(document, block)),
    ...annotationsOn(document, page, call),
    nextCursor: page.nextCursor,
  };
}

function entriesOn({ document, entries }: View, { blocks }: BlockPage): ViewEntry[] {
  const isOnPage = rangeTest(document, blocks);
  return entries.filter(({ block }) => isOnPage(block));
}

function annotationsOn(
  document: Document,
  { holds }: BlockPage,
  call: CallContext,
): Pick<Extracted, "comments" | "trackedChanges"> {
  const internal = internalIn(document, call.internalComments);
  return {
    comments: threadsIn(document, holds)
      .flatMap(withReplies)
      .map((comment) => {
        const { status, anchoredText, blockId, text } = commentMessage(document, comment, internal);
        return {
          entityId: comment.id,
          status,
          anchoredText,
          blockId,
          text,
          author: comment.author,
          internal: internal.has(comment),
        };
      }),
    trackedChanges: changesOf(document)
      .filter(({ blocks }) => holds(blocks))
      .map((change) => {
        const { type, blockIds, excerpt, author, date, wordRevisionIds, internal } = changeMessage(
          document,
          change,
          call,
        );
        return { entityId: change.id, type, blockIds, excerpt, author, date, wordRevisionIds, internal };
      }),
  };
}

function textSpansOf({ spans }: ViewParagraph): MessageInitShape<typeof TextSpanSchema>[] {
  const written = spans.filter(({ kind }) => kind === SpanKind.TEXT);
  return runsOf(written, changesKeyOf).map(([, run]) => ({
    text: run.map(({ text }) => text).join(""),
    trackedChanges: run[0].changes.map(({ id, type }) => ({ entityId: id, type })),
  }));
}

/** Works out each cell's place once, as a long vertical merge may hold many paragraphs. */
function tableContexts(): (cell: Cell) => MessageInitShape<typeof TableContextSchema> {
  const rowspans = new Map<Cell, number>();
  return (cell) => {
    const { row, column, span } = cell;
    const rowspan = cached(rowspans, cell, () => 1 + mergedBelow(cell).length);
    return { tableOrdinal: row.table.ordinal, rowIndex: row.index, columnIndex: column, rowspan, colspan: span };
  };
}
