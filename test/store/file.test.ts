import fs from "node:fs";
import net from "node:net";
import { join } from "node:path";
import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { CHECKPOINT, DAMAGED, UPLOAD } from "../../src/store/store.js";
import {
  aLog,
  crashesDuring,
  directoryWith,
  failWith,
  fileOf,
  filesIn,
  flipBit,
  isDamage,
  storeIn,
  watchDisk,
} from "./disk.js";
import { anUpdate, anUpload, scratchDirectory, text, textsOf } from "./fixtures.js";

const LARGE = 300_000;
const DAY = 86_400_000;

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

/** Uploads, makes an update for each set of records, and closes the store. */
async function history(puts, fields = {}) {
  const directory = scratchDirectory();
  const store = await storeIn(directory);
  let last = anUpload("uploaded", fields);
  await store.update(last);
  for (const put of puts) {
    last = anUpdate(last, put);
    await store.update(last);
  }
  await store.close();
  return { directory, last, journal: fileOf(directory, last.meta, "journal") };
}

const bytesIn = (directory) => [...filesIn(directory).values()].reduce((sum, { length }) => sum + length, 0);
const usedLength = (bytes) => bytes.findLastIndex(Boolean) + 1;

/** Replaces one record over and over, until the journal has been rewritten. */
async function untilCompacted(store, directory, before) {
  const inode = () => fs.statSync(fileOf(directory, before.meta, "journal")).ino;
  let last = before;
  for (const first = inode(); inode() === first; await store.read(last.meta, [])) {
    last = anUpdate(last, { filler: "f".repeat(200_000) });
    await store.update(last);
  }
  return last;
}

describe("cost", () => {
  test("a commit takes one sync, a discard none, and an upload three, with its file written once", async () => {
    const directory = scratchDirectory();
    const store = await storeIn(directory);
    const syncsOf = async (work) => {
      const calls = [];
      const stop = watchDisk((call) => calls.push(call));
      await work().finally(stop);
      return calls.filter((call) => call.endsWith("sync")).length;
    };
    const upload = anUpload("u".repeat(LARGE));
    expect(await syncsOf(() => store.update(upload))).toBe(3);
    expect(bytesIn(directory)).toBeLessThan(LARGE + 4000);
    const commit = anUpdate(upload, { "receipt:a": "answer" });
    expect(await syncsOf(() => store.update(commit))).toBe(1);
    expect(await syncsOf(() => store.discard(commit.meta, "receipt:a", "ans"))).toBe(0);
    const again = anUpdate(commit, {
      "piece:a": "a".repeat(LARGE),
      "piece:b": "b".repeat(LARGE),
      [UPLOAD]: "c".repeat(LARGE),
    });
    expect(await syncsOf(() => store.update(again))).toBe(3);
  });

  test("a restart finds every record and discard of 1,000 commits, and reads few of their bytes", async () => {
    const puts = Array.from({ length: 1000 }, (_, n) => ({ [`commit:${n}`]: `${n}`.padEnd(8000) }));
    const { directory, last } = await history(puts);
    const store = await storeIn(directory);
    const reads = [vi.spyOn(fs, "readSync"), vi.spyOn(fs, "read")];
    expect(await textsOf(store, last.meta, CHECKPOINT)).toEqual(["uploaded"]);
    expect(reads.flatMap((spy) => spy.mock.calls).reduce((sum, call) => sum + call[3], 0)).toBeLessThan(400_000);
    await store.discard(last.meta, "commit:0", "0");
    await store.close();
    const found = await textsOf(await storeIn(directory), last.meta, ...puts.flatMap(Object.keys));
    expect(found).toEqual(puts.flatMap(Object.values).with(0, undefined));
  });

  test("a session takes bounded room however many writes it has had (W23)", async () => {
    const { directory, last: first } = await history([{ kept: "k".repeat(LARGE), dropped: "d".repeat(9 * LARGE) }]);
    const store = await storeIn(directory);
    let last = first;
    for (let n = 0; n < 200; n++) {
      const checkpoint = n % 20 === 0 ? { [CHECKPOINT]: `${n}`.padEnd(LARGE) } : {};
      last = anUpdate(last, { small: `${n}`.padEnd(50_000), ...checkpoint }, { remove: ["dropped"] });
      await store.update(last);
    }
    await store.close();
    expect(bytesIn(directory)).toBeLessThan(8 * LARGE);
    const found = await textsOf(await storeIn(directory), last.meta, "kept", "small", CHECKPOINT, "dropped");
    expect(found.map((each) => each?.slice(0, 3))).toEqual(["kkk", "199", "180", undefined]);
  });

  test("a page opens only its own sessions, once the first has been listed", async () => {
    const directory = scratchDirectory();
    const store = await storeIn(directory);
    const ids = Array.from({ length: 100 }, (_, n) => `id ${100 + n}`);
    await Promise.all(ids.map((sessionId) => store.update(anUpload("x", { sessionId }))));
    await store.close();
    const restarted = await storeIn(directory);
    expect((await restarted.list("")).map(({ meta }) => meta.sessionId)).toEqual(ids);
    const open = vi.spyOn(fs, "openSync");
    expect(await restarted.list("", { after: ids[50], limit: 5 })).toHaveLength(5);
    expect(open).toHaveBeenCalledTimes(5);
  });
});

