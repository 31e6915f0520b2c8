// Each case is a file, what a program restates it as, and a real change that lies just past the same rule.
import { crc32, deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { pixelsOf } from "../../../../src/engine/ops/compare/audit/reading/pixels.js";
import {
  cell,
  docx,
  field,
  footnoteRef,
  hyperlink,
  ins,
  p,
  picture,
  r,
  row,
  sdt,
  table,
  textBox,
  val,
} from "../../../support/docx.js";
import { audited, verdictOn } from "./sweep.js";

const part = (type: string, target: string, content: string | Uint8Array) => ({
  id: `rId-${target}`,
  type,
  target,
  contentType: "application/xml",
  content,
});

function png(colourType: number, rows: number[][], ...others: [string, Buffer][]): Buffer {
  const chunks: [string, Buffer][] = [
    ["IHDR", Buffer.from([0, 0, 0, 2, 0, 0, 0, rows.length, 8, colourType, 0, 0, 0])],
    ...others,
    ["IDAT", deflateSync(Buffer.from(rows.flat()))],
    ["IEND", Buffer.alloc(0)],
  ];
  const word = (value: number) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    ...chunks.flatMap(([name, data]) => {
      const named = Buffer.concat([Buffer.from(name), data]);
      return [word(data.length), named, word(crc32(named))];
    }),
  ]);
}
const INK = png(2, [[0, 9, 9, 9, 255, 255, 255]]);
const CLEAR_WHITE =
  '<a:clrChange><a:clrFrom><a:srgbClr val="FFFFFF"/></a:clrFrom><a:clrTo><a:srgbClr val="FFFFFF"><a:alpha val="0"/></a:srgbClr></a:clrTo></a:clrChange>';
const image = (bytes: Buffer, effect = "") =>
  docx(p(r(picture("rId-a.png").replace(/(<a:blip [^>]*)\/>/, `$1>${effect}</a:blip>`))), {
    related: [part("image", "a.png", bytes)],
  });
const secondPixel = (...pixel: number[]) => image(png(6, [[0, 9, 9, 9, 255, ...pixel]]));

const code = (instruction: string) => docx(p(field(instruction, "1")));
const tick = (data: string) =>
  docx(
    p(
      field("FORMCHECKBOX").replace(
        '"begin"/>',
        `"begin"><w:ffData><w:checkBox>${data}</w:checkBox></w:ffData></w:fldChar>`,
      ),
    ),
  );
const note = (props: string) => docx(p("Fee", footnoteRef(1)), { footnotes: [r({ props }, "Net")] });
const exactRow = (text: string, rule: string) =>
  docx(table([row(cell("Fees")), row({ props: `<w:trHeight w:val="20" w:hRule="${rule}"/>` }, cell(text))]));
const control = (props: string) => docx(p(sdt({ props }, "Ten")));
const stores = (path: string, ...items: string[]) =>
  docx(p(sdt({ props: `<w:dataBinding w:xpath="${path}"/>` }, "Ten")), {
    related: items.map((item, at) => part("customXml", `item${at}.xml`, item)),
  });
const CHECKSUM =
  'xmlns:h="http://schemas.microsoft.com/office/word/2020/wordml/sdtdatahash" h:storeItemChecksum="AA=="';
const linkElement = (address: string) => docx(p("See ", hyperlink("rId8", ins("Terms"))), { links: { rId8: address } });
const linkField = (address: string) => docx(p("See ", ins(field(`HYPERLINK "${address}"`, "Terms"))));

const box = (body: string, height?: number) =>
  docx(
    p(
      textBox("Void")
        .replace("<wps:bodyPr/>", body)
        .replace(/ cy="\d+"/g, (stated) => (height ? ` cy="${height}"` : stated)),
    ),
  );
const GROWS = "<wps:bodyPr><a:spAutoFit/></wps:bodyPr>";

const anchored = (
  shape: string,
  { top = "<wp:posOffset>0</wp:posOffset>", side = "right", width = 20000, more = "" } = {},
) =>
  r(`<w:drawing xmlns:wpg="http://schemas.microsoft.com/office/word/2010/wordprocessingGroup" xmlns:wp14="http://schemas.microsoft.com/office/word/2010/wordprocessingDrawing"><wp:anchor>
    <wp:positionH relativeFrom="margin"><wp:align>${side}</wp:align></wp:positionH><wp:positionV relativeFrom="paragraph">${top}</wp:positionV>
    <wp:extent cx="${width}" cy="20000"/><wp:wrapSquare wrapText="bothSides"/><a:graphic><a:graphicData>${shape}</a:graphicData></a:graphic>${more}</wp:anchor></w:drawing>`);
