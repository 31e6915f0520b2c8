import { afterAll, beforeAll, expect, test } from "vitest";
import { docx } from "../support/docx.js";
import { startServer } from "../support/server.js";

let server: Awaited<ReturnType<typeof startServer>>;
beforeAll(async () => {
  server = await startServer();
}, 60_000);
afterAll(() => server.stop());

const draft = (days: string) => docx(`Pay within ${days} days.`);
const base64 = (file: Uint8Array) => Buffer.from(file).toString("base64");

async function postForm(path: string, fields: Record<string, string | Uint8Array>) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    if (typeof value === "string") body.set(name, value);
    else body.set(name, new Blob([Buffer.from(value)]), `${name}.docx`);
  }
  return (await fetch(server.url + path, { method: "POST", body })).json();
}

test("compare takes a form, and signs the changes with the stated author", async () => {
  const sessionId = await server.upload(draft("thirty"));
  await postForm("/document/compare", { sessionId, author: "Seller", file: draft("sixty") });
  const { body } = await server.get(`/document/track-changes?sessionId=${sessionId}`);
  expect(body.items).toMatchObject([{ author: "Seller", type: "replacement", before: "thirty", after: "sixty" }]);
});

test("audit holds a file against the document, a version or a second file", async () => {
  const sessionId = await server.upload(draft("thirty"));
  await server.call("/document/compare", { sessionId, base64: base64(draft("sixty")) });
  const request = { sessionId, base64: base64(draft("sixty")) };
  expect((await server.call("/document/audit", request)).sentChanges).toMatchObject([{ status: "accepted" }]);
  const againstUpload = await server.call("/document/audit", { ...request, version: "original" });
  expect(againstUpload.untracked).toMatchObject([{ kind: "text", before: "thirty", after: "sixty" }]);
  const againstFile = await postForm("/document/audit", { sessionId, file: draft("sixty"), sent: draft("ten") });
  expect(againstFile.untracked).toMatchObject([{ before: "ten", after: "sixty" }]);
});

test("a request with no file, or with two things as what was sent, is refused", async () => {
  const sessionId = await server.upload(draft("thirty"));
  const file = base64(draft("ten"));
  const answers = await Promise.all([
    server.post("/document/compare", { sessionId }),
    server.post("/document/audit", { sessionId, base64: file, sent: file, version: "original" }),
  ]);
  expect(answers.map(({ status, body }) => [status, body.code])).toEqual(Array(2).fill([400, "VALIDATION"]));
});
