// A real `morph serve`, in a process of its own on a free loopback port.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { settings } from "../../src/config/settings.js";

export const morphBin = join(import.meta.dirname, "../../dist/src/cli/main.js");

export const counsel = { userid: "buyer-counsel", username: "Buyer's counsel" };

export type TestServer = Awaited<ReturnType<typeof startServer>>;

/** The test's environment without any setting of Morph's, so that a developer's own REDIS_URI is never used. */
export function cleanEnv(env = {}) {
  const names = Object.values(settings).flatMap((setting) => setting.names);
  return { ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !names.includes(name))), ...env };
}

/** Starts a server with these settings. Its store is in memory unless they name another. */
export async function startServer(env: Record<string, string> = {}) {
  const store = env.MORPH_DATA_DIR || env.REDIS_URI ? {} : { MORPH_STORE: "memory" };
  const child = spawn(process.execPath, [morphBin, "serve"], { env: cleanEnv({ PORT: "0", ...store, ...env }) });
  const killOnExit = () => child.kill("SIGKILL");
  process.once("exit", killOnExit);
  const exited = once(child, "close").then(([code]) => {
    process.off("exit", killOnExit);
    return code as number | null;
  });
  const logs = [];
  let stderr = "";
  child.stderr.on("data", (chunk) => {
    stderr += chunk;
  });
  const url = await new Promise<string>((resolve, reject) => {
    createInterface(child.stdout).on("line", (line) => {
      logs.push(JSON.parse(line));
      if (logs.at(-1).msg === "listening") resolve(logs.at(-1).url);
    });
    exited.then((code) => reject(new Error(`morph serve ended with ${code}: ${stderr}`)));
  });
  return {
    ...restClient(url),
    url,
    port: Number(new URL(url).port),
    pid: child.pid as number,
    /** The lines of its log so far, parsed. All of them are there once it has stopped. */
    logs,
    stderr: () => stderr,
    /** The same calls with a token. */
    as: (secret: string) => restClient(url, { authorization: `Bearer ${secret}` }),
    /** Signals the server, and resolves to its exit code. */
    stop(signal: NodeJS.Signals = "SIGTERM") {
      child.kill(signal);
      return exited;
    },
  };
}

/** Calls that resolve to `{status, headers, body, bytes}`, where `body` is the parsed JSON. */
export function restClient(url: string, always = {}) {
  async function send(method: string, path: string, payload?: string | Uint8Array, headers = {}) {
    const length = payload === undefined ? {} : { "content-length": Buffer.byteLength(payload) };
    const outgoing = request(url + path, { method, headers: { ...length, ...always, ...headers } });
    const [response] = await once(outgoing.end(payload), "response");
    const bytes = Buffer.concat(await response.toArray());
    const isJson = response.headers["content-type"]?.includes("json") && bytes.length > 0;
    const body = isJson ? JSON.parse(bytes.toString()) : undefined;
    return { status: response.statusCode as number, headers: response.headers, body, bytes };
  }

  const post = (path: string, body: unknown, headers = {}) =>
    send("POST", path, JSON.stringify(body), { "content-type": "application/json", ...headers });

  /** Posts, and throws unless the answer is a 200. */
  async function succeed(path: string, body: unknown) {
    const answer = await post(path, body);
    if (answer.status !== 200) throw new Error(`${path} answered ${answer.status}: ${answer.bytes}`);
    return answer;
  }

  return {
    send,
    post,
    get: (path: string, headers = {}) => send("GET", path, undefined, headers),
    delete: (path: string, headers = {}) => send("DELETE", path, undefined, headers),
    /** The body of a call that must succeed. */
    call: async (path: string, body: unknown) => (await succeed(path, body)).body,
    /** Uploads a file, and resolves to the session's id. */
    async upload(file: Uint8Array, fields = {}): Promise<string> {
      const base64 = Buffer.from(file).toString("base64");
      return (await succeed("/upload", { user: counsel, base64, ...fields })).body.sessionId;
    },
    download: async (sessionId: string, fields = {}) =>
      new Uint8Array((await succeed("/export", { sessionId, ...fields })).bytes),
  };
}
