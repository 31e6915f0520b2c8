import type { Element } from "../../ooxml/element.js";
import {
  isEmptyRun,
  isInsertionOrDeletion,
  isProperties,
  RANGE_MARKERS,
  RUN_WRAPPERS,
  TRACKED_RANGES,
} from "./vocabulary.js";

const MARKERS = new Set([...TRACKED_RANGES, ...RANGE_MARKERS]);

/** Wrappers that mean nothing once they are empty. Word would fill an empty field again. */
const WRAPPERS = new Set([
  ...RUN_WRAPPERS,
  ...["w:fldSimple", "w:ins", "w:del", "w:moveFrom", "w:moveTo", "m:r", "m:oMath", "m:oMathPara"],
]);

/** The start or end of a range, which may lie anywhere and must stay paired. */
export const isMarker = ({ name }: Element): boolean => MARKERS.has(name);

const keepsWrapper = (child: Element): boolean =>
  !isMarker(child) && !isProperties(child) && child.name !== "w:proofErr";

export function partRootOf(element: Element): Element {
  return element.parent ? partRootOf(element.parent) : element;
}

/** Takes content out of a document, and remembers it so that what depended on it can be repaired. */
export class Discards {
  readonly #gone: { readonly element: Element; readonly root: Element }[] = [];
  /** The markers that lost the place they stood in. */
  readonly displaced = new Set<Element>();

  /** Everything discarded that passes the test, with the root of the part that it was in. */
  find(test: (element: Element) => boolean): { element: Element; root: Element }[] {
    return this.#gone.flatMap(({ element: gone, root }) =>
      gone.descendants(test, test(gone) ? [gone] : []).map((element) => ({ element, root })),
    );
  }

  /** Removes an element but for its markers, and then the wrappers that it leaves empty. */
  discard(element: Element): void {
    const { parent } = element;
    if (!parent) return;
    for (const marker of markersIn(element)) {
      element.addBefore(marker);
      this.displaced.add(marker);
    }
    this.drop(element);
    const control = parent.name === "w:sdtContent" && /^w:(p|tbl|tr|tc|sdt)$/.test(element.name) && parent.parent;
    if ((control || WRAPPERS.has(parent.name)) && !holds(parent, keepsWrapper)) this.discard(control || parent);
  }

  /** The same for a child of a run, and the run if it has no other. */
  discardFromRun(node: Element): void {
    removeFromRun(node, (run) => this.discard(run));
  }

  /** Removes an element with everything in it. */
  drop(element: Element): void {
    this.#gone.push({ element, root: partRootOf(element) });
    element.remove();
  }

  /** A fraction or the like goes with its control character, unless some of its content stays. */
  discardEquationPart(tracked: Element): void {
    const properties = tracked.parent?.parent;
    const part = properties && isProperties(properties) ? properties.parent : undefined;
    const stays = (text: Element): boolean => text.name === "m:t" && !text.ancestor(tracked.name);
    if (part?.descendants(stays).length === 0) this.discard(part);
    else tracked.remove();
  }
}

function holds(parent: Element, test: (child: Element) => boolean): boolean {
  let child = parent.first;
  while (child && !test(child)) child = child.next;
  return child !== undefined;
}

/** A text box's markers pair among themselves, and go with it. */
export function markersIn(parent: Element, found: Element[] = []): Element[] {
  for (let child = parent.first; child; child = child.next) {
    if (isMarker(child)) found.push(child);
    else if (child.name !== "w:r") markersIn(child, found);
  }
  return found;
}

/** Removes a run, and the tracked elements that held nothing else, as they would be empty changes. */
export function removeRun(run: Element): void {
  const { parent } = run;
  run.remove();
  if (parent && !parent.first && isInsertionOrDeletion(parent)) removeRun(parent);
}

/** Removes a child of a run. `remove` is given the run if that leaves it empty. */
export function removeFromRun(node: Element, remove = removeRun): void {
  const run = node.parent;
  node.remove();
  if (run?.name.endsWith(":r") && isEmptyRun(run)) remove(run);
}
