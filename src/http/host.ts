import type { Logger } from "pino";
import type { Config } from "../config/config.js";
import type { Operations } from "../rpc/operations.js";
import type { Sessions } from "../sessions/sessions.js";
import type { Gate } from "./gate.js";
import type { Metrics } from "./metrics.js";

/** What the handlers of every protocol share. */
export interface ServerContext {
  readonly config: Config;
  readonly log: Logger;
  readonly sessions: Sessions;
  readonly operations: Operations;
  readonly gate: Gate;
  readonly metrics: Metrics;
}
