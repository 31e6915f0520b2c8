import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import { UploadRequestSchema } from "../../gen/morph/v1/session_pb.js";
import { MorphError } from "../errors/morph-error.js";
import { parseJsonWithFile } from "../json/parse-json.js";
import { createMcpServer } from "../tools/mcp-server.js";
import { listMcpTools } from "../tools/mcp-tools.js";
import { performHere } from "../tools/perform.js";
import { receiveBytes } from "./body/read-body.js";
import type { Exchange } from "./exchange.js";
import { send } from "./respond.js";

const tools = listMcpTools(false);

const PASSED_HEADERS = ["accept", "content-type", "mcp-protocol-version"];

/** Streamable HTTP without MCP sessions: each request stands alone, so any replica can answer it. */
export async function serveMcp(exchange: Exchange): Promise<void> {
  exchange.protocol = "mcp";
  if (exchange.request.method !== "POST") {
    // This status is how the protocol says that the server has no stream to listen to.
    return send(exchange, 405, "text/plain", "This is an MCP endpoint. POST JSON-RPC to it.\n", { allow: "POST" });
  }
  const parsedBody = await readMessage(exchange);
  const perform = performHere(exchange.host.operations, exchange);
  const server = createMcpServer({
    tools,
    perform(method, body) {
      exchange.operation = method.name;
      return perform(method, body).catch((thrown) => Promise.reject(exchange.fail(thrown)));
    },
  });
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await server.connect(transport);
  try {
    const headers = PASSED_HEADERS.flatMap((name): [string, string][] => {
      const value = exchange.header(name);
      return value === undefined ? [] : [[name, value]];
    });
    const request = new Request(`${exchange.baseUrl}/mcp`, { method: "POST", headers });
    const response = await transport.handleRequest(request, { parsedBody });
    send(exchange, response.status, "application/json", await response.text());
  } finally {
    await server.close();
  }
}

async function readMessage(exchange: Exchange): Promise<unknown> {
  const bytes = await receiveBytes(exchange, UploadRequestSchema);
  const argumentsOf = (body: unknown): unknown => (body as { params?: { arguments?: unknown } })?.params?.arguments;
  const message = parseJsonWithFile(bytes, "", UploadRequestSchema.field.file.jsonName, argumentsOf);
  // A batch is refused: its calls would share one idempotency key, and count once against the rate limit.
  if (Array.isArray(message) && message.length > 1) {
    throw new MorphError("VALIDATION", "A JSON-RPC batch is not accepted.", {
      nextAction: 'Send one message in each request. The tool "apply" makes several edits at once.',
    });
  }
  return message;
}
