// Word's XML says the same few things again and again. Finding that bytes repeat is faster than checking them.
import type { Name } from "./names.js";
import type { Scope } from "./namespaces.js";

/** How many bytes are the same at two places, counting on from `same` and up to `length`. The earlier must be checked XML. */
function countSame(view: DataView, earlier: number, later: number, same: number, length: number): number {
  let at = same;
  // Equal doubles have the same bytes unless they are zero, and XML has no zero byte.
  while (at + 8 <= length && view.getFloat64(earlier + at, true) === view.getFloat64(later + at, true)) at += 8;
  while (at < length && view.getUint8(earlier + at) === view.getUint8(later + at)) at++;
  return at;
}

interface Attribute {
  readonly name: string;
  readonly value: string | undefined;
  readonly earlier: Attribute | undefined;
}

/** A start tag that has been checked. Elements that repeat it share it, and so read each attribute once. */
export class StartTag {
  #attributes: Attribute | undefined = undefined;

  constructor(
    readonly spelt: Name,
    /** Under our alias for its namespace. */
    readonly name: string,
    /** The scope inside it. */
    readonly scope: Scope,
    /** The number of the scan that found it. */
    readonly scan: number,
    readonly start: number,
    readonly length: number,
  ) {}

  knownAttribute(name: string): Attribute | undefined {
    let attribute = this.#attributes;
    while (attribute && attribute.name !== name) attribute = attribute.earlier;
    return attribute;
  }

  noteAttribute(name: string, value: string | undefined): void {
    this.#attributes = { name, value, earlier: this.#attributes };
  }

  /** Whether the same bytes stand at `at`, before `to`. */
  isAt(view: DataView, at: number, to: number): boolean {
    const { start, length } = this;
    if (at + length > to) return false;
    if (length < 8) return countSame(view, start, at, 0, length) === length;
    for (let i = length - 8; i > 0; i -= 8)
      if (view.getFloat64(start + i, true) !== view.getFloat64(at + i, true)) return false;
    return view.getFloat64(start, true) === view.getFloat64(at, true);
  }
}

export const TAG_SLOTS = 1024;

/** A hash of the bytes from `at` to the next `>`, below `TAG_SLOTS`. It reads four at a time. */
export function tagSlotAt(view: DataView, at: number, to: number): number {
  let hash = 0;
  for (let i = at + 1; i + 4 <= to; i += 4) {
    const word = view.getInt32(i, true);
    const others = word ^ 0x3e3e3e3e;
    // The lowest bit that this sets is the top one of the first byte that was `>`.
    const ends = ((others - 0x01010101) | 0) & ~others & 0x80808080;
    hash = Math.imul(hash ^ (ends === 0 ? word : word & (((ends & -ends) - 1) | 0)), 0x9e3779b1);
    if (ends !== 0) break;
  }
  return hash >>> 22;
}

interface Stretch<T> {
  readonly start: number;
  readonly length: number;
  readonly value: T;
  /** Those that first differ from it at some place, by that place and their byte there. */
  others: Map<number, Stretch<T>> | undefined;
}

/** Checked stretches of one buffer, each with a value. None may be the beginning of another, as no element is. */
export class KnownStretches<T> {
  size = 0;
  #first: Stretch<T> | undefined;
  #last: Stretch<T> | undefined;
  #lastKey = 0;
  readonly #view: DataView;

  constructor(bytes: Uint8Array) {
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** The value of the one that the bytes at this place repeat. It reads each of them once. */
  find(at: number): T | undefined {
    const view = this.#view;
    const left = view.byteLength - at;
    let same = 0;
    for (let known = this.#first; known; known = known.others?.get(this.#lastKey)) {
      same = countSame(view, known.start, at, same, Math.min(known.length, left));
      if (same === known.length) return known.value;
      if (same === left) break;
      this.#last = known;
      this.#lastKey = 256 * same + view.getUint8(at + same);
    }
    return undefined;
  }

  add(start: number, end: number, value: T): void {
    if (this.find(start) !== undefined) return;
    this.size++;
    const added = { start, length: end - start, value, others: undefined };
    if (this.#last) this.#last.others = (this.#last.others ?? new Map()).set(this.#lastKey, added);
    else this.#first = added;
  }
}
