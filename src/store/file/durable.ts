import fs from "node:fs";
import { rename } from "node:fs/promises";
import path from "node:path";
import { promisify } from "node:util";

// Opening and closing take microseconds, less than a trip to the thread pool. Whatever waits for the disk goes there.
const writev = promisify(fs.writev);
const fdatasync = promisify(fs.fdatasync);
const fsync = promisify(fs.fsync);
const { O_APPEND, O_CREAT, O_TRUNC, O_WRONLY } = fs.constants;

export const OWNER_ONLY_FILE = 0o600;
export const OWNER_ONLY_DIRECTORY = 0o700;

/** Writes over the start of a file. The blocks that it has are reused, so the file system has nothing to journal. */
export function overwrite(file: string, chunks: Uint8Array[]): Promise<void> {
  return writeInPlace(file, 0, chunks);
}

export function append(file: string, chunks: Uint8Array[]): Promise<void> {
  return writeInPlace(file, O_APPEND, chunks);
}

/** Replaces a file whole or not at all. */
export async function replaceFile(file: string, chunks: Uint8Array[]): Promise<void> {
  const incoming = path.join(path.dirname(file), "incoming");
  await write(incoming, O_TRUNC, chunks);
  await rename(incoming, file);
  await syncDirectory(path.dirname(file));
}

/** Makes the names in a directory durable. Windows has no such call. */
export async function syncDirectory(directory: string): Promise<void> {
  if (process.platform === "win32") return;
  const fd = fs.openSync(directory, "r");
  await fsync(fd).finally(() => fs.closeSync(fd));
}

/** Resolves to undefined where the file is missing, and passes on every other failure. */
export function unlessMissing<T>(work: Promise<T>): Promise<T | undefined> {
  return work.catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT") return undefined;
    throw error;
  });
}

async function writeInPlace(file: string, flags: number, chunks: Uint8Array[]): Promise<void> {
  const isNew = !fs.existsSync(file);
  await write(file, flags, chunks);
  if (isNew) await syncDirectory(path.dirname(file));
}

async function write(file: string, flags: number, chunks: Uint8Array[]): Promise<void> {
  const fd = fs.openSync(file, O_WRONLY | O_CREAT | flags, OWNER_ONLY_FILE);
  try {
    const { bytesWritten } = await writev(fd, chunks);
    if (bytesWritten < chunks.reduce((sum, chunk) => sum + chunk.length, 0)) throw new Error("ENOSPC: short write");
    await fdatasync(fd);
  } finally {
    fs.closeSync(fd);
  }
}
