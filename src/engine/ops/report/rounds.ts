// Follows each point from one file of a negotiation to the next.

import { ChangeStatus } from "../../../../gen/morph/v1/compare_pb.js";
import { PointStatus } from "../../../../gen/morph/v1/report_pb.js";
import type { PendingChange } from "../../index/changes/changes.js";
import { type Comment, withReplies } from "../../index/comments/threads.js";
import { type Place, placeOf } from "../../index/places/place.js";
import type { CallContext } from "../../model/call-context.js";
import type { Document } from "../../model/document.js";
import type { Block } from "../../model/records.js";
import { firstIndex, type Pair, stablePairs } from "../../text/sequence.js";
import { roughWordsOf } from "../../text/tokens.js";
import { newChangesOf, traceChanges } from "../compare/audit/trace-changes.js";
import { matchComments } from "../compare/comment-differences.js";
import type { ReportPoint } from "./points.js";
import { shownIn } from "./untracked.js";

const { PROPOSED, PENDING, MODIFIED, ACCEPTED, REJECTED, RESOLVED } = PointStatus;

/** One file of the negotiation. */
export interface Round {
  readonly name: string;
  /** What a reader is told, which for a version that someone saved is its name. */
  readonly title: string;
  readonly document: Document;
  readonly points: readonly ReportPoint[];
}

export interface Fate {
  readonly round: Round;
  readonly status: PointStatus;
  /** Who added a change or a comment in that round. */
  readonly authors: readonly string[];
}

/** A point through all rounds. */
export interface History {
  /** As it is in the latest round, if that still has any change or comment of it. */
  open: ReportPoint | undefined;
  /** As it last was while it had changes, or else the same. */
  shown: ReportPoint;
  /** Where it is in the latest round. */
  order: number;
  place: Place;
  /** What stands in its place, where it was reworded with no tracked change. */
  now?: string | undefined;
  readonly fates: Fate[];
}

/** How many points near its place are tried as the next form of one. */
const MOST_CANDIDATES = 60;
/** The share of their words that two sentences must have in common to be the same point. */
const LEAST_LIKENESS = 0.6;

export function startHistory(point: ReportPoint, round: Round, status: PointStatus = PROPOSED): History {
  const isResolved =
    point.changes.length === 0 && point.threads.length > 0 && point.threads.every((each) => each.isResolved);
  const authors = authorsIn(point.changes, point.threads.flatMap(withReplies));
  const { order, place } = point;
  return {
    open: point,
    shown: point,
    order,
    place,
    fates: [{ round, status: isResolved ? RESOLVED : status, authors }],
  };
}

const authorsIn = (...lists: readonly (readonly { author: string }[])[]): string[] => [
  ...new Set(lists.flat().flatMap(({ author }) => author || [])),
];

/** Adds each history's fate in the next round, and gives them with those that start there. */
export function follow(histories: readonly History[], from: Round, to: Round, call: CallContext): History[] {
  const { statuses, theirs, outcomes } = traceChanges(from.document, to.document);
  const newIds = new Set(newChangesOf(to.document, [...theirs], outcomes, call).map(([{ id }]) => id));
  const formers = matchComments(from.document, to.document);
  const blocks = new BlockPairs(from.document, to.document);
  const links = link(histories, to.points, blocks, formers);
  const followed = histories.filter((history) => {
    const [was, next] = [history.open, links.get(history)];
    const verdicts = new Set(was?.changes.map((change) => statuses.get(change)));
    const added = next?.changes.filter(({ id }) => newIds.has(id)) ?? [];
    const said = next?.threads.flatMap(withReplies).filter((comment) => !formers.get(comment)) ?? [];
    const status = statusOf(verdicts, added.length > 0, next, history);
    // A pending change that has joined another point lives on there. A comment that is gone is no point any more.
    if (!next && (status === PENDING || (history.shown.changes.length === 0 && history.shown.threads.length > 0)))
      return false;
    if (!next && status === MODIFIED) {
      const wording = was?.changes
        .map((change) => outcomes.wordingNow(change)?.trim())
        .filter(Boolean)
        .join(" … ");
      history.now = wording && shownIn(to.document, wording);
    } else if (next?.changes.length) history.now = undefined;
    const block = blocks.same(history.order);
    history.place =
      next?.place ??
      (block && history.shown.block?.story === block.story ? placeOf(to.document, block) : history.place);
    history.order = next?.order ?? blocks.range(history.order).near;
    history.open = next;
    if (next && (next.changes.length > 0 || history.shown.changes.length === 0)) history.shown = next;
    const isNews = verdicts.size > 0 || added.length + said.length > 0 || status !== history.fates.at(-1)?.status;
    if (isNews || status === PENDING) history.fates.push({ round: to, status, authors: authorsIn(added, said) });
    return true;
  });
  const linked = new Set(links.values());
  const isNew = ({ changes, threads }: ReportPoint): boolean =>
    changes.some(({ id }) => newIds.has(id)) || threads.flatMap(withReplies).some((comment) => !formers.get(comment));
  const started = to.points
    .filter((point) => !linked.has(point))
    .map((point) => {
      const history = startHistory(point, to, isNew(point) ? PROPOSED : PENDING);
      if (!isNew(point)) Object.assign(history.fates[0] as Fate, { authors: [] });
      return history;
    });
  return [...followed, ...started];
}

