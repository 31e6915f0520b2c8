// The bookmarks and comments whose text a decision takes away.

import { type Element, element } from "../../../ooxml/element.js";
import { commentsOf, withReplies } from "../../index/comments/threads.js";
import type { Document } from "../../model/document.js";
import { atomsOf, isContent, isRun } from "../../wml/atoms.js";
import { type Discards, markersIn } from "../../wml/discards.js";
import { simpleFieldOf } from "../../wml/field-scanner.js";
import { fieldElementsIn } from "../../wml/fields.js";
import { bookmarkNameOf, isEndOf, LAST_EDIT_BOOKMARK, markerIdOf } from "../../wml/vocabulary.js";
import { removeComments } from "../steps/comment-parts.js";

/** The element after this one in document order, short of entering it. */
function following(node: Element | undefined): Element | undefined {
  return node && (node.next ?? following(node.parent));
}

/** The end of the range that a marker starts, if there is nothing between the two. */
function endIfEmpty(start: Element): Element | undefined {
  for (let node = following(start); node; node = (isRun(node) ? undefined : node.first) ?? following(node)) {
    if (isEndOf(node, start)) return node;
    if (isRun(node) && atomsOf(node).some(isContent)) break;
  }
  return undefined;
}

/** The bookmarks that start in what is about to go and still surround something. */
export function bookmarksAtRisk(removed: readonly Element[]): Element[] {
  const starts = removed.flatMap((each) => markersIn(each)).filter(({ name }) => name === "w:bookmarkStart");
  return [...new Set(starts)].filter((start) => !endIfEmpty(start));
}

/** A bookmark goes with all of its text, or a reference to it would silently name the next clause. Returns warnings. */
export function removeEmptiedBookmarks(document: Document, watched: readonly Element[], discards: Discards): string[] {
  const names = new Set<string>();
  for (const start of watched) {
    const end = discards.displaced.has(start) && endIfEmpty(start);
    if (!end) continue;
    names.add(bookmarkNameOf(start));
    start.remove();
    end.remove();
  }
  names.delete(LAST_EDIT_BOOKMARK);
  if (names.size === 0) return [];
  const words = document.stories.flatMap(({ part }) => referredNamesIn(part.root));
  const stranded = [...new Set(words.filter((word) => word && names.has(word.toLowerCase())))];
  if (stranded.length === 0) return [];
  return [
    `References still point at text that is now gone (${stranded.slice(0, 5).join(", ")}). Call /document/check-references to find them.`,
  ];
}

/** A comment that loses its reference keeps it if any of its text is left, and otherwise goes whole. */
export function repairCommentAnchors(document: Document, discards: Discards): void {
  const lost = new Map(
    discards.find(({ name }) => name === "w:commentReference").map((l) => [markerIdOf(l.element), l]),
  );
  if (lost.size === 0) return;
  const anchors = new Map<string, Element>();
  for (const root of new Set([...lost.values()].map((each) => each.root))) {
    for (const anchor of root.descendants(({ name }) => name.startsWith("w:comment")))
      anchors.set(`${anchor.name} ${markerIdOf(anchor)}`, anchor);
  }
  const gone: string[] = [];
  for (const [id, { element: reference }] of lost) {
    const [start, end] = ["Start", "End"].map((edge) => anchors.get(`w:commentRange${edge} ${id}`));
    if (anchors.has(`w:commentReference ${id}`)) continue;
    if (start && end && !endIfEmpty(start)) {
      if (!end.ancestor("w:p")) paragraphBefore(end)?.insert(end);
      end.addAfter(element("w:r", {}, [reference]));
    } else {
      start?.remove();
      end?.remove();
      gone.push(id);
    }
  }
  const comments = gone.flatMap((id) => commentsOf(document).get(id) ?? []);
  if (comments.length > 0) removeComments(document, comments.flatMap(withReplies));
}

function paragraphBefore(node: Element): Element | undefined {
  for (let before = node.previous; before; before = before.previous) {
    const last = before.name === "w:p" ? before : before.descendants("w:p").at(-1);
    if (last) return last;
  }
  return node.parent && paragraphBefore(node.parent);
}

/**
 * Every word in a part that could name a bookmark: in the code of a field that is not struck, or as a link's anchor.
 */
function referredNamesIn(root: Element): string[] {
  const complex = [...fieldElementsIn([root]).fields].flatMap(([field, parts]) =>
    parts.some(({ name }) => name === "w:instrText") ? field : [],
  );
  const fields = [...complex, ...root.descendants("w:fldSimple").map(simpleFieldOf)];
  const anchors = root.descendants("w:hyperlink").flatMap((link) => link.attribute("w:anchor") ?? []);
  return [...fields.flatMap(({ instruction }) => instruction.words), ...anchors];
}
