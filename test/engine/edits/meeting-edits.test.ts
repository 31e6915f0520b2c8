// Edits that meet other edits or pending changes.
import { describe, expect, it } from "vitest";
import { Position, Side } from "../../../gen/morph/v1/addresses_pb.js";
import { TableAction } from "../../../gen/morph/v1/tables_pb.js";
import { readingOf, structureFaults } from "../../checker/index.js";
import { bookmark, cell, del, docx, footnoteRef, p, stamp, table, textBox } from "../../support/docx.js";
import { open } from "../../support/engine.js";
import { changeIds, decided } from "../review/support.js";
import { rowsOf, settled, step } from "./support.js";

const toEnd = (doc, text: string) =>
  doc.run("move", { blockId: doc.idOf(text), position: Position.DOCUMENT_END, withSubclauses: false });

describe("a deleted paragraph that the author had added a heading after", () => {
  function edited() {
    const doc = open(docx("Plain"));
    const blockId = doc.idOf("Plain");
    doc.run("insertHeading", { blockId, content: "One\n\nTwo", position: Position.AFTER, level: 2 });
    return { doc, changeId: doc.run("delete", { blockId }).trackedChangeIds.at(-1) };
  }

  it("comes back as a paragraph of its own when the deletion is rejected", async () => {
    const { doc, changeId } = edited();
    expect((await settled(doc)).texts).toEqual(["One", "Two"]);
    expect(decided(doc, "reject", changeId).texts).toEqual(["Plain", "One", "Two"]);
  });

  it("takes none of the heading's properties when it is countered, after a move and a new table", () => {
    const { doc, changeId } = edited();
    toEnd(doc, "One");
    doc.run("createTable", { blockId: doc.idOf("Two"), position: Position.BEFORE, rows: [{ cells: ["a"] }] }, "Second");
    doc.run("counterChange", { changeId }, "Third");
    expect(readingOf(decided(doc, "accept").file)[1]).toBe("Plain¶");
  });
});

describe("a move", () => {
  it("copies a text box as it now reads", async () => {
    const doc = open(docx([p("Host", textBox(p({ mark: del() }, del("Gone")), "Kept")), "Last"]));
    toEnd(doc, "Host");
    expect((await settled(doc)).texts).toEqual(["Last", "Host", "Kept"]);
  });

  it("strikes the old note as a deletion, and keeps the author's edit in it for when the move is rejected", async () => {
    const doc = open(docx([p("Cited", footnoteRef(1)), "Last"], { footnotes: ["Old note"] }));
    doc.replace("Old", "New");
    const [id] = toEnd(doc, "Cited").trackedChangeIds;
    await settled(doc);
    expect(decided(doc, "reject", id).texts).toEqual(["Cited", "Last", "New note"]);
  });

  it.each(["First", "Second"])("of %s leaves in order the ends of ranges that reach beyond it", (text) => {
    const [start, end] = bookmark("both").split(/(?<=>)/);
    const file = docx(
      [
        "Top",
        p(start, '<w:commentRangeStart w:id="0"/>', "First"),
        p("Second", end, '<w:commentRangeEnd w:id="0"/><w:r><w:commentReference w:id="0"/></w:r>'),
        "Last",
      ],
      { comments: ["Why?"] },
    );
    const doc = open(file);
    const position = text === "First" ? Position.DOCUMENT_END : Position.DOCUMENT_START;
    doc.run("move", { blockId: doc.idOf(text), position });
    const accepted = decided(doc, "accept");
    expect(structureFaults(accepted.file)).toEqual([]);
    expect(accepted.run("listComments").items).toHaveLength(1);
  });
});

it.each([
  ["replace", { oldText: "moved", newText: "new" }],
  ["splitParagraph", { oldText: "text" }],
  ["move", { blockId: "0000000A", position: Position.DOCUMENT_END }],
  ["counterChange", { changeId: "tc7" }],
])("%s keeps another's moved text that has no ranges and no source", async (operation, request) => {
  const moved = `<w:moveTo ${stamp({ id: 7 })}><w:r><w:t>moved text</w:t></w:r></w:moveTo>`;
  const doc = open(docx([p({ id: "0000000A" }, "Some ", moved), "Last"]));
  expect(doc.run(operation, request).trackedChangeIds).toHaveLength(1);
  await settled(doc);
});

it("a plan cannot counter one change twice", () => {
  const doc = open(docx(p("Pay ", del({ id: 7 }, "now"))));
  const steps = Array(2).fill(step("counterChange", { changeId: "tc7" }));
  expect(doc.failure("applyPlan", { steps }).message).toContain("overlaps");
});

it("a paragraph that joins the next does not pass the end of its own bookmark", () => {
  const [start, end] = bookmark("first").split(/(?<=>)/);
  const { file } = decided(open(docx([p({ mark: del() }, start, "One"), end, "Two"])), "accept");
  expect(structureFaults(file)).toEqual([]);
});

