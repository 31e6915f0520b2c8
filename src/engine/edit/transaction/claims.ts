import type { MorphError } from "../../../errors/morph-error.js";
import { blockRanges, type Passage } from "../../model/passage.js";
import type { Block, Table } from "../../model/records.js";
import { overlapError } from "./draft.js";
import type { FeatureState } from "./feature-state.js";
import type { Transaction } from "./transaction.js";

/** A block, a table or a pending change. */
interface Claimed {
  readonly id: string;
}

interface Claim {
  readonly start: number;
  readonly end: number;
  readonly stepId: string;
}

/**
 * What each step of a plan has targeted since the last flush, so that no two steps edit the same thing. A claim is a
 * range of positions in a block: -2 is the gap before it, its text starts at 0, its paragraph mark is one past the end
 * of the text, and the gap after it follows that. Two claims conflict if they overlap, or if one is a point inside the other.
 */
class Claims {
  #stepId: string | undefined;
  #ofThisStep: [Claimed, Claim][] = [];
  readonly #ofEarlierSteps = new Map<Claimed, Claim[]>();

  /** What is claimed from now on is this step's, and may conflict only with earlier steps. */
  beginStep(stepId: string): void {
    for (const [node, claim] of this.#ofThisStep) {
      const held = this.#ofEarlierSteps.get(node) ?? [];
      held.push(claim);
      this.#ofEarlierSteps.set(node, held);
    }
    this.#ofThisStep = [];
    this.#stepId = stepId;
  }

  /** Text that is to be reworded, with the marks and gaps inside it. */
  text(passage: Passage): void {
    if (this.#stepId === undefined) return;
    const last = passage.blocks.length - 1;
    blockRanges(passage).forEach(({ block, start, end }, i) => {
      this.#claim(block, i > 0 ? -Infinity : start, i < last ? Infinity : end);
    });
  }

  /** A paragraph's own properties. */
  mark(block: Block): void {
    this.#claim(block, block.text.length + 1, block.text.length + 2);
  }

  /** A block that is struck or moved. Others may still insert beside it. */
  block(block: Block): void {
    this.#claim(block, -1, block.text.length + 2);
  }

  /** A place for new blocks or, in a table, for rows. Any number of steps may share it. */
  gap(node: Block | Table, side: "before" | "after" = "before"): void {
    const at = side === "after" && "text" in node ? node.text.length + 3 : -2;
    this.#claim(node, at, at);
  }

  /** The whole of something: a block whose cell is struck, a table whose columns change, or a change that is countered. */
  all(node: Claimed): void {
    this.#claim(node, -Infinity, Infinity);
  }

  #claim(node: Claimed, start: number, end: number): void {
    if (this.#stepId === undefined) return;
    const conflict = this.#ofEarlierSteps.get(node)?.find((held) => held.start < end && start < held.end);
    if (conflict) throw overlapWith(conflict.stepId, node.id);
    this.#ofThisStep.push([node, { start, end, stepId: this.#stepId }]);
  }
}

const claims: FeatureState<Claims> = { initial: () => new Claims(), endsAtFlush: true };

export const claimsOf = (tx: Transaction): Claims => tx.get(claims);

export const overlapWith = (stepId: string, place: string): MorphError =>
  overlapError(`It overlaps step "${stepId}" in ${place}.`);
