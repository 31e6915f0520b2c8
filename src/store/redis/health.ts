import { Cluster, Command } from "ioredis";
import type { Config } from "../../config/config.js";
import type { Log } from "../open-store.js";
import { type Client, firstConnection, primaries, withinLimit } from "./connection.js";

/** Redis counts a command's own bytes against `maxmemory`, so the probe is as large as a commit. */
const PROBE = Buffer.alloc(32 * 1024);

/** Throws unless every primary would take a write. It sets a key only if that exists, so it stores nothing. */
export async function checkWritable(client: Client, config: Config): Promise<void> {
  const writes = probeKeys(client).map((key) => client.set(key, PROBE, "XX"));
  await withinLimit(Promise.all(writes), config);
}

/** A key on each primary. */
function probeKeys(client: Client): string[] {
  if (!(client instanceof Cluster) || client.status !== "ready") return ["morph:probe"];
  const owners = new Set(client.slots.flatMap(([owner]) => owner ?? []));
  const keys: string[] = [];
  for (let i = 0; owners.size > 0; i++) {
    const key = `morph:probe:${i}`;
    const [owner = ""] = client.slots[new Command("get", [key]).getSlot() as number] ?? [];
    if (owners.delete(owner)) keys.push(key);
  }
  return keys;
}

/** Logs outages, and a policy that evicts. It resolves after the first connection, or a moment without one. */
export async function logConnection(client: Client, config: Config, log: Log): Promise<void> {
  const knownPolicies = new Set(["noeviction"]);
  let lastFailure: string | undefined;
  let policyCheck: Promise<unknown> | undefined;

  async function checkPolicies(): Promise<void> {
    // Hosted services often disable CONFIG.
    for (const info of await withinLimit(Promise.all(primaries(client).map((node) => node.info("memory"))), config)) {
      const policy = /^maxmemory_policy:(\S+)/m.exec(info)?.[1];
      if (!policy || knownPolicies.has(policy)) continue;
      knownPolicies.add(policy);
      log.warn({ policy }, `Redis's maxmemory-policy is ${policy}, so it drops sessions when full. Set noeviction`);
    }
  }

  client.on("error", ({ message }: Error) => {
    if (message !== lastFailure) log.warn({ reason: message }, "Redis at REDIS_URI is unavailable");
    lastFailure = message;
  });
  client.on("ready", () => {
    lastFailure = undefined;
    log.info({}, "Connected to Redis");
    policyCheck = checkPolicies().catch(() => undefined);
  });
  await firstConnection(client, config);
  await policyCheck;
}
