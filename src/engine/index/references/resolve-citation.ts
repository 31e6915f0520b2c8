// Which clause a typed reference names, in one view of one file.

import { remembered } from "../../model/remembered.js";
import { bracketsOf } from "../../text/citation-numbers.js";
import type { Citation } from "../../text/citations.js";
import { keyOf } from "../../text/labels.js";
import { LANGUAGES } from "../../text/languages/languages.js";
import { singularOf } from "../../text/outline-words.js";
import { plainWords } from "../../text/plain-words.js";
import { hasName } from "../outline/address.js";
import { around, type Clause } from "../outline/clause.js";
import type { Outline } from "../outline/outline.js";
import type { OutlineParagraph } from "../outline/outline-paragraphs.js";

const RUNNING_ITEM = /(?<=^|\s|(?:^|\s)\(\w{1,5}\))(?<!(?:clause|paragraph|section)s?\s)\(\w{1,7}\)/gi;
/** A label that has lost a bracket, or is written in another way than it is cited. */
const LEADING_ITEM = /^\s*(?:\(([a-z])\s|([a-z]|[ivx]{2,4})[.)]\s)/;
const LONGEST_SEARCH = 200;

export const BODY_WORDS = new Set(LANGUAGES.flatMap(({ references }) => references.bodyWord ?? []));
export const SCHEDULE_WORDS = new Set(LANGUAGES.flatMap(({ references }) => references.scheduleWord ?? []));

/** Where a reference stands. */
export interface CitingContext {
  /** The innermost clause around it. */
  readonly citingClause: Clause | undefined;
  /** The clause or division that it is said to lie in. */
  readonly within?: Clause | undefined;
  readonly caption?: string | undefined;
  /** Whether its number counts within the citing clause. */
  readonly isRelative?: boolean;
  /** Whether, failing that, it may be the number of a whole clause. */
  readonly mayBeWhole?: boolean;
  /** Whether it says that it means a clause of the schedule that it stands in. */
  readonly isInOwnDivision?: boolean | undefined;
}

export interface Resolution {
  readonly clause: Clause;
  /** The `(a)` of `4.2(a)`, where that item runs within the text of 4.2. */
  readonly rest: string;
  /** Another clause that it could as well mean. */
  readonly rival?: Clause | undefined;
  /** Whether it lies in another schedule or series than the reference seems to mean. */
  readonly isUnexpected?: boolean;
}

export function resolveCitation(outline: Outline, citation: Citation, from: CitingContext): Resolution | undefined {
  const place = (from.within ?? from.citingClause)?.index ?? 0;
  if (citation.isDivision) {
    // A heading in capitals reads `SCHEDULE 9.3(B)`.
    const exact = outline.divisions(citation.word, keyOf(citation.number));
    const numbered = exact.length > 0 ? exact : outline.divisions(citation.word, keyOf(citation.number.toUpperCase()));
    const named = around(numbered, place).filter((scope) => hasName(scope, citation));
    const { within, citingClause } = from;
    return choose(
      outline,
      within ? named.filter(({ index }) => within.contains(index)) : nearest(named, citingClause),
      from,
      "",
    );
  }
  const isItem = citation.number.startsWith("(");
  const item = isItem || from.within || from.isRelative ? resolveItem(outline, citation.number, from) : undefined;
  if (item || isItem) return item;
  if (from.isRelative && !from.within) {
    if (!from.mayBeWhole) return undefined;
    // Where clauses are headed with another word, that is how they would be cited.
    const whole = resolveCitation(outline, citation, { ...from, isRelative: false });
    const word = whole?.clause.label.word;
    return whole && { ...whole, isUnexpected: whole.isUnexpected || (word !== undefined && word !== citation.word) };
  }
  for (let number = citation.number, rest = ""; ; ) {
    const named =
      spellingsOf(number)
        .map((each) => outline.numbered(keyOf(each)))
        .find(({ length }) => length > 0) ?? [];
    const all = around(named, place).filter((clause) => clause !== from.within && mentions(outline, clause, rest));
    if (all.length > 0) {
      const likely = choose(outline, likeliest(outline, all, citation, from), from, rest);
      return likely ?? (from.within ? undefined : elsewhere(all, citation, rest));
    }
    const cut = number.lastIndexOf("(");
    if (cut < 1) return undefined;
    [number, rest] = [number.slice(0, cut), number.slice(cut) + rest];
  }
}

