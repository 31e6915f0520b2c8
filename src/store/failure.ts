import { MorphError } from "../errors/morph-error.js";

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

/** Says what of a session is damaged. */
export function damaged(
  what: string,
  nextAction = "Tell the server's operator, and call POST /upload with another sessionId to carry on.",
): MorphError {
  return new MorphError("PERSIST_FAILED", `${what} is damaged in the server's store.`, {
    detail: { cause: "damaged" },
    nextAction,
  });
}

export const isDamage = (error: unknown): boolean => error instanceof MorphError && error.detail.cause === "damaged";

/** The causes under which a store still answers, and can be read. */
const PARTIAL_FAILURES = new Set(["damaged", "ENOSPC", "EDQUOT", "EROFS", "OOM", "READONLY", "MISCONF"]);

export function isOutage(error: unknown): boolean {
  return (
    error instanceof MorphError && error.code === "PERSIST_FAILED" && !PARTIAL_FAILURES.has(error.detail.cause ?? "")
  );
}

/** For `catch`: does something else about damage, and passes on every other failure. */
export function ifDamaged<T>(instead: () => T): (error: unknown) => T {
  return (error) => {
    if (!isDamage(error)) throw error;
    return instead();
  };
}

/** The refusal of a session that a later release wrote, as a commit from here could drop what it does not know. */
export function unknownFormat(format: unknown): MorphError {
  return new MorphError("PERSIST_FAILED", `The session is in format ${format}, which needs a newer Morph.`, {
    detail: { cause: "format" },
  });
}

/** For `catch`: passes a failure on as a store's. */
export function failAsStore(thrown: unknown): never {
  throw storeFailure(thrown);
}

/** For `catch`: passes over a failure. */
export const ignore = (): undefined => undefined;
