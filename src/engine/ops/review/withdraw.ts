import { MorphError } from "../../../errors/morph-error.js";
import type { Element } from "../../../ooxml/element.js";
import { resolveChanges, trackedNodeOf } from "../../edit/resolve/resolve.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { elementsOf, findChange, type PendingChange } from "../../index/changes/changes.js";
import { nameIn } from "../../text/signature.js";
import { authorOf, effectOf, trackedElementsIn } from "../../wml/tracked-elements.js";
import { paragraphMarkOf } from "../../wml/vocabulary.js";

export function isOwnChange(tx: Transaction, change: PendingChange, elements: readonly Element[]): boolean {
  const signed = elements.filter((tracked) => authorOf(tracked) !== "");
  return !change.isToDefinition && signed.length > 0 && signed.every((tracked) => tx.isOwn(tracked));
}

/** Takes back one of the author's own changes, which leaves no trace. */
export function withdrawChange(tx: Transaction, { changeId }: { readonly changeId: string }): void {
  const change = findChange(tx.document, changeId);
  const elements = [...elementsOf(tx.document, [change]).keys()];
  if (!isOwnChange(tx, change, elements)) {
    throw new MorphError("PRECONDITION_FAILED", `${change.id} is not a change that you made in this session.`, {
      nextAction: "Call /document/counter to oppose it with a tracked change.",
    });
  }
  const added = elements.flatMap((tracked) => (effectOf(tracked) === "insert" && trackedNodeOf(tracked)) || []);
  const answer = added
    .flatMap((marked) => trackedElementsIn(marked.name === "w:p" ? (paragraphMarkOf(marked) as Element) : marked))
    .find((tracked) => authorOf(tracked) !== "" && !tx.isOwn(tracked));
  if (answer) {
    throw new MorphError(
      "WOULD_DAMAGE_TRACKED_CHANGE",
      `${nameIn(authorOf(answer))} has since changed what ${change.id} added.`,
      {
        nextAction: "Strike what is left of it with /document/delete, or leave both changes to a reviewer.",
      },
    );
  }
  for (const block of change.blocks) tx.touch(block);
  tx.changeIds.add(change.id);
  tx.removeLater(() => {
    for (const warning of resolveChanges(tx.document, [change], "reject")) tx.warn(warning);
  }, "mark");
}
