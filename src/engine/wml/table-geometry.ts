import type { Element } from "../../ooxml/element.js";
import { integerOf, isOn } from "./styles/style-definitions.js";
import { isStruck, outermost } from "./vocabulary.js";

export const rowsOf = (table: Element): Element[] => outermost(table, ["w:tr"]);

export const cellsOf = (row: Element): Element[] => outermost(row, ["w:tc"]);

export const isHeaderRow = (row: Element | undefined): boolean => isOn(row?.child("w:trPr")?.child("w:tblHeader"));

export const spanOf = (cell: Element): number => Math.max(1, integerOf(cell.peek("w:tcPr")?.value("w:gridSpan")) ?? 1);

const skipped = (row: Element, side: string): number => integerOf(row.child("w:trPr")?.value(side)) ?? 0;

export const gridOf = (table: Element): Element[] => table.child("w:tblGrid")?.childrenNamed("w:gridCol") ?? [];

/** Whether a cell starts a vertical merge or continues one, in the current view. */
export function mergeOf(cell: Element | undefined): "restart" | "continue" | undefined {
  const pending = cell?.peek("w:tcPr")?.child("w:cellMerge");
  if (pending) return mergeRecordedIn(pending, "w:vMerge");
  const merge = cell?.peek("w:tcPr")?.child("w:vMerge");
  return merge && (merge.attribute("w:val") === "restart" ? "restart" : "continue");
}

/** A row's cells in the current view, or all of them, by first grid column, and the number of columns that it fills. */
export function rowLayoutOf(row: Element, withStruck = false): { cells: Map<number, Element>; width: number } {
  const cells = new Map<number, Element>();
  let column = skipped(row, "w:gridBefore");
  for (const cell of cellsOf(row)) {
    if (!withStruck && isStruck(cell)) continue;
    cells.set(column, cell);
    column += spanOf(cell);
  }
  return { cells, width: column + skipped(row, "w:gridAfter") };
}

/** Whether cells are pending a merge or a split. Word records a merge across as the deletion of cells from one row. */
export function hasPendingMerge(table: Element): boolean {
  const rows = rowsOf(table).filter((row) => !isStruck(row));
  const hasRecord = (row: Element, name: string): boolean =>
    cellsOf(row).some((cell) => cell.child("w:tcPr")?.child(name));
  const widest = (some: Element[]): number => some.reduce((most, row) => Math.max(most, rowLayoutOf(row).width), 0);
  const whole = widest(rows.filter((row) => !hasRecord(row, "w:cellDel")));
  const isMergedAcross = (row: Element): boolean =>
    hasRecord(row, "w:cellDel") && rowLayoutOf(row).width < whole && rowLayoutOf(row, true).width <= whole;
  return rows.some((row) => hasRecord(row, "w:cellMerge") || isMergedAcross(row));
}

/** Takes the columns that are pending deletion out of the grid of a table's copy. */
export function dropStruckColumns(table: Element): void {
  const grid = gridOf(table);
  const [widest] = rowsOf(table)
    .map((row) => rowLayoutOf(row, true))
    .sort((a, b) => b.width - a.width);
  for (const [column, cell] of widest?.width === grid.length ? widest.cells : [])
    if (isStruck(cell)) for (const each of grid.slice(column, column + spanOf(cell))) each.remove();
}

/** The cell of another row that starts in the same column. A struck cell has a column only among all the cells. */
export function cellInLineWith(cell: Element, row: Element, other: Element): Element | undefined {
  const withStruck = isStruck(cell);
  const [column = -1] = [...rowLayoutOf(row, withStruck).cells].find(([, each]) => each === cell) ?? [];
  return rowLayoutOf(other, withStruck).cells.get(column);
}

/** The vertical merge that a `w:cellMerge` proposes, or that its cell had before. */
export function mergeRecordedIn(
  record: Element,
  attribute: "w:vMerge" | "w:vMergeOrig",
): "restart" | "continue" | undefined {
  const state = record.attribute(attribute);
  return state === undefined ? undefined : state === "rest" ? "restart" : "continue";
}
