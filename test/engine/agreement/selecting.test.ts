import { describe, expect, test } from "vitest";
import { NodeType } from "../../../gen/morph/v1/addresses_pb.js";
import { MatchKind, MatchMode, Require } from "../../../gen/morph/v1/query_pb.js";
import { TableAction } from "../../../gen/morph/v1/tables_pb.js";
import { docx, p, table } from "../../support/docx.js";
import { open } from "../../support/engine.js";
import { randomOf } from "../../support/random.js";
import { rowsOf, settled, step } from "../edits/support.js";

const plan = (where, name, args = {}) => ({ steps: [{ ...step(name, args), where }] });
const nodes = (nodeType) => ({ type: MatchKind.NODE, nodeType });

describe("selecting nodes", () => {
  const priced = () =>
    open(
      docx([
        "Fees",
        table([
          ["Hosting", "100"],
          ["Support", "50"],
        ]),
        "End",
      ]),
    );

  test.each([
    [NodeType.TABLE, 1],
    [NodeType.TABLE_ROW, 2],
    [NodeType.TABLE_CELL, 4],
  ])("a plan counts what a query counts, for type %i", (nodeType, count) => {
    const [doc, select] = [priced(), nodes(nodeType)];
    expect(doc.run("query", { select }).total).toBe(count);
    expect(doc.run("previewPlan", plan({ select }, "assert", { expectCount: count })).preview.valid).toBe(true);
    expect(doc.failure("applyPlan", plan({ select }, "assert", { expectCount: 0 })).code).toBe("PRECONDITION_FAILED");
  });

  test("a plan deletes a selected table", async () => {
    const doc = priced();
    doc.run("applyPlan", plan({ select: nodes(NodeType.TABLE) }, "delete"));
    expect((await settled(doc)).texts).toEqual(["Fees", "End"]);
  });

  test.each([
    ["delete", {}],
    ["editRow", { action: TableAction.DELETE }],
  ])("%s strikes a selected row, or all of them", async (name, args) => {
    const [one, all, select] = [priced(), priced(), nodes(NodeType.TABLE_ROW)];
    one.run("applyPlan", plan({ select, occurrence: 2 }, name, args));
    expect(rowsOf(await settled(one))).toEqual(["Hosting|100"]);
    all.run("applyPlan", plan({ select, require: Require.ALL }, name, args));
    expect((await settled(all)).texts).toEqual(["Fees", "End"]);
  });

  test("a plan rewrites a selected cell", async () => {
    const doc = priced();
    doc.run("applyPlan", plan({ select: nodes(NodeType.TABLE_CELL), occurrence: 4 }, "setCell", { text: "60" }));
    expect(rowsOf(await settled(doc))).toEqual(["Hosting|100", "Support|60"]);
  });

  test("a plan refuses to rewrite a table as text, or to edit one that reaches outside its scope", () => {
    const [doc, select] = [priced(), nodes(NodeType.TABLE)];
    expect(doc.failure("applyPlan", plan({ select }, "textRewrite", { replacement: { text: "None" } })).code).toBe(
      "WOULD_SPLIT_BLOCK",
    );
    expect(doc.failure("applyPlan", plan({ select, blockId: doc.idOf("Hosting") }, "delete")).message).toContain(
      "reaches outside",
    );
  });

  test("a plan does not delete a paragraph for the control in it", () => {
    const doc = open(
      docx([p("Law of ", "<w:sdt><w:sdtContent><w:r><w:t>Texas</w:t></w:r></w:sdtContent></w:sdt>"), "End"]),
    );
    expect(doc.failure("applyPlan", plan({ select: nodes(NodeType.SDT) }, "delete")).message).toContain(
      "apart from its paragraph",
    );
  });
});

