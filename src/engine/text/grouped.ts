/** Items by their key, in order. Those whose key is empty are left out. */
export function grouped<T, Key = string>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else if (key !== "") groups.set(key, [item]);
  }
  return groups;
}

/** Cuts a list before each item that does not go on from the one before it. */
export function consecutive<T>(items: readonly T[], goesOn: (previous: T, item: T) => boolean): [T, ...T[]][] {
  const runs: [T, ...T[]][] = [];
  items.forEach((item, at) => {
    if (at > 0 && goesOn(items[at - 1] as T, item)) runs.at(-1)?.push(item);
    else runs.push([item]);
  });
  return runs;
}

export function areEqualMaps<K, V>(
  a: ReadonlyMap<K, V>,
  b: ReadonlyMap<K, V>,
  areEqual: (a: V, b: V) => boolean = Object.is,
): boolean {
  return a.size === b.size && [...a].every(([key, value]) => b.has(key) && areEqual(value, b.get(key) as V));
}

/** How many searches cost about as much as grouping does. */
const MOST_SEARCHES = 24;

/** The same groups for a long list that may be asked for few of them. It searches until grouping would have paid. */
export class Groups<T> {
  #groups = new Map<string, T[]>();
  #isComplete = false;

  constructor(
    private readonly items: readonly T[],
    private readonly keyOf: (item: T) => string,
  ) {}

  get(key: string): readonly T[] {
    if (!this.#isComplete && key !== "" && !this.#groups.has(key)) {
      this.#isComplete = this.#groups.size === MOST_SEARCHES;
      if (this.#isComplete) this.#groups = grouped(this.items, this.keyOf);
      else
        this.#groups.set(
          key,
          this.items.filter((item) => this.keyOf(item) === key),
        );
    }
    return this.#groups.get(key) ?? [];
  }
}

/** Adds one to a key's count, and gives the new count. */
export function countUp<Key>(counts: Map<Key, number>, key: Key): number {
  const count = (counts.get(key) ?? 0) + 1;
  counts.set(key, count);
  return count;
}
