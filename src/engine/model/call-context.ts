import type { Message } from "@bufbuild/protobuf";
import type { Snapshot } from "./snapshot.js";

/** Who a call's changes and comments are by. */
export interface Author {
  readonly name: string;
  readonly email?: string;
  /** With the role, it decides what is the caller's own. By default the name. */
  readonly userid?: string;
  /** The name that stored format 1 gave this caller, where that is another. Null if it has no claim to one. */
  readonly formerName?: string | null;
}

/** What the host tells the engine about the call that it is serving. */
export interface CallContext {
  readonly sessionId: string;
  /** The revision that the document is at: digits, which grow with each commit. */
  readonly revision: string;
  /** The revision that a write will have once it is committed. */
  readonly nextRevision: string;
  readonly author: Author;
  /** Whether the caller may change comments that came with the file, and delete those of others. */
  readonly isReviewer: boolean;
  /** For an agent, the normal forms of the names that it must not sign with. */
  readonly reviewerNames?: readonly string[] | undefined;
  readonly now: Date;
  /** Opaque keys of the comments that exports leave out. The host keeps them, as they cover every version. */
  readonly internalComments?: readonly string[] | undefined;
  /** `Change.idCounters` of the session's last commit. No id that they cover is given out again. */
  readonly idCounters?: string | undefined;
  /** Other files that the operation reads, such as a related session or a version to compare with. */
  readonly attachments?: readonly Attachment[];
}

/** A document as it is stored. */
export interface Saved {
  /** A whole DOCX, in an `ArrayBuffer` of its own so that it can be transferred. */
  readonly docx: Uint8Array;
  /** What the engine must remember beside the file. Opaque to the host. `newFile` gives the first. */
  readonly state?: string | undefined;
}

export interface Attachment extends Saved {
  readonly name: string;
  /** Whether a `fromSessionId` names it, as the file to take content from. */
  readonly isSource?: boolean | undefined;
  /** Whether it replaces the document of a session in which nothing but uploads has happened. */
  readonly followsOnlyUploads?: boolean | undefined;
  /** Whether a `sinceRevision` names it, as an earlier state of the session's own document. */
  readonly isEarlier?: boolean | undefined;
  /** The comments that are internal in it. */
  readonly internalComments?: readonly string[] | undefined;
}

/** What a session's history keeps of a write, beside the bytes. */
export interface Change {
  /** What it did, in a line for a person. */
  readonly summary: string;
  /** The paragraphs and rows that it changed. Absent if it replaced the file, or changed too many to list. */
  readonly touchedIds?: readonly string[] | undefined;
  /** The ids that the session has given out so far. Opaque to the host. */
  readonly idCounters: string;
  /** Present if it put another file in the document's place. */
  readonly facts?: Facts | undefined;
}

export interface Outcome {
  /** The fields of the RPC's response message, as `create` takes them. */
  readonly response: object;
  /** Present when the document changed. A host that cannot commit it must drop the open document. */
  readonly change?: Change | undefined;
  /** Present, with `change`, when they changed. */
  readonly internalComments?: readonly string[] | undefined;
}

/** What an upload learns about its file. */
export interface Facts {
  /** The media type of the file: a document or a template, with or without macros. */
  readonly contentType: string;
  /** Editing restrictions that the file declares, such as `readOnly`. */
  readonly restrictions: string[];
  readonly warnings: string[];
  /** For a file that starts a session, the first `CallContext.internalComments`. */
  readonly internalComments?: readonly string[] | undefined;
}

/** A document held open. Every method is synchronous, and a failure is a `MorphError` that changes nothing. */
export interface OpenDocument {
  /** The document as of its last write. */
  readonly snapshot: Snapshot;
  facts(): Facts;
  /** Runs the operation named as its RPC is in generated code, such as `getBlock`. */
  run(operation: string, request: Message, call: CallContext): Outcome;
  /** Does a little work that makes the next write faster and the document smaller. False when none is left. */
  prepare(): boolean;
  /** Lets go of what the next call can work out again without reading XML, such as the outline. */
  trim(): void;
  /** An estimate of the memory held, buffers included. */
  readonly retainedBytes: number;
}
