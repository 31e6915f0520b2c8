// What a document calls itself.

import { CAPITALISED } from "./citation-sources.js";
import { anyWord, ENDS, type PatternField } from "./citation-words.js";
import { isBlank } from "./cues.js";
import { LANGUAGES } from "./languages/languages.js";
import { matchAt, matchesIn } from "./matches.js";
import { quotedNamesIn } from "./quoted-names.js";
import { withoutMeans } from "./term-words.js";

const all = (field: PatternField): string => anyWord(field, LANGUAGES);
const AGREEMENT = new RegExp(`^${all("agreement")}$`, "iu");
const ANY_DOCUMENT = new RegExp(String.raw`(?<!\p{L})${all("documents")}${ENDS}`, "iu");
const OWN_WORD = new RegExp(String.raw`\b${all("own")}\s`, "gi");
const OWN_NAMES = [
  new RegExp(`${CAPITALISED}(?:  ${CAPITALISED}){0,6}`, "uy"),
  new RegExp(`${all("documents")}${ENDS}`, "iuy"),
];
const LOOK_BACK = 80;

/** Whether a name says no more than `Agreement` does. */
export const isPlainAgreement = (name: string): boolean => AGREEMENT.test(name);

export const namesDocument = (name: string): boolean => ANY_DOCUMENT.test(name);

/** What a text calls the document that it is in, as in `these Standard Terms`. */
export function ownNamesIn(text: string): string[] {
  return matchesIn(text, OWN_WORD).flatMap(({ 0: word, index }) => [
    ...OWN_NAMES.flatMap((pattern) => matchAt(pattern, text, index + word.length)?.[0] ?? []),
    ...termAwaitingMeaning(text.slice(Math.max(0, index - LOOK_BACK), index)),
  ]);
}

/** The term of a text that ends as `"Lease" means` does. */
function termAwaitingMeaning(text: string): string[] {
  const last = quotedNamesIn(text).at(-1);
  const rest = text.slice(last?.outer.end);
  return last && !isBlank(rest) && isBlank(withoutMeans(rest)) ? [last.name] : [];
}
