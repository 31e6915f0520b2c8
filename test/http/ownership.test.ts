// Whose work is whose, through a server: in names, over restores and undos, and in a session of format 1.
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { scratchDirectory } from "../store/fixtures.js";
import { sessionId as migrated, restoreFiles } from "../store/format-1/session.js";
import { docx, partText } from "../support/docx.js";
import { counsel, startServer, type TestServer } from "../support/server.js";

const MORPH_TOKENS = "north:agent:agent-1,north:reviewer:reviewer-1";
const file = docx(["Pay in ten days.", "Liability is capped."]);
const base64 = Buffer.from(file).toString("base64");
const partner = { userid: "partner", username: "Paul O'Neil" };

let server: TestServer;
let agent: ReturnType<TestServer["as"]>;
let reviewer: typeof agent;

beforeAll(async () => {
  server = await startServer({ MORPH_TOKENS });
  [agent, reviewer] = [server.as("agent-1"), server.as("reviewer-1")];
});

afterAll(() => server.stop());

const signerOf = async (client, sessionId) => {
  await client.call("/document/replace", { sessionId, oldText: "ten", newText: "six" });
  return /w:author="([^"]*)"/.exec(partText(await client.download(sessionId)))?.[1];
};

test.each(["Раul O'Neil", "ΡΑUL Ο'ΝΕΙL", "PauI 0’Neil"])(
  "an agent cannot sign as %s, which looks like her name",
  async (username) => {
    const sessionId = await reviewer.upload(file, { user: partner });
    const comment = { sessionId, phrase: "ten", text: "Approved." };
    expect((await agent.post("/document/comments", { ...comment, user: { username } })).status).toBe(403);
    await agent.call("/document/comments", { ...comment, user: { username: "Paula O'Neil" } });
  },
);

test("byReviewer makes an upload a reviewer's without tokens, and means nothing with them", async () => {
  const open = await startServer();
  onTestFinished(() => void open.stop());
  expect(await signerOf(open, await open.upload(file, { byReviewer: true }))).toBe("Agent");
  expect(await signerOf(open, await open.upload(file))).toBe(counsel.username);
  expect(await signerOf(agent, await agent.upload(file, { byReviewer: true }))).toBe(counsel.username);
  expect(await signerOf(agent, await reviewer.upload(file, { byReviewer: false }))).toBe("Agent");
});

test("changes and comments have their owners after a restore, and after its undo", async () => {
  const sessionId = await agent.upload(file);
  const make = async (client, user, oldText) => {
    const made = await client.call("/document/replace", { sessionId, user, oldText, newText: "no", comment: "Why" });
    return { changeId: made.trackedChangeIds[0], commentId: made.commentId };
  };
  const [its, hers] = [await make(agent, counsel, "ten"), await make(reviewer, partner, "capped")];
  await reviewer.download(sessionId, { saveAs: "both" });
  const statuses = async ({ changeId, commentId }) => [
    (await agent.post("/document/withdraw", { sessionId, changeId })).status,
    (await agent.post("/document/comments/update", { sessionId, commentId, action: "edit", text: "So" })).status,
  ];
  const restore = (version) => reviewer.call("/document/versions/restore", { sessionId, version });
  const { afterRevision: revision } = await restore("original");
  await reviewer.call("/document/undo", { sessionId, revision });
  expect([await statuses(hers), await statuses(its)]).toEqual([
    [400, 403],
    [200, 200],
  ]);
  await restore("original");
  await make(agent, counsel, "capped");
  await restore("both");
  expect([await statuses(hers), await statuses(its)]).toEqual([
    [400, 403],
    [200, 200],
  ]);
});

test("in a session of format 1, what a reviewer made stays hers", async () => {
  const MORPH_DATA_DIR = scratchDirectory();
  restoreFiles(MORPH_DATA_DIR);
  const old = await startServer({ MORPH_TOKENS, MORPH_DATA_DIR });
  onTestFinished(() => void old.stop());
  const status = async (token, path, fields) =>
    (await old.as(token).post(path, { sessionId: migrated, ...fields })).status;
  for (const user of [undefined, counsel, { userid: "seller", username: "Seller's counsel" }]) {
    for (const changeId of ["tc1", "tc6"])
      expect([400, 403]).toContain(await status("agent-1", "/document/withdraw", { user, changeId }));
    for (const action of ["markExternal", "delete", "resolve", "edit"])
      expect(await status("agent-1", "/document/comments/update", { user, commentId: "5", action, text: "So" })).toBe(
        403,
      );
    expect(await status("agent-1", "/upload", { user: user ?? partner, base64 })).toBe(403);
  }
  expect(await status("agent-1", "/document/replace", { oldText: "sixty", newText: "ten" })).toBe(200);
  expect(partText(await old.as("agent-1").download(migrated))).toMatch(/w:author="Agent".*sixty/);
  expect(await status("reviewer-1", "/document/withdraw", { changeId: "tc3" })).toBe(200);
});
