import type { MoveRequest } from "../../../../gen/morph/v1/block_edits_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import type { Element } from "../../../ooxml/element.js";
import { copyAsInserted } from "../../edit/steps/copy.js";
import { type BlockPlace, insertBlocks } from "../../edit/steps/insert-blocks.js";
import { requireSettledMerges } from "../../edit/steps/merged-cells.js";
import { enclose, newMoveName } from "../../edit/steps/move-ranges.js";
import { afterExtent, insertionPlaceOf, standingIn } from "../../edit/steps/placement.js";
import { strikeWithSection, withItsBreaks, withSection } from "../../edit/steps/section-breaks.js";
import { ownInsertion } from "../../edit/steps/strike.js";
import { strikeBlocks } from "../../edit/steps/strike-blocks.js";
import { isAllOwn } from "../../edit/steps/strike-row.js";
import { claimsOf } from "../../edit/transaction/claims.js";
import { expectNewText } from "../../edit/transaction/expectations.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { clauseStartingAt } from "../../index/outline/clauses.js";
import { Block, type Table } from "../../model/records.js";
import { type Atom, atomsOf, currentText } from "../../wml/atoms.js";
import { fieldsIn, isFieldPart } from "../../wml/field-scanner.js";
import { runsOn, showMark } from "../../wml/separators.js";
import { outermost, paragraphMarkOf } from "../../wml/vocabulary.js";
import { noteTargets } from "../contract/pinned-targets.js";
import { renumberMoved } from "../contract/typed-edits.js";
import { settleScope } from "../contract/write-scope.js";
import { withSubclauses } from "./delete.js";
import { locateTarget } from "./replace.js";

export function move(tx: Transaction, request: MoveRequest): void {
  const { document } = tx;
  const passage = locateTarget(tx, request);
  const taken = (request.withSubclauses ?? true) ? withSubclauses(document, passage) : passage.blocks;
  settleScope(tx, request, passage, taken);
  const blocks = withItsBreaks(document, taken);
  for (const block of blocks) claimsOf(tx).block(block);
  noteTargets(tx);
  const first = blocks[0] as Block;
  const named = request.blockId ? document.find(request.blockId) : undefined;
  const flow = named && "rows" in named ? named.flow : first.flow;
  const items = [...new Set(blocks.map((block) => standingIn(flow, block)))];
  const target = insertionPlaceOf(tx, {
    blockId: request.anchorId,
    clause: request.anchorClause,
    position: request.position,
  });
  const isBesideAnchor = target.place.beside === target.anchor && target.place.side === "after";
  const goesPast =
    isBesideAnchor && isPeer(tx, passage.blocks[0] as Block, target.anchor)
      ? afterExtent(document, target.anchor)
      : target.place;
  const place = items.includes(goesPast.beside) ? target.place : goesPast;
  if (items.some((item) => item.flow !== flow))
    throw refusal("The blocks to move do not lie in one cell or one story.");
  if (blocks.includes(target.anchor)) throw refusal("The anchor is one of the blocks that are to move.");
  if (place.beside.flow.part !== flow.part) throw refusal("Word records a move only within one story.");
  const sources = items.flatMap((item) =>
    item instanceof Block ? tx.draft(item).paragraphs : [document.elementOf(item as Table)],
  );
  for (const source of sources.filter(({ name }) => name === "w:tbl"))
    for (const table of source.descendants("w:tbl", [source])) requireSettledMerges(table);
  if (sources.flatMap(atomsOf).some(({ insertion, deletion }) => insertion && !deletion && !tx.isOwn(insertion))) {
    tx.warn(
      "The moved text holds someone else's pending insertion. Rejecting that insertion leaves it in the moved copy.",
    );
  }
  const made = tx.newBlockIds.length;
  tx.asOneChange(() => recordMove(tx, blocks, sources, place, flow));
  renumberMoved(tx, blocks, tx.newBlockIds[made], target.anchor, place.side, request.typedNumbers);
}

function recordMove(
  tx: Transaction,
  blocks: readonly Block[],
  sources: Element[],
  place: BlockPlace,
  from: Block["flow"],
): void {
  if (sources.every((source) => isOwnParagraph(tx, source))) {
    insertBlocks(tx, place, checkedCopies(tx, sources, "w:ins"));
    strikeBlocks(tx, blocks);
    return;
  }
  const name = newMoveName(tx);
  const copies = withSection(tx, blocks, withWholeFields(checkedCopies(tx, sources, "w:moveTo")), place);
  const placed = insertBlocks(tx, place, copies, "w:moveTo");
  for (const id of tx.newBlockIds) tx.touch({ id });
  strikeWithSection(tx, blocks, { name: "w:moveFrom", from });
  enclose(tx, sources, "w:moveFromRange", name);
  enclose(tx, placed, "w:moveToRange", name);
}

/** Copies of paragraphs and tables, which the flush will hold to the text that their sources now show. */
function checkedCopies(tx: Transaction, sources: readonly Element[], name: "w:ins" | "w:moveTo"): Element[] {
  const paragraphsIn = (block: Element): Element[] => (block.name === "w:p" ? [block] : outermost(block, ["w:p"]));
  const shown = sources.flatMap(paragraphsIn).filter((paragraph) => !tx.document.blockAt(paragraph)?.isStruck);
  const copies = copyAsInserted(tx, sources, name);
  const closing = copies.at(-1);
  if (closing && runsOn(closing)) showMark(paragraphMarkOf(closing), closing);
  expectNewText(tx, copies.flatMap(paragraphsIn), currentText(shown.flatMap(atomsOf)));
  return copies;
}

/** A field that runs on past the moved blocks, as a table of contents does, stays where it is. */
function withWholeFields(copies: Element[]): Element[] {
  const parts = copies.flatMap(atomsOf).filter(isFieldPart);
  const paired = new Set(fieldsIn(parts).flatMap(({ from, to }) => parts.slice(from, to + 1)));
  for (const part of parts) if (!paired.has(part)) part.node.remove();
  return copies;
}

/**
 * Whether a paragraph is wholly the author's own pending insertion. It is then inserted again, and no move is recorded.
 */
function isOwnParagraph(tx: Transaction, source: Element): boolean {
  const paragraphMark = paragraphMarkOf(source)?.child("w:ins");
  const isOwnText = ({ node, kind }: Atom): boolean => kind !== "anchor" && ownInsertion(tx, node) !== undefined;
  return paragraphMark !== undefined && isAllOwn(tx, source) && atomsOf(source).every(isOwnText);
}

/** A clause that moves to after another of its rank goes after that one's sub-clauses too. */
function isPeer(tx: Transaction, moved: Block, anchor: Block): boolean {
  const [ours, theirs] = [moved, anchor].map((block) => clauseStartingAt(tx.document, block));
  return ours !== undefined && theirs !== undefined && ours.depth <= theirs.depth;
}

function refusal(message: string): MorphError {
  return new MorphError("INVALID_ANCHOR", message, {
    nextAction:
      "Choose an anchorId outside the moved clause, in the same story. Or use /document/delete and /document/insert.",
  });
}
