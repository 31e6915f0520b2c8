// Steps three to five of an outline, for the few clauses around a change.
//
// At a top-level clause whose number had one reading, those steps carry nothing on but the open scopes and the latest
// numbers, and they look neither back nor ahead over it. So the stretch from the second such clause above a change to the
// second below it is read again by itself. If its numbers still have one reading, the rest only moves.

import { isDeepStrictEqual } from "node:util";
import { firstIndex, sharedEnds } from "../../text/sequence.js";
import { Clause } from "./clause.js";
import { type ClauseLabel, isNumbered } from "./clause-labels.js";
import type { ClauseTree, LabelledText, SteadyRun } from "./clause-tree.js";
import { assignExtents } from "./extents.js";
import { type Candidate, candidatesOf } from "./label-evidence.js";
import { nestWithin } from "./nesting.js";
import { areForced } from "./sequences.js";

/** The paragraphs from `start` up to `end` of the former text, which has `shift` more in their place now. */
interface Change {
  readonly start: number;
  readonly end: number;
  readonly shift: number;
}

/** The clauses of the former tree that bound the stretch. `second` is the top-level one after `first`. */
interface Bounds {
  readonly first: Clause;
  readonly second: Clause;
  readonly last: Clause;
  readonly run: SteadyRun;
}

/**
 * What `clauseTreeOf` would give, or undefined where that is not certain. `written` are the indexes of the paragraphs
 * that may have other wording.
 */
export function patchedTree(
  former: ClauseTree,
  text: LabelledText,
  written: readonly number[],
): ClauseTree | undefined {
  const change = changeBetween(former.text, text, written);
  const bounds = boundsOf(former, change);
  if (!bounds || !hasSameLabelsAround(former.text, text, change)) return undefined;
  const { first, second, last, run } = bounds;
  const { start, end, shift } = change;
  const [was, now] = [
    labelsIn(former.text, first.index, last.index + 1),
    labelsIn(text, first.index, last.index + shift + 1),
  ];
  if ([...was, ...now].some(({ isDivision }) => isDivision)) return undefined;

  const [gone, come] = [
    labelsIn(former.text, start, end).filter(isNumbered),
    labelsIn(text, start, end + shift).filter(isNumbered),
  ];
  const growth = Math.abs(come.length - gone.length);
  if (growth > run.sequence.slack || listedNumbers(former.text, gone) !== listedNumbers(text, come)) return undefined;
  // The next subsection is measured against the latest, which must be the same one.
  if ([...gone, ...come].some(isDotted) && !labelsIn(former.text, end, last.index).some(isDotted)) return undefined;
  const members = candidatesOf(text.paragraphs, now, text.listed) as [Candidate, ...Candidate[]];
  if (!areForced(members, second.index, run.sequence.isInner)) return undefined;

  const tree = spliced(former, text, bounds, shift, (scopes) => nestWithin(text, now, members, scopes));
  const sequence = { ...run.sequence, slack: run.sequence.slack - growth };
  const steadyRuns = tree.steadyRuns.map((each) => (each.sequence === run.sequence ? { ...each, sequence } : each));
  return { ...tree, steadyRuns };
}

const isDotted = (label: ClauseLabel): boolean => isNumbered(label) && label.parts.length > 1;

const listedNumbers = ({ listed }: LabelledText, labels: readonly ClauseLabel[]): string =>
  labels.flatMap(({ index, parts }) => (listed.has(index) ? String(parts) : [])).join(" ");

const placeOf = (items: readonly { index: number }[], index: number): number =>
  firstIndex(items.length, (at) => (items[at] as { index: number }).index >= index);

const labelsIn = ({ labels }: LabelledText, start: number, end: number): ClauseLabel[] =>
  labels.slice(placeOf(labels, start), placeOf(labels, end));

function changeBetween(was: LabelledText, now: LabelledText, written: readonly number[]): Change {
  const [{ length }, shift] = [now.paragraphs, now.paragraphs.length - was.paragraphs.length];
  const [head, tail] = sharedEnds(was.paragraphs, now.paragraphs);
  let [start, end] = head === length && shift === 0 ? [length, 0] : [head, length - tail];
  for (const index of written) [start, end] = [Math.min(start, index), Math.max(end, index + 1)];
  return { start, end: Math.max(start, end - shift), shift };
}

