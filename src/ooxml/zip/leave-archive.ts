import { packed } from "../memory.js";
import type { ZipEntry } from "./entry.js";

/** Copying is worth it where no more than this share of the archive is still needed. */
const NEEDED_SHARE = 0.75;

/** For each entry, an equal one that no longer keeps the archive which they were read from. None if little would be freed. */
export function copiesOutsideArchive(entries: readonly ZipEntry[]): Map<ZipEntry, ZipEntry> {
  const archive = entries[0]?.rawName.buffer;
  const needed = entries
    .flatMap(({ rawName, chunks }) => [rawName, ...chunks])
    .filter(({ buffer }) => buffer === archive);
  if (needed.reduce((sum, { length }) => sum + length, 0) >= NEEDED_SHARE * (archive?.byteLength ?? 0))
    return new Map();
  const copies = new Map(packed(needed).map((copy, at) => [needed[at], copy]));
  const moved = (bytes: Uint8Array): Uint8Array => copies.get(bytes) ?? bytes;
  return new Map(
    entries.map((entry) => [entry, { ...entry, rawName: moved(entry.rawName), chunks: entry.chunks.map(moved) }]),
  );
}
