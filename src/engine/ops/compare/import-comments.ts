import { MorphError } from "../../../errors/morph-error.js";
import { partFor } from "../../edit/steps/parts.js";
import { isInternalThread, setInternal } from "../../edit/steps/set-internal.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { anchorsOf } from "../../index/comments/comment-anchors.js";
import { internalIn } from "../../index/comments/internal-comments.js";
import { type Comment, threadRootOf, withReplies } from "../../index/comments/threads.js";
import type { Document } from "../../model/document.js";
import { isReviewersName } from "../../model/ownership.js";
import type { Block } from "../../model/records.js";
import { stablePairs } from "../../text/sequence.js";
import { commentOnPassage } from "../comments/attach.js";
import { replying } from "../comments/edit-comments.js";
import { matchComments } from "./comment-differences.js";

/** Adds the comments and replies that only the revised file has, under new ids. The two must already read alike. */
export function importComments(tx: Transaction, revised: Document): void {
  const { document } = tx;
  const missing = (): [Comment, Comment | undefined][] => {
    const matches = matchComments(document, revised);
    return [...matches].flatMap(([theirs, ours]) =>
      ours ? [] : [[theirs, theirs.parent && matches.get(theirs.parent)]],
    );
  };
  const held = new Set([...matchComments(document, revised).values()].map((ours) => ours?.id));
  const roots = missing().filter(([{ parent }]) => !parent);
  const texts = ({ blocks }: Document): string[] => blocks.map(({ text }) => text);
  const counterparts = new Map(roots.length > 0 ? stablePairs(texts(revised), texts(document)) : []);
  for (const [comment] of roots) {
    const passage = anchorsOf(revised).get(comment.id)?.passage;
    const blocks = passage?.blocks.map(({ index }) => document.blocks[counterparts.get(index) ?? -1]) ?? [];
    if (passage && blocks.every(Boolean))
      addAs(tx, comment, () => commentOnPassage(tx, { ...passage, blocks: blocks as Block[] }, comment.text));
  }
  tx.flush();
  const replies = missing();
  const reply = replying(
    tx,
    replies.flatMap(([, thread]) => thread ?? []),
  );
  for (const [comment, thread] of replies) if (thread) addAs(tx, comment, () => reply(thread, comment.text));
  tx.flush();
  keepInternal(tx, revised, held);
}

/**
 * What is internal in the revised file is so here. A comment that the document already `held` follows only a mark in
 * that file, as the session knows better than a likeness what it is.
 */
function keepInternal(tx: Transaction, revised: Document, held: ReadonlySet<string | undefined>): void {
  const internal = internalIn(revised, tx.call.internalComments);
  for (const [theirs, ours] of internal.size > 0 ? matchComments(tx.document, revised) : []) {
    if (!ours || !internal.has(theirs)) continue;
    const { id } = threadRootOf(ours);
    const isMarked = withReplies(threadRootOf(theirs)).some((each) => each.isMarked);
    if (isInternalThread(tx, id) || (held.has(ours.id) && !isMarked)) continue;
    setInternal(tx, id, true);
    tx.warn(
      `Thread ${id} is internal, as it ${isMarked ? "is marked so in the revised file" : "is like one that was"}.`,
    );
  }
}

/** One that Word would not allow where it is, or that an agent must not sign, stays out and is reported. */
function addAs(tx: Transaction, { unit, author }: Comment, add: () => unknown): void {
  if (isReviewersName(author, tx.call)) return;
  try {
    add();
  } catch (error) {
    if (error instanceof MorphError) return;
    throw error;
  }
  const added = partFor(tx.document, "comments").root.last;
  for (const name of ["w:author", "w:date", "w:initials"]) added?.set(name, unit.attribute(name));
}
