import { describe, expect, it } from "vitest";
import { NodeType } from "../../../gen/morph/v1/addresses_pb.js";
import { ChangeType } from "../../../gen/morph/v1/changes_pb.js";
import { InspectDetail } from "../../../gen/morph/v1/inspect_pb.js";
import { readSample } from "../../support/corpus.js";
import { basicNumbering, basicStyles, cell, commented, del, docx, ins, p, r, row, table } from "../../support/docx.js";
import { open } from "../../support/engine.js";

const mixed = docx(
  [
    p({ mark: del() }, del("Struck first")),
    p({ style: "Heading1" }, "Fees"),
    p({ numId: 1 }, "Pay ", del("a & b"), ins("<c>"), commented(0, " on time")),
    table([
      row(cell({ span: 2 }, "Wide")),
      row({ props: del() }, del("Gone"), del("too")),
      row(cell({ merge: "restart" }, "Tall", "cell"), "x"),
      row(cell({ merge: "continue" }), "y"),
    ]),
    p(ins("End")),
  ],
  { styles: basicStyles, numbering: basicNumbering, comments: ["Why?"] },
);

/** Every page of a read, in order. */
function pages(doc, operation, request, cursor = "") {
  const page = doc.run(operation, { ...request, cursor });
  return [page, ...(page.nextCursor ? pages(doc, operation, request, page.nextCursor) : [])];
}

describe("inspect", () => {
  it("lists blocks, tables, list items, comments and changes", () => {
    const answer = open(mixed).run("inspect");
    expect(answer.counts).toMatchObject({ words: 11, paragraphs: 9, headings: 1, tables: 1, comments: 1 });
    expect(answer.blocks.slice(0, 3).map(({ role }) => role)).toEqual(["heading1", "listItem", "cell"]);
    expect(answer.lists).toMatchObject([{ marker: "1.", path: [1], textPreview: "Pay <c> on time" }]);
    expect(answer.comments).toMatchObject([{ anchoredText: "on time", blockId: answer.blocks[1].blockId }]);
    expect(answer.tables).toMatchObject([{ tableOrdinal: 0, rows: 3, cols: 2 }]);
    expect(answer.tables[0].cells.map(({ row, col, text }) => `${row}${col} ${text}`)).toEqual([
      "00 Wide",
      "10 Tall",
      "10 cell",
      "11 x",
      "20 ",
      "21 y",
    ]);
  });

  it.each([
    ["inspect", ["blocks", "headings", "lists", "comments", "trackedChanges"]],
    ["getStructure", ["blocks", "outline"]],
    ["extract", ["blocks", "comments", "trackedChanges"]],
    ["getContent", ["paragraphs", "comments", "trackedChanges"]],
  ])("puts each thing of %s on exactly one page", (operation, lists) => {
    const doc = open(mixed);
    for (const list of lists) {
      const whole = doc.run(operation)[list];
      expect(whole).not.toEqual([]);
      expect(pages(doc, operation, { limit: 2 }).flatMap((page) => page[list])).toEqual(whole);
    }
  });

  it("keeps to one clause", () => {
    const doc = open(readSample());
    doc.replace("thirty (30) days", "a week");
    expect(doc.run("inspect", { blockId: "10000400" }).trackedChanges).toHaveLength(1);
    const other = doc.run("inspect", { blockId: "10000500" });
    expect([other.trackedChanges, other.blocks[1].clause]).toEqual([[], "5.1"]);
  });
});

describe("the outline", () => {
  const outline = { detail: InspectDetail.OUTLINE };
  const linesOf = (answer) => answer.outline.map(({ level, clause, text }) => `${level} ${clause ?? "-"} ${text}`);

  it("finds typed numbers, run-in headings and bold titles", () => {
    const body = [
      p(r({ bold: true }, "Background")),
      "The parties wish to work together.",
      "1.\tEvents",
      p("(a) ", r({ bold: true }, "Financing."), " If there is a financing, this converts."),
      p("(b) ", r({ bold: true }, "Sale."), " If there is a sale, this is repaid."),
      "2.\tNotices",
    ];
    const doc = open(docx(body));
    expect(linesOf(doc.run("inspect", outline))).toEqual([
      "1 - Background",
      "1 1 Events",
      "2 1(a) Financing",
      "2 1(b) Sale",
      "1 2 Notices",
    ]);
    expect(doc.run("inspect", { depth: 1 })).toMatchObject({
      outline: [{}, { more: 2 }, {}],
      outlineLevels: 2,
      blocks: [],
    });
  });

  it("stays short for a long contract, and leads to the rest", () => {
    const clause = (level) => p({ numId: 1, level }, "Heading of a clause");
    const body = Array.from({ length: 40 }, () => [clause(0), ...Array(10).fill(clause(1))]).flat();
    const doc = open(docx(body, { numbering: basicNumbering }));
    const entries = doc.run("inspect", outline).outline;
    expect(entries.filter(({ level }) => level === 1)).toHaveLength(40);
    expect(entries.length).toBeLessThan(120);
    expect(doc.run("inspect", { ...outline, blockId: entries.at(-1).nodeId }).outline).toHaveLength(
      1 + entries.at(-1).more,
    );
  });

  it("pages a top level that is too long by itself", () => {
    const doc = open(docx(Array(300).fill(p({ numId: 1 }, "A clause")), { numbering: basicNumbering }));
    const all = pages(doc, "inspect", outline);
    expect([all.length > 1, all.flatMap((page) => page.outline).length]).toEqual([true, 300]);
  });
});

describe("getBlock", () => {
  it("gives the text, and the redline escaped", () => {
    const doc = open(mixed);
    expect(doc.run("getBlock", { clause: "1" })).toMatchObject({
      type: NodeType.LIST_ITEM,
      text: "Pay <c> on time",
      redline: "Pay <del>a &amp; b</del><ins>&lt;c&gt;</ins> on time",
      numbering: { label: "1." },
      hasTrackedChanges: true,
    });
  });

  it("shows a struck block, a cell and a table by id", () => {
    const doc = open(mixed);
    const { trackedChanges, tables } = doc.run("inspect");
    const struck = doc.run("getBlock", { blockId: trackedChanges[0].blockIds[0] });
    expect(struck).toMatchObject({ text: "", redline: "<del>Struck first</del>", nodePresent: false });
    expect(doc.run("getBlock", { blockId: tables[0].cells[1].cellNodeId })).toMatchObject({
      type: NodeType.TABLE_CELL,
      text: "Tall\n\ncell",
    });
    expect(doc.run("getBlock", { blockId: tables[0].tableNodeId }).redline).toMatch(
      /^Wide\n<del>Gone<\/del>\t<del>too/,
    );
  });
});

describe("extract", () => {
  it("gives spans with their changes, cells with their merges, and comments with their text", () => {
    const { blocks, comments, trackedChanges } = open(mixed).run("extract");
    const { entityId } = trackedChanges.find(({ type }) => type === ChangeType.REPLACEMENT);
    expect(blocks[1].textSpans).toMatchObject([
      { text: "Pay ", trackedChanges: [] },
      { text: "a & b", trackedChanges: [{ entityId, type: ChangeType.DELETE }] },
      { text: "<c>", trackedChanges: [{ entityId, type: ChangeType.INSERT }] },
      { text: " on time" },
    ]);
    expect(blocks.slice(2, 4).map(({ tableContext }) => tableContext)).toMatchObject([
      { rowIndex: 0, rowspan: 1, colspan: 2 },
      { rowIndex: 1, rowspan: 2, colspan: 1 },
    ]);
    expect(comments).toMatchObject([{ text: "Why?", author: "Other counsel" }]);
  });
});
