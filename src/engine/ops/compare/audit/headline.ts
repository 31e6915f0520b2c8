import type { AuditSummary } from "../../../../../gen/morph/v1/compare_pb.js";
import { counted } from "../../../text/phrasing.js";

export type AuditCounts = Omit<AuditSummary, "$typeName" | "$unknown">;

/** The audit in a few sentences, the gravest first. */
export function headlineOf(counts: AuditCounts, areAllListed: boolean): string {
  const { tampering, untracked, newChanges, newComments, rejected, modified, accepted, pending } = counts;
  const silent = untracked - tampering;
  const fates = Object.entries({ rejected, modified, accepted, unanswered: pending }).filter(([, count]) => count > 0);
  return [
    tampering > 0 &&
      `Tampering: under our name, ${counted(tampering, "place reads", "places read")} otherwise than we sent. See the first of untracked.`,
    silent > 0 && `${counted(silent, "difference was", "differences were")} made without tracking.`,
    untracked === 0 && "Nothing was changed without tracking.",
    `They added ${counted(newChanges, "tracked change")} and ${counted(newComments, "comment")}.`,
    fates.length > 0 && `Of the changes that we sent: ${fates.map(([fate, count]) => `${count} ${fate}`).join(", ")}.`,
    !areAllListed && "Send listAll to list the accepted and unanswered ones too.",
  ]
    .filter(Boolean)
    .join(" ");
}
