// Requests that say two things, or seem to say one and would do another. Each is refused, and changes nothing.
import { afterAll, beforeAll, expect, test } from "vitest";
import { readSample } from "../support/corpus.js";
import { counsel, startServer, type TestServer } from "../support/server.js";

let server: TestServer;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

const edit = { oldText: "thirty (30) days", newText: "sixty (60) days" };
const changeCount = async (sessionId) =>
  (await server.get(`/document/track-changes?sessionId=${sessionId}`)).body.items.length;

test.each([
  ["sessionId", "another"],
  ["user", { userid: "partner", username: "Partner" }],
  ["expectedRevision", "1"],
  ["requestId", "once"],
])("a plan's step with a %s of its own", async (field, value) => {
  const sessionId = await server.upload(readSample());
  const steps = [{ op: "replace", args: { ...edit, [field]: value } }];
  const { body } = await server.post("/document/mutations/apply", { sessionId, steps });
  expect([body.code, body.detail.field, await changeCount(sessionId)]).toEqual(["VALIDATION", field, 0]);
});

test("but not a step that repeats what its plan says", async () => {
  const envelope = { sessionId: await server.upload(readSample()), user: counsel };
  await server.call("/document/mutations/apply", {
    ...envelope,
    steps: [{ op: "replace", args: { ...edit, ...envelope } }],
  });
  expect(await changeCount(envelope.sessionId)).toBe(1);
});

test.each(["/accept-all-track-changes", "/reject-all-track-changes"])("%s with a null author", async (path) => {
  const sessionId = await server.upload(readSample());
  await server.call("/document/replace", { sessionId, ...edit });
  const { body } = await server.post(path, { sessionId, Author: null });
  expect([body.code, await changeCount(sessionId)]).toEqual(["VALIDATION", 1]);
});

test.each([
  ["/upload", ["file", "file"]],
  ["/upload", ["file", "schedule"]],
  ["/upload", ["base64", "file"]],
  ["/document/audit", ["file", "sent", "Sent"]],
])("%s with the files %j in one form", async (path, names) => {
  const body = new FormData();
  body.append("sessionId", await server.upload(readSample()));
  for (const name of names) {
    if (name === "base64") body.append(name, Buffer.from(readSample()).toString("base64"));
    else body.append(name, new Blob([readSample()]), `${name}.docx`);
  }
  const answer = await (await fetch(server.url + path, { method: "POST", body })).json();
  expect(answer.message).toMatch(/^The form holds two files where one is wanted/);
});
