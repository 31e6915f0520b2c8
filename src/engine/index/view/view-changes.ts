import { ChangeType } from "../../../../gen/morph/v1/changes_pb.js";
import { ReviewMode } from "../../../../gen/morph/v1/content_pb.js";
import type { Element } from "../../../ooxml/element.js";
import type { Document } from "../../model/document.js";
import { isDeletion, isInsertion, TRACKED_ELEMENTS } from "../../wml/vocabulary.js";
import { changeIdOf } from "../changes/tracked-spans.js";
import type { ViewChange } from "./view-types.js";

function typeOf(revision: Element): ChangeType {
  if (isInsertion(revision) || revision.name === "w:cellIns") return ChangeType.INSERT;
  return isDeletion(revision) || revision.name === "w:cellDel" ? ChangeType.DELETE : ChangeType.FORMAT;
}

export function describeRevision(document: Document, revision: Element): ViewChange {
  return {
    id: changeIdOf(document.ledger, revision),
    type: typeOf(revision),
    isMove: revision.name.startsWith("w:move"),
    author: revision.attribute("w:author") ?? "",
  };
}

/** The changes recorded directly in sets of properties, such as a row's `w:trPr`. */
export function changesIn(document: Document, ...properties: (Element | undefined)[]): ViewChange[] {
  const changes: ViewChange[] = [];
  for (const parent of properties) {
    for (let child = parent?.first; child; child = child.next) {
      if (TRACKED_ELEMENTS.has(child.name)) changes.push(describeRevision(document, child));
    }
  }
  return changes;
}

/** Whether a view leaves out what these changes were made to. */
export function isHidden(changes: readonly ViewChange[], mode: ReviewMode): boolean {
  if (mode === ReviewMode.REDLINE) return false;
  const hiding = mode === ReviewMode.ORIGINAL ? ChangeType.INSERT : ChangeType.DELETE;
  return changes.some(({ type }) => type === hiding);
}

/** A run's or paragraph's properties as a view has them. */
export function propertiesInView(owner: Element, name: "w:rPr" | "w:pPr", mode: ReviewMode): Element | undefined {
  const current = owner.child(name);
  const record = mode === ReviewMode.ORIGINAL ? current?.child(`${name}Change`) : undefined;
  return record ? record.child(name) : current;
}
