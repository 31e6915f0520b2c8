import { describe, expect, test } from "vitest";
import { TableAction } from "../../../gen/morph/v1/tables_pb.js";
import { basicNumbering, cell, del, docx, fieldChar, p, r, row, stamp, table } from "../../support/docx.js";
import { open } from "../../support/engine.js";
import { linesOf, readingOf, rowsOf } from "../edits/support.js";
import { decided, summaryOf } from "../review/support.js";
import { compared } from "./support.js";

const width = (twips) => `<w:tcW w:w="${twips}" w:type="dxa"/>`;
const twoColumns = (...rows) =>
  docx([
    `<w:tbl><w:tblPr/><w:tblGrid><w:gridCol w:w="2000"/><w:gridCol w:w="2000"/></w:tblGrid>${rows.join("")}</w:tbl>`,
    "End",
  ]);
const merged = (state) => ({ props: `<w:cellMerge ${stamp()} w:vMerge="${state}"/>` });
function edited(operation, request) {
  const doc = open(twoColumns(row(cell("a"), cell("b")), row(cell("c"), cell("d"))));
  doc.run(operation, request);
  return doc.file;
}

test.each([
  [
    "a merge across",
    () =>
      twoColumns(
        row(cell({ props: width(4000) }, "a"), cell({ props: `<w:cellDel ${stamp()}/>` }, p(del("b")))),
        row(cell("c"), cell("d")),
      ),
  ],
  [
    "a merge down",
    () => twoColumns(row(cell(merged("rest"), "a"), cell("b")), row(cell(merged("cont"), p()), cell("d"))),
  ],
  ["a struck column", () => edited("editColumn", { action: TableAction.DELETE, columnIndex: 1 })],
  [
    "a struck field with unmarked code",
    () =>
      docx([
        p(
          "See ",
          del(fieldChar("begin")),
          r("<w:instrText> PAGE </w:instrText>"),
          del(fieldChar("separate"), "1", fieldChar("end")),
          "below.",
        ),
      ]),
  ],
])("a file with %s pending does not differ from itself", (_, build) => {
  const file = build();
  expect(compared(file, file).response).toMatchObject({ trackedChangeIds: [], notShown: [] });
});

test("compare strikes the caller's own pending row, which stays in the file", () => {
  const file = docx([table([["a", "b"]]), "End"]);
  const doc = open(file);
  doc.run("editRow", { rowIndex: 0, cells: ["c", "d"] });
  expect(doc.run("compare", { file }).notShown).toEqual([]);
  expect(rowsOf(doc)).toEqual(["a|b"]);
  expect(rowsOf(decided(doc, "reject", doc.run("listChanges").items.at(-1).id))).toEqual(["a|b", "c|d"]);
});

describe("comparing a paragraph whose numbering is another's pending insertion", () => {
  const numbered = (numId, record = "") => `<w:numPr><w:ilvl w:val="0"/><w:numId w:val="${numId}"/>${record}</w:numPr>`;
  const fileOf = (props) => docx([p({ props }, "The fee is due."), "End"], { numbering: basicNumbering });

  test.each([
    ["its alignment", `${numbered(1)}<w:jc w:val="center"/>`],
    ["its list", numbered(2)],
    ["having no number", ""],
  ])("rejects back after a change to %s", async (_, props) => {
    const file = fileOf(numbered(1, `<w:ins ${stamp()}/>`));
    const { document, response } = compared(file, fileOf(props));
    expect(response.notShown).toEqual([]);
    const ours = decided(document, "reject", ...response.trackedChangeIds);
    expect([readingOf(ours), summaryOf(ours)]).toEqual([readingOf(open(file)), summaryOf(open(file))]);
    expect(readingOf(decided(document, "reject"))).toEqual(readingOf(decided(open(file), "reject")));
    expect(linesOf(decided(document, "accept"))).toEqual(linesOf(open(fileOf(props))));
    await document.expectSound();
  });
});
