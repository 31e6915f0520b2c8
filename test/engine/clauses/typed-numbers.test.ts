import { describe, expect, it } from "vitest";
import { Position, TypedNumbers } from "../../../gen/morph/v1/addresses_pb.js";
import { NumberingFaultKind } from "../../../gen/morph/v1/references_pb.js";
import { p, r } from "../../support/docx.js";
import { decided } from "../review/support.js";
import { contract, linesOf } from "./support.js";

const typed = () =>
  contract(
    "1.\tSale",
    "1.1\tGoods:",
    "(a)\tnew",
    "(b)\tsound",
    "1.2\tDelivery",
    "2.\tPrice",
    "2.1\tAmount",
    "End of terms.",
  );
const { KEEP, RENUMBER } = TypedNumbers;

describe("a new clause among typed numbers", () => {
  it("renumbers what follows, as changes that can be rejected", async () => {
    const document = typed();
    const { consequences } = document.run("insertListItem", { clause: "1", content: "Term" });
    expect(linesOf(document).slice(4, 8)).toEqual(["1.2 Delivery", "2. Term", "3. Price", "3.1 Amount"]);
    expect(consequences).toMatchObject({ renumbered: [{ before: "2", after: "3" }], renumberedCount: 2 });
    expect(decided(document, "reject").texts).toEqual(typed().texts);
    await document.expectSound();
  });

  it("takes a letter if the others are to keep their numbers", () => {
    const document = typed();
    for (const [clause, content] of [
      ["1.1", "A"],
      ["1.1A", "B"],
      ["1.1A", "AA"],
      ["1.1(a)", "Clean"],
      ["1.2", "Last"],
    ]) {
      expect(document.run("insertListItem", { clause, content, typedNumbers: KEEP }).consequences).toBeUndefined();
    }
    expect(linesOf(document).slice(2, 11)).toEqual([
      "(a) new",
      "(aA) Clean",
      "(b) sound",
      "1.1A A",
      "1.1AA AA",
      "1.1B B",
      "1.2 Delivery",
      "1.3 Last",
      "2. Price",
    ]);
  });

  it("is refused a letter before the first of its list", () => {
    const request = { clause: "1.1", position: Position.BEFORE, content: "First", typedNumbers: KEEP };
    expect(typed().failure("insertListItem", request).nextAction).toContain("renumber");
  });

  it("may be several, or at another level", () => {
    const document = typed();
    document.run("insertListItem", { clause: "1.1(a)", position: Position.BEFORE, content: "one\n\ntwo" });
    document.run("insertListItem", { clause: "1.2", listLevel: 2, content: "fast" });
    document.run("insertListItem", { clause: "1.1(b)", listLevel: 1, content: "Title" });
    expect(linesOf(document).slice(2, 9)).toEqual([
      "(a) one",
      "(b) two",
      "(c) new",
      "(d) sound",
      "1.2 Title",
      "1.3 Delivery",
      "(a) fast",
    ]);
  });

  it("is counted together with the others of its plan", () => {
    const document = typed();
    const step = (clause: string, content: string) => ({ op: { case: "insertListItem", value: { clause, content } } });
    document.run("applyPlan", { steps: [step("2.1", "Tax"), step("1", "Term"), step("1.1", "Title")] });
    expect(linesOf(document).slice(4)).toEqual([
      "1.2 Title",
      "1.3 Delivery",
      "2. Term",
      "3. Price",
      "3.1 Amount",
      "End of terms.",
      "3.2 Tax",
    ]);
  });

  it("writes its number like its neighbour's", () => {
    const document = contract(
      "ARTICLE I",
      p(r({ bold: true }, "Section 1.01"), " Sale of the goods."),
      "ARTICLE II",
      "Section 2.01 Price.",
    );
    document.run("insertListItem", { clause: "1.01", content: "Title passes." });
    document.run("insertListItem", { clause: "Article I", content: "TERM" });
    expect(document.texts.slice(2)).toEqual([
      "Section 1.02 Title passes.",
      "ARTICLE II TERM",
      "ARTICLE III",
      "Section 3.01 Price.",
    ]);
    expect(document.xml).toMatch(/<w:b\/>(?:<w:bCs\/>)?<\/w:rPr><w:t[^>]*>Section 1.02 </);
  });

  it("keeps a number that the caller typed, and is told when it repeats", () => {
    const { consequences } = typed().run("insertListItem", { clause: "1.1", content: "1.2\tTitle" });
    expect(consequences.numbering).toMatchObject([{ kind: NumberingFaultKind.DUPLICATE, clause: "1.2" }]);
    expect(
      typed().failure("insertListItem", { clause: "1.1", content: "1.2\tTitle", typedNumbers: RENUMBER }).code,
    ).toBe("VALIDATION");
  });
});

describe("a clause with a typed number", () => {
  it("leaves a reported gap when struck, unless the rest is to be renumbered", () => {
    const document = contract("1.\tA", "2.\tB", "3.\tC");
    const renumbered = document.fork();
    expect(document.run("delete", { clause: "2" }).consequences.numbering).toMatchObject([
      { kind: NumberingFaultKind.GAP, clause: "3", otherClause: "1" },
    ]);
    renumbered.run("delete", { clause: "2", typedNumbers: RENUMBER });
    expect(linesOf(renumbered)).toEqual(["1. A", "2. C"]);
  });

  it("takes the number of its new place when moved", async () => {
    const document = typed();
    document.run("move", { clause: "1.1", anchorClause: "2.1", position: Position.BEFORE });
    expect(linesOf(document).slice(0, 7)).toEqual([
      "1. Sale",
      "1.1 Delivery",
      "2. Price",
      "2.1 Goods:",
      "(a) new",
      "(b) sound",
      "2.2 Amount",
    ]);
    await document.expectSound();
  });

  it("follows its automatic parent when references are fixed", () => {
    const numbered = (text: string) => p({ numId: 1, level: 0 }, text);
    const document = contract(numbered("Sale"), numbered("Price"), "2.1\tAmount", "See clause 2.1.");
    document.run("insertListItem", { clause: "1", content: "Term" });
    document.run("fixReferences");
    expect(linesOf(document).slice(3)).toEqual(["3.1 Amount", "See clause 3.1."]);
  });
});
