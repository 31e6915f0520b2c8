import { setMaxListeners } from "node:events";
import type { Capacity } from "../../gen/morph/v1/capacity_pb.js";
import type { Config } from "../config/config.js";
import { MorphError } from "../errors/morph-error.js";
import { openStore } from "../store/open-store.js";
import type { SessionPageRequest, Store } from "../store/store.js";
import type {
  Answer,
  Caller,
  Exported,
  FileChoice,
  Log,
  Operation,
  Reservation,
  SessionInfo,
  Upload,
  Uploaded,
  VersionList,
  Write,
  Written,
} from "./calls.js";
import { reportCapacity } from "./capacity.js";
import { deleteSession } from "./delete.js";
import { checkpointAndClose } from "./documents.js";
import { exportFile, markExported } from "./export.js";
import { type HistoryPage, type HistoryRequest, listHistory } from "./history/list.js";
import type { StoredFile } from "./history/rebuild.js";
import { undoOf } from "./history/undo.js";
import { Host, type SessionCall, sessionCall, sessionInfoOf } from "./host.js";
import { Links } from "./links/links.js";
import type { MemoryReport } from "./memory-guard.js";
import { runRead } from "./read.js";
import { shuttingDown } from "./refusals.js";
import { restoreFrom } from "./replacement.js";
import { sessionIdFor, upload } from "./upload.js";
import { deleteVersion, listVersions, saveVersion } from "./versions.js";
import { ticks, watchSession } from "./watch.js";
import { PendingWrite, type SetUp } from "./write.js";

const MAX_SWEEP_MS = 5000;

/** How long one sweep spends on checkpoints. */
const CLOSING_MS = 3000;

/** Every session of one replica. Each failure is a `MorphError`. */
export class Sessions {
  readonly links: Links;
  readonly #host: Host;
  readonly #inFlight = new Set<Promise<unknown>>();
  /** Exports that have been delivered and are still being recorded, by session name. They change the expiry. */
  readonly #marking = new Map<string, Promise<void>>();
  readonly #draining = new AbortController();
  readonly #sweeper: NodeJS.Timeout;
  #sweeping: Promise<unknown> | undefined;

  /** `engineUrl` is a module that the threads run in place of `thread-main.ts`. */
  constructor(config: Config, log: Log, store: Store, engineUrl?: string) {
    this.#host = new Host(config, log, store, engineUrl);
    this.links = new Links(this.#host, (work) => this.#track(work));
    this.#sweeper = setInterval(() => this.#sweep(), Math.min(config.handleIdleMs / 2, MAX_SWEEP_MS)).unref();
    setMaxListeners(0, this.#draining.signal);
  }

  /** Throws a `ConfigError` if the configured store cannot be used. */
  static async start(config: Config, log: Log): Promise<Sessions> {
    return new Sessions(config, log, await openStore(config, log));
  }

  upload(caller: Caller, request: Upload): Promise<Uploaded> {
    return this.#call(caller, sessionIdFor(caller, request), (host, call) => upload(host, call, request));
  }

  read(caller: Caller, operation: Operation): Promise<Answer> {
    return this.#inTurn(caller, operation.sessionId, (host, call) => runRead(host, call, operation));
  }

  write(caller: Caller, write: Write): Promise<Written> {
    return this.#write(caller, write);
  }

  /** Makes the version or the revision that the write chooses the session's document. */
  restore(caller: Caller, write: Write): Promise<Written> {
    return this.#write(caller, write, (host, call) => restoreFrom(host, call, write));
  }

  /** Takes back the commit that made the write's `revision` or, with none, the caller's last. */
  undo(caller: Caller, write: Write): Promise<Written> {
    return this.#write(caller, write, (host, call) => undoOf(host, call, write, write.revision));
  }

  listHistory(caller: Caller, sessionId: string, request: HistoryRequest = {}): Promise<HistoryPage> {
    return this.#call(caller, sessionId, (host, call) => listHistory(host, call, request));
  }

  export(caller: Caller, sessionId: string, choice: FileChoice = {}): Promise<Exported> {
    return this.#call(caller, sessionId, (host, call) => exportFile(host, call, choice));
  }

  /** It never fails: a session that cannot be marked, as on a full disk, only lasts longer. */
  markExported({ tenant, role }: Caller, sessionId: string, revision: string): Promise<void> {
    const { name } = sessionCall({ tenant }, sessionId);
    const marking: Promise<void> = this.#inTurn({ tenant, role }, sessionId, (host, call) =>
      markExported(host, call, revision),
    )
      .catch(() => undefined)
      .finally(() => this.#marking.get(name) === marking && this.#marking.delete(name));
    this.#marking.set(name, marking);
    return marking;
  }

  /** Leaves the TTL alone. */
  validate(caller: Caller, sessionId: string): Promise<SessionInfo> {
    return this.#call(caller, sessionId, async (host, call) => {
      await this.#marking.get(call.name);
      return sessionInfoOf(await host.read(call));
    });
  }