function boundsOf({ clauses, steadyRuns }: ClauseTree, { start, end }: Change): Bounds | undefined {
  const run = steadyRuns.find(({ first, last }) => first < start && end <= last);
  if (!run) return undefined;
  const topsFrom = (order: number, step: number): Clause[] => {
    const tops: Clause[] = [];
    for (let clause = clauses[order]; clause && tops.length < 2; clause = clauses[clause.order + step]) {
      if (clause.isScope || clause.index < run.first || clause.index > run.last) break;
      if (clause.kind === "numbered" && clause.label.parts.length === 1) tops.push(clause);
    }
    return tops;
  };
  const [[second, first], [, last]] = [topsFrom(placeOf(clauses, start) - 1, -1), topsFrom(placeOf(clauses, end), 1)];
  if (!first || !second || !last || first.parent !== last.parent) return undefined;
  for (let { parent } = first; parent; parent = parent.parent) if (!parent.isScope) return undefined;
  return clauses.slice(first.order, last.order).some(({ isScope }) => isScope)
    ? undefined
    : { first, second, last, run };
}

function hasSameLabelsAround(was: LabelledText, now: LabelledText, { start, end, shift }: Change): boolean {
  const [head, tail] = [placeOf(was.labels, start), was.labels.length - placeOf(was.labels, end)];
  if (head !== placeOf(now.labels, start) || tail !== now.labels.length - placeOf(now.labels, end + shift))
    return false;
  const hasListed = was.listed.size + now.listed.size > 0;
  const isSame = (a: ClauseLabel, b: ClauseLabel): boolean =>
    (a === b ||
      (a.paragraph === b.paragraph &&
        a.isItem === b.isItem &&
        a.isDivision === b.isDivision &&
        a.key === b.key &&
        (a.written === b.written || isDeepStrictEqual(a.written, b.written)))) &&
    (!hasListed || was.listed.has(a.index) === now.listed.has(b.index));
  for (let at = 0; at < head; at++)
    if (!isSame(was.labels[at] as ClauseLabel, now.labels[at] as ClauseLabel)) return false;
  for (let at = 1; at <= tail; at++)
    if (!isSame(was.labels.at(-at) as ClauseLabel, now.labels.at(-at) as ClauseLabel)) return false;
  return true;
}

/** The former tree with a new stretch. That tree stays as it is, so a clause that moves or grows is copied. */
function spliced(
  former: ClauseTree,
  text: LabelledText,
  { first, last }: Bounds,
  shift: number,
  nest: (scopes: readonly Clause[]) => Clause[],
): ClauseTree {
  const moved = (index: number): number => (index >= last.index ? index + shift : index);
  const scopesAround = ({ parent }: Clause): Clause[] => (parent ? [...scopesAround(parent), parent] : []);
  const [outermost = first] = scopesAround(first);
  const clauses = former.clauses.slice(0, outermost.order);
  let [growth, at] = [0, placeOf(text.labels, outermost.index)];
  const reordered = (order: number): number => (order >= last.order ? order + growth : order);
  const copyOf = (clause: Clause): Clause => clauses[reordered(clause.order)] as Clause;
  const copy = (start: number, end: number): void => {
    for (let order = start; order < end; order++) {
      const clause = former.clauses[order] as Clause;
      const { kind, label, parent, runInItem } = clause;
      while ((text.labels[at] as ClauseLabel).index < moved(label.index)) at++;
      const fresh = new Clause(kind, text.labels[at] as ClauseLabel, parent && copyOf(parent), runInItem, clause);
      fresh.index = moved(clause.index);
      fresh.end = moved(clause.end);
      fresh.order = clauses.push(fresh) - 1;
    }
  };
  copy(outermost.order, first.order);
  const stretch = nest(scopesAround(first).map(copyOf));
  for (const clause of stretch) clause.order = clauses.push(clause) - 1;
  growth = clauses.length - last.order;
  copy(last.order, former.clauses.length);

  const owners = new Int32Array(text.paragraphs.length).fill(-1);
  owners.set(former.owners.subarray(0, first.index));
  for (let index = last.index; index < former.owners.length; index++)
    owners[index + shift] = reordered(former.owners[index] as number);
  assignExtents(text, stretch, new Map(), owners, copyOf(last));
  const steadyRuns = former.steadyRuns.map((run) => ({ ...run, first: moved(run.first), last: moved(run.last) }));
  return { text, clauses: clauses.slice(), owners, steadyRuns };
}
