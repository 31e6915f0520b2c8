import type { Element } from "../../../ooxml/element.js";
import { propertiesOf, setProperty } from "../../wml/properties.js";
import { rowsOf } from "../../wml/table-geometry.js";
import { isStruck, TRACKED_ELEMENTS } from "../../wml/vocabulary.js";
import type { Transaction } from "../transaction/transaction.js";

/** Whether a row or cell holds nothing of anyone else's, and no marker that must stay paired, so that it may just go. */
export function isAllOwn(tx: Transaction, holder: Element): boolean {
  const isKept = (each: Element): boolean =>
    /^w:(comment|bookmark|move)/.test(each.name) || (TRACKED_ELEMENTS.has(each.name) && !tx.isOwn(each));
  return holder.descendants(isKept).length === 0;
}

/**
 * Records a `w:tr` as deleted, unless it already is. The caller strikes its content. The author's own pending row is
 * removed instead, with its table if no row is left, unless it is being moved.
 */
export function strikeRow(tx: Transaction, row: Element, name: "w:del" | "w:moveFrom" = "w:del"): void {
  if (isStruck(row)) return;
  const insertion = row.child("w:trPr")?.child("w:ins");
  if (name !== "w:del" || !insertion || !isAllOwn(tx, row)) {
    setProperty(propertiesOf(row), tx.trackedElement("w:del"));
    return;
  }
  tx.amend(insertion);
  setProperty(propertiesOf(row), insertion.clone().rename("w:del"));
  tx.removeLater(() => {
    const table = row.ancestor("w:tbl");
    row.remove();
    if (table && rowsOf(table).length === 0) table.remove();
  }, "mark");
}
