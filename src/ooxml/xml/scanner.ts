import { oversizeFile } from "../faults.js";
import { FILE_LIMITS } from "../limits.js";
import { isAt, likelyNameAt, type Name, nameAt } from "./names.js";
import { Scope } from "./namespaces.js";
import { decodeText, entityValue } from "./text.js";

/** Receives elements as byte offsets. `lead` and `tail` are where the gap before a start or end tag begins. */
export interface Sink {
  open(name: string, scope: Scope, lead: number, start: number, tagEnd: number): void;
  close(tail: number, end: number): void;
}

export class MalformedXml extends Error {}

const [QUOTE, AMPERSAND, APOSTROPHE, SLASH, LESS, EQUALS, GREATER, BANG, QUESTION] = [
  34, 38, 39, 47, 60, 61, 62, 33, 63,
];
const SKIPPED = [
  ["<!--", "-->"],
  ["<![CDATA[", "]]>"],
  ["<?", "?>"],
] as const;

let tagCount = 0;

function fail(what: string, at: number): never {
  throw new MalformedXml(`${what} at byte ${at}`);
}

export function skipSpace(bytes: Buffer, from: number): number {
  let at = from;
  for (let byte = bytes[at]; byte === 32 || byte === 10 || byte === 13 || byte === 9; ) byte = bytes[++at];
  return at;
}

/** Checks character data up to the byte `stop`, and returns where that is. */
function skipData(bytes: Buffer, from: number, to: number, stop: number): number {
  for (let at = from; at < to; at++) {
    const byte = bytes[at] as number;
    if (byte > LESS) continue;
    if (byte === stop) return at;
    if (byte === AMPERSAND) checkEntity(bytes, at);
    else if (byte === LESS) fail("a < inside an attribute", at);
    else if (byte < 32 && byte !== 10 && byte !== 13 && byte !== 9) fail("a control character", at);
  }
  return to;
}

function checkEntity(bytes: Buffer, at: number): void {
  const name = /^&([^;]*);/.exec(bytes.toString("latin1", at, at + 16))?.[1];
  if (name === undefined || entityValue(name) === undefined) fail("a bare & or an unknown entity", at);
}

function skipMarkup(bytes: Buffer, at: number): number {
  const head = bytes.toString("latin1", at, at + 9);
  const [opener, closer] = SKIPPED.find(([start]) => head.startsWith(start)) ?? fail("a DOCTYPE or declaration", at);
  const end = bytes.indexOf(closer, at + opener.length);
  return end < 0 ? fail(`an unclosed ${opener}`, at) : end + closer.length;
}

/** Checks that the bytes are well-formed elements, with every prefix declared, and reports them in order. */
export function scan(bytes: Buffer, from: number, to: number, outer: Scope, sink: Sink): void {
  const open: Name[] = [];
  const scopes: Scope[] = [];
  const attributes: Name[] = [];
  let scope = outer;
  let lead = from;
  let lastName = nameAt(bytes, from);
  for (let at = skipData(bytes, from, to, LESS); at < to; at = skipData(bytes, at, to, LESS)) {
    const start = at;
    const kind = bytes[at + 1];
    if (kind === BANG || kind === QUESTION) {
      at = skipMarkup(bytes, at);
      continue;
    }
    if (kind === SLASH) {
      const expected = open.pop() ?? fail("an end tag with no start", at);
      at = skipSpace(bytes, at + 2 + expected.bytes.length);
      if (bytes[at++] !== GREATER || !isAt(bytes, start + 2, expected.bytes))
        fail(`an unclosed <${expected.spelling}>`, start);
      scope = scopes.pop() as Scope;
      sink.close(lead, at);
      lead = at;
      continue;
    }
    const name = likelyNameAt(bytes, at + 1, lastName.nextTag);
    lastName = lastName.nextTag = name;
    let lastAttribute = name;
    if (name.bytes.length === 0) fail("a tag with no name", at);
    const tag = ++tagCount;
    let inner = scope;
    let count = 0;
    for (at += 1 + name.bytes.length; ; ) {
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
        if (inner === scope) inner = new Scope(scope);
        inner.bind(attribute.prefix && attribute.local, decodeText(bytes, value, at - 1));
      }
    }
    const isEmpty = bytes[at] === SLASH;
    if (isEmpty && bytes[++at] !== GREATER) fail("a stray /", at);
    at++;
    while (count > 0) if (attributes[--count]?.asAttribute(inner) === undefined) fail("an undeclared prefix", start);
    sink.open(name.asElement(inner) ?? fail("an undeclared prefix", start), inner, lead, start, at);
    lead = at;
    if (isEmpty) sink.close(at, at);
    else {
      if (open.push(name) > FILE_LIMITS.xmlDepth) throw oversizeFile("levels of nested XML", FILE_LIMITS.xmlDepth);
      scopes.push(scope);
      scope = inner;
    }
  }
  if (open.length > 0) fail(`an unclosed <${open.at(-1)?.spelling}>`, to);
}
