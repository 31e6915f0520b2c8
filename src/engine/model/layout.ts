import { Story } from "../../../gen/morph/v1/addresses_pb.js";
import { Block, Cell, type Flow, type Node, type Paragraph, type Table } from "./records.js";

/** Groups paragraphs into the blocks and tables of the current view, and finds any of them by id. */
export class BlockLayout {
  readonly allBlocks: Block[] = [];
  readonly blocks: Block[] = [];
  readonly tables: Table[] = [];
  readonly byId = new Map<string, Node>();
  /** Blocks whose last mark so far is deleted or a separator, so that the flow's next paragraph continues them. */
  readonly #open = new Map<Flow, Block>();
  /** The struck block that ends in a separator, if the last paragraph did. */
  #struckHeading: Block | undefined;
  readonly #entered = new Set<Table>();

  constructor(
    paragraphs: readonly Paragraph[],
    private readonly pins: Record<string, string>,
    private readonly isNumbered: (paragraph: Paragraph) => boolean,
  ) {
    const lasts = new Map<Flow, Paragraph>();
    if (paragraphs.some(({ isMarkDeleted }) => isMarkDeleted)) for (const p of paragraphs) lasts.set(p.flow, p);
    for (const paragraph of paragraphs) {
      if (paragraph.flow instanceof Cell) this.#enter(paragraph.flow);
      this.#place(paragraph, paragraph.isMarkDeleted && lasts.get(paragraph.flow) !== paragraph);
    }
  }

  #place(paragraph: Paragraph, losesMark: boolean): void {
    const { flow } = paragraph;
    let block = this.#open.size > 0 ? this.#open.get(flow) : undefined;
    if (block && !losesMark && endsInSeparator(block) && this.isNumbered(paragraph)) {
      // A separator that was left on a clause by mistake must not make the next clause a part of it.
      this.#close(flow);
      block = undefined;
    }
    const isStruck = flow.isStruck || (losesMark && !paragraph.hasContent);
    if (isStruck && this.#struckHeading?.flow === flow) block ??= this.#struckHeading;
    const goesOn = losesMark || paragraph.runsOn;
    if (block) {
      block.paragraphs.push(paragraph);
      if (!goesOn) this.#open.delete(flow);
    } else {
      block = new Block(paragraph, isStruck);
      block.order = this.allBlocks.push(block) - 1;
      if (!block.isStruck && flow.story !== Story.COMMENT) block.index = this.blocks.push(block) - 1;
      if (goesOn && !block.isStruck) this.#open.set(flow, block);
    }
    this.#struckHeading = block.isStruck && paragraph.runsOn ? block : undefined;
    this.byId.set(paragraph.id, block);
  }

  /** Text cannot run into a table, so it keeps its own mark, and the struck paragraphs after it are no part of it. */
  #close(flow: Flow): void {
    const paragraphs = this.#open.get(flow)?.paragraphs ?? [];
    this.#open.delete(flow);
    const end = paragraphs.findLastIndex(isLeft) + 1;
    for (const struck of paragraphs.splice(end)) this.#place(struck, true);
  }

  #enter(cell: Cell): void {
    const { row } = cell;
    const { table } = row;
    if (this.byId.get(row.id) === row) return;
    if (table.flow instanceof Cell) this.#enter(table.flow);
    if (!this.#entered.has(table)) {
      this.#entered.add(table);
      table.rows = [];
      table.ordinal = -1;
      this.#name(table, `T${row.id}`);
    }
    if (!row.isStruck) {
      row.index = (table.rows.findLast(({ isStruck }) => !isStruck)?.index ?? -1) + 1;
      if (table.ordinal < 0 && cell.story !== Story.COMMENT) table.ordinal = this.tables.push(table) - 1;
      this.#close(table.flow);
    }
    table.rows.push(row);
    this.byId.set(row.id, row);
    for (const each of row.cells) this.#name(each, `C${each.anchor}`);
  }

  /** A table is named after its first row and a cell after its first paragraph. When that changes, the id is pinned. */
  #name(node: Table | Cell, natural: string): void {
    const derived = this.pins[natural] ?? natural;
    node.id ||= derived;
    if (node.id !== derived) this.pins[natural] = node.id;
    this.byId.set(node.id, node);
  }
}

const isLeft = ({ hasContent, isMarkDeleted }: Paragraph): boolean => hasContent || !isMarkDeleted;

function endsInSeparator({ paragraphs }: Block): boolean {
  return paragraphs.findLast(isLeft)?.isMarkDeleted === false;
}
