import { randomUUID } from "node:crypto";
import { NO_HISTORY } from "../../src/store/records.js";
import { CHECKPOINT, UPLOAD } from "../../src/store/store.js";

/** What an update puts, from texts or bytes by name. */
export const records = (byName) => new Map(Object.entries(byName).map(([name, value]) => [name, Buffer.from(value)]));

/** The update that starts a session, with these fields in its meta. */
export function anUpload(content: string | Uint8Array, fields = {}) {
  const now = new Date().toISOString();
  const docx = Buffer.from(content);
  const first = { sequence: 0, commitId: randomUUID() };
  const meta = {
    format: 2,
    tenant: "",
    sessionId: randomUUID(),
    stamp: randomUUID(),
    ...first,
    user: { userid: "buyer-counsel", username: "Buyer's counsel" },
    fileName: "contract.docx",
    contentType: "application/octet-stream",
    lastGoodRevision: "1000",
    lastGoodAt: now,
    createdAt: now,
    size: docx.length,
    ttlSeconds: 600,
    hasUnexportedWork: false,
    checkpoint: first,
    ...NO_HISTORY,
    reviewerNames: [],
    versionNames: [],
    ...fields,
  };
  return { meta, expectedStamp: undefined, put: new Map([CHECKPOINT, UPLOAD].map((name) => [name, docx])) };
}

/** The update that follows another, or a head, and puts these records. */
export function anUpdate({ meta }, put = {}, options = {}) {
  const next = {
    stamp: randomUUID(),
    commitId: randomUUID(),
    sequence: meta.sequence + 1,
    lastGoodRevision: String(Number(meta.lastGoodRevision) + 1),
  };
  return { meta: { ...meta, ...next }, expectedStamp: meta.stamp, put: records(put), ...options };
}
