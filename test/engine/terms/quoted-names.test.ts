import { expect, it } from "vitest";
import { placeOf } from "../../../src/engine/index/places/place.js";
import { ownNamesIn } from "../../../src/engine/text/own-names.js";
import { contract } from "../clauses/support.js";

it.each([
  ["“Order Form” means this document.", ["Order Form"]],
  ['"Order Form" shall mean this document.', ["Order Form"]],
  ["“Order Form” includes this document.", []],
])("%j calls its document %j", (text, names) => {
  expect(ownNamesIn(text)).toEqual(names);
});

it("labels an entry by its term, without a comma inside the quotes", () => {
  const { model } = contract("“Month,” for a loan, means thirty days.");
  expect(placeOf(model, model.blocks[0]).label).toBe("Month");
});
