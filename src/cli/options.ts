import { settings } from "../config/settings.js";
import type { OwnOptions } from "../tools/command.js";

export const DEFAULT_SERVER = `http://${settings.host.fallback}:${settings.port.fallback}`;

export const SERVER_OPTIONS = { server: { type: "string" }, token: { type: "string" } } as const;

/** The options of every operation, beside its own fields. */
export const OPTIONS: OwnOptions = {
  ...SERVER_OPTIONS,
  output: { type: "string", short: "o" },
  "in-place": { type: "boolean" },
  json: { type: "boolean" },
  help: { type: "boolean", short: "h" },
};
