import { once } from "node:events";
import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import type { Config } from "../../config/config.js";
import { limitExceeded, MorphError } from "../../errors/morph-error.js";
import type { Log } from "../calls.js";
import type { FromThread, Job, JobAnswer, Results, ToThread } from "./messages.js";

/** A job that runs longer than this holds up its thread enough for new documents to be better off elsewhere. */
const STALL_MS = 100;

/** A job that has waited this long behind another tenant's starts again on another thread, if there can be one. */
const PATIENCE_MS = 150;

/** Half of V8's default, which would be a third of the server's memory. */
const YOUNG_GENERATION_MB = 24;

/** How long a thread gets to stop by itself. Terminating one while it sets up zlib aborts the whole process. */
const STOP_MS = 1000;

/** The open document is gone through no fault of the call, which can open it again. */
export class DocumentLost extends Error {}

export interface ThreadOwner {
  readonly config: Config;
  readonly log: Log;
  /** The URL of a module that the thread runs in place of `thread-main.ts`. */
  readonly engineUrl?: string;
  /** Whether this tenant may occupy one more thread. */
  mayOccupy(tenant: string): boolean;
  /** Whether some thread, running or new, is not blocked for this tenant. */
  hasThreadFor(tenant: string): boolean;
  /** Called when a thread has finished the jobs that it was given. */
  onVacant(): void;
  onEnd(thread: EngineThread, failed: boolean): void;
}

interface Pending {
  readonly job: Job;
  readonly tenant: string;
  /** Set while it is held back. */
  timer?: NodeJS.Timeout;
  resolve(result: Results[keyof Results]): void;
  reject(reason: Error): void;
}

/**
 * One worker thread, with its jobs in order. It is given one tenant's jobs at a time, and the others are held back here,
 * from where they can still go elsewhere without running twice. It ends if a job throws, hangs or outgrows the heap.
 */
export class EngineThread {
  /** The memory that each open document retains, by handle. */
  readonly documents = new Map<number, number>();
  /** The handles of those that are slow to work on. */
  readonly largeDocuments = new Set<number>();
  bytes = 0;
  lastUsedAt = performance.now();
  readonly #owner: ThreadOwner;
  readonly #worker: Worker;
  /** The jobs that the thread has been given. */
  readonly #pending: Pending[] = [];
  readonly #held = new Set<Pending>();
  /** When it was given the first of them. */
  #occupiedAt = 0;
  /** Those who wait for a collection to end. */
  readonly #collecting: (() => void)[] = [];
  readonly #watchdog: NodeJS.Timeout;
  #isReady = false;
  /** When the running job began, or undefined if none is running. */
  #startedAt: number | undefined;
  #ending: Promise<unknown> | undefined;

