import { type Identity, internalKeysOf } from "../../index/comments/internal-comments.js";
import type { FeatureState } from "../transaction/feature-state.js";
import type { Transaction } from "../transaction/transaction.js";

/** The keys of the internal comments, once the transaction has changed them. */
export const newInternalComments: FeatureState<readonly string[] | undefined> = {
  initial: () => undefined,
  isStored: true,
};

export const internalCommentsOf = (tx: Transaction): readonly string[] | undefined =>
  tx.get(newInternalComments) ?? tx.call.internalComments;

export function setInternal(tx: Transaction, comments: readonly Identity[], isOn: boolean): void {
  const internalKeys = comments.flatMap(internalKeysOf);
  const all = new Set(internalCommentsOf(tx));
  const { size } = all;
  for (const key of internalKeys) {
    if (isOn) all.add(key);
    else all.delete(key);
  }
  if (all.size !== size) tx.set(newInternalComments, [...all]);
}
