// Reads a run of blocks of the file that a clause is copied from, as clauses, text and tables.

import { type Element, element } from "../../../ooxml/element.js";
import { newRow } from "../../edit/steps/new-rows.js";
import { type NewText, plainOf, sliceOf } from "../../edit/steps/new-text.js";
import { trackParagraphMark } from "../../edit/steps/paragraph-marks.js";
import { newParagraphs, type ParagraphTemplate } from "../../edit/steps/paragraph-templates.js";
import type { Clause } from "../../index/outline/clause.js";
import { outlineOf } from "../../index/outline/outline.js";
import { numbered } from "../../index/outline/typed-numbers.js";
import { languageOf } from "../../model/languages.js";
import { Block, Cell, type Flow, liesIn, type Table } from "../../model/records.js";
import { titleKindOf } from "../../model/titles.js";
import { citedNumberOf, itemNumberOf } from "../../model/traits.js";
import { grouped } from "../../text/grouped.js";
import { paragraphPartsOf } from "../../text/paragraph-parts.js";
import { plainCopy, valued } from "../../wml/properties.js";
import { isOn } from "../../wml/styles/style-definitions.js";
import { cellsOf, dropStruckColumns, rowsOf } from "../../wml/table-geometry.js";
import { titleBelow } from "./headings.js";
import { type NewBlock, newBlock } from "./new-block.js";
import { plainTextTemplate } from "./plain-text.js";
import { type SourceText, trimmed } from "./source-text.js";

/** `onWritten` is told what each clause has become. The blocks' own table, if they lie in one, is not copied. */
export function readBlocks(
  text: SourceText,
  blocks: readonly Block[],
  onWritten: (sourceId: string, newId: string) => void,
): NewBlock[] {
  const { source } = text;
  const outline = outlineOf(source);
  const [first] = blocks as [Block];
  const top: NewBlock[] = [];
  const read = new Map<Clause | undefined, NewBlock>();
  const done = new Set<Table | Block | undefined>();
  const under = (owner: Clause | undefined): NewBlock[] => read.get(owner)?.children ?? top;
  for (const block of blocks) {
    const table = outermostTable(block.flow, (each) => !liesIn(first, each));
    const next = outline.startingAt(block.index + 1);
    const isCaption = next !== undefined && outline.startOf(next) === block.index;
    if (done.has(table ?? block) || isCaption) continue;
    const clause = outline.startingAt(block.index);
    if (table) {
      done.add(table);
      under(clause?.parent ?? outline.ownerOf(block.index)).push(readTable(text, table, blocks));
    } else if (clause && (!clause.isScope || block === first)) {
      const below =
        titleBelow(source, block) ?? (outline.textOf(clause).trim() ? undefined : textBeside(block, blocks));
      done.add(below);
      const own = readClause(text, clause, block, below, (id) => onWritten(block.id, id));
      const made = withItemsApart(text, own, clause, onWritten);
      const siblings = under(clause.parent);
      const runIn = clause.runInItem ? siblings.findLast(({ label }) => label === clause.runInItem) : undefined;
      (runIn?.children ?? siblings).push(made);
      read.set(clause, made);
    } else {
      const number = itemNumberOf(source, block);
      const content = clause ? withLabel(text, block) : text.of(block);
      const kind = number?.isBullet ? "bullet" : clause || titleKindOf(source, block) === "styled" ? "title" : "text";
      const siblings = under(clause ? clause.parent : outline.ownerOf(block.index));
      if (content.length > 0) siblings.push(newBlock(kind, content, { label: number?.label }));
      // A part of a schedule has no number here, so what lies in it counts on from the part before.
      if (clause) read.set(clause, { ...newBlock(kind, []), children: siblings });
    }
  }
  return withoutEmptyClauses(top);
}

/** A clause whose text is all hidden leaves no number behind. */
function withoutEmptyClauses(blocks: readonly NewBlock[]): NewBlock[] {
  return blocks
    .map((block) => ({ ...block, children: withoutEmptyClauses(block.children) }))
    .filter(({ kind, heading, text, children }) => kind !== "clause" || heading || text.length + children.length > 0);
}

function outermostTable(flow: Flow, test: (table: Table) => boolean): Table | undefined {
  if (!(flow instanceof Cell) || !test(flow.row.table)) return undefined;
  return outermostTable(flow.row.table.flow, test) ?? flow.row.table;
}

/** The text of a clause whose number has a cell to itself. */
function textBeside({ cell, index }: Block, blocks: readonly Block[]): Block | undefined {
  return cell && blocks.find((each) => each.index > index && each.cell?.row === cell.row && each.text.trim() !== "");
}

