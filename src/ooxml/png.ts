import { crc32 } from "node:zlib";

export const PNG_SIGNATURE = Buffer.from("89504e470d0a1a0a", "hex");

export interface PngChunk {
  readonly type: string;
  readonly data: Buffer;
  /** With its length, type and checksum. */
  readonly bytes: Buffer;
}

/** The chunks of a PNG file, up to its end mark. It throws a `RangeError` if the file stops before that. */
export function* chunksOfPng(file: Buffer): Generator<PngChunk> {
  for (let at = PNG_SIGNATURE.length, type = ""; type !== "IEND"; ) {
    const end = at + 12 + file.readUInt32BE(at);
    type = file.toString("latin1", at + 4, at + 8);
    yield { type, data: file.subarray(at + 8, end - 4), bytes: file.subarray(at, end) };
    at = end;
  }
}

export function newPngChunk(type: string, data: Buffer): Buffer {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  bytes.writeUInt32BE(data.length);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}
