import type { Element } from "../../../ooxml/element.js";
import { type Document, derived } from "../../model/document.js";
import { noteKeyOf } from "../../wml/notes.js";

/** The footnotes and endnotes, by `noteKeyOf`. */
export const notesOf = derived("xml", ({ stories }): ReadonlyMap<string, Element> => {
  const roots = stories.map(({ part }) => part.root).filter(({ name }) => name.endsWith("notes"));
  return new Map(roots.flatMap(({ children }) => children.map((note) => [noteKeyOf(note), note] as const)));
});

/** The text of those in the current view. */
export const noteTextsOf = derived("xml", ({ blocks }): ReadonlyMap<Element | undefined, string> => {
  const texts = new Map<Element, string>();
  for (const { flow, first, text } of blocks)
    if (flow.noteId) texts.set(first.unit, `${texts.get(first.unit) ?? ""}${text}\n`);
  return texts;
});

/** Finds the note that a reference cites. */
export function notesIn(document: Document): (reference: Element) => Element | undefined {
  const notes = notesOf(document);
  return (reference) => notes.get(noteKeyOf(reference));
}
