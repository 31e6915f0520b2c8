// A hidden paragraph mark ends a paragraph's style but not its line: Word runs the next paragraph in after it. Such a
// mark is a separator. A `w:specVanish` always makes one (ECMA-376 17.3.2.36), and `w:vanish` does after shown text.

import type { Element } from "../../ooxml/element.js";
import { type Atom, atomsOf } from "./atoms.js";
import { propertiesOf, setProperty, valued } from "./properties.js";
import { isOn } from "./styles/style-definitions.js";
import { paragraphMarkOf } from "./vocabulary.js";

const HIDING_PROPERTIES = ["w:vanish", "w:specVanish"];

/** Whether a paragraph runs into the next. `mark` is the `w:rPr` of its mark, if not the current one. */
export function runsOn(paragraph: Element, mark = paragraphMarkOf(paragraph)): boolean {
  if (!mark) return false;
  const isShown = ({ text, run }: Atom): boolean => text !== "" && !isOn(run.child("w:rPr")?.child("w:vanish"));
  const isSeparator =
    isOn(mark.child("w:specVanish")) || (isOn(mark.child("w:vanish")) && atomsOf(paragraph).some(isShown));
  return isSeparator && !paragraph.child("w:pPr")?.child("w:sectPr");
}

/** Makes a mark, given by its `w:rPr`, end its line. */
export function showMark(mark: Element | undefined): void {
  for (const name of HIDING_PROPERTIES) mark?.child(name)?.remove();
}

/** Makes a paragraph's mark a style separator, as Word writes one. */
export function endInSeparator(paragraph: Element): void {
  for (const name of HIDING_PROPERTIES) setProperty(propertiesOf(propertiesOf(paragraph), "w:rPr"), valued(name));
}
