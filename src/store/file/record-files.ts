// Records' bytes. Small ones lie in the journal, and an update's large ones in a data file, which never changes.
import { randomBytes } from "node:crypto";
import path from "node:path";
import { crc32 } from "node:zlib";
import { DAMAGED, type Value } from "../store.js";
import { lengthOf, readAt, syncDirectory, unlessMissing, withFile, writeFile } from "./disk.js";
import { type FramePlace, JOURNAL, type RecordEntry, recordsOffset } from "./journal.js";

/** From this size, copying a record in each compaction would cost more than the two syncs of a new file. */
export const LARGE_BYTES = 256 * 1024;

/** Records to write. One that is damaged is stored as damaged. */
export type Records = ReadonlyMap<string, NonNullable<Value>>;

export interface Placed {
  readonly entries: RecordEntry[];
  /** What goes into the frame. */
  readonly small: Uint8Array[];
  /** The length of the data file, by its name, if there is one. */
  readonly sizes: ReadonlyMap<string, number>;
}

/** Gives each record its place, for a frame at this one, and makes the large ones durable. */
export async function placeRecords(
  directory: string,
  records: Records,
  frame: FramePlace,
  largeBytes: number,
): Promise<Placed> {
  const small = { file: JOURNAL, end: recordsOffset(frame), chunks: [] as Uint8Array[] };
  let large: typeof small | undefined;
  const placed = new Map<Uint8Array, [file: string, offset: number, length: number, checksum: number]>();
  const entries = [...records].map(([name, bytes]): RecordEntry => {
    // No bytes have this checksum.
    if (bytes === DAMAGED) return [name, JOURNAL, 0, 0, -1];
    let where = placed.get(bytes);
    if (!where) {
      let target = small;
      if (bytes.length >= largeBytes)
        target = large ??= { file: `data-${randomBytes(8).toString("hex")}`, end: 0, chunks: [] };
      where = [target.file, target.end, bytes.length, crc32(bytes)];
      placed.set(bytes, where);
      target.chunks.push(bytes);
      target.end += bytes.length;
    }
    return [name, ...where];
  });
  if (!large) return { entries, small: small.chunks, sizes: new Map() };
  await writeFile(path.join(directory, large.file), large.chunks);
  await syncDirectory(directory);
  return { entries, small: small.chunks, sizes: new Map([[large.file, lengthOf(large.chunks)]]) };
}

/** Reads records, by name. Two names for the same bytes get the same array. */
export async function readRecords(directory: string, entries: readonly RecordEntry[]): Promise<Records> {
  const records = new Map<string, NonNullable<Value>>(entries.map(([name]) => [name, DAMAGED]));
  for (const file of new Set(entries.map((entry) => entry[1]))) {
    const readAll = async (fd: number): Promise<void> => {
      const reads = new Map<string, Promise<Buffer>>();
      const readOne = async ([name, , offset, length, checksum]: RecordEntry): Promise<void> => {
        const read = reads.get(`${offset} ${length}`) ?? readAt(fd, offset, length);
        reads.set(`${offset} ${length}`, read);
        const bytes = await read;
        if (bytes.length === length && crc32(bytes) === checksum) records.set(name, bytes);
      };
      const all = entries.filter((entry) => entry[1] === file).map(readOne);
      // The descriptor must outlast every read, also when one fails.
      await Promise.allSettled(all);
      await Promise.all(all);
    };
    await unlessMissing(withFile(path.join(directory, file), "r", readAll));
  }
  return records;
}
