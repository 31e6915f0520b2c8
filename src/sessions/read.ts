import { untilDone } from "./attempts.js";
import type { Answer, Operation } from "./calls.js";
import { isCurrent, loadFile, metaFor, warmDocument } from "./documents.js";
import { type Host, type SessionCall, sessionInfoOf } from "./host.js";
import { DocumentLost } from "./threads/engine-thread.js";

/** Answers from the stored commit, which it learns in the round trip that renews the TTL. */
export function runRead(host: Host, call: SessionCall, operation: Operation): Promise<Answer> {
  return untilDone(async () => {
    const head = await host.read(call, [], { renew: true });
    let warm = isCurrent(operation, head.meta) ? await warmDocument(host, call, head.meta) : undefined;
    // Another replica may have committed while the document was opened.
    const isCached = warm !== undefined && isCurrent(operation, warm.meta);
    if (!warm || !isCached) {
      const file = await loadFile(host, call, head.meta, operation);
      warm = { handle: await host.open(file, call.caller), meta: metaFor(head.meta, file) };
    }
    try {
      const { response, change } = await host.run(call, warm, operation);
      if (change) warm.handle.close();
      return { response, session: sessionInfoOf({ ...head, meta: warm.meta }) };
    } catch (error) {
      if (!(error instanceof DocumentLost)) throw error;
      warm.handle.close();
      return undefined;
    } finally {
      if (!isCached) warm.handle.close();
    }
  });
}
