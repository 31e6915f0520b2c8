import { propertiesOf, setProperty, valued } from "../model/properties.js";
import type { Block, Cell, Row } from "../model/records.js";
import { outermost } from "../model/vocabulary.js";
import type { Transaction } from "../transaction/transaction.js";
import { copyAsInserted } from "./copy.js";
import { changeProperties, setParagraphProperties } from "./format.js";
import { trackMark } from "./marks.js";

export function currentCells(row: Row): Cell[] {
  return row.cells.filter((cell) => row.isStruck || !cell.isStruck);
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

/** A vertical merge shows the text of its first cell. When that cell's row goes, the next row that stays takes over. */
export function passOnMerges(tx: Transaction, row: Row, going: ReadonlySet<Row>): void {
  for (const cell of currentCells(row).filter(({ merge }) => merge === "restart")) {
    let heir = cellAt(rowBeside(row, 1), cell.column);
    while (heir?.merge === "continue" && going.has(heir.row)) heir = cellAt(rowBeside(heir.row, 1), cell.column);
    if (heir?.merge !== "continue") continue;
    const target = tx.document.elementOf(heir);
    changeProperties(tx, propertiesOf(target), (properties) => setProperty(properties, valued("w:vMerge", "restart")));
    const copies = copyAsInserted(tx, outermost(tx.document.elementOf(cell), ["w:p", "w:tbl"]));
    const last = copies.pop();
    const first = tx.draft(tx.document.find(heir.anchor) as Block).first;
    for (const copy of copies) first.addBefore(copy.name === "w:p" ? trackMark(tx, copy, "w:ins") : copy);
    setParagraphProperties(tx, first, last?.child("w:pPr"));
    first.append(last?.children.filter(({ name }) => name !== "w:pPr") ?? []);
    tx.touch({ id: heir.anchor });
  }
}
