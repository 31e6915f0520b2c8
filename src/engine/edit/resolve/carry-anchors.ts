import type { Element } from "../../../ooxml/element.js";
import type { PendingChange } from "../../index/changes/changes.js";
import { cached } from "../../text/cached.js";
import { wholeTextOf } from "../../wml/atoms.js";
import { markersIn } from "../../wml/discards.js";
import { offsetsIn, pointInCopy } from "../../wml/moved-bookmarks.js";
import type { Point } from "../../wml/point.js";
import { isOnParagraphMark, removes, type Verdict } from "../../wml/tracked-elements.js";
import { markerIdOf, RANGE_MARKERS, TRACKED_RANGES } from "../../wml/vocabulary.js";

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
  return `${marker.name.replace(/(Range)?(Start|End)$|Reference$/, "")} ${markerIdOf(marker)}`;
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
