import { ExportedChanges, ExportedComments, type ExportRequest } from "../../../../gen/morph/v1/session_pb.js";
import { writeZip } from "../../../ooxml/zip/writer.js";
import { resolveAll } from "../../edit/resolve/resolve.js";
import { removeComments } from "../../edit/steps/comment-parts.js";
import { addMark, removeMarks } from "../../edit/steps/internal-mark.js";
import { restoreTracking } from "../../edit/steps/settings.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { changesOf } from "../../index/changes/changes.js";
import { conflictCommentsIn } from "../../index/comments/conflict-comments.js";
import {
  internalIn,
  internalThreadsWarning,
  repeatedIn,
  unmarkedThreadsWarning,
} from "../../index/comments/internal-comments.js";
import { type Comment, commentsOf } from "../../index/comments/threads.js";
import type { Document } from "../../model/document.js";
import { clipText } from "../../model/passage.js";
import { COMMENT_PARTS } from "../../wml/vocabulary.js";
import { type CheckCounts, checkCountsOf } from "../check/check.js";
import { scrub } from "./scrub/scrub.js";

export interface CopyToSend {
  readonly file: Uint8Array;
  /** Whether the stored file is already what was asked for. */
  readonly isAsStored: boolean;
  readonly withheldComments: number;
  /** Whether any comment or reply was left out, internal or not. */
  readonly lacksComments: boolean;
  readonly warnings: string[];
  /** For a copy with its changes decided. */
  readonly check?: CheckCounts | undefined;
}

/** The file to export. The transaction is discarded, so the session's document is unchanged. */
export function copyToSend(tx: Transaction, request: ExportRequest): CopyToSend {
  const { document, call } = tx;
  const decides = [ExportedChanges.ACCEPT, ExportedChanges.REJECT].includes(request.changes);
  const internal = internalIn(document, call.internalComments);
  const comments = [...commentsOf(document).values()];
  const withheld = request.includeInternal ? [] : [...internal];
  const removesAll = request.comments === ExportedComments.REMOVE;
  const going = removesAll ? comments : withheld;
  const repeated = repeatsWarning(document, request, withheld);
  const conflicts = [...conflictCommentsIn(document)].flatMap(([id, comment]) =>
    comment.isResolved || !internal.has(comment) ? [] : id,
  );
  if (going.length > 0) tx.untracked("export", () => removeComments(document, going));
  const verdict = request.changes === ExportedChanges.ACCEPT ? "accept" : "reject";
  const warnings = decides ? tx.untracked("export", () => resolveAll(document, verdict)) : [];
  const { check: counts, notChecked = [] } = decides ? checkCountsOf(document) : {};
  const check = counts && withConflicts(counts, going.length > 0 ? conflicts : []);
  // An error is cause enough for a copy that is not ready.
  if (check?.errorCount === 0) warnings.push(...notChecked);
  if (decides) restoreTracking(document);
  if (!request.includeInternal) warnings.unshift(...unmarkedThreadsWarning(internal));
  else if (!removesAll) warnings.unshift(...markAll(tx, internal));
  if (going.length > 0 && going.length === comments.length) {
    for (const name of COMMENT_PARTS.map((kind) => document.partName(kind)))
      if (name) document.pkg.delete(name, document.mainName);
  }
  const authors = comments.map(({ author }) => author);
  document.pkg.flush();
  const entries = document.pkg.entries();
  const scrubbed = request.scrub ? scrub(entries, { authors, verdict: decides ? verdict : undefined }) : undefined;
  // First, as a header carries only the first few.
  warnings.unshift(...repeated, ...conflictsWarning(conflicts), ...(scrubbed?.warnings ?? []));
  return {
    file: scrubbed?.file ?? writeZip(entries),
    isAsStored: !tx.hasChanges && !request.scrub,
    lacksComments: going.length > 0,
    withheldComments: withheld.filter(({ parent }) => !parent).length,
    warnings,
    check,
  };
}

/** The comments of open conflicts are left out of the copy, which is no more ready for that. */
function withConflicts(check: CheckCounts, { length }: readonly string[]): CheckCounts {
  const counts = { ...check.counts, comment: (check.counts.comment ?? 0) + length };
  return length === 0 ? check : { ready: false, errorCount: check.errorCount + length, counts };
}

const conflictsWarning = (ids: readonly string[]): string[] =>
  ids.length === 0
    ? []
    : [
        `Conflicts between combined copies are still open, and this copy has our side of each: ${clipText(ids.join(", "), 200)}. Settle them with /document/combine.`,
      ];

/** A comment may well dictate the wording of an edit, so words that leave that way are only told of. */
function repeatsWarning(document: Document, request: ExportRequest, withheld: readonly Comment[]): string[] {
  if (withheld.length === 0) return [];
  const changes = request.changes === ExportedChanges.REJECT ? [] : changesOf(document);
  const comments = request.comments === ExportedComments.REMOVE ? [] : [...commentsOf(document).values()];
  const internal = new Set(withheld);
  const texts = [
    ...changes.map(({ after }) => after),
    ...comments.flatMap((each) => (internal.has(each) ? [] : each.text)),
  ];
  const ids = repeatedIn(texts, withheld).map(({ id }) => id);
  if (ids.length === 0) return [];
  return [
    `A change or an external comment in this copy repeats the words of internal comments: ${clipText(ids.join(", "), 200)}. Read it before you send it.`,
  ];
}

/** Gives each internal comment that leaves the mark, and warns that they do. Deciding changes may have removed some. */
function markAll(tx: Transaction, internal: ReadonlySet<Comment>): string[] {
  const leaving = [...internal].flatMap(({ id }) => commentsOf(tx.document).get(id) ?? []);
  tx.untracked("export", () => {
    for (const { unit } of leaving) {
      // A mark in hidden text would not be seen, and scrubbing would remove it.
      if (unit.descendants("w:vanish").length > 0) removeMarks(unit);
      addMark(unit);
    }
  });
  return internalThreadsWarning(new Set(leaving));
}
