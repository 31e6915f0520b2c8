// The layout of a session's journal: a status of one sector, then a frame for each change, then zeros. A frame is its
// two lengths, its small records, and its summary. All but the records are stored twice, each copy with a checksum.
import { randomInt } from "node:crypto";
import { crc32 } from "node:zlib";
import { damaged, unknownFormat } from "../failure.js";
import type { Meta } from "../meta.js";
import type { Head } from "../store.js";
import { lengthOf, readAtSync } from "./disk.js";

export const JOURNAL = "journal";

/** A record's name, and where its bytes are. */
export type RecordEntry = readonly [name: string, file: string, offset: number, length: number, checksum: number];

/**
 * Where a frame starts, and the random number that its checksums start from. Each frame gives the next one's, so
 * neither a record's content nor what is left of a torn write can pass for a frame.
 */
export type FramePlace = readonly [offset: number, seed: number];

/** It is written after each sync and is not synced itself, so it may lag behind the frames, but never leads them. */
export interface JournalStatus {
  /** The latest frame that lists every record. */
  readonly index: FramePlace;
  /** The latest update that was acknowledged. Up to here, whatever cannot be read is damage and no torn write. */
  readonly latest: FramePlace;
  readonly expiresAt: number;
  /** Set until the journal's own name is known to be durable. */
  readonly isNew?: boolean;
}

export interface Summary {
  /** A discard has none. */
  readonly head?: Head;
  readonly put: readonly RecordEntry[];
  readonly remove: readonly string[];
}

export interface Replayed {
  readonly meta: Meta;
  /** As it would be if it did not lag. */
  readonly status: JournalStatus;
  /** Whether the journal holds more than is known to be durable. */
  readonly needsSync: boolean;
  readonly summaries: readonly Summary[];
  readonly end: FramePlace;
  /** Whether something has only one good copy. */
  readonly hasBadCopy: boolean;
  /** Whether that was acknowledged, so that no torn write explains it. */
  readonly hasDamagedCopy: boolean;
}

const CHECKSUM_BYTES = 4;
const LENGTHS_BYTES = 8;
const STATUS_BYTES = 252;

const storedLength = (length: number): number => 2 * (CHECKSUM_BYTES + length);
const newSeed = (): number => randomInt(2 ** 32);

export const firstPlace = (): FramePlace => [storedLength(STATUS_BYTES), newSeed()];

/** Where the records of a frame at this place start. */
export const recordsOffset = ([offset]: FramePlace): number => offset + storedLength(LENGTHS_BYTES);

export function encodeStatus(status: JournalStatus): Buffer {
  return twice(Buffer.from(JSON.stringify({ ...status, format: 2 }).padEnd(STATUS_BYTES)), 0);
}

export function encodeFrame(
  place: FramePlace,
  records: Uint8Array[],
  summary: Summary,
): { chunks: Uint8Array[]; end: FramePlace } {
  const [offset, seed] = place;
  const nextSeed = newSeed();
  const json = Buffer.from(JSON.stringify({ ...summary, nextSeed }));
  const lengths = Buffer.alloc(LENGTHS_BYTES);
  lengths.writeUInt32LE(lengthOf(records), 0);
  lengths.writeUInt32LE(json.length, 4);
  const chunks = [twice(lengths, seed), ...records, twice(json, seed)];
  return { chunks, end: [offset + lengthOf(chunks), nextSeed] };
}

/** Reads an open journal, but not its records. */
export class JournalReader {
  readonly #fd: number;
  #hasBadCopy = false;

  constructor(fd: number) {
    this.#fd = fd;
  }

  status(): JournalStatus | undefined {
    const json = this.#either([0, 0], STATUS_BYTES);
    const status = json && (JSON.parse(json.toString()) as JournalStatus & { format: number });
    if (status && status.format !== 2) throw unknownFormat(status.format);
    return status;
  }

  /** Reads the frames from one that the status names. It leaves out a torn write, and throws on damage. */
  replay(from: "index" | "latest"): Replayed {
    const stored = this.status();
    if (!stored) throw damaged("The start of the session's journal");
    let { latest, expiresAt } = stored;
    let meta: Meta | undefined;
    let end = stored[from];
    let hasDamagedCopy = false;
    const summaries: Summary[] = [];
    for (let frame = this.#frame(end); frame; frame = this.#frame(end)) {
      const { head, put } = frame.summary;
      if (end[0] <= stored.latest[0]) hasDamagedCopy = this.#hasBadCopy;
      if (head && end[0] > stored.latest[0]) {
        if (!this.#hasRecords(end, put)) break;
        [latest, expiresAt] = [end, head.expiresAt];
      }
      meta = head?.meta ?? meta;
      summaries.push(frame.summary);
      end = frame.end;
    }
    if (!meta || end[0] <= stored.latest[0]) throw damaged("An acknowledged update in the session's journal");
    if (meta.format !== 2) throw unknownFormat(meta.format);
    const needsSync = stored.isNew === true || latest !== stored.latest;
    const status = { index: stored.index, latest, expiresAt };
    return { meta, status, needsSync, summaries, end, hasBadCopy: this.#hasBadCopy, hasDamagedCopy };
  }

  #frame(place: FramePlace): { summary: Summary; end: FramePlace } | undefined {
    const lengths = this.#either(place, LENGTHS_BYTES);
    if (!lengths) return undefined;
    const jsonOffset = recordsOffset(place) + lengths.readUInt32LE(0);
    const json = this.#either([jsonOffset, place[1]], lengths.readUInt32LE(4));
    if (!json) return undefined;
    const summary = JSON.parse(json.toString()) as Summary & { nextSeed: number };
    return { summary, end: [jsonOffset + storedLength(json.length), summary.nextSeed] };
  }

  /** Whether the records inside a frame are whole. Those in other files were synced before it was written. */
  #hasRecords([start]: FramePlace, put: readonly RecordEntry[]): boolean {
    return put.every(
      ([, file, offset, length, checksum]) =>
        file !== JOURNAL || offset < start || crc32(readAtSync(this.#fd, offset, length)) === checksum,
    );
  }

  /** The first good copy of something that is stored twice. */
  #either([offset, seed]: FramePlace, length: number): Buffer | undefined {
    const size = CHECKSUM_BYTES + length;
    const both = readAtSync(this.#fd, offset, 2 * size);
    const good = [both.subarray(0, size), both.subarray(size)].filter(
      (copy) => copy.length === size && copy.readUInt32LE() === crc32(copy.subarray(CHECKSUM_BYTES), seed),
    );
    this.#hasBadCopy ||= good.length === 1;
    return good[0]?.subarray(CHECKSUM_BYTES);
  }
}

function twice(bytes: Uint8Array, seed: number): Buffer {
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32LE(crc32(bytes, seed));
  return Buffer.concat([checksum, bytes, checksum, bytes]);
}
