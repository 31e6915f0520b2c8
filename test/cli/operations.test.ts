import { once } from "node:events";
import { copyFileSync, existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { agentMethods, commandName } from "../../src/tools/catalog.js";
import { expectSixtyDays, morph, scratch } from "../support/cli.js";
import { readSample, samplePath } from "../support/corpus.js";
import { partText } from "../support/docx.js";
import { startServer } from "../support/server.js";

const edit = ["--old-text", "thirty (30) days", "--new-text", "sixty (60) days"];
const step = { op: "replace", args: { oldText: "thirty (30) days", newText: "sixty (60) days" } };

/** A directory with the sample as in.docx, and the CLI run in it. */
function workspace(env = {}) {
  const cwd = scratch();
  copyFileSync(samplePath, join(cwd, "in.docx"));
  return {
    at: (name: string) => join(cwd, name),
    read: (name: string) => readFileSync(join(cwd, name)),
    run: (args: string[], input = "") => morph(args, { cwd, env, input }),
  };
}

test("--help lists every operation, and an operation's help its flags", async () => {
  const { stdout } = await morph(["--help"]);
  for (const method of agentMethods) expect(stdout).toContain(`\n  ${commandName(method)} `);
  expect(await morph(["replace", "--help"])).toMatchObject({ code: 0, stdout: expect.stringContaining("--new-text") });
  expect(await morph(["replce"])).toMatchObject({ code: 2, stderr: expect.stringContaining("Did you mean replace?") });
});

describe("on a file", () => {
  test("an edit is saved as a tracked change, and shown as a redline", async () => {
    const { run, read } = workspace();
    const { code, stdout } = await run(["replace", "in.docx", ...edit, "--user", "Buyer's counsel", "-o", "out.docx"]);
    expect([code, stdout]).toEqual([0, expect.stringMatching(/\[-thirty.*\{\+sixty/)]);
    expectSixtyDays(read("out.docx"));
    expect(read("in.docx").equals(readSample())).toBe(true);
    const { items } = JSON.parse((await run(["changes", "out.docx", "--json"])).stdout);
    expect(items[0].author).toBe("Buyer's counsel");
    await run(["reject-all", "out.docx", "--in-place"]);
    expect(partText(read("out.docx"))).not.toContain("sixty");
  });

  test("a plan comes from a file as Windows saves it, or from standard input", async () => {
    const { run, read, at } = workspace();
    writeFileSync(at("plan.json"), `\uFEFF${JSON.stringify({ sessionId: "demo", steps: [step] })}\r\n`);
    await run(["apply", "in.docx", "plan.json", "-o", "a.docx"]);
    await run(["apply", "in.docx", "-", "-o", "b.docx"], JSON.stringify([step]));
    expectSixtyDays(read("a.docx"));
    expectSixtyDays(read("b.docx"));
  });

  test("a second file is compared with the first, and is never overwritten", async () => {
    const { run, read } = workspace();
    await run(["replace", "in.docx", ...edit, "-o", "theirs.docx"]);
    expect((await run(["compare", "in.docx", "theirs.docx", "-o", "theirs.docx"])).code).toBe(2);
    await run(["compare", "in.docx", "theirs.docx", "-o", "redline.docx"]);
    expectSixtyDays(read("redline.docx"));
  });

  test("an internal comment is saved with its mark, and left out of an export", async () => {
    const { run, read } = workspace();
    const answer = await run([
      "comment",
      "in.docx",
      "--phrase",
      "ninety",
      "--text",
      "Weak",
      "--internal",
      "--in-place",
    ]);
    expect([answer.code, answer.stdout + answer.stderr]).toEqual([0, expect.stringContaining("do not send")]);
    expect(partText(read("in.docx"), "word/comments.xml")).toContain("[Internal] ");
    expect((await run(["export", "in.docx", "-o", "out.docx"])).stdout).toContain("withheldComments: 1");
  });

  test("the input is never overwritten unasked", async () => {
    const { run, read, at } = workspace();
    symlinkSync(at("in.docx"), at("link.docx"));
    for (const output of [[], ["-o", "./in.docx"], ["-o", "link.docx"]]) {
      const answer = await run(["replace", "in.docx", ...edit, ...output]);
      expect(answer).toMatchObject({ code: 2, stderr: expect.stringContaining("--in-place") });
    }
    expect(read("in.docx").equals(readSample())).toBe(true);
  });

  test.each([
    [["in.docx", "--old-text", "no such words", "--new-text", "x"], 1, "NO_MATCH"],
    [["in.docx", "--old-txt", "thirty", "--new-text", "x"], 2, "VALIDATION"],
    [["in.docx", "--old-text", "thirty", "days", "--new-text", "x"], 2, "VALIDATION"],
    [["missing.docx", ...edit], 2, "VALIDATION"],
  ])("the mistake in %j exits with %i, and saves nothing", async (args, exitCode, errorCode) => {
    const { run, at } = workspace();
    const { code, stdout, stderr } = await run(["replace", ...args, "-o", "out.docx", "--json"]);
    expect([code, stdout, JSON.parse(stderr).code]).toEqual([exitCode, "", errorCode]);
    expect(existsSync(at("out.docx"))).toBe(false);
  });
});

test("against a server, the loop runs with a token, and a server that has gone is named", async () => {
  const server = await startServer({ MORPH_TOKENS: "firm:agent:secret" });
  onTestFinished(() => server.stop());
  const { run, read } = workspace({ MORPH_URL: server.url, MORPH_TOKEN: "secret" });
  const session = ["--session-id", "deals/1 é"];
  expect((await run(["upload", "in.docx", ...session, "--user", "Counsel"])).stdout).toContain("fileName: in.docx");
  await run(["replace", ...session, ...edit]);
  expect(JSON.parse((await run(["changes", ...session, "--limit", "1", "--json"])).stdout).items).toHaveLength(1);
  expect(await run(["accept-all", ...session])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("FORBIDDEN"),
  });
  await run(["comment", ...session, "--phrase", "ninety", "--text", "Weak", "--internal"]);
  expect((await run(["export", ...session, "-o", "out.docx"])).stdout).toContain("withheldComments: 1");
  expectSixtyDays(read("out.docx"));
  expect((await run(["delete-session", ...session])).code).toBe(0);
  await server.stop();
  expect(await run(["inspect", ...session])).toMatchObject({ code: 1, stderr: expect.stringContaining(server.url) });
});

test.each([
  [
    "a redirect",
    "HTTP 308, to https://morph.example/export",
    (response) => response.writeHead(308, { location: "https://morph.example/export" }).end(),
  ],
  [
    "a download that breaks off",
    "ECONNRESET",
    (response) =>
      response
        .writeHead(200, { "content-disposition": "attachment; filename=a.docx", "content-length": 100 })
        .write("PK", () => response.destroy()),
  ],
])("%s is named, and saves nothing", async (_, reason, answer) => {
  const server = createServer((request, response) => request.resume().on("end", () => answer(response)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const { run, at } = workspace({ MORPH_URL: `127.0.0.1:${server.address().port}` });
  expect(await run(["export", "--session-id", "deal", "-o", "out.docx"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(reason),
  });
  expect(existsSync(at("out.docx"))).toBe(false);
});
