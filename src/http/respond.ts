import { once } from "node:events";
import type { OutgoingHttpHeaders } from "node:http";
import type { Duplex } from "node:stream";
import { errorTable } from "../errors/error-table.js";
import { limitExceeded, MorphError } from "../errors/morph-error.js";
import type { JsonObject } from "../json/entries.js";
import { errorBody } from "../json/error-body.js";
import type { Exchange } from "./exchange.js";

const JSON_TYPE = "application/json; charset=utf-8";

export const TEXT_TYPE = "text/plain; charset=utf-8";
const LONG_BODY = 64 * 1024;

/** Answers hold documents, which no cache may keep and no browser may take for a page. */
const PRIVATE = { "cache-control": "no-store", "x-content-type-options": "nosniff" };

export function send(
  { response }: Exchange,
  status: number,
  type: string,
  body: string | Uint8Array,
  headers?: OutgoingHttpHeaders,
): void {
  response.writeHead(status, {
    "content-type": type,
    "content-length": Buffer.byteLength(body),
    ...PRIVATE,
    ...headers,
  });
  // A shutdown closes the connection of an ended response, so a long body is written out before the response ends.
  if (body.length < LONG_BODY) response.end(body);
  else response.write(body, () => response.end());
}

export function sendJson(exchange: Exchange, body: unknown): void {
  send(exchange, 200, JSON_TYPE, JSON.stringify(body));
}

/** Sends server-sent events. The next one is not asked for until the reader has taken the last. */
export async function sendEvents(exchange: Exchange, events: AsyncIterable<unknown>): Promise<void> {
  const { response, signal } = exchange;
  for await (const event of events) {
    if (!response.headersSent) {
      response.writeHead(200, { "content-type": "text/event-stream", "x-accel-buffering": "no", ...PRIVATE });
    }
    if (exchange.request.method === "HEAD") break;
    if (!response.write(`data: ${JSON.stringify(event)}\n\n`)) await once(response, "drain", { signal });
  }
  response.end();
}

export function sendError(exchange: Exchange, thrown: unknown, beside?: JsonObject): void {
  const failure = exchange.fail(thrown);
  sendRefusal(exchange, failure, JSON.stringify({ ...errorBody(failure), ...beside }));
}

/** Sends a body that tells of a failure, with that failure's status and headers. */
export function sendRefusal(exchange: Exchange, failure: MorphError, body: string, type = JSON_TYPE): void {
  const { request, response } = exchange;
  // A caller who is still sending reads the refusal only after it has sent its whole body.
  request.resume();
  if (response.headersSent) response.end(`event: error\ndata: ${body}\n\n`);
  else send(exchange, errorTable[failure.code].http, type, body, errorHeaders(exchange, failure));
}

/** Answers bytes that are not an HTTP request that Node can read. */
export function refuseMalformed(error: NodeJS.ErrnoException, socket: Duplex): void {
  if (!socket.writable || !error.code?.startsWith("HPE_")) return void socket.destroy();
  const failure =
    error.code === "HPE_HEADER_OVERFLOW"
      ? limitExceeded("The request's URL and headers are too long.", "headers")
      : new MorphError("VALIDATION", "The request is not valid HTTP.", {
          nextAction: "Percent-encode spaces and other special characters in the URL, and send again.",
        });
  const body = JSON.stringify(errorBody(failure));
  const head = `content-type: ${JSON_TYPE}\r\ncontent-length: ${Buffer.byteLength(body)}\r\nconnection: close`;
  socket.end(`HTTP/1.1 400 Bad Request\r\n${head}\r\n\r\n${body}`, () => socket.destroy());
}

function errorHeaders({ host }: Exchange, { code, retryAfter }: MorphError): OutgoingHttpHeaders {
  if (code === "UNAUTHENTICATED") return { "www-authenticate": "Bearer" };
  if (code === "UNKNOWN_ROUTE") return {};
  const memory = host.sessions.memory();
  return {
    ...(retryAfter !== undefined && { "retry-after": String(retryAfter) }),
    "x-memory-rss-mb": Math.round(memory.treeRssMb),
    "x-memory-host-rss-mb": Math.round(memory.hostRssMb),
    "x-memory-engine-rss-mb": Math.round(memory.engineRssMb),
    "x-memory-limit-mb": Math.round(memory.limitMb),
  };
}
