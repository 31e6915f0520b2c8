// Differences between two lists and between two texts, as JSON. They are part of stored format 2.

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
  const indexesByKey = new Map<string | number, number[]>();
  from.forEach((item, index) => {
    const indexes = indexesByKey.get(keyOf(item));
    if (indexes) indexes.push(index);
    else indexesByKey.set(keyOf(item), [index]);
  });
  const diff: ([number, number] | New)[] = [];
  for (const item of to) {
    const last = diff.at(-1);
    const matches = (index: number): boolean => index < from.length && isSame(from[index] as Item, item);
    if (Array.isArray(last) && matches(last[0] + last[1])) {
      last[1]++;
      continue;
    }
    const start = indexesByKey.get(keyOf(item))?.find(matches);
    diff.push(start === undefined ? describe(item) : [start, 1]);
  }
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
  const most = Math.min(from.length, to.length);
  let [prefix, suffix] = [from === to ? most : 0, 0];
  while (prefix < most && from.charCodeAt(prefix) === to.charCodeAt(prefix)) prefix++;
  while (prefix + suffix < most && from.at(-1 - suffix) === to.at(-1 - suffix)) suffix++;
  return [prefix, suffix, to.slice(prefix, to.length - suffix)];
}

export function applyTextDiff(from: string, [prefix, suffix, middle]: TextDiff): string {
  return from.slice(0, prefix) + middle + from.slice(from.length - suffix);
}
