import type { MessageInitShape } from "@bufbuild/protobuf";
import { type CombineRequest, type CombineResponseSchema, Take } from "../../../../gen/morph/v1/combine_pb.js";
import { ChangeStatus } from "../../../../gen/morph/v1/compare_pb.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { changeNamed } from "../../index/changes/changes.js";
import { conflictCommentsIn } from "../../index/comments/conflict-comments.js";
import type { Attachment, Saved } from "../../model/call-context.js";
import {
  copyKeyOf,
  keptCopyIn,
  noteColleagues,
  noteCombined,
  noteUnsettled,
  reachOf,
  unsettledIn,
} from "../../model/combined-copies.js";
import type { Document } from "../../model/document.js";
import { openOther, sourceFileOf } from "../../model/other-file.js";
import { Block } from "../../model/records.js";
import { snapshotOf, writeSnapshot } from "../../model/snapshot.js";
import { normalName } from "../../text/signature.js";
import { prepareNotes } from "../compare/compare.js";
import { addMissingHeaders } from "../compare/missing-headers.js";
import { noteTargets } from "../contract/pinned-targets.js";
import { CommentMerger } from "./comments.js";
import { needsCopyAgain, noSuchConflict } from "./conflicts.js";
import { Rulings } from "./decisions.js";
import { type PossibleBase, requireDescent } from "./descent.js";
import { hasNewHeader } from "./headers.js";
import { withMendedMoves } from "./mended-moves.js";
import { type Copy, Merge } from "./merge.js";
import { overlookedChanges } from "./overlooked-changes.js";
import { partDifferences } from "./part-differences.js";
import { commentsOn } from "./reasons.js";
import { isRestated } from "./restated.js";
import type { Edit } from "./sequence.js";
import { resolveComments, takeSide } from "./take.js";

export type Combined = Exclude<MessageInitShape<typeof CombineResponseSchema>, { $typeName: string }>;

const CURRENT = "current";
/** The other side's drafts come back against a named version, so a copy of one of these is taken for a colleague's. */
const UNSENT = new Set(["original", "previous", CURRENT]);

/**
 * Brings in what a copy changed since its base, or settles conflicts that this left. The call's attachments are the
 * session's versions, the base among them, and `request.base` is the base's name as they have it. With no copy in the
 * request, one of them may keep it.
 */
export function combine(tx: Transaction, request: CombineRequest): Combined {
  const { conflictIds, take } = request;
  const open = conflictCommentsIn(tx.document);
  const isOnlyTaking = conflictIds.length > 0 && conflictIds.every((id) => open.has(id));
  const settled = conflictIds.find((id) => open.get(id)?.isResolved);
  if (settled !== undefined) throw noSuchConflict(settled);
  if (isOnlyTaking && take === Take.OURS) {
    resolveComments(tx, conflictIds);
    return limited({ settledIds: conflictIds, openIds: openIdsIn(tx.document) }, request.limit);
  }
  const source = sourceFileOf(tx.call, request.fromSessionId);
  const kept = tx.call.attachments?.find(({ name, isSource }) => !isSource && keptCopyIn(name));
  const file = source?.docx ?? (request.file.length > 0 ? request.file : kept?.docx);
  if (!file) throw isOnlyTaking ? needsCopyAgain() : noSuchConflict(conflictIds.find((id) => !open.has(id)) ?? "");
  const isKept = file === kept?.docx;
  const { base, others } = versionsOf(tx, isKept ? { ...request, ...keptCopyIn(kept.name) } : request);
  const copy = openCopy(file, request.fileName || "The copy", base.open());
  const combined = isOnlyTaking ? {} : bringIn(tx, copy, { base, others, source }, take);
  if (take === Take.UNSPECIFIED) return limited(combined, request.limit);
  const settledIds = conflictIds.length > 0 ? conflictIds : (combined.conflicts?.flatMap(({ id }) => id ?? []) ?? []);
  takeSide(tx, copy, settledIds, take);
  const conflicts = combined.conflicts?.filter(({ id = "" }) => !settledIds.includes(id));
  return limited({ ...combined, conflicts, settledIds, openIds: openIdsIn(tx.document) }, request.limit);
}

