// The points of one file: its pending changes and comments, gathered by sentence. Only what a reader sees gets in.

import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import { ChangeSubject, ChangeType } from "../../../../gen/morph/v1/changes_pb.js";
import { changesOf, type PendingChange } from "../../index/changes/changes.js";
import { anchorsOf } from "../../index/comments/comment-anchors.js";
import { type Comment, commentsOf } from "../../index/comments/threads.js";
import { dependentChangesOf, groupChanges } from "../../index/dependents/dependents.js";
import { blockOfChange, hostOf, type Place, placeOf, placeOfChange } from "../../index/places/place.js";
import {
  type Excerpt,
  excerptsOfChange,
  excerptsOfPassage,
  isWorded,
  type RedlineStretch,
  redlineAround,
  sentenceOf,
} from "../../index/places/sentence.js";
import { shownBlockOf } from "../../index/places/shown-text.js";
import type { Document } from "../../model/document.js";
import { clipText } from "../../model/passage.js";
import { type Block, isInComment } from "../../model/records.js";
import { cached } from "../../text/cached.js";
import { isBlank } from "../../text/cues.js";
import { grouped } from "../../text/grouped.js";
import { JoinedSets } from "../../text/joined-sets.js";
import { firstIndex } from "../../text/sequence.js";
import { TABLE_SUBJECTS } from "../../wml/tracked-elements.js";

export interface ReportPoint {
  readonly document: Document;
  /** The block that it is named after. */
  readonly block: Block | undefined;
  /** Its place among the blocks, then within its block. A note's is that of the block that cites it. */
  readonly order: number;
  readonly offset: number;
  readonly place: Place;
  readonly redline: readonly RedlineStretch[];
  readonly notes: readonly string[];
  readonly changes: readonly PendingChange[];
  readonly dependents: readonly PendingChange[];
  /** The first comment of each thread. */
  readonly threads: Comment[];
}

export interface Points {
  readonly points: ReportPoint[];
  /** How many changes were left out, as they are to hidden text only. */
  readonly hiddenChanges: number;
}

/** Up to this many numbers that changed for no pending cause are points of their own. */
const MOST_LOOSE_NUMBERS = 3;
const MOST_QUOTED = { blocks: 3, characters: 120 };

/** Changes that share a sentence. */
interface Cluster {
  readonly change: PendingChange;
  readonly excerpts: readonly Excerpt[];
  point?: ReportPoint;
}

/** Whole sentences of a block, with a change that lies in them. */
interface Sentences {
  readonly start: number;
  end: number;
  readonly cluster: Cluster;
}

/** `isShown` tells which threads may be in the report. */
export function pointsOf(document: Document, isShown: (thread: Comment) => boolean): Points {
  // A comment is quoted as it reads now, so a change in its text is no point.
  const inText = changesOf(document).filter(({ blocks }) => ![...blocks].some(({ flow }) => isInComment(flow)));
  const { leading, dependents } = groupChanges(document, inText);
  const loose = leading.filter(({ id }) => dependentChangesOf(document).has(id));
  const apart = new Set(loose.length > MOST_LOOSE_NUMBERS ? loose : []);
  const all = leading.flatMap((change): Cluster | [] =>
    apart.has(change) ? [] : { change, excerpts: excerptsOfChange(document, change) },
  );
  const clusters = all.filter((cluster) => !isHidden(document, cluster));
  const sets = new JoinedSets<Cluster>();
  const sentences = joinBySentence(document, clusters, sets);
  const points = [...grouped(clusters, (cluster) => sets.leaderOf(cluster)).values()].map((joined) => {
    const point = changePoint(document, joined, dependents);
    for (const cluster of joined) cluster.point = point;
    return point;
  });
  if (apart.size > 0) points.push(numberingPoint(document, [...apart]));
  /** The threads that are on no change, by their sentence. */
  const unattached = new Map<unknown, { thread: Comment; excerpts: Excerpt[] }[]>();
  for (const thread of commentsOf(document).values()) {
    if (thread.parent || !isShown(thread)) continue;
    const excerpts = excerptsOfThread(document, thread);
    const point = pointAt(sentences, excerpts);
    const [only, more] = excerpts;
    const { start, end } = only && !more ? sentenceOf(document, only) : {};
    if (point) point.threads.push(thread);
    else
      cached(unattached, end === undefined ? thread : `${only?.block.id} ${start} ${end}`, () => []).push({
        thread,
        excerpts,
      });
  }
  for (const together of unattached.values()) {
    const threads = together.map(({ thread }) => thread);
    points.push(commentPoint(document, threads, together[0]?.excerpts ?? []));
  }
  return { points: points.sort(inClauseOrder), hiddenChanges: all.length - clusters.length };
}

