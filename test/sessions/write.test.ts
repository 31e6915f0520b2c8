import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { storeFailure } from "../../src/store/failure.js";
import { hasRedis, startRedis, type TestRedis } from "../support/redis.js";
import { aGate, anyone, failure, replica } from "./replica.js";

/** Makes the store's next commit report an outage, before or after it has happened. */
function failNextCommit(store, lands: boolean) {
  const commit = Object.getPrototypeOf(store).update.bind(store);
  vi.spyOn(store, "update").mockImplementationOnce(async (request) => {
    if (lands) await commit(request);
    throw storeFailure(new Error("ETIMEDOUT"));
  });
}

describe("writes", () => {
  test("to one session take turns, and open a cold document once (W2)", async () => {
    const { upload, write, exported, openCount } = await replica({ MORPH_MAX_WARM_HANDLES: "1" });
    await upload("draft");
    await upload("evicts it", { sessionId: "other" });
    const words = Array.from({ length: 50 }, (_, index) => `w${index}`);
    await Promise.all(words.map((text) => write("append", { text })));
    expect(await exported()).toBe(["draft", ...words].join(" "));
    expect(openCount()).toBe(3);
  });

  test("that the engine refuses keep the document warm", async () => {
    const { upload, write, shown, openCount } = await replica();
    await upload("draft");
    expect(await failure(write("replace", { oldText: "absent" }))).toMatchObject({
      code: "NO_MATCH",
      detail: { matchCount: 0 },
    });
    expect([await shown(), openCount()]).toEqual(["draft", 1]);
  });

  test("that are cancelled before the commit leave nothing, whether running or waiting", async () => {
    const { upload, write, shown } = await replica();
    await upload("draft");
    const { gate, reached, open } = aGate();
    const cancel = new AbortController();
    const caller = { ...anyone, signal: cancel.signal };
    const running = failure(write("append", { text: "a", gate }, { caller }));
    const waiting = failure(write("append", { text: "b" }, { caller }));
    await reached();
    cancel.abort();
    expect((await waiting).code).toBe("CANCELLED");
    open();
    expect((await running).code).toBe("CANCELLED");
    expect(await shown()).toBe("draft");
  });
});

describe("a retry", () => {
  test.each([
    [false, undefined],
    [false, "key"],
    [true, undefined],
    [true, "key"],
  ])("after PERSIST_FAILED applies the edit once (W5; it had landed: %s; key: %s)", async (lands, idempotencyKey) => {
    const { store, upload, write, shown } = await replica();
    await upload("draft");
    failNextCommit(store, lands);
    expect((await failure(write("append", { text: "a" }, { idempotencyKey }))).code).toBe("PERSIST_FAILED");
    expect(await shown()).toBe(lands ? "draft a" : "draft");
    expect((await write("append", { text: "a" }, { idempotencyKey })).replayed).toBe(lands);
    expect(await shown()).toBe("draft a");
  });

  test("with a key gets the first receipt, even where the edit could no longer apply", async () => {
    const { upload, write, shown } = await replica();
    const expectedRevision = (await upload("ten days")).session.revision;
    const fields = { idempotencyKey: "key", expectedRevision };
    const first = await write("replace", { oldText: "ten", newText: "five" }, fields);
    await write("append", { text: "net" });
    const retry = await write("replace", { newText: "five", oldText: "ten", requestId: "key" }, fields);
    expect(retry).toMatchObject({ replayed: true, response: first.response });
    expect((await failure(write("append", { text: "other" }, { idempotencyKey: "key" }))).code).toBe("VALIDATION");
    expect(await shown()).toBe("five days net");
  });

  test("without a key is recognised only until an answer has been delivered", async () => {
    const { upload, send, write, shown } = await replica();
    await upload("draft");
    await send("append", { text: "a" });
    await write("append", { text: "b" });
    expect((await write("append", { text: "a" })).replayed).toBe(true);
    await Promise.all([write("append", { text: "a" }), write("append", { text: "a" })]);
    expect(await shown()).toBe("draft a b a a");
  });

  test("without a key is a new write after ten minutes", async () => {
    const { upload, send, shown } = await replica();
    await upload("draft");
    await send("append", { text: "a" });
    vi.setSystemTime(Date.now() + 11 * 60_000);
    onTestFinished(() => void vi.useRealTimers());
    await send("append", { text: "a" });
    expect(await shown()).toBe("draft a a");
  });

  test("of the commit by the Redis client is recognised as the same commit", async () => {
    const { store, upload, write, shown } = await replica();
    await upload("draft");
    const commit = store.update.bind(store);
    vi.spyOn(store, "update").mockImplementationOnce((request) => commit(request).then(() => commit(request)));
    expect((await write("append", { text: "a" })).replayed).toBe(false);
    expect(await shown()).toBe("draft a");
  });
});

