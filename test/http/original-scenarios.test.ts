// What the tests of the service that Morph replaces assert, under their numbers there.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { basicNumbering, basicStyles, docx, p, table } from "../support/docx.js";
import { counsel, startServer, type TestServer } from "../support/server.js";

const [HEADING, DEFINITION, PAYMENT] = ["10000001", "10000002", "10000004"];
const sentence = "The Customer pays each invoice within ninety (90) days.";
const fixture = docx(
  [
    p({ id: HEADING, style: "Heading1" }, "Definitions"),
    p({ id: DEFINITION }, '"Carrier" means the party that moves the goods.'),
    p({ id: "10000003", style: "Heading1" }, "Payment"),
    p({ id: PAYMENT }, sentence),
    table([["Handling fee", "EUR 500"]]),
    p({ id: "10000005", numId: 1, level: 1 }, "Late sums bear interest."),
    p({ id: "10000006", style: "Heading1" }, "Liability"),
    p({ id: "10000007" }, "The limits of Section 9.4 apply."),
    p({ id: "10000008" }, "The Carrier insures the goods."),
  ],
  { styles: basicStyles, numbering: basicNumbering },
);
const base64 = Buffer.from(fixture).toString("base64");
const shorterTerm = { oldText: "ninety (90) days", newText: "sixty (60) days" };
const rewriteStep = {
  id: "s1",
  op: "text.rewrite",
  where: { by: "select", select: { type: "text", pattern: shorterTerm.oldText }, require: "exactlyOne" },
  args: { replacement: { text: shorterTerm.newText } },
};

let server: TestServer;

beforeAll(async () => {
  server = await startServer();
});

afterAll(() => server.stop());

function sessionOn(host: TestServer, sessionId: string) {
  const call = (path, body = {}) => host.call(path, { sessionId, ...body });
  return {
    sessionId,
    call,
    post: (path, body = {}) => host.post(path, { sessionId, ...body }),
    get: (path) => host.get(`${path}?sessionId=${sessionId}`),
    text: async () => (await call("/get-content")).text,
  };
}

const upload = async (host = server) => sessionOn(host, await host.upload(fixture));
const refusal = (status, code) => ({ status, body: { success: false, code, nextAction: expect.any(String) } });

describe("the service", () => {
  test("1: reports its health", async () => {
    const { body } = await server.get("/health");
    expect(body).toMatchObject({ service: "morph", persist: "memory", collaboration: { v2Rooms: false } });
  });

  test("2: refuses an anonymous upload before it reads the file", async () => {
    const request = { sessionId: "s", user: { userid: "anonymous", username: "Anonymous" }, base64: "anVuaw==" };
    expect(await server.post("/upload", request)).toMatchObject(refusal(400, "MISSING_USER"));
  });

  test("3, 4, 14: refuses offsets before it looks for the session", async () => {
    const { post } = sessionOn(server, "unknown");
    expect(await post("/replace", { from: 1, to: 2, text: "x" })).toMatchObject(refusal(400, "OFFSET_FORBIDDEN"));
    expect(await post("/insert-content", { position: 0, content: "x" })).toMatchObject(
      refusal(400, "POSITION_FORBIDDEN"),
    );
    expect(await post("/document/query", { pattern: "x" })).toMatchObject(refusal(404, "SESSION_EXPIRED"));
  });

  test("5, 20: echoes an upload, and forgets a deleted session", async () => {
    const collaborationUrl = expect.stringContaining("/collaboration/");
    expect(await server.call("/upload", { sessionId: "mine", user: counsel, base64 })).toMatchObject({
      sessionId: "mine",
      user: { userid: counsel.userid },
      collaborationUrl,
    });
    expect((await server.delete("/session/mine")).status).toBe(200);
    expect((await server.post("/document/query", { sessionId: "mine", pattern: "x" })).status).toBe(404);
  });

  test("22: keeps review out of the catalog", async () => {
    const { tools } = (await server.get("/document/tools")).body;
    expect(tools.map(({ id }) => id)).toContain("inspect");
    expect(tools.filter(({ path }) => /accept|track-changes\/decide/.test(path))).toEqual([]);
  });

  test("26: sends an unknown path to the catalog", async () => {
    const body = { code: "UNKNOWN_ROUTE", retryable: false, nextAction: expect.stringContaining("/document/tools") };
    expect(await server.post("/nowhere", {})).toMatchObject({ status: 400, body });
  });

  test("27: reports its capacity", async () => {
    const { body } = await server.get("/document/capacity");
    expect(body).toMatchObject({
      budget: { assumedMb: 2048, guardSeesEngine: true },
      persist: { sessionful: true },
      collaboration: { v2Rooms: false },
    });
    expect(body.documents.maxWarmAt2GiB.conservative).toBeGreaterThanOrEqual(80);
    expect(body.requests.maxConcurrentWrites).toBeGreaterThanOrEqual(1);
  });
});

