import { describe, expect, it } from "vitest";
import { Position, Side } from "../../../gen/morph/v1/addresses_pb.js";
import { TableAction } from "../../../gen/morph/v1/tables_pb.js";
import { cell, docx, p, r, row, table } from "../../support/docx.js";
import { open, ourAuthor } from "../../support/engine.js";
import { readingOf, rowsOf, settled, step } from "../edits/support.js";
import { decided, revisionTags } from "../review/support.js";

const { DELETE } = TableAction;
const withTable = (...rows) => open(docx(["Before", table(rows), "After"]));
const fees = () =>
  withTable([r({ bold: true }, "Item"), r({ bold: true }, "Fee")], ["Hosting", "100"], ["Support", ""]);
const merged = () =>
  withTable(
    row(cell({ span: 2 }, "Title"), "Fee"),
    row(cell({ merge: "restart" }, "Hosting", "and care"), "Gold", "1"),
    row(cell({ merge: "continue" }), "Silver", "2"),
    row(cell({ merge: "continue" }), "Bronze", "3"),
  );
const gridOf = (doc) => [...doc.xml.split("<w:tblGridChange")[0].matchAll(/gridCol w:w="(\d+)"/g)].map(([, w]) => +w);

describe("cells", () => {
  it("rewrites, fills and clears a cell, all tracked", async () => {
    const doc = fees();
    doc.run("setCell", { rowIndex: 1, columnIndex: 1, text: "120\n\nmonthly" });
    doc.run("setCell", { rowId: doc.idOf("Support"), columnIndex: 1, text: "50" });
    doc.run("setCell", { blockId: doc.model.tables[0].rows[0].cells[0].id, text: "" });
    expect(rowsOf(await settled(doc))).toEqual(["|Fee", "Hosting|120/monthly", "Support|50"]);
  });

  it("rewrites all the paragraphs of the cell that a merged one shows", async () => {
    const doc = merged();
    doc.run("setCell", { rowIndex: 2, columnIndex: 0, text: "Storage" });
    expect(rowsOf(await settled(doc))[1]).toBe("Storage^|Gold|1");
  });

  it("edits a nested table, and refuses to flatten it", async () => {
    const doc = withTable([cell(table([["x", "y"]]), p())]);
    expect(doc.failure("setCell", { rowIndex: 0, columnIndex: 0, text: "z" }).code).toBe("CAPABILITY_UNAVAILABLE");
    doc.run("editRow", { blockId: doc.idOf("x"), cells: ["v", "w"] });
    expect(rowsOf(await settled(doc), 1)).toEqual(["x|y", "v|w"]);
  });

  it.each([
    [{ tableOrdinal: 3, rowIndex: 0, columnIndex: 0 }, "TARGET_NOT_FOUND"],
    [{ rowIndex: 9, columnIndex: 0 }, "TARGET_NOT_FOUND"],
    [{ rowIndex: 1, columnIndex: 0, expectedText: "Support" }, "PRECONDITION_FAILED"],
    [{ rowIndex: 1 }, "VALIDATION"],
  ])("refuses %j", (address, code) => {
    expect(fees().failure("setCell", { ...address, text: "x" }).code).toBe(code);
  });
});

