import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import * as kit from "../support/docx.js";
import { differences, readingOf, redlineFaults, structureFaults } from "./index.js";

const { bookmark, cell, del, docx, field, fieldChar, ins, moveFrom, moveTo, p, r, row, stamp, table } = kit;
const us = { author: "Us" };
const record = (name: string, old = "", by = {}) =>
  `<w:${name}Change ${stamp(by)}><w:${name}>${old}</w:${name}></w:${name}Change>`;
const cellRevision = (name: string, more = "") => ({ props: `<w:cell${name} ${stamp()} ${more}/>` });
const centred = '<w:jc w:val="center"/>';
const a4 = '<w:pgSz w:w="11906" w:h="16838"/>';
const narrow = (rows) => table(rows, { widths: [2000] });

describe("deciding", () => {
  const control = kit.sdt("a");
  const aroundTags = (id: number) => [
    `<w:customXmlInsRangeStart ${stamp({ id })}/>`,
    `<w:customXmlInsRangeEnd w:id="${id}"/>`,
  ];
  const [[open1, close1], [open2, close2]] = [aroundTags(1), aroundTags(2)];
  const newControl =
    open1 + control.replace("<w:sdtContent>", `$&${close1}`).replace("</w:sdtContent>", `${open2}$&`) + close2;

  it.each([
    ["runs", p("a", del("b"), ins("c")), "ac", "ab"],
    ["a deletion in an insertion", p("a", ins(del("b"), "c")), "ac", "a"],
    ["an inserted mark", [p({ mark: ins(), props: centred }, "a"), "b"], [p({ props: centred }, "a"), "b"], "ab"],
    [
      "a deleted mark",
      [p({ mark: del() }, "a"), p({ props: centred }, "b")],
      p({ props: centred }, "ab"),
      ["a", p({ props: centred }, "b")],
    ],
    ["a last mark, which stays", ["a", p({ mark: ins() }, ins("b"))], ["a", "b"], ["a", ""]],
    [
      "a paragraph before a table",
      [p({ mark: del() }, del("a")), table([["b"]]), ""],
      [table([["b"]]), ""],
      ["a", table([["b"]]), ""],
    ],
    [
      "text, and then an emptied paragraph, before a table",
      [p({ mark: del(), props: centred }, "a"), p({ mark: del() }, del("b")), table([["c"]]), ""],
      [p({ props: centred }, "a"), table([["c"]]), ""],
      [p({ props: centred }, "a"), "b", table([["c"]]), ""],
    ],
    ["a move", p(moveFrom("m", "a"), "b", moveTo("m", "a")), "ba", "ab"],
    ["a field", p(del(field("PAGE", "1"))), "", kit.simpleField("PAGE", "1")],
    ["a control's tags", p(newControl), p(control), "a"],
    ["a control's only paragraph", [kit.sdt(p({ mark: del() }, del("a"))), "b"], "b", [kit.sdt(p("a")), "b"]],
    [
      "run properties",
      r({ bold: true, props: record("rPr", "<w:i/>") }, "a"),
      r({ bold: true }, "a"),
      r({ italic: true }, "a"),
    ],
    ["a mark's properties", p({ mark: `<w:b/>${record("rPr")}` }), p({ mark: "<w:b/>" }), p()],
    ["paragraph properties", p({ after: record("pPr", centred) }), p(), p({ props: centred })],
    ["numbering", p({ props: `<w:numPr><w:numId w:val="1"/>${ins()}</w:numPr>` }), p({ numId: 1 }), p()],
    [
      "a section's properties",
      p({ after: `<w:sectPr>${record("sectPr", a4)}</w:sectPr>` }),
      p({ after: "<w:sectPr/>" }),
      p({ after: `<w:sectPr>${a4}</w:sectPr>` }),
    ],
    [
      "the properties of a table, a row and a cell",
      table([row({ props: record("trPr", centred) }, cell({ props: record("tcPr", "<w:noWrap/>") }))], {
        props: record("tblPr", centred),
      }),
      table([[""]], { props: "" }),
      table([row({ props: centred }, cell({ props: "<w:noWrap/>" }))], { props: centred }),
    ],
    ["rows", table([row({ props: del() }, "a"), row({ props: ins() }, "b")]), table([["b"]]), table([["a"]])],
    ["a table's only row", [table([row({ props: ins() }, "a")]), "b"], [table([["a"]]), "b"], "b"],
    [
      "columns",
      table([[cell(cellRevision("Del"), "a"), cell(cellRevision("Ins"), "b")]]),
      narrow([["b"]]),
      narrow([["a"]]),
    ],
    [
      "a merge across",
      table([
        ["a", cell(cellRevision("Del"))],
        ["b", "c"],
      ]),
      table([[cell({ span: 2 }, "a")], ["b", "c"]]),
      table([
        ["a", ""],
        ["b", "c"],
      ]),
    ],
    [
      "a merge down",
      table([[cell(cellRevision("Merge", 'w:vMerge="rest"'))], [cell(cellRevision("Merge", 'w:vMerge="cont"'))]]),
      table([[cell({ merge: "restart" })], [cell({ merge: "continue" })]]),
      table([[""], [""]]),
    ],
  ])("settles %s", (_, pending, accepted, rejected) => {
    expect(readingOf(docx(pending))).toEqual(readingOf(docx(accepted)));
    expect(readingOf(docx(pending), { verdict: "reject" })).toEqual(readingOf(docx(rejected)));
    expect(differences(docx(accepted), docx(rejected))).toHaveLength(1);
  });

  it("reaches headers, footers, notes and text boxes", () => {
    const file = docx(p(kit.footnoteRef(1), kit.endnoteRef(1), kit.textBox(p(del("old"), ins("new")))), {
      header: p(del("old"), ins("new")),
      footer: p(del("old"), ins("new")),
      footnotes: [p(del("old"), ins("new"))],
      endnotes: [p(del("old"), ins("new"))],
    });
    const words = (verdict) =>
      readingOf(file, { verdict })
        .join()
        .match(/old|new/g);
    expect([words("accept"), words("reject")]).toEqual([Array(6).fill("new"), Array(6).fill("old")]);
  });

  it("takes a note with its reference, and leaves other authors' revisions pending", () => {
    const file = docx(p(ins("a"), ins(us, kit.footnoteRef(1))), { footnotes: ["note"] });
    const view = { verdict: "reject", ...us } as const;
    expect(readingOf(file, view)).toEqual(readingOf(docx(p(ins("a"))), view));
    expect(differences(file, docx("a"), view)).toHaveLength(1);
  });
});

