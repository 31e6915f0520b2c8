// The inside of an engine thread. It holds open documents, and runs the jobs that the host posts.
import { type MessagePort, parentPort } from "node:worker_threads";
import type { OpenDocument } from "../../engine/model/call-context.js";
import { fileSizeOf, stateOf, writeSnapshot } from "../../engine/model/snapshot.js";
import { MorphError } from "../../errors/morph-error.js";
import { inOwnPages } from "../../ooxml/memory.js";
import { deltaBetween } from "../../store/delta.js";
import { collectGarbage, heldBytes } from "../heap.js";
import type { Engine, FromThread, Job, RunJob, RunResult, ThreadReport, ToThread } from "./messages.js";

const port = parentPort as MessagePort;
const documents = new Map<number, OpenDocument>();
/** Documents that may have preparing left to do. */
const unprepared = new Set<number>();
/** The documents that were used last, oldest first. The others are trimmed, which halves their memory. */
const recent = new Set<number>();
const reportedBytes = new WeakMap<OpenDocument, number>();
const MOST_RECENT = 32;
const MOST_UNPREPARED = 8;
let latest: number | undefined;
let isPreparing = false;
/** Preparing only buys speed. After it has failed once, this thread does without, so that the document can be used. */
let mayPrepare = true;

/** Answers the host's messages with this engine until the thread is stopped. Call it once, in a worker thread. */
export function serveJobs(engine: Engine): void {
  port.on("message", (message: ToThread) => {
    if (message.type === "stop") process.exit();
    else if (message.type === "close") close(message.handle);
    else if (message.type === "collect") void collectGarbage().then(() => report({ type: "collected" }));
    else answer(engine, message);
  });
  report({ type: "ready" });
}

function answer(engine: Engine, job: Job): void {
  const { handle } = job;
  try {
    work(engine, job);
  } catch (thrown) {
    if (thrown instanceof MorphError) report({ type: "refused", error: thrown.toPlain() }, handle);
    else {
      // The host now terminates this thread, which is safe only while it is idle.
      mayPrepare = false;
      report({ type: "threw", error: asError(thrown) }, handle);
    }
  }
  if (documents.has(handle)) noteUse(handle);
  prepareWhenIdle();
}

function work(engine: Engine, job: Job): void {
  if (job.type === "open") {
    const document = engine.openDocument({ ...job.saved, docx: inOwnPages([job.saved.docx]) });
    const facts = document.facts();
    documents.set(job.handle, document);
    report({ type: "done", result: facts }, job.handle);
    return;
  }
  const document = documents.get(job.handle);
  if (!document) report({ type: "lost" }, job.handle);
  else if (job.type === "run") report({ type: "done", result: runAndDiff(document, job) }, job.handle);
  else {
    const saved = writeSnapshot(document.snapshot);
    report({ type: "done", result: saved }, job.handle, [saved.docx.buffer as ArrayBuffer]);
  }
}

function runAndDiff(document: OpenDocument, { operation, request, call }: RunJob): RunResult {
  const before = document.snapshot;
  const { change, ...outcome } = document.run(operation, request, call);
  if (!change) return outcome;
  const after = document.snapshot;
  const deltas = { forward: deltaBetween(before, after), backward: deltaBetween(after, before) };
  return {
    ...outcome,
    change: { ...change, ...deltas, size: fileSizeOf(after), state: change.facts && stateOf(after) },
  };
}

function noteUse(handle: number): void {
  unprepared.add(handle);
  latest = handle;
  // A thread that is never idle must still catch up, as a document is several times larger until it is prepared.
  const [behind] = unprepared;
  while (mayPrepare && behind !== undefined && unprepared.size > MOST_UNPREPARED && unprepared.has(behind))
    prepare(behind);
  recent.delete(handle);
  const [oldest] = recent.add(handle);
  if (recent.size <= MOST_RECENT || oldest === undefined) return;
  recent.delete(oldest);
  documents.get(oldest)?.trim();
  report({ type: "prepared" }, oldest);
}

function close(handle: number): void {
  recent.delete(handle);
  documents.delete(handle);
  unprepared.delete(handle);
}

/** One slice for each turn of the event loop, so that a job which is waiting always goes first. */
function prepareWhenIdle(): void {
  if (isPreparing || !mayPrepare || unprepared.size === 0) return;
  isPreparing = true;
  setImmediate(() => {
    isPreparing = false;
    // The latest document is the likeliest to be called next, but only its first slice is urgent.
    const handle = latest !== undefined && unprepared.has(latest) ? latest : unprepared.values().next().value;
    latest = undefined;
    if (handle !== undefined) prepare(handle);
    prepareWhenIdle();
  });
}

function prepare(handle: number): void {
  const document = documents.get(handle);
  try {
    if (document?.prepare()) return;
    unprepared.delete(handle);
    if (document && document.retainedBytes !== reportedBytes.get(document)) report({ type: "prepared" }, handle);
  } catch (thrown) {
    mayPrepare = false;
    close(handle);
    report({ type: "prepareFailed", error: asError(thrown) }, handle);
  }
}

function report(content: ThreadReport, handle?: number, transfer: ArrayBuffer[] = []): void {
  const document = handle === undefined ? undefined : documents.get(handle);
  const retainedBytes = document?.retainedBytes ?? 0;
  if (document) reportedBytes.set(document, retainedBytes);
  port.postMessage({ ...content, handle, retainedBytes, threadBytes: heldBytes() } satisfies FromThread, transfer);
}

function asError(thrown: unknown): Error {
  return thrown instanceof Error ? thrown : new Error(String(thrown));
}
