import { expect, onTestFinished, test } from "vitest";
import { everything, partText } from "../support/docx.js";
import { hasRedis, startRedis } from "../support/redis.js";
import { startServer } from "../support/server.js";
import { scratchDirectory } from "./fixtures.js";
import {
  answersOf,
  keyedWrite,
  MORPH_TOKENS,
  restoreFiles,
  restoreRedis,
  sessionId,
  stored,
} from "./format-1/session.js";

async function settingsFor(kind) {
  if (kind === "files") {
    const MORPH_DATA_DIR = scratchDirectory();
    restoreFiles(MORPH_DATA_DIR);
    return { MORPH_DATA_DIR };
  }
  const redis = await startRedis();
  onTestFinished(() => redis.stop());
  await restoreRedis(redis.client);
  return redis.env;
}

async function clientOf(settings) {
  const server = await startServer({ MORPH_TOKENS, ...settings });
  onTestFinished(() => void server.stop());
  return { ...server.as(MORPH_TOKENS.split(":")[2]), stop: server.stop };
}

test.each(hasRedis ? ["files", "redis"] : ["files"])(
  "what the first release stored in %s opens whole",
  async (kind) => {
    const { receipt, ...answers } = stored(`${kind}-answers.json`);
    const settings = await settingsFor(kind);
    const first = await clientOf(settings);
    expect((await first.get("/sessions")).bytes.toString()).toContain(sessionId);
    // A copy with the internal comments now has their marks, so its bytes differ.
    expect(await answersOf(first)).toEqual({
      ...answers,
      exports: { ...answers.exports, withInternal: expect.any(String) },
    });
    expect((await keyedWrite(first)).body).toMatchObject({ ...receipt, expiresAt: expect.any(String) });
    expect(everything(await first.download(sessionId))).not.toContain("concede");
    expect(everything(await first.download(sessionId, { includeInternal: true }))).toMatch(/\[Internal\] .*concede/);
    const before = await first.download(sessionId);
    const edit = await first.call("/document/replace", { sessionId, oldText: "applies", newText: "governs" });
    await first.stop();

    const second = await clientOf(settings);
    const { items } = (await second.get(`/document/history?sessionId=${encodeURIComponent(sessionId)}`)).body;
    expect(items.map(({ revision }) => revision)).toEqual([edit.afterRevision, edit.beforeRevision]);
    expect(await second.download(sessionId, { revision: edit.beforeRevision })).toEqual(before);
    expect(partText(await second.download(sessionId))).toContain("governs");
    const { changes } = await answersOf(second);
    expect(changes.slice(0, -1)).toEqual(answers.changes);
    expect(new Set(changes.map(({ id }) => id)).size).toBe(answers.changes.length + 1);
  },
);
