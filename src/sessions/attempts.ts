import { contended } from "./refusals.js";

/** How often a call starts again because other work got in its way. */
const MAX_ATTEMPTS = 10;

/** The result of the first attempt that gives one. */
export async function untilDone<T>(attempt: (isFirst: boolean) => Promise<T | undefined>): Promise<T> {
  for (let count = 0; count < MAX_ATTEMPTS; count++) {
    const result = await attempt(count === 0);
    if (result !== undefined) return result;
  }
  throw contended();
}
