import type { Element } from "../../../ooxml/element.js";
import { changeNamed, changesOf, elementsOf, type PendingChange } from "../../index/changes/changes.js";
import type { Document } from "../../model/document.js";
import { unwrapTracked } from "../../wml/deleted-text.js";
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
import { isProperties, PROPERTY_CHANGES, TRACKED_RANGES } from "../../wml/vocabulary.js";
import { prepareControlState } from "../steps/control-state.js";
import { removeUnusedLinks } from "../steps/unused-links.js";
import type { Transaction } from "../transaction/transaction.js";
import { carryAnchors } from "./carry-anchors.js";
import { bookmarksAtRisk, removeEmptiedBookmarks, repairCommentAnchors } from "./emptied-ranges.js";
import { foldTwins } from "./fold-twins.js";
import { prepareFieldRepair, removeUncitedNotes } from "./leftovers.js";
import { mergeParagraphs } from "./merge-paragraphs.js";
import { prepareGridRepair, removeRowsAndCells } from "./table-shape.js";

/** Makes the changes that a transaction has just flushed part of the text. The caller flushes again. */
export function acceptChanges(tx: Transaction, changeIds: readonly string[]): void {
  const changes = changeIds.flatMap((id) => changeNamed(tx.document, id) ?? []);
  for (const warning of resolveChanges(tx.document, changes, "accept")) tx.warn(warning);
}

/** Accepts or rejects changes in the live XML, and returns warnings. The caller flushes. */
export function resolveChanges(document: Document, changes: readonly PendingChange[], verdict: Verdict): string[] {
  const elements = elementsOf(document, changes);
  foldTwins(document, [...elements.keys()], verdict);
  carryAnchors(
    [...elements].filter(([tracked]) => isMove(tracked)),
    verdict,
  );
  return resolveTrackedElements(document, [...elements.keys()], verdict);
}

/** The same for every change, and for the tracked elements that only a text box's fallback has. */
export function resolveAll(document: Document, verdict: Verdict): string[] {
  const units = document.stories.flatMap((story) => story.units()).filter(([, index]) => index.hasTrackedElements);
  const warnings = resolveChanges(document, changesOf(document), verdict);
  const copies = units.flatMap(([unit]) => (unit.parent ? trackedElementsIn(unit) : []));
  return [...warnings, ...resolveTrackedElements(document, copies, verdict)];
}

export function resolveTrackedElements(
  document: Document,
  trackedElements: readonly Element[],
  verdict: Verdict,
): string[] {
  const removed = new Set(
    trackedElements.flatMap((tracked) => (removes(tracked, verdict) && trackedNodeOf(tracked)) || []),
  );
  const content = [...removed].filter(({ name }) => name !== "w:p");
  const discards = new Discards();
  const fitGrids = prepareGridRepair(document, trackedElements);
  const repairFields = prepareFieldRepair(content);
  const bookmarks = bookmarksAtRisk([...removed]);
  const controls = new Set(trackedElements.flatMap((tracked) => tracked.ancestor("w:sdt") ?? []));
  const settleControls = [...controls].map((control) => prepareControlState(document, control));
  const merging = new Map<Element, boolean>();
  for (const tracked of trackedElements) {
    if (isOnParagraphMark(tracked) && removes(tracked, verdict))
      merging.set(trackedNodeOf(tracked) as Element, effectOf(tracked) === "insert");
    resolveTrackedElement(tracked, verdict, discards);
  }
  removeRowsAndCells(document, content, verdict, discards);
  fitGrids();
  repairFields();
  mergeParagraphs(document, merging, discards);
  for (const settle of settleControls) settle();
  removeUncitedNotes(document, discards);
  repairCommentAnchors(document, discards);
  removeUnusedLinks(document, discards);
  return removeEmptiedBookmarks(document, bookmarks, discards);
}

/**
 * The element that an insertion or deletion applies to: a paragraph for its paragraph mark, a row, a cell, or the
 * wrapper itself.
 */
export function trackedNodeOf(tracked: Element): Element | undefined {
  if (isOnParagraphMark(tracked)) return tracked.ancestor("w:p");
  const holder = tracked.parent;
  if (holder?.name === "w:trPr" || holder?.name === "w:tcPr")
    return `${holder.parent?.name}Pr` === holder.name ? holder.parent : undefined;
  return TRACKED_RANGES.has(tracked.name) || (holder && isProperties(holder)) ? undefined : tracked;
}

function resolveTrackedElement(tracked: Element, verdict: Verdict, discards: Discards): void {
  const holder = tracked.parent;
  const isRemoval = removes(tracked, verdict);
  if (!holder) return;
  if (tracked.name === "w:cellMerge") resolveCellMerge(tracked, verdict);
  else if (PROPERTY_CHANGES.has(tracked.name) && verdict === "reject") restoreProperties(tracked);
  else if (TRACKED_RANGES.has(tracked.name)) resolveRange(tracked, isRemoval);
  else if (holder.name === "w:numPr" && isRemoval) removeRecord(holder);
  else if (holder.name === "m:ctrlPr" && isRemoval) discards.discardEquationPart(tracked);
  else if (effectOf(tracked) === "format" || /^w:\w+Pr$/.test(holder.name)) removeRecord(tracked);
  else if (isRemoval) discards.discard(tracked);
  else unwrapTracked(tracked);
}

/** A control whose insertion is rejected or whose deletion is accepted leaves its content behind. */
function resolveRange(marker: Element, isRemoval: boolean): void {
  const control = isRemoval && marker.name.startsWith("w:customXml") && !isRangeEnd(marker) && controlAfter(marker);
  if (control) {
    const content = (control.child("w:sdtContent") ?? control).children;
    control.replaceWith(content.filter((each) => !isProperties(each)));
  }
  marker.remove();
}
