// The ways in which one paragraph's wording defines a term.

import { DefinitionKind } from "../../../../gen/morph/v1/terms_pb.js";
import { opensSentence, typedLabelOf } from "../../text/cues.js";
import { isAt, matchAt, matchesIn } from "../../text/matches.js";
import { oneLine } from "../../text/one-line.js";
import { quotedNamesIn } from "../../text/quoted-names.js";
import {
  addsToMeaning,
  afterEachName,
  joinsNames,
  pointsToMeaning,
  startsMeaning,
  statesMeaning,
  termWords,
  UNQUOTED_TERM,
} from "../../text/term-words.js";

/** A term where it is defined. The span is that of the term, without its quotes. */
export interface Naming {
  readonly term: string;
  readonly start: number;
  readonly end: number;
  readonly kind: DefinitionKind;
  /** Whether it opens its paragraph or row, as an entry of a list of definitions does. */
  readonly isEntry: boolean;
  /** Whether such words may also just use a term, so that they define it only if nothing else does. */
  readonly isWeak?: boolean;
}

/** Scripts with no spaces have no edges of words. */
const EDGE = String.raw`(?<!\p{sc=Latin})`;
const ARTICLE = termWords("articles");
/** As a lookbehind, which is read backwards from the term and so tried once. */
const before = (pattern: string): RegExp => new RegExp(`(?<=${pattern})`, "iuy");

const IS = new RegExp(String.raw`^\s${termWords("is")}`, "iu");
/** `"Fees": the charges`, and `"Fees" - the charges`. */
const EXPLAINS = /^\s?(?:[:：]|\s[–—-]{1,2}\s)\s*\S/;
const RUNS_ON = /^[\s:–—-]*(?:\p{LC}|$)/u;
const ENDS_NAMING = new RegExp(
  String.raw`^\s?(?:[)）,，;.、(]|${termWords("joins")}(?!\p{sc=Latin})|${termWords("endsName")})`,
  "u",
);

const OPENS_SENTENCE = before(String.raw`(?:[.;:]\)?\s+|[。；])${ARTICLE}?`);
const AT_EDGE = new RegExp(EDGE, "uy");
const HAS_ARTICLE = before(`${EDGE}${ARTICLE}`);
const AS_A_TERM = before(`${EDGE}${termWords("theTerm")}`);
const DETERMINER = before(String.raw`${EDGE}(${ARTICLE}|${termWords("possessives")}\s)`);
const IS_NAMED = before(String.raw`${EDGE}(?:${termWords("names")}|${termWords("hereinafter")})[,\s]*`);
const IS_DEEMED = before(String.raw`${EDGE}${termWords("deems")}\s?`);
const LED_IN = before(String.raw`(?:${EDGE}${termWords("leads")}|[,，]),?\s?`);
const IS_MENTIONED = before(String.raw`${EDGE}${termWords("mentions")}(?!\p{L})[^()“”"]{0,12}`);
const UNQUOTED_ENTRY = new RegExp(String.raw`^(?:(${UNQUOTED_TERM})[:\s–—-]+|(\p{sc=Han}{2,12})[：:])(?!\p{Lu})`, "u");
const ENDS_UNQUOTED = String.raw`(?=\s?(?:[)）,;.–—-]|$|${termWords("endsName")}))`;
const HEREINAFTER = new RegExp(String.raw`${termWords("hereinafter")}\s?${ARTICLE}?`, "gi");
const UNQUOTED_NAME = new RegExp(String.raw`(${UNQUOTED_TERM})${ENDS_UNQUOTED}|(\p{sc=Han}{1,8})(?=[)）]|とい)`, "uy");
const VERB_OF_NAMING = new RegExp(termWords("names"), "iu");
const SET_APART = before(String.raw`[(（,，–—-]\s?`);
const STARTS_WITH_ARTICLE = new RegExp(String.raw`^${ARTICLE}(?=\p{Lu})`, "u");
const IS_ARTICLE = new RegExp(`^${ARTICLE}?$`, "iu");
const NOT_A_TERM = new RegExp(String.raw`^${termWords("notTerms")}(?!\p{L})`, "u");
const BETWEEN_TERMS = new RegExp(String.raw`[\s,:;()/]|${termWords("joins")}(?![\p{sc=Latin}\p{sc=Hiragana}])`, "gu");
const HEADS_TERMS = new RegExp(String.raw`^\s*(?:${termWords("glossary")}|${termWords("term")})\s*$`, "iu");