export const inClauseOrder = (
  a: Pick<ReportPoint, "order" | "offset">,
  b: Pick<ReportPoint, "order" | "offset">,
): number => a.order - b.order || a.offset - b.offset;

function isHidden(document: Document, { change, excerpts }: Cluster): boolean {
  const holdsHidden = excerpts.some(({ block }) => shownBlockOf(document, block).hasHiddenText);
  return holdsHidden && !isBlank(change.before + change.after) && excerpts.every(({ start, end }) => start === end);
}

function joinBySentence(
  document: Document,
  clusters: readonly Cluster[],
  sets: JoinedSets<Cluster>,
): Map<Block, Sentences[]> {
  const byBlock = new Map<Block, Sentences[]>();
  for (const cluster of clusters) {
    for (const excerpt of cluster.excerpts)
      cached(byBlock, excerpt.block, () => []).push({ ...sentenceOf(document, excerpt), cluster });
  }
  for (const [block, spans] of byBlock) {
    const joined: Sentences[] = [];
    for (const span of spans.sort((a, b) => a.start - b.start)) {
      const last = joined.at(-1);
      if (last && (span.start < last.end || span.start === last.start)) {
        sets.join(last.cluster, span.cluster);
        last.end = Math.max(last.end, span.end);
      } else joined.push(span);
    }
    byBlock.set(block, joined);
  }
  return byBlock;
}

/** The first point of changes whose sentence one of these excerpts touches. */
function pointAt(sentences: ReadonlyMap<Block, Sentences[]>, excerpts: readonly Excerpt[]): ReportPoint | undefined {
  for (const { block, start, end } of excerpts) {
    const spans = sentences.get(block) ?? [];
    // A comment on struck words has no width, and stands at their end.
    const span = spans[firstIndex(spans.length, (at) => (spans[at] as Sentences).end >= start + Number(start < end))];
    if (span && span.start < Math.max(end, start + 1)) return span.cluster.point;
  }
  return undefined;
}

function excerptsOfThread(document: Document, { id }: Comment): Excerpt[] {
  const anchor = anchorsOf(document).get(id);
  if (!anchor || isInComment(anchor.block.flow)) return [];
  const { block, passage } = anchor;
  const struck = block.isStruck ? [{ block, start: 0, end: shownBlockOf(document, block).text.length }] : [];
  return [...struck, ...(passage ? excerptsOfPassage(document, passage) : [])];
}

/** Where a block comes in a report. The notes and text boxes of a block follow it. */
export function positionOf(
  document: Document,
  block: Block | undefined,
  offset = 0,
): Pick<ReportPoint, "order" | "offset"> {
  const host = block && block.story !== Story.BODY ? hostOf(document, block)?.block : undefined;
  if (block && host) return { order: positionOf(document, host).order, offset: 2 ** 30 + block.order };
  return { order: block?.order ?? document.allBlocks.length, offset };
}

