// Writes to a few shared sessions through real servers, while the servers are killed, and Redis is paused and loses writes.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { contract } from "../../bench/documents.js";
import { redlineFaults } from "../checker/index.js";
import { partText } from "./docx.js";
import { failOver, fallBack, type Loss } from "./lost-writes.js";
import { startRedis } from "./redis.js";
import { counsel, startServer } from "./server.js";

export interface Chaos {
  /** The file store has one server, and Redis two. */
  readonly store: "file" | "single" | "cluster" | "sentinel";
  /** Whether a write carries an idempotency key, by its number. */
  readonly hasKey: (write: number) => boolean;
  readonly writes: number;
  /** How many kills, pauses and losses are spread over the run. A sentinel fails over once, and a Cluster loses nothing. */
  readonly faults: number;
}

/** The short one renews its checkpoint with about every second commit, so that kills fall on checkpoints. */
const DOCUMENTS = { first: contract(10), second: contract(10), short: contract(1) };
const SESSIONS = Object.keys(DOCUMENTS);
/** At most so many earlier revisions of each session are exported and checked. */
const CHECKED_REVISIONS = 40;
const CALLERS = 16;
const REDIS_TIMEOUT_MS = 300;
/** Shorter than the timeout, longer, and long enough for the connection to be dropped. */
const PAUSES_MS = [2 * REDIS_TIMEOUT_MS, REDIS_TIMEOUT_MS / 2, 4 * REDIS_TIMEOUT_MS];

const editsIn = (docx: Uint8Array) =>
  (
    partText(docx)
      .replace(/<[^>]*>/g, "")
      .match(/edit\d+x/g) ?? []
  )
    .sort()
    .join();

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
  const tally = { kills: 0, pauses: 0, losses: 0, lostWrites: 0, retries: {} as Record<string, number> };
  const losses: Loss[] = [];
  const acknowledged: { write: number; sessionId: string; revision: string }[] = [];
  let sent = 0;
  /** The callers stop short of the next fault's writes, so that a slow restart leaves it some. */
  let allowed = 0;

  /** Sends one request to the replicas in turn, until it is answered or refused for good. */
  async function insist(path: string, body?: object, first = 0) {
    for (let attempt = first; ; attempt++) {
      const server = servers[attempt % servers.length];
      const answer = await (body ? server.post(path, body) : server.get(path)).catch(() => undefined);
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
      if (sent >= allowed) {
        await sleep(1);
        continue;
      }
      const write = sent++;
      const sessionId = SESSIONS[write % SESSIONS.length];
      const { phrases } = DOCUMENTS[sessionId];
      const oldText = phrases[Math.floor(write / SESSIONS.length) % phrases.length];
      const requestId = hasKey(write) ? `write ${write}` : undefined;
      const request = { sessionId, oldText, newText: `${oldText} edit${write}x`, requestId };
      const { body } = await insist("/document/replace", request, write);
      acknowledged.push({ write, sessionId, revision: body.afterRevision });
    }
  }

  async function someWrites() {
    const enough = acknowledged.length + 2 * SESSIONS.length;
    while (acknowledged.length < Math.min(enough, allowed) && sent < writes) await sleep(1);
  }

  async function saboteur() {
    for (let fault = 1; fault <= faults; fault++) {
      allowed = ((fault + 0.9) * writes) / (faults + 1);
      while (sent < (fault * writes) / (faults + 1)) await sleep(1);
      if (fault % 3 === 0 && (store === "single" || (store === "sentinel" && tally.losses === 0))) {
        tally.losses++;
        losses.push(await (store === "single" ? fallBack : failOver)(redis, SESSIONS, someWrites));
      } else if (redis && fault % 3 === 2) {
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

  /** The history holds each write that the store kept, once, and each revision holds just the writes up to it. */
  async function faultsOf(sessionId: string) {
    const history = (await insist(`/document/history?sessionId=${sessionId}`)).body.items;
    const revisions: string[] = history.map(({ revision }) => revision);
    const ours = acknowledged.filter((write) => write.sessionId === sessionId);
    const kept = ours.filter(({ revision }) => revisions.includes(revision));
    const exported = (await insist("/export", { sessionId })).bytes;
    const faulty = redlineFaults(DOCUMENTS[sessionId].docx, exported, counsel.username);
    if (new Set(ours.map(({ revision }) => revision)).size < ours.length) faulty.push("two writes have one revision");
    if (revisions.length !== kept.length + 1) faulty.push("the history has commits that nobody was told of");
    for (const { write, revision } of ours.filter((each) => !kept.includes(each))) {
      const isLost = ({ [sessionId]: span }: Loss) => span.kept < Number(revision) && Number(revision) <= span.until;
      if (losses.some(isLost)) tally.lostWrites++;
      else faulty.push(`write ${write} is gone, though the store kept it`);
    }
    for (const revision of revisions.filter((_, i) => i % Math.ceil(revisions.length / CHECKED_REVISIONS) === 0)) {
      const wanted = kept
        .filter((write) => Number(write.revision) <= Number(revision))
        .map(({ write }) => `edit${write}x`);
      const found = editsIn((await insist("/export", { sessionId, revision })).bytes);
      if (found !== wanted.sort().join()) faulty.push(`revision ${revision} holds ${found}, and not ${wanted}`);
    }
    return faulty;
  }

  try {
    for (const [sessionId, { docx }] of Object.entries(DOCUMENTS))
      await insist("/upload", { sessionId, user: counsel, base64: Buffer.from(docx).toString("base64") });
    const outcomes = await Promise.allSettled([
      saboteur().finally(() => (allowed = writes)),
      ...Array.from({ length: CALLERS }, () => caller().finally(() => (sent = writes))),
    ]);
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
    const faulty = (await Promise.all(SESSIONS.map(faultsOf))).flat();
    return { ...tally, faulty };
  } finally {
    await Promise.all(servers.map((server) => server.stop("SIGKILL")));
    await redis?.stop();
    rmSync(directory, { recursive: true });
  }
}
