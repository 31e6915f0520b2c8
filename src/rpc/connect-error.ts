import { create, fromJsonString, toBinary, toJson } from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";
import { ErrorCode, ErrorDetailSchema, type Error as ErrorMessage, ErrorSchema } from "../../gen/morph/v1/errors_pb.js";
import { errorTable } from "../errors/error-table.js";
import type { MorphError } from "../errors/morph-error.js";
import { clipTo } from "./spelling.js";

/** gRPC carries an error in its trailers, of which clients take 8 KB: in base64, and beside the status message. */
const MAX_TRAILER_DETAIL_BYTES = 3500;
const MAX_STATUS_CHARACTERS = 200;

/** Shortens the texts and lists of an error until it fits in trailers. */
function shrink(error: ErrorMessage, characters = 640, items = 16): ErrorMessage {
  if (toBinary(ErrorSchema, error).length <= MAX_TRAILER_DETAIL_BYTES) return error;
  const detail = JSON.stringify(toJson(ErrorDetailSchema, create(ErrorDetailSchema, error.detail)), (_, value) => {
    if (Array.isArray(value)) return value.slice(0, items);
    return typeof value === "string" ? clipTo(value, characters) : value;
  });
  const shorter = {
    ...error,
    message: clipTo(error.message, 2 * characters),
    nextAction: clipTo(error.nextAction, 4 * characters),
    detail: fromJsonString(ErrorDetailSchema, detail),
  };
  return shrink(shorter, characters >> 1, items >> 1);
}

/** The RPC form of a failure: a status, with the whole error as a typed detail. */
export function toConnectError(failure: MorphError, { inTrailers = false, timedOut = false } = {}): ConnectError {
  const { message, detail, retryable, retryAfter, nextAction } = failure;
  const error = create(ErrorSchema, {
    code: ErrorCode[failure.code],
    message,
    detail,
    retryable,
    retryAfter,
    nextAction,
  });
  return new ConnectError(
    clipTo(message, MAX_STATUS_CHARACTERS),
    timedOut && failure.code === "CANCELLED" ? Code.DeadlineExceeded : Code[errorTable[failure.code].rpc],
    retryAfter === undefined ? undefined : { "retry-after": String(retryAfter) },
    [{ desc: ErrorSchema, value: inTrailers ? shrink(error) : error }],
  );
}
