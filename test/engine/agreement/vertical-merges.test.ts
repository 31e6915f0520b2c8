import { expect, it } from "vitest";
import { TableAction } from "../../../gen/morph/v1/tables_pb.js";
import { cell, docx, table } from "../../support/docx.js";
import { open } from "../../support/engine.js";
import { decided } from "../review/support.js";

const rowspanOf = (doc) => doc.run("extract").blocks.find(({ text }) => text === "Merged").tableContext.rowspan;

it("gives a merge the same rows in extract, in HTML, and when its first row is struck", () => {
  const rows = ["a", "b", "c"].map((text, at) => [
    text,
    at ? cell({ merge: "continue" }) : cell({ merge: "restart" }, "Merged"),
  ]);
  // The last row's cell covers the merge's column but starts before it, so it continues nothing.
  const doc = open(docx([table([...rows, [cell({ span: 2, merge: "continue" }, "Wide")]]), "End"]));
  expect(rowspanOf(doc)).toBe(3);
  expect(doc.run("getContent").html).toContain('rowspan="3"');
  doc.run("editRow", { blockId: doc.idOf("Merged"), action: TableAction.DELETE });
  expect([rowspanOf(doc), rowspanOf(decided(doc, "accept"))]).toEqual([2, 2]);
});
