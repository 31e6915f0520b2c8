import type { MessageInitShape } from "@bufbuild/protobuf";
import { Story } from "../../../../../gen/morph/v1/addresses_pb.js";
import { ChangeType } from "../../../../../gen/morph/v1/changes_pb.js";
import {
  type AuditRequest,
  type AuditResponseSchema,
  ChangeStatus,
  DifferenceKind,
} from "../../../../../gen/morph/v1/compare_pb.js";
import type { Element } from "../../../../ooxml/element.js";
import { resolveAll, resolveTrackedElements } from "../../../edit/resolve/resolve.js";
import { restoreTracking, tracksChanges } from "../../../edit/steps/settings.js";
import { changesOf, elementsOf, type PendingChange } from "../../../index/changes/changes.js";
import { definitionOf, definitionParts } from "../../../index/changes/definition-changes.js";
import { dependentChangesOf, groupChanges } from "../../../index/dependents/dependents.js";
import { placeOfChange } from "../../../index/places/place.js";
import type { CallContext } from "../../../model/call-context.js";
import type { Document } from "../../../model/document.js";
import { editable, openOther, reindex } from "../../../model/other-file.js";
import { pairHeadersAndFooters } from "../../../model/sections.js";
import { documentOf, snapshotOf } from "../../../model/snapshot.js";
import { grouped } from "../../../text/grouped.js";
import { effectOf } from "../../../wml/tracked-elements.js";
import { isProperties } from "../../../wml/vocabulary.js";
import { changeMessage, dependentsMessage } from "../../review/list-changes.js";
import { lostComments, newComments } from "../comment-differences.js";
import { ChangeOutcomes } from "./change-outcomes.js";
import { headlineOf } from "./headline.js";
import { streamOf } from "./stream.js";
import { ourNames, Tampering } from "./tampering.js";
import { comparePendingLooks } from "./untracked/pending-looks.js";
import { DifferenceReport } from "./untracked/report.js";
import { compareEverything } from "./untracked/untracked.js";

type Request = Pick<AuditRequest, "file" | "fileName" | "sent" | "ourAuthors" | "listAll">;
type Change = ReturnType<typeof changeMessage>;

const { ACCEPTED, REJECTED, MODIFIED, PENDING } = ChangeStatus;

/** More accepted and unanswered changes than this are only counted. */
const MOST_QUIET_CHANGES = 10;

/** Compares the returned file with what was sent, which is a second file or else this document. */
export function audit(
  document: Document,
  request: Request,
  call: CallContext,
): MessageInitShape<typeof AuditResponseSchema> {
  const original = request.sent.length > 0 ? openOther({ docx: request.sent }, "The file that was sent") : document;
  const back = openOther({ docx: request.file }, request.fileName || "The file that came back");
  // A copy, as its changes are about to be decided.
  const sent = editable(documentOf(snapshotOf(original)));
  const { elements, outcomes, statuses, theirs } = traceChanges(sent, back);
  const { fates, followers } = groupFates(sent, statuses);
  const count = (wanted: ChangeStatus): number => fates.filter(([, status]) => status === wanted).length;
  const listsAll = request.listAll || count(ACCEPTED) + count(PENDING) <= MOST_QUIET_CHANGES;
  const sentChanges = fates
    .filter(([, status]) => listsAll || (status !== ACCEPTED && status !== PENDING))
    .map(([change, status]) => ({
      status,
      change: {
        ...changeMessage(sent, change, call),
        place: placeOfChange(sent, change),
        dependents: dependentsMessage(sent, followers.get(change.id) ?? []),
      },
      now: status === MODIFIED ? outcomes.wordingNow(change) : undefined,
    }));
  const tampering = new Tampering(sent, back, outcomes, ourNames(document, call, request.ourAuthors));
  tampering.findInText();
  const messages = new Map<PendingChange, Change>();
  for (const [change, message] of newChangesOf(back, [...theirs], outcomes, call)) {
    if (tampering.isOurName(change.author)) tampering.addChange(change);
    else messages.set(change, message);
  }
  const { leading, dependents } = groupChanges(back, [...messages.keys()]);
  const newChanges = leading.map((change) => ({
    ...messages.get(change),
    place: placeOfChange(back, change),
    dependents: dependentsMessage(back, dependents.get(change.id) ?? []),
  }));
  const added: ReturnType<typeof newComments> = [];
  for (const comment of newComments(sent, back, call)) {
    if (tampering.isOurName(comment.author ?? "") && !comment.internal) tampering.addComment(comment);
    else added.push(comment);
  }
  const lost = lostComments(sent, back, call);
  const report = new DifferenceReport();
  if (recordsOf(sent) !== recordsOf(back)) report.restated.add("change-records");
  comparePendingLooks(sent, back, outcomes.pending, report);
  for (const { segments } of outcomes.intrusions) for (const { piece } of segments) piece.node.remove();
  applyTheirDecisions(sent, elements, statuses, outcomes);
  resolveAll(back, "reject");
  reindex(back);
  // A clean copy of what was sent has the setting of the upload.
  if (!tracksChanges(back)) restoreTracking(sent);
  reindex(sent);
  compareEverything(sent, back, report, call.internalComments);
  const { layout, passedOver, ...found } = report.findings(original);
  const differences = [...tampering.differences, ...tampering.intruded, ...found.differences, ...lost];
  const untracked = differences.filter(({ kind }) => kind !== DifferenceKind.FIELD_RESULT);
  const fieldResults = differences.filter(
    ({ kind, before, after }) => kind === DifferenceKind.FIELD_RESULT && before !== after,
  );
  const isUnread = [sent, back].some(({ stories }) => stories.some(({ hasForeignContent }) => hasForeignContent));
  const summary = {
    tampering: tampering.differences.length,
    accepted: count(ACCEPTED),
    rejected: count(REJECTED),
    modified: count(MODIFIED),
    pending: count(PENDING),
    newChanges: newChanges.length,
    newComments: added.length,
    untracked: untracked.length,
    layout: layout.length,
  };
  return {
    headline: headlineOf(summary, listsAll),
    summary,
    ...{ sentChanges, newChanges, newComments: added, untracked, layout, fieldResults, passedOver },
    warnings: isUnread
      ? ["A file embeds content in another format, whose words were not audited. Save it from Word first."]
      : [],
  };
}

