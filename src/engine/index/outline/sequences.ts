// The third step towards an outline: which numbers count on from each other. A number may go on with the latest
// sequence, go back to one that was interrupted, start a new one, or be plain text. The few cheapest readings are
// carried along, so that what comes later can settle what came before.

import type { ClauseLabel } from "./clause-labels.js";
import { type Candidate, isFirstNumber, likenessCost, stepCost } from "./label-evidence.js";

/** Numbers that count on from each other, such as 1, 1.1, 1.2 and 2. */
export interface NumberSequence {
  readonly members: [Candidate, ...Candidate[]];
  /** The sequence that was under way when it began. */
  readonly outer: NumberSequence | undefined;
}

export interface Sequences {
  /** By a label's paragraph. A numbered label that is in none is plain text. */
  readonly byIndex: ReadonlyMap<number, NumberSequence>;
  /** The attachments' labels that are not plain text. */
  readonly attachments: ReadonlySet<ClauseLabel>;
  /** The runs of labels that had one reading, at no cost, by their first and last paragraph. */
  readonly forced: readonly (readonly [first: number, last: number])[];
  /** Whether it ever gave up a sequence for its shortness. */
  readonly isCrowded: boolean;
}

/** A sequence as far as one reading has followed it. */
interface Progress {
  readonly first: Candidate;
  readonly last: Candidate;
  /** Its latest member with one part, and its latest with several. */
  readonly top: Candidate | undefined;
  readonly dotted: Candidate | undefined;
  readonly outer: Progress | undefined;
  readonly depth: number;
  readonly length: number;
}

interface Reading {
  readonly cost: number;
  readonly open: Progress | undefined;
  /** The latest candidate that it took for a label, and the reading before that. */
  readonly taken: Candidate | undefined;
  readonly before: Reading | undefined;
}

const MOST_READINGS = 5;
const MARGIN = 7;
/** After this many subsections in a row that cost nothing, the costlier readings are given up. */
const SETTLED_AFTER = 6;
/** How many interrupted sequences may still go on. */
const DEEPEST = 7;

export function sequencesOf(candidates: readonly Candidate[]): Sequences {
  let readings: Reading[] = [{ cost: 0, open: undefined, taken: undefined, before: undefined }];
  let calm = 0;
  const forced: [number, number][] = [];
  let run: [number, number] | undefined;
  let isCrowded = false;
  for (const [at, candidate] of candidates.entries()) {
    const next: Reading[] = [];
    for (const reading of readings) {
      isCrowded ||= reading.open?.depth === DEEPEST;
      extend(reading, candidate, candidates[at + 1], next);
    }
    const { cost } = readings[0] as Reading;
    if (!isForced(readings[0] as Reading, next)) run = undefined;
    else if (run) run[1] = candidate.label.index;
    else {
      run = [candidate.label.index, candidate.label.index];
      forced.push(run);
    }
    readings = next.length > 1 ? cheapest(next) : next;
    calm = (readings[0] as Reading).cost === cost && candidate.label.parts.length > 1 ? calm + 1 : 0;
    if (calm >= SETTLED_AFTER && readings.length > 1) readings = readings.filter((reading) => reading.cost < cost + 1);
  }
  const [best] = cheapest(readings.map((reading) => ({ ...reading, cost: reading.cost + endCost(reading.open) })));
  const steps: Reading[] = [];
  for (let step = best; step?.taken; step = step.before) steps.push(step);
  const [byIndex, attachments] = [new Map<number, NumberSequence>(), new Set<ClauseLabel>()];
  for (const { open, taken } of steps.reverse()) {
    if (!open) attachments.add((taken as Candidate).label);
    else {
      const begun = byIndex.get(open.first.label.index);
      begun?.members.push(open.last);
      const outer = open.outer && byIndex.get(open.outer.first.label.index);
      byIndex.set(open.last.label.index, begun ?? { members: [open.first], outer });
    }
  }
  return { byIndex, attachments, forced, isCrowded };
}

/** Whether all that came of a candidate is that the open sequence went on, at no cost. */
function isForced({ cost, open }: Reading, next: readonly Reading[]): boolean {
  const only = next[0] as Reading;
  return next.length === 1 && only.cost === cost && open !== undefined && only.open?.first === open.first;
}

/**
 * Whether one reading would take these candidates from paragraph `from` on in that way. Those above it are known to be
 * in the sequence, and the last one only confirms the one before it. `isInner` says that the sequence has an `outer`.
 */
export function areForced(candidates: readonly Candidate[], from: number, isInner: boolean): boolean {
  const first = candidates[0] as Candidate;
  const start = { first, last: first, top: undefined, dotted: undefined, outer: undefined, depth: 1, length: 0 };
  let open: Progress = { ...start, outer: isInner ? start : undefined };
  return candidates.slice(0, -1).every((candidate, at) => {
    const [reading, next] = [{ cost: 0, open, taken: undefined, before: undefined }, [] as Reading[]];
    const hasPeer = (candidate.label.parts.length === 1 ? open.top : open.dotted) !== undefined;
    open = advanced(open, candidate);
    if (candidate.label.index < from) return true;
    extend(reading, candidate, candidates[at + 1], next);
    return hasPeer && isForced(reading, next);
  });
}

function cheapest(readings: Reading[]): Reading[] {
  const kept: Reading[] = [];
  for (const reading of readings.sort((a, b) => a.cost - b.cost)) {
    if (kept.length === MOST_READINGS || reading.cost > (kept[0] ?? reading).cost + MARGIN) break;
    if (!kept.some(({ open }) => open?.last === reading.open?.last && open?.first === reading.open?.first))
      kept.push(reading);
  }
  return kept;
}

