import type { CreateTableRequest } from "../../../../gen/morph/v1/tables_pb.js";
import { type Element, element } from "../../../ooxml/element.js";
import { type BlockPlace, insertBlocks } from "../../edit/steps/insert-blocks.js";
import { modelOf, newCell, newRow } from "../../edit/steps/new-rows.js";
import { readNewText } from "../../edit/steps/new-text.js";
import { nearestBlock, type ParagraphTemplate, plainTemplate } from "../../edit/steps/paragraph-templates.js";
import { insertionPlaceOf } from "../../edit/steps/placement.js";
import { unnumberedTemplateOf } from "../../edit/steps/unnumbered-template.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { blocksOf } from "../../index/locate/nodes.js";
import { tablePlace } from "../../index/locate/table-addresses.js";
import { currentCells } from "../../model/cells.js";
import type { Document } from "../../model/document.js";
import type { Block, Cell, Row, Table } from "../../model/records.js";
import { titleKindOf } from "../../model/titles.js";
import { isBlank } from "../../text/cues.js";
import { grouped } from "../../text/grouped.js";
import { hasPageBreakBefore } from "../../wml/page-breaks.js";
import { plainCopy, setProperty, valued } from "../../wml/properties.js";
import { integerOf, readSpaceBefore } from "../../wml/styles/style-definitions.js";
import { gridOf, isHeaderRow } from "../../wml/table-geometry.js";

/** In twips. The table is as wide as its page or cell; this only sets its columns' proportions. */
const NOMINAL_WIDTH = 9000;

export function createTable(tx: Transaction, request: CreateTableRequest): void {
  const { place, anchor } = insertionPlaceOf(tx, request);
  tx.asOneChange(() => {
    const table = newTable(tx, anchor, request);
    insertBlocks(tx, place, touchesTextBelow(tx.document, place) ? [table, tx.newParagraph()] : [table]);
  });
}

/** A table has no space after it, so the next paragraph stands on its border unless that has space before. */
function touchesTextBelow(document: Document, { beside, side }: BlockPlace): boolean {
  const blocks = blocksOf(document, beside);
  const below = side === "before" ? blocks[0] : document.blocks[(blocks.at(-1) as Block).index + 1];
  if (below?.flow !== beside.flow || isBlank(below.text)) return false;
  const { styles } = document;
  const properties = document.elementOf(below.head).child("w:pPr");
  const hasSpace =
    readSpaceBefore(properties?.child("w:spacing")) ?? styles.paragraphStyle(below.head.styleId).hasSpaceBefore;
  return !hasSpace && !hasPageBreakBefore(styles, properties);
}

interface TableContent extends Pick<CreateTableRequest, "headerRow" | "markdown"> {
  readonly rows: readonly { readonly cells: readonly string[] }[];
  readonly likeBlockId?: string;
}

/** A table that is tracked as new, for a place near `anchor`. */
export function newTable(tx: Transaction, anchor: Block, request: TableContent): Element {
  const { document } = tx;
  const like = request.likeBlockId ? tablePlace(document, { tableId: request.likeBlockId }).table : undefined;
  const likeProperties = like && document.elementOf(like).child("w:tblPr");
  const columns = request.rows.reduce((most, { cells }) => Math.max(most, cells.length), 1);
  const widths = widthsLike(like && document.elementOf(like), columns);
  const models = like && modelRowsOf(document, like, request);
  const prose = nearestBlock(document, anchor, -1, (block) => block.text !== "" && !titleKindOf(document, block));
  const { run, inheritedRun } = unnumberedTemplateOf(tx, prose);
  const plain: ParagraphTemplate = { ...plainTemplate(), run, inheritedRun, termsNear: prose };
  const rows = request.rows.map(({ cells }, index) => {
    const isHeader = request.headerRow && index === 0;
    const model = models?.[index];
    const content = widths.map((width, column) => {
      const { properties, template } = model
        ? modelOf(tx, cellLike(currentCells(model), column, columns))
        : { properties: element("w:tcPr"), template: plain };
      for (const name of ["w:gridSpan", "w:hMerge"]) properties.child(name)?.remove();
      setProperty(properties, element("w:tcW", { "w:w": width, "w:type": "dxa" }));
      const text = readNewText(cells[column] ?? "", request.markdown);
      return newCell(
        tx,
        properties,
        isHeader && !model ? text.map((stretch) => ({ ...stretch, bold: true })) : text,
        template,
      );
    });
    return newRow(tx, [...rowPropertiesLike(model && document.elementOf(model), isHeader), ...content]);
  });
  const grid = element(
    "w:tblGrid",
    {},
    widths.map((width) => element("w:gridCol", { "w:w": width })),
  );
  return element("w:tbl", {}, [
    likeProperties ? plainCopy(likeProperties) : ruledTable(document.main.isStrict),
    grid,
    ...rows,
  ]);
}

