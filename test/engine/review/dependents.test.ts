import { describe, expect, test } from "vitest";
import { Position, TypedNumbers } from "../../../gen/morph/v1/addresses_pb.js";
import { Decision } from "../../../gen/morph/v1/review_pb.js";
import { bookmark, del, field, ins, p } from "../../support/docx.js";
import { open, type TestDocument } from "../../support/engine.js";
import { randomOf } from "../../support/random.js";
import { auto, contract, linesOf } from "../clauses/support.js";
import { changeIds, decided, summaryOf } from "./support.js";

const { ACCEPT, REJECT } = Decision;
const typed = () =>
  contract(
    "1.\tSale",
    "1.1\tThe price is in clause 2.1, and notices follow clause 3.",
    "2.\tPrice",
    "2.1\tIt is fixed.",
    "3.\tNotices",
    "3.1\tThey are written.",
  );

function withClause(document: TestDocument, after: string, content: string, author?: string) {
  document.run("insertListItem", { clause: after, content }, author);
  document.run("fixReferences", {}, author);
  return document;
}

const idOf = (document: TestDocument, words: string): string =>
  document.run("listChanges", { ungrouped: true }).items.find(({ before, after }) => (before + after).includes(words))
    .id;
const decide = (document: TestDocument, decision: Decision, words: string, more = {}) =>
  document.run("decide", { decision, id: idOf(document, words), ...more }, "Reviewer");
const sessions = { "in its session": (document) => document, "uploaded again": (document) => open(document.file) };

describe.each(Object.entries(sessions))("renumbering, %s", (_, reopened) => {
  const oneClause = () => reopened(withClause(typed(), "1", "Term"));
  const twoClauses = () => reopened(withClause(withClause(typed(), "1", "Term"), "2", "Tax", "Colleague"));

  test("is listed under the clause that caused it", () => {
    const document = oneClause();
    const [{ id, dependents }, ...others] = document.run("listChanges").items;
    expect(others).toEqual([]);
    expect(dependents).toMatchObject({ references: 2, contents: 0 });
    const all = document.run("listChanges", { ungrouped: true }).items;
    expect(all.filter(({ causedBy }) => causedBy === id).map((each) => each.id)).toEqual(dependents.ids);
    expect(all).toHaveLength(dependents.numbers + 3);
  });

  test.each([REJECT, ACCEPT])("is decided with it (%i)", (decision) => {
    const document = oneClause();
    const expected = decision === REJECT ? typed().texts : document.texts;
    expect(decide(document, decision, "Term").warnings).toEqual([]);
    expect([document.texts, changeIds(document)]).toEqual([expected, []]);
  });

  test.each([
    ["Term", "Tax"],
    ["Tax", "Term"],
  ])("that two clauses caused is counted again when %s is rejected", (gone, left) => {
    const document = twoClauses();
    expect(decide(document, REJECT, gone).consequences?.numbering ?? []).toEqual([]);
    expect(document.texts).toEqual(withClause(typed(), "1", left).texts);
    expect(changeIds(document)).toHaveLength(1);
    decide(document, REJECT, left);
    expect([document.texts, changeIds(document)]).toEqual([typed().texts, []]);
  });

  test("that two clauses caused keeps the share of the one that is accepted", () => {
    const document = twoClauses();
    const { texts } = document;
    decide(document, ACCEPT, "Tax");
    expect(document.texts).toEqual(texts);
    expect(decided(document, "reject").texts).toEqual(withClause(typed(), "1", "Tax").texts);
  });

  test("is not left half done by a decision on one author's changes", () => {
    const document = twoClauses();
    document.run("rejectAll", { author: "Our counsel" }, "Reviewer");
    expect(document.texts).toEqual(withClause(typed(), "1", "Tax").texts);
  });
});

test("a reference that no repair touched keeps its clause when the one beside it is put back", () => {
  const document = typed();
  document.run("insertListItem", { clause: "1", content: "Term" });
  document.run("delete", { clause: "3", typedNumbers: TypedNumbers.RENUMBER });
  document.run("replace", { oldText: "in clause 2.1", newText: "in the quotation" });
  decide(document, ACCEPT, "Price");
  decide(document, REJECT, "quotation");
  expect(decide(document, REJECT, "Term").consequences.drifted).toMatchObject([{ label: "3", currentLabel: "2" }]);
});

