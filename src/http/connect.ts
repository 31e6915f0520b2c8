import { createContextValues } from "@connectrpc/connect";
import type { UniversalHandler, UniversalServerRequest, UniversalServerResponse } from "@connectrpc/connect/protocol";
import { universalRequestFromNodeRequest, universalResponseToNodeResponse } from "@connectrpc/connect-node";
import { MorphError } from "../errors/morph-error.js";
import { roleOf } from "../rpc/access.js";
import { BodyMeter, cutOff } from "./body/meter.js";
import { isUnaryJson, readUnaryJson } from "./connect-json.js";
import { REFLECTION_ADVICE, refuse, unreadable } from "./connect-refusals.js";
import { type Attempt, attemptKey, connectHandlers, rpcFailure } from "./connect-router.js";
import type { Exchange } from "./exchange.js";

const ENVELOPE_BYTES = 5;

/** Serves gRPC, gRPC-Web or Connect. Whatever fails, the caller gets a typed error. */
export async function serveRpc(exchange: Exchange): Promise<void> {
  const { request, response, host, path } = exchange;
  const type = exchange.header("content-type") ?? "";
  exchange.protocol = /^application\/(grpc(-web)?)/i.exec(type)?.[1]?.toLowerCase() ?? "connect";
  const handler = connectHandlers(host).get(path);
  const attempt: Attempt = { exchange, started: false };
  const call = toUniversalRequest(attempt);
  let answer: UniversalServerResponse;
  try {
    if (handler === undefined) {
      throw new MorphError("UNKNOWN_ROUTE", "There is no RPC at this path.", {
        detail: { method: request.method, url: path },
        nextAction: REFLECTION_ADVICE,
      });
    }
    exchange.operation = handler.method.name;
    host.gate.admit(exchange, roleOf(handler.method));
    const isJson = isUnaryJson(exchange, handler.method);
    if (isJson) attempt.reading = await readUnaryJson(exchange, handler.method);
    answer = await handler(isJson ? withEmptyBody(call) : { ...call, body: meteredBody(exchange, handler) });
    if (!attempt.started && !exchange.failure) throw await unreadable(answer, handler.method.input, host.config);
  } catch (thrown) {
    answer = await refuse(exchange, call, thrown);
  }
  if (exchange.failure) request.resume();
  if (exchange.protocol === "grpc") answer = { ...answer, body: withReadableStatus(answer) };
  // This fails only when the caller has gone, which the exchange has noted.
  await universalResponseToNodeResponse(answer, response).catch(() => response.destroy());
}

/** Connect escapes commas and colons in a status, which grpc-js would show as `%2C`. The trailer is set by the body's end. */
async function* withReadableStatus({ body, trailer }: UniversalServerResponse): AsyncGenerator<Uint8Array> {
  if (body) yield* body;
  const message = trailer?.get("grpc-message");
  if (message) trailer?.set("grpc-message", encodeURI(decodeURIComponent(message)));
}

/** Connect still checks the headers, keeps the deadline and writes the answer. */
function withEmptyBody(call: UniversalServerRequest): UniversalServerRequest {
  const header = new Headers(call.header);
  header.delete("content-encoding");
  return { ...call, header, body: {} };
}

function toUniversalRequest(attempt: Attempt): UniversalServerRequest {
  const { request, response } = attempt.exchange;
  try {
    return universalRequestFromNodeRequest(
      request,
      response,
      undefined,
      createContextValues().set(attemptKey, attempt),
    );
  } catch {
    throw new MorphError("VALIDATION", "The request's Host or another of its headers is malformed.");
  }
}

async function* meteredBody(exchange: Exchange, { method }: UniversalHandler): AsyncGenerator<Uint8Array> {
  let meter: BodyMeter | undefined;
  try {
    meter = new BodyMeter(exchange, method.input, (refusal) => {
      exchange.fail(refusal);
      exchange.response.destroy();
    });
    let atEnvelope = exchange.protocol !== "connect";
    for await (const chunk of exchange.request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
      // gRPC sends no Content-Length. A message's length follows the first byte of its envelope.
      if (atEnvelope && chunk.length >= ENVELOPE_BYTES) meter.checkLength(chunk.readUInt32BE(1));
      atEnvelope = false;
      await meter.count(chunk.length);
      yield chunk;
    }
    // An HTTP/2 body also ends when its stream is reset. What came of it is no whole request.
    if (exchange.request.stream?.rstCode) throw new Error("reset");
  } catch (thrown) {
    throw rpcFailure(exchange, thrown instanceof MorphError ? thrown : cutOff());
  } finally {
    meter?.stop();
  }
}
