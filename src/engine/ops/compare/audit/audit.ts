import type { MessageInitShape } from "@bufbuild/protobuf";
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
import { dependentChangesOf, groupChanges } from "../../../index/dependents/dependents.js";
import { placeOfChange } from "../../../index/places/place.js";
import type { CallContext } from "../../../model/call-context.js";
import type { Document } from "../../../model/document.js";
import { editable, openOther, reindex } from "../../../model/other-file.js";
import { documentOf, snapshotOf } from "../../../model/snapshot.js";
import { grouped } from "../../../text/grouped.js";
import { effectOf } from "../../../wml/tracked-elements.js";
import type { ChangeMessage } from "../../review/list-changes.js";
import { changeMessage, dependentsMessage } from "../../review/list-changes.js";
import { lostComments, newComments } from "../comment-differences.js";
import type { ChangeOutcomes } from "./change-outcomes.js";
import { headlineOf } from "./headline.js";
import { ourNames, Tampering } from "./tampering.js";
import type { TracedChanges } from "./trace-changes.js";
import { newChangesOf, traceChanges } from "./trace-changes.js";
import { comparePendingLooks } from "./untracked/pending-looks.js";
import { DifferenceReport } from "./untracked/report.js";
import { compareEverything } from "./untracked/untracked.js";

type Request = Pick<AuditRequest, "file" | "fileName" | "sent" | "ourAuthors" | "listAll">;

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
  const messages = new Map<PendingChange, ChangeMessage>();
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
