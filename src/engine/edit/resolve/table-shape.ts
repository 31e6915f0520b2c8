import { type Element, element } from "../../../ooxml/element.js";
import type { Document } from "../../model/document.js";
import { atomsOf } from "../../wml/atoms.js";
import { Discards } from "../../wml/discards.js";
import { propertiesOf, setProperty, valued } from "../../wml/properties.js";
import { resolveCellMerge } from "../../wml/restore-properties.js";
import { integerOf } from "../../wml/styles/style-definitions.js";
import { cellInLineWith, cellsOf, gridOf, mergeOf, rowLayoutOf, rowsOf, spanOf } from "../../wml/table-geometry.js";
import { recordIn, trackedIdOf, type Verdict } from "../../wml/tracked-elements.js";
import { blockBeside, isPendingDeletion, isStruck, PARAGRAPH_ID } from "../../wml/vocabulary.js";

const DEFAULT_WIDTH = 1440;
const SHAPE_RECORD = /^w:(del|cell(Ins|Del|Merge)|tblGridChange)$/;

/** Removes the rows and cells among `removed`, and the rows and tables that this leaves empty. */
export function removeRowsAndCells(
  document: Document,
  removed: readonly Element[],
  verdict: Verdict,
  discards: Discards,
): void {
  const rows = new Set(removed.filter(({ name }) => name === "w:tr"));
  for (const cell of removed.filter(({ name }) => name === "w:tc")) {
    const row = cell.ancestor("w:tr");
    discards.discard(cell);
    if (row && cellsOf(row).length === 0) rows.add(row);
  }
  for (const table of new Set([...rows].flatMap((row) => row.ancestor("w:tbl") ?? []))) {
    const all = rowsOf(table);
    all.forEach((row, at) => {
      if (!rows.has(row)) return;
      const below = all[at + 1];
      // The rows around a rejected one fitted together before it came.
      if (below && verdict === "accept") handDownMerges(row, below);
      discards.discard(row);
    });
    const left: Element[] = [];
    all.forEach((row, at) => {
      if (rows.has(row)) return;
      if (rows.has(all[at - 1] as Element)) startLooseMerges(row, left);
      left.push(row);
    });
    if (left.length > 0) continue;
    if (!blockBeside(table, "next") && blockBeside(table, "previous")?.name !== "w:p") {
      const id = document.newParagraphId();
      table.addAfter(element("w:p", { [PARAGRAPH_ID]: id }));
    }
    discards.discard(table);
  }
}

/**
 * Maps a table, its rows and its cells to detached copies that have the grid, spans and merges that accepting the
 * table's pending changes would give. The map is empty if no pending change bears on those. Some row must stay.
 */
export function acceptedShapeOf(document: Document, table: Element): Map<Element, Element> {
  const partsOf = (whole: Element): Element[] => [whole, ...rowsOf(whole).flatMap((row) => [row, ...cellsOf(row)])];
  const propertiesIn = (part: Element): Element | undefined =>
    part.child(part.name === "w:tbl" ? "w:tblGrid" : `${part.name}Pr`);
  const recordsIn = (parts: readonly Element[]): Element[] =>
    parts.flatMap((part) => propertiesIn(part)?.children.filter(({ name }) => SHAPE_RECORD.test(name)) ?? []);
  const parts = partsOf(table);
  if (recordsIn(parts).length === 0) return new Map();
  const copies = partsOf(table.clone());
  const records = recordsIn(copies);
  const fitGrids = prepareGridRepair(document, records);
  for (const record of records) if (record.name === "w:cellMerge") resolveCellMerge(record, "accept");
  removeRowsAndCells(
    document,
    copies.filter((part) => isPendingDeletion(propertiesIn(part))),
    "accept",
    new Discards(),
  );
  fitGrids();
  return new Map(parts.map((part, at) => [part, copies[at] as Element]));
}

/** A cell that continued a merge from rows that are gone starts it, unless one above could still be its start. */
function startLooseMerges(row: Element, above: readonly Element[]): void {
  const isSettled = (each: Element): boolean =>
    !recordIn(each.child("w:trPr"), "insert") && !recordIn(each.child("w:trPr"), "delete");
  const continuing = cellsOf(row).filter((each) => mergeOf(each) === "continue");
  const near = continuing.length > 0 ? above.slice(Math.max(0, above.findLastIndex(isSettled))) : [];
  for (const cell of continuing)
    if (!near.some((other) => mergeOf(cellInLineWith(cell, row, other))))
      setProperty(propertiesOf(cell), valued("w:vMerge", "restart"));
}

/** A vertical merge that starts in a row that goes starts in the next, with whatever text it has left. */
function handDownMerges(row: Element, below: Element): void {
  for (const cell of cellsOf(row).filter((each) => mergeOf(each) === "restart")) {
    const successor = cellInLineWith(cell, row, below);
    if (!successor || mergeOf(successor) !== "continue") continue;
    setProperty(propertiesOf(successor), valued("w:vMerge", "restart"));
    if (atomsOf(cell).length === 0 || atomsOf(successor).length > 0) continue;
    const [kept, blank] = [cell, successor].map(({ children }) => children.filter(({ name }) => name !== "w:tcPr"));
    successor.append(kept as Element[]);
    cell.append(blank as Element[]);
  }
}

