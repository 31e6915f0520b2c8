import type { Config } from "../../config/config.js";
import type { Facts, Saved } from "../../engine/model/call-context.js";
import type { Log } from "../calls.js";
import { DocumentLost, EngineThread, type ThreadOwner } from "./engine-thread.js";
import type { RunJob, RunResult } from "./messages.js";

/** A document that takes more than this to open, about 300 pages, goes where it holds up the fewest small ones. */
const LARGE_BYTES = 16 * 2 ** 20;

/** A document that is open on some thread. */
export interface Handle {
  readonly facts: Facts;
  /** False once it is closed, or its thread has ended. */
  readonly isOpen: boolean;
  readonly retainedBytes: number;
  /** Throws `DocumentLost` if the document must be opened again. */
  run(run: RunJob): Promise<RunResult>;
  /** The whole document as of its last commit. It throws `DocumentLost` too. */
  save(): Promise<Saved>;
  close(): void;
}

/**
 * The engine's threads. A document stays where it opened, and another thread starts only if it would wait to open. One
 * tenant occupies at most `MORPH_ENGINE_THREADS` at once. As many again may start for those whom others keep waiting.
 */
export class ThreadPool implements ThreadOwner {
  readonly config: Config;
  readonly log: Log;
  readonly engineUrl: string | undefined;
  readonly threads = new Set<EngineThread>();
  openCount = 0;
  replacedCount = 0;
  #isClosed = false;

  constructor(config: Config, log: Log, engineUrl?: string) {
    this.config = config;
    this.log = log;
    this.engineUrl = engineUrl;
    this.#start();
  }

  /** The memory that the threads held when each last reported. */
  get bytes(): number {
    return [...this.threads].reduce((sum, thread) => sum + thread.bytes, 0);
  }

  /** The thread gets a copy of the bytes. */
  async open(saved: Saved, bytesToOpen: number, tenant: string): Promise<Handle> {
    const isLarge = bytesToOpen > LARGE_BYTES;
    const thread = this.#place(isLarge, tenant);
    const handle = ++this.openCount;
    if (isLarge) thread.largeDocuments.add(handle);
    try {
      const copy = { docx: new Uint8Array(saved.docx), state: saved.state };
      return handleOn(thread, handle, tenant, await thread.submit({ type: "open", handle, saved: copy }, tenant));
    } catch (error) {
      thread.close(handle);
      if (error instanceof DocumentLost) return this.open(saved, bytesToOpen, tenant);
      throw error;
    }
  }

  mayOccupy(tenant: string): boolean {
    let occupied = 0;
    for (const thread of this.threads) if (thread.occupant === tenant) occupied++;
    return occupied < this.config.engineThreads;
  }

  hasThreadFor(tenant: string): boolean {
    return this.#maySpare || [...this.threads].some((thread) => !thread.isBlockedFor(tenant));
  }

  onVacant(): void {
    for (const thread of this.threads) thread.takeHeldJobs();
  }

  onEnd(thread: EngineThread, failed: boolean): void {
    this.threads.delete(thread);
    if (failed) this.replacedCount++;
    this.onVacant();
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
    await Promise.all(free.map((thread) => thread.collectGarbage()));
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.threads].map((thread) => thread.end()));
  }

  get #maySpare(): boolean {
    return this.threads.size < 2 * this.config.engineThreads;
  }

  #place(isLarge: boolean, tenant: string): EngineThread {
    const unblocked = [...this.threads].filter((thread) => !thread.isBlockedFor(tenant));
    if (unblocked.length === 0 && this.#maySpare) return this.#start();
    const heldUp = (thread: EngineThread): number => (isLarge ? thread.smallDocumentCount : 0);
    const crowding = (thread: EngineThread): number => (isLarge ? thread.documents.size : thread.jobCount);
    const blocking = (thread: EngineThread): number => 2 * Number(thread.isStalled) + Number(thread.isOpening);
    const best = (unblocked.length > 0 ? unblocked : [...this.threads]).sort(
      (a, b) => heldUp(a) - heldUp(b) || blocking(a) - blocking(b) || crowding(a) - crowding(b),
    )[0] as EngineThread;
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

function handleOn(thread: EngineThread, handle: number, tenant: string, facts: Facts): Handle {
  return {
    facts,
    get isOpen() {
      return thread.documents.has(handle);
    },
    get retainedBytes() {
      return thread.documents.get(handle) ?? 0;
    },
    run: (run) => thread.submit({ type: "run", handle, ...run }, tenant),
    save: () => thread.submit({ type: "save", handle }, tenant),
    close: () => thread.close(handle),
  };
}
