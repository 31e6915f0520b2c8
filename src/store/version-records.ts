import { hash } from "node:crypto";
import { dataRangesOf } from "../ooxml/zip/data-ranges.js";
import type { ZipEntry } from "../ooxml/zip/entry.js";
import { readZip } from "../ooxml/zip/reader.js";
import { encodeJson, pieceName, type VersionRecord, versionRecordName } from "./records.js";

/** A smaller entry is not worth a record of its own. */
const LEAST_SHARED_BYTES = 8 * 1024;

/** The records that hold a version. A large ZIP entry is a piece by itself, so versions that share it store it once. */
export function versionRecords(
  version: Omit<VersionRecord, "pieces" | "size">,
  docx: Uint8Array,
): Map<string, Uint8Array> {
  const pieces = cutAtLargeEntries(docx).map((bytes) => ({ id: hash("sha256", bytes).slice(0, 32), bytes }));
  const record = { ...version, size: docx.length, pieces: pieces.map(({ id }) => id) };
  return new Map([
    ...pieces.map(({ id, bytes }) => [pieceName(id), bytes] as const),
    [versionRecordName(version.name), encodeJson(record)],
  ]);
}

function cutAtLargeEntries(docx: Uint8Array): Uint8Array[] {
  const file = Buffer.from(docx.buffer, docx.byteOffset, docx.length);
  const large = dataRangesOf(file, entriesOf(file)).filter(({ start, end }) => end - start >= LEAST_SHARED_BYTES);
  const cuts = [0, ...large.flatMap(({ start, end }) => [start, end])];
  return cuts.map((start, i) => file.subarray(start, cuts[i + 1]));
}

/** A version that was stored under other limits must still migrate, so one that cannot be read is a single piece. */
function entriesOf(file: Buffer): ZipEntry[] {
  try {
    return readZip(file);
  } catch {
    return [];
  }
}
