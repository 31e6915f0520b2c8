import type { DescMethod } from "@bufbuild/protobuf";
import { type CallToolResult, ProtocolError, ProtocolErrorCode, Server, type Tool } from "@modelcontextprotocol/server";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/server/validators/ajv";
import { MorphError } from "../errors/morph-error.js";
import type { JsonObject } from "../json/entries.js";
import { briefErrorBody } from "../json/error-body.js";
import { asBuffer } from "../ooxml/as-buffer.js";
import { isCatalog } from "../rpc/contract.js";
import { version } from "../rpc/version.js";
import { inCallersWords } from "./advice.js";
import { agentMethods, findTool } from "./catalog.js";
import { INSTRUCTIONS } from "./mcp-instructions.js";
import { explainTool, mcpDialect, toolName } from "./mcp-tools.js";
import { answerModel, failureForModel } from "./model/answer.js";
import type { Result } from "./perform.js";

/** Each server would otherwise build its own, which takes longer than a call. */
const jsonSchemaValidator = new AjvJsonSchemaValidator();

/** Every caller gets the same list, and only an upgrade changes it. */
const UNTIL_UPGRADE = { ttlMs: 300_000, cacheScope: "public" } as const;
const cacheHints = { "tools/list": UNTIL_UPGRADE, "server/discover": UNTIL_UPGRADE };

export interface McpHost {
  readonly tools: Tool[];
  /** Whether the client's revision has the content type `resource_link`. */
  readonly hasResourceLinks?: boolean;
  perform(method: DescMethod, body: JsonObject, signal: AbortSignal): Promise<Result>;
}

export function createMcpServer({ tools, hasResourceLinks, perform }: McpHost): Server {
  const server = new Server(
    { name: "morph", version },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS, jsonSchemaValidator, cacheHints },
  );
  server.setRequestHandler("tools/list", () => ({ tools }));
  server.setRequestHandler("tools/call", async ({ params }, { mcpReq: { signal } }): Promise<CallToolResult> => {
    const method = methodOfTool(params.name, tools);
    const body = params.arguments ?? {};
    try {
      if (isCatalog(method)) return toToolResult({ json: explainTool(body.id) });
      return toToolResult(
        await answerModel((...call) => perform(...call, signal), method, body, mcpDialect),
        hasResourceLinks,
      );
    } catch (thrown) {
      const json = failureForModel(inCallersWords(thrown, mcpDialect, method), body, mcpDialect);
      return { ...toToolResult({ json }), isError: true };
    }
  });
  return server;
}

/** MCP makes an unknown tool an error of the protocol. A client may show its model only the message. */
function methodOfTool(name: string, tools: readonly Tool[]): DescMethod {
  const listed = new Set(tools.map((tool) => tool.name));
  const offered = agentMethods.filter((method) => listed.has(toolName(method)));
  try {
    return findTool(name, offered, toolName);
  } catch (thrown) {
    const failure = MorphError.from(thrown);
    const advice = failure.detail.suggestion ? failure.nextAction : "Use one of the tools that are listed.";
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, `${failure.message} ${advice}`, briefErrorBody(failure));
  }
}

/** A file is a resource beside the text, which a client can save without showing it to its model. */
function toToolResult({ json, file }: Result, hasResourceLinks = false): CallToolResult {
  const content: CallToolResult["content"] = [{ type: "text", text: JSON.stringify(json) }];
  if (file) {
    const uri = `morph:///${encodeURIComponent(String(json.fileName))}`;
    const blob = asBuffer(file).toString("base64");
    content.push({ type: "resource", resource: { uri, mimeType: String(json.contentType), blob } });
  } else if (hasResourceLinks && json.url && json.contentType) {
    const [uri, name, mimeType] = [String(json.url), String(json.fileName), String(json.contentType)];
    content.push({ type: "resource_link", uri, name, mimeType, annotations: { audience: ["user"] } });
  }
  return { content };
}
