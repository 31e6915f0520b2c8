import { describe, expect, it } from "vitest";
import { ReviewMode } from "../../../gen/morph/v1/content_pb.js";
import { Field } from "../../../src/engine/wml/field-scanner.js";
import { linkAddressIn } from "../../../src/engine/wml/fields.js";
import { parseInstruction } from "../../../src/engine/wml/instruction.js";
import { del, docx, field, fieldChar, ins, p, r, simpleField, table } from "../../support/docx.js";
import { open } from "../../support/engine.js";
import { viewOf } from "./support.js";

const begin = (code) => fieldChar("begin") + r(`<w:instrText>${code}</w:instrText>`) + fieldChar("separate");
const end = fieldChar("end");
const CODE = "DOCPROPERTY Address";

/** For each block, the text that a view marks as a field's result. */
const resultsInView = (doc, mode = ReviewMode.FINAL) =>
  viewOf(doc, mode).map(({ spans }) => spans.map(({ field, text }) => (field ? text : "")).join(""));
const resultsInBlocks = (doc) =>
  doc.model.blocks.map(({ id }) =>
    doc
      .run("getBlock", { blockId: id })
      .fields.map(({ text }) => text)
      .join(""),
  );
const warns = (doc, oldText) =>
  doc.fork().run("replace", { oldText, newText: "Other" }).warnings.join().includes("Word overwrites it");

describe("a field whose result spans paragraphs", () => {
  const spanning = (middle) => [p("Before ", begin(CODE), "First"), middle, p("Third", end, " after"), "Outside"];

  it.each([
    ["a paragraph", p("Second")],
    ["a table", table([["Second"]])],
  ])("is one field to block, project and replace, with %s in the middle", (_, middle) => {
    const doc = open(docx(spanning(middle)));
    expect(resultsInBlocks(doc)).toEqual(["First", "Second", "Third", ""]);
    expect(resultsInView(doc)).toEqual(["First", "Second", "Third", ""]);
    const words = ["Before", "First", "Second", "Third", "after", "Outside"];
    expect(words.filter((word) => warns(doc, word))).toEqual(["First", "Second", "Third"]);
  });

  it("is a field only in the views that show its ends", () => {
    const tracked = (track) => open(docx([p(track(begin(CODE)), "One"), "Two", p("Three", track(end))]));
    const [all, none] = [
      ["One", "Two", "Three"],
      ["", "", ""],
    ];
    expect(resultsInView(tracked(ins))).toEqual(all);
    expect(resultsInView(tracked(ins), ReviewMode.ORIGINAL)).toEqual(none);
    expect(resultsInView(tracked(del))).toEqual(none);
    expect(resultsInView(tracked(del), ReviewMode.ORIGINAL)).toEqual(all);
  });

  it("is forgotten by a warm document once its ends are gone", () => {
    const doc = open(docx([p(ins(begin(CODE)), "One"), "Two", p("Three", ins(end))]));
    expect(resultsInBlocks(doc)).toEqual(["One", "Two", "Three"]);
    doc.run("rejectAll");
    expect(resultsInBlocks(doc)).toEqual(["", "", ""]);
  });

  it("changes the digest of the review page's pieces that lie wholly inside it", () => {
    const middle = Array.from({ length: 200 }, (_, at) => `Entry ${at}`);
    const doc = open(docx([p(ins(begin(CODE)), "One"), ...middle, p("Three", ins(end))]));
    const digestsIn = (reviewMode) =>
      doc
        .run("getReview", { reviewMode })
        .pieces.filter(({ content }) => JSON.stringify(content).includes("Entry"))
        .map(({ digest }) => digest);
    const [final, original] = [digestsIn(ReviewMode.FINAL), digestsIn(ReviewMode.ORIGINAL)];
    expect(final.length).toBeGreaterThan(2);
    expect(final.filter((digest) => original.includes(digest))).toEqual([]);
  });

  it("does not take in the rest of the document if it never ends", () => {
    const doc = open(docx([p(begin(CODE)), "Second"]));
    expect([resultsInBlocks(doc)[1], resultsInView(doc)[1], warns(doc, "Second")]).toEqual(["", "", false]);
  });
});

describe("a field's code", () => {
  it.each([
    [' HYPERLINK "https://example.com/a b" ', "https://example.com/a b"],
    ["hyperlink https://example.com/ \\h", "https://example.com/"],
    ['HYPERLINK \\o "A tip" "https://example.com/"', "https://example.com/"],
    ['HYPERLINK \\l "_Toc1"', undefined],
    ['IF 1 = 1 "HYPERLINK x"', undefined],
  ])("%s links to %s", (code, address) => {
    expect(linkAddressIn([new Field(code)])).toBe(address);
  });

  it("gives its type, target and switches in any letter case", () => {
    expect(parseInstruction(' ref "_Ref1"\\R \\* MERGEFORMAT')).toMatchObject({
      type: "REF",
      target: "_Ref1",
      switches: ["r", "*"],
    });
  });

  it.each([field, simpleField])("makes a link without quotes a link, and no computed result", (make) => {
    const doc = open(docx(p(make("HYPERLINK https://example.com/", "our terms"))));
    expect(viewOf(doc, ReviewMode.FINAL)[0].spans).toMatchObject([{ link: "https://example.com/", field: "" }]);
    expect(warns(doc, "terms")).toBe(false);
  });
});
