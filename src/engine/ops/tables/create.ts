import type { CreateTableRequest } from "../../../../gen/morph/v1/tables_pb.js";
import { type Element, element } from "../../../ooxml/element.js";
import { insertBlocks } from "../../edit/steps/insert-blocks.js";
import { readNewText } from "../../edit/steps/new-text.js";
import {
  nearestBlock,
  type ParagraphTemplate,
  plainTemplate,
  templateOf,
} from "../../edit/steps/paragraph-templates.js";
import { placeOf } from "../../edit/steps/placement.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { tablePlace } from "../../index/locate/table-addresses.js";
import type { Block, Cell } from "../../model/records.js";
import { titleKindOf } from "../../model/titles.js";
import { plainCopy, setProperty, valued } from "../../wml/properties.js";
import { modelOf, newCell } from "./cells.js";
import { newRow } from "./rows.js";

/** In twips. The table is as wide as its page or cell; this only sets its columns' proportions. */
const NOMINAL_WIDTH = 9000;

export function createTable(tx: Transaction, request: CreateTableRequest): void {
  const { document } = tx;
  const { place, anchor } = placeOf(tx, request);
  const like = request.likeBlockId ? tablePlace(document, { tableId: request.likeBlockId }).table : undefined;
  const likeProperties = like && document.elementOf(like).child("w:tblPr");
  const models = like?.rows.filter(({ isStruck }) => !isStruck).map(({ cells }) => cells[0] as Cell);
  const columns = request.rows.reduce((most, { cells }) => Math.max(most, cells.length), 1);
  const width = String(Math.floor(NOMINAL_WIDTH / columns));
  const prose = (block: Block): boolean => block.text !== "" && titleKindOf(document, block) !== "styled";
  const plain: ParagraphTemplate = {
    ...plainTemplate(),
    run: templateOf(tx, nearestBlock(document, anchor, -1, prose)).run,
  };
  tx.asOneChange(() => {
    const rows = request.rows.map(({ cells }, index) => {
      const isHeader = request.headerRow && index === 0;
      const model = models?.at(isHeader ? 0 : -1);
      const content = Array.from({ length: columns }, (_, column) => {
        const { properties, template } = model
          ? modelOf(tx, model)
          : { properties: element("w:tcPr"), template: plain };
        properties.child("w:gridSpan")?.remove();
        setProperty(properties, element("w:tcW", { "w:w": width, "w:type": "dxa" }));
        const text = readNewText(cells[column] ?? "", request.markdown);
        return newCell(
          tx,
          properties,
          isHeader && !model ? text.map((stretch) => ({ ...stretch, bold: true })) : text,
          template,
        );
      });
      return newRow(tx, [isHeader ? element("w:trPr", {}, [valued("w:tblHeader")]) : undefined, ...content]);
    });
    const grid = element(
      "w:tblGrid",
      {},
      Array.from({ length: columns }, () => element("w:gridCol", { "w:w": width })),
    );
    const table = element("w:tbl", {}, [
      likeProperties ? plainCopy(likeProperties) : ruledTable(document.main.isStrict),
      grid,
      ...rows,
    ]);
    insertBlocks(tx, place, [table]);
  });
}

function ruledTable(isStrict: boolean): Element {
  const sides = ["top", isStrict ? "start" : "left", "bottom", isStrict ? "end" : "right", "insideH", "insideV"];
  const borders = sides.map((side) =>
    element(`w:${side}`, { "w:val": "single", "w:sz": "4", "w:space": "0", "w:color": "auto" }),
  );
  return element("w:tblPr", {}, [
    element("w:tblW", { "w:w": isStrict ? "100%" : "5000", "w:type": "pct" }),
    element("w:tblBorders", {}, borders),
  ]);
}
