// Makes a Redis lose its last writes. Each way resolves to the revisions that may be gone, by session.
import { setTimeout as sleep } from "node:timers/promises";
import type { Redis } from "ioredis";
import type { TestRedis } from "./redis.js";

/** The revisions above `kept`, up to `until`. A revision is a time in microseconds. */
export type Loss = Record<string, { kept: number; until: number }>;

async function lossAfter(copy: Redis, database: number, sessions: readonly string[], lose: () => Promise<unknown>) {
  const reader = copy.duplicate({ db: database });
  const metas = await reader.mget(sessions.map((id) => `morph:meta:${id}`)).finally(() => reader.disconnect());
  await lose();
  const until = 1000 * (Date.now() + 1);
  return Object.fromEntries(
    sessions.map((id, i) => [id, { kept: Number(JSON.parse(metas[i]).lastGoodRevision), until }]),
  );
}

/** Falls back to a copy that was taken before `meanwhile`, as after a restart from a snapshot. */
export async function fallBack({ client }: TestRedis, sessions: readonly string[], meanwhile): Promise<Loss> {
  const copyAll = "for _, key in ipairs(redis.call('KEYS', '*')) do redis.call('COPY', key, key, 'DB', 1) end";
  await client.multi().select(1).flushdb().select(0).eval(copyAll, 0).exec();
  await meanwhile();
  return lossAfter(client, 1, sessions, () => client.swapdb(0, 1));
}

/** Cuts the replica off during `meanwhile` and then kills the master, so that the sentinel promotes a stale copy. */
export async function failOver({ nodes }: TestRedis, sessions: readonly string[], meanwhile): Promise<Loss> {
  const [master, replica, sentinel] = nodes;
  const asking = sentinel.client.duplicate({ password: "sentinels-own" });
  while (!JSON.stringify(await asking.call("SENTINEL", "REPLICAS", "morph")).includes('"ok"')) await sleep(50);
  asking.disconnect();
  await replica.client.config("SET", "masterauth", "wrong");
  await master.client.call("CLIENT", "KILL", "TYPE", "replica");
  while ((await replica.client.info("replication")).includes("master_link_status:up")) await sleep(5);
  await meanwhile();
  return lossAfter(replica.client, 1, sessions, master.halt);
}
