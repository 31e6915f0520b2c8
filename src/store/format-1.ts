// Stored format 1 kept a whole DOCX for each commit, and no history. A store reads its own layout of it, and stores
// what `migrate` makes of that.
import { idCountersCovering } from "../engine/model/id-counters.js";
import { randomId } from "./keys.js";
import { type FileFacts, type Meta, pickFileFacts, type SessionKey, type User } from "./meta.js";
import {
  CHECKPOINT_STATE,
  type CommitRecord,
  commitName,
  encodeJson,
  encodeReceipt,
  NO_HISTORY,
  ORIGINAL,
  PREVIOUS,
  receiptName,
  type StoredReceipt,
} from "./records.js";
import { CHECKPOINT } from "./store.js";
import { DEFAULT_TTL_SECONDS, type TtlSettings, withTtl } from "./ttl.js";
import { versionRecords } from "./version-records.js";

export interface Format1Meta extends SessionKey, FileFacts {
  readonly format: 1;
  readonly user: User;
  readonly lastGoodRevision: string;
  readonly lastGoodAt: string;
  readonly createdAt: string;
  readonly ttlSeconds: number;
  readonly size: number;
  readonly uploadRevision: string;
  readonly uploadChecksum?: number;
  readonly uploadedByReviewer?: boolean;
  readonly reviewerNames: readonly string[];
  /** The engine's state. */
  readonly state?: string;
}

export interface Format1File {
  readonly meta: Format1Meta;
  readonly docx: Uint8Array;
}

export interface Format1Session extends Format1File {
  /** By name, `original` and `previous` included. A version that cannot be read is undefined. */
  readonly versions: ReadonlyMap<string, Format1File | undefined>;
  readonly receipts: readonly Omit<StoredReceipt, "sequence">[];
}

export interface Migrated {
  readonly meta: Meta;
  readonly records: Map<string, Uint8Array>;
}

/** The session in format 2. Its document is the first commit of its history, and keeps its revision. */
export function migrate(session: Format1Session, settings: TtlSettings, commitId = randomId()): Migrated {
  // Format 1 counted ids afresh after each upload and restore, so a version may hold higher ones than the document.
  const idCounters = idCountersCovering([session, ...session.versions.values()].map((file) => file?.meta.state));
  const meta = withTtl({ ...migrateMeta(session.meta, [...session.versions.keys()], commitId), idCounters }, settings);
  const { lastGoodRevision: revision, user } = meta;
  const commit: CommitRecord = {
    sequence: 0,
    commitId,
    revision,
    at: Date.parse(meta.lastGoodAt),
    by: { userid: user.userid, username: user.username },
    operation: "upload",
    summary: isEdited(session.meta)
      ? `${meta.fileName}, as it was when its history began`
      : `Uploaded ${meta.fileName}`,
    backwardBytes: 0,
  };
  const records = new Map<string, Uint8Array>([
    [CHECKPOINT, session.docx],
    [CHECKPOINT_STATE, Buffer.from(session.meta.state ?? "")],
    [commitName(0), encodeJson(commit)],
  ]);
  for (const receipt of session.receipts)
    records.set(receiptName(receipt.id), encodeReceipt({ ...receipt, sequence: 0 }));
  for (const [name, version] of session.versions) {
    for (const record of version ? migrateVersion(name, version) : []) records.set(...record);
  }
  return { meta, records };
}

/** Enough to list a session without migrating it. */
export function migrateMeta(old: Format1Meta, versionNames: readonly string[] = [], commitId = randomId()): Meta {
  const { state: _state, uploadRevision: _uploadRevision, ...kept } = old;
  const first = { sequence: 0, commitId };
  return {
    ...kept,
    ...first,
    format: 2,
    stamp: randomId(),
    // Format 1 did not say whether anybody had set the TTL.
    fixedTtlSeconds: old.ttlSeconds === DEFAULT_TTL_SECONDS ? undefined : old.ttlSeconds,
    hasUnexportedWork: isEdited(old),
    checkpoint: first,
    ...NO_HISTORY,
    uploadChecksum: isEdited(old) ? undefined : old.uploadChecksum,
    versionNames,
  };
}

function migrateVersion(name: string, { meta, docx }: Format1File): Map<string, Uint8Array> {
  const { state, lastGoodRevision: revision, lastGoodAt: savedAt } = meta;
  const version = { name, revision, savedAt, ...pickFileFacts(meta), state };
  return versionRecords(
    { ...version, ...(name !== ORIGINAL && { isUnexported: name === PREVIOUS && isEdited(meta) }) },
    docx,
  );
}

const isEdited = (meta: Format1Meta): boolean => meta.lastGoodRevision !== meta.uploadRevision;
