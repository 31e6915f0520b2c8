import { firstIndex } from "../engine/text/sequence.js";
import type { SessionKey } from "./meta.js";

export interface CatalogEntry {
  /** The session's `sessionName`. */
  readonly name: string;
  /** Undefined if the session is too damaged to tell. */
  readonly key: SessionKey | undefined;
  /** When to look whether it has expired. */
  readonly expiresAt: number;
}

/** Which sessions there are, so that a page or a sweep need not look at them all. The medium has the last word. */
export class Catalog {
  readonly #entries = new Map<string, CatalogEntry>();
  /** Each tenant's session ids, in order. */
  readonly #ids = new Map<string, string[]>();

  has(name: string): boolean {
    return this.#entries.has(name);
  }

  set({ name, key, expiresAt }: CatalogEntry): void {
    const known = this.#entries.get(name)?.key;
    // The key is copied, as it may be a whole meta.
    this.#entries.set(name, {
      name,
      key: known ?? (key && { tenant: key.tenant, sessionId: key.sessionId }),
      expiresAt,
    });
    if (known || !key) return;
    const ids = this.#ids.get(key.tenant) ?? [];
    ids.splice(countUpTo(ids, key.sessionId), 0, key.sessionId);
    this.#ids.set(key.tenant, ids);
  }

  delete(name: string): void {
    const key = this.#entries.get(name)?.key;
    this.#entries.delete(name);
    const ids = key && this.#ids.get(key.tenant);
    ids?.splice(countUpTo(ids, (key as SessionKey).sessionId) - 1, 1);
  }

  /** The tenant's first id that sorts after this one. */
  idAfter(tenant: string, sessionId: string): string | undefined {
    const ids = this.#ids.get(tenant) ?? [];
    return ids[countUpTo(ids, sessionId)];
  }

  namesDueBy(time: number): string[] {
    return [...this.#entries.values()].filter(({ expiresAt }) => expiresAt <= time).map(({ name }) => name);
  }
}

/** How many of the sorted ids are this one or come before it. */
function countUpTo(ids: readonly string[], id: string): number {
  return firstIndex(ids.length, (index) => (ids[index] as string) > id);
}
