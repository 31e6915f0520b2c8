import type { Element } from "../../ooxml/element.js";
import { isRun } from "./atoms.js";
import { isMarker, markersIn } from "./discards.js";
import { isEndOf, isEquation, outermost } from "./vocabulary.js";

const isInline = ({ name }: Element): boolean => name !== "w:pPr";

/** A paragraph's children, without its properties. */
export const contentIn = (paragraph: Element): Element[] => paragraph.children.filter(isInline);

export function firstContentIn(paragraph: Element): Element | undefined {
  let child = paragraph.first;
  while (child && !isInline(child)) child = child.next;
  return child;
}

/**
 * Joins a paragraph whose mark is gone to the paragraph or table after it: `content` moves to the start of that, and
 * the caller removes the emptied paragraph. Returns false, and changes nothing, where the mark has to stay: at the end
 * of a flow, or before a table if the paragraph `hasText`.
 */
export function joinToNext(
  paragraph: Element,
  next: Element | undefined,
  hasText: boolean,
  content = [...contentIn(paragraph), ...rangeEndsAfter(paragraph)],
): boolean {
  if (!next || (next.name !== "w:p" && hasText)) return false;
  const target = next.name === "w:p" ? next : outermost(next, ["w:p"])[0];
  const first = target && firstContentIn(target);
  for (const child of content) target?.insert(child, first);
  return true;
}

/** The ends, just after a paragraph, of the ranges that start in it. Its content must not pass them. */
export function rangeEndsAfter(paragraph: Element): Element[] {
  const between: Element[] = [];
  for (let each = paragraph.next; each && isMarker(each); each = each.next) between.push(each);
  return between.filter((end) => markersIn(paragraph).some((start) => isEndOf(end, start)));
}

/** Whether an element's children lie in a paragraph. */
export const holdsInline = (parent: Element): boolean => parent.name === "w:p" || parent.ancestor("w:p") !== undefined;

/** Whether new content of a paragraph goes whole into an insertion. A link or the like must lie around one. */
export const isTrackedWhole = (child: Element): boolean => isRun(child) || isEquation(child) || child.name === "w:sdt";
