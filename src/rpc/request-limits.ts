import type { DescMessage } from "@bufbuild/protobuf";
import { limitExceeded, type MorphError } from "../errors/morph-error.js";
import { fileFieldOf } from "./contract.js";

/** The most bytes in a request, apart from a file that it carries. */
export const MAX_REQUEST_BYTES = 4 * 1024 * 1024;

/** The most values in a REST request, counted through all of its lists and objects. */
export const MAX_REQUEST_VALUES = 200_000;

/** The deepest that messages nest in a request. */
export const MAX_NESTING = 32;

/** The most characters in a session id or an idempotency key. */
export const MAX_ID_LENGTH = 512;

export function fileTooLarge(max: number): MorphError {
  return limitExceeded(
    `The file is larger than MAX_FILE_SIZE, which is ${max} bytes.`,
    "MAX_FILE_SIZE",
    max,
    "Compress the document's pictures in Word, or ask the server's operator to raise MAX_FILE_SIZE.",
  );
}

export function checkFileSize(size: number, max: number): void {
  if (size > max) throw fileTooLarge(max);
}

export function requestTooLarge(): MorphError {
  const message = `The request is larger than ${MAX_REQUEST_BYTES} bytes, not counting a file.`;
  return limitExceeded(message, "request size", MAX_REQUEST_BYTES);
}

/** Base64 takes four bytes for three, and a little more with line breaks or JSON escapes. */
const ENCODING_ROOM = 1.5;

/** The most bytes in the body of a request of this type. */
export function maxBodyBytes(input: DescMessage, maxFileSize: number): number {
  return MAX_REQUEST_BYTES + (fileFieldOf(input) ? Math.ceil(maxFileSize * ENCODING_ROOM) : 0);
}
