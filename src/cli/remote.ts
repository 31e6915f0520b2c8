import { randomUUID } from "node:crypto";
import type { IncomingHttpHeaders, IncomingMessage, RequestOptions } from "node:http";
import type { DescMethod } from "@bufbuild/protobuf";
import { ErrorDetailSchema } from "../../gen/morph/v1/errors_pb.js";
import { retryOnce } from "../client/retry.js";
import { errorTable } from "../errors/error-table.js";
import { MorphError, type PlainError } from "../errors/morph-error.js";
import { readFileHeaders } from "../http/file-headers.js";
import { isObject, type JsonObject } from "../json/entries.js";
import { readRequest } from "../json/read-request.js";
import { type Binding, bindingsOf, pathWith } from "../rpc/contract.js";
import type { Result } from "../tools/perform.js";
import type { Backend } from "./local.js";
import { DEFAULT_SERVER } from "./options.js";

export interface ServerOptions {
  readonly server?: string;
  readonly token?: string;
}

interface Reply {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly bytes: Buffer;
}

/** How long a server may say nothing. */
const SILENCE_MS = 300_000;

/** A running server, called over REST. */
export function connectTo({ server, token = process.env.MORPH_TOKEN }: ServerOptions): Backend {
  const address = (server || process.env.MORPH_URL || DEFAULT_SERVER).replace(/\/+$/, "");
  const baseUrl = address.includes("://") ? address : `http://${address}`;
  return {
    perform(method, body, signal) {
      const headers = {
        "content-type": "application/json",
        "idempotency-key": randomUUID(),
        ...(token && { authorization: `Bearer ${token}` }),
      };
      const attempt = async (): Promise<Result> => {
        const { verb, path, payload } = toRequest(method, body);
        const reply = await send(baseUrl + path, { method: verb, headers, signal }, payload).catch(
          (error: NodeJS.ErrnoException) => {
            throw notMorph(baseUrl, error.code ?? "no connection");
          },
        );
        return toResult(method, reply, baseUrl);
      };
      return retryOnce(attempt, (failure) => MorphError.from(failure).retryAfter, signal);
    },
    close: async () => {},
  };
}

function toRequest(method: DescMethod, body: JsonObject): { verb: string; path: string; payload?: string } {
  const binding = bindingsOf(method)[0] as Binding;
  const { verb, path } = binding;
  const sent = Object.entries(body).filter(([, value]) => value !== null && value !== undefined);
  if (verb === "POST") {
    const fields = sent.map(([key, value]) => [key, Buffer.isBuffer(value) ? value.toString("base64") : value]);
    return { verb, path, payload: JSON.stringify(Object.fromEntries(fields)) };
  }
  const query = new URLSearchParams(
    sent.map(([key, value]): [string, string] => [key, typeof value === "string" ? value : JSON.stringify(value)]),
  );
  return { verb, path: `${pathWith(binding, encodeURIComponent(query.get("sessionId") ?? ""))}?${query}` };
}

/** Not `fetch`, which takes longer to load than a command takes to run. */
async function send(url: string, options: RequestOptions, payload: string | undefined): Promise<Reply> {
  const { request } = await (/^https:/i.test(url) ? import("node:https") : import("node:http"));
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const outgoing = request(url, { ...options, timeout: SILENCE_MS }, resolve).on("error", reject);
    outgoing.on("timeout", () => outgoing.destroy()).end(payload);
  });
  return {
    status: response.statusCode ?? 0,
    headers: response.headers,
    bytes: Buffer.concat(await response.toArray()),
  };
}

function jsonIn(bytes: Buffer): unknown {
  try {
    return JSON.parse(bytes.toString());
  } catch {
    return undefined;
  }
}

function toResult(method: DescMethod, { status, headers, bytes }: Reply, baseUrl: string): Result {
  const about = status === 200 && readFileHeaders(headers);
  if (about) return { json: about, file: bytes };
  const json = jsonIn(bytes);
  const bodyField = bindingsOf(method)[0]?.responseBody;
  if (status === 200 && json !== undefined)
    return { json: bodyField ? { [bodyField.jsonName]: json } : (json as JsonObject) };
  if (!isObject(json) || !Object.hasOwn(errorTable, String(json.code)))
    throw notMorph(baseUrl, `HTTP ${status}${headers.location ? `, to ${headers.location}` : ""}`);
  const detail = readRequest(ErrorDetailSchema, json.detail, { strict: false }).request;
  throw MorphError.fromPlain({ ...json, detail } as unknown as PlainError);
}

function notMorph(baseUrl: string, why: string): MorphError {
  return new MorphError("CAPABILITY_UNAVAILABLE", `No Morph server answered at ${baseUrl} (${why}).`, {
    nextAction: "Start one with morph serve, or name it with --server or MORPH_URL. To work on a file, give its path.",
  });
}
