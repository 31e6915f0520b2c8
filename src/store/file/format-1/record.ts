// A document in format 1: a CRC-32 of the rest, the lengths of the JSON and the DOCX, the JSON, the DOCX, and padding.
import { crc32 } from "node:zlib";
import { unknownFormat } from "../../failure.js";
import type { Format1File, Format1Session } from "../../format-1.js";
import { readAtSync, withFileSync } from "../disk.js";

export type Format1Receipt = Format1Session["receipts"][number];

export interface FileRecord extends Format1File {
  /** The receipt of the commit that wrote it. */
  readonly receipt?: Format1Receipt;
  /** The name of the version that it is. */
  readonly name?: string;
}

type Header = Omit<FileRecord, "docx">;

const PREFIX_BYTES = 12;
const CRC_POLYNOMIAL = 0xedb88320;

/** Undefined if the checksum fails. */
export function decodeRecord(bytes: Buffer): FileRecord | undefined {
  const end = endOf(bytes);
  if (end > bytes.length || crc32(bytes.subarray(4, end)) !== bytes.readUInt32LE(0)) return undefined;
  const docxStart = PREFIX_BYTES + bytes.readUInt32LE(4);
  const header = JSON.parse(bytes.toString("utf8", PREFIX_BYTES, docxStart)) as Header;
  if (header.meta.format !== 1) throw unknownFormat(header.meta.format);
  return { ...header, docx: bytes.subarray(docxStart, end) };
}

/** What a record says of itself, unchecked, without reading its document. Undefined if that is no JSON. */
export function uncheckedHeader(file: string, size: number): Partial<Header> | undefined {
  return withFileSync(file, "r", (fd) => {
    if (size < PREFIX_BYTES) return undefined;
    const json = readAtSync(fd, PREFIX_BYTES, Math.min(size, readAtSync(fd, 4, 4).readUInt32LE()));
    try {
      return JSON.parse(json.toString());
    } catch {
      return undefined;
    }
  });
}

/**
 * The header of the record that these bytes would be but for one flipped bit. A torn write is seldom so close to one.
 * It can be by chance, so the document is not to be trusted.
 */
export function headerButForOneBit(bytes: Buffer): Header | undefined {
  if (bytes.length < PREFIX_BYTES) return undefined;
  const prefixBits = Array.from({ length: 8 * PREFIX_BYTES }, (_, bit) => bit);
  for (const bit of [...bitsThatMendChecksum(bytes), ...prefixBits]) {
    const flip = (): number => bytes.writeUInt8(bytes.readUInt8(bit >>> 3) ^ (1 << (bit & 7)), bit >>> 3);
    flip();
    try {
      const record = decodeRecord(bytes);
      if (record) return record;
    } catch {
      // The checksum fits by chance.
    } finally {
      flip();
    }
  }
  return undefined;
}

/** A CRC is linear: a flipped bit changes it by a value that depends only on the bit's distance from the end. */
function bitsThatMendChecksum(bytes: Buffer): number[] {
  const end = endOf(bytes);
  if (end > bytes.length) return [];
  const difference = crc32(bytes.subarray(4, end)) ^ bytes.readUInt32LE(0);
  for (let bit = 8 * end - 1, change = 1; bit >= 8 * PREFIX_BYTES; bit--) {
    change = (change >>> 1) ^ (-(change & 1) & CRC_POLYNOMIAL);
    if (change === difference) return [bit];
  }
  return [];
}

function endOf(bytes: Buffer): number {
  return bytes.length < PREFIX_BYTES ? Infinity : PREFIX_BYTES + bytes.readUInt32LE(4) + bytes.readUInt32LE(8);
}