const shape = (props: string, options = {}) =>
  docx(p(anchored(`<wps:wsp><wps:spPr>${props}</wps:spPr></wps:wsp>`, options)));
const share = (percent: number) => `<wp14:sizeRelH><wp14:pctWidth>${percent}000</wp14:pctWidth></wp14:sizeRelH>`;
const fill = (colour: string) => `<a:solidFill><a:srgbClr val="${colour}"/></a:solidFill>`;
const stroke = (width: number) => shape(`<a:ln w="${width}">${fill("000000")}</a:ln>`);
const hiddenFill = `<a:extLst><a:ext uri="x"><h:hiddenFill xmlns:h="http://schemas.microsoft.com/office/drawing/2010/main">${fill("FFFFFF")}</h:hiddenFill></a:ext></a:extLst>`;
const path = (guide: number, x: string) =>
  shape(
    `<a:custGeom><a:gdLst><a:gd name="g" fmla="val ${guide}"/></a:gdLst><a:pathLst><a:path><a:lnTo><a:pt x="${x}" y="0"/></a:lnTo></a:path></a:pathLst></a:custGeom>`,
  );
const group = (units: number, width: number) =>
  docx(
    p(
      anchored(`<wpg:wgp><wpg:grpSpPr><a:xfrm><a:off x="0" y="0"/><a:ext cx="20000" cy="9"/><a:chOff x="0" y="0"/><a:chExt cx="${units}" cy="9"/></a:xfrm></wpg:grpSpPr>
    <wps:wsp><wps:spPr><a:xfrm><a:off x="0" y="0"/><a:ext cx="${width}" cy="9"/></a:xfrm></wps:spPr></wps:wsp></wpg:wgp>`),
    ),
  );

const FRAME = '<w:framePr w:wrap="around" w:vAnchor="text" w:hAnchor="margin" w:xAlign="right" w:y="1"/>';
const framedNumber = docx("Terms", { header: p({ props: FRAME }, field("PAGE", "1")) + p("Draft") });
const boxedNumber = (options = {}, words = "Draft") =>
  docx("Terms", {
    header: p(
      anchored(
        `<wps:wsp><wps:txbx><w:txbxContent>${p(field("PAGE", "1"))}</w:txbxContent></wps:txbx>${GROWS}</wps:wsp>`,
        options,
      ),
      words,
    ),
  });

/** Its first page has no header, and any others have `header`. */
const cover = (body: string[], header?: string) => docx(body, header ? { header, section: "<w:titlePg/>" } : {});
const LONG = Array<string>(60).fill("Terms");
const BROKEN = [p("Terms", r('<w:br w:type="page"/>'), "More")];

