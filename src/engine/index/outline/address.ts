// Clause addresses as lawyers write them: `4.2(a)`, `Section 4.2`, `paragraph 3 of Part A of Schedule 2`, `§ 3 Abs. 2`.

import { type AddressPiece, piecesOfAddress } from "../../text/address-pieces.js";
import { keyOf } from "../../text/labels.js";
import { isNumberInWords } from "../../text/numerals.js";
import { oneLine } from "../../text/one-line.js";
import { isWordFor } from "../../text/outline-words.js";
import { plainWords } from "../../text/plain-words.js";
import type { Clause } from "./clause.js";
import type { Outline } from "./outline.js";

/** A division as it is cited. */
export interface DivisionName {
  /** As `singularOf` gives it. */
  readonly word: string;
  readonly number: string;
  readonly qualifier?: string | undefined;
}

type Test = (clause: Clause) => boolean;

/** Whether a clause is, or lies in, the division with this name. */
function liesInDivision(clause: Clause | undefined, name: DivisionName): boolean {
  return clause !== undefined && (hasName(clause, name) || liesInDivision(clause.scope, name));
}

export function hasName(clause: Clause, { word, number, qualifier }: DivisionName): boolean {
  if (clause.word !== word || (number !== "" && clause.key.toUpperCase() !== keyOf(number.toUpperCase()))) return false;
  return !qualifier || plainWords(qualifier) === plainWords(clause.label.written.qualifier ?? "");
}

/** Every clause that an address may mean. */
export function clausesAt(outline: Outline, address: string): Clause[] {
  let rest = oneLine(address);
  const series = outline.scopes.filter(
    (scope) => scope.kind === "series" && (scope.parent?.isScope ?? true) && names(rest, outline.nameOf(scope)),
  );
  for (const scope of series) rest = without(rest, outline.nameOf(scope));
  const pieces = piecesOfAddress(rest);
  if (!pieces) return [...outline.numbered(keyOf(rest))];
  // In `Part B of Article Fourth`, the part may be an item that is labelled `B.`
  const namesDivision = (piece: AddressPiece): boolean =>
    isWordFor("attachments", piece.word) ||
    (isWordFor("parts", piece.word) && (pieces.length === 1 || outline.scopes.some((scope) => hasName(scope, piece))));
  const path = pieces.filter(namesDivision);
  const [outermost, ...inner] = pieces.filter((piece) => !path.includes(piece));
  const isWithin: Test = (clause) =>
    path.every((name) => liesInDivision(clause, name)) && (series.length === 0 || liesIn(clause, series));
  const named = outline.scopes.filter((scope) => path.some((name) => hasName(scope, name)) && isWithin(scope));
  if (!outermost) {
    if (series.length > 0) return series.filter(({ index, label }) => index < label.index);
    return preferring(
      named,
      ({ scope }) => !scope || named.includes(scope) || path.some((name) => hasName(scope, name)),
    );
  }
  const find = (test: Test, isDirect: Test): Clause[] =>
    inner.reduce(
      (outers, piece) => outers.flatMap((outer) => clausesWithin(outline, outer, piece)),
      preferring(clausesNumbered(outline, outermost, test), isDirect),
    );
  // `Clause 3` is the body's, and `Schedule 2, paragraph 3` the schedule's own rather than its annex's.
  const meansBody = isWordFor("clauses", outermost.word) || inner.length > 0;
  const isOfBody: Test = (clause) => meansBody && liesInBody(outline, clause);
  const isDirect: Test = ({ scope }) => scope !== undefined && (series.includes(scope) || named.includes(scope));
  const found = find(isWithin, path.length + series.length > 0 ? isDirect : isOfBody);
  if (found.length > 0 || path.length === 0) return found;
  const articles = find(() => true, isOfBody);
  return named.filter((part) => liesIn(part, articles));
}

const liesIn = (clause: Clause, outers: readonly Clause[]): boolean =>
  outers.some((outer) => outer.contains(clause.index));

function preferring(clauses: readonly Clause[], test: Test): Clause[] {
  const preferred = clauses.filter(test);
  return preferred.length > 0 ? preferred : [...clauses];
}

/** Parts may divide the body, and a file that is itself a schedule has that for its body. */
function liesInBody(outline: Outline, { scope }: Clause): boolean {
  if (!scope) return true;
  const isWholeFile = scope.kind === "division" && scope === outline.clauses[0];
  return (scope.isPart || isWholeFile) && liesInBody(outline, scope);
}

function keysOf(number: string): string[] {
  const inCapitals = number.replace(/\d[a-z]+|^[a-z]+/g, (part) => part.toUpperCase());
  const keys = [number, inCapitals, number.replace(/(\d)([a-z])/, "$1.$2")].map(keyOf);
  return number.startsWith("(") ? [`(${keyOf(number)}`, ...keys] : keys;
}

function firstFound(outline: Outline, keys: readonly string[], test: Test): Clause[] {
  return keys.map((key) => outline.numbered(key).filter(test)).find((clauses) => clauses.length > 0) ?? [];
}

/** The numbered paragraphs that count from 1 within a clause, as the sections of each article may. */
function countedWithin(outline: Outline, number: string): Clause[] {
  const key = keyOf(number);
  return outline.clauses.filter(
    ({ kind, label, scope }) =>
      !label.isItem &&
      !label.isDivision &&
      kind !== "series" &&
      label.parts.join(".") === key &&
      (kind === "item" || scope?.parent?.isScope === false),
  );
}

/** `Section 2` is not `ARTICLE II` or `SECOND` where sections are counted within those. */
function clausesNumbered(outline: Outline, { word, number }: AddressPiece, test: Test): Clause[] {
  const found = firstFound(outline, keysOf(number), test);
  const inWords = (clauses: readonly Clause[]): Clause[] =>
    clauses.filter(({ label }) => isNumberInWords(label.written.number));
  if (isNumberInWords(number)) {
    const alike = [inWords(found), inWords(countedWithin(outline, number).filter(test))].find(
      ({ length }) => length > 0,
    );
    if (alike) return preferring(alike, ({ label }) => plainWords(label.written.number) === plainWords(number));
  }
  if (word === "" || found.some(({ label }) => label.word === word))
    return preferring(found, ({ label }) => label.word === undefined || label.word === word || word === "");
  const inner = countedWithin(outline, number).filter(test);
  const worded = inner.filter(({ label }) => label.word === word);
  if (worded.length > 0) return worded;
  const isOutranked = inWords(found).length > 0 && !isNumberInWords(number);
  return isOutranked && isWordFor("subclauses", word) && inner.length > 0 ? inner : found;
}

function clausesWithin(outline: Outline, outer: Clause, { number }: AddressPiece): Clause[] {
  const isInside: Test = (clause) => clause !== outer && outer.contains(clause.index);
  const keys = keysOf(number);
  const token = number.replace(/[()]/g, "");
  const found = firstFound(
    outline,
    [`${outer.key}.${token}`, ...keys.map((key) => `${outer.key}.${key}`), ...keys],
    isInside,
  );
  return found.length > 0 ? found : countedWithin(outline, number).filter(isInside);
}

const names = (address: string, name: string): boolean => without(address, name) !== address;

function without(address: string, name: string): string {
  const at = address.toLowerCase().indexOf(name.replace(/\s+/g, " ").toLowerCase());
  const end = at + name.replace(/\s+/g, " ").length;
  return at < 0 || /\w/.test(address.charAt(end)) ? address : `${address.slice(0, at)} ${address.slice(end)}`;
}
