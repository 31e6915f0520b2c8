import { setImmediate as nextTurn } from "node:timers/promises";
import type { MorphError } from "../errors/morph-error.js";
import { Catalog, type CatalogEntry } from "./catalog.js";
import { failAsStore, ifDamaged, ignore, isDamage } from "./failure.js";
import { sessionName } from "./keys.js";
import { Listeners } from "./listeners.js";
import { type LinkMedium, LocalLinks } from "./local-links.js";
import type { Meta, SessionKey } from "./meta.js";
import type { Log } from "./open-store.js";
import { isIntact, recordText } from "./records.js";
import type { Found, Head, ReadOptions, SessionPageRequest, Store, Update, Value } from "./store.js";

const SWEEP_MS = 60_000;

/** A walk over many sessions lets other work run after this many. */
const SESSIONS_PER_TURN = 64;

/** One session's data on a medium. The store calls one method at a time. */
export interface LocalSession extends Head {
  has(name: string): boolean;
  read(names: readonly string[]): Promise<Value[]>;
  update(update: Update, expiresAt: number): Promise<void>;
  /** Does nothing where the medium cannot be written. */
  renew(expiresAt: number): void;
  discard(name: string): Promise<void>;
  /** Whether enough of its room is dead for `compact` to be worth its cost. */
  readonly isWasteful?: boolean;
  compact?(): Promise<void>;
}

/** Memory or a directory: somewhere that only this process writes. Sessions go by their `sessionName`. */
export interface Medium {
  readonly kind: "memory" | "file";
  readonly links: LinkMedium;
  find(name: string): Promise<LocalSession | undefined>;
  /** Cheaper than `find`, and it migrates nothing. */
  head(name: string): Promise<Head | undefined>;
  start(name: string, update: Update, expiresAt: number): Promise<void>;
  remove(name: string): Promise<void>;
  /** Every session that an earlier process may have left. */
  survey(): Promise<Iterable<CatalogEntry>>;
  /** The latest time at which a session that cannot be read may expire. */
  expiryOfDamaged(name: string): number;
  ping(): Promise<void>;
  close(): Promise<void>;
}

/** The store's rules for a medium that one process owns, where a queue for each session makes them atomic. */
export class LocalStore implements Store {
  readonly kind: Medium["kind"];
  readonly links: LocalLinks;
  readonly #medium: Medium;
  readonly #log: Log;
  readonly #queues = new Map<string, Promise<unknown>>();
  readonly #listeners = new Listeners();
  readonly #catalog = new Catalog();
  readonly #sweeper = setInterval(() => void this.sweep(), SWEEP_MS).unref();
  #survey: Promise<void> | undefined;
  #isClosed = false;

  constructor(medium: Medium, log: Log) {
    this.#medium = medium;
    this.#log = log;
    this.kind = medium.kind;
    this.links = new LocalLinks(medium.links);
  }

