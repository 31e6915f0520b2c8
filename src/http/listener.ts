import { once } from "node:events";
import http from "node:http";
import http2, { type Http2Session } from "node:http2";
import { type AddressInfo, isIPv6, type Server, type Socket } from "node:net";
import { type Config, ConfigError } from "../config/config.js";
import type { Request, Response } from "./exchange.js";
import { refuseMalformed } from "./respond.js";

const FIRST_BYTES_TIMEOUT_MS = 30_000;
/** Longer than the idle time of common load balancers, so that they close first and no request meets a reset. */
const KEEP_ALIVE_MS = 75_000;
const HTTP2_PREFACE = "PRI";
const HTTP2_WINDOW_BYTES = 1024 * 1024;
/** The session's memory, in MB, includes queued answers, and an export may be as large as an upload. */
const HTTP2_OPTIONS = {
  maxSessionMemory: 512,
  settings: { maxConcurrentStreams: 1000, initialWindowSize: HTTP2_WINDOW_BYTES },
};

type OnRequest = (request: Request, response: Response) => void;

export interface Listener {
  readonly url: string;
  /** Takes no new connections, and resolves when the open ones have finished their requests. */
  close(): Promise<void>;
  /** Cuts the connections that are left. */
  destroy(): void;
}

export function httpUrl(secure: boolean, address: string, port: number): string {
  return `${secure ? "https" : "http"}://${isIPv6(address) ? `[${address}]` : address}:${port}`;
}

/** Serves HTTP/1.1 and HTTP/2 on one port, with or without TLS. */
export async function listen(config: Config, onRequest: OnRequest): Promise<Listener> {
  const sockets = new Set<Socket>();
  const sessions = new Set<Http2Session>();
  const secure = config.tlsCert !== undefined;
  const modern = secure ? createSecureServer(config) : http2.createServer(HTTP2_OPTIONS);
  const server = secure ? modern : createCleartextServer(modern);
  for (const each of new Set([modern, server])) each.on("request", onRequest);
  Object.assign(server, { keepAliveTimeout: KEEP_ALIVE_MS }).on("clientError", refuseMalformed);
  server.on("connection", (socket: Socket) => track(sockets, socket));
  modern.on("session", (session: Http2Session) => {
    track(sessions, session);
    session.setLocalWindowSize(4 * HTTP2_WINDOW_BYTES);
  });

  await once(server.listen(config.port, config.host), "listening").catch((error: NodeJS.ErrnoException) => {
    throw new ConfigError(`Cannot listen on MORPH_HOST ${config.host} and PORT ${config.port} (${error.code}).`);
  });
  return {
    url: httpUrl(secure, config.host, (server.address() as AddressInfo).port),
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      for (const session of sessions) session.close();
      // A kept-alive connection falls idle only when its request ends, and nothing announces that.
      const sweep = setInterval(() => {
        (server as http.Server).closeIdleConnections();
        for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
      }, 25);
      await closed.finally(() => clearInterval(sweep));
    },
    destroy() {
      for (const open of [...sessions, ...sockets]) open.destroy();
    },
  };
}

function track<Item extends NodeJS.EventEmitter>(open: Set<Item>, item: Item): void {
  open.add(item);
  item.once("close", () => open.delete(item));
}

function createSecureServer({ tlsCert: cert, tlsKey: key }: Config): Server {
  try {
    return http2.createSecureServer({ ...HTTP2_OPTIONS, cert, key, allowHTTP1: true });
  } catch (error) {
    throw new ConfigError(`MORPH_TLS_CERT and MORPH_TLS_KEY must be a PEM pair (${(error as Error).message}).`);
  }
}

/**
 * Node's cleartext HTTP/2 server cannot also speak HTTP/1.1. So the HTTP/1.1 server listens, which keeps its
 * timeouts working, and hands over each connection that opens with HTTP/2's preface.
 */
function createCleartextServer(modern: Server): Server {
  const server = http.createServer({ requireHostHeader: false });
  const [serveHttp1] = server.listeners("connection");
  server.removeAllListeners("connection").on("connection", (socket: Socket) => {
    const drop = (): void => void socket.destroy();
    const sniff = (): void => {
      const first: Buffer | null = socket.read(HTTP2_PREFACE.length);
      if (first === null) return void socket.once("readable", sniff);
      if (first.length < HTTP2_PREFACE.length) return void socket.destroy();
      socket.setTimeout(0).off("timeout", drop).off("end", drop).unshift(first);
      if (first.toString("latin1") !== HTTP2_PREFACE) return void serveHttp1?.call(server, socket);
      // Left half open, the socket of a client that has gone would never close.
      socket.allowHalfOpen = false;
      modern.emit("connection", socket);
    };
    socket.on("error", drop).on("end", drop).setTimeout(FIRST_BYTES_TIMEOUT_MS, drop);
    sniff();
  });
  return server;
}
