import { type Package, storiesOf } from "../package.js";
import { cellsOf, columnsOf, layoutOf, type PlacedCell, rowsOf } from "../schema.js";
import { all, child, type Node } from "../xml.js";

/** Empty tables and rows, rows that do not fit their grid, and merges that continue nothing. */
export function tableFaults(pkg: Package): Set<string> {
  const tables = storiesOf(pkg).flatMap(({ root }) => all(root, /^w:tbl$/));
  return new Set(tables.flatMap((table) => [...faultsOf(table)]));
}

function mergeOf({ cell }: PlacedCell): string | undefined {
  const merge = child(cell, "w:tcPr", "w:vMerge");
  return merge && (merge.attributes["w:val"] ?? "continue");
}

function* faultsOf(table: Node): Iterable<string> {
  const rows = rowsOf(table);
  if (rows.length === 0) yield "a table has no row";
  if (rows.some((row) => cellsOf(row).length === 0)) yield "a row has no cell";
  if (!child(table, "w:tblGrid")) yield "a table has no grid";
  // While rows or cells are pending, the table has two shapes. Each is checked once they are decided.
  const isPending = (row: Node) =>
    child(row, "w:trPr", "w:del") || cellsOf(row).some((cell) => child(cell, "w:tcPr", "w:cellDel"));
  if (rows.some(isPending)) return;
  const columns = columnsOf(table).length;
  let above: PlacedCell[] = [];
  for (const { placed, width } of rows.map((row) => layoutOf(row))) {
    if (width !== columns) yield `a row is ${width < columns ? "narrower" : "wider"} than its grid`;
    for (const { column, span } of placed.filter((each) => mergeOf(each) === "continue"))
      if (!above.some((each) => each.column === column && each.span === span && mergeOf(each)))
        yield "a merged cell continues nothing";
    above = placed;
  }
}
