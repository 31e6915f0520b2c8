import type { Element } from "../../src/ooxml/element.js";
import { parseEntry } from "../../src/ooxml/units.js";
import { newEntry } from "../../src/ooxml/zip/entry.js";
import { xmlPart } from "./docx.js";

/** The parsed root, such as `w:styles`, of a part with these children. */
export function parsedPart(root: string, children: string): Element {
  return parseEntry(newEntry("part.xml", Buffer.from(xmlPart(root, children))));
}
