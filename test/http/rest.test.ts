import { once } from "node:events";
import { connect as connectHttp2 } from "node:http2";
import { connect } from "node:net";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { docx, p, partText } from "../support/docx.js";
import { counsel, startServer, type TestServer } from "../support/server.js";

const contract = docx([p("Pay within thirty days."), p("The café is closed.")]);
const base64 = Buffer.from(contract).toString("base64");
const maxFileSize = 100_000;

let server: TestServer;

beforeAll(async () => {
  server = await startServer({ MAX_FILE_SIZE: String(maxFileSize) });
});

afterAll(() => server.stop());

async function postForm(fields) {
  const body = new FormData();
  for (const field of fields) body.append(...field);
  return (await fetch(`${server.url}/upload`, { method: "POST", body })).json();
}

describe("an upload", () => {
  test("answers in the original's shape", async () => {
    const user = { userid: " u1 ", username: " Counsel " };
    expect(await server.call("/upload", { sessionId: "a b/c", user, base64 })).toEqual({
      sessionId: "a b/c",
      fileName: "document.docx",
      collaborationUrl: `ws://127.0.0.1:${server.port}/collaboration/a%20b%2Fc`,
      reviewUrl: `${server.url}/review#session=a+b%2Fc`,
      user: { userid: "u1", username: "Counsel", name: "Counsel" },
      accessMode: "isolated",
      capabilities: { canFind: true, canGetNode: true, canComment: true, canReplace: true },
      lastGoodRevision: expect.any(String),
      expiresAt: expect.stringMatching(/^\d{4}-.*Z$/),
      restrictions: [],
      warnings: [],
    });
    expect((await server.get("/validate-session/a%20b%2Fc")).body).toMatchObject({ valid: true, sessionId: "a b/c" });
  });

  test.each([
    ["JSON text", [["user", JSON.stringify(counsel)]]],
    ["a JSON blob", [["user", new Blob([JSON.stringify(counsel)], { type: "application/json" })]]],
    [
      "separate fields",
      [
        ["user[userid]", counsel.userid],
        ["user.username", counsel.username],
      ],
    ],
  ])("may be a form, with the file under any name and the user as %s", async (_, user) => {
    const answer = await postForm([["anything", new Blob([contract]), "Vertrag für Käufer.docx"], ...user]);
    expect(answer).toMatchObject({ fileName: "Vertrag für Käufer.docx", user: counsel });
    expect(await server.download(answer.sessionId)).toEqual(contract);
  });

  test("may be the file alone, with the rest in the query string", async () => {
    const { body } = await server.send("POST", "/upload?user.userid=u1&user.username=Counsel", contract);
    expect(await server.download(body.sessionId)).toEqual(contract);
  });

  test("of many forms at once keeps each file apart", async () => {
    const files = Array.from({ length: 6 }, (_, index) => docx(p(`Copy ${index}`)));
    const user = ["user", JSON.stringify(counsel)];
    const answers = await Promise.all(files.map((file) => postForm([user, ["file", new Blob([file]), "same.docx"]])));
    expect(await Promise.all(answers.map(({ sessionId }) => server.download(sessionId)))).toEqual(files);
  });

  test.each([
    [{ user: counsel }, "VALIDATION"],
    [{ base64 }, "MISSING_USER"],
    [{ base64: "anVuaw==", user: { userid: "anonymous", username: "a" } }, "MISSING_USER"],
    [{ base64, user: { userid: "a", username: " " } }, "MISSING_USER"],
    [{ base64, user: { userid: "a", username: "a\u0000" } }, "MISSING_USER"],
    [{ base64: "anVuaw==", user: counsel }, "UNSUPPORTED_FILE"],
    [{ base64: Buffer.alloc(maxFileSize + 1).toString("base64"), user: counsel }, "LIMIT_EXCEEDED"],
    [{ base64: "A".repeat(6_000_000), user: counsel }, "LIMIT_EXCEEDED"],
  ])("that is refused leaves the earlier document of its id (%#)", async (fields, code) => {
    const sessionId = await server.upload(contract);
    expect(await server.post("/upload", { sessionId, ...fields })).toMatchObject({ status: 400, body: { code } });
    expect(await server.download(sessionId)).toEqual(contract);
  });
});

