// Differences between two lists and between two texts, as JSON. They are part of stored format 2.
import { grouped } from "../engine/text/grouped.js";
import { wholeGap, withoutSameEnds } from "../engine/text/sequence.js";

/** A list, as stretches of an earlier list and descriptions of the items that it lacks. */
export type ListDiff<New extends object> = readonly ([start: number, count: number] | New)[];

/** A text, as so many characters from each end of an earlier text, and what stands between them. */
export type TextDiff = readonly [prefix: number, suffix: number, middle: string];

export interface ListRules<Item, New> {
  /** Items that are the same have the same key. */
  keyOf(item: Item): string | number;
  isSame(a: Item, b: Item): boolean;
  /** Called for the new items in order. Its result must not be an array. */
  describe(item: Item): New;
}

export function diffLists<Item, New extends object>(
  from: readonly Item[],
  to: readonly Item[],
  { keyOf, isSame, describe }: ListRules<Item, New>,
): ListDiff<New> {
  const gap = withoutSameEnds(wholeGap(from, to), (i, j) => isSame(from[i] as Item, to[j] as Item));
  const indexesByKey = grouped(
    Array.from({ length: gap.to - gap.from }, (_, i) => gap.from + i),
    (index) => keyOf(from[index] as Item),
  );
  const diff: ([number, number] | New)[] = gap.from > 0 ? [[0, gap.from]] : [];
  for (const item of to.slice(gap.freshFrom, gap.freshTo)) {
    const last = diff.at(-1);
    const matches = (index: number): boolean => index < from.length && isSame(from[index] as Item, item);
    if (Array.isArray(last) && matches(last[0] + last[1])) {
      last[1]++;
      continue;
    }
    const start = indexesByKey.get(keyOf(item))?.find(matches);
    diff.push(start === undefined ? describe(item) : [start, 1]);
  }
  if (gap.to < from.length) diff.push([gap.to, from.length - gap.to]);
  return diff;
}

export function applyListDiff<Item, New extends object>(
  from: readonly Item[],
  diff: ListDiff<New>,
  build: (described: New) => Item,
): Item[] {
  const list: Item[] = [];
  for (const step of diff) {
    if (Array.isArray(step)) for (let i = 0; i < step[1]; i++) list.push(from[step[0] + i] as Item);
    else list.push(build(step));
  }
  return list;
}

export function diffTexts(from: string, to: string): TextDiff {
  if (from === to) return [from.length, 0, ""];
  const gap = withoutSameEnds(wholeGap(from, to), (i, j) => from.charCodeAt(i) === to.charCodeAt(j));
  return [gap.from, from.length - gap.to, to.slice(gap.freshFrom, gap.freshTo)];
}

export function applyTextDiff(from: string, [prefix, suffix, middle]: TextDiff): string {
  return from.slice(0, prefix) + middle + from.slice(from.length - suffix);
}
