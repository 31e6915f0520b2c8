import { describe, expect, test } from "vitest";
import { Position } from "../../../gen/morph/v1/addresses_pb.js";
import { Require } from "../../../gen/morph/v1/query_pb.js";
import { TableAction } from "../../../gen/morph/v1/tables_pb.js";
import { docx, p, table } from "../../support/docx.js";
import { open } from "../../support/engine.js";
import { step } from "../edits/support.js";

const [FEES, TERM, LAW, HOSTING, SUPPORT] = ["1000000A", "1000000B", "1000000C", "1000000D", "1000000E"];
const file = docx([
  p({ id: FEES }, "1. Pay within ten days."),
  p({ id: TERM }, "2. It lasts ninety days."),
  p({ id: LAW }, "3. English law applies."),
  table([
    [p({ id: HOSTING }, "Hosting"), "100"],
    [p({ id: SUPPORT }, "Support"), "50"],
  ]),
  "End",
]);
const matchOf = (pattern) => open(file).run("query", { pattern }).items[0];
const [ten, ninety, days] = ["ten", "ninety", "days"].map(matchOf);
const plan = (where, name, args) => ({ steps: [{ ...step(name, args), where }] });
const newText = "NEW";

describe("locators that name different places", () => {
  test.each([
    ["delete", { blockId: FEES, clause: "2" }, [FEES, TERM]],
    ["query", { pattern: "days", blockId: FEES, within: { nodeId: TERM } }, [FEES, TERM]],
    ["replaceAll", { oldText: "days", newText, blockId: FEES, clause: "2" }, [FEES, TERM]],
    ["insert", { content: newText, blockId: FEES, clause: "2" }, [FEES, TERM]],
    ["move", { blockId: LAW, anchorId: FEES, anchorClause: "2" }, [FEES, TERM]],
    ["delete", { blockId: FEES, throughBlockId: TERM, throughClause: "3" }, [TERM, LAW]],
    ["replace", { target: { blockId: FEES }, ref: ninety.handle.ref, newText }, [FEES, TERM]],
    ["editRow", { action: TableAction.DELETE, blockId: HOSTING, rowIndex: 1 }, [HOSTING, "rowIndex 1"]],
    ["editColumn", { action: TableAction.DELETE, blockId: HOSTING, columnIndex: 1 }, [HOSTING, "columnIndex 1"]],
    ["setCell", { text: newText, blockId: HOSTING, rowId: SUPPORT }, [HOSTING, SUPPORT]],
    ["setCell", { text: newText, rowId: SUPPORT, rowIndex: 0, columnIndex: 0 }, [SUPPORT, "rowIndex 0"]],
    [
      "setCell",
      { text: newText, tableId: HOSTING, tableOrdinal: 1, rowIndex: 0, columnIndex: 0 },
      [HOSTING, "tableOrdinal 1"],
    ],
    ["applyPlan", plan({ blockId: FEES }, "delete", { blockId: TERM }), [FEES, TERM]],
    ["applyPlan", plan({ clause: "1" }, "delete", { clause: "2" }), [FEES, "clause 2"]],
    ["applyPlan", plan({ clause: "1" }, "delete", { blockId: TERM }), [FEES, TERM]],
    ["applyPlan", plan({ blockId: FEES }, "replace", { ref: ninety.handle.ref, newText }), [FEES, TERM]],
    ["applyPlan", plan({ select: { pattern: "ten" } }, "replace", { oldText: "ninety", newText }), [FEES, "ninety"]],
    ["applyPlan", plan({ ref: ten.handle.ref }, "insert", { blockId: TERM, content: newText }), [FEES, TERM]],
    [
      "applyPlan",
      plan({ select: { pattern: "days" }, require: Require.ALL, occurrence: 2 }, "textDelete", {}),
      ["occurrence 2", "all"],
    ],
  ])("are refused by %s, naming both (%#)", (operation, request, names) => {
    const { code, message } = open(file).failure(operation, request);
    expect(code).toBe("VALIDATION");
    for (const name of ["two different places", ...names]) expect(message).toContain(name);
  });

  test("are refused by a comment on a change, unless they are where the change is", () => {
    const doc = open(file);
    const [changeId] = doc.run("replace", { oldText: "ten", newText }).trackedChangeIds;
    const comment = { changeId, text: "Why?" };
    expect(doc.failure("createComment", { ...comment, oldText: "ninety" }).message).toContain("two different places");
    expect(doc.run("createComment", { ...comment, oldText: "ten", blockId: FEES }).warnings).toEqual([]);
  });

  test.each([
    ["replace", { oldText: "ten", ref: ninety.handle.ref, newText }, 0, "Ignored ref"],
    ["replace", { target: ninety.target, oldText: "ten", newText }, 1, 'Ignored the phrase "ten"'],
    ["replace", { target: ninety.target, ref: ten.handle.ref, newText }, 1, "Ignored ref"],
    ["replace", { ref: ninety.handle.ref, blockId: FEES, newText }, 1, `Ignored blockId ${FEES}`],
    ["replace", { target: { blockId: TERM }, blockId: FEES, newText }, 1, `Ignored blockId ${FEES}`],
    ["setCell", { blockId: HOSTING, rowIndex: 1, columnIndex: 0, text: newText }, 3, "Ignored rowIndex 1"],
    ["insert", { blockId: FEES, position: Position.DOCUMENT_END, content: newText }, 8, "Ignored the anchor"],
    [
      "applyPlan",
      plan({ target: ninety.target, select: { pattern: "ten" } }, "replace", { newText }),
      1,
      "Ignored where.select",
    ],
    [
      "applyPlan",
      plan({ ref: ninety.handle.ref, select: { pattern: "ten" } }, "replace", { newText }),
      0,
      "Ignored where.ref",
    ],
  ])("keep their documented order in %s, with a warning (%#)", (operation, request, edited, warning) => {
    const doc = open(file);
    expect(doc.run(operation, request).warnings).toEqual([expect.stringContaining(warning)]);
    expect(doc.texts.findIndex((text) => text.includes(newText))).toBe(edited);
  });
});

test.each([
  ["replace", { target: ten.target, oldText: "ten", ref: ten.handle.ref, blockId: FEES, clause: "1", newText }, 0],
  ["replace", { oldText: "days", ref: days.handle.ref, newText }, 0],
  ["replace", { oldText: "days", blockId: TERM, clause: "Clause 2", newText }, 1],
  ["setCell", { blockId: SUPPORT, rowId: SUPPORT, rowIndex: 1, columnIndex: 0, tableOrdinal: 0, text: newText }, 5],
  ["applyPlan", plan({ clause: "2" }, "replace", { oldText: "days", newText }), 1],
  ["applyPlan", plan({ ref: matchOf("ninety days").handle.ref }, "replace", { oldText: "days", newText }), 1],
  ["applyPlan", plan({ select: { pattern: "ten" } }, "replace", { oldText: "ten", blockId: FEES, newText }), 0],
])("locators that agree pass quietly in %s (%#)", (operation, request, edited) => {
  const doc = open(file);
  expect(doc.run(operation, request).warnings).toEqual([]);
  expect(doc.texts.findIndex((text) => text.includes(newText))).toBe(edited);
});
