import type { Config } from "../config/config.js";
import { FileMedium } from "./file/file-medium.js";
import { LocalStore } from "./local-store.js";
import { MemoryMedium } from "./memory-medium.js";
import type { Store } from "./store.js";

/** The part of a pino logger that the host uses. */
export interface Log {
  info(fields: object, message: string): void;
  warn(fields: object, message: string): void;
}

export async function openStore(config: Config, log: Log): Promise<Store> {
  if (config.store === "memory") return new LocalStore(new MemoryMedium(), log);
  if (config.store === "file") return new LocalStore(await FileMedium.open(config, log), log);
  // The Redis client takes 25 MB and 100 ms to load.
  const { RedisStore } = await import("./redis/redis-store.js");
  return RedisStore.open(config, log);
}
