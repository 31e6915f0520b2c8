import type { MessageInitShape } from "@bufbuild/protobuf";
import { AddressKind, EntityType } from "../../../../gen/morph/v1/addresses_pb.js";
import {
  type CommentSchema,
  CommentStatus,
  type ListCommentsRequest,
  type ListCommentsResponseSchema,
} from "../../../../gen/morph/v1/comments_pb.js";
import { anchorsOf } from "../../index/comments/comment-anchors.js";
import { internalIn } from "../../index/comments/internal-comments.js";
import { type Comment, commentsOf, threadRootOf, withReplies } from "../../index/comments/threads.js";
import { hasAddress } from "../../index/locate/nodes.js";
import { scopeTest } from "../../index/locate/scope.js";
import { clauseOf } from "../../index/outline/clauses.js";
import type { CallContext } from "../../model/call-context.js";
import type { Document } from "../../model/document.js";
import { refOf, targetOf } from "../../model/passage.js";
import type { Block } from "../../model/records.js";
import { pageOf } from "../../text/paging.js";

/** The first comment of each thread, in document order. Those that are anchored nowhere come last. */
export function threadsOf(document: Document): Comment[] {
  const comments = commentsOf(document);
  const anchored = comments.size > 0 ? [...anchorsOf(document).keys()].flatMap((id) => comments.get(id) ?? []) : [];
  return [...new Set([...anchored, ...comments.values()].map(threadRootOf))];
}

/** The threads whose block, or lack of one, passes a test. */
export function threadsIn(document: Document, holds: (blocks: Block[]) => boolean): Comment[] {
  return threadsOf(document).filter(({ id }) => holds([anchorsOf(document).get(id)?.block ?? []].flat()));
}

export function commentMessage(
  document: Document,
  comment: Comment,
  internal: ReadonlySet<Comment>,
): Exclude<MessageInitShape<typeof CommentSchema>, { $typeName: string }> {
  const { id, text, author, date, replies } = comment;
  const root = threadRootOf(comment);
  const anchor = anchorsOf(document).get(root.id);
  return {
    id,
    address: { kind: AddressKind.ENTITY, entityType: EntityType.COMMENT, entityId: id },
    handle: anchor?.passage && { ref: refOf(anchor.passage) },
    text,
    status: root.isResolved ? CommentStatus.RESOLVED : CommentStatus.OPEN,
    anchoredText: anchor?.text,
    target: anchor?.passage && targetOf(anchor.passage),
    blockId: anchor?.block.id,
    clause: anchor && clauseOf(document, anchor.block),
    creatorName: author,
    createdTime: date,
    replies: replies.map((reply) => commentMessage(document, reply, internal)),
    internal: internal.has(comment),
  };
}

export function listComments(
  document: Document,
  request: ListCommentsRequest,
  call: CallContext,
): MessageInitShape<typeof ListCommentsResponseSchema> {
  const isInScope = hasAddress(request) ? scopeTest(document, request) : undefined;
  const internal = internalIn(document, call.internalComments);
  const name = request.author.toLowerCase();
  const threads = threadsIn(document, (blocks) => !isInScope || blocks.some(isInScope))
    .filter(({ isResolved }) => !request.status || isResolved === (request.status === CommentStatus.RESOLVED))
    .filter((thread) => !name || withReplies(thread).some(({ author }) => author.toLowerCase() === name));
  const { items, ...paging } = pageOf(threads, request, ({ id }) => id);
  return {
    ...paging,
    items: items.map((thread) => commentMessage(document, thread, internal)),
    evaluatedRevision: call.revision,
  };
}
