import { once } from "node:events";
import { isIP } from "node:net";
import { Cluster, Redis, type RedisOptions } from "ioredis";
import type { Config } from "../../config/config.js";
import { hostAndPortOf } from "../../config/parsers.js";
import { storeFailure } from "../failure.js";

/** A call may take longer than the timeout by the time that its bytes need at this rate. */
const BYTES_PER_MS = 20_000;

export type Client = Redis | Cluster;

const retry = (attempt: number): number => Math.min(50 * attempt, 500);

/** A client that reconnects for ever, and neither queues nor resends while it is cut off. */
export function createClient(config: Config): Client {
  const url = new URL(config.redisUri ?? "");
  const { host, port } = hostAndPortOf(url, 6379);
  const options: RedisOptions = {
    username: decodeURIComponent(url.username) || undefined,
    password: decodeURIComponent(url.password) || undefined,
    tls: url.protocol === "rediss:" ? { ca: config.redisCa, servername: isIP(host) ? undefined : host } : undefined,
    connectTimeout: config.redisTimeoutMs,
    // A silent connection is dropped, so that calls fail at once until Redis answers again.
    socketTimeout: timeLimit(config, config.maxFileSize),
    maxRetriesPerRequest: 0,
    autoResendUnfulfilledCommands: false,
  };
  if (!config.redisCluster) {
    const db = Number(url.pathname.slice(1));
    const client: Redis = new Redis({
      ...options,
      ...(config.redisSentinels.length > 0 ? sentinelOptions(config, url) : { host, port }),
      db,
      enableOfflineQueue: false,
      retryStrategy: retry,
      reconnectOnError: ({ message }) => {
        if (message.includes("READONLY")) void followPrimary(client, config);
        return false;
      },
    });
    return client;
  }
  return new Cluster([{ host, port }], {
    redisOptions: options,
    enableOfflineQueue: false,
    clusterRetryStrategy: retry,
    maxRedirections: 6,
    slotsRefreshInterval: 5000,
    // Certificates name hosts, so names are kept as they are.
    dnsLookup: (name, done) => done(null, name),
  });
}

function sentinelOptions(config: Config, url: URL): RedisOptions {
  const hasTls = url.protocol === "rediss:";
  return {
    sentinels: [...config.redisSentinels],
    name: config.redisSentinelMaster,
    sentinelUsername: config.redisSentinelUsername,
    sentinelPassword: config.redisSentinelPassword,
    sentinelTLS: (config.redisSentinelTls ?? hasTls) ? { ca: config.redisCa } : undefined,
    enableTLSForSentinelMode: hasTls,
    sentinelCommandTimeout: config.redisTimeoutMs,
    sentinelRetryStrategy: retry,
    sentinelReconnectStrategy: retry,
    // A master that has been replaced may go on taking writes, which are then lost.
    failoverDetector: true,
  };
}

const following = new WeakSet<Redis>();

/**
 * After a failover the old primary is read-only, and a new connection finds the new one. While there is none to find,
 * the client keeps its connection, which still serves reads.
 */
async function followPrimary(client: Redis, config: Config): Promise<void> {
  if (following.has(client)) return;
  following.add(client);
  const { stream } = client;
  const probe = client.duplicate({ reconnectOnError: null }).on("error", () => undefined);
  await firstConnection(probe, config);
  const hasRole = async (node: Redis, role: string): Promise<boolean> =>
    (await withinLimit(node.info("replication"), config).catch(() => "")).includes(`role:${role}`);
  if ((await hasRole(probe, "master")) && (await hasRole(client, "slave"))) stream.destroy();
  probe.disconnect();
  following.delete(client);
}

/** Waits a moment for the first connection. A server whose Redis is down still starts, and recovers when it is back. */
export async function firstConnection(client: Client, config: Config): Promise<void> {
  await once(client, "ready", { signal: AbortSignal.timeout(config.redisTimeoutMs) }).catch(() => undefined);
}

/** Fails with `PERSIST_FAILED` if a call does, or if it takes longer than one that carries `bytes` should. */
export function withinLimit<T>(call: Promise<T>, config: Config, bytes = 0): Promise<T> {
  return new Promise((resolve, reject) => {
    const fail = (error: unknown): void => reject(storeFailure(error));
    // An answer that came while this process was busy is read before the immediate runs.
    const expire = (): void => void setImmediate(fail, new Error("ETIMEDOUT: Redis did not answer"));
    const timer = setTimeout(expire, timeLimit(config, bytes));
    call.then(resolve, fail).finally(() => clearTimeout(timer));
  });
}

export function primaries(client: Client): Redis[] {
  if (client.status !== "ready") throw storeFailure(new Error("Redis is not connected"));
  return client instanceof Cluster ? client.nodes("master") : [client];
}

function timeLimit(config: Config, bytes: number): number {
  return config.redisTimeoutMs + Math.round(bytes / BYTES_PER_MS);
}
