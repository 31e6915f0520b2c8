// What the checker knows of WordprocessingML (ECMA-376 part 1, clause 17).
import { child, type Node, valueAt } from "./xml.js";

export const names = (list: string): string[] => list.split(/\s+/).map((name) => `w:${name}`);

export const INSERTION = /^w:(ins|moveTo|cellIns)$/;
export const DELETION = /^w:(del|moveFrom|cellDel)$/;
/** Each holds the old properties of its parent. */
export const PROPERTY_CHANGE = /^w:(\w+Pr|tblPrEx|tblGrid)Change$/;
export const REVISION_RANGE = /^w:(move(From|To)|customXml\w+)Range(Start|End)$/;
export const REVISION = new RegExp(
  [INSERTION, DELETION, PROPERTY_CHANGE, REVISION_RANGE, /^w:(cellMerge|numberingChange)$/]
    .map(({ source }) => source)
    .join("|"),
);
/** The ends of ranges, which take no room. */
export const MARKER = /^w:(bookmark|perm|\w+Range)(Start|End)$/;
/** Elements that hold paragraphs and tables, and must end in a paragraph. */
export const FLOW = /^w:(body|tc|hdr|ftr|footnote|endnote|comment|txbxContent)$/;
/** Elements that may stand around runs, blocks, rows or cells. */
export const CONTAINER = /^w:(sdt|sdtContent|customXml)$/;
export const PROPERTIES = /^(w|m):\w+Pr(Ex)?$/;

/** The children of these names, also those inside content controls. */
export const partsOf = (parent: Node, wanted: RegExp): Node[] =>
  parent.children.flatMap((each) =>
    wanted.test(each.name) ? [each] : CONTAINER.test(each.name) ? partsOf(each, wanted) : [],
  );

export const blocksOf = (flow: Node) => partsOf(flow, /^w:(p|tbl|altChunk)$/);
export const rowsOf = (table: Node) => partsOf(table, /^w:tr$/);
export const cellsOf = (row: Node) => partsOf(row, /^w:tc$/);
export const columnsOf = (table: Node) => child(table, "w:tblGrid")?.children.filter(isColumn) ?? [];
const isColumn = ({ name }: Node) => name === "w:gridCol";

export interface PlacedCell {
  readonly cell: Node;
  readonly column: number;
  readonly span: number;
}

/** Where a row's cells lie in the grid, and how many columns the row takes. */
export function layoutOf(row: Node, cells = cellsOf(row)): { placed: PlacedCell[]; width: number } {
  let column = Number(valueAt(row, "w:trPr", "w:gridBefore") ?? 0);
  const placed = cells.map((cell) => {
    const span = Number(valueAt(cell, "w:tcPr", "w:gridSpan") ?? 1);
    column += span;
    return { cell, column: column - span, span };
  });
  return { placed, width: column + Number(valueAt(row, "w:trPr", "w:gridAfter") ?? 0) };
}
