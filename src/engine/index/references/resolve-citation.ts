// Which clause a typed reference names, in one view of one file.

import { remembered } from "../../model/remembered.js";
import type { Citation } from "../../text/citations.js";
import { keyOf, plainWords } from "../../text/labels.js";
import { hasName } from "../outline/address.js";
import { around, type Clause } from "../outline/clause.js";
import type { Outline } from "../outline/outline.js";
import type { OutlineParagraph } from "../outline/outline-paragraphs.js";

const RUNNING_ITEM = /(?<=^|\s|(?:^|\s)\(\w{1,5}\))(?<!(?:clause|paragraph|section)s?\s)\(\w{1,7}\)/gi;
const LONGEST_SEARCH = 200;

/** Where a reference stands. */
export interface CitingContext {
  /** The innermost clause around it. */
  readonly citingClause: Clause | undefined;
  /** The clause or division that it is said to lie in. */
  readonly within?: Clause | undefined;
  readonly caption?: string | undefined;
}

export interface Resolution {
  readonly clause: Clause;
  /** The `(a)` of `4.2(a)`, where that item runs within the text of 4.2. */
  readonly rest: string;
  /** Another clause that it could as well mean. */
  readonly rival?: Clause | undefined;
}

export function resolveCitation(outline: Outline, citation: Citation, from: CitingContext): Resolution | undefined {
  const place = (from.within ?? from.citingClause)?.index ?? 0;
  if (citation.isDivision) {
    const named = around(outline.divisions(citation.word, keyOf(citation.number)), place).filter((scope) =>
      hasName(scope, citation),
    );
    const { within, citingClause } = from;
    return choose(
      outline,
      within ? named.filter(({ index }) => within.contains(index)) : nearest(named, citingClause),
      from,
      "",
    );
  }
  const item = citation.number.startsWith("(") || from.within ? resolveItem(outline, citation.number, from) : undefined;
  if (item || citation.number.startsWith("(")) return item;
  for (let number = citation.number, rest = ""; ; ) {
    const all = around(outline.numbered(keyOf(number)), place).filter((clause) => mentions(outline, clause, rest));
    if (all.length > 0) return choose(outline, likeliest(outline, all, citation, from), from, rest);
    const cut = number.lastIndexOf("(");
    if (cut < 1) return undefined;
    [number, rest] = [number.slice(0, cut), number.slice(cut) + rest];
  }
}

/** Whether a caption is a clause's title, or the start of it. */
export function isCaptionOf(outline: Outline, clause: Clause, caption: string): boolean {
  const words = plainWords(caption);
  const text = outline.textOf(clause).slice(0, 2 * caption.length + 20);
  return plainWords(text).startsWith(words) || plainWords(outline.titleOf(clause)) === words;
}

/** The items such as `(b)` that are set out in a paragraph's running text, rather than cited in it. */
export const itemsIn = remembered(({ text }: OutlineParagraph["record"]) => new Set(text.match(RUNNING_ITEM)));

/** Whether these items appear in the running text of a clause. */
function mentions(outline: Outline, clause: Clause, items: string): boolean {
  const paragraphs =
    items === "" ? [] : outline.paragraphs.slice(clause.index, Math.min(clause.end, clause.index + LONGEST_SEARCH));
  return (items.match(/\(\w+\)/g) ?? []).every((item) =>
    paragraphs.some(({ record: paragraph }) => itemsIn(paragraph).has(item)),
  );
}

/** `paragraph (b)` is an entry of the list that it stands in, or of the one right below it. */
function resolveItem(
  outline: Outline,
  number: string,
  { citingClause, within }: CitingContext,
): Resolution | undefined {
  for (let outer = within ?? citingClause; outer && !outer.isScope; outer = outer.parent) {
    const [clause, rival] = around(outline.numbered(`${outer.key}.${keyOf(number)}`), outer.index).filter(({ index }) =>
      outer?.contains(index),
    );
    if (clause) return rival ? undefined : { clause, rest: "" };
    if (within || outer.kind !== "item") break;
  }
  return undefined;
}

/** Those that share the innermost scope with the citing clause. */
function nearest(clauses: readonly Clause[], citingClause: Clause | undefined): readonly Clause[] {
  for (let scope = citingClause?.isScope ? citingClause : citingClause?.scope; scope; scope = scope.scope) {
    const own = clauses.filter((clause) => clause.scope === scope);
    const inner = own.length > 0 ? own : clauses.filter(({ index }) => scope?.contains(index));
    if (inner.length > 0) return inner;
  }
  const outermost = clauses.filter(({ scope }) => !scope);
  return outermost.length > 0 ? outermost : clauses;
}

const isOfBody = ({ scope }: Clause): boolean => !scope || (scope.word === "part" && isOfBody(scope));

export const hasBody = (outline: Outline): boolean =>
  outline.clauses.some((clause) => clause.kind === "numbered" && isOfBody(clause));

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
  const scope = citingClause?.isScope ? citingClause : citingClause?.scope;
  const near = nearest(all, citingClause);
  const body = all.filter(isOfBody);
  if (citation.isOwn && !citation.isInOwnDivision) {
    const own = all.filter((clause) => citingClause && clause.contains(citingClause.index));
    if (own.length > 0) return own;
    if (body.length > 0 && scope?.kind !== "series") return nearest(body, citingClause);
  }
  const local = near.filter((clause) => scope && (!clause.scope || outermostScope(clause) === outermostScope(scope)));
  if (!scope) return body.length > 0 || hasBody(outline) ? body : near;
  if (citation.isInOwnDivision) return local.filter((clause) => clause.scope);
  if (citation.word === "paragraph" || scope.kind === "series" || (isOfBody(scope) && scope.word === "part"))
    return local;
  return citation.word === "clause" && body.length > 0 ? body : [...new Set([...body, ...local])];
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
