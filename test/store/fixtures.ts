import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { loadConfig } from "../../src/config/config.js";
import { openStore } from "../../src/store/open-store.js";

export const silent = { info() {}, warn() {} };

export const text = (stored) => stored && Buffer.from(stored.docx).toString();

/** A directory that lasts as long as the test. */
export function scratchDirectory() {
  const directory = mkdtempSync(join(tmpdir(), "morph-test-"));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

/** A store that is closed when the test ends. */
export async function storeWith(env) {
  const store = await openStore(loadConfig(env), silent);
  onTestFinished(() => store.close());
  return store;
}

export function anUpload(content: string, fields = {}) {
  const now = new Date().toISOString();
  const docx = Buffer.from(content);
  const revision = fields.lastGoodRevision ?? "1000";
  const meta = {
    format: 1,
    tenant: "",
    sessionId: randomUUID(),
    user: { userid: "buyer-counsel", username: "Buyer's counsel" },
    fileName: "contract.docx",
    contentType: "application/octet-stream",
    lastGoodRevision: revision,
    uploadRevision: revision,
    lastGoodAt: now,
    createdAt: now,
    ttlSeconds: 600,
    size: docx.length,
    reviewerNames: [],
    ...fields,
  };
  return { meta, docx };
}

/** The commit that follows a stored document. */
export function aCommit({ meta }, content: string, receiptId: string = randomUUID()) {
  const docx = Buffer.from(content);
  const lastGoodRevision = String(Number(meta.lastGoodRevision) + 1);
  return {
    docx,
    meta: { ...meta, lastGoodRevision, size: docx.length, state: `state of ${content.slice(0, 20)}` },
    expectedRevision: meta.lastGoodRevision,
    receipt: { id: receiptId, commitId: randomUUID(), requestHash: "hash", at: Date.now(), response: '{"ok":"✓"}' },
  };
}
