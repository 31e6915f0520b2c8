import { describe, expect, it } from "vitest";
import { Position } from "../../../gen/morph/v1/addresses_pb.js";
import { DefinitionKind } from "../../../gen/morph/v1/terms_pb.js";
import { namingsIn } from "../../../src/engine/index/terms/namings.js";
import { p, table } from "../../support/docx.js";
import { auto, contract } from "../clauses/support.js";

it.each([
  ["“Buyer’s Premises” means the site.", ["Buyer’s Premises"]],
  ['1.2\t"Fee" or "Fees" shall mean the price.', ["Fee", "Fees"]],
  ["Business Day means a weekday.", ["Business Day"]],
  ["Acme (the “Seller”) and Bolt (each, a “Party” and together the “Parties”)", ["Seller", "Party", "Parties"]],
  ["Acme Ltd ('Supplier') agrees.", ["Supplier"]],
  ['It is late ("a "Late Payer") until it pays.', ["Late Payer"]],
  ["Kinds of Fee -- see Section 2.", ["Kinds of Fee"]],
  ["It is given “AS IS”, (for example, the “Beta”) and this means nothing.", []],
])("%j defines %j", (text, terms) => {
  expect(namingsIn(text).map(({ term }) => term)).toEqual(terms);
});

const agreement = () =>
  contract(
    "Acme (the “General Partner”) pays the Fee to each Partner and all Companies.",
    auto(0, "Definitions"),
    "“Company” means a company.",
    "“Fee” means, for the General Partner, a Fee of ten.",
    "“General Partner” has the meaning given above.",
    "“Partner” means:",
    auto(2, "a partner."),
    "“Tax” means any Tax.",
    auto(0, "Price (the “Fee”)."),
  );

describe("listTerms", () => {
  it("counts plurals, but neither a definition's own words nor longer terms", () => {
    const { terms, unused, definedTwice, scope } = agreement().run("listTerms");
    expect(terms.map(({ term, useCount }) => `${term} ${useCount}`)).toEqual([
      "Company 1",
      "Fee 1",
      "General Partner 1",
      "Partner 1",
      "Tax 0",
    ]);
    expect([unused, definedTwice, scope]).toEqual([["Tax"], ["Fee"], "in this file"]);
  });

  it("counts a sign that stands against its figure, and a term before a note's raised mark", () => {
    const { terms } = contract("“$” means dollars.", "“Fee” means the price.", "The Fee² is $500.").run("listTerms");
    expect(terms.map(({ useCount }) => useCount)).toEqual([1, 1]);
  });

  it("says where a new term belongs", () => {
    const document = agreement();
    expect(document.run("listTerms", { newTerm: "“Exit”" }).place).toMatchObject({
      anchorId: document.idOf("“Fee” means"),
      position: Position.BEFORE,
      previousTerm: "Company",
    });
    expect(document.run("listTerms", { newTerm: "Year" }).place).toMatchObject({
      anchorId: document.idOf("“Tax”"),
      position: Position.AFTER,
    });
  });

  it("reads a table of definitions, and uses in a related file", () => {
    const document = contract(
      table([
        ["Term", "Meaning"],
        ["Charges", "the price;"],
        ['"Goods"', "“Goods” means the things sold."],
      ]),
      p(),
    );
    const attachments = [{ name: "terms", ...contract("The Charges are due.").saved }];
    const { terms, unused, place } = document.run("listTerms", { newTerm: "Date" }, undefined, { attachments });
    expect(terms[0]).toMatchObject({
      definitions: [{ kind: DefinitionKind.TABLE, text: "the price;" }],
      uses: [{ relatedSessionId: "terms" }],
    });
    expect([unused, terms[1].definitions.length]).toEqual([["Goods"], 1]);
    expect(place).toMatchObject({ isRow: true, anchorId: document.model.tables[0].rows[2].id });
  });
});

describe("findTerm", () => {
  it("names the block that defines this term, and not another that mentions it", () => {
    const document = agreement();
    expect(document.run("findTerm", { term: " Partner " }).definitionBlockId).toBe(document.idOf("“Partner” means"));
    expect(document.run("findTerm", { term: "General Partner" }).definitionBlockId).toBe(document.idOf("Acme"));
  });

  it("counts whole words in any alphabet, and points at a near spelling", () => {
    const document = contract("“Café” means a Café, not a Cafés or Caféé.");
    expect(document.run("findTerm", { term: "Café" })).toMatchObject({ totalBlocks: 1, occurrences: [{ count: 2 }] });
    expect(document.run("findTerm", { term: "cafés" }).warnings[0]).toContain('"Café"');
  });
});

it("says where the singular is left once the plural is renamed", () => {
  const document = contract('"Fees" means the price.', "Pay the Fees.", "A pilot has a Fee.");
  const { receipt } = document.run("replaceAll", { oldText: "Fees", newText: "Charges" });
  expect(receipt.consequences.undefinedTerms).toEqual(["Fees"]);
  expect(document.run("findTerm", { term: "Fees" }).warnings).toEqual([
    expect.stringContaining(document.idOf("pilot")),
  ]);
});

it("reports no lost term for a quoted word that stood alone, and defined nothing", () => {
  const document = contract("“Draft”", "The Buyer signs the Draft.");
  expect(document.run("listTerms").terms).toEqual([]);
  expect(document.run("delete", { blockId: document.idOf("“Draft”") }).consequences).toBeUndefined();
});
