import { randomUUID } from "node:crypto";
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

/** A running server, called over REST. */
export function connectTo({ server, token = process.env.MORPH_TOKEN }: ServerOptions): Backend {
  const address = (server || process.env.MORPH_URL || DEFAULT_SERVER).replace(/\/+$/, "");
  const baseUrl = address.includes("://") ? address : `http://${address}`;
  return {
    perform(method, body, signal) {
      const headers = { "idempotency-key": randomUUID(), ...(token && { authorization: `Bearer ${token}` }) };
      const attempt = async (): Promise<Result> => {
        const { path, ...request } = toRequest(method, body);
        const response = await fetch(baseUrl + path, { ...request, headers, signal }).catch((error: Error) => {
          throw notMorph(baseUrl, (error.cause as NodeJS.ErrnoException | undefined)?.code ?? "no connection");
        });
        return toResult(method, response, baseUrl);
      };
      return retryOnce(attempt, (failure) => MorphError.from(failure).retryAfter, signal);
    },
    close: async () => {},
  };
}

function toRequest(method: DescMethod, body: JsonObject): { method: string; path: string; body?: string } {
  const binding = bindingsOf(method)[0] as Binding;
  const { verb, path } = binding;
  const sent = Object.entries(body).filter(([, value]) => value !== null && value !== undefined);
  if (verb === "POST") {
    const fields = sent.map(([key, value]) => [key, Buffer.isBuffer(value) ? value.toString("base64") : value]);
    return { method: verb, path, body: JSON.stringify(Object.fromEntries(fields)) };
  }
  const query = new URLSearchParams(
    sent.map(([key, value]): [string, string] => [key, typeof value === "string" ? value : JSON.stringify(value)]),
  );
  return {
    method: verb,
    path: `${pathWith(binding, encodeURIComponent(query.get("sessionId") ?? ""))}?${query}`,
  };
}

async function toResult(method: DescMethod, response: Response, baseUrl: string): Promise<Result> {
  const about = response.ok && readFileHeaders((name) => response.headers.get(name) ?? undefined);
  if (about) return { json: about, file: new Uint8Array(await response.arrayBuffer()) };
  const json: unknown = await response.json().catch(() => undefined);
  const bodyField = bindingsOf(method)[0]?.responseBody;
  if (response.ok && json !== undefined)
    return { json: bodyField ? { [bodyField.jsonName]: json } : (json as JsonObject) };
  if (!isObject(json) || !Object.hasOwn(errorTable, String(json.code)))
    throw notMorph(baseUrl, `HTTP ${response.status}`);
  const detail = readRequest(ErrorDetailSchema, json.detail, { strict: false }).request;
  throw MorphError.fromPlain({ ...json, detail } as unknown as PlainError);
}

function notMorph(baseUrl: string, why: string): MorphError {
  return new MorphError("CAPABILITY_UNAVAILABLE", `No Morph server answered at ${baseUrl} (${why}).`, {
    nextAction: "Start one with morph serve, or name it with --server or MORPH_URL. To work on a file, give its path.",
  });
}
