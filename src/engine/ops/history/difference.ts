import type { Element } from "../../../ooxml/element.js";
import { Segment } from "../../../ooxml/segment.js";
import { changeIdOf } from "../../index/changes/tracked-spans.js";
import { ChangeSet } from "../../model/change-set.js";
import type { Document } from "../../model/document.js";
import type { UnitIndex } from "../../model/indexer.js";
import { isInComment } from "../../model/records.js";
import { addVersions } from "../../model/stories.js";
import { wholeGap, withoutSameEnds } from "../../text/sequence.js";
import { isRangeEnd, trackedElementsIn } from "../../wml/tracked-elements.js";

type Unit = [Element, UnitIndex];

/** How one state of a document differs from another. */
export interface StateDifference {
  /** The paragraphs and rows that came, went or changed. */
  readonly touchedIds: string[];
  /** Of those, the paragraphs that are left outside comments, and the ones of them that came. */
  readonly blockIds: string[];
  readonly newBlockIds: string[];
  /** The tracked changes that came, went or changed. */
  readonly changeIds: string[];
}

export function differenceBetween(old: Document, fresh: Document): StateDifference {
  const { removed, added } = differingUnits(old, fresh);
  const changes = new ChangeSet();
  for (const [unit, index] of removed) addVersions(changes.before, unit, index);
  for (const [unit, index] of added) addVersions(changes.after, unit, index);
  const touchedIds = new Set([...changes.rewritten, ...changes.added, ...changes.removed]);
  const blockIds = changes
    .paragraphs("after")
    .flatMap(({ id, flow }) => (touchedIds.has(id) && !isInComment(flow) ? id : []));
  const [gone, come] = withoutShared(trackedIn(removed), trackedIn(added), markupOf);
  const changeIds = new Set([
    ...come.map((tracked) => changeIdOf(fresh.ledger, tracked)),
    ...gone.map((tracked) => changeIdOf(old.ledger, tracked)),
  ]);
  const newBlockIds = blockIds.filter((id) => !changes.before.has(id));
  return { touchedIds: [...touchedIds], blockIds, newBlockIds, changeIds: [...changeIds] };
}

/** The units whose bytes only one of two documents has. No unit is parsed. */
export function differingUnits(old: Document, fresh: Document): { removed: Unit[]; added: Unit[] } {
  const [was, now] = [old, fresh].map(({ stories }) =>
    stories.flatMap((story) => {
      // This writes repaired ids into the units' bytes.
      story.part.splitIntoSegments();
      return story.units();
    }),
  ) as [Unit[], Unit[]];
  const gap = withoutSameEnds(wholeGap(was, now), (i, j) => hasSameBytes(was[i] as Unit, now[j] as Unit));
  const [removed, added] = withoutShared(was.slice(gap.from, gap.to), now.slice(gap.freshFrom, gap.freshTo), ([unit]) =>
    markupOf(unit),
  );
  return { removed, added };
}

/** Most units have the same place in equal segments, which then need not be inflated. */
function hasSameBytes([a]: Unit, [b]: Unit): boolean {
  const [ours, theirs] = [a, b].map(({ source }) => source instanceof Segment && source.isDeflated && source.deflated);
  const isInEqualSegments = ours && theirs && a.start === b.start && Buffer.compare(ours, theirs) === 0;
  return (isInEqualSegments && a.end === b.end) || a.parsedBytes.equals(b.parsedBytes);
}

export const trackedIn = (units: readonly Unit[]): Element[] =>
  units
    .flatMap(([unit, { hasTrackedElements }]) => (hasTrackedElements ? trackedElementsIn(unit) : []))
    .filter((tracked) => !isRangeEnd(tracked));

const markupOf = ({ parsedMarkup }: Element): string => parsedMarkup;

function withoutShared<T>(old: readonly T[], fresh: readonly T[], keyOf: (item: T) => string): [T[], T[]] {
  const [ours, theirs] = [old.map(keyOf), fresh.map(keyOf)];
  const only = (items: readonly T[], keys: string[], others: Set<string>): T[] =>
    items.filter((_, i) => !others.has(keys[i] as string));
  return [only(old, ours, new Set(theirs)), only(fresh, theirs, new Set(ours))];
}
