import type { ZipEntry } from "./entry.js";

/** Where the compressed data of an entry lies in its archive. */
export interface DataRange {
  /** The entry's place in the archive's directory. */
  readonly index: number;
  readonly start: number;
  readonly end: number;
}

/** The data of the entries that `readZip` found in this file, in file order. One that overlaps another is left out. */
export function dataRangesOf(file: Uint8Array, entries: readonly ZipEntry[]): DataRange[] {
  const ranges = entries.map(({ chunks }, index) => {
    const data = chunks[0] as Uint8Array;
    const start = data.byteOffset - file.byteOffset;
    return { index, start, end: start + data.length };
  });
  const apart: DataRange[] = [];
  for (const range of ranges.sort((a, b) => a.start - b.start)) {
    if (range.start >= (apart.at(-1)?.end ?? 0)) apart.push(range);
  }
  return apart;
}
