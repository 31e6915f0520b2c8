import { types } from "node:util";
import { type DescEnum, ScalarType } from "@bufbuild/protobuf";
import { type Timestamp, timestampFromMs } from "@bufbuild/protobuf/wkt";
import type { ErrorName } from "../errors/error-table.js";
import { type Detail, MorphError } from "../errors/morph-error.js";
import { clipName, didYouMean, foldName, nearestName, spellingsOf } from "../rpc/spelling.js";

/** Where a value stands in the request, and the code that a fault there gets. */
export interface ValuePlace {
  readonly path: string;
  readonly code: ErrorName;
}

const BOOLEANS = new Map<unknown, boolean>([
  ...["true", "1", "yes", "on"].map((word) => [word, true] as const),
  ...["false", "0", "no", "off"].map((word) => [word, false] as const),
]);
const DECIMAL = /^\s*[-+]?\d+(\.\d+)?\s*$/;
const DATA_URL_PREFIX = /^data:[^,]{0,200};base64,/;
const NOT_BASE64 = /[^\w+/=\s-]/;

export function badValue({ path, code }: ValuePlace, problem: string, detail: Detail = {}): MorphError {
  return new MorphError(code, `${path || "The body"} ${problem}`, { detail: { field: path || undefined, ...detail } });
}

/** Names what was sent without quoting much of it. */
export function describeValue(value: unknown): string {
  if (Array.isArray(value)) return "a list";
  if (typeof value === "object") return value === null ? "null" : "an object";
  return typeof value === "string" ? JSON.stringify(clipName(value)) : String(value);
}

export function notOneOf(place: ValuePlace, value: unknown, allowed: string[]): MorphError {
  const suggestion = typeof value === "string" ? nearestName(value, allowed) : undefined;

  return badValue(
    place,
    `must be one of ${allowed.join(", ")}, not ${describeValue(value)}.${didYouMean(suggestion)}`,
    {
      allowed,
      suggestion,
    },
  );
}

export function isNumeric(value: unknown): boolean {
  return typeof value === "number" || (typeof value === "string" && DECIMAL.test(value));
}

function readString(value: unknown, place: ValuePlace): string {
  // Only a whole number keeps its digits through JSON: 1.50 would arrive as 1.5.
  if (Number.isSafeInteger(value)) return String(value);
  if (typeof value !== "string") throw badValue(place, `must be a string in quotes, not ${describeValue(value)}.`);
  if (!value.isWellFormed()) throw badValue(place, "holds half of a surrogate pair, which is not a character.");
  return value;
}

/** Undefined for a value that says neither. */
export function booleanOf(value: unknown): boolean | undefined {
  return typeof value === "object" ? undefined : BOOLEANS.get(String(value).trim().toLowerCase());
}

function readBoolean(value: unknown, place: ValuePlace): boolean {
  const flag = booleanOf(value);
  if (flag === undefined) throw badValue(place, `must be true or false, not ${describeValue(value)}.`);
  return flag;
}

function readNumber(value: unknown, place: ValuePlace): number {
  if (!isNumeric(value)) throw badValue(place, `must be a number, not ${describeValue(value)}.`);
  return Number(value);
}

function readInteger(value: unknown, place: ValuePlace, min: number, max: number): number {
  const number = isNumeric(value) ? Number(value) : Number.NaN;
  if (!Number.isInteger(number)) throw badValue(place, `must be a whole number, not ${describeValue(value)}.`);
  if (number < min) throw badValue(place, min === 0 ? "must not be negative." : "is too small.");
  if (number > max) throw badValue(place, "is too large.");
  return number;
}

/** Takes a form's file as it is, and base64 in either alphabet, wrapped in lines or as a `data:` URL. */
function readBytes(value: unknown, place: ValuePlace): Uint8Array {
  if (value instanceof Uint8Array) return value;
  if (typeof value !== "string") throw badValue(place, `must be a string of base64, not ${describeValue(value)}.`);
  const encoded = value.replace(DATA_URL_PREFIX, "");
  const stray = NOT_BASE64.exec(encoded)?.[0];
  if (stray !== undefined)
    throw badValue(place, `is not base64: it holds ${describeValue(stray)}. Encode the file's bytes.`);
  return Buffer.from(encoded, "base64");
}

export const isBinary = (value: unknown): value is ArrayBufferView | ArrayBufferLike =>
  ArrayBuffer.isView(value) || types.isAnyArrayBuffer(value);

/** A copy of any kind of binary data. Undefined for another value. */
export function copyBytes(value: unknown): Uint8Array | undefined {
  if (!isBinary(value)) return undefined;
  // A buffer that has been transferred has no length, and cannot be viewed.
  if (value.byteLength === 0) return new Uint8Array();
  const isView = ArrayBuffer.isView(value);
  return (isView ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength) : new Uint8Array(value)).slice();
}

export function readScalar(type: ScalarType, value: unknown, place: ValuePlace): unknown {
  switch (type) {
    case ScalarType.STRING:
      return readString(value, place);
    case ScalarType.BOOL:
      return readBoolean(value, place);
    case ScalarType.BYTES:
      return readBytes(value, place);
    case ScalarType.DOUBLE:
    case ScalarType.FLOAT:
      return readNumber(value, place);
    case ScalarType.UINT32:
    case ScalarType.FIXED32:
      return readInteger(value, place, 0, 2 ** 32 - 1);
    case ScalarType.INT32:
    case ScalarType.SINT32:
    case ScalarType.SFIXED32:
      return readInteger(value, place, -(2 ** 31), 2 ** 31 - 1);
    case ScalarType.UINT64:
    case ScalarType.FIXED64:
      return BigInt(readInteger(value, place, 0, Number.MAX_SAFE_INTEGER));
    default:
      return BigInt(readInteger(value, place, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER));
  }
}

export function readEnum(desc: DescEnum, value: unknown, place: ValuePlace): number {
  const { read, written } = spellingsOf(desc);
  const number = typeof value === "object" ? undefined : read.get(foldName(String(value)));
  if (number === undefined) throw notOneOf(place, value, [...written.values()]);
  return number;
}

export function readTimestamp(value: unknown, place: ValuePlace): Timestamp {
  const time = typeof value === "string" && /^\d{4}-\d\d-\d\d/.test(value) ? Date.parse(value) : Number.NaN;
  if (Number.isNaN(time))
    throw badValue(place, `must be a date such as 2026-03-31T09:00:00Z, not ${describeValue(value)}.`);
  return timestampFromMs(time);
}
