// Files to damage, and a disk that fails on demand. It needs no privilege, as it stands between the store and `fs`.
import fs from "node:fs";
import { dirname, join, relative } from "node:path";
import { onTestFinished, vi } from "vitest";
import { sessionName } from "../../src/store/keys.js";
import { scratchDirectory, storeWith } from "./fixtures.js";

export const storeIn = (dataDir, log?) => storeWith({ MORPH_DATA_DIR: dataDir }, log);

export const fileOf = (dataDir, key, name = "") => join(dataDir, "sessions", sessionName(key), name);

export const aLog = () => ({ info: vi.fn(), warn: vi.fn() });

export const isDamage = { code: "PERSIST_FAILED", detail: { cause: "damaged" } };

/** Every file's bytes, by its path in the directory. */
export function filesIn(directory): Map<string, Buffer> {
  const files = fs.readdirSync(directory, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => join(entry.parentPath, entry.name));
  return new Map(paths.map((path) => [relative(directory, path), fs.readFileSync(path)]));
}

export function directoryWith(files: Map<string, Buffer>): string {
  const directory = scratchDirectory();
  for (const [name, bytes] of files) {
    fs.mkdirSync(dirname(join(directory, name)), { recursive: true });
    fs.writeFileSync(join(directory, name), bytes);
  }
  return directory;
}

export function flipBit(file: string, bit: number) {
  const { atime, mtime } = fs.statSync(file);
  const bytes = fs.readFileSync(file);
  bytes[bit >>> 3] ^= 1 << (bit & 7);
  fs.writeFileSync(file, bytes);
  fs.utimesSync(file, atime, mtime);
}

/** Calls `before` ahead of each call that changes or syncs the disk, which it can fail by throwing. */
export function watchDisk(before: (call: string) => void): () => void {
  const calls = [
    ...["writev", "writevSync", "writeSync", "fdatasync", "fsync"].map((call) => [fs, call]),
    ...["rename", "unlink", "rm", "rmdir"].map((call) => [fs.promises, call]),
  ];
  const spies = calls.map(([owner, call]) => {
    const real = owner[call];
    const watched = (...values) => {
      before(call.replace("Sync", ""));
      return real(...values);
    };
    return vi.spyOn(owner, call).mockImplementation(owner === fs ? watched : async (...values) => watched(...values));
  });
  const stop = () => {
    for (const spy of spies) spy.mockRestore();
  };
  onTestFinished(stop);
  return stop;
}

export function failWith(code: string): never {
  throw Object.assign(new Error(`${code}: refused, /secret/path`), { code });
}

/**
 * What a crash at any point in some work could leave: the files before each call to the disk and at the end, and
 * between two of those, the change cut short, or with one sector missing.
 */
export async function crashesDuring(directory: string, work: () => Promise<unknown>) {
  const states = [];
  const stop = watchDisk(() => states.push(filesIn(directory)));
  await work();
  stop();
  states.push(filesIn(directory));
  return states.flatMap((state, index) => {
    const before = states[index - 1] ?? state;
    // A file that is new to a step came by a rename, which is atomic.
    const changed = [...state].filter(([name, bytes]) => before.has(name) && !bytes.equals(before.get(name)));
    if (before.size !== state.size) return [state];
    if (index > 0 && changed.length === 0) return [];
    const torn = changed.flatMap(([name, bytes]) =>
      tears(before.get(name), bytes).map((each) => new Map(state).set(name, each)),
    );
    return [...torn, state];
  });
}

function tears(before: Buffer, after: Buffer): Buffer[] {
  const old = Buffer.concat([before], after.length);
  const start = after.findIndex((byte, index) => byte !== old[index]);
  const end = after.findLastIndex((byte, index) => byte !== old[index]);
  // A disk writes a sector whole.
  if (start >>> 9 === end >>> 9) return [];
  const cuts = [
    start + 5,
    start + 16,
    ...[0.1, 0.6, 0.9].map((share) => Math.floor(start + share * (end - start))),
    end,
  ];
  return cuts.flatMap((cut) => {
    const holed = Buffer.from(after);
    old.copy(holed, cut & ~511, cut & ~511, (cut & ~511) + 512);
    return [Buffer.concat([after.subarray(0, cut), before.subarray(cut)]), holed];
  });
}
