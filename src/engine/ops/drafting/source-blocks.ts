import { type NewText, plainOf, sliceOf } from "../../edit/steps/new-text.js";
import type { Clause } from "../../index/outline/clause.js";
import { outlineOf } from "../../index/outline/outline.js";
import { numbered } from "../../index/outline/typed-numbers.js";
import { languageOf } from "../../model/languages.js";
import { type Block, liesIn, type Table } from "../../model/records.js";
import { titleKindOf } from "../../model/titles.js";
import { itemNumberOf } from "../../model/traits.js";
import { isBlank } from "../../text/cues.js";
import { grouped } from "../../text/grouped.js";
import { paragraphPartsOf } from "../../text/paragraph-parts.js";
import { titleBelow } from "./headings.js";
import { type NewBlock, newBlock } from "./new-block.js";
import { outermostTable, readSourceTable } from "./source-tables.js";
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
  const tableOf = ({ flow }: Block): Table | undefined => outermostTable(flow, (each) => !liesIn(first, each));
  const byTable = grouped(blocks, tableOf);
  const byRow = grouped(blocks, ({ cell }) => cell?.row);
  for (const block of blocks) {
    const table = tableOf(block);
    const next = outline.startingAt(block.index + 1);
    const isCaption = next !== undefined && outline.startOf(next) === block.index;
    if (done.has(table ?? block) || isCaption) continue;
    const clause = outline.startingAt(block.index);
    if (table) {
      done.add(table);
      under(clause?.parent ?? outline.ownerOf(block.index)).push(
        readSourceTable(text, table, byTable.get(table) ?? []),
      );
    } else if (clause && (!clause.isScope || block === first)) {
      const below =
        titleBelow(source, block) ??
        (outline.textOf(clause).trim() ? undefined : textBeside(block, byRow.get(block.cell?.row) ?? []));
      done.add(below);
      const own = readClause(text, clause, block, below, (id) => onWritten(block.id, id));
      const made = withItemsApart(text, own, clause, onWritten);
      const siblings = under(clause.parent);
      const runIn = clause.runInItem ? siblings.findLast(({ label }) => label === clause.runInItem) : undefined;
      (runIn?.children ?? siblings).push(made);
      read.set(clause, made);
    } else {
      const number = itemNumberOf(source, block);
      const content = clause ? text.withLabel(block) : text.of(block);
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

/** The text of a clause whose number has a cell to itself. */
function textBeside({ cell, index }: Block, row: readonly Block[]): Block | undefined {
  return cell && row.find((each) => each.index > index && !isBlank(each.text));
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
