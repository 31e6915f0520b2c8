import { MorphError } from "../../../errors/morph-error.js";
import type { Element } from "../../../ooxml/element.js";
import { currentCells, mergedBelow } from "../../model/cells.js";
import type { Cell, Row } from "../../model/records.js";
import { contentIn } from "../../wml/paragraph-content.js";
import { propertiesOf, setProperty, valued } from "../../wml/properties.js";
import { hasPendingMerge } from "../../wml/table-geometry.js";
import { isStruck, outermost, paragraphsAndTablesIn } from "../../wml/vocabulary.js";
import type { Transaction } from "../transaction/transaction.js";
import { changeProperties, setParagraphProperties } from "./change-properties.js";
import { copyAsInserted } from "./copy.js";
import { trackParagraphMark } from "./paragraph-marks.js";

/** While cells are pending a merge, a table has two shapes, and no new row, column or copy would fit both. */
export function requireSettledMerges(table: Element): void {
  if (!hasPendingMerge(table)) return;
  throw new MorphError(
    "WOULD_DAMAGE_TRACKED_CHANGE",
    "Cells of this table are pending a merge, so its shape cannot change.",
    {
      nextAction: "Edit the cells with /document/table/cell, or have a reviewer accept or reject the merge first.",
    },
  );
}

/** A vertical merge shows the text of its first cell. When that cell's row goes, the next row that stays takes over. */
export function passOnMerges(tx: Transaction, row: Row, going: ReadonlySet<Row>): void {
  const { document } = tx;
  for (const cell of currentCells(row)) {
    const successors = mergedBelow(cell).filter((each) => !going.has(each.row));
    if (successors.length === 0) continue;
    requireSettledMerges(document.elementOf(row.table));
    const targets = successors.map((successor) => document.elementOf(successor));
    const copies = copyAsInserted(tx, outermost(document.elementOf(cell), ["w:p", "w:tbl"]));
    const last = copies.pop() as Element;
    for (const copy of copies) if (copy.name === "w:p") trackParagraphMark(tx, copy, "w:ins");
    const change = tx.trackedElement("w:ins");
    tx.touch({ id: (successors[0] as Cell).anchor });
    // A later step of a plan may strike the next row too.
    tx.removeLater(() => {
      const target = targets.find((each) => !isStruck(each.ancestor("w:tr") as Element));
      if (target) tx.asOneChange(() => startMerge(tx, target, copies, last), change);
    }, "mark");
  }
}

/** The last of the copied paragraphs takes the paragraph mark that the cell has. */
function startMerge(tx: Transaction, cell: Element, copies: readonly Element[], last: Element): void {
  changeProperties(tx, propertiesOf(cell), (properties) => setProperty(properties, valued("w:vMerge", "restart")));
  const closing = paragraphsAndTablesIn(cell).at(-1) as Element;
  for (const copy of copies) closing.addBefore(copy);
  setParagraphProperties(tx, closing, last.child("w:pPr"));
  closing.append(contentIn(last));
}
