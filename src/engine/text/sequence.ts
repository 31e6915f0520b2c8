import { diffArrays } from "diff/lib/diff/array.js";

/** The positions of something that two sequences share. */
export type Pair = readonly [old: number, fresh: number];

/** A stretch of each of two sequences. */
export interface Gap {
  readonly from: number;
  readonly to: number;
  readonly freshFrom: number;
  readonly freshTo: number;
}

export const areaOf = (gap: Gap): number => (gap.to - gap.from) * (gap.freshTo - gap.freshFrom);

/** Anchors nest no deeper in any real text, and each level costs a pass. */
const MOST_DEPTH = 24;
/** Past this many differences, two stretches with no anchor have too little in common for a diff to help. */
const MOST_EDITS = 1000;
/** Below this, a diff of words is exact. Above it, words that occur once cut the texts into smaller pieces first. */
const EXACT_AREA = 250_000;

/**
 * Pairs equal keys at both ends, then those that occur once on each side, and so on between them. It takes time in
 * proportion to the lengths. Gaps of no more than `smallArea` are left for a finer method.
 */
export function stablePairs(
  old: readonly string[],
  fresh: readonly string[],
  smallArea = 0,
  within = wholeGap(old, fresh),
): Pair[] {
  const pairs: Pair[] = [];
  const search = (outer: Gap, depth: number): void => {
    const gap = withoutSameEnds(outer, (i, j) => old[i] === fresh[j]);
    addRun(pairs, outer.from, outer.freshFrom, gap.from - outer.from);
    const anchors = areaOf(gap) > smallArea && depth < MOST_DEPTH ? rising(uniquePairs(old, fresh, gap)) : [];
    if (anchors.length > 0) {
      forEachGap(anchors, gap, (inner, anchor) => {
        if (inner && areaOf(inner) > 0) search(inner, depth + 1);
        if (anchor) pairs.push(anchor);
      });
    }
    addRun(pairs, gap.to, gap.freshTo, outer.to - gap.to);
  };
  search(within, 0);
  return pairs;
}

/** The words that a diff of two texts keeps. */
export function commonWords(old: readonly string[], fresh: readonly string[]): Pair[] {
  return refined(stablePairs(old, fresh, EXACT_AREA), wholeGap(old, fresh), (gap) => commonIn(old, fresh, gap));
}

/** Adds the pairs of `count` consecutive items. */
function addRun(pairs: Pair[], from: number, freshFrom: number, count: number): void {
  for (let i = 0; i < count; i++) pairs.push([from + i, freshFrom + i]);
}

/** What is left of a gap without the items that are the same at its start, and then at its end. */
export function withoutSameEnds(
  { from, to, freshFrom, freshTo }: Gap,
  isSame: (old: number, fresh: number) => boolean,
): Gap {
  for (; from < to && freshFrom < freshTo && isSame(from, freshFrom); freshFrom++) from++;
  for (; from < to && freshFrom < freshTo && isSame(to - 1, freshTo - 1); freshTo--) to--;
  return { from, to, freshFrom, freshTo };
}

export function wholeGap(old: ArrayLike<unknown>, fresh: ArrayLike<unknown>): Gap {
  return { from: 0, to: old.length, freshFrom: 0, freshTo: fresh.length };
}

/** The gap before each pair, and the one after the last. */
export function gapsBetween(pairs: readonly Pair[], outer: Gap): Gap[] {
  return [...pairs, [outer.to, outer.freshTo] as const].map(([to, freshTo], at) => {
    const [from, freshFrom] = pairs[at - 1] ?? [outer.from - 1, outer.freshFrom - 1];
    return { from: from + 1, to, freshFrom: freshFrom + 1, freshTo };
  });
}

/** Visits each pair with the gap before it, if that holds anything, and then the gap after the last. */
export function forEachGap(
  pairs: readonly Pair[],
  outer: Gap,
  visit: (gap: Gap | undefined, next: Pair | undefined) => void,
): void {
  let { from, freshFrom } = outer;
  for (let at = 0; at <= pairs.length; at++) {
    const next = pairs[at];
    const to = next ? next[0] : outer.to;
    const freshTo = next ? next[1] : outer.freshTo;
    visit(from < to || freshFrom < freshTo ? { from, to, freshFrom, freshTo } : undefined, next);
    from = to + 1;
    freshFrom = freshTo + 1;
  }
}

/** The gaps between the pairs that hold anything. */
export function openGaps(pairs: readonly Pair[], outer: Gap): Gap[] {
  const gaps: Gap[] = [];
  forEachGap(pairs, outer, (gap) => gap && gaps.push(gap));
  return gaps;
}

/** The pairs, with those that `refine` finds in each gap between them. */
export function refined(pairs: readonly Pair[], outer: Gap, refine: (gap: Gap) => readonly Pair[]): Pair[] {
  const all: Pair[] = [];
  forEachGap(pairs, outer, (gap, next) => {
    if (gap && areaOf(gap) > 0) for (const pair of refine(gap)) all.push(pair);
    if (next) all.push(next);
  });
  return all;
}

