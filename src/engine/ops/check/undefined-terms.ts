// Finds capitalised phrases that are used as terms are, and that nothing defines.

import { outlineOf } from "../../index/outline/outline.js";
import { definitionsIn } from "../../index/terms/term-definitions.js";
import type { Document } from "../../model/document.js";
import type { Passage } from "../../model/passage.js";
import type { Block } from "../../model/records.js";
import { countUp, grouped } from "../../text/grouped.js";
import { givesMeaning } from "../../text/term-words.js";
import { type CapitalisedPhrase, phraseReader } from "./capitalised-phrases.js";
import { passageIn } from "./finding.js";
import { isBareLaw, isDefinedElsewhere, isIdentified, isName, lastPartOf, nounOf } from "./proper-names.js";
import type { KnownWords } from "./reading.js";

export interface UndefinedTerm {
  readonly term: string;
  readonly passages: readonly Passage[];
}

interface Use {
  readonly block: Block;
  readonly phrase: CapitalisedPhrase;
  /** The end of a term such as `Statement of Work`. */
  readonly tail: CapitalisedPhrase | undefined;
  readonly name: string;
}

/** A longer paragraph that ends with no stop has been cut in two. */
const LONGEST_ITEM = 120;
/** The room for `shall mean the`. */
const LONGEST_VERB = 24;
/** One word that is used less often than this may stand for a longer term, as `such Notice` does. */
const USES_OF_A_WORD = 3;
const MOST_PHRASES_BACK = 12;

const isAcronym = (word: string): boolean => !/\p{Ll}/u.test(word.replace(/s$/, ""));

export function undefinedTermsIn(document: Document, reading: KnownWords): UndefinedTerm[] {
  const { known, vocabulary } = reading;
  /** The keys of the phrases that one use has shown to need no definition. */
  const settled = new Set(vocabulary.stockNames.map((name) => known.keyOf(name)));
  /** By key, how many uses read as a name. */
  const namings = new Map<string, number>();
  const addNaming = (name: string): void => {
    const key = known.keyOf(name);
    countUp(namings, key);
  };
  const entryEnds = new Map(
    definitionsIn(document).flatMap(({ block, end, isEntry }) => (isEntry ? [[block, end] as const] : [])),
  );
  const uses: Use[] = [];
  for (const use of unknownPhrasesIn(document, reading)) {
    const { block, phrase, tail, name } = use;
    if (vocabulary.demonstratives.has(phrase.before) || isGivenMeaning(use, reading)) settled.add(known.keyOf(name));
    else if (isIdentified(phrase, reading)) {
      if (isDefinedElsewhere(phrase, reading)) settled.add(known.keyOf(name));
      else if (name.includes(" ")) addNaming(name);
    } else if (isBareLaw(phrase, reading)) uses.push(use);
    else if (isName(phrase, reading) || (tail && isName(tail, reading))) {
      // `Northwind Traders Ltd` is later called `Northwind Traders`.
      for (let count = 2; count < phrase.words.length; count++) addNaming(phrase.words.slice(0, count).join(" "));
    } else {
      // What a definition opens with is the thing that the term stands for.
      const isMeaning = phrase.start - (entryEnds.get(block) ?? Number.NEGATIVE_INFINITY) <= LONGEST_VERB;
      if (!isMeaning && !isPiece(use, reading) && !refersBack(phrase, reading)) uses.push(use);
    }
  }
  return [...grouped(uses, ({ name }) => known.keyOf(name))].flatMap(([key, own]) => {
    // No name is spoken of as `each` or `any`.
    const quantified = own.filter(({ phrase }) => vocabulary.quantifiers.has(phrase.before)).length;
    const isNamed = settled.has(key) || (namings.has(key) && quantified <= 2 * (namings.get(key) as number));
    const first = isNamed ? undefined : own.find((use) => showsTerm(use, own.length, reading));
    if (!first) return [];
    const passages = own.map(({ block, phrase, tail }) => passageIn(block, phrase.start, (tail ?? phrase).end));
    return { term: wholeNameOf(first, own, reading), passages };
  });
}