describe("an export", () => {
  test.each([
    ["plain.docx", 'attachment; filename="plain.docx"'],
    ["..\\..\\up/away.docx", 'attachment; filename="away.docx"'],
    ['a"\r\n契.docx', `attachment; filename="a__.docx"; filename*=UTF-8''a%22%E5%A5%91.docx`],
  ])("is named safely after %j", async (fileName, disposition) => {
    const { headers } = await server.post("/export", { sessionId: await server.upload(contract, { fileName }) });
    expect(headers["content-disposition"]).toBe(disposition);
    expect(headers["content-type"]).toBe("application/vnd.openxmlformats-officedocument.wordprocessingml.document");
  });

  test("can be of the document that an upload replaced, and refuses a misspelt field", async () => {
    const sessionId = await server.upload(contract);
    await server.upload(docx(p("Another.")), { sessionId });
    expect(await server.download(sessionId, { version: "Previous" })).toEqual(contract);
    expect((await server.post("/export", { sessionId, verison: "previous" })).body.detail.suggestion).toBe("version");
  });
});

describe("a body", () => {
  const json = (sessionId) => JSON.stringify({ sessionId, pattern: "café" });

  test.each([
    ["JSON that curl -d calls a form", "application/x-www-form-urlencoded", json],
    ["JSON that fetch calls text", "text/plain;charset=UTF-8", json],
    ["JSON after a byte order mark", "application/json", (id) => `\uFEFF${json(id)}`],
    ["JSON in a declared charset", "application/json; charset=iso-8859-1", (id) => Buffer.from(json(id), "latin1")],
    ["a form", "application/x-www-form-urlencoded", (id) => `sessionId=${id}&pattern=caf%C3%A9`],
  ])("may be %s", async (_, type, encode) => {
    const payload = encode(await server.upload(contract));
    expect((await server.send("POST", "/document/query", payload, { "content-type": type })).body.total).toBe(1);
  });

  test.each([
    ["{'sessionId': 'a'}", /not valid JSON/],
    ["[]", /must be a JSON object/],
    [Buffer.from(json("a"), "latin1"), /not UTF-8/],
    ["sessionId=a&pattern=caf%E9", /not UTF-8/],
    [JSON.stringify({ metadata: "a".repeat(5_000_000) }), /larger than/],
  ])("that cannot be read is a 400 that says why (%#)", async (payload, message) => {
    const { status, body } = await server.send("POST", "/document/query", payload);
    expect([status, body.message]).toEqual([400, expect.stringMatching(message)]);
  });

  test("with an unknown field is warned about on a read", async () => {
    const sessionId = await server.upload(contract);
    const { warnings } = await server.call("/document/query", { sessionId, pattern: "Pay", wholeWrd: true });
    expect(warnings).toEqual([expect.stringContaining("wholeWord")]);
  });

  test("is served over cleartext HTTP/2 too", async () => {
    const session = connectHttp2(server.url);
    const stream = session.request({ ":method": "POST", ":path": "/document/query" });
    const chunks = await stream.end(json(await server.upload(contract))).toArray();
    session.close();
    expect(JSON.parse(Buffer.concat(chunks).toString()).total).toBe(1);
  });
});

