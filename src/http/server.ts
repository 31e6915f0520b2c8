import type { Logger } from "pino";
import { Role } from "../../gen/morph/v1/options_pb.js";
import type { Config } from "../config/config.js";
import { linkKindOf } from "../rpc/link-urls.js";
import { Operations } from "../rpc/operations.js";
import type { Sessions } from "../sessions/sessions.js";
import { listTools } from "../tools/catalog.js";
import { Exchange } from "./exchange.js";
import { Gate } from "./gate.js";
import type { ServerContext } from "./host.js";
import { irregularRoutes } from "./irregular-routes.js";
import { listen } from "./listener.js";
import { Metrics } from "./metrics.js";
import { sendError } from "./respond.js";
import { serveRest } from "./rest.js";
import { reviewPage, wantsPage } from "./review-page.js";
import { findRoute, routeKey, unknownRoute } from "./routes.js";

/** A path such as `/morph.v1.DocumentService/Query`. */
const RPC_PATH = /^\/\w+(\.\w+)+\/\w+$/;

/** What may be a page of our own. With an app directory, any path may be. */
const PAGE_PATH = /^\/(morph\/?)?$|\.md$/i;

export interface Server {
  readonly url: string;
  /** Finishes the calls in flight, ends the streams, and lets go of the store. */
  close(): Promise<void>;
}

/** Starts Morph: every protocol on one port. */
export async function startServer(config: Config, log: Logger, sessions: Sessions): Promise<Server> {
  const operations = new Operations(sessions, config, listTools);
  const host: ServerContext = {
    config,
    log,
    sessions,
    operations,
    gate: new Gate(config),
    metrics: new Metrics(sessions),
  };
  const listener = await listen(config, (request, response) => {
    const exchange = new Exchange(host, request, response);
    dispatch(exchange)
      .catch((thrown) => sendError(exchange, thrown))
      .catch(() => response.destroy());
  }).catch(async (error) => {
    await sessions.close();
    throw error;
  });
  return {
    url: listener.url,
    async close() {
      const deadline = setTimeout(listener.destroy, config.shutdownTimeoutMs);
      await Promise.all([listener.close(), sessions.drain()]);
      clearTimeout(deadline);
      await sessions.close();
    },
  };
}

async function dispatch(exchange: Exchange): Promise<void> {
  const { host, path, request } = exchange;
  const verb = request.method === "HEAD" ? "GET" : (request.method ?? "");
  const match = findRoute(verb, path);
  if (match) return serveRest(exchange, match);
  if (verb === "OPTIONS") {
    exchange.operation = "Preflight";
    return host.gate.answerPreflight(exchange);
  }
  // Connect is loaded by the first RPC, so that a server used over REST never pays for it.
  if (RPC_PATH.test(path)) return (await import("./connect.js")).serveRpc(exchange);
  if (path === "/") exchange.response.appendHeader("vary", "accept");
  const isVisit = verb === "GET" && path === "/" && wantsPage(exchange.request.headers.accept);
  if (linkKindOf(path)) return (await import("./links.js")).serveLink(exchange, verb);
  const irregular = isVisit ? reviewPage : irregularRoutes.get(routeKey(verb, path));
  if (irregular === undefined && (host.config.appDir || PAGE_PATH.test(path))) {
    return (await import("./pages/serve-page.js")).servePage(exchange, verb);
  }
  if (irregular === undefined) {
    host.gate.admit(exchange, Role.PUBLIC);
    throw unknownRoute(verb, path);
  }
  exchange.operation = irregular.operation;
  if (irregular.role !== undefined) host.gate.admit(exchange, irregular.role);
  return irregular.serve(exchange);
}
