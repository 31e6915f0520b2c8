// Takes back a commit, given the document just before and just after it. There is no rebasing.
import type { Element } from "../../../ooxml/element.js";
import type { ZipEntry } from "../../../ooxml/zip/entry.js";
import { restoreTrackingIfSettled } from "../../edit/steps/settings.js";
import { requireOthersWork } from "../../edit/transaction/others-work.js";
import { definitionParts } from "../../index/changes/definition-changes.js";
import { commentsOf } from "../../index/comments/threads.js";
import type { CallContext } from "../../model/call-context.js";
import { Document, paragraphsOf } from "../../model/document.js";
import { Ledger, type LedgerState } from "../../model/ledger.js";
import { reindex } from "../../model/other-file.js";
import { isReviewers } from "../../model/ownership.js";
import { documentOf, isUnedited, type Opened, openSnapshot, type Snapshot, snapshotOf } from "../../model/snapshot.js";
import { inheritIds } from "../../model/stories.js";
import { trackedIdOf } from "../../wml/tracked-elements.js";
import { mapStates, type States, undoConflict } from "./conflict.js";
import { differingUnits, trackedIn } from "./difference.js";
import { type PackageUsage, targetsOf, usageOf } from "./package-usage.js";
import { revertPackage } from "./revert-package.js";
import { byPartKey, hasSameBytes, hasSameContent } from "./same-content.js";

/** Takes back an upload or a restore. */
export function undoReplacement({ snapshot, document }: Opened, before: Snapshot, after: Snapshot): Opened {
  const isAsLeft =
    hasSameParts(snapshot, after, hasSameBytes) ||
    hasSameParts(snapshotOf(document), withIdsWritten(after), hasSameContent);
  if (isAsLeft) return openSnapshot(before);
  throw undoConflict("It replaced the whole document, which has changed since.");
}

/** Takes back any other commit. With nothing in between, the result is the earlier file itself. */
export function undoEdit({ snapshot, document }: Opened, before: Snapshot, after: Snapshot): Opened {
  if (hasSameParts(snapshot, after, hasSameBytes)) return openSnapshot(before);
  const [now, left] = [snapshotOf(document), withIdsWritten(after)];
  if (hasSameParts(now, left, hasSameBytes)) return openSnapshot(before);

  const states = { before: withIdsWritten(before), after: left, now };
  const ledgers = mapStates(states, ({ ledger }) => ledger as LedgerState);
  // What came with the later upload would pass for somebody's own.
  if (ledgers.now.firstId < ledgers.before.firstId) throw undoConflict("An earlier file has been restored since.");
  const packages = mapStates(states, ({ entries }) => entries);
  const entries = revertPackage(packages, definitionParts(document));
  requireSound(entries, packages);

  const result = new Document(entries, revertLedger(ledgers));
  inheritIds(paragraphsOf(document), paragraphsOf(result));
  const { removed, added } = differingUnits(document, result);
  const [returned, pending] = [trackedIn(added).map(trackedIdOf), new Set(trackedIn(removed).map(trackedIdOf))];
  const [recalled, earlier] = [returned.filter((id) => !pending.has(id)), new Ledger(ledgers.before)];
  result.ledger.recall(recalled, earlier);
  const comments = [...commentsOf(result).keys()].filter((id) => !commentsOf(document).has(id)).map(Number);
  const owned = [...recalled.map((id) => earlier.changeOf(id)), ...comments].filter((id) => id < earlier.nextId);
  result.ledger.owners.recall(owned, earlier.owners);
  // This lays out the blocks, which pins the ids of tables and cells.
  result.flush();
  restoreTrackingIfSettled(result);
  reindex(result);
  return { snapshot: snapshotOf(result), document: result };
}

/** The last guard on an agent's undo. */
export function requireReviewersWork(current: Document, result: Document, call: CallContext): void {
  const { removed, added } = differingUnits(current, result);
  const isHers = (work: Element): boolean => isReviewers(current.ledger, work, call);
  requireOthersWork(
    { ledger: current.ledger, units: removed.map(([unit]) => unit) },
    { ledger: result.ledger, units: added.map(([unit]) => unit) },
    { mustStay: isHers, mustKeepWording: isHers },
  );
}

/** The first commit writes ids throughout an uploaded file. That is no part of what it did. */
const withIdsWritten = (snapshot: Snapshot): Snapshot =>
  isUnedited(snapshot) ? snapshotOf(documentOf(snapshot)) : snapshot;

function hasSameParts(a: Snapshot, b: Snapshot, isSame: typeof hasSameBytes): boolean {
  const [ours, theirs] = [byPartKey(a.entries), byPartKey(b.entries)];
  return ours.size === theirs.size && [...ours].every(([key, entry]) => isSame(entry, theirs.get(key)));
}

/** Refuses a result with a fault that the document neither has now nor had before. */
function requireSound(entries: readonly ZipEntry[], packages: States<readonly ZipEntry[]>): void {
  const { faults, uses } = usageOf(entries);
  // Each of these reads a whole document, and few undos need either.
  const usages = new Map<"now" | "before", PackageUsage>();
  const usageAt = (state: "now" | "before"): PackageUsage =>
    usages.get(state) ?? (usages.set(state, usageOf(packages[state])).get(state) as PackageUsage);
  for (const [fault, ids] of faults) {
    if (!usageAt("now").faults.has(fault) && !usageAt("before").faults.has(fault))
      throw undoConflict(`Later work depends on it: ${fault}.`, ids.filter(Boolean));
  }
  // The id of a relationship that was removed is free for another.
  const earlierTargets = targetsOf(packages.before);
  for (const [name, target] of targetsOf(entries)) {
    if (earlierTargets.get(name) === target) continue;
    const users = uses.get(name) ?? [];
    const usersNow = new Set(users.length > 0 ? usageAt("now").uses.get(name) : []);
    const returning = users.filter((id) => !usersNow.has(id));
    if (returning.length > 0)
      throw undoConflict("A link or picture that would come back has been replaced since.", returning);
  }
}

/** A pin does no harm once its row or paragraph is gone, so all of them stay. */
function revertLedger({ before, after, now }: States<LedgerState>): LedgerState {
  const keys = new Set([before, now].flatMap(({ meanings }) => Object.keys(meanings ?? {})));
  const targets = [...keys].flatMap((key) => {
    const target = (now.meanings?.[key] === after.meanings?.[key] ? before : now).meanings?.[key];
    return target ? [[key, target] as const] : [];
  });
  const meanings = targets.length > 0 ? Object.fromEntries(targets) : undefined;
  const hasCopy = ({ combined }: LedgerState, copy: string): boolean => combined?.includes(copy) ?? false;
  const copies = [...new Set([before, now].flatMap(({ combined }) => combined ?? []))];
  const combined = copies.filter((copy) => hasCopy(hasCopy(now, copy) === hasCopy(after, copy) ? before : now, copy));
  return {
    ...now,
    uploadedTracking: now.uploadedTracking ?? (after.uploadedTracking ? undefined : before.uploadedTracking),
    combined: combined.length > 0 ? combined : undefined,
    pins: { ...before.pins, ...now.pins },
    meanings,
  };
}
