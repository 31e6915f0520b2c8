import { describe, expect, it } from "vitest";
import { NodeType, Story } from "../../../gen/morph/v1/addresses_pb.js";
import { MatchKind, MatchMode, Require } from "../../../gen/morph/v1/query_pb.js";
import { readSample } from "../../support/corpus.js";
import { basicStyles, del, docx, ins, p, picture, r, row, sdt, table } from "../../support/docx.js";
import { open } from "../../support/engine.js";

const texts = ({ items }) => items.map(({ text }) => text);

describe("query", () => {
  const terms = docx(["The Term is 30 days.", "Terminate within 45 days of the term."]);

  it("ignores letter case unless asked, and finds whole words and expressions", () => {
    const doc = open(terms);
    expect(texts(doc.run("query", { pattern: "term" }))).toEqual(["Term", "Term", "term"]);
    expect(texts(doc.run("query", { pattern: "term", caseSensitive: true }))).toEqual(["term"]);
    expect(texts(doc.run("query", { pattern: "term", wholeWord: true }))).toEqual(["Term", "term"]);
    const select = { pattern: "\\d+ days", mode: MatchMode.REGEX };
    expect(texts(doc.run("query", { select, pattern: "ignored" }))).toEqual(["30 days", "45 days"]);
  });

  it("gives a match its clause, its place in the snippet, and a target and a ref that edit it", () => {
    for (const locator of [({ target }) => ({ target }), ({ handle }) => ({ ref: handle.ref })]) {
      const doc = open(readSample());
      const [match] = doc.run("query", { pattern: "thirty (30) days", require: Require.EXACTLY_ONE }).items;
      expect(match).toMatchObject({ clause: "4.2", blockId: "10000402", story: Story.BODY });
      expect(match.snippet.slice(match.highlightRange.start, match.highlightRange.end)).toBe("thirty (30) days");
      doc.run("replace", { ...locator(match), newText: "a week" });
      expect(doc.run("getBlock", { clause: "4.2" }).text).toContain("a week");
    }
  });

  it("enforces require", () => {
    const doc = open(terms);
    expect(doc.run("query", { pattern: "months" }).total).toBe(0);
    for (const require of [Require.FIRST, Require.EXACTLY_ONE, Require.ALL]) {
      expect(doc.failure("query", { pattern: "months", require }).code).toBe("NO_MATCH");
    }
    expect(doc.run("query", { pattern: "days", require: Require.FIRST })).toMatchObject({ total: 2, items: [{}] });
    const ambiguous = doc.failure("query", { pattern: "days", require: Require.EXACTLY_ONE });
    expect(ambiguous).toMatchObject({ code: "AMBIGUOUS_MATCH", detail: { matchCount: 2 } });
  });

  it("refuses a query that asks for nothing", () => {
    expect(open(terms).failure("query", {}).code).toBe("VALIDATION");
    expect(open(terms).failure("query", { select: { type: MatchKind.NODE } }).code).toBe("VALIDATION");
  });

  it("keeps to a block, a table or a clause", () => {
    const doc = open(docx(["fee", table([["fee one", "fee two"]])]));
    const { tableNodeId, cells } = doc.run("inspect").tables[0];
    expect(doc.run("query", { pattern: "fee", within: { nodeId: tableNodeId } }).total).toBe(2);
    expect(doc.run("query", { pattern: "fee", blockId: cells[1].cellNodeId }).total).toBe(1);
    expect(doc.failure("query", { pattern: "fee", blockId: "nowhere" }).code).toBe("TARGET_NOT_FOUND");
    const inClause = open(readSample()).run("query", { pattern: "the", clause: "Clause 4" }).items;
    expect(new Set(inClause.map(({ clause }) => /\d/.exec(clause)[0]))).toEqual(new Set("4"));
  });

  it("selects nodes by type", () => {
    const body = [
      p({ style: "Heading1" }, "Fees"),
      table([["a", table([["b"]]) + p()], row("c", "d")]),
      p(r(picture())),
    ];
    const doc = open(docx([...body, sdt(p("In a control"))], { styles: basicStyles }));
    const select = (nodeType) => doc.run("query", { select: { type: MatchKind.NODE, nodeType } });
    const kinds = ["HEADING", "TABLE", "TABLE_ROW", "TABLE_CELL", "IMAGE", "SDT", "LIST_ITEM"];
    expect(kinds.map((kind) => select(NodeType[kind]).total)).toEqual([1, 2, 3, 5, 1, 1, 0]);
    const [, , last] = select(NodeType.TABLE_ROW).items;
    expect(doc.run("getBlock", { blockId: last.address.nodeId }).text).toBe("c\td");
  });

  it("pages without skipping a match when the page before has been edited", () => {
    const doc = open(docx(["fee 1, fee 2, fee 3", "fee 4"]));
    const request = { pattern: "fee \\d", mode: MatchMode.REGEX, limit: 1 };
    const seen = [];
    for (let cursor = ""; cursor !== undefined; ) {
      const page = doc.run("query", { ...request, cursor });
      seen.push(...texts(page));
      doc.run("replace", { target: page.items[0].target, newText: "paid" });
      cursor = page.nextCursor;
    }
    expect(seen).toEqual(["fee 1", "fee 2", "fee 3", "fee 4"]);
    expect(doc.failure("query", { ...request, cursor: "elsewhere" }).code).toBe("STALE_TARGET");
  });

  describe("with includeDeletedText", () => {
    const file = docx([
      p("Pay within ", del("thirty"), ins("sixty"), " days."),
      p({ mark: del() }, del("Interest runs after thirty days.")),
      p("Notice is thirty days."),
    ]);

    it("finds the old wording in order, names its deletion, and offers no target for it", () => {
      const doc = open(file);
      expect(doc.run("query", { pattern: "thirty days" }).total).toBe(1);
      const { items } = doc.run("query", { pattern: "thirty days", includeDeletedText: true });
      expect(items.map(({ deleted, snippet, target }) => [deleted, snippet, target !== undefined])).toEqual([
        [true, "Pay within thirty days.", false],
        [true, "Interest runs after thirty days.", false],
        [undefined, "Notice is thirty days.", true],
      ]);
      expect(items[0].trackedChangeIds).toEqual([doc.run("listChanges").items[0].id]);
    });

    it("finds wording that one author inserted and another replaced", () => {
      const doc = open(docx(p("Pay", ins(" within ten days"))));
      doc.replace("ten", "five");
      expect(texts(doc.run("query", { pattern: "within ten days", includeDeletedText: true }))).toEqual([
        "within ten days",
      ]);
    });
  });
});

describe("search", () => {
  it("is literal and keeps to letter case", () => {
    const doc = open(docx(["The Carrier (a.b)", "The Carrier again"]));
    expect(doc.run("search", { pattern: "carrier" }).count).toBe(0);
    expect(doc.run("search", { pattern: "(a.b)" }).results).toMatchObject([{ blockId: doc.idOf("a.b") }]);
    const { nextCursor } = doc.run("search", { pattern: "Carrier", limit: 1 });
    const rest = doc.run("search", { pattern: "Carrier", cursor: nextCursor });
    expect(rest).toMatchObject({ count: 2, results: [{ snippet: "The Carrier again" }] });
  });
});
