import { Side } from "../../../../gen/morph/v1/addresses_pb.js";
import { type EditColumnRequest, TableAction } from "../../../../gen/morph/v1/tables_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import { type Element, element } from "../../../ooxml/element.js";
import { changeProperties } from "../../edit/steps/change-properties.js";
import { requireSettledMerges } from "../../edit/steps/merged-cells.js";
import { changesSpan, modelOf, newCell, tooManyTexts } from "../../edit/steps/new-rows.js";
import { readNewText } from "../../edit/steps/new-text.js";
import { othersFormatting, warnOfKept } from "../../edit/steps/others-formatting.js";
import { emptyBlocks } from "../../edit/steps/strike-blocks.js";
import { isAllOwn } from "../../edit/steps/strike-row.js";
import { claimsOf } from "../../edit/transaction/claims.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { changeIdOf } from "../../index/changes/tracked-spans.js";
import { columnCount, missing, noSuchCell, tablePlace } from "../../index/locate/table-addresses.js";
import { cellAt, currentCells } from "../../model/cells.js";
import { type Block, Cell, type Table } from "../../model/records.js";
import { propertiesOf, setProperty, valued } from "../../wml/properties.js";
import { withdrawChange } from "../review/withdraw.js";

const MOST_COLUMNS = 63;

export const columnOperation = ({ action }: EditColumnRequest): string =>
  action === TableAction.DELETE ? "tables.deleteColumn" : "tables.insertColumn";

export function editColumn(tx: Transaction, request: EditColumnRequest): void {
  const { table, cell } = tablePlace(tx.document, request);
  const isDelete = request.action === TableAction.DELETE;
  const isLeft = request.position === Side.BEFORE;
  const column = cell ? edgeOf(cell, isLeft || isDelete) : request.columnIndex;
  if (column === undefined) throw missing("column", "cellId or columnIndex");
  if (column < 0 || column >= columnCount(table)) throw noSuchCell(tx.document, table, request);
  requireSettledMerges(tx.document.elementOf(table));
  const cells = table.rows.map((row) => cellAt(row, column));
  const grid = tx.document.elementOf(table).child("w:tblGrid");
  if (!grid || cells.includes(undefined)) throw unsupported("Not every row of this table reaches that column");
  claimsOf(tx).all(table);
  const crossed = (cells as Cell[]).filter((cell) => (isDelete ? cell.span > 1 : column !== edgeOf(cell, isLeft)));
  const joining = pendingSpanChange(tx, crossed);
  tx.asOneChange(() => {
    if (isDelete) deleteColumn(tx, table, grid, column, cells as Cell[]);
    else insertColumn(tx, table, grid, column, cells as Cell[], request);
  }, joining);
}

const edgeOf = ({ column, span }: Cell, isLeft: boolean): number => (isLeft ? column : column + span - 1);

/** A cell holds one record of its old span, so two changes to it can only be decided as one. */
function pendingSpanChange(tx: Transaction, cells: readonly Cell[]): Element | undefined {
  const records = cells
    .map((cell) => tx.document.elementOf(cell).child("w:tcPr"))
    .flatMap((properties) => (changesSpan(properties) && properties?.child("w:tcPrChange")) || []);
  if (records.every((record) => tx.isOwn(record))) return records[0];
  throw stacked("A merged cell in that column has someone else's pending change to its width");
}

function stacked(cause: string): MorphError {
  return new MorphError("WOULD_DAMAGE_TRACKED_CHANGE", `${cause}, and a cell can hold only one.`, {
    nextAction: "Edit or clear the cells with /document/table/cell, or object in a comment with /document/comments.",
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

function narrow(tx: Transaction, cell: Element): void {
  const record = othersFormatting(tx, cell.child("w:tcPr"));
  if (record) warnOfKept(tx, "The table may grow wider, as the width of a cell", record);
  else changeProperties(tx, propertiesOf(cell), (properties) => halve(properties.child("w:tcW")));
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
    if (column !== edgeOf(cell, isLeft)) {
      if (text) throw tooManyTexts(cell.row.index + 1, cell.row.index);
      setSpan(tx, cell, cell.span + 1);
      continue;
    }
    const neighbour = tx.document.elementOf(cell);
    if (cell.span === 1) narrow(tx, neighbour);
    const { properties, template } = modelOf(tx, cell);
    for (const name of ["w:gridSpan", "w:hMerge", ...(cell.span > 1 ? ["w:tcW"] : [])])
      properties.child(name)?.remove();
    setProperty(properties, tx.trackedElement("w:cellIns"));
    const added = newCell(tx, properties, readNewText(text, request.markdown), template);
    if (isLeft) neighbour.addBefore(added);
    else neighbour.addAfter(added);
  }
  changeProperties(tx, grid, () => {
    const shared = gridColumn(grid, cells, column);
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
  for (const block of blocks) claimsOf(tx).all(block);
  for (const inner of new Set(blocks.map(({ cell }) => (cell as Cell).row.table))) claimsOf(tx).all(inner);
  const targets = [...going].map((cell) => tx.document.elementOf(cell));
  const pending = targets.flatMap((target) => target.child("w:tcPr")?.children.filter(isTrackedCellChange) ?? []);
  const isOwnColumn = pending.length > 0 && targets.every((target) => isOwnCell(tx, target));
  if (pending.length > 0 && !isOwnColumn) throw stacked("The column is, or holds, someone else's pending change");
  if (isOwnColumn && isWholeChange(tx, table, pending)) {
    withdrawChange(tx, { changeId: changeIdOf(tx.document.ledger, pending[0] as Element) });
    return;
  }
  if (blocks.length > 0) emptyBlocks(tx, blocks);
  for (const cell of cells) if (!going.has(cell)) setSpan(tx, cell, cell.span - 1);
  for (const target of targets) {
    if (isOwnColumn) tx.removeLater(() => target.remove(), "mark");
    else setProperty(propertiesOf(target), tx.trackedElement("w:cellDel"));
  }
  // A struck column keeps its room until it is accepted: LibreOffice hides any cell that lies beyond the grid.
  if (isOwnColumn || going.size === 0) changeProperties(tx, grid, () => gridColumn(grid, cells, column)?.remove());
}

/**
 * The grid's entry for a column of the current view, given each row's cell in it. Struck columns are in the grid too.
 */
function gridColumn(grid: Element, cells: readonly Cell[], column: number): Element | undefined {
  const struckBefore = (cell: Cell): number =>
    cell.row.isStruck
      ? 0
      : cell.row.cells.slice(0, cell.row.cells.indexOf(cell)).filter(({ isStruck }) => isStruck).length;
  return grid.childrenNamed("w:gridCol")[column + cells.reduce((most, cell) => Math.max(most, struckBefore(cell)), 0)];
}

const isTrackedCellChange = ({ name }: Element): boolean => /^w:cell(Ins|Del|Merge)$/.test(name);

function isOwnCell(tx: Transaction, cell: Element): boolean {
  return cell.child("w:tcPr")?.child("w:cellIns") !== undefined && isAllOwn(tx, cell);
}

/** Whether no other column was added or struck by the change that added these cells. */
function isWholeChange(tx: Transaction, table: Table, records: readonly Element[]): boolean {
  const idOf = (record: Element): string => changeIdOf(tx.document.ledger, record);
  const all = tx.document.elementOf(table).descendants(isTrackedCellChange);
  const chosen = new Set(records);
  return all.every((record) => chosen.has(record) === (idOf(record) === idOf(records[0] as Element)));
}
