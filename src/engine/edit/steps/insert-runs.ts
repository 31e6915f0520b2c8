import type { Element } from "../../../ooxml/element.js";
import type { Span } from "../../text/patterns.js";
import { spanHolds } from "../../text/spans.js";
import { endPlaceholder, requireEditable } from "../../wml/controls.js";
import { contentIn, firstContentIn } from "../../wml/paragraph-content.js";
import { type Point, pointAfter, pointBefore } from "../../wml/point.js";
import { isInsertion, paragraphMarkOf, styleIdOf } from "../../wml/vocabulary.js";
import { inlineLookOf } from "../look/inline-look.js";
import type { Draft, Slot } from "../transaction/draft.js";
import type { Transaction } from "../transaction/transaction.js";
import { watchControl } from "./control-state.js";
import { type Enclosure, enclosuresOf } from "./enclosures.js";
import { type NewText, plainOf, splitAtBreaks, withAccents } from "./new-text.js";
import { splitParagraphAt } from "./paragraph-marks.js";
import { inTextFont, newRuns } from "./runs.js";
import { besideRun, outsideTrackedElements } from "./split-elements.js";

/** Where in a block new content goes: in place of the text from `start` to `end`, or at `start` if they are equal. */
export interface InsertionPoint {
  readonly draft: Draft;
  readonly start: number;
  readonly end: number;
  /** The side whose text an insertion belongs with. */
  readonly bias: "before" | "after";
  /** The text that the caller named. An insertion at the edge of a control stays inside if this does. */
  readonly named?: { readonly start: number; readonly end: number };
  /** The enclosures that go with the text that it replaces. */
  readonly struckWhole?: readonly Enclosure[];
}

/** The enclosures that new content at this place lies inside. */
export function enclosing({ draft, start, end, named, struckWhole }: InsertionPoint): Enclosure[] {
  return enclosuresOf(draft).filter((enclosure) => {
    const holds = (range: Span): boolean => spanHolds(enclosure, range);
    if (enclosure.kind === "unit" || struckWhole?.includes(enclosure) || !holds({ start, end })) return false;
    if (start < end) return enclosure.kind !== "link" || end - start < enclosure.end - enclosure.start;
    return (
      (enclosure.start < start && end < enclosure.end) ||
      (enclosure.kind === "wrapper" && named !== undefined && holds(named))
    );
  });
}

/** The slot that new content goes beside, and on which side of it. */
export function neighbourOf({
  draft,
  start,
  end,
  bias,
}: InsertionPoint): [slot: Slot | undefined, side: "before" | "after"] {
  // A block of several paragraphs is named after its first, which must not be left empty.
  const firstLength = draft.block.first.text.length;
  const left = draft.beside(start === 0 && firstLength > 0 ? Math.min(end, firstLength) : end, "before");
  const right = start < end || (left && bias === "before") ? undefined : draft.beside(start, "after");
  return right ? [right, "before"] : [left, "after"];
}

/**
 * The point for new content: after any struck text, and outside tracked elements and all that does not enclose the
 * place.
 */
export function pointAt(tx: Transaction, place: InsertionPoint): Point {
  const [slot, side] = neighbourOf(place);
  if (!slot || opensEmptyText(place)) return emptyBlockPoint(place.draft);
  const inside = enclosing(place);
  const holdsSlot = (enclosure: Enclosure): boolean => enclosure.start <= slot.start && slot.start < enclosure.end;
  const left = enclosuresOf(place.draft).findLast((enclosure) => holdsSlot(enclosure) && !inside.includes(enclosure));
  const goesBefore = left ? side === "before" || left.end > place.end : side === "before";
  const edge = left ? (goesBefore ? left.first : left.last) : slot.node;
  const isInRun = !left || edge.name === "w:fldChar";
  const point = isInRun
    ? besideRun(tx, edge, goesBefore ? "before" : "after")
    : goesBefore
      ? pointBefore(edge)
      : pointAfter(edge);
  const outside = outsideTrackedElements(tx, point);
  // A deletion reads first, and so does what this transaction has put here already.
  const comesFirst = (next: Element): boolean =>
    next.name === "w:del" ? !tx.isMade(next) : isInsertion(next) && tx.isMade(next) && place.start === place.end;
  const pass = (from: Point): Point => {
    let next = from;
    while (next.before && comesFirst(next.before)) next = pointAfter(next.before);
    const rest = place.start === place.end ? restOfNewText(tx, place.draft, next) : undefined;
    return rest ? pass(rest) : next;
  };
  return goesBefore ? outside : pass(outside);
}