describe("reading", () => {
  test("6, 23: lays out blocks, headings and cells", async () => {
    const { call } = await upload();
    const structure = await call("/document/structure");
    expect([structure.totalBlocks, structure.blocks[0].role]).toEqual([10, "heading1"]);
    const { blocks, tables, headings, targeting } = await call("/document/inspect");
    expect(blocks).toHaveLength(10);
    expect(tables[0].cells.map(({ text }) => text)).toEqual(["Handling fee", "EUR 500"]);
    expect(headings.map(({ text }) => text)).toEqual(["Definitions", "Payment", "Liability"]);
    expect(targeting).toContain("Never from/to");
  });

  test("7, 17: finds a phrase in the body and in a cell, and searches by case", async () => {
    const { call } = await upload();
    for (const pattern of ["ninety (90) days", "EUR 500"])
      expect((await call("/document/query", { pattern, require: "exactlyOne" })).total).toBe(1);
    expect((await call("/search", { phrase: "carrier" })).count).toBe(0);
    expect(await call("/search", { phrase: "ninety (90) days" })).toMatchObject({
      count: 1,
      results: [{ blockId: PAYMENT }],
    });
  });

  test("21: finds a term and a broken reference", async () => {
    const { call } = await upload();
    expect((await call("/document/find-term", { term: "Carrier" })).occurrences).toHaveLength(2);
    expect((await call("/document/check-references")).broken).toMatchObject([{ label: "9.4" }]);
  });

  test("28: gives one block and no more", async () => {
    const { body, bytes } = await (await upload()).post("/document/block", { blockId: "10000003" });
    expect(body).toMatchObject({ text: "Payment", redline: "Payment" });
    expect(bytes.length).toBeLessThan(8000);
  });
});

