import { type Element, element } from "../../../ooxml/element.js";
import { anchorElements } from "../../index/comments/comment-anchors.js";
import { startsWithMark } from "../../index/comments/internal-mark.js";
import { type Comment, withReplies } from "../../index/comments/threads.js";
import type { Document } from "../../model/document.js";
import { cached } from "../../text/cached.js";
import { Discards, removeFromRun } from "../../wml/discards.js";
import { valued } from "../../wml/properties.js";
import { PARAGRAPH_ID, paraIdOf } from "../../wml/vocabulary.js";
import type { FeatureState } from "../transaction/feature-state.js";
import type { Transaction } from "../transaction/transaction.js";
import { referenceRun } from "./comment-range.js";
import { markRun } from "./internal-mark.js";
import { readNewText, splitAtBreaks } from "./new-text.js";
import { partFor } from "./parts.js";
import { newRuns } from "./runs.js";
import { noteWritten } from "./set-internal.js";
import { removeUnusedLinks } from "./unused-links.js";

const EXTENDED = {
  root: "w15:commentsEx",
  type: "http://schemas.microsoft.com/office/2011/relationships/commentsExtended",
};

/** The comment that the transaction last made or changed. */
export const lastCommentId: FeatureState<string | undefined> = { initial: () => undefined };

export function commentParagraphs(tx: Transaction, text: string): Element[] {
  const { document } = tx;
  const style = document.styles.find("annotation text", "paragraph");
  return splitAtBreaks(readNewText(text)).map((content, i) =>
    element("w:p", { [PARAGRAPH_ID]: tx.newParagraphId() }, [
      style && element("w:pPr", {}, [valued("w:pStyle", style.id)]),
      i === 0 ? referenceRun(document, element("w:annotationRef")) : undefined,
      // A mark that the caller typed is part of the text, and one is left out when that is read.
      i === 0 && startsWithMark(text) ? markRun() : undefined,
      ...newRuns(tx, content, undefined),
    ]),
  );
}

/** Adds a comment's body, and returns its id. The caller anchors it. */
export function addComment(tx: Transaction, text: string, thread?: Comment): string {
  const { document } = tx;
  const id = tx.newCommentId();
  const paragraphs = commentParagraphs(tx, text);
  const initials = Array.from(tx.call.author.name.matchAll(/(?<=^|\s)\p{L}/gu))
    .slice(0, 3)
    .join("")
    .toUpperCase();
  partFor(document, "comments").root.insert(
    element("w:comment", { "w:id": id, ...tx.signature, "w:initials": initials }, paragraphs),
  );
  if (thread) {
    extensionOf(tx, thread.key);
    extensionOf(tx, paraIdOf(paragraphs.at(-1) as Element))
      .set("w15:paraIdParent", thread.key)
      .set("w15:done", thread.isResolved ? "1" : "0");
  }
  noteWritten(tx, thread?.id ?? id, text);
  tx.set(lastCommentId, id);
  return id;
}

const extensions: FeatureState<Map<string | undefined, Element>> = {
  initial: ({ document }) => {
    const { root } = partFor(document, "commentsExtended", EXTENDED);
    return new Map(root.children.reverse().map((entry) => [entry.attribute("w15:paraId")?.toUpperCase(), entry]));
  },
  endsAtFlush: true,
};

/** The record of a comment's thread and state, made if there is none. */
function extensionOf(tx: Transaction, key: string): Element {
  return cached(tx.get(extensions), key, () => {
    const entry = element("w15:commentEx", { "w15:paraId": key, "w15:done": "0" });
    partFor(tx.document, "commentsExtended").root.insert(entry);
    return entry;
  });
}

export function setResolved(tx: Transaction, thread: Comment, isResolved: boolean): void {
  if (thread.isResolved === isResolved) return;
  for (const { key } of withReplies(thread)) extensionOf(tx, key).set("w15:done", isResolved ? "1" : "0");
}

/** Removes comments from the text and from every part that mentions them, with their links and pictures. */
export function removeComments(document: Document, comments: readonly Comment[]): void {
  for (const anchor of anchorElements(document, new Set(comments.map(({ id }) => id)))) removeFromRun(anchor);
  const discards = new Discards();
  for (const { unit } of comments) discards.drop(unit);
  removeUnusedLinks(document, discards);
  const drop = (kind: string, attribute: string, values: ReadonlySet<string | undefined>): Element[] => {
    const name = document.partName(kind);
    const entries = name ? document.pkg.open(name).root.children : [];
    const gone = entries.filter((entry) => values.has(entry.attribute(attribute)?.toUpperCase()));
    for (const entry of gone) entry.remove();
    return gone;
  };
  const keys = new Set(comments.map(({ key }) => key));
  drop("commentsExtended", "w15:paraId", keys);
  const durableIds = drop("commentsIds", "w16cid:paraId", keys).map((entry) =>
    entry.attribute("w16cid:durableId")?.toUpperCase(),
  );
  drop("commentsExtensible", "w16cex:durableId", new Set(durableIds));
}
