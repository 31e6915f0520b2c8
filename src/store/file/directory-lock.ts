import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, readdir, realpath, rm, symlink } from "node:fs/promises";
import net from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { digest } from "../keys.js";

const LOCK_FILE = /^lock-[0-9a-f]{12}$/;

/**
 * Claims a directory for this process, and returns the function that gives it up, or undefined if another process has
 * it. The claim is a listening socket: unlike a file with a process id, it ends with its process however that dies,
 * and it is seen from other containers. It throws if the directory is free but cannot be written.
 */
export async function lockDirectory(directory: string): Promise<(() => Promise<void>) | undefined> {
  const server = net.createServer((socket) => socket.destroy()).unref();
  if (process.platform === "win32") {
    server.listen(`\\\\.\\pipe\\morph-${digest(await realpath(directory))}`);
    return once(server, "listening").then(
      () => async () => void server.close(),
      () => undefined,
    );
  }

  const own = `lock-${randomBytes(6).toString("hex")}`;
  const removeLock = (file: string): Promise<void> => rm(path.join(directory, file)).catch(() => undefined);
  const unlock = async (): Promise<void> => {
    server.close();
    await removeLock(own);
  };
  // Each process listens first and looks second, so of two that start together at least one sees the other.
  const isTaken = await withShortPath(directory, async (short) => {
    const failure = await once(server.listen(path.join(short, own)), "listening").then(
      () => undefined,
      (error: Error) => error,
    );
    const others = (await readdir(directory)).filter((file) => LOCK_FILE.test(file) && file !== own);
    const alive = await Promise.all(others.map((file) => isListening(path.join(short, file))));
    if (alive.includes(true)) return true;
    if (failure) throw failure;
    await Promise.all(others.map(removeLock));
    return false;
  });
  if (!isTaken) return unlock;
  await unlock();
  return undefined;
}

async function isListening(socketPath: string): Promise<boolean> {
  const socket = net.connect(socketPath);
  try {
    await once(socket, "connect");
    return true;
  } catch (error) {
    return !["ECONNREFUSED", "ENOENT"].includes((error as NodeJS.ErrnoException).code ?? "");
  } finally {
    socket.destroy();
  }
}

/** A socket's path may have only about 100 bytes, so a deep directory is reached through a link. */
async function withShortPath<T>(directory: string, work: (short: string) => Promise<T>): Promise<T> {
  if (Buffer.byteLength(directory) < 80) return work(directory);
  const holder = await mkdtemp(path.join(tmpdir(), "morph-"));
  try {
    await symlink(directory, path.join(holder, "d"));
    return await work(path.join(holder, "d"));
  } finally {
    await rm(holder, { recursive: true });
  }
}
