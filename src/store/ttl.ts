import type { Config } from "../config/config.js";
import type { Meta } from "./meta.js";
import { isReservedVersion } from "./records.js";

/** The TTL of a session that holds nothing which exists only here. */
export const DEFAULT_TTL_SECONDS = 1800;

/** The TTL of one with unexported work or a named version. */
const WORK_TTL_SECONDS = 7 * 24 * 3600;

export type TtlSettings = Pick<Config, "ttlSeconds" | "maxTtlSeconds">;

/** Gives a meta the TTL that its content calls for. One that an upload or the operator has set is kept to exactly. */
export function withTtl(meta: Meta, settings: TtlSettings): Meta {
  const holdsWork = meta.hasUnexportedWork || !meta.versionNames.every(isReservedVersion);
  const unset = Math.min(holdsWork ? WORK_TTL_SECONDS : DEFAULT_TTL_SECONDS, settings.maxTtlSeconds);
  return { ...meta, ttlSeconds: meta.fixedTtlSeconds ?? settings.ttlSeconds ?? unset };
}
