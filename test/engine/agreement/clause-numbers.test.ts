import { describe, expect, it } from "vitest";
import { Position, TypedNumbers } from "../../../gen/morph/v1/addresses_pb.js";
import { clauseNumbersOf } from "../../../src/engine/text/clause-numbers.js";
import { auto, contract } from "../clauses/support.js";

const lists = {
  automatic: () => contract(auto(0, "Fees"), auto(0, "Term")),
  typed: () => contract("1.\tFees", "2.\tTerm"),
};
const itemOf = (doc, content) => ({
  blockId: doc.idOf("Fees"),
  position: Position.AFTER,
  content,
  typedNumbers: TypedNumbers.RENUMBER,
});

describe.each(Object.entries(lists))("a new item of the %s list", (kind, make) => {
  it.each(["4.2", "4.2A", "(aa)", "Section 4.2", "iv.", "A.", "2.", "a)", "4.2(b)"])(
    "is refused if it starts with %s",
    (number) => {
      const doc = make();
      const { code, message } = doc.failure("insertListItem", itemOf(doc, `${number} Extra fees apply.`));
      expect([code, message]).toEqual(["VALIDATION", expect.stringContaining(`"${number}"`)]);
    },
  );

  it.each([
    "A. Smith shall approve the plan.",
    "J. Okafor leads the team.",
    "A. B. Jones is the manager.",
    "10.5 million shares are issued.",
    "1.5 Million Units are reserved.",
    "2 Business Days are allowed.",
    "1.000 Euro are due.",
    "Section 4.2 applies to the Fees.",
    "Article 28 GDPR applies.",
    "Section 409A. The parties intend to comply.",
  ])("is numbered like any other if it reads: %s", (content) => {
    const doc = make();
    doc.run("insertListItem", itemOf(doc, content));
    expect(doc.texts[1]).toBe(kind === "typed" ? `2.\t${content}` : content);
  });
});

it.each([
  ["B. Supplier shall deliver.", "A.", "B."],
  ["ARTICLE 5 FEES", "ARTICLE 4 TERM", "ARTICLE 5"],
  ["4.3 provide the Services;", "4.2", "4.3"],
])("takes the start of %s for a number only beside %s", (text, neighbour, number) => {
  expect(clauseNumbersOf([text], neighbour)).toEqual([number]);
  expect(clauseNumbersOf([text])).toEqual([undefined]);
});
