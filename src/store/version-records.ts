import { hash } from "node:crypto";
import { asBuffer } from "../ooxml/as-buffer.js";
import { dataRangesOf } from "../ooxml/zip/data-ranges.js";
import { entriesIfReadable } from "../ooxml/zip/reader.js";
import { encodeJson, ORIGINAL, pieceName, type VersionRecord, versionRecordName } from "./records.js";
import { UPLOAD } from "./store.js";

/** A smaller entry is not worth a record of its own. */
const LEAST_SHARED_BYTES = 8 * 1024;

/**
 * The records that hold a version. A large ZIP entry is a piece by itself, so versions that share it store it once.
 * `original` has no pieces, as its file is the upload.
 */
export function versionRecords(
  version: Omit<VersionRecord, "pieces" | "size">,
  docx: Uint8Array,
): Map<string, Uint8Array> {
  const isUpload = version.name === ORIGINAL;
  const pieces = isUpload
    ? []
    : cutAtLargeEntries(docx).map((bytes) => ({ id: hash("sha256", bytes).slice(0, 32), bytes }));
  const records = new Map(isUpload ? [[UPLOAD, docx]] : pieces.map(({ id, bytes }) => [pieceName(id), bytes]));
  const record = { ...version, size: docx.length, pieces: pieces.map(({ id }) => id) };
  return records.set(versionRecordName(version.name), encodeJson(record));
}

function cutAtLargeEntries(docx: Uint8Array): Uint8Array[] {
  const file = asBuffer(docx);
  // A version that was stored under other limits must still migrate, so one that cannot be read is a single piece.
  const entries = entriesIfReadable(file) ?? [];
  const large = dataRangesOf(file, entries).filter(({ start, end }) => end - start >= LEAST_SHARED_BYTES);
  const cuts = [0, ...large.flatMap(({ start, end }) => [start, end])];
  return cuts.map((start, i) => file.subarray(start, cuts[i + 1]));
}