it("a plan cannot insert beside a nested table and delete the row around it", () => {
  const doc = open(docx([table([["a"], [cell(table([["inner"]]), "b")]]), ""]));
  const steps = [
    step("insert", { blockId: doc.model.tables[1].id, content: "New", position: Position.AFTER }),
    step("editRow", { blockId: doc.idOf("b"), action: TableAction.DELETE }),
  ];
  for (const each of [steps, steps.toReversed()])
    expect(doc.failure("applyPlan", { steps: each }).message).toContain("overlaps");
});

it("accepting a column's deletion under a merged cell leaves the others their widths", () => {
  const doc = open(
    docx([
      table(
        [
          [cell({ span: 2 }, "head"), "x"],
          ["a", "b", "c"],
        ],
        { widths: [1000, 2000, 3000] },
      ),
      "",
    ]),
  );
  doc.run("editColumn", { blockId: doc.model.blocks[2].id, action: TableAction.DELETE });
  const widths = () => decided(doc, "accept").xml.match(/(?<=gridCol w:w=")\d+/g);
  expect(widths()).toEqual(["2000", "3000"]);
  doc.run("editColumn", { blockId: doc.idOf("c"), position: Side.BEFORE });
  expect(widths()).toEqual(["2000", "1500", "1500"]);
});

it("a new row continues a vertical merge in a struck column, for when the column comes back", () => {
  const rows = [
    [cell({ merge: "restart" }, "one"), "two"],
    [cell({ merge: "continue" }), "three"],
  ];
  const doc = open(docx([table(rows), ""]));
  const [id] = doc.run("editColumn", { blockId: doc.idOf("one"), action: TableAction.DELETE }).trackedChangeIds;
  doc.run("editRow", { blockId: doc.idOf("two"), position: Side.AFTER, cells: ["new"] }, "Second");
  expect(rowsOf(decided(doc, "reject", id))).toEqual(["one^|two", "^|new", "^|three"]);
});

describe("a table whose cells are pending a merge", () => {
  const merging = (state: string, text = "") => cell({ props: `<w:cellMerge ${stamp()} w:vMerge="${state}"/>` }, text);
  const down = docx([
    table([
      [merging("rest", "one"), "two"],
      [merging("cont"), "three"],
    ]),
    "Last",
  ]);
  const across = docx([
    table([
      ["one", cell({ props: `<w:cellDel ${stamp()}/>` })],
      ["two", "three"],
    ]),
    "Last",
  ]);

  it("takes text for a cell where it will show", async () => {
    const doc = open(down);
    doc.run("setCell", { blockId: doc.model.tables[0].rows[1].cells[0].id, text: "new" });
    expect(rowsOf(await settled(doc))).toEqual(["new^|two", "^|three"]);
    const deletion = { blockId: doc.idOf("two"), action: TableAction.DELETE };
    expect(doc.failure("editRow", deletion).code).toBe("WOULD_DAMAGE_TRACKED_CHANGE");
  });

  it.each(Object.entries({ down, across }))("%s keeps its shape until that is decided", (_, file) => {
    const doc = open(file);
    const blockId = doc.idOf("one");
    const failures = [
      doc.failure("editRow", { blockId, position: Side.AFTER }),
      doc.failure("editColumn", { blockId, position: Side.AFTER }),
      doc.failure("move", { blockId: doc.model.tables[0].id, position: Position.DOCUMENT_END }),
    ];
    expect(failures.map(({ code }) => code)).toEqual(Array(3).fill("WOULD_DAMAGE_TRACKED_CHANGE"));
    expect(decided(doc, "accept").run("editRow", { blockId, position: Side.AFTER }).trackedChangeIds).toHaveLength(1);
  });
});

describe("a plan", () => {
  it.each([
    ["one\n\ntwo", ["Keep one", "two Next"]],
    ["one\n\ntwo\n\nsix", ["Keep one", "two", "six Next"]],
  ])("joins the last of the paragraphs that %j makes to the next", async (newText, texts) => {
    const doc = open(docx(["Keep this", "Next"]));
    doc.run("applyPlan", {
      steps: [step("replace", { oldText: "this", newText }), step("joinParagraphs", { blockId: doc.idOf("Keep") })],
    });
    expect((await settled(doc)).texts).toEqual(texts);
  });

  it.each(["move", "delete"])("cannot %s a table and counter the deletion of one of its rows", (name) => {
    const doc = open(docx(["First", table([["a"], ["b"]]), "Last"]));
    const [changeId] = doc.run(
      "editRow",
      { blockId: doc.idOf("b"), action: TableAction.DELETE },
      "Them",
    ).trackedChangeIds;
    const whole = { blockId: doc.model.tables[0].id, ...(name === "move" && { position: Position.DOCUMENT_START }) };
    const steps = [step("counterChange", { changeId }), step(name, whole)];
    expect(doc.failure("applyPlan", { steps }).message).toContain("overlaps step");
  });
});

it("starts a merge in the next row when its first goes while its column is pending deletion", () => {
  const doc = open(
    docx([
      table([
        [cell({ merge: "restart" }, "tall"), "x"],
        [cell({ merge: "continue" }), "y"],
        [cell({ merge: "continue" }), "z"],
      ]),
      "",
    ]),
  );
  doc.run("editColumn", { blockId: doc.idOf("tall"), action: TableAction.DELETE }, "Them");
  const [changeId] = doc.run("editRow", { blockId: doc.idOf("x"), action: TableAction.DELETE }).trackedChangeIds;
  expect(rowsOf(decided(decided(doc, "accept", changeId), "reject"))).toEqual(["tall^|y", "^|z"]);
});

describe("a new table at the end that has since gained a row", () => {
  function edited(author?: string) {
    const doc = open(docx("Last"));
    const [changeId] = doc.run("createTable", {
      position: Position.DOCUMENT_END,
      rows: [{ cells: ["one"] }],
    }).trackedChangeIds;
    doc.run("editRow", { blockId: doc.idOf("one"), cells: ["two"] }, author);
    return { doc, changeId };
  }

  it("is withdrawn but for that row", async () => {
    const { doc, changeId } = edited();
    doc.run("withdrawChange", { changeId });
    expect((await settled(doc)).texts).toEqual(["Last", "two", ""]);
  });

  it("is not withdrawn if the row is another's", () => {
    const { doc, changeId } = edited("Them");
    expect(doc.failure("withdrawChange", { changeId }).message).toBe(`Them has since changed what ${changeId} added.`);
  });

  it("leaves no empty paragraph when it and the row are rejected in turn", () => {
    const { doc, changeId } = edited("Them");
    expect(decided(decided(doc, "reject", changeId), "reject").texts).toEqual(["Last"]);
  });
});

it("withdraws with a move what its author changed in the moved text", () => {
  const doc = open(docx(["Pay in ten days.", "Second", "Third"]));
  const [changeId] = doc.run("move", {
    blockId: doc.idOf("Pay"),
    anchorId: doc.idOf("Second"),
    position: Position.AFTER,
  }).trackedChangeIds;
  doc.replace("ten", "six");
  doc.run("withdrawChange", { changeId });
  expect([doc.texts, changeIds(doc)]).toEqual([["Pay in ten days.", "Second", "Third"], []]);
});

describe("a change at the end of the document that is exported and uploaded again", () => {
  const centred = (text: string) => p({ props: '<w:jc w:val="center"/>' }, text);
  const file = docx([
    centred("First"),
    centred("Second"),
    table([["cell"]]),
    "Plain",
    p({ props: '<w:jc w:val="right"/>' }, "Last"),
  ]);
  const edits = {
    "a move to there": (doc) => toEnd(doc, "First"),
    "a move of two paragraphs": (doc) =>
      doc.run("move", {
        blockId: doc.idOf("First"),
        throughBlockId: doc.idOf("Second"),
        position: Position.DOCUMENT_END,
      }),
    "a move of a table": (doc) => doc.run("move", { blockId: doc.model.tables[0].id, position: Position.DOCUMENT_END }),
    "a move from there": (doc) => doc.run("move", { blockId: doc.idOf("Last"), position: Position.DOCUMENT_START }),
    "an insertion": (doc) =>
      doc.run("insert", { content: "New", likeBlockId: doc.idOf("First"), position: Position.DOCUMENT_END }),
    "a deletion": (doc) => doc.run("delete", { blockId: doc.idOf("Last") }),
  };

  it.each(Object.entries(edits))("is still one change: %s", (_, edit) => {
    const doc = open(file);
    edit(doc);
    const again = open(doc.file);
    expect(changeIds(again)).toHaveLength(1);
    expect(readingOf(decided(again, "reject", ...changeIds(again)).file)).toEqual(readingOf(file));
  });
});

it("starts a merge in a row that was added to a moved table, when the move is rejected", () => {
  const doc = open(
    docx([
      "First",
      table([
        [cell({ merge: "restart" }, "tall"), "x"],
        [cell({ merge: "continue" }), "y"],
      ]),
      "Last",
    ]),
  );
  const [changeId] = doc.run("move", {
    blockId: doc.model.tables[0].id,
    position: Position.DOCUMENT_START,
  }).trackedChangeIds;
  doc.run("editRow", { blockId: doc.idOf("x"), cells: ["", "new"] }, "Them");
  expect(structureFaults(decided(decided(doc, "reject", changeId), "accept").file, doc.original)).toEqual([]);
});
