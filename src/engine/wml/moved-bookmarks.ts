// Where the bookmarks of some paragraphs belong in a copy of them.
import type { Element } from "../../ooxml/element.js";
import { type Atom, atomsOf } from "./atoms.js";
import { isMarker } from "./discards.js";
import { firstContentIn } from "./paragraph-content.js";
import { type Point, pointAfter, pointBefore } from "./point.js";

export interface MovedBookmark {
  readonly start: Element;
  /** Puts these two markers at the same places in the copy. */
  readonly place: (start: Element, end: Element) => void;
}

/** A place in some paragraphs: which of them, and how much of its content comes first. */
type Position = readonly [paragraph: number, weight: number];

/** The parts of a field count too, so that a bookmark stays outside one that it was outside of. */
const weightOf = ({ kind, text, deletion }: Atom): number =>
  deletion?.name === "w:del" || kind === "anchor" ? 0 : text.length || 1;

/** The bookmarks that start in these paragraphs, or just before one. Both lists hold only paragraphs with content. */
export function movedBookmarks(sources: readonly Element[], copies: readonly Element[]): MovedBookmark[] {
  const positions = new Map<Element, Position>();
  const totals = sources.map((paragraph, at) => {
    for (let each = paragraph.previous; each && isMarker(each); each = each.previous) positions.set(each, [at, 0]);
    const { offsets, total: weight } = offsetsIn(paragraph);
    for (const [node, offset] of offsets) if (isMarker(node)) positions.set(node, [at, offset]);
    for (let each = paragraph.next; each && isMarker(each); each = each.next)
      if (each.name === "w:bookmarkEnd") positions.set(each, [at, weight]);
    return weight;
  });
  const markers = (name: string): Element[] => [...positions.keys()].filter((each) => each.name === name);
  const ends = new Map(markers("w:bookmarkEnd").map((end) => [end.attribute("w:id"), end]));
  const pointOf = ([at, weight]: Position, side: "start" | "end"): Point => {
    // Paragraphs whose marks were struck are one in the copy.
    const counterpart = sources.length === copies.length ? at : counterpartOf(at, totals, copies);
    return pointInCopy(copies[counterpart] as Element, weight, totals[at] as number, side);
  };
  return (copies.length > 0 ? markers("w:bookmarkStart") : []).map((start) => {
    const [from, end] = [positions.get(start) as Position, ends.get(start.attribute("w:id"))];
    const to = (end && positions.get(end)) ?? [from[0], totals[from[0]] as number];
    const place = (first: Element, last: Element): void => {
      const opening = pointOf(from, "start");
      opening.parent.insert(first, opening.before);
      const isEmpty = to[0] < from[0] || (to[0] === from[0] && to[1] <= from[1]);
      const closing = isEmpty ? pointAfter(first) : pointOf(to, "end");
      closing.parent.insert(last, closing.before);
    };
    return { start, place };
  });
}

/** How much of a paragraph's content comes before each of its own markers and runs, and how much it has. */
export function offsetsIn(paragraph: Element): { offsets: Map<Element, number>; total: number } {
  const weights = weightsOfRuns(paragraph);
  const offsets = new Map<Element, number>();
  let total = 0;
  for (const node of paragraph.descendants((each) => weights.has(each) || isMarker(each))) {
    if (node.ancestor("w:p") === paragraph) offsets.set(node, total);
    total += weights.get(node) ?? 0;
  }
  return { offsets, total };
}

function weightsOfRuns(paragraph: Element): Map<Element, number> {
  const weights = new Map<Element, number>();
  for (const atom of atomsOf(paragraph)) weights.set(atom.run, (weights.get(atom.run) ?? 0) + weightOf(atom));
  return weights;
}

const sum = (numbers: Iterable<number>): number => [...numbers].reduce((all, each) => all + each, 0);

/** The copy that holds the start of a source's content. */
function counterpartOf(source: number, totals: readonly number[], copies: readonly Element[]): number {
  let rest = sum(totals.slice(0, source));
  const found = copies.findIndex((copy) => {
    rest -= sum(weightsOfRuns(copy).values());
    return rest < 0;
  });
  return found < 0 ? copies.length - 1 : found;
}

/** The place for a marker at an offset of the source. In a copy that differs, a range takes in the whole paragraph. */
export function pointInCopy(copy: Element, weight: number, total: number, side: "start" | "end"): Point {
  if (side === "end" && weight === 0 && total > 0) return { parent: copy, before: firstContentIn(copy) };
  const weights = weightsOfRuns(copy);
  let rest = weight;
  for (const [run, own] of sum(weights.values()) === total ? weights : []) {
    rest -= own;
    if (side === "start" ? rest < 0 : rest <= 0) return (side === "start" ? pointBefore : pointAfter)(run);
  }
  return { parent: copy, before: side === "start" && weight < total ? firstContentIn(copy) : undefined };
}
