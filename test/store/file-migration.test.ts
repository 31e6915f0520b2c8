import { hash } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { receiptName, versionRecordName } from "../../src/store/records.js";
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
import { anUpdate, scratchDirectory, textsOf } from "./fixtures.js";
import { restoreFiles, sessionId, stored } from "./format-1/session.js";

describe("a session of format 1", () => {
  const key = { tenant: "north", sessionId };
  const { exports } = stored("files-answers.json");
  const versions = ["original", "previous", "sent"];

  function restored(expiresAt?) {
    const dataDir = scratchDirectory();
    const directory = restoreFiles(dataDir, expiresAt);
    const file = (prefix) =>
      join(
        directory,
        fs.readdirSync(directory).find((name) => name.startsWith(prefix)),
      );
    return { dataDir, directory, file };
  }

  async function expectWhole(store) {
    const { meta, values } = await store.read(key, [CHECKPOINT, UPLOAD, ...versions.map(versionRecordName)]);
    expect(values.slice(0, 2).map((bytes) => hash("sha256", bytes))).toEqual([exports.withInternal, exports.original]);
    expect(values.slice(2).map((json) => JSON.parse(json).name)).toEqual(versions);
    expect(meta.internalComments).toHaveLength(2);
  }

  /** The length of a record without its padding. */
  const lengthOf = (bytes) => 12 + bytes.readUInt32LE(4) + bytes.readUInt32LE(8);

  /** Leaves the receipts as they would be had the latest write carried a key, or gone unanswered. */
  function dropLastNote(file) {
    fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace(/\n[^\n]*"forgotten":true}$/, ""));
  }

  test("is listed as it lies, and migrated by its first read, with its expiry and its undelivered receipts", async () => {
    const expiresAt = Date.now() + 3_600_000;
    const { dataDir, directory, file } = restored(expiresAt);
    const lines = fs
      .readFileSync(file("receipts-"), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const store = await storeIn(dataDir);
    expect(await store.list("north")).toMatchObject([{ meta: key, expiresAt }]);
    expect(fs.readdirSync(directory)).not.toContain("journal");
    await expectWhole(store);
    expect(fs.readdirSync(directory)).toEqual(["journal"]);
    const found = await store.read(
      key,
      lines.map(({ id }) => receiptName(id)),
    );
    expect(found.expiresAt).toBe(expiresAt);
    expect(found.values.map(Boolean)).toEqual([false, true, false, false]);
  });

  test("is whole after a crash at any point in its migration", async () => {
    const { dataDir } = restored();
    const store = await storeIn(dataDir);
    const crashes = await crashesDuring(dataDir, () => store.read(key, []));
    expect(crashes.length).toBeGreaterThan(7);
    for (const files of crashes) {
      const crashed = directoryWith(files);
      if (fs.existsSync(fileOf(crashed, key, "original")))
        fs.utimesSync(fileOf(crashed, key, "original"), 0, Date.now() / 1000 + 600);
      const restarted = await storeIn(crashed);
      await expectWhole(restarted);
      await restarted.delete(key);
      expect(await restarted.read(key, [])).toBeUndefined();
    }
  });

  test("is served from a full disk, and migrated once there is room", async () => {
    const { dataDir } = restored();
    const before = filesIn(dataDir);
    const store = await storeIn(dataDir);
    const mend = watchDisk((call) => call === "writev" && failWith("ENOSPC"));
    await expectWhole(store);
    const update = anUpdate(await store.read(key, [], { renew: true }));
    await expect(store.update(update)).rejects.toMatchObject({ detail: { cause: "ENOSPC" } });
    expect(filesIn(dataDir)).toEqual(before);
    mend();
    expect(await store.update(update)).toBe(true);
    await expectWhole(store);
    expect((await store.read(key, [])).meta).toEqual(update.meta);
  });

  test("loses only the version whose file is damaged", async () => {
    const { dataDir, directory } = restored();
    flipBit(join(directory, versionRecordName("sent").replace(":", "-")), 8 * 12);
    const { meta, values } = await (await storeIn(dataDir)).read(key, versions.map(versionRecordName));
    expect(meta.versionNames.toSorted()).toEqual(versions);
    expect(values.map(Boolean)).toEqual([true, true, false]);
  });

  test("has a damaged document after any flipped bit in its newest slot, and a whole one after any in the older", async () => {
    for (const slot of ["slot-a", "slot-b"]) {
      for (const share of [
        0,
        0.0015,
        0.003,
        ...fc.sample(fc.nat(999), { seed: 5, numRuns: 12 }).map((n) => n / 1000),
      ]) {
        const { dataDir, file } = restored();
        dropLastNote(file("receipts-"));
        flipBit(file(slot), Math.floor(8 * share * lengthOf(fs.readFileSync(file(slot)))));
        const store = await storeIn(dataDir);
        if (slot === "slot-a") await expectWhole(store);
        else expect((await store.read(key, [CHECKPOINT, UPLOAD])).values).toEqual([DAMAGED, expect.any(Uint8Array)]);
      }
    }
  });

  test.each([true, false])(
    "takes a newest slot that is cut short for damage only if it was answered (%s)",
    async (wasAnswered) => {
      const { dataDir, file } = restored();
      if (!wasAnswered) dropLastNote(file("receipts-"));
      fs.truncateSync(file("slot-b"), 1500);
      const log = aLog();
      const { values } = await (await storeIn(dataDir, log)).read(key, [CHECKPOINT]);
      expect(values).toEqual([wasAnswered ? DAMAGED : expect.any(Uint8Array)]);
      expect(log.warn).toHaveBeenCalled();
    },
  );

  test("with both slots damaged never passes for its upload", async () => {
    const { dataDir, file } = restored();
    for (const slot of ["slot-a", "slot-b"]) fs.truncateSync(file(slot), 100);
    await expect((await storeIn(dataDir)).read(key, [])).rejects.toMatchObject(isDamage);
  });
});