  delete(caller: Caller, sessionId: string): Promise<void> {
    return this.#inTurn(caller, sessionId, deleteSession);
  }

  /** The caller's tenant's sessions, by id. */
  list(caller: Caller, page?: SessionPageRequest): Promise<SessionInfo[]> {
    return this.#track(async () => (await this.#host.store.list(caller.tenant, page)).map(sessionInfoOf));
  }

  saveVersion(caller: Caller, sessionId: string, name: string, file: StoredFile): Promise<void> {
    return this.#call(caller, sessionId, (host, call) =>
      host.admission.asWriter(call.name, caller, () => saveVersion(host, call, name, file)),
    );
  }

  listVersions(caller: Caller, sessionId: string): Promise<VersionList> {
    return this.#call(caller, sessionId, listVersions);
  }

  deleteVersion(caller: Caller, sessionId: string, name: string): Promise<void> {
    return this.#inTurn(caller, sessionId, (host, call) => deleteVersion(host, call, name));
  }

  /** The session now, and after commits on any replica. It throws `SESSION_EXPIRED` once the session is gone. */
  watchSession(caller: Caller, sessionId: string): AsyncIterable<SessionInfo> {
    return watchSession(this.#host, sessionCall(caller, sessionId), this.#endings(caller.signal));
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
  reserve(tenant = ""): Reservation {
    return this.#host.guard.reserve(tenant);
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
    await this.#sweeping;
    await Promise.all([this.#host.pool.close(), this.#host.store.close()]);
  }

  #endings(signal: AbortSignal | undefined): AbortSignal[] {
    return signal ? [signal, this.#draining.signal] : [this.#draining.signal];
  }

  #write(caller: Caller, write: Write, setUpFor?: (host: Host, call: SessionCall) => SetUp): Promise<Written> {
    return this.#call(caller, write.sessionId, (host, call) =>
      host.admission.asWriter(call.name, caller, () =>
        new PendingWrite(host, call, write, setUpFor?.(host, call)).run(),
      ),
    );
  }

  #inTurn<T>(caller: Caller, sessionId: string, work: Work<T>): Promise<T> {
    return this.#call(caller, sessionId, (host, call) =>
      host.admission.inTurn(call.name, caller.signal, () => work(host, call)),
    );
  }

  #call<T>(caller: Caller, sessionId: string, work: Work<T>): Promise<T> {
    return this.#track(() => work(this.#host, sessionCall(caller, sessionId)));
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

  #sweep(): void {
    const { config, pool } = this.#host;
    this.#sweeping ??= this.#closeIdle(config.handleIdleMs)
      .then(() => pool.endIdle(config.handleIdleMs))
      .finally(() => (this.#sweeping = undefined));
  }

  /** Closes the documents that have been idle so long. While there is time, each is first made its checkpoint. */
  async #closeIdle(idleMs: number): Promise<void> {
    const host = this.#host;
    const deadline = performance.now() + CLOSING_MS;
    for (const name of host.documents.names()) {
      const warm = host.admission.isBusy(name) ? undefined : host.documents.idle(name, idleMs);
      if (!warm) continue;
      const { tenant, sessionId, forwardBytes } = warm.meta;
      const close = (): Promise<void> => checkpointAndClose(host, sessionCall({ tenant }, sessionId), warm);
      if (forwardBytes === 0 || performance.now() > deadline) host.documents.drop(name);
      // A checkpoint only shortens the next opening, so nothing is lost if it fails.
      else await host.admission.inTurn(name, undefined, close).catch(() => undefined);
    }
  }
}

type Work<T> = (host: Host, call: SessionCall) => Promise<T>;
