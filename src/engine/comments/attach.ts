import { MorphError } from "../../errors/morph-error.js";
import type { Transaction } from "../transaction/transaction.js";

export function attachComment(_tx: Transaction, _text: string): string {
  throw new MorphError("CAPABILITY_UNAVAILABLE", "Comments are not built yet.");
}
