import type { Message } from "@bufbuild/protobuf";
import type { CallContext, Change, Facts, OpenDocument, Outcome, Saved } from "../../engine/model/call-context.js";
import type { PlainError } from "../../errors/morph-error.js";

/** What a thread needs of the engine. */
export interface Engine {
  openDocument(saved: Saved): OpenDocument;
}

export interface RunJob {
  readonly operation: string;
  readonly request: Message;
  readonly call: CallContext;
}

/** A change, with what the store needs of it. */
export interface StoredChange extends Change {
  /** The deltas from the document before to the one after, and back. */
  readonly forward: Uint8Array;
  readonly backward: Uint8Array;
  /** The length of the DOCX after it. */
  readonly size: number;
  /** The engine's state after it, if it put another file in the document's place. */
  readonly state?: string | undefined;
}

export interface RunResult extends Outcome {
  readonly change?: StoredChange | undefined;
}

/** Work for a thread. It answers each job once, in order. A handle names one open document. */
export type Job =
  | { readonly type: "open"; readonly handle: number; readonly saved: Saved }
  | { readonly type: "save"; readonly handle: number }
  | ({ readonly type: "run"; readonly handle: number } & RunJob);

export type ToThread =
  Job | { readonly type: "close"; readonly handle: number } | { readonly type: "collect" } | { readonly type: "stop" };

export interface Results {
  open: Facts;
  run: RunResult;
  save: Saved;
}

export type JobAnswer =
  | { readonly type: "done"; readonly result: Results[keyof Results] }
  | { readonly type: "refused"; readonly error: PlainError }
  | { readonly type: "lost" };

export type ThreadReport =
  | JobAnswer
  | { readonly type: "threw"; readonly error: Error }
  | { readonly type: "ready" }
  | { readonly type: "prepared" }
  | { readonly type: "collected" }
  | { readonly type: "prepareFailed"; readonly error: Error };

/** Every report also says how much memory the thread holds, and the document that it concerns. */
export type FromThread = ThreadReport & {
  readonly threadBytes: number;
  readonly handle?: number;
  readonly retainedBytes: number;
};
