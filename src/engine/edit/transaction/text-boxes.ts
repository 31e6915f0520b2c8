import type { Element } from "../../../ooxml/element.js";
import { outermost, TRACKED_RANGES } from "../../wml/vocabulary.js";
import type { Transaction } from "./transaction.js";

/** Word stores a text box twice. Edits go to the modern copy, and this repeats them in the fallback. */
export function mirrorTextBoxes(tx: Transaction, changed: Element): void {
  for (let child = changed.firstChild; child; child = child.next) if (child.dirty) mirrorTextBoxes(tx, child);
  const [choice, fallback] =
    changed.name === "mc:AlternateContent" ? [changed.child("mc:Choice"), changed.child("mc:Fallback")] : [];
  if (!choice?.dirty || !fallback || !choice.source) return;
  const twins = outermost(fallback, ["w:txbxContent"]);
  outermost(choice, ["w:txbxContent"]).forEach((box, i) => {
    const twin = twins[i];
    if (!box.dirty || !twin) return;
    const copy = tx.renumber(box.clone());
    // A move's name may stand only once.
    for (const marker of copy.descendants(({ name }) => TRACKED_RANGES.has(name))) marker.remove();
    twin.replaceWith([copy]);
  });
}