describe("a crash", () => {
  const names = ["one", "two", "large", "filler"];

  /** Opens what each crash left. Returns the outcomes in order, having checked that each session goes on. */
  async function outcomes(crashes, key) {
    const seen = [];
    for (const files of crashes) {
      const [directory, log] = [directoryWith(files), aLog()];
      const store = await storeIn(directory, log);
      const found = await store.read(key, names);
      const next = found ? anUpdate(found, { next: "next" }) : anUpload("next", key);
      expect(await store.update(next)).toBe(true);
      await store.close();
      const restarted = await storeIn(directory, log);
      const after = await restarted.read(key, names);
      await restarted.close();
      expect(after.meta).toEqual(next.meta);
      expect(after.values.map(text)).toEqual(names.map((_, index) => text(found?.values[index])));
      expect(log.warn).not.toHaveBeenCalled();
      seen.push(found && `${found.meta.sequence}: ${found.values.map((value) => value?.length ?? "-").join(" ")}`);
    }
    return [...new Set(seen)];
  }

  test("in an upload leaves the whole session or none", async () => {
    const directory = scratchDirectory();
    const store = await storeIn(directory);
    const upload = anUpload("u".repeat(5000), { sessionId: "new" });
    const crashes = await crashesDuring(directory, () => store.update(upload));
    expect(await outcomes(crashes, { tenant: "", sessionId: "new" })).toEqual([undefined, "0: - - - -"]);
  });

  test.each([10, LARGE])("in an update leaves it whole or the one before, silently (%i bytes)", async (length) => {
    const { directory, last } = await history([{ one: "1", large: "l".repeat(LARGE) }]);
    const store = await storeIn(directory);
    const update = anUpdate(last, { two: "2".repeat(4000), large: "L".repeat(length) }, { remove: ["one"] });
    const crashes = await crashesDuring(directory, () => store.update(update));
    expect(crashes.length).toBeGreaterThan(12);
    expect(await outcomes(crashes, last.meta)).toEqual([`1: 1 - ${LARGE} -`, `2: - 4000 ${length} -`]);
  });

  test("in a compaction loses nothing", async () => {
    const { directory, last } = await history([
      { one: "1", large: "l".repeat(LARGE), two: "2".repeat(9 * LARGE) },
      { two: "2" },
    ]);
    const store = await storeIn(directory);
    const update = anUpdate(last);
    const crashes = await crashesDuring(directory, () => store.update(update).then(() => store.close()));
    expect(bytesIn(directory)).toBeLessThan(2 * LARGE);
    expect(await outcomes(crashes, last.meta)).toEqual([2, 3].map((sequence) => `${sequence}: 1 1 ${LARGE} -`));
  });

  test("in a delete leaves the whole session or none, and the sweep clears the rest", async () => {
    const { directory, last } = await history([{ large: "l".repeat(LARGE) }]);
    const store = await storeIn(directory);
    const crashes = await crashesDuring(directory, () => store.delete(last.meta));
    const key = { tenant: "", sessionId: last.meta.sessionId };
    expect(await outcomes(crashes, key)).toEqual([`1: - - ${LARGE} -`, undefined]);
    const halfDeleted = directoryWith(crashes[1]);
    await (await storeIn(halfDeleted)).sweep();
    expect(fs.readdirSync(join(halfDeleted, "sessions"))).toEqual([]);
  });
});

