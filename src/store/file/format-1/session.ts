// A session's directory in format 1. Commits overwrote two slots in turn, and the current document is the whole record
// with the highest revision.
import fs from "node:fs";
import path from "node:path";
import type { CatalogEntry } from "../../catalog.js";
import { damaged } from "../../failure.js";
import type { Format1File } from "../../format-1.js";
import { digest, sessionName } from "../../keys.js";
import { ORIGINAL, PREVIOUS } from "../../records.js";
import { unlessMissing } from "../disk.js";
import type { EarlierSession } from "../unmigrated-session.js";
import { keptReceipts, parseReceiptLines, showsLaterCommit } from "./receipts.js";
import { decodeRecord, type FileRecord, headerButForOneBit, uncheckedHeader } from "./record.js";

/** The upload's record. A session exists while this file does, and expires at its modification time. */
export const UPLOAD_FILE = "original";
const SLOTS = ["slot-a", "slot-b"];
const VERSION_PREFIX = "version-";

/** Reads no document. */
export function catalogFormat1(directory: string, name: string): CatalogEntry | undefined {
  const upload = fs.statSync(path.join(directory, UPLOAD_FILE), { throwIfNoEntry: false });
  if (!upload) return undefined;
  const meta = uncheckedHeader(path.join(directory, UPLOAD_FILE), upload.size)?.meta;
  // Without a key it is due at once, so that the sweep reads it whole.
  return meta && sessionName(meta) === name
    ? { name, key: meta, expiresAt: upload.mtimeMs }
    : { name, key: undefined, expiresAt: 0 };
}

export async function readFormat1(directory: string): Promise<EarlierSession | undefined> {
  const read = (file: string): Promise<Buffer | undefined> =>
    unlessMissing(fs.promises.readFile(path.join(directory, file)));
  const uploadBytes = await read(UPLOAD_FILE);
  if (!uploadBytes) return undefined;
  const upload = decodeRecord(uploadBytes);
  let current = upload;
  const badSlots: Buffer[] = [];
  for (const slot of SLOTS) {
    const bytes = await read(slot);
    const record = bytes && decodeRecord(bytes);
    if (bytes && !record) badSlots.push(bytes);
    if (revisionOf(record) > revisionOf(current)) current = record;
  }
  // A crash spoils one slot at most. With both gone, the upload would pass for the document without its edits.
  if (!current || badSlots.length === SLOTS.length) throw damaged("The session's document");

  const { meta, docx, receipt } = current;
  const lines = parseReceiptLines(String((await read(`receipts-${meta.uploadRevision}`)) ?? ""));
  // The checksum alone cannot tell a torn write from damage to a commit that was acknowledged.
  const lacksLatest = badSlots.some(
    (bytes) => showsLaterCommit(lines, receipt) || revisionOf(headerButForOneBit(bytes)) > revisionOf(current),
  );
  const { mtimeMs } = await fs.promises.stat(path.join(directory, UPLOAD_FILE));
  return {
    meta: lacksLatest ? { ...meta, lastGoodRevision: String(revisionOf(current) + 1) } : meta,
    expiresAt: Math.max(Math.round(mtimeMs), Date.parse(meta.lastGoodAt) + 1000 * meta.ttlSeconds),
    docx,
    receipts: keptReceipts(lines, receipt),
    isDocumentDamaged: lacksLatest,
    hasBadSlot: badSlots.length > 0,
    readVersions: async () => new Map([[ORIGINAL, upload], ...(await readVersions(directory))]),
  };
}

async function readVersions(directory: string): Promise<Map<string, Format1File | undefined>> {
  const versions = new Map<string, Format1File | undefined>();
  for (const file of await fs.promises.readdir(directory)) {
    if (!file.startsWith(VERSION_PREFIX)) continue;
    const bytes = await fs.promises.readFile(path.join(directory, file));
    const record = decodeRecord(bytes);
    const id = file.slice(VERSION_PREFIX.length);
    const likelyNames = record
      ? [record.name]
      : [PREVIOUS, uncheckedHeader(path.join(directory, file), bytes.length)?.name, headerButForOneBit(bytes)?.name];
    const name = likelyNames.find((each) => each !== undefined && digest(each) === id);
    versions.set(name ?? `damaged-${id.slice(0, 8)}`, record);
  }
  return versions;
}

const revisionOf = (record: Pick<FileRecord, "meta"> | undefined): number =>
  Number(record?.meta.lastGoodRevision ?? -1);