/** Adds each way in which a reading can take one more candidate. */
function extend(reading: Reading, candidate: Candidate, next: Candidate | undefined, readings: Reading[]): void {
  const { open } = reading;
  const take = (cost: number, progress: Progress | undefined): number =>
    readings.push({ cost: reading.cost + cost, open: progress, taken: candidate, before: reading });
  if (candidate.label.isDivision) take(endCost(open), undefined);
  else {
    const cost = open && continuingCost(open, candidate);
    if (open) take(cost as number, advanced(open, candidate));
    const isConfirmed = (): boolean => next !== undefined && stepCost(candidate.label, next.label) === 0;
    const { number } = candidate.label.paragraph;
    const isOfSameList = number !== undefined && number.numId === open?.last.label.paragraph.number?.numId;
    if (
      number
        ? cost === 0 || (isOfSameList && (cost as number) < 1)
        : cost === 0 && (!open?.outer || (open.dotted && candidate.label.parts.length > 1)) && isConfirmed()
    )
      return;
    for (let resumed = open?.outer; open && resumed; resumed = resumed.outer) {
      const back = continuingCost(resumed, candidate);
      if (back < MARGIN) take(back + leavingCost(open, resumed), advanced(resumed, candidate));
    }
    const outer = open && open.depth === DEEPEST ? withoutShortest(open) : open;
    const begun = {
      first: candidate,
      last: candidate,
      top: undefined,
      dotted: undefined,
      outer,
      depth: (outer?.depth ?? 0) + 1,
      length: 0,
    };
    take(startingCost(open, candidate), advanced(begun, candidate));
  }
  if (candidate.costAsText < Number.POSITIVE_INFINITY)
    readings.push({ ...reading, cost: reading.cost + candidate.costAsText });
}

/** Gives up the sequence that is least likely to go on. The latest and the first stay. */
function withoutShortest(open: Progress): Progress {
  const chain: Progress[] = [];
  for (let each: Progress | undefined = open; each; each = each.outer) chain.unshift(each);
  const shortest = chain.slice(1, -1).reduce((a, b) => (b.length < a.length ? b : a));
  return chain
    .filter((each) => each !== shortest)
    .reduce((outer, each) => ({ ...each, outer, depth: outer.depth + 1 }));
}

function advanced({ first, top, dotted, outer, depth, length }: Progress, last: Candidate): Progress {
  const isTop = last.label.parts.length === 1;
  return { first, last, top: isTop ? last : top, dotted: isTop ? dotted : last, outer, depth, length: length + 1 };
}

function continuingCost({ first, last, top, dotted }: Progress, candidate: Candidate): number {
  const peer = candidate.label.parts.length === 1 ? top : dotted;
  // The entries of a list seldom have numbered subsections.
  const unlikeness = peer
    ? likenessCost(peer, candidate)
    : (first.isIntroducedByClause && !first.isNewWording) || !top
      ? 1
      : 0;
  const interruption = candidate.closings > last.closings || isQuotedIn(last, candidate) ? 2 : 0;
  return stepCost(last.label, candidate.label) + unlikeness + interruption;
}

/** A quoted clause may happen to have the next number. A clause's own sub-clauses may follow the same words. */
function isQuotedIn({ label: { parts } }: Candidate, candidate: Candidate): boolean {
  const own = candidate.label.parts;
  return candidate.isNewWording && !(own.length > parts.length && parts.every((part, at) => part === own[at]));
}

function startingCost(open: Progress | undefined, candidate: Candidate): number {
  const { label, form, isIntroduced, isInQuotation, countsOn } = candidate;
  if (open && (isInQuotation || (!isFirstNumber(label) && isQuotedIn(open.last, candidate)))) return 0.5;
  if (isFirstNumber(label)) return open && label.parts.length > 1 ? 3.1 : open || label.written.isBare ? 1 : 0;
  // Sections may count on through the articles, and the first paragraph of an article may go without its number.
  if ((label.parts.join() === "2" || countsOn) && open?.top?.label.word && !hasForm(open, form)) return 0.5;
  return isIntroduced && open ? 2.9 : 3.5;
}

const hasForm = (open: Progress | undefined, form: string): boolean =>
  open !== undefined && (open.top?.form === form || hasForm(open.outer, form));

/** The cost of the open sequences lying within a clause of the one that they interrupted. */
function leavingCost(inner: Progress, resumed: Progress): number {
  const { first, top, dotted, outer } = inner;
  const further = outer && outer !== resumed ? leavingCost(outer, resumed) : 0;
  const isPlainList = !resumed.dotted && resumed.top?.form === "";
  if (first.isNewWording) return Math.max(further, 0.2);
  if (isPlainList && (dotted || top?.form) && !first.isIntroducedByClause && !top?.form.endsWith("1º")) return 5;
  const looksAlike = top && resumed.top && likenessCost(top, resumed.top) === 0;
  return Math.max(
    further,
    looksAlike && isFirstNumber(first.label) && !first.isIntroduced && !resumed.dotted ? 1.5 : 0.2,
  );
}

/** A list that a clause introduces is seldom the end of the clauses. */
function endCost(open: Progress | undefined): number {
  return open?.outer
    ? Number(open.first.isIntroducedByClause && isFirstNumber(open.first.label)) + endCost(open.outer)
    : 0;
}
