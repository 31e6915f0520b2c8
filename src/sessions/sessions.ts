import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import type { Capacity } from "../../gen/morph/v1/capacity_pb.js";
import type { Config } from "../config/config.js";
import { MorphError } from "../errors/morph-error.js";
import { openStore } from "../store/open-store.js";
import type { Store } from "../store/store.js";
import type {
  Answer,
  Caller,
  Exported,
  Log,
  Operation,
  Reservation,
  SessionInfo,
  Upload,
  Uploaded,
  VersionInfo,
  Write,
  Written,
} from "./calls.js";
import { reportCapacity } from "./capacity.js";
import { describe, Host, type Visit, visitTo } from "./host.js";
import type { MemoryReport } from "./memory-guard.js";
import { read } from "./read.js";
import { sessionExpired, shuttingDown } from "./refusals.js";
import type { EngineSource } from "./threads/thread-pool.js";
import { upload } from "./upload.js";
import { type Derived, deleteVersion, listVersions, saveVersion } from "./versions.js";
import { ticks, watchSession } from "./watch.js";
import { PendingWrite } from "./write.js";

const MAX_SWEEP_MS = 5000;

/** Every session of one replica. Each failure is a `MorphError`. */
export class Sessions {
  readonly #host: Host;
  readonly #inFlight = new Set<Promise<unknown>>();
  readonly #draining = new AbortController();
  readonly #sweeper: NodeJS.Timeout;

  constructor(config: Config, log: Log, store: Store, engine?: EngineSource) {
    this.#host = new Host(config, log, store, engine);
    this.#sweeper = setInterval(() => void this.#sweep(), Math.min(config.handleIdleMs / 2, MAX_SWEEP_MS)).unref();
    setMaxListeners(0, this.#draining.signal);
  }

  /** Throws a `ConfigError` if the configured store cannot be used. */
  static async start(config: Config, log: Log, engine?: EngineSource): Promise<Sessions> {
    return new Sessions(config, log, await openStore(config, log), engine);
  }

  upload(caller: Caller, request: Upload): Promise<Uploaded> {
    return this.#call(caller, request.sessionId || randomUUID(), (host, visit) => upload(host, visit, request));
  }

  read(caller: Caller, operation: Operation): Promise<Answer> {
    return this.#inTurn(caller, operation.sessionId, (host, visit) => read(host, visit, operation));
  }

  write(caller: Caller, write: Write): Promise<Written> {
    return this.#inTurn(caller, write.sessionId, (host, visit) =>
      host.admission.inSlot(caller.signal, () => new PendingWrite(host, visit, write).run()),
    );
  }

  /** A copy of the stored file, current unless a version is named. It needs no engine. */
  export(caller: Caller, sessionId: string, version?: string): Promise<Exported> {
    return this.#call(caller, sessionId, async (host, visit) => {
      const head = await host.head(visit, { renew: true });
      const { meta, docx } = await host.guard.holding(2 * head.meta.size, () => host.load(visit, version));
      const hasInternalComments = [head.meta, meta].some(({ internalComments }) => internalComments?.length);
      return { docx, state: meta.state, session: describe({ ...head, meta }), hasInternalComments };
    });
  }

  /** Leaves the TTL alone. */
  validate(caller: Caller, sessionId: string): Promise<SessionInfo> {
    return this.#call(caller, sessionId, async (host, visit) => describe(await host.head(visit, {})));
  }

  delete(caller: Caller, sessionId: string): Promise<void> {
    return this.#inTurn(caller, sessionId, async ({ documents, store }, { key, name }) => {
      documents.drop(name);
      if (!(await store.delete(key))) throw sessionExpired(sessionId);
    });
  }

  /** The caller's tenant's sessions, by id. */
  list(caller: Caller): Promise<SessionInfo[]> {
    return this.#track(async () => {
      const sessions = (await this.#host.store.list(caller.tenant)).map(describe);
      return sessions.sort((a, b) => (a.sessionId < b.sessionId ? -1 : 1));
    });
  }

  saveVersion(caller: Caller, sessionId: string, name: string, derived?: Derived): Promise<VersionInfo> {
    return this.#inTurn(caller, sessionId, (host, visit) =>
      host.admission.inSlot(caller.signal, () => saveVersion(host, visit, name, derived)),
    );
  }

  listVersions(caller: Caller, sessionId: string): Promise<VersionInfo[]> {
    return this.#call(caller, sessionId, listVersions);
  }

  deleteVersion(caller: Caller, sessionId: string, name: string): Promise<void> {
    return this.#inTurn(caller, sessionId, (host, visit) => deleteVersion(host, visit, name));
  }

  /** The session now, and after commits on any replica. It throws `SESSION_EXPIRED` once the session is gone. */
  watchSession(caller: Caller, sessionId: string): AsyncIterable<SessionInfo> {
    return watchSession(this.#host, visitTo(caller, sessionId), this.#endings(caller.signal));
  }

  capacity(): Capacity {
    return reportCapacity(this.#host);
  }

  /** A report is made only when the reader asks for the next, so a slow reader costs nothing. */
  async *watchCapacity(intervalMs: number | undefined, signal?: AbortSignal): AsyncIterable<Capacity> {
    for await (const _ of ticks(intervalMs ?? 1000, this.#endings(signal))) yield this.capacity();
  }

  memory(): MemoryReport {
    return this.#host.guard.report();
  }

  /** Counts a request's body against the memory guard while it arrives. */
  reserve(): Reservation {
    return this.#host.guard.reserve();
  }

  countRateRefusal(): void {
    this.#host.admission.refusals.rate++;
  }

  ready(): Promise<boolean> {
    return this.#track(() => this.#host.store.ping()).then(
      () => true,
      () => false,
    );
  }

  /** Refuses new calls, ends the streams, and waits for the calls in flight. */
  async drain(): Promise<void> {
    this.#draining.abort();
    await Promise.allSettled(this.#inFlight);
  }

  async close(): Promise<void> {
    await this.drain();
    clearInterval(this.#sweeper);
    await Promise.all([this.#host.pool.close(), this.#host.store.close()]);
  }

  #endings(signal: AbortSignal | undefined): AbortSignal[] {
    return signal ? [signal, this.#draining.signal] : [this.#draining.signal];
  }

  #inTurn<T>(caller: Caller, sessionId: string, work: Work<T>): Promise<T> {
    return this.#call(caller, sessionId, (host, visit) =>
      host.admission.inTurn(visit.name, caller.signal, () => work(host, visit)),
    );
  }

  #call<T>(caller: Caller, sessionId: string, work: Work<T>): Promise<T> {
    return this.#track(() => work(this.#host, visitTo(caller, sessionId)));
  }

  async #track<T>(work: () => Promise<T>): Promise<T> {
    if (this.#draining.signal.aborted) throw shuttingDown();
    const call = work();
    this.#inFlight.add(call);
    try {
      return await call;
    } catch (thrown) {
      throw MorphError.from(thrown);
    } finally {
      this.#inFlight.delete(call);
      this.#host.documents.trim();
    }
  }

  async #sweep(): Promise<void> {
    const { config, documents, pool } = this.#host;
    documents.evictIdle(config.handleIdleMs);
    await pool.endIdle(config.handleIdleMs);
  }
}

type Work<T> = (host: Host, visit: Visit) => Promise<T>;
