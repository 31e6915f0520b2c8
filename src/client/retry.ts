/**
 * Makes an attempt and, if its failure says how many seconds to wait, one more. Both must carry the same idempotency
 * key. An abort ends the wait, with the first failure.
 */
export async function retryOnce<Answer>(
  attempt: () => Promise<Answer>,
  retryAfterOf: (failure: unknown) => number | undefined,
  signal?: AbortSignal,
): Promise<Answer> {
  try {
    return await attempt();
  } catch (failure) {
    const seconds = retryAfterOf(failure);
    if (seconds !== undefined && !signal?.aborted) await pause(1000 * seconds, signal);
    if (seconds === undefined || signal?.aborted) throw failure;
    return attempt();
  }
}

function pause(ms: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, ms);
    signal?.addEventListener("abort", end);
  });
}

/** `crypto.randomUUID` is missing from pages that are not served over HTTPS. */
export function newIdempotencyKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
