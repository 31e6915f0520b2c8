import { create } from "@bufbuild/protobuf";
import { afterAll, describe, expect, it } from "vitest";
import { Side } from "../../gen/morph/v1/addresses_pb.js";
import { PlanRequestSchema } from "../../gen/morph/v1/plans_pb.js";
import { InsertTextRequestSchema } from "../../gen/morph/v1/text_edits_pb.js";
import { operations } from "../../src/engine/api/operations.js";
import { MorphError, open } from "../../src/library/index.js";
import { libraryMethods } from "../../src/library/methods.js";
import { bindingsOf } from "../../src/rpc/contract.js";
import { runProcess } from "../support/cli.js";
import { samplePath } from "../support/corpus.js";
import { docx, everything, partText } from "../support/docx.js";
import { counsel, startServer } from "../support/server.js";

const contract = () => docx("Pay within ten days.");
const edit = { oldText: "ten", newText: "six" };
const textOf = (doc) => doc.getContent().text;

function failureOf(call) {
  try {
    call();
  } catch (error) {
    expect(error).toBeInstanceOf(MorphError);
    return error;
  }
  throw new Error("The call did not fail.");
}

it("redlines a file under the author's name, or a call's own user", async () => {
  const doc = await open(contract(), { author: "Ann" });
  expect(doc.replace(edit).redline[0].redline).toBe("Pay within <del>ten</del><ins>six</ins> days.");
  doc.replace({ oldText: "Pay", newText: "Settle", user: { username: "Bob", email: "bob@example.com" } });
  const saved = await open(doc.save());
  expect(saved.listChanges().items.map(({ author }) => author)).toEqual(["Bob", "Ann"]);
  expect(everything(doc.save())).not.toContain("example.com");
  expect(textOf(await open(doc.save({ changes: "reject" })))).toBe("Pay within ten days.");
  expect(doc.save({ version: "original" })).toEqual(contract());
});

it("has a method for each operation of the engine that needs no store", async () => {
  const doc = await open(contract());
  const names = Object.keys(operations).filter((name) => name !== "restoreVersion");
  expect(libraryMethods.map(({ localName }) => localName).sort()).toEqual(names.sort());
  for (const name of names) expect(doc[name]).toBeTypeOf("function");
});

describe("beside a server", async () => {
  const server = await startServer();
  afterAll(() => server.stop());
  const comparable = (json) =>
    JSON.stringify(json, (key, value) =>
      /^(expiresAt|docId|nextAction|targeting)$|revision$/i.test(key) ? undefined : value,
    );

  it.each([
    ["replace", edit],
    ["inspect", {}],
    ["query", { pattern: "ten", limt: 1 }],
    ["insert", { clause: "9", content: "More." }],
    ["applyPlan", { steps: [{ op: "replace", args: edit }] }],
    ["replace", { oldText: "ten", newTxt: "six" }],
    ["replace", { oldText: "ten" }],
    ["replace", { ...edit, user: { username: " " } }],
    ["replace", { ...edit, from: 3 }],
    ["replaceAll", {}],
    ["insertText", { oldText: "ten", content: "x", position: 7 }],
    ["insertText", { oldText: "ten", content: "x", position: 0 }],
    ["insertText", { oldText: "ten", content: "x", position: "afer" }],
    ["applyPlan", { steps: Array(2001).fill({ op: "replace", args: edit }) }],
    ["compare", {}],
  ])("%s gives the same answer or failure (%#)", async (name, request) => {
    const doc = await open(contract(), { author: counsel });
    const [{ path }] = bindingsOf(libraryMethods.find(({ localName }) => localName === name));
    const { status, body } = await server.post(path, { sessionId: await server.upload(contract()), ...request });
    if (status === 200) return expect(comparable(doc[name](request))).toBe(comparable(body));
    const { code, message, detail } = failureOf(() => doc[name](request));
    expect({ code, message, detail }).toEqual({ code: body.code, message: body.message, detail: body.detail });
    expect(doc.save()).toEqual(contract());
  });
});

it("takes enums as words or as generated values, and generated messages", async () => {
  const insertion = { oldText: "ten", content: "about " };
  const steps = [{ op: { case: "insertText", value: { ...insertion, position: Side.BEFORE } } }];
  for (const call of [
    (doc) => doc.insertText({ ...insertion, position: "before" }),
    (doc) => doc.insertText({ ...insertion, position: Side.BEFORE }),
    (doc) => doc.insertText(create(InsertTextRequestSchema, { oldText: "within ", content: "about " })),
    (doc) => doc.applyPlan({ steps }),
    (doc) => doc.applyPlan(create(PlanRequestSchema, { steps })),
  ]) {
    const doc = await open(contract());
    call(doc);
    expect(textOf(doc)).toBe("Pay within about ten days.");
  }
});

it("takes a date as text or as a Date", async () => {
  const doc = await open(contract());
  doc.replace(edit);
  const counts = ["2001-01-01", new Date(2001, 0), new Date(2999, 0)].map(
    (since) => doc.listChanges({ since }).items.length,
  );
  expect(counts).toEqual([1, 1, 0]);
  expect(failureOf(() => doc.listChanges({ since: new Date("soon") })).detail.field).toBe("since");
});

it("leaves the document as it was after a failure, and advises in its own words", async () => {
  const doc = await open(contract());
  const stale = doc.revision;
  doc.replace({ ...edit, expectedRevision: stale });
  const [file, revision] = [doc.save(), doc.revision];
  const good = { oldText: "Pay", newText: "Settle" };
  expect(failureOf(() => doc.replace({ ...good, expectedRevision: stale })).code).toBe("REVISION_MISMATCH");
  const steps = [
    { op: "replace", args: good },
    { op: "assert", where: { select: "Pay" }, args: { expectCount: 4 } },
  ];
  expect(failureOf(() => doc.applyPlan({ steps })).nextAction).toContain("doc.query()");
  expect([doc.save(), doc.revision, textOf(doc)]).toEqual([file, revision, "Pay within six days."]);
});