/** A conflict whose comment was deleted is still open. */
function openIdsIn(document: Document): string[] {
  const comments = conflictCommentsIn(document);
  return [...new Set([...comments.keys(), ...unsettledIn(document.ledger)])].filter(
    (id) => !comments.get(id)?.isResolved,
  );
}

function openCopy(file: Uint8Array, name: string, base: Document): Copy {
  const document = openOther({ docx: file }, name);
  const copy = { document, base, key: copyKeyOf(file), isRestated: isRestated(base, document) };
  return copy.isRestated ? { ...copy, document: withMendedMoves(document) } : copy;
}

function versionsOf({ call, document }: Transaction, { base, baseFile }: CombineRequest): Omit<Origin, "source"> {
  const versionOf = (name: string, saved: () => Saved): PossibleBase => ({
    name,
    open: () => openOther(saved(), `Version "${name}"`),
  });
  if (baseFile.length > 0) return { base: versionOf("baseFile", () => ({ docx: baseFile })), others: [] };
  const stored = (call.attachments ?? []).flatMap((each) => (each.isSource ? [] : versionOf(each.name, () => each)));
  const chosen =
    stored.find(({ name }) => name === base) ?? versionOf(CURRENT, () => writeSnapshot(snapshotOf(document)));
  return { base: chosen, others: stored.filter((each) => each !== chosen) };
}

interface Origin {
  readonly base: PossibleBase;
  readonly others: readonly PossibleBase[];
  readonly source: Attachment | undefined;
}

function bringIn(tx: Transaction, copy: Copy, { base, others, source }: Origin, take: Take): Combined {
  const { document, call } = tx;
  const earlier = reachOf(document.ledger, copy.key, base.name);
  // What an agent's call had to leave out, a reviewer's still brings.
  const isRepeat = earlier !== undefined && !(call.isReviewer && earlier === "part");
  tx.writeForNobody();
  if (earlier === undefined) {
    const advice = requireDescent(copy.document, { name: base.name, open: () => copy.base }, others, {
      name: CURRENT,
      open: () => document,
    });
    if (advice) tx.warn(advice);
    prepareStories(tx, copy);
  }
  const merge = new Merge(tx, copy);
  const comments = new CommentMerger(tx, copy.base, copy.document, source?.internalComments);
  const rulings = new Rulings(tx, merge.files, merge.overlaps, call.isReviewer && earlier !== "all");
  const known = conflictCommentsIn(document);
  // A conflict whose comment was deleted is raised again.
  const unsettled = unsettledIn(document.ledger);
  const isOpposed = ([id, edit]: [string, Edit]): boolean =>
    known.has(id) || unsettled.has(id) || (!isRepeat && merge.opposed.has(edit));
  const conflicts = [...merge.edits].filter(isOpposed).map(([id, edit]) => merge.conflictOf(id, edit));
  const decisions = rulings.report();
  const opposed = [...merge.edits].filter(isOpposed).map(([, edit]) => edit);
  const withheld = new Set([...opposed, ...merge.dependentsOf(opposed)]);
  const edits = isRepeat ? [] : [...merge.edits.values()].filter((edit) => !withheld.has(edit));
  const keepNumbers = edits.length > 0 ? merge.keepingNumbers() : undefined;
  const reasons = commentsOn(opposed, "theirs");
  const nearest = comments.threadIds.size > 0 ? merge.nearestParagraphs() : undefined;
  if (rulings.areAnyCarried) noteTargets(tx);
  if (!isRepeat) comments.addAnchored(merge.write(edits, comments.threadIds), merge.importer);
  rulings.cutParts();
  tx.flush();
  if (!isRepeat) {
    comments.addRest(merge.importer, ({ paragraphs }) =>
      paragraphs.map(({ id }) => document.find(nearest?.get(id) ?? "")).find((node) => node instanceof Block),
    );
    comments.holdBack(reasons, copy.key);
    warnOfDoubts(tx, copy, merge, edits);
  }
  const raised = conflicts.filter(({ id }) => !known.has(id));
  for (const conflict of raised) conflict.attach();
  if (raised.length > 0)
    noteUnsettled(
      document.ledger,
      raised.map(({ id }) => id),
    );
  tx.flush();
  rulings.carry();
  keepNumbers?.();
  const reach = call.isReviewer ? "all" : merge.notShown.length + comments.notShown.length > 0 ? "part" : "changes";
  if (tx.hasChanges && UNSENT.has(base.name)) {
    const authors = [...tx.changeIds].flatMap((id) => changeNamed(document, id)?.author ?? []);
    noteColleagues(document.ledger, authors.map(normalName));
  }
  if (tx.hasChanges) noteCombined(document.ledger, copy.key, base.name, reach);
  const attached = conflictCommentsIn(document);
  const open = conflicts.flatMap((conflict) => {
    const comment = attached.get(conflict.id);
    return comment?.isResolved ? [] : conflict.message(comment?.id ?? "");
  });
  if (!tx.hasChanges && (take === Take.UNSPECIFIED || open.length === 0))
    tx.warn(`Nothing was changed, as the copy ${earlier ? "has been combined already" : "has nothing to bring in"}.`);
  const notShown = [
    ...merge.notShown,
    ...(isRepeat ? [] : overlookedChanges(merge.files)),
    ...comments.notShown,
    ...partDifferences(copy.base, copy.document, copy.isRestated),
  ];
  return { conflicts: open, decisions, notShown, commentIds: comments.addedIds, summary: { same: merge.sharedCount } };
}