describe("rows", () => {
  it("tracks a new row and a struck one with their content", async () => {
    const doc = fees();
    doc.run("editRow", { rowIndex: 0, cells: ["Setup\n\nonce", "10"] });
    doc.run("editRow", { blockId: doc.idOf("Hosting"), action: DELETE });
    expect(doc.xml).toMatch(/<w:trPr><w:ins .*<w:ins [^>]*><w:r><w:t>Setup.*<w:trPr><w:del .*<w:delText>Hosting/);
    expect(doc.run("listChanges").items).toHaveLength(2);
    expect(rowsOf(await settled(doc))).toEqual(["Item|Fee", "Setup/once|10", "Support|"]);
  });

  it("removes a table that is left with no rows", async () => {
    const doc = withTable(["a"]);
    doc.run("editRow", { rowIndex: 0, action: DELETE });
    expect((await settled(doc)).xml).not.toContain("<w:tbl>");
  });

  it("refuses a delete with no row, and more texts than cells", () => {
    for (const request of [{ action: DELETE }, { cells: ["a", "b", "c"] }])
      expect(fees().failure("editRow", request).code).toBe("VALIDATION");
  });

  it("hands a merged cell's text down, also past a row that the same plan strikes", async () => {
    const doc = merged();
    const strike = (rowIndex) => step("editRow", { rowIndex, action: DELETE });
    const other = doc.fork();
    doc.run("applyPlan", { steps: [strike(1)] });
    expect(rowsOf(await settled(doc)).slice(1)).toEqual(["Hosting/and care^|Silver|2", "^|Bronze|3"]);
    other.run("applyPlan", { steps: [strike(1), strike(2)] });
    expect(rowsOf(await settled(other)).slice(1)).toEqual(["Hosting/and care^|Bronze|3"]);
  });

  it("carries a merge through a new row", async () => {
    const doc = merged();
    doc.run("editRow", { rowIndex: 1, cells: ["", "Iron", "0"] });
    expect(rowsOf(await settled(doc))[2]).toBe("^|Iron|0");
  });

  it("removes the author's own new row without a trace", () => {
    const doc = fees();
    doc.run("editRow", { cells: ["Setup"] });
    doc.run("editRow", { blockId: doc.idOf("Setup"), action: DELETE });
    expect([readingOf(doc), revisionTags(doc.file)]).toEqual([readingOf(fees()), []]);
  });
});

describe("columns", () => {
  it("inserts one within the table's width, through a span", async () => {
    const doc = merged();
    expect(doc.run("editColumn", { columnIndex: 0, cells: ["", "a", "b"] }).trackedChangeIds).toHaveLength(1);
    const accepted = await settled(doc);
    expect(rowsOf(accepted).slice(0, 3)).toEqual(["Title*3|Fee", "Hosting/and care^|a|Gold|1", "^|b|Silver|2"]);
    expect(gridOf(accepted)).toEqual([1000, 1000, 2000, 2000]);
    expect(gridOf(decided(doc, "reject"))).toEqual([2000, 2000, 2000]);
  });

  it("deletes one, and narrows the span over it", async () => {
    const doc = merged();
    doc.run("editColumn", { blockId: doc.idOf("Gold"), action: DELETE });
    const accepted = await settled(doc);
    expect(rowsOf(accepted).slice(0, 3)).toEqual(["Title|Fee", "Hosting/and care^|1", "^|2"]);
    expect(gridOf(accepted)).toHaveLength(2);
  });

  it("keeps a struck column's room until it is accepted, and every other column's width", async () => {
    const doc = open(docx([table([["a", "b", "c"]], { widths: [1000, 2000, 3000] }), p()]));
    doc.run("editColumn", { columnIndex: 0, action: DELETE });
    doc.run("editColumn", { blockId: doc.idOf("c") });
    expect(gridOf(doc)).toEqual([1000, 2000, 1500, 1500]);
    expect(gridOf(await settled(doc))).toEqual([2000, 1500, 1500]);
    doc.run("move", { blockId: doc.model.tables[0].id, position: Position.DOCUMENT_END });
    expect(gridOf(decided(doc, "accept"))).toEqual([2000, 1500, 1500]);
  });

  it("removes the author's own new column without a trace, but not another's", () => {
    const doc = merged();
    doc.run("editColumn", { columnIndex: 0, cells: ["", "mine"] });
    const request = { blockId: doc.idOf("mine"), action: DELETE };
    expect(doc.failure("editColumn", request, "Other side").code).toBe("WOULD_DAMAGE_TRACKED_CHANGE");
    doc.run("editColumn", request);
    expect([readingOf(doc), gridOf(doc), revisionTags(doc.file)]).toEqual([readingOf(merged()), gridOf(merged()), []]);
  });

  it.each([0, 1])(
    "gives back the old widths when two sides' columns are rejected, starting with number %i",
    (first) => {
      const doc = fees();
      const ids = ["One side", "Other side"].map(
        (side, i) => doc.run("editColumn", { columnIndex: 2 * i }, side).trackedChangeIds[0],
      );
      expect(gridOf(decided(decided(doc, "reject", ids[first]), "reject", ids[1 - first]))).toEqual([2000, 2000]);
    },
  );

  it("removes one of two own columns under one span", async () => {
    const doc = merged();
    for (const text of ["one", "two"]) doc.run("editColumn", { columnIndex: 0, cells: ["", text] });
    doc.run("editColumn", { blockId: doc.idOf("one"), action: DELETE });
    expect(rowsOf(await settled(doc)).slice(0, 2)).toEqual(["Title*3|Fee", "Hosting/and care^|two|Gold|1"]);
  });

  it.each([
    [{ columnIndex: 1 }, ["a", "b", "c"], "a|b"],
    [{ columnIndex: 1, action: DELETE }, ["a"], "a|"],
  ])("keeps a later row in shape when %j is rejected", (request, cells, left) => {
    const doc = fees();
    const [id] = doc.run("editColumn", request, "Other side").trackedChangeIds;
    doc.run("editRow", { rowIndex: 2, cells }, ourAuthor);
    expect(rowsOf(decided(doc, "reject", id))).toEqual([...rowsOf(fees()), left]);
  });

  it("refuses a shape that it cannot track, and changes nothing", () => {
    const doc = withTable(["a", "b"], ["c"]);
    for (const columnIndex of [0, 1])
      expect(doc.failure("editColumn", { columnIndex, action: DELETE }).code).toBe("CAPABILITY_UNAVAILABLE");
    expect(doc.file).toBe(doc.original);
  });
});

