import { MorphError } from "../../errors/morph-error.js";
import { asBuffer } from "../as-buffer.js";
import { damagedFile, oversizeFile } from "../faults.js";
import { FILE_LIMITS } from "../limits.js";
import { DEFLATED, STORED, UTF8_NAME, type ZipEntry } from "./entry.js";

// Offsets are those of PKWARE's APPNOTE, section 4.3.
const END_OF_DIRECTORY = Buffer.from("PK\x05\x06", "latin1");
const [LOCAL_HEADER, DIRECTORY_HEADER, ZIP64_LOCATOR] = [0x04034b50, 0x02014b50, 0x07064b50];
const IN_ZIP64_FIELD = 0xffffffff;

/** Lists an archive's entries without inflating or copying any. */
export function readZip(file: Buffer): ZipEntry[] {
  try {
    const entries = readDirectory(file);
    if (entries.reduce((sum, entry) => sum + entry.size, 0) > FILE_LIMITS.inflatedBytes) {
      throw oversizeFile("bytes once inflated", FILE_LIMITS.inflatedBytes);
    }
    if (entries.reduce((sum, entry) => sum + (entry.chunks[0]?.length ?? 0), 0) > file.length) {
      throw damagedFile("entries of its archive overlap");
    }
    return entries;
  } catch (error) {
    throw error instanceof RangeError
      ? damagedFile("its archive is cut off, or its directory points outside it")
      : error;
  }
}

function readDirectory(file: Buffer): ZipEntry[] {
  const end = file.lastIndexOf(END_OF_DIRECTORY);
  if (end < 0) throw damagedFile("its archive is cut off before the end");
  let count = file.readUInt16LE(end + 10);
  let at = file.readUInt32LE(end + 16);
  if (end >= 20 && file.readUInt32LE(end - 20) === ZIP64_LOCATOR) {
    const record = Number(file.readBigUInt64LE(end - 12));
    count = Number(file.readBigUInt64LE(record + 32));
    at = Number(file.readBigUInt64LE(record + 48));
  }
  const entries: ZipEntry[] = [];
  // A count that is too low would drop the last parts unseen, so the directory is read to its end.
  while (entries.length < count || (at < end && file.readUInt32LE(at) === DIRECTORY_HEADER)) {
    if (Math.max(count, entries.length + 1) > FILE_LIMITS.entries)
      throw oversizeFile("archive entries", FILE_LIMITS.entries);
    if (file.readUInt32LE(at) !== DIRECTORY_HEADER)
      throw damagedFile("its archive is cut off, or its directory is unreadable");
    const nameEnd = at + 46 + file.readUInt16LE(at + 28);
    const extraEnd = nameEnd + file.readUInt16LE(at + 30);
    entries.push(readEntry(file, at, file.subarray(at + 46, nameEnd), file.subarray(nameEnd, extraEnd)));
    at = extraEnd + file.readUInt16LE(at + 32);
  }
  return entries;
}

function readEntry(file: Buffer, at: number, rawName: Buffer, extra: Buffer): ZipEntry {
  const name = rawName.toString();
  const flags = file.readUInt16LE(at + 8);
  const method = file.readUInt16LE(at + 10);
  if (flags & 1) throw new MorphError("ENCRYPTED_DOC", "The file is a password-protected archive.");
  if (method !== STORED && method !== DEFLATED)
    throw damagedFile(`${name} uses a compression method that Word does not`);
  let wide = 0;
  const read = (offset: number): number => {
    const value = file.readUInt32LE(at + offset);
    return value === IN_ZIP64_FIELD ? Number(zip64Field(extra).readBigUInt64LE(8 * wide++)) : value;
  };
  const [size, compressedSize, header] = [read(24), read(20), read(42)];
  if (file.readUInt32LE(header) !== LOCAL_HEADER) throw damagedFile(`${name} is not where its archive says`);
  const start = header + 30 + file.readUInt16LE(header + 26) + file.readUInt16LE(header + 28);
  if (start + compressedSize > file.length) throw damagedFile(`its archive is cut off inside ${name}`);
  return {
    name,
    rawName,
    flags: flags & UTF8_NAME,
    method,
    modified: file.readUInt32LE(at + 12),
    crc: file.readUInt32LE(at + 16),
    size,
    chunks: [file.subarray(start, start + compressedSize)],
  };
}

function zip64Field(extra: Buffer): Buffer {
  let at = 0;
  while (extra.readUInt16LE(at) !== 1) at += 4 + extra.readUInt16LE(at + 2);
  return extra.subarray(at + 4);
}

/** The entries of a file that may be damaged, or undefined if they cannot be listed. */
export function entriesIfReadable(file: Uint8Array): ZipEntry[] | undefined {
  try {
    return readZip(asBuffer(file));
  } catch {
    return undefined;
  }
}
