// Opening, closing and copying a few pages take microseconds, less than a trip to the thread pool. Reads of records,
// large writes and syncs go there.
import fs from "node:fs";

const OWNER_ONLY_FILE = 0o600;
export const OWNER_ONLY_DIRECTORY = 0o700;

const QUICK_BYTES = 64 * 1024;

export const lengthOf = (chunks: readonly Uint8Array[]): number => chunks.reduce((sum, { length }) => sum + length, 0);

export async function withFile<T>(file: string, flags: string, work: (fd: number) => Promise<T>): Promise<T> {
  const fd = fs.openSync(file, flags, OWNER_ONLY_FILE);
  try {
    return await work(fd);
  } finally {
    fs.closeSync(fd);
  }
}

export function withFileSync<T>(file: string, flags: string, work: (fd: number) => T): T {
  const fd = fs.openSync(file, flags, OWNER_ONLY_FILE);
  try {
    return work(fd);
  } finally {
    fs.closeSync(fd);
  }
}

/** Fewer bytes come back where the file ends early. */
export async function readAt(fd: number, offset: number, length: number): Promise<Buffer> {
  const bytes = Buffer.allocUnsafeSlow(length);
  return bytes.subarray(0, await called<number>((done) => fs.read(fd, bytes, 0, length, offset, done)));
}

export function readAtSync(fd: number, offset: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, fs.readSync(fd, bytes, 0, length, offset));
}

/** Writes the chunks, and as much of the padding as there is room for. Resolves to how many bytes that made. */
export async function writeAt(fd: number, offset: number, chunks: Uint8Array[], padding?: Uint8Array): Promise<number> {
  const all = padding ? [...chunks, padding] : chunks;
  const written =
    lengthOf(all) <= QUICK_BYTES
      ? fs.writevSync(fd, all, offset)
      : await called<number>((done) => fs.writev(fd, all, offset, done));
  if (written < lengthOf(chunks)) throw new Error("ENOSPC: short write");
  return written;
}

export const syncData = (fd: number): Promise<void> => called((done) => fs.fdatasync(fd, done));

/** Writes a file and syncs its content, but not its name. One that fails is removed, to give its room back. */
export async function writeFile(file: string, chunks: Uint8Array[]): Promise<void> {
  try {
    await withFile(file, "w", (fd) => writeAt(fd, 0, chunks).then(() => syncData(fd)));
  } catch (error) {
    await removeUnused(file);
    throw error;
  }
}

/** False if it was there already. A recursive `mkdir` would report a full or read-only disk as ENOENT. */
export function makeDirectory(directory: string): boolean {
  if (fs.existsSync(directory)) return false;
  fs.mkdirSync(directory, OWNER_ONLY_DIRECTORY);
  return true;
}

/** Makes the names in a directory durable. Windows has no such call. */
export async function syncDirectory(directory: string): Promise<void> {
  if (process.platform !== "win32") await withFile(directory, "r", (fd) => called((done) => fs.fsync(fd, done)));
}

/** Removes a file that nothing needs. If that fails, the file only takes room. */
export const removeUnused = (file: string): Promise<void> => fs.promises.unlink(file).catch(() => undefined);

export const isMissing = (error: unknown): boolean =>
  ["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "");

/** Resolves to undefined where the file is missing, and passes on every other failure. */
export function unlessMissing<T>(work: Promise<T>): Promise<T | undefined> {
  return work.catch((error) => {
    if (isMissing(error)) return undefined;
    throw error;
  });
}

function called<T = void>(call: (done: (error: Error | null, result?: T) => void) => void): Promise<T> {
  return new Promise((resolve, reject) => call((error, result) => (error ? reject(error) : resolve(result as T))));
}
