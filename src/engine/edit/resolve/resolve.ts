import type { Element } from "../../../ooxml/element.js";
import { changeNamed, changesOf, elementsOf, type PendingChange } from "../../index/changes/changes.js";
import type { Document } from "../../model/document.js";
import { Discards } from "../../wml/discards.js";
import { removeRecord, resolveCellMerge, restoreProperties } from "../../wml/restore-properties.js";
import {
  controlAfter,
  effectOf,
  isMove,
  isOnParagraphMark,
  isRangeEnd,
  removes,
  trackedElementsIn,
  type Verdict,
} from "../../wml/tracked-elements.js";
import { isDeletion, PROPERTY_CHANGES, TRACKED_RANGES } from "../../wml/vocabulary.js";
import { removeUnusedLinks } from "../steps/unused-links.js";
import type { Transaction } from "../transaction/transaction.js";
import { carryAnchors, settleBookmarks, settleComments, watchBookmarks } from "./carry-anchors.js";
import { removeUncitedNotes, watchFields } from "./leftovers.js";
import { mergeParagraphs } from "./merge-paragraphs.js";
import { removeRowsAndCells, watchGrids } from "./table-shape.js";

/** Makes the changes that a transaction has just committed part of the text. The caller commits again. */
export function acceptChanges(tx: Transaction, changeIds: readonly string[]): void {
  const changes = changeIds.flatMap((id) => changeNamed(tx.document, id) ?? []);
  for (const warning of resolveChanges(tx.document, changes, "accept")) tx.warn(warning);
}

/** Accepts or rejects changes in the live XML, and returns warnings. The caller commits. */
export function resolveChanges(document: Document, changes: readonly PendingChange[], verdict: Verdict): string[] {
  const elements = elementsOf(document, changes);
  carryAnchors(
    [...elements].filter(([revision]) => isMove(revision)),
    verdict,
  );
  return resolveTrackedElements(document, [...elements.keys()], verdict);
}

/** The same for every change, and for the revisions that only a text box's fallback has. */
export function resolveAll(document: Document, verdict: Verdict): string[] {
  const units = document.stories.flatMap((story) => story.units()).filter(([, index]) => index.hasTrackedElements);
  const warnings = resolveChanges(document, changesOf(document), verdict);
  const copies = units.flatMap(([unit]) => (unit.parent ? trackedElementsIn(unit) : []));
  return [...warnings, ...resolveTrackedElements(document, copies, verdict)];
}

export function resolveTrackedElements(document: Document, revisions: readonly Element[], verdict: Verdict): string[] {
  const doomed = new Set(
    revisions.flatMap((revision) => (removes(revision, verdict) && trackedNodeOf(revision)) || []),
  );
  const content = [...doomed].filter(({ name }) => name !== "w:p");
  const discards = new Discards();
  const fitGrids = watchGrids(document, revisions);
  const mendFields = watchFields(content);
  const bookmarks = watchBookmarks([...doomed]);
  const merging = new Map<Element, boolean>();
  for (const revision of revisions) {
    if (isOnParagraphMark(revision) && removes(revision, verdict))
      merging.set(trackedNodeOf(revision) as Element, effectOf(revision) === "insert");
    resolveTrackedElement(revision, verdict, discards);
  }
  removeRowsAndCells(document, content, verdict, discards);
  fitGrids();
  mendFields();
  mergeParagraphs(document, merging, discards);
  removeUncitedNotes(document, discards);
  settleComments(document, discards);
  removeUnusedLinks(document, discards);
  return settleBookmarks(document, bookmarks, discards);
}

/** What an insertion or deletion is of: a paragraph's mark, a row, a cell, or the wrapper's own content. */
export function trackedNodeOf(revision: Element): Element | undefined {
  if (isOnParagraphMark(revision)) return revision.ancestor("w:p");
  const holder = revision.parent;
  if (holder?.name === "w:trPr" || holder?.name === "w:tcPr") return holder.parent;
  return TRACKED_RANGES.has(revision.name) || holder?.name.endsWith("Pr") ? undefined : revision;
}

function resolveTrackedElement(revision: Element, verdict: Verdict, discards: Discards): void {
  const holder = revision.parent;
  const isRemoval = removes(revision, verdict);
  if (!holder) return;
  if (revision.name === "w:cellMerge") resolveCellMerge(revision, verdict);
  else if (PROPERTY_CHANGES.has(revision.name) && verdict === "reject") restoreProperties(revision);
  else if (TRACKED_RANGES.has(revision.name)) resolveRange(revision, isRemoval);
  else if (holder.name === "w:numPr" && isRemoval) removeRecord(holder);
  else if (holder.name === "m:ctrlPr" && isRemoval) discards.discardEquationPart(revision);
  else if (effectOf(revision) === "format" || /^w:\w+Pr$/.test(holder.name)) removeRecord(revision);
  else if (isRemoval) discards.discard(revision);
  else {
    if (isDeletion(revision)) unstrike(revision);
    revision.replaceWith(revision.children);
  }
}

/** A control whose insertion is rejected or whose deletion is accepted leaves its content behind. */
function resolveRange(marker: Element, isRemoval: boolean): void {
  const control = isRemoval && marker.name.startsWith("w:customXml") && !isRangeEnd(marker) && controlAfter(marker);
  if (control) {
    const content = (control.child("w:sdtContent") ?? control).children;
    control.replaceWith(content.filter(({ name }) => !name.endsWith("Pr")));
  }
  marker.remove();
}

/** Makes deleted text and field code ordinary again. A text box's paragraphs have revisions of their own. */
export function unstrike(parent: Element): void {
  for (let child = parent.first; child; child = child.next) {
    if (child.name === "w:delText") child.rename("w:t");
    else if (child.name === "w:delInstrText") child.rename("w:instrText");
    else if (child.name !== "w:txbxContent" && child.name !== "w:del") unstrike(child);
  }
}
