import { ifDamaged, storeFailure } from "./failure.js";
import { sessionName, tenantPrefix } from "./keys.js";
import { Listeners } from "./listeners.js";
import type { Meta, SessionKey } from "./meta.js";
import { isIntact, recordText } from "./records.js";
import type { Found, Head, PageRequest, ReadOptions, Store, Update, Value } from "./store.js";

const SWEEP_MS = 60_000;

/** One session's data on a medium. The store calls one method at a time. */
export interface LocalSession {
  readonly meta: Meta;
  readonly expiresAt: number;
  has(name: string): boolean;
  read(names: readonly string[]): Promise<Value[]>;
  update(update: Update, expiresAt: number): Promise<void>;
  renew(expiresAt: number): void;
  discard(name: string): Promise<void>;
}

/** Memory or a directory: somewhere that only this process writes. Sessions go by their `sessionName`. */
export interface Medium {
  readonly kind: "memory" | "file";
  find(name: string): Promise<LocalSession | undefined>;
  start(name: string, update: Update, expiresAt: number): Promise<void>;
  remove(name: string): Promise<void>;
  names(): Promise<string[]>;
  /** A quick test that is true for every session that has expired, and for few others. */
  mayHaveExpired(name: string): Promise<boolean>;
  ping(): Promise<void>;
  close(): Promise<void>;
}

/** The store's rules for a medium that one process owns, where a queue for each session makes them atomic. */
export class LocalStore implements Store {
  readonly kind: Medium["kind"];
  readonly #medium: Medium;
  readonly #queues = new Map<string, Promise<unknown>>();
  readonly #listeners = new Listeners();
  readonly #sweeper = setInterval(() => void this.sweep(), SWEEP_MS).unref();

  constructor(medium: Medium) {
    this.#medium = medium;
    this.kind = medium.kind;
  }

  read(key: SessionKey, names: readonly string[], { renew }: ReadOptions = {}): Promise<Found | undefined> {
    return this.#with(sessionName(key), async (session) => {
      if (!session) return undefined;
      if (renew) session.renew(expiryOf(session.meta));
      return { meta: session.meta, expiresAt: session.expiresAt, values: await session.read(names) };
    });
  }

  update(update: Update): Promise<boolean> {
    const { meta, expectedStamp, unless, keepsExpiry } = update;
    return this.#change(meta, async (session, name) => {
      if (session?.meta.stamp === meta.stamp) return true;
      if (session?.meta.stamp !== expectedStamp || (unless !== undefined && session?.has(unless))) return false;
      if (session) await session.update(update, keepsExpiry ? session.expiresAt : expiryOf(meta));
      else await this.#medium.start(name, update, expiryOf(meta));
      return true;
    });
  }

  discard(key: SessionKey, name: string, prefix: string): Promise<void> {
    return this.#with(sessionName(key), async (session) => {
      const [value] = (await session?.read([name])) ?? [];
      if (isIntact(value) && recordText(value.subarray(0, prefix.length)) === prefix) await session?.discard(name);
    });
  }

  /** There is no other process to keep out. */
  async lease(): Promise<boolean> {
    return true;
  }

  delete(key: SessionKey, expectedStamp?: string): Promise<boolean> {
    return this.#change(key, async (session, name) => {
      if (!session || (expectedStamp ?? session.meta.stamp) !== session.meta.stamp) return false;
      await this.#medium.remove(name);
      return true;
    }).catch(ifDamaged(() => this.#medium.remove(sessionName(key)).then(() => true, fail)));
  }

  async list(tenant: string, { after = "", limit }: PageRequest = {}): Promise<Head[]> {
    const prefix = tenantPrefix(tenant);
    const heads: Head[] = [];
    for (const name of await this.#medium.names().catch(fail)) {
      const head = name.startsWith(prefix) ? await this.#head(name).catch(ifDamaged(() => undefined)) : undefined;
      if (head?.meta.tenant === tenant && head.meta.sessionId > after) heads.push(head);
    }
    return heads.sort((a, b) => (a.meta.sessionId < b.meta.sessionId ? -1 : 1)).slice(0, limit);
  }

  async watch(key: SessionKey, listener: () => void): Promise<() => void> {
    return this.#listeners.add(sessionName(key), listener);
  }

  ping(): Promise<void> {
    return this.#medium.ping().catch(fail);
  }

  /** Removes the expired sessions that nobody has asked for. What it cannot read now, it tries again next time. */
  async sweep(): Promise<void> {
    for (const name of await this.#medium.names().catch(() => [])) {
      if (!(await this.#medium.mayHaveExpired(name))) continue;
      await this.#head(name)
        .catch(ifDamaged(() => this.#medium.remove(name)))
        .catch(() => undefined);
    }
  }

  async close(): Promise<void> {
    clearInterval(this.#sweeper);
    await Promise.all(this.#queues.values());
    await this.#medium.close();
  }

  #head(name: string): Promise<Head | undefined> {
    return this.#with(name, async (session) => session && { meta: session.meta, expiresAt: session.expiresAt });
  }

  async #change(key: SessionKey, work: Work<boolean>): Promise<boolean> {
    const name = sessionName(key);
    const changed = await this.#with(name, work);
    if (changed) this.#listeners.notify(name);
    return changed;
  }

  /** Runs work on a session once the work queued before it has ended. */
  #with<T>(name: string, work: Work<T>): Promise<T> {
    const run = async (): Promise<T> => work(await this.#findLive(name), name);
    const result = (this.#queues.get(name)?.then(run) ?? run()).catch(fail);
    const leave = (): void => void (this.#queues.get(name) === tail && this.#queues.delete(name));
    const tail: Promise<void> = result.then(leave, leave);
    this.#queues.set(name, tail);
    return result;
  }

  async #findLive(name: string): Promise<LocalSession | undefined> {
    const session = await this.#medium.find(name);
    if (!session || session.expiresAt > Date.now()) return session;
    await this.#medium.remove(name);
    return undefined;
  }
}

type Work<T> = (session: LocalSession | undefined, name: string) => Promise<T>;

const expiryOf = (meta: Meta): number => Date.now() + 1000 * meta.ttlSeconds;

function fail(thrown: unknown): never {
  throw storeFailure(thrown);
}

/** Adds an entry as the newest of a map that keeps only so many. */
export function addBounded<V>(map: Map<string, V>, key: string, value: V, max: number): void {
  map.delete(key);
  map.set(key, value);
  if (map.size > max) map.delete(map.keys().next().value as string);
}
