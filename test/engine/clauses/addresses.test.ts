import { describe, expect, it } from "vitest";
import { Transaction } from "../../../src/engine/edit/transaction/transaction.js";
import { extentOf, findClause } from "../../../src/engine/index/outline/clauses.js";
import { outlineOf } from "../../../src/engine/index/outline/outline.js";
import { replace } from "../../../src/engine/ops/edit/replace.js";
import { p, table } from "../../support/docx.js";
import { auto, contract, labelsOf } from "./support.js";

const withSchedules = () =>
  contract(
    auto(0, "Services"),
    auto(1, "The Supplier shall:"),
    auto(2, "deliver; and"),
    auto(2, "report,"),
    "in each case on time.",
    auto(0, "Fees"),
    "IN WITNESS whereof the parties sign.",
    "SCHEDULE 1: Prices",
    "1.\tRates",
    "2.\tIndexation",
    "3.\tDiscounts",
    "Schedule 2 (Security)",
    "Part A - Short form",
    "1.\tPlan",
    "3.\tBreach",
  );

describe("labels", () => {
  it("are full, and name the schedule or body where a number repeats", () => {
    expect(labelsOf(withSchedules())).toEqual([
      ...["Clause 1", "1.1", "1.1(a)", "1.1(b)", "1.1", "Clause 2", undefined],
      ...["Schedule 1", "Schedule 1, paragraph 1", "Schedule 1, paragraph 2", "Schedule 1, paragraph 3"],
      ...["Schedule 2", "Schedule 2, Part A", "Schedule 2, Part A, paragraph 1", "Schedule 2, Part A, paragraph 3"],
    ]);
  });

  it("tell the letter (i) from the numeral", () => {
    const letters = [..."abcdefgh"].map((letter) => `(${letter})\tItem`);
    expect(labelsOf(contract("1.\tA", ...letters, "(i)\tItem", "(j)\tItem")).slice(-2)).toEqual(["1(i)", "1(j)"]);
    expect(labelsOf(contract("1.\tA", ...letters, "(i)\tItem", "(ii)\tItem")).slice(-2)).toEqual([
      "1(h)(i)",
      "1(h)(ii)",
    ]);
  });

  it("do not come from prose that starts with a number or mentions a schedule", () => {
    const prose = [
      "1.5 million shares are issued.",
      "30 Business Days later it ends.",
      "Schedule 2 sets out the fees.",
      "Section 9 applies.",
    ];
    expect(labelsOf(contract("1. Shares", ...prose, "2. Term"))).toEqual(["1", "1", "1", "1", "1", "2"]);
  });

  it("read articles and sections in the American form", () => {
    const document = contract(
      "ARTICLE I",
      "SALE",
      "Section 1.01 Sale. Text.",
      "ARTICLE II",
      "Section 2.01 Price. Text.",
    );
    expect(labelsOf(document)).toEqual(["I", "I", "1.01", "II", "2.01"]);
    expect(findClause(document.model, "article 2").text).toBe("ARTICLE II");
    expect(findClause(document.model, "§ 2.1").index).toBe(4);
  });

  it("leave out a typed table of contents and a list of schedules", () => {
    const document = contract(
      "1.\tSale\t2",
      "1.\tSale",
      "Schedule 1 (Prices)",
      "Schedule 2 (Plans)",
      "Text.",
      "SCHEDULE 1",
      "Text.",
    );
    expect(labelsOf(document)).toEqual([undefined, "1", "1", "1", "1", "Schedule 1", "Schedule 1"]);
  });

  it("keep a list within a clause apart from a second set of terms", () => {
    const document = contract(
      "1.\tA",
      "1.1\tSteps:",
      "1.\tOne",
      "2.\tTwo",
      "1.2\tB",
      "2.\tC",
      p({ style: "Heading1" }, "Support Terms"),
      "1.\tHours",
    );
    expect(labelsOf(document)).toEqual([
      "Clause 1",
      "1.1",
      "1.1(1)",
      "1.1(2)",
      "1.2",
      "2",
      "Support Terms",
      "Support Terms, clause 1",
    ]);
  });

  it("keep the parties apart from the clauses", () => {
    const document = contract("(1)\tAcme", "(2)\tBolt", "1.\tSale", "2.\tSee clause 1.");
    expect(["(1)", "1"].map((clause) => document.run("getBlock", { clause }).text)).toEqual(["(1)\tAcme", "1.\tSale"]);
    expect(document.run("checkReferences").refs).toMatchObject([{ resolvedBlockId: document.idOf("Sale") }]);
  });

  it("follow an edit of a typed number", () => {
    const document = contract("1.\tSale", "2.\tPrice");
    expect(document.run("replace", { oldText: "2.", newText: "7." }).redline[0].clause).toBe("7");
  });

  it("are not worked out again after a change of wording", () => {
    const { model } = contract("1.\tSale of goods", "2.\tPrice");
    const outline = outlineOf(model);
    const tx = new Transaction(model, {
      sessionId: "",
      revision: "1",
      nextRevision: "2",
      author: { name: "A" },
      isReviewer: false,
      now: new Date(),
    });
    replace(tx, { oldText: "goods", newText: "land" });
    tx.flush();
    expect(outlineOf(model)).toBe(outline);
    expect(outline.titleOf(outline.clauses[0])).toBe("Sale of land");
  });
});

