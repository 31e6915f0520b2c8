// Rebuilding a session's document at any kept commit, from the checkpoint and the deltas that lead away from it.
import type { Saved } from "../../engine/model/call-context.js";
import { applyDeltas } from "../../store/delta.js";
import { damaged, ifDamaged } from "../../store/failure.js";
import { type CommitPlace, type FileFacts, type Meta, pickFileFacts } from "../../store/meta.js";
import {
  backwardName,
  CHECKPOINT_STATE,
  type CommitRecord,
  commitName,
  decodeJson,
  forwardName,
  isIntact,
  ORIGINAL,
  recordText,
  splitCommitId,
} from "../../store/records.js";
import { CHECKPOINT, DAMAGED } from "../../store/store.js";
import type { Host, SessionCall } from "../host.js";
import { loadVersion } from "../versions.js";
import { commitsBackToRevision, notKept, sequencesBetween, USE_ANOTHER_REVISION } from "./commits.js";

/** Backward deltas are read in batches of about this size, so that a long way back takes little memory. */
const BATCH_BYTES = 16 * 2 ** 20;

/** A file of a session, as it was at a revision. */
export interface StoredFile extends Saved, FileFacts {
  readonly revision: string;
}

/** The checkpoint, and as many of the forward deltas that were asked for as are intact. */
interface Start {
  readonly checkpoint: Saved;
  readonly deltas: readonly { readonly commitId: string; readonly bytes: Uint8Array }[];
}

/** The current document, with the meta that it belongs to: this one or a later one. */
export function loadCurrent(host: Host, call: SessionCall, known: Meta): Promise<{ meta: Meta; saved: Saved }> {
  return host.withLatestMeta(call, known, async (meta) => {
    const saved = await rebuildForward(host, call, meta, meta);
    return saved && { meta, saved };
  });
}

export function loadRevision(host: Host, call: SessionCall, known: Meta, revision: string): Promise<StoredFile> {
  return host.withLatestMeta(call, known, async (meta) => {
    const commits = await commitsBackToRevision(host, call, meta, revision);
    const saved = await rebuild(host, call, meta, commits);
    return saved && { ...factsAt(meta, commits), ...saved, revision };
  });
}

/** The document just before and just after the last of these commits, which run back from the latest. */
export async function loadAround(
  host: Host,
  call: SessionCall,
  meta: Meta,
  commits: readonly CommitRecord[],
): Promise<{ before: Saved & FileFacts; after: Saved & FileFacts } | undefined> {
  const commit = commits.at(-1) as CommitRecord;
  const after = await rebuild(host, call, meta, commits);
  const before = after && (await stepBack(host, call, after, [commit]));
  const facts = factsAt(meta, commits);
  return before && { before: { ...(commit.factsBefore ?? facts), ...before }, after: { ...facts, ...after } };
}

/** The latest document that damage has left whole, if there is one. */
export async function loadLastIntact(
  host: Host,
  call: SessionCall,
  meta: Meta,
): Promise<{ place: CommitPlace; saved: Saved } | undefined> {
  const start = await readStart(host, call, meta, meta.sequence).catch(ifDamaged(() => undefined));
  if (!start) return undefined;
  const { commitId } = start.deltas.at(-1) ?? meta.checkpoint;
  return { place: { commitId, sequence: meta.checkpoint.sequence + start.deltas.length }, saved: advance(start) };
}

function factsAt(meta: Meta, commits: readonly CommitRecord[]): FileFacts {
  return pickFileFacts(commits.slice(0, -1).findLast(({ factsBefore }) => factsBefore)?.factsBefore ?? meta);
}

/** The document at the last of these commits. Undefined if the session has changed so that `meta` is no guide. */
async function rebuild(
  host: Host,
  call: SessionCall,
  meta: Meta,
  commits: readonly CommitRecord[],
): Promise<Saved | undefined> {
  const target = commits.at(-1) as CommitRecord;
  if (target.sequence >= meta.checkpoint.sequence) return rebuildForward(host, call, meta, target);
  if (target.sequence < meta.oldestKept) throw notKept(target.revision, meta);
  const way: CommitRecord[] = [];
  let place: CommitPlace | undefined = meta.checkpoint;
  for (const commit of commits.slice(0, -1)) {
    if (commit.commitId !== place?.commitId) continue;
    way.push(commit);
    place = commit.parent;
  }
  if (place?.commitId !== target.commitId) throw damaged(`Revision ${target.revision}`, USE_ANOTHER_REVISION);
  const checkpoint = await rebuildForward(host, call, meta, meta.checkpoint);
  return checkpoint && stepBack(host, call, checkpoint, way);
}

