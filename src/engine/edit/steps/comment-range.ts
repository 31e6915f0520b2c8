// Writes the markers that tie a comment to its text.
import { type Element, element } from "../../../ooxml/element.js";
import type { Document } from "../../model/document.js";
import type { Point } from "../../wml/point.js";
import { valued } from "../../wml/properties.js";

export function referenceRun(document: Document, reference: Element): Element {
  const style = document.styles.find("annotation reference", "character");
  return element("w:r", {}, [style && element("w:rPr", {}, [valued("w:rStyle", style.id)]), reference]);
}

/** Puts a comment's range between two points, and its reference after that. */
export function placeAnchor(document: Document, id: string, start: () => Point, end: () => Point): void {
  const put = ({ parent, before }: Point, ...elements: Element[]): void => {
    for (const each of elements) parent.insert(each, before);
  };
  const marker = (name: string): Element => element(name, { "w:id": id });
  put(start(), marker("w:commentRangeStart"));
  put(end(), marker("w:commentRangeEnd"), referenceRun(document, marker("w:commentReference")));
}
