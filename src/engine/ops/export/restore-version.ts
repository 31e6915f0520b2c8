import type { Transaction } from "../../edit/transaction/transaction.js";
import { type Receipt, receiptOf } from "../receipt.js";

/** The host runs this on the version, and commits that file as it is. */
export function restoreVersion(tx: Transaction): Receipt {
  tx.isDirect = true;
  return { ...receiptOf(tx, "versions.restore"), afterRevision: tx.call.nextRevision, warnings: [] };
}
