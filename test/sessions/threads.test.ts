import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { aGate, eventually, failure, replica } from "./replica.js";

const other = { sessionId: "other" };

async function withTwoSessions(env = {}) {
  const host = await replica(env);
  await host.upload("draft");
  await host.write("append", { text: "saved" });
  await host.upload("bystander", other);
  return host;
}

test("a thread that throws is replaced, and calls behind it carry on", async () => {
  const { sessions, write, shown } = await withTwoSessions();
  const [error] = await Promise.all([failure(write("crash")), write("append", { text: "b" }, other)]);
  expect(error).toMatchObject({ code: "ENGINE_FAILURE", message: expect.not.stringContaining("secret") });
  expect([await shown(), await shown(other)]).toEqual(["draft saved", "bystander b"]);
  expect(sessions.capacity().engine.replaced).toBe(1);
});

test("an operation that hangs is stopped at the time limit, with an error that names it", async () => {
  const { write, shown } = await withTwoSessions({ MORPH_OPERATION_TIMEOUT_MS: "1000", MORPH_ENGINE_THREADS: "1" });
  const [error, bystander] = await Promise.all([failure(write("hang")), shown(other)]);
  expect(error).toMatchObject({ code: "LIMIT_EXCEEDED", detail: { limit: "MORPH_OPERATION_TIMEOUT_MS", max: 1000 } });
  expect([await shown(), bystander]).toEqual(["draft saved", "bystander"]);
});

test("an operation that outgrows the heap is blamed once it is alone on its thread", async () => {
  const { write, shown } = await withTwoSessions({ MORPH_ENGINE_HEAP_MB: "32" });
  expect((await failure(write("hoard"))).code).toBe("ENGINE_FAILURE");
  expect((await failure(write("hoard"))).detail.limit).toBe("MORPH_ENGINE_HEAP_MB");
  expect(await shown()).toBe("draft saved");
});

test("a second thread starts only for a document that would wait to open, and a queued call runs once", async () => {
  const { sessions, upload, write, shown, openCount } = await withTwoSessions();
  expect(sessions.capacity().engine.threads).toBe(1);
  const { gate, reached, open } = aGate();
  const calls = [write("append", { text: "slow", gate })];
  await reached();
  calls.push(write("append", { text: "queued" }, other));
  await sleep(150);
  await upload("elsewhere", { sessionId: "third" });
  expect(sessions.capacity().engine.threads).toBe(2);
  open();
  await Promise.all(calls);
  expect([await shown(), await shown(other), openCount()]).toEqual(["draft saved slow", "bystander queued", 3]);
});

test("large documents keep off the thread of small ones, and wait for each other", async () => {
  const { sessions, upload, write } = await replica({ MORPH_ENGINE_THREADS: "2" });
  const [first, second] = [{ sessionId: "first" }, { sessionId: "second" }];
  await upload("draft");
  for (const large of [first, second]) await upload("x".repeat(17 * 2 ** 20), large);
  const { gate, reached, open } = aGate();
  const calls = [write("append", { text: "slow", gate }, first)];
  await reached();
  calls.push(write("append", { text: "waits" }, second));
  await write("append", { text: "quick" });
  await sleep(200);
  expect(sessions.capacity().documents.openCount).toBe(3);
  open();
  await Promise.all(calls);
});

test("an idle thread prepares its documents, and a failure there costs only that document", async () => {
  const { sessions, upload, read } = await replica();
  await upload("draft");
  await eventually(async () => (await read("show")).response.prepared).toBeGreaterThanOrEqual(3);
  await upload("unpreparable", other);
  await eventually(() => sessions.capacity().documents.warmNow).toBe(1);
  expect(sessions.capacity().engine.replaced).toBe(0);
});

test("a document that fails whenever it is prepared can still be edited", async () => {
  const { upload, write, shown } = await replica();
  await upload("unpreparable");
  for (const text of ["a", "b", "c"]) await write("append", { text });
  expect(await shown()).toBe("unpreparable a b c");
});

test("idle documents close and their thread ends with them, and the next call opens both again", async () => {
  const { sessions, shown } = await withTwoSessions({ MORPH_HANDLE_IDLE_MS: "400", MORPH_ENGINE_THREADS: "1" });
  await shown();
  await eventually(() => sessions.capacity().documents.warmNow).toBe(0);
  expect(sessions.capacity().engine.threads).toBe(0);
  expect(await shown()).toBe("draft saved");
});
