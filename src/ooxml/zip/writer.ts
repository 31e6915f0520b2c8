import type { ZipEntry } from "./entry.js";

const [LOCAL_HEADER_BYTES, DIRECTORY_HEADER_BYTES, END_BYTES] = [30, 46, 22];
const VERSION = 20;

const compressedSizeOf = ({ chunks }: ZipEntry): number => chunks.reduce((sum, chunk) => sum + chunk.length, 0);

const directorySizeOf = (entries: readonly ZipEntry[]): number =>
  entries.reduce((sum, { rawName }) => sum + DIRECTORY_HEADER_BYTES + rawName.length, 0);

/** The length of the archive that `writeZip` makes. */
export function zipSizeOf(entries: readonly ZipEntry[]): number {
  const localSizeOf = (entry: ZipEntry): number => LOCAL_HEADER_BYTES + entry.rawName.length + compressedSizeOf(entry);
  return entries.reduce((sum, entry) => sum + localSizeOf(entry), directorySizeOf(entries) + END_BYTES);
}

/** Joins compressed entries into an archive. The file limits keep it within plain, 32-bit ZIP. */
export function writeZip(entries: readonly ZipEntry[]): Uint8Array {
  const [size, directorySize] = [zipSizeOf(entries), directorySizeOf(entries)];
  const directoryStart = size - directorySize - END_BYTES;
  const file = Buffer.allocUnsafeSlow(size).fill(0, directoryStart);
  const view = new DataView(file.buffer);
  let local = 0;
  let central = directoryStart;
  for (const entry of entries) {
    view.setUint32(local, 0x04034b50, true);
    view.setUint16(local + 4, VERSION, true);
    view.setUint16(local + 6, entry.flags, true);
    view.setUint16(local + 8, entry.method, true);
    view.setUint32(local + 10, entry.modified, true);
    view.setUint32(local + 14, entry.crc, true);
    view.setUint32(local + 18, compressedSizeOf(entry), true);
    view.setUint32(local + 22, entry.size, true);
    view.setUint32(local + 26, entry.rawName.length, true);
    // The directory repeats the local header's fields, two bytes further in.
    view.setUint32(central, 0x02014b50, true);
    view.setUint16(central + 4, VERSION, true);
    file.copyWithin(central + 6, local + 4, local + LOCAL_HEADER_BYTES);
    view.setUint32(central + 42, local, true);
    file.set(entry.rawName, central + DIRECTORY_HEADER_BYTES);
    central += DIRECTORY_HEADER_BYTES + entry.rawName.length;
    local += LOCAL_HEADER_BYTES;
    for (const bytes of [entry.rawName, ...entry.chunks]) {
      file.set(bytes, local);
      local += bytes.length;
    }
  }
  view.setUint32(central, 0x06054b50, true);
  view.setUint16(central + 8, entries.length, true);
  view.setUint16(central + 10, entries.length, true);
  view.setUint32(central + 12, directorySize, true);
  view.setUint32(central + 16, directoryStart, true);
  return file;
}
