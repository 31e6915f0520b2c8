import { expect, test, vi } from "vitest";
import { storeFailure } from "../../src/store/failure.js";
import { anyone, eventually, failure, replica } from "./replica.js";

const other = { sessionId: "other" };

/** A host in which a write to "deal" is held at its commit until `finish` is called. */
async function withWriteInFlight(env = {}) {
  const host = await replica(env);
  await host.upload("draft");
  await host.upload("bystander", other);
  let open: () => void;
  const gate = new Promise<void>((resolve) => (open = resolve));
  const commit = host.store.update.bind(host.store);
  const held = vi.spyOn(host.store, "update").mockImplementationOnce((...parts) => gate.then(() => commit(...parts)));
  const writing = host.write("append", { text: "held" });
  await eventually(() => held.mock.calls.length).toBe(1);
  return { ...host, finish: () => Promise.all([writing, open()]) };
}

test("with every slot taken a write is refused, and a read is not", async () => {
  const { sessions, write, shown, finish } = await withWriteInFlight({ MORPH_WORKER_SLOTS: "1" });
  expect(await failure(write("append", { text: "b" }, other))).toMatchObject({
    code: "ADMISSION",
    retryAfter: 5,
    detail: { slots: 1, inFlight: 1 },
  });
  expect(await shown(other)).toBe("bystander");
  expect(sessions.capacity()).toMatchObject({ requests: { inFlightWrites: 1 }, refusals: { slots: 1 } });
  await finish();
});

test("a write takes a slot that comes free while it waits", async () => {
  const { write, shown, finish } = await withWriteInFlight({
    MORPH_WORKER_SLOTS: "1",
    MORPH_ADMISSION_WAIT_MS: "30000",
  });
  await Promise.all([write("append", { text: "b" }, other), finish()]);
  expect(await shown(other)).toBe("bystander b");
});

test("a queue on one session holds one slot, and is refused past its limit", async () => {
  const { write, shown, finish } = await withWriteInFlight({ MORPH_WORKER_SLOTS: "2", MORPH_MAX_SESSION_QUEUE: "2" });
  const queued = [write("append", { text: "a" }), write("append", { text: "b" })];
  expect(await failure(shown())).toMatchObject({ code: "RATE_LIMITED", detail: { limit: "MORPH_MAX_SESSION_QUEUE" } });
  await write("append", { text: "free" }, other);
  await Promise.all([...queued, finish()]);
  expect(await shown()).toBe("draft held a b");
});

test("when the store fails, the calls queued on the session fail with it", async () => {
  const { store, upload, shown } = await replica();
  await upload("draft");
  const head = vi.spyOn(store, "read").mockRejectedValue(storeFailure(new Error("ETIMEDOUT")));
  const errors = await Promise.all([shown(), shown(), shown()].map(failure));
  expect(errors.map(({ code }) => code)).toEqual(Array(3).fill("PERSIST_FAILED"));
  expect(head).toHaveBeenCalledTimes(1);
});

test("when the store is only full, the reads queued behind a write are served", async () => {
  const { store, upload, write, shown } = await replica();
  await upload("draft");
  vi.spyOn(store, "update").mockRejectedValue(storeFailure(new Error("ENOSPC: no space left on device")));
  const [refusal, text] = await Promise.all([failure(write("append", { text: "a" })), shown()]);
  expect([refusal.detail.cause, text]).toEqual(["ENOSPC", "draft"]);
});

test("the cache drops the document used least recently, but never one in use (W2)", async () => {
  const { sessions, upload, shown, openCount, finish } = await withWriteInFlight({ MORPH_MAX_WARM_HANDLES: "2" });
  await upload("third", { sessionId: "third" });
  await finish();
  const opened = openCount();
  expect([await shown(), await shown({ sessionId: "third" }), openCount()]).toEqual(["draft held", "third", opened]);
  expect([await shown(other), openCount()]).toEqual(["bystander", opened + 1]);
  expect(sessions.capacity().documents.warmNow).toBe(2);
});

test("draining refuses new calls, ends streams, and lets a write finish", async () => {
  const { sessions, store, shown, finish } = await withWriteInFlight();
  const reports = sessions.watchCapacity(3_600_000)[Symbol.asyncIterator]();
  expect((await reports.next()).value.persist.kind).toBe("memory");
  const next = reports.next();
  expect(await sessions.ready()).toBe(true);
  const drained = sessions.drain().then(() => store.read({ ...anyone, sessionId: "deal" }, []));
  expect([(await failure(shown(other))).code, await sessions.ready(), (await next).done]).toEqual([
    "ADMISSION",
    false,
    true,
  ]);
  await finish();
  expect((await drained).meta.sequence).toBe(1);
});
