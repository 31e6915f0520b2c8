import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { expectSixtyDays, runProcess, scratch } from "../support/cli.js";
import { samplePath } from "../support/corpus.js";
import { startServer, type TestServer } from "../support/server.js";

let server: TestServer;
beforeAll(async () => {
  server = await startServer({ MORPH_TOKENS: "firm:agent:secret" });
});
afterAll(() => server.stop());

test.each([
  ["grpc-service.mjs", process.execPath],
  ["connect-web.mjs", process.execPath],
  ["curl-agent.sh", "sh"],
])("%s redlines the sample", async (name, program) => {
  const output = join(scratch(), "redline.docx");
  const env = { MORPH_URL: server.url, MORPH_TOKEN: "secret" };
  const example = join(import.meta.dirname, "../../examples", name);
  const { code, stdout, stderr } = await runProcess(program, [example, samplePath, output], { env });
  expect([code, stderr, stdout]).toEqual([0, "", expect.stringContaining("<ins>sixty")]);
  expectSixtyDays(readFileSync(output));
});
