// Deleted text and field code have element names of their own. Moved text does not.

import type { Element } from "../../ooxml/element.js";
import { setProperty } from "./properties.js";
import { isDeletion } from "./vocabulary.js";

const DELETED_NAMES = new Map([
  ["w:t", "w:delText"],
  ["w:instrText", "w:delInstrText"],
]);
const ORDINARY_NAMES = new Map([...DELETED_NAMES].map(([ordinary, deleted]) => [deleted, ordinary]));

/** A text box's paragraphs, and a deletion further in, have tracked elements of their own. */
function renameIn(parent: Element, names: ReadonlyMap<string, string>): void {
  for (let child = parent.first; child; child = child.next) {
    const name = names.get(child.name);
    if (name) child.rename(name);
    else if (child.name !== "w:txbxContent" && child.name !== "w:del") renameIn(child, names);
  }
}

/** Gives the text in a run or an equation the names that it has when deleted. */
export const renameAsDeleted = (parent: Element): void => renameIn(parent, DELETED_NAMES);

/** Makes the text in a deletion ordinary again. */
export const unstrike = (deletion: Element): void => renameIn(deletion, ORDINARY_NAMES);

/** Leaves what an insertion or a deletion holds in its place, as ordinary content. */
export function unwrapTracked(tracked: Element): void {
  if (isDeletion(tracked)) unstrike(tracked);
  tracked.replaceWith(tracked.children);
}

/** Makes a half of a move a plain insertion or deletion. */
export function unmove(tracked: Element): void {
  tracked.rename(isDeletion(tracked) ? "w:del" : "w:ins");
  if (tracked.parent?.name === "w:rPr") setProperty(tracked.parent, tracked);
  else if (tracked.name === "w:del") renameAsDeleted(tracked);
}
