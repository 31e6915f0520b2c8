import { readFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { describe, expect, test } from "vitest";
import { LAYOUT } from "../../../../src/engine/ops/compare/audit/rules/layout.js";
import { RESTATEMENTS } from "../../../../src/engine/ops/compare/audit/rules/restatements.js";
import { readSample } from "../../../support/corpus.js";
import {
  abstractNum,
  bookmark,
  cell,
  commented,
  type DocxOptions,
  docx,
  field,
  footnoteRef,
  hyperlink,
  ins,
  lvl,
  num,
  override,
  p,
  picture,
  r,
  row,
  sdt,
  simpleField,
  style,
  table,
  textBox,
  val,
  xmlPart,
} from "../../../support/docx.js";
import { audited, missedIn, verdictOn } from "./sweep.js";

const part = (type: string, target: string, content: string | Uint8Array) => ({
  id: `rId-${type}`,
  type,
  target,
  contentType: "application/xml",
  content,
});
const withRun = (props = "", options?: DocxOptions) => docx(p("The cap is ", r({ props }, "not"), " waived."), options);
const withParagraph = (props = "") => docx(p({ props }, "The cap\tis not waived."));
const withStyles = (runProps: string) =>
  withRun(val("rStyle", "Quiet"), { styles: style("Quiet", { type: "character", runProps }) });
const withDefaults = (props: string) =>
  withRun("", { styles: `<w:docDefaults><w:rPrDefault><w:rPr>${props}</w:rPr></w:rPrDefault></w:docDefaults>` });
const withTheme = (colour: string) =>
  withRun('<w:color w:val="000000" w:themeColor="text2"/>', {
    related: [
      part(
        "theme",
        "theme.xml",
        xmlPart(
          "a:theme",
          `<a:themeElements><a:clrScheme><a:dk2><a:srgbClr val="${colour}"/></a:dk2></a:clrScheme></a:themeElements>`,
        ),
      ),
    ],
  });
const duties = (...cells: string[]) => docx(table([["Task", "Supplier", "Customer"], cells]));
const withRow = (props = "") => docx(table([row({ props }, cell("Fees"), cell("Ten"))]));
const withTableStyle = (props: string) =>
  docx(
    table([["Fees"], ["Ten"]]).replace("<w:tblPr>", `<w:tblPr>${val("tblStyle", "Grid")}<w:tblLook w:firstRow="1"/>`),
    {
      styles: `<w:style w:type="table" w:styleId="Grid"><w:tblStylePr w:type="firstRow"><w:rPr>${props}</w:rPr></w:tblStylePr></w:style>`,
    },
  );
const list = (pattern: string, second = 1) =>
  docx([p({ numId: 1, level: 0 }, "Scope"), p({ numId: second, level: 0 }, "Fees")], {
    numbering: abstractNum(1, lvl(0, pattern)) + num(1, 1) + num(2, 1, override(0, 1)),
  });
const withImage = (bytes: number[], target = "media/a.png", wrap = (run: string) => run) =>
  docx(p(wrap(r(picture("rId-image")))), { related: [part("image", target, new Uint8Array(bytes))] });
const form = (data: string) =>
  docx(p(field("FORMCHECKBOX").replace('"begin"/>', `"begin"><w:ffData>${data}</w:ffData></w:fldChar>`), "Exclusive"));
const choice = (at: number) =>
  form(`<w:ddList>${val("result", at)}${val("listEntry", "Ohio")}${val("listEntry", "Texas")}</w:ddList>`);
const symbol = (code: string) => docx(p("Uptime ", r(`<w:sym w:font="Symbol" w:char="${code}"/>`), " 99%"));
const fraction = (above: string, below: string) =>
  docx(
    p(
      `<m:oMath><m:f><m:num><m:r><m:t>${above}</m:t></m:r></m:num><m:den><m:r><m:t>${below}</m:t></m:r></m:den></m:f></m:oMath>`,
    ),
  );
const bound = (fee: string, props = '<w:dataBinding w:xpath="/fee"/>') =>
  docx(p(sdt({ props }, "Ten")), { related: [part("customXml", "item.xml", `<fee>${fee}</fee>`)] });
const variable = (value: string, code: string) =>
  docx(p(field(code, "Ten")), { settings: `<w:docVars><w:docVar w:name="Fee" w:val="${value}"/></w:docVars>` });
const marked = (at: number, code: string) =>
  docx([...["Fees", "Law"].map((text, i) => p(i === at ? bookmark("a", text) : text)), p(field(code, "1"))]);
const added = (props: string) => docx([p({ props, mark: ins() }, ins("New")), "Old"]);
const linked = (address: string, text = "Terms") => docx(p(hyperlink("rId8", text)), { links: { rId8: address } });
const plain = withRun();

describe("untracked holds", () => {
  test.each([
    "<w:vanish/>",
    "<w:strike/>",
    "<w:dstrike/>",
    "<w:caps/>",
    val("color", "FFFFFF"),
    val("sz", 2),
    val("w", 10),
    val("spacing", -100),
    val("position", 400),
    val("vertAlign", "superscript"),
    val("fitText", 20),
    '<w:rFonts w:ascii="Wingdings"/>',
    '<w:shd w:val="clear" w:fill="000000"/>',
    "<w:unheardOf/>",
  ])("%s, stated outright, by a style or as a default", (props) => {
    const verdicts = [
      verdictOn(plain, withRun(props)),
      verdictOn(withStyles(""), withStyles(props)),
      verdictOn(withDefaults(""), withDefaults(props)),
      verdictOn(withTableStyle(""), withTableStyle(props)),
    ];
    expect(verdicts).toEqual(Array(4).fill("untracked"));
  });

  test.each([
    '<w:ind w:left="20000"/>',
    '<w:ind w:right="-9000"/>',
    '<w:ind w:hanging="5000"/>',
    '<w:spacing w:line="20" w:lineRule="exact"/>',
    '<w:framePr w:w="20" w:h="20" w:hRule="exact"/>',
    '<w:tabs><w:tab w:val="left" w:pos="30000"/></w:tabs>',
    '<w:keepNext w:unheardOf="1"/>',
  ])("a paragraph's %s", (props) => {
    expect(verdictOn(withParagraph(), withParagraph(props))).toBe("untracked");
  });

  test.each([
    ["a theme's colour", withTheme("000000"), withTheme("FFFFFF")],
    [
      "shading as dark as the text",
      withRun(val("color", "000000")),
      withRun(`${val("color", "000000")}<w:shd w:val="solid"/>`),
    ],
    ["a cell's place", duties("Insurance", "X", ""), duties("Insurance", "", "X")],
    ["cells merged across", duties("Insurance", "X", ""), duties("Insurance", cell({ span: 2 }, "X"))],
    ["cells merged down", duties("Insurance", "X", ""), duties("Insurance", cell({ merge: "continue" }, "X"), "")],
    ["a row cut short", withRow(), withRow('<w:trHeight w:val="20" w:hRule="exact"/>')],
    ["a tab that moves a mark to another column", docx(p("Insurance\tX")), docx(p("Insurance\t\tX"))],
    ["a restart", list("%1."), list("%1.", 2)],
    ["words in a label", list("%1."), list("%1. Not")],
    ["a picture's content", withImage([1, 2]), withImage([1, 3])],
    ["a shape over the text", plain, docx(p("The cap is not waived.", textBox("")))],
    [
      "embedded content",
      plain,
      docx([p("The cap is not waived."), p()].join('<w:altChunk r:id="rId-aFChunk"/>'), {
        related: [part("aFChunk", "a.html", "Void")],
      }),
    ],
    ["a symbol", symbol("F0B3"), symbol("F0A3")],
    ["a tick", form("<w:checkBox/>"), form("<w:checkBox><w:checked/></w:checkBox>")],
    ["a box that is gone", form("<w:checkBox/>"), docx("Exclusive")],
    ["a space too thin to see", docx("not able"), docx("not\ufeffable")],
    ["a picture in a field's result", docx(p(field("REF a", "4"))), docx(p(field("REF a", "4", r(picture()))))],
    [
      "a word hidden in our pending insertion",
      docx(p("It is", ins(" not so"))),
      docx(p("It is", ins(r({ props: "<w:vanish/>" }, " not"), " so"))),
    ],
    [
      "the numbering of notes",
      docx(p("Fee", footnoteRef(1)), { footnotes: ["Net"] }),
      docx(p("Fee", footnoteRef(1)), {
        footnotes: ["Net"],
        settings: `<w:footnotePr>${val("numStart", 7)}</w:footnotePr>`,
      }),
    ],
    [
      "the link of our pending insertion",
      linked("https://a.example/", ins("Terms")),
      linked("https://b.example/", ins("Terms")),
    ],
    ["the picture of our pending insertion", withImage([1], undefined, ins), withImage([2], undefined, ins)],
    [
      "the field of our pending insertion",
      docx(p("See ", ins(field("REF a", "4")))),
      docx(p("See ", ins(field("REF b", "4")))),
    ],
    ["our pending paragraph, pushed off the page", added(""), added('<w:ind w:left="20000"/>')],
    ["a choice from a list", choice(0), choice(1)],
    ["an equation", fraction("1", "12"), fraction("11", "2")],
    ["a field's code", docx(p(field("REF a", "Ten"))), docx(p(field("REF b", "Ten")))],
    [
      "a word that poses as a field's result",
      docx(p("It is waived.")),
      docx(p("It is ", field("REF a", "not "), "waived.")),
    ],
    ["the bookmark that a field points to", marked(0, "REF a \\r"), marked(1, "REF a \\r")],
    ["the variable that a field shows", variable("Ten", "DOCVARIABLE Fee"), variable("Six", "DOCVARIABLE Fee")],
    ["a link's place on its page", linked("https://a.example/#old"), linked("https://a.example/#new")],
    ["the data that a control shows", bound("Ten"), bound("Six")],
    [
      "a header that the first page no longer shows",
      docx("Terms", { header: "Draft", section: "" }),
      docx("Terms", { header: "Draft", section: "<w:titlePg/>" }),
    ],
    ["a part of an unknown kind", plain, withRun("", { related: [part("vbaProject", "macros.bin", "x")] })],
    ["an unknown setting", plain, withRun("", { settings: "<w:unheardOf/>" })],
  ])("%s", (_, sent, returned) => {
    expect(verdictOn(sent, returned)).toBe("untracked");
  });

  test("a part whose checksum was made to match", () => {
    // Adding CRC-32's own polynomial changes the bytes and keeps the checksum.
    const [sent, forged] = [
      [0, 0, 0, 0, 0],
      [0x41, 0x06, 0x71, 0xdb, 0x01],
    ];
    expect(crc32(Buffer.from(forged))).toBe(crc32(Buffer.from(sent)));
    expect(audited(withImage(sent), withImage(forged)).untracked).toMatchObject([{ after: "word/media/a.png" }]);
  });

  test("one entry for a cause with many places", () => {
    const file = (runProps: string) =>
      docx(
        Array.from({ length: 50 }, (_, at) => `Term ${at}`),
        { styles: style("Normal", { isDefault: true, runProps }) },
      );
    const [only, ...others] = audited(file(""), file("<w:vanish/>")).untracked.filter(
      ({ description }) => description === "now hidden",
    );
    expect([only.before, only.count, only.places.length, others]).toEqual(["Term 0", 50, 20, []]);
  });
});

test.each([
  ["layout fonts", plain, withRun('<w:rFonts w:ascii="Arial"/>')],
  ["layout indents", withParagraph(), withParagraph('<w:ind w:left="720"/>')],
  ["layout spacing", withParagraph(), withParagraph('<w:spacing w:line="280" w:lineRule="exact"/>')],
  ["layout borders-and-shading", plain, withRun('<w:shd w:val="clear" w:fill="EEEEEE"/>')],
  ["layout table-measures", withRow(), withRow(val("trHeight", 900))],
  ["layout white-space", docx("Pay now."), docx("Pay  now. ")],
  ["layout blank-paragraphs", docx("Pay"), docx([p(), "Pay"])],
  ["layout bookmarks", marked(0, "PAGE"), marked(1, "PAGE")],
  ["layout properties", variable("Ten", "PAGE"), variable("Six", "PAGE")],
  ["layout unshown-content", bound("Ten", ""), bound("Six", "")],
  ["layout unlinked-fields", docx(p("See ", field("REF a", "4"))), docx("See 4")],
  [
    "passed resolved-formatting",
    withStyles("<w:b/>"),
    withRun(`<w:b/>${val("i", 0)}`, { styles: style("Quiet", { type: "character", runProps: "<w:b/>" }) }),
  ],
  [
    "passed resolved-formatting rounding",
    withParagraph('<w:ind w:left="720"/>'),
    withParagraph('<w:ind w:start="721"/>'),
  ],
  ["passed ids packaging", withImage([1]), withImage([1], "media/b.png")],
  ["passed field-spelling runs", docx(p(field("REF a", "4"))), docx(p(simpleField('ref "a" \\h', "4")))],
])("the verdict is %s", (verdict, sent, returned) => {
  expect(verdictOn(sent, returned)).toBe(verdict);
});

test("layout has one entry for a rule, with a count and a few places", () => {
  const file = (props: string) => docx(Array.from({ length: 50 }, (_, at) => p({ props }, `Term ${at}`)));
  const { summary, layout } = audited(file(""), file('<w:spacing w:after="120"/>'));
  expect(summary).toMatchObject({ untracked: 0, layout: 1 });
  expect(layout).toMatchObject([
    { rule: "spacing", count: 50, places: [{ text: "Term 0", description: "now spacing@after 120" }, {}, {}] },
  ]);
});

test("every single mutation is reported, or passed over by a named rule", () => {
  const body = [
    p({ numId: 1, level: 0 }, commented(0, "Fees"), footnoteRef(1), r(picture("rId-image"))),
    table([["A", cell({ span: 2 }, "B")]]),
    p(field("REF a", "1"), sdt("Ten"), textBox("Box"), hyperlink("rId8", "Terms")),
  ];
  const generated = docx(body, {
    ...{
      numbering: abstractNum(1, lvl(0, "%1.")) + num(1, 1),
      header: "Draft",
      footnotes: ["Net"],
      comments: ["Why?"],
    },
    ...{ links: { rId8: "https://a.example/" }, related: [part("image", "media/a.png", new Uint8Array([1, 2]))] },
  });
  expect([...missedIn(generated, 150), ...missedIn(readSample(), 12)]).toEqual([]);
});

test("the docs name every rule", () => {
  const docs = readFileSync(new URL("../../../../docs/compare.md", import.meta.url), "utf8");
  expect(Object.keys({ ...RESTATEMENTS, ...LAYOUT }).filter((name) => !docs.includes(`\`${name}\``))).toEqual([]);
});

test("an untracked change of an amount in words and figures is one difference", () => {
  const clause = (months: string, party: string) =>
    docx(`The term is ${months} months, unless it is ended early by the ${party}.`);
  const { untracked } = audited(clause("twelve (12)", "buyer"), clause("six (6)", "seller"));
  expect(untracked.map(({ before, after }) => [before, after])).toEqual([
    ["twelve (12)", "six (6)"],
    ["buyer", "seller"],
  ]);
});
