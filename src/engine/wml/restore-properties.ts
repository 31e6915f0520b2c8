import type { Element } from "../../ooxml/element.js";
import { changeIn, currentProperties, setProperty, valued } from "./properties.js";
import { mergeRecordedIn } from "./table-geometry.js";
import { isTrackedElement, trackedElementsIn, type Verdict } from "./tracked-elements.js";
import { HEADER_REFERENCES } from "./vocabulary.js";

const OPTIONAL = new Set(["w:rPr", "w:pPr", "w:trPr", "w:tcPr", "w:tblPrEx"]);

/** Removes a record from its properties, with its copy among the old ones, and then properties that say nothing. */
export function removeRecord(record: Element): void {
  const holder = record.parent;
  record.remove();
  if (!holder) return;
  if (isTrackedElement(record) || record.name === "w:numPr") changeIn(holder)?.first?.child(record.name)?.remove();
  if (holder.name === "w:numPr")
    holder.parent?.child("w:pPrChange")?.first?.child("w:numPr")?.child(record.name)?.remove();
  if (!holder.first && OPTIONAL.has(holder.name)) removeRecord(holder);
}

/** Puts back the properties that a `w:rPrChange` or the like holds. Other tracked elements in the same place stay. */
export function restoreProperties(change: Element): void {
  const holder = change.parent as Element;
  const pendingNumbering = holder.child("w:numPr")?.child("w:ins");
  for (const property of currentProperties(holder)) property.remove();
  const leads = (child: Element): boolean =>
    HEADER_REFERENCES.has(child.name) || (holder.name === "w:rPr" && child !== change && isTrackedElement(child));
  const place = holder.children.find((child) => !leads(child));
  for (const property of currentProperties(change.first)) {
    if (property.child("w:ins")) {
      // The old numbering comes back with the live record of its insertion, in place of the record's copy.
      if (pendingNumbering) property.child("w:ins")?.replaceWith([pendingNumbering]);
      holder.insert(property, place);
      continue;
    }
    for (const copy of trackedElementsIn(property)) copy.remove();
    holder.insert(property, place);
  }
  removeRecord(change);
}

export function resolveCellMerge(change: Element, verdict: Verdict): void {
  const properties = change.parent as Element;
  const state = mergeRecordedIn(change, verdict === "accept" ? "w:vMerge" : "w:vMergeOrig");
  properties.child("w:vMerge")?.remove();
  if (state) setProperty(properties, valued("w:vMerge", state));
  removeRecord(change);
}