function unknownPhrasesIn(document: Document, reading: KnownWords): Use[] {
  const { known, vocabulary } = reading;
  const { contents } = outlineOf(document);
  const phrasesIn = phraseReader(vocabulary);
  const isTail = (phrase: CapitalisedPhrase): boolean => {
    const head = phrase.previous;
    return (
      !!head &&
      vocabulary.of.has(phrase.link) &&
      !known.has(head.name) &&
      !known.has(phrase.name) &&
      !head.opensSentence
    );
  };
  // `A Change in Control` is one term, even where `Control` is another.
  const endsTermOf = ({ words, before }: CapitalisedPhrase, { link }: CapitalisedPhrase): boolean =>
    words.length === 1 &&
    vocabulary.quantifiers.has(before) &&
    !vocabulary.definites.has(before) &&
    vocabulary.links.has(link) &&
    ![vocabulary.of, vocabulary.joins, vocabulary.separators, vocabulary.articles].some((list) => list.has(link));
  const uses: Use[] = [];
  for (const block of document.blocks) {
    if (contents.has(block.index) || block.text.includes(".....")) continue;
    for (const phrase of phrasesIn(block.text)) {
      const { name, words, text } = phrase;
      if (known.has(name) || words.every(isAcronym) || (words.length === 1 && phrase.opensSentence)) continue;
      if (isTail(phrase) || known.covers(text, phrase) || !phrase.isInProse) continue;
      const { next } = phrase;
      const tail = next && (isTail(next) || endsTermOf(phrase, next)) ? next : undefined;
      uses.push({ block, phrase, tail, name: phrase.fullName + (tail ? ` ${tail.link} ${tail.name}` : "") });
    }
  }
  return uses;
}

/** Some drafters define a term within a sentence, and with no quotes. */
function isGivenMeaning({ phrase, tail }: Use, { vocabulary }: KnownWords): boolean {
  const { text, end } = tail ?? phrase;
  // `Affiliate of any Person means` defines only the first.
  if (vocabulary.quantifiers.has(phrase.before) || !/^[\s:–—-]+\p{Ll}/u.test(text.slice(end, end + 4))) return false;
  return givesMeaning(text.slice(end, end + 2 * LONGEST_VERB));
}

/** Whether one word stands for a longer name in its paragraph, as `such Service` does after `the Telerate Service`. */
function refersBack(phrase: CapitalisedPhrase, { vocabulary }: KnownWords): boolean {
  if (phrase.words.length > 1 || !vocabulary.quantifiers.has(phrase.before)) return false;
  let other = phrase.preceding;
  for (let count = 0; other && count < MOST_PHRASES_BACK; count++, other = other.preceding)
    if (other.words.length > 1 && other.words.at(-1) === phrase.name) return true;
  return false;
}

