import type { DescMethod, Message } from "@bufbuild/protobuf";
import { timestampFromDate } from "@bufbuild/protobuf/wkt";
import { Effect } from "../../gen/morph/v1/options_pb.js";
import type { User } from "../../gen/morph/v1/session_pb.js";
import type { Answer, Operation } from "../sessions/calls.js";
import type { Sessions } from "../sessions/sessions.js";
import { toAuthor } from "./author.js";
import type { Call } from "./call.js";
import { operationOf } from "./contract.js";
import { relatedFiles } from "./related-files.js";
import { checkIdLength } from "./validate.js";

/** The fields that requests to the engine have by convention. */
export interface EngineRequest extends Message {
  readonly sessionId?: string;
  readonly expectedRevision?: string;
  readonly requestId?: string;
  readonly user?: User;
  readonly relatedSessionIds?: readonly string[];
}

/** Runs the engine function that is named as the RPC is, as a read or a write according to the RPC's effect. */
export async function runInEngine(
  sessions: Sessions,
  method: DescMethod,
  request: EngineRequest,
  call: Call,
  version?: string,
): Promise<object> {
  const operation: Operation = {
    version,
    sessionId: request.sessionId ?? "",
    operation: method.localName,
    request,
    user: request.user && toAuthor(request.user),
    expectedRevision: request.expectedRevision || undefined,
    attachments: await relatedFiles(sessions, call, request),
  };
  const { response, session } =
    operationOf(method).effect === Effect.WRITE
      ? await write(sessions, operation, request.requestId || call.idempotencyKey || undefined, call)
      : await sessions.read(call, operation);
  return "expiresAt" in method.output.field
    ? { ...response, expiresAt: timestampFromDate(session.expiresAt) }
    : response;
}

async function write(sessions: Sessions, operation: Operation, key: string | undefined, call: Call): Promise<Answer> {
  checkIdLength("Idempotency-Key", key);
  const written = await sessions.write(call, { ...operation, idempotencyKey: key });
  call.onDelivered(() => written.acknowledge());
  return written;
}
