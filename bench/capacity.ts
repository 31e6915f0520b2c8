// Measures what one replica holds, and how it behaves at its limits. Linux only, as it reads /proc.
//
//   npm run build && npx tsx bench/capacity.ts [--file contract.docx] [costs] [warm] [flood] [neighbours]
//
// costs       the figures that GET /document/capacity reports
// warm        1,000 warm documents under a guard of 2 GiB, and the memory once they have idled out
// flood       many large uploads at once under a guard of 512 MiB
// neighbours  other sessions' calls while 750-page uploads arrive
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { partText } from "../test/support/docx.js";
import { counsel, startServer, type TestServer } from "../test/support/server.js";
import { contract, withPictures } from "./documents.js";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { file: { type: "string" } } });
const typical = values.file ? readFileSync(values.file) : contract(75).docx;

function memoryMb({ pid }: TestServer, field: "VmRSS" | "VmHWM" = "VmRSS"): number {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  return Math.round(Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)?.[1]) / 1024);
}

async function withServer<T>(env: Record<string, string>, work: (server: TestServer) => Promise<T>): Promise<T> {
  const directory = mkdtempSync(join(tmpdir(), "morph-bench-"));
  const server = await startServer({ MORPH_DATA_DIR: directory, MORPH_LOG_LEVEL: "info", ...env });
  try {
    return await work(server);
  } finally {
    await server.stop();
    rmSync(directory, { recursive: true });
  }
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return Math.round(10 * (performance.now() - startedAt)) / 10;
}

function percentile(times: number[], share: number): number | undefined {
  return times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1];
}

/** Uploads and edits copies of a file. Each edit adds a word after the first occurrence of some words of it. */
function copiesOf(server: TestServer, docx: Uint8Array) {
  const oldText = /(?<= )(?:[a-z]{2,} ){3}[a-z]{3,}(?= [^<]*<\/w:t>)/.exec(partText(docx))?.[0];
  let edits = 0;
  return {
    async open(sessionId: string): Promise<void> {
      await server.upload(docx, { sessionId });
      await server.call("/document/query", { sessionId, pattern: oldText, require: "first" });
    },
    edit: (sessionId: string) =>
      server.call("/document/replace", { sessionId, oldText, occurrence: 1, newText: `${oldText} edit${edits++}` }),
  };
}

const ids = (count: number): string[] => Array.from({ length: count }, (_, index) => `copy-${index}`);
const capacity = async (server: TestServer) => (await server.get("/document/capacity")).body;

function costsOf(docx: Uint8Array): Promise<object> {
  return withServer({ MORPH_MAX_WARM_HANDLES: "1000" }, async (server) => {
    const { open, edit } = copiesOf(server, docx);
    await open("first");
    const firstOpenMb = memoryMb(server);
    for (const id of ids(400)) await open(id).then(() => edit(id));
    const extraMbPerWarm = (memoryMb(server) - firstOpenMb) / 400;
    const bursts: number[] = [];
    while (bursts.length < 9) bursts.push(await timed(() => Promise.all(ids(8).map(edit))));
    return { firstOpenMb, extraMbPerWarm, eightConcurrentReplaceMs: percentile(bursts, 0.5) };
  });
}

const scenarios: Record<string, () => Promise<object>> = {
  costs: async () => ({ tiny: await costsOf(contract(5).docx), typical: await costsOf(typical) }),

  warm() {
    const env = { MEMORY_GUARD_RSS_MB: "2048", MORPH_MAX_WARM_HANDLES: "1000" };
    return withServer(env, async (server) => {
      const { open, edit } = copiesOf(server, typical);
      for (const id of ids(1000)) await open(id);
      for (const id of ids(1000)) await edit(id);
      const { documents, refusals } = await capacity(server);
      const full = { warm: documents.warmNow, opens: documents.openCount, refusals, rssMb: memoryMb(server) };
      await sleep(documents.idleCloseMs + 12_000);
      return { ...full, peakMb: memoryMb(server, "VmHWM"), idleMb: memoryMb(server) };
    });
  },

  flood: () =>
    withServer({ MEMORY_GUARD_RSS_MB: "512" }, async (server) => {
      const bodies = [withPictures(20).docx, contract(750).docx].map((docx) =>
        Buffer.from(JSON.stringify({ user: counsel, base64: Buffer.from(docx).toString("base64") })),
      );
      const answers: Record<string, number> = {};
      const endsAt = performance.now() + 15_000;
      const flooder = async (_: string, index: number): Promise<void> => {
        while (performance.now() < endsAt) {
          const sending = server.send("POST", "/upload", bodies[index % 2], { "content-type": "application/json" });
          const status = await sending.then(
            ({ status }) => status,
            ({ code }) => code,
          );
          answers[status] = (answers[status] ?? 0) + 1;
          await sleep(100);
        }
      };
      await Promise.all(ids(40).map(flooder));
      const { open, edit } = copiesOf(server, typical);
      const afterwardsMs = await timed(() => open("after").then(() => edit("after")));
      return { answers, peakMb: memoryMb(server, "VmHWM"), afterwardsMs, afterwardsMb: memoryMb(server) };
    }),

  neighbours: () =>
    withServer({}, async (server) => {
      const large = copiesOf(server, contract(750).docx);
      const { open, edit } = copiesOf(server, typical);
      await open("neighbour");
      const times = { write: [] as number[], health: [] as number[] };
      let isUploading = true;
      const probe = async (into: number[], call: () => Promise<unknown>): Promise<void> => {
        while (isUploading) await sleep(10, into.push(await timed(call)));
      };
      const probes = [probe(times.write, () => edit("neighbour")), probe(times.health, () => server.get("/health"))];
      for (let round = 0; round < 10; round++) await Promise.all(ids(3).map(large.open));
      isUploading = false;
      await Promise.all(probes);
      const summary = (list: number[]): object => ({ p99Ms: percentile(list, 0.99), worstMs: percentile(list, 1) });
      return { write: summary(times.write), health: summary(times.health) };
    }),
};

for (const name of positionals.length > 0 ? positionals : Object.keys(scenarios)) {
  console.log(name, JSON.stringify(await scenarios[name]?.()));
}
