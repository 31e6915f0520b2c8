/** Microseconds since 1970. No session commits once a microsecond, so revisions from before a delete are below it. */
export function clockRevision(): number {
  return 1000 * Date.now() + (Math.floor(1000 * performance.now()) % 1000);
}
