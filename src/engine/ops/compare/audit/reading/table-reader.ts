import type { Element } from "../../../../../ooxml/element.js";
import { isTrue } from "../../../../wml/styles/style-definitions.js";
import { gridOf, rowLayoutOf, spanOf } from "../../../../wml/table-geometry.js";
import { type ComparedFacts, flatten, markupKeyOf, numberIn } from "../rules/facts.js";
import { type Content, type GridContent, isEmptyCell } from "./content.js";
import { type Surroundings, shadedBy } from "./formatting.js";
import type { ContentPlace } from "./spans.js";
import type { StoryReader } from "./story-reader.js";

/** The bits of a `w:tblLook`'s value. */
const LOOKS = { firstRow: 0x20, lastRow: 0x40, firstColumn: 0x80, lastColumn: 0x100, noHBand: 0x200, noVBand: 0x400 };
/** A width in percent counts in fiftieths. */
const WHOLE = 5000;
/** What a cell's usual padding lets text stick out by. */
const PADDING = 120;

/** The conditional parts of a table's style that apply to a cell, the weakest first (ECMA-376 17.7.6). */
function stylePartsOf(table: ComparedFacts, row: number, rows: number, cell: number, cells: number): string[] {
  const has = (name: keyof typeof LOOKS): boolean => {
    const stated = table.get(`table/tblLook@${name}`);
    return stated ? isTrue(stated) : (Number.parseInt(table.get("table/tblLook") ?? "0", 16) & LOOKS[name]) !== 0;
  };
  const [top, bottom] = [has("firstRow") && row === 0, has("lastRow") && row === rows - 1];
  const [left, right] = [has("firstColumn") && cell === 0, has("lastColumn") && cell === cells - 1];
  const band = (at: number, size: string): number =>
    1 + (Math.floor(at / numberIn(table, `table/tblStyle${size}BandSize`, 1)) % 2);
  const parts = {
    wholeTable: true,
    [`band${band(cell - Number(has("firstColumn")), "Col")}Vert`]: !has("noVBand") && !left && !right,
    [`band${band(row - Number(has("firstRow")), "Row")}Horz`]: !has("noHBand") && !top && !bottom,
    ...{ firstCol: left, lastCol: right, firstRow: top, lastRow: bottom },
    ...{ nwCell: top && left, neCell: top && right, swCell: bottom && left, seCell: bottom && right },
  };
  return Object.keys(parts).filter((name) => parts[name as keyof typeof parts]);
}

function widthIn(facts: ComparedFacts, property: string, whole: number): number {
  const [type = "dxa", width] = [facts.get(`${property}@type`), numberIn(facts, `${property}@w`)];
  return type === "pct" ? (width * whole) / WHOLE : type === "dxa" ? width : 0;
}

/** How far a table of this width reaches past where text can be seen. */
function overhangOf(table: ComparedFacts, width: number, around: Surroundings): string {
  const [spare, side] = [around.width - width, table.get("table/jc")];
  const left = side === "center" ? spare / 2 : side === "right" ? spare : widthIn(table, "table/tblInd", around.width);
  return String(Math.max(0, -left - around.margin, left - spare - around.margin));
}

/** Reads a table. Its cells are placed by the grid lines that are in use, as programs add and drop the others. */
export function readTable(reader: StoryReader, table: Element, place: ContentPlace): GridContent {
  const { formatting, file } = reader;
  const { around } = place;
  const styleId = table.child("w:tblPr")?.value("w:tblStyle");
  const own = (
    scope: "table" | "row" | "cell",
    element: Element,
    holder: string,
    parts: string[],
  ): Map<string, string> => {
    file.setAside("resolved-formatting", markupKeyOf(element.child(holder)));
    return reader.withAttributes(element, formatting.inTable(scope, element.child(holder), { id: styleId, parts }));
  };
  const facts = own("table", table, "w:tblPr", []);
  const grid = table.child("w:tblGrid");
  if (grid) flatten(grid, "table/tblGrid", facts);
  const rows = reader.childrenOf(table, "w:tr", ["w:tblPr", "w:tblGrid"], place, facts);
  const layouts = rows.map(([row]) => [...rowLayoutOf(row).cells]);
  const lines = [...new Set(layouts.flat().flatMap(([column, cell]) => [column, column + spanOf(cell)]))];
  const ranks = new Map(lines.sort((a, b) => a - b).map((line, rank) => [line, rank]));
  const edges = [0];
  for (const column of gridOf(table)) edges.push((edges.at(-1) as number) + Number(column.attribute("w:w") ?? 0));
  const gridWidth = edges.at(-1) as number;
  const width = widthIn(facts, "table/tblW", around.width) || gridWidth || around.width;
  const edgeAt = (line: number): number =>
    Math.round(gridWidth ? ((edges[line] ?? gridWidth) * width) / gridWidth : (line * width) / (lines.at(-1) ?? 1));
  facts
    .set("~overhang", overhangOf(facts, Math.max(width, gridWidth), around))
    .set("~clipped", String(Number(around.isClipped)));

  const children = rows.map(([row, rowPlace], at) => {
    const rowFacts = own("row", row, "w:trPr", []).set("~overhang", facts.get("~overhang") as string);
    const exceptions = row.child("w:tblPrEx");
    if (exceptions) flatten(exceptions, "row/tblPrEx", rowFacts);
    const columns = new Map(layouts[at]?.map(([column, cell]) => [cell, column]));
    const found = reader.childrenOf(row, "w:tc", ["w:tblPrEx", "w:trPr"], rowPlace, rowFacts);
    const cells = found.map(([cell, cellPlace], i) => {
      const parts = stylePartsOf(facts, at, rows.length, i, found.length);
      const cellFacts = own("cell", cell, "w:tcPr", parts);
      const [from, to] = [columns.get(cell) ?? 0, (columns.get(cell) ?? 0) + spanOf(cell)];
      const [inGrid, stated] = [edgeAt(to) - edgeAt(from), widthIn(cellFacts, "cell/tcW", width)];
      const isClipped = around.isClipped || rowFacts.get("row/trHeight@hRule") === "exact";
      cellFacts
        .set("cell/columns", `${(ranks.get(from) ?? 0) + 1} to ${ranks.get(to)}`)
        .set("cell/width", String(inGrid))
        .set("~left", String(edgeAt(from)))
        .set("~stray", String(stated && Math.abs(stated - inGrid)))
        .set("~clipped", String(Number(isClipped)));
      const shading =
        cellFacts.get("cell/shd") ??
        formatting.inTable("table", exceptions, undefined).get("table/shd") ??
        facts.get("table/shd");
      const inner = {
        width: inGrid,
        margin: PADDING,
        backdrop: shadedBy(shading, around.backdrop),
        isClipped,
        tableStyle: { id: styleId, parts },
      };
      return gridContent("cell", reader.flow(cell, { ...cellPlace, around: inner }), cellFacts, reader.section);
    });
    if (cells.every(isEmptyCell)) rowFacts.set("~empty", "1");
    return gridContent("row", cells, rowFacts, reader.section);
  });
  return gridContent("table", children, facts, reader.section);
}

function gridContent(
  kind: GridContent["kind"],
  children: Content[],
  facts: ComparedFacts,
  section: number,
): GridContent {
  const shown = children.filter((child) => child.kind !== "paragraph" || !child.isBlank);
  const joined = (field: "key" | "text"): string =>
    shown.map((child) => child[field]).join(kind === "row" ? "\t" : "\n");
  return {
    kind,
    children,
    facts,
    section,
    key: (kind === "table" ? "\0table" : "") + joined("key").trim(),
    text: joined("text"),
  };
}
