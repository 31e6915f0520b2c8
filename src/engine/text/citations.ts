// Finds the typed references in a text, such as `Clauses 4.1 to 4.3 (Payment) of the Core Terms`, `§ 3 Abs. 2` or `第六条`.

import {
  type Chain,
  type Citation,
  citationsOfChain,
  firstOf,
  LONGEST_LINK,
  lastOf,
  type Mention,
  patternsFor,
  UNSPACED_JOINER,
  UNSPACED_LIST,
} from "./citation-chains.js";
import { citedNumberAt, completed, endsPhrase, ordinalBefore, UNSPACED_NUMBER } from "./citation-numbers.js";
import { placeChains } from "./citation-places.js";
import { sourceAfter } from "./citation-sources.js";
import { DECIMAL } from "./labels.js";
import { matchAt } from "./matches.js";
import {
  anyOf,
  formsOf,
  isDivisionWord,
  isPluralForm,
  isWordFor,
  NUMBER_SIGN,
  SPACED_TABLES,
  singularOf,
  UNSPACED_TABLES,
  WORD_KINDS,
} from "./outline-words.js";
import type { Span } from "./patterns.js";

export { type Citation, citedNameOf } from "./citation-chains.js";

const SPACED_WORD = anyOf(formsOf(WORD_KINDS, SPACED_TABLES).filter((form) => !form.startsWith("§")));
const LETTER = "[a-zà-öø-ÿ]";
const UNSPACED_CLAUSE = anyOf(formsOf(["clauses"], UNSPACED_TABLES));
/** The number of `3.1条` or `３条に`. In Chinese, a whole number before that word counts things. */
const SIGNLESS = String.raw`[\d０-９](?<![\d０-９.．全計].)(?=[\d０-９]*(?:(?:[.．][\d０-９]+){1,3}(?:${UNSPACED_CLAUSE})|(?:${UNSPACED_CLAUSE})(?:[ぁ-ん]|[及又並].?[びは]|第?[\d０-９]+項)))`;
// It runs over all the text, and is three times as fast without Unicode properties.
const WORD = new RegExp(
  String.raw`\b(?<![à-öø-ÿ]|\b[a-z]\.|[a-z]{3}['’](?=s\.))(?:sub-?|sous-|unter)?(${SPACED_WORD})(\(s\))?(?:(?<=\.)|(?!${LETTER}))|(§§?)|(${anyOf(formsOf(["attachments"], UNSPACED_TABLES))})|${NUMBER_SIGN}|${SIGNLESS}`,
  "gi",
);
const GAP = new RegExp(String.raw`\s*(?:(?:${anyOf(formsOf(["numberSigns"]))})\s?)?`, "iuy");
const UNSPACED_WORD = anyOf(formsOf(["clauses", "subclauses", "parts"], UNSPACED_TABLES));
const UNSPACED_ITEM = new RegExp(
  String.raw`\s?[（(]?(${UNSPACED_NUMBER})[）)]?\s?(?:(${UNSPACED_WORD})(の(?:[\d０-９]{1,2}|[二三四五六七八九十]{1,3})(?![\d０-９日年月か分]))?|${UNSPACED_JOINER})`,
  "duy",
);
const CAPTION =
  /\s?\(\s?(\p{Lu}(?:[^()]|\([^()]{0,40}\)){2,160}?)\s?\)|\s?[（(]([\p{sc=Han}\p{sc=Katakana}][^（()）]{1,40})[）)]/uy;
const LIST_AFTER_COLON = /[^.:;\d]{1,100}:\s+(?=\d)/y;
/** As in `points 3), 4) and 5)`. */
const BRACKETED_LIST = /\)(?:,|\s\p{L}{1,4})\s\d{1,2}\)/uy;
const BARE = new RegExp(String.raw`(?<=(?:,|\band|\bor)\s)${DECIMAL}(?= \(\p{Lu})`, "gu");

export const citationsIn = (text: string): Citation[] => readCitations(text, WORD);

/** The same for other words than those for clauses, such as `Table`. `words` is a pattern for them. */
export function citationsOf(words: string): (text: string) => Citation[] {
  const pattern = new RegExp(String.raw`(?<![\p{L}\d])(${words})(\p{Ll}{1,2})?(?!\p{L})`, "giu");
  return (text) => readCitations(text, pattern);
}

function readCitations(text: string, words: RegExp): Citation[] {
  const chains: Chain[] = [];
  /** Each with how many chains come before it. They stand apart, so as to change the reading of no other. */
  const counted: [Chain, number][] = [];
  for (let word = matchAt(words, text, 0); word; ) {
    const chain = chains.at(-1);
    const end = word.index + word[0].length;
    const mention = readMention(text, word, chain);
    if (mention && !(chain && extend(text, chain, mention))) chains.push({ mentions: [mention], end: mention.end });
    if (mention) readOn(text, chains.at(-1) as Chain);
    const ordinal = mention ? undefined : readOrdinalBefore(text, word, chain?.end ?? 0);
    if (ordinal) counted.push([{ mentions: [ordinal], end }, chains.length]);
    word = matchAt(words, text, mention ? (chains.at(-1) as Chain).end : end);
  }
  placeChains(text, chains, counted);
  const citations = [...chains, ...counted.map(([chain]) => chain)].flatMap(citationsOfChain);
  return [...citations, ...bareCitations(text, citations)].sort((a, b) => a.start - b.start);
}

