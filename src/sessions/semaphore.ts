export interface Wait {
  readonly signal?: AbortSignal;
  /** How long to wait for a place, and what to fail with after that. Without it, the wait has no end. */
  readonly limit?: { readonly milliseconds: number; readonly refuse: () => Error };
  /** Whose share of the places it counts towards. */
  readonly tenant?: string;
}

interface Waiter {
  readonly tenant: string;
  admit(): void;
  refuse(reason: unknown): void;
}

/**
 * Lets so many callers work at once, and the others in their order of arrival. One tenant may take every place while
 * it is alone. Another then enters all the same, up to an equal share, and the places even out as work ends.
 */
export class Semaphore {
  readonly size: number;
  #running = 0;
  readonly #runningByTenant = new Map<string, number>();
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
    const { tenant = "" } = wait;
    wait.signal?.throwIfAborted();
    if (this.#hasPlaceFor(tenant)) this.#count(tenant, 1);
    else await this.#queue(wait, tenant);
    try {
      return await work();
    } finally {
      this.#count(tenant, -1);
      for (const waiter of this.#waiters) if (this.#hasPlaceFor(waiter.tenant)) waiter.admit();
    }
  }

  refuseWaiters(reason: unknown): void {
    for (const waiter of this.#waiters) waiter.refuse(reason);
  }

  #hasPlaceFor(tenant: string): boolean {
    const own = this.#runningByTenant.get(tenant);
    return this.#running < this.size || own === undefined || own < Math.floor(this.size / this.#runningByTenant.size);
  }

  #count(tenant: string, change: 1 | -1): void {
    const own = (this.#runningByTenant.get(tenant) ?? 0) + change;
    if (own > 0) this.#runningByTenant.set(tenant, own);
    else this.#runningByTenant.delete(tenant);
    this.#running += change;
  }

  #queue({ signal, limit }: Wait, tenant: string): Promise<void> {
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        this.#waiters.delete(waiter);
        clearTimeout(timer);
        signal?.removeEventListener("abort", abort);
      };
      const waiter: Waiter = {
        tenant,
        admit: () => {
          leave();
          this.#count(tenant, 1);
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
