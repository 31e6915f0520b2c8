import { ifDamaged, storeFailure } from "./failure.js";
import { sessionName, tenantPrefix } from "./keys.js";
import { Listeners } from "./listeners.js";
import type {
  Commit,
  Head,
  HeadOptions,
  Meta,
  Receipt,
  SessionKey,
  Store,
  Stored,
  Version,
  VersionResult,
} from "./store.js";
import { isReservedVersion, PREVIOUS } from "./store.js";

const SWEEP_MS = 60_000;

/** One session's data on a medium. The store calls one method at a time. */
export interface LocalSession {
  readonly meta: Meta;
  readonly expiresAt: number;
  /** Moves the expiry to a whole TTL from now. */
  renew(): void;
  load(version?: string): Promise<Stored | undefined>;
  commit(commit: Commit): Promise<void>;
  receipt(id: string): Promise<Receipt | undefined>;
  forgetReceipt(receipt: Receipt): void;
  versions(): Promise<Version[]>;
  putVersion(name: string, version: Stored): Promise<void>;
  deleteVersion(name: string): Promise<boolean>;
}

/** Memory or a directory: somewhere that only this process writes. Sessions go by their `sessionName`. */
export interface Medium {
  readonly kind: "memory" | "file";
  find(name: string): Promise<LocalSession | undefined>;
  /** Stores an upload. An earlier session of that name leaves only its versions. */
  start(name: string, upload: Stored, earlier?: LocalSession): Promise<void>;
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

  head(key: SessionKey, options: HeadOptions = {}): Promise<Head | undefined> {
    return this.#head(sessionName(key), options);
  }

  load(key: SessionKey, version?: string): Promise<Stored | undefined> {
    return this.#with(sessionName(key), async (session) => session?.load(version));
  }

  replace(upload: Stored, repeatedRevision?: string): Promise<boolean> {
    return this.#change(upload.meta, async (session, name) => {
      if (session && Number(session.meta.lastGoodRevision) > Number(upload.meta.lastGoodRevision)) return false;
      const replaced = session?.meta.lastGoodRevision === repeatedRevision ? undefined : await session?.load();
      if (replaced) await session?.putVersion(PREVIOUS, replaced);
      await this.#medium.start(name, upload, session);
      return true;
    });
  }

  commit(commit: Commit): Promise<boolean> {
    return this.#change(commit.meta, async (session) => {
      if (session?.meta.lastGoodRevision !== commit.expectedRevision) return false;
      if (await session.receipt(commit.receipt.id)) return false;
      await session.commit(commit);
      session.renew();
      return true;
    });
  }

  forgetReceipt(key: SessionKey, receipt: Receipt): Promise<void> {
    return this.#with(sessionName(key), async (session) => session?.forgetReceipt(receipt));
  }

  /** There is no other process to keep out. */
  async lease(): Promise<boolean> {
    return true;
  }

  delete(key: SessionKey): Promise<boolean> {
    return this.#change(key, async (session, name) => {
      if (session) await this.#medium.remove(name);
      return session !== undefined;
    }).catch(ifDamaged(() => this.#medium.remove(sessionName(key)).then(() => true, fail)));
  }

  async list(tenant: string): Promise<Head[]> {
    const prefix = tenantPrefix(tenant);
    const heads: Head[] = [];
    for (const name of await this.#medium.names().catch(fail)) {
      const head = name.startsWith(prefix) ? await this.#head(name, {}).catch(ifDamaged(() => undefined)) : undefined;
      if (head?.meta.tenant === tenant) heads.push(head);
    }
    return heads;
  }

  saveVersion(name: string, version: Stored, max: number): Promise<VersionResult> {
    return this.#with(sessionName(version.meta), async (session) => {
      if (!session) return "noSession";
      const named = (await session.versions()).filter((other) => !isReservedVersion(other.name));
      if (named.some((other) => other.name === name)) return "exists";
      if (named.length >= max) return "full";
      await session.putVersion(name, version);
      return "saved";
    });
  }

  listVersions(key: SessionKey): Promise<Version[]> {
    return this.#with(sessionName(key), async (session) => session?.versions() ?? []);
  }

  deleteVersion(key: SessionKey, name: string): Promise<boolean> {
    return this.#with(sessionName(key), async (session) => session?.deleteVersion(name) ?? false);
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
      await this.#head(name, {})
        .catch(ifDamaged(() => this.#medium.remove(name)))
        .catch(() => undefined);
    }
  }

  async close(): Promise<void> {
    clearInterval(this.#sweeper);
    await Promise.all(this.#queues.values());
    await this.#medium.close();
  }

  #head(name: string, { renew, receiptId }: HeadOptions): Promise<Head | undefined> {
    return this.#with(name, async (session) => {
      if (!session) return undefined;
      if (renew) session.renew();
      const receipt = receiptId === undefined ? undefined : await session.receipt(receiptId);
      return { meta: session.meta, expiresAt: session.expiresAt, receipt };
    });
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

function fail(thrown: unknown): never {
  throw storeFailure(thrown);
}

/** Adds an entry as the newest of a map that keeps only so many. */
export function addBounded<V>(map: Map<string, V>, key: string, value: V, max: number): void {
  map.delete(key);
  map.set(key, value);
  if (map.size > max) map.delete(map.keys().next().value as string);
}