async function rebuildForward(host: Host, call: SessionCall, meta: Meta, to: CommitPlace): Promise<Saved | undefined> {
  return host.guard.holding(2 * meta.size + meta.forwardBytes, async () => {
    const start = await readStart(host, call, meta, to.sequence);
    if (!start) return undefined;
    const lostCount = to.sequence - meta.checkpoint.sequence - start.deltas.length;
    if (lostCount > 0) throw damagedCommit(lostCount);
    return (start.deltas.at(-1) ?? meta.checkpoint).commitId === to.commitId ? advance(start) : undefined;
  });
}

async function readStart(host: Host, call: SessionCall, meta: Meta, sequence: number): Promise<Start | undefined> {
  const forwardNames = sequencesBetween(meta.checkpoint.sequence + 1, sequence).map(forwardName);
  const found = await host.read(call, [CHECKPOINT, CHECKPOINT_STATE, ...forwardNames]);
  if (found.meta.checkpoint.commitId !== meta.checkpoint.commitId || found.meta.sequence < sequence) return undefined;
  const [docx, state, ...forward] = found.values;
  if (!isIntact(docx) || !isIntact(state)) throw damaged("The session's document", RESTORE_OR_UPLOAD);
  const firstLost = forward.findIndex((value) => !isIntact(value));
  const deltas = (firstLost < 0 ? forward : forward.slice(0, firstLost)) as Uint8Array[];
  return { checkpoint: { docx, state: recordText(state) || undefined }, deltas: deltas.map(splitCommitId) };
}

function advance({ checkpoint, deltas }: Start): Saved {
  return applyDeltas(
    checkpoint,
    deltas.map(({ bytes }) => bytes),
  );
}

/** Takes back these commits, newest first. */
async function stepBack(
  host: Host,
  call: SessionCall,
  from: Saved,
  commits: readonly CommitRecord[],
): Promise<Saved | undefined> {
  const shortcut = commits.findLastIndex(({ leadsToUpload }) => leadsToUpload);
  let saved = shortcut < 0 ? from : await loadUploadBefore(host, call, commits[shortcut] as CommitRecord);
  if (!saved) return undefined;
  for (const batch of inBatches(commits.slice(shortcut + 1))) {
    const names = batch.map(({ sequence }) => backwardName(sequence));
    const { values } = await host.read(call, names);
    const broken = batch[values.indexOf(DAMAGED)];
    if (broken) throw damaged(`The history before revision ${broken.revision}`, USE_ANOTHER_REVISION);
    const deltas = values.filter(isIntact).map(splitCommitId);
    if (batch.some(({ commitId }, i) => deltas[i]?.commitId !== commitId)) return undefined;
    saved = advance({ checkpoint: saved, deltas });
  }
  return saved;
}

/** Undefined if another upload has taken its place meanwhile. */
async function loadUploadBefore(host: Host, call: SessionCall, commit: CommitRecord): Promise<Saved | undefined> {
  const { docx, state } = await loadVersion(host, call, ORIGINAL);
  const { meta, values } = await host.read(call, [commitName(commit.sequence)]);
  if (meta.uploadSequence === commit.parent?.sequence) return { docx, state };
  if (!decodeJson<CommitRecord>(values[0])?.leadsToUpload) return undefined;
  throw damaged(`The history before revision ${commit.revision}`, USE_ANOTHER_REVISION);
}

function* inBatches(commits: readonly CommitRecord[]): Generator<CommitRecord[]> {
  let batch: CommitRecord[] = [];
  let bytes = 0;
  for (const commit of commits) {
    batch.push(commit);
    bytes += commit.backwardBytes;
    if (bytes < BATCH_BYTES) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

const RESTORE_OR_UPLOAD =
  "Tell the server's operator. Versions can still be exported; restore one, or upload again, to carry on.";

function damagedCommit(lostCount: number): Error {
  return damaged(
    lostCount === 1 ? "This commit" : `A commit, on which the next ${lostCount - 1} depend,`,
    `Tell the server's operator. In GET /document/history, the revision ${lostCount} before this one is intact: export it with POST /export and revision, and upload that to carry on.`,
  );
}
