import type { Span } from "./patterns.js";

export const spansOverlap = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

export const spanHolds = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;

/** Ranges in order, with those joined that are no further apart than `gap`. */
export function joinedRanges(ranges: readonly (readonly [number, number])[], gap: number): [number, number][] {
  const joined: [number, number][] = [];
  for (const [first, last] of ranges.toSorted(([a], [b]) => a - b)) {
    const previous = joined.at(-1);
    if (previous && first - previous[1] <= gap) previous[1] = Math.max(previous[1], last);
    else joined.push([first, last]);
  }
  return joined;
}
