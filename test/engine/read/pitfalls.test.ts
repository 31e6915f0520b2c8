// Faults that other readers of DOCX have shipped, each seen through the operations that agents call.
import { describe, expect, it } from "vitest";
import { NodeType, Story } from "../../../gen/morph/v1/addresses_pb.js";
import { ProjectionFormat, ReviewMode } from "../../../gen/morph/v1/content_pb.js";
import * as x from "../../support/docx.js";
import { open } from "../../support/engine.js";

const { docx, p, r, ins, del, sdt, table, row, cell } = x;
const labelsOf = (doc) => doc.run("inspect").lists.map(({ marker }) => marker);
const linesOf = (doc, reviewMode) =>
  doc
    .run("project", { format: ProjectionFormat.MARKDOWN, reviewMode })
    .content.replace(/\{#\w+\} /g, "")
    .trim()
    .split("\n\n");

describe("opening", () => {
  it("finds the main part through its relationship, and passes over a missing header", () => {
    const parts = x.unzip(
      x.rewriteParts(docx("Found", { header: "Gone" }), (xml) =>
        xml
          .replace(/Target="\/?word\/document.xml"/, 'Target="/word/document2.xml"')
          .replace('"/word/document.xml"', '"/word/document2.xml"'),
      ),
    );
    const kept = Object.entries(parts).filter(([name]) => !name.includes("header"));
    const file = x.zip(
      Object.fromEntries(kept.map(([name, bytes]) => [name.replace("document.xml", "document2.xml"), bytes])),
    );
    expect(open(file).run("getContent").text).toBe("Found");
  });

  it("reads a Strict file's text, headings and links", () => {
    const options = { styles: x.basicStyles, links: { site: "https://example.com/" } };
    const file = x.asStrict(docx([p({ style: "Heading1" }, "Fees"), x.hyperlink("site", "Rates")], options));
    expect(x.partText(file)).toContain("purl.oclc.org");
    expect(linesOf(open(file), ReviewMode.FINAL)).toEqual(["# Fees", "[Rates](https://example.com/)"]);
  });

  it("reads what generators write: odd measures, no styles, and headings under other ids", () => {
    const loose = docx(p({ props: '<w:ind w:left="1200.75"/>' }, "Plain"), { section: '<w:pgMar w:top="1in"/>' });
    expect(open(loose).run("project").content).toMatch(/data-indent="3">Plain/);
    const styles = x.style("style1", { name: "heading 1" }) + x.style("Kop", { props: x.val("outlineLvl", 1) });
    const { headings } = open(docx([p({ style: "style1" }, "One"), p({ style: "Kop" }, "Two")], { styles })).run(
      "inspect",
    );
    expect(headings).toMatchObject([
      { level: 1, text: "One" },
      { level: 2, text: "Two" },
    ]);
  });

  it("says so when the body is an embedded chunk that it cannot read", () => {
    const chunk = {
      id: "chunk",
      type: "aFChunk",
      target: "chunk.html",
      contentType: "text/html",
      content: "<p>Terms</p>",
    };
    const doc = open(docx('<w:altChunk r:id="chunk"/>', { related: [chunk] }));
    expect(doc.run("inspect")).toMatchObject({ blocks: [], warnings: [expect.stringMatching(/Word/)] });
    expect(doc.run("project")).toMatchObject({ content: "", warnings: [expect.stringMatching(/Word/)] });
  });
});

describe("finding text", () => {
  it("finds a phrase that is split across runs, and can edit what it finds", () => {
    const doc = open(docx(p("Within thi", '<w:proofErr w:type="spellStart"/>', "rty d", r({ bold: true }, "ays"))));
    const [{ target }] = doc.run("query", { pattern: "thirty days" }).items;
    doc.run("replace", { target, newText: "ten days" });
    expect(doc.texts).toEqual(["Within ten days"]);
  });

  it("folds quotes and spaces, also beside an exact match, and says so", () => {
    const doc = open(docx(["The Buyer’s duty under Section\u00a05\tends", "The Seller’s and the Seller's"]));
    expect(doc.run("query", { pattern: "Buyer's duty under Section 5 ends" })).toMatchObject({
      folded: true,
      items: [{ text: "Buyer’s duty under Section\u00a05\tends" }],
    });
    const mixed = doc.run("query", { pattern: "Seller's" });
    expect([mixed.total, mixed.folded]).toEqual([2, true]);
  });

  it("reads through wrappers at every level, and leaves out what is deleted or moved away", () => {
    const tagged = `<w:smartTag w:element="place">${r("b ")}</w:smartTag>`;
    const inline = p(
      ins("a "),
      tagged,
      x.simpleField("DATE", "c "),
      sdt("d "),
      del("x "),
      x.moveFrom("m", "e"),
      x.moveTo("m", "e"),
    );
    const doc = open(docx([inline, sdt(table([sdt(row(sdt(cell("f"))))]))]));
    expect(doc.run("getContent").text).toBe("a b c d e\nf");
    expect(doc.run("query", { pattern: "a b c d e" }).total).toBe(1);
    expect(doc.run("inspect").tables).toMatchObject([{ rows: 1, cols: 1, cells: [{ text: "f" }] }]);
  });

  it("sees a text box once, apart from the paragraph that it hangs from", () => {
    const doc = open(docx(p("Host", x.textBox("Draft"))));
    expect(doc.run("query", { pattern: "Draft" }).items).toMatchObject([{ story: Story.TEXT_BOX, snippet: "Draft" }]);
    expect(linesOf(doc, ReviewMode.REDLINE)).toEqual(["Host", "> Draft"]);
  });
});

describe("clause numbers", () => {
  it("shares counters between instances of a list, and fires a restart once", () => {
    const numbering = x.abstractNum(0, x.lvl(0, "%1")) + x.num(1, 0) + x.num(2, 0, x.override(0, 7));
    const styles = x.style("Heading1", { name: "heading 1", numId: 1 });
    const heading = (numId?: number) => p({ style: "Heading1", numId }, "Title");
    const doc = open(docx([heading(), heading(), heading(), heading(2), heading()], { styles, numbering }));
    expect(labelsOf(doc)).toEqual(["1", "2", "3", "7", "8"]);
    expect(doc.run("inspect").blocks[3]).toMatchObject({ type: NodeType.HEADING, textPreview: "Title" });
  });

  it("numbers each view for itself", () => {
    const item = (options, ...content) => p({ numId: 1, level: 2, ...options }, ...content);
    const body = [
      item({}, "one"),
      item({ mark: del() }, del("two")),
      item({}, "three"),
      item({ mark: ins() }, ins("new")),
      item({}, "last"),
    ];
    const doc = open(docx(body, { numbering: x.basicNumbering }));
    expect(labelsOf(doc)).toEqual(["(a)", "(b)", "(c)", "(d)"]);
    expect(linesOf(doc, ReviewMode.FINAL)).toEqual(["(a) one", "(b) three", "(c) new", "(d) last"]);
    expect(linesOf(doc, ReviewMode.ORIGINAL)).toEqual(["(a) one", "(b) two", "(c) three", "(d) last"]);
    expect(linesOf(doc, ReviewMode.REDLINE)[1]).toMatch(/^\{--\(b\)--\} \{--two¶--\}/);
  });

  it("numbers the original by the level that a paragraph had", () => {
    const was = `<w:pPrChange ${x.stamp()}><w:pPr><w:numPr>${x.val("ilvl", 0)}${x.val("numId", 1)}</w:numPr></w:pPr></w:pPrChange>`;
    const body = [p({ numId: 1 }, "A"), p({ numId: 1, level: 1, after: was }, "B"), p({ numId: 1 }, "C")];
    const doc = open(docx(body, { numbering: x.basicNumbering }));
    expect(linesOf(doc, ReviewMode.FINAL)).toEqual(["1. A", "1.1 B", "2. C"]);
    expect(linesOf(doc, ReviewMode.ORIGINAL)).toEqual(["1. A", "2. B", "3. C"]);
  });
});

describe("fields", () => {
  it("marks a result as computed, but not a link's words", () => {
    const link = x.field('HYPERLINK "https://example.com"', "policy");
    const doc = open(
      docx(p("See ", del("old "), x.field("REF _Ref1 \\r \\h", "4.", "2"), ", ", link, x.simpleField("PAGE", "7"))),
    );
    expect(doc.run("getBlock", { blockId: doc.idOf("See") }).fields).toMatchObject([
      { text: "4.2", instruction: "REF _Ref1 \\r \\h", range: { start: 4, end: 7 } },
      { text: "7", instruction: "PAGE" },
    ]);
    expect(doc.run("project").content).toContain('<span data-field="REF _Ref1 \\r \\h">4.2</span>');
  });

  it("marks the middle of a result that runs over paragraphs", () => {
    const begin = x.fieldChar("begin") + r("<w:instrText>TOC</w:instrText>") + x.fieldChar("separate");
    const doc = open(docx([p(begin, "First"), "Second", p("Third", x.fieldChar("end")), "After"]));
    const fieldsOf = (text) => doc.run("getBlock", { blockId: doc.idOf(text) }).fields.map((each) => each.instruction);
    expect(["First", "Second", "Third", "After"].map(fieldsOf)).toEqual([["TOC"], ["TOC"], ["TOC"], []]);
  });
});
