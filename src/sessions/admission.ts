import type { Config } from "../config/config.js";
import { MorphError } from "../errors/morph-error.js";
import { isOutage } from "../store/failure.js";
import type { Caller } from "./calls.js";
import { Semaphore } from "./semaphore.js";

/** Calls refused since start-up, by cause. */
export interface RefusalCounts {
  slots: number;
  memory: number;
  queue: number;
  rate: number;
}

/** Decides when a call may go ahead: its turn on the session, a write slot, a thread to parse an upload on. */
export class Admission {
  readonly refusals: RefusalCounts = { slots: 0, memory: 0, queue: 0, rate: 0 };
  readonly slots: Semaphore;
  readonly #config: Config;
  readonly #parsers: Semaphore;
  readonly #turns = new Map<string, Semaphore>();

  constructor(config: Config) {
    this.#config = config;
    this.slots = new Semaphore(config.workerSlots);
    this.#parsers = new Semaphore(config.engineThreads);
  }

  /** Whether a call on the session is running or waiting. */
  isBusy(name: string): boolean {
    return this.#turns.has(name);
  }

  /** Reads take turns with writes, so that none sees an edit which is not yet committed. */
  async inTurn<T>(name: string, signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
    const turn = this.#turns.get(name) ?? new Semaphore(1);
    if (turn.waiting >= this.#config.maxSessionQueue) throw this.#queueFull();
    this.#turns.set(name, turn);
    try {
      return await turn.run({ signal }, () =>
        work().catch((error: unknown) => {
          // Those behind would each wait for the same store in vain.
          if (isOutage(error)) turn.refuseWaiters(error);
          throw error;
        }),
      );
    } finally {
      if (turn.running === 0 && this.#turns.get(name) === turn) this.#turns.delete(name);
    }
  }

  /** Takes the session's turn and then a write slot, so that a queue on one session holds one slot. */
  asWriter<T>(name: string, { tenant, signal }: Caller, work: () => Promise<T>): Promise<T> {
    const refuse = (): MorphError => this.#noPlace(this.slots, "write slots (MORPH_WORKER_SLOTS)");
    const limit = { milliseconds: this.#config.admissionWaitMs, refuse };
    return this.inTurn(name, signal, () => this.slots.run({ tenant, signal, limit }, work));
  }

  /** Each thread parses one upload at a time, so that a call on a warm document waits behind one at most. */
  asParser<T>({ tenant, signal }: Caller, work: () => Promise<T>): Promise<T> {
    const refuse = (): MorphError => this.#noPlace(this.#parsers, "engine threads (MORPH_ENGINE_THREADS)");
    return this.#parsers.run(
      { tenant, signal, limit: { milliseconds: this.#config.operationTimeoutMs, refuse } },
      work,
    );
  }

  #noPlace({ size, running }: Semaphore, what: string): MorphError {
    this.refusals.slots++;
    return new MorphError("ADMISSION", `All ${size} ${what} are busy.`, { detail: { slots: size, inFlight: running } });
  }

  #queueFull(): MorphError {
    this.refusals.queue++;
    const max = this.#config.maxSessionQueue;
    return new MorphError("RATE_LIMITED", `${max} calls are already waiting on this session.`, {
      detail: { limit: "MORPH_MAX_SESSION_QUEUE", max },
    });
  }
}