describe("a redline", () => {
  const bold = (props = "") => r({ bold: true, props }, "a");

  it("is sound however its runs are cut, and whatever its prefix", () => {
    const after = docx([p("t", "en", del(us, " days"), ins(us, " weeks"), ins("!"))]);
    const renamed = kit.rewriteParts(after, (xml) => xml.replace(/\bw:/g, "x:").replace("xmlns:w=", "xmlns:x="));
    for (const file of [after, renamed]) expect(redlineFaults(docx(p("ten days", ins("!"))), file, "Us")).toEqual([]);
  });

  it.each([
    ["untracked", "new text", "a", "ab"],
    ["untracked", "lost formatting", bold(), "a"],
    ["untracked", "a changed alignment", p({ props: centred }, "a"), "a"],
    ["untracked", "a split", "ab", ["a", "b"]],
    ["untracked", "a new paragraph with a plain mark", "a", [p(ins(us, "b")), "a"]],
    ["untracked", "a plain row", [table([["a"]]), ""], [table([["a"], [p(ins(us, "b"))]]), ""]],
    ["untracked", "a lost control", kit.sdt("a"), "a"],
    ["untracked", "a changed field", field("PAGE", "1"), field("DATE", "1")],
    ["untracked", "a changed link", kit.hyperlink("#x", "a"), kit.hyperlink("#y", "a")],
    ["untracked", "a lost picture", p("a", r(kit.picture())), "a"],
    ["others' changes", "a dropped insertion", p("a", ins("b")), "a"],
    ["others' changes", "a rejected deletion", p(del("a")), "a"],
    ["others' changes", "an insertion under a new name", p(ins("a")), p(ins(us, "a"))],
    ["others' changes", "a dropped change of formatting", bold(record("rPr")), "a"],
    ["lost", "a dropped bookmark", p(bookmark("b", "a")), "a"],
  ])("is faulted as %s for %s", (kind, _, before, after) => {
    expect(redlineFaults(docx(before), docx(after), "Us")).toEqual([expect.stringMatching(`^${kind}: `)]);
  });

  it("is faulted for a lost comment or part, and for a changed style", () => {
    const before = docx(p(kit.commented(0, "a")), { comments: ["why"], styles: kit.basicStyles });
    const after = docx("a", { styles: kit.basicStyles.replace("<w:b/>", "") });
    expect(redlineFaults(before, after)).toEqual(
      expect.arrayContaining([
        "lost: part word/comments.xml is gone",
        "lost: w:comment 0 is gone",
        expect.stringMatching(/w:style \w+ is changed/),
      ]),
    );
  });

  it("is not blamed for a fault that the original has", () => {
    const twice = p(ins({ id: 1 }, "a"), ins({ id: 1 }, "b"));
    expect(structureFaults(docx(twice), docx(twice))).toEqual([]);
    expect(structureFaults(docx([twice, p(ins({ id: 1 }, "c"))]), docx(twice))).toHaveLength(1);
  });
});

