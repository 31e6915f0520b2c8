import type { Block } from "../../model/records.js";
import { grouped } from "../../text/grouped.js";

export interface Use {
  readonly block: Block;
  readonly start: number;
}

const WORD = /[\p{L}\d$£€]+/gu;
const WORD_CHARACTER = /[\p{L}\d_]/u;

/** Spaces, hyphens and apostrophes of every kind read alike. The length stays, and so do offsets. */
export const evened = (text: string): string =>
  text
    .replace(/[^\S ]/g, " ")
    .replace(/[\u2010\u2011]/g, "-")
    .replaceAll("’", "'");

/** A term in the singular and the plural, also where the noun is not its last word. */
function formsOf(term: string): string[] {
  const [, head = term, tail = ""] = /^(.+?)( (?:of|in|to) .+)$/.exec(term) ?? [];
  const inflected = (word: string): string[] => [
    `${word}s`,
    `${word}es`,
    word.replace(/y$/, "ies"),
    word.replace(/ies$/, "y"),
    word.replace(/(?<=ss|x|ch)es$|(?<!s)s$|\(s\)$/, ""),
  ];
  return [...new Set([...inflected(term), ...inflected(head).map((word) => word + tail)])];
}

/** Letters that every form of a term has, however its spaces and hyphens are typed. */
export function stemOf(term: string): string {
  const [word = ""] = term.match(WORD) ?? [];
  return word.replace(/(?:y|i?es|s)$/, "");
}

/** Where each term is used. The longest term wins, so `General Partner` is no use of `Partner`. */
export function usesOf(terms: readonly string[], blocks: readonly Block[]): Map<string, Use[]> {
  const uses = new Map(terms.map((term) => [term, [] as Use[]]));
  const forms = new Map<string, string>();
  for (const term of terms) for (const form of formsOf(evened(term))) forms.set(form, term);
  // A term's own spelling counts for more than another's plural.
  for (const term of terms) forms.set(evened(term), term);
  const byFirstWord = grouped(forms.keys(), (form) => /^[\p{L}\d$£€]+/u.exec(form)?.[0] ?? "");
  const lengths = new Map(
    [...byFirstWord].map(([word, all]) => [word, [...new Set(all.map(({ length }) => length))].sort((a, b) => b - a)]),
  );
  for (const block of blocks) {
    const text = evened(block.text);
    WORD.lastIndex = 0;
    for (let word = WORD.exec(text); word; word = WORD.exec(text)) {
      const start = word.index;
      const form = lengths
        .get(word[0])
        ?.map((length) => text.slice(start, start + length))
        .find((each) => forms.has(each) && standsAt(text, each, start));
      if (!form) continue;
      uses.get(forms.get(form) as string)?.push({ block, start });
      WORD.lastIndex = start + form.length;
    }
  }
  return uses;
}

/** Whether these words stand whole at an offset. */
export function standsAt(text: string, words: string, start: number): boolean {
  return (
    text.startsWith(words, start) && !WORD_CHARACTER.test(text.charAt(start - 1) + text.charAt(start + words.length))
  );
}