const STATUSES = new Map<ChangeStatus | undefined, PointStatus>([
  [ChangeStatus.ACCEPTED, ACCEPTED],
  [ChangeStatus.REJECTED, REJECTED],
  [ChangeStatus.PENDING, PENDING],
]);

function statusOf(
  verdicts: ReadonlySet<ChangeStatus | undefined>,
  hasNewChanges: boolean,
  next: ReportPoint | undefined,
  { fates, shown }: History,
): PointStatus {
  const [verdict] = verdicts;
  if (hasNewChanges) return verdicts.size > 0 ? MODIFIED : PROPOSED;
  if (verdicts.size > 0) return (verdicts.size === 1 && STATUSES.get(verdict)) || MODIFIED;
  if (!next || shown.changes.length > 0) return (fates.at(-1) as Fate).status;
  return next.changes.length === 0 && next.threads.every(({ isResolved }) => isResolved) ? RESOLVED : PENDING;
}

/** Which blocks of two files read the same. Ids cannot tell, as some programs drop them. */
class BlockPairs {
  readonly #pairs: readonly Pair[];

  constructor(
    old: Document,
    private readonly fresh: Document,
  ) {
    const textsOf = ({ allBlocks }: Document): string[] => allBlocks.map(({ text }) => text.replace(/\d+/g, ""));
    this.#pairs = stablePairs(textsOf(old), textsOf(fresh));
  }

  #after(order: number): number {
    return firstIndex(this.#pairs.length, (at) => (this.#pairs[at] as Pair)[0] >= order);
  }

  /** The block of the second file that reads as this one of the first. */
  same(order: number): Block | undefined {
    const [old, fresh = -1] = this.#pairs[this.#after(order)] ?? [];
    const block = old === order ? this.fresh.allBlocks[fresh] : undefined;
    return block?.text.trim() ? block : undefined;
  }

  /** The blocks of the second file among which one of the first must be, and the likeliest. */
  range(order: number): { first: number; last: number; near: number } {
    const at = this.#after(order);
    const [above = [-1, -1], below = [-1, this.fresh.allBlocks.length]] = [this.#pairs[at - 1], this.#pairs[at]];
    if (below[0] === order) return { first: above[1] + 1, last: this.#pairs[at + 1]?.[1] ?? below[1], near: below[1] };
    return { first: above[1], last: below[1], near: Math.min(above[1] + order - above[0], below[1] - 0.5) };
  }
}

/** Gives each history the point near its place that has one of its changes or threads, or else much the same words. */
function link(
  histories: readonly History[],
  points: readonly ReportPoint[],
  blocks: BlockPairs,
  formers: ReadonlyMap<Comment, Comment | undefined>,
): Map<History, ReportPoint> {
  const signs = new Map(
    [...points, ...histories.flatMap(({ open, shown }) => [shown, open ?? shown])].map((point) => [
      point,
      signsOf(point),
    ]),
  );
  const byThread = new Map(
    points.flatMap((point) => point.threads.map((thread) => [formers.get(thread), point] as const)),
  );
  const offers = histories.flatMap((history) => {
    // What was changed without tracking stays a point of its own, so that no later change can cover it.
    if (history.fates[0]?.status === PointStatus.UNTRACKED) return [];
    const { first, last, near } = blocks.range(history.order);
    const middle = firstIndex(points.length, (at) => (points[at] as ReportPoint).order >= Math.floor(near));
    const around = points.slice(Math.max(0, middle - MOST_CANDIDATES / 2), middle + MOST_CANDIDATES / 2);
    const threaded = new Set(history.open?.threads.flatMap((thread) => byThread.get(thread) ?? []));
    const [own, open] = [signs.get(history.shown) as Signs, history.open && signs.get(history.open)];
    return [...new Set([...threaded, ...around.filter(({ order }) => first <= order && order <= last)])].flatMap(
      (point) => {
        const theirs = signs.get(point) as Signs;
        const likeness = likenessOf(own.words, theirs.words);
        const sharesChange = open !== undefined && [...theirs.changes].some((each) => open.changes.has(each));
        const isAlike = likeness >= LEAST_LIKENESS && point.changes.length > 0;
        if (!sharesChange && !threaded.has(point) && !isAlike) return [];
        const score =
          4 * Number(sharesChange) + 2 * Number(threaded.has(point)) + likeness - Math.abs(point.order - near) / 1000;
        return { history, point, score };
      },
    );
  });
  const [links, taken] = [new Map<History, ReportPoint>(), new Set<ReportPoint>()];
  for (const { history, point } of offers.sort((a, b) => b.score - a.score)) {
    if (links.has(history) || taken.has(point)) continue;
    links.set(history, point);
    taken.add(point);
  }
  return links;
}

/** What a point is known again by. Authors and dates are not among it, as a scrubbed copy has none. */
interface Signs {
  readonly changes: ReadonlySet<string>;
  readonly words: ReadonlySet<string>;
}

function signsOf({ changes, redline }: ReportPoint): Signs {
  const keyOf = ({ before, after, description }: PendingChange): string => JSON.stringify([before, after, description]);
  const words = redline.flatMap(({ text }) => roughWordsOf(text));
  return { changes: new Set(changes.map(keyOf)), words: new Set(words) };
}

function likenessOf(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  const [fewer, more] = a.size < b.size ? [a, b] : [b, a];
  let shared = 0;
  for (const word of fewer) shared += Number(more.has(word));
  return (2 * shared) / (a.size + b.size || 1);
}