it.each([
  ["acceptAll", { author: undefined }, /author is undefined/],
  ["rejectAll", { author: undefined }, /author is undefined/],
  ["save", "out.docx", /writeFile\(path, doc.save\(\)\)/],
  ["applyPlan", [], /applyPlan\(\{ steps \}\)/],
  ["compare", { file: "their.docx" }, /file must be a file's bytes.*readFile/],
  ["audit", { file: contract(), sent: Promise.resolve() }, /sent must be a file's bytes/],
  ["replace", { oldText: "six" }, /\. The API reference lists/],
])("%s explains a slip, and changes nothing (%#)", async (name, request, advice) => {
  const doc = await open(contract());
  doc.replace(edit);
  const { message, nextAction } = failureOf(() => doc[name](request));
  expect(`${message} ${nextAction}`).toMatch(advice);
  expect(doc.listChanges().items).toHaveLength(1);
});

it.each([
  ["replace", { ...edit, sessionId: "a" }, "sessionId"],
  ["replace", { ...edit, request_id: "a" }, "requestId"],
  ["compare", { url: "https://example.com/a.docx" }, "url"],
  ["export", { saveAs: "sent" }, "saveAs"],
  ["export", { version: "previous" }, "version"],
  ["listTerms", { relatedSessionIds: ["a"] }, "relatedSessionIds"],
  ["listTerms", { related: { a: contract() } }, "related"],
])("%s refuses what only a server can serve (%#)", async (name, request, field) => {
  const doc = await open(contract());
  expect(failureOf(() => doc[name](request)).detail.field).toBe(field);
});

it("reads related documents, and compares and audits a second file", async () => {
  const terms = await open(docx("“Fee” means the price."));
  expect(terms.listTerms().unused).toEqual(["Fee"]);
  expect(terms.listTerms({ related: { order: await open(docx("The Fee is due.")) } }).unused).toEqual([]);

  const doc = await open(contract());
  const file = docx("Pay within six days.");
  doc.compare({ file: file.slice().buffer, author: "Seller" });
  expect(doc.listChanges().items).toMatchObject([{ author: "Seller", before: "ten", after: "six" }]);
  expect(doc.audit({ file }).untracked).toEqual([]);
  expect(doc.audit({ file, version: "original" }).untracked).toMatchObject([{ before: "ten", after: "six" }]);
});

it("shares no bytes with its caller", async () => {
  const padded = Buffer.concat([Buffer.from("xx"), contract()]);
  const opening = open(padded.subarray(2));
  expect(new Uint8Array(padded.subarray(2))).toEqual(contract());
  padded.fill(0);
  const doc = await opening;
  doc.save().fill(0);
  doc.replace(edit);
  const given = doc.save();
  structuredClone(given.buffer, { transfer: [given.buffer] });
  doc.replace({ oldText: "Pay", newText: "Settle" });
  expect(textOf(await open(doc.save()))).toBe("Settle within six days.");
});

it("saves an internal comment only when asked to", async () => {
  const doc = await open(contract());
  doc.createComment({ phrase: "ten", text: "Our floor is five", internal: true });
  doc.replace({ oldText: "Pay", newText: "Settle" });
  expect(everything(doc.save())).not.toContain("floor");
  expect(doc.export().withheldComments).toBe(1);
  expect(partText(doc.save({ includeInternal: true }), "word/comments.xml")).toContain("floor");
});

it.each([
  ["contract.docx", {}, { code: "VALIDATION", detail: { field: "bytes" } }],
  [new Uint8Array(), {}, { code: "VALIDATION", detail: { field: "bytes" } }],
  [contract(), { auther: "Ann" }, { code: "VALIDATION", detail: { suggestion: "author" } }],
  [contract(), "Ann", { code: "VALIDATION", detail: { field: "options" } }],
  [contract(), { author: "" }, { code: "MISSING_USER" }],
  [contract(), { author: "A\u0000" }, { code: "MISSING_USER" }],
  [contract(), { maxFileSize: 10 }, { code: "LIMIT_EXCEEDED", nextAction: expect.stringContaining("maxFileSize") }],
])("open refuses bad input (%#)", async (bytes, options, failure) => {
  await expect(open(bytes, options)).rejects.toMatchObject(failure);
});

it("loads no server, and leaves nothing running", async () => {
  const script = `
    import { readFileSync } from "node:fs";
    import { open } from "morph/engine";
    const doc = await open(readFileSync(process.argv[1]));
    doc.replace({ oldText: "thirty (30) days", newText: "sixty (60) days" });
    const loaded = process.moduleLoadList.filter((name) => /^NativeModule (https?2?|tls)$/.test(name));
    const running = process.getActiveResourcesInfo().filter((name) => /Timeout|MessagePort|TCP/.test(name));
    console.log(JSON.stringify([doc.listChanges().items.length, loaded, running]));`;
  const { stdout } = await runProcess(process.execPath, ["--input-type=module", "-e", script, samplePath]);
  expect(JSON.parse(stdout)).toEqual([1, [], []]);
});

it("throws the class that it exports, under that name, as it is built", async () => {
  const script = `
    import { MorphError, open } from "morph/engine";
    await open(new Uint8Array(1)).catch((error) => console.log(error instanceof MorphError, error));`;
  const { stdout } = await runProcess(process.execPath, ["--input-type=module", "-e", script]);
  expect(stdout).toMatch(/^true MorphError: /);
});
