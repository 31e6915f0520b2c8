import type { Saved } from "../../engine/model/call-context.js";
import type { Engine } from "./messages.js";
import type { Handle } from "./thread-pool.js";

/** Opens a document on the caller's own thread. That starts sooner, but nothing can stop a job that hangs. */
export function openInProcess(engine: Engine, { docx, state }: Saved): Handle {
  const document = engine.openDocument({ docx: new Uint8Array(docx), state });
  let isOpen = true;
  return {
    facts: document.facts(),
    get isOpen() {
      return isOpen;
    },
    get retainedBytes() {
      return document.retainedBytes;
    },
    run: async ({ operation, request, call }) => document.run(operation, request, call),
    close() {
      isOpen = false;
    },
  };
}
