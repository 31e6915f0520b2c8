// The notes that a paragraph cites and the comments that start or end in it. These are cached, so that a page of a
// view can be made without parsing the pages before it.

import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import type { Element } from "../../../ooxml/element.js";
import type { Document } from "../../model/document.js";
import type { Paragraph } from "../../model/records.js";
import { remembered } from "../../model/remembered.js";
import { type Atom, atomsOf } from "../../wml/atoms.js";
import { hasCustomMark } from "../../wml/notes.js";
import { isCommentAnchor } from "../../wml/vocabulary.js";
import { NONE } from "./view-types.js";

export const noteIdOf = (story: Story, id: string | undefined): string => `${story === Story.ENDNOTE ? "e" : "f"}${id}`;

export function citedNoteOf({ node }: Atom): string {
  return noteIdOf(node.name === "w:endnoteReference" ? Story.ENDNOTE : Story.FOOTNOTE, node.attribute("w:id"));
}

export interface NoteCitation {
  readonly noteId: string;
  readonly isInserted: boolean;
  readonly isDeleted: boolean;
  /** Whether it shows a symbol of its own, such as `*`, and so takes no number. */
  readonly isCustom: boolean;
}

const readCitations = remembered((document, paragraph): readonly NoteCitation[] => {
  const notes = atomsOf(document.elementOf(paragraph)).filter(({ kind }) => kind === "note");
  if (notes.length === 0) return NONE;
  return notes.map((atom) => ({
    noteId: citedNoteOf(atom),
    isInserted: atom.insertion !== undefined,
    isDeleted: atom.deletion !== undefined,
    isCustom: hasCustomMark(atom.node),
  }));
});

export function noteCitationsOf(document: Document, paragraph: Paragraph): readonly NoteCitation[] {
  return paragraph.hasReferences ? readCitations(document, paragraph) : NONE;
}

/** Where a comment's range starts or ends. Its reference ends it too, should the end be missing. */
export interface CommentEdge {
  readonly id: string;
  readonly isStart: boolean;
}

export function commentEdgeOf(element: Element): CommentEdge | undefined {
  if (!isCommentAnchor(element)) return undefined;
  return { id: element.attribute("w:id") ?? "", isStart: element.name === "w:commentRangeStart" };
}

/** The runs of a paragraph and the edges of comments between them, in order. Text boxes are not entered. */
export function runsAndEdges(parent: Element, found: (Element | CommentEdge)[] = []): (Element | CommentEdge)[] {
  for (let child = parent.first; child; child = child.next) {
    const edge = commentEdgeOf(child);
    if (edge || child.name === "w:r" || child.name === "m:r") found.push(edge ?? child);
    if (child.name !== "w:txbxContent") runsAndEdges(child, found);
  }
  return found;
}

const readEdges = remembered((document, paragraph) =>
  runsAndEdges(document.elementOf(paragraph)).filter((each) => "isStart" in each),
);

export function edgesWithin(document: Document, paragraph: Paragraph): readonly CommentEdge[] {
  return paragraph.hasCommentAnchors ? readEdges(document, paragraph) : NONE;
}

/** The edges that stand between a paragraph or row and the one before it. */
export function edgesBefore(unit: Element): CommentEdge[] {
  const edges: CommentEdge[] = [];
  for (let marker = unit.previous; marker && /(Start|End)$/.test(marker.name); marker = marker.previous) {
    const edge = commentEdgeOf(marker);
    if (edge) edges.unshift(edge);
  }
  return edges;
}