/** Drafters cite `2.1(a)` as `2.1(A)` and `2.1A` too. */
function spellingsOf(number: string): string[] {
  if (!/[a-z]/i.test(number)) return [number];
  const bracketed = number.replace(/(?<=\d)[a-z](?![a-z])/i, "($&)");
  const inCase = (change: (items: string) => string): string => bracketed.replace(/\(.*/, change);
  const firstInCapitals = bracketed.replace(/\(\w+\)/, (item) => item.toUpperCase());
  return [number, bracketed, inCase((items) => items.toLowerCase()), firstInCapitals];
}

/** A number of several parts, or with its own word, that the file has only where it was not expected. */
function elsewhere(
  [clause, rival]: readonly Clause[],
  { word, number }: Citation,
  rest: string,
): Resolution | undefined {
  const isDistinctive = number.includes(".") || singularOf(clause?.label.written.word ?? "") === word;
  return clause && isDistinctive ? { clause, rest, rival, isUnexpected: true } : undefined;
}

/** Whether a caption is a clause's title, or the start of it. */
export function isCaptionOf(outline: Outline, clause: Clause, caption: string): boolean {
  const words = plainWords(caption);
  const text = outline.textOf(clause).slice(0, 2 * caption.length + 20);
  return plainWords(text).startsWith(words) || plainWords(outline.titleOf(clause)) === words;
}

/** The items such as `(b)` that are set out in a paragraph's running text, rather than cited in it. */
export const itemsIn = remembered(({ text }: OutlineParagraph["record"]) => {
  const items = new Set<string>(text.match(RUNNING_ITEM));
  const leading = LEADING_ITEM.exec(text);
  return leading ? items.add(`(${leading[1] ?? leading[2]})`) : items;
});

/** Whether these items appear in the running text of a clause. */
function mentions(outline: Outline, clause: Clause, items: string): boolean {
  if (items === "") return true;
  // Sentences count `(x)`, `(y)` and `(z)`, which are no items of a clause that has lettered ones.
  const has = (letter: string): boolean =>
    [letter, letter.toUpperCase()].some((each) =>
      outline.numbered(`${clause.key}.${each}`).some(({ index }) => clause.contains(index)),
    );
  if (/^\([yz]\)/.test(items) && has("b") && !has("w")) return false;
  const paragraphs = outline.paragraphs.slice(clause.index, Math.min(clause.end, clause.index + LONGEST_SEARCH));
  return bracketsOf(items).every((item) =>
    paragraphs.some(
      ({ record: paragraph }) => itemsIn(paragraph).has(item) || itemsIn(paragraph).has(item.toLowerCase()),
    ),
  );
}

/** `paragraph (b)` is an entry of the list that it stands in, or of the one right below it. */
function resolveItem(
  outline: Outline,
  number: string,
  { citingClause, within, isRelative }: CitingContext,
): Resolution | undefined {
  for (let outer = within ?? citingClause; outer && !outer.isScope; outer = outer.parent) {
    const key = /^\(\w+\)/.test(number) ? (number.match(/\w+/g) ?? []).join(".") : keyOf(number);
    const [clause, rival] = around(outline.numbered(`${outer.key}.${key}`), outer.index).filter(({ index }) =>
      outer?.contains(index),
    );
    if (clause) return rival ? undefined : { clause, rest: "" };
    if (within || (outer.kind !== "item" && !isRelative)) break;
  }
  return undefined;
}

/** Those that share the innermost scope with the citing clause. */
function nearest(clauses: readonly Clause[], citingClause: Clause | undefined): readonly Clause[] {
  for (let scope = citingClause?.scopeOfText; scope; scope = scope.scope) {
    const own = clauses.filter((clause) => clause.scope === scope);
    const inner = own.length > 0 ? own : clauses.filter(({ index }) => scope?.contains(index));
    if (inner.length > 0) return inner;
  }
  const outermost = clauses.filter(({ scope }) => !scope);
  return outermost.length > 0 ? outermost : clauses;
}

export const hasBody = (outline: Outline): boolean =>
  outline.clauses.some((clause) => clause.kind === "numbered" && clause.isInBody);

/** `Clause 3` is the body's wherever it is cited, and `paragraph 3` is that of the schedule that cites it. */
function likeliest(
  outline: Outline,
  all: readonly Clause[],
  citation: Citation,
  from: CitingContext,
): readonly Clause[] {
  const { within, citingClause } = from;
  if (within)
    return nearest(
      all.filter(({ index }) => within.contains(index)),
      within,
    );
  const scope = citingClause?.scopeOfText;
  const near = nearest(all, citingClause);
  const body = all.filter(({ isInBody }) => isInBody);
  const local = near.filter((clause) => scope && (!clause.scope || outermostScope(clause) === outermostScope(scope)));
  const isBodyWord = BODY_WORDS.has(citation.word);
  if (citation.isOwn && !from.isInOwnDivision) {
    const own = all.filter((clause) => citingClause && clause.contains(citingClause.index));
    if (own.length > 0) return own;
    // The form of another agreement calls itself `this Agreement` too.
    const isHeadedSo = ({ label: { written } }: Clause): boolean => singularOf(written.word ?? "") === citation.word;
    if (body.length > 0 && scope?.kind !== "series")
      return [...new Set([...nearest(body, citingClause), ...(isBodyWord ? [] : local.filter(isHeadedSo))])];
  }
  if (!scope) return body.length > 0 || hasBody(outline) ? body : near;
  if (from.isInOwnDivision) return local.filter((clause) => clause.scope);
  if (SCHEDULE_WORDS.has(citation.word) || scope.kind === "series") return local;
  if (scope.isInBody && scope.isPart) return local.length > 0 ? local : body;
  return isBodyWord && body.length > 0 ? body : [...new Set([...body, ...local])];
}

const outermostScope = (clause: Clause): Clause => (clause.scope ? outermostScope(clause.scope) : clause);

function choose(
  outline: Outline,
  clauses: readonly Clause[],
  { caption }: CitingContext,
  rest: string,
): Resolution | undefined {
  const titled = caption && clauses.length > 1 ? clauses.filter((clause) => isCaptionOf(outline, clause, caption)) : [];
  const [clause, rival] = titled.length > 0 ? titled : clauses;
  return clause && { clause, rest, rival };
}
