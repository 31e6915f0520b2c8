import { crc32 } from "node:zlib";
import { NEUTRAL_AUTHOR } from "../../text/signature.js";
import { type Comment, threadRootOf, withReplies } from "./threads.js";

export type Identity = Pick<Comment, "id" | "key" | "author" | "date">;

/** Names a comment in every version of its file, whatever its text has become. Word renumbers ids when it saves. */
export function commentKeyOf({ key, author, date }: Identity): string {
  return `${key}.${crc32(`${author} ${date}`).toString(36)}`;
}

/** A scrubbed copy has no author or date to tell a comment by, but it keeps the id. */
const commentKeyWithId = (comment: Identity): string => `${comment.id}.${commentKeyOf(comment)}`;
const scrubbed = (comment: Identity): Identity => ({ ...comment, author: NEUTRAL_AUTHOR, date: undefined });

/** Whether any comment of its thread has one of these keys, which keeps the whole thread out of exports. */
export function isInternal(comment: Comment, internalKeys: ReadonlySet<string>): boolean {
  return (
    internalKeys.size > 0 &&
    withReplies(threadRootOf(comment)).some(
      (each) => internalKeys.has(commentKeyOf(each)) || internalKeys.has(commentKeyWithId(each)),
    )
  );
}

/** The keys by which the session recognises an internal comment, as it is and in a scrubbed copy. */
export const internalKeysOf = (comment: Identity): string[] => [
  commentKeyOf(comment),
  commentKeyWithId(scrubbed(comment)),
];
