import { once } from "node:events";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { readTools } from "../../../src/http/pages/frontmatter.js";
import { startServer, type TestServer } from "../../support/server.js";

const playbook = join(import.meta.dirname, "../../../examples/playbook");
const outside = mkdtempSync(join(tmpdir(), "morph-app-"));
const root = join(outside, "app");

const TOOLS = {
  fail: "echo out; echo err >&2; exit 3",
  flood: "yes",
  hang: "sleep 300 & wait",
  hold: "touch held.$$$$; until [ -e release ]; do sleep 0.05; done",
  leave: "sleep 300 & echo left",
};
const script = (name: string) => ["sh", "-c", TOOLS[name]];

let server: TestServer;
beforeAll(async () => {
  cpSync(playbook, root, { recursive: true });
  writeFileSync(join(outside, "private.txt"), "private");
  writeFileSync(join(root, ".env"), "private");
  writeFileSync(join(root, "page.html"), "<script></script>");
  writeFileSync(join(root, "notes é.md"), "# Notes");
  writeFileSync(join(root, "bad.md"), "---\ntools:\n  - [ls]\n  - ls\n---\n");
  symlinkSync(outside, join(root, "up"));
  symlinkSync(join(root, ".env"), join(root, "settings.txt"));
  symlinkSync(join(outside, "new.txt"), join(root, "dangling"));
  const tools = [
    "[echo, $APP_KEY, { }]",
    "[printf, '%s']",
    "[env, ;]",
    "[cat, ../private.txt, ;]",
    "[no-such-program]",
  ];
  const all = [...tools, "[morph, capacity]", ...Object.keys(TOOLS).map((name) => JSON.stringify(script(name)))];
  writeFileSync(join(root, "tools.md"), `---\ntools:\n${all.map((tool) => `  - ${tool}\n`).join("")}---\n`);
  server = await startServer({ MORPH_APP_DIR: root, APP_KEY: "hunter2" });
});
afterAll(async () => {
  await server.stop();
  rmSync(outside, { recursive: true });
});

const run = (...command: string[]) => server.call("/tools.md", { command });

/** A URL would resolve the dots before they were sent. */
async function rawStatus(path: string) {
  const [response] = await once(request({ host: "127.0.0.1", port: server.port, path }).end(), "response");
  return response.resume().statusCode;
}

describe("the example playbook", () => {
  const readme = readFileSync(join(playbook, "README.md"), "utf8");

  test("replaces our README, and our pages stay reachable", async () => {
    expect(String((await server.get("/README.md")).bytes)).toBe(readme);
    for (const [, link] of readme.matchAll(/\]\((\/[^)]*)\)/g)) expect((await server.get(link)).status).toBe(200);
    expect((await server.call("/morph/README.md", { command: ["morph", "--help"] })).stdout).toContain("replace");
  });

  test.each(readme.match(/^\{"command".*/gm))("runs %s", async (example) => {
    const { stdout, returncode } = await server.call("/README.md", JSON.parse(example));
    expect([returncode, stdout]).toEqual([0, expect.stringContaining("preferred")]);
  });

  test("locks every tool, and ends its flags before the agent's argument", () => {
    for (const { elements, isLocked } of readTools("/README.md", readme)) {
      expect([isLocked, elements[elements.findIndex((each) => typeof each !== "string") - 1]]).toEqual([true, "--"]);
    }
  });
});

describe("GET", () => {
  test.each([
    ["/clauses/payment.txt", "text/plain"],
    ["/notes%20%C3%A9.md", "text/markdown"],
    ["/page.html", "text/plain"],
  ])("serves %s as %s", async (path, type) => {
    expect((await server.get(path)).headers["content-type"]).toContain(type);
  });

  test.each([
    ...["/../private.txt", "/%2e%2e/private.txt", "/clauses/..%2f..%2fprivate.txt", "/up/private.txt"],
    ...["/.env", "/%2eenv", "/settings.txt", "/clauses", "/missing.md", "/a%00.md"],
  ])("does not serve %s", async (path) => {
    expect(await rawStatus(path)).toBe(400);
  });

  test("of a page with bad frontmatter names the line", async () => {
    expect((await server.get("/bad.md")).body.message).toContain("/bad.md is wrong at line 4");
  });
});

