import type { RecordEntry, Summary } from "./journal.js";

/** Where each of a session's records is, and how much of each file they use. */
export class RecordIndex {
  readonly #entries = new Map<string, RecordEntry>();
  readonly #liveBytes = new Map<string, number>();

  get size(): number {
    return this.#entries.size;
  }

  get(name: string): RecordEntry | undefined {
    return this.#entries.get(name);
  }

  entries(): RecordEntry[] {
    return [...this.#entries.values()];
  }

  /** Bytes with two names count twice. */
  liveBytesIn(file: string): number {
    return this.#liveBytes.get(file) ?? 0;
  }

  apply({ put, remove }: Summary): void {
    for (const name of remove) {
      this.#count(this.#entries.get(name), -1);
      this.#entries.delete(name);
    }
    for (const entry of put) {
      this.#count(this.#entries.get(entry[0]), -1);
      this.#count(entry, 1);
      this.#entries.set(entry[0], entry);
    }
  }

  #count(entry: RecordEntry | undefined, sign: number): void {
    if (entry) this.#liveBytes.set(entry[1], this.liveBytesIn(entry[1]) + sign * entry[3]);
  }
}
