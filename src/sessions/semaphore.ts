export interface Wait {
  readonly signal?: AbortSignal;
  /** How long to wait for a place, and what to fail with after that. Without it, the wait has no end. */
  readonly limit?: { readonly milliseconds: number; readonly refuse: () => Error };
}

interface Waiter {
  admit(): void;
  refuse(reason: unknown): void;
}

/** Lets so many callers work at once, and the others in their order of arrival. */
export class Semaphore {
  readonly size: number;
  #running = 0;
  readonly #waiters = new Set<Waiter>();

  constructor(size: number) {
    this.size = size;
  }

  get running(): number {
    return this.#running;
  }

  get waiting(): number {
    return this.#waiters.size;
  }

  async run<T>(wait: Wait, work: () => Promise<T>): Promise<T> {
    wait.signal?.throwIfAborted();
    if (this.#running < this.size) this.#running++;
    else await this.#queue(wait);
    try {
      return await work();
    } finally {
      const [next] = this.#waiters;
      if (next) next.admit();
      else this.#running--;
    }
  }

  refuseWaiters(reason: unknown): void {
    for (const waiter of this.#waiters) waiter.refuse(reason);
  }

  #queue({ signal, limit }: Wait): Promise<void> {
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        this.#waiters.delete(waiter);
        clearTimeout(timer);
        signal?.removeEventListener("abort", abort);
      };
      const waiter: Waiter = {
        admit() {
          leave();
          resolve();
        },
        refuse(reason) {
          leave();
          reject(reason);
        },
      };
      const abort = (): void => waiter.refuse(signal?.reason);
      const timer = limit && setTimeout(() => waiter.refuse(limit.refuse()), limit.milliseconds);
      signal?.addEventListener("abort", abort);
      this.#waiters.add(waiter);
    });
  }
}
