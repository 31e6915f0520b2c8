// Reads a table of the file that a clause is copied from.
import { type Element, element } from "../../../ooxml/element.js";
import { newParagraphs } from "../../edit/steps/new-paragraphs.js";
import { newRow } from "../../edit/steps/new-rows.js";
import type { NewText } from "../../edit/steps/new-text.js";
import { trackParagraphMark } from "../../edit/steps/paragraph-marks.js";
import type { ParagraphTemplate } from "../../edit/steps/paragraph-templates.js";
import { Block, Cell, type Flow, liesIn, type Table } from "../../model/records.js";
import { citedNumberOf } from "../../model/traits.js";
import { grouped } from "../../text/grouped.js";
import { plainCopy, valued } from "../../wml/properties.js";
import { isOn } from "../../wml/styles/style-definitions.js";
import { cellsOf, dropStruckColumns, rowsOf } from "../../wml/table-geometry.js";
import { type NewBlock, newBlock } from "./new-block.js";
import { plainTextTemplate } from "./plain-text.js";
import type { SourceText } from "./source-text.js";

export function outermostTable(flow: Flow, test: (table: Table) => boolean): Table | undefined {
  if (!(flow instanceof Cell) || !test(flow.row.table)) return undefined;
  return outermostTable(flow.row.table.flow, test) ?? flow.row.table;
}

/** A table keeps its grid, borders and shading. Its text takes this contract's font. */
export function readSourceTable(text: SourceText, table: Table, blocks: readonly Block[]): NewBlock {
  const { tx, source } = text;
  const inside = blocks.filter((block) => liesIn(block, table));
  if (inside.some((block) => /^\d+\.\d/.test(citedNumberOf(source, block)?.label ?? "")))
    tx.warn("A copied table has numbered paragraphs. They keep their old numbers, as typed text.");
  const byCell = grouped(
    inside,
    ({ flow }) => outermostTable(flow, (each) => each !== table && each.flow !== table.flow)?.flow ?? flow,
  );
  const xml = source.elementOf(table).clone();
  const rowElements = rowsOf(xml).map((row) => ({ row, cells: cellsOf(row) }));
  dropStruckColumns(xml);
  const propertiesOf = (owner: Element | undefined, ...names: string[]): Element[] =>
    names.flatMap((name) => owner?.child(name) ?? []).map((each) => text.importer.properties(plainCopy(each)));
  const rows = table.rows.flatMap(({ isStruck, cells }, at) => {
    const { row, cells: cellElements = [] } = rowElements[at] ?? {};
    const content = cells.flatMap((cell, column) => {
      const xml = cellElements[column];
      const isShaded = !/^(auto|F{6})?$/i.test(xml?.child("w:tcPr")?.child("w:shd")?.attribute("w:fill") ?? "");
      return cell.isStruck || isStruck ? [] : { xml, parts: readCell(text, cell, byCell.get(cell) ?? [], isShaded) };
    });
    return isStruck || isOn(row?.child("w:trPr")?.child("w:hidden")) ? [] : { row, content };
  });
  if (rows.length === 0) return newBlock("text", []);
  return newBlock("table", [], {
    table: (near) => {
      const look = plainTextTemplate(tx, near);
      const newCell = ({ xml, parts }: (typeof rows)[number]["content"][number]): Element =>
        element("w:tc", {}, [...propertiesOf(xml, "w:tcPr"), ...parts.flatMap((write) => write(near, look))]);
      return element("w:tbl", {}, [
        ...propertiesOf(xml, "w:tblPr", "w:tblGrid"),
        ...rows.map(({ row, content }) =>
          newRow(tx, [...propertiesOf(row, "w:tblPrEx", "w:trPr"), ...content.map(newCell)]),
        ),
      ]);
    },
  });
}

type CellPart = (near: Block, look: ParagraphTemplate) => Element[];

/** White letters on a dark cell need their colour. */
function readCell(text: SourceText, cell: Cell, blocks: readonly Block[], isShaded: boolean): CellPart[] {
  const { tx, source } = text;
  const paragraph =
    (content: NewText, alignment?: string): CellPart =>
    (_, { run, inheritedRun }) => {
      const properties = element("w:pPr", {}, [alignment ? valued("w:jc", alignment) : undefined]);
      const made = newParagraphs(tx, content, { paragraph: properties, run, inheritedRun });
      return made.map((each) => trackParagraphMark(tx, each, "w:ins"));
    };
  const items = new Set(blocks.map((block) => outermostTable(block.flow, (each) => each !== cell.row.table) ?? block));
  const parts = [...items].map((item): CellPart => {
    if (item instanceof Block) {
      const own = source.elementOf(item.last).child("w:pPr")?.value("w:jc");
      const isCentred = (own ?? source.styles.paragraphStyle(item.last.styleId).alignment) === "center";
      const end = /^(right|end)$/.test(own ?? "") && (tx.document.main.isStrict ? "end" : "right");
      return paragraph(text.withLabel(item, isShaded), isCentred ? "center" : end || undefined);
    }
    const { table } = readSourceTable(text, item, blocks);
    return (near) => (table ? [table(near)] : []);
  });
  return [...items].at(-1) instanceof Block ? parts : [...parts, paragraph([])];
}