describe("damage", () => {
  const puts = [{ one: "1".repeat(300), large: "l".repeat(LARGE) }, { two: "2".repeat(300) }];
  const whole = { [UPLOAD]: "uploaded", ...puts[0], ...puts[1] };

  test("by a flipped bit in any file spoils one record at most, and is logged once", async () => {
    const { directory, last, journal } = await history(puts);
    const [data] = fs.readdirSync(fileOf(directory, last.meta)).filter((file) => file !== "journal");
    const bytes = fs.readFileSync(journal);
    const newest = bytes.indexOf(puts[1].two);
    const bitsIn = (file, from, to, numRuns) =>
      fc
        .sample(fc.noBias(fc.integer({ min: 8 * from, max: 8 * to - 1 })), { seed: 3, numRuns })
        .map((bit) => [file, bit]);
    const spoiled = new Set();
    for (const [file, bit] of [
      ...bitsIn(journal, 0, newest, 60),
      ...bitsIn(journal, newest - 24, newest, 20),
      ...bitsIn(journal, newest, usedLength(bytes), 60),
      ...bitsIn(fileOf(directory, last.meta, data), 0, LARGE, 3),
    ]) {
      flipBit(file, bit);
      const log = aLog();
      const store = await storeIn(directory, log);
      await store.read(last.meta, Object.keys(whole));
      const { meta, values } = await store.read(last.meta, Object.keys(whole));
      await store.close();
      flipBit(file, bit);
      const bad = Object.keys(whole).filter((_, index) => values[index] === DAMAGED);
      expect(meta).toEqual(last.meta);
      expect(values.map(text)).toEqual(
        Object.entries(whole).map(([name, value]) => (name === bad[0] ? DAMAGED : value)),
      );
      expect(log.warn).toHaveBeenCalledTimes(1);
      spoiled.add(bad[0]);
    }
    expect([...spoiled]).toEqual(expect.arrayContaining([undefined, "one", "two", "large"]));
  });

  test("by a journal that is cut short or zeroed is never an expiry or an older state (W13)", async () => {
    const { directory, last, journal } = await history(puts);
    const bytes = fs.readFileSync(journal);
    const newest = bytes.indexOf(puts[1].two);
    for (const cut of [0, 100, 512, 2000, newest - 24, newest, newest + 400]) {
      for (const length of [cut, bytes.length]) {
        fs.writeFileSync(journal, Buffer.concat([bytes.subarray(0, cut)], length));
        const store = await storeIn(directory);
        await expect(store.read(last.meta, [])).rejects.toMatchObject(isDamage);
        await store.close();
      }
    }
  });

  test("stays damage through a compaction, until the record is put again", async () => {
    const { directory, last, journal } = await history(puts);
    flipBit(journal, 8 * fs.readFileSync(journal).indexOf(puts[1].two));
    const store = await storeIn(directory);
    const compacted = await untilCompacted(store, directory, last);
    await store.close();
    const restarted = await storeIn(directory);
    expect(await textsOf(restarted, last.meta, "one", "two")).toEqual([whole.one, DAMAGED]);
    await restarted.update(anUpdate(compacted, { two: "mended" }));
    expect(await textsOf(restarted, last.meta, "two")).toEqual(["mended"]);
  });

  test.each([
    { cut: 600, goneAfter: 8 },
    { cut: 0, goneAfter: 31 },
  ])("hides no other session, and is swept only after any expiry that it may have", async ({ cut, goneAfter }) => {
    const { directory, last, journal } = await history(puts, { ttlSeconds: 7 * 86_400 });
    fs.truncateSync(journal, cut);
    const log = aLog();
    const store = await storeIn(directory, log);
    await store.update(anUpload("other", { sessionId: "other" }));
    expect((await store.list("")).map(({ meta }) => meta.sessionId)).toEqual(["other"]);
    expect(await store.delete(last.meta, last.meta.stamp).catch((error) => error)).toMatchObject(isDamage);
    vi.setSystemTime(Date.now() + (goneAfter - 2) * DAY);
    await store.sweep();
    expect(fs.existsSync(journal)).toBe(true);
    expect(log.warn).toHaveBeenCalledTimes(1);
    vi.setSystemTime(Date.now() + 2 * DAY);
    await store.sweep();
    expect(fs.existsSync(journal)).toBe(false);
  });

  test("does not keep a session from being deleted", async () => {
    const { directory, last, journal } = await history(puts);
    fs.truncateSync(journal, 600);
    const store = await storeIn(directory);
    expect(await store.delete(last.meta)).toBe(true);
    expect(await store.read(last.meta, [])).toBeUndefined();
  });
});

