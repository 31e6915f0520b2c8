// Measures the file store by itself, on the disk that holds the temporary directory: npx tsx bench/file-store.ts
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { loadConfig } from "../src/config/config.js";
import { openStore } from "../src/store/open-store.js";
import { CHECKPOINT, type Store } from "../src/store/store.js";
import { anUpdate, anUpload } from "../test/store/updates.js";
import { median, timed } from "./measure.js";

const root = fs.mkdtempSync(join(tmpdir(), "morph-bench-"));
const open = (name: string, MORPH_STORE = "file"): Promise<Store> =>
  openStore(loadConfig({ MORPH_STORE, MORPH_DATA_DIR: join(root, name) }), { info() {}, warn() {} });

function report(label: string, times: number[]): void {
  console.log(`${label}: ${median(times).toFixed(2)} ms`);
}

/** The ways to write take turns, so that they meet the same load. */
async function commits(): Promise<void> {
  const store = await open("commits");
  const [frame, slot] = [randomBytes(15_000), randomBytes(209_000)];
  const file = (name: string, size: number): number => {
    fs.writeFileSync(join(root, name), Buffer.alloc(size), { flush: true });
    return fs.openSync(join(root, name), "r+");
  };
  const [appended, allocated, slots] = [file("appended", 0), file("allocated", 15e6), file("slots", 418_000)];
  const synced = (fd: number, bytes: Buffer, offset: number): void => {
    fs.writeSync(fd, bytes, 0, bytes.length, offset);
    fs.fdatasyncSync(fd);
  };
  let last: Parameters<Store["update"]>[0] = anUpload(slot);
  await store.update(last);
  const times = new Map<string, number[]>();
  for (let n = 0; n < 1000; n++) {
    const put = Object.fromEntries(
      ["commit", "forward", "backward", "receipt"].map((kind) => [`${kind}:${n}`, frame.subarray(0, 3000)]),
    );
    const remove = Array.from({ length: 40 }, (_, back) => `forward:${n - back - 1}`);
    last = n % 40 === 20 ? anUpdate(last, { ...put, [CHECKPOINT]: slot }, { remove }) : anUpdate(last, put);
    const ways = {
      "append and sync 15 KB": () => synced(appended, frame, n * frame.length),
      "overwrite and sync 15 KB": () => synced(allocated, frame, n * frame.length),
      "overwrite and sync 209 KB": () => synced(slots, slot, (n % 2) * slot.length),
      "a commit": () => store.update(last),
    };
    for (const [label, way] of Object.entries(ways)) times.set(label, [...(times.get(label) ?? []), await timed(way)]);
    await store.discard(last.meta, `receipt:${n}`, "");
  }
  for (const [label, each] of times) report(label, each);
  const fresh = anUpload(slot);
  await store.update(fresh);
  await store.close();

  const names = [CHECKPOINT, ...Array.from({ length: 20 }, (_, n) => `forward:${980 + n}`)];
  for (const { meta } of [fresh, last]) {
    const reopenings = [];
    for (let run = 0; run < 15; run++) {
      const restarted = await open("commits");
      reopenings.push(await timed(() => restarted.read(meta, names)));
      await restarted.close();
    }
    report(`first read after ${meta.sequence} commits`, reopenings);
  }
}

async function pages(kind: string): Promise<void> {
  let store = await open("pages", kind);
  for (let batch = 0; batch < 200; batch++)
    await Promise.all(Array.from({ length: 100 }, () => store.update(anUpload("x"))));
  if (kind === "file") store = await store.close().then(() => open("pages"));
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  report(`${kind}, first page of 20,000 sessions`, [await timed(() => store.list("", { limit: 50 }))]);
  delay.disable();
  report(`${kind}, longest stall meanwhile`, [delay.max / 1e6]);
  const times = [];
  for (const after of "123456789abcdef") times.push(await timed(() => store.list("", { after, limit: 50 })));
  report(`${kind}, later pages`, times);
  await store.close();
}

try {
  await commits();
  await pages("memory");
  await pages("file");
} finally {
  fs.rmSync(root, { recursive: true });
}
