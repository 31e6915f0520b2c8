import { crc32 } from "node:zlib";
import { NEUTRAL_AUTHOR } from "../model/signature.js";
import type { Transaction } from "../transaction/transaction.js";
import { type Comment, rootOf, withReplies } from "./threads.js";

type Identity = Pick<Comment, "id" | "key" | "author" | "date">;

/** Names a comment in every version of its file, whatever its text has become. Word renumbers ids when it saves. */
export function markOf({ key, author, date }: Identity): string {
  return `${key}.${crc32(`${author} ${date}`).toString(36)}`;
}

/** A scrubbed copy has no author or date to tell a comment by, but it keeps the id. */
const markWithId = (comment: Identity): string => `${comment.id}.${markOf(comment)}`;
const scrubbed = (comment: Identity): Identity => ({ ...comment, author: NEUTRAL_AUTHOR, date: undefined });

/** Whether any comment of its thread is marked, which keeps the whole thread at home. */
export function isInternal(comment: Comment, marks: ReadonlySet<string>): boolean {
  return (
    marks.size > 0 &&
    withReplies(rootOf(comment)).some((each) => marks.has(markOf(each)) || marks.has(markWithId(each)))
  );
}

export function setInternal(tx: Transaction, comments: readonly Identity[], isOn: boolean): void {
  const marks = comments.flatMap((comment) => [markOf(comment), markWithId(scrubbed(comment))]);
  const all = new Set(tx.internalComments ?? tx.call.internalComments);
  const { size } = all;
  for (const mark of marks) {
    if (isOn) all.add(mark);
    else all.delete(mark);
  }
  if (all.size === size) return;
  tx.internalComments = [...all];
  // The marks are kept beside the file, so this is a write even if the file stays as it is.
  tx.hasCommitted = true;
}
