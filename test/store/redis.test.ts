import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { sessionName } from "../../src/store/keys.js";
import { CHECKPOINT, UPLOAD } from "../../src/store/store.js";
import { hasRedis, startRedis } from "../support/redis.js";
import { anUpdate, anUpload, storeWith, textsOf } from "./fixtures.js";

const unavailable = { code: "PERSIST_FAILED" };

async function redisAndStore(kind?, env = {}) {
  const redis = await startRedis(kind);
  onTestFinished(() => redis.stop());
  const log = { info: vi.fn(), warn: vi.fn() };
  return { redis, log, store: await storeWith({ ...redis.env, ...env }, log) };
}

const eventually = (look) => expect.poll(() => look().catch(() => "failed"), { timeout: 30_000 });

const listed = async (store, tenant = "") => (await store.list(tenant)).map(({ meta }) => meta.sessionId);

const old = { tenant: "", sessionId: "old" };

async function storeAsOriginal({ client }) {
  const at = "2026-12-01T10:00:00.000Z";
  const user = { userid: "u1", username: "Seller's counsel" };
  const theirs = {
    sessionId: "old",
    user,
    fileName: "msa.docx",
    lastGoodRevision: null,
    lastGoodAt: at,
    createdAt: at,
  };
  await client.setex("morph:meta:old", 900, JSON.stringify(theirs));
  await client.setex("morph:last-good:old", 900, "saved");
  await client.setex("morph:original:old", 900, "uploaded");
}