/** Gives the document the parts that the copy's first notes, and its new headers and footers, need. */
function prepareStories(tx: Transaction, { document, base, isRestated }: Copy): void {
  prepareNotes(tx, document);
  if (hasNewHeader(base, document, isRestated)) addMissingHeaders(tx, document);
}

function warnOfDoubts(tx: Transaction, { document, base }: Copy, { files }: Merge, edits: readonly Edit[]): void {
  const { name } = tx.call.author;
  for (const forged of files.theirs.forgedNames)
    tx.warn(`Words were typed into a pending insertion by ${forged} with tracking off. They came in under ${name}.`);
  const untracked = edits.filter(({ record, hunks }) => !record && hunks.some(({ isShared }) => !isShared)).length;
  if (untracked > 0)
    tx.warn(`The copy has differences that were not tracked (${untracked}). They came in under ${name}.`);
  if ([document, base].some(({ stories }) => stories.some(({ hasForeignContent }) => hasForeignContent)))
    tx.warn("A file embeds content in another format, which was not combined. Save it from Word first.");
}

/** Counts the lists, and cuts each to the limit. */
function limited(combined: Combined, limit: number | undefined): Combined {
  const { conflicts = [], decisions = [], notShown = [] } = combined;
  const count = (wanted: ChangeStatus): number => decisions.filter(({ status }) => status === wanted).length;
  const summary = {
    ...(combined.summary as object),
    conflicts: conflicts.length,
    accepted: count(ChangeStatus.ACCEPTED),
    rejected: count(ChangeStatus.REJECTED),
    modified: count(ChangeStatus.MODIFIED),
    notShown: notShown.length,
  };
  let left = limit ?? Infinity;
  const cut = <T>(items: readonly T[]): T[] => {
    const kept = items.slice(0, left);
    left -= kept.length;
    return kept;
  };
  return { ...combined, summary, conflicts: cut(conflicts), notShown: cut(notShown), decisions: cut(decisions) };
}
