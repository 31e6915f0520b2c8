// Steps say which threads are internal. Once they are flushed, `settleInternal` writes the marks and the keys.
import { MorphError } from "../../../errors/morph-error.js";
import {
  holdKeyOf,
  type InternalKeys,
  ifChanged,
  internalIn,
  keysWith,
  keysWithout,
  repeatedIn,
} from "../../index/comments/internal-comments.js";
import { hasMark } from "../../index/comments/internal-mark.js";
import { type Comment, commentsOf, threadRootOf, withReplies } from "../../index/comments/threads.js";
import { ownerOf } from "../../model/ownership.js";
import type { FeatureState } from "../transaction/feature-state.js";
import type { Transaction } from "../transaction/transaction.js";
import { addMark, removeMarks } from "./internal-mark.js";

/** Each by the id of its first comment. */
interface Threads {
  readonly internal: Set<string>;
  /** Those whose marks are to be brought into line. */
  readonly decided: Set<string>;
  /** The texts that the steps wrote, each with its thread. */
  readonly written: [threadId: string, text: string][];
}

/** Set by the first step that writes a comment or decides on a thread. */
const threads: FeatureState<Threads | undefined> = { initial: () => undefined, isStored: true };

/** The session's keys, if the transaction has changed them. */
export const newInternalComments: FeatureState<InternalKeys> = { initial: () => undefined, isStored: true };

function threadsOf(tx: Transaction): Threads {
  const before = (): string[] =>
    [...internalIn(tx.document, tx.call.internalComments)].flatMap(({ id, parent }) => (parent ? [] : id));
  return tx.get(threads) ?? { internal: new Set(before()), decided: new Set(), written: [] };
}

/** Whether a thread is internal after the steps so far. */
export const isInternalThread = (tx: Transaction, threadId: string): boolean => threadsOf(tx).internal.has(threadId);

/** Makes a thread internal or external. The caller has checked that it may. */
export function setInternal(tx: Transaction, threadId: string, isOn: boolean): void {
  const state = threadsOf(tx);
  if (isOn !== state.internal.has(threadId) || isOn) state.decided.add(threadId);
  state.internal[isOn ? "add" : "delete"](threadId);
  tx.set(threads, state);
}

/** What is written into an internal thread is internal, and a text with the mark makes its thread so. */
export function noteWritten(tx: Transaction, threadId: string, text: string): void {
  const wasInternal = isInternalThread(tx, threadId);
  if (!wasInternal && hasMark(text)) tx.warn(`Thread ${threadId} is internal, as its text has the mark [Internal].`);
  setInternal(tx, threadId, wasInternal || hasMark(text));
  threadsOf(tx).written.push([threadId, text]);
}

export function settleInternal(tx: Transaction): void {
  const { document, call } = tx;
  const state = tx.get(threads);
  if (!state) return;
  const all = (): Comment[] => [...commentsOf(document).values()];
  const isInternal = (comment: Comment): boolean => state.internal.has(threadRootOf(comment).id);
  const decided = (): Comment[] => all().flatMap((each) => (state.decided.has(each.id) ? withReplies(each) : []));
  if (!call.isReviewer) requireNoRepeat(tx, state, all().filter(isInternal));
  for (const comment of decided()) (isInternal(comment) ? addMark : removeMarks)(comment.unit);
  tx.flush();
  const released = decided().filter((comment) => !isInternal(comment));
  const stuck = released.find(({ isMarked }) => isMarked);
  if (stuck) {
    throw new MorphError("CAPABILITY_UNAVAILABLE", `The mark cannot be taken out of comment ${stuck.id}.`, {
      nextAction: "Delete that comment, and write a new one.",
    });
  }
  const kept = keysWithout(document, call.internalComments, released);
  const held = call.isReviewer ? decided().filter((each) => isInternal(each) && isAgents(tx, each)) : [];
  const keys = keysWith(
    document,
    [...kept, ...held.map((each) => holdKeyOf(document, each))],
    new Set(all().filter(isInternal)),
  );
  tx.set(newInternalComments, ifChanged(call.internalComments, keys));
}

function isAgents({ document }: Transaction, { unit }: Comment): boolean {
  const owner = ownerOf(document.ledger, unit);
  return typeof owner !== "string" && owner.role === "agent";
}

/** Whether an agent may show this internal comment to the other side: it wrote it, and no reviewer held it back. */
export function mayRelease(tx: Transaction, comment: Comment): boolean {
  return tx.isOwn(comment.unit) && !tx.call.internalComments?.includes(holdKeyOf(tx.document, comment));
}

/** An agent must not publish another's internal comment by copying it into an external thread. */
function requireNoRepeat(tx: Transaction, { internal, written }: Threads, comments: readonly Comment[]): void {
  const texts = written.flatMap(([threadId, text]) => (internal.has(threadId) ? [] : text));
  const copied = repeatedIn(texts, comments).find((comment) => !mayRelease(tx, comment));
  if (!copied) return;
  throw new MorphError(
    "FORBIDDEN",
    `The text repeats comment ${copied.id}, which is internal and not yours to release.`,
    {
      nextAction: "Write what the other side may read, or ask a reviewer to mark that comment external.",
    },
  );
}