function uniquePairs(old: readonly string[], fresh: readonly string[], gap: Gap): Pair[] {
  const positions = (keys: readonly string[], from: number, to: number): Map<string, number> => {
    const found = new Map<string, number>();
    for (let at = from; at < to; at++) found.set(keys[at] as string, found.has(keys[at] as string) ? -1 : at);
    return found;
  };
  const theirs = positions(fresh, gap.freshFrom, gap.freshTo);
  const pairs: Pair[] = [];
  positions(old, gap.from, gap.to).forEach((at, key) => {
    const freshAt = theirs.get(key) ?? -1;
    if (at >= 0 && freshAt >= 0 && key.trim() !== "") pairs.push([at, freshAt]);
  });
  return pairs;
}

/** Of pairs in order of their old position, the most whose fresh positions rise too. */
export function rising(pairs: readonly Pair[]): Pair[] {
  const tails: number[] = [];
  const previous = pairs.map((pair, at) => {
    const isAbove = (i: number): boolean => (pairs[tails[i] as number] as Pair)[1] >= pair[1];
    const length = at > 0 && isAbove(tails.length - 1) ? firstIndex(tails.length, isAbove) : tails.length;
    tails[length] = at;
    return tails[length - 1];
  });
  const chain: Pair[] = [];
  for (let at = tails.at(-1); at !== undefined; at = previous[at]) chain.push(pairs[at] as Pair);
  return chain.reverse();
}

/** The first index below `length` that passes a test which, once true, stays true. Otherwise `length`. */
export function firstIndex(length: number, test: (index: number) => boolean): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

export interface CommonOptions<T> {
  readonly isSame?: (old: T, fresh: T) => boolean;
  /** With more differences than this, only the items at the two ends are paired. */
  readonly mostEdits?: number;
}

/** A longest common subsequence of a gap. */
export function commonIn<T>(
  old: readonly T[],
  fresh: readonly T[],
  outer: Gap,
  options: CommonOptions<T> = {},
): Pair[] {
  const { isSame = (a: T, b: T): boolean => a === b, mostEdits = MOST_EDITS } = options;
  const gap = withoutSameEnds(outer, (i, j) => isSame(old[i] as T, fresh[j] as T));
  const pairs: Pair[] = [];
  addRun(pairs, outer.from, outer.freshFrom, gap.from - outer.from);
  let { from, freshFrom } = gap;
  const script =
    areaOf(gap) === 0
      ? []
      : diffArrays(old.slice(from, gap.to), fresh.slice(freshFrom, gap.freshTo), {
          comparator: isSame,
          maxEditLength: mostEdits,
        });
  for (const { added, removed, count } of script ?? []) {
    if (!added && !removed) addRun(pairs, from, freshFrom, count);
    if (!added) from += count;
    if (!removed) freshFrom += count;
  }
  addRun(pairs, gap.to, gap.freshTo, outer.to - gap.to);
  return pairs;
}

/** The pairs of a gap, in order, whose scores add up to the most. A score of 0 forbids a pair. */
export function bestIn({ from, to, freshFrom, freshTo }: Gap, score: (old: number, fresh: number) => number): Pair[] {
  const width = freshTo - freshFrom + 1;
  const best = new Float64Array((to - from + 1) * width);
  const bestFrom = (i: number, j: number): number => best[(i - from) * width + j - freshFrom] as number;
  for (let i = to - 1; i >= from; i--) {
    for (let j = freshTo - 1; j >= freshFrom; j--) {
      const paired = score(i, j) + bestFrom(i + 1, j + 1);
      best[(i - from) * width + j - freshFrom] = Math.max(paired, bestFrom(i + 1, j), bestFrom(i, j + 1));
    }
  }
  const pairs: Pair[] = [];
  for (let [i, j] = [from, freshFrom]; i < to && j < freshTo; ) {
    if (bestFrom(i, j) === bestFrom(i + 1, j)) i++;
    else if (bestFrom(i, j) === bestFrom(i, j + 1)) j++;
    else pairs.push([i++, j++]);
  }
  return pairs;
}

/** How many items two lists share at their start, and how many more at their end. */
export function sharedEnds<T>(
  a: ArrayLike<T>,
  b: ArrayLike<T>,
  areAlike?: (a: T, b: T) => boolean,
): [head: number, tail: number] {
  const most = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < most && (a[head] === b[head] || areAlike?.(a[head] as T, b[head] as T))) head++;
  for (let i = a.length - 1, j = b.length - 1; head + tail < most; i--, j--, tail++)
    if (a[i] !== b[j] && !areAlike?.(a[i] as T, b[j] as T)) break;
  return [head, tail];
}
