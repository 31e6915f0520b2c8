import type { Element } from "../../../ooxml/element.js";
import type { Document } from "../../model/document.js";
import { authorOf, isRangeEnd } from "../../wml/tracked-elements.js";

/** The kinds of part that hold no story and may still hold tracked elements. */
const KINDS = ["styles", "stylesWithEffects", "numbering", "glossaryDocument"];

export function definitionParts(document: Document): string[] {
  return KINDS.flatMap((kind) => document.links(kind).map(({ target }) => target));
}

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
