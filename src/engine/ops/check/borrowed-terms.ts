// Whether a contract says that another document defines its terms.
import { clausesAt } from "../../index/outline/address.js";
import { outlineOf } from "../../index/outline/outline.js";
import type { Document } from "../../model/document.js";
import { foundInBlocks } from "../../model/found-in-blocks.js";
import { isClosing } from "../../text/cues.js";
import { perLanguage } from "../../text/languages/languages.js";
import { type CapitalisedPhrase, phraseReader } from "./capitalised-phrases.js";
import type { KnownWords } from "./reading.js";
import type { Vocabulary } from "./vocabulary.js";

const patternOf = perLanguage(({ proofreading }) => new RegExp(`(?:${proofreading.borrows})(?= )`, "iu"));
const borrowingBlocksOf = perLanguage((language) =>
  foundInBlocks((_, block) => (block.text.length > REACH && patternOf(language).test(block.text) ? [block] : [])),
);
const NUMBER = /^\s(?:\d+[\w.]*\w|\d|[A-Z])(?!\p{L})/u;
const LONGEST_SOURCE = 120;
/** How far from the sentence's last word a name may start. */
const REACH = 30;
/** Only so many such sentences are read. */
const MOST_SENTENCES = 8;

/** The name of that document. A form that is attached to a contract takes its terms from the contract itself. */
export function sourceOfTerms(document: Document, { language, vocabulary }: KnownWords): string | undefined {
  const outline = outlineOf(document);
  const pattern = patternOf(language);
  const all = borrowingBlocksOf(language)(document).filter(({ index }) => index >= 0);
  const end = all.length > 0 ? endOfClauses(document) : 0;
  const sentences = all.filter(({ index }) => index < end);
  for (const { text } of sentences.slice(0, MOST_SENTENCES)) {
    const { 0: lead, index } = pattern.exec(text) as RegExpExecArray;
    const [rest = ""] = text.slice(index + lead.length, index + lead.length + LONGEST_SOURCE).split(/[.;](?:\s|$)/, 1);
    const source = documentNamedIn(`${lead.slice(-1)}${rest}`, vocabulary);
    if (source && !isOwnName(document, source, vocabulary) && clausesAt(outline, source).length === 0) return source;
  }
  return undefined;
}

/** A document calls itself `this Cover Page`. */
function isOwnName({ blocks }: Document, name: string, { demonstratives }: Vocabulary): boolean {
  const phrases = [...demonstratives].map((word) => `${word.slice(1)} ${name}`);
  return blocks.some(({ text }) => phrases.some((phrase) => text.includes(phrase)));
}

/** At the signatures, or at the first schedule that follows a clause. */
function endOfClauses(document: Document): number {
  const { blocks } = document;
  const { clauses } = outlineOf(document);
  const last = clauses.findLast(({ isScope, scope }) => !isScope && !scope);
  const first = clauses.find(({ isScope }) => !isScope)?.index ?? 0;
  const closing = blocks.findIndex(({ text, index }) => index > Math.max(first, blocks.length / 4) && isClosing(text));
  return Math.min(closing < 0 ? blocks.length : closing, last?.end ?? blocks.length);
}

/** In `Appendix A to the Master Agreement` and `the Investor's Safe`, the document comes last. A law is none. */
function documentNamedIn(text: string, vocabulary: Vocabulary): string | undefined {
  const { nameEnds, nameWords, links, stemOf, demonstratives } = vocabulary;
  const [first, ...others] = phraseReader(vocabulary)(text);
  if (!first || first.start > REACH) return undefined;
  const isPart = ({ end, words }: CapitalisedPhrase): boolean =>
    NUMBER.test(text.slice(end)) || words.at(-1)?.length === 1;
  const next = others.find(({ before }) => before !== "");
  // Only links and a part's title may lead from the part to its document.
  const isLinked = (each: CapitalisedPhrase): boolean =>
    (text.slice(first.end, each.start).match(/(?<!\p{L})\p{Ll}{2,}/gu) ?? []).every((word) => links.has(word));
  const whole = next && (next.before === "'s" || (isPart(first) && isLinked(next))) ? next : undefined;
  const phrase = whole ?? first;
  const noun = phrase.words.at(-1) as string;
  const isLaw = !isPart(phrase) && (nameEnds.has(stemOf(noun)) || noun.length < 3 || nameWords.has(noun.toLowerCase()));
  if (isLaw || demonstratives.has(phrase.before)) return undefined;
  return phrase.words.join(" ") + (NUMBER.exec(text.slice(phrase.end))?.[0] ?? "");
}
