// Brings in the comments and replies that the copy gained, and the threads that it resolved.

import { hash } from "node:crypto";
import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import { DifferenceKind } from "../../../../gen/morph/v1/compare_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import type { Element } from "../../../ooxml/element.js";
import { addComment, setResolved } from "../../edit/steps/comment-parts.js";
import { partFor } from "../../edit/steps/parts.js";
import { isInternalThread, setInternal } from "../../edit/steps/set-internal.js";
import { runOf } from "../../edit/transaction/draft.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { anchorsOf } from "../../index/comments/comment-anchors.js";
import { type InternalKeys, internalIn, labelledText } from "../../index/comments/internal-comments.js";
import { withoutLeadingMark } from "../../index/comments/internal-mark.js";
import { type Comment, commentsOf, withReplies } from "../../index/comments/threads.js";
import { heldIn, noteHeld } from "../../model/combined-copies.js";
import type { Document } from "../../model/document.js";
import { isReviewersName } from "../../model/ownership.js";
import { wholePassage } from "../../model/passage.js";
import type { Block } from "../../model/records.js";
import { grouped } from "../../text/grouped.js";
import { NEUTRAL_AUTHOR, stampOf } from "../../text/signature.js";
import { trackedElementsIn } from "../../wml/tracked-elements.js";
import { PARAGRAPH_ID, paraIdOf } from "../../wml/vocabulary.js";
import { commentOnPassage, takesComments } from "../comments/attach.js";
import { replying, reviewersCommentIn } from "../comments/edit-comments.js";
import { commentWordsOf, matchComments } from "../compare/comment-differences.js";
import type { Difference } from "../compare/differences.js";
import type { Importer } from "../compare/importer.js";
import type { Anchors } from "./anchors.js";
import { tidied } from "./restated.js";

const digestOf = (thread: Comment): string =>
  hash(
    "sha256",
    JSON.stringify(withReplies(thread).map((each) => withoutLeadingMark(commentWordsOf(each)).trim())),
  ).slice(0, 12);

/** The nearest block at or before one, on which Word allows a comment. */
export function commentableBlock({ allBlocks, blocks }: Document, block: Block | undefined): Block {
  const isInBody = (each: Block): boolean => each.story === Story.BODY && !each.isStruck;
  if (block && !block.isStruck && takesComments(block)) return block;
  const isNear = block?.flow.part === blocks[0]?.flow.part;
  return (isNear && allBlocks.slice(0, (block?.order ?? 0) + 1).findLast(isInBody)) || (blocks[0] as Block);
}

export function holdBack(tx: Transaction, threadId: string): void {
  if (isInternalThread(tx, threadId)) return;
  setInternal(tx, threadId, true);
  tx.warn(
    `Thread ${threadId} is about a wording that is not in the text, so it is internal until it is marked external.`,
  );
}

/** Undoes `holdBack` for a copy's threads, by their ids there. What was written in one since was meant to stay internal. */
export function release(tx: Transaction, copyKey: string, idsInCopy: ReadonlySet<string>): void {
  for (const { idInCopy, id, digest } of heldIn(tx.document.ledger, copyKey)) {
    const thread = idsInCopy.has(idInCopy) ? commentsOf(tx.document).get(id) : undefined;
    if (!thread || !isInternalThread(tx, id)) continue;
    const isFree = tx.call.isReviewer && digestOf(thread) === digest;
    if (isFree) setInternal(tx, id, false);
    tx.warn(
      `The wording that thread ${id} is about is now in the text. ${isFree ? "It is external again." : "It stays internal until a reviewer marks it external."}`,
    );
  }
}

export class CommentMerger {
  readonly addedIds: string[] = [];
  readonly notShown: Difference[] = [];
  /** The copy's comments that neither the base nor our document has. */
  readonly #fresh: Comment[] = [];
  /** Our id for each of the copy's comments. */
  readonly #ids = new Map<Comment, string>();
  readonly #inBase: ReadonlyMap<Comment, Comment | undefined>;
  readonly #internal: ReadonlySet<Comment>;

