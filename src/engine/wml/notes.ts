// Footnotes and endnotes.

import type { Element } from "../../ooxml/element.js";
import { plainId } from "./numbering/lists.js";
import { isTrue } from "./styles/style-definitions.js";

export const isNote = ({ name }: Element): boolean => name === "w:footnote" || name === "w:endnote";

export const isNoteReference = ({ name }: Element): boolean =>
  name === "w:footnoteReference" || name === "w:endnoteReference";

/** The number that a note starts with. */
export const isNoteNumber = ({ name }: Element): boolean => name === "w:footnoteRef" || name === "w:endnoteRef";

export const liesInNote = (element: Element): boolean =>
  (element.ancestor("w:footnote") ?? element.ancestor("w:endnote")) !== undefined;

/** Whether a note holds the line above the others, or the notice that they go on. Nothing cites such a note. */
export const isSeparatorNote = (note: Element): boolean =>
  isNote(note) && /^(separator|continuation(Separator|Notice))$/.test(note.attribute("w:type") ?? "");

/** Equal for a note, or a comment, and the references to it. */
export const noteKeyOf = (element: Element): string =>
  `${element.name.replace(/Reference|RangeStart/, "")} ${plainId(element.attribute("w:id"))}`;

/** Whether a note's reference is followed by a mark such as `*`, and so shows no number. */
export const hasCustomMark = (reference: Element): boolean => isTrue(reference.attribute("w:customMarkFollows"));

/** Whether it is the root of the footnotes' or the endnotes' part. */
export const holdsNotes = ({ name }: Element): boolean => name === "w:footnotes" || name === "w:endnotes";

/** The kind of part that holds a note, given the note or a reference to it. */
export const notePartKindOf = ({ name }: Element): string => (name.startsWith("w:endnote") ? "endnotes" : "footnotes");
