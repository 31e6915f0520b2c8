// Settles conflicts for one side.

import { Take } from "../../../../gen/morph/v1/combine_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import { setResolved } from "../../edit/steps/comment-parts.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { changeNamed, elementsOf } from "../../index/changes/changes.js";
import { conflictCommentsIn } from "../../index/comments/conflict-comments.js";
import { commentsOf } from "../../index/comments/threads.js";
import { noteSettled, unsettledIn } from "../../model/combined-copies.js";
import { isReviewersName } from "../../model/ownership.js";
import { requireNoReviewerIn } from "../comments/edit-comments.js";
import { noteTargets } from "../contract/pinned-targets.js";
import { applyDecision } from "../review/decide.js";
import { withdrawChange } from "../review/withdraw.js";
import { holdBack, release } from "./comments.js";
import { noSuchConflict, rivalChangesOf } from "./conflicts.js";
import { keepCommentsOutside } from "./decisions.js";
import { wordingOf } from "./items.js";
import { type Copy, Merge } from "./merge.js";
import { commentsOn } from "./reasons.js";
import type { Edit } from "./sequence.js";

/** Resolves the conflicts' comments. To take theirs, it also brings in the copy's edits in place of ours. */
export function takeSide(tx: Transaction, copy: Copy, ids: readonly string[], side: Take): void {
  const comments = conflictCommentsIn(tx.document);
  const unknown = ids.find((id) => !id.startsWith(`${copy.key}-`) || comments.get(id)?.isResolved !== false);
  if (unknown !== undefined) throw noSuchConflict(unknown);
  if (side === Take.THEIRS && ids.length > 0) takeTheirs(tx, copy, ids);
  resolveComments(tx, ids);
}

/** Keeping ours needs no copy. */
export function resolveComments(tx: Transaction, ids: readonly string[]): void {
  const comments = conflictCommentsIn(tx.document);
  for (const comment of ids.flatMap((id) => comments.get(id) ?? [])) {
    requireNoReviewerIn(tx, comment);
    setResolved(tx, comment, true);
  }
  noteSettled(tx.document.ledger, ids);
  tx.flush();
}

function takeTheirs(tx: Transaction, copy: Copy, ids: readonly string[]): void {
  const before = new Merge(tx, copy);
  const { overlaps, files } = before;
  const chosen = ids.map((id) => before.edits.get(id) ?? refuse(id));
  const rivalIds = new Set(
    chosen.flatMap((edit) => rivalChangesOf(edit, overlaps.rivals.get(edit) ?? [], files.ours.reader)),
  );
  const dependents = new Set(before.dependentsOf(chosen));
  // What one of our changes had in common with the copy goes with it, and must come again.
  const shared = new Set(
    [...overlaps.sharing].flatMap(([own, edits]) => (rivalIds.has(own.changeId ?? "") ? [...edits] : [])),
  );
  const wanted = new Set([...ids, ...[...before.edits].flatMap(([id, edit]) => (shared.has(edit) ? id : []))]);
  for (const [id, edit] of before.edits) if (dependents.has(edit)) wanted.add(id);
  const rivals = chosen.flatMap((edit) => [...(overlaps.rivals.get(edit) ?? [])].map((hunk) => hunk.edit));
  for (const id of commentsOn(new Set(rivals), "ours")) if (!commentsOf(tx.document).get(id)?.parent) holdBack(tx, id);
  const unsettled = unsettledIn(tx.document.ledger);
  const waiting = [...before.edits].flatMap(([id, edit]) => (unsettled.has(id) && !wanted.has(id) ? edit : []));
  const [reasons, otherReasons] = [commentsOn(chosen, "theirs"), commentsOn(waiting, "theirs")];
  release(tx, copy.key, new Set([...reasons].filter((id) => !otherReasons.has(id))));
  if (rivalIds.size > 0) noteTargets(tx);
  if (tx.call.isReviewer) reject(tx, [...rivalIds]);
  else for (const id of rivalIds) withdrawIfOwn(tx, id);
  tx.changeIds.clear();
  tx.writeForNobody();
  const merge = rivalIds.size > 0 ? new Merge(tx, copy) : before;
  // What was not tracked comes in under the author that it was combined with, who signed its comment.
  for (const [id, { unit, author }] of conflictCommentsIn(tx.document)) {
    const edit = merge.edits.get(id);
    if (edit && !isReviewersName(author, tx.call)) edit.signature = unit;
  }
  const keepNumbers = merge.keepingNumbers();
  merge.write([...new Set([...wanted].flatMap((id) => foundAgain(id, before, merge)))]);
  tx.flush();
  keepNumbers();
}

/** With our changes gone, the files may be matched otherwise, which gives an edit another id. */
function foundAgain(id: string, before: Merge, merge: Merge): Edit[] {
  const [was, now] = [before.edits.get(id) as Edit, merge.edits.get(id)];
  if (now) return [now];
  const parts = [...merge.edits.values()].filter(({ changeId }) => changeId !== undefined && changeId === was.changeId);
  const addsWords = was.hunks.some(
    ({ kind, added, isShared }) => kind === "wording" && !isShared && wordingOf(added).trim(),
  );
  if (parts.length > 0 || !addsWords) return parts;
  throw new MorphError("PRECONDITION_FAILED", `The copy's side of ${id} cannot be placed, so nothing was changed.`, {
    detail: { field: "conflictIds" },
    nextAction: 'Make the edit that the conflict quotes yourself, and then send take: "ours".',
  });
}

function refuse(id: string): never {
  throw new MorphError(
    "TARGET_NOT_FOUND",
    `The copy has no change for conflict ${id} that can come in against this base.`,
    {
      detail: { field: "conflictIds" },
      nextAction:
        "Send the base that the copy was combined with. A change under a reviewer's name needs a reviewer's call.",
    },
  );
}

function reject(tx: Transaction, ids: readonly string[]): void {
  const changes = ids.flatMap((id) => changeNamed(tx.document, id) ?? []);
  if (changes.length === 0) return;
  tx.warn(`To make room, these were rejected: ${ids.join(", ")}.`);
  tx.untracked("decision", () => keepCommentsOutside([...elementsOf(tx.document, changes).keys()]));
  applyDecision(
    tx,
    ids.flatMap((id) => changeNamed(tx.document, id) ?? []),
    "reject",
  );
}

/** An agent may not reject another's change, which is then struck and stays pending. */
function withdrawIfOwn(tx: Transaction, changeId: string): void {
  try {
    withdrawChange(tx, { changeId });
  } catch (error) {
    if (!(error instanceof MorphError)) throw error;
    tx.warn(`${changeId} stays pending, with the copy's wording tracked over it.`);
    return;
  }
  tx.flush();
}