describe("a disk that refuses", () => {
  test.each([
    ["ENOSPC", "writev", 10],
    ["ENOSPC", "writev", LARGE],
    ["EIO", "fdatasync", 10],
    ["EIO", "fsync", LARGE],
  ])("with %s in %s fails an update, names no path, loses nothing and recovers", async (code, failing, length) => {
    const { directory, last } = await history([{ one: "1" }]);
    const store = await storeIn(directory);
    const update = anUpdate(last, { one: "2".repeat(length) });
    const mend = watchDisk((call) => call === failing && failWith(code));
    await expect(store.update(update)).rejects.toMatchObject({
      message: `The session store is unavailable (${code}).`,
    });
    if (failing === "writev") await expect(store.ping()).rejects.toMatchObject({ detail: { cause: code } });
    expect(await textsOf(store, last.meta, "one")).toEqual(["1"]);
    expect(fs.readdirSync(fileOf(directory, last.meta))).toEqual(["journal"]);
    mend();
    await store.ping();
    expect(await store.update(update)).toBe(true);
  });

  test("every write from the start serves reads without renewing, and is claimed once it takes them", async () => {
    const { directory, last } = await history([{ one: "1" }]);
    const before = filesIn(directory);
    const listen = vi.spyOn(net.Server.prototype, "listen").mockImplementation(function () {
      process.nextTick(() => this.emit("error", Object.assign(new Error("listen EROFS"), { code: "EROFS" })));
      return this;
    });
    const store = await storeIn(directory);
    const [{ expiresAt }] = await store.list("");
    expect(await store.read(last.meta, ["one"], { renew: true })).toMatchObject({
      expiresAt,
      values: [Buffer.from("1")],
    });
    for (const write of [
      () => store.ping(),
      () => store.update(anUpdate(last)),
      () => store.update(anUpload("new")),
      () => store.delete(last.meta),
    ])
      await expect(write()).rejects.toMatchObject({ detail: { cause: "EROFS" } });
    expect(filesIn(directory)).toEqual(before);
    listen.mockRestore();
    expect(await store.update(anUpdate(last))).toBe(true);
    await expect(storeIn(directory)).rejects.toThrow(/in use by another Morph/);
  });
});

test("a renewal outlasts a restart, and the sweep removes and logs only what has expired (W23)", async () => {
  const directory = scratchDirectory();
  const [idle, used] = [anUpload("idle", { tenant: "north" }), anUpload("used")];
  const store = await storeIn(directory);
  await store.update(idle);
  await store.update(used);
  vi.setSystemTime(Date.now() + 400_000);
  const { expiresAt } = await store.read(used.meta, [], { renew: true });
  await store.close();
  vi.setSystemTime(Date.now() + 400_000);
  const log = aLog();
  const restarted = await storeIn(directory, log);
  await restarted.sweep();
  expect(fs.readdirSync(join(directory, "sessions"))).toHaveLength(1);
  expect((await restarted.read(used.meta, [])).expiresAt).toBe(expiresAt);
  const fields = { tenant: "north", sessionId: idle.meta.sessionId, hasUnexportedWork: false };
  expect(log.info.mock.calls).toEqual([[fields, "session expired"]]);
});

test("a session of a later format is refused, and neither listed nor swept", async () => {
  const { directory, last, journal } = await history([], { format: 3 });
  const store = await storeIn(directory);
  await expect(store.read(last.meta, [])).rejects.toMatchObject({ detail: { cause: "format" } });
  expect(await store.list("")).toEqual([]);
  await store.sweep();
  expect(fs.existsSync(journal)).toBe(true);
});

test("only the owner can read the files", async () => {
  const directory = join(scratchDirectory(), "new");
  const store = await storeIn(directory);
  const upload = anUpload("uploaded");
  await store.update(upload);
  await store.update(anUpdate(upload, { large: "l".repeat(LARGE) }));
  await store.close();
  const paths = [directory, ...fs.readdirSync(directory, { recursive: true }).map((name) => join(directory, name))];
  expect(paths).toHaveLength(5);
  expect(paths.filter((path) => fs.statSync(path).mode & 0o077)).toEqual([]);
});

test.each(["short", "deep/".repeat(40)])("a directory has one owner at a time", async (name) => {
  const directory = join(scratchDirectory(), name);
  const first = await storeIn(directory);
  await expect(storeIn(directory)).rejects.toThrow(/^MORPH_DATA_DIR .* is in use by another Morph/);
  await first.close();
  await (await storeIn(directory)).ping();
});

test("a data directory that cannot be made stops start-up, naming the setting", async () => {
  const file = join(scratchDirectory(), "file");
  fs.writeFileSync(file, "");
  await expect(storeIn(file)).rejects.toThrow(/^MORPH_DATA_DIR .* cannot be used/);
});
