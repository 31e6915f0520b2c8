// What a paragraph means for the others: the notes that it cites, the comments that start or end in it, and what it
// was before its changes. With these, any page of a view can be made without parsing the pages before it.

import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import { ReviewMode } from "../../../../gen/morph/v1/content_pb.js";
import type { Element } from "../../../ooxml/element.js";
import type { Document } from "../../model/document.js";
import { type OwnProperties, readOwnProperties } from "../../model/indexer.js";
import type { Paragraph } from "../../model/records.js";
import { remembered } from "../../model/remembered.js";
import { type Atom, atomsOf } from "../../wml/atoms.js";
import { isTrue } from "../../wml/styles/style-definitions.js";
import { isDeletion, isInsertion, paragraphMarkOf } from "../../wml/vocabulary.js";
import { changesIn, describeRevision, isHidden, propertiesInView } from "./view-changes.js";
import { NONE, type ViewChange } from "./view-types.js";

/** A paragraph with every change rejected. */
export interface Past {
  /** Whether it lies in a new row, cell or text box. */
  readonly isAbsent: boolean;
  readonly losesMark: boolean;
  readonly hasContent: boolean;
  readonly properties: OwnProperties;
  /** The changes to each cell that it lies in and to that cell's row, the outermost first. */
  readonly cellChanges: readonly (readonly ViewChange[])[];
  /** The changes that add or strike the text boxes that it lies in. */
  readonly boxChanges: readonly ViewChange[];
}

/** Only for a paragraph of a unit with revisions. */
export const pastOf = remembered((document, paragraph): Past => {
  const element = document.elementOf(paragraph);
  const cellChanges: ViewChange[][] = [];
  const boxChanges: ViewChange[] = [];
  for (let above = element.parent; above; above = above.parent) {
    if (isInsertion(above) || isDeletion(above)) boxChanges.unshift(describeRevision(document, above));
    if (above.name !== "w:tc") continue;
    cellChanges.unshift(changesIn(document, above.ancestor("w:tr")?.child("w:trPr"), above.child("w:tcPr")));
  }
  return {
    isAbsent: isHidden([...boxChanges, ...cellChanges.flat()], ReviewMode.ORIGINAL),
    losesMark: isHidden(changesIn(document, paragraphMarkOf(element)), ReviewMode.ORIGINAL),
    hasContent: atomsOf(element).some((atom) => !atom.insertion && atom.kind !== "anchor"),
    properties: readOwnProperties(propertiesInView(element, "w:pPr", ReviewMode.ORIGINAL)),
    cellChanges,
    boxChanges,
  };
});

export const noteIdOf = (story: Story, id: string | undefined): string => `${story === Story.ENDNOTE ? "e" : "f"}${id}`;

export function citedNoteOf({ node }: Atom): string {
  return noteIdOf(node.name === "w:endnoteReference" ? Story.ENDNOTE : Story.FOOTNOTE, node.attribute("w:id"));
}

export interface NoteCitation {
  readonly noteId: string;
  readonly isInserted: boolean;
  readonly isDeleted: boolean;
  /** Whether it shows a mark of its own, such as `*`, and so takes no number. */
  readonly isCustom: boolean;
}

const readCitations = remembered((document, paragraph): readonly NoteCitation[] => {
  const notes = atomsOf(document.elementOf(paragraph)).filter(({ kind }) => kind === "note");
  if (notes.length === 0) return NONE;
  return notes.map((atom) => ({
    noteId: citedNoteOf(atom),
    isInserted: atom.insertion !== undefined,
    isDeleted: atom.deletion !== undefined,
    isCustom: isTrue(atom.node.attribute("w:customMarkFollows")),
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
  const isStart = element.name === "w:commentRangeStart";
  if (!isStart && element.name !== "w:commentRangeEnd" && element.name !== "w:commentReference") return undefined;
  return { id: element.attribute("w:id") ?? "", isStart };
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
