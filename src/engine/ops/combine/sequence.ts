// The base, our document and the copy, side by side. Positions are always indexes into the base's items.
import type { Element } from "../../../ooxml/element.js";
import { grouped } from "../../text/grouped.js";
import type { Verdict } from "../../wml/tracked-elements.js";
import type { HolderName } from "./formats.js";
import type { Item } from "./items.js";
import type { Matches } from "./matching.js";

/** A flow, a table's rows or a row's cells. */
export interface Sequence {
  readonly base: readonly Item[];
  readonly ours: Side;
  readonly theirs: Side;
  /** The table, row, cell, note's reference or text box that it lies in. */
  readonly parent: { readonly sequence: Sequence; readonly at: number } | undefined;
}

/** How one later file has a sequence. It has no items if it lacks what the sequence lies in. */
export interface Side {
  readonly items: readonly Item[];
  readonly matches: Matches;
  /** For each item that the base lacks, the position that it stands before. */
  readonly gaps: Map<Item, number>;
  readonly hunks: Hunk[];
  /** The hunks that take away items which hold sequences, by position. */
  readonly removals: Map<number, Hunk>;
}

/** A tracked change, or neighbouring untracked differences. It is brought in whole or not at all. */
export class Edit {
  readonly hunks: Hunk[] = [];
  isMove = false;

  /** For an untracked one, what gives it another author and date than the call's. */
  signature: Element | undefined;

  /** `record` is its first signed tracked element, and `changeId` its id in its own file. An untracked one has neither. */
  constructor(
    public record?: Element,
    readonly changeId?: string,
  ) {}

  get strikesAndAdds(): boolean {
    return this.hunks.some(({ struck }) => struck.length > 0) && this.hunks.some(({ added }) => added.length > 0);
  }
}

/**
 * What an edit does to one stretch. `rejection` is of what was pending insertion in the base, and `contest` is a
 * decision of the copy's that is the opposite of ours.
 */
export interface Hunk {
  readonly kind: "wording" | "format" | "rejection" | "contest";
  readonly edit: Edit;
  readonly sequence: Sequence;
  readonly from: number;
  to: number;
  readonly struck: Item[];
  readonly added: Item[];
  readonly format?: { readonly holder: HolderName; readonly names: readonly string[] } | undefined;
  /** Whether the other later file has it too. */
  isShared: boolean;
}

/** What the copy did with a part of a change that was pending in the base, and still is in our document. */
export interface Decision {
  readonly sequence: Sequence;
  /** Our item. */
  readonly item: Item;
  readonly of: "insertion" | "deletion" | HolderName;
  readonly record: Element;
  readonly verdict: Verdict;
}

/** The sequences around one, from the nearest outwards. */
export function parentsOf({ parent }: Sequence): NonNullable<Sequence["parent"]>[] {
  return parent ? [parent, ...parentsOf(parent.sequence)] : [];
}

export const isShown = (item: Item | undefined): item is Item => item !== undefined && !item.deletion;

const wordingsByEnd = new WeakMap<Side, Map<number, Hunk[]>>();

/** A side's hunks that strike or add something, and end at a position. Call it once all of those are found. */
export function wordingsEndingAt(side: Side, at: number): readonly Hunk[] {
  const isWording = ({ struck, added }: Hunk): boolean => struck.length + added.length > 0;
  if (!wordingsByEnd.has(side))
    wordingsByEnd.set(
      side,
      grouped(side.hunks.filter(isWording), ({ to }) => to),
    );
  return wordingsByEnd.get(side)?.get(at) ?? [];
}
