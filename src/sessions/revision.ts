import { randomInt } from "node:crypto";

/**
 * A revision is the time in microseconds, and above the one before. So it is not used again after a delete, nor after
 * a store has lost its last writes. The step is random, as replicas whose clocks are behind would each take the next.
 */
export function newRevision(before = "0"): string {
  const now = 1000 * Date.now() + (Math.floor(1000 * performance.now()) % 1000);
  return String(Math.max(now, Number(before) + randomInt(1, 1000)));
}
