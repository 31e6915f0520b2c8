// A built server on a store of its own, with the default settings otherwise.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startRedis, type TestRedis } from "../test/support/redis.js";
import { startServer, type TestServer } from "../test/support/server.js";

export const stores = ["file", "memory", "redis"] as const;
export type StoreKind = (typeof stores)[number];
export type Env = Record<string, string>;

export async function withDirectory<T>(work: (directory: string) => Promise<T>): Promise<T> {
  const directory = mkdtempSync(join(tmpdir(), "morph-bench-"));
  return work(directory).finally(() => rmSync(directory, { recursive: true }));
}

/** Runs the work with the settings that select an empty store. */
export async function withStore<T>(kind: StoreKind, work: (env: Env, redis?: TestRedis) => Promise<T>): Promise<T> {
  if (kind === "memory") return work({ MORPH_STORE: "memory" });
  if (kind === "file") return withDirectory((directory) => work({ MORPH_DATA_DIR: directory }));
  const redis = await startRedis();
  return work(redis.env, redis).finally(redis.stop);
}

export function withServer<T>(
  kind: StoreKind,
  env: Env,
  work: (server: TestServer, redis?: TestRedis) => Promise<T>,
): Promise<T> {
  return withStore(kind, async (storeEnv, redis) => {
    const server = await startServer({ ...storeEnv, ...env });
    // A long run would otherwise keep every line of the server's log.
    const forgetting = setInterval(() => server.logs.splice(0), 10_000).unref();
    return work(server, redis).finally(() => {
      clearInterval(forgetting);
      return server.stop();
    });
  });
}

/** Redis's own counts of the bytes that it has received and the processor time that it has used. */
export async function usageOf({ client }: TestRedis): Promise<{ bytes: number; cpuMs: number }> {
  const info = await client.info();
  const read = (name: string): number => Number(new RegExp(`${name}:([\\d.]+)`).exec(info)?.[1]);
  return { bytes: read("total_net_input_bytes"), cpuMs: 1000 * (read("used_cpu_sys") + read("used_cpu_user")) };
}