  read(key: SessionKey, names: readonly string[], { renew }: ReadOptions = {}): Promise<Found | undefined> {
    return this.#with(sessionName(key), async (session) => {
      if (!session) return undefined;
      if (renew) session.renew(expiryOf(session.meta));
      return { meta: session.meta, expiresAt: session.expiresAt, values: await session.read(names) };
    });
  }

  async update(update: Update): Promise<boolean> {
    const { meta, expectedStamp, unless, keepsExpiry } = update;
    const name = sessionName(meta);
    const isStored = await this.#with(name, async (session) => {
      if (session?.meta.stamp === meta.stamp) return true;
      if (session?.meta.stamp !== expectedStamp || (unless !== undefined && session?.has(unless))) return false;
      const expiresAt = session && keepsExpiry ? session.expiresAt : expiryOf(meta);
      await (session ? session.update(update, expiresAt) : this.#medium.start(name, update, expiresAt));
      this.#catalog.set({ name, key: meta, expiresAt });
      // It takes a later turn, so that this update is answered first.
      if (session?.isWasteful) this.#with(name, compact).catch(ignore);
      return true;
    });
    if (isStored) this.#listeners.notify(name);
    return isStored;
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

  async delete(key: SessionKey, expectedStamp?: string): Promise<boolean> {
    const name = sessionName(key);
    const isDeleted = await this.#inTurn(name, async () => {
      const isMeant =
        expectedStamp === undefined
          ? await this.#live(name, this.#medium.head(name)).then(
              Boolean,
              ifDamaged(() => true),
            )
          : (await this.#live(name, this.#medium.find(name)))?.meta.stamp === expectedStamp;
      if (isMeant) await this.#remove(name);
      return isMeant;
    });
    if (isDeleted) this.#listeners.notify(name);
    return isDeleted;
  }

  async list(tenant: string, { after = "", limit = Infinity }: SessionPageRequest = {}): Promise<Head[]> {
    await this.#surveyed();
    const heads: Head[] = [];
    let sessionId = this.#catalog.idAfter(tenant, after);
    for (let seen = 1; sessionId !== undefined && heads.length < limit; seen++) {
      const head = await this.#head(sessionName({ tenant, sessionId })).catch(skipUnreadable);
      if (head) heads.push({ meta: head.meta, expiresAt: head.expiresAt });
      if (seen % SESSIONS_PER_TURN === 0) await nextTurn();
      sessionId = this.#catalog.idAfter(tenant, sessionId);
    }
    return heads;
  }

  async watch(key: SessionKey, listener: () => void): Promise<() => void> {
    return this.#listeners.add(sessionName(key), listener);
  }

  ping(): Promise<void> {
    return this.#medium.ping().catch(failAsStore);
  }

  /** Removes the expired links, and sessions that nobody has asked for. What it cannot read now, it tries again next time. */
  async sweep(): Promise<void> {
    await this.links.sweep().catch(ignore);
    await this.#surveyed().catch(ignore);
    for (const name of this.#catalog.namesDueBy(Date.now())) {
      await nextTurn();
      if (!this.#isClosed) await this.#head(name).catch(ignore);
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearInterval(this.#sweeper);
    while (this.#queues.size > 0) await Promise.all(this.#queues.values());
    await this.links.sweep().catch(ignore);
    await this.#medium.close();
  }

  /** Resolves once the catalog has the sessions of earlier processes. */
  #surveyed(): Promise<void> {
    const survey = async (): Promise<void> => {
      let seen = 0;
      for (const entry of await this.#medium.survey()) {
        if (!this.#catalog.has(entry.name)) this.#catalog.set(entry);
        if (++seen % SESSIONS_PER_TURN === 0) await nextTurn();
      }
    };
    this.#survey ??= survey().catch((thrown) => {
      this.#survey = undefined;
      failAsStore(thrown);
    });
    return this.#survey;
  }

  #head(name: string): Promise<Head | undefined> {
    return this.#inTurn(name, async () => {
      const head = await this.#live(name, this.#medium.head(name));
      // A crash in an upload or a removal may have left files.
      if (!head && this.#catalog.has(name)) await this.#remove(name).catch(ignore);
      return head;
    });
  }

  #with<T>(name: string, work: (session: LocalSession | undefined) => Promise<T>): Promise<T> {
    return this.#inTurn(name, async () => work(await this.#live(name, this.#medium.find(name))));
  }

  /** Runs work on a session once the work queued before it has ended. */
  #inTurn<T>(name: string, work: () => Promise<T>): Promise<T> {
    const result = (this.#queues.get(name) ?? Promise.resolve()).then(work).catch(failAsStore);
    const leave = (): void => void (this.#queues.get(name) === tail && this.#queues.delete(name));
    const tail: Promise<void> = result.then(leave, leave);
    this.#queues.set(name, tail);
    return result;
  }

  /** What the medium found, unless it has expired. Then it is removed, or hidden until it can be. */
  async #live<T extends Head>(name: string, finding: Promise<T | undefined>): Promise<T | undefined> {
    let found: T | undefined;
    try {
      found = await finding;
      if (found) this.#catalog.set({ name, key: found.meta, expiresAt: found.expiresAt });
      if (!found || found.expiresAt > Date.now()) return found;
    } catch (error) {
      if (!isDamage(error) || this.#medium.expiryOfDamaged(name) > Date.now()) throw error;
    }
    const { tenant, sessionId, hasUnexportedWork } = found?.meta ?? {};
    const fields = found ? { tenant, sessionId, hasUnexportedWork } : { directory: name };
    await this.#remove(name).then(() => this.#log.info(fields, "session expired"), ignore);
    return undefined;
  }

  async #remove(name: string): Promise<void> {
    await this.#medium.remove(name);
    this.#catalog.delete(name);
  }
}

async function compact(session: LocalSession | undefined): Promise<void> {
  if (session?.isWasteful) await session.compact?.();
}

/** For `catch`: a session that is damaged, or of a later format, must not hide the others. */
function skipUnreadable(error: MorphError): undefined {
  if (!isDamage(error) && error.detail.cause !== "format") throw error;
}

const expiryOf = (meta: Meta): number => Date.now() + 1000 * meta.ttlSeconds;
