import { constants, crc32, deflateRawSync, inflateRawSync } from "node:zlib";
import { joined } from "./as-buffer.js";
import type { Source } from "./element.js";
import { packed } from "./memory.js";
import { crcShift, joinCrc } from "./zip/crc.js";
import { DEFLATED, type ZipEntry } from "./zip/entry.js";

/** Smaller segments make a write faster and the file larger. */
export const SEGMENT_BYTES = 16 * 1024;
const OPEN_ENDED = { finishFlush: constants.Z_SYNC_FLUSH };
const FINAL_BLOCK = deflateRawSync(Buffer.alloc(0));

/** A stretch of a part that is deflated by itself, so that a write recompresses only what it touched. */
export class Segment implements Source {
  readonly length: number;
  readonly crc: number;
  readonly shift: number;
  isTouched = false;
  #plain: Buffer | undefined;
  #deflated: Uint8Array | undefined;

  constructor(plain: Buffer, deflated?: Uint8Array) {
    this.length = plain.length;
    this.crc = crc32(plain) | 0;
    this.shift = crcShift(plain.length);
    this.#plain = plain;
    this.#deflated = deflated;
  }

  get bytes(): Buffer {
    this.#plain ??= inflateRawSync(this.deflated, { ...OPEN_ENDED, chunkSize: this.length + 64 });
    return this.#plain;
  }

  get deflated(): Uint8Array {
    // Copied, as zlib returns a view that would pin its whole work buffer.
    this.#deflated ??= new Uint8Array(deflateRawSync(this.bytes, { ...OPEN_ENDED, level: 3 }));
    return this.#deflated;
  }

  get isDeflated(): boolean {
    return this.#deflated !== undefined;
  }

  get isInflated(): boolean {
    return this.#plain !== undefined;
  }

  get retainedBytes(): number {
    return (this.#plain?.length ?? 0) + (this.#deflated?.length ?? 0);
  }

  /** Moves the deflated bytes of segments into one buffer. */
  static pack(segments: readonly Segment[]): void {
    const copies = packed(segments.map(({ deflated }) => deflated));
    for (const [at, segment] of segments.entries()) segment.#deflated = copies[at];
  }

  /** Deflates it, and lets go of the plain bytes. */
  compress(): void {
    if (this.deflated) this.releasePlainBytes();
  }

  /** Keeps only the deflated bytes, if there are any yet. */
  releasePlainBytes(): void {
    if (this.#deflated) this.#plain = undefined;
  }
}

/** Each segment ends on a byte boundary without ending the stream, so together they are one deflate stream. */
export function joinSegments(entry: ZipEntry, segments: readonly Segment[]): ZipEntry {
  const chunks: Uint8Array[] = [];
  const segmentTable: number[] = [];
  let crc = 0;
  let size = 0;
  for (const segment of segments) {
    chunks.push(segment.deflated);
    segmentTable.push(segment.deflated.length, segment.length);
    crc = joinCrc(crc, segment.crc, segment.shift);
    size += segment.length;
  }
  chunks.push(FINAL_BLOCK);
  return { ...entry, method: DEFLATED, crc, size, chunks, segmentTable };
}

/** The plain length and deflated bytes of each segment of an entry that was saved in segments. */
export function storedSegments({ chunks, segmentTable = [] }: ZipEntry): { length: number; deflated: Uint8Array }[] {
  const stream = joined(chunks);
  const segments = [];
  for (let i = 0, at = 0; i < segmentTable.length; i += 2) {
    const end = at + (segmentTable[i] as number);
    segments.push({ length: segmentTable[i + 1] as number, deflated: stream.subarray(at, end) });
    at = end;
  }
  return segments;
}
