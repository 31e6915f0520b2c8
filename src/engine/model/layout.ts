import { Story } from "../../../gen/morph/v1/addresses_pb.js";
import { firstIndex, sharedEnds } from "../text/sequence.js";
import { Block, Cell, cellsAround, type Flow, type Node, type Paragraph, type Table } from "./records.js";

/** The blocks and tables of the current view, and any of them by id. */
export class BlockLayout {
  allBlocks: readonly Block[] = [];
  blocks: readonly Block[] = [];
  tables: readonly Table[] = [];
  readonly byId = new Map<string, Node>();
  #paragraphs: readonly Paragraph[] = [];

  /**
   * Lays out the stretch in which these paragraphs differ from the last ones. The blocks around it stay the same
   * objects, and take their new positions.
   */
  update(
    paragraphs: readonly Paragraph[],
    pins: Record<string, string>,
    isNumbered: (paragraph: Paragraph) => boolean,
  ): void {
    const old = this.#paragraphs;
    const [head, tail] = sharedEnds(old, paragraphs);
    let [start, end] = [head, Math.min(old.length - tail + 1, old.length)];
    while (start > 0 && !this.#isBoundary(start)) start--;
    while (end < old.length && !this.#isBoundary(end)) end++;
    const from = start === 0 ? 0 : this.#orderOf((old[start - 1] as Paragraph).id) + 1;
    const to = end === old.length ? this.allBlocks.length : this.#orderOf((old[end - 1] as Paragraph).id) + 1;
    const [firstBlock, lastBlock] = placesAmong(this.blocks, from, to, ({ order }) => order);
    const [firstTable, lastTable] = placesAmong(this.tables, from, to, ({ rows }) =>
      this.#orderOf(rows[0]?.cells[0]?.anchor as string),
    );
    for (const paragraph of old.slice(start, end)) this.#forget(paragraph);

    const stretch = new Stretch(
      paragraphs.slice(start, end + paragraphs.length - old.length),
      this.byId,
      pins,
      isNumbered,
    );
    const allBlocks = this.allBlocks.slice(0, from).concat(stretch.allBlocks, this.allBlocks.slice(to));
    const blocks = this.blocks.slice(0, firstBlock).concat(stretch.blocks, this.blocks.slice(lastBlock));
    const tables = this.tables.slice(0, firstTable).concat(stretch.tables, this.tables.slice(lastTable));
    for (let at = from; at < allBlocks.length; at++) (allBlocks[at] as Block).order = at;
    for (let at = firstBlock; at < blocks.length; at++) (blocks[at] as Block).index = at;
    for (let at = firstTable; at < tables.length; at++) (tables[at] as Table).ordinal = at;
    [this.allBlocks, this.blocks, this.tables, this.#paragraphs] = [allBlocks, blocks, tables, paragraphs];
  }

  #orderOf(id: string): number {
    return (this.byId.get(id) as Block).order;
  }

  /** Whether no block or table is under way before a paragraph, whatever comes from there on. */
  #isBoundary(at: number): boolean {
    const { id, flow, unit, isMarkDeleted, runsOn } = this.#paragraphs[at - 1] as Paragraph;
    if (flow instanceof Cell || flow.noteId !== undefined || flow.story === Story.TEXT_BOX) return false;
    return !isMarkDeleted && !runsOn && (this.byId.get(id) as Block).paragraphs.length === 1 && !unit.ancestor("w:tbl");
  }

  #forget({ id, flow }: Paragraph): void {
    this.byId.delete(id);
    for (const cell of cellsAround(flow))
      for (const node of [cell, cell.row, cell.row.table]) this.byId.delete(node.id);
  }
}

/** Where the items start and end that lie between two positions of `allBlocks`. */
function placesAmong<T>(items: readonly T[], from: number, to: number, orderOf: (item: T) => number): [number, number] {
  const placeOf = (order: number): number => firstIndex(items.length, (at) => orderOf(items[at] as T) >= order);
  return [placeOf(from), placeOf(to)];
}

/** Groups paragraphs into blocks and tables, and enters their ids. */
class Stretch {
  readonly allBlocks: Block[] = [];
  readonly blocks: Block[] = [];
  readonly tables: Table[] = [];
  /** Blocks whose last mark so far is deleted or a separator, so that the flow's next paragraph continues them. */
  readonly #open = new Map<Flow, Block>();
  /** The struck block that ends in a separator, if the last paragraph did. */
  #struckHeading: Block | undefined;
  readonly #entered = new Set<Table>();

  constructor(
    paragraphs: readonly Paragraph[],
    private readonly byId: Map<string, Node>,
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
      this.allBlocks.push(block);
      if (!block.isStruck && flow.story !== Story.COMMENT) this.blocks.push(block);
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
