import path from "node:path";
import { UploadRequestSchema } from "../../gen/morph/v1/session_pb.js";
import { type Config, ConfigError, loadConfig } from "../config/config.js";
import { maxBodyBytes } from "../rpc/request-limits.js";
import { createMcpServer } from "../tools/mcp-server.js";
import { listMcpTools } from "../tools/mcp-tools.js";
import { type Backend, startLocal } from "./local.js";
import { withFiles } from "./mcp-paths.js";
import { serveUntilAnswered } from "./mcp-stdio.js";
import { connectTo, type ServerOptions } from "./remote.js";

/** A conversation may pause overnight. */
const TTL_SECONDS = String(24 * 3600);
const MAX_INSTANCES = 32;

/** Serves MCP until the client closes standard input. */
export async function serveStdio(options: ServerOptions): Promise<void> {
  const config = loadConfig({ SUPERDOC_REDIS_SESSION_TTL_SECONDS: TTL_SECONDS, ...process.env, MORPH_HOST: undefined });
  const backend = options.server || process.env.MORPH_URL ? connectTo(options) : await startOwn(config);
  const host = { tools: listMcpTools(true), perform: withFiles(backend) };
  await serveUntilAnswered(() => createMcpServer(host), maxBodyBytes(UploadRequestSchema, config.maxFileSize));
  await backend.close();
}

/** A data directory serves one process, and a desktop may start several. Each takes the first that is free. */
async function startOwn(config: Config, instance = 1): Promise<Backend> {
  try {
    return await startLocal({ ...config, dataDir: path.join(config.dataDir, "mcp", String(instance)) });
  } catch (error) {
    if (!(error instanceof ConfigError) || config.store !== "file" || instance === MAX_INSTANCES) throw error;
    return startOwn(config, instance + 1);
  }
}
