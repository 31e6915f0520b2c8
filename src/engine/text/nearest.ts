// Passages are alike when they share many trigrams, or runs of three characters. That tolerates typing errors
// and changed words, and takes one pass over the text.
import { fold, unfold } from "./fold.js";
import { lowerCase } from "./letter-case.js";
import type { Span } from "./patterns.js";
import { splitsWord } from "./word-edges.js";

export interface NearPassage extends Span {
  /** Which of the texts it is in. */
  readonly index: number;
}

/** A passage must have this share of the pattern's trigrams. */
const leastShare = 0.34;
/** A passage may be this much longer than the pattern, which may have dropped a word. */
const slack = 1.25;
const bucketBits = 16;

/** The spaces at the ends give the first and last words their edges. */
const comparable = (text: string): string => ` ${lowerCase(fold(text))} `;

function bucketAt(text: string, at: number): number {
  const trigram = (text.charCodeAt(at) << 20) ^ (text.charCodeAt(at + 1) << 10) ^ text.charCodeAt(at + 2);
  return Math.imul(trigram, 0x9e3779b1) >>> (32 - bucketBits);
}

/** A window on a text, which knows how many of the pattern's trigrams it holds. */
class Window {
  /** For each trigram, how many more the pattern has than the window. */
  readonly #wanted = new Int32Array(2 ** bucketBits);
  shared = 0;

  constructor(pattern: string) {
    for (let at = 0; at + 3 <= pattern.length; at++) this.#shift(bucketAt(pattern, at), 1);
  }

  add(text: string, at: number): void {
    if (this.#shift(bucketAt(text, at), -1) >= 0) this.shared++;
  }

  drop(text: string, at: number): void {
    if (this.#shift(bucketAt(text, at), 1) > 0) this.shared--;
  }

  #shift(bucket: number, by: number): number {
    const wanted = (this.#wanted[bucket] as number) + by;
    this.#wanted[bucket] = wanted;
    return wanted;
  }
}

/** The first stretch of at most `width` trigrams that shares the most, without a lead that adds nothing. */
function bestStretch(text: string, window: Window, width: number): Span & { shared: number } {
  const count = text.length - 2;
  let [shared, end] = [0, 0];
  for (let at = 0; at < count; at++) {
    if (at >= width) window.drop(text, at - width);
    window.add(text, at);
    if (window.shared > shared) [shared, end] = [window.shared, at + 1];
  }
  for (let at = Math.max(0, count - width); at < count; at++) window.drop(text, at);

  let start = end;
  while (window.shared < shared) window.add(text, --start);
  for (let at = start; at < end; at++) window.drop(text, at);
  // A trigram's offset in the padded text is that of its middle character in the folded one.
  return { start, end, shared };
}

/** A stretch of the folded text as whole words of the text itself. */
function wholeWords(text: string, { start, end }: Span): Span {
  const folded = fold(text);
  while (start > 0 && splitsWord(folded, start)) start--;
  while (splitsWord(folded, end)) end++;
  while (folded[start] === " " && start + 1 < end) start++;
  while (folded[end - 1] === " " && start + 1 < end) end--;
  return unfold(text, [{ start, end }])[0] ?? { start: 0, end: text.length };
}

/** The passages most like a phrase that was not found, the best first and at most one from each text. */
export function nearestPassages(texts: readonly string[], pattern: string, limit: number): NearPassage[] {
  const sought = comparable(pattern.trim());
  const trigrams = sought.length - 2;
  const window = new Window(sought);
  return texts
    .map((text, index) => ({ index, ...bestStretch(comparable(text), window, Math.ceil(trigrams * slack)) }))
    .filter(({ shared }) => shared > trigrams * leastShare)
    .sort((a, b) => b.shared - a.shared)
    .slice(0, limit)
    .map((stretch) => ({ index: stretch.index, ...wholeWords(texts[stretch.index] as string, stretch) }));
}
