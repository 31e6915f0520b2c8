// Every way to call an operation, each as a client that takes a request as REST does.
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import type { DescMethod } from "@bufbuild/protobuf";
import { Client as McpClient, StreamableHTTPClientTransport, type Transport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { givesDocument } from "../src/cli/run-operation.js";
import { pageMethods } from "../src/http/pages/built-in.js";
import { libraryMethods } from "../src/library/methods.js";
import { givesFile } from "../src/rpc/contract.js";
import { commandName } from "../src/tools/catalog.js";
import { toolName } from "../src/tools/mcp-tools.js";
import { commandMethods } from "../src/tools/perform.js";
import { cleanEnv, morphBin, type TestServer } from "../test/support/server.js";
import { type Body, type Client, clientOf, type Protocol, Refusal } from "./clients.js";
import type { Scene } from "./scene.js";

export interface Surface {
  readonly client: Client;
  /** Makes the untimed calls, where the documents are not the server's. */
  readonly setUp?: Client;
  /** Whether each call is a new process. */
  readonly startsAfresh?: boolean;
  /** By default it has every operation. */
  offers?(method: DescMethod): boolean;
  /** Runs just before a timed call. */
  ready?(scene: Scene): Promise<void>;
  close?(): Promise<void>;
}

/** `directory` is an empty one for its files. */
type Opener = (server: TestServer, directory: string) => Surface | Promise<Surface>;

function refusalIn(json: string): Refusal {
  const { code, message } = JSON.parse(json);
  return new Refusal(code, message);
}

const rpc =
  (protocol: Protocol): Opener =>
  (server) => ({ client: clientOf(server, protocol) });

const pages: Opener = (server) => ({
  offers: (method) => pageMethods.includes(method),
  client(method, body) {
    const flags = givesFile(method, body) ? ["--base64"] : [];
    const command = ["morph", commandName(method), JSON.stringify(body), ...flags];
    return async () => {
      const answer = await server.post("/README.md", { command });
      if (answer.status !== 200) throw refusalIn(String(answer.bytes));
      if (answer.body.returncode !== 0) throw refusalIn(answer.body.stderr);
    };
  },
});

async function mcp(transport: Transport): Promise<Surface> {
  const client = new McpClient({ name: "bench", version: "1" });
  await client.connect(transport);
  const names = (await client.listTools()).tools.map(({ name }) => name);
  return {
    offers: (method) => commandMethods.includes(method) && names.includes(toolName(method)),
    client: (method, body) => async () => {
      const { isError, content } = await client.callTool({ name: toolName(method), arguments: body });
      if (isError) throw refusalIn(content[0].text);
    },
    close: () => client.close(),
  };
}

/** A command reads the request from one file, and a document that the request brings from another. */
function prepareCommand(cwd: string, method: DescMethod, { base64, ...fields }: Body, place: string[], saves: boolean) {
  writeFileSync(join(cwd, "request.json"), JSON.stringify(fields));
  if (base64) writeFileSync(join(cwd, "sent.docx"), Buffer.from(String(base64), "base64"));
  const operands = [...place, "request.json", ...(base64 ? ["sent.docx"] : [])];
  const words = [morphBin, commandName(method), ...operands, ...(saves ? ["-o", "out.docx"] : []), "--json"];
  return () =>
    promisify(execFile)(process.execPath, words, { cwd, env: cleanEnv(), maxBuffer: Infinity }).catch(({ stderr }) =>
      Promise.reject(refusalIn(stderr)),
    );
}

const commandToServer: Opener = (server, cwd) => ({
  startsAfresh: true,
  offers: (method) => commandMethods.includes(method),
  client: (method, body) => prepareCommand(cwd, method, body, ["--server", server.url], givesFile(method, body)),
});

/** The file is the session's document as the untimed calls left it. */
const commandOnFile: Opener = (_, cwd) => ({
  startsAfresh: true,
  offers: (method) => commandMethods.includes(method) && libraryMethods.includes(method),
  ready: async (scene) => writeFileSync(join(cwd, "in.docx"), await scene.call("export")),
  client(method, { sessionId: _, ...body }) {
    const saves = "format" in method.input.field ? givesFile(method, body) : givesDocument(method);
    return prepareCommand(cwd, method, body, ["in.docx"], saves);
  },
});

/** The built package, in this process. An upload opens the file. */
const library: Opener = async () => {
  const { open } = await import("morph/engine");
  const documents = new Map<unknown, Record<string, (request: Body) => { file?: Uint8Array }>>();
  const client: Client = (method, { sessionId, base64, ...fields }) => {
    const file = base64 && Buffer.from(String(base64), "base64");
    const call = async (): Promise<unknown> => {
      if (method.localName === "upload") return documents.set(sessionId, await open(file, { author: fields.user }));
      if (method.localName === "deleteSession") return documents.delete(sessionId);
      const answer = documents.get(sessionId)[method.localName]({ ...fields, ...(file && { file }) });
      return answer.file ? Buffer.from(answer.file.buffer) : answer;
    };
    return () => call().catch((error) => Promise.reject(error.code ? new Refusal(error.code, error.message) : error));
  };
  return {
    client,
    setUp: client,
    offers: (method) => libraryMethods.includes(method) || method.localName === "upload",
  };
};

export const surfaces = {
  REST: rpc("REST"),
  Connect: rpc("Connect"),
  gRPC: rpc("gRPC"),
  Pages: pages,
  "MCP over HTTP": ({ url }) => mcp(new StreamableHTTPClientTransport(new URL("/mcp", url))),
  "MCP over stdio": ({ url }) =>
    mcp(new StdioClientTransport({ command: process.execPath, args: [morphBin, "mcp", "--server", url] })),
  Library: library,
  "CLI to a server": commandToServer,
  "CLI on a file": commandOnFile,
} satisfies Record<string, Opener>;

export type SurfaceName = keyof typeof surfaces;
