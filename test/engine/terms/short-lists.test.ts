import { expect, it } from "vitest";
import { definitionsIn } from "../../../src/engine/index/terms/term-definitions.js";
import { contract } from "../clauses/support.js";

it.each([
  [
    ["Goods: the items in the order.", "Price: the sum in the order."],
    ["Goods", "Price"],
  ],
  [["Goods: the items in the order."], ["Goods"]],
  [["Goods: the items in the order.", "Headings: they do not affect the meaning."], ["Goods"]],
])("a short list of unquoted definitions is read by its uses: %j", (entries, expected) => {
  const { model } = contract("1.\tDefinitions", ...entries, "2.\tSale", "The buyer pays the Price for the Goods.");
  expect(definitionsIn(model).map(({ term }) => term)).toEqual(expected);
});

it("finds a list below many sentences that announce none", () => {
  const lines = Array.from({ length: 30 }, () => "In a part, words have the following meanings.");
  const entries = ["Goods: the items.", "Price: the sum.", "Site: the yard."];
  const { model } = contract("1.\tScope", ...lines, "2.\tDefinitions", ...entries);
  expect(definitionsIn(model).map(({ term }) => term)).toEqual(["Goods", "Price", "Site"]);
});
