import { type Element, element } from "../../../ooxml/element.js";
import type { Document } from "../../model/document.js";
import { readOwnProperties } from "../../model/indexer.js";
import { setProperty } from "../../wml/properties.js";
import { type Indents, readIndents } from "../../wml/styles/style-definitions.js";

/** One step of indentation, in twentieths of a point. */
export const INDENT = 720;

/** Where a paragraph's lines start, and how far its first hangs out, by its own properties, its list and its style. */
export function indentsOf(document: Document, properties: Element): Required<Indents> {
  const own = readOwnProperties(properties);
  const ofList = document.numbering.levelOf(own)?.definition.indents;
  const ofStyle = document.styles.paragraphStyle(own.styleId).indents;
  const inherited = own.numId === undefined ? { ...ofList, ...ofStyle } : { ...ofStyle, ...ofList };
  return { left: 0, hanging: 0, ...inherited, ...readIndents(properties.child("w:ind")) };
}

export function setIndents(document: Document, properties: Element, left: number, hanging: number): void {
  const now = indentsOf(document, properties);
  if (now.left === left && now.hanging === hanging) return;
  setProperty(properties, newIndent(document, left, hanging));
}

export function newIndent({ main }: Document, left: number, hanging: number): Element {
  const first = hanging > 0 ? { "w:hanging": String(hanging) } : { "w:firstLine": String(-hanging) };
  return element("w:ind", { [main.isStrict ? "w:start" : "w:left"]: String(left), ...first });
}
