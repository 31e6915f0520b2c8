import { type Element, element } from "../../ooxml/element.js";
import { wholeOf } from "../find/passage.js";
import { propertiesOf, setProperty } from "../model/properties.js";
import { type Block, Cell, type Flow, type Row } from "../model/records.js";
import { blockBeside, isMarkedDeleted, markOf, outermost } from "../model/vocabulary.js";
import type { Transaction } from "../transaction/transaction.js";
import { setParagraphProperties } from "./format.js";
import { strikeMark } from "./marks.js";
import { passOnMerges } from "./merged-cells.js";
import { slotsToStrike, strikeSimpleFields, strikeSlots } from "./strike.js";

type Striking = "w:del" | "w:moveFrom";

/** Strikes all that blocks hold, but not their marks. */
export function emptyBlocks(tx: Transaction, blocks: readonly Block[], name: Striking = "w:del"): void {
  const passage = wholeOf(blocks);
  const slots = slotsToStrike(tx, passage, "all");
  strikeSimpleFields(tx, passage, [], name);
  strikeSlots(tx, slots, name);
  for (const block of blocks) {
    const draft = tx.draft(block);
    draft.expect(0, block.text.length, "");
    tx.touch(block);
    if (!block.paragraphs.some(({ hasControls }) => hasControls)) continue;
    for (const control of draft.paragraphs.flatMap((paragraph) => outermost(paragraph, ["w:sdt"])))
      strikeControl(tx, control);
  }
}

/** Word records a control's deletion as one range around its start tag and another around its end tag. */
function strikeControl(tx: Transaction, control: Element): void {
  const content = control.child("w:sdtContent");
  if (!content || control.previous?.name === "w:customXmlDelRangeStart") return;
  const endOf = (start: Element): Element => element("w:customXmlDelRangeEnd", { "w:id": start.attribute("w:id") });
  const [opening, closing] = [tx.revision("w:customXmlDelRangeStart"), tx.revision("w:customXmlDelRangeStart")];
  control.addBefore(opening);
  content.insert(endOf(opening), content.first).insert(closing);
  control.addAfter(endOf(closing));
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

/** Strikes consecutive blocks with their marks, and the table rows that they fill. */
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
  for (const row of rows) passOnMerges(tx, row, rows);
  emptyBlocks(tx, blocks, name);
  for (const row of rows) strikeRow(tx, row);
  let isWholeSection = options.withSectionBreaks || (neighbours[0]?.last.endsSection ?? true);
  for (const block of blocks) {
    const { last: paragraph } = tx.draft(block);
    const keepsBreak = block.last.endsSection && block.last.hasContent && !isWholeSection;
    isWholeSection ||= block.last.endsSection;
    if (wholeRows(block).length > 0) strikeMark(tx, paragraph);
    else if (keepsBreak || !blockBeside(paragraph, "next") || isMarkedDeleted(markOf(paragraph)))
      strikeMarkBefore(tx, paragraph, name);
    else if (!separatesTables(paragraph)) strikeMark(tx, paragraph, name);
  }
}

function strikeRow(tx: Transaction, row: Row): void {
  const line = tx.document.elementOf(row);
  const insertion = line.child("w:trPr")?.child("w:ins");
  if (
    !insertion ||
    !tx.isOwn(insertion) ||
    line.descendants(({ name }) => name === "w:commentReference" || name === "w:ins").some((each) => !tx.isOwn(each))
  ) {
    setProperty(propertiesOf(line), tx.revision("w:del"));
    return;
  }
  tx.amend(insertion);
  tx.removeLater(() => {
    const table = line.ancestor("w:tbl");
    line.remove();
    if (table && outermost(table, ["w:tr"]).length === 0) table.remove();
  }, "mark");
}

const isStruckParagraph = (block: Element): boolean => block.name === "w:p" && isMarkedDeleted(markOf(block));

function survivorBeside(paragraph: Element, side: "previous" | "next"): Element | undefined {
  let block = blockBeside(paragraph, side);
  while (block && isStruckParagraph(block)) block = blockBeside(block, side);
  return block;
}

/** Word joins two tables that nothing stands between. */
function separatesTables(paragraph: Element): boolean {
  const survives = (block: Element | undefined): boolean =>
    block?.name === "w:tbl" && outermost(block, ["w:tr"]).some((row) => !isMarkedDeleted(row.child("w:trPr")));
  return survives(blockBeside(paragraph, "next")) && survives(survivorBeside(paragraph, "previous"));
}

/** A mark that must stay becomes that of the paragraph before, and takes on its properties. */
function strikeMarkBefore(tx: Transaction, paragraph: Element, name: Striking): void {
  const survivor = survivorBeside(paragraph, "previous");
  const heir = isStruckParagraph(paragraph) ? (survivorBeside(paragraph, "next") ?? paragraph) : paragraph;
  if (survivor?.name !== "w:p" || heir.name !== "w:p" || survivor.child("w:pPr")?.child("w:sectPr")) return;
  setParagraphProperties(tx, heir, survivor.child("w:pPr"));
  strikeMark(tx, survivor, name);
}