/**
 * Notes the tables whose columns these tracked elements change. Call the result afterwards, to make spans and grids
 * agree.
 */
export function prepareGridRepair({ ledger }: Document, trackedElements: readonly Element[]): () => void {
  const columnChanges = trackedElements.filter(({ name }) => /^w:(cellIns|cellDel|tblGridChange)$/.test(name));
  const tables = new Set(columnChanges.flatMap((tracked) => tracked.ancestor("w:tbl") ?? []));
  const changedRows = new Set(columnChanges.map((tracked) => tracked.ancestor("w:tr")));
  const columns = new Map<Element, Element[]>();
  const fitting = new Set<Element>();
  const fullRows = new Set<Element>();
  for (const table of tables) {
    const grid = gridOf(table);
    const widths = rowsOf(table).map((row) => rowLayoutOf(row, true).width);
    const holdsStruck = widths.every((width) => width <= grid.length);
    if (holdsStruck && widths.includes(grid.length)) fitting.add(table);
    for (const row of rowsOf(table)) if (rowLayoutOf(row, holdsStruck).width === grid.length) fullRows.add(row);
    for (const row of rowsOf(table))
      for (const [column, cell] of rowLayoutOf(row, holdsStruck).cells)
        columns.set(cell, grid.slice(column, column + spanOf(cell)));
  }
  const records = new Map(
    [...tables].map((table) => [table, table.child("w:tblGrid")?.child("w:tblGridChange")?.clone()]),
  );
  return () => {
    for (const [table, record] of records) {
      if (fitting.has(table) || rowsOf(table).some((row) => changedRows.has(row)))
        fitGrid(table, changedRows, fullRows, columns);
      const grid = table.child("w:tblGrid");
      const [successor] = rowsOf(table)
        .flatMap(cellsOf)
        .flatMap((cell) => cell.child("w:tcPr")?.child("w:cellIns") ?? []);
      if (!record || !successor || grid?.child(record.name)) continue;
      // Another new column is still pending, and needs the old widths if it is rejected.
      const id = trackedIdOf(successor);
      grid?.insert(record.set("w:id", String(ledger.newTrackedIdBeside(id))));
    }
  };
}

/** A file has one record of a table's old grid, however many changes were made to its columns. */
function fitGrid(
  table: Element,
  changedRows: ReadonlySet<unknown>,
  fullRows: ReadonlySet<Element>,
  columns: ReadonlyMap<Element, Element[]>,
): void {
  const rows = rowsOf(table).map((row) => ({ row, ...rowLayoutOf(row, true) }));
  const shown = rows.filter(({ row }) => !isStruck(row));
  // Only a row that filled the old grid knows which of the grid's widths are its own.
  const knows = (row: Element): number => Number(fullRows.has(row));
  const [model] = (shown.length > 0 ? shown : rows).sort(
    (a, b) => b.width - a.width || b.cells.size - a.cells.size || knows(b.row) - knows(a.row),
  );
  const grid = table.child("w:tblGrid");
  if (!model || !grid) return;
  const old = gridOf(table);
  if (model.width !== old.length) {
    const starts = [...model.cells.keys()];
    const fitted = Array.from({ length: model.width }, (_, column) => {
      const start = starts.findLast((each) => each <= column) ?? 0;
      const cell = model.cells.get(start);
      const known = cell ? columns.get(cell)?.[column - start] : old[column];
      return known?.clone() ?? element("w:gridCol", { "w:w": String(cell ? widthOf(cell) : DEFAULT_WIDTH) });
    });
    for (const column of old) column.remove();
    for (const column of fitted) grid.insert(column, grid.child("w:tblGridChange"));
  }
  const isNarrowing = model.width > rowLayoutOf(model.row).width;
  for (const { row, cells, width } of shown) {
    if (width < model.width && !isNarrowing && changedRows.has(row))
      widen([...cells.values()], model.width - width, columns);
  }
}

function widthOf(cell: Element): number {
  const width = cell.child("w:tcPr")?.child("w:tcW");
  const stated = (width?.attribute("w:type") ?? "dxa") === "dxa" ? integerOf(width?.attribute("w:w")) : undefined;
  return stated ? Math.round(stated / spanOf(cell)) : DEFAULT_WIDTH;
}

/** Word records a merge across as the deletion of cells, and leaves it to the width to say which cell grew. */
function widen(cells: readonly Element[], by: number, columns: ReadonlyMap<Element, Element[]>): void {
  const gridWidth = (cell: Element): number => integerOf(columns.get(cell)?.[0]?.attribute("w:w")) ?? Infinity;
  const cell = cells.find((each) => widthOf(each) > 1.05 * gridWidth(each));
  if (cell) setProperty(propertiesOf(cell), valued("w:gridSpan", spanOf(cell) + by));
}
