import { MorphError } from "../../../errors/morph-error.js";
import type { Element } from "../../../ooxml/element.js";
import { readOwnProperties } from "../../model/indexer.js";
import { Block, Cell, type Flow, type Node, type Table } from "../../model/records.js";
import { requireEditable } from "../../wml/controls.js";
import { contentIn } from "../../wml/paragraph-content.js";
import { runsOn, showMark } from "../../wml/separators.js";
import { isTableLeftBeside, survivorBeside } from "../../wml/survivors.js";
import { blockBeside, isStruck, PARAGRAPH_ID, paragraphMarkOf, paraIdOf } from "../../wml/vocabulary.js";
import { claimsOf } from "../transaction/claims.js";
import type { FeatureState } from "../transaction/feature-state.js";
import type { Transaction } from "../transaction/transaction.js";
import { changeProperties, hasPropertiesOf, setParagraphProperties } from "./change-properties.js";
import { hasLeadingMark } from "./leading-mark.js";
import { othersFormatting, warnOfKept } from "./others-formatting.js";
import { splitParagraphAt, trackParagraphMark } from "./paragraph-marks.js";
import { isEmptied } from "./strike.js";

/** A place between blocks. */
export interface BlockPlace {
  readonly beside: Block | Table;
  readonly side: "before" | "after";
  /** Whether the new blocks are meant to run in after any separator before them. */
  readonly mayRunIn?: boolean;
}

/** The last paragraph, table or row that was put after each node, so that the next goes after it. */
export const lastAdded: FeatureState<Map<Node, Element>> = { initial: () => new Map(), endsAtFlush: true };

/** The paragraph or table that new blocks go directly beside, past any that this transaction has put there. */
function anchorAt(tx: Transaction, { beside, side }: BlockPlace): Element {
  const added = side === "after" ? tx.get(lastAdded).get(beside) : undefined;
  if (added || !(beside instanceof Block)) return added ?? tx.document.elementOf(beside as Table);
  return side === "before" ? tx.draft(beside).first : tx.draft(beside).last;
}

/** Puts new paragraphs and tables, whose content is already tracked, at a place, and tracks the paragraph marks. */
export function insertBlocks(
  tx: Transaction,
  place: BlockPlace,
  blocks: readonly Element[],
  name: "w:ins" | "w:moveTo" = "w:ins",
): Element[] {
  claimPlace(tx, place);
  let [anchor, side] = betweenBlocks(tx, anchorAt(tx, place), place.side);
  const pending = keptApart(tx, blocks, anchor, side);
  const above = side === "after" ? anchor : blockBeside(anchor, "previous");
  const last = pending.at(-1);
  const followsLeadingMark = above !== undefined && last?.name === "w:p" && hasLeadingMark(tx, above);
  if (followsLeadingMark) [anchor, side] = [above, "after"];
  if (!place.mayRunIn && above && runsOn(above) && !isStruck(above))
    changeProperties(tx, paragraphMarkOf(above) as Element, (mark) => showMark(mark, above));
  const isAtEnd = side === "after" && !blockBeside(anchor, "next");
  const closing = isAtEnd || followsLeadingMark ? takeOverLastParagraphMark(tx, anchor, pending, name) : undefined;
  const edge = closing ?? outsideControls(anchor, side);
  const [parent, before] = [edge.parent as Element, closing || side === "before" ? edge : edge.next];
  for (const block of pending)
    parent.insert(block.name === "w:p" ? trackParagraphMark(tx, block, name) : block, before);
  // A mark that stayed empty after the new paragraphs is none of them.
  const isLeftEmpty = last?.name === "w:p" && pending.includes(last);
  const placed = closing && !isLeftEmpty ? [...pending, closing] : pending;
  requireEditable(placed[0] as Element);
  if (side === "after") tx.get(lastAdded).set(place.beside, placed.at(-1) as Element);
  return placed;
}

function claimPlace(tx: Transaction, { beside, side }: BlockPlace): void {
  if (beside instanceof Block) claimsOf(tx).gap(beside, side);
  else claimRoomIn(tx, beside.flow);
}

/** Claims a place that is beside no block. It is lost only with the cell, table or note around it. */
export function claimRoomIn(tx: Transaction, flow: Flow): void {
  const last = tx.document.blocks.findLast((block) => block.flow === flow);
  if (last) claimsOf(tx).gap(last, "after");
  else if (flow instanceof Cell) {
    claimsOf(tx).gap(flow.row.table);
    claimRoomIn(tx, flow.row.table.flow);
  }
}

