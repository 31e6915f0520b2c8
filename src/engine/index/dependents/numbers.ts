// The numbers in the text that stand for a clause, and what each would read if its list counted otherwise.

import { languageOf } from "../../model/languages.js";
import type { Block } from "../../model/records.js";
import { formatCount } from "../../text/number-formats.js";
import { countInNumeral, writeNumeralLike } from "../../text/numerals.js";
import type { Span } from "../../text/patterns.js";
import type { Clause } from "../outline/clause.js";
import { numberPartOf } from "../outline/typed-numbers.js";
import type { ClauseLists, Counts, ListMember } from "./clause-lists.js";
import type { LastingPoint, Weights } from "./edited-text.js";

export type DependentKind = "number" | "reference" | "contents";

/** A number as one view shows it, with the clause that it stands for there. */
export interface NumberReading {
  readonly text: string;
  readonly clause: Clause;
}

/** A clause's own typed number, or its number in a reference or a contents entry. */
export interface ShownNumber {
  readonly kind: DependentKind;
  readonly block: Block;
  /** Absent, like `now`, for the number of a struck clause. */
  readonly span: Span | undefined;
  readonly point: LastingPoint;
  readonly now: NumberReading | undefined;
  readonly was: NumberReading | undefined;
  /** The pending changes in it. */
  readonly weights: Weights;
}

const TOKEN = /[\p{L}\p{N}]+/gu;
const WORDS = "words";
const FORMATS = [
  ...["decimal", "decimalZero", "lowerLetter", "upperLetter", "lowerRoman", "upperRoman"],
  ...["decimalFullWidth", "chineseCountingThousand", "japaneseCounting"],
];

/** The clause that gives each piece of a clause's number its count. A piece that no clause gives has none. */
function levelsOf(clause: Clause): (Clause | undefined)[] {
  const levels: (Clause | undefined)[] = clause.key.split(".").map(() => undefined);
  for (let level: Clause | undefined = clause; level; level = level.parent) {
    if (level !== clause && (level.isScope || clause.isScope || !clause.key.startsWith(`${level.key}.`))) break;
    levels[level.key.split(".").length - 1] = level;
  }
  return levels;
}

/** How a token is written, if it shows this clause's count: in one of `FORMATS`, or in words. */
function formatOf(token: string, clause: Clause): string | undefined {
  const { count, suffix } = numberPartOf(clause);
  const isInWords = suffix === "" && countInNumeral(token) === count;
  return FORMATS.find((format) => formatCount(count, format) + suffix === token) ?? (isInWords ? WORDS : undefined);
}

/**
 * The clause behind each token of a number, or undefined if it is not that clause's number. It may show only the last
 * pieces, as `(b)` does, or go on into the clause's text, as `4.2(b)` may.
 */
function levelsShownBy({ text, clause }: NumberReading): (Clause | undefined)[] | undefined {
  const [tokens, levels] = [text.match(TOKEN) ?? [], levelsOf(clause)];
  const pieces = clause.key.split(".");
  return [0, levels.length - tokens.length].flatMap((from) => {
    const fits = (level: Clause | undefined, at: number): boolean => {
      const token = tokens[at] ?? "";
      return level ? formatOf(token, level) !== undefined : token.replace(/^0+(?=\d)/, "") === pieces[from + at];
    };
    return from >= 0 && from < levels.length && levels.slice(from).every(fits) ? [levels.slice(from)] : [];
  })[0];
}

/** Whether a number stood for its clause before, and still goes on to the same item in that clause's text. */
export function isSameTarget(was: NumberReading, now: NumberReading): boolean {
  const depth = levelsShownBy(was)?.length;
  const restOf = ({ text }: NumberReading, from: number): string => (text.match(TOKEN) ?? []).slice(from).join();
  return depth !== undefined && restOf(was, depth) === restOf(now, levelsShownBy(now)?.length ?? depth);
}

/** What a number would read under these counts. It is undefined if its clause would be gone. */
export function numberUnder(lists: ClauseLists, { was, now }: ShownNumber, counts: Counts): string | undefined {
  for (const reading of [was, now]) {
    const levels = reading && levelsShownBy(reading);
    const countOf = (level: Clause): number | undefined => counts.get(lists.memberOf(level) as ListMember);
    if (!levels || levels.some((level) => level && countOf(level) === undefined)) continue;
    let at = 0;
    return reading.text.replace(TOKEN, (token) => {
      const level = levels[at++];
      if (!level) return token;
      const [count, format] = [countOf(level) as number, formatOf(token, level) as string];
      if (format === WORDS) return writeNumeralLike(token, count, languageOf(lists.document)) ?? String(count);
      return formatCount(count, format) + numberPartOf(level).suffix;
    });
  }
  return undefined;
}

/** The nearest change that made a number what it is. Where several cancel out, it is the last of them. */
export function causeOf(lists: ClauseLists, { now }: ShownNumber): string | undefined {
  const members = (now ? levelsOf(now.clause) : []).flatMap((level) => lists.memberOf(level) ?? []);
  const caused = members.filter(({ cause }) => cause);
  const moved = caused.filter(({ now, was }) => now?.label.parts.at(-1) !== was?.label.parts.at(-1));
  return (moved.at(-1) ?? caused.at(-1))?.cause;
}
