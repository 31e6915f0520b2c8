// The records of a session in stored format 2, beside the checkpoint and the upload: their names and their content.
import type { Maker } from "../engine/model/owners.js";
import { asBuffer } from "../ooxml/as-buffer.js";
import { digest } from "./keys.js";
import type { CommitPlace, FileFacts } from "./meta.js";
import type { Value } from "./store.js";

/** The version that holds the upload. */
export const ORIGINAL = "original";

/** The version that holds the document which the latest upload replaced. */
export const PREVIOUS = "previous";

export const isReservedVersion = (name: string): boolean => name === ORIGINAL || name === PREVIOUS;

/** The engine's state at the checkpoint, as text. It is empty if there is none. */
export const CHECKPOINT_STATE = "checkpoint-state";

/** A `CommitRecord`. */
export const commitName = (sequence: number): string => `commit:${sequence}`;

/** The delta from a commit's parent to the commit, behind the commit's id. Only those since the checkpoint are kept. */
export const forwardName = (sequence: number): string => `forward:${sequence}`;

/** The delta from a commit to its parent, behind the commit's id. */
export const backwardName = (sequence: number): string => `backward:${sequence}`;

/** A `Receipt`, behind its commit's id. */
export const receiptName = (id: string): string => `receipt:${id}`;

/** A `VersionRecord`. */
export const versionRecordName = (name: string): string => `version:${digest(name)}`;

/** A stretch of one or more versions' files, named by its hash. */
export const pieceName = (id: string): string => `piece:${id}`;

/** Who made a commit. */
export type Committer = Maker;

export interface CommitRecord extends CommitPlace {
  /** The commit that its backward delta leads to. The first commit has none. */
  readonly parent?: CommitPlace | undefined;
  readonly revision: string;
  /** In milliseconds since the epoch. */
  readonly at: number;
  readonly by: Committer;
  /** The name of its RPC in generated code. */
  readonly operation: string;
  /** What it did, in a line for a person. */
  readonly summary: string;
  /** The paragraphs and rows that it changed. Absent if it replaced the file, or changed too many to list. */
  readonly touchedIds?: readonly string[] | undefined;
  /** Set if it put another file in the document's place. */
  readonly isReplacement?: true | undefined;
  /** The parent's facts, where they differ from this commit's. */
  readonly factsBefore?: FileFacts | undefined;
  readonly backwardBytes: number;
  /** Set if it has no backward delta, because its parent is the latest upload, which is stored whole. */
  readonly leadsToUpload?: true | undefined;
  readonly receiptId?: string | undefined;
  /** The revision of the unexported document that it replaced, if it did. */
  readonly replacedUnexported?: string | undefined;
  /** The sequence number of the commit that it takes back, if it is an undo. */
  readonly undoes?: number | undefined;
  /** The revision of the undo that took it back, while that stands. */
  readonly undoneBy?: string | undefined;
}

/** The proof that a write was committed, kept so that a retry is answered and not applied again. */
export interface StoredReceipt extends CommitPlace {
  /** The same for every attempt at one write. */
  readonly id: string;
  readonly requestHash: string;
  /** When it was committed, in milliseconds since the epoch. */
  readonly at: number;
  readonly response: string;
}

export interface VersionRecord extends FileFacts {
  readonly name: string;
  /** The revision that it was made from. */
  readonly revision: string;
  readonly savedAt: string;
  readonly size: number;
  /** The engine's state for the file. */
  readonly state?: string | undefined;
  /** The ids of the pieces that make up the file, in order. `original` has none, as its file is the upload. */
  readonly pieces: readonly string[];
  /** Whether it is a replaced document with commits that were never exported. */
  readonly isUnexported?: boolean | undefined;
}

export const encodeJson = (record: CommitRecord | VersionRecord): Uint8Array => Buffer.from(JSON.stringify(record));

export const isIntact = (value: Value): value is Uint8Array => value instanceof Uint8Array;

export const recordText = (bytes: Uint8Array): string => asBuffer(bytes).toString();

/** Undefined if the record is missing or damaged. */
export function decodeJson<T extends CommitRecord | VersionRecord>(value: Value): T | undefined {
  return isIntact(value) ? (JSON.parse(recordText(value)) as T) : undefined;
}

/** Puts a commit's id before a record, so that one left by another commit of that sequence number is told apart. */
export function withCommitId(commitId: string, bytes: Uint8Array): Uint8Array {
  return Buffer.concat([Buffer.from(`${commitId}\n`), bytes]);
}

export function splitCommitId(record: Uint8Array): { commitId: string; bytes: Uint8Array } {
  const end = record.indexOf(0x0a);
  return { commitId: recordText(record.subarray(0, end)), bytes: record.subarray(end + 1) };
}

export function encodeReceipt({ commitId, ...receipt }: StoredReceipt): Uint8Array {
  return withCommitId(commitId, Buffer.from(JSON.stringify(receipt)));
}

export function decodeReceipt(record: Uint8Array): StoredReceipt {
  const { commitId, bytes } = splitCommitId(record);
  return { ...JSON.parse(recordText(bytes)), commitId };
}

/** The counters of a session that has only its first commit. */
export const NO_HISTORY = {
  forwardBytes: 0,
  oldestRecorded: 0,
  oldestKept: 0,
  backwardBytes: 0,
  uploadSequence: 0,
  replacementSequence: 0,
} as const;
