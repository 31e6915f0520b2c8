// Reading a session's commit records.
import { MorphError } from "../../errors/morph-error.js";
import { damaged } from "../../store/failure.js";
import type { Meta } from "../../store/meta.js";
import { type CommitRecord, commitName, decodeJson } from "../../store/records.js";
import { DAMAGED } from "../../store/store.js";
import type { Host, SessionCall } from "../host.js";

/** Most searches end within the first few commits, so pages start small and grow. */
const FIRST_PAGE = 16;
const LARGEST_PAGE = 512;

/** The sequence numbers from `first` to `last`, both included. */
export function sequencesBetween(first: number, last: number): number[] {
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, i) => first + i);
}

/** The kept commits from this sequence number back. It gives undefined for one whose record is damaged. */
export async function* commitsBackFrom(
  host: Host,
  call: SessionCall,
  meta: Meta,
  newest = meta.sequence,
): AsyncGenerator<CommitRecord | undefined> {
  for (let last = newest, count = FIRST_PAGE; last >= meta.oldestKept; count = Math.min(4 * count, LARGEST_PAGE)) {
    const sequences = sequencesBetween(Math.max(meta.oldestKept, last - count + 1), last).reverse();
    for (const value of (await host.read(call, sequences.map(commitName))).values) {
      if (value === undefined) return; // Later commits have pushed it out meanwhile.
      yield value === DAMAGED ? undefined : decodeJson<CommitRecord>(value);
    }
    last -= count;
  }
}

/**
 * The commits from the latest back to the first that passes the test, which ends the list. Undefined if none does. It
 * passes over a damaged record only if `isCertain` says that the commit found must be the one that was meant.
 */
export async function commitsBackTo(
  host: Host,
  call: SessionCall,
  meta: Meta,
  isWanted: (commit: CommitRecord) => boolean,
  isCertain: (found: CommitRecord) => boolean = () => false,
): Promise<CommitRecord[] | undefined> {
  const commits: CommitRecord[] = [];
  let sawDamage = false;
  for await (const commit of commitsBackFrom(host, call, meta)) {
    sawDamage ||= !commit;
    if (!commit) continue;
    commits.push(commit);
    if (!isWanted(commit)) continue;
    if (!sawDamage || isCertain(commit)) return commits;
    break;
  }
  if (sawDamage) throw damaged("A part of the session's history", USE_ANOTHER_REVISION);
  return undefined;
}

export const USE_ANOTHER_REVISION =
  "Tell the server's operator. GET /document/history and /document/versions list the other states that are kept.";

/** The commits from the latest back to the one that made this revision. */
export async function commitsBackToRevision(
  host: Host,
  call: SessionCall,
  meta: Meta,
  revision: string,
): Promise<CommitRecord[]> {
  // Revisions grow, so the search can stop at the first that is not later.
  const isNotLater = (commit: CommitRecord): boolean => !(Number(commit.revision) > Number(revision));
  const isExact = (commit: CommitRecord | undefined): boolean => commit?.revision === revision;
  const commits = await commitsBackTo(host, call, meta, isNotLater, isExact);
  if (commits && isExact(commits.at(-1))) return commits;
  throw commits ? noSuchRevision(revision, meta) : notKept(revision, meta);
}

function noSuchRevision(revision: string, meta: Meta): MorphError {
  return refuseRevision(`The session has no revision ${JSON.stringify(revision)}.`, meta);
}

export function notKept(revision: string, meta: Meta): MorphError {
  return refuseRevision(`The session's history does not reach back to revision ${JSON.stringify(revision)}.`, meta);
}

function refuseRevision(message: string, meta: Meta): MorphError {
  return new MorphError("TARGET_NOT_FOUND", message, {
    detail: { field: "revision", currentRevision: meta.lastGoodRevision },
    nextAction: "Call GET /document/history, and send one of the revisions that it lists.",
  });
}