describe("an address", () => {
  it.each([
    ["1.1(a)", "deliver; and"],
    ["Section 1.1 (b)", "report,"],
    ["cl. 1.1.a", "deliver; and"],
    ["sub-clause 1.1b", "report,"],
    ["Clause 2 (Fees)", "Fees"],
    ["clause\u00a02. of this Agreement", "Fees"],
    ["Schedule 1, paragraph 3", "3.\tDiscounts"],
    ["paragraph 3 of Part A of Schedule 2", "3.\tBreach"],
    ["sch 2 para 1", "1.\tPlan"],
    ["schedule 2", "Schedule 2 (Security)"],
  ])("such as %s finds its clause", (clause, text) => {
    expect(withSchedules().run("getBlock", { clause }).text).toBe(text);
  });

  it("that repeats across schedules is ambiguous, with candidates that are not", () => {
    const document = withSchedules();
    const { code, detail } = document.failure("getBlock", { clause: "1" });
    expect(code).toBe("AMBIGUOUS_MATCH");
    expect(detail.candidates).toHaveLength(3);
    for (const { clause, blockId } of detail.candidates ?? [])
      expect(document.run("getBlock", { clause }).blockId).toBe(blockId);
  });

  it("that does not exist gets the nearest that do", () => {
    const { code, detail } = withSchedules().failure("getBlock", { clause: "1.1(z)" });
    expect(code).toBe("TARGET_NOT_FOUND");
    expect(detail.candidates?.map(({ clause }) => clause)).toEqual(["1.1", "1.1(a)", "1.1(b)"]);
  });
});

describe("a clause's extent", () => {
  const extent = ({ model }: ReturnType<typeof contract>, clause: string) =>
    extentOf(model, findClause(model, clause)).map(({ text }) => text);

  it("leaves out the words that finish its parent's sentence, and the signatures", () => {
    expect(extent(withSchedules(), "1.1(b)")).toEqual(["report,"]);
    expect(extent(withSchedules(), "Clause 2")).toEqual(["Fees"]);
  });

  it("takes in its tables, but not a table of signatures", () => {
    const document = contract(
      auto(0, "Fees"),
      table([["a", "b"]]),
      auto(0, "Law"),
      "English law.",
      table([["Buyer"], ["Signature"]]),
      p(),
    );
    expect(extent(document, "1")).toEqual(["Fees", "a", "b"]);
    expect(extent(document, "2")).toEqual(["Law", "English law."]);
  });
});

it("labels a struck clause with the number that it had, and not as the clause before it", () => {
  const document = contract(
    auto(0, "Service"),
    auto(1, "Use."),
    auto(1, "Training."),
    auto(2, "Models."),
    auto(0, "Law"),
  );
  const { redline } = document.run("delete", { clause: "1.2" });
  expect(redline.map(({ clause }) => clause)).toEqual(["1.2", "1.2(a)"]);
});

it("advises an address that names one clause, where a bare number names two", () => {
  const document = contract("1.\tSale", "2.\tPrice", "Schedule 1", "1.\tGoods", "2.\tRates");
  expect(document.failure("delete", { clause: "2" }).nextAction).toContain('such as "Clause 2"');
});

it("finds an article by a Roman numeral of any length", () => {
  const numerals = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII"];
  const doc = contract(...numerals.map((numeral) => `ARTICLE ${numeral}\tTerms`));
  for (const word of ["Article ", "Art. ", "article "])
    expect(
      numerals.map((numeral) => doc.run("query", { pattern: "Terms", clause: word + numeral }).items[0].clause),
    ).toEqual(numerals);
});

it.each(["Fees", "RESPONSABILITÉ", "OFFRE RÉSILIÉE", "Amendment No. 2", "Duties of J. Smith"])(
  "ends the run-in title %j at its own stop",
  (title) => {
    const outline = outlineOf(contract(`1.\t${title}. The Buyer shall pay.`, "2.\tTerm. It lasts a year.").model);
    expect(outline.titleOf(outline.clauses[0])).toBe(title);
  },
);