describe("a file's structure", () => {
  const edited = (from: string | RegExp, to: string) =>
    kit.rewriteParts(docx("a", { header: "head" }), (xml) => xml.replace(from, to));

  it.each([
    ["ids: revision id 1 is used again", docx(p(ins({ id: 1 }, "a"), del({ id: 1 }, "b")))],
    ["ids: w:ins has the id x", docx(p(ins({ id: "x" }, "a")))],
    ["ids: bookmark name b is used again", docx(p(bookmark("b", "a"), bookmark("b", "a")))],
    ["ids: paraId 0000000A is used again", docx([p({ id: "0000000A" }), p({ id: "0000000A" })])],
    ["ids: paraId 8000000A is out of range", docx(p({ id: "8000000A" }))],
    ["ids: comment 0 is referred to, and is not there", docx(r('<w:commentReference w:id="0"/>'))],
    ["ids: footnote 1 is referred to, and is not there", docx(kit.footnoteRef(1))],
    ["ids: footnote reference 1 is used again", docx([kit.footnoteRef(1), kit.footnoteRef(1)], { footnotes: ["a"] })],
    ["ranges: w:bookmark 1 never ends", docx(p('<w:bookmarkStart w:id="1" w:name="b"/>'))],
    ["ranges: w:commentRange 0 ends and has not started", docx(p('<w:commentRangeEnd w:id="0"/>'))],
    ["ranges: move m has one half", docx(p(moveFrom("m", "a")))],
    ["ranges: w:moveTo lies in no range", docx(p(`<w:moveTo ${stamp(us)}>${r("a")}</w:moveTo>`))],
    ["fields: a field never ends", docx(fieldChar("begin"))],
    ["fields: a field's end has no begin, once accepted", docx(p(del(fieldChar("begin")), fieldChar("end")))],
    ["fields: a field never ends, once rejected", docx(p(fieldChar("begin"), ins(fieldChar("end"))))],
    ["fields: field code lies outside a field's code", docx(r("<w:instrText>PAGE</w:instrText>"))],
    ["placement: w:t lies inside w:del", docx(p(`<w:del ${stamp()}>${r("a")}</w:del>`))],
    ["placement: w:delText lies outside w:del", docx(r("<w:delText>a</w:delText>"))],
    ["placement: w:hyperlink lies in w:ins", docx(p(ins(kit.hyperlink("#b", "a"))))],
    ['placement: "a " needs xml:space', docx(r("<w:t>a </w:t>"))],
    ["parts: word/document.xml has no relationship rId9", docx(kit.hyperlink("rId9", "a"))],
    [
      "parts: word/document.xml is related to word/gone.xml, which is not there",
      edited('Target="header1', 'Target="gone'),
    ],
    ["parts: word/header1.xml has the wrong content type", edited(/<Override PartName="\/word\/header1[^>]*>/, "")],
    ["parts: word/a.png has no content type", docx("a", { parts: { "word/a.png": "" } })],
    ["parts: word/header1.xml is not well formed", edited("</w:hdr>", "")],
    ["flows: w:body does not end in a paragraph", docx(table([["a"]]))],
    ["flows: w:tc does not end in a paragraph", docx([table([[cell(table([["a"]]))]]), ""])],
    ["flows: w:hdr does not end in a paragraph", docx("a", { header: table([["a"]]) })],
    ["flows: w:footnote does not end in a paragraph", docx("a", { footnotes: [table([["a"]])] })],
    [
      "flows: nothing stands between two tables, once accepted",
      docx([table([["a"]]), p({ mark: del() }), table([["b"]]), ""]),
    ],
    ["tables: a row is narrower than its grid", docx([table([["a", "b"], ["c"]]), ""])],
    [
      "tables: a row is narrower than its grid, once rejected",
      docx([
        table([
          ["a", "b"],
          ["c", cell(cellRevision("Ins"))],
        ]),
        "",
      ]),
    ],
    [
      "tables: a merged cell continues nothing, once accepted",
      docx([table([row({ props: del() }, cell({ merge: "restart" })), [cell({ merge: "continue" })]]), ""]),
    ],
    ["order: w:b is out of place in w:rPr", docx(r({ props: "<w:i/><w:b/>" }, "a"))],
    ["order: w:jc is out of place in w:pPr", docx(p({ props: centred + centred }))],
    ["order: w:pPr is out of place in w:p", docx(p("a", "<w:pPr/>"))],
  ])("%s", (fault, file) => {
    expect(structureFaults(file)).toEqual([fault]);
  });

  it("has no fault in a document with one of everything", () => {
    const body = [
      p({ id: "0000000A", style: "Heading1", numId: 1, level: 0, mark: ins() }, bookmark("top", "Title")),
      p(
        field("REF top", "1"),
        kit.hyperlink("rLink", " here"),
        del(field("PAGE", "1")),
        moveFrom("m", "x"),
        moveTo("m", "x"),
      ),
      p(kit.commented(0, "a\tb"), kit.footnoteRef(1), kit.sdt("c"), r(kit.picture()), kit.textBox(p(ins("box")))),
      table([[cell({ merge: "restart" }, "a"), "b"], row({ props: del() }, cell({ merge: "continue" }), "")]),
      kit.sdt(p("control")),
    ];
    const { basicStyles: styles, basicNumbering: numbering } = kit;
    const links = { rLink: "https://example.com/?a&b" };
    const file = docx(body, { styles, numbering, links, header: "head", footnotes: ["note"], comments: ["why"] });
    expect(structureFaults(file)).toEqual([]);
  });
});

it("the checker imports nothing of Morph's", () => {
  const sources = readdirSync(import.meta.dirname, { recursive: true }).filter((name) => /(?<!test)\.ts$/.test(name));
  const imports = sources.flatMap((name) => readFileSync(`${import.meta.dirname}/${name}`, "utf8").match(/from ".*"/g));
  expect(imports.length).toBeGreaterThan(sources.length);
  expect(imports.filter((each) => /src|gen|support|morph/.test(each))).toEqual([]);
});
