/**
 * A revision is the time in microseconds, and above the one before. So it is not used again after a delete, nor after
 * a store has lost its last writes.
 */
export function newRevision(before = "0"): string {
  const now = 1000 * Date.now() + (Math.floor(1000 * performance.now()) % 1000);
  return String(Math.max(now, Number(before) + 1));
}
