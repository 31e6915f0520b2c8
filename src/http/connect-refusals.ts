// Refusals of calls that reach no handler. Connect has no public way to write or read an error in the caller's
// protocol, so this file depends on how it behaves. test/http/connect-refusals.test.ts pins that for each protocol.
import { text } from "node:stream/consumers";
import type { DescMessage } from "@bufbuild/protobuf";
import type { UniversalHandler, UniversalServerRequest, UniversalServerResponse } from "@connectrpc/connect/protocol";
import type { Config } from "../config/config.js";
import { MorphError } from "../errors/morph-error.js";
import { bodyTooLarge } from "./body/meter.js";
import { connectHandlers, rpcFailure } from "./connect-router.js";
import type { Exchange } from "./exchange.js";

export const REFLECTION_ADVICE =
  "Check the call against morph/v1/*.proto, or list the services with gRPC server reflection.";

/** Connect refuses a message that it cannot decode before any code of ours runs, and with no typed detail. */
export async function unreadable(
  answer: UniversalServerResponse,
  input: DescMessage,
  config: Config,
): Promise<MorphError> {
  const reason = await reasonOf(answer);
  if (reason.includes("readMaxBytes")) return bodyTooLarge(input, config.maxFileSize);
  return new MorphError("VALIDATION", `The request cannot be read: ${reason}.`, { nextAction: REFLECTION_ADVICE });
}

/** Each protocol puts its message elsewhere: in JSON, in a trailer, or in a last frame that is JSON or trailers. */
async function reasonOf({ status, trailer, body }: UniversalServerResponse): Promise<string> {
  if (status === 405) return "its HTTP method must be POST";
  if (status === 415) return "its Content-Type is not that of gRPC, gRPC-Web or Connect for this kind of RPC";
  const written = body ? await text(body) : "";
  const quoted = /"message":("(?:[^"\\]|\\.)*")/.exec(written)?.[1];
  if (quoted) return JSON.parse(quoted);
  return decodeURIComponent(
    trailer?.get("grpc-message") ?? /grpc-message: (.*)/.exec(written)?.[1] ?? "it is malformed",
  );
}

/** Has Connect write a failure in the caller's protocol, by running a health RPC on a body that throws it. */
export async function refuse(
  exchange: Exchange,
  call: UniversalServerRequest,
  thrown: unknown,
): Promise<UniversalServerResponse> {
  const type = exchange.header("content-type") ?? "";
  const failure = rpcFailure(exchange, thrown);
  const streaming = /^application\/(grpc(-web)?(\+(proto|json))?|connect\+(proto|json))$/i.test(type);
  const handler = connectHandlers(exchange.host).get(`/grpc.health.v1.Health/${streaming ? "Watch" : "Check"}`);
  return (handler as UniversalHandler)({
    ...call,
    method: "POST",
    header: new Headers({ "content-type": streaming ? type : "application/json" }),
    body: { [Symbol.asyncIterator]: () => ({ next: () => Promise.reject(failure) }) },
  });
}
