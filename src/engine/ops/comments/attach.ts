import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import type { Element } from "../../../ooxml/element.js";
import { addComment } from "../../edit/steps/comment-parts.js";
import { placeAnchor } from "../../edit/steps/comment-range.js";
import { pointAt } from "../../edit/steps/insert-runs.js";
import { endOf, isIndivisible } from "../../edit/transaction/draft.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { changeNamed, elementsOf, type PendingChange } from "../../index/changes/changes.js";
import { mainBlocksOf } from "../../index/places/main-blocks.js";
import type { Document } from "../../model/document.js";
import { firstBlock, lastBlock, type Passage, wholePassage } from "../../model/passage.js";
import { Block } from "../../model/records.js";
import { consecutive, grouped } from "../../text/grouped.js";
import { wholeTextOf } from "../../wml/atoms.js";
import { type Point, pointAfter, pointBefore } from "../../wml/point.js";
import { isInsertionOrDeletion } from "../../wml/vocabulary.js";

export const takesComments = ({ story }: Block): boolean =>
  story === Story.BODY || story === Story.FOOTNOTE || story === Story.ENDNOTE;

function requireCommentable(block: Block | undefined): asserts block is Block {
  if (block && takesComments(block)) return;
  throw new MorphError("CAPABILITY_UNAVAILABLE", "Word allows comments only on the body and on notes.", {
    nextAction: "Call /document/comments on a phrase of the body, and say there what you mean.",
  });
}

/** A comment's anchor must lie outside equations and tracked elements. */
export function anchorPoint(point: Point, step: (element: Element) => Point): Point {
  const { parent } = point;
  return /^m:|^w:(r|rt|ruby|rubyBase)$/.test(parent.name) || isInsertionOrDeletion(parent)
    ? anchorPoint(step(parent), step)
    : point;
}

export function commentOnPassage(tx: Transaction, passage: Passage, text: string): string {
  requireCommentable(firstBlock(passage));
  const id = addComment(tx, text);
  const edge = (block: Block, offset: number, bias: "before" | "after"): Point => {
    const draft = tx.draft(block);
    // A comment on part of an equation is on all of it.
    const unit = draft.slots.find((slot) => isIndivisible(slot) && slot.start < offset && offset < endOf(slot));
    const at = !unit ? offset : bias === "after" ? unit.start : endOf(unit);
    return pointAt(tx, { draft, start: at, end: at, bias });
  };
  placeAnchor(
    tx.document,
    id,
    () => anchorPoint(edge(firstBlock(passage), passage.start, "after"), pointBefore),
    () => anchorPoint(edge(lastBlock(passage), passage.end, "before"), pointAfter),
  );
  tx.touch(firstBlock(passage));
  return id;
}

/** Of the blocks of some changes, those in a row that hold most of their text. The others only keep in step with them. */
function centreOf(document: Document, changes: readonly PendingChange[], marked: readonly Element[]): Element[] {
  const inBlock = grouped(marked, (each) => document.blockAt(each) as Block);
  const main = [...new Set(changes.flatMap((change) => mainBlocksOf(document, change)))];
  const rows = consecutive(
    main.sort((a, b) => a.order - b.order),
    (previous, block) => block.order === previous.order + 1,
  ).map((blocks) => blocks.flatMap((block) => inBlock.get(block) ?? []));
  const lengths = rows.map((row) => row.reduce((sum, each) => sum + 1 + wholeTextOf(each).length, 0));
  return rows[lengths.indexOf(lengths.reduce((most, length) => Math.max(most, length), 0))] ?? [];
}

/** Anchors on the changes' text or, for a move, on its destination. */
export function commentOnChanges(tx: Transaction, changes: readonly PendingChange[], text: string): string {
  const { document } = tx;
  const [block] = changes.flatMap((change) => mainBlocksOf(document, change));
  requireCommentable(block);
  const inline = [...elementsOf(document, changes).keys()]
    .map((tracked) => (tracked.name === "w:rPrChange" ? tracked.parent?.parent : tracked) as Element)
    .filter(
      (each) =>
        (each.name === "w:r" || (isInsertionOrDeletion(each) && each.first)) &&
        document.blockAt(each)?.story === block.story,
    );
  const moved = inline.filter(({ name }) => name === "w:moveTo");
  const marked = centreOf(document, changes, moved.length > 0 ? moved : inline);
  const [first, last] = [marked[0], marked.at(-1)];
  if (!first || !last) return commentOnPassage(tx, wholePassage([block]), text);
  const id = addComment(tx, text);
  placeAnchor(
    document,
    id,
    () => anchorPoint(pointBefore(first), pointBefore),
    () => anchorPoint(pointAfter(last), pointAfter),
  );
  tx.touch(document.blockAt(first) as Block);
  return id;
}

/** Comments on what the transaction has just flushed: its first change, with the others in the same blocks. */
export function attachComment(tx: Transaction, text: string): string {
  const { document } = tx;
  const changes = [...tx.changeIds].flatMap((id) => changeNamed(document, id) ?? []);
  const lead = changes.find(({ blocks }) => [...blocks].slice(0, 1).some(takesComments));
  if (lead)
    return commentOnChanges(
      tx,
      changes.filter(({ blocks }) => [...blocks].some((block) => lead.blocks.has(block))),
      text,
    );
  const touched = [...tx.touched].map((id) => document.find(id)).filter((node) => node instanceof Block);
  const own = touched.find(takesComments);
  const host =
    touched[0]?.story === Story.TEXT_BOX
      ? document.blocks.slice(0, touched[0].index).findLast(takesComments)
      : undefined;
  const block = own ?? host ?? document.blocks.find((each) => takesComments(each) && each.text !== "");
  requireCommentable(block);
  if (!own) tx.warn(`Word allows no comment where this edit is, so the comment is on block ${block.id}.`);
  return commentOnPassage(tx, wholePassage([block]), text);
}
