// Writes to a few shared sessions through real servers, while the servers are killed and Redis is paused.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { contract } from "../../bench/documents.js";
import { redlineFaults } from "../checker/index.js";
import { partText } from "./docx.js";
import { startRedis } from "./redis.js";
import { counsel, startServer } from "./server.js";

export interface Chaos {
  /** The file store has one server, and Redis two. */
  readonly store: "file" | "single" | "cluster";
  /** Whether a write carries an idempotency key, by its number. */
  readonly hasKey: (write: number) => boolean;
  readonly writes: number;
  /** How many kills and pauses are spread over the run. */
  readonly faults: number;
}

const SESSIONS = ["first", "second", "third"];
const CALLERS = 16;
const REDIS_TIMEOUT_MS = 300;
/** Shorter than the timeout, longer, and long enough for the connection to be dropped. */
const PAUSES_MS = [2 * REDIS_TIMEOUT_MS, REDIS_TIMEOUT_MS / 2, 4 * REDIS_TIMEOUT_MS];
const { docx, phrases } = contract(10);

/** Resolves to what happened. `faulty` lists every way in which an export falls short. */
export async function runChaos({ store, hasKey, writes, faults }: Chaos) {
  const redis = store === "file" ? undefined : await startRedis(store);
  const directory = mkdtempSync(join(tmpdir(), "morph-chaos-"));
  const env = {
    ...(redis?.env ?? { MORPH_DATA_DIR: directory }),
    MORPH_REDIS_TIMEOUT_MS: `${REDIS_TIMEOUT_MS}`,
    MAX_FILE_SIZE: "10000000",
  };
  const servers = await Promise.all((redis ? [env, env] : [env]).map(startServer));
  const tally = { kills: 0, pauses: 0, retries: {} as Record<string, number> };
  let sent = 0;

  /** Sends one request to the replicas in turn, until it is answered or refused for good. */
  async function insist(path: string, body: object, first = 0) {
    for (let attempt = first; ; attempt++) {
      const answer = await servers[attempt % servers.length].post(path, body).catch(() => undefined);
      if (answer?.status === 200) return answer;
      if (answer && !answer.body.retryable) throw new Error(`${path} answered ${answer.status}: ${answer.bytes}`);
      const reason = answer?.body.code ?? "no answer";
      tally.retries[reason] = (tally.retries[reason] ?? 0) + 1;
      await sleep(50);
    }
  }

  /** Each write adds a word after a phrase that stays, so one that is applied twice shows twice. */
  async function caller() {
    while (sent < writes) {
      const write = sent++;
      const oldText = phrases[write % phrases.length];
      const sessionId = SESSIONS[write % SESSIONS.length];
      const requestId = hasKey(write) ? `write ${write}` : undefined;
      await insist("/document/replace", { sessionId, oldText, newText: `${oldText} edit${write}x`, requestId }, write);
    }
  }

  async function saboteur() {
    for (let fault = 1; fault <= faults; fault++) {
      while (sent < (fault * writes) / (faults + 1)) await sleep(1);
      if (redis && fault % 2 === 0) {
        await redis.pause();
        await sleep(PAUSES_MS[tally.pauses++ % PAUSES_MS.length]);
        await redis.resume();
      } else {
        const victim = tally.kills++ % servers.length;
        await servers[victim].stop("SIGKILL");
        servers[victim] = await startServer(env);
      }
    }
  }

  async function faultsOf(sessionId: string, index: number) {
    const exported = (await insist("/export", { sessionId })).bytes;
    const found =
      partText(exported)
        .replace(/<[^>]*>/g, "")
        .match(/edit\d+x/g) ?? [];
    const faulty = redlineFaults(docx, exported, counsel.username);
    for (let write = index; write < writes; write += SESSIONS.length) {
      const count = found.filter((word) => word === `edit${write}x`).length;
      if (count !== 1) faulty.push(`write ${write} is in the export ${count} times`);
    }
    return faulty;
  }

  try {
    const base64 = Buffer.from(docx).toString("base64");
    for (const sessionId of SESSIONS) await insist("/upload", { sessionId, user: counsel, base64 });
    const outcomes = await Promise.allSettled([
      saboteur(),
      ...Array.from({ length: CALLERS }, () => caller().finally(() => (sent = writes))),
    ]);
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
    return { ...tally, faulty: (await Promise.all(SESSIONS.map(faultsOf))).flat() };
  } finally {
    await Promise.all(servers.map((server) => server.stop("SIGKILL")));
    await redis?.stop();
    rmSync(directory, { recursive: true });
  }
}