describe("a session of the original service", () => {
  function write(dataDir, id, files = { "last-good.docx": `edited ${id}`, "original.docx": "uploaded" }) {
    const directory = join(dataDir, encodeURIComponent(id));
    const meta = { sessionId: id, user: { userid: "a", username: "A" }, fileName: "deal.docx", lastGoodRevision: null };
    fs.mkdirSync(directory, { recursive: true });
    for (const [name, content] of Object.entries({ "meta.json": JSON.stringify(meta), ...files }))
      fs.writeFileSync(join(directory, name), content);
  }

  test("opens under any id, without a tenant only, and stays deleted", async () => {
    const dataDir = scratchDirectory();
    const ids = ["../a b", "sessions", "ü"];
    for (const id of ids) write(dataDir, id);
    const store = await storeIn(dataDir);
    await store.sweep();
    expect((await store.list("")).map(({ meta }) => meta.sessionId)).toEqual(ids);
    for (const sessionId of ids) {
      expect(await store.read({ tenant: "north", sessionId }, [])).toBeUndefined();
      expect(await textsOf(store, { tenant: "", sessionId }, CHECKPOINT, UPLOAD)).toEqual([
        `edited ${sessionId}`,
        "uploaded",
      ]);
    }
    await store.delete({ tenant: "", sessionId: "sessions" });
    await store.close();
    const kept = { fileName: "deal.docx", hasUnexportedWork: true, ttlSeconds: 7 * 86_400 };
    expect(await (await storeIn(dataDir)).list("")).toMatchObject([{ meta: kept }, { meta: kept }]);
  });

  test("needs no upload, and is never reached by an id that is a path", async () => {
    const parent = scratchDirectory();
    for (const id of [".", "data"]) write(parent, id);
    write(join(parent, "data"), "bare", { "last-good.docx": "current" });
    const store = await storeIn(join(parent, "data"));
    expect(await textsOf(store, { tenant: "", sessionId: "bare" }, CHECKPOINT, UPLOAD)).toEqual(["current", undefined]);
    for (const sessionId of [".", "..", "../data"])
      expect(await store.read({ tenant: "", sessionId }, [])).toBeUndefined();
  });
});
