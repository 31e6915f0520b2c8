import type { Config } from "../../config/config.js";
import { isSessionName, sessionName } from "../keys.js";
import type { SessionKey } from "../meta.js";

/** The first three are the original service's. `lease` is format 1's, and keeps its servers from committing. */
const KINDS = ["meta", "last-good", "original", "records", "lease"];

const FORMAT_1_KINDS = ["versions", "receipts", "receipt-order"];

const keyOf = (kind: string, id: string): string => `morph:${kind}:${id}`;

export const META_PREFIX = keyOf("meta", "");

/** What stands for a session in its keys. An id that could pass for another session's hash is hashed too. */
export function keyId(key: SessionKey, config: Config): string {
  const { tenant, sessionId } = key;
  const isPlain = tenant === "" && !config.redisCluster && sessionId.isWellFormed() && !isHashedId(sessionId);
  return isPlain ? sessionId : `{${sessionName(key)}}`;
}

export const isHashedId = (id: string): boolean => isSessionName(id.slice(1, -1));

export const recordsKey = (id: string): string => keyOf("records", id);

/** A session's keys, in the order that the scripts take them. */
export const sessionKeys = (id: string): string[] => KINDS.map((kind) => keyOf(kind, id));

/** The same, followed by those that only format 1 has. */
export const keysOfAllFormats = (id: string): string[] => [...KINDS, ...FORMAT_1_KINDS].map((kind) => keyOf(kind, id));
