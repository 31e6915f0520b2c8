// Which pending changes add clauses to a list or take them out, and how the list would count without some of them.

import { ChangeSubject, ChangeType } from "../../../../gen/morph/v1/changes_pb.js";
import { type Document, derived } from "../../model/document.js";
import type { Block } from "../../model/records.js";
import { grouped } from "../../text/grouped.js";
import { changeNamed, changesOf, type PendingChange } from "../changes/changes.js";
import type { Clause } from "../outline/clause.js";
import { originalOutlineOf } from "../outline/original-outline.js";
import { outlineOf } from "../outline/outline.js";
import { numberPartOf } from "../outline/typed-numbers.js";
import { editedTextOf } from "./edited-text.js";

/** A clause's place in a list. One that arrives has no `was`, and one that leaves has no `now`. */
export interface ListMember {
  readonly now: Clause | undefined;
  readonly was: Clause | undefined;
  readonly block: Block;
  /** The id of the change by which it arrives or leaves. */
  edit?: string | undefined;
  isMoved?: boolean;
  /** That, or else the nearest such change above it that moved its count. */
  cause?: string | undefined;
}

/** The count of each member that would be there. */
export type Counts = ReadonlyMap<ListMember, number>;

/** The members that arrive or leave above one that stays, or at the end of a list. */
interface Stretch {
  readonly edited: ListMember[];
  stays?: ListMember;
}

const countOf = (clause: Clause): number => numberPartOf(clause).count;
const clauseOf = ({ now, was }: ListMember): Clause => (now ?? was) as Clause;
/** A number such as `2A` takes no count of its own. */
const takesCount = (member: ListMember): boolean => numberPartOf(clauseOf(member)).suffix === "";
const shiftOf = (member: ListMember | undefined): number =>
  member ? countOf(member.now as Clause) - countOf(member.was as Clause) : 0;

export function listKeyOf({ listParent, kind, word, counting, isTyped, label }: Clause): string {
  const owner = listParent?.kind === "series" ? listParent.count : listParent?.id;
  return [owner, kind, word, kind === "item" && counting, isTyped, label.parts.length].join();
}

export const clauseListsOf = derived("wording", (document): ClauseLists => new ClauseLists(document));

/** The lists of clauses, each with its members of both the current and the original view. */
export class ClauseLists {
  readonly members: ListMember[] = [];
  /** The ids of the changes by which any member arrives or leaves. */
  readonly edits = new Set<string>();
  readonly #byClause = new Map<Clause | undefined, ListMember>();
  readonly #lists: Stretch[][];

