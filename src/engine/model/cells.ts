import type { Cell, Row } from "./records.js";

/** All cells of a struck row count as struck, but one that is struck itself takes up no column. */
export function currentCells({ cells, isStruck }: Row): Cell[] {
  return cells.filter((cell, i) => (isStruck ? cells[i + 1]?.column !== cell.column : !cell.isStruck));
}

/** The cell of a row that covers a grid column. */
export function cellAt(row: Row | undefined, column: number): Cell | undefined {
  return row && currentCells(row).find((cell) => cell.column <= column && column < cell.column + cell.span);
}

/** The nearest row above or below in the current view. */
export function rowBeside(row: Row, step: -1 | 1): Row | undefined {
  const { rows } = row.table;
  let at = rows.indexOf(row, row.index) + step;
  while (rows[at]?.isStruck) at += step;
  return rows[at];
}

/** The cells below this one that continue the vertical merge that it starts. Each starts in the same grid column. */
export function mergedBelow(cell: Cell): Cell[] {
  const cells: Cell[] = [];
  for (let row = cell.merge === "restart" ? rowBeside(cell.row, 1) : undefined; row; row = rowBeside(row, 1)) {
    const below = cellAt(row, cell.column);
    if (below?.merge !== "continue" || below.column !== cell.column) break;
    cells.push(below);
  }
  return cells;
}
