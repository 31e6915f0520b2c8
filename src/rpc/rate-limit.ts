import { LRUCache } from "lru-cache";

const MAX_CALLERS = 10_000;
const MINUTE_MS = 60_000;

interface Bucket {
  tokens: number;
  filledAt: number;
}

/** A token bucket for each caller, which holds one minute's worth of requests. */
export class RateLimit {
  readonly #buckets = new LRUCache<object | string, Bucket>({ max: MAX_CALLERS });

  constructor(readonly perMinute: number) {}

  /** Counts one request and returns zero, or else the seconds until the caller has one to spend. */
  spend(caller: object | string, now = performance.now()): number {
    const bucket = this.#buckets.get(caller) ?? { tokens: this.perMinute, filledAt: now };
    this.#buckets.set(caller, bucket);
    bucket.tokens = Math.min(this.perMinute, bucket.tokens + ((now - bucket.filledAt) * this.perMinute) / MINUTE_MS);
    bucket.filledAt = now;
    if (bucket.tokens < 1) return Math.ceil(((1 - bucket.tokens) * 60) / this.perMinute);
    bucket.tokens--;
    return 0;
  }
}