  constructor(readonly document: Document) {
    const [current, original] = [outlineOf(document), originalOutlineOf(document)];
    const add = (now: Clause | undefined, was: Clause | undefined, id: string): void => {
      const member = { now, was, block: document.find(id) as Block };
      this.members.push(member);
      for (const clause of [now, was]) if (clause) this.#byClause.set(clause, member);
    };
    for (const now of current.clauses.filter(({ kind }) => kind !== "series")) {
      const was = original.startingAt(original.indexOf(now.id));
      add(now, was && listKeyOf(was) === listKeyOf(now) ? was : undefined, now.id);
    }
    for (const was of original.clauses)
      if (was.kind !== "series" && !this.#byClause.has(was)) add(undefined, was, was.id);
    this.members.sort((a, b) => a.block.order - b.block.order);
    this.#findEdits();
    this.#lists = [...grouped(this.members, (member) => listKeyOf(clauseOf(member))).values()].flatMap(listsIn);
    for (const list of this.#lists) findCauses(list);
  }

  memberOf(clause: Clause | undefined): ListMember | undefined {
    return this.#byClause.get(clause);
  }

  /** How each list would count if some edits were rejected, and the rest stayed. */
  countsWithout(isRejected: (changeId: string) => boolean): Counts {
    const counts = new Map<ListMember, number>();
    for (const list of this.#lists) recount(list, ({ edit }) => edit !== undefined && isRejected(edit), counts);
    return counts;
  }

  #findEdits(): void {
    const touching = new Map<Block | undefined, PendingChange[]>();
    for (const change of changesOf(this.document)) {
      for (const block of change.blocks) (touching.get(block) ?? touching.set(block, []).get(block))?.push(change);
    }
    const reshapes = (block: Block | undefined): string | undefined =>
      touching.get(block)?.find(({ subject }) => subject !== ChangeSubject.TEXT)?.id;
    for (const member of this.members) {
      if (member.now && member.was) continue;
      const { block } = member;
      const { runs, weights } = editedTextOf(this.document, block);
      const isWhole = runs.every((run) => run.text.trim() === "" || (member.now ? run.insertedBy : run.deletedBy));
      const [largest] = isWhole ? [...weights].sort((a, b) => b[1] - a[1]) : [];
      member.edit =
        largest?.[0] ??
        reshapes(block) ??
        this.memberOf(clauseOf(member).parent)?.edit ??
        reshapes(this.document.allBlocks[block.order - 1]) ??
        (member.now ? runs[0]?.insertedBy : runs[0]?.deletedBy);
      if (member.edit) this.edits.add(member.edit);
      member.isMoved = changeNamed(this.document, member.edit ?? "")?.type === ChangeType.MOVE;
    }
  }
}

/** Siblings make several lists where they count from 1 again, as the items of each definition do. */
function listsIn(siblings: readonly ListMember[]): Stretch[][] {
  const lists: Stretch[][] = [];
  let seen = { now: true, was: true };
  for (const member of siblings) {
    const restarts = (view: "now" | "was"): boolean =>
      seen[view] && member[view] !== undefined && countOf(member[view]) === 1 && takesCount(member);
    if (lists.length === 0 || restarts("now") || restarts("was")) {
      lists.push([{ edited: [] }]);
      seen = { now: false, was: false };
    }
    seen = { now: seen.now || member.now !== undefined, was: seen.was || member.was !== undefined };
    const list = lists.at(-1) as Stretch[];
    const last = list.at(-1) as Stretch;
    if (member.now && member.was) {
      last.stays = member;
      list.push({ edited: [] });
    } else last.edited.push(member);
  }
  return lists;
}

function findCauses(list: readonly Stretch[]): void {
  const latest: { up?: string | undefined; down?: string | undefined } = {};
  list.forEach(({ edited, stays }, at) => {
    for (const member of edited) member.cause = member.edit;
    if (!stays) return;
    const step = shiftOf(stays) - shiftOf(list[at - 1]?.stays);
    if (step > 0) latest.up = edited.findLast(({ now }) => now)?.edit ?? latest.up;
    if (step < 0) latest.down = edited.findLast(({ was }) => was)?.edit ?? latest.down;
    const shift = shiftOf(stays);
    stays.cause = shift > 0 ? latest.up : shift < 0 ? latest.down : (latest.up ?? latest.down);
  });
}

function recount(
  list: readonly Stretch[],
  isRejected: (member: ListMember) => boolean,
  counts: Map<ListMember, number>,
): void {
  /** How far the counts differ from those of the current view. */
  let delta = 0;
  list.forEach(({ edited, stays }, at) => {
    const above = list[at - 1]?.stays;
    const isAltered = edited.some(isRejected);
    const first = Math.min(...[edited[0], stays].flatMap((each) => (each ? countOf(clauseOf(each)) : [])));
    let previous = above ? (counts.get(above) as number) : first - 1;
    const step = stays ? shiftOf(stays) - shiftOf(above) : 0;
    const leavesGaps = stays ? closedGapsIn(edited.filter(takesCount), step) === 0 : edited.every(({ was }) => was);
    for (const member of edited) {
      if (isRejected(member) === (member.now !== undefined)) continue;
      const own = countOf(clauseOf(member)) + delta + (member.now ? 0 : shiftOf(above));
      const next = previous + Number(takesCount(member));
      previous = !isAltered ? own : member.now || !leavesGaps ? next : Math.max(own, next);
      counts.set(member, previous);
    }
    if (!stays) return;
    if (isAltered) delta += stepWithout(edited.filter(takesCount), isRejected, step, stays) - step;
    counts.set(stays, countOf(stays.now as Clause) + delta);
  });
}

/**
 * How far a stretch would move the counts below it, where it now moves them by `step`. Among typed numbers, a struck
 * clause may have left its gap open, and a new one may have filled a gap. Then rejecting them moves nothing.
 */
function stepWithout(
  edited: readonly ListMember[],
  isRejected: (member: ListMember) => boolean,
  step: number,
  below: ListMember,
): number {
  const [arrivals, departures] = [edited.filter(({ now }) => now), edited.filter(({ was }) => was)];
  const [dropped, restored] = [arrivals.filter(isRejected).length, departures.filter(isRejected).length];
  if (!clauseOf(below).isTyped) return step - dropped + restored;
  const closed = closedGapsIn(edited, step);
  const pushed = step + closed;
  const left = pushed - Math.min(dropped, Math.max(pushed, 0)) - Math.min(closed, departures.length - restored);
  const mayHaveFilledGap = step >= 0 && !below.block.hasTrackedChanges && !departures.some(({ isMoved }) => isMoved);
  return mayHaveFilledGap ? Math.max(left, 0) : left;
}

/** How many of the clauses that leave a stretch left no gap. */
function closedGapsIn(edited: readonly ListMember[], step: number): number {
  const arrivals = edited.filter(({ now }) => now).length;
  return Math.max(0, Math.min(arrivals - step, edited.length - arrivals));
}
