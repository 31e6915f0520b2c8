import type { Answer, Operation } from "./calls.js";
import { describe, type Host, type Visit } from "./host.js";
import { contended } from "./refusals.js";
import { DocumentLost } from "./threads/engine-thread.js";

/** How often a call starts again because its thread failed on other work. */
const MAX_ATTEMPTS = 10;

/** Answers from the stored revision, which it learns in the round trip that renews the TTL. */
export async function read(host: Host, visit: Visit, operation: Operation): Promise<Answer> {
  const { version } = operation;
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const head = await host.head(visit, { renew: true });
    const { handle, meta } = await (version === undefined
      ? host.warm(visit, head)
      : host.openStored(visit, head, version));
    try {
      const { response, saved } = await host.run(visit, handle, meta, operation);
      if (saved) handle.close();
      return { response, session: describe({ ...head, meta }) };
    } catch (error) {
      if (!(error instanceof DocumentLost)) throw error;
      handle.close();
    } finally {
      if (version !== undefined) handle.close();
    }
  }
  throw contended();
}