describe("editing", () => {
  test("8, 9, 10, 33: keeps three edits through an export and a restart", async ({ onTestFinished }) => {
    const env = { MORPH_DATA_DIR: mkdtempSync(join(tmpdir(), "morph-scenarios-")) };
    let host = await startServer(env);
    onTestFinished(async () => {
      await host.stop();
      rmSync(env.MORPH_DATA_DIR, { recursive: true });
    });
    const { sessionId, call, post } = await upload(host);
    expect((await call("/document/replace", { ...shorterTerm, expectedText: sentence })).success).toBe(true);
    await call("/document/insert", { position: "before", anchorId: HEADING, content: "Subject to contract." });
    await call("/document/replace", { oldText: "EUR 500", newText: "EUR 650" });
    const { headers, bytes } = await post("/export");
    expect(headers["content-type"]).toContain("wordprocessingml.document");
    expect(bytes.length).toBeGreaterThan(1000);
    await host.stop();
    host = await startServer(env);
    expect((await host.get(`/validate-session/${sessionId}`)).body.valid).toBe(true);
    expect(await sessionOn(host, sessionId).text()).toMatch(
      /^Subject to contract.\nDefinitions.*sixty \(60\) days.*EUR 650/s,
    );
  });

  test("11: replaces every whole word", async () => {
    const { call, text } = await upload();
    const answer = await call("/replace-all", { search: "Carrier", replace: "Haulier", wholeWord: true });
    expect([answer.matches.length, answer.excluded, answer.replaced]).toEqual([2, [], 2]);
    expect(await text()).toMatch(/"Haulier" means.*The Haulier/s);
  });

  test("12: spares the definition that find-term names", async () => {
    const { call, text } = await upload();
    const { definitionBlockId } = await call("/document/find-term", { term: "Carrier" });
    const answer = await call("/replace-all", {
      search: "Carrier",
      replace: "Haulier",
      excludeBlockIds: [definitionBlockId],
    });
    expect([answer.matches.length, answer.excluded.length, answer.replaced]).toEqual([2, 1, 1]);
    expect(await text()).toMatch(/"Carrier" means.*The Haulier/s);
  });

  test("13, 18: edits through the older routes", async () => {
    const { call, text } = await upload();
    const { blockId } = (await call("/document/structure")).blocks.find(({ textPreview }) => textPreview === sentence);
    await call("/insert-after-paragraph", { afterParaId: blockId, content: "Invoices are monthly." });
    const answer = await call("/replace-in-paragraph", {
      paraId: blockId,
      ...shorterTerm,
      expectedContext: "each invoice",
    });
    expect(answer.success).toBe(true);
    expect(await text()).toContain("sixty (60) days.\nInvoices are monthly.");
  });

  test("15, 25: says why an edit has no place", async () => {
    const { post } = await upload();
    const wrongText = await post("/document/replace", { ...shorterTerm, expectedText: "Something else" });
    expect(wrongText).toMatchObject(refusal(400, "PRECONDITION_FAILED"));
    const farCell = await post("/document/table/cell", { rowIndex: 99, columnIndex: 99, text: "x" });
    expect(farCell).toMatchObject(refusal(400, "TARGET_NOT_FOUND"));
    expect(farCell.body.nextAction).toContain("inspect");
  });

  test("16: previews without writing", async () => {
    const { call, text } = await upload();
    expect(await call("/document/mutations/preview", { steps: [rewriteStep] })).toMatchObject({
      committed: false,
      preview: { valid: true },
    });
    expect(await text()).toContain(sentence);
  });

  test("19: comments on a phrase", async () => {
    const { call, get } = await upload();
    await call("/add-comment", { phrase: "ninety (90) days", text: "Too long." });
    expect((await get("/get-comments")).body.items).toMatchObject([{ text: "Too long." }]);
  });

  test("24: sets a cell and makes it bold", async () => {
    const { call, text } = await upload();
    await call("/document/table/cell", { rowIndex: 0, columnIndex: 1, text: "EUR 750" });
    expect((await call("/document/format", { mark: "bold", pattern: "Handling fee" })).operation).toBe("format.bold");
    expect(await text()).toContain("EUR 750");
  });

  test("29: lists a change and accepts it", async () => {
    const { call, get, text } = await upload();
    await call("/document/replace", shorterTerm);
    const { items } = (await get("/document/track-changes")).body;
    expect(items).not.toEqual([]);
    expect((await call("/accept-all-track-changes")).affectedCount).toBe(items.length);
    expect(await text()).toContain("sixty (60) days");
  });

  test("30, 31: inserts a heading, then an item by an id from before it", async () => {
    const { call, text } = await upload();
    await call("/document/heading", { anchorId: HEADING, content: "Scope", level: 1 });
    await call("/document/list/insert", { anchorId: HEADING, content: "An item" });
    expect(await text()).toMatch(/^Definitions\nAn item\nScope\n/);
  });

  test("32: serves four sessions at once", async () => {
    const sessions = [await upload(), await upload(), await upload(), await upload()];
    await Promise.all(sessions.map(({ call }, i) => call("/document/replace", { oldText: "500", newText: `60${i}` })));
    for (const [i, { text }] of sessions.entries()) expect(await text()).toContain(`EUR 60${i}`);
  });
});

