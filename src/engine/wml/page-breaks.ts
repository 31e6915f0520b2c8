import { type Element, element } from "../../ooxml/element.js";
import { setProperty, valued } from "./properties.js";
import { isOn } from "./styles/style-definitions.js";
import type { Styles } from "./styles/styles.js";

export const newPageBreak = (): Element => element("w:br", { "w:type": "page" });

export const isPageBreak = (node: Element): boolean => node.name === "w:br" && node.attribute("w:type") === "page";

export const breaksPageOrColumn = (node: Element): boolean =>
  node.name === "w:br" && /^(page|column)$/.test(node.attribute("w:type") ?? "");

const styleBreaksPage = (styles: Styles, properties: Element | undefined): boolean =>
  styles.paragraphStyle(properties?.value("w:pStyle")).pageBreakBefore ?? false;

/** Whether a paragraph with these properties starts a page, by its own word or its style's. */
export function hasPageBreakBefore(styles: Styles, properties: Element | undefined): boolean {
  const own = properties?.child("w:pageBreakBefore");
  return own ? isOn(own) : styleBreaksPage(styles, properties);
}

export function setPageBreakBefore(styles: Styles, properties: Element, isWanted: boolean): void {
  if (hasPageBreakBefore(styles, properties) === isWanted) return;
  if (styleBreaksPage(styles, properties) === isWanted) properties.child("w:pageBreakBefore")?.remove();
  else setProperty(properties, valued("w:pageBreakBefore", isWanted ? undefined : 0));
}
