import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Position, TypedNumbers } from "../../../gen/morph/v1/addresses_pb.js";
import { clauseOf } from "../../../src/engine/index/outline/clauses.js";
import { bookmark, field, hyperlink, p } from "../../support/docx.js";
import type { TestDocument } from "../../support/engine.js";
import { auto, contract, linesOf } from "../clauses/support.js";
import { decided } from "../review/support.js";

const citing = (...last: string[]) =>
  contract(auto(0, "Sale"), auto(0, bookmark("_Ref2", "Price")), auto(0, "Law"), auto(0, ...last));
const addClause = (document: TestDocument) => document.run("insertListItem", { clause: "1", content: "Term" });

describe("fixReferences", () => {
  it("repairs lists, ranges and fields as tracked changes, and keeps a field a field", async () => {
    const document = citing("Clauses 1, 2 to 3 and ", field("REF _Ref2 \\r \\h", "2"), " apply.");
    addClause(document);
    const { references, warnings } = document.run("fixReferences");
    expect([references.fixedCount, warnings, document.texts.at(-1)]).toEqual([3, [], "Clauses 1, 3 to 4 and 3 apply."]);
    expect(decided(document, "accept").run("getBlock", { clause: "5" }).fields).toMatchObject([{ text: "3" }]);
    expect(document.run("checkReferences").drifted).toEqual([]);
    await document.expectSound();
  });

  it("follows a clause that was moved and then reworded", () => {
    const document = citing("Clause 2 and clause ", field("REF _Ref2 \\r", "2"), ".");
    document.run("move", { clause: "2", anchorClause: "3" });
    document.replace("Price", "Charges");
    document.reopen().run("fixReferences");
    expect(document.texts.at(-1)).toBe("Clause 3 and clause 3.");
  });

  it("changes nothing the second time", () => {
    const document = citing("Clauses 2 and 3 apply.");
    addClause(document);
    document.run("fixReferences");
    expect(document.run("fixReferences").trackedChangeIds).toEqual([]);
  });

  it("follows a title through two changes", () => {
    const document = citing("See Clause 2 (Price).");
    for (const newText of ["Fees", "Charges"]) {
      document.run("replace", { blockId: document.model.blocks[1].id, newText });
      document.run("fixReferences");
      expect(document.texts.at(-1)).toBe(`See Clause 2 (${newText}).`);
    }
  });

  it("renumbers a table of contents and lists the new clause", async () => {
    const entries = [p({ style: "TOC1" }, "1.\tSale\t1"), p({ style: "TOC1" }, hyperlink("#_Toc2", "2.\tPrice\t4"))];
    const document = contract(...entries, auto(0, "Sale"), auto(0, bookmark("_Toc2", "Price")));
    addClause(document);
    document.run("insertListItem", { clause: "1", position: Position.BEFORE, content: "Parties" });
    document.run("fixReferences");
    expect(linesOf(document).slice(0, 4)).toEqual(["1. Parties\t", "2. Sale\t1", "3. Term\t", "4. Price\t4"]);
    expect(document.run("fixReferences").trackedChangeIds).toEqual([]);
    await document.expectSound();
  });

  it("leaves alone and lists what it is unsure of", () => {
    const document = citing("See Clause 2, Clause 3 (Sale), Clauses 2 to 4; and Section 3 and Section 9 of the Code.");
    document.run("delete", { clause: "2" });
    const { references } = document.run("fixReferences");
    expect(references.fixedCount).toBe(0);
    expect(references.leftAlone.map(({ reason }) => reason)).toEqual(
      ["struck", "caption", "struck", "range", "Code"].map((word) => expect.stringContaining(word)),
    );
  });

  it.each(["accept", "reject"] as const)(
    "still knows what a reference means after a reviewer decides to %s one change",
    (verdict) => {
      const document = citing("See Clause 2.");
      const added = addClause(document).trackedChangeIds;
      const repaired = document.run("fixReferences").trackedChangeIds;
      for (const ids of [added, repaired]) {
        const copy = decided(document, verdict, ...ids).reopen();
        copy.run("fixReferences");
        expect(copy.texts.at(-1)).toBe(`See Clause ${copy.texts.indexOf("Price") + 1}.`);
      }
    },
  );
});

