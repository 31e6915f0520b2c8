import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished } from "vitest";
import { partText } from "./docx.js";
import { cleanEnv, morphBin } from "./server.js";

/** A directory that is removed when the test ends. */
export function scratch() {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), "morph-test-")));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

/** The environment of a client that knows only what the test tells it. */
export const clientEnv = (env = {}) => cleanEnv({ MORPH_URL: "", MORPH_TOKEN: "", MORPH_USER: "", ...env });

export async function runProcess(program: string, args: string[], { cwd = undefined, env = {}, input = "" } = {}) {
  const child = spawn(program, args, { cwd, env: clientEnv(env) });
  child.stdin.on("error", () => {}).end(input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { stdout, stderr, code };
}

export const morph = (args: string[], options = {}) => runProcess(process.execPath, [morphBin, ...args], options);

/** The edit that most examples make to the sample. */
export function expectSixtyDays(file: Uint8Array) {
  expect(partText(file)).toMatch(/<w:delText[^>]*>thirty.*<w:ins .*>sixty/s);
}
