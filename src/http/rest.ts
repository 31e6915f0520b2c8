import type { DescMethod } from "@bufbuild/protobuf";
import type { ExportResponse } from "../../gen/morph/v1/session_pb.js";
import { invokeReading, writeAnswer } from "../json/answer.js";
import { readForm } from "../json/parse-form.js";
import { type RequestReading, readRequestOf } from "../json/read-request.js";
import { writeResponse } from "../json/write-response.js";
import { roleOf } from "../rpc/access.js";
import { fileFieldOf } from "../rpc/contract.js";
import { readBody } from "./body/read-body.js";
import type { Exchange } from "./exchange.js";
import { writeFileHeaders } from "./file-headers.js";
import { send, sendEvents, sendJson } from "./respond.js";
import type { RouteMatch } from "./routes.js";

/** Serves a REST route: the body becomes the RPC's request, and its response the answer. */
export async function serveRest(exchange: Exchange, match: RouteMatch): Promise<void> {
  const { method, responseBody } = match.route;
  const { gate, operations } = exchange.host;
  exchange.operation = method.name;
  gate.admit(exchange, roleOf(method));

  const reading = await receiveRequest(exchange, match);
  if (method.methodKind === "server_streaming") {
    return sendEvents(exchange, toEvents(method, operations.stream(method, reading.request, exchange)));
  }

  const answer = await invokeReading(operations, method, reading, exchange);
  if (fileFieldOf(method.output) && (answer as Partial<ExportResponse>).file) {
    const exported = answer as ExportResponse;
    return send(exchange, 200, exported.contentType, exported.file, writeFileHeaders(exported));
  }
  const json = writeAnswer(method, answer, reading);
  sendJson(exchange, responseBody ? json[responseBody.jsonName] : json);
}

async function receiveRequest(exchange: Exchange, { route, fields }: RouteMatch): Promise<RequestReading> {
  const { method, verb } = route;
  const body = verb === "GET" ? {} : await readBody(exchange, method.input);
  const fromUrl = exchange.query ? { ...readForm(exchange.query), ...fields } : fields;
  return readRequestOf(method, body, { fromUrl });
}

async function* toEvents(method: DescMethod, answers: AsyncIterable<object>): AsyncGenerator<unknown> {
  for await (const answer of answers) yield writeResponse(method.output, answer);
}
