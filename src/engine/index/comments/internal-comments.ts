import { crc32 } from "node:zlib";
import { NEUTRAL_AUTHOR } from "../../text/signature.js";
import { type Comment, rootOf, withReplies } from "./threads.js";

export type Identity = Pick<Comment, "id" | "key" | "author" | "date">;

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

/** The marks by which the session knows an internal comment again, as it is and in a scrubbed copy. */
export const internalMarksOf = (comment: Identity): string[] => [markOf(comment), markWithId(scrubbed(comment))];
