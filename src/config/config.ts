import { availableParallelism, homedir, totalmem } from "node:os";
import path from "node:path";
import { type Setting, type Settings, settings } from "./settings.js";

export type { AccessToken, Role } from "./parsers.js";

type Environment = Readonly<Record<string, string | undefined>>;

/** The settings whose defaults depend on other settings, or on the machine. */
type Derived = "store" | "dataDir" | "maxTtlSeconds" | "maxWarmHandles" | "memoryGuardMb" | "engineThreads";

export type Config = Omit<Settings, Derived> & { readonly [Key in Derived]: NonNullable<Settings[Key]> };

/** A setting that stops start-up. The message names it. */
export class ConfigError extends Error {
  override readonly name = "ConfigError";
}

const THIRTY_DAYS = 30 * 24 * 3600;

/** Reads and checks every setting. */
export function loadConfig(env: Environment = process.env): Config {
  const entries = Object.entries(settings).map(([key, setting]) => [key, read(setting, env)]);
  const given = Object.fromEntries(entries) as Settings;
  const config: Config = {
    ...given,
    store: given.store ?? (given.redisUri ? "redis" : "file"),
    dataDir: path.resolve(given.dataDir ?? path.join(stateDirectory(env), "morph")),
    maxTtlSeconds: given.maxTtlSeconds ?? Math.max(THIRTY_DAYS, given.ttlSeconds ?? 0),
    maxWarmHandles: given.maxWarmHandles ?? Math.max(8 * given.workerSlots, 32),
    memoryGuardMb: given.memoryGuardMb ?? defaultMemoryGuardMb(),
    engineThreads: given.engineThreads ?? Math.min(Math.max(availableParallelism(), 2), 8),
  };
  const conflict = findConflict(config);
  if (conflict) throw new ConfigError(conflict);
  return config;
}

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d+){3}|::1|\[::1\])$/i.test(host);
}

function read(setting: Setting<unknown>, env: Environment): unknown {
  for (const name of setting.names) {
    const value = env[name]?.trim();
    if (!value) continue;
    try {
      return setting.parse(value);
    } catch (error) {
      throw new ConfigError(`${name} ${(error as Error).message}.`);
    }
  }
  return setting.fallback;
}

function findConflict(config: Config): string | undefined {
  const hasTokens = config.tokens.length > 0;
  if (hasTokens && config.auth) return "MORPH_AUTH=none contradicts MORPH_TOKENS. Unset one of them.";
  if (!hasTokens && !config.auth && !isLoopback(config.host)) {
    return `MORPH_HOST=${config.host} lets other machines in. Set MORPH_TOKENS, or MORPH_AUTH=none to allow everyone.`;
  }
  if (!config.tlsCert !== !config.tlsKey) return "MORPH_TLS_CERT and MORPH_TLS_KEY must be set together.";
  if ((config.ttlSeconds ?? 0) > config.maxTtlSeconds) {
    return "SUPERDOC_REDIS_SESSION_TTL_SECONDS must not be above MORPH_MAX_TTL_SECONDS.";
  }
  return findRedisConflict(config) ?? findSentinelConflict(config);
}

function findRedisConflict(config: Config): string | undefined {
  const { redisUri, redisCluster } = config;
  if (config.store === "redis" && !redisUri) return "MORPH_STORE=redis needs REDIS_URI.";
  if (redisCluster && !redisUri) return "MORPH_REDIS_CLUSTER needs REDIS_URI.";
  if (redisCluster && redisUri && Number(new URL(redisUri).pathname.slice(1)) > 0) {
    return "REDIS_URI names a database, but with MORPH_REDIS_CLUSTER there is only database 0. Remove its path.";
  }
  if (config.redisCa && !redisUri?.startsWith("rediss:") && !config.redisSentinelTls) {
    return "MORPH_REDIS_CA needs a rediss:// REDIS_URI.";
  }
  return undefined;
}

function findSentinelConflict(config: Config): string | undefined {
  if (config.redisSentinels.length === 0) {
    const keys = ["redisSentinelMaster", "redisSentinelUsername", "redisSentinelPassword", "redisSentinelTls"] as const;
    const stray = keys.find((key) => config[key]);
    return stray && `${settings[stray].names[0]} needs MORPH_REDIS_SENTINELS.`;
  }
  if (!config.redisUri) return "MORPH_REDIS_SENTINELS needs REDIS_URI, for the master's password, database and TLS.";
  if (!config.redisSentinelMaster) return "MORPH_REDIS_SENTINELS needs MORPH_REDIS_SENTINEL_MASTER.";
  if (config.redisCluster) return "MORPH_REDIS_SENTINELS contradicts MORPH_REDIS_CLUSTER. Unset one of them.";
  if (config.redisSentinelUsername && !config.redisSentinelPassword) {
    return "MORPH_REDIS_SENTINEL_USERNAME needs MORPH_REDIS_SENTINEL_PASSWORD.";
  }
  return undefined;
}

function stateDirectory(env: Environment): string {
  if (env.XDG_STATE_HOME) return env.XDG_STATE_HOME;
  if (process.platform === "win32") return env.LOCALAPPDATA ?? path.join(homedir(), "AppData", "Local");
  return path.join(homedir(), process.platform === "darwin" ? "Library/Application Support" : ".local/state");
}

/** The guard must act before the kernel does, so it leaves a tenth of the container's or the machine's memory. */
function defaultMemoryGuardMb(): number {
  const available = Math.min(process.constrainedMemory() || Number.POSITIVE_INFINITY, totalmem());
  return Math.min(7680, Math.floor((0.9 * available) / 2 ** 20));
}
