import type { Element } from "../../../ooxml/element.js";
import { derived } from "../../model/document.js";

/** The text of those in the current view. */
export const noteTextsOf = derived("xml", ({ blocks }): ReadonlyMap<Element | undefined, string> => {
  const texts = new Map<Element, string>();
  for (const { flow, first, text } of blocks)
    if (flow.noteId) texts.set(first.unit, `${texts.get(first.unit) ?? ""}${text}\n`);
  return texts;
});
