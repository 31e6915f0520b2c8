import {
  createMcpHandler,
  isLegacyRequest,
  ProtocolErrorCode,
  type Server,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { Role } from "../../gen/morph/v1/options_pb.js";
import { UploadRequestSchema } from "../../gen/morph/v1/session_pb.js";
import { errorTable } from "../errors/error-table.js";
import { MorphError } from "../errors/morph-error.js";
import { briefErrorBody } from "../json/error-body.js";
import { parseJsonBody } from "../json/parse-json.js";
import { createMcpServer } from "../tools/mcp-server.js";
import { listMcpTools } from "../tools/mcp-tools.js";
import { receiveBytes } from "./body/read-body.js";
import type { Exchange } from "./exchange.js";
import { performWithLinks } from "./mcp-files.js";
import { send, sendRefusal } from "./respond.js";

const tools = listMcpTools(false);

const PASSED_HEADERS = ["accept", "content-type", "mcp-protocol-version", "mcp-method", "mcp-name"];

/** Streamable HTTP without MCP sessions: each request stands alone, so any replica can answer it. */
export async function serveMcp(exchange: Exchange): Promise<void> {
  exchange.protocol = "mcp";
  let message: unknown;
  try {
    exchange.host.gate.admit(exchange, Role.UNSPECIFIED);
    if (exchange.request.method !== "POST") {
      // This status is how the protocol says that the server has no stream to listen to.
      return send(exchange, 405, "text/plain", "This is an MCP endpoint. POST JSON-RPC to it.\n", { allow: "POST" });
    }
    message = await readMessage(exchange);
  } catch (thrown) {
    return refuse(exchange, thrown);
  }
  // A batch is refused: its calls would share one idempotency key, and count once against the rate limit.
  if (Array.isArray(message) && message.length > 1) return refuse(exchange, batch(), ProtocolErrorCode.InvalidRequest);

  const response = await answer(exchange, message);
  if (!response.ok) exchange.fail(new MorphError("VALIDATION", "The request is not valid MCP."));
  // No tool reports progress and no list changes, so even a stream ends at once.
  send(exchange, response.status, response.headers.get("content-type") ?? "application/json", await response.text());
}

async function readMessage(exchange: Exchange): Promise<unknown> {
  const bytes = await receiveBytes(exchange, UploadRequestSchema);
  const argumentsOf = (body: unknown): unknown => (body as { params?: { arguments?: unknown } })?.params?.arguments;
  return parseJsonBody(bytes, "", UploadRequestSchema, argumentsOf);
}

async function answer(exchange: Exchange, parsedBody: unknown): Promise<Response> {
  const headers = PASSED_HEADERS.flatMap((name): [string, string][] => {
    const value = exchange.header(name);
    return value === undefined ? [] : [[name, value]];
  });
  const request = new Request(`${exchange.baseUrl}/mcp`, { method: "POST", headers });
  const server = serverFor(exchange);
  if (!(await isLegacyRequest(request, parsedBody))) {
    return createMcpHandler(() => server, { legacy: "reject" }).fetch(request, { parsedBody });
  }
  // The SDK's own way with the revisions before 2026 always answers with a stream.
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await server.connect(transport);
  return transport.handleRequest(request, { parsedBody }).finally(() => server.close());
}

function serverFor(exchange: Exchange): Server {
  const perform = performWithLinks(exchange);
  return createMcpServer({
    tools,
    // The revision that brought these also brought the header.
    hasResourceLinks: (exchange.header("mcp-protocol-version") ?? "") >= "2025-06-18",
    perform(method, body) {
      exchange.operation = method.name;
      return perform(method, body).catch((thrown) => Promise.reject(exchange.fail(thrown)));
    },
  });
}

/** Refuses a request whose id is not known. A fault that JSON-RPC has no code for takes its HTTP status as one. */
function refuse(exchange: Exchange, thrown: unknown, given?: number): void {
  const failure = exchange.fail(thrown);
  const code = given ?? (failure.code === "VALIDATION" ? ProtocolErrorCode.ParseError : errorTable[failure.code].http);
  const error = { code, message: `${failure.message} ${failure.nextAction}`, data: briefErrorBody(failure) };
  sendRefusal(exchange, failure, JSON.stringify({ jsonrpc: "2.0", id: null, error }));
}

function batch(): MorphError {
  return new MorphError("VALIDATION", "A JSON-RPC batch is not accepted.", {
    nextAction: 'Send one message in each request. The tool "apply" makes several edits at once.',
  });
}
