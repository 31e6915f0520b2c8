import type { Meta } from "../store/meta.js";
import type { Handle } from "./threads/thread-pool.js";

/** An open document, and the stored commit that it equals. */
export interface Warm {
  readonly handle: Handle;
  readonly meta: Meta;
}

interface Entry extends Warm {
  usedAt: number;
}

/** The cache of open documents by session name, least recently used first. It never evicts one that is in use. */
export class WarmDocuments {
  readonly #entries = new Map<string, Entry>();
  readonly #max: number;
  readonly #isBusy: (name: string) => boolean;

  constructor(max: number, isBusy: (name: string) => boolean) {
    this.#max = max;
    this.#isBusy = isBusy;
  }

  get count(): number {
    return [...this.#entries.values()].filter(({ handle }) => handle.isOpen).length;
  }

  get bytes(): number {
    let bytes = 0;
    for (const { handle } of this.#entries.values()) bytes += handle.retainedBytes;
    return bytes;
  }

  get(name: string): Warm | undefined {
    const entry = this.#entries.get(name);
    this.#entries.delete(name);
    if (!entry?.handle.isOpen) return undefined;
    entry.usedAt = performance.now();
    this.#entries.set(name, entry);
    return entry;
  }

  set(name: string, warm: Warm): void {
    if (this.#entries.get(name)?.handle !== warm.handle) this.drop(name);
    this.#entries.set(name, { ...warm, usedAt: performance.now() });
    this.trim();
  }

  /** Takes a later meta of the same commit, so that the next write's compare-and-set expects the right stamp. */
  refresh(name: string, meta: Meta): void {
    const entry = this.#entries.get(name);
    if (entry?.meta.commitId === meta.commitId) this.#entries.set(name, { ...entry, meta });
  }

  /** The document, if nobody has used it for so long. Asking does not count as a use. */
  idle(name: string, idleMs: number): Warm | undefined {
    const entry = this.#entries.get(name);
    return entry && performance.now() - entry.usedAt >= idleMs ? entry : undefined;
  }

  /** Least recently used first. */
  names(): string[] {
    return [...this.#entries.keys()];
  }

  drop(name: string): void {
    this.#entries.get(name)?.handle.close();
    this.#entries.delete(name);
  }

  /** Documents in use can take the cache past its size, until this is called again. */
  trim(): void {
    this.#evictWhile(() => this.#entries.size > this.#max);
  }

  /** Returns how many bytes were given up, which is fewer than asked for if no more can go. */
  evictBytes(bytes: number): number {
    return this.#evictWhile((_, freed) => freed < bytes);
  }

  #evictWhile(shouldEvict: (entry: Entry, freed: number) => boolean): number {
    let freed = 0;
    for (const [name, entry] of this.#entries) {
      if (!shouldEvict(entry, freed)) break;
      if (this.#isBusy(name)) continue;
      freed += entry.handle.retainedBytes;
      this.drop(name);
    }
    return freed;
  }
}