function changePoint(
  document: Document,
  joined: readonly Cluster[],
  dependentsByCause: ReadonlyMap<string, PendingChange[]>,
): ReportPoint {
  const changes = joined.map(({ change }) => change);
  const largest = changes.find(({ subject }) => subject !== ChangeSubject.TEXT && subject !== ChangeSubject.PARAGRAPH);
  const named = changes.find(({ type }) => type === ChangeType.MOVE) ?? largest ?? (changes[0] as PendingChange);
  const spans = new Map<Block, Excerpt>();
  for (const { change, excerpts } of joined) {
    // Moved paragraphs are quoted once, where they arrive.
    const arrived = change.type === ChangeType.MOVE ? excerpts.filter(({ block }) => block.text !== "") : [];
    for (const { block, start, end } of arrived.length > 0 ? arrived : excerpts) {
      const known = spans.get(block) ?? { start, end };
      spans.set(block, { block, start: Math.min(start, known.start), end: Math.max(end, known.end) });
    }
  }
  const block = blockOfChange(document, named);
  return {
    document,
    block,
    ...positionOf(document, block, block && spans.get(block)?.start),
    place: placeOfChange(document, named),
    redline: redlineAround(
      document,
      [...spans.values()].sort((a, b) => a.block.order - b.block.order),
    ),
    notes: [...new Set(changes.flatMap((change) => noteOn(document, change) ?? []))],
    changes,
    dependents: changes.flatMap(({ id }) => dependentsByCause.get(id) ?? []),
    threads: [],
  };
}

function noteOn(document: Document, change: PendingChange): string | undefined {
  const { type, subject, description, blocks, before, after } = change;
  if (type === ChangeType.FORMAT) return `Formatting: ${clipText(description ?? "changed", MOST_QUOTED.characters)}.`;
  if (type === ChangeType.MOVE) {
    const source = [...blocks].find((block) =>
      shownBlockOf(document, block).runs.some(({ deletedBy }) => deletedBy === change.id),
    );
    return source ? `Moved from ${placeOf(document, source).name}.` : "Moved.";
  }
  const verb = type === ChangeType.INSERT ? "added" : type === ChangeType.DELETE ? "removed" : "changed";
  if (TABLE_SUBJECTS.has(subject)) return `Table ${subject === ChangeSubject.ROW ? "row" : "cells"} ${verb}.`;
  const hasWords = excerptsOfChange(document, change).some((excerpt) => isWorded(document, excerpt));
  if (hasWords) return undefined;
  const struck = before + after;
  return `${struck.includes("\n") ? "Paragraph break" : struck ? "Spacing" : "A note or a field"} ${verb}.`;
}

/** Numbers that were changed with no pending change to call for it, as when that one is already decided. */
function numberingPoint(document: Document, changes: readonly PendingChange[]): ReportPoint {
  const block = blockOfChange(document, changes[0] as PendingChange);
  const excerpts = excerptsOfChange(document, changes[0] as PendingChange);
  const place = placeOfChange(document, changes[0] as PendingChange);
  return {
    document,
    block,
    ...positionOf(document, block),
    place: { ...place, name: `Numbering, from ${place.name}` },
    redline: redlineAround(document, excerpts),
    notes: [],
    changes: changes.slice(0, 1),
    dependents: changes.slice(1),
    threads: [],
  };
}

function commentPoint(document: Document, threads: Comment[], excerpts: readonly Excerpt[]): ReportPoint {
  const [first] = excerpts;
  const redline = redlineAround(document, excerpts.slice(0, MOST_QUOTED.blocks));
  const quote =
    first && excerpts.length === 1 ? shownBlockOf(document, first.block).text.slice(first.start, first.end).trim() : "";
  const isPart =
    threads.length === 1 && quote !== "" && 2 * quote.length < redline.reduce((sum, { text }) => sum + text.length, 0);
  return {
    document,
    block: first?.block,
    ...positionOf(document, first?.block, first?.start),
    place: first ? placeOf(document, first.block) : { name: "General" },
    redline: excerpts.length > MOST_QUOTED.blocks ? [...redline, { text: " …", tag: "" }] : redline,
    notes: isPart ? [`The comment is on “${clipText(quote, MOST_QUOTED.characters)}”.`] : [],
    changes: [],
    dependents: [],
    threads,
  };
}
