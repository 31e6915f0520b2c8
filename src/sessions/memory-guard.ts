import type { Config } from "../config/config.js";
import { MorphError } from "../errors/morph-error.js";
import type { RefusalCounts } from "./admission.js";
import type { Reservation } from "./calls.js";
import { collectGarbage, heldBytes } from "./heap.js";
import type { ThreadPool } from "./threads/thread-pool.js";
import type { WarmDocuments } from "./warm-documents.js";

export const MIB = 2 ** 20;

/** A body is held several times over before it is a stored file: as it came, as text, and decoded. */
const BODY_COPIES = 3;

/** About what Node itself takes, beside its heaps and buffers. */
const RUNTIME_BYTES = 80 * MIB;

/** A body this small always passes, so that a caller can still delete sessions under pressure. */
const SMALL_BODY_BYTES = 65_536;

/** Relief stops the listener for a collection, so it rests this many times as long as it ran. */
const RELIEF_REST = 4;

export interface MemoryReport {
  readonly hostRssMb: number;
  readonly treeRssMb: number;
  readonly engineRssMb: number;
  /** Zero if the guard is off. */
  readonly limitMb: number;
}

/** Keeps the process within `MEMORY_GUARD_RSS_MB`. It frees what it can before it refuses a call. */
export class MemoryGuard {
  /** Promised to calls in flight, which may or may not have taken it yet. */
  pendingBytes = 0;
  readonly #limit: number;
  readonly #documents: WarmDocuments;
  readonly #pool: ThreadPool;
  readonly #refusals: RefusalCounts;
  /** What the process held, warm documents aside, before the promises now pending. */
  #baseline = 0;
  #relief: Promise<void> | undefined;
  #restsUntil = 0;

  constructor(config: Config, documents: WarmDocuments, pool: ThreadPool, refusals: RefusalCounts) {
    this.#limit = config.memoryGuard ? config.memoryGuardMb * MIB : Number.POSITIVE_INFINITY;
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

  reserve(): Reservation {
    let received = 0;
    let held = 0;
    let isReleased = false;
    /** The memory to promise for more bytes of body, and the room that must be free for that. */
    const cost = (bytes: number): { more: number; room: number } | undefined => {
      if (isReleased || received + bytes <= SMALL_BODY_BYTES) return undefined;
      const more = (received + bytes) * BODY_COPIES - held;
      return { more, room: held === 0 ? more + this.#headroom() : more };
    };
    const take = (bytes: number, evictable: () => number): void => {
      const needed = cost(bytes);
      received += bytes;
      if (!needed) return;
      const excess = this.#excess(needed.room);
      if (excess > 0) void this.#relieve(needed.room);
      if (excess > 0 && excess > evictable()) throw this.#refuse();
      held += needed.more;
      this.pendingBytes += needed.more;
    };
    return {
      // Bytes that are arriving cannot wait for relief, so they pass if evicting will make room for them.
      grow: (bytes) => take(bytes, () => this.#documents.bytes),
      expect: async (bytes) => {
        const needed = cost(bytes);
        if (needed && this.#excess(needed.room) > 0) await this.#relieve(needed.room);
        take(bytes, () => 0);
      },
      release: () => {
        if (!isReleased) this.#release(held);
        isReleased = true;
      },
    };
  }

  /** Collects every thread's garbage. */
  async tidy(): Promise<void> {
    await this.#pool.collectGarbage();
    collectGarbage();
    this.#baseline = Math.min(this.#baseline, process.memoryUsage.rss() - this.#documents.bytes);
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
    // The last of a crowd leaves garbage that is worth collecting for whoever comes next.
    if (bytes > 0 && this.pendingBytes === 0) this.#restsUntil = 0;
  }

  /**
   * What a new body must leave free for the calls already let in, which have yet to open their files. Growth since the
   * baseline counts against it too, as that may be garbage with their own share still to come.
   */
  #headroom(): number {
    if (this.pendingBytes === 0) return 0;
    const growth = process.memoryUsage.rss() - this.#baseline - this.#documents.bytes;
    return (
      Math.min(this.#limit / 8, 2 * this.pendingBytes, 256 * MIB) + Math.max(0, Math.min(growth, this.pendingBytes))
    );
  }

  /** How far past the limit the process would be with so many more bytes. */
  #excess(bytes: number): number {
    const rss = process.memoryUsage.rss();
    if (this.pendingBytes + bytes === 0) return rss - this.#limit;
    const warm = this.#documents.bytes;
    if (this.pendingBytes === 0) this.#baseline = rss - warm;
    // What pending calls have already taken is part of `rss`, so their promises are added to the baseline instead.
    const excess = Math.max(rss, this.#baseline + warm + this.pendingBytes) + bytes - this.#limit;
    return excess > 0 ? excess - Math.min(this.#reusable(rss), this.pendingBytes + bytes) : excess;
  }

  /** The allocator keeps freed buffers, which stay resident but serve the next ones. Half of that is counted on. */
  #reusable(rss: number): number {
    return Math.max(0, rss - RUNTIME_BYTES - heldBytes() - this.#pool.bytes) / 2;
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

  /** The allocator may keep what a few documents held, so each round evicts more, until their threads can end. */
  async #makeRoom(wanted: number): Promise<void> {
    await this.tidy();
    // Nothing is evicted for a call that would not fit even then, or a flood would keep every document cold.
    const promised = this.pendingBytes > 0 ? this.#baseline + this.pendingBytes : 0;
    const bytes = promised + wanted > this.#limit ? 0 : wanted;
    for (let margin = this.#limit / 32; this.#excess(bytes) > 0; margin *= 4) {
      const freed = this.#documents.evictBytes(this.#excess(bytes) + margin);
      if (freed === 0 && !(await this.#pool.endIdle(0))) return;
      await this.tidy();
    }
  }

  #refuse(): MorphError {
    this.#refusals.memory++;
    const memory = this.report();
    return new MorphError(
      "ADMISSION",
      `The server has no room within its ${memory.limitMb} MB (MEMORY_GUARD_RSS_MB).`,
      {
        detail: { error: "memory_guard", memory },
        retryAfter: 15,
      },
    );
  }
}
