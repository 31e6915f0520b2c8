import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { loadConfig } from "../../src/config/config.js";
import { openStore } from "../../src/store/open-store.js";

export * from "./updates.js";

export const silent = { info() {}, warn() {} };

/** A record as text. One that is missing or damaged stays as it is. */
export const text = (value) => (value instanceof Uint8Array ? Buffer.from(value).toString() : value);

/** A session's records of these names as text, or undefined if there is no such session. */
export const textsOf = async (store, key, ...names) => (await store.read(key, names))?.values.map(text);

/** A directory that lasts as long as the test. */
export function scratchDirectory() {
  const directory = mkdtempSync(join(tmpdir(), "morph-test-"));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

/** A store that is closed when the test ends. */
export async function storeWith(env, log = silent) {
  const store = await openStore(loadConfig(env), log);
  onTestFinished(() => store.close());
  return store;
}
