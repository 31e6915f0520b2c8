// A part as a flat sequence: its units, and the start and end tags of its containers.
import type { Element } from "./element.js";
import { isContainer } from "./units.js";

/** One of the two tags of a container. */
export class Tag {
  constructor(
    readonly container: Element,
    readonly isStart: boolean,
  ) {}
}

export type PartPiece = Element | Tag;

export const isUnit = (piece: PartPiece): piece is Element => !(piece instanceof Tag);

const tags = new WeakMap<Element, readonly [start: Tag, end: Tag]>();

function tagsOf(container: Element): readonly [start: Tag, end: Tag] {
  const both = tags.get(container) ?? [new Tag(container, true), new Tag(container, false)];
  tags.set(container, both);
  return both;
}

export const firstPieceOf = (root: Element): PartPiece => tagsOf(root)[0];

export function pieceAfter(piece: PartPiece): PartPiece | undefined {
  const element = isUnit(piece) ? piece : piece.container;
  const [parent, next] = !isUnit(piece) && piece.isStart ? [element, element.first] : [element.parent, element.next];
  if (!next) return parent && tagsOf(parent)[1];
  return next.name !== "w:p" && isContainer(next) ? tagsOf(next)[0] : next;
}

export function partPiecesOf(root: Element): PartPiece[] {
  const pieces: PartPiece[] = [];
  for (let piece: PartPiece | undefined = firstPieceOf(root); piece; piece = pieceAfter(piece)) pieces.push(piece);
  return pieces;
}

/** Links the containers and units into the tree that gives these runs of pieces. It marks nothing as edited. */
export function linkPieces(runs: readonly (readonly PartPiece[])[]): void {
  let parent: Element | undefined;
  for (const pieces of runs) {
    for (const piece of pieces) {
      if (!isUnit(piece) && !piece.isStart) {
        parent = piece.container.parent;
        continue;
      }
      const element = isUnit(piece) ? piece : piece.container;
      element.parent = parent;
      element.previous = parent?.lastChild;
      element.next = undefined;
      if (element.previous) element.previous.next = element;
      else if (parent) parent.firstChild = element;
      if (parent) parent.lastChild = element;
      if (isUnit(piece)) continue;
      element.firstChild = element.lastChild = undefined;
      parent = element;
    }
  }
}
