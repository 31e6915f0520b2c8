import type { Element } from "../../../ooxml/element.js";
import { changeIdOf } from "../../index/changes/tracked-spans.js";
import { atomsOf } from "../../wml/atoms.js";
import { unwrapTracked } from "../../wml/deleted-text.js";
import { canonical, currentProperties } from "../../wml/properties.js";
import type { Transaction } from "../transaction/transaction.js";

/** Where an author's new words are those that the same change struck, the struck ones come back and the new ones go. */
export function restoreIfRetyped(tx: Transaction, insertion: Element): void {
  const { ledger } = tx.document;
  // By then the words that the insertion replaces are gone from between the two.
  tx.removeLater(() => {
    const deletion = insertion.previous;
    if (deletion?.name !== "w:del" || changeIdOf(ledger, deletion) !== changeIdOf(ledger, insertion)) return;
    if (!tx.isOwn(deletion) || readingOf(deletion) !== readingOf(insertion)) return;
    unwrapTracked(deletion);
    insertion.remove();
  }, "mark");
}

/** Equal for the same content in the same formatting, however it is cut into runs. */
function readingOf(tracked: Element): string {
  const lookOf = (run: Element): string => canonical(currentProperties(run.child("w:rPr")));
  return atomsOf(tracked)
    .map(({ kind, text, run }, at, atoms) => {
      const look = lookOf(run);
      const isAsBefore = at > 0 && look === lookOf((atoms[at - 1] as (typeof atoms)[number]).run);
      return (isAsBefore ? "" : `\0${look}\0`) + (kind === "text" ? text : `\0${kind}`);
    })
    .join("");
}
