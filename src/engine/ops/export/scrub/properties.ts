import type { Element } from "../../../../ooxml/element.js";
import { rewriteXml } from "../../../../ooxml/xml/rewriter.js";
import type { ScrubReport } from "./report.js";

/** The properties that stay, each with the form that its text must have. */
const KEPT_PROPERTIES: ReadonlyMap<string, RegExp> = new Map([
  ["dc:title", /^/],
  ["dc:subject", /^/],
  ["dc:language", /^[a-z]{2,3}(-\w{1,8})*$/],
  // Other editors lay a file out by the program that made it.
  ["ep:Application", /^(Microsoft [A-Za-z ]+|LibreOffice\S*( LibreOffice_project\S*)?)$/],
  ["ep:AppVersion", /^[\d.]+$/],
  ["ep:DocSecurity", /^\d+$/],
]);

/** The XML of the core or extended properties that may go out. */
export function scrubProperties(root: Element, { removed, kept }: ScrubReport): Buffer {
  for (const property of root.children) {
    if (property.first || !KEPT_PROPERTIES.get(property.name)?.test(property.text)) {
      removed.add("properties");
      property.remove();
    } else if (/^dc:(title|subject)$/.test(property.name) && property.text) kept.add("the title and subject");
  }
  for (const element of [root, ...root.children]) for (const name in element.attributes()) element.set(name, undefined);
  return rewriteXml(root.first ? root : root.setText(""));
}
