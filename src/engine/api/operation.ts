import type { MessageInitShape, MessageShape } from "@bufbuild/protobuf";
import type { DocumentService } from "../../../gen/morph/v1/document_service_pb.js";
import type { ReviewService } from "../../../gen/morph/v1/review_service_pb.js";
import type { Transaction } from "../edit/transaction/transaction.js";
import type { CallContext } from "../model/call-context.js";
import type { Document } from "../model/document.js";
import type { CopyToSend } from "../ops/export/copy-to-send.js";
import { finishWrite, type Receipt } from "./receipt.js";

type Methods = typeof DocumentService.method & typeof ReviewService.method;

export type RequestOf<Name extends keyof Methods> = MessageShape<Methods[Name]["input"]>;

/** The fields of an RPC's response. The engine's part of an export is only the copy, which its caller then names. */
export type ResponseOf<Name extends keyof Methods> = Name extends "export"
  ? CopyToSend
  : MessageInitShape<Methods[Name]["output"]>;

/** How the engine serves one RPC. A preview runs in a transaction that is then thrown away. */
export type EngineOperation<Request, Response> = (
  | { readonly kind: "read"; readonly run: (document: Document, request: Request, call: CallContext) => Response }
  | { readonly kind: "write" | "preview"; readonly run: (tx: Transaction, request: Request) => Response }
) & {
  /** Never set. Every field of a response is optional, so without this another RPC's response would compile. */
  readonly responseField?: Exclude<keyof Response, `$${string}`>;
};

/** What the table of operations may hold: for an RPC, an operation with that RPC's request and response. */
export type OperationTable = {
  readonly [Name in keyof Methods]?: EngineOperation<RequestOf<Name>, ResponseOf<Name>> & { readonly edit?: unknown };
};

/** A write that answers with a receipt as an RPC, and can also be a step of a plan. */
export interface EditOperation<Request> {
  /** The receipt's `operation`. */
  readonly name: (request: Request) => string;
  /** Changes the XML. The caller flushes. */
  readonly apply: (tx: Transaction, request: Request) => void;
}

export function read<Request, Response>(
  run: (document: Document, request: Request, call: CallContext) => Response,
): EngineOperation<Request, Response> {
  return { kind: "read", run };
}

export function write<Request, Response>(
  run: (tx: Transaction, request: Request) => Response,
): EngineOperation<Request, Response> {
  return { kind: "write", run };
}

export function preview<Request, Response>(
  run: (tx: Transaction, request: Request) => Response,
): EngineOperation<Request, Response> {
  return { kind: "preview", run };
}

/** `echo` gives the receipt's further fields, such as those in which the original service repeated a fact. */
export function edit<Request extends object>(
  name: string | ((request: NoInfer<Request>) => string),
  apply: (tx: Transaction, request: Request) => void,
  echo?: (receipt: Receipt, document: Document, request: NoInfer<Request>) => Receipt,
): EngineOperation<Request, Receipt> & { readonly edit: EditOperation<Request> } {
  const nameFor = typeof name === "string" ? () => name : name;
  function run(tx: Transaction, request: Request & { readonly comment?: string }): Receipt {
    apply(tx, request);
    const receipt = finishWrite(tx, nameFor(request), request.comment);
    return { ...receipt, ...echo?.(receipt, tx.document, request) };
  }
  return { kind: "write", run, edit: { name: nameFor, apply } };
}
