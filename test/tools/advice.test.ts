import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { DocumentService } from "../../gen/morph/v1/document_service_pb.js";
import { open } from "../../src/library/index.js";
import { reword, rpcDialect } from "../../src/tools/advice.js";
import { commandDialect } from "../../src/tools/command-dialect.js";
import { mcpDialect } from "../../src/tools/mcp-tools.js";
import { docx, ins, p } from "../support/docx.js";
import { connectMcp, httpTransport } from "../support/mcp.js";
import { startServer, type TestServer } from "../support/server.js";

const { replace, createComment, inspect } = DocumentService.method;

test.each([
  [
    commandDialect,
    replace,
    "Call /document/table/cell, GET /document/comments or GET /document/tools. See http://host/export.",
    "Call morph table.cell, morph comments or morph replace --help. See http://host/export.",
  ],
  [
    commandDialect,
    replace,
    "Send oldText, or call /document/list/insert with listLevel. detail.blockId has evaluatedRevision.",
    "Send --old-text, or call morph list.insert with --list-level. detail.blockId has evaluatedRevision.",
  ],
  [commandDialect, inspect, "Send it without cursor, for the clause.", "Send it without --cursor, for the clause."],
  [
    mcpDialect,
    createComment,
    "Send oldText. /document/track-changes lists them. GET /document/tools lists the fields.",
    'Send phrase. The tool "changes" lists them. The tool "tools" with id "comment" lists the fields.',
  ],
  [rpcDialect, createComment, "Send oldText, or call POST /upload.", "Send old_text, or call DocumentService.Upload."],
  [commandDialect, replace, 'Nothing reads "see /export for newText".', 'Nothing reads "see /export for newText".'],
  [commandDialect, replace, "/export.docx is no route.", "/export.docx is no route."],
])("advice is put into the caller's words (%#)", (dialect, called, advice, expected) => {
  expect(reword(advice, dialect, called)).toBe(expected);
});

test("every route that the source names in advice is an operation's", () => {
  const root = join(import.meta.dirname, "../../src");
  const files = readdirSync(root, { recursive: true }).filter((name) => /^(?!web|http).*\.ts$/.test(name));
  const routes = files.flatMap(
    (name) => readFileSync(join(root, name), "utf8").match(/(?:(?:GET|POST) )?\/document\/[a-z/-]*[a-z]/g) ?? [],
  );
  expect(routes.length).toBeGreaterThan(50);
  expect(routes.filter((route) => reword(route, rpcDialect) === route)).toEqual([]);
});

let server: TestServer;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

const file = docx(p("Pay in ", ins("ten"), " days."));

test("a warning and a failure name the operation as each caller does", async () => {
  const sessionId = await server.upload(file);
  const { blockId } = (await server.call("/document/query", { sessionId, pattern: "Pay" })).items[0];
  const [good, bad] = [blockId, "FFFFFFF0"].map((id) => ({ sessionId, blockId: id }));
  const { call } = await connectMcp(httpTransport(server.url));
  const library = await open(file);
  const callers = {
    "/document/project|/document/inspect": async (fields) => (await server.post("/document/context", fields)).body,
    'The tool "project"|the tool "inspect"': (fields) => call("context", fields),
    "morph project|morph inspect": async (fields) => {
      const { stdout, stderr } = await server.call("/README.md", {
        command: ["morph", "context", JSON.stringify(fields)],
      });
      return JSON.parse(stdout || stderr);
    },
    "DocumentService.Project|DocumentService.Inspect": async (fields) => {
      const { body } = await server.post("/morph.v1.DocumentService/GetContext", fields);
      return body.details?.[0].debug ?? body;
    },
    "doc.project()|doc.inspect()": async (fields) => {
      try {
        return library.getContext({ blockId: fields.blockId });
      } catch (failure) {
        return failure;
      }
    },
  };
  for (const [names, ask] of Object.entries(callers)) {
    const [project, inspecting] = names.split("|");
    expect((await ask(good)).warnings[0]).toContain(`. ${project} shows`);
    expect((await ask(bad)).nextAction).toContain(inspecting);
  }
});

test("on a page, a missing field and an unknown one are flags", async () => {
  const session = ["--session-id", await server.upload(file)];
  const run = async (name, ...flags) => {
    const { stdout, stderr } = await server.call("/README.md", { command: ["morph", name, ...session, ...flags] });
    return JSON.parse(stdout || stderr);
  };
  expect((await run("replace", "--old-text", "Pay")).message).toMatch(/^--new-text /);
  expect((await run("query", "--pattern", "Pay", "--limt", "1")).warnings).toEqual([
    "Unknown flag --limt. Did you mean --limit? It was ignored.",
  ]);
  const steps = JSON.stringify([{ op: "replace", args: { oldText: "Pya", newText: "x" } }]);
  expect((await run("preview", "--steps", steps)).preview.failures[0].nextAction).toContain("morph query");
});
