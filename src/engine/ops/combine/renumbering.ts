// Typed clause numbers follow from the clauses around them. So two sides' renumberings are no conflict and do not simply
// merge: the lists are counted again once the clauses are in.
import type { Element } from "../../../ooxml/element.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { type ListMember, listKeyOf } from "../../index/dependents/clause-lists.js";
import { dependentChangesOf, dependentsOf } from "../../index/dependents/dependents.js";
import { numberUnder } from "../../index/dependents/numbers.js";
import type { Clause } from "../../index/outline/clause.js";
import { type Outline, outlineOf } from "../../index/outline/outline.js";
import { numberPartOf } from "../../index/outline/typed-numbers.js";
import type { Document } from "../../model/document.js";
import { typedLabelOf } from "../../text/cues.js";
import { rewriteNumbers } from "../review/decide-dependents.js";
import { LONGEST_LABEL, lineAround, wordingOf } from "./items.js";
import type { Edit, Hunk } from "./sequence.js";

/** A clause is known in the other files by this many characters of its text. */
const OPENING = 40;

function liesInTypedNumber({ kind, sequence: { base }, from, to, added }: Hunk): boolean {
  if (kind !== "wording" || !base[from]?.around || !/^[\p{L}\p{N}.()]{0,16}$/u.test(wordingOf(added))) return false;
  const [start, mark] = lineAround(base, from);
  if (to > mark || to - start > LONGEST_LABEL) return false;
  const [head, rest] = [wordingOf(base.slice(start, from)), wordingOf(base.slice(to, Math.min(mark, to + OPENING)))];
  return [wordingOf(base.slice(from, to)), wordingOf(added)].every((text) => {
    const label = typedLabelOf(head + text + rest);
    return label && label.start <= head.length && head.length + text.length <= label.start + label.number.length;
  });
}

/** The change of the same file that an edit keeps a number, a reference or the contents in step with. */
export const causeIn = (document: Document, { changeId }: Edit): string | undefined =>
  changeId && dependentChangesOf(document).get(changeId)?.cause;

/** Whether an edit only keeps a number in step with clauses that came or went. A number that is just retyped does not. */
export function isRenumbering(document: Document, edit: Edit, hasMovedClauses: boolean): boolean {
  if (edit.changeId === undefined) return hasMovedClauses && edit.hunks.every(liesInTypedNumber);
  const { cause, isTied } = dependentChangesOf(document).get(edit.changeId) ?? {};
  return cause !== undefined && !isTied;
}

export const openingOf = (outline: Outline, clause: Clause): string => outline.wordingOf(clause).slice(0, OPENING);

/** Each typed clause, with the one before it in its list. */
function successionOf(outline: Outline): { clause: Clause; previous: Clause | undefined; own: string; pair: string }[] {
  const latest = new Map<string, Clause>();
  let top: Clause | undefined;
  return outline.clauses
    .filter(({ isTyped, kind }) => isTyped && kind !== "series")
    .map((clause) => {
      // A list whose numbers came from two sides may read as two series.
      const isNextSeries = clause.depth === 0 && [clause, top].some((each) => each?.parent?.kind === "series");
      const previous = latest.get(listKeyOf(clause)) ?? (isNextSeries ? top : undefined);
      if (clause.depth === 0) top = clause;
      latest.set(listKeyOf(clause), clause);
      const own = openingOf(outline, clause);
      return { clause, previous, own, pair: `${previous ? openingOf(outline, previous) : ""}\0${own}` };
    });
}

const countOf = (clause: Clause | undefined): number => (clause ? numberPartOf(clause).count : 0);

/** By how much a file's count goes up from one clause to the next: 1, unless it leaves a gap or adds a letter. */
class Steps {
  /** Undefined for two clauses that stand together more than once, with different steps. */
  readonly ofPairs = new Map<string, number | undefined>();
  /** For each clause, whether a gap comes before it. */
  readonly gaps = new Map<string, boolean>();

  /** The clauses at which a list counts from 1 again. */
  readonly restarts = new Set<string>();

  constructor(document: Document) {
    for (const { clause, previous, own, pair } of successionOf(outlineOf(document))) {
      const step = countOf(clause) - countOf(previous);
      const isAmbiguous = this.ofPairs.has(pair) && this.ofPairs.get(pair) !== step;
      this.ofPairs.set(pair, isAmbiguous ? undefined : step);
      if (previous && step <= 0 && countOf(clause) === 1) this.restarts.add(own);
      this.gaps.set(own, step > 1 || this.gaps.get(own) === true);
    }
  }
}

/** Call it before the merge. What it returns counts the lists again after the flush, under the author of `record`. */
export function recounting(tx: Transaction, base: Document, copy: Document): (record: Element | undefined) => void {
  if (!outlineOf(tx.document).clauses.some(({ isTyped }) => isTyped)) return () => {};
  const [was, ours, theirs] = [new Steps(base), new Steps(tx.document), new Steps(copy)];
  const stepOf = ({ clause, previous, own, pair }: ReturnType<typeof successionOf>[number]): number => {
    const shown = countOf(clause) - countOf(previous);
    if ([ours, theirs].some(({ ofPairs }) => ofPairs.has(pair))) {
      const [earlier, mine, other] = [was, ours, theirs].map(({ ofPairs }) => ofPairs.get(pair));
      return (other === earlier ? (mine ?? other) : (other ?? mine)) ?? shown;
    }
    const gaps = [ours, theirs].flatMap((each) => each.gaps.get(own) ?? []);
    if (numberPartOf(clause).suffix !== "") return 0;
    return gaps.length === 0 || gaps.includes(true) ? Math.max(1, shown) : 1;
  };
  return (record) => {
    const { lists, numbers } = dependentsOf(tx.document);
    const counts = new Map<ListMember | undefined, number>(
      lists.members.flatMap((member) => (member.now ? [[member, countOf(member.now)] as const] : [])),
    );
    const shown = new Map(counts) as Map<ListMember, number>;
    const edited = new Set(
      lists.members.flatMap(({ now, was, edit }) =>
        edit || now?.key !== was?.key ? listKeyOf((now ?? was) as Clause) : [],
      ),
    );
    for (const link of successionOf(outlineOf(tx.document))) {
      const { clause, previous } = link;
      const member = lists.memberOf(clause);
      const restarts = countOf(clause) === 1 && [ours, theirs].some((each) => each.restarts.has(link.own));
      if (![clause, previous].some((each) => each && edited.has(listKeyOf(each))) || restarts) continue;
      const count = (previous ? (counts.get(lists.memberOf(previous)) ?? 0) : 0) + stepOf(link);
      if (count > 0) counts.set(member, count);
    }
    const corrections = numbers.flatMap((number) => {
      const isOwn = number.kind === "number" && number.now;
      const text = isOwn ? numberUnder(lists, number, counts as Map<ListMember, number>) : undefined;
      return text === undefined || text === numberUnder(lists, number, shown) ? [] : [[number, text] as const];
    });
    tx.signedAs(record, () => rewriteNumbers(tx, new Map(corrections)));
    tx.flush();
  };
}
