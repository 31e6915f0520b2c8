import { MorphError } from "../errors/morph-error.js";
import type { Meta } from "./store.js";

/** Turns whatever a store threw into `PERSIST_FAILED`. Paths and addresses stay in the cause, which is only logged. */
export function storeFailure(thrown: unknown): MorphError {
  if (thrown instanceof MorphError) return thrown;
  const { message } = thrown as Error;
  const cause = /^(E[A-Z]+|OOM|READONLY|CLUSTERDOWN|LOADING|MISCONF)\b/.exec(message)?.[1];
  return new MorphError("PERSIST_FAILED", `The session store is unavailable${cause ? ` (${cause})` : ""}.`, {
    detail: { cause: cause ?? "unavailable" },
    // The Redis client's own errors carry the command, and so the document.
    cause: new Error(message),
  });
}

export function damaged(): MorphError {
  return new MorphError("PERSIST_FAILED", "The session's files are damaged on the server's disk.", {
    detail: { cause: "damaged" },
    nextAction: "Tell the server's operator, and call POST /upload with another sessionId to carry on.",
  });
}

/** For `catch`: does something else about a damaged session, and passes on every other failure. */
export function ifDamaged<T>(instead: () => T): (error: MorphError) => T {
  return (error) => {
    if (error.detail.cause !== "damaged") throw error;
    return instead();
  };
}

/** Refuses a session that a later release wrote, as a commit from here could drop what it does not know. */
export function checkFormat(meta: Meta): Meta {
  if (meta.format === 1) return meta;
  throw new MorphError("PERSIST_FAILED", `The session is in format ${meta.format}, which needs a newer Morph.`, {
    detail: { cause: "format" },
  });
}
