import type { Term } from "../../index/terms/terms.js";
import type { Document } from "../../model/document.js";
import type { Language } from "../../text/languages/language.js";
import { firstIndex } from "../../text/sequence.js";
import { KnownNames } from "./known-names.js";
import type { Vocabulary } from "./vocabulary.js";

/** What is known of a document's words before its capitalised phrases are judged. */
export interface KnownWords {
  readonly language: Language;
  readonly vocabulary: Vocabulary;
  readonly known: KnownNames;
  /** Whether the document has a word that starts with these letters in lower case. */
  readonly hasInLowerCase: (letters: string) => boolean;
}

/** The first file is the document, and the others are related to it. */
export function readingOf(
  files: readonly Document[],
  terms: readonly Term[],
  language: Language,
  vocabulary: Vocabulary,
): KnownWords {
  const known = new KnownNames(vocabulary);
  for (const { term } of terms) known.addTerm(term);
  for (const file of files) known.addLabelsOf(file);
  let words: string[] | undefined;
  const hasInLowerCase = (letters: string): boolean => {
    words ??= lowerCaseWordsIn(files[0] as Document);
    const sorted = words;
    return sorted[firstIndex(sorted.length, (at) => (sorted[at] as string) >= letters)]?.startsWith(letters) ?? false;
  };
  return { language, vocabulary, known, hasInLowerCase };
}

/** In order, each with a space after it. */
function lowerCaseWordsIn({ blocks }: Document): string[] {
  const words = new Set<string>();
  for (const { text } of blocks) for (const word of text.match(/ \p{Ll}+/gu) ?? []) words.add(word);
  return [...words].map((word) => `${word.slice(1)} `).sort();
}