describe("each of the original's 45 routes", () => {
  const comment = { phrase: "insures", text: "Against what?" };
  /** The method and path, the body beside `sessionId`, and the code of those that always refuse. */
  const routes: [string, object?, string?][] = [
    ["GET /health"],
    ["GET /document/tools"],
    ["GET /document/capacity"],
    ["GET /validate-session/<session>"],
    ["GET /sessions"],
    ["DELETE /session/<session>"],
    ["POST /export"],
    ["POST /document/promote-to-shared", {}, "CAPABILITY_UNAVAILABLE"],
    ["GET /collaboration?room=<session>", {}, "CAPABILITY_UNAVAILABLE"],
    ["POST /upload", { user: counsel, base64 }],
    ["POST /document/inspect"],
    ["POST /document/structure"],
    ["POST /document/query", { select: { type: "node", nodeType: "heading" } }],
    ["POST /document/block", { nodeId: HEADING }],
    ["POST /document/extract"],
    ["POST /document/project", { format: "markdown", reviewMode: "final" }],
    ["GET /document/comments?sessionId=<session>"],
    ["GET /get-comments?sessionId=<session>"],
    ["GET /document/track-changes?sessionId=<session>"],
    ["POST /document/find-term", { term: "Carrier" }],
    ["POST /document/check-references"],
    ["POST /document/mutations/preview", { steps: [rewriteStep] }],
    ["POST /search", { pattern: "goods" }],
    ["POST /get-content"],
    ["POST /document/replace", { pattern: "insures", text: "guards" }],
    ["POST /document/insert", { text: "Last words.", position: "end" }],
    ["POST /document/heading", { text: "Preamble", position: "start" }],
    ["POST /document/list/insert", { blockId: "10000005", text: "So do costs." }],
    ["POST /document/delete", { target: { kind: "block", nodeType: "paragraph", nodeId: DEFINITION } }],
    ["POST /document/format", { style: "highlight", color: "green", oldText: "insures" }],
    ["POST /document/table/cell", { rowIndex: "0", columnIndex: "0", newText: "Fee" }],
    ["POST /document/table/row", { action: "insert", position: "above" }],
    ["POST /document/comments", comment],
    ["POST /document/mutations/apply", { steps: [rewriteStep], atomic: true }],
    ["POST /document/track-changes/decide", { decision: "accept", target: { kind: "id", id: "<change>" } }],
    ["POST /replace", {}, "OFFSET_FORBIDDEN"],
    ["POST /replace-in-paragraph", { paraId: PAYMENT, ...shorterTerm }],
    ["POST /insert-after-paragraph", { anchorId: PAYMENT, text: "More." }],
    ["POST /insert-content", { afterParaId: PAYMENT, content: "More.", position: "after" }],
    ["POST /replace-all", { search: "goods", replace: "cargo", exclusions: [{ blockId: DEFINITION }] }],
    ["POST /add-comment", { selectedText: comment.phrase, comment: comment.text }],
    ["POST /accept-all-track-changes"],
    ["POST /reject-all-track-changes"],
    ["POST /accept-track-changes-by-id", { ids: ["<change>"] }],
    ["POST /reject-track-changes-by-id", { ids: "<change>" }],
  ];

  test("is listed here", () => expect(new Set(routes.map(([route]) => route)).size).toBe(45));

  test.for(routes)("%s answers", async ([route, fields, code]) => {
    const { sessionId, call } = await upload();
    const [change] = (await call("/document/replace", { oldText: "limits", newText: "caps" })).trackedChangeIds;
    const [method, path] = route.replace("<session>", sessionId).split(" ");
    const payload = JSON.stringify({ sessionId, ...fields }).replace("<change>", change);
    const { status, body } = await (method === "POST"
      ? server.post(path, JSON.parse(payload))
      : server.send(method, path));
    expect([status, body?.code]).toEqual([code ? 400 : 200, code]);
  });
});
