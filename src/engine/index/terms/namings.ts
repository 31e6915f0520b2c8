// The ways in which one paragraph's wording defines a term.

import { DefinitionKind } from "../../../../gen/morph/v1/terms_pb.js";
import { opensSentence, typedLabelOf } from "../../text/cues.js";
import type { TermWords } from "../../text/languages/language.js";
import { inAnyLanguage } from "../../text/languages/languages.js";
import { matchesIn } from "../../text/matches.js";
import { oneLine } from "../../text/one-line.js";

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

/** A field of the tables, in which a space stands for any space. */
const words = (field: Exclude<keyof TermWords, "inflections">): string =>
  inAnyLanguage(({ terms }) => terms[field]).replaceAll(" ", String.raw`\s`);

const CHARACTER = String.raw`[^“”"„«»「」『』\n\t]`;
const INNER = String.raw`[\p{L}\d$£€[]${CHARACTER}{0,79}?`;
const QUOTED = new RegExp(
  String.raw`(?:[“„«「『]\s?|(?<![\p{sc=Latin}\d.])["»])(${INNER})[,.:;]?\s?[”"“»«」』]` +
    String.raw`|(?<![\p{L}\d])[‘'](\p{Lu}(?:[^“”"„‘’'\n\t]|[’'](?=\p{L})|(?<=s)[’'](?= \p{Lu})){0,79}?)[,.:]?[’'](?!\p{L})`,
  "gu",
);
const HAS_QUOTE = /[“"„«»「『‘']/;
/** Scripts with no spaces have no edges of words. */
const EDGE = String.raw`(?<!\p{sc=Latin})`;
const ARTICLE = words("articles");
const NAME = String.raw`\p{Lu}[\p{L}\d’'&/-]*(?: (?:${words("links")} )?[\p{Lu}\d][\p{L}\d’'&/-]*){0,6}`;
const OTHER_NAMES = String.raw`(?:,?\s?${words("joins")}?\s?${ARTICLE}?${words("theTerm")}?[“"‘„«「][^“”"»」]{1,80}[”"’“»」]){0,6}`;
const ASIDE = String.raw`(?:\([^()]{0,80}\),?\s|${words("asides")}\s[^.;:“”"]{0,80}?\s)?`;
const after = (pattern: string): RegExp => new RegExp(`^${OTHER_NAMES}${pattern}`, "iu");
/** As a lookbehind, which is read backwards from the term and so tried once. */
const before = (pattern: string): RegExp => new RegExp(`(?<=${pattern})`, "iuy");

const MEANS = after(String.raw`[\s:：,–—-]*${ASIDE}${words("means")}`);
const POINTS = after(String.raw`[\s:：,–—-]*${ASIDE}${words("points")}`);
const ADDS = after(String.raw`[\s,]*${ASIDE}${words("adds")}`);
const IS = after(String.raw`\s${words("is")}`);
/** `"Fees": the charges`, and `"Fees" - the charges`. */
const EXPLAINS = after(String.raw`\s?(?:[:：]|\s[–—-]{1,2}\s)\s*\S`);
const RUNS_ON = after(String.raw`[\s:–—-]*(?:\p{Ll}|$)`);
const ENDS_NAMING = new RegExp(
  String.raw`^\s?(?:[)）,，;.、(]|${words("joins")}(?!\p{sc=Latin})|${words("endsName")})`,
  "u",
);

const OPENS_SENTENCE = before(String.raw`(?:[.;:]\)?\s+|[。；])${ARTICLE}?`);
const AT_EDGE = new RegExp(EDGE, "uy");
const HAS_ARTICLE = before(`${EDGE}${ARTICLE}`);
const AS_A_TERM = before(`${EDGE}${words("theTerm")}`);
const POSSESSOR = String.raw`(?:${ARTICLE}|${words("possessives")}\s)?`;
const IS_NAMED = before(String.raw`${EDGE}(?:${words("names")}|${words("hereinafter")}),?\s*${POSSESSOR}`);
const IS_DEEMED = before(String.raw`${EDGE}${words("deems")}\s?${POSSESSOR}`);
const IN_BRACKETS = before(
  String.raw`[(（](?:\s?|[^()（）]{0,200}(?:${EDGE}(?:${ARTICLE}|${words("possessives")}\s)|(?:${EDGE}${words("leads")}|[,，]),?\s?))`,
);
const IS_MENTIONED = before(String.raw`${EDGE}${words("mentions")}(?!\p{L})[^()“”"]{0,12}`);
const FOLLOWS_NAME = new RegExp(
  String.raw`^[,\s]*(?:${words("joins")}\s?)?(?:${words("leads")},?\s){0,2}${ARTICLE}?$`,
  "iu",
);

const UNQUOTED_ENTRY = new RegExp(
  String.raw`^(?:(${NAME})[:\s–—-]+|(\p{sc=Han}{2,12}?)[：:])(?=${words("means")}|${words("points")})`,
  "u",
);
const ENDS_UNQUOTED = String.raw`(?=\s?(?:[)）,;.–—-]|$|${words("endsName")}))`;
const HEREINAFTER = new RegExp(String.raw`${words("hereinafter")}\s?${ARTICLE}?`, "gi");
const UNQUOTED_NAME = new RegExp(String.raw`(${NAME})${ENDS_UNQUOTED}|(\p{sc=Han}{1,8})(?=[)）]|とい)`, "uy");
const VERB_OF_NAMING = new RegExp(words("names"), "iu");
const SET_APART = before(String.raw`[(（,，–—-]\s?`);
const STARTS_WITH_ARTICLE = new RegExp(String.raw`^${ARTICLE}(?=\p{Lu})`, "u");
const IS_ARTICLE = new RegExp(`^${ARTICLE}?$`, "iu");
const NOT_A_TERM = new RegExp(String.raw`^${words("notTerms")}(?!\p{L})`, "u");
const ONLY_JOINS = new RegExp(String.raw`^(?:[\s,:;()/]|${words("joins")})*$`, "u");
const HEADS_TERMS = new RegExp(String.raw`^\s*(?:${words("glossary")}|${words("term")})\s*$`, "iu");

export const headsTerms = (text: string): boolean => HEADS_TERMS.test(text);
export const withoutMeans = (text: string): string => text.replace(MEANS, "");
export const givesMeaning = (text: string): boolean => MEANS.test(text) || POINTS.test(text);

/** Where a paragraph's words start, after any typed label. */
export const bodyStartOf = (text: string): number =>
  typedLabelOf(text)?.textStart ?? Math.max(0, text.search(/[^\s[]/));

function isAt(pattern: RegExp, text: string, offset: number): boolean {
  pattern.lastIndex = offset;
  return pattern.test(text);
}

/** A term as it is written from `start`, without its article. */
export function namingOf(written: string, start: number, kind: DefinitionKind, isEntry: boolean): Naming {
  const article = STARTS_WITH_ARTICLE.exec(written)?.[0].length ?? 0;
  const term = oneLine(written.slice(article));
  return { term, start: start + article, end: start + written.length, kind, isEntry };
}

/** What a meaning that follows a term makes of it. */
export const kindBefore = (rest: string): DefinitionKind =>
  POINTS.test(rest) ? DefinitionKind.POINTER : DefinitionKind.PARAGRAPH;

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
  if (!term || NOT_A_TERM.test(term)) return [];
  return [namingOf(term, body, kindBefore(text.slice(body + whole.length, body + 280)), true)];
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
  if (!HAS_QUOTE.test(text)) return namings;
  /** The last naming, and where its closing quote ends. A name that follows it at once is another name. */
  let last: { naming: Naming; end: number } | undefined;
  for (const { 0: quoted, 1: double, 2: single, index } of matchesIn(text, QUOTED)) {
    const written = (double ?? single) as string;
    const isEntry = index < body + 5 && IS_ARTICLE.test(text.slice(body, index));
    const named = namingOf(written, index + quoted.indexOf(written), DefinitionKind.INLINE, isEntry);
    const end = index + quoted.length;
    const isAlias = last && index - last.end < 40 && FOLLOWS_NAME.test(text.slice(last.end, index));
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
  const opens = isEntry || isAt(OPENS_SENTENCE, text, start);
  if (POINTS.test(rest)) return isEntry || isName(term) ? { kind: DefinitionKind.POINTER } : undefined;
  if (MEANS.test(rest)) return { kind: DefinitionKind.PARAGRAPH };
  if (!isName(term)) return undefined;
  if (ADDS.test(rest) && (opens || isAt(AS_A_TERM, text, start)))
    return isEntry ? { kind: DefinitionKind.PARAGRAPH, isWeak: true } : { kind: DefinitionKind.POINTER };
  if (opens && (EXPLAINS.test(rest) || /:\s?.$/.test(text.slice(start, end))))
    return { kind: DefinitionKind.PARAGRAPH };
  if (isEntry && rest !== "" && RUNS_ON.test(rest)) return { kind: DefinitionKind.PARAGRAPH };
  if (opens && IS.test(rest)) return { kind: DefinitionKind.PARAGRAPH, isWeak: isAt(HAS_ARTICLE, text, start) };
  if (isAt(IS_MENTIONED, text, start)) return undefined;
  if (isAt(IS_NAMED, text, start)) return { kind: DefinitionKind.INLINE };
  const isClosed = ENDS_NAMING.test(rest) || /[,.;]\s?.$/.test(text.slice(start, end));
  if (isClosed && isAt(IN_BRACKETS, text, start)) return { kind: DefinitionKind.INLINE };
  return term.length > 2 && isAt(IS_DEEMED, text, start) ? { kind: DefinitionKind.INLINE, isWeak: true } : undefined;
}

/** The terms of a cell that holds nothing else. Without quotes they count only where `mayBeBare`. */
export function cellNamingsIn(text: string, mayBeBare: boolean): Naming[] {
  const named = (term: string, start: number): Naming => namingOf(term, start, DefinitionKind.TABLE, true);
  const quoted = HAS_QUOTE.test(text) ? [...text.matchAll(QUOTED)] : [];
  if (quoted.length > 0) {
    if (!ONLY_JOINS.test(text.replace(QUOTED, ""))) return [];
    return quoted.map(({ 0: whole, 1: double, 2: single = "", index }) =>
      named(double ?? single, index + whole.indexOf(double ?? single)),
    );
  }
  const [, bare] = (mayBeBare && /^[\s“"]*([\p{Lu}\p{Lo}][^“”"\n.;]{1,60}?)[\s:：”"]*$/u.exec(text)) || [];
  return bare && !headsTerms(bare) && !opensSentence(bare) ? [named(bare, text.indexOf(bare))] : [];
}