describe("consequences", () => {
  it("are absent after a change of wording", () => {
    expect(
      citing("See Clause 2.").run("replace", { oldText: "Price", newText: "Price and tax" }).consequences,
    ).toBeUndefined();
  });

  it("name what this write renumbered, broke and made drift, in a preview as in a receipt", () => {
    const document = citing("See Clause 2, Clause 3 and Clause 9.");
    const expected = { renumberedCount: 2, broken: [{ label: "2" }], drifted: [{ label: "3", currentLabel: "2" }] };
    const steps = [{ op: { case: "delete", value: { clause: "2" } } }];
    expect(document.run("previewPlan", { steps }).preview.consequences).toMatchObject(expected);
    expect(document.run("applyPlan", { steps }).consequences).toMatchObject(expected);
  });

  it("name a term that is still used and has lost its definition", () => {
    const document = contract(
      'Acme (the "Seller") sells.',
      '"Tax" means tax.',
      '"Fee" means a fee.',
      "The Seller takes the Fee.",
      "End.",
    );
    expect(document.run("replace", { oldText: ' (the "Seller")', newText: "" }).consequences.undefinedTerms).toEqual([
      "Seller",
    ]);
    expect(document.run("delete", { blockId: document.idOf("a fee") }).consequences.undefinedTerms).toEqual(["Fee"]);
    expect(document.run("delete", { blockId: document.idOf("tax") }).consequences).toBeUndefined();
  });
});

describe.each(["automatic", "typed"])("with %s numbers", (numbering) => {
  const names = ["Alder", "Birch", "Cedar", "Damson", "Elder", "Fig"];
  const text = (at: number) =>
    `${names[at]} rests on clause ${((at + 2) % 6) + 1} for ${names[(at + 2) % 6].toLowerCase()}.`;
  const start = () =>
    contract(
      ...names.map((_, at) => (numbering === "typed" ? `${at + 1}.\t${text(at)}` : auto(0, text(at)))),
      "IN WITNESS",
    );
  const step = fc.record({
    act: fc.constantFrom("insert", "insert", "move", "delete", "fix", "fix", "accept", "reject", "reopen"),
    at: fc.nat(9),
    to: fc.nat(9),
    author: fc.constantFrom("A", "B"),
  });

  it("every reference that is not reported broken names its clause after any edits and a repair", () => {
    fc.assert(
      fc.property(fc.array(step, { maxLength: 8 }), (steps) => {
        const document = start();
        for (const [count, { act, at, to, author }] of steps.entries()) {
          const total = document.texts.length - 1;
          const [clause, anchorClause] = [at, to].map((each) => String((each % total) + 1));
          if (act === "insert")
            document.run("insertListItem", { clause, content: `New ${"abcdefgh"[count]}.` }, author);
          if (act === "move" && clause !== anchorClause) document.run("move", { clause, anchorClause }, author);
          if (act === "delete" && total > 2)
            document.run("delete", { clause, typedNumbers: TypedNumbers.RENUMBER }, author);
          if (act === "fix") document.run("fixReferences", {}, author);
          if (act === "accept" || act === "reject") document.run(`${act}All`);
          if (act === "reopen") document.reopen();
        }
        const { leftAlone } = document.run("fixReferences").references;
        const { model } = document;
        for (const block of model.blocks) {
          const [, number, name] = /clause (\d+) for (\w+)/.exec(block.text) ?? [];
          const target = name && model.blocks.find((each) => each.text.toLowerCase().includes(`${name} rests`));
          if (target) expect(number, block.text).toBe(clauseOf(model, target));
          else if (name) expect(leftAlone.map(({ fromBlockId }) => fromBlockId)).toContain(block.id);
        }
      }),
      { seed: 6, numRuns: Number(process.env.PROPERTY_RUNS ?? 40) },
    );
  });
});

it("says that a reference to a struck clause is still wrong, and not that all is well", () => {
  const document = citing("See clause 2.");
  document.run("delete", { clause: "2" });
  expect(document.run("fixReferences").warnings).toEqual([expect.stringContaining("still wrong")]);
});
