import type { Config } from "../config/config.js";
import type { Saved } from "../engine/model/call-context.js";
import { entriesIfReadable } from "../ooxml/zip/reader.js";
import { randomId, sessionName } from "../store/keys.js";
import type { Meta, SessionKey } from "../store/meta.js";
import type { Found, Head, ReadOptions, Store, Update } from "../store/store.js";
import { withTtl } from "../store/ttl.js";
import { Admission } from "./admission.js";
import { untilDone } from "./attempts.js";
import { identityOf } from "./authors.js";
import type { Caller, Log, Operation, SessionInfo } from "./calls.js";
import { MemoryGuard } from "./memory-guard.js";
import { checkRevision, sessionExpired } from "./refusals.js";
import { newRevision } from "./revision.js";
import type { RunResult } from "./threads/messages.js";
import { type Handle, ThreadPool } from "./threads/thread-pool.js";
import { type Warm, WarmDocuments } from "./warm-documents.js";

/** A caller, and the session that the call concerns. */
export interface SessionCall {
  readonly caller: Caller;
  readonly key: SessionKey;
  readonly name: string;
}

/** A change to a session that is not a commit. The meta gets its stamp and TTL when it is stored. */
export type Amendment = Pick<Update, "meta" | "put" | "remove" | "keepsExpiry">;

export function sessionCall(caller: Caller, sessionId: string): SessionCall {
  const key = { tenant: caller.tenant, sessionId };
  return { caller, key, name: sessionName(key) };
}

export function sessionInfoOf({ meta, expiresAt }: Head): SessionInfo {
  const { sessionId, fileName, contentType, user, lastGoodRevision: revision } = meta;
  const times = { createdAt: new Date(meta.createdAt), updatedAt: new Date(meta.lastGoodAt) };
  return { sessionId, fileName, contentType, user, revision, ...times, expiresAt: new Date(expiresAt) };
}

/** The head of a session that has just been committed to. */
export function justStored(meta: Meta): Head {
  return { meta, expiresAt: Date.parse(meta.lastGoodAt) + 1000 * meta.ttlSeconds };
}

/** The thread's copy of the file, and five times its XML for the index and the garbage. Pictures stay as they are. */
export function bytesToOpen(docx: Uint8Array): number {
  // If it is damaged, the engine will say how.
  const entries = entriesIfReadable(docx) ?? [];
  return entries.reduce((sum, { name, size }) => sum + (name.endsWith(".xml") ? 5 * size : 0), docx.length);
}

/** The parts of one replica, and the steps that reads, writes and uploads share. */
export class Host {
  readonly config: Config;
  readonly log: Log;
  readonly store: Store;
  readonly admission: Admission;
  readonly pool: ThreadPool;
  readonly documents: WarmDocuments;
  readonly guard: MemoryGuard;

  constructor(config: Config, log: Log, store: Store, engineUrl?: string) {
    this.config = config;
    this.log = log;
    this.store = store;
    this.admission = new Admission(config);
    this.pool = new ThreadPool(config, log, engineUrl);
    this.documents = new WarmDocuments(config.maxWarmHandles, (name) => this.admission.isBusy(name));
    this.guard = new MemoryGuard(config, this.documents, this.pool, this.admission.refusals);
  }

  /** The session's meta, and the records of these names. */
  async read({ key }: SessionCall, names: readonly string[] = [], options?: ReadOptions): Promise<Found> {
    const found = await this.store.read(key, names, options);
    if (!found) throw sessionExpired(key.sessionId);
    return found;
  }

  /** Changes a session but not its document. `change` may run again, and gives undefined if there is nothing to do. */
  async amend(call: SessionCall, change: (meta: Meta) => Promise<Amendment | undefined>): Promise<void> {
    await untilDone(async () => {
      const { meta: before } = await this.read(call);
      const amendment = await change(before);
      if (!amendment) return before;
      const meta = withTtl({ ...amendment.meta, stamp: randomId() }, this.config);
      if (!(await this.store.update({ ...amendment, meta, expectedStamp: before.stamp }))) return undefined;
      this.documents.refresh(call.name, meta);
      return meta;
    });
  }

  /** Tries work on a meta that is known, and on the latest one for as long as the work finds its own outdated. */
  withLatestMeta<T>(call: SessionCall, known: Meta, work: (meta: Meta) => Promise<T | undefined>): Promise<T> {
    return untilDone(async (isFirst) => work(isFirst ? known : (await this.read(call)).meta));
  }

  /** Opens a file on an engine thread. The caller closes it, or gives it to the cache. */
  open(saved: Saved, { tenant, signal }: Caller): Promise<Handle> {
    const bytes = bytesToOpen(saved.docx);
    return this.guard.holding(bytes, () => {
      signal?.throwIfAborted();
      return this.pool.open(saved, bytes, tenant);
    });
  }

  /** Runs an operation on an open document. A write gives it `nextRevision`. */
  async run(
    { caller }: SessionCall,
    { handle, meta }: Warm,
    operation: Operation,
    nextRevision = newRevision(meta.lastGoodRevision),
  ): Promise<RunResult> {
    const { expectedRevision, request, attachments } = operation;
    checkRevision(expectedRevision, meta.lastGoodRevision);
    const call = {
      sessionId: meta.sessionId,
      revision: meta.lastGoodRevision,
      nextRevision,
      ...identityOf(meta, caller, operation.user, this.config.includeAuthorEmail),
      now: new Date(),
      internalComments: meta.internalComments,
      idCounters: meta.idCounters,
      attachments,
    };
    const bytes = attachments?.reduce((sum, { docx }) => sum + bytesToOpen(docx), 0) ?? 0;
    return this.guard.holding(bytes, () => {
      caller.signal?.throwIfAborted();
      return handle.run({ operation: operation.operation, request, call });
    });
  }
}
