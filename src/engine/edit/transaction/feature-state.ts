import type { Transaction } from "./transaction.js";

/** A value that a feature keeps in each transaction. The feature declares it, and uses `tx.get` and `tx.set`. */
export interface FeatureState<T> {
  /** Gives the value the first time that it is read. */
  readonly initial: (tx: Transaction) => T;
  /** Whether it starts again at each flush, as anything that holds live XML or offsets must. */
  readonly endsAtFlush?: boolean;
  /** Whether the host stores it beside the file, so that to set it is a write even if the file stays as it is. */
  readonly isStored?: boolean;
}
