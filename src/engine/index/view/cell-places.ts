import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import { ReviewMode } from "../../../../gen/morph/v1/content_pb.js";
import type { Document } from "../../model/document.js";
import { type Block, Cell, type Flow, type Row, type Table } from "../../model/records.js";
import { integerOf } from "../../wml/styles/style-definitions.js";
import { gridOf } from "../../wml/table-geometry.js";
import type { EnclosingChangesOf } from "./enclosing-changes.js";
import { MOST_COLUMNS, NONE, type ViewCell, type ViewChange } from "./view-types.js";

/** Tells which cells each paragraph of a view lies in. It must be asked in the view's order. */
export class CellPlaces {
  readonly #paths = new Map<Flow, readonly ViewCell[]>();
  readonly #nextColumns = new Map<Row, number>();
  readonly #widths = new Map<Table, number[]>();
  /** The place of the paragraph that the next text box hangs from. */
  #latest: readonly ViewCell[] = NONE;

  constructor(
    private readonly document: Document,
    private readonly mode: ReviewMode,
    private readonly enclosingChangesOf: EnclosingChangesOf,
  ) {}

  of(block: Block): readonly ViewCell[] {
    const changes = (): readonly (readonly ViewChange[])[] =>
      (this.mode === ReviewMode.REDLINE && this.enclosingChangesOf(block.first)?.cellChanges) || NONE;
    const path = this.#paths.get(block.flow) ?? this.#enter(block.flow, changes());
    if (block.story !== Story.TEXT_BOX) this.#latest = path;
    return path;
  }

  #enter(flow: Flow, changes: readonly (readonly ViewChange[])[]): readonly ViewCell[] {
    let path: readonly ViewCell[];
    if (flow instanceof Cell) {
      const { row } = flow;
      const outer = this.#paths.get(row.table.flow) ?? this.#enter(row.table.flow, changes);
      // Columns are counted afresh, as each view has cells of its own.
      const column = this.#nextColumns.get(row) ?? (row.cells[0] as Cell).column;
      this.#nextColumns.set(row, column + flow.span);
      const cell: ViewCell = {
        tableId: row.table.id,
        rowId: row.id,
        cellId: flow.id,
        column,
        span: flow.span,
        isContinued: flow.merge === "continue",
        changes: changes[outer.length] ?? NONE,
        widths: this.#widthsOf(row.table),
      };
      path = [...outer, cell];
    } else path = flow.story === Story.TEXT_BOX ? this.#latest : NONE;
    this.#paths.set(flow, path);
    return path;
  }

  #widthsOf(table: Table): number[] {
    let shares = this.#widths.get(table);
    if (!shares) {
      const columns = gridOf(this.document.elementOf(table));
      const widths = columns
        .slice(0, MOST_COLUMNS)
        .map((column) => Math.max(0, integerOf(column.attribute("w:w")) ?? 0));
      const total = widths.reduce((sum, width) => sum + width, 0);
      shares = total > 0 ? widths.map((width) => Math.round((100 * width) / total)) : [];
      this.#widths.set(table, shares);
    }
    return shares;
  }
}
