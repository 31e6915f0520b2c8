import type { Config } from "../../config/config.js";
import type { Facts, Outcome, Saved } from "../../engine/contract.js";
import type { Log } from "../calls.js";
import { DocumentLost, EngineThread, type ThreadOwner } from "./engine-thread.js";
import { openInProcess } from "./in-process.js";
import type { Engine, Run } from "./messages.js";

/**
 * A document that takes more memory than this to open, about 300 pages, goes where it will hold up the fewest small
 * ones, and stays there: opening it again elsewhere would stall that thread too.
 */
const LARGE_BYTES = 16 * 2 ** 20;

/** Roughly how fast a document opens, by the memory that it then retains. */
const OPENED_BYTES_PER_MS = 50_000;

/** The URL of a module that the threads load in place of the engine, or an engine to run with no threads. */
export type EngineSource = string | Engine;

/** A document that is open on some thread. */
export interface Handle {
  readonly facts: Facts;
  /** False once it is closed, or its thread has ended. */
  readonly isOpen: boolean;
  readonly retainedBytes: number;
  /** Throws `DocumentLost` if the document must be opened again. */
  run(run: Run): Promise<Outcome>;
  close(): void;
}

/** The engine's threads. Another starts only when a document would otherwise wait, as each costs memory. */
export class ThreadPool implements ThreadOwner {
  readonly config: Config;
  readonly log: Log;
  readonly engineUrl: string | undefined;
  readonly threads = new Set<EngineThread>();
  openCount = 0;
  replacedCount = 0;
  readonly #inProcess: Engine | undefined;
  #isClosed = false;

  constructor(config: Config, log: Log, engine?: EngineSource) {
    this.config = config;
    this.log = log;
    if (typeof engine === "object") this.#inProcess = engine;
    else this.engineUrl = engine;
    if (!this.#inProcess) this.#start();
  }

  /** The memory that the threads held when each last reported. */
  get bytes(): number {
    return [...this.threads].reduce((sum, thread) => sum + thread.bytes, 0);
  }

  /** The thread gets a copy of the bytes. */
  async open(saved: Saved, bytesToOpen: number): Promise<Handle> {
    if (this.#inProcess) return openInProcess(this.#inProcess, saved);
    const isLarge = bytesToOpen > LARGE_BYTES;
    const thread = this.#place(isLarge);
    const handle = ++this.openCount;
    if (isLarge) thread.largeDocuments.add(handle);
    try {
      const copy = { docx: new Uint8Array(saved.docx), state: saved.state };
      return handleOn(thread, handle, await thread.submit({ type: "open", handle, saved: copy }, 0));
    } catch (error) {
      thread.close(handle);
      if (error instanceof DocumentLost) return this.open(saved, bytesToOpen);
      throw error;
    }
  }

  hasIdleThread(): boolean {
    return this.threads.size < this.config.engineThreads || [...this.threads].some(({ jobCount }) => jobCount === 0);
  }

  onEnd(thread: EngineThread, failed: boolean): void {
    this.threads.delete(thread);
    if (failed) this.replacedCount++;
  }

  /** Ends the threads that hold nothing and have been unused for so long. Resolves to whether there were any. */
  async endIdle(idleMs: number): Promise<boolean> {
    const idle = [...this.threads].filter(
      (thread) => thread.documents.size + thread.jobCount === 0 && performance.now() - thread.lastUsedAt >= idleMs,
    );
    await Promise.all(idle.map((thread) => thread.end()));
    return idle.length > 0;
  }

  /** Does not wait for a thread that is stalled. */
  async collectGarbage(): Promise<void> {
    const free = [...this.threads].filter((thread) => !thread.isStalled);
    await Promise.allSettled(free.map((thread) => thread.submit({ type: "collect" }, 0)));
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.threads].map((thread) => thread.end()));
  }

  #place(isLarge: boolean): EngineThread {
    const heldUp = (thread: EngineThread): number => (isLarge ? thread.smallDocumentCount : 0);
    const crowding = (thread: EngineThread): number => (isLarge ? thread.documents.size : thread.jobCount);
    const blocking = (thread: EngineThread): number => 2 * Number(thread.isStalled) + Number(thread.isOpening);
    const [best] = [...this.threads].sort(
      (a, b) => heldUp(a) - heldUp(b) || blocking(a) - blocking(b) || crowding(a) - crowding(b),
    );
    if (!best) return this.#start();
    const isInTheWay = blocking(best) > 0 || (isLarge && best.documents.size > 0);
    return isInTheWay && this.threads.size < this.config.engineThreads ? this.#start() : best;
  }

  #start(): EngineThread {
    if (this.#isClosed) throw new Error("The engine has stopped.");
    const thread = new EngineThread(this);
    this.threads.add(thread);
    return thread;
  }
}

function handleOn(thread: EngineThread, handle: number, facts: Facts): Handle {
  return {
    facts,
    get isOpen() {
      return thread.documents.has(handle);
    },
    get retainedBytes() {
      return thread.documents.get(handle) ?? 0;
    },
    run(run) {
      return thread.submit({ type: "run", handle, ...run }, this.retainedBytes / OPENED_BYTES_PER_MS);
    },
    close: () => thread.close(handle),
  };
}