describe.runIf(hasRedis)("the Redis store", () => {
  test("uses the original's keys, gives every key a TTL, and leaves only the index behind (W23)", async () => {
    const { redis, store } = await redisAndStore();
    const upload = anUpload("uploaded", { sessionId: "deal 7" });
    await store.update(upload);
    await store.update(anUpdate(upload, { [CHECKPOINT]: "edited", "commit:1": "record" }));
    expect(await redis.client.mget("morph:last-good:deal 7", "morph:original:deal 7")).toEqual(["edited", "uploaded"]);
    expect(JSON.parse(await redis.client.get("morph:meta:deal 7"))).toMatchObject({ sessionId: "deal 7", format: 2 });
    for (const key of await redis.client.keys("*")) expect(await redis.client.ttl(key)).toBeGreaterThan(500);
    await store.delete(upload.meta);
    expect((await redis.client.keys("*")).sort()).toEqual(["morph:{index}:due", "morph:{index}:entries"]);
  });

  test("two replicas migrate a session of the original's alike, and keep format 1's servers from committing", async () => {
    const { redis, store } = await redisAndStore();
    const other = await storeWith(redis.env);
    await storeAsOriginal(redis);
    expect(await listed(store)).toEqual(["old"]);
    const [one, two] = await Promise.all([store.read(old, []), other.read(old, [])]);
    expect(one.meta).toEqual(two.meta);
    expect(one.meta).toMatchObject({ format: 2, fileName: "msa.docx", size: 5 });
    expect(one.expiresAt).toBeLessThanOrEqual(Date.now() + 900_000);
    expect(await store.update(anUpdate(one, { note: "edited" }))).toBe(true);
    expect(await textsOf(other, old, CHECKPOINT, UPLOAD, "note")).toEqual(["saved", "uploaded", "edited"]);
    expect(await redis.client.ttl("morph:lease:old")).toBeGreaterThan(500);
  });

  test("an id that spells out a tenant's key does not reach that session", async () => {
    const { store } = await redisAndStore();
    const upload = anUpload("private", { tenant: "north" });
    await store.update(upload);
    expect(await store.read({ tenant: "", sessionId: `{${sessionName(upload.meta)}}` }, [])).toBeUndefined();
  });

  test("refuses a session in a later format", async () => {
    const { store } = await redisAndStore();
    const upload = anUpload("from the future", { format: 3 });
    await store.update(upload);
    await expect(store.read(upload.meta, [])).rejects.toThrow("needs a newer Morph");
  });

  test.each([
    ["OOM", ["maxmemory", "1"], ["maxmemory", "0"]],
    ["READONLY", undefined, undefined],
  ])("refuses updates whole and fails its ping, but reads and lists (%s)", async (cause, fill, empty) => {
    const { redis, store } = await redisAndStore();
    const primary = await startRedis();
    onTestFinished(() => primary.stop());
    await primary.pause();
    const upload = anUpload("uploaded", { sessionId: "new" });
    await store.update(upload);
    await storeAsOriginal(redis);
    await (fill ? redis.client.config("SET", ...fill) : redis.client.replicaof("127.0.0.1", primary.nodes[0].port));

    const refusal = { detail: { cause } };
    await expect(store.update(anUpdate(upload, { note: "edited" }, { remove: [UPLOAD] }))).rejects.toMatchObject(
      refusal,
    );
    await expect(store.ping()).rejects.toMatchObject(refusal);
    expect((await store.read(upload.meta, [], { renew: true })).meta).toEqual(upload.meta);
    expect(await textsOf(store, upload.meta, UPLOAD, "note")).toEqual(["uploaded", undefined]);
    expect(await listed(store)).toEqual(["new", "old"]);
    const unmigrated = await store.read(old, []);
    expect((await store.read(old, [])).meta).toEqual(unmigrated.meta);
    expect(await textsOf(store, old, CHECKPOINT)).toEqual(["saved"]);
    await expect(store.update(anUpdate(unmigrated))).rejects.toMatchObject(refusal);

    await (empty ? redis.client.config("SET", ...empty) : redis.client.replicaof("NO", "ONE"));
    await eventually(() => store.ping()).toBeUndefined();
    expect(await store.update(anUpdate(unmigrated))).toBe(true);
  });

  test("fails its ping when any one primary of a Cluster is full", async () => {
    const { redis, store } = await redisAndStore("cluster");
    for (const { client } of redis.nodes) {
      await eventually(() => store.ping()).toBeUndefined();
      await client.config("SET", "maxmemory", "1");
      await expect(store.ping()).rejects.toMatchObject({ detail: { cause: "OOM" } });
      await client.config("SET", "maxmemory", "0");
    }
  });

  test("a session that has lost any one key is gone, and that is logged", async () => {
    const { redis, store, log } = await redisAndStore();
    for (const sessionId of ["meta", "last-good", "original", "records"]) {
      const upload = anUpload("uploaded", { sessionId });
      await store.update(upload);
      await redis.client.del(`morph:${sessionId}:${sessionId}`);
      expect(await store.update(anUpdate(upload))).toBe(false);
      expect(await store.read(upload.meta, [])).toBeUndefined();
      expect(log.warn).toHaveBeenLastCalledWith({ tenant: "", sessionId }, expect.stringContaining("evicted"));
      expect(await redis.client.keys(`morph:*:${sessionId}`)).toEqual([]);
    }
  });

  test("names an evicting policy at start-up", async () => {
    const { redis, log } = await redisAndStore();
    expect(log.warn).not.toHaveBeenCalled();
    await redis.client.config("SET", "maxmemory-policy", "allkeys-lru");
    await storeWith(redis.env, log);
    expect(log.warn).toHaveBeenCalledWith({ policy: "allkeys-lru" }, expect.stringContaining("allkeys-lru"));
  });

  test.each(["entries", "due"])("builds the index again when its key %s is lost", async (key) => {
    const { redis, store } = await redisAndStore();
    await store.update(anUpload("uploaded", { tenant: "north", sessionId: "b" }));
    expect(await listed(store, "north")).toEqual(["b"]);
    await redis.client.del(`morph:{index}:${key}`);
    await store.update(anUpload("uploaded", { tenant: "north", sessionId: "a" }));
    expect(await listed(store, "north")).toEqual(["a", "b"]);
    await redis.client.config("RESETSTAT");
    expect(await listed(store, "north")).toEqual(["a", "b"]);
    expect(await redis.client.info("commandstats")).not.toContain("cmdstat_scan");
  });

  test("logs an expiry once, whether a read or the sweep finds it, and drops its entry", async () => {
    const { redis, store, log } = await redisAndStore();
    const keys = ["read", "swept"].map((sessionId) => ({ tenant: "north", sessionId }));
    for (const key of keys) await store.update(anUpload("uploaded", { ...key, ttlSeconds: 1 }));
    const expired = async () =>
      log.info.mock.calls.filter(([, text]) => text === "session expired").map(([key]) => key);
    await eventually(() => store.read(keys[0], []).then(expired)).toEqual([keys[0]]);
    await eventually(() => store.sweep().then(expired)).toEqual(keys);
    expect(await redis.client.zrange("morph:{index}:entries", 0, -1)).toEqual([""]);
  });

  test("does not trust a certificate that it was not given", async () => {
    const { store } = await redisAndStore("tls", { MORPH_REDIS_CA: "" });
    await expect(store.ping()).rejects.toMatchObject(unavailable);
  });

  describe.each(["single", "cluster"] as const)("%s", (kind) => {
    test("fails while Redis is paused or down, never as a missing session, and recovers by itself", async () => {
      const { redis, store } = await redisAndStore(kind, { MORPH_REDIS_TIMEOUT_MS: "500", MAX_FILE_SIZE: "1000" });
      const upload = anUpload("uploaded", { sessionId: "kept" });
      await eventually(() => store.update(upload)).toBe(true);
      for (const [fail, recover, expected] of [
        [redis.pause, redis.resume, "uploaded"],
        [redis.halt, redis.restart, undefined],
      ]) {
        await fail();
        await expect(store.read(upload.meta, [])).rejects.toMatchObject(unavailable);
        await expect(store.list("")).rejects.toMatchObject(unavailable);
        await expect(store.ping()).rejects.toMatchObject(unavailable);
        await recover();
        await eventually(() => textsOf(store, upload.meta, CHECKPOINT).then((texts) => texts?.[0])).toBe(expected);
      }
    });
  });

  test("starts while Redis is down", async () => {
    const { redis } = await redisAndStore();
    await redis.halt();
    const store = await storeWith(redis.env);
    await expect(store.ping()).rejects.toMatchObject(unavailable);
    await redis.restart();
    await eventually(() => store.update(anUpload("uploaded"))).toBe(true);
  });

  test("follows a sentinel to the new master, and so do its watchers", async () => {
    const { redis, store } = await redisAndStore("sentinel");
    const [master, replica] = redis.nodes;
    const upload = anUpload("uploaded");
    const heard = vi.fn();
    await store.watch(upload.meta, heard);
    await store.update(upload);
    await eventually(() => replica.client.info("keyspace")).toContain("db1");
    await master.halt();
    const update = anUpdate(upload, { note: "after" });
    await eventually(() => store.update(update)).toBe(true);
    await eventually(() => replica.client.pubsub("CHANNELS", "morph:*")).toHaveLength(1);
    await sleep(100);
    heard.mockClear();
    await store.update(anUpdate(update));
    await expect.poll(() => heard).toHaveBeenCalled();
    expect(await textsOf(store, upload.meta, CHECKPOINT, "note")).toEqual(["uploaded", "after"]);
  });
});
