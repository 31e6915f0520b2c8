import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { scratchDirectory } from "../store/fixtures.js";
import { anyone, counsel, eventually, failure, replica, textFile } from "./replica.js";

describe("uploads", () => {
  test("one to an id that is warm replaces the document, and keeps the one replaced (W3)", async () => {
    const { upload, write, shown, exported } = await replica();
    await upload("first");
    const edited = await write("append", { text: "edited" });
    const second = await upload("second");
    expect([await shown(), await exported(), await exported("original")]).toEqual(["second", "second", "second"]);
    expect(await exported("previous")).toBe("first edited");
    expect(Number(second.session.revision)).toBeGreaterThan(Number(edited.session.revision));
  });

  test("a retried one does not push the edited document out of previous", async () => {
    const { upload, write, exported } = await replica();
    await upload("draft");
    await write("append", { text: "edited" });
    await upload("draft");
    await upload("draft");
    expect(await exported("previous")).toBe("draft edited");
  });

  test("one that is refused leaves no session, and any earlier one as it was (W12)", async () => {
    const { sessions, upload, shown, exported } = await replica();
    expect((await failure(upload("not a document"))).code).toBe("UNSUPPORTED_FILE");
    expect((await failure(sessions.validate(anyone, "deal"))).code).toBe("SESSION_EXPIRED");
    await upload("draft");
    await failure(upload("not a document"));
    expect(await shown()).toBe("draft");
    expect(await failure(exported("previous"))).toMatchObject({
      code: "TARGET_NOT_FOUND",
      detail: { allowed: ["original"] },
    });
  });

  test("one without an id gets a random one, which only its tenant can use", async () => {
    const { sessions, upload } = await replica();
    const [north, south] = [{ tenant: "north" }, { tenant: "south" }];
    const { session } = await upload("draft", { sessionId: undefined, caller: north });
    expect(await sessions.list(north)).toMatchObject([{ sessionId: session.sessionId, fileName: "deal.docx" }]);
    expect(await sessions.list(south)).toEqual([]);
    expect((await failure(sessions.export(south, session.sessionId))).code).toBe("SESSION_EXPIRED");
    expect((await failure(sessions.delete(south, session.sessionId))).code).toBe("SESSION_EXPIRED");
  });
});

describe("revisions", () => {
  test("grow with each commit, and are not used again after a delete", async () => {
    const { sessions, upload, write } = await replica();
    const first = Number((await upload("draft")).session.revision);
    const second = Number((await write("append", { text: "a" })).response.afterRevision);
    expect(second).toBeGreaterThan(first);
    await sessions.delete(anyone, "deal");
    await sleep(2);
    const again = Number((await upload("draft")).session.revision);
    expect(again).toBeGreaterThan(second);
    expect(Number.isSafeInteger(again)).toBe(true);
  });

  test("expectedRevision is enforced, also after a restart (W4)", async () => {
    const env = { MORPH_STORE: "file", MORPH_DATA_DIR: scratchDirectory() };
    const before = await replica(env);
    const stale = (await before.upload("draft")).session.revision;
    const current = (await before.write("append", { text: "a" }, { expectedRevision: stale })).session.revision;
    await before.sessions.close();
    const { write, read } = await replica(env);
    expect(await failure(write("append", { text: "b" }, { expectedRevision: stale }))).toMatchObject({
      code: "REVISION_MISMATCH",
      detail: { expectedRevision: stale, currentRevision: current },
    });
    await write("append", { text: "c" }, { expectedRevision: current });
    expect((await read("show")).response).toMatchObject({ text: "draft a c", writes: 2 });
  });
});

describe("expiry", () => {
  test("reads, writes and exports renew the TTL, and validating does not", async () => {
    const { sessions, upload, write, shown, exported } = await replica();
    const expiry = async () => (await sessions.validate(anyone, "deal")).expiresAt.getTime();
    await upload("draft", { ttlSeconds: 86_400 });
    for (const use of [shown, () => write("append", { text: "a" }), exported]) {
      const before = await expiry();
      await sleep(5);
      expect(await expiry()).toBe(before);
      await use();
      expect(await expiry()).toBeGreaterThan(Math.max(before, Date.now() + 86_000_000));
    }
  });

  test("a write to a warm document whose session has expired is refused (W13, W23)", async () => {
    const { sessions, upload, write } = await replica();
    await upload("draft", { ttlSeconds: 1 });
    await eventually(() => sessions.list(anyone)).toEqual([]);
    expect((await failure(write("append", { text: "a" }))).code).toBe("SESSION_EXPIRED");
    expect(sessions.capacity().documents.warmNow).toBe(0);
  });

  test("ttlSeconds has a cap", async () => {
    const { upload } = await replica({ MORPH_MAX_TTL_SECONDS: "3600" });
    expect((await failure(upload("draft", { ttlSeconds: 3601 }))).detail).toEqual({
      limit: "MORPH_MAX_TTL_SECONDS",
      max: 3600,
    });
  });
});

