import { failAsStore } from "./failure.js";
import type { LinkEntry, LinkStore } from "./link-store.js";

export interface PlacedEntry extends LinkEntry {
  readonly group: string;
}

/** Memory or a directory, for the bytes of links. */
export interface LinkMedium {
  /** Every entry that an earlier process left. */
  survey(): Promise<PlacedEntry[]>;
  write(entry: PlacedEntry, bytes: Uint8Array): Promise<void>;
  read(entry: PlacedEntry): Promise<Uint8Array | undefined>;
  remove(entry: PlacedEntry): Promise<void>;
}

type Groups = Map<string, Map<string, PlacedEntry>>;

/** The links of a medium that one process owns. Changes take turns, which makes them atomic. */
export class LocalLinks implements LinkStore {
  readonly #medium: LinkMedium;
  #groups: Promise<Groups> | undefined;
  #lastChange: Promise<unknown> = Promise.resolve();

  constructor(medium: LinkMedium) {
    this.#medium = medium;
  }

  add(group: string, name: string, bytes: Uint8Array, expiresAt: number): Promise<boolean> {
    return this.#change(async (groups) => {
      if (groups.get(group)?.has(name)) return false;
      const entry = { group, name, size: bytes.length, expiresAt };
      await this.#medium.write(entry, bytes);
      enter(groups, entry);
      return true;
    });
  }

  async read(group: string, name: string): Promise<Uint8Array | undefined> {
    const entry = (await this.#surveyed()).get(group)?.get(name);
    return entry && this.#medium.read(entry).catch(failAsStore);
  }

  async list(group: string): Promise<LinkEntry[]> {
    return [...((await this.#surveyed()).get(group)?.values() ?? [])];
  }

  remove(group: string, names: readonly string[]): Promise<void> {
    return this.#change(async (groups) => {
      for (const entry of names.flatMap((name) => groups.get(group)?.get(name) ?? [])) await this.#drop(groups, entry);
    });
  }

  /** Removes the entries that have expired. */
  sweep(): Promise<void> {
    return this.#change(async (groups) => {
      const all = [...groups.values()].flatMap((entries) => [...entries.values()]);
      for (const entry of all.filter(({ expiresAt }) => expiresAt <= Date.now())) await this.#drop(groups, entry);
    });
  }

  async #drop(groups: Groups, entry: PlacedEntry): Promise<void> {
    await this.#medium.remove(entry);
    const entries = groups.get(entry.group);
    entries?.delete(entry.name);
    if (entries?.size === 0) groups.delete(entry.group);
  }

  #change<T>(work: (groups: Groups) => Promise<T>): Promise<T> {
    const result = this.#lastChange.then(async () => work(await this.#surveyed())).catch(failAsStore);
    this.#lastChange = result.catch(() => undefined);
    return result;
  }

  #surveyed(): Promise<Groups> {
    this.#groups ??= this.#medium.survey().then(
      (entries) => entries.reduce(enter, new Map()),
      (thrown) => {
        this.#groups = undefined;
        return failAsStore(thrown);
      },
    );
    return this.#groups;
  }
}

function enter(groups: Groups, entry: PlacedEntry): Groups {
  return groups.set(entry.group, (groups.get(entry.group) ?? new Map()).set(entry.name, entry));
}
