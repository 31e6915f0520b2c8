import { LRUCache } from "lru-cache";

const MAX_CALLERS = 10_000;

interface Bucket {
  tokens: number;
  filledAt: number;
}

/** A token bucket for each caller, which holds one second's worth of requests. */
export class RateLimit {
  readonly #buckets = new LRUCache<object | string, Bucket>({ max: MAX_CALLERS });

  constructor(readonly perSecond: number) {}

  /** Counts one request, and says whether it is within the limit. */
  admits(caller: object | string, now = performance.now()): boolean {
    const bucket = this.#buckets.get(caller) ?? { tokens: this.perSecond, filledAt: now };
    this.#buckets.set(caller, bucket);
    bucket.tokens = Math.min(this.perSecond, bucket.tokens + ((now - bucket.filledAt) * this.perSecond) / 1000);
    bucket.filledAt = now;
    if (bucket.tokens < 1) return false;
    bucket.tokens--;
    return true;
  }
}
