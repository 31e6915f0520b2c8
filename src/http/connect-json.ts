// Connect's JSON is often written by hand or by a model, so it takes all that REST takes, beside ProtoJSON.
import { type DescMessage, type DescMethod, fromJsonString, type Message } from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";
import { compressionGzip } from "@connectrpc/connect-node";
import { MorphError } from "../errors/morph-error.js";
import { parseJsonBody } from "../json/parse-json.js";
import { type RequestReading, readRequestOf } from "../json/read-request.js";
import { asBuffer } from "../ooxml/as-buffer.js";
import { methods } from "../rpc/contract.js";
import { maxBodyBytes } from "../rpc/request-limits.js";
import { bodyTooLarge } from "./body/meter.js";
import { receiveBytes } from "./body/read-body.js";
import type { Exchange } from "./exchange.js";

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Any other call is Connect's to read, or to refuse. */
export function isUnaryJson(exchange: Exchange, method: DescMethod): boolean {
  return (
    method.methodKind === "unary" &&
    methods.includes(method) &&
    exchange.request.method === "POST" &&
    /^application\/json(;|$)/i.test(exchange.header("content-type") ?? "") &&
    ["identity", "gzip"].includes(exchange.header("content-encoding") ?? "identity")
  );
}

export async function readUnaryJson(exchange: Exchange, method: DescMethod): Promise<RequestReading> {
  const { input } = method;
  const bytes = await inflated(exchange, input, await receiveBytes(exchange, input));
  const request = asProtoJson(input, bytes);
  if (request) return { request, warnings: [] };
  return readRequestOf(method, parseJsonBody(bytes, "", input), { isProtoJson: true });
}

/** Undefined unless the body is exactly what a generated client would send. */
function asProtoJson(input: DescMessage, bytes: Buffer): Message | undefined {
  try {
    return fromJsonString(input, utf8.decode(bytes));
  } catch {
    return undefined;
  }
}

async function inflated(exchange: Exchange, input: DescMessage, bytes: Buffer): Promise<Buffer> {
  if (exchange.header("content-encoding") !== "gzip") return bytes;
  const { maxFileSize } = exchange.host.config;
  const whole = await compressionGzip.decompress(bytes, maxBodyBytes(input, maxFileSize)).catch((thrown) => {
    if (ConnectError.from(thrown).code === Code.ResourceExhausted) throw bodyTooLarge(input, maxFileSize);
    throw new MorphError("VALIDATION", "The request cannot be read: decompression failed.", {
      nextAction: "Send the body in gzip, or without Content-Encoding.",
    });
  });
  await exchange.reservation.grow(whole.length);
  return asBuffer(whole);
}
