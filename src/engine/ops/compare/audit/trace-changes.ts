// What became of the changes of one file in the next, and which of the next one's are new.

import { Story } from "../../../../../gen/morph/v1/addresses_pb.js";
import { ChangeType } from "../../../../../gen/morph/v1/changes_pb.js";
import { ChangeStatus } from "../../../../../gen/morph/v1/compare_pb.js";
import type { Element } from "../../../../ooxml/element.js";
import { changesOf, elementsOf, type PendingChange } from "../../../index/changes/changes.js";
import { definitionOf, definitionParts } from "../../../index/changes/definition-changes.js";
import type { CallContext } from "../../../model/call-context.js";
import type { Document } from "../../../model/document.js";
import { pairHeadersAndFooters } from "../../../model/sections.js";
import { grouped } from "../../../text/grouped.js";
import { isProperties } from "../../../wml/vocabulary.js";
import type { ChangeMessage } from "../../review/list-changes.js";
import { changeMessage } from "../../review/list-changes.js";
import { ChangeOutcomes } from "./change-outcomes.js";
import { streamOf } from "./stream.js";

const { PENDING, REJECTED } = ChangeStatus;

export interface TracedChanges {
  readonly elements: ReadonlyMap<Element, PendingChange>;
  readonly outcomes: ChangeOutcomes;
  readonly statuses: ReadonlyMap<PendingChange, ChangeStatus | undefined>;
  /** The second file's changes that may be new. `newChangesOf` tells which are. */
  readonly theirs: ReadonlySet<PendingChange>;
}

/** What became of each change of one file in the next. It alters neither file. */
export function traceChanges(sent: Document, back: Document): TracedChanges {
  const elements = elementsOf(sent, changesOf(sent));
  const outcomes = outcomesOf(sent, back, elements);
  const theirs = new Set(changesOf(back));
  for (const [tracked, change] of elementsOf(back, changesOf(back)))
    if (change.type === ChangeType.FORMAT && outcomes.claimed.has(tracked)) theirs.delete(change);
  const statuses = new Map(changesOf(sent).map((change) => [change, outcomes.statusOf(change)]));
  claimCounterparts(statuses, theirs);
  return { elements, outcomes, statuses, theirs };
}

function outcomesOf(sent: Document, back: Document, elements: ReadonlyMap<Element, PendingChange>): ChangeOutcomes {
  const outcomes = new ChangeOutcomes(elements);
  // With no tracked change in either file, there is nothing to trace.
  if (elements.size === 0 && changesOf(back).length === 0) return outcomes;
  const of = (story: Story) => [sent, back].map(({ stories }) => stories.find((each) => each.story === story));
  const seen = new Set<unknown>();
  for (const [ours, theirs] of [of(Story.BODY), of(Story.COMMENT), ...pairHeadersAndFooters(sent, back)]) {
    // A header that several sections share counts once, even if one file has a copy for each.
    if (!ours || !seen.has(ours) || theirs) outcomes.add(streamOf(sent, ours), streamOf(back, theirs));
    seen.add(ours);
  }
  const definitions = [...elements].filter(([, { story }]) => story === Story.UNSPECIFIED);
  const holders =
    definitions.length === 0
      ? []
      : definitionParts(back).flatMap((name) => back.pkg.open(name).root.descendants(isProperties));
  const placeOf = (holder: Element | undefined): string =>
    holder ? `${definitionOf(holder)} ${holder.parent?.name} ${holder.parent?.attribute("w:ilvl")} ${holder.name}` : "";
  const byPlace = new Map(holders.map((holder) => [placeOf(holder), holder]));
  for (const [record] of definitions) outcomes.judgeRecord(record, byPlace.get(placeOf(record.parent)));
  return outcomes;
}

/**
 * A change with no text or properties to trace is pending if the returned file has an equal one, and otherwise
 * rejected.
 */
function claimCounterparts(statuses: Map<PendingChange, ChangeStatus | undefined>, theirs: Set<PendingChange>): void {
  const keyOf = ({ type, subject, before, after, description }: PendingChange): string =>
    JSON.stringify([type, subject, before, after, description]);
  const counterparts = grouped(theirs, keyOf);
  for (const [change, status] of statuses) {
    if (status !== undefined) continue;
    const counterpart = counterparts.get(keyOf(change))?.pop();
    if (counterpart) theirs.delete(counterpart);
    statuses.set(change, counterpart ? PENDING : REJECTED);
  }
}

/** What is left of the returned file's changes once ours are taken out. Under one name, the two may have grouped. */
export function newChangesOf(
  back: Document,
  changes: readonly PendingChange[],
  outcomes: ChangeOutcomes,
  call: CallContext,
): [PendingChange, ChangeMessage][] {
  const elements = elementsOf(back, changes);
  const tallies = new Map(changes.map((change) => [change, { before: "", after: "", hasOurs: false }]));
  const add = (tracked: Element | undefined, isOurs: boolean, side: "before" | "after", text: string): void => {
    const tally = tallies.get(elements.get(tracked as Element) as PendingChange);
    if (tally && isOurs) tally.hasOurs = true;
    else if (tally) tally[side] += text;
  };
  for (const { text, segment, isOurInsertion, isOurDeletion } of outcomes.returned.flatMap((each) => [
    ...each.struck,
    ...each.inserted,
  ])) {
    add(segment.insertions.at(-1), isOurInsertion, "after", text);
    add(segment.deletions.at(-1), isOurDeletion, "before", text);
  }
  return [...tallies].flatMap(([change, { before, after, hasOurs }]): [PendingChange, ChangeMessage][] => {
    if (!hasOurs) return [[change, changeMessage(back, change, call)]];
    if ((before + after).trim() === "") return [];
    const type = before && after ? ChangeType.REPLACEMENT : after ? ChangeType.INSERT : ChangeType.DELETE;
    const rest = { type, before, after, excerpt: after || before, deletedText: before || undefined };
    return [[change, { ...changeMessage(back, change, call), ...rest }]];
  });
}
