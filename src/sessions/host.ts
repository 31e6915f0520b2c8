import type { Config } from "../config/config.js";
import type { Outcome, Saved } from "../engine/model/call-context.js";
import { readZip } from "../ooxml/zip/reader.js";
import { sessionName } from "../store/keys.js";
import type { Head, HeadOptions, Meta, SessionKey, Store, Stored } from "../store/store.js";
import { Admission } from "./admission.js";
import { authorOf } from "./authors.js";
import type { Caller, Log, Operation, SessionInfo } from "./calls.js";
import { MemoryGuard } from "./memory-guard.js";
import { noSuchVersion, revisionMismatch, sessionExpired } from "./refusals.js";
import { type EngineSource, type Handle, ThreadPool } from "./threads/thread-pool.js";
import { type Warm, WarmDocuments } from "./warm-documents.js";

/** A caller, and the session that the call concerns. */
export interface Visit {
  readonly caller: Caller;
  readonly key: SessionKey;
  readonly name: string;
}

export function visitTo(caller: Caller, sessionId: string): Visit {
  const key = { tenant: caller.tenant, sessionId };
  return { caller, key, name: sessionName(key) };
}

export function describe({ meta, expiresAt }: Head): SessionInfo {
  const { sessionId, fileName, contentType, user, lastGoodRevision: revision } = meta;
  const times = { createdAt: new Date(meta.createdAt), updatedAt: new Date(meta.lastGoodAt) };
  return { sessionId, fileName, contentType, user, revision, ...times, expiresAt: new Date(expiresAt) };
}

/** The head of a session that has just been stored. */
export function justStored(meta: Meta): Head {
  return { meta, expiresAt: Date.parse(meta.lastGoodAt) + 1000 * meta.ttlSeconds };
}

export function nextRevision(meta: Meta): string {
  return String(Number(meta.lastGoodRevision) + 1);
}

/** The thread's copy of the file, and five times its XML for the index and the garbage. Pictures stay as they are. */
function bytesToOpen(docx: Uint8Array): number {
  try {
    const entries = readZip(Buffer.from(docx.buffer, docx.byteOffset, docx.length));
    return entries.reduce((sum, { name, size }) => sum + (name.endsWith(".xml") ? 5 * size : 0), docx.length);
  } catch {
    return docx.length; // The engine will say what is wrong with it.
  }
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

  constructor(config: Config, log: Log, store: Store, engine?: EngineSource) {
    this.config = config;
    this.log = log;
    this.store = store;
    this.admission = new Admission(config);
    this.pool = new ThreadPool(config, log, engine);
    this.documents = new WarmDocuments(config.maxWarmHandles, (name) => this.admission.isBusy(name));
    this.guard = new MemoryGuard(config, this.documents, this.pool, this.admission.refusals);
  }

  async head({ key }: Visit, options: HeadOptions): Promise<Head> {
    const head = await this.store.head(key, options);
    if (!head) throw sessionExpired(key.sessionId);
    return head;
  }

  async load(visit: Visit, version?: string): Promise<Stored> {
    const stored = await this.store.load(visit.key, version);
    if (stored) return stored;
    throw version === undefined ? sessionExpired(visit.key.sessionId) : await this.missingVersion(visit, version);
  }

  async missingVersion(visit: Visit, version: string): Promise<Error> {
    await this.head(visit, {});
    return noSuchVersion(version, (await this.store.listVersions(visit.key)).map(({ name }) => name).sort());
  }

  /** Opens a file on an engine thread. The caller closes it, or gives it to the cache. */
  open(saved: Saved, signal: AbortSignal | undefined): Promise<Handle> {
    const bytes = bytesToOpen(saved.docx);
    return this.guard.holding(bytes, () => {
      signal?.throwIfAborted();
      return this.pool.open(saved, bytes);
    });
  }

  /** The session's open document, at `head` or later. Call it in the session's turn. */
  async warm(visit: Visit, head: Head): Promise<Warm> {
    const cached = this.documents.get(visit.name);
    if (cached?.meta.lastGoodRevision === head.meta.lastGoodRevision) return cached;
    this.documents.drop(visit.name);
    const warm = await this.openStored(visit, head);
    this.documents.set(visit.name, warm);
    return warm;
  }

  /** Opens the current document or a version afresh, outside the cache. */
  async openStored(visit: Visit, head: Head, version?: string): Promise<Warm> {
    const { meta, docx } = await this.guard.holding(head.meta.size, () => this.load(visit, version));
    const handle = await this.open({ docx, state: meta.state }, visit.caller.signal);
    return { handle, meta: version === undefined ? meta : { ...meta, internalComments: head.meta.internalComments } };
  }

  /** Runs an operation on a document, as that of a session at `meta`. */
  async run({ caller }: Visit, handle: Handle, meta: Meta, operation: Operation): Promise<Outcome> {
    const { expectedRevision, request, attachments } = operation;
    if (expectedRevision && expectedRevision !== meta.lastGoodRevision) {
      throw revisionMismatch(expectedRevision, meta.lastGoodRevision);
    }
    const call = {
      sessionId: meta.sessionId,
      revision: meta.lastGoodRevision,
      nextRevision: nextRevision(meta),
      author: authorOf(meta, operation.user, this.config.includeAuthorEmail),
      isReviewer: caller.role !== "agent",
      now: new Date(),
      internalComments: meta.internalComments,
      attachments,
    };
    return this.guard.holding(0, () => {
      caller.signal?.throwIfAborted();
      return handle.run({ operation: operation.operation, request, call });
    });
  }
}