describe.runIf(hasRedis)("two replicas", () => {
  let redis: TestRedis;
  beforeAll(async () => {
    redis = await startRedis();
  });
  afterAll(() => redis.stop());

  async function twoWarm() {
    const env = { ...redis.env, MORPH_REDIS_TIMEOUT_MS: "20000" };
    const [a, b] = await Promise.all([replica(env), replica(env)]);
    await a.upload("draft");
    await b.shown();
    return [a, b];
  }

  test("see each other's edits, and never write over them (W1)", async () => {
    const [a, b] = await twoWarm();
    await a.write("append", { text: "a" });
    await b.write("append", { text: "b" });
    const { revision } = (await a.write("replace", { oldText: " b", newText: " c" })).session;
    await b.write("append", { text: "d" }, { expectedRevision: revision });
    expect([await a.shown(), await a.exported()]).toEqual(["draft a c d", "draft a c d"]);
    await a.upload("replaced");
    expect(await b.shown()).toBe("replaced");
  });

  test("one that is overtaken opens the document once, as it is when the lease is taken", async () => {
    const [a, b] = await twoWarm();
    await a.write("append", { text: "a" });
    const lease = b.store.lease.bind(b.store);
    vi.spyOn(b.store, "lease").mockImplementationOnce(async (...parts) => {
      await a.write("append", { text: "again" });
      return lease(...parts);
    });
    const opened = b.openCount();
    await b.write("append", { text: "b" });
    expect([b.openCount() - opened, await a.shown()]).toEqual([1, "draft a again b"]);
  });

  test("a delete on one beats a write in flight on the other (W13)", async () => {
    const [a, b] = await twoWarm();
    const { gate, reached, open } = aGate();
    const writing = failure(a.write("append", { text: "a", gate }));
    await reached();
    await b.sessions.delete(anyone, "deal");
    open();
    expect((await writing).code).toBe("SESSION_EXPIRED");
    expect(await redis.client.keys("*deal*")).toEqual([]);
  });

  test("apply each write once, however attempts, lost answers and outages are spread over them", async () => {
    const replicas = await twoWarm();
    const lostAttempt = fc.record({ on: fc.nat(1), outage: fc.constantFrom(undefined, true, false) });
    const aWrite = fc.record({ hasKey: fc.boolean(), lost: fc.array(lostAttempt, { maxLength: 2 }), on: fc.nat(1) });
    const writes = fc.sample(aWrite, { seed: 7, numRuns: 60 });
    await Promise.all(
      writes.map(async ({ hasKey, lost, on }, index) => {
        const parts = ["append", { text: `w${index}` }, { idempotencyKey: hasKey ? `key ${index}` : undefined }];
        for (const attempt of lost) {
          if (attempt.outage !== undefined) failNextCommit(replicas[attempt.on].store, attempt.outage);
          await replicas[attempt.on].send(...parts).catch(() => undefined);
        }
        while (!(await replicas[on].write(...parts).catch((error) => expect(error.retryable).toBe(true) && false)));
      }),
    );
    const words = (await replicas[0].exported()).split(" ").slice(1);
    expect(words.sort()).toEqual(writes.map((_, index) => `w${index}`).sort());
  });

  test("a watcher on one hears commits on the other, and then the end of the session", async () => {
    const [a, b] = await twoWarm();
    const watcher = a.sessions.watchSession(anyone, "deal")[Symbol.asyncIterator]();
    await watcher.next();
    const next = watcher.next();
    const { revision } = (await b.write("append", { text: "b" })).session;
    expect((await next).value.revision).toBe(revision);
    await b.sessions.delete(anyone, "deal");
    expect((await failure(watcher.next())).code).toBe("SESSION_EXPIRED");
  });
});
