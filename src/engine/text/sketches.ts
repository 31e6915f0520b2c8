// A sketch of a text has a bit for each four letters in a row, whatever stands between them. A text can hold a phrase
// only if it has all of the phrase's bits.
import { fold, isAttached } from "./fold.js";
import { lowerCase } from "./letter-case.js";

/** What a character is, as bits. A letter or digit also has seven bits of its lower case. */
const LETTER = 0x80;
const DISGUISE = 0x100;
const UNSEEN = 0x200;

const LONGEST_SKETCH = 8192;

/** By UTF-16 code unit. */
const kinds = new Uint16Array(0x10000).fill(UNSEEN);
/** A text is read through this, a piece at a time, as an array is faster to read than a string. */
const piece = Buffer.alloc(2 * 4096);
const units = new Uint16Array(piece.buffer, piece.byteOffset, piece.length / 2);

/** A disguise may fold into other letters, so nothing is known of a text that has one. */
function kindOf(code: number): number {
  const character = String.fromCharCode(code);
  const [folded, lower] = [fold(character), lowerCase(character)];
  if (isAttached(character) || !character.isWellFormed()) return DISGUISE;
  if (!/[\p{L}\p{N}]/u.test(folded)) return 0;
  return folded === character && lower.length === 1 ? LETTER | (lower.charCodeAt(0) & 0x7f) : DISGUISE;
}

/** Sets a text's bits in `length` bytes, a power of two. Gives the bits of all its kinds. The loop has no branch. */
function drawKnown(text: string, bits: Uint8Array, start: number, length: number): number {
  const [known, codes] = [kinds, units];
  let window = 0;
  let found = 0;
  for (let from = 0; from < text.length; from += codes.length) {
    const count = piece.write(text.slice(from), "utf16le") >> 1;
    for (let i = 0; i < count; i++) {
      const kind = known[codes[i] as number] as number;
      found |= kind;
      window = (window << ((kind >> 4) & 8)) | (kind & 0xff);
      const hash = Math.imul(window, 0x9e3779b1) >>> 16;
      const at = (start + ((hash >> 3) & (length - 1))) | 0;
      // The top bit is set once the window holds four letters.
      bits[at] = (bits[at] as number) | ((window >>> 31) << (hash & 7));
    }
  }
  return found;
}

/** The same for any characters. False if one is a disguise. */
function draw(text: string, bits: Uint8Array, start: number, length: number): boolean {
  const found = drawKnown(text, bits, start, length);
  if (!(found & UNSEEN)) return !(found & DISGUISE);
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (kinds[code] === UNSEEN) kinds[code] = kindOf(code);
  }
  return draw(text, bits.fill(0, start, start + length), start, length);
}

const phraseWords = new Int32Array(LONGEST_SKETCH / 4);

/** The numbers of a phrase's bits in the longest sketch. */
function bitsOf(phrase: string): number[] {
  draw(fold(phrase), new Uint8Array(phraseWords.fill(0).buffer), 0, LONGEST_SKETCH);
  const found: number[] = [];
  for (let i = 0; i < phraseWords.length; i++)
    for (let rest = phraseWords[i] as number; rest !== 0; rest &= rest - 1)
      found.push(32 * i + 31 - Math.clz32(rest & -rest));
  return found;
}

/** The sketches of many texts, each under a name. */
export class Sketches {
  readonly #names: string[] = [];
  /** Where each ends in `#bits`. Its length is a power of two, or zero for a text that may hold anything. */
  readonly #ends: number[] = [];
  #bits: Uint8Array;

  /** `characters` is how much text is expected. */
  constructor(characters: number) {
    this.#bits = new Uint8Array(Math.ceil(0.4 * characters));
  }

  get size(): number {
    return this.#names.length;
  }

  /** With no text, the name is a candidate for every phrase. */
  add(name: string, text: string | undefined): void {
    const start = this.#ends.at(-1) ?? 0;
    const length = Math.min(1 << (32 - Math.clz32((text?.length ?? 0) >> 2)), LONGEST_SKETCH);
    if (start + length > this.#bits.length) {
      const former = this.#bits;
      this.#bits = new Uint8Array(Math.ceil(1.25 * (start + length)));
      this.#bits.set(former);
    }
    const isKnown = text !== undefined && draw(text, this.#bits, start, length);
    if (!isKnown) this.#bits.fill(0, start, start + length);
    this.#names.push(name);
    this.#ends.push(isKnown ? start + length : start);
  }

  /** The names of the texts that may hold a phrase, in any case and spelling. Undefined if all may. */
  candidatesFor(phrase: string): string[] | undefined {
    const wanted = bitsOf(phrase);
    if (wanted.length === 0) return undefined;
    const [bits, ends] = [this.#bits, this.#ends];
    const found: string[] = [];
    for (let slot = 0, start = 0; slot < ends.length; start = ends[slot++] as number) {
      const mask = (ends[slot] as number) - start - 1;
      let had = mask < 0 ? wanted.length : 0;
      for (; had < wanted.length; had++) {
        const hash = wanted[had] as number;
        if (!((bits[start + ((hash >> 3) & mask)] as number) & (1 << (hash & 7)))) break;
      }
      if (had === wanted.length) found.push(this.#names[slot] as string);
    }
    return found;
  }
}