describe("withdrawing a clause", () => {
  test("takes its renumbering back", () => {
    const document = withClause(typed(), "1", "Term");
    document.run("withdrawChange", { changeId: idOf(document, "Term") });
    expect([document.texts, changeIds(document)]).toEqual([typed().texts, []]);
  });

  test.each(["Our counsel", "Colleague"])("counts again for a clause by %s", async (author) => {
    const document = withClause(withClause(typed(), "1", "Term"), "2", "Tax", author);
    document.run("withdrawChange", { changeId: idOf(document, "Tax") }, author);
    expect(document.texts).toEqual(withClause(typed(), "1", "Term").texts);
    expect(decided(document, "reject").texts).toEqual(typed().texts);
  });

  test("and another in one plan leaves nothing", () => {
    const document = withClause(withClause(withClause(typed(), "1", "Term"), "2", "Tax"), "5", "Law");
    const steps = ["Term", "Tax"].map((words) => ({ op: "withdraw", changeId: idOf(document, words) }));
    document.run("applyPlan", { steps });
    expect(document.texts).toEqual(withClause(typed(), "3", "Law").texts);
  });
});

describe("what depends on a change", () => {
  test("includes fields, captions and the contents, where Word does the numbering", () => {
    const made = () =>
      contract(
        p({ style: "TOC1" }, "1\tSale\t1"),
        p({ style: "TOC1" }, "2\tPrice\t1"),
        p({ style: "TOC1" }, "3\tNotices\t2"),
        auto(0, "Sale"),
        auto(1, "See clause ", field("REF notices \\r \\h", "3"), " and clause 2 (Price)."),
        auto(0, "Price"),
        auto(0, bookmark("notices", "Notices")),
      );
    const document = made();
    document.run("replace", { clause: "2", oldText: "Price", newText: "Charges" });
    withClause(document, "1", "Term");
    expect(document.run("listChanges").items.map(({ after, dependents }) => [after, dependents])).toMatchObject([
      ["Term\n", { numbers: 0, references: 2, contents: 3 }],
      ["Charges", { numbers: 0, references: 1, contents: 1 }],
    ]);
    for (const id of changeIds(document)) document.run("decide", { decision: REJECT, id });
    expect([document.texts, changeIds(document)]).toEqual([made().texts, []]);
  });

  test("includes digits that were retyped in Word", () => {
    const document = contract(
      "1.1\tOne",
      p({ mark: ins() }, ins("1.2\tNew")),
      p("1.", del("2"), ins("3"), "\tTwo, as in clause 1.", del("3"), ins("4"), "."),
      p("1.", del("3"), ins("4"), "\tThree"),
    );
    expect(summaryOf(document)).toHaveLength(1);
    decide(document, REJECT, "New");
    expect(linesOf(document)).toEqual(["1.1 One", "1.2 Two, as in clause 1.3.", "1.3 Three"]);
  });

  test("is never a reference that now means another clause, or a change that says more", () => {
    const document = withClause(typed(), "1", "Term");
    document.run("replace", { oldText: "follow clause 4", newText: "follow clause 3" });
    document.run("replace", { oldText: "in clause 3.1", newText: "in clause 4.1" });
    expect(summaryOf(document).filter((summary) => summary.includes("2.1 > 4.1"))).toHaveLength(1);
    const merged = contract(
      "1.\tOne, see clause 2.",
      p({ mark: ins() }, ins({ author: "A" }, "2.\tNew")),
      p(del("2"), ins("3"), ".\tTwo, save for clause ", del("2"), ins("3 and the law"), "."),
    );
    expect(summaryOf(merged)).toContain("Other counsel: 2 > 3 and the law");
  });

  test("stays pending if the decision is for the change alone, or is warned of if it is decided alone", () => {
    const document = withClause(typed(), "1", "Term");
    const [{ id, dependents }] = document.run("listChanges").items;
    const { warnings } = document.fork().run("decide", { decision: REJECT, id: dependents.ids.at(-1) });
    expect(warnings.join()).toContain(`still pending: ${id}`);
    expect(decide(document, REJECT, "Term", { alone: true }).consequences.numbering).toHaveLength(1);
    expect(changeIds(document)).toEqual(dependents.ids);
  });
});

