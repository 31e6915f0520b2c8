export interface SessionKey {
  /** Empty when the server has no tokens. */
  readonly tenant: string;
  readonly sessionId: string;
}

export interface User {
  readonly userid: string;
  readonly username: string;
  readonly name?: string;
  readonly email?: string;
}

/** What a session knows of its document beside the bytes. An earlier revision has its own. */
export interface FileFacts {
  readonly fileName: string;
  readonly contentType: string;
  /** The engine's keys of the comments that exports leave out. They outlast a restore and a new upload. */
  readonly internalComments?: readonly string[] | undefined;
}

/** Just those fields of a meta, a version or a stored file. */
export function pickFileFacts({ fileName, contentType, internalComments }: FileFacts): FileFacts {
  return { fileName, contentType, internalComments };
}

/** Names a commit. */
export interface CommitPlace {
  /** Counts a session's commits from zero. Records are named by it. */
  readonly sequence: number;
  /** Random, so that two commits differ even where a store that lost writes gave them one sequence number. */
  readonly commitId: string;
}

/**
 * A session as of its latest commit, in stored format 2. It is sent with each write, so nothing in it may grow with
 * the history. Where the original service has the same field, it has the same name.
 */
export interface Meta extends SessionKey, FileFacts, CommitPlace {
  readonly format: 2;
  /** Random, and new with each update, including those that are not commits. */
  readonly stamp: string;
  /** The latest uploader. */
  readonly user: User;
  /** The current revision: digits, below 2^53. */
  readonly lastGoodRevision: string;
  readonly lastGoodAt: string;
  readonly createdAt: string;
  /** The length of the current DOCX in bytes. */
  readonly size: number;

  /** How long the session lasts after its last use. */
  readonly ttlSeconds: number;
  /** The TTL that the operator or an upload set, if either did. */
  readonly fixedTtlSeconds?: number | undefined;
  /** Whether there are commits that no export has carried out of the server. */
  readonly hasUnexportedWork: boolean;

  /** The commit that the checkpoint equals. */
  readonly checkpoint: CommitPlace;
  /** What the forward deltas since the checkpoint count for. */
  readonly forwardBytes: number;
  /** The sequence number of the oldest commit that is still recorded, with its receipt. */
  readonly oldestRecorded: number;
  /** That of the oldest whose document can still be rebuilt. */
  readonly oldestKept: number;
  /** The size of the backward deltas that lead there. */
  readonly backwardBytes: number;

  /** The sequence number of the latest upload. */
  readonly uploadSequence: number;
  /** That of the latest commit that put another file in the document's place, such as an upload or a restore. */
  readonly replacementSequence: number;
  /** Whether every commit before that one was an upload. */
  readonly followsOnlyUploads?: boolean | undefined;
  readonly uploadChecksum?: number | undefined;
  readonly uploadedByReviewer?: boolean | undefined;
  /** The names that reviewers have uploaded or written under, in normal form. */
  readonly reviewerNames: readonly string[];
  /** Whether a reviewer has ever saved a version. */
  readonly hasReviewersVersion?: boolean | undefined;
  /** Every version, `original` and `previous` included. */
  readonly versionNames: readonly string[];
  /** The engine's note of the ids that the session has given out. Opaque to the host. */
  readonly idCounters?: string | undefined;
}
