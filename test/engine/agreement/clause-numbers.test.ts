import { describe, expect, it } from "vitest";
import { Position, TypedNumbers } from "../../../gen/morph/v1/addresses_pb.js";
import { clauseNumbersOf } from "../../../src/engine/text/clause-numbers.js";
import { abstractNum, docx, lvl, num } from "../../support/docx.js";
import { open } from "../../support/engine.js";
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
  it.each(["4.2", "4.2A", "(aa)", "Section 4.2", "2.", "a)", "4.2(b)"])("is refused if it starts with %s", (number) => {
    const doc = make();
    const { code, message } = doc.failure("insertListItem", itemOf(doc, `${number} Extra fees apply.`));
    expect([code, message]).toEqual(["VALIDATION", expect.stringContaining(`"${number}"`)]);
  });

  it.each([
    "A. Smith shall approve the plan.",
    "A. Smith leads the team.",
    "V. Kumar will sign.",
    "I. Novak and the Buyer agree.",
    "E. coli tests are due.",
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

it.each<[string, Position, string, boolean]>([
  ["upperLetter", Position.AFTER, "C. Extra fees apply.", true],
  ["upperLetter", Position.BEFORE, "B. Extra fees apply.", true],
  ["lowerRoman", Position.AFTER, "iii. Extra fees apply.", true],
  ["upperLetter", Position.AFTER, "A. Smith leads the team.", false],
  ["upperLetter", Position.AFTER, "B. Smith leads the team.", false],
  ["upperLetter", Position.AFTER, "C. Supplier will sign.", true],
  ["upperLetter", Position.AFTER, "C.\u00a0Smith leads the team.", false],
  ["upperRoman", Position.AFTER, "V. Kumar leads the team.", false],
])(
  "beside the second item in %s, at %i, takes the start of %s for a number: %s",
  (format, position, content, isNumber) => {
    const numbering = abstractNum(0, lvl(0, "%1.", { format })) + num(1, 0);
    const doc = open(docx([auto(0, "Scope"), auto(0, "Fees")], { numbering }));
    const insert = () => doc.run("insertListItem", { blockId: doc.idOf("Fees"), position, content });
    if (isNumber) expect(insert).toThrow("begins with the number");
    else expect(insert().redline[0].redline).toBe(`<ins>${content}</ins>`);
  },
);
