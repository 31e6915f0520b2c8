// The host's rules of history, on the scripted engine. test/http/history.test.ts has the real one.
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { newRevision } from "../../src/sessions/revision.js";
import { storeFailure } from "../../src/store/failure.js";
import { backwardName, commitName, forwardName, versionRecordName } from "../../src/store/records.js";
import { CHECKPOINT, DAMAGED } from "../../src/store/store.js";
import { partText } from "../support/docx.js";
import { hasRedis, startRedis } from "../support/redis.js";
import { anyone, counsel, eventually, failure, replica } from "./replica.js";

const key = { tenant: "", sessionId: "deal" };
const DAY = 86_400;

const revisionsOf = async (sessions, request?) =>
  (await sessions.listHistory(anyone, "deal", request)).commits.map(({ revision }) => revision);

/** A session with so many appended words. It gives the revision and the text of each state, oldest first. */
async function drafted(host, count: number) {
  const states = [{ revision: (await host.upload("draft")).session.revision, text: "draft" }];
  for (let i = 0; i < count; i++) {
    const { revision } = (await host.write("append", { text: `w${i}` })).session;
    states.push({ revision, text: `${states.at(-1).text} w${i}` });
  }
  return states;
}

/** Makes the store find these records damaged. */
function damage(store, ...names: string[]) {
  const read = Object.getPrototypeOf(store).read.bind(store);
  return vi.spyOn(store, "read").mockImplementation(async (session, asked, options) => {
    const found = await read(session, asked, options);
    return found && { ...found, values: found.values.map((value, i) => (names.includes(asked[i]) ? DAMAGED : value)) };
  });
}

describe("the history", () => {
  test("is listed newest first, in pages that hold while more is committed", async () => {
    const host = await replica();
    const revisions = (await drafted(host, 24)).map(({ revision }) => revision).reverse();
    const first = await host.sessions.listHistory(anyone, "deal", { limit: 20 });
    await host.write("append", { text: "later" });
    const second = await host.sessions.listHistory(anyone, "deal", { limit: 5, cursor: first.nextCursor });
    expect([...first.commits, ...second.commits].map(({ revision }) => revision)).toEqual(revisions);
    expect([first.total, second.nextCursor]).toEqual([25, undefined]);
    expect((await failure(revisionsOf(host.sessions, { cursor: "x" }))).code).toBe("VALIDATION");
  });

  test("gives every revision, before and after the checkpoint, and refuses one that never was", async () => {
    const host = await replica();
    const states = await drafted(host, 12);
    expect((await host.store.read(key, [])).meta.checkpoint.sequence).toBe(10);
    for (const { revision, text } of states)
      expect([await host.exported({ revision }), await host.shown({ revision })]).toEqual([text, text]);
    for (const revision of ["12", "last", String(Number(states[3].revision) + 1), "9".repeat(16)])
      expect((await failure(host.exported({ revision }))).code).toBe("TARGET_NOT_FOUND");
  });

  test("is bounded in bytes, and says when that costs work that was never exported", async () => {
    const { sessions, upload, write, exported } = await replica({ MORPH_HISTORY_BYTES: "15000" });
    await upload("a".repeat(10_000));
    const { revision } = (await write("append", { text: "only here" })).session;
    expect((await upload("b".repeat(10_000))).facts.warnings).toEqual([]);
    expect(await exported({ revision })).toMatch(/only here$/);
    const { warnings } = (await upload("c".repeat(10_000))).facts;
    expect(warnings).toEqual([expect.stringMatching(`no longer holds revision ${revision}.*never exported`)]);
    expect((await failure(exported({ revision }))).message).toMatch(/does not reach back/);
    expect(await revisionsOf(sessions)).toHaveLength(2);
  });

  test("does not store the upload a second time, and still leads back to it after another", async () => {
    const host = await replica();
    const states = await drafted(host, 7);
    expect((await host.store.read(key, [backwardName(1)])).values).toEqual([undefined]);
    for (const next of ["second", "third"]) {
      states.push({ revision: (await host.upload(next)).session.revision, text: next });
      states.push({ revision: (await host.write("append", { text: "a" })).session.revision, text: `${next} a` });
    }
    for (const { revision, text } of states) expect(await host.exported({ revision })).toBe(text);
  });

  test("holds unexported work through any number of uploads and restores", async () => {
    const host = await replica();
    const { revision, text } = (await drafted(host, 2)).at(-1);
    await host.upload("second", { fileName: "second.docx" });
    await host.upload("third");
    await host.restore({ version: "previous" });
    expect(await host.exported({ revision })).toBe(text);
    await host.restore({ revision });
    expect([await host.shown(), (await host.sessions.validate(anyone, "deal")).fileName]).toEqual([text, "deal.docx"]);
  });
});

