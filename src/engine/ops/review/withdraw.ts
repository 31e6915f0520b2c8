import { MorphError } from "../../../errors/morph-error.js";
import type { Element } from "../../../ooxml/element.js";
import { resolveChanges, trackedNodeOf } from "../../edit/resolve/resolve.js";
import type { FeatureState } from "../../edit/transaction/feature-state.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { changesOf, elementsOf, findChange, type PendingChange } from "../../index/changes/changes.js";
import { editsInMoved } from "../../index/changes/moved-edits.js";
import { dependentsOf } from "../../index/dependents/dependents.js";
import { nameIn } from "../../text/signature.js";
import { authorOf, effectOf, isOnParagraphMark, recordIn, trackedElementsIn } from "../../wml/tracked-elements.js";
import { blockBeside, paragraphMarkOf } from "../../wml/vocabulary.js";
import { settlementOf } from "./decide-dependents.js";

export function isOwnChange(tx: Transaction, change: PendingChange, elements: readonly Element[]): boolean {
  const signed = elements.filter((tracked) => authorOf(tracked) !== "");
  return !change.isToDefinition && signed.length > 0 && signed.every((tracked) => tx.isOwn(tracked));
}

/** The changes that the next flush takes back. They go together, as several may have a share in one number. */
const withdrawn: FeatureState<Set<PendingChange>> = {
  initial: (tx) => {
    const changes = new Set<PendingChange>();
    tx.removeLater(() => takeBack(tx, [...changes]), "mark");
    return changes;
  },
  endsAtFlush: true,
};

/** Takes back one of the author's own changes with those that depend on it, which leaves no trace. */
export function withdrawChange(tx: Transaction, { changeId }: { readonly changeId: string }): void {
  const change = findChange(tx.document, changeId);
  const refusal = refusalToWithdraw(tx, change);
  if (refusal) throw refusal;
  for (const block of change.blocks) tx.touch(block);
  tx.changeIds.add(change.id);
  // Read now, before later steps of a plan change the XML.
  if (changesOf(tx.document).length > 1) dependentsOf(tx.document);
  tx.get(withdrawn).add(change);
}

function takeBack(tx: Transaction, changes: readonly PendingChange[]): void {
  const { document } = tx;
  const mayGo = (id: string): boolean => !refusalToWithdraw(tx, findChange(document, id));
  const leading = [...changes, ...editsInMoved(document, changes).filter(({ id }) => mayGo(id))];
  const { ids, correct } = settlementOf(tx, new Set(leading.map(({ id }) => id)), "reject", mayGo);
  const going = [...leading, ...[...ids].map((id) => findChange(document, id))];
  for (const { id } of going) tx.changeIds.add(id);
  const marks = [...elementsOf(document, going)].flatMap(([tracked, { id }]) =>
    isOnParagraphMark(tracked) && effectOf(tracked) === "insert"
      ? { id, paragraph: tracked.ancestor("w:p") as Element }
      : [],
  );
  for (const warning of resolveChanges(document, going, "reject")) tx.warn(warning);
  for (const { id, paragraph } of marks) requireMarkGone(tx, id, paragraph);
  tx.followUp(correct);
}

/** Text before a table cannot lose its paragraph mark, and only the author's own table can take the mark over. */
function requireMarkGone(tx: Transaction, changeId: string, paragraph: Element): void {
  const table = paragraph.parent && blockBeside(paragraph, "next");
  const record = recordIn(paragraphMarkOf(paragraph), "insert");
  if (table?.name === "w:tbl" && !(record && tx.isOwn(record))) throw changedSince(record, changeId);
}

function refusalToWithdraw(tx: Transaction, change: PendingChange): MorphError | undefined {
  const elements = [...elementsOf(tx.document, [change]).keys()];
  if (!isOwnChange(tx, change, elements)) {
    return new MorphError("PRECONDITION_FAILED", `${change.id} is not a change that you made in this session.`, {
      nextAction: "Call /document/counter to oppose it with a tracked change.",
    });
  }
  const added = elements.flatMap((tracked) => (effectOf(tracked) === "insert" && trackedNodeOf(tracked)) || []);
  const answer = added
    .flatMap((marked) => trackedElementsIn(marked.name === "w:p" ? (paragraphMarkOf(marked) as Element) : marked))
    .find((tracked) => authorOf(tracked) !== "" && !tx.isOwn(tracked));
  return answer && changedSince(answer, change.id);
}

function changedSince(answer: Element | undefined, changeId: string): MorphError {
  const message = `${answer ? nameIn(authorOf(answer)) : "Someone"} has since changed what ${changeId} added.`;
  return new MorphError("WOULD_DAMAGE_TRACKED_CHANGE", message, {
    nextAction: "Strike what is left of it with /document/delete, or leave both changes to a reviewer.",
  });
}