  constructor(owner: ThreadOwner) {
    this.#owner = owner;
    this.#watchdog = setTimeout(() => this.#timeOut(), owner.config.operationTimeoutMs).unref();
    const entry = owner.engineUrl ? new URL(owner.engineUrl) : createRequire(import.meta.url).resolve("#engine-thread");
    this.#worker = new Worker(entry, {
      resourceLimits: {
        maxOldGenerationSizeMb: owner.config.engineHeapMb,
        maxYoungGenerationSizeMb: YOUNG_GENERATION_MB,
      },
    });
    this.#worker.on("message", (message: FromThread) => this.#receive(message));
    this.#worker.on("error", (error) => this.#fail(this.#explain(error)));
    this.#worker.on("exit", (code) => this.#fail(MorphError.from(new Error(`The thread exited with ${code}.`))));
  }

  get jobCount(): number {
    return this.#pending.length + this.#held.size;
  }

  /** The tenant whose jobs it is running. */
  get occupant(): string | undefined {
    return this.#pending[0]?.tenant;
  }

  get smallDocumentCount(): number {
    return this.documents.size - this.largeDocuments.size;
  }

  get isOpening(): boolean {
    return this.#pending.some(({ job }) => job.type === "open");
  }

  get isStalled(): boolean {
    return this.#startedAt !== undefined && performance.now() - this.#startedAt > STALL_MS;
  }

  /** Whether another tenant has occupied it for some time. */
  isBlockedFor(tenant: string): boolean {
    return (this.occupant ?? tenant) !== tenant && performance.now() - this.#occupiedAt > STALL_MS;
  }

  /** An `open` job's bytes are transferred. */
  submit<J extends Job>(job: J, tenant: string): Promise<Results[J["type"]]> {
    return new Promise((resolve, reject) => {
      if (this.#ending) throw new DocumentLost();
      if (job.type === "open") this.documents.set(job.handle, 0);
      // Saving an idle document, in order to close it, must not keep the thread.
      if (job.type !== "save") this.lastUsedAt = performance.now();
      const pending = { job, tenant, resolve, reject } as Pending;
      const mayJoin = this.occupant === tenant && this.#held.size === 0;
      if (mayJoin || (this.jobCount === 0 && this.#owner.mayOccupy(tenant))) return this.#post(pending);
      pending.timer = setInterval(() => this.#sendElsewhere(pending), PATIENCE_MS);
      this.#held.add(pending);
      this.takeHeldJobs();
    });
  }

  /** If it is vacant, takes every held job of the tenant that has waited longest and may run. */
  takeHeldJobs(): void {
    if (this.#held.size === 0 || this.#pending.length > 0) return;
    const held = [...this.#held];
    const tenant = held.find((each) => this.#owner.mayOccupy(each.tenant))?.tenant;
    for (const pending of held.filter((each) => each.tenant === tenant)) this.#post(this.#unhold(pending));
  }

  /** Resolves once the thread has collected its garbage, or ended. */
  collectGarbage(): Promise<void> {
    return new Promise((resolve) => {
      this.#collecting.push(resolve);
      this.#worker.postMessage({ type: "collect" } satisfies ToThread);
    });
  }

  close(handle: number): void {
    this.largeDocuments.delete(handle);
    if (this.documents.delete(handle)) this.#worker.postMessage({ type: "close", handle });
  }

  /** Resolves once the thread's memory is free. */
  async end(failed = false): Promise<void> {
    if (!this.#ending) {
      this.#ending = this.#stop(failed);
      clearTimeout(this.#watchdog);
      this.documents.clear();
      this.#owner.onEnd(this, failed);
      for (const job of [...this.#pending.splice(0), ...this.#held]) this.#unhold(job).reject(new DocumentLost());
      for (const resolve of this.#collecting.splice(0)) resolve();
    }
    await this.#ending;
  }

  #post(pending: Pending): void {
    const { job } = pending;
    try {
      this.#worker.postMessage(job, job.type === "open" ? [job.saved.docx.buffer as ArrayBuffer] : []);
    } catch (error) {
      pending.reject(error as Error);
      return;
    }
    if (this.#pending.push(pending) > 1) return;
    this.#occupiedAt = performance.now();
    this.#startClock();
  }

  #unhold(pending: Pending): Pending {
    clearInterval(pending.timer);
    this.#held.delete(pending);
    return pending;
  }

  #sendElsewhere(pending: Pending): void {
    const { job, tenant } = pending;
    if (!this.isBlockedFor(tenant) || !this.#owner.hasThreadFor(tenant)) return;
    this.close(job.handle);
    this.#unhold(pending).reject(new DocumentLost());
  }

  #receive(message: FromThread): void {
    const { handle, retainedBytes, threadBytes } = message;
    this.bytes = threadBytes;
    if (handle !== undefined && this.documents.has(handle)) this.documents.set(handle, retainedBytes);
    if (message.type === "ready") this.#ready();
    else if (message.type === "collected") this.#collecting.shift()?.();
    else if (message.type === "prepareFailed") this.#prepareFailed(message.error, handle as number);
    else if (message.type === "threw") this.#fail(MorphError.from(message.error));
    else if (message.type !== "prepared") this.#answer(message);
  }

  #ready(): void {
    this.#isReady = true;
    this.#startClock();
  }

  /** Times the first pending job, if there is one. The time that the thread takes to start is not the job's. */
  #startClock(): void {
    this.#startedAt = this.#isReady && this.#pending.length > 0 ? performance.now() : undefined;
    if (this.#startedAt !== undefined) this.#watchdog.refresh();
  }

  #answer(answer: JobAnswer): void {
    const job = this.#pending.shift();
    this.#startClock();
    if (answer.type === "done") job?.resolve(answer.result);
    else job?.reject(answer.type === "lost" ? new DocumentLost() : MorphError.fromPlain(answer.error));
    if (this.#pending.length === 0) this.#owner.onVacant();
  }

  #prepareFailed(error: Error, handle: number): void {
    this.close(handle);
    this.#owner.log.warn({ err: error }, "A document failed while it was prepared, and was closed");
  }

  #timeOut(): void {
    if (this.#startedAt === undefined) return;
    const { operationTimeoutMs: limit } = this.#owner.config;
    const message = `The operation took longer than the limit of ${limit} ms (MORPH_OPERATION_TIMEOUT_MS), and changed nothing.`;
    this.#fail(limitExceeded(message, "MORPH_OPERATION_TIMEOUT_MS", limit));
  }

  /** Running out of heap is the call's fault only if its document was alone there. */
  #explain(error: NodeJS.ErrnoException): MorphError {
    if (error.code !== "ERR_WORKER_OUT_OF_MEMORY" || this.documents.size > 1) return MorphError.from(error);
    const { engineHeapMb: limit } = this.#owner.config;
    const message = `The operation needs more than the limit of ${limit} MB (MORPH_ENGINE_HEAP_MB), and changed nothing.`;
    return limitExceeded(message, "MORPH_ENGINE_HEAP_MB", limit);
  }

  /** A thread that has failed may be hung, or gone already. */
  async #stop(failed: boolean): Promise<void> {
    if (!failed) {
      this.#worker.postMessage({ type: "stop" } satisfies ToThread);
      await once(this.#worker, "exit", { signal: AbortSignal.timeout(STOP_MS) }).catch(() => undefined);
    }
    await this.#worker.terminate();
  }

  /** The job that was running gets the error. The others start again elsewhere. */
  #fail(error: MorphError): void {
    if (this.#ending) return;
    this.#owner.log.warn({ code: error.code, err: error.cause }, "An engine thread failed, and was replaced");
    this.#pending.shift()?.reject(error);
    void this.end(true);
  }
}
