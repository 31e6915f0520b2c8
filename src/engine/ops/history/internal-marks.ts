// The marks of internal comments cover every version of a session, so a mark outlives its comment.
import { internalKeysOf, isInternal } from "../../index/comments/internal-comments.js";
import { type Comment, commentsOf, threadRootOf, withReplies } from "../../index/comments/threads.js";
import type { Attachment, CallContext } from "../../model/call-context.js";
import type { Document } from "../../model/document.js";
import { documentOf, type Opened, readSnapshot } from "../../model/snapshot.js";
import { undoConflict } from "./conflict.js";

type Keys = readonly string[] | undefined;

const commentsIn = (document: Document): Comment[] => [...commentsOf(document).values()];

/** A comment that is internal under the ids in its file is so under its fresh ones too. Undefined if none is added. */
export function internalAfterUpload({ snapshot, document }: Opened, current: Keys): Keys {
  const comments = current?.length ? commentsIn(document) : [];
  if (comments.length === 0) return undefined;
  const keys = new Set(current);
  const stated = commentsIn(documentOf({ entries: snapshot.entries }));
  const marked = comments.filter((_, i) => stated[i] && isInternal(stated[i], keys));
  return ifChanged(current, new Set([...keys, ...marked.flatMap(internalKeysOf)]));
}

/** The marks once the commit between the call's attachments is undone, which has made `result` of `current`. */
export function internalAfterUndo(
  current: Document,
  result: Document,
  { attachments, internalComments }: CallContext,
): { internalComments: Keys; warnings: string[] } {
  const [before, after] = attachments as [Attachment, Attachment];
  const [earlier, left] = [new Set(before.internalComments), new Set(after.internalComments)];
  const keys = new Set([...(internalComments ?? []), ...[...earlier].filter((key) => !left.has(key))]);
  if (keys.size === 0 && left.size === 0) return { internalComments: undefined, warnings: [] };

  const comments = commentsIn(result);
  const marked = comments.filter((each) => isInternal(each, left) && !isInternal(each, earlier));
  if (marked.length > 0 && before.name !== "replaced") {
    const asLeft = commentsOf(documentOf(readSnapshot(after)));
    for (const comment of marked) {
      if (threadTextOf(comment) !== threadTextOf(asLeft.get(comment.id))) {
        const ids = withReplies(threadRootOf(comment)).map(({ key }) => key);
        throw undoConflict("It would make a comment external whose thread has changed since.", ids);
      }
      for (const key of internalKeysOf(comment)) keys.delete(key);
    }
  }

  // Wording that was internal when it went does not come back external.
  const pending = commentsOf(current);
  const exposed = comments.filter(
    (each) => isInternal(each, earlier) && !isInternal(each, keys) && each.text !== pending.get(each.id)?.text,
  );
  for (const key of exposed.flatMap(internalKeysOf)) keys.add(key);
  return {
    internalComments: ifChanged(internalComments, keys),
    warnings: exposed.map(({ id }) => `Comment ${id} is internal again, as it was when it had this wording.`),
  };
}

const threadTextOf = (comment: Comment | undefined): string =>
  JSON.stringify(comment ? withReplies(threadRootOf(comment)).map(({ text }) => text) : []);

function ifChanged(old: Keys = [], keys: ReadonlySet<string>): Keys {
  return keys.size === old.length && old.every((key) => keys.has(key)) ? undefined : [...keys];
}
