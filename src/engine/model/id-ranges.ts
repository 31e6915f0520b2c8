// Some programs, such as Google Docs, count a file's paragraph ids up from a fixed start, so each draft gives the same
// ids to other paragraphs. A few ranges remember all such ids. Random ones do not recur, and are not remembered.
import { joinedRanges } from "../text/spans.js";

export type IdRange = readonly [first: number, last: number];

/** Ids this close were counted. A range reaches as far past its ends, for the paragraphs that were deleted there. */
const REACH = 1024;
const MOST_RANGES = 32;

/** The ranges in which these ids lie close together. */
export function countedRangesOf(paragraphIds: readonly string[]): IdRange[] {
  const ids = Uint32Array.from(paragraphIds, (id) => Number.parseInt(id, 16)).sort();
  const close = [...ids].filter((id, i) => id - (ids[i - 1] ?? 0) <= REACH);
  return joinRanges(close.map((id) => [Math.max(0, id - 2 * REACH), id + REACH]));
}

/** The same ids, in order and in a bounded number of ranges. To keep to that, it takes in ids between them. */
export function joinRanges(ranges: readonly IdRange[], gap = 1): IdRange[] {
  const joined = joinedRanges(ranges, gap);
  return joined.length > MOST_RANGES ? joinRanges(joined, 2 * gap) : joined;
}

export function isInRanges(ranges: readonly IdRange[], paragraphId: string): boolean {
  const id = Number.parseInt(paragraphId, 16);
  return ranges.some(([first, last]) => first <= id && id <= last);
}
