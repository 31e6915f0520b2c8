import { expect, it } from "vitest";
import { containing } from "../../../src/engine/text/containing.js";

it.each([1, 6, 7])("finds a quotation of at least %i letters wherever it starts, and no other", (least) => {
  const text = "thesuppliershalldeliverwithinthirtydays";
  const contains = containing(text, least);
  const needles = Array.from({ length: text.length - least + 1 }, (_, at) => text.slice(at, at + least));
  expect(needles.filter((needle) => !contains(needle))).toEqual([]);
  expect(needles.filter((needle) => contains(`${needle}q`))).toEqual([]);
});