function readClause(
  text: SourceText,
  clause: Clause,
  block: Block,
  below: Block | undefined,
  onWritten: (id: string) => void,
): NewBlock {
  const { source } = text;
  const labelLength = block.text.length - outlineOf(source).textOf(clause).length;
  // The bracket of an optional clause stands before its number.
  const bracket = /^\s*\[/.test(block.text.slice(0, labelLength)) ? [{ text: "[" }] : [];
  const content = [...bracket, ...(below ? text.of(below) : text.of(block, labelLength))];
  const more = {
    label: clause.label.written.number,
    isItem: clause.kind === "item",
    restarts: clause.kind === "item" && clause.count === 1,
    onWritten,
  };
  const outline = outlineOf(source);
  if (outline.startOf(clause) < clause.index) {
    const caption = plainOf(text.of(source.blocks[outline.startOf(clause)] as Block)).slice(1, -1);
    return newBlock("clause", content, { ...more, heading: caption ? [{ text: caption }] : undefined });
  }
  const plain = plainOf(content);
  const { hasHeading, hasBody, isTitleCase, headingEnd, bodyStart } = paragraphPartsOf(plain);
  const [heading, body] = [sliceOf(content, 0, headingEnd), sliceOf(content, bodyStart, plain.length)];
  const stop = plain.slice(headingEnd, bodyStart);
  const lookOf = (part: NewText): string => `${part.at(-1)?.bold}${part.at(-1)?.italic}${part.at(-1)?.underline}`;
  const isTitle = titleKindOf(source, below ?? block) !== undefined || clause.isScope;
  const isHeaded = hasBody
    ? !stop.includes(":") && (isTitleCase || lookOf(heading) !== lookOf(body))
    : body.length === 0 && !stop.includes(":") && (isTitle || (clause.end > clause.index + 1 && isTitleCase));
  if (!hasHeading || !isHeaded) return newBlock("clause", content, more);
  const space = /^\s*/.exec(plainOf(body))?.[0].length ?? 0;
  return newBlock("clause", sliceOf(body, space, plain.length), { ...more, heading: withoutLook(heading) });
}

/**
 * Where a list starts within its parent's paragraph, as in `2.1 Loans. (a) Each Lender`, those first items become
 * sub-clauses too. Otherwise `(b)` would be the first here. They are told to `onWritten` as the parent's id and label.
 */
function withItemsApart(
  { source, tx }: SourceText,
  block: NewBlock,
  clause: Clause,
  onWritten: (sourceId: string, newId: string) => void,
): NewBlock {
  const outline = outlineOf(source);
  let first: Clause | undefined;
  for (let index = clause.index + 1; index < clause.end && !first; index++) {
    const each = outline.startingAt(index);
    if (each?.parent === clause && each.kind === "item" && !source.blocks[index]?.cell) first = each;
  }
  if (!first || (first.count < 2 && !first.runInItem)) return block;
  const like = { model: first };
  const labels = first.runInItem
    ? [first.runInItem]
    : Array.from({ length: first.count - 1 }, (_, at) =>
        numbered(like, { count: at + 1, suffix: "" }, languageOf(source)),
      );
  const plain = plainOf(block.text);
  const starts: number[] = [];
  for (const label of labels) {
    let at = plain.indexOf(label, starts.at(-1));
    while (at > 0 && !/\s/.test(plain.charAt(at - 1))) at = plain.indexOf(label, at + 1);
    if (at < 0) {
      tx.warn(
        `In the source, the items of ${clause.number} start at ${first.label.written.number}. Here they count from the first.`,
      );
      return block;
    }
    starts.push(at);
  }
  const between = (start: number, end = plain.length): NewText => trimmed(sliceOf(block.text, start, end));
  const items = labels.map((label, at) =>
    newBlock("clause", between((starts[at] as number) + label.length, starts[at + 1]), {
      label,
      isItem: true,
      onWritten: (id) => onWritten(clause.id + label, id),
    }),
  );
  return { ...block, text: between(0, starts[0]), children: items };
}

/** A heading takes all its emphasis from its new siblings. */
const withoutLook = (heading: NewText): NewText =>
  heading.map(({ text, stated }) => ({ text, stated: stated?.filter(({ name }) => name !== "w:caps") }));

/** A block's text, with its automatic number or bullet typed before it. */
function withLabel(text: SourceText, block: Block, keepsColor = false): NewText {
  const content = text.of(block, 0, keepsColor);
  const label = itemNumberOf(text.source, block)?.label;
  return label ? [{ text: `${label} ` }, ...content] : content;
}

/** A table keeps its grid, borders and shading. Its text takes this contract's font. */
function readTable(text: SourceText, table: Table, blocks: readonly Block[]): NewBlock {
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
      return paragraph(withLabel(text, item, isShaded), isCentred ? "center" : end || undefined);
    }
    const { table } = readTable(text, item, blocks);
    return (near) => (table ? [table(near)] : []);
  });
  return [...items].at(-1) instanceof Block ? parts : [...parts, paragraph([])];
}
