import { expect, it } from "vitest";
import { checked, contractOf } from "./support.js";

const BORROWS = "Capitalised terms used here have the meanings given in the Master Agreement.";

it.each([
  ["the source of its terms", "Nothing else is agreed.", BORROWS],
  ["a list of definitions", "Some notes follow.", "Words have the following meanings:"],
  ["a blank", "ten", "[amount]"],
  ["a note", "Nothing else", "Drafting note: nothing else"],
])("a check follows a write that adds %s, and its rejection", (_, oldText, newText) => {
  const document = contractOf(
    "1.\tScope",
    "Some notes follow.",
    "Site Fee: the sum for the yard.",
    "Work Plan: the order of the work.",
    "Handover Date: the day of the keys.",
    "2.\tSale",
    "The buyer shall pay each Site Fee of ten under any Work Plan by each Handover Date, and each Late Charge.",
    "Nothing else is agreed.",
  );
  const wordingOf = (of = document) => {
    const { findings, notChecked } = checked(of);
    return [notChecked, findings.filter(({ kind }) => kind !== "pendingChange").map(({ message }) => message)];
  };
  const before = wordingOf();
  document.replace(oldText, newText);
  expect(wordingOf()).not.toEqual(before);
  expect(wordingOf()).toEqual(wordingOf(document.fork()));
  document.run("rejectById", { ids: document.run("listChanges").items.map(({ id }) => id) });
  expect(wordingOf()).toEqual(before);
});
