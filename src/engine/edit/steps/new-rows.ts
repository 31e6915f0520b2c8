// New rows and cells, made like those beside them.

import { Side } from "../../../../gen/morph/v1/addresses_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import { type Element, element } from "../../../ooxml/element.js";
import { mergedInto } from "../../index/locate/table-addresses.js";
import { cellAt, currentCells, rowBeside } from "../../model/cells.js";
import type { Block, Cell, Row } from "../../model/records.js";
import { requireEditable } from "../../wml/controls.js";
import { plainCopy, propertiesOf, setProperty, valued } from "../../wml/properties.js";
import { isHeaderRow } from "../../wml/table-geometry.js";
import { PARAGRAPH_ID } from "../../wml/vocabulary.js";
import { claimsOf } from "../transaction/claims.js";
import type { Transaction } from "../transaction/transaction.js";
import { lastAdded } from "./insert-blocks.js";
import { requireSettledMerges } from "./merged-cells.js";
import { newParagraphs } from "./new-paragraphs.js";
import { type NewText, plainOf } from "./new-text.js";
import { trackParagraphMark } from "./paragraph-marks.js";
import { type ParagraphTemplate, templateOf } from "./paragraph-templates.js";

/** A row that is tracked as new. */
export function newRow(tx: Transaction, content: readonly (Element | undefined)[]): Element {
  const row = element("w:tr", { [PARAGRAPH_ID]: tx.newParagraphId() }, content);
  setProperty(propertiesOf(row), tx.trackedElement("w:ins"));
  return row;
}

export function insertRow(tx: Transaction, row: Row, position: Side, texts: readonly NewText[]): void {
  const { document } = tx;
  requireSettledMerges(document.elementOf(row.table));
  claimsOf(tx).gap(row.table);
  const isAbove = position === Side.BEFORE;
  const below = isAbove ? row : rowBeside(row, 1);
  // A first row is most often a header, which the new row should not look like.
  const model = !isAbove && below && (row.index === 0 || isHeaderRow(document.elementOf(row))) ? below : row;
  const models = currentCells(model);
  if (texts.length > models.length) throw tooManyTexts(texts.length, models.length);
  const cells = model.cells.map((cell) => {
    const i = models.indexOf(cell);
    const { properties, template } = modelOf(tx, cell);
    const isMerged = (i >= 0 ? cellAt(below, cell.column) : struckCellUnder(cell, below))?.merge === "continue";
    if (isMerged && plainOf(texts[i] ?? [])) {
      throw new MorphError(
        "VALIDATION",
        `Cell ${i} of the new row is merged with the cell above, so its text would not show.`,
        {
          detail: { field: `cells[${i}]` },
          nextAction: "Send an empty text for that cell, or insert the row outside the merged rows.",
        },
      );
    }
    if (isMerged) setProperty(properties, valued("w:vMerge"));
    followColumnChanges(tx, document.elementOf(cell), properties);
    return newCell(tx, properties, texts[i] ?? [], template);
  });
  const source = document.elementOf(model);
  const properties = ["w:tblPrEx", "w:trPr"].map((name) => source.child(name)).map((each) => each && plainCopy(each));
  const added = newRow(tx, [...properties, ...cells]);
  if (isAbove) document.elementOf(row).addBefore(added);
  else (tx.get(lastAdded).get(row) ?? document.elementOf(row)).addAfter(added);
  if (!isAbove) tx.get(lastAdded).set(row, added);
  requireEditable(added);
}

/**
 * A new row's cell shares any pending change to its column, so that the table keeps its shape however that is decided.
 */
function followColumnChanges(tx: Transaction, model: Element, properties: Element): void {
  const own = model.child("w:tcPr");
  for (const record of own?.children ?? []) {
    if (record.name === "w:cellIns" || record.name === "w:cellDel")
      setProperty(properties, tx.renumber(record.clone()));
    if (record.name !== "w:tcPrChange" || !changesSpan(own)) continue;
    const old = setProperty(properties, tx.renumber(record.clone())).first as Element;
    const merge = properties.child("w:vMerge");
    if (merge) setProperty(old, merge.clone());
    else old.child("w:vMerge")?.remove();
  }
}

/** The cell of another row in the same struck column. Struck cells have the grid column of the cell after them. */
function struckCellUnder(cell: Cell, row: Row | undefined): Cell | undefined {
  const isAlike = ({ isStruck, column }: Cell): boolean => isStruck && column === cell.column;
  return row?.cells.filter(isAlike)[cell.row.cells.filter(isAlike).indexOf(cell)];
}

/** The cell properties and paragraph template for a new, unmerged cell like this one. */
export function modelOf(tx: Transaction, cell: Cell): { properties: Element; template: ParagraphTemplate } {
  const own = tx.document.elementOf(cell).child("w:tcPr");
  const properties = own ? plainCopy(own) : element("w:tcPr");
  properties.child("w:vMerge")?.remove();
  return { properties, template: templateOf(tx, tx.document.find(mergedInto(cell).anchor) as Block, true) };
}

/** A cell whose text and paragraph marks are tracked as inserted. */
export function newCell(tx: Transaction, properties: Element, text: NewText, template: ParagraphTemplate): Element {
  return element("w:tc", {}, [
    properties,
    ...newParagraphs(tx, text, template).map((paragraph) => trackParagraphMark(tx, paragraph, "w:ins")),
  ]);
}

export function tooManyTexts(sent: number, room: number): MorphError {
  return new MorphError("VALIDATION", `cells has ${sent} texts, but there is room for ${room}.`, {
    detail: { field: "cells" },
    nextAction:
      "Send one text for each cell, and an empty one where cells are merged. /document/inspect shows the table.",
  });
}

/** Whether a cell's properties hold a pending change to the number of columns that it spans. */
export function changesSpan(properties: Element | undefined): boolean {
  const old = properties?.child("w:tcPrChange")?.first;
  return old !== undefined && old.value("w:gridSpan") !== properties?.value("w:gridSpan");
}
