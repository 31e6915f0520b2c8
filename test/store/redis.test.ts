import { describe, expect, onTestFinished, test } from "vitest";
import { sessionName } from "../../src/store/keys.js";
import { hasRedis, startRedis } from "../support/redis.js";
import { aCommit, anUpload, storeWith, text } from "./fixtures.js";

const unavailable = { code: "PERSIST_FAILED" };

async function redisAndStore(kind?, env = {}) {
  const redis = await startRedis(kind);
  onTestFinished(() => redis.stop());
  return { redis, store: await storeWith({ ...redis.env, ...env }) };
}

const eventually = (look) => expect.poll(() => look().catch(() => "failed"), { timeout: 30_000 });

describe.runIf(hasRedis)("the Redis store", () => {
  test("uses the original's keys, gives every key the TTL, and leaves none behind (W23)", async () => {
    const { redis, store } = await redisAndStore();
    const upload = anUpload("uploaded", { sessionId: "deal 7" });
    await store.replace(upload);
    await store.commit(aCommit(upload, "edited"));
    await store.saveVersion("sent", upload, 5);
    expect(await redis.client.mget("morph:last-good:deal 7", "morph:original:deal 7")).toEqual(["edited", "uploaded"]);
    expect(JSON.parse(await redis.client.get("morph:meta:deal 7"))).toMatchObject({ sessionId: "deal 7", format: 1 });
    for (const key of await redis.client.keys("*")) expect(await redis.client.ttl(key)).toBeGreaterThan(500);
    await store.delete(upload.meta);
    expect(await redis.client.keys("*")).toEqual([]);
  });

  test("opens and edits a session that the original stored", async () => {
    const { redis, store } = await redisAndStore();
    const user = { userid: "u1", username: "Seller's counsel", name: "Seller's counsel" };
    const at = "2026-12-01T10:00:00.000Z";
    const theirs = { sessionId: "old", user, accessMode: "isolated", fileName: "msa.docx", lastGoodRevision: null };
    await redis.client.setex("morph:meta:old", 900, JSON.stringify({ ...theirs, lastGoodAt: at, createdAt: at }));
    const key = { tenant: "", sessionId: "old" };
    expect(await store.head(key)).toBeUndefined();
    await redis.client.setex("morph:last-good:old", 900, "saved");
    await redis.client.setex("morph:original:old", 900, "uploaded");

    expect((await store.list("")).map(({ meta }) => meta.sessionId)).toEqual(["old"]);
    const head = await store.head(key);
    expect(head.meta).toMatchObject({
      format: 1,
      user,
      fileName: "msa.docx",
      createdAt: at,
      ttlSeconds: 1800,
      size: 5,
    });
    expect(head.expiresAt).toBeLessThanOrEqual(Date.now() + 900_000);
    expect(text(await store.load(key))).toBe("saved");
    expect(await store.commit(aCommit(head, "edited"))).toBe(true);
    expect(text(await store.load(key, "original"))).toBe("uploaded");
  });

  test("an id that spells out a tenant's key does not reach that session", async () => {
    const { store } = await redisAndStore();
    const { meta, docx } = anUpload("private", { tenant: "north" });
    await store.replace({ meta, docx });
    expect(await store.head({ tenant: "", sessionId: `{${sessionName(meta)}}` })).toBeUndefined();
  });

  test("refuses a session in a later format", async () => {
    const { store } = await redisAndStore();
    const upload = anUpload("from the future", { format: 2 });
    await store.replace(upload);
    await expect(store.head(upload.meta)).rejects.toThrow("needs a newer Morph");
  });

  test("a full Redis refuses a commit whole", async () => {
    const { redis, store } = await redisAndStore();
    const upload = anUpload("uploaded");
    await store.replace(upload);
    await redis.client.config("SET", "maxmemory", "1");
    await expect(store.commit(aCommit(upload, "edited"))).rejects.toMatchObject({ detail: { cause: "OOM" } });
    expect(await store.load(upload.meta)).toEqual(upload);
  });

  test("does not trust a certificate that it was not given", async () => {
    const { store } = await redisAndStore("tls", { MORPH_REDIS_CA: "" });
    await expect(store.ping()).rejects.toMatchObject(unavailable);
  });

  describe.each(["single", "cluster"] as const)("%s", (kind) => {
    test("fails while Redis is paused or down, never as a missing session, and recovers by itself", async () => {
      const { redis, store } = await redisAndStore(kind, { MORPH_REDIS_TIMEOUT_MS: "500", MAX_FILE_SIZE: "1000" });
      const upload = anUpload("uploaded", { sessionId: "kept" });
      await eventually(() => store.replace(upload)).toBe(true);
      for (const [fail, recover, expected] of [
        [redis.pause, redis.resume, "uploaded"],
        [redis.halt, redis.restart, undefined],
      ]) {
        await fail();
        await expect(store.head(upload.meta)).rejects.toMatchObject(unavailable);
        await expect(store.list("")).rejects.toMatchObject(unavailable);
        await expect(store.ping()).rejects.toMatchObject(unavailable);
        await recover();
        await eventually(() => store.load(upload.meta).then(text)).toBe(expected);
      }
    });
  });

  test("starts while Redis is down", async () => {
    const { redis } = await redisAndStore();
    await redis.halt();
    const store = await storeWith(redis.env);
    await expect(store.ping()).rejects.toMatchObject(unavailable);
    await redis.restart();
    await eventually(() => store.replace(anUpload("uploaded"))).toBe(true);
  });
});