function readMention(text: string, found: RegExpExecArray, chain: Chain | undefined): Mention | undefined {
  const [whole, spaced, plural, sign, attachment] = found;
  const end = found.index + whole.length;
  const written = spaced ?? sign ?? attachment;
  if (!written) return readUnspaced(text, found.index, /[\d０-９]/.test(whole) ? found.index : end);
  // `S.2` is a number, and `S. 2` a page or an initial.
  if (/^[A-Z]\.$/.test(written)) return undefined;
  const word = singularOf(written);
  const isPlural = Boolean(plural) || isPluralForm(written);
  const follows = chain !== undefined && found.index - chain.end <= 2;
  let at = end + (matchAt(GAP, text, end) as RegExpExecArray)[0].length;
  at += (isPlural && !isDivisionWord(word) && matchAt(LIST_AFTER_COLON, text, at)?.[0].length) || 0;
  const takesLetter = isWordFor("subclauses", word) && (follows || text.charAt(at + 1) === ")");
  // In `§§ 3 Abs. 1, 4 Abs. 2`, the list is of the outer word.
  const isSingle = follows && chain.mentions[0].isPlural && !isPlural;
  const mention = readList(text, at, { word, isPlural, takesLetter, isSingle });
  return mention && { ...mention, start: found.index, isUnspaced: attachment !== undefined };
}

/** `the third clause` or `im dritten Absatz`. A `first part` is more often a party or a share. */
function readOrdinalBefore(text: string, found: RegExpExecArray, from: number): Mention | undefined {
  const { 0: whole, 1: written, index } = found;
  const number = written && ordinalBefore(text, index, singularOf(written));
  if (!number || isPluralForm(written) || isWordFor("parts", written)) return undefined;
  const [word, start, end] = [singularOf(written), index - 1 - number.length, index - 1];
  if (start < from) return undefined;
  const unrelated = { caption: undefined, previous: undefined, rangeFrom: undefined, isBare: false };
  const citation = { ...unrelated, start, end, word, number, isDivision: isDivisionWord(word), isCounted: true };
  return { start, end: index + whole.length, citations: [citation], isPlural: false, isUnspaced: false };
}

interface ListOptions {
  readonly word: string;
  readonly isPlural: boolean;
  readonly takesLetter: boolean;
  readonly isSingle: boolean;
}

function readList(text: string, start: number, options: ListOptions): Mention | undefined {
  const { word, isPlural, isSingle } = options;
  const context = { ...options, isDivision: isDivisionWord(word) };
  const citations: Citation[] = [];
  let end = start;
  for (let joiner: RegExpExecArray | null = null, at = start; ; at = end + joiner[0].length) {
    const found = citedNumberAt(text, at, context);
    const previous = citations.at(-1);
    const number = found && completed(found.written, previous?.number);
    if (!found || !number) break;
    const after = at + found.written.length;
    const [caption, captionEnd] = captionAt(text, after);
    if (previous && !isListed(text, previous, { number, start: at, end: after }, isPlural || caption !== undefined))
      break;
    if (previous && joiner?.[1]) {
      const from = text.indexOf(joiner[1], joiner.index);
      previous.direction = { start: from, end: from + joiner[1].length };
    }
    citations.push({
      start: at,
      end: after,
      word,
      isDivision: context.isDivision,
      number,
      caption,
      previous: previous?.direction ? undefined : previous,
      rangeFrom: joiner?.[2] ? previous : undefined,
      isBare: false,
      isStatute: found.isStatute || (previous?.isStatute && found.written.startsWith("(")),
    });
    end = captionEnd;
    if (isPlural && matchAt(BRACKETED_LIST, text, end)) end++;
    joiner = isSingle ? null : matchAt(patternsFor(word).joiner, text, end);
    if (!joiner) break;
  }
  const [first, ...others] = citations;
  return first && { start, end, citations: [first, ...others], isPlural, isUnspaced: false };
}

function captionAt(text: string, at: number): [caption: Span | undefined, end: number] {
  const match = matchAt(CAPTION, text, at);
  const words = match?.[1] ?? match?.[2];
  if (!match || !words) return [undefined, at];
  const start = at + match[0].indexOf(words);
  return [{ start, end: start + words.length }, at + match[0].length];
}

/** Unless a list is expected, it goes on only with numbers that could hardly be anything else. */
function isListed(text: string, previous: Citation, next: Span & { number: string }, isExpected: boolean): boolean {
  const isLetter = (number: string): boolean => /^\p{L}$/u.test(number);
  if (isLetter(next.number) && !/^\p{L}/u.test(previous.number)) return false;
  if (isExpected || endsPhrase(text, next.end, previous.word)) return true;
  if (text.charAt(next.end - 1) === ")") return text.charAt(next.start) !== "(";
  const namesLaw = sourceAfter(text, next.end, previous.word, previous.isDivision).isStatute === true;
  return namesLaw || (previous.number.includes(".") && next.number.includes("."));
}

