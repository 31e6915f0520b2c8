import { cached } from "./cached.js";
import { splitsWord } from "./word-edges.js";

export interface FoundPhrase<T> {
  readonly value: T;
  readonly start: number;
}

/** A tree of the phrases' characters. */
interface Branch<T> {
  readonly next: Map<number, Branch<T>>;
  value?: T;
}

/** A raised figure after a word is a note's mark. */
const isEdge = (text: string, offset: number): boolean =>
  !splitsWord(text, offset) || /\p{No}/u.test(text.charAt(offset));

/** Whether these words stand whole at an offset. */
export const standsAt = (text: string, words: string, start: number): boolean =>
  text.startsWith(words, start) && isEdge(text, start) && isEdge(text, start + words.length);

const isSmallAscii = (code: number): boolean => code >= 97 && code <= 122;

/** Finds many phrases in one pass, where they stand whole. The longest wins, and none overlaps another. */
export function phraseFinder<T>(
  phrases: Iterable<readonly [phrase: string, value: T]>,
): (text: string) => FoundPhrase<T>[] {
  const root: Branch<T> = { next: new Map() };
  for (const [phrase, value] of phrases) {
    let branch = root;
    for (let at = 0; at < phrase.length; at++)
      branch = cached(branch.next, phrase.charCodeAt(at), () => ({ next: new Map() }));
    branch.value = value;
  }
  return (text) => {
    const found: FoundPhrase<T>[] = [];
    for (let start = 0; start < text.length; ) {
      let value: T | undefined;
      let end = start + 1;
      let branch = root.next.get(text.charCodeAt(start));
      for (let at = end; branch; branch = branch.next.get(text.charCodeAt(at++))) {
        if (branch.value === undefined || !isEdge(text, at) || !isEdge(text, start)) continue;
        value = branch.value;
        end = at;
      }
      if (value !== undefined) found.push({ value, start });
      // Most offsets lie between two small letters, where no phrase starts.
      if (isSmallAscii(text.charCodeAt(end - 1))) while (isSmallAscii(text.charCodeAt(end))) end++;
      start = end;
    }
    return found;
  };
}
