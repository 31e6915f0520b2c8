import { aliasOf, type Scope } from "./namespaces.js";

/** A tag's or attribute's name as the file spells it. Names are cached, so that scanning makes no strings. */
export class Name {
  readonly spelling: string;
  readonly prefix: string;
  readonly local: string;
  readonly declaresNamespace: boolean;
  /** The scanner's number for the last tag that had this attribute. */
  lastTag = 0;
  /** The attribute that last came after it. It is tried first, as names mostly repeat. */
  nextAttribute: Name = this;
  #scope: Scope | undefined;
  #uri: string | undefined;
  #canonical = "";

  constructor(readonly bytes: Uint8Array) {
    this.spelling = new TextDecoder().decode(bytes);
    const colon = this.spelling.indexOf(":");
    this.prefix = this.spelling.slice(0, Math.max(colon, 0));
    this.local = this.spelling.slice(colon + 1);
    this.declaresNamespace = this.spelling === "xmlns" || this.prefix === "xmlns";
  }

  /** The name under our alias for its namespace, such as `w:p`. Undefined if its prefix is not declared. */
  asElement(scope: Scope): string | undefined {
    if (scope === this.#scope) return this.#canonical;
    const uri = scope.uri(this.prefix) ?? (this.prefix ? undefined : "");
    if (uri === undefined) return undefined;
    if (uri !== this.#uri) this.#canonical = internalised(uri ? `${aliasOf(uri)}:${this.local}` : this.local);
    this.#uri = uri;
    this.#scope = scope;
    return this.#canonical;
  }

  asAttribute(scope: Scope): string | undefined {
    return this.prefix ? this.asElement(scope) : this.spelling;
  }
}

/** V8 keeps one copy of each property key, and compares two such strings by address. */
function internalised(text: string): string {
  return Object.keys({ [text]: 0 })[0] ?? text;
}

const SLOTS = 8192;
const cache = new Array<Name | undefined>(SLOTS).fill(undefined);

const IN_NAME = new Uint8Array(256).map((_, byte) => Number(byte > 127 || /[\w:.-]/.test(String.fromCharCode(byte))));

/** The name that starts at `start`, which is empty if there is none. */
export function nameAt(bytes: Uint8Array, start: number): Name {
  let hash = 0;
  let end = start;
  for (let byte = bytes[end] ?? 0; IN_NAME[byte] === 1; byte = bytes[++end] ?? 0) hash = (hash * 131 + byte) & 0x3fffff;
  const slot = (hash ^ (hash >> 11)) & (SLOTS - 1);
  const cached = cache[slot];
  if (cached !== undefined && cached.bytes.length === end - start && hasBytesAt(bytes, start, cached.bytes))
    return cached;
  const name = new Name(new Uint8Array(bytes.subarray(start, end)));
  cache[slot] = name;
  return name;
}

/** The same, in one pass over the bytes if the guess is right. */
export function likelyNameAt(bytes: Uint8Array, start: number, guess: Name): Name {
  return IN_NAME[bytes[start + guess.bytes.length] as number] === 0 && hasBytesAt(bytes, start, guess.bytes)
    ? guess
    : nameAt(bytes, start);
}

export function hasBytesAt(bytes: Uint8Array, start: number, expected: Uint8Array): boolean {
  for (let i = 0; i < expected.length; i++) if (bytes[start + i] !== expected[i]) return false;
  return true;
}
