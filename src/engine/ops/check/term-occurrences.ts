// Finds the words of defined terms in any letter case.

import { outlineOf } from "../../index/outline/outline.js";
import type { Term } from "../../index/terms/terms.js";
import { evened, termFormsOf } from "../../index/terms/uses.js";
import type { Document } from "../../model/document.js";
import type { Block } from "../../model/records.js";
import type { Language } from "../../text/languages/language.js";
import { lowerCase } from "../../text/letter-case.js";
import { matchAt } from "../../text/matches.js";
import { phraseFinder } from "../../text/phrase-finder.js";

export interface Form {
  readonly form: string;
  readonly lower: string;
  readonly term: Term;
}

export interface Occurrence extends Form {
  readonly block: Block;
  readonly start: number;
  readonly written: string;
  /** The block's, evened. */
  readonly text: string;
}

const BEFORE = /(?<=(\p{L}{1,24}|\S) ?|^)/uy;
const AFTER = / ?(\p{L}+|\S)/uy;

function wordAt(pattern: RegExp, text: string, offset: number): string {
  return matchAt(pattern, text, offset)?.[1]?.toLowerCase() ?? "";
}

/** The word on either side, in lower case, or the punctuation there. */
export const beforeOf = ({ text, start }: Occurrence): string => wordAt(BEFORE, text, start);
export const afterOf = ({ text, start, written }: Occurrence): string => wordAt(AFTER, text, start + written.length);

/** Drafters write `Pro-Rata Share` and `Pro Rata Share` for one term, and define `Guaranty(ies)`. */
export function formsAmong(terms: readonly Term[], language: Language): Form[] {
  return terms.flatMap((term) => {
    const forms = termFormsOf(evened(term.term).replace(/(?<=\p{L})\(\p{L}{1,3}\)/u, ""), language);
    const spellings = new Set([...forms, ...forms.map((form) => form.replace(/- ?/g, " ").replace("/ ", "/"))]);
    return [...spellings].map((form) => ({ form, lower: lowerCase(form), term }));
  });
}

export function occurrencesIn(document: Document, forms: readonly Form[]): Occurrence[] {
  // Of forms that differ only in case, the first counts. A term that is defined in capitals is used as a title.
  const hasSmallLetter = ({ form }: Form): number => Number(/\p{Ll}/u.test(form));
  const ranked = forms.toReversed().sort((a, b) => hasSmallLetter(a) - hasSmallLetter(b));
  const formsIn = phraseFinder(ranked.map((each) => [each.lower, each]));
  const { contents } = outlineOf(document);
  const occurrences: Occurrence[] = [];
  for (const block of document.blocks) {
    if (contents.has(block.index)) continue;
    const text = evened(block.text);
    for (const { value, start } of formsIn(lowerCase(text))) {
      const { form, lower, term } = value;
      occurrences.push({ form, lower, term, block, text, start, written: text.slice(start, start + form.length) });
    }
  }
  return occurrences;
}
