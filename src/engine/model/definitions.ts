import { ReviewMode } from "../../../gen/morph/v1/content_pb.js";
import type { Element } from "../../ooxml/element.js";
import { readNumbering } from "../wml/numbering/numbering.js";
import { restoreProperties } from "../wml/restore-properties.js";
import { readStyles } from "../wml/styles/styles.js";
import { trackedElementsIn } from "../wml/tracked-elements.js";
import { PROPERTY_CHANGES } from "../wml/vocabulary.js";
import { type Document, derived } from "./document.js";

/** The styles and lists that a view is read with. A document has those of its current view. */
export type StylesAndLists = Pick<Document, "styles" | "numbering">;

const originalDefinitionsOf = derived("definitions", (document): StylesAndLists => {
  const names = [document.partName("styles"), document.partName("numbering")];
  // Few files track a change to a definition, and searching the bytes costs far less than parsing them.
  if (!names.some((name) => document.pkg.mayHold(name, (bytes) => bytes.includes("PrChange")))) return document;
  const [stylesRoot, numberingRoot] = names.map((name) => withFormerProperties(document.pkg.read(name)));
  const styles = readStyles(stylesRoot);
  return { styles, numbering: readNumbering(numberingRoot, styles) };
});

function withFormerProperties(root: Element | undefined): Element | undefined {
  const copy = root?.clone();
  for (const tracked of copy ? trackedElementsIn(copy) : []) {
    if (PROPERTY_CHANGES.has(tracked.name)) restoreProperties(tracked);
  }
  return copy;
}

/** The original view has the definitions with their own pending changes rejected. */
export const stylesAndListsIn = (document: Document, mode: ReviewMode): StylesAndLists =>
  mode === ReviewMode.ORIGINAL ? originalDefinitionsOf(document) : document;