test("whatever is added, struck or moved, and in whatever order it is decided, every number is right", () => {
  const topics = ["Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot"];
  for (let seed = 1; seed <= Number(process.env.SEEDS ?? 12); seed++) {
    const { pick, chance, below } = randomOf(seed);
    let document = contract(
      "Of Bravo, clause 2 tells. Of Foxtrot, clause 6.1 tells.",
      ...topics.flatMap((topic, at) => [`${at + 1}.\t${topic}`, `${at + 1}.1\tAbout ${topic}.`]),
      "Signed by the parties",
    );
    const numberOf = (topic: string) =>
      /^\d+/.exec(document.texts.find((text) => text.endsWith(`\t${topic}`)) ?? "")?.[0];
    const spare = ["Alpha", "Charlie", "Delta", "Echo"];
    for (const name of ["Kilo", "Lima", "Mike"]) {
      const [author, clause] = [pick(["Ann", "Bob"]), numberOf(pick(["Bravo", "Foxtrot"]))];
      const position = pick([Position.BEFORE, Position.AFTER]);
      const own = numberOf(spare.splice(below(spare.length), 1)[0]);
      pick([
        () => document.run("insertListItem", { clause, position, content: name }, author),
        () => document.run("delete", { clause: own, typedNumbers: TypedNumbers.RENUMBER }, author),
        () => document.run("move", { clause: own, anchorClause: clause, position }, author),
      ])();
      document.run("fixReferences", {}, author);
    }
    if (chance(0.5)) document = open(document.file);
    for (let round = 0; changeIds(document).length > 0; round++) {
      const edits = document.run("listChanges").items.filter(({ before, after }) => /[a-z]/.test(before + after));
      const id = edits.length > 0 ? pick<{ id: string }>(edits).id : changeIds(document)[0];
      const decision = edits.length > 0 ? pick([ACCEPT, REJECT]) : ACCEPT;
      const { consequences } = document.run("decide", { decision, id }, "Reviewer");
      // Changes that cancel out leave a reference alone, so it has no repair to count again.
      if (consequences?.drifted.length) document.run("fixReferences", {}, "Reviewer");
      const [lead, ...lines] = document.texts;
      let count = 0;
      const expected = lines.map((line) =>
        line.replace(/^\d+/, () => String(line.includes("About") ? count : ++count)),
      );
      expect(lines, `seed ${seed}, round ${round}`).toEqual(expected);
      expect(lead, `seed ${seed}, round ${round}`).toBe(
        `Of Bravo, clause ${numberOf("Bravo")} tells. Of Foxtrot, clause ${numberOf("Foxtrot")}.1 tells.`,
      );
    }
  }
});

describe("a counter", () => {
  test.each([
    ["a new clause", "insertListItem", { clause: "1", content: "Term" }],
    ["a struck clause", "delete", { clause: "2", typedNumbers: TypedNumbers.RENUMBER }],
    ["a move", "move", { clause: "1", anchorClause: "2", position: Position.AFTER }],
  ])("to %s takes its renumbering back", (_, operation, request) => {
    const theirs = typed();
    theirs.run(operation, request, "Seller");
    theirs.run("fixReferences", {}, "Seller");
    const document = open(theirs.file);
    const [{ id }] = document.run("listChanges").items;
    const { trackedChangeIds } = document.run("counterChange", { changeId: id });
    expect(linesOf(document)).toEqual(linesOf(typed()));
    expect(
      document
        .run("listChanges")
        .items.map((each) => each.id)
        .sort(),
    ).toEqual([id, ...trackedChangeIds].sort());
    document.run("withdrawChange", { changeId: trackedChangeIds[0] });
    expect(linesOf(document)).toEqual(linesOf(theirs));
  });
});

test("an audit counts renumbering with its cause", () => {
  const sent = withClause(typed(), "1", "Term");
  const audit = sent.run("audit", { file: withClause(open(sent.file), "2", "Tax", "Seller").file });
  const changes = [...audit.sentChanges.map(({ change }) => change), ...audit.newChanges];
  expect(changes.map(({ after, dependents }) => [after.trim(), dependents.ids.length > 3])).toEqual([
    ["2.\tTerm", true],
    ["3.\tTax", true],
  ]);
});

