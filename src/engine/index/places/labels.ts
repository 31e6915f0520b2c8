// What a block is called within its clause: the headings of its table row, or the words that it starts with.

import { rowBeside } from "../../model/cells.js";
import type { Document } from "../../model/document.js";
import { clipText } from "../../model/passage.js";
import { type Block, Cell, cellsAround, type Row } from "../../model/records.js";
import { BOXES } from "../../text/boxes.js";
import { quotedNamesIn } from "../../text/quoted-names.js";
import { mayBeHeading } from "../../text/run-in-headings.js";
import { shownBlockOf, wordsOf } from "./shown-text.js";

const LONGEST_LABEL = 60;
const BEFORE_COLON = /^(\p{L}[^:：.;,[\]{}]{1,58})[:：]\s*\S/u;
/** The start of a line such as "Name: ", and how many of a cell's lines are searched for one. */
const PROMPT = /^\p{L}[^:：]{0,30}[:：]/u;
const PROMPT_LINES = 12;
const STARTS_AS_BLANK = new RegExp(String.raw`^\s*[[{(${BOXES}]`);

export function labelOf(document: Document, block: Block): string | undefined {
  return cellLabelOf(document, block) ?? leadInOf(wordsOf(document, block));
}

/** A defined term in quotes, or a label before a colon. */
function leadInOf(words: string): string | undefined {
  const [quoted] = quotedNamesIn(words.slice(0, 2 * LONGEST_LABEL));
  if (quoted?.outer.start === 0 && quoted.name.length <= LONGEST_LABEL) return quoted.name;
  const label = BEFORE_COLON.exec(words)?.[1];
  return label && mayBeHeading(label) ? label.trim() : undefined;
}

/** A row whose first cell has no words, such as a tick box or a number, goes by its first cell that has. */
function cellLabelOf(document: Document, block: Block): string | undefined {
  const { cell } = block;
  if (!cell) return undefined;
  const nameOf = ({ anchor }: Cell): string => {
    const first = document.find(anchor) as Block;
    const words = wordsOf(document, first);
    // A tick box or a blank names nothing, filled or not.
    if (!/\p{L}/u.test(words) || STARTS_AS_BLANK.test(shownBlockOf(document, first).text)) return "";
    return leadInOf(words) ?? clipText(words.replace(/\s?[:：]$/, ""), LONGEST_LABEL);
  };
  const headings = headingCellsOf(document, block).filter(nameOf);
  const hasRowHeading = headings.some(
    (each) => each === cell || each.row.table !== cell.row.table || each.column < cell.column,
  );
  const named = hasRowHeading || cell.row.cells.length === 1 ? undefined : cell.row.cells.find(nameOf);
  const isOwnText = named === cell && nameOf(cell).length >= LONGEST_LABEL;
  const own = leadInOf(wordsOf(document, block));
  // The top row's cells stand side by side, unless the table has only labels and answers.
  if (own && cell.row === cell.row.table.rows[0] && cell.row.cells.length > 2) return own;
  return [...new Set((named && !isOwnText ? [named, ...headings] : headings).map(nameOf))].join(" / ") || undefined;
}

/**
 * The cells that head a block's row and, in a table of several answers to a row, its column. Those of an outer table
 * come first. A row's first cell has no heading.
 */
export function headingCellsOf(document: Document, block: Block): Cell[] {
  const headings: Cell[] = [];
  for (const cell of cellsAround(block.flow)) {
    const { row, column } = cell;
    const [top] = row.table.rows;
    const hasColumns = top !== row && (row.cells.length > 2 || row.table.flow instanceof Cell);
    const own = [
      row.cells[0] === cell ? undefined : rowHeadingOf(document, cell),
      hasColumns ? top?.cells.find((each) => each.column === column) : undefined,
    ];
    headings.unshift(...own.filter((each) => each !== undefined));
  }
  return headings;
}

/** Cells that ask for the same things, as two parties' signature blocks do, stand side by side: each heads itself. */
function rowHeadingOf(document: Document, cell: Cell): Cell | undefined {
  const first = firstCellOf(cell.row);
  const promptsOf = (each: Cell): string[] => {
    const { index } = document.find(each.anchor) as Block;
    const below = index < 0 ? [] : document.blocks.slice(index + 1, index + PROMPT_LINES);
    return below.flatMap(({ flow, text }) => (flow === each && PROMPT.exec(text)?.[0]) || []);
  };
  const theirs = first ? promptsOf(first) : [];
  return promptsOf(cell).some((prompt) => theirs.includes(prompt)) ? cell : first;
}

/** A heading may be merged over several rows. */
function firstCellOf(row: Row): Cell | undefined {
  let head: Row | undefined = row;
  while (head?.cells[0]?.merge === "continue") head = rowBeside(head, -1);
  return head?.cells[0];
}