test.each([
  ["a picture's encoding", image(INK), secondPixel(255, 255, 255, 255), secondPixel(255, 255, 254, 255)],
  ["a transparent colour", image(INK, CLEAR_WHITE), secondPixel(1, 2, 3, 0), secondPixel(255, 255, 255, 255)],
  [
    "the order of switches",
    code('TOC \\o "1-3" \\h \\z'),
    code('TOC \\z \\o "1-3" \\h'),
    code('TOC \\z \\o "1-2" \\h'),
  ],
  [
    "switches that format",
    code("REF a \\r \\* Upper \\* Lower"),
    code("REF a \\* Upper \\* Lower \\r"),
    code("REF a \\r \\* Lower \\* Upper"),
  ],
  ["a switch that a field does not know", code("TC Fees \\n \\u"), code("TC Fees \\n"), code("TC Fees \\u")],
  [
    "a date's picture",
    code('DATE \\@ "MMMM d, yyyy"'),
    code(`DATE \\@ "MMMM\\ d', 'yyyy"`),
    code(`DATE \\@ "MMMM 'd', yyyy"`),
  ],
  ["a tick", tick(val("default", 1)), tick("<w:checked/>"), tick(val("default", 1) + val("checked", 0))],
  ["italics in a note", note(""), note("<w:i/>"), note("<w:i/><w:strike/>")],
  ["a repeating control", control("<w15:repeatingSection/>"), control(""), control("<w15:unheardOf/>")],
  [
    "a binding's checksum",
    control('<w:dataBinding w:xpath="/a"/>'),
    control(`<w:dataBinding w:xpath="/a" ${CHECKSUM}/>`),
    control(`<w:dataBinding w:xpath="/b" ${CHECKSUM}/>`),
  ],
  [
    "data that no binding leads to",
    stores("/fee", "<fee>1</fee>"),
    stores("/fee", "<Sources/>", "<fee>1</fee>"),
    stores("/fee", "<fee>2</fee>", "<fee>1</fee>"),
  ],
  [
    "our pending link as an element",
    linkField("https://a.example/x"),
    linkElement("https://a.example/x"),
    linkField("https://b.example/x"),
  ],
  [
    "our pending link as a field",
    linkElement("https://a.example/x"),
    linkField("https://a.example/x"),
    linkField("https://b.example/x"),
  ],
  [
    "a text box's defaults",
    box("<wps:bodyPr/>"),
    box('<wps:bodyPr lIns="91440" tIns="45720" anchor="t"/>'),
    box('<wps:bodyPr lIns="9144000"/>'),
  ],
  ["the height of a box that grows", box(GROWS, 900000), box(GROWS, 9000), box("<wps:bodyPr/>", 9000)],
  [
    "a relative width",
    shape("", { more: share(40) }),
    shape("", { more: share(40), width: 900000 }),
    shape("", { more: share(90), width: 900000 }),
  ],
  ["a colour's spelling", shape(fill("AABBCC") + hiddenFill), shape(fill("aabbcc")), shape(fill("ffffff"))],
  ["a line's thickness", stroke(7379), stroke(6840), stroke(200000)],
  ["a shape's unused guides", path(1, "5"), path(2, "5"), path(2, "g")],
  ["a group's units", group(30, 30), group(20000, 20000), group(30, 20000)],
  [
    "an alignment to the top",
    shape("", { top: "<wp:align>top</wp:align>" }),
    shape(""),
    shape("", { top: "<wp:align>bottom</wp:align>" }),
  ],
  ["a page number's frame", framedNumber, boxedNumber(), boxedNumber({ side: "left" })],
  ["the size of a page number's box", framedNumber, boxedNumber(), boxedNumber({ width: 5000000 })],
  ["the words beside a page number's box", framedNumber, boxedNumber(), boxedNumber({}, "Final")],
  ["the header of a page that is not there", cover(["Terms"], "Draft"), cover(["Terms"]), cover(["Terms"], "Final")],
])("%s", (_, sent, restated, changed) => {
  expect(verdictOn(sent, restated)).toMatch(/^(layout|passed) /);
  expect(verdictOn(sent, changed)).toBe("untracked");
});

test("a fixed height matters only in a row that holds something", () => {
  const verdicts = ["", "Ten"].map((text) => verdictOn(exactRow(text, "atLeast"), exactRow(text, "exact")));
  expect(verdicts).toEqual(["layout table-measures", "untracked"]);
});

test.each([
  ["italics in the body", docx("Net"), docx(p(r({ props: "<w:i/>" }, "Net")))],
  ["the header of a long section", cover(LONG, "Draft"), cover(LONG)],
  ["the header after a page break", cover(BROKEN, "Draft"), cover(BROKEN)],
  [
    "data that a binding may reach by any path",
    stores("//due", "<fee><due>1</due></fee>"),
    stores("//due", "<fee><due>2</due></fee>"),
  ],
  ["a guide that a shape is drawn through", path(1, "g"), path(2, "g")],
  ["a picture's gamma", image(INK), image(png(2, [[0, 9, 9, 9, 255, 255, 255]], ["gAMA", Buffer.alloc(4)]))],
  ["a picture that is cut short", image(INK), image(INK.subarray(0, -16))],
])("untracked holds %s", (_, sent, returned) => {
  expect(verdictOn(sent, returned)).toBe("untracked");
});

test.each([
  [1, 30, 10],
  [2, 20, 20],
  [3, 25, 15],
  [4, 20, 10],
])("a picture's rows are read through filter %i", (filter, first, second) => {
  const line = (kind: number, a: number, b: number) => [kind, a, a, a, b, b, b];
  const plain = pixelsOf(png(2, [line(0, 10, 20), line(0, 30, 40)]));
  expect(plain).toBeDefined();
  expect(pixelsOf(png(2, [line(0, 10, 20), line(filter, first, second)]))).toBe(plain);
});

test("a change of formatting on a field's code is still ours when it comes back", () => {
  const record = (id: number) => `<w:rPr><w:b/><w:rPrChange w:id="${id}" w:author="A"><w:rPr/></w:rPrChange></w:rPr>`;
  const file = docx(p("See ", field("REF a", "4").replace("<w:instrText", `${record(1)}$&`), " below"));
  expect(audited(file, file).summary).toMatchObject({ pending: 1, newChanges: 0, untracked: 0 });
});