/** An earlier step of a plan may have joined the paragraphs on both sides of a place. The place is then after them. */
function betweenBlocks(tx: Transaction, anchor: Element, side: BlockPlace["side"]): [Element, BlockPlace["side"]] {
  let above = side === "after" ? anchor : blockBeside(anchor, "previous");
  while (above && isStruck(above) && isEmptied(tx, above)) above = blockBeside(above, "previous");
  let closing = above?.name === "w:p" && isStruck(above) ? survivorBeside(above, "next") : undefined;
  while (closing && runsOn(closing) && survivorBeside(closing, "next")?.name === "w:p")
    closing = survivorBeside(closing, "next");
  if (closing?.name === "w:p") return [closing, "after"];
  if (!above || !closing) return [anchor, side];
  // Only the table after it keeps this struck mark, so its text needs a new one, or it would run into the new blocks.
  splitParagraphAt(tx, { parent: above, before: undefined });
  return [above, "after"];
}

/** Word joins two tables that nothing stands between, whether now or once the changes around them are accepted. */
function keptApart(tx: Transaction, blocks: readonly Element[], anchor: Element, side: BlockPlace["side"]): Element[] {
  const spacer = (block: Element | undefined, towards: "previous" | "next"): Element[] => {
    if (block?.name !== "w:tbl") return [];
    const neighbour = (side === "after") === (towards === "previous") ? anchor : blockBeside(anchor, towards);
    const isGone = neighbour?.name === "w:p" && isStruck(neighbour) && isEmptied(tx, neighbour);
    return (isGone ? isTableLeftBeside(neighbour, towards) : neighbour?.name === "w:tbl") ? [tx.newParagraph()] : [];
  };
  return [...spacer(blocks[0], "previous"), ...blocks, ...spacer(blocks.at(-1), "next")];
}

/**
 * A flow's last paragraph mark cannot be tracked. So the anchor gets a new one, and the last new paragraph the old one.
 * The same keeps a leading mark beside the text that it leads.
 */
function takeOverLastParagraphMark(
  tx: Transaction,
  anchor: Element,
  pending: Element[],
  name: "w:ins" | "w:moveTo",
): Element {
  if (anchor.name !== "w:p") {
    throw new MorphError(
      "CAPABILITY_UNAVAILABLE",
      "No paragraph follows this table, so nothing after it could be rejected.",
      {
        nextAction: "Insert before the table, or add a row with /document/table/row.",
      },
    );
  }
  const closing = splitParagraphAt(tx, { parent: anchor, before: undefined }, undefined, name);
  const last = pending.at(-1);
  if (last?.name !== "w:p") {
    // The empty paragraph that must follow a table is no clause and no heading.
    const isPlain = !isNumberedOrHeading(tx, closing) || othersFormatting(tx, closing.child("w:pPr"));
    if (!isPlain) setParagraphProperties(tx, closing, undefined);
    return closing;
  }
  // Rejecting gives the anchor this mark back, so another's record must stay on it.
  const record = othersFormatting(tx, closing.child("w:pPr"));
  if (record && !hasPropertiesOf(closing, last.child("w:pPr"))) {
    warnOfKept(tx, "An empty paragraph", record);
    return closing;
  }
  pending.pop();
  setParagraphProperties(tx, closing, last.child("w:pPr"));
  return closing.set(PARAGRAPH_ID, paraIdOf(last)).append(contentIn(last));
}

function isNumberedOrHeading({ document }: Transaction, paragraph: Element): boolean {
  const own = readOwnProperties(paragraph.child("w:pPr"));
  return Boolean(document.numbering.levelOf(own) ?? document.styles.paragraphStyle(own.styleId).headingLevel);
}

/** New blocks at the edge of a content control, such as a table of contents, stay out of it. */
function outsideControls(block: Element, side: BlockPlace["side"]): Element {
  const control = block.parent?.name === "w:sdtContent" ? block.parent.parent : undefined;
  const isAtEdge = control && !control.contains(blockBeside(block, side === "before" ? "previous" : "next"));
  return isAtEdge ? outsideControls(control, side) : block;
}
