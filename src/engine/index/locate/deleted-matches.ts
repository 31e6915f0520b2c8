import type { Document } from "../../model/document.js";
import type { Block } from "../../model/records.js";
import type { Matcher } from "../../text/patterns.js";
import type { Atom } from "../../wml/atoms.js";
import { changeIdOf } from "../changes/tracked-spans.js";

/** A match that takes in text that is pending deletion. */
export interface DeletedMatch {
  readonly block: Block;
  /** The text that it was found in, and where. */
  readonly text: string;
  readonly start: number;
  readonly end: number;
  /** Where it would be in the block's current text. */
  readonly place: number;
  readonly changeIds: string[];
  readonly isFolded: boolean;
}

/** A block is read twice: as it was before its insertions, and before only those that replace something. */
export function deletedMatches(document: Document, block: Block, matcher: Matcher): DeletedMatch[] {
  if (!block.hasTrackedChanges) return [];
  const atoms = document.atomsOf(block);
  const idOf = (tracked: Atom["deletion"]): string[] => (tracked ? [changeIdOf(document.ledger, tracked)] : []);
  const deletions = new Set(atoms.flatMap(({ deletion }) => idOf(deletion)));
  if (deletions.size === 0) return [];
  const isReplacing = ({ insertion }: Atom): boolean => idOf(insertion).some((id) => deletions.has(id));
  const found = new Map<number, DeletedMatch>();
  for (const isLeftOut of [isReplacing, ({ insertion }: Atom): boolean => insertion !== undefined]) {
    const { text, pieces } = reading(atoms, (atom) => atom.deletion !== undefined || !isLeftOut(atom));
    let at = 0;
    for (const { start, end, isFolded = false } of matcher(text)) {
      while ((pieces[at] as Piece).end <= start) at++;
      let past = at;
      while (past < pieces.length && (pieces[past] as Piece).start < end) past++;
      const changeIds = [...new Set(pieces.slice(at, past).flatMap(({ atom }) => idOf(atom.deletion)))];
      const first = pieces[at] as Piece;
      const place = first.inCurrent + (first.atom.deletion ? 0 : start - first.start);
      if (changeIds.length > 0)
        found.set(first.inAll + start - first.start, { block, text, start, end, place, changeIds, isFolded });
    }
  }
  return [...found].sort(([a], [b]) => a - b).map(([, match]) => match);
}

/** An atom with its offsets in one reading, in the current text, and in the text of all atoms. */
interface Piece {
  readonly atom: Atom;
  readonly start: number;
  readonly end: number;
  readonly inCurrent: number;
  readonly inAll: number;
}

function reading(atoms: readonly Atom[], isRead: (atom: Atom) => boolean): { text: string; pieces: Piece[] } {
  const pieces: Piece[] = [];
  let [text, inCurrent, inAll] = ["", 0, 0];
  for (const atom of atoms) {
    if (atom.text && isRead(atom)) {
      pieces.push({ atom, start: text.length, end: text.length + atom.text.length, inCurrent, inAll });
      text += atom.text;
    }
    inAll += atom.text.length;
    if (!atom.deletion) inCurrent += atom.text.length;
  }
  return { text, pieces };
}
