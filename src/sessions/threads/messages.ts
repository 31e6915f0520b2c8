import type { Message } from "@bufbuild/protobuf";
import type { CallContext, Facts, OpenDocument, Outcome, Saved } from "../../engine/model/call-context.js";
import type { PlainError } from "../../errors/morph-error.js";

/** What a thread needs of the engine. */
export interface Engine {
  openDocument(saved: Saved): OpenDocument;
}

export interface Run {
  readonly operation: string;
  readonly request: Message;
  readonly call: CallContext;
}

/** Work for a thread. It answers each job once, in order. A handle names one open document. */
export type Job =
  | { readonly type: "open"; readonly handle: number; readonly saved: Saved }
  | ({ readonly type: "run"; readonly handle: number } & Run);

export type ToThread =
  Job | { readonly type: "close"; readonly handle: number } | { readonly type: "collect" } | { readonly type: "stop" };

export interface Results {
  open: Facts;
  run: Outcome;
}

export type JobAnswer =
  | { readonly type: "done"; readonly result: Results[keyof Results] }
  | { readonly type: "refused"; readonly error: PlainError }
  | { readonly type: "lost" };

export type Report =
  | JobAnswer
  | { readonly type: "threw"; readonly error: Error }
  | { readonly type: "ready" }
  | { readonly type: "prepared" }
  | { readonly type: "collected" }
  | { readonly type: "prepareFailed"; readonly error: Error };

/** Every report also says how much memory the thread holds, and the document that it concerns. */
export type FromThread = Report & {
  readonly threadBytes: number;
  readonly handle?: number;
  readonly retainedBytes: number;
};
