// The session that `write.ts` stored: how to reach it, and how to put its stores back.
import { hash } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";

export const MORPH_TOKENS = "north:reviewer:secret-of-a-test-fixture";
export const sessionId = "deal/2026";

export const stored = (name: string) => JSON.parse(fs.readFileSync(join(import.meta.dirname, name), "utf8"));

export const keyedWrite = (client) =>
  client.post(
    "/document/replace",
    { sessionId, oldText: "capped", newText: "unlimited" },
    { "idempotency-key": "cap" },
  );

/** What a server says of the session, in so far as every release must say the same. */
export async function answersOf(client) {
  const list = async (path) => (await client.get(`${path}?sessionId=${encodeURIComponent(sessionId)}`)).body;
  const exported = async (fields) => hash("sha256", await client.download(sessionId, fields));
  const { results } = await client.call("/search", { sessionId, phrase: "i" });
  const { versions } = await list("/document/versions");
  const exports = { current: await exported({}), withInternal: await exported({ includeInternal: true }) };
  for (const { name } of versions) exports[name] = await exported({ version: name });
  return {
    blockIds: [...new Set(results.map(({ blockId }) => blockId))],
    changes: (await list("/document/track-changes")).items.map(({ id, author, before, after }) => ({
      id,
      author,
      before,
      after,
    })),
    comments: (await list("/document/comments")).items.map(({ id, text, internal }) => ({ id, text, internal })),
    versions: Object.fromEntries(versions.map(({ name, revision }) => [name, revision])),
    exports,
  };
}

/** Copies the file store to a data directory, to expire at this time. Returns the session's directory. */
export function restoreFiles(dataDir: string, expiresAt = Date.now() + 600_000): string {
  fs.cpSync(join(import.meta.dirname, "files"), dataDir, { recursive: true });
  const directory = join(dataDir, "sessions", fs.readdirSync(join(dataDir, "sessions"))[0]);
  fs.utimesSync(join(directory, "original"), expiresAt / 1000, expiresAt / 1000);
  return directory;
}

export async function restoreRedis(client): Promise<void> {
  for (const [key, { command, values }] of Object.entries(stored("redis.json"))) {
    await client.call(command, key, ...values.map((each) => Buffer.from(each, "base64")));
    await client.expire(key, 600);
  }
}
