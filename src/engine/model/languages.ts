import { languageOfText } from "../text/languages/detect.js";
import { ENGLISH } from "../text/languages/en.js";
import type { Language } from "../text/languages/language.js";
import { LANGUAGES, languageTagged } from "../text/languages/languages.js";
import { allOf } from "../text/phrasing.js";
import { type Document, derived } from "./document.js";
import { foundInBlocks } from "./found-in-blocks.js";

/** What a document is written in. */
export interface Languages {
  /** Those with a table, the main one first. A bilingual contract has two. It is English if there is no other. */
  readonly known: readonly [Language, ...Language[]];
  /** Whether much of it is in a language with no table. */
  readonly hasUnknown: boolean;
}

const SAMPLES = 48;
const SAMPLE_LENGTH = 300;
/** Shorter paragraphs are mostly titles and names, which say little. */
const SHORTEST_PROSE = 60;
const LEAST_SHARE = 0.25;

/** Only in a short document can a change of wording change them. */
export const languagesOf = derived("body", readLanguages, (languages, _, { blocks }) =>
  blocks.length > SAMPLES ? languages : undefined,
);

/** The document's main language. */
export const languageOf = (document: Document): Language => languagesOf(document).known[0];

const proseOf = foundInBlocks((_, { index, text }) => (index >= 0 && text.length >= SHORTEST_PROSE ? [text] : []));

function readLanguages(document: Document): Languages {
  const prose = proseOf(document);
  const sampled = prose.length >= SAMPLES / 8 ? prose : inSamples(document.blocks.map(({ text }) => text));
  // An odd stride reaches both columns of a bilingual table.
  const stride = Math.floor(sampled.length / SAMPLES) | 1;
  const weights = new Map<Language | "unknown", number>();
  let total = 0;
  for (let at = 0; at < sampled.length; at += stride) {
    const sample = (sampled[at] as string).slice(0, SAMPLE_LENGTH);
    const language = languageOfText(sample);
    if (!language) continue;
    weights.set(language, (weights.get(language) ?? 0) + sample.length);
    total += sample.length;
  }
  const found = [...weights]
    .filter(([, weight]) => weight >= total * LEAST_SHARE)
    .sort((a, b) => b[1] - a[1])
    .map(([language]) => language);
  const [main, ...others] = found.filter((language) => language !== "unknown");
  const tagged = (): Language | undefined => languageTagged(document.styles.paragraphStyle(undefined).language);
  return { known: [main ?? tagged() ?? ENGLISH, ...others], hasUnknown: found.includes("unknown") };
}

/** Short paragraphs are read together. */
function inSamples(texts: readonly string[]): string[] {
  const whole = texts.slice(0, SAMPLES * 8).join(" ");
  const count = Math.min(SAMPLES, Math.ceil(whole.length / SAMPLE_LENGTH));
  return Array.from({ length: count }, (_, at) => whole.slice(at * SAMPLE_LENGTH, (at + 1) * SAMPLE_LENGTH));
}

/** For a document in a language with no table, the warning that says what was left undone, such as "References". */
export function notCheckedIn(document: Document, what: string): string[] {
  if (!languagesOf(document).hasUnknown) return [];
  const names = allOf(LANGUAGES.map(({ name }) => name));
  return [`${what} were not checked in this document's language. Morph knows the words of ${names}.`];
}
