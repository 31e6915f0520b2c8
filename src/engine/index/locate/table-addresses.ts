import { MorphError } from "../../../errors/morph-error.js";
import { cellAt, rowBeside } from "../../model/cells.js";
import type { Document } from "../../model/document.js";
import { clipText } from "../../model/passage.js";
import { Block, Cell, type Node, Row, Table } from "../../model/records.js";
import { ignoredWarning, placesDisagree, type Warn } from "./disagreement.js";
import { requireText } from "./locate.js";
import { type Address, blocksOf, hasAddress, nodeAt } from "./nodes.js";

export interface TableAddress extends Address {
  readonly tableId: string;
  readonly tableOrdinal?: number | undefined;
  readonly rowId?: string;
  readonly rowIndex?: number | undefined;
  readonly columnIndex?: number | undefined;
  readonly expectedText?: string;
}

/** As much of a table as a request names, by id or by position. */
export interface TablePlace {
  readonly table: Table;
  readonly row?: Row | undefined;
  readonly cell?: Cell | undefined;
  readonly block?: Block | undefined;
}

function placeOfNode(document: Document, node: Node): TablePlace {
  blocksOf(document, node);
  if (node instanceof Table) return { table: node };
  if (node instanceof Row) return { table: node.table, row: node };
  const cell = node instanceof Cell ? node : node.cell;
  if (cell) return { table: cell.row.table, row: cell.row, cell, block: node instanceof Block ? node : undefined };
  throw new MorphError("TARGET_NOT_FOUND", `Block ${node.id} is not in a table.`, {
    detail: { blockId: node.id },
    nextAction:
      "Call /document/inspect for the ids of tables, rows and cells, or edit the block with /document/replace.",
  });
}

/**
 * The table, row and cell that a request names. Ids and positions that disagree are refused. With `warn`, the id of a
 * cell overrides `rowIndex` and `columnIndex`, and the position that it overrides is reported.
 */
export function tablePlace(document: Document, request: TableAddress, warn?: Warn): TablePlace {
  const address = [request, { blockId: request.rowId }, { blockId: request.tableId }].find(hasAddress);
  const named = address && placeOfNode(document, nodeAt(document, address));
  const { tableOrdinal = 0, rowIndex, columnIndex } = request;
  const stated = request.tableId
    ? placeOfNode(document, nodeAt(document, { blockId: request.tableId })).table
    : undefined;
  const table = stated ?? (named && request.tableOrdinal === undefined ? named.table : document.tables[tableOrdinal]);
  if (!table || (named && named.table !== table)) {
    const message = table
      ? `That id is in table ${named?.table.ordinal}, not table ${table.ordinal}.`
      : `There is no table ${tableOrdinal}: the document has ${document.tables.length}, counted from 0.`;
    throw new MorphError("TARGET_NOT_FOUND", message, { detail: { tableOrdinal, tableCount: document.tables.length } });
  }
  const byId = address?.blockId === request.tableId ? undefined : named;
  const row =
    byId?.row ??
    (rowIndex === undefined ? undefined : table.rows.find(({ index }) => index === rowIndex && index >= 0));
  const cell =
    address === request && byId?.cell ? byId.cell : columnIndex === undefined ? undefined : cellAt(row, columnIndex);
  if (stated && request.tableOrdinal !== undefined && stated.ordinal !== tableOrdinal)
    throw placesDisagree(`tableId ${request.tableId} (table ${stated.ordinal})`, `tableOrdinal ${tableOrdinal}`);
  const rowById = request.rowId ? placeOfNode(document, nodeAt(document, { blockId: request.rowId })) : undefined;
  if (rowById && byId && (rowById.table !== table || (rowById.row && row && rowById.row !== row)))
    throw placesDisagree(describePlace(address, byId), describePlace({ blockId: request.rowId }, rowById));
  const position = [
    row && rowIndex !== undefined && row.index !== rowIndex && `rowIndex ${rowIndex}`,
    cell && columnIndex !== undefined && cellAt(cell.row, columnIndex) !== cell && `columnIndex ${columnIndex}`,
  ].filter(Boolean);
  if (byId && position.length > 0) {
    if (!warn || address !== request || !byId.cell)
      throw placesDisagree(describePlace(address, byId), position.join(" with "));
    warn(ignoredWarning(position.join(" with "), describePlace(address, byId)));
  }
  if ((rowIndex !== undefined && !row) || (row && columnIndex !== undefined && !cell))
    throw noSuchCell(document, table, request);
  if (request.expectedText) requireText(blocksOf(document, cell ?? row ?? table), request.expectedText);
  return { table, row, cell, block: address === request ? byId?.block : undefined };
}

function describePlace(address: Address | undefined, { table, row, cell }: TablePlace): string {
  const position = [`table ${table.ordinal}`, row && `row ${row.index}`, cell && `column ${cell.column}`];
  return `${address?.blockId || `clause ${address?.clause}`} (${position.filter(Boolean).join(", ")})`;
}

export function noSuchCell(document: Document, table: Table, { rowIndex, columnIndex }: TableAddress): MorphError {
  const rows = table.rows.filter(({ isStruck }) => !isStruck);
  const knownCells = rows
    .slice(0, 24)
    .flatMap(({ cells }) => cells)
    .filter(({ isStruck }) => !isStruck)
    .slice(0, 24)
    .map((cell) => ({
      row: cell.row.index,
      col: cell.column,
      text: clipText((document.find(cell.anchor) as Block).text, 40),
    }));
  const wanted = [
    rowIndex === undefined ? "" : `row ${rowIndex}`,
    columnIndex === undefined ? "" : `column ${columnIndex}`,
  ].filter(Boolean);
  return new MorphError(
    "TARGET_NOT_FOUND",
    `Table ${table.ordinal} has no ${wanted.join(", ")}: it has ${rows.length} rows and ${columnCount(table)} columns, counted from 0.`,
    {
      detail: { tableOrdinal: table.ordinal, tableNodeId: table.id, rowIndex, columnIndex, knownCells },
    },
  );
}

export function columnCount(table: Table): number {
  const ends = table.rows
    .map(({ cells }) => cells.findLast(({ isStruck }) => !isStruck))
    .map((cell) => (cell ? cell.column + cell.span : 0));
  return ends.reduce((most, end) => Math.max(most, end), 0);
}

/** The cell whose text a vertically merged one shows. */
export function mergedInto(cell: Cell): Cell {
  const above = cell.merge === "continue" ? cellAt(rowBeside(cell.row, -1), cell.column) : undefined;
  return above?.merge ? mergedInto(above) : cell;
}

export function missing(what: string, fields: string): MorphError {
  return new MorphError("VALIDATION", `The request names no ${what}.`, {
    nextAction: `Send ${fields}. /document/inspect lists the tables.`,
  });
}
