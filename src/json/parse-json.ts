import { randomUUID } from "node:crypto";
import type { DescMessage } from "@bufbuild/protobuf";
import { MorphError } from "../errors/morph-error.js";
import { fileFieldOf } from "../rpc/contract.js";
import { MAX_REQUEST_BYTES, requestTooLarge } from "../rpc/request-limits.js";
import { clipName, foldName } from "../rpc/spelling.js";
import { isObject } from "./entries.js";

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
/** How many of a body's strings are looked at for the file's key. An upload has about fifteen. */
const MAX_STRINGS_SEARCHED = 200;
const LONGEST_KEY = 32;
/** What stands in the JSON in place of the file. */
const LIFTED = randomUUID();

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Decodes a body in the charset that it declares, or UTF-8. Bad bytes are refused, or they would enter a contract. */
export function decodeBody(bytes: Uint8Array, contentType: string): string {
  if (bytes.length > MAX_REQUEST_BYTES) throw requestTooLarge();
  const charset = /charset="?([\w-]+)/i.exec(contentType)?.[1];
  try {
    return (charset ? new TextDecoder(charset, { fatal: true }) : utf8).decode(bytes);
  } catch {
    throw new MorphError("VALIDATION", `The body is not ${clipName(charset ?? "UTF-8")} text.`, {
      nextAction: "Send the body in UTF-8, or name its charset in Content-Type.",
    });
  }
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new MorphError("VALIDATION", `The body is not valid JSON: ${(error as Error).message.toWellFormed()}.`, {
      nextAction: 'Send one JSON object, with keys and text in double quotes, and \\n or \\" inside text.',
    });
  }
}

/**
 * Parses the JSON of a request of this type. A file in base64 is lifted out first: it need not be copied by the parser, it may
 * keep the raw line breaks that the `base64` command puts in, and the rest is held to the limit of any request.
 * `holderOf` finds the object that has the key, where that is not the body itself.
 */
export function parseJsonBody(
  bytes: Buffer,
  contentType: string,
  input: DescMessage,
  holderOf = (body: unknown): unknown => body,
): unknown {
  const file = fileFieldOf(input);
  const span = file && findValue(bytes, foldName(file.jsonName));
  if (span === undefined) return parseJson(decodeBody(bytes, contentType));
  const rest = Buffer.concat([
    bytes.subarray(0, span.open),
    Buffer.from(JSON.stringify(LIFTED)),
    bytes.subarray(span.close + 1),
  ]);
  const body = parseJson(decodeBody(rest, contentType));
  const literal = bytes.toString("utf8", span.open, span.close + 1);
  const encoded = literal.includes("\\") ? parseJson(literal.replace(/[\r\n]/g, "")) : literal.slice(1, -1);
  // The key may have been that of an inner object, which is no place for the file.
  const holder = holderOf(body);
  const name = isObject(holder) ? Object.keys(holder).find((name) => holder[name] === LIFTED) : undefined;
  if (name === undefined) return parseJson(decodeBody(bytes, contentType));
  Object.assign(holder as object, { [name]: encoded });
  return body;
}

/** The positions of the quotes around the first string that is the value of this key. */
function findValue(bytes: Buffer, key: string): { open: number; close: number } | undefined {
  let afterKey = false;
  let close = -1;
  for (let searched = 0; searched < MAX_STRINGS_SEARCHED; searched++) {
    const gap = close + 1;
    const open = bytes.indexOf(QUOTE, gap);
    close = open < 0 ? -1 : closingQuote(bytes, open);
    if (close < 0) return undefined;
    if (afterKey && bytes.toString("latin1", gap, open).trim() === ":") return { open, close };
    afterKey = close - open < LONGEST_KEY && foldName(bytes.toString("latin1", open + 1, close)) === key;
  }
  return undefined;
}

function closingQuote(bytes: Buffer, open: number): number {
  for (let quote = bytes.indexOf(QUOTE, open + 1); quote >= 0; quote = bytes.indexOf(QUOTE, quote + 1)) {
    let backslashes = 0;
    while (bytes[quote - backslashes - 1] === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return quote;
  }
  return -1;
}
