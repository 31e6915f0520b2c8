import type { DescMethod } from "@bufbuild/protobuf";
import { invokeReading, writeAnswer } from "../json/answer.js";
import type { JsonObject } from "../json/entries.js";
import { type RequestReading, readRequestOf } from "../json/read-request.js";
import type { Call } from "../rpc/call.js";
import { bindingsOf, fileFieldOf, methods } from "../rpc/contract.js";
import type { Operations } from "../rpc/operations.js";

export interface Result {
  /** The REST answer. Beside a file, it says what the file is. */
  readonly json: JsonObject;
  readonly file?: Uint8Array;
}

/** Runs an operation on a REST body, here or on a server. It throws `MorphError`. */
export type Perform = (method: DescMethod, body: JsonObject) => Promise<Result>;

/** Every operation that can be a command: those of agents and reviewers, and those kept for older clients. */
export const commandMethods = methods.filter((method) => method.methodKind === "unary" && bindingsOf(method)[0]);

export function performHere(operations: Operations, call: Call): Perform {
  return async (method, body) => {
    const reading = readRequestOf(method, body);
    return toResult(method, await invokeReading(operations, method, reading, call), reading);
  };
}

/** Writes an answer as JSON, and keeps a file in it apart, as bytes. */
export function toResult(method: DescMethod, answer: object, reading: RequestReading): Result {
  const fileField = fileFieldOf(method.output);
  if (fileField === undefined) return { json: writeAnswer(method, answer, reading) };
  const { [fileField.localName]: file, ...about } = answer as JsonObject;
  const { [fileField.jsonName]: _, ...json } = writeAnswer(method, about, reading);
  return { json, file: file as Uint8Array };
}