describe("a phrase with two spellings", () => {
  const mixed = () => open(docx(["The Buyer’s goods - all.", "The Buyer's risk – all."]));

  test("is found twice by a query, a plan and replace-all", () => {
    expect(mixed().run("query", { pattern: "Buyer's" })).toMatchObject({ total: 2, folded: true });
    expect(mixed().run("replaceAll", { oldText: "Buyer's", newText: "Our" }).replaced).toBe(2);
    const doc = mixed();
    const where = { select: { pattern: "Buyer's" }, require: Require.ALL };
    const { warnings } = doc.run("applyPlan", plan(where, "textRewrite", { replacement: { text: "own" } }));
    expect(doc.texts).toEqual(["The own goods - all.", "The own risk – all."]);
    expect(warnings).toEqual([expect.stringContaining("took 1 of those")]);
  });

  test("is edited once where it is spelt as sent, with a warning, and occurrence counts both", () => {
    const [exact, first] = [mixed(), mixed()];
    expect(exact.run("replace", { oldText: "Buyer's", newText: "own" }).warnings).toEqual([
      expect.stringContaining(exact.idOf("goods")),
    ]);
    expect(exact.texts).toEqual(["The Buyer’s goods - all.", "The own risk – all."]);
    first.run("replace", { oldText: "Buyer's", newText: "own", occurrence: 1 });
    expect(first.texts).toEqual(["The own goods - all.", "The Buyer's risk – all."]);
  });

  test("is told apart by an expression, as punctuation alone is", () => {
    expect(mixed().run("query", { pattern: "Buyer's", mode: MatchMode.REGEX }).total).toBe(1);
    expect(mixed().run("replaceAll", { oldText: "–", newText: "to" }).replaced).toBe(1);
  });
});

test("a heading's id names the heading in every search and list, and its clause names the section", () => {
  const heading = (text) => `<w:p><w:pPr><w:outlineLvl w:val="0"/></w:pPr><w:r><w:t>${text}</w:t></w:r></w:p>`;
  const doc = open(docx([heading("1. Fees"), "Pay in ten days.", heading("2. Term"), "One year."]));
  doc.run("replace", { oldText: "ten", newText: "five", comment: "Sooner." });
  const counts = (address) =>
    [
      doc.run("query", { pattern: "five", ...address }),
      doc.run("listChanges", address),
      doc.run("listComments", address),
    ].map(({ items }) => items.length);
  expect(counts({ blockId: doc.idOf("Fees") })).toEqual([0, 0, 0]);
  expect(counts({ clause: "1" })).toEqual([1, 1, 1]);
  expect(JSON.stringify(doc.run("project", { blockId: doc.idOf("Fees") }))).toContain("five");
});

test("a query, a plan and replace-all select the same text in random documents", () => {
  const words = [
    "Buyer's",
    "Buyer’s",
    "buyer's",
    "non-use",
    "non–use",
    "the fee",
    "the\u00a0fee",
    "the  fee",
    "fees",
    "fee",
    "-",
  ];
  let total = 0;
  for (let seed = 1; seed <= 40; seed++) {
    const random = randomOf(seed);
    const sentence = () => Array.from({ length: 6 }, () => random.pick(words)).join(" and ");
    const doc = open(docx([sentence(), table([[sentence(), sentence()]]), sentence()]));
    const [pattern, flags] = [random.pick(words), { caseSensitive: seed % 2 === 0, wholeWord: seed % 3 === 0 }];
    const blockId = seed % 5 === 0 ? doc.model.tables[0].id : "";
    const found = doc.run("query", { pattern, blockId, ...flags }).items;
    const [planned, replaced] = [doc.fork(), doc.fork()];
    const { matches } = replaced.run("replaceAll", { oldText: pattern, newText: "X", blockId, ...flags });
    expect(
      matches.map(({ ref }) => ref),
      `seed ${seed}`,
    ).toEqual(found.map(({ handle }) => handle.ref));
    const where = { select: { pattern, ...flags }, blockId, require: Require.ANY };
    const { steps } = planned.run("applyPlan", plan(where, "textRewrite", { replacement: { text: "X" } }));
    expect([steps[0].matchCount, planned.texts], `seed ${seed}`).toEqual([found.length, replaced.texts]);
    total += found.length;
  }
  expect(total).toBeGreaterThan(100);
});
