import type { Document } from "../../model/document.js";
import { type InternalKeys, internalIn, labelledText } from "./internal-comments.js";
import { type Comment, commentsOf, withReplies } from "./threads.js";

/** Tells what was said in a thread, on one line. */
export type Discussions = (threadId: string) => string;

export function discussionsOf(document: Document, keys: InternalKeys): Discussions {
  const internal = internalIn(document, keys);
  return (threadId) => {
    const thread = commentsOf(document).get(threadId) as Comment;
    const said = withReplies(thread).map(
      (each) => `${each.author}: ${labelledText(each, internal).replace(/\s+/g, " ")}`,
    );
    const kind = internal.has(thread) ? "internal comment" : "comment";
    return `${kind} ${threadId}${thread.isResolved ? " (resolved)" : ""} by ${said.join(" / ")}`;
  };
}

/** A reply has a range of its own in the file, which only repeats its thread's. */
export function threadIdsOf(document: Document): Set<string> {
  return new Set([...commentsOf(document).values()].flatMap(({ id, parent }) => (parent ? [] : [id])));
}