/** Where text that this transaction inserted goes on, if it has a paragraph break at this point. */
function restOfNewText(tx: Transaction, { paragraphs }: Draft, { parent, before }: Point): Point | undefined {
  const isNew = (each: Element | undefined): boolean => each !== undefined && isInsertion(each) && tx.isMade(each);
  const rest = !before && isNew(paragraphMarkOf(parent)?.child("w:ins")) && paragraphs[paragraphs.indexOf(parent) + 1];
  if (!rest) return undefined;
  const first = firstContentIn(rest);
  // A bare split is no text, and what is inserted before it stays there.
  const isText = isNew(parent.last) || isNew(first) || contentIn(parent).length === 0 || !first;
  return isText ? { parent: rest, before: first } : undefined;
}

/** Whether new content is the first of the text that a run-in heading leads to. */
const opensEmptyText = ({ draft: { block }, start, bias }: InsertionPoint): boolean =>
  bias === "after" && start === block.text.length && start === block.runInHeading?.length;

function emptyBlockPoint({ last, slots }: Draft): Point {
  const control = last.child("w:sdt")?.child("w:sdtContent");
  return { parent: control && slots.length === 0 ? control : last, before: undefined };
}

/** New text with the accents of its phrases, and the `w:rPr` of the rest. */
export interface TextInLook {
  readonly text: NewText;
  readonly runProperties: Element;
}

/** New text as it should look at a place, where it replaces the `struck` slots. */
export function inLookAt(tx: Transaction, place: InsertionPoint, struck: readonly Slot[], text: NewText): TextInLook {
  const outside = enclosuresOf(place.draft).filter(
    (enclosure) => enclosure.kind === "link" && !enclosing(place).includes(enclosure),
  );
  const mayBeModel = ({ start }: Slot): boolean =>
    !opensEmptyText(place) && !outside.some((link) => link.start <= start && start < link.end);
  const [neighbour] = neighbourOf(place);
  const { properties, spans } = inlineLookOf(tx, { ...place, text: plainOf(text), struck, neighbour, mayBeModel });
  return { text: withAccents(text, spans), runProperties: properties };
}

/** Inserts runs as a tracked insertion, and returns the point after them. */
export function insertRuns(
  tx: Transaction,
  { parent, before }: Point,
  runs: readonly Element[],
  name = "w:ins",
): Point {
  if (runs.length === 0) return { parent, before };
  const insertion = tx.trackedElement(name, runs);
  parent.insert(insertion, before);
  requireEditable(insertion);
  return pointAfter(insertion);
}

/** Splits the paragraph at a point, and returns the point at the start of the second half. */
export function insertParagraphBreak(tx: Transaction, draft: Draft, point: Point): Point {
  const rest = splitParagraphAt(tx, point, draft);
  return { parent: rest, before: firstContentIn(rest) };
}

/** Inserts text, in which each paragraph break splits the paragraph. Returns the point after it. */
export function insertNewText(
  tx: Transaction,
  draft: Draft,
  at: Point,
  text: NewText,
  runProperties: Element | undefined,
): Point {
  let point = at;
  watchControl(tx, point.parent.first ?? point.parent);
  if (endPlaceholder(point.parent)) for (const name of ["w:rStyle", "w:color"]) runProperties?.child(name)?.remove();
  const styleId = styleIdOf(draft.last);
  splitAtBreaks(text).forEach((paragraph, i) => {
    if (i > 0) point = insertParagraphBreak(tx, draft, point);
    point = insertRuns(tx, point, newRuns(tx, paragraph, inTextFont(tx, runProperties, styleId)));
  });
  return point;
}
