import fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_RECEIPTS } from "../../src/store/store.js";
import { aCommit, anUpload, scratchDirectory, storeWith, text } from "./fixtures.js";

const storeIn = (directory) => storeWith({ MORPH_DATA_DIR: directory });

function fileOf(directory, name = "") {
  const [session] = fs.readdirSync(join(directory, "sessions"));
  return join(directory, "sessions", session, name);
}

/** Uploads, commits each content in turn with itself as the receipt's id, and closes the store. */
async function history(directory, contents) {
  const store = await storeIn(directory);
  const steps = [anUpload("uploaded")];
  await store.replace(steps[0]);
  for (const content of contents) {
    steps.push(aCommit(steps.at(-1), content, content));
    await store.commit(steps.at(-1));
  }
  await store.close();
  return steps;
}

test("a restart finds the document, its receipts and which of them were forgotten", async () => {
  const directory = scratchDirectory();
  const [{ meta }, one, two, three] = await history(directory, ["one", "two", "three"]);
  const receipts = (store) =>
    Promise.all(["one", "two", "three"].map(async (receiptId) => (await store.head(meta, { receiptId })).receipt));

  const second = await storeIn(directory);
  expect(text(await second.load(meta))).toBe("three");
  expect(await receipts(second)).toEqual([one.receipt, two.receipt, three.receipt]);
  await second.forgetReceipt(meta, one.receipt);
  await second.forgetReceipt(meta, three.receipt);
  await second.close();
  expect(await receipts(await storeIn(directory))).toEqual([undefined, two.receipt, undefined]);
});

test("a commit that is cut short at any byte leaves the one before it, and the session goes on", async () => {
  await fc.assert(
    fc.asyncProperty(fc.nat(1200), async (written) => {
      const directory = scratchDirectory();
      const [, , two] = await history(directory, ["one", "two"]);
      const before = fs.readFileSync(fileOf(directory, "slot-a"));
      const store = await storeIn(directory);
      await store.commit(aCommit(two, "three".repeat(300), "three"));
      await store.close();
      fs.readFileSync(fileOf(directory, "slot-a")).copy(before, 0, 0, written);
      fs.writeFileSync(fileOf(directory, "slot-a"), before);
      fs.appendFileSync(fileOf(directory, "receipts-1000"), '\n{"id":"cut sh');

      const restarted = await storeIn(directory);
      expect(text(await restarted.load(two.meta))).toBe("two");
      expect(await restarted.commit(aCommit(two, "three", "three"))).toBe(true);
      expect((await restarted.head(two.meta, { receiptId: "one" })).receipt).toBeDefined();
    }),
    { seed: 2, numRuns: 15 },
  );
});

test("damage is a store failure, never an expiry or an older document (W13)", async () => {
  const directory = scratchDirectory();
  const [{ meta }] = await history(directory, ["one", "two"]);
  for (const slot of ["slot-a", "slot-b"]) fs.truncateSync(fileOf(directory, slot), 100);
  const store = await storeIn(directory);
  await expect(store.head(meta)).rejects.toMatchObject({ code: "PERSIST_FAILED", detail: { cause: "damaged" } });
  expect(await store.list("")).toEqual([]);
  expect(await store.delete(meta)).toBe(true);
  expect(await store.head(meta)).toBeUndefined();
});

test("a commit that the disk refuses changes nothing, and names no path", async () => {
  const directory = scratchDirectory();
  const [, one] = await history(directory, ["one"]);
  const store = await storeIn(directory);
  await store.head(one.meta);
  fs.mkdirSync(fileOf(directory, "slot-b"));
  const error = await store.commit(aCommit(one, "two")).catch((thrown) => thrown);
  expect(error).toMatchObject({ code: "PERSIST_FAILED", message: "The session store is unavailable (EISDIR)." });
  fs.rmdirSync(fileOf(directory, "slot-b"));
  expect(text(await store.load(one.meta))).toBe("one");
});

test("a session takes bounded room however many writes it has had (W23)", async () => {
  const directory = scratchDirectory();
  const contents = Array.from({ length: 2 * MAX_RECEIPTS + 10 }, (_, index) => `edit ${index}`);
  const steps = await history(directory, contents);
  expect(fs.readdirSync(fileOf(directory)).sort()).toEqual(["original", "receipts-1000", "slot-a", "slot-b"]);
  const lines = fs.readFileSync(fileOf(directory, "receipts-1000"), "utf8").split("\n");
  expect(lines.length).toBeLessThan(MAX_RECEIPTS + 20);
  const { meta, receipt } = steps.at(-MAX_RECEIPTS);
  expect((await (await storeIn(directory)).head(meta, { receiptId: receipt.id })).receipt).toEqual(receipt);
});

test("a renewal outlasts a restart, and the sweep removes only what has expired (W23)", async () => {
  const directory = scratchDirectory();
  const [brief, lasting] = [anUpload("brief", { ttlSeconds: 0.01 }), anUpload("lasting")];
  const store = await storeIn(directory);
  await store.replace(brief);
  await store.replace(lasting);
  await sleep(30);
  const { expiresAt } = await store.head(lasting.meta, { renew: true });
  await store.close();
  const restarted = await storeIn(directory);
  await restarted.sweep();
  expect(fs.readdirSync(join(directory, "sessions"))).toHaveLength(1);
  expect((await restarted.head(lasting.meta)).expiresAt).toBe(expiresAt);
});

test("only the owner can read the files", async () => {
  const directory = join(scratchDirectory(), "new");
  await history(directory, ["one", "two"]);
  const paths = [directory, ...fs.readdirSync(directory, { recursive: true }).map((name) => join(directory, name))];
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
