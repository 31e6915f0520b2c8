import type { Saved } from "../../engine/model/call-context.js";
import type { Meta } from "../../store/meta.js";
import {
  backwardName,
  CHECKPOINT_STATE,
  type CommitRecord,
  commitName,
  encodeJson,
  forwardName,
  withCommitId,
} from "../../store/records.js";
import { CHECKPOINT } from "../../store/store.js";
import type { Amendment } from "../host.js";
import { sequencesBetween } from "./commits.js";

/** Each delta takes time to apply, however small. So it counts for at least this much towards the next checkpoint. */
const LEAST_FORWARD_BYTES = 4096;

/** A commit while it is put together: the meta after it, its record, and the other records that come and go. */
export class CommitDraft {
  readonly put = new Map<string, Uint8Array>();
  readonly remove = new Set<string>();
  /** What the caller must be told, such as that history was pushed out. */
  readonly warnings: string[] = [];

  /** It changes both, so they must be its own. */
  constructor(
    readonly meta: Meta,
    readonly record: CommitRecord,
  ) {}

  change(fields: Partial<Meta>): void {
    Object.assign(this.meta, fields);
  }

  note(fields: Partial<CommitRecord>): void {
    Object.assign(this.record, fields);
  }

  /** Removes a record, also one that this commit was going to put. */
  drop(name: string): void {
    this.put.delete(name);
    this.remove.add(name);
  }

  addBackward(delta: Uint8Array): void {
    this.note(this.#putBackward(this.record, delta));
  }

  addEarlierBackward(commit: CommitRecord, delta: Uint8Array): void {
    this.put.set(commitName(commit.sequence), encodeJson({ ...commit, ...this.#putBackward(commit, delta) }));
  }

  /** False, with nothing added, if the log since the checkpoint would then be as large as the file. */
  addForward(delta: Uint8Array): boolean {
    const forwardBytes = this.meta.forwardBytes + Math.max(delta.length, LEAST_FORWARD_BYTES);
    if (forwardBytes >= this.meta.size) return false;
    this.put.set(forwardName(this.meta.sequence), withCommitId(this.meta.commitId, delta));
    this.change({ forwardBytes });
    return true;
  }

  addCheckpoint(saved: Saved): void {
    const { meta, put, remove } = checkpointAt(this.meta, saved);
    this.change(meta);
    for (const record of put) this.put.set(...record);
    for (const name of remove) this.remove.add(name);
  }

  /** The records to put, its own included. */
  records(): Map<string, Uint8Array> {
    return new Map(this.put).set(commitName(this.meta.sequence), encodeJson(this.record));
  }

  /** Gives what the commit's record must then say. */
  #putBackward(commit: CommitRecord, delta: Uint8Array): Partial<CommitRecord> {
    this.put.set(backwardName(commit.sequence), withCommitId(commit.commitId, delta));
    this.change({ backwardBytes: this.meta.backwardBytes + delta.length });
    return { backwardBytes: delta.length, leadsToUpload: undefined };
  }
}

/** Makes the document at `meta` the checkpoint, in place of the earlier one and the forward deltas since. */
export function checkpointAt(meta: Meta, { docx, state = "" }: Saved): Required<Omit<Amendment, "keepsExpiry">> {
  const { sequence, commitId } = meta;
  return {
    meta: { ...meta, checkpoint: { sequence, commitId }, forwardBytes: 0 },
    put: new Map([
      [CHECKPOINT, docx],
      [CHECKPOINT_STATE, Buffer.from(state)],
    ]),
    remove: sequencesBetween(meta.checkpoint.sequence + 1, sequence).map(forwardName),
  };
}
