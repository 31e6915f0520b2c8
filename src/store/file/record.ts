import { readFile } from "node:fs/promises";
import { crc32 } from "node:zlib";
import { checkFormat } from "../failure.js";
import type { Receipt, Stored } from "../store.js";
import { unlessMissing } from "./durable.js";

/** A document on disk: a CRC-32 of the rest, the lengths of the JSON and the DOCX, the JSON, and the DOCX. */
export interface FileRecord extends Stored {
  /** The receipt of the commit that wrote it. */
  readonly receipt?: Receipt;
  /** The name of the version that it is. */
  readonly name?: string;
}

const PREFIX_BYTES = 12;

/** Records are padded to a multiple of this, so that most writes leave the length of their file alone. */
const PADDING = Buffer.alloc(16_384);

export function encodeRecord({ docx, meta, receipt, name }: FileRecord): Uint8Array[] {
  const header = Buffer.from(" ".repeat(PREFIX_BYTES) + JSON.stringify({ meta, receipt, name }));
  header.writeUInt32LE(header.length - PREFIX_BYTES, 4);
  header.writeUInt32LE(docx.length, 8);
  header.writeUInt32LE(crc32(docx, crc32(header.subarray(4))), 0);
  return [header, docx, PADDING.subarray((header.length + docx.length) % PADDING.length)];
}

/** Undefined if the file is missing, and `torn` if a write to it was cut short. */
export async function readRecord(file: string): Promise<FileRecord | "torn" | undefined> {
  const bytes = await unlessMissing(readFile(file));
  if (!bytes) return undefined;
  if (bytes.length < PREFIX_BYTES) return "torn";
  const docxStart = PREFIX_BYTES + bytes.readUInt32LE(4);
  const end = docxStart + bytes.readUInt32LE(8);
  if (end > bytes.length || crc32(bytes.subarray(4, end)) !== bytes.readUInt32LE(0)) return "torn";
  const header = JSON.parse(bytes.toString("utf8", PREFIX_BYTES, docxStart)) as Omit<FileRecord, "docx">;
  return { ...header, meta: checkFormat(header.meta), docx: bytes.subarray(docxStart, end) };
}
