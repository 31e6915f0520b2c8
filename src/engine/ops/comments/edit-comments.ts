import {
  CommentAction,
  type CreateCommentRequest,
  type UpdateCommentRequest,
} from "../../../../gen/morph/v1/comments_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import type { Element } from "../../../ooxml/element.js";
import {
  addComment,
  commentParagraphs,
  lastCommentId,
  removeComments,
  setResolved,
} from "../../edit/steps/comment-parts.js";
import { placeAnchor } from "../../edit/steps/comment-range.js";
import { isInternalThread, mayRelease, noteWritten, setInternal } from "../../edit/steps/set-internal.js";
import { removeUnusedLinks } from "../../edit/steps/unused-links.js";
import { runOf } from "../../edit/transaction/draft.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { findChange, type PendingChange } from "../../index/changes/changes.js";
import { anchorElements } from "../../index/comments/comment-anchors.js";
import { type Comment, findComment, threadRootOf, withReplies } from "../../index/comments/threads.js";
import { placesDisagree } from "../../index/locate/disagreement.js";
import { disagreeingFields } from "../../index/locate/locate.js";
import { hasAddress } from "../../index/locate/nodes.js";
import { scopeTest } from "../../index/locate/scope.js";
import type { Document } from "../../model/document.js";
import { isReviewers, ownerOf } from "../../model/ownership.js";
import { wholePassage } from "../../model/passage.js";
import { grouped } from "../../text/grouped.js";
import { nameIn } from "../../text/signature.js";
import { Discards } from "../../wml/discards.js";
import { pointAfter } from "../../wml/point.js";
import { PARAGRAPH_ID } from "../../wml/vocabulary.js";
import { locateTarget } from "../edit/replace.js";
import { anchorPoint, commentOnChanges, commentOnPassage } from "./attach.js";

export function createComment(tx: Transaction, request: CreateCommentRequest): void {
  const change = request.changeId ? findChange(tx.document, request.changeId) : undefined;
  if (change) requireAtChange(tx.document, change, request);
  const id = change
    ? commentOnChanges(tx, [change], request.text)
    : commentOnPassage(tx, locateTarget(tx, request), request.text);
  if (request.internal) setInternal(tx, id, true);
}

/** Refuses a request that names a change, and also a place that none of the change's blocks is in. */
function requireAtChange(document: Document, change: PendingChange, request: CreateCommentRequest): void {
  const isQuoted = [change.before, change.after].some((text) => text.includes(request.oldText ?? ""));
  const isAddressed = hasAddress(request) && [...change.blocks].some(scopeTest(document, request));
  const others = {
    ...request,
    ...(isQuoted && { oldText: undefined }),
    ...(isAddressed && { blockId: "", clause: "" }),
  };
  const fields = disagreeingFields(document, wholePassage([...change.blocks]), others);
  if (fields.length > 0)
    throw placesDisagree(`changeId ${change.id} (in ${change.blockIds.join(", ")})`, fields.join(" and "));
}

export const commentOperation = ({ action }: UpdateCommentRequest): string =>
  `comments.${CommentAction[action].toLowerCase()}`;

/** The actions that change every comment of a thread. */
const THREAD_ACTIONS = new Set([
  CommentAction.RESOLVE,
  CommentAction.REOPEN,
  CommentAction.MARK_INTERNAL,
  CommentAction.MARK_EXTERNAL,
]);

export function updateComment(tx: Transaction, { commentId, action, text }: UpdateCommentRequest): void {
  const { document } = tx;
  const comment = findComment(document, commentId);
  const thread = threadRootOf(comment);
  if (!comment.unit.parent) throw new MorphError("VALIDATION", "An earlier step deletes this comment.");
  if ((action === CommentAction.REPLY || action === CommentAction.EDIT) && text.trim() === "") {
    throw new MorphError("VALIDATION", "A reply or an edit needs text.", { detail: { field: "text" } });
  }
  if (THREAD_ACTIONS.has(action)) requireNoReviewerIn(tx, thread);
  tx.set(lastCommentId, comment.id);
  if (action === CommentAction.REPLY) replying(tx, [thread])(thread, text);
  else if (action === CommentAction.EDIT) edit(tx, comment, text);
  else if (action === CommentAction.MARK_INTERNAL) markInternal(tx, thread);
  else if (action === CommentAction.MARK_EXTERNAL) markExternal(tx, thread);
  else if (action === CommentAction.DELETE) {
    if (!tx.call.isReviewer) for (const each of withReplies(comment)) requireOwn(tx, each);
    tx.allowDeleting(withReplies(comment).map(({ id }) => id));
    removeComments(document, withReplies(comment));
  } else setResolved(tx, thread, action === CommentAction.RESOLVE);
}

