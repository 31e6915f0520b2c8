// A typed reference is read against the numbering that it was written for. Where a write makes the file forget that
// numbering, the ledger remembers what the reference means.

import { ReferenceKind } from "../../../../gen/morph/v1/references_pb.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import type { Reference, Site } from "../../index/references/reference.js";
import { pinKeyOf, referencesIn } from "../../index/references/references.js";
import { Timeline } from "../../index/references/timeline.js";
import { typedLabelOf } from "../../text/cues.js";

const AROUND = 200;
const noted = new WeakMap<Transaction, Map<string, string>>();

const isTyped = ({ site, finding }: Reference): boolean =>
  site.kind !== ReferenceKind.FIELD && !site.bookmark && finding.status !== "external" && !finding.relatedSessionId;

/** Finds a reference again after its text was moved, or its pending changes were decided. */
function placeOf({ start, label, block: { text } }: Site): string {
  const body = typedLabelOf(text)?.textStart ?? 0;
  return `${start - body} ${label} ${text.slice(Math.max(body, start - AROUND), start + AROUND)}`;
}

/** Call this before moving text or deciding changes, as both hide when a reference was written. */
export function noteTargets(tx: Transaction): void {
  const timeline = new Timeline(tx.document);
  const { original, current } = timeline;
  const isRenumbered =
    original.clauses.length !== current.clauses.length ||
    original.clauses.some(({ id, key }, at) => current.clauses[at]?.id !== id || current.clauses[at]?.key !== key);
  if (!isRenumbered && !tx.document.ledger.pinnedTargets) return;
  const meanings = new Map<string, string>();
  for (const { site, finding } of referencesIn(timeline).filter(isTyped)) {
    const meant = finding.targetId ?? finding.meantId;
    if (!meant) continue;
    meanings.set(`${site.block.id} ${placeOf(site)}`, meant);
    meanings.set(placeOf(site), meant);
  }
  noted.set(tx, meanings);
}

export const hasNotedTargets = (tx: Transaction): boolean => noted.has(tx);

/** The references after a write, each with the meaning that it had before. */
export function pinTargets(tx: Transaction, timeline: Timeline): Reference[] {
  const { ledger } = tx.document;
  const circumstances = { revision: Number(tx.call.nextRevision) };
  const references = referencesIn(timeline, circumstances);
  const earlier = noted.get(tx);
  const meanings: Record<string, string> = {};
  // The wording by which a moved clause is known again may be edited later.
  for (const { meantId, targetId } of references.map(({ finding }) => finding)) {
    if (meantId && targetId && meantId !== targetId) meanings[meantId] = targetId;
  }
  let isCorrected = false;
  for (const { site, finding } of references.filter(isTyped)) {
    const was = earlier && (earlier.get(`${site.block.id} ${placeOf(site)}`) ?? earlier.get(placeOf(site)));
    const now = was && (timeline.clauseNow(was)?.id ?? was);
    const found = finding.targetId ?? finding.meantId;
    const differs = now !== undefined && now !== found;
    const isOutdated = site.writtenIn !== undefined && finding.status !== "sound";
    const meant = now ?? found;
    if (meant && (differs || isOutdated || ledger.pinnedTargets?.[pinKeyOf(site)])) meanings[pinKeyOf(site)] = meant;
    isCorrected ||= differs;
  }
  ledger.pinnedTargets = Object.keys(meanings).length > 0 ? meanings : undefined;
  return isCorrected ? referencesIn(timeline, circumstances) : references;
}
