import { Side } from "../../../gen/morph/v1/addresses_pb.js";
import { type EditColumnRequest, TableAction } from "../../../gen/morph/v1/tables_pb.js";
import { MorphError } from "../../errors/morph-error.js";
import { type Element, element } from "../../ooxml/element.js";
import { propertiesOf, setProperty, valued } from "../model/properties.js";
import { type Block, Cell, type Table } from "../model/records.js";
import { changeProperties } from "../steps/format.js";
import { cellAt, currentCells } from "../steps/merged-cells.js";
import { emptyBlocks } from "../steps/strike-blocks.js";
import { readNewText } from "../text/new-text.js";
import type { Transaction } from "../transaction/transaction.js";
import { columnCount, missing, noSuchCell, tablePlace } from "./addresses.js";
import { modelOf, newCell, tooManyTexts } from "./cells.js";

const MOST_COLUMNS = 63;

export const columnOperation = ({ action }: EditColumnRequest): string =>
  action === TableAction.DELETE ? "tables.deleteColumn" : "tables.insertColumn";

export function editColumn(tx: Transaction, request: EditColumnRequest): void {
  const { table, cell } = tablePlace(tx.document, request);
  const isDelete = request.action === TableAction.DELETE;
  const isLeft = request.position === Side.BEFORE;
  const column = cell ? cell.column + (isLeft || isDelete ? 0 : cell.span - 1) : request.columnIndex;
  if (column === undefined) throw missing("column", "cellId or columnIndex");
  if (column < 0 || column >= columnCount(table)) throw noSuchCell(tx.document, table, request);
  const cells = table.rows.map((row) => cellAt(row, column));
  const grid = tx.document.elementOf(table).child("w:tblGrid");
  if (!grid || cells.includes(undefined)) throw unsupported("Not every row of this table reaches that column");
  if (grid.dirty) throw unsupported("An earlier step of this plan already changes this table's columns");
  // A grid's record names no author, so two changes to it could not be decided apart.
  if (grid.child("w:tblGridChange"))
    tx.warn("The table has another pending change to its columns. Decide the later one first.");
  tx.asOneChange(() => {
    if (isDelete) deleteColumn(tx, table, grid, column, cells as Cell[]);
    else insertColumn(tx, table, grid, column, cells as Cell[], request);
  });
}

function unsupported(cause: string): MorphError {
  return new MorphError("CAPABILITY_UNAVAILABLE", `${cause}, so the change could not be tracked.`, {
    nextAction:
      "Edit the cells with /document/table/cell, or strike the table and make a new one with /document/table/create.",
  });
}

function setSpan(tx: Transaction, cell: Cell, span: number): void {
  changeProperties(tx, propertiesOf(tx.document.elementOf(cell)), (properties) => {
    if (span > 1) setProperty(properties, valued("w:gridSpan", span));
    else properties.child("w:gridSpan")?.remove();
  });
}

/** Halves the `w:w` of a width or a grid column, unless it has a unit. */
function halve(width: Element | undefined): void {
  const value = Number(width?.attribute("w:w"));
  if (value > 0) width?.set("w:w", String(Math.round(value / 2)));
}

/** The new column takes half the room of its neighbour, so that the table stays within the margins. */
function insertColumn(
  tx: Transaction,
  table: Table,
  grid: Element,
  column: number,
  cells: Cell[],
  request: EditColumnRequest,
): void {
  const isLeft = request.position === Side.BEFORE;
  const rowCount = table.rows.filter(({ isStruck }) => !isStruck).length;
  if (request.cells.length > rowCount) throw tooManyTexts(request.cells.length, rowCount);
  if (columnCount(table) >= MOST_COLUMNS) throw unsupported(`Word allows ${MOST_COLUMNS} columns`);
  for (const cell of cells) {
    const text = request.cells[cell.row.index] ?? "";
    if (column !== (isLeft ? cell.column : cell.column + cell.span - 1)) {
      if (text) throw tooManyTexts(cell.row.index + 1, cell.row.index);
      setSpan(tx, cell, cell.span + 1);
      continue;
    }
    const neighbour = tx.document.elementOf(cell);
    if (cell.span === 1)
      changeProperties(tx, propertiesOf(neighbour), (properties) => halve(properties.child("w:tcW")));
    const { properties, look } = modelOf(tx, cell);
    for (const name of ["w:gridSpan", "w:hMerge", ...(cell.span > 1 ? ["w:tcW"] : [])])
      properties.child(name)?.remove();
    setProperty(properties, tx.revision("w:cellIns"));
    const added = newCell(tx, properties, readNewText(text, request.markdown), look);
    if (isLeft) neighbour.addBefore(added);
    else neighbour.addAfter(added);
  }
  changeProperties(tx, grid, () => {
    const shared = grid.childrenNamed("w:gridCol")[column];
    halve(shared);
    grid.insert(shared?.clone() ?? element("w:gridCol"), shared ?? grid.child("w:tblGridChange"));
  });
}

function deleteColumn(tx: Transaction, table: Table, grid: Element, column: number, cells: Cell[]): void {
  const going = new Set(cells.filter(({ span }) => span === 1));
  if ([...going].some(({ row }) => currentCells(row).length === 1)) throw unsupported("That is the only cell of a row");
  const isGoing = ({ flow }: Block): boolean => {
    let outer = flow;
    while (outer instanceof Cell && outer.row.table !== table) outer = outer.row.table.flow;
    return going.has(outer as Cell);
  };
  const blocks = tx.document.blocks.filter(isGoing);
  if (blocks.length > 0) emptyBlocks(tx, blocks);
  for (const cell of cells) {
    const target = tx.document.elementOf(cell);
    const pending = target.child("w:tcPr")?.children.find(({ name }) => /^w:cell(Ins|Del|Merge)$/.test(name));
    if (!going.has(cell)) setSpan(tx, cell, cell.span - 1);
    else if (!pending) setProperty(propertiesOf(target), tx.revision("w:cellDel"));
    else {
      throw new MorphError(
        "WOULD_DAMAGE_TRACKED_CHANGE",
        "The column is itself a pending change, and a cell can hold only one.",
        {
          nextAction:
            "If it is yours, take it back with /document/withdraw. Otherwise clear its cells, or leave a comment.",
        },
      );
    }
  }
  changeProperties(tx, grid, () => grid.childrenNamed("w:gridCol")[column]?.remove());
}
