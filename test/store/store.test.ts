import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import { MAX_RECEIPTS, type Store } from "../../src/store/store.js";
import { hasRedis, startRedis, type TestRedis } from "../support/redis.js";
import { aCommit, anUpload, scratchDirectory, storeWith, text } from "./fixtures.js";

for (const kind of ["memory", "file", "single", "tls", "cluster"] as const) {
  const isLocal = kind === "memory" || kind === "file";

  describe.runIf(isLocal || hasRedis)(isLocal ? `the ${kind} store` : `the Redis store (${kind})`, () => {
    let redis: TestRedis;
    let store: Store;
    beforeAll(async () => {
      if (!isLocal) redis = await startRedis(kind);
    });
    afterAll(() => redis?.stop());
    beforeEach(async () => {
      store = await storeWith(redis?.env ?? { MORPH_STORE: kind, MORPH_DATA_DIR: scratchDirectory() });
    });

    async function started(content = "uploaded", fields = {}) {
      const upload = anUpload(content, fields);
      expect(await store.replace(upload)).toBe(true);
      return upload;
    }

    async function committed(before, content, receiptId?) {
      const commit = aCommit(before, content, receiptId);
      expect(await store.commit(commit)).toBe(true);
      return commit;
    }

    test("returns the bytes and meta that it was given, and keeps the upload as the original", async () => {
      const upload = await started();
      const commit = { ...aCommit(upload, ""), docx: Buffer.from(Array.from({ length: 70_000 }, (_, i) => i)) };
      await store.commit(commit);
      const current = await store.load(upload.meta);
      expect(current.meta).toEqual(commit.meta);
      expect(commit.docx.equals(current.docx)).toBe(true);
      expect(text(await store.load(upload.meta, "original"))).toBe("uploaded");
      expect(await store.load(upload.meta, "previous")).toBeUndefined();
      await store.ping();
    });

    test("lets exactly one of several commits on the same revision through", async () => {
      const upload = await started();
      const commits = ["a", "b", "c", "d"].map((content) => aCommit(upload, content));
      const results = await Promise.all(commits.map((commit) => store.commit(commit)));
      expect(results.filter(Boolean)).toHaveLength(1);
      expect(text(await store.load(upload.meta))).toBe(text(commits[results.indexOf(true)]));
    });

    test("refuses a commit whose receipt it has, until that very receipt is forgotten", async () => {
      const first = await committed(await started(), "one", "key");
      const second = await committed(first, "two");
      expect(await store.commit(aCommit(second, "again", "key"))).toBe(false);
      await store.forgetReceipt(first.meta, { ...first.receipt, commitId: "another" });
      expect((await store.head(first.meta, { receiptId: "key" })).receipt).toEqual(first.receipt);
      await store.forgetReceipt(first.meta, first.receipt);
      await committed(second, "again", "key");
    });

    test.runIf(["memory", "file", "single"].includes(kind))("keeps only the latest receipts", async () => {
      let last = await started();
      for (let index = 0; index <= MAX_RECEIPTS; index++) last = await committed(last, "x", `key ${index}`);
      expect((await store.head(last.meta, { receiptId: "key 0" })).receipt).toBeUndefined();
      expect((await store.head(last.meta, { receiptId: "key 1" })).receipt).toBeDefined();
    });

    test("never brings a deleted session back (W13)", async () => {
      const upload = await started();
      await store.saveVersion("sent", upload, 5);
      expect(await store.delete(upload.meta)).toBe(true);
      expect(await store.commit(aCommit(upload, "late"))).toBe(false);
      expect(await store.saveVersion("late", upload, 5)).toBe("noSession");
      expect(await store.head(upload.meta)).toBeUndefined();
      expect(await store.load(upload.meta, "original")).toBeUndefined();
      expect(await store.delete(upload.meta)).toBe(false);
      await store.replace(upload);
      expect((await store.listVersions(upload.meta)).map(({ name }) => name)).toEqual(["original"]);
    });

    test("keeps the document that an upload replaces, and forgets its receipts", async () => {
      const { sessionId } = (await committed(await started(), "edited", "key")).meta;
      const { meta } = await started("second", { sessionId, lastGoodRevision: "2000" });
      expect((await store.head(meta, { receiptId: "key" })).receipt).toBeUndefined();
      expect(await store.replace(anUpload("late", { sessionId, lastGoodRevision: "1500" }))).toBe(false);
      expect(await store.replace(anUpload("second", { sessionId, lastGoodRevision: "3000" }), "2000")).toBe(true);
      expect(text(await store.load(meta))).toBe("second");
      expect(text(await store.load(meta, "original"))).toBe("second");
      expect(text(await store.load(meta, "previous"))).toBe("edited");
      expect((await store.load(meta, "previous")).meta.state).toBe("state of edited");
    });

    test("holds a bounded number of versions, which never change", async () => {
      const { sessionId } = (await started()).meta;
      const upload = await started("second", { sessionId, lastGoodRevision: "2000" });
      const version = (content) => ({ meta: upload.meta, docx: Buffer.from(content) });
      expect(await store.saveVersion("sent", version("first draft"), 2)).toBe("saved");
      expect(await store.saveVersion("sent", version("other"), 2)).toBe("exists");
      expect(await store.saveVersion("../meta:ü", version("second draft"), 2)).toBe("saved");
      expect(await store.saveVersion("third", version("third draft"), 2)).toBe("full");
      const names = (await store.listVersions(upload.meta)).map(({ name }) => name);
      expect(names.sort()).toEqual(["../meta:ü", "original", "previous", "sent"]);
      expect(text(await store.load(upload.meta, "sent"))).toBe("first draft");
      expect(await store.deleteVersion(upload.meta, "sent")).toBe(true);
      expect(await store.deleteVersion(upload.meta, "sent")).toBe(false);
      expect(await store.saveVersion("third", version("third draft"), 2)).toBe("saved");
    });

    test("moves the expiry only when it is asked to, or on a commit", async () => {
      const upload = await started();
      const expiry = async (options?) => (await store.head(upload.meta, options)).expiresAt;
      await sleep(100);
      const renewedAt = Date.now();
      await expiry();
      expect(await expiry({ renew: true })).toBeGreaterThanOrEqual(renewedAt + 599_990);
      await sleep(100);
      const committedAt = Date.now();
      await committed(upload, "edited");
      expect(await expiry()).toBeGreaterThanOrEqual(committedAt + 599_990);
    });

    test("forgets a session after its TTL, however often it is looked at (W23)", async () => {
      const { meta } = await started("brief", { ttlSeconds: 1, tenant: "brief" });
      await expect.poll(() => store.head(meta), { timeout: 20_000 }).toBeUndefined();
      expect(await store.load(meta, "original")).toBeUndefined();
      expect(await store.list("brief")).toEqual([]);
    });

    test("keeps apart any ids and tenants, and lists only a tenant's own", async () => {
      const awkward = [
        ".",
        "..",
        "../x",
        "a/b",
        "*",
        "{a}",
        "a}{b",
        "A",
        "a",
        "\0",
        "\ud800",
        "\ufffd",
        "\\udder",
        "x".repeat(500),
      ];
      const ids = [
        ...new Set([...awkward, ...fc.sample(fc.string({ unit: "binary", minLength: 1 }), { seed: 4, numRuns: 10 })]),
      ];
      const tenants = ["", "north", "north:a"];
      for (const tenant of tenants) {
        for (const [index, sessionId] of ids.entries()) await started(`${tenant} ${index}`, { tenant, sessionId });
      }
      for (const tenant of tenants) {
        for (const [index, sessionId] of ids.entries()) {
          expect(text(await store.load({ tenant, sessionId }))).toBe(`${tenant} ${index}`);
        }
      }
      const listed = await store.list("north");
      expect(listed.map(({ meta }) => meta.sessionId).sort()).toEqual(ids.toSorted());
      expect((await store.list("")).every(({ meta }) => meta.tenant === "")).toBe(true);
    });

    test("announces each commit and the delete to a watcher", async () => {
      const upload = await started();
      const listener = vi.fn();
      const watcher = redis ? await storeWith(redis.env) : store;
      const unwatch = await watcher.watch(upload.meta, listener);
      const calls = () => expect.poll(() => listener.mock.calls.length, { timeout: 20_000 });
      if (kind === "cluster") {
        // Word of the upload may still be passing between the nodes, so a count can be one too high.
        for (const step of [() => {}, () => committed(upload, "edited"), () => store.delete(upload.meta)]) {
          await step();
          await calls().toBeGreaterThan(0);
          listener.mockClear();
        }
      } else {
        if (redis) await calls().toBe(1); // Redis calls once when it has subscribed.
        listener.mockClear();
        await committed(upload, "edited");
        await calls().toBe(1);
        await store.delete(upload.meta);
        await calls().toBe(2);
      }
      unwatch();
    });

    test.runIf(!isLocal)("refuses other commits while a lease is held", async () => {
      const upload = await started();
      const [holder, other] = [aCommit(upload, "holder"), aCommit(upload, "other")];
      expect(await store.lease(upload.meta, holder.receipt.commitId, 60_000)).toBe(true);
      expect(await store.lease(upload.meta, other.receipt.commitId, 60_000)).toBe(false);
      expect(await store.commit(other)).toBe(false);
      expect(await store.commit(holder)).toBe(true);
      expect(await store.lease(upload.meta, "killed", 20)).toBe(true);
      await expect.poll(() => store.commit(aCommit(holder, "after")), { timeout: 20_000 }).toBe(true);
    });
  });
}
