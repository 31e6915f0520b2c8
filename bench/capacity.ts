// Measures what one replica holds, and how it behaves at its limits. Linux only, as it reads /proc.
//
//   npm run build && npx tsx bench/capacity.ts [--file contract.docx] [--guard 2048] [costs] [warm] [flood]
//
// costs       the memory of the first document and of each further one, and the time of eight writes at once
// warm        1,000 warm documents under a guard of so many MiB, and the memory once they have idled out
// flood       many large uploads at once under a guard of 512 MiB
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { partText } from "../test/support/docx.js";
import { counsel, type TestServer } from "../test/support/server.js";
import { contract, withPictures } from "./documents.js";
import { median, memoryMb, timed } from "./measure.js";
import { withServer } from "./servers.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { file: { type: "string" }, guard: { type: "string", default: "2048" } },
});
const typical = values.file ? readFileSync(values.file) : contract(75).docx;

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
  return withServer("file", { MORPH_MAX_WARM_HANDLES: "1000" }, async (server) => {
    const { open, edit } = copiesOf(server, docx);
    await open("first");
    const firstOpenMb = memoryMb(server);
    for (const id of ids(400)) await open(id).then(() => edit(id));
    const extraMbPerWarm = (memoryMb(server) - firstOpenMb) / 400;
    const bursts: number[] = [];
    while (bursts.length < 9) bursts.push(await timed(() => Promise.all(ids(8).map(edit))));
    return { firstOpenMb, extraMbPerWarm, eightConcurrentReplaceMs: median(bursts) };
  });
}

const scenarios: Record<string, () => Promise<object>> = {
  costs: async () => ({ tiny: await costsOf(contract(5).docx), typical: await costsOf(typical) }),

  warm() {
    const env = { MEMORY_GUARD_RSS_MB: values.guard, MORPH_MAX_WARM_HANDLES: "1000" };
    return withServer("file", env, async (server) => {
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
    withServer("file", { MEMORY_GUARD_RSS_MB: "512" }, async (server) => {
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
};

for (const name of positionals.length > 0 ? positionals : Object.keys(scenarios)) {
  console.log(name, JSON.stringify(await scenarios[name]?.()));
}
