/** How many receipts a session keeps. A retry that comes later than this many writes is not recognised. */
export const MAX_RECEIPTS = 2000;

/** The version that holds the upload. */
export const ORIGINAL = "original";

/** The version that holds the document which the latest upload replaced. */
export const PREVIOUS = "previous";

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

/** What is stored beside a document. Where the original service has the same field, it has the same name. */
export interface Meta extends SessionKey {
  readonly format: 1;
  readonly user: User;
  readonly fileName: string;
  readonly contentType: string;
  /** Digits, below 2^53. */
  readonly lastGoodRevision: string;
  readonly lastGoodAt: string;
  readonly createdAt: string;
  readonly ttlSeconds: number;
  /** The length of the DOCX in bytes. */
  readonly size: number;
  readonly uploadRevision: string;
  readonly uploadChecksum?: number;
  readonly uploadedByReviewer?: boolean;
  /** The names that reviewers have written under. */
  readonly reviewerNames: readonly string[];
  /** The engine's marks of the comments that exports leave out. They outlast a restore and a new upload. */
  readonly internalComments?: readonly string[] | undefined;
  /** The engine's own notes on the file. */
  readonly state?: string;
}

export interface Stored {
  readonly meta: Meta;
  readonly docx: Uint8Array;
}

/** The proof that a write was committed, kept so that a retry is answered and not applied again. */
export interface Receipt {
  /** The same for every attempt at one write. */
  readonly id: string;
  /** Different for each attempt. */
  readonly commitId: string;
  readonly requestHash: string;
  /** When it was committed, in milliseconds since the epoch. */
  readonly at: number;
  readonly response: string;
}

export interface Head {
  readonly meta: Meta;
  /** In milliseconds since the epoch. */
  readonly expiresAt: number;
  readonly receipt?: Receipt;
}

export interface HeadOptions {
  readonly renew?: boolean;
  readonly receiptId?: string;
}

export interface Commit extends Stored {
  readonly expectedRevision: string;
  readonly receipt: Receipt;
}

export interface Version {
  readonly name: string;
  readonly meta: Meta;
}

export type VersionResult = "saved" | "exists" | "full" | "noSession";

/**
 * Where sessions live. Each method is atomic, and what it reports as done is durable. A store that cannot answer
 * throws `PERSIST_FAILED`: it never passes a failure off as a missing session. Bytes given to a store must not be
 * changed afterwards; bytes that it returns belong to the caller.
 */
export interface Store {
  readonly kind: "memory" | "file" | "redis";

  /** A session's meta without its document, or undefined if there is no such session. */
  head(key: SessionKey, options?: HeadOptions): Promise<Head | undefined>;

  /** The current document, or the version of that name. */
  load(key: SessionKey, version?: string): Promise<Stored | undefined>;

  /**
   * Starts a session from an upload, and forgets earlier receipts. The document that it replaces becomes `previous`,
   * unless it is at `repeatedRevision`. False, with nothing changed, if the stored revision is later than the new one.
   */
  replace(upload: Stored, repeatedRevision?: string): Promise<boolean>;

  /**
   * Stores a write with its receipt, renews the TTL and ends the writer's lease. False, with nothing changed, if the
   * session is gone, is at another revision, has a receipt of that id, or is leased to another attempt.
   */
  commit(commit: Commit): Promise<boolean>;

  /** Drops a receipt, if it is still that commit's. */
  forgetReceipt(key: SessionKey, receipt: Receipt): Promise<void>;

  /** Keeps other processes from committing for a time. False if one of them holds the lease. Zero gives it up. */
  lease(key: SessionKey, commitId: string, milliseconds: number): Promise<boolean>;

  /** False if there was no such session. */
  delete(key: SessionKey): Promise<boolean>;

  list(tenant: string): Promise<Head[]>;

  /** Adds a named version, unless the name is taken or the session has `max` of them. The name must not be reserved. */
  saveVersion(name: string, version: Stored, max: number): Promise<VersionResult>;

  /** Every version, `original` and `previous` included, in no order. */
  listVersions(key: SessionKey): Promise<Version[]>;

  /** False if there was no such version. The name must not be reserved. */
  deleteVersion(key: SessionKey, name: string): Promise<boolean>;

  /** Calls the listener after each commit, upload or delete by any process, though it may miss some in an outage. */
  watch(key: SessionKey, listener: () => void): Promise<() => void>;

  /** Throws if the store cannot be used. */
  ping(): Promise<void>;

  close(): Promise<void>;
}

export function isReservedVersion(name: string): boolean {
  return name === ORIGINAL || name === PREVIOUS;
}
