import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import type { Element } from "../../../ooxml/element.js";
import type { Document } from "../../model/document.js";
import { wholePassage } from "../../model/passage.js";
import { type Block, Cell, type Flow, type Row } from "../../model/records.js";
import { atomsOf } from "../../wml/atoms.js";
import { isTableLeftBeside, survivorBeside } from "../../wml/survivors.js";
import { blockBeside, isStruck, newEndOf, outermost, sectionBreakOf } from "../../wml/vocabulary.js";
import { claimsOf } from "../transaction/claims.js";
import type { Transaction } from "../transaction/transaction.js";
import { setParagraphProperties } from "./change-properties.js";
import { passOnMerges } from "./merged-cells.js";
import { formattedByOther, formattingInTheWay, warnOfKept } from "./others-formatting.js";
import { strikeParagraphMark, trackParagraphMark } from "./paragraph-marks.js";
import { slotsToStrike, strikeSimpleFields, strikeSlots } from "./strike.js";
import { strikeRow } from "./strike-row.js";

type Striking = "w:del" | "w:moveFrom";

/** Strikes all that blocks hold, but not their paragraph marks. */
export function emptyBlocks(tx: Transaction, blocks: readonly Block[], name: Striking = "w:del"): void {
  for (const block of blocks) {
    claimsOf(tx).block(block);
    for (const inner of boxedIn(tx.document, block)) claimsOf(tx).all(inner);
  }
  const passage = wholePassage(blocks);
  const slots = slotsToStrike(tx, passage, "all");
  strikeSimpleFields(tx, passage, [], name);
  strikeSlots(tx, slots, name);
  for (const block of blocks) {
    const draft = tx.draft(block);
    draft.expect(0, block.text.length, "");
    tx.touch(block);
    if (!block.paragraphs.some(({ hasControls }) => hasControls)) continue;
    for (const control of draft.paragraphs.flatMap((paragraph) => outermost(paragraph, ["w:sdt"])))
      trackControl(tx, control);
  }
}

/** The blocks of the text boxes that a block anchors. */
function boxedIn({ blocks }: Document, { index, story }: Block): readonly Block[] {
  let end = index + 1;
  while (story !== Story.TEXT_BOX && blocks[end]?.story === Story.TEXT_BOX) end++;
  return blocks.slice(index + 1, end);
}

/** Word records a control's deletion or insertion as one range around its start tag and another around its end tag. */
export function trackControl(tx: Transaction, control: Element, range = "w:customXmlDelRange"): void {
  const content = control.child("w:sdtContent");
  if (!content || control.previous?.name === `${range}Start`) return;

  const [opening, closing] = [tx.trackedElement(`${range}Start`), tx.trackedElement(`${range}Start`)];
  control.addBefore(opening);
  content.insert(newEndOf(opening), content.first).insert(closing);
  control.addAfter(newEndOf(closing));
}

function flowsAround(flow: Flow): Flow[] {
  return flow instanceof Cell ? [...flowsAround(flow.row.table.flow), flow] : [flow];
}

export interface StrikeOptions {
  readonly name?: Striking;
  /** The flow that the blocks go from. By default the innermost that holds them all. */
  readonly from?: Flow;
  /** Strikes every section break among them, and not only those of sections that go whole. */
  readonly withSectionBreaks?: boolean;
}

/** Strikes consecutive blocks with their paragraph marks, and the table rows that they fill. */
export function strikeBlocks(tx: Transaction, blocks: readonly Block[], options: StrikeOptions = {}): void {
  const { name = "w:del" } = options;
  const [first, last] = [blocks[0] as Block, blocks.at(-1) as Block];
  const outer = options.from ?? flowsAround(first.flow).findLast((flow) => flowsAround(last.flow).includes(flow));
  const neighbours = [tx.document.blocks[first.index - 1], tx.document.blocks[last.index + 1]];
  const rowsAround = (flow: Flow | undefined): Row[] =>
    flow instanceof Cell && flow !== outer ? [...rowsAround(flow.row.table.flow), flow.row] : [];
  const partial = new Set(neighbours.flatMap((block) => rowsAround(block?.flow)));
  const wholeRows = (block: Block): Row[] => rowsAround(block.flow).filter((row) => !partial.has(row));
  const rows = new Set(blocks.flatMap(wholeRows));
  for (const block of blocks) if (wholeRows(block).length > 0) claimsOf(tx).all(block);
  for (const table of new Set([...rows].map((row) => row.table))) {
    if (table.rows.every((row) => row.isStruck || rows.has(row))) claimsOf(tx).all(table);
    else claimsOf(tx).gap(table);
  }
  for (const row of rows) passOnMerges(tx, row, rows);
  emptyBlocks(tx, blocks, name);
  for (const row of rows) strikeRow(tx, tx.document.elementOf(row), name);
  let isWholeSection = options.withSectionBreaks || (neighbours[0]?.last.endsSection ?? true);
  for (const block of blocks) {
    const { last: paragraph, separators } = tx.draft(block);
    for (const separator of separators) strikeClosingMark(tx, separator, name);
    const keepsBreak =
      block.last.endsSection && block.paragraphs.some(({ hasContent }) => hasContent) && !isWholeSection;
    isWholeSection ||= block.last.endsSection;
    if (wholeRows(block).length > 0) strikeParagraphMark(tx, paragraph, name);
    else if (keepsBreak || !blockBeside(paragraph, "next") || isStruck(paragraph))
      strikePreviousParagraphMark(tx, paragraph, name, blocks.length === 1 && block.text === "");
    else if (!separatesTables(paragraph)) strikeClosingMark(tx, paragraph, name);
  }
}

/** Struck text may come back, and then needs its mark, even one that the author added and could simply remove. */
function strikeClosingMark(tx: Transaction, paragraph: Element, name: Striking): void {
  if (atomsOf(paragraph).some(({ deletion }) => deletion)) trackParagraphMark(tx, paragraph, name);
  else strikeParagraphMark(tx, paragraph, name);
}

function separatesTables(paragraph: Element): boolean {
  return isTableLeftBeside(paragraph, "next") && isTableLeftBeside(paragraph, "previous");
}

/**
 * For a paragraph whose paragraph mark must stay: strikes the previous paragraph mark, and takes that one's properties.
 * Where another author has formatted either, the paragraph stays empty, so one that `wasEmpty` is refused.
 */
function strikePreviousParagraphMark(tx: Transaction, paragraph: Element, name: Striking, wasEmpty: boolean): void {
  const survivor = survivorBeside(paragraph, "previous");
  const successor = isStruck(paragraph) ? (survivorBeside(paragraph, "next") ?? paragraph) : paragraph;
  if (survivor?.name !== "w:p" || successor.name !== "w:p" || sectionBreakOf(survivor)) return;
  const record = formattingInTheWay(tx, successor, survivor);
  if (record && wasEmpty) throw formattedByOther(tx, record);
  if (record) {
    warnOfKept(tx, "An empty paragraph", record);
    return;
  }
  setParagraphProperties(tx, successor, survivor.child("w:pPr"));
  strikeParagraphMark(tx, survivor, name);
}