export const headsTerms = (text: string): boolean => HEADS_TERMS.test(text);
/** Where a paragraph's words start, after any typed label. */
export const bodyStartOf = (text: string): number =>
  typedLabelOf(text)?.textStart ?? Math.max(0, text.search(/[^\s[]/));

/** Whether words stand before a term, or before its article. */
function precedes(words: RegExp, text: string, start: number): boolean {
  const determiner = matchAt(DETERMINER, text, start)?.[1];
  return isAt(words, text, start) || (determiner !== undefined && isAt(words, text, start - determiner.length));
}

const LONGEST_LEAD = 220;

/** Whether a term opens a bracket, or stands in one after an article, a comma or a word such as `together`. */
function isNamedInBrackets(text: string, start: number): boolean {
  const lead = /[(（]([^()（）]*)$/.exec(text.slice(Math.max(0, start - LONGEST_LEAD), start))?.[1];
  return lead !== undefined && (/^\s?$/.test(lead) || isAt(DETERMINER, text, start) || isAt(LED_IN, text, start));
}

/** A term as it is written from `start`, without its article. */
export function namingOf(written: string, start: number, kind: DefinitionKind, isEntry: boolean): Naming {
  const article = STARTS_WITH_ARTICLE.exec(written)?.[0].length ?? 0;
  const term = oneLine(written.slice(article));
  return { term, start: start + article, end: start + written.length, kind, isEntry };
}

/** What a meaning that follows a term makes of it. */
export const kindBefore = (rest: string): DefinitionKind =>
  pointsToMeaning(rest) ? DefinitionKind.POINTER : DefinitionKind.PARAGRAPH;

/** The terms that a paragraph defines by its wording, in order. */
export function namingsIn(text: string): Naming[] {
  if (text.length < 4) return [];
  const body = bodyStartOf(text);
  const namings = [...unquotedEntryIn(text, body), ...quotedNamingsIn(text, body), ...unquotedNamesIn(text)];
  return namings.length > 1 ? namings.sort((a, b) => a.start - b.start) : namings;
}

function unquotedEntryIn(text: string, body: number): Naming[] {
  const [whole = "", name, characters] = UNQUOTED_ENTRY.exec(text.slice(body, body + 160)) ?? [];
  const term = name ?? characters;
  const rest = text.slice(body + whole.length, body + 280);
  if (!term || !startsMeaning(rest) || NOT_A_TERM.test(term)) return [];
  return [namingOf(term, body, kindBefore(rest), true)];
}

function unquotedNamesIn(text: string): Naming[] {
  const namings: Naming[] = [];
  if (text.search(HEREINAFTER) < 0) return namings;
  for (const { 0: lead, index } of matchesIn(text, HEREINAFTER)) {
    UNQUOTED_NAME.lastIndex = index + lead.length;
    const [, name, characters] = UNQUOTED_NAME.exec(text) ?? [];
    const term = name ?? characters;
    // "Now or hereafter Acquired" names nothing. A naming is set apart, or has a verb before or after its name.
    const hasVerb = VERB_OF_NAMING.test(lead) || /^\s?\p{L}/u.test(text.slice(UNQUOTED_NAME.lastIndex));
    if (term && isAt(AT_EDGE, text, index) && (hasVerb || isAt(SET_APART, text, index)))
      namings.push(namingOf(term, index + lead.length, DefinitionKind.INLINE, false));
  }
  return namings;
}

function quotedNamingsIn(text: string, body: number): Naming[] {
  const namings: Naming[] = [];
  /** The last naming, and where its closing quote ends. A name that follows it at once is another name. */
  let last: { naming: Naming; end: number } | undefined;
  for (const { name, start, outer } of quotedNamesIn(text)) {
    const { start: index, end } = outer;
    const isEntry = index < body + 5 && IS_ARTICLE.test(text.slice(body, index));
    const named = namingOf(name, start, DefinitionKind.INLINE, isEntry);
    const isAlias = last && joinsNames(text.slice(last.end, index));
    const way =
      wayOf(text, named, index, end) ??
      (isAlias && isName(named.term) ? (last as { naming: Naming }).naming : undefined);
    if (!way) continue;
    last = { naming: { ...named, kind: way.kind, ...(way.isWeak ? { isWeak: true } : {}) }, end };
    namings.push(last.naming);
  }
  return namings;
}

const isName = (term: string): boolean => /^[\p{Lu}\p{Lo}\d]/u.test(term) && term.split(" ").length <= 8;

/** How the words around a quoted term define it, if they do. The quotes reach from `start` to `end`. */
function wayOf(
  text: string,
  { term, isEntry }: Naming,
  start: number,
  end: number,
): Pick<Naming, "kind" | "isWeak"> | undefined {
  const rest = text.slice(end, end + 240);
  const follows = (pattern: RegExp): boolean => afterEachName(rest).some((each) => pattern.test(each));
  const opens = isEntry || isAt(OPENS_SENTENCE, text, start);
  if (pointsToMeaning(rest)) return isEntry || isName(term) ? { kind: DefinitionKind.POINTER } : undefined;
  if (statesMeaning(rest)) return { kind: DefinitionKind.PARAGRAPH };
  if (!isName(term)) return undefined;
  if (addsToMeaning(rest) && (opens || isAt(AS_A_TERM, text, start)))
    return isEntry ? { kind: DefinitionKind.PARAGRAPH, isWeak: true } : { kind: DefinitionKind.POINTER };
  if (opens && (follows(EXPLAINS) || /:\s?.$/.test(text.slice(start, end)))) return { kind: DefinitionKind.PARAGRAPH };
  if (isEntry && rest !== "" && follows(RUNS_ON)) return { kind: DefinitionKind.PARAGRAPH };
  if (opens && follows(IS)) return { kind: DefinitionKind.PARAGRAPH, isWeak: isAt(HAS_ARTICLE, text, start) };
  if (isAt(IS_MENTIONED, text, start)) return undefined;
  if (precedes(IS_NAMED, text, start)) return { kind: DefinitionKind.INLINE };
  const isClosed = ENDS_NAMING.test(rest) || /[,.;]\s?.$/.test(text.slice(start, end));
  if (isClosed && isNamedInBrackets(text, start)) return { kind: DefinitionKind.INLINE };
  return term.length > 2 && precedes(IS_DEEMED, text, start)
    ? { kind: DefinitionKind.INLINE, isWeak: true }
    : undefined;
}

/** The terms of a cell that holds nothing else. Without quotes they count only where `mayBeBare`. */
export function cellNamingsIn(text: string, mayBeBare: boolean): Naming[] {
  const named = (term: string, start: number): Naming => namingOf(term, start, DefinitionKind.TABLE, true);
  const quoted = quotedNamesIn(text);
  if (quoted.length > 0) {
    const gaps = [...quoted, undefined].map((each, at) => text.slice(quoted[at - 1]?.outer.end, each?.outer.start));
    const isAlone = gaps.every((gap) => gap.replace(BETWEEN_TERMS, "") === "");
    return isAlone ? quoted.map(({ name, start }) => named(name, start)) : [];
  }
  const [, bare] = (mayBeBare && /^[\s“"]*([\p{Lu}\p{Lo}][^“”"\n.;]{1,60}?)[\s:：”"]*$/u.exec(text)) || [];
  return bare && !headsTerms(bare) && !opensSentence(bare) ? [named(bare, text.indexOf(bare))] : [];
}
