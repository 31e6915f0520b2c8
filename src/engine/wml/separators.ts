// A hidden paragraph mark ends a paragraph's style but not its line: Word runs the next paragraph in after it. Such a
// mark is a separator. A `w:specVanish` always makes one (ECMA-376 17.3.2.36), and `w:vanish` does after shown text,
// whether the mark states it or its character style does.

import type { Element } from "../../ooxml/element.js";
import { type Atom, atomsOf } from "./atoms.js";
import { partRootOf } from "./discards.js";
import { hidesText } from "./hidden.js";
import { markPropertiesOf, setProperty, valued } from "./properties.js";
import { isOn } from "./styles/style-definitions.js";
import type { Styles } from "./styles/styles.js";
import { sectionBreakOf } from "./vocabulary.js";

const HIDING_PROPERTIES = ["w:vanish", "w:specVanish"];

const stylesByRoot = new WeakMap<Element, () => Styles | undefined>();

/** Tells the paragraphs below a part's root of their styles. `styles` may give nothing if no style hides text. */
export function inheritHiding(root: Element, styles: () => Styles | undefined): void {
  stylesByRoot.set(root, styles);
}

/** Whether a `w:rPr` in a paragraph hides its run or mark. */
function hides(properties: Element | undefined, paragraph: Element): boolean {
  return hidesText(properties, () =>
    stylesByRoot
      .get(partRootOf(paragraph))?.()
      ?.textFormat(paragraph.peek("w:pPr")?.value("w:pStyle"), properties?.value("w:rStyle")),
  );
}

/** Whether a paragraph runs into the next. `mark` is the `w:rPr` of its mark, if not the current one. */
export function runsOn(paragraph: Element, mark = paragraph.peek("w:pPr")?.child("w:rPr")): boolean {
  if (!mark) return false;
  const isShown = ({ text, run }: Atom): boolean => text !== "" && !hides(run.child("w:rPr"), paragraph);
  // Styles are read only for the few marks that may need them.
  const isHidden = (mark.child("w:vanish") ?? mark.child("w:rStyle")) !== undefined && hides(mark, paragraph);
  const isSeparator = isOn(mark.child("w:specVanish")) || (isHidden && atomsOf(paragraph).some(isShown));
  return isSeparator && !sectionBreakOf(paragraph);
}

/** Makes the `w:rPr` of a paragraph's mark, or a copy of it, end its line. */
export function showMark(mark: Element | undefined, paragraph: Element): void {
  for (const name of HIDING_PROPERTIES) mark?.child(name)?.remove();
  const style = mark?.child("w:rStyle");
  if (style && hides(mark, paragraph)) style.remove();
}

/** Makes a paragraph's mark a style separator, as Word writes one. */
export function endInSeparator(paragraph: Element): void {
  for (const name of HIDING_PROPERTIES) setProperty(markPropertiesOf(paragraph), valued(name));
}
