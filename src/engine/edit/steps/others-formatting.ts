// Properties hold one record of what they were. So an edit works around another author's, and never replaces it.
import { MorphError } from "../../../errors/morph-error.js";
import type { Element } from "../../../ooxml/element.js";
import { changeIdOf } from "../../index/changes/tracked-spans.js";
import { nameIn } from "../../text/signature.js";
import { canonical, changeIn, currentProperties } from "../../wml/properties.js";
import { authorOf } from "../../wml/tracked-elements.js";
import type { Transaction } from "../transaction/transaction.js";

/** Another author's pending change to these properties. A grid's record has no author, and is nobody's. */
export function othersFormatting(tx: Transaction, holder: Element | undefined): Element | undefined {
  const record = changeIn(holder);
  return record && authorOf(record) !== "" && !tx.isOwn(record) ? record : undefined;
}

/**
 * Another author's pending formatting of either paragraph, which some decision would lose or spread if one's mark stood
 * in for the other's. There is none where both are parts of one change, as the halves of a split paragraph are.
 */
export function formattingInTheWay(tx: Transaction, a: Element, b: Element | undefined): Element | undefined {
  const [first, second] = [a.child("w:pPr"), b?.child("w:pPr")];
  const [ofFirst, ofSecond] = [othersFormatting(tx, first), othersFormatting(tx, second)];
  if (!ofFirst || !ofSecond) return ofFirst ?? ofSecond;
  const stateOf = (record: Element): string =>
    [changeIdOf(tx.document.ledger, record), ...[record.parent, record.first].map(canonicalProperties)].join();
  return stateOf(ofFirst) === stateOf(ofSecond) ? undefined : ofFirst;
}

const canonicalProperties = (holder: Element | undefined): string => canonical(currentProperties(holder));

export function formattedByOther({ document }: Transaction, record: Element): MorphError {
  const id = changeIdOf(document.ledger, record);
  const message = `${nameIn(authorOf(record))} has a pending change to the formatting there, ${id}, and Word records only one.`;
  return new MorphError("WOULD_DAMAGE_TRACKED_CHANGE", message, {
    nextAction: `Ask a reviewer to decide ${id} first, or say what you want with /document/comments and changeId "${id}".`,
  });
}

/** Says what an edit left as it is, so that the record can still be decided by itself. */
export function warnOfKept(tx: Transaction, what: string, record: Element): void {
  const id = changeIdOf(tx.document.ledger, record);
  tx.warn(`${what} stays, to keep the pending formatting by ${nameIn(authorOf(record))}, ${id}.`);
}