/** Whether it is only a piece of a term or a title, as the first of `Base Rate or Eurodollar Loans` is. */
function isPiece({ phrase, tail }: Use, { known, vocabulary }: KnownWords): boolean {
  const { name, words, text, end, next, after } = phrase;
  if (end >= text.length - 1 && text.length > LONGEST_ITEM && !/\p{P}/u.test(text.slice(-1))) return true;
  const goesOn = next ? !vocabulary.of.has(next.link) : /^\p{Ll}/u.test(after) && !vocabulary.smallWords.has(after);
  if (goesOn && known.startsTerm(name)) return true;
  if (words.length > 1 && known.followsExample(words)) return true;
  if (known.endsInStockName(tail ? `${name} ${tail.link} ${tail.name}` : name)) return true;
  if (words.length > 1 || tail) return false;
  // As the last word of `Standard Terms and Conditions`.
  const { previous, link } = phrase;
  if (previous && vocabulary.joins.has(link) && previous.words.length > 1 && !known.has(previous.name)) return true;
  const startsTitle = next !== undefined && !next.link.includes(",") && !known.covers(text, next);
  return startsTitle || /^(?:\/|['’] \p{Lu})/u.test(text.slice(end, end + 3));
}

/** Whether a word is in the language at large, rather than somebody's name. */
function isCommon(word: string, { known, vocabulary, hasInLowerCase }: KnownWords): boolean {
  const { nouns, bodies, parts, links, nounEndings } = vocabulary;
  const lower = lastPartOf(word).toLowerCase();
  const stem = known.stemOf(lower);
  return (
    [nouns, bodies, parts].some((list) => list.has(stem)) ||
    links.has(word) ||
    (word.length > 6 && nounEndings.test(word)) ||
    hasInLowerCase(lower.length > 4 ? lower.replace(/s$/, "") : `${lower} `)
  );
}

/** Whether one use, of this many, is evidence enough. */
function showsTerm({ phrase, name }: Use, count: number, reading: KnownWords): boolean {
  const { known, vocabulary } = reading;
  const { before, after } = phrase;
  const [words, noun] = [name.split(" "), nounOf(phrase, reading)];
  if (isAcronym(noun) || vocabulary.adjectiveEndings.test(noun) || vocabulary.parts.has(known.stemOf(after)))
    return false;
  const isSingle = words.length === 1;
  // `ALTA Loan Policy` and `Transit/Ocean Marine` are what a trade calls something.
  const isOfTrade = (word: string): boolean => /^\p{Lu}.*\p{Lu}\d*$|\//u.test(word) && !known.isWordOfTerm(word);
  if (count === 1 && (words.some(isOfTrade) || vocabulary.roles.has(before))) return false;
  const isQuantified = vocabulary.quantifiers.has(before);
  const hasArticle = isQuantified || vocabulary.articles.has(before) || before === "'s";
  const isAllCommon = words.every((word) => isCommon(word, reading) || known.isWordOfTerm(word));
  const mayBeBody = !isSingle && vocabulary.bodies.has(known.stemOf(noun));
  if (phrase.opensSentence)
    return vocabulary.verbs.has(after) && isAllCommon && !mayBeBody && !known.has(words.slice(1).join(" "));
  if (isSingle && count < USES_OF_A_WORD && (known.endsTerm(noun) || isBareLaw(phrase, reading))) return false;
  const isFrequent = count >= 2 * USES_OF_A_WORD;
  if (mayBeBody)
    return isQuantified || (isAllCommon && (isFrequent || (hasArticle && (count > 1 || noun.endsWith("s")))));
  // A list of capitalised phrases with no articles is often one long title.
  const isListed = phrase.previous !== undefined && !known.has(phrase.previous.name);
  const isInSentence =
    before !== "" || (!isSingle && phrase.previous === undefined && vocabulary.smallWords.has(after) && !phrase.next);
  if (!hasArticle) return isAllCommon && isInSentence && (count > 1 || (!isSingle && !isListed));
  // An unknown word before another may be a name that qualifies it: `the Acme platform`.
  const mayQualify = /^\p{Ll}/u.test(after) && !vocabulary.smallWords.has(after);
  return isCommon(noun, reading) || !mayQualify || (!isSingle && count > 1 && isCommon(words[0] as string, reading));
}

/** `Event of Default` may end in a term that is defined, and `Agent's Office` may start with one. */
function wholeNameOf(first: Use, uses: readonly Use[], { vocabulary, known }: KnownWords): string {
  const endOf = ({ phrase: { next }, tail }: Use): string =>
    next && !tail && vocabulary.of.has(next.link) ? ` ${next.link} ${next.name}` : "";
  const startOf = ({ phrase: { previous, before, text, start } }: Use): string =>
    previous && before === "'s" ? text.slice(previous.start, start) : "";
  const shared = (partOf: (use: Use) => string): string =>
    uses.every((use) => partOf(use) === partOf(first)) ? partOf(first) : "";
  const isOwned = uses.length > 1 && vocabulary.bodies.has(known.stemOf(first.phrase.words.at(-1) as string));
  return (isOwned ? shared(startOf) : "") + first.name + (first.name.includes(" ") ? "" : shared(endOf));
}