  /** `sourceKeys` say which comments are internal in the session that the copy is. */
  constructor(
    private readonly tx: Transaction,
    base: Document,
    private readonly copy: Document,
    sourceKeys: InternalKeys,
  ) {
    const { document, call } = tx;
    this.#inBase = matchComments(base, copy);
    this.#internal = new Set([...internalIn(copy, call.internalComments), ...internalIn(copy, sourceKeys)]);
    const inOurs = matchComments(document, base);
    const old = new Set(inOurs.values());
    const since = grouped(commentsOf(document).values(), (each) =>
      old.has(each) ? "" : `${commentWordsOf(each)}\0${commentWordsOf(each.parent)}`,
    );
    for (const [comment, earlier] of this.#inBase) {
      const alike = since.get(`${commentWordsOf(comment)}\0${commentWordsOf(comment.parent)}`) ?? [];
      const at = earlier ? -1 : alike.findIndex((each) => this.#isSame(each, comment));
      const own = earlier ? inOurs.get(earlier) : at >= 0 ? alike.splice(at, 1)[0] : undefined;
      if (own) this.#ids.set(comment, own.id);
      else if (!earlier && isReviewersName(comment.author, call))
        this.#leaveOut(comment, "bears a reviewer's name, so only a reviewer's call brings it in");
      else if (!earlier) this.#fresh.push(comment);
    }
    const [kept, withheld] = [new Set(this.#inBase.values()), internalIn(document, call.internalComments)];
    for (const [earlier, own] of inOurs) {
      if (kept.has(earlier) || !own || withheld.has(own)) continue;
      const description = `The copy lacks comment ${own.id}, by ${own.author}, or has reworded it. It stays here.`;
      this.notShown.push({ kind: DifferenceKind.COMMENT, story: Story.COMMENT, before: own.text, description });
    }
  }

  /** Of two comments with the same words. A scrubbed copy has lost its authors and dates. */
  #isSame(ours: Comment, theirs: Comment): boolean {
    const [place, other] = [anchorsOf(this.tx.document).get(ours.id), anchorsOf(this.copy).get(theirs.id)];
    const isSigned = stampOf(ours) === stampOf(theirs);
    return isSigned || (place?.text === other?.text && [ours.author, NEUTRAL_AUTHOR].includes(theirs.author));
  }

  #leaveOut(comment: Comment, why: string): void {
    const description = `The comment by ${comment.author} ${why}.`;
    this.notShown.push({
      kind: DifferenceKind.COMMENT,
      story: Story.COMMENT,
      after: labelledText(comment, this.#internal),
      description,
    });
  }

  /** The ids in the copy of the threads whose anchors are to come with the text. */
  get threadIds(): Set<string> {
    return new Set(this.#fresh.flatMap(({ id, parent }) => (parent ? [] : id)));
  }

  /** Adds the threads whose reference found its place. Call it before the flush. */
  addAnchored({ ofComments }: Anchors, importer: Importer): void {
    for (const comment of this.#fresh) {
      const markers = comment.parent ? [] : (ofComments.get(comment.id)?.filter(({ parent }) => parent) ?? []);
      const reference = markers.find(({ name }) => name === "w:commentReference");
      for (const marker of markers) if (markers.length < 3 && marker !== reference) runOf(marker).remove();
      if (!reference) continue;
      this.#add(comment, importer, () => void addComment(this.tx, comment.text));
      for (const marker of markers) marker.set("w:id", this.#ids.get(comment));
    }
  }

  /** Adds the other threads, each on the block that `blockFor` gives for the copy's, and then replies and states. */
  addRest(importer: Importer, blockFor: (theirs: Block) => Block | undefined): void {
    const { tx } = this;
    for (const comment of this.#fresh.filter((each) => !each.parent && !this.#ids.has(each))) {
      const anchor = anchorsOf(this.copy).get(comment.id);
      const block = commentableBlock(tx.document, anchor && blockFor(anchor.block));
      this.#add(comment, importer, () => void commentOnPassage(tx, wholePassage([block]), comment.text));
      tx.warn(`The words that comment ${this.#ids.get(comment)} is on did not come in, so it is on block ${block.id}.`);
    }
    tx.flush();
    const replies = this.#fresh.filter(({ parent }) => parent);
    const threadOf = ({ parent }: Comment): Comment | undefined =>
      commentsOf(tx.document).get(this.#ids.get(parent as Comment) ?? "");
    const reply = replying(
      tx,
      replies.flatMap((each) => threadOf(each) ?? []),
    );
    for (const comment of replies) {
      const thread = threadOf(comment);
      if (thread) this.#add(comment, importer, () => reply(thread, comment.text));
      else this.#leaveOut(comment, "answers a thread that is not here");
    }
    tx.flush();
    for (const [comment, id] of this.#ids)
      if (!comment.parent) this.#carryState(comment, commentsOf(tx.document).get(id));
    tx.flush();
  }

  /** Makes these new threads internal, as the wording that they are about stays out. They go by their ids in the copy. */
  holdBack(threadIds: ReadonlySet<string>, copyKey: string): void {
    for (const comment of this.#fresh.filter(({ id, parent }) => !parent && threadIds.has(id))) {
      const id = this.#ids.get(comment);
      if (!id || isInternalThread(this.tx, id)) continue;
      holdBack(this.tx, id);
      noteHeld(this.tx.document.ledger, copyKey, { idInCopy: comment.id, id, digest: digestOf(comment) });
    }
  }

  #add(comment: Comment, importer: Importer, add: () => void): void {
    const { tx } = this;
    try {
      tx.signedAs(comment.unit, add);
    } catch (error) {
      if (!(error instanceof MorphError)) throw error;
      this.#leaveOut(comment, "has no place in the text");
      return;
    }
    const to = partFor(tx.document, "comments");
    const added = (to.root.last as Element).set("w:initials", comment.unit.attribute("w:initials"));
    const id = added.attribute("w:id") as string;
    this.#ids.set(comment, id);
    this.addedIds.push(id);
    const threadId = this.#ids.get(comment.parent ?? comment) as string;
    if (this.#internal.has(comment) && !isInternalThread(tx, threadId)) {
      setInternal(tx, threadId, true);
      tx.warn(`Thread ${threadId} is internal, as it is in the copy.`);
    }
    // Its formatting, links and pictures come too. One with tracked changes of its own comes as it reads with them.
    if (trackedElementsIn(comment.unit).length > 0) return;
    const key = paraIdOf(added.last as Element);
    const body = tidied(importer.content(comment.unit, partFor(this.copy, "comments"), to));
    for (const each of body.descendants(({ name }) => /^w:(bookmark|comment)/.test(name))) each.remove();
    const holders = body.descendants(({ name }) => name === "w:p" || name === "w:tr");
    if (holders.length === 0) return;
    for (const each of holders) each.set(PARAGRAPH_ID, each === holders.at(-1) ? key : tx.newParagraphId());
    for (const old of added.children) old.remove();
    added.append(body.children);
  }

  #carryState(theirs: Comment, ours: Comment | undefined): void {
    const wasResolved = this.#inBase.get(theirs)?.isResolved ?? false;
    // A program that knows nothing of resolving drops the part that records it.
    if (!ours || !this.copy.partName("commentsExtended") || [wasResolved, ours.isResolved].includes(theirs.isResolved))
      return;
    if (reviewersCommentIn(this.tx, ours)) {
      const description = `The copy ${theirs.isResolved ? "resolves" : "reopens"} thread ${ours.id}, which is a reviewer's to do.`;
      this.notShown.push({ kind: DifferenceKind.COMMENT, story: Story.COMMENT, description });
    } else setResolved(this.tx, ours, theirs.isResolved);
  }
}
