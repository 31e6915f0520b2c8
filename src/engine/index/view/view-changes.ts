import { ChangeType } from "../../../../gen/morph/v1/changes_pb.js";
import type { Element } from "../../../ooxml/element.js";
import type { Document } from "../../model/document.js";
import { nameIn } from "../../text/signature.js";
import { authorOf, type Effect, effectOf, isMove } from "../../wml/tracked-elements.js";
import { TRACKED_ELEMENTS } from "../../wml/vocabulary.js";
import { changeIdOf } from "../changes/tracked-spans.js";
import type { ViewChange } from "./view-types.js";

const TYPES: Record<Effect, ChangeType> = {
  insert: ChangeType.INSERT,
  delete: ChangeType.DELETE,
  format: ChangeType.FORMAT,
};

export function viewChangeOf(document: Document, tracked: Element): ViewChange {
  return {
    id: changeIdOf(document.ledger, tracked),
    type: TYPES[effectOf(tracked)],
    isMove: isMove(tracked),
    author: nameIn(authorOf(tracked)),
  };
}

/** The changes recorded directly in sets of properties, such as a row's `w:trPr`. */
export function changesIn(document: Document, ...properties: (Element | undefined)[]): ViewChange[] {
  const changes: ViewChange[] = [];
  for (const parent of properties) {
    for (let child = parent?.first; child; child = child.next) {
      if (TRACKED_ELEMENTS.has(child.name)) changes.push(viewChangeOf(document, child));
    }
  }
  return changes;
}
