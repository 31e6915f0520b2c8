// What a sequence of numbers is to the one that was under way when it began.

import { firstIndex } from "../../text/sequence.js";
import { type Candidate, isFirstNumber, likenessCost, tableOf } from "./label-evidence.js";
import type { NumberSequence } from "./sequences.js";

/**
 * - `main`: the clauses of the body, a schedule or a part;
 * - `series`: another set of terms after them, or a list of parties before them;
 * - `inner`: clauses with their own subsections within one clause, as in a charter's article;
 * - `list`: items within one clause;
 * - `quoted`: another document's clauses, which are text here;
 * - `misnumbered`: clauses of the outer sequence whose numbers are out of order.
 */
export type SequenceRole = "main" | "series" | "inner" | "list" | "quoted" | "misnumbered";

/** More clauses than this that run to the end are no quotation. */
const LONGEST_LAST_QUOTATION = 5;
const MOST_SUBSECTIONS = 300;

export const lastIndexOf = ({ members }: NumberSequence): number => members.at(-1)?.label.index ?? -1;

/** Whether a sequence that it interrupted goes on after it. */
export function isEnclosed(sequence: NumberSequence): boolean {
  const { index } = sequence.members[0].label;
  for (let { outer } = sequence; outer; outer = outer.outer) if (lastIndexOf(outer) > index) return true;
  return false;
}

export const isFlat = ({ members }: NumberSequence): boolean => members.every(({ label }) => label.parts.length === 1);

/** Every rule that counts a sequence's members. It holds where its margin is above 0. */
const MARGINS = {
  isTooLongToQuote: ({ members }: NumberSequence): number => members.length - LONGEST_LAST_QUOTATION,
  isMostlyListed: ({ members }: NumberSequence, listed: ReadonlySet<number>): number =>
    2 * (listed.size === 0 ? 0 : members.filter(({ label }) => listed.has(label.index)).length) - members.length,
  isLongerThan: ({ members }: NumberSequence, other: NumberSequence): number => members.length - other.members.length,
};

/** Whether a sequence begins within an outermost one, which never goes on. */
const takesOverFrom = (outer: NumberSequence, sequence: NumberSequence): boolean =>
  sequence.outer === outer && !outer.outer && !isEnclosed(sequence);

/** Whether it is a list of parties, recitals or schedules, and the longer sequence after it is the body. */
export function precedesBody(
  sequence: NumberSequence,
  next: NumberSequence | undefined,
  listed: ReadonlySet<number>,
): boolean {
  if (!next || !takesOverFrom(sequence, next) || !isFirstNumber(next.members[0].label)) return false;
  const isListed = (each: NumberSequence): boolean => MARGINS.isMostlyListed(each, listed) > 0;
  if (isListed(sequence) !== isListed(next)) return isListed(next);
  const [first] = sequence.members;
  const [start] = next.members;
  if (!isFlat(sequence) || first.label.word || (start.closings > first.closings && first.manner === "title"))
    return false;
  const isOutranked =
    first.manner !== "title" &&
    start.closings === first.closings &&
    !start.isIntroducedByClause &&
    (start.manner === "title" || start.form !== first.form);
  return isOutranked || (MARGINS.isLongerThan(next, sequence) > 0 && (first.form === "" || first.manner !== "title"));
}

/** How many members each sequence may gain or lose while every margin keeps its sign. */
export function slacksOf(
  sequences: Iterable<NumberSequence>,
  listed: ReadonlySet<number>,
): Map<NumberSequence, number> {
  const slacks = new Map<NumberSequence, number>();
  const limit = (sequence: NumberSequence, gap: number): void =>
    void slacks.set(sequence, Math.min(slacks.get(sequence) ?? Number.POSITIVE_INFINITY, Math.abs(gap) - 1));
  for (const sequence of sequences) {
    const { outer } = sequence;
    limit(sequence, MARGINS.isTooLongToQuote(sequence));
    limit(sequence, MARGINS.isMostlyListed(sequence, listed));
    // Both may change, so each has half.
    if (outer && takesOverFrom(outer, sequence))
      for (const each of [sequence, outer]) limit(each, MARGINS.isLongerThan(sequence, outer) / 2);
  }
  return slacks;
}

/** The role of a sequence that begins while another is under way. `isSetApart` says that a heading lies between them. */
export function roleWithin(outer: NumberSequence, sequence: NumberSequence, isSetApart: () => boolean): SequenceRole {
  const [first] = sequence.members;
  const { label } = first;
  const peer = topBefore(outer, label.index);
  const isUnlike = !peer || likenessCost(peer, first) > 2;
  const isSigned = first.closings > (outer.members.at(-1)?.closings ?? 0);
  const enclosed = isEnclosed(sequence);
  const isIntroduced = first.isIntroduced && !label.paragraph.number && !isSigned;
  if (!isFirstNumber(label) || (enclosed && label.parts.length > 1)) {
    if (isIntroduced && (enclosed || MARGINS.isTooLongToQuote(sequence) <= 0)) return "quoted";
    const isOtherList = isUnlike || (enclosed && peer.label.paragraph.number?.numId !== label.paragraph.number?.numId);
    const countsOn = (first.countsOn && peer?.label.word) || label.parts[0] === "2" || label.paragraph.number;
    const mayBeLast = !isSigned && countsOn && (!label.word || peer?.label.word !== undefined);
    if (isFlat(sequence) && isOtherList && (enclosed || mayBeLast)) return "list";
    return !enclosed && (isSigned || (peer && isUnlike && !label.word && label.parts.length === 1))
      ? "series"
      : "misnumbered";
  }
  if (enclosed) return isFlat(sequence) ? "list" : "inner";
  if (isSigned) return "series";
  const table = tableOf(label.paragraph);
  if (isFlat(sequence) && table && table !== tableOf((outer.members.at(-1) ?? first).label.paragraph)) return "list";
  const isOutranked = peer !== undefined && peer.form !== "" && isUnlike;
  const isWithin =
    isOutranked || (isFlat(sequence) && !label.word && (first.isIntroducedByClause || (peer && isUnlike)));
  if (!isWithin || isSetApart()) return "series";
  return isFlat(sequence) ? "list" : "inner";
}

/** The latest member with one part above a paragraph. */
function topBefore({ members }: NumberSequence, index: number): Candidate | undefined {
  const end = firstIndex(members.length, (at) => (members[at] as Candidate).label.index >= index);
  return members.slice(Math.max(0, end - MOST_SUBSECTIONS), end).findLast(({ label }) => label.parts.length === 1);
}