describe("authors", () => {
  const agent = { tenant: "north", role: "agent" };
  const reviewer = { tenant: "north", role: "reviewer" };
  const partner = { userid: "partner", username: "Reviewing partner" };

  test("are the uploader or the write's user, with an email only if that is allowed", async () => {
    const plain = await replica();
    await plain.upload("draft");
    expect((await plain.write("append", { text: "a" })).response.author).toEqual({
      name: counsel.username,
      userid: counsel.userid,
    });
    expect((await plain.write("append", { text: "b" }, { user: partner })).response.author).toEqual({
      name: partner.username,
      userid: partner.userid,
    });
    const open = await replica({ MORPH_INCLUDE_AUTHOR_EMAIL: "true" });
    await open.upload("draft");
    expect((await open.write("append", { text: "a" })).response.author.email).toBe(counsel.email);
  });

  test("an agent cannot write under a reviewer's name, however it is spelt or uploaded", async () => {
    const { upload, write, read } = await replica();
    await upload("draft", { caller: agent });
    await write("append", { text: "a" }, { caller: reviewer, user: partner });
    const lookalike = { userid: "agent", username: "reviewing\u00a0 PARTNER\u200b" };
    expect((await failure(write("append", { text: "b" }, { caller: agent, user: lookalike }))).code).toBe("FORBIDDEN");
    expect((await failure(upload("another draft", { caller: agent, user: partner }))).code).toBe("FORBIDDEN");
    expect((await read("show", {}, { caller: agent })).response.isReviewer).toBe(false);
  });

  test("a caller who names nobody signs as the uploader only if that has the same role", async () => {
    const { upload, write } = await replica();
    const signers = async () => [
      (await write("append", { text: "a" }, { caller: agent })).response.author.name,
      (await write("append", { text: "b" }, { caller: reviewer })).response.author.name,
    ];
    await upload("draft", { caller: agent });
    expect(await signers()).toEqual([counsel.username, "Reviewer"]);
    await write("append", { text: "c" }, { caller: reviewer, user: counsel });
    expect(await signers()).toEqual(["Agent", "Reviewer"]);
    await upload("another draft", { caller: reviewer, user: partner });
    expect(await signers()).toEqual(["Agent", partner.username]);
  });
});

describe("versions", () => {
  test("are saved, listed, read and restored", async () => {
    const { sessions, upload, write, shown, exported, saveAs, restore } = await replica({ MORPH_MAX_VERSIONS: "2" });
    await upload("draft");
    const { revision } = (await write("append", { text: "sent" })).session;
    await saveAs("first");
    await sessions.saveVersion(anyone, "deal", "clean", { docx: textFile("clean copy"), revision });
    await write("append", { text: "later" });
    expect((await sessions.listVersions(anyone, "deal")).versions.map(({ name }) => name)).toEqual([
      "original",
      "first",
      "clean",
    ]);
    expect([await shown({ version: "first" }), await exported("clean"), await shown()]).toEqual([
      "draft sent",
      "clean copy",
      "draft sent later",
    ]);

    await restore({ version: "first" });
    expect([await shown(), await exported()]).toEqual(["draft sent", "draft sent"]);
  });

  test("are never replaced or pushed out", async () => {
    const { sessions, upload, saveAs } = await replica({ MORPH_MAX_VERSIONS: "1" });
    const file = { docx: textFile("copy") };
    const refusal = async (method, name) => (await failure(sessions[method](anyone, "deal", name, file))).code;
    await upload("draft");
    await saveAs("first");
    expect(await refusal("saveVersion", "first")).toBe("VALIDATION");
    expect(await refusal("saveVersion", "previous")).toBe("VALIDATION");
    expect(await refusal("saveVersion", "second")).toBe("LIMIT_EXCEEDED");
    expect(await refusal("deleteVersion", "original")).toBe("VALIDATION");
    expect(await refusal("deleteVersion", "second")).toBe("TARGET_NOT_FOUND");
    await sessions.deleteVersion(anyone, "deal", "first");
    await saveAs("second");
  });
});

test("a warm write is one call to the store, and a warm read one that loads no file (W25)", async () => {
  const { store, upload, send, shown } = await replica();
  await upload("draft");
  const spies = ["read", "update", "lease"].map((method) => [method, vi.spyOn(store, method)]);
  const used = () => spies.flatMap(([method, spy]) => spy.mock.calls.map(() => method));
  await send("append", { text: "a" }, { idempotencyKey: "one" });
  expect(used()).toEqual(["update"]);
  await shown();
  expect(used()).toEqual(["read", "update"]);
  expect(spies[0][1].mock.calls[0][1]).toEqual([]);
});

test("a preview that changes the open document leaves no trace", async () => {
  const { upload, read, shown } = await replica();
  await upload("draft");
  await read("append", { text: "a" });
  expect(await shown()).toBe("draft");
});
