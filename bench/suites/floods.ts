// What one tenant's floods cost another.
import { request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { TestServer } from "../../test/support/server.js";
import { contract } from "../documents.js";
import { repeat, timed } from "../measure.js";
import { atMost, type Cell, noted, printTargets } from "../report.js";
import { withServer } from "../servers.js";

const [NOISY, QUIET] = ["noisy-secret-0123456789", "quiet-secret-0123456789"];
const MORPH_TOKENS = `noisy:agent:${NOISY},quiet:agent:${QUIET}`;
const SLOW_PATTERN = "(?:[a-z ]?){900}(?:[a-z ]?){900}q[0-9]";
const document = contract(75);

/** The slowest of the quiet tenant's queries, writes and uploads over a few seconds. */
async function slowestCalls(server: TestServer, sessionId: string, flood: string): Promise<Cell[][]> {
  const quiet = server.as(QUIET);
  const rounds = await repeat(10, async (round) => {
    await sleep(200);
    const phrase = document.phrases[round] as string;
    return [
      await timed(() => quiet.call("/document/query", { sessionId, pattern: phrase })),
      await timed(() => quiet.call("/document/replace", { sessionId, oldText: phrase, newText: `${phrase} net` })),
      await timed(() => quiet.upload(document.docx)),
    ];
  });
  return ["query", "write", "upload"].map((name, i) =>
    atMost(`The slowest ${name} beside ${flood}, ms`, Math.max(...rounds.map((times) => times[i] as number)), 1000),
  );
}

async function besideSlowSearches(server: TestServer): Promise<Cell[][]> {
  const noisy = server.as(NOISY);
  const sessionId = await server.as(QUIET).upload(document.docx);
  // Uploaded together, so that they spread over the threads.
  const sessions = await Promise.all(Array.from({ length: 4 }, () => noisy.upload(document.docx)));
  const answers = new Set<string>();
  let isFlooding = true;
  const searching = sessions.map(async (id) => {
    while (isFlooding) {
      const { body } = await noisy.post("/document/query", { sessionId: id, pattern: SLOW_PATTERN, mode: "regex" });
      answers.add(body.detail?.limit ?? body.code ?? "answered");
    }
  });
  const rows = await slowestCalls(server, sessionId, "four slow searches").finally(() => (isFlooding = false));
  await Promise.all(searching);
  return [...rows, noted("The searches end with", [...answers].join(", "))];
}

async function besideTrickles(server: TestServer): Promise<Cell[][]> {
  const sessionId = await server.as(QUIET).upload(document.docx);
  const headers = { authorization: `Bearer ${NOISY}`, "content-length": 69_000_000 };
  const uploads = Array.from({ length: 30 }, () => request(`${server.url}/upload`, { method: "POST", headers }));
  for (const upload of uploads) upload.on("error", () => undefined).write("P");
  return slowestCalls(server, sessionId, "30 uploads that trickle").finally(() => {
    for (const upload of uploads) upload.destroy();
  });
}

export function floods(): Promise<void> {
  return withServer("file", { MORPH_TOKENS }, async (server) => {
    printTargets("Another tenant's floods", [...(await besideSlowSearches(server)), ...(await besideTrickles(server))]);
  });
}
