// The keys of internal comments cover every version of a session, so a key outlives its comment.
import {
  type InternalKeys,
  ifChanged,
  internalIn,
  keysLearntFrom,
  keysWith,
  keysWithout,
  namedIn,
} from "../../index/comments/internal-comments.js";
import { type Comment, commentsOf, threadRootOf, withReplies } from "../../index/comments/threads.js";
import type { Attachment, CallContext } from "../../model/call-context.js";
import type { Document } from "../../model/document.js";
import { documentOf, type Opened, readSnapshot } from "../../model/snapshot.js";
import { undoConflict } from "./conflict.js";

const commentsIn = (document: Document): Comment[] => [...commentsOf(document).values()];

/**
 * The keys once a file has taken the place of `current`. If it was given fresh ids, its comments are judged by those
 * that the file states.
 */
export function internalAfterReplacement(
  current: Document,
  { snapshot, document }: Opened,
  hasFreshIds: boolean,
  old: InternalKeys,
): readonly string[] {
  const keys = keysLearntFrom(current, old);
  const comments = commentsIn(document);
  if (!hasFreshIds || keys.length === 0 || comments.length === 0) return keysLearntFrom(document, keys);
  const stated = documentOf({ entries: snapshot.entries });
  const [internal, asStated] = [internalIn(stated, keys), commentsIn(stated)];
  return keysWith(document, keys, new Set(comments.filter((_, i) => internal.has(asStated[i] as Comment))));
}

/** The keys once the commit between the call's attachments is undone, which has made `result` of `current`. */
export function internalAfterUndo(
  current: Document,
  result: Document,
  { attachments, internalComments }: CallContext,
): { internalComments: InternalKeys; warnings: string[] } {
  const [before, after] = attachments as [Attachment, Attachment];
  const left = new Set(after.internalComments);
  const removed = before.internalComments?.filter((key) => !left.has(key)) ?? [];
  const restored = [...new Set([...(internalComments ?? []), ...removed])];
  if (restored.length === 0 && left.size === 0) return { internalComments: undefined, warnings: [] };

  const earlier = namedIn(result, before.internalComments);
  const named = before.name === "replaced" ? [] : [...namedIn(result, after.internalComments)];
  const released = named.filter((each) => !earlier.has(each));
  if (released.length > 0) requireNoLaterWording(released, documentOf(readSnapshot(after)));
  const keys = keysWithout(result, restored, released);
  const internal = internalIn(result, keys);
  for (const comment of released) if (!threadOf(comment).some(({ isMarked }) => isMarked)) internal.delete(comment);

  // Wording that was internal when it went does not come back external.
  const pending = commentsOf(current);
  const exposed = [...earlier].filter((each) => !internal.has(each) && each.text !== pending.get(each.id)?.text);
  return {
    internalComments: ifChanged(
      internalComments,
      keysWith(result, keys, new Set([...internal, ...exposed.flatMap(threadOf)])),
    ),
    warnings: exposed.map(({ id }) => `Comment ${id} is internal again, as it was when it had this wording.`),
  };
}

const threadOf = (comment: Comment): Comment[] => withReplies(threadRootOf(comment));

/** What was written into a thread while it was internal must not be published by undoing its mark. */
function requireNoLaterWording(released: readonly Comment[], asLeft: Document): void {
  const later = released.find(({ id, text }) => commentsOf(asLeft).get(id)?.text !== text);
  if (!later) return;
  const ids = threadOf(later).map(({ key }) => key);
  throw undoConflict("It would make a comment external whose thread has changed since.", ids);
}
