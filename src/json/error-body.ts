import { ErrorDetailSchema } from "../../gen/morph/v1/errors_pb.js";
import type { MorphError } from "../errors/morph-error.js";
import type { JsonObject } from "./entries.js";
import { writeResponse } from "./write-response.js";

/** A failure as JSON, with nothing said twice. */
export function briefErrorBody(failure: MorphError): JsonObject {
  const { code, message, retryable, retryAfter = null, nextAction } = failure;
  const detail = writeResponse(ErrorDetailSchema, failure.detail);
  return { success: false, code, message, detail, retryable, retryAfter, nextAction };
}

/** The REST form of a failure. `ok` and `error` are there for older agents. */
export function errorBody(failure: MorphError): JsonObject {
  return { ...briefErrorBody(failure), ok: false, error: failure.message };
}
