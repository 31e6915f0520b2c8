import type { DescMethod } from "@bufbuild/protobuf";
import type { Call } from "../rpc/call.js";
import type { Operations } from "../rpc/operations.js";
import { addWarnings } from "../sessions/warnings.js";
import type { JsonObject } from "./entries.js";
import type { RequestReading } from "./read-request.js";
import { writeResponse } from "./write-response.js";

/** Runs a request that was read from JSON. */
export function invokeReading(
  operations: Operations,
  method: DescMethod,
  reading: RequestReading,
  call: Call,
): Promise<object> {
  return operations.invoke(method, reading.request, call).catch((failure: Error) => {
    throw withWarnings(failure, reading);
  });
}

/** A misspelt field is the likely cause of a failure, which has no other place for warnings than its message. */
export function withWarnings(failure: Error, { warnings }: RequestReading): Error {
  failure.message = [failure.message, ...warnings].join(" ");
  return failure;
}

/** The answer as JSON, with the warnings about its request. */
export function writeAnswer(method: DescMethod, answer: object, { warnings }: RequestReading): JsonObject {
  return addWarnings(writeResponse(method.output, answer), warnings);
}
