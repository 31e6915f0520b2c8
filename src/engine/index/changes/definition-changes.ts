import type { Element } from "../../../ooxml/element.js";
import type { Document } from "../../model/document.js";
import { authorOf, isRangeEnd } from "../../wml/tracked-elements.js";
import { localNameOf, TRACKED_ELEMENTS, TRACKED_RANGES } from "../../wml/vocabulary.js";

/** The kinds of part that hold no story and may still hold tracked elements. */
const KINDS = ["styles", "stylesWithEffects", "numbering", "glossaryDocument"];

const TRACKED_TAG = new RegExp(
  `[<:](?:${[...TRACKED_ELEMENTS, ...TRACKED_RANGES].map((name) => localNameOf({ name })).join("|")})[\\s/>]`,
);

export function definitionParts(document: Document): string[] {
  return KINDS.flatMap((kind) => document.links(kind).map(({ target }) => target));
}

/** Those that may hold a tracked element. Few do. */
export const trackedDefinitionParts = (document: Document): string[] =>
  definitionParts(document).filter((name) =>
    document.pkg.mayHold(name, (bytes) => TRACKED_TAG.test(bytes.toString("latin1"))),
  );

/** The style, list or building block that a tracked element in such a part belongs to. */
export function definitionOf(tracked: Element): string {
  for (let owner = tracked.parent; owner; owner = owner.parent) {
    if (owner.name === "w:style") return `style-${owner.attribute("w:styleId")}`;
    if (owner.name === "w:abstractNum") return `list-${owner.attribute("w:abstractNumId")}`;
    if (owner.name === "w:num") return `numbering-${owner.attribute("w:numId")}`;
    if (owner.name === "w:docPart") return `block-${owner.child("w:docPartPr")?.value("w:name")}`;
  }
  return "defaults";
}

/**
 * One author's tracked elements in one definition are one change. Their `w:id` may repeat a story's, so it is not
 * used.
 */
export function definitionChangeId(tracked: Element): string {
  const author = isRangeEnd(tracked) ? "" : authorOf(tracked);
  return `tc-${definitionOf(tracked)}-${author}`.replace(/[^\p{L}\p{N}-]+/gu, "_");
}
