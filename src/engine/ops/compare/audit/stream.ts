import type { Element } from "../../../../ooxml/element.js";
import type { Document } from "../../../model/document.js";
import { notesIn } from "../../../model/notes.js";
import type { StoryPart } from "../../../model/stories.js";
import { NEUTRAL_AUTHOR, normalName, stampOf } from "../../../text/signature.js";
import { isParagraphMark, type Piece, piecesOf } from "../../../wml/pieces.js";
import { authorOf, effectOf, enclosingTrackedElements, isOnParagraphMark } from "../../../wml/tracked-elements.js";
import { blockBeside, isInsertionOrDeletion } from "../../../wml/vocabulary.js";

/**
 * A piece with the tracked elements that decide whether it stays: those around it, and those of its row, cell and note.
 */
export interface TrackedSegment {
  readonly piece: Piece;
  /** A picture or a note's reference is one character. */
  readonly text: string;
  readonly insertions: readonly Element[];
  readonly deletions: readonly Element[];
}

const signers = new WeakMap<Element, string>();

/** The normal form of the name on the innermost of some tracked elements. */
export function signerOf(trackedElements: readonly Element[]): string {
  const tracked = trackedElements.at(-1);
  if (!tracked) return "";
  if (!signers.has(tracked)) signers.set(tracked, normalName(authorOf(tracked)));
  return signers.get(tracked) as string;
}

/** All the text of a story, deleted and inserted too, with each note at the place that cites it. */
export function streamOf(document: Document, story: StoryPart | undefined): TrackedSegment[] {
  const segments: TrackedSegment[] = [];
  const noteAt = notesIn(document);
  const read = (unit: Element, outer: readonly Element[], isNote: boolean): void => {
    for (const piece of piecesOf(unit)) {
      const held = [...outer, ...enclosingTrackedElements(piece.paragraph)];
      const isFixed = isParagraphMark(piece) && !blockBeside(piece.node, "next");
      const isTextual = (tracked: Element): boolean =>
        isParagraphMark(piece) ? isOnParagraphMark(tracked) && !isFixed : isInsertionOrDeletion(tracked);
      const trackedElements = [...held, ...piece.trackedElements.filter(isTextual)];
      const text = piece.atoms.map((atom) => (atom.kind === "object" || atom.kind === "note" ? "\ufffc" : atom.text));
      segments.push({
        piece,
        text: isParagraphMark(piece) ? "\n" : text.join(""),
        insertions: trackedElements.filter((tracked) => effectOf(tracked) === "insert"),
        deletions: trackedElements.filter((tracked) => effectOf(tracked) === "delete"),
      });
      for (const { kind, node } of isNote ? [] : piece.atoms) {
        const note = kind === "note" && noteAt(node);
        if (note) read(note, trackedElements, true);
      }
    }
  };
  for (const [unit] of story?.units() ?? []) read(unit, [], false);
  return segments;
}

/** The name and the minute on the innermost of these, unless a program has made them anonymous. */
export function datedStampOf(trackedElements: readonly Element[]): string | undefined {
  const [name, date] = [signerOf(trackedElements), trackedElements.at(-1)?.attribute("w:date")];
  return date && name !== normalName(NEUTRAL_AUTHOR) ? stampOf({ author: name, date }) : undefined;
}
