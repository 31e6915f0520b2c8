import type { Element } from "../../ooxml/element.js";
import type { Part } from "../../ooxml/part.js";
import { grouped } from "../text/grouped.js";
import { holdsNotes, noteKeyOf, notePartKindOf } from "../wml/notes.js";
import { type Document, derived } from "./document.js";
import type { Block } from "./records.js";

/** The footnotes and endnotes, with the lines that stand above them. */
export const allNotesIn = ({ stories }: Document): Element[] =>
  stories.flatMap(({ part: { root } }) => (holdsNotes(root) ? root.children : []));

/** By `noteKeyOf`, with those added since the last flush. */
export const readNotes = (document: Document): ReadonlyMap<string, Element> =>
  new Map(allNotesIn(document).map((note) => [noteKeyOf(note), note]));

export const notesOf = derived("xml", readNotes);

/** Finds the note that a reference cites. */
export function notesIn(document: Document): (reference: Element) => Element | undefined {
  const notes = notesOf(document);
  return (reference) => notes.get(noteKeyOf(reference));
}

/** The part that holds a note, given the note or a reference to it. */
export const notePartOf = ({ stories }: Document, note: Element): Part | undefined =>
  stories.find(({ part }) => part.root.name === `w:${notePartKindOf(note)}`)?.part;

const blocksByNote = derived("xml", ({ blocks }) =>
  grouped(blocks, ({ flow, first }) => (flow.noteId === undefined ? "" : noteKeyOf(first.unit))),
);

/** The current blocks of the note that a reference cites. */
export const blocksOfNote = (document: Document, reference: Element): readonly Block[] =>
  blocksByNote(document).get(noteKeyOf(reference)) ?? [];
