import { type Identity, internalKeysOf } from "../../index/comments/internal-comments.js";
import type { Transaction } from "../transaction/transaction.js";

export function setInternal(tx: Transaction, comments: readonly Identity[], isOn: boolean): void {
  const marks = comments.flatMap(internalKeysOf);
  const all = new Set(tx.internalComments ?? tx.call.internalComments);
  const { size } = all;
  for (const mark of marks) {
    if (isOn) all.add(mark);
    else all.delete(mark);
  }
  if (all.size === size) return;
  tx.internalComments = [...all];
  // The marks are kept beside the file, so this is a write even if the file stays as it is.
  tx.hasChanges = true;
}
