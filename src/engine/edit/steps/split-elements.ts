import { MorphError } from "../../../errors/morph-error.js";
import type { Element } from "../../../ooxml/element.js";
import { type Point, pointAfter, pointBefore } from "../../wml/point.js";
import { isInsertionOrDeletion, isProperties } from "../../wml/vocabulary.js";
import { runOf, type Slot, standsAlone } from "../transaction/draft.js";
import type { Transaction } from "../transaction/transaction.js";

const INDIVISIBLE = /^(w:sdt|w:fldSimple|w:ruby|w:rt|mc:|m:(?!r$))/;

/** The same place, one level up. Its parent is cut in two if the place is not at one of its ends. */
export function climb(tx: Transaction, { parent, before }: Point): Point {
  if (!before) return pointAfter(parent);
  if (!before.previous || isProperties(before.previous)) return pointBefore(parent);
  if (INDIVISIBLE.test(parent.name)) {
    throw new MorphError(
      "WOULD_SPLIT_BLOCK",
      "A paragraph cannot end inside a content control, a field or an equation.",
      {
        nextAction: "Use \\n for a line break there, or add a paragraph after the block with /document/insert.",
      },
    );
  }
  const rest = parent.emptyClone();
  for (let child = parent.first; child && isProperties(child); child = child.next) rest.insert(child.clone());
  tx.renumber(rest);
  moveRest(before, rest);
  parent.addAfter(rest);
  return pointBefore(rest);
}

/** Moves an element and all its later siblings to the end of another. */
export function moveRest(first: Element | undefined, target: Element): void {
  for (let child = first; child; ) {
    const { next } = child;
    target.insert(child);
    child = next;
  }
}

/** The same place, as a place among the children of `ancestor`. */
export function climbTo(tx: Transaction, point: Point, ancestor: Element | undefined): Point {
  return point.parent === ancestor ? point : climbTo(tx, climb(tx, point), ancestor);
}

/** The same place, outside every tracked insertion and deletion that it lies directly in. */
export function outsideTrackedElements(tx: Transaction, point: Point): Point {
  return isInsertionOrDeletion(point.parent) ? outsideTrackedElements(tx, climb(tx, point)) : point;
}

export function besideRun(tx: Transaction, node: Element, side: "before" | "after"): Point {
  return climbTo(tx, side === "before" ? pointBefore(node) : pointAfter(node), runOf(node).parent);
}

/** Cuts runs so that these slots have runs to themselves, and returns those runs. */
export function isolate(tx: Transaction, slots: readonly Slot[]): Element[] {
  const runs: Element[] = [];
  slots.forEach(({ node }, i) => {
    if (standsAlone(node)) {
      runs.push(node);
      return;
    }
    if (!node.previous || node.previous !== slots[i - 1]?.node) besideRun(tx, node, "before");
    if (node.next && node.next === slots[i + 1]?.node) return;
    besideRun(tx, node, "after");
    runs.push(runOf(node));
  });
  return runs;
}
