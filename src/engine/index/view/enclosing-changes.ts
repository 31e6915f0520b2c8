import type { Element } from "../../../ooxml/element.js";
import type { Document } from "../../model/document.js";
import type { Paragraph } from "../../model/records.js";
import { remembered } from "../../model/remembered.js";
import type { StoryPart } from "../../model/stories.js";
import { isInsertionOrDeletion } from "../../wml/vocabulary.js";
import { changesIn, viewChangeOf } from "./view-changes.js";
import type { ViewChange } from "./view-types.js";

/** The changes to what a paragraph lies in, which a redline shows on it. */
export interface EnclosingChanges {
  /** The changes to each cell around it and to that cell's row, the outermost first. */
  readonly cellChanges: readonly (readonly ViewChange[])[];
  /** The changes that insert or delete the text boxes around it. */
  readonly boxChanges: readonly ViewChange[];
}

/** Gives nothing for a paragraph whose unit holds no tracked element, and then parses no XML. */
export type EnclosingChangesOf = (paragraph: Paragraph) => EnclosingChanges | undefined;

const readEnclosingChanges = remembered((document, paragraph): EnclosingChanges => {
  const cellChanges: ViewChange[][] = [];
  const boxChanges: ViewChange[] = [];
  for (let above = document.elementOf(paragraph).parent; above; above = above.parent) {
    if (isInsertionOrDeletion(above)) boxChanges.unshift(viewChangeOf(document, above));
    if (above.name !== "w:tc") continue;
    cellChanges.unshift(changesIn(document, above.ancestor("w:tr")?.child("w:trPr"), above.child("w:tcPr")));
  }
  return { cellChanges, boxChanges };
});

/** The units of these parts that hold any tracked element. */
export function trackedUnitsOf(parts: readonly StoryPart[]): Set<Element> {
  return new Set(
    parts.flatMap((part) => part.units().flatMap(([unit, index]) => (index.hasTrackedElements ? unit : []))),
  );
}

export function enclosingChangesIn(document: Document): EnclosingChangesOf {
  const trackedUnits = trackedUnitsOf(document.stories);
  return (paragraph) => (trackedUnits.has(paragraph.unit) ? readEnclosingChanges(document, paragraph) : undefined);
}
