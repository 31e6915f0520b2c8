// Writes and removes the mark of an internal comment. A comment's text has no tracked form.

import { type Element, element } from "../../../ooxml/element.js";
import { INTERNAL_MARK, marksIn, startsWithMark } from "../../index/comments/internal-mark.js";
import { replaceAcross } from "../../text/replace-across.js";
import { atomsOf, currentText } from "../../wml/atoms.js";
import { isTextElement, withText } from "../../wml/characters.js";
import { removeFromRun } from "../../wml/discards.js";

export const markRun = (): Element =>
  element("w:r", {}, [element("w:rPr", {}, [element("w:b")]), withText(element("w:t"), INTERNAL_MARK)]);

/** Starts a `w:comment` with the mark, unless it does already. */
export function addMark(unit: Element): void {
  const [paragraph] = unit.descendants("w:p");
  if (!paragraph || startsWithMark(currentText(atomsOf(paragraph)))) return;
  const isLead = (child: Element): boolean =>
    child.name === "w:pPr" || (child.child("w:annotationRef") !== undefined && currentText(atomsOf(child)) === "");
  paragraph.insert(
    markRun(),
    paragraph.children.find((child) => !isLead(child)),
  );
}

/** Takes every mark out of a `w:comment`, however it is cut into runs. */
export function removeMarks(unit: Element): void {
  for (const paragraph of unit.descendants("w:p")) {
    const atoms = atomsOf(paragraph).filter(({ deletion, text }) => !deletion && text !== "");
    const kept = replaceAcross(
      atoms.map(({ text }) => text),
      marksIn,
      "",
    );
    for (const [at, { text, node }] of atoms.entries()) {
      const rest = kept[at];
      if (rest === text) continue;
      if (rest && isTextElement(node)) withText(node, rest);
      else removeFromRun(node);
    }
  }
}
