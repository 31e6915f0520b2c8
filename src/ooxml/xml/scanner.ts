import { oversizeFile } from "../faults.js";
import { FILE_LIMITS } from "../limits.js";
import { hasBytesAt, likelyNameAt, type Name, nameAt } from "./names.js";
import { Scope } from "./namespaces.js";
import { StartTag, TAG_SLOTS, tagSlotAt } from "./repeats.js";
import { decodeText, entityValue } from "./text.js";

/** Receives elements as byte offsets. `lead` and `tail` are where the gap before a start or end tag begins. */
export interface Sink {
  /** Gives where to go on: `tagEnd`, or the `tail` of an element whose content repeats what has been checked. */
  open(tag: StartTag, lead: number, start: number, tagEnd: number): number;
  close(tail: number, end: number): void;
}

export class MalformedXml extends Error {}

const BANG = 33;
const QUOTE = 34;
const AMPERSAND = 38;
const APOSTROPHE = 39;
const SLASH = 47;
const LESS = 60;
const EQUALS = 61;
const GREATER = 62;
const QUESTION = 63;
const SKIPPED = [
  ["<!--", "-->"],
  ["<![CDATA[", "]]>"],
  ["<?", "?>"],
] as const;

let tagCount = 0;
let scanCount = 0;
const recentTags = new Array<StartTag | undefined>(TAG_SLOTS).fill(undefined);

function fail(what: string, at: number): never {
  throw new MalformedXml(`${what} at byte ${at}`);
}

export function skipSpace(bytes: Buffer, from: number): number {
  let at = from;
  for (let byte = bytes[at]; byte === 32 || byte === 10 || byte === 13 || byte === 9; ) byte = bytes[++at];
  return at;
}

/** A table, as comparing with `<` would branch unforeseeably at each space. */
const IS_PLAIN = new Uint8Array(256).map((_, byte) =>
  Number(byte >= 32 && ![QUOTE, AMPERSAND, APOSTROPHE, LESS].includes(byte)),
);

/** Checks character data up to the byte `stop`, and returns where that is. */
function skipData(bytes: Buffer, from: number, to: number, stop: number): number {
  for (let at = from; at < to; at++) {
    const byte = bytes[at] as number;
    if (IS_PLAIN[byte] === 1) continue;
    if (byte === stop) return at;
    if (byte === AMPERSAND) checkEntity(bytes, at);
    else if (byte === LESS) fail("a < inside an attribute", at);
    else checkCharacter(byte, at);
  }
  return to;
}

function checkCharacter(byte: number, at: number): void {
  if (byte < 32 && byte !== 10 && byte !== 13 && byte !== 9) fail("a control character", at);
}

function checkEntity(bytes: Buffer, at: number): void {
  const name = /^&([^;]*);/.exec(bytes.toString("latin1", at, at + 16))?.[1];
  if (name === undefined || entityValue(name) === undefined) fail("a bare & or an unknown entity", at);
}

function skipMarkup(bytes: Buffer, at: number): number {
  const head = bytes.toString("latin1", at, at + 9);
  const [opener, closer] = SKIPPED.find(([start]) => head.startsWith(start)) ?? fail("a DOCTYPE or declaration", at);
  const end = bytes.indexOf(closer, at + opener.length);
  if (end < 0) fail(`an unclosed ${opener}`, at);
  for (let i = at; i < end; i++) checkCharacter(bytes[i] as number, i);
  return end + closer.length;
}

const attributes: Name[] = [];

function checkStartTag(bytes: Buffer, start: number, to: number, outer: Scope, scan: number): StartTag {
  const name = nameAt(bytes, start + 1);
  if (name.bytes.length === 0) fail("a tag with no name", start);
  const tag = ++tagCount;
  let lastAttribute = name;
  let inner = outer;
  let count = 0;
  let at = start + 1 + name.bytes.length;
  for (;;) {
    const before = at;
    at = skipSpace(bytes, at);
    if (bytes[at] === GREATER || bytes[at] === SLASH) break;
    const attribute = likelyNameAt(bytes, at, lastAttribute.nextAttribute);
    lastAttribute = lastAttribute.nextAttribute = attribute;
    if (at === before || attribute.bytes.length === 0 || attribute.lastTag === tag)
      fail("a bad or repeated attribute", at);
    attribute.lastTag = tag;
    attributes[count++] = attribute;
    at = skipSpace(bytes, at + attribute.bytes.length);
    const value = skipSpace(bytes, at + 1) + 1;
    const quote = bytes[value - 1];
    if (bytes[at] !== EQUALS || (quote !== QUOTE && quote !== APOSTROPHE)) fail("an unquoted attribute", at);
    at = skipData(bytes, value, to, quote) + 1;
    if (attribute.declaresNamespace) {
      if (inner === outer) inner = new Scope(outer);
      inner.bind(attribute.prefix && attribute.local, decodeText(bytes, value, at - 1));
    }
  }
  if (bytes[at] === SLASH && bytes[++at] !== GREATER) fail("a stray /", at);
  while (count > 0) if (attributes[--count]?.asAttribute(inner) === undefined) fail("an undeclared prefix", start);
  const alias = name.asElement(inner) ?? fail("an undeclared prefix", start);
  return new StartTag(name, alias, inner, scan, start, at + 1 - start);
}

/**
 * Checks that the bytes are well-formed elements, with every prefix declared, and reports them in order. Most start tags
 * repeat a recent one, and comparing the two is faster than checking again.
 */
export function scan(bytes: Buffer, from: number, to: number, outer: Scope, sink: Sink): void {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const open: StartTag[] = [];
  const number = ++scanCount;
  let scope = outer;
  let lead = from;
  for (let at = from; at < to; ) {
    if (bytes[at] !== LESS) at = skipData(bytes, at, to, LESS);
    if (at >= to) break;
    const start = at;
    const kind = bytes[at + 1];
    if (kind === BANG || kind === QUESTION) {
      at = skipMarkup(bytes, at);
      continue;
    }
    if (kind === SLASH) {
      const expected = (open.pop() ?? fail("an end tag with no start", at)).spelt;
      at += 2 + expected.bytes.length;
      if (bytes[at] !== GREATER) at = skipSpace(bytes, at);
      if (bytes[at++] !== GREATER || !hasBytesAt(bytes, start + 2, expected.bytes))
        fail(`an unclosed <${expected.spelling}>`, start);
      scope = open.length > 0 ? (open[open.length - 1] as StartTag).scope : outer;
      sink.close(lead, at);
      lead = at;
      continue;
    }
    const slot = tagSlotAt(view, at, to);
    let tag = recentTags[slot];
    if (tag === undefined || tag.scan !== number || tag.scope !== scope || !tag.isAt(view, at, to)) {
      tag = checkStartTag(bytes, at, to, scope, number);
      if (tag.scope === scope) recentTags[slot] = tag;
    }
    const tagEnd = at + tag.length;
    lead = at = sink.open(tag, lead, start, tagEnd);
    if (bytes[tagEnd - 2] === SLASH) sink.close(at, at);
    else {
      if (open.push(tag) > FILE_LIMITS.xmlDepth) throw oversizeFile("levels of nested XML", FILE_LIMITS.xmlDepth);
      scope = tag.scope;
    }
  }
  if (open.length > 0) fail(`an unclosed <${open.at(-1)?.spelt.spelling}>`, to);
}