describe("the checkpoint", () => {
  const checkpointOf = async (store) => partText((await store.read(key, [CHECKPOINT])).values[0], "text.xml");

  test("is renewed when a document goes cold, which does not keep the session alive", async () => {
    const host = await replica({ MORPH_HANDLE_IDLE_MS: "300" });
    await drafted(host, 1);
    const { expiresAt } = await host.store.read(key, []);
    await eventually(() => checkpointOf(host.store)).toBe("draft w0");
    expect(await host.store.read(key, [forwardName(1)])).toMatchObject({ expiresAt, values: [undefined] });
  });
});

describe("an undo", () => {
  const agent = { tenant: "", role: "agent" };
  const reviewer = { tenant: "", role: "reviewer" };

  test("takes back the caller's last commit, and undoing that is redo", async () => {
    const host = await replica();
    const states = await drafted(host, 2);
    const shownAfter = async (fields?) => host.undo(fields).then(() => host.shown());
    expect([await shownAfter(), await shownAfter(), await shownAfter()]).toEqual([
      "draft w0",
      "draft w0 w1",
      "draft w0",
    ]);
    const { commits } = await host.sessions.listHistory(anyone, "deal");
    expect(commits.slice(0, 4).map(({ summary, undoneBy }) => [summary, undoneBy !== undefined])).toEqual([
      ["Undid: Scripted", false],
      ["Redid: Scripted", true],
      ["Undid: Scripted", false],
      ["Scripted", true],
    ]);
    expect((await failure(host.undo({ revision: states[2].revision }))).code).toBe("NO_OP");
    expect(await shownAfter({ revision: states[1].revision })).toBe("draft");
    expect((await failure(host.undo({ revision: states[0].revision }))).message).toMatch(/start of the session's/);
  });

  test("by an agent reaches only its own commits, even under the same user", async () => {
    const { upload, write, undo, shown } = await replica();
    await upload("draft", { caller: agent });
    const { revision } = (await write("append", { text: "hers" }, { caller: reviewer })).session;
    expect((await failure(undo({ caller: agent, revision }))).code).toBe("FORBIDDEN");
    const other = { userid: "other", username: "Other" };
    const theirs = (await write("append", { text: "theirs" }, { caller: agent, user: other })).session.revision;
    expect((await failure(undo({ caller: agent, user: counsel, revision: theirs }))).code).toBe("FORBIDDEN");
    await undo({ caller: reviewer, revision: theirs });
    expect(await shown()).toBe("draft hers");
  });
});

describe("a retry", () => {
  test("of an upload with its key gets the first answer, and leaves later edits alone", async () => {
    const { upload, write, shown } = await replica();
    for (const idempotencyKey of ["first", "second"]) {
      const first = await upload(idempotencyKey, { idempotencyKey });
      await write("append", { text: "edited" });
      expect((await upload(idempotencyKey, { idempotencyKey })).session.revision).toBe(first.session.revision);
      expect(await shown()).toBe(`${idempotencyKey} edited`);
      expect((await failure(upload("another file", { idempotencyKey }))).code).toBe("VALIDATION");
    }
    expect((await failure(upload("first", { idempotencyKey: "first" }))).code).toBe("PRECONDITION_FAILED");
  });

  test("of an upload that names no session finds the one that it made", async () => {
    const { sessions, upload } = await replica();
    const send = async (idempotencyKey) => (await upload("draft", { sessionId: "", idempotencyKey })).session.sessionId;
    const [first, again] = await Promise.all([send("one"), send("one")]);
    expect(again).toBe(first);
    expect(await send("two")).not.toBe(first);
    expect(await sessions.list(anyone)).toHaveLength(2);
  });

  test("ends, though the store keeps a receipt that no longer counts", async () => {
    const host = await replica({ MORPH_MAX_WARM_HANDLES: "1" });
    await host.upload("draft");
    await host.send("append", { text: "a" });
    await host.restore({ version: "original" });
    await host.upload("evicts it", { sessionId: "other" });
    const discard = vi.spyOn(host.store, "discard").mockResolvedValueOnce().mockRejectedValue(new Error("Again"));
    vi.spyOn(host.store, "update").mockRejectedValue(storeFailure(new Error("OOM")));
    expect((await failure(host.send("append", { text: "a" }))).code).toBe("PERSIST_FAILED");
    expect(discard).toHaveBeenCalledTimes(1);
  });

  test("is never another role's identical write", async () => {
    const { upload, send, shown } = await replica();
    const [agent, reviewer] = ["agent", "reviewer"].map((role) => ({ caller: { tenant: "", role } }));
    await upload("draft", agent);
    for (const caller of [agent, reviewer]) await send("append", { text: "a" }, caller);
    await send("append", { text: "b" }, { ...agent, idempotencyKey: "key" });
    const refusal = await failure(send("append", { text: "b" }, { ...reviewer, idempotencyKey: "key" }));
    expect([refusal.code, await shown()]).toEqual(["VALIDATION", "draft a a b"]);
  });

  test.each(["restore", "undo"])("never reports an edit that a %s took out", async (way) => {
    const host = await replica();
    await host.upload("draft");
    const edit = () => host.write("append", { text: "a" }, { idempotencyKey: "key" });
    await edit();
    await host[way](way === "restore" ? { version: "original" } : {});
    expect((await failure(edit())).code).toBe("PRECONDITION_FAILED");
    expect(await host.shown()).toBe("draft");
    await host.upload("again");
    expect([(await edit()).replayed, await host.shown()]).toEqual([false, "again a"]);
  });
});

describe("a session's life", () => {
  const ttlOf = async ({ store }) => (await store.read(key, [])).meta.ttlSeconds;
  const exportNow = async ({ sessions }) =>
    sessions.markExported(anyone, "deal", (await sessions.validate(anyone, "deal")).revision);

  test("is seven days while it has unexported work or a named version, and otherwise half an hour", async () => {
    const host = await replica();
    const steps = [
      [() => host.upload("draft"), 1800],
      [() => host.write("append", { text: "a" }), 7 * DAY],
      [() => host.upload("another"), 7 * DAY],
      [() => host.sessions.markExported(anyone, "deal", "1"), 7 * DAY],
      [() => exportNow(host), 1800],
      [() => host.saveAs("sent"), 7 * DAY],
      [() => host.sessions.deleteVersion(anyone, "deal", "sent"), 1800],
    ];
    for (const [step, ttl] of steps) expect(await step().then(() => ttlOf(host))).toBe(ttl);
    await host.write("append", { text: "b" });
    expect(host.openCount()).toBe(1);
  });

  test("is exactly what the operator or an upload set, until another upload says otherwise", async () => {
    const host = await replica({ SUPERDOC_REDIS_SESSION_TTL_SECONDS: "600" });
    await drafted(host, 1);
    expect(await ttlOf(host)).toBe(600);
    for (const [ttlSeconds, ttl] of [
      [20 * DAY, 20 * DAY],
      [undefined, 20 * DAY],
      [60, 60],
    ]) {
      await host.upload("draft", { ttlSeconds });
      await host.write("append", { text: "a" });
      expect(await ttlOf(host)).toBe(ttl);
    }
  });
});

describe("damage", () => {
  test("to the newest commit is named, the rest is served, and an upload carries on", async () => {
    const host = await replica({ MORPH_MAX_WARM_HANDLES: "1" });
    const states = await drafted(host, 7);
    await host.upload("evicts it", { sessionId: "other" });
    const spy = damage(host.store, forwardName(7));
    for (const call of [host.shown, host.exported, () => host.write("append", { text: "a" })])
      expect(await failure(call())).toMatchObject({ code: "PERSIST_FAILED", detail: { cause: "damaged" } });
    expect(await host.exported({ revision: states[6].revision })).toBe(states[6].text);
    expect((await host.upload("again")).facts.warnings).toEqual([expect.stringContaining(states[7].revision)]);
    spy.mockRestore();
    expect(await host.exported()).toBe("again");
    for (const { revision, text } of states.slice(0, 7)) expect(await host.exported({ revision })).toBe(text);
    expect((await failure(host.exported({ revision: states[7].revision }))).detail.cause).toBe("damaged");
  });

  test("to a commit's record is named, and never makes an undo take back the commit before it", async () => {
    const host = await replica();
    const states = await drafted(host, 3);
    damage(host.store, commitName(3));
    for (const call of [() => host.undo(), () => host.exported({ revision: states[3].revision })])
      expect((await failure(call())).detail.cause).toBe("damaged");
    expect([await host.shown(), await host.exported({ revision: states[2].revision })]).toEqual([
      states[3].text,
      states[2].text,
    ]);
  });

  test("in the store does not cost a document that is still open when an upload replaces it", async () => {
    const host = await replica();
    const { revision, text } = (await drafted(host, 2)).at(-1);
    const spy = damage(host.store, forwardName(2));
    expect((await host.upload("again")).facts.warnings).toEqual([]);
    spy.mockRestore();
    expect([await host.exported("previous"), await host.exported({ revision })]).toEqual([text, text]);
  });

  test("to the checkpoint leaves the versions, one of which can be restored", async () => {
    const host = await replica({ MORPH_MAX_WARM_HANDLES: "1" });
    await drafted(host, 1);
    await host.saveAs("sent");
    await host.upload("evicts it", { sessionId: "other" });
    const spy = damage(host.store, CHECKPOINT);
    await host.restore({ version: "sent" });
    spy.mockRestore();
    expect([await host.shown(), await host.exported()]).toEqual(["draft w0", "draft w0"]);
  });

  test("to one version or one old commit spoils only that", async () => {
    const host = await replica();
    const states = await drafted(host, 7);
    await host.saveAs("sent");
    damage(host.store, versionRecordName("sent"), backwardName(2), commitName(0));
    const { versions, warnings } = await host.sessions.listVersions(anyone, "deal");
    expect([versions.map(({ name }) => name), warnings]).toEqual([["original"], [expect.stringContaining('"sent"')]]);
    expect(await host.exported({ revision: states[2].revision })).toBe(states[2].text);
    expect((await failure(host.exported({ revision: states[1].revision }))).detail.cause).toBe("damaged");
    expect((await host.sessions.listHistory(anyone, "deal")).warnings).toHaveLength(1);
    await host.sessions.deleteVersion(anyone, "deal", "sent");
  });
});

test("replicas whose clocks are behind do not all take the same next revision", () => {
  const ahead = 1000 * (Date.now() + 60_000);
  const revisions = Array.from({ length: 20 }, () => Number(newRevision(String(ahead))));
  expect(Math.min(...revisions)).toBeGreaterThan(ahead);
  expect(new Set(revisions).size).toBeGreaterThan(10);
});

test("versions store the large entries that they share once", async () => {
  const host = await replica();
  await drafted(host, 1);
  const update = vi.spyOn(host.store, "update");
  await host.saveAs("one");
  await host.write("append", { text: "more" });
  await host.saveAs("two");
  const largeIn = ([{ put }]) => [...put].filter(([, bytes]) => bytes.length >= 20_000).map(([name]) => name);
  const [first, second] = [update.mock.calls[0], update.mock.calls.at(-1)].map(largeIn);
  expect([first.length, second]).toEqual([1, first]);
  await host.sessions.deleteVersion(anyone, "deal", "one");
  expect(await host.exported("two")).toBe("draft w0 more");
  await host.sessions.deleteVersion(anyone, "deal", "two");
  expect((await host.store.read(key, first)).values).toEqual([undefined]);
});

test.runIf(hasRedis)(
  "when Redis loses a write, no replica erases a later one, and no revision is used twice",
  async () => {
    const redis = await startRedis();
    try {
      const env = { ...redis.env, MORPH_REDIS_TIMEOUT_MS: "20000" };
      const [a, b] = await Promise.all([replica(env), replica(env)]);
      await a.upload("draft");
      for (const name of await redis.client.keys("*")) await redis.client.copy(name, name, "DB", 1);
      const lost = (await a.write("append", { text: "lost" })).session.revision;
      await redis.client.swapdb(0, 1);
      await sleep(2);
      expect((await b.write("append", { text: "kept" })).session.revision).not.toBe(lost);
      expect(await a.shown()).toBe("draft kept");
      await a.write("append", { text: "last" });
      expect(await b.exported()).toBe("draft kept last");
      await Promise.all([a.sessions.close(), b.sessions.close()]);
    } finally {
      await redis.stop();
    }
  },
);
