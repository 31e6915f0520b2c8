import { counterChange } from "../review/counter.js";
import { withdrawChange } from "../review/withdraw.js";
import type { Transaction } from "../transaction/transaction.js";
import { insertText, replace } from "./replace.js";

export interface Edit {
  /** The receipt's `operation`. */
  readonly operation: string;
  readonly apply: (tx: Transaction, request: never) => void;
}

/** Each edit is an RPC that answers with a receipt, and a step of a plan. The key is the name of both. */
export const edits: Readonly<Record<string, Edit>> = {
  replace: { operation: "replace", apply: replace },
  insertText: { operation: "text.insert", apply: insertText },
  counterChange: { operation: "trackChanges.counter", apply: counterChange },
  withdrawChange: { operation: "trackChanges.withdraw", apply: withdrawChange },
};