/** The item at the same place in a list of another length. The first and the last, with their borders, stay so. */
function counterpart<T>(items: readonly T[], at: number, count: number): T {
  const isLast = at > 0 && at === count - 1;
  return items[
    isLast ? items.length - 1 : Math.min(at, Math.max(items.length - 2, Math.min(1, items.length - 1)))
  ] as T;
}

/** Columns that the model lacks repeat its last, as the one before that may be a gap. */
function cellLike(cells: readonly Cell[], column: number, columns: number): Cell {
  return columns > cells.length ? (cells[column] ?? (cells.at(-1) as Cell)) : counterpart(cells, column, columns);
}

/** For each new row, the row that has the same label in its first cell, or else the one at its place. */
function modelRowsOf(document: Document, like: Table, { rows, headerRow }: TableContent): Row[] {
  const all = like.rows.filter((row) => !row.isStruck && currentCells(row).length > 0);
  const labelOf = (text = ""): string => text.replace(/\P{L}+/gu, "").toLowerCase();
  const byLabel = grouped(all, (row) => labelOf((document.find((currentCells(row)[0] as Cell).anchor) as Block).text));
  const first = all[0] && document.elementOf(all[0]);
  // A first row is most often a header, unless the new table is the old one's twin.
  const hasHeader = headerRow || isHeaderRow(first) || rows.length !== all.length;
  const body = hasHeader && all.length > 1 ? all.slice(1) : all;
  const skipped = headerRow ? 1 : 0;
  return rows.map(({ cells }, index) => {
    const isCorner =
      index === 0 && !labelOf(cells[0]) && byLabel.get("")?.length === 1 && byLabel.get("")?.[0] === all[0];
    if (index < skipped || isCorner) return all[0] as Row;
    const labelled = labelOf(cells[0]) ? byLabel.get(labelOf(cells[0])) : undefined;
    return labelled?.length === 1 ? (labelled[0] as Row) : counterpart(body, index - skipped, rows.length - skipped);
  });
}

/** The model's column widths if it has as many columns, or else equal shares of its width. */
function widthsLike(model: Element | undefined, columns: number): string[] {
  const grid = model ? gridOf(model) : [];
  const widths = grid.map((column) => integerOf(column.attribute("w:w")) ?? 0);
  if (widths.length === columns && widths.every((width) => width > 0)) return widths.map(String);
  const total = widths.reduce((sum, width) => sum + width, 0) || NOMINAL_WIDTH;
  return Array.from({ length: columns }, () => String(Math.floor(total / columns)));
}

/** A row's own borders and its height, which leaves room to sign. */
function rowPropertiesLike(model: Element | undefined, isHeader: boolean): (Element | undefined)[] {
  const exceptions = model?.child("w:tblPrEx");
  const kept = model?.child("w:trPr")?.children.filter(({ name }) => /^w:(?:trHeight|cantSplit|jc)$/.test(name)) ?? [];
  const properties = [...kept.map((property) => property.clone()), isHeader ? valued("w:tblHeader") : undefined];
  return [exceptions && plainCopy(exceptions), element("w:trPr", {}, properties)];
}

function ruledTable(isStrict: boolean): Element {
  const sides = ["top", isStrict ? "start" : "left", "bottom", isStrict ? "end" : "right", "insideH", "insideV"];
  const borders = sides.map((side) =>
    element(`w:${side}`, { "w:val": "single", "w:sz": "4", "w:space": "0", "w:color": "auto" }),
  );
  return element("w:tblPr", {}, [
    element("w:tblW", { "w:w": isStrict ? "100%" : "5000", "w:type": "pct" }),
    element("w:tblBorders", {}, borders),
  ]);
}
