import type { Config } from "../config/config.js";
import { MorphError } from "../errors/morph-error.js";
import { MIB } from "../ooxml/limits.js";
import type { RefusalCounts } from "./admission.js";
import type { Reservation } from "./calls.js";
import { collectGarbage } from "./heap.js";
import type { ThreadPool } from "./threads/thread-pool.js";
import type { WarmDocuments } from "./warm-documents.js";

/** A body is held several times over before it is a stored file: as it came, as text, and decoded. */
const BODY_COPIES = 3;

/** A body this small always passes, so that a caller can still delete sessions under pressure. */
const SMALL_BODY_BYTES = 65_536;

/** While other calls hold promises, a body leaves this share of the limit free, for them to open their files. */
const OPENING_SHARE = 1 / 4;

/** Where there are several tenants, the bodies of one may hold this share of the limit. A single body may hold more. */
const TENANT_SHARE = 1 / 3;

/** Relief stops the listener for a collection, so it rests this many times as long as it ran. */
const RELIEF_REST = 4;

/** Asking the system takes longer than a small call. No process grows by half of its limit in this time. */
const READING_LIFE_MS = 20;

export interface MemoryReport {
  readonly hostRssMb: number;
  readonly treeRssMb: number;
  readonly engineRssMb: number;
  /** Zero if the guard is off. */
  readonly limitMb: number;
}

/**
 * Keeps the process within `MEMORY_GUARD_RSS_MB`. A call fits if the resident memory, the bytes promised to calls in
 * flight and its own bytes are together under the limit. The guard frees what it can before it refuses a call.
 */
export class MemoryGuard {
  /** Promised to calls in flight, which may or may not have taken it yet. */
  pendingBytes = 0;
  readonly #limit: number;
  readonly #share: number;
  /** What is promised to request bodies, by tenant. */
  readonly #bodyBytes = new Map<string, number>();
  readonly #documents: WarmDocuments;
  readonly #pool: ThreadPool;
  readonly #refusals: RefusalCounts;
  #relief: Promise<void> | undefined;
  #restsUntil = 0;
  #reading = { rss: 0, at: Number.NEGATIVE_INFINITY };

  constructor(config: Config, documents: WarmDocuments, pool: ThreadPool, refusals: RefusalCounts) {
    this.#limit = config.memoryGuard ? config.memoryGuardMb * MIB : Number.POSITIVE_INFINITY;
    const isShared = new Set(config.tokens.map(({ tenant }) => tenant)).size > 1;
    this.#share = isShared ? TENANT_SHARE * this.#limit : Number.POSITIVE_INFINITY;
    this.#documents = documents;
    this.#pool = pool;
    this.#refusals = refusals;
  }

  /** Runs work that needs about so much more memory. Throws `ADMISSION` unless that fits, or can be made to. */
  async holding<T>(bytes: number, work: () => Promise<T>): Promise<T> {
    if (this.#excess(bytes) > 0) {
      await this.#relieve(bytes);
      if (this.#excess(bytes) > 0) throw this.#refuse();
    }
    this.pendingBytes += bytes;
    try {
      return await work();
    } finally {
      this.#release(bytes);
    }
  }

  reserve(tenant: string): Reservation {
    let received = 0;
    let held = 0;
    let isReleased = false;
    const hold = (bytes: number): void => {
      held += bytes;
      this.#bodyBytes.set(tenant, (this.#bodyBytes.get(tenant) ?? 0) + bytes);
    };
    /** Promises the memory for what has been received, unless that does not fit. */
    const take = (): boolean => {
      const more = isReleased || received <= SMALL_BODY_BYTES ? 0 : received * BODY_COPIES - held;
      if (more === 0) return true;
      if (this.#excess(withRoom(more)) > 0) return false;
      hold(more);
      this.pendingBytes += more;
      return true;
    };
    const withRoom = (more: number): number => (this.pendingBytes > held ? more + OPENING_SHARE * this.#limit : more);
    const takeAfterRelief = async (): Promise<void> => {
      await this.#relieve(withRoom(received * BODY_COPIES - held));
      if (!take()) throw this.#refuse();
    };
    return {
      grow: (bytes) => {
        received += bytes;
        const others = (this.#bodyBytes.get(tenant) ?? 0) - held;
        const isPastShare = others > 0 && received > SMALL_BODY_BYTES && others + received * BODY_COPIES > this.#share;
        if (isPastShare) return Promise.reject(this.#refuse("this tenant's share of its"));
        return take() ? undefined : takeAfterRelief();
      },
      check: (bytes) => {
        if (bytes > SMALL_BODY_BYTES && bytes * BODY_COPIES > this.#limit) throw this.#refuse();
      },
      release: () => {
        isReleased = true;
        this.#release(held);
        hold(-held);
      },
    };
  }

  report(): MemoryReport {
    const rss = process.memoryUsage.rss();
    const engine = Math.min(rss, this.#pool.bytes);
    const inMb = (bytes: number): number => Math.round((10 * bytes) / MIB) / 10;
    const limitMb = Number.isFinite(this.#limit) ? this.#limit / MIB : 0;
    return { hostRssMb: inMb(rss - engine), treeRssMb: inMb(rss), engineRssMb: inMb(engine), limitMb };
  }

  #release(bytes: number): void {
    this.pendingBytes -= bytes;
    // When the last reservation ends, allow a collection at once.
    if (bytes > 0 && this.pendingBytes === 0) this.#restsUntil = 0;
  }

  /** How far past the limit the process would be with so many more bytes. */
  #excess(bytes: number): number {
    const [now, wanted] = [performance.now(), this.pendingBytes + bytes];
    const isFarBelow = now - this.#reading.at < READING_LIFE_MS && this.#reading.rss + wanted < this.#limit / 2;
    if (!isFarBelow) this.#reading = { rss: process.memoryUsage.rss(), at: now };
    return this.#reading.rss + wanted - this.#limit;
  }

  async #relieve(bytes: number): Promise<void> {
    const startedAt = performance.now();
    if (startedAt < this.#restsUntil) return;
    this.#relief ??= this.#makeRoom(bytes).finally(() => {
      const now = performance.now();
      this.#restsUntil = this.#excess(bytes) > 0 ? now + RELIEF_REST * (now - startedAt) : 0;
      this.#relief = undefined;
    });
    await this.#relief;
  }

  /** Closing a document may return less than it held, so each round closes more, until their threads can end. */
  async #makeRoom(wanted: number): Promise<void> {
    await this.#collectGarbage();
    // Nothing is closed for a call that would not fit even then, or a flood would keep every document cold.
    const canFit = this.#excess(wanted) <= this.#documents.bytes + this.#pool.bytes;
    const excess = (): number => (canFit ? this.#excess(wanted) : process.memoryUsage.rss() - this.#limit);
    for (let margin = this.#limit / 32; excess() > 0; margin *= 4) {
      const freed = this.#documents.evictBytes(excess() + margin);
      if (freed === 0 && !(await this.#pool.endIdle(0))) return;
      await this.#collectGarbage();
    }
  }

  async #collectGarbage(): Promise<void> {
    await Promise.all([this.#pool.collectGarbage(), collectGarbage()]);
  }

  #refuse(within = "its"): MorphError {
    this.#refusals.memory++;
    const memory = this.report();
    return new MorphError(
      "ADMISSION",
      `The server has no room within ${within} ${memory.limitMb} MB (MEMORY_GUARD_RSS_MB).`,
      {
        detail: { error: "memory_guard", memory },
        retryAfter: 15,
      },
    );
  }
}
