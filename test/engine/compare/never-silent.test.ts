import { describe, expect, test } from "vitest";
import {
  abstractNum,
  docx,
  field,
  hyperlink,
  lvl,
  num,
  p,
  r,
  rewriteParts,
  style,
  textBox,
} from "../../support/docx.js";
import { compared } from "./support.js";

const items = [p({ numId: 1 }, "Scope"), p({ numId: 1, level: 1 }, "Fees"), p({ numId: 2 }, "Term")];
const numbered = (...levels: string[]) => ({ numbering: abstractNum(0, ...levels) + num(1, 0) + num(2, 0) });
const [top, sub] = [lvl(0, "%1.", { format: "upperRoman" }), lvl(1, "%1.%2")];
const HIDDEN = "<w:vanish/>";
const styled = (options) => ({ styles: style("Hidden", { runProps: HIDDEN }) + style("Note", options) });
const note = p({ style: "Note" }, "Fees are waived.");

/** Each makes a file from a first paragraph, in one of two versions. */
const cases: Record<string, (lead: string, isNew: boolean) => Uint8Array> = {
  "a legal-style level": (lead, isLegal) => docx([lead, ...items], numbered(top, lvl(1, "%1.%2", { isLegal }))),
  "a hidden label": (lead, isNew) =>
    docx([lead, ...items], numbered(top, isNew ? lvl(1, "%1.%2", { props: `<w:rPr>${HIDDEN}</w:rPr>` }) : sub)),
  "a label's words": (lead, isNew) => docx([lead, ...items], numbered(top, isNew ? lvl(1, "%1.%2 No") : sub)),
  "a list that no longer counts on": (lead, isNew) =>
    docx([lead, ...items], {
      numbering: abstractNum(0, top, sub) + abstractNum(1, top, sub) + num(1, 0) + num(2, Number(isNew)),
    }),
  "hidden words": (lead, isNew) => docx([lead, p("It is ", r({ props: isNew ? HIDDEN : "" }, "not "), "due.")]),
  "a style that hides": (lead, isNew) => docx([lead, note], styled({ runProps: isNew ? HIDDEN : "" })),
  "a style based on one that hides": (lead, isNew) =>
    docx([lead, note], styled({ basedOn: isNew ? "Hidden" : undefined })),
  "a footer that is switched on": (lead, isNew) =>
    rewriteParts(docx(lead, { footer: "Void", settings: isNew ? "<w:evenAndOddHeaders/>" : "" }), (xml) =>
      xml.replace('w:type="default"', 'w:type="even"'),
    ),
  "a text box": (lead, isNew) => docx([lead, p(textBox(isNew ? "Void" : "Valid"))]),
  "a hidden text box": (lead, isNew) =>
    docx([lead, p(textBox("Void")).replace("<wp:docPr ", `<wp:docPr hidden="${Number(isNew)}" `)]),
  "a text box in a hidden run": (lead, isNew) =>
    docx([lead, p(textBox("Void").replace("<w:r>", isNew ? `<w:r><w:rPr>${HIDDEN}</w:rPr>` : "<w:r>"))]),
  "a link's target": (lead, isNew) =>
    docx([lead, p(hyperlink("rId90", "Terms"))], { links: { rId90: `https://example.com/${isNew}` } }),
  "a link field's target": (lead, isNew) => docx([lead, p(field(`HYPERLINK "https://example.com/${isNew}"`, "Terms"))]),
};

describe.each([false, true])("with ignoreFormatting %s", (ignoreFormatting) => {
  test.each(Object.entries(cases))("%s is marked or named, beside other changes too", (_, make) => {
    for (const [lead, otherChanges] of [
      ["Pay now.", 0],
      ["Pay later.", 1],
    ] as const) {
      for (const isNew of [true, false]) {
        const { response } = compared(make("Pay now.", !isNew), make(lead, isNew), { ignoreFormatting });
        expect(response.trackedChangeIds.length + response.notShown.length).toBeGreaterThan(otherChanges);
      }
    }
    expect(compared(make("Pay.", true), make("Pay.", true), { ignoreFormatting }).response.notShown).toEqual([]);
  });
});

const background = '<w:background w:color="000000"/><w:body>';
test.each<[string, (isNew: boolean) => Uint8Array]>([
  ["a black page", (isNew) => rewriteParts(docx("Pay."), (xml) => (isNew ? xml.replace("<w:body>", background) : xml))],
  [
    "a hidden text box",
    (isNew) => docx(p(textBox("Void")).replace("<wp:docPr ", `<wp:docPr hidden="${Number(isNew)}" `)),
  ],
  ["white words", (isNew) => docx(p(r({ props: isNew ? '<w:color w:val="FFFFFF"/>' : "" }, "Pay.")))],
  ["a power", (isNew) => docx(p("10", r({ props: isNew ? '<w:vertAlign w:val="superscript"/>' : "" }, "2")))],
])("files that differ in %s are not said to read the same", (_, make) => {
  for (const ignoreFormatting of [false, true]) {
    const said = (isNew: boolean) => compared(make(false), make(isNew), { ignoreFormatting }).response.warnings.join();
    expect([said(false), said(true)].map((warnings) => warnings.includes("read the same"))).toEqual([true, false]);
  }
});

test("names a black page beside other changes", () => {
  const revised = rewriteParts(docx("Pay later."), (xml) => xml.replace("<w:body>", background));
  const { notShown } = compared(docx("Pay now."), revised).response;
  expect(notShown.map(({ description }) => description)).toEqual(["The page's background differs."]);
});