describe.each(Object.entries(sessions))("a reference in moved text, %s", (_, reopened) => {
  const steps = {
    move: (document: TestDocument) => document.run("move", { clause: "1", anchorId: document.idOf("Price") }),
    insert: (document: TestDocument) =>
      document.run("insertListItem", { anchorId: document.idOf("Price"), position: Position.BEFORE, content: "Term" }),
    fix: (document: TestDocument) => document.run("fixReferences"),
  };
  const edited = (names: string) => {
    const document = typed();
    for (const name of names.split(" ")) steps[name](document);
    return document;
  };

  test.each(["move insert fix", "move fix insert fix"])(
    "is counted again when an insertion is rejected after %s",
    (names) => {
      const document = reopened(edited(names));
      decide(document, REJECT, "Term");
      expect(document.texts).toEqual(edited("move fix").texts);
      expect(decided(document, "reject").texts).toEqual(typed().texts);
    },
  );

  test("goes when the move is rejected", () => {
    const document = reopened(edited("move insert fix"));
    decide(document, REJECT, "Sale");
    document.run("fixReferences");
    expect(document.texts).toEqual(edited("insert fix").texts);
  });
});

test("clauses that count on through parts go back when a new one is rejected", () => {
  const lines = ["PART 1 - SALE", "1.\tGoods", "PART 2 - MONEY", "2.\tPrice", "3.\tSee clause 2."];
  const document = withClause(contract(...lines), "1", "Term");
  decide(document, REJECT, "Term");
  expect([document.texts, changeIds(document)]).toEqual([lines, []]);
});

test("sections that count on through the parts of their article go back when a new one is rejected", () => {
  const lines = ["1.\tSale", "PART A - GOODS", "1.1\tKind", "1.2\tSize", "PART B - MONEY", "1.3\tPrice", "2.\tTerm"];
  const document = withClause(contract(...lines), "1.1", "Colour");
  expect(document.texts).toContain("1.4\tPrice");
  decide(document, REJECT, "Colour");
  expect([document.texts, changeIds(document)]).toEqual([lines, []]);
});

describe("a clause that the typed contents list", () => {
  const titles = ["Sale", "Price", "Offsets", "Notices", "Law"];
  const listed = () =>
    contract(
      "TABLE OF CONTENTS",
      ...titles.map((title, at) => `Section ${at + 1} ${title}.......... ${at + 2}`),
      "The parties agree as follows.",
      ...titles.map((title, at) => `Section ${at + 1} ${title.toUpperCase()}. The parties shall keep to this part.`),
    );
  const strike = (document, comment?) =>
    document.run("delete", { clause: "3", comment, typedNumbers: TypedNumbers.KEEP }, "Buyer");
  const anchors = (document) => document.run("listComments").items.map(({ anchoredText }) => anchoredText.trim());
  const CLAUSE = "Section 3 OFFSETS. The parties shall keep to this part.";

  test("has the comments of its deletion and its counter on it alone", () => {
    const document = listed();
    const [changeId] = strike(document, "No set-off.").trackedChangeIds;
    document.run("createComment", { changeId, text: "See above." }, "Buyer");
    expect(anchors(document)).toEqual([CLAUSE, CLAUSE]);
    expect(document.run("counterChange", { changeId, comment: "It stays." }, "Seller").warnings).toEqual([]);
    expect(anchors(document)).toEqual([CLAUSE, CLAUSE, CLAUSE]);
  });

  test("takes its entry along each time that it is struck or put back, from file to file", () => {
    let document = listed();
    strike(document);
    for (const [author, other, count] of [
      ["Seller", "Buyer", 2],
      ["Buyer", "Seller", 0],
    ] as const) {
      document = open(document.file);
      const theirs = document.run("listChanges").items.filter((change) => change.author === other);
      expect(theirs).toMatchObject([{ dependents: { contents: 1 } }]);
      document.run("counterChange", { changeId: theirs[0].id }, author);
      expect(document.texts.filter((text) => /offsets/i.test(text))).toHaveLength(count);
    }
  });

  test("leaves a doubtful entry if it goes untracked", () => {
    const without = contract(...listed().texts.filter((text) => text !== CLAUSE));
    expect(listed().run("checkReferences").doubtful).toEqual([]);
    expect(without.run("checkReferences").doubtful).toMatchObject([{ fromBlockId: without.idOf("Offsets") }]);
  });
});
