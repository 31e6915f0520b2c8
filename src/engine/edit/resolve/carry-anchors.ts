import { type Element, element } from "../../../ooxml/element.js";
import type { PendingChange } from "../../index/changes/changes.js";
import { commentsOf, withReplies } from "../../index/comments/threads.js";
import type { Document } from "../../model/document.js";
import { cached } from "../../text/cached.js";
import { atomsOf, isContent, isRun, wholeTextOf } from "../../wml/atoms.js";
import { type Discards, markersIn } from "../../wml/discards.js";
import { simpleFieldOf } from "../../wml/field-scanner.js";
import { fieldElementsIn } from "../../wml/fields.js";
import { offsetsIn, pointInCopy } from "../../wml/moved-bookmarks.js";
import type { Point } from "../../wml/point.js";
import { isOnParagraphMark, removes, type Verdict } from "../../wml/tracked-elements.js";
import { bookmarkNameOf, isEndOf, LAST_EDIT_BOOKMARK, RANGE_MARKERS, TRACKED_RANGES } from "../../wml/vocabulary.js";
import { removeComments } from "../steps/comment-parts.js";

const idOf = (marker: Element): string => marker.attribute("w:id") ?? "";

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
  const lost = new Map(discards.find(({ name }) => name === "w:commentReference").map((l) => [idOf(l.element), l]));
  if (lost.size === 0) return;
  const anchors = new Map<string, Element>();
  for (const root of new Set([...lost.values()].map((each) => each.root))) {
    for (const anchor of root.descendants(({ name }) => name.startsWith("w:comment")))
      anchors.set(`${anchor.name} ${idOf(anchor)}`, anchor);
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

/** Takes the bookmarks and comments of moved paragraphs to the half of the move that stays. */
export function carryAnchors(moves: readonly [Element, PendingChange][], verdict: Verdict): void {
  const halves = new Map<PendingChange, [going: Set<Element>, staying: Set<Element>]>();
  for (const [tracked, change] of moves) {
    const paragraph = tracked.ancestor("w:p");
    if (!paragraph || TRACKED_RANGES.has(tracked.name) || isOnParagraphMark(tracked)) continue;
    if (!halves.has(change)) halves.set(change, [new Set(), new Set()]);
    halves.get(change)?.[removes(tracked, verdict) ? 0 : 1].add(paragraph);
  }
  for (const [going, staying] of halves.values()) {
    const targets = [...staying];
    const stays = anchorsThatStay(going);
    [...going].forEach((from, at) => {
      const to = targets[at] ?? targets.at(-1);
      if (to && to !== from) carry(from, to, stays);
    });
  }
}

/** A range with one end outside these paragraphs keeps its place, since its ends could otherwise pass each other. */
function anchorsThatStay(paragraphs: ReadonlySet<Element>): (anchor: Element) => boolean {
  const unpaired = new Set<string>();
  for (const marker of [...paragraphs].flatMap((paragraph) => markersIn(paragraph)))
    if (!unpaired.delete(rangeKeyOf(marker))) unpaired.add(rangeKeyOf(marker));
  return (anchor) => unpaired.has(rangeKeyOf(anchor));
}

/** Equal for the ends of a range, and for the run of a comment's reference. */
function rangeKeyOf(anchor: Element): string {
  const marker = anchor.child("w:commentReference") ?? anchor;
  return `${marker.name.replace(/(Range)?(Start|End)$|Reference$/, "")} ${idOf(marker)}`;
}

const isCarried = (node: Element): boolean =>
  RANGE_MARKERS.has(node.name) || (node.child("w:commentReference") !== undefined && wholeTextOf(node) === "");

function carry(from: Element, to: Element, stays: (anchor: Element) => boolean): void {
  const { offsets, total } = offsetsIn(from);
  // The end of an empty range goes where its start does.
  const points = new Map<string, Point>();
  const places = [...offsets].flatMap(([node, offset]) => {
    if (!isCarried(node) || stays(node)) return [];
    const side = node.name.endsWith("Start") ? "start" : "end";
    return { node, ...cached(points, `${rangeKeyOf(node)} ${offset}`, () => pointInCopy(to, offset, total, side)) };
  });
  for (const { node, parent, before } of places) parent.insert(node, before);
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
