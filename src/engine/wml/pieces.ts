import type { Element } from "../../ooxml/element.js";
import { type Atom, atomsOf, isRun } from "./atoms.js";
import { isTrackedElement, trackedElementsIn } from "./tracked-elements.js";
import { isEquation, isInsertionOrDeletion, outermost } from "./vocabulary.js";

/** A run, a paragraph's mark, or a tracked element that stands alone, as a row's does. */
export interface Piece {
  /** The run, the paragraph or the tracked element. */
  readonly node: Element;
  readonly paragraph: Element | undefined;
  readonly atoms: readonly Atom[];
  /** Those around it, outermost first, then those in its properties. */
  readonly trackedElements: readonly Element[];
}

export const isParagraphMark = (piece: Piece): boolean => piece.node.name === "w:p";

/** A paragraph mark reads as a new line. Deleted text is included. */
export function pieceText(piece: Piece): string {
  return isParagraphMark(piece) ? "\n" : piece.atoms.map(({ text }) => text).join("");
}

/** A unit in reading order, with the tracked elements that apply to each piece. Its text boxes come last. */
export function piecesOf(unit: Element): Piece[] {
  const pieces: Piece[] = [];
  const boxes: Element[] = [];

  const visit = (node: Element, paragraph: Element | undefined, around: readonly Element[]): void => {
    if (node.name === "mc:Fallback") return;
    if (isRun(node) || (isEquation(node) && trackedElementsIn(node).length === 0)) {
      const atoms = atomsOf(node);
      for (const atom of atoms) if (atom.kind === "object") outermost(atom.node, ["w:txbxContent"], boxes);
      const own = trackedElementsIn(node).filter((tracked) => !liesApart(tracked, node));
      pieces.push({ node, paragraph, atoms, trackedElements: own.length > 0 ? [...around, ...own] : around });
    } else if (node.name === "w:p") {
      const properties = node.child("w:pPr");
      const from = pieces.length;
      for (let child = node.first; child; child = child.next) if (child !== properties) visit(child, node, around);
      readFieldsWhole(node, pieces, from);
      pieces.push({
        node,
        paragraph: node,
        atoms: [],
        trackedElements: properties ? trackedElementsIn(properties) : [],
      });
    } else if (isTrackedElement(node)) {
      const count = pieces.length;
      const trackedElements = [...around, node];
      if (isInsertionOrDeletion(node))
        for (let child = node.first; child; child = child.next) visit(child, paragraph, trackedElements);
      if (pieces.length === count) pieces.push({ node, paragraph, atoms: [], trackedElements });
    } else for (let child = node.first; child; child = child.next) visit(child, paragraph, around);
  };

  visit(unit, undefined, []);
  for (const box of boxes) visit(box, undefined, []);
  return pieces;
}

/** What a run of a field shows depends on the field's other runs. */
function readFieldsWhole(paragraph: Element, pieces: Piece[], from: number): void {
  const own = pieces.slice(from);
  if (!own.some(({ atoms }) => atoms.some(({ kind }) => kind === "begin"))) return;
  const whole = new Map(atomsOf(paragraph).map((atom) => [atom.node, atom]));
  const inParagraph = (atom: Atom): Atom => (isEquation(atom.node) ? atom : (whole.get(atom.node) ?? atom));
  for (const [at, piece] of own.entries()) pieces[from + at] = { ...piece, atoms: piece.atoms.map(inParagraph) };
}

function liesApart({ parent }: Element, run: Element): boolean {
  if (!parent || parent === run) return false;
  return parent.name === "w:txbxContent" || parent.name === "mc:Fallback" || liesApart(parent, run);
}