function markInternal(tx: Transaction, thread: Comment): void {
  const isDone = isInternalThread(tx, thread.id) && withReplies(thread).every(({ isMarked }) => isMarked);
  if (!isDone) setInternal(tx, thread.id, true);
}

function markExternal(tx: Transaction, thread: Comment): void {
  if (!isInternalThread(tx, thread.id)) return;
  const foreign = tx.call.isReviewer ? undefined : withReplies(thread).find((each) => !mayRelease(tx, each));
  if (foreign) {
    const why = tx.isOwn(foreign.unit) ? "a reviewer made it so" : "not one that you wrote in this session";
    throw new MorphError("FORBIDDEN", `Comment ${foreign.id} is internal, and ${why}.`, {
      nextAction: "Ask a reviewer to mark the thread external, or write a new comment for the other side.",
    });
  }
  setInternal(tx, thread.id, false);
}

/** Gives a function that answers these threads until the next flush. Their anchors are searched for once. */
export function replying(tx: Transaction, threads: readonly Comment[]): (thread: Comment, text: string) => void {
  const threadOf = new Map(threads.flatMap((thread) => withReplies(thread).map(({ id }) => [id, thread])));
  const found = anchorElements(tx.document, new Set(threadOf.keys()));
  const anchors = grouped(found, (anchor) => threadOf.get(anchor.attribute("w:id") ?? ""));
  return (thread, text) => reply(tx, thread, anchors.get(thread) ?? [], text);
}

/** Word discards a reply that has no range and reference of its own. */
function reply(tx: Transaction, thread: Comment, anchors: readonly Element[], text: string): void {
  const reference = anchors.findLast(({ name }) => name === "w:commentReference");
  if (!reference) {
    throw new MorphError(
      "CAPABILITY_UNAVAILABLE",
      "That comment is anchored nowhere in the text, so Word would not show a reply.",
      {
        nextAction: "Add a new comment on a phrase with /document/comments.",
      },
    );
  }

  const start = anchors.findLast(({ name }) => name === "w:commentRangeStart");
  const end = anchorPoint(pointAfter(runOf(reference)), pointAfter);
  placeAnchor(
    tx.document,
    addComment(tx, text, thread),
    () => (start ? pointAfter(start) : end),
    () => end,
  );
}

function edit(tx: Transaction, comment: Comment, text: string): void {
  if (!isFromReviewersFile(tx, comment)) requireOwn(tx, comment);
  if (text === comment.text) return;
  const paragraphs = commentParagraphs(tx, text);
  paragraphs.at(-1)?.set(PARAGRAPH_ID, comment.key);
  const discards = new Discards();
  for (const old of comment.unit.children) discards.drop(old);
  comment.unit.append(paragraphs);
  removeUnusedLinks(tx.document, discards);
  noteWritten(tx, threadRootOf(comment).id, text);
}

/** A reviewer may reword what she wrote in Word, which came with the file under her name. */
function isFromReviewersFile(tx: Transaction, { unit, author }: Comment): boolean {
  const isSigned = author === nameIn(tx.signature["w:author"] ?? "");
  return tx.call.isReviewer && isSigned && ownerOf(tx.document.ledger, unit) === "nobody";
}

/** The comment that keeps an agent from changing a thread, if there is one. */
export function reviewersCommentIn({ call, document }: Transaction, thread: Comment): Comment | undefined {
  return call.isReviewer ? undefined : withReplies(thread).find(({ unit }) => isReviewers(document.ledger, unit, call));
}

export function requireNoReviewerIn(tx: Transaction, thread: Comment): void {
  const hers = reviewersCommentIn(tx, thread);
  if (!hers) return;
  throw new MorphError("FORBIDDEN", `Comment ${hers.id} is a reviewer's, so its thread is not an agent's to change.`, {
    nextAction: 'Answer it with action "reply", and leave the thread to the reviewer.',
  });
}

function requireOwn(tx: Transaction, comment: Comment): void {
  if (tx.isOwn(comment.unit)) return;
  throw new MorphError("FORBIDDEN", `Comment ${comment.id} is not one that you wrote in this session.`, {
    nextAction: 'Answer it with action "reply".',
  });
}
