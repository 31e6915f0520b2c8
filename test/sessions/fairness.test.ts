import { PassThrough } from "node:stream";
import { afterEach, expect, test, vi } from "vitest";
import { UploadRequestSchema } from "../../gen/morph/v1/session_pb.js";
import { compilePattern } from "../../src/engine/text/patterns.js";
import { receiveBytes } from "../../src/http/body/read-body.js";
import { Semaphore } from "../../src/sessions/semaphore.js";
import { aGate, eventually, failure, replica } from "./replica.js";

const [north, south] = [{ tenant: "north" }, { tenant: "south" }];

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

test("a tenant that holds every thread and slot keeps no other from reading, writing or uploading", async () => {
  const { sessions, upload, write, shown } = await replica({ MORPH_ENGINE_THREADS: "2", MORPH_WORKER_SLOTS: "3" });
  const ours = { caller: south };
  await upload("draft", ours);
  const gates = [];
  const slow = [];
  const stall = async (sessionId) => {
    gates.push(aGate());
    slow.push(write("append", { text: "slow", gate: gates.at(-1).gate }, { caller: north, sessionId }));
  };
  for (const sessionId of ["first", "queued"]) await upload("theirs", { caller: north, sessionId });
  await stall("first");
  await gates[0].reached();
  await new Promise((resolve) => setTimeout(resolve, 150));
  await upload("theirs", { caller: north, sessionId: "second" });
  await stall("second");
  await gates[1].reached();
  await stall("queued");
  expect(sessions.capacity()).toMatchObject({ engine: { threads: 2 }, requests: { inFlightWrites: 3 } });

  await write("append", { text: "once" }, ours);
  await upload("another", { ...ours, sessionId: "another" });
  expect(await shown(ours)).toBe("draft once");

  // The spare thread is vacant now, but the first tenant already occupies as many as it may.
  let isOpened = false;
  const opening = shown({ caller: north, sessionId: "queued", version: "original" }).then(() => (isOpened = true));
  const uploading = upload("more", { caller: north, sessionId: "third" });
  expect([await shown(ours), isOpened]).toEqual(["draft once", false]);
  for (const { open } of gates) open();
  await Promise.all([...slow, opening, uploading]);
  await eventually(() => shown({ caller: north, sessionId: "queued" })).toBe("theirs slow");
  expect(sessions.capacity().engine.threads).toBe(3);
});

test("places even out between tenants, and one alone never has more than there are", async () => {
  const semaphore = new Semaphore(4);
  const finishers = { north: [], south: [] };
  const enter = (tenant) => semaphore.run({ tenant }, () => new Promise((end) => finishers[tenant].push(end)));
  const entered = async () => {
    await new Promise(setImmediate);
    return [finishers.north.length, finishers.south.length];
  };
  for (const tenant of ["north", "south"]) for (let i = 0; i < 6; i++) enter(tenant);
  expect(await entered()).toEqual([4, 2]);
  for (const end of finishers.north.splice(0, 3)) end();
  expect(await entered()).toEqual([2, 2]);
});

test.each([
  { pattern: "a*b|a", regex: true },
  { pattern: "aa", wholeWord: true },
])("a search for %j is stopped at its own limit", (pattern) => {
  let now = 0;
  vi.spyOn(performance, "now").mockImplementation(() => (now += 100));
  expect(() => compilePattern(pattern)("a".repeat(100))).toThrow("too much work");
});

test("an announced body takes no memory until it arrives, and one that trickles is refused", async () => {
  const { sessions } = await replica();
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  const request = new PassThrough();
  const exchange = {
    request,
    response: new PassThrough(),
    reservation: sessions.reserve(),
    host: { config: { maxFileSize: 50 * 2 ** 20 } },
    header: () => "69000000",
  };
  const receiving = failure(receiveBytes(exchange, UploadRequestSchema));
  const send = async (bytes) => {
    request.write(Buffer.alloc(bytes));
    await new Promise(setImmediate);
    vi.advanceTimersByTime(30_000);
    return sessions.capacity().budget.pendingMb;
  };
  expect([await send(40_000), await send(2 ** 20)]).toEqual([0, 3]);
  await send(1);
  expect(await receiving).toMatchObject({ code: "LIMIT_EXCEEDED", detail: { limit: "body rate" } });
});
