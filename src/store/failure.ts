import { MorphError } from "../errors/morph-error.js";
import type { Meta } from "./store.js";

/** Turns whatever a store threw into `PERSIST_FAILED`. Paths and addresses stay in the cause, which is only logged. */
export function storeFailure(thrown: unknown): MorphError {
  if (thrown instanceof MorphError) return thrown;
  const cause = /^(E[A-Z]+|OOM|READONLY|CLUSTERDOWN|LOADING|MISCONF)\b/.exec((thrown as Error).message)?.[1];
  return new MorphError("PERSIST_FAILED", `The session store is unavailable${cause ? ` (${cause})` : ""}.`, {
    detail: { cause: cause ?? "unavailable" },
    cause: thrown,
  });
}

/** Refuses a session that a later release wrote, as a commit from here could drop what it does not know. */
export function checkFormat(meta: Meta): Meta {
  if (meta.format === 1) return meta;
  throw new MorphError("PERSIST_FAILED", `The session is in format ${meta.format}, which needs a newer Morph.`, {
    detail: { cause: "format" },
  });
}