describe("new tables", () => {
  const rows = [{ cells: ["Name", "Role"] }, { cells: ["Buyer"] }];

  it.each([Position.DOCUMENT_START, Position.AFTER, Position.DOCUMENT_END])(
    "makes one at position %i",
    async (position) => {
      const doc = open(docx(["One", "Two"]));
      const receipt = doc.run("createTable", { blockId: doc.idOf("One"), position, rows, headerRow: true });
      expect(receipt.trackedChangeIds).toHaveLength(1);
      expect(rowsOf(await settled(doc))).toEqual(["Name|Role", "Buyer|"]);
    },
  );

  it("keeps it apart from a table, whose look it can take", async () => {
    const doc = fees();
    const { id } = doc.model.tables[0];
    doc.run("createTable", { blockId: id, likeBlockId: id, rows, headerRow: true });
    expect(doc.xml).not.toContain("</w:tbl><w:tbl>");
    expect(readingOf(doc).join()).toContain("<w:b()>Name");
    await settled(doc);
  });
});

it("keeps the ids of a table and its cells through a new first row, a split, decisions and reopening", () => {
  const doc = fees();
  const idsOf = (each) => {
    const [{ tableNodeId, cells }] = each.run("inspect").tables;
    return [tableNodeId, ...["Hosting", "100"].map((text) => cells.find((c) => c.text.includes(text)).cellNodeId)];
  };
  const ids = idsOf(doc);
  doc.run("editRow", { rowIndex: 0, position: Side.BEFORE, cells: ["Top"] });
  doc.run("editRow", { blockId: doc.idOf("Item"), action: DELETE });
  doc.run("insert", { blockId: doc.idOf("100"), position: Position.BEFORE, content: "About" });
  doc.run("replace", { oldText: "Hosting", newText: "Web\n\nHosting" });
  doc.run("editColumn", { columnIndex: 0, position: Side.BEFORE });
  const decisions = [decided(doc, "accept"), decided(doc, "reject")];
  for (const each of [doc, ...decisions]) expect([idsOf(each), idsOf(each.reopen())]).toEqual([ids, ids]);
});

it.each([
  [["Next"], ["", "Next"]],
  [
    ["", "Next"],
    ["", "Next"],
  ],
  [[p({ props: '<w:spacing w:before="120"/>' }, "Next")], ["Next"]],
])("a new table stands apart from the text below it: %j", async (below, expected) => {
  const doc = open(docx(["First", ...below.map((each) => each || p())]));
  const { trackedChangeIds } = doc.run("createTable", { blockId: doc.idOf("First"), rows: [{ cells: ["Fee"] }] });
  expect([doc.texts, trackedChangeIds.length]).toEqual([["First", "Fee", ...expected], 1]);
  await doc.expectSound();
});

it("models a new row on the one above it, if that says that it is no header", () => {
  const off = row({ props: '<w:tblHeader w:val="0"/>' }, p(r({ italic: true }, "Above")));
  const doc = open(docx([table([row("Top"), off, row("Below")]), "End"]));
  doc.run("editRow", { rowIndex: 1, position: Side.AFTER, cells: ["New"] });
  expect(doc.xml).toMatch(/<w:i\/><\/w:rPr><w:t[^>]*>New</);
});
