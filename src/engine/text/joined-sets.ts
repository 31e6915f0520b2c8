/** Items that are joined into sets. Each set goes by one of its items, its leader. */
export class JoinedSets<T> {
  readonly #leaders = new Map<T, T>();

  /** In the order in which they were first named. */
  get items(): Iterable<T> {
    return this.#leaders.keys();
  }

  /** Makes it a set by itself, unless it is in one. */
  add(item: T): void {
    if (!this.#leaders.has(item)) this.#leaders.set(item, item);
  }

  /** The leader of the earlier one leads both. */
  join(earlier: T, later: T): void {
    this.#leaders.set(this.leaderOf(later), this.leaderOf(earlier));
  }

  leaderOf(item: T): T {
    let leader = item;
    for (let up = this.#leaders.get(leader); up && up !== leader; up = this.#leaders.get(leader)) leader = up;
    this.#leaders.set(item, leader);
    return leader;
  }
}
