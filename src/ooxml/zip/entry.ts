import { crc32, deflateRawSync, inflateRawSync } from "node:zlib";
import { joined } from "../as-buffer.js";
import { damagedFile } from "../faults.js";

export const STORED = 0;
export const DEFLATED = 8;

/** One file of an archive, still compressed. */
export interface ZipEntry {
  readonly name: string;
  /** The name's bytes and the flag that says they are UTF-8, kept so that a name in any code page survives. */
  readonly rawName: Uint8Array;
  readonly flags: number;
  readonly method: number;
  /** The MS-DOS time and date. */
  readonly modified: number;
  readonly crc: number;
  readonly size: number;
  readonly chunks: readonly Uint8Array[];
  /** For an entry deflated in segments: the deflated and plain length of each. */
  readonly segmentTable?: readonly number[];
}

export const UTF8_NAME = 0x800;
const JANUARY_1980 = 0x00210000;

export function newEntry(name: string, bytes: Uint8Array): ZipEntry {
  const header = { name, rawName: Buffer.from(name), flags: UTF8_NAME, modified: JANUARY_1980 };
  return { ...header, method: STORED, crc: crc32(bytes), size: bytes.length, chunks: [bytes] };
}

export function deflatedEntry(name: string, bytes: Uint8Array): ZipEntry {
  return { ...newEntry(name, bytes), method: DEFLATED, chunks: [deflateRawSync(bytes)] };
}

/** Never inflates past the declared size, so a false size cannot get an archive past the limits. */
export function inflateEntry(entry: ZipEntry): Buffer {
  const data = joined(entry.chunks);
  let bytes = data;
  try {
    const room = Math.max(entry.size + 1, 64);
    if (entry.method !== STORED) bytes = inflateRawSync(data, { maxOutputLength: room, chunkSize: room });
  } catch {
    throw damagedFile(`${entry.name} cannot be decompressed, or is larger than the archive says`);
  }
  if (bytes.length !== entry.size || crc32(bytes) !== entry.crc) throw damagedFile(`${entry.name} fails its checksum`);
  return bytes;
}

/** A checksum can be forged, so the bytes decide. They are inflated only if they were compressed differently. */
export function haveSameBytes(a: ZipEntry, b: ZipEntry): boolean {
  if (a.size !== b.size || a.crc !== b.crc) return false;
  const isStoredAlike = a.method === b.method && joined(a.chunks).equals(joined(b.chunks));
  return isStoredAlike || inflateEntry(a).equals(inflateEntry(b));
}