/** `第3条`, `第三、四条` or `第3条の2`. `at` is after the sign for a number, if it has one. */
function readUnspaced(text: string, start: number, at: number): Mention | undefined {
  const items: RegExpExecArray[] = [];
  for (let item = matchAt(UNSPACED_ITEM, text, at); item && items.length < 20; ) {
    items.push(item);
    item = item[2] ? null : matchAt(UNSPACED_ITEM, text, item.index + item[0].length);
  }
  const last = items.at(-1);
  if (!last?.[2]) return undefined;
  const word = singularOf(last[2]);
  const [caption, end] = captionAt(text, last.index + last[0].length);
  const citations: Citation[] = [];
  for (const [i, item] of items.entries()) {
    const [from = 0, to = 0] = item.indices?.[1] ?? [];
    const span = { start: from, end: item[3] ? item.index + item[0].length : to };
    const previous = citations.at(-1);
    citations.push({
      ...span,
      word,
      isDivision: isDivisionWord(word),
      number: text.slice(span.start, span.end),
      caption: item === last ? caption : undefined,
      previous,
      rangeFrom: items[i - 1]?.[4] ? previous : undefined,
      isBare: false,
    });
  }
  return { start, end, citations: citations as [Citation], isPlural: false, isUnspaced: true };
}

/** Adds a mention to a chain, if it narrows the chain's last one or stands beside one that does. */
function extend(text: string, chain: Chain, mention: Mention): boolean {
  const [last, [next]] = [lastOf(chain), mention.citations];
  if (mention.start - chain.end > LONGEST_LINK) return false;
  const between = text.slice(chain.end, mention.start);
  const patterns = patternsFor(last.word);
  let within: Citation | undefined;
  let isLooselyWithin = between.includes(",") && (next.isDivision || isWordFor("clauses", next.word));
  if (patterns.toSubclause.test(between) && !around(last).some(({ word }) => word === next.word)) {
    if (last.isDivision || isWordFor("subclauses", next.word) || next.number.startsWith("(")) within = last;
  } else if (mention.isUnspaced ? UNSPACED_LIST.test(between) : patterns.list.test(between)) {
    const sibling = around(last).find(({ word }) => word === next.word);
    within = sibling?.within;
    isLooselyWithin = sibling?.isLooselyWithin === true;
    // `Schedule 2, paragraph 3 and paragraph 4` may go on with the body's.
    if (within?.isDivision) return false;
  }
  if (!within) return false;

  for (const citation of mention.citations) Object.assign(citation, { within, isLooselyWithin });
  chain.mentions.push(mention);
  chain.end = mention.end;
  return true;
}

/** A citation and those that it lies in, from the inside. */
const around = (citation: Citation): Citation[] => [citation, ...(citation.within ? around(citation.within) : [])];

/** Takes into a chain what follows it with no word of its own: `et seq.`, `Satz 2`, or more of a plural's list. */
function readOn(text: string, chain: Chain): void {
  const [head] = chain.mentions;
  const { word } = firstOf(chain);
  const patterns = patternsFor(word);
  const bracket = /^[a-z]$/.test(lastOf(chain).number) && text.charAt(chain.end) === ")" ? 1 : 0;
  chain.end += bracket + (matchAt(patterns.asides, text, chain.end + bracket)?.[0].length ?? 0);
  const last = chain.mentions.at(-1) as Mention;
  const joiner = head.isPlural && (last !== head || chain.end > last.end) && matchAt(patterns.joiner, text, chain.end);
  const options = { word, isPlural: true, takesLetter: false, isSingle: false };
  const next = last.isUnspaced
    ? readUnspaced(text, chain.end, chain.end)
    : joiner && readList(text, chain.end + joiner[0].length, options);
  if (!next || next.citations[0].number.startsWith("(")) return;
  if (next.isUnspaced) {
    if (!extend(text, chain, next)) return;
  } else {
    chain.mentions.push(next);
    chain.end = next.end;
  }
  if (chain.mentions.length < LONGEST_LINK) readOn(text, chain);
}

/** The later entries of a list that other words interrupt: `Sections 1 (Scope) for a year, 3 (Fees)`. */
function bareCitations(text: string, known: readonly Citation[]): Citation[] {
  const first = known.find(({ caption, isDivision }) => caption && !isDivision);
  if (!first) return [];
  const taken = new Set(known.map(({ start }) => start));
  return [...text.matchAll(BARE)].flatMap(({ 0: number, index: start }) => {
    const end = start + number.length;
    const [caption] = captionAt(text, end);
    if (!caption || start < first.start || taken.has(start)) return [];
    const unrelated = { previous: undefined, rangeFrom: undefined, direction: undefined, isLikeHeading: false };
    return [{ ...first, ...unrelated, start, end, number, caption, isBare: true }];
  });
}
