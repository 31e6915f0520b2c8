import { once } from "node:events";
import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import type { Config } from "../../config/config.js";
import { limitExceeded, MorphError } from "../../errors/morph-error.js";
import type { Log } from "../calls.js";
import type { FromThread, Job, JobAnswer, Results, ToThread } from "./messages.js";

/** A job that runs longer than this holds up its thread enough for others to be better off elsewhere. */
const STALL_MS = 100;
const WATCH_MS = 25;

/** Half of V8's default, which would be a third of the server's memory. */
const YOUNG_GENERATION_MB = 24;

/** How long a thread gets to stop by itself. Terminating one while it sets up zlib aborts the whole process. */
const STOP_MS = 1000;

/** The open document is gone through no fault of the call, which can open it again. */
export class DocumentLost extends Error {}

export interface ThreadOwner {
  readonly config: Config;
  readonly log: Log;
  /** The URL of a module to load in place of the engine. */
  readonly engineUrl?: string;
  /** Whether a document could be opened somewhere that has nothing else to do. */
  hasIdleThread(): boolean;
  onEnd(thread: EngineThread, failed: boolean): void;
}

interface Pending {
  readonly type: Job["type"];
  /** What it would cost to do this job on another thread instead. */
  readonly moveMs: number;
  resolve(result: Results[keyof Results]): void;
  reject(reason: Error): void;
}

/** One worker thread, with its jobs in order. It ends if one of them throws, hangs or outgrows the heap. */
export class EngineThread {
  /** The memory that each open document retains, by handle. */
  readonly documents = new Map<number, number>();
  /** The handles of those that never move to another thread. */
  readonly largeDocuments = new Set<number>();
  bytes = 0;
  lastUsedAt = performance.now();
  readonly #owner: ThreadOwner;
  readonly #worker: Worker;
  readonly #pending: Pending[] = [];
  readonly #watchdog = setTimeout(() => this.#watch(), WATCH_MS).unref();
  /** When the first pending job began, or undefined while the thread starts. */
  #startedAt: number | undefined;
  #ending: Promise<unknown> | undefined;

  constructor(owner: ThreadOwner) {
    this.#owner = owner;
    this.#worker = new Worker(createRequire(import.meta.url).resolve("#engine-thread"), {
      workerData: owner.engineUrl,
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
    return this.#pending.length;
  }

  get smallDocumentCount(): number {
    return this.documents.size - this.largeDocuments.size;
  }

  get isOpening(): boolean {
    return this.#pending.some(({ type }) => type === "open");
  }

  get isStalled(): boolean {
    return this.#runningMs() > STALL_MS;
  }

  /** An `open` job's bytes are transferred. */
  submit<J extends Job>(job: J, moveMs: number): Promise<Results[J["type"]]> {
    return new Promise((resolve, reject) => {
      if (this.#ending) throw new DocumentLost();
      this.#worker.postMessage(job, job.type === "open" ? [job.saved.docx.buffer as ArrayBuffer] : []);
      if (job.type === "open") this.documents.set(job.handle, 0);
      if (job.type !== "collect") this.lastUsedAt = performance.now();
      const isLarge = job.type !== "collect" && this.largeDocuments.has(job.handle);
      const pending = { type: job.type, moveMs: isLarge ? Infinity : moveMs, resolve, reject };
      if (this.#pending.push(pending as Pending) > 1) return;
      this.#startedAt &&= performance.now();
      this.#watchdog.refresh();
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
      this.documents.clear();
      this.#owner.onEnd(this, failed);
      for (const job of this.#pending.splice(0)) job.reject(new DocumentLost());
    }
    await this.#ending;
  }

  #receive(message: FromThread): void {
    const { handle, retainedBytes, threadBytes } = message;
    this.bytes = threadBytes;
    if (handle !== undefined && this.documents.has(handle)) this.documents.set(handle, retainedBytes);
    if (message.type === "ready") this.#startedAt = performance.now();
    else if (message.type === "prepareFailed") this.#prepareFailed(message.error, handle as number);
    else if (message.type === "threw") this.#fail(MorphError.from(message.error));
    else if (message.type !== "prepared") this.#answer(message);
  }

  #answer(answer: JobAnswer): void {
    const job = this.#pending.shift();
    this.#startedAt = performance.now();
    if (answer.type === "done") job?.resolve(answer.result);
    else job?.reject(answer.type === "lost" ? new DocumentLost() : MorphError.fromPlain(answer.error));
  }

  #prepareFailed(error: Error, handle: number): void {
    this.close(handle);
    this.#owner.log.warn({ err: error }, "A document failed while it was prepared, and was closed");
  }

  #watch(): void {
    const { operationTimeoutMs: limit } = this.#owner.config;
    const runningMs = this.#runningMs();
    if (runningMs > limit) {
      const message = `The operation took longer than the limit of ${limit} ms (MORPH_OPERATION_TIMEOUT_MS), and changed nothing.`;
      this.#fail(limitExceeded(message, "MORPH_OPERATION_TIMEOUT_MS", limit));
    } else if (runningMs > STALL_MS && this.#owner.hasIdleThread()) {
      // A job moves once it has waited as long as moving costs. It keeps its place here, as answers come in order.
      // So it may be done twice, and moving to a thread that is busy would make more work than it saves.
      for (const job of this.#pending.slice(1)) if (job.moveMs < runningMs) job.reject(new DocumentLost());
    }
    if (this.#pending.length > 0) this.#watchdog.refresh();
  }

  #runningMs(): number {
    return this.#startedAt === undefined || this.#pending.length === 0 ? 0 : performance.now() - this.#startedAt;
  }

  /** Running out of heap is the call's fault only if its document was alone there. */
  #explain(error: NodeJS.ErrnoException): MorphError {
    if (error.code !== "ERR_WORKER_OUT_OF_MEMORY" || this.documents.size > 1) return MorphError.from(error);
    const { engineHeapMb: limit } = this.#owner.config;
    const message = `The operation needs more than the limit of ${limit} MB (MORPH_ENGINE_HEAP_MB), and changed nothing.`;
    return limitExceeded(message, "MORPH_ENGINE_HEAP_MB", limit);
  }

  /** The job that was running gets the error. The others start again elsewhere. */
  /** A thread that has failed may be hung, or gone already. */
  async #stop(failed: boolean): Promise<void> {
    if (!failed) {
      this.#worker.postMessage({ type: "stop" } satisfies ToThread);
      await once(this.#worker, "exit", { signal: AbortSignal.timeout(STOP_MS) }).catch(() => undefined);
    }
    await this.#worker.terminate();
  }

  #fail(error: MorphError): void {
    if (this.#ending) return;
    this.#owner.log.warn({ code: error.code, err: error.cause }, "An engine thread failed, and was replaced");
    this.#pending.shift()?.reject(error);
    void this.end(true);
  }
}