describe("a failure", () => {
  test("has the body of the agent contract", async () => {
    const { status, headers, body } = await server.post("/document/inspect", { sessionId: "gone" });
    expect([status, headers["retry-after"]]).toEqual([404, undefined]);
    expect(headers["x-memory-rss-mb"]).toMatch(/^\d+$/);
    expect(body).toEqual({
      success: false,
      ok: false,
      code: "SESSION_EXPIRED",
      error: body.message,
      message: expect.any(String),
      detail: expect.any(Object),
      retryable: false,
      retryAfter: null,
      nextAction: expect.stringContaining("/upload"),
    });
  });

  test.each([
    ["POST", "/nowhere", undefined],
    ["GET", "/document/replace", "POST /document/replace"],
    ["POST", "/document/replce", "POST /document/replace"],
  ])("of %s %s is UNKNOWN_ROUTE, with the nearest route", async (method, url, suggestion) => {
    const { status, body } = await server.send(method, url);
    expect([status, body.code, body.detail]).toEqual([400, "UNKNOWN_ROUTE", { method, url, suggestion }]);
    expect(body.nextAction).toContain("/document/tools");
  });

  test.each([
    ["/replace", { from: 1, to: 2 }, "OFFSET_FORBIDDEN"],
    ["/document/replace", { from: 1, to: 2 }, "OFFSET_FORBIDDEN"],
    ["/insert-content", { position: 0 }, "POSITION_FORBIDDEN"],
  ])("for counting places comes before the session is looked up at %s", async (path, fields, code) => {
    expect(await server.post(path, { sessionId: "gone", ...fields })).toMatchObject({ status: 400, body: { code } });
  });

  test("of HTTP itself has the same body", async () => {
    const socket = connect(server.port, "127.0.0.1");
    await once(socket, "connect");
    socket.write("GET /validate-session/my deal HTTP/1.1\r\n\r\n");
    expect((await socket.toArray()).join("")).toMatch(/^HTTP\/1.1 400 .*"code":"VALIDATION"/s);
  });
});

test("a plan in the original's shape is applied as tracked changes", async () => {
  const sessionId = await server.upload(contract);
  const where = { by: "select", select: { type: "text", pattern: "thirty" }, require: "exactlyOne" };
  const steps = [{ id: "s1", op: "text.rewrite", where, args: { replacement: { text: "sixty" } } }];
  expect(await server.call("/document/mutations/apply", { sessionId, steps })).toMatchObject({ success: true });
  expect(partText(await server.download(sessionId))).toMatch(/<w:ins .*sixty/);
});

test("a write repeated with its Idempotency-Key returns the first receipt", async () => {
  const edit = { sessionId: await server.upload(contract), oldText: "Pay", newText: "Pay up" };
  const send = async () => (await server.post("/document/replace", edit, { "idempotency-key": "k1" })).body;
  const first = await send();
  expect(await send()).toMatchObject({ success: true, afterRevision: first.afterRevision });
});

test("promoting to shared is refused, and strands nothing", async () => {
  const sessionId = await server.upload(contract);
  expect((await server.post("/document/promote-to-shared", { sessionId })).body.code).toBe("CAPABILITY_UNAVAILABLE");
  expect((await server.get(`/collaboration?room=${sessionId}`)).body.detail.room).toBe(sessionId);
  expect((await server.get("/collaboration?documentId=gone")).status).toBe(404);
  expect(await server.download(sessionId)).toEqual(contract);
});

test("the catalog has the original's tools, described, and no way to decide changes", async () => {
  const { tools, contract } = (await server.get("/document/tools")).body;
  const originals = {
    tools: [],
    capacity: [],
    inspect: [],
    query: ["pattern", "require", "caseSensitive"],
    block: ["blockId"],
    replace: ["oldText", "newText", "expectedText"],
    insert: ["position", "anchorId", "content"],
    heading: ["content", "level", "position", "anchorId"],
    "replace-all": ["search", "replace", "excludeBlockIds"],
    "table.cell": ["rowIndex", "columnIndex", "text", "tableOrdinal"],
    "table.row": ["action", "tableOrdinal", "rowIndex", "position"],
    format: ["mark", "pattern"],
    "list.insert": ["anchorId", "position", "content"],
    comment: ["text", "phrase"],
    export: [],
    "find-term": ["term"],
  };
  for (const [id, keys] of Object.entries(originals)) {
    expect(Object.keys(tools.find((tool) => tool.id === id).body), id).toEqual(expect.arrayContaining(keys));
  }
  expect(tools.find(({ id }) => id === "replace")).toMatchObject({
    method: "POST",
    path: "/document/replace",
    writes: true,
    body: { sessionId: "required", newText: expect.stringMatching(/^required\. \w/) },
  });
  expect(tools.filter(({ purpose, when }) => !purpose || !when)).toEqual([]);
  expect(tools.filter(({ path }) => /accept|reject|decide/.test(path))).toEqual([]);
  expect(Object.keys(contract)).toHaveLength(7);
});