/** Renumbering is counted with its cause, unless it was decided otherwise. What they made of a number is a change of theirs. */
function groupFates(
  sent: Document,
  statuses: TracedChanges["statuses"],
): { fates: [PendingChange, ChangeStatus | undefined][]; followers: Map<string, PendingChange[]> } {
  const byId = new Map([...statuses].map(([{ id }, status]) => [id, status]));
  const causeOf = (change: PendingChange): string => {
    const { cause = "" } = dependentChangesOf(sent).get(change.id) ?? {};
    return [PENDING, MODIFIED, byId.get(cause)].includes(statuses.get(change)) && byId.has(cause) ? cause : "";
  };
  return {
    fates: [...statuses].filter(([change]) => causeOf(change) === ""),
    followers: grouped(statuses.keys(), causeOf),
  };
}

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

/** The markup of a file's tracked changes, without what they hold. */
function recordsOf(document: Document): string {
  const records = [...elementsOf(document, changesOf(document)).keys()];
  const placeOf = ({ previous, next }: Element): unknown[] => [
    previous?.name,
    next?.name,
    next?.attribute("w14:paraId"),
  ];
  return JSON.stringify(records.map((each) => [each.name, each.attributes(), placeOf(each)]));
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
): [PendingChange, Change][] {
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
  return [...tallies].flatMap(([change, { before, after, hasOurs }]): [PendingChange, Change][] => {
    if (!hasOurs) return [[change, changeMessage(back, change, call)]];
    if ((before + after).trim() === "") return [];
    const type = before && after ? ChangeType.REPLACEMENT : after ? ChangeType.INSERT : ChangeType.DELETE;
    const rest = { type, before, after, excerpt: after || before, deletedText: before || undefined };
    return [[change, { ...changeMessage(back, change, call), ...rest }]];
  });
}

/** Turns what was sent into the base text that should have come back: accepted changes made, and all others not. */
function applyTheirDecisions(
  sent: Document,
  elements: ReadonlyMap<Element, PendingChange>,
  statuses: ReadonlyMap<PendingChange, ChangeStatus | undefined>,
  outcomes: ChangeOutcomes,
): void {
  const taken = new Set(
    [...elements].flatMap(([each, change]) => (outcomes.isTaken(each) ? `${change.id} ${effectOf(each)}` : [])),
  );
  const isAccepted = ([tracked, change]: [Element, PendingChange]): boolean =>
    statuses.get(change) === ACCEPTED || (outcomes.isTaken(tracked) ?? taken.has(`${change.id} ${effectOf(tracked)}`));
  resolveTrackedElements(
    sent,
    [...elements].filter(isAccepted).map(([tracked]) => tracked),
    "accept",
  );
  reindex(sent);
  resolveAll(sent, "reject");
  reindex(sent);
}
