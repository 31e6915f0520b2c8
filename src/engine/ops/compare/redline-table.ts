// Marks the differences between two tables.
import type { Element } from "../../../ooxml/element.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { plainCopy, propertiesOf, setProperty } from "../../wml/properties.js";
import { align, type Match } from "./alignment.js";
import type { Line } from "./compared-paragraph.js";
import { type CellItem, type Flow, linesIn, type RowItem, type TableItem } from "./reading.js";
import { strikeTokens } from "./redline-text.js";
import type { Workshop } from "./redline-writer.js";

type RedlineFlow = (shop: Workshop, old: Flow, fresh: Flow) => void;

export function strikeRows(tx: Transaction, rows: readonly RowItem[]): void {
  for (const row of rows) {
    for (const cell of row.children) emptyCell(tx, cell);
    setProperty(propertiesOf(row.element), tx.revision("w:del"));
  }
}

function emptyCell(tx: Transaction, cell: CellItem): void {
  for (const item of cell.children) {
    if (item.kind === "table") strikeRows(tx, item.children);
    else strikeTokens(tx, item.tokens);
  }
}

export function redlineTable(shop: Workshop, old: TableItem, fresh: TableItem, redlineFlow: RedlineFlow): void {
  const { tx } = shop;
  const rows = align(old.children, fresh.children);
  const kept = rows.flatMap(({ old: [was], fresh: [now] }) =>
    was && now ? { was, now, cells: align(was.children, now.children) } : [],
  );
  const insert = <T extends RowItem | CellItem>(matches: Match<T>[], at: number): Element[] => {
    const sources = (matches[at] as Match<T>).fresh;
    const [from, to] = [fresh, old].map((table) => (linesIn(table.children[0] as RowItem)[0] as Line).block.flow.part);
    const copies =
      from && to
        ? shop.copies(
            sources.map(({ element }) => element),
            from,
            to,
          )
        : [];
    const [previous, next] = [matches[at - 1]?.old.at(-1)?.element, matches[at + 1]?.old[0]?.element];
    const before = previous ? previous.next : next;
    for (const copy of copies) (previous ?? next)?.parent?.insert(copy, before);
    return copies;
  };
  for (const { cells } of kept)
    for (const {
      old: [was],
      fresh: [now],
    } of cells)
      if (was && now) redlineFlow(shop, was.children, now.children);
  rows.forEach((match, at) => {
    if (match.fresh.length === 0) shop.change(() => strikeRows(tx, match.old));
    if (match.old.length === 0) shop.change(() => void insert(rows, at));
  });
  // Spans, widths and the grid agree only if they are decided together.
  shop.change(() => {
    restyle(shop, old, fresh, ["w:tblPr", "w:tblGrid"]);
    signGridChange(tx, old.element);
    for (const { was, now, cells } of kept) {
      restyle(shop, was, now, ["w:tblPrEx", "w:trPr"]);
      for (const [at, match] of cells.entries()) {
        const [ours, theirs] = [match.old[0], match.fresh[0]];
        if (ours && theirs) {
          restyle(shop, ours, theirs, ["w:tcPr"]);
          continue;
        }
        for (const cell of match.old) emptyCell(tx, cell);
        const marked = ours ? match.old.map(({ element }) => element) : insert(cells, at);
        for (const cell of marked) setProperty(propertiesOf(cell), tx.revision(ours ? "w:cellDel" : "w:cellIns"));
      }
    }
  });
}

/** A grid's record names no author, so Word puts a record of the table's properties beside it. */
function signGridChange(tx: Transaction, table: Element): void {
  const [record, properties] = [table.child("w:tblGrid")?.child("w:tblGridChange"), table.child("w:tblPr")];
  if (!record || !tx.isMade(record) || !properties || properties.child("w:tblPrChange")) return;
  setProperty(properties, tx.revision("w:tblPrChange", [plainCopy(properties)]));
}

function restyle<T extends TableItem | RowItem | CellItem>(
  shop: Workshop,
  was: T,
  now: T,
  holders: readonly string[],
): void {
  for (const name of was.layout === now.layout ? [] : holders) {
    const model = now.element.child(name);
    const holder =
      was.element.child(name) ?? (model && name !== "w:tblGrid" ? propertiesOf(was.element, name) : undefined);
    if (holder) shop.restyle(holder, model);
  }
}