describe("a program", () => {
  test("gives its own output and exit code", async () => {
    expect(await run(...script("fail"))).toEqual({ stdout: "out\n", stderr: "err\n", returncode: 3 });
    expect((await run("no-such-program")).returncode).toBe(127);
  });

  test("has no shell and none of the server's environment", async () => {
    expect((await run("printf", "%s", "$(id); * | `id`")).stdout).toBe("$(id); * | `id`");
    expect((await run("env")).stdout.match(/^\w+/gm).sort()).toEqual(["LANG", "PATH"]);
  });

  test("is given the page's variables, which the agent never sees", async () => {
    expect((await run("echo", "$APP_KEY", "$HOME")).stdout).toBe("$APP_KEY $HOME\n");
    expect((await server.post("/tools.md", { command: ["echo", "hunter2", "x"] })).status).toBe(400);
  });

  test("may be given an outside path by its page, and may be morph", async () => {
    expect((await run("cat", "../private.txt")).stdout).toBe("private");
    expect((await run("morph", "capacity")).returncode).toBe(0);
  });

  test.each([
    ...["..", "../private.txt", join(outside, "private.txt"), "clauses/../../x", "new/../../x", "~/x"],
    ...["up/private.txt", "up/..", "dangling", ".env", "settings.txt", `file://${outside}`],
    ...["--file=../x", "-f../x", `-rf${outside}`, "-fup", "@../x", "a,../x", "if=up/x"],
  ])("is not given %s", async (argument) => {
    const { status, body } = await server.post("/tools.md", { command: ["printf", "%s", argument] });
    expect([status, body.code]).toEqual([403, "FORBIDDEN"]);
  });

  test.each([".", "clauses/../README.md", "--file=clauses/x", "and/or", "wait...", ".5%", "a / b", "x".repeat(300)])(
    "is given %s",
    async (argument) => {
      expect((await run("printf", "%s", argument)).stdout).toBe(argument);
    },
  );

  test("is stopped past 1 MiB of output", async () => {
    const { stdout, stderr, returncode } = await run(...script("flood"));
    expect([stdout.length, returncode, stderr]).toEqual([2 ** 20, 137, expect.stringContaining("1048576 bytes")]);
  });

  test("takes what it started with it", async () => {
    expect(await run(...script("leave"))).toMatchObject({ stdout: "left\n", returncode: 0 });
  });

  test("is stopped at the time limit", async () => {
    const hasty = await startServer({ MORPH_APP_DIR: root, MORPH_APP_TIMEOUT_MS: "100" });
    onTestFinished(() => hasty.stop());
    const { stderr, returncode } = await hasty.call("/tools.md", { command: script("hang") });
    expect([returncode, stderr]).toEqual([137, expect.stringContaining("100 ms")]);
  });

  test("waits its turn when eight are running", async () => {
    const held = Array.from({ length: 8 }, () => run(...script("hold")));
    const heldCount = () => readdirSync(root).filter((name) => name.startsWith("held.")).length;
    await expect.poll(heldCount, { timeout: 20_000 }).toBe(8);
    const { status, headers } = await server.post("/tools.md", { command: ["env"] });
    writeFileSync(join(root, "release"), "");
    await Promise.all(held);
    expect([status, headers["retry-after"], (await run("env")).returncode]).toEqual([503, "1", 0]);
  });
});

test("a server does not start on an app directory that is not there", async () => {
  await expect(startServer({ MORPH_APP_DIR: join(outside, "missing") })).rejects.toThrow("MORPH_APP_DIR");
});
