import { crc32 } from "node:zlib";
import type { Transaction } from "../transaction/transaction.js";
import { type Comment, rootOf, withReplies } from "./threads.js";

/** Names a comment in every version of its file, whatever its text has become. */
export function markOf({ id, key, author, date }: Pick<Comment, "id" | "key" | "author" | "date">): string {
  return `${id}.${crc32(`${key} ${author} ${date}`).toString(36)}`;
}

/** Whether any comment of its thread is marked, which keeps the whole thread at home. */
export function isInternal(comment: Comment, marks: ReadonlySet<string>): boolean {
  return marks.size > 0 && withReplies(rootOf(comment)).some((each) => marks.has(markOf(each)));
}

export function setInternal(tx: Transaction, marks: readonly string[], isOn: boolean): void {
  const all = new Set(tx.internalComments ?? tx.call.internalComments);
  const { size } = all;
  for (const mark of marks) isOn ? all.add(mark) : all.delete(mark);
  if (all.size === size) return;
  tx.internalComments = [...all];
  // The marks are kept beside the file, so this is a write even if the file stays as it is.
  tx.hasCommitted = true;
}
