// Clause addresses as lawyers write them: `4.2(a)`, `Section 4.2`, `paragraph 3 of Part A of Schedule 2`.

import { CLAUSE_WORDS, DIVISION_WORDS, keyOf, plainWords } from "../../text/labels.js";
import type { Clause } from "./clause.js";
import type { Outline } from "./outline.js";

/** A division as it is cited. */
export interface DivisionName {
  /** In lower case and singular. */
  readonly word: string;
  readonly number: string;
  readonly qualifier?: string | undefined;
}

const DIVISION = new RegExp(
  String.raw`(?:\b(?!of\b|to\b|in\b|the\b)([a-z]{3,}(?:[- ]off)?)\s+)?\b(${DIVISION_WORDS}|sch(?:ed)?\b\.?)\s*(\d+[a-z]?(?:\.\d+)*\b|(?:[ivxl]+|[a-z](?:-?\d+)?)\b)?`,
  "gi",
);
const NUMBER = new RegExp(
  String.raw`^(?:(?:sub-?)?(${CLAUSE_WORDS}|item|cl|sec|art|s|§)(?![a-z]{3})\.?\s*)?((?:[a-z]{0,2}\.?\d+[a-z]{0,2}|[ivxl]+|[a-z]|\(\w+)(?:[\s.()]+\w{1,7})*)[\s.)]*$`,
  "i",
);
const FILLER = /^(?:[\s,:;–—-]|\b(?:of|to|in|the)\b)+|(?:[\s,:;–—-]|\b(?:of|to|in|the|this agreement)\b)+$/gi;
const CAPTION = /\s\((?![ivxl]+\))[^()]{3,}\)/gi;

/** Whether a clause is, or lies in, the division with this name. */
function liesInDivision(clause: Clause | undefined, name: DivisionName): boolean {
  return clause !== undefined && (hasName(clause, name) || liesInDivision(clause.scope, name));
}

export function hasName(clause: Clause, { word, number, qualifier }: DivisionName): boolean {
  if (clause.word !== word || (number !== "" && clause.key !== keyOf(number.toUpperCase()))) return false;
  return !qualifier || plainWords(qualifier) === plainWords(clause.label.written.qualifier ?? "");
}

/** Every clause that an address may mean. */
export function clausesAt(outline: Outline, address: string): Clause[] {
  let rest = address.normalize("NFKC").replace(/\s+/g, " ").trim();
  const series = outline.scopes.filter((scope) => scope.kind === "series" && names(rest, outline.nameOf(scope)));
  for (const scope of series) rest = without(rest, outline.nameOf(scope));
  const path: DivisionName[] = [];
  rest = rest.replace(CAPTION, " ").replace(DIVISION, (_, qualifier?: string, word = "", number = "") => {
    path.push({ qualifier, word: /^sch/i.test(word) ? "schedule" : word.toLowerCase(), number });
    return " ";
  });
  rest = rest.replace(FILLER, "");
  const isWithin = (clause: Clause): boolean =>
    path.every((name) => liesInDivision(clause, name)) &&
    (series.length === 0 || series.includes(clause.scope as Clause));
  if (rest === "") {
    if (series.length > 0) return series.filter(({ index, label }) => index < label.index);
    return outline.scopes.filter((scope) => path.some((name) => hasName(scope, name)) && isWithin(scope));
  }
  const [, word, number] = NUMBER.exec(rest) ?? [];
  const spellings = number ? [number, number.replace(/\d[a-z]+|^[a-z]+/g, (part) => part.toUpperCase())] : [rest];
  const keys = [...spellings, (number ?? rest).replace(/(\d)([a-z])/, "$1.$2")].map(keyOf);
  if (number?.startsWith("(")) keys.unshift(`(${keyOf(number)}`);
  const found = keys.map((key) => outline.numbered(key).filter(isWithin)).find((clauses) => clauses.length > 0) ?? [];
  // `Clause 3` is the body's, and `Schedule 2, paragraph 3` the schedule's own rather than its annex's.
  const isDirect = ({ scope }: Clause): boolean =>
    series.length > 0 || (scope ? path.some((name) => hasName(scope, name)) : path.length === 0);
  const direct = path.length > 0 || (word && !/^para/i.test(word)) ? found.filter(isDirect) : [];
  return direct.length > 0 ? direct : found;
}

const names = (address: string, name: string): boolean => without(address, name) !== address;

function without(address: string, name: string): string {
  const at = address.toLowerCase().indexOf(name.replace(/\s+/g, " ").toLowerCase());
  const end = at + name.replace(/\s+/g, " ").length;
  return at < 0 || /\w/.test(address.charAt(end)) ? address : `${address.slice(0, at)} ${address.slice(end)}`;
}
