import { describe, expect, it, vi } from "vitest";
import { Element } from "../../../src/ooxml/element.js";
import { differences, readingOf, redlineFaults, structureFaults } from "../../checker/index.js";
import {
  basicNumbering,
  bookmark,
  commented,
  del,
  docx,
  field,
  fieldChar,
  footnoteRef,
  hyperlink,
  ins,
  p,
  partText,
  picture,
  r,
  rewriteParts,
  row,
  sdt,
  simpleField,
  stamp,
  style,
  table,
  textBox,
  unzip,
  zip,
} from "../../support/docx.js";
import { open } from "../../support/engine.js";
import { holding, scrubbed } from "./parts.js";
import { coreProperties, header, hidden, part, png, richFile, withLinks } from "./rich-file.js";
import { visibleText } from "./visible.js";

/** Scrubs a file, which must lose every secret and nothing that shows. */
function expectClean(original, options = {}) {
  const copy = scrubbed(original, options);
  expect([...holding(copy.file, "SECRET"), ...structureFaults(copy.file, original)]).toEqual([]);
  for (const verdict of ["accept", "reject"] as const)
    expect(visibleText(copy.file, verdict)).toBe(visibleText(original, verdict));
  return { ...copy, xml: partText(copy.file) };
}

const code = (text) => r(`<w:instrText xml:space="preserve">${text}</w:instrText>`);
const hide = (runs) => runs.replaceAll("<w:r>", "<w:r><w:rPr><w:vanish/></w:rPr>");

describe("a scrubbed export", () => {
  it("has a name in no property, revision or comment, and leaves the session alone", () => {
    const author = "Secret Counsel";
    const base = docx(p("a ", ins({ author }, "b"), commented(0, "c")), {
      comments: [{ author, content: p("Ask @Secret ", r({ bold: true }, "Counsel"), " at sc@example.com.") }],
    });
    const properties = {
      "docProps/core.xml": `<cp:coreProperties xmlns:cp="http://schemas.openxmlformats.org/package/2006/metadata/core-properties" xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>Deal</dc:title><dc:creator>${author}</dc:creator></cp:coreProperties>`,
      "docProps/custom.xml": `<Properties><property>${author}</property></Properties>`,
    };
    const links = ["core", "custom"].map(
      (name) =>
        `<Relationship Id="${name}" Type="http://schemas.openxmlformats.org/${name}-properties" Target="docProps/${name}.xml"/>`,
    );
    const file = rewriteParts(zip({ ...unzip(base), ...properties }), (xml, name) =>
      name === "_rels/.rels" ? xml.replace("</Rel", `${links.join("")}</Rel`) : xml,
    );
    const doc = open(file);
    const sent = doc.run("export", { scrub: true }).file;
    expect(["Secret", "example.com", "w:date", "custom"].flatMap((text) => holding(sent, text))).toEqual([]);
    expect([holding(sent, "Deal"), open(sent).run("listComments").items[0].text]).toEqual([
      ["docProps/core.xml"],
      "Ask @Author at Author.",
    ]);
    expect([...redlineFaults(file, sent), ...differences(file, sent)]).toEqual([
      "lost: part docprops/custom.xml is gone",
    ]);
    expect(doc.run("listChanges").items[0].author).toBe(author);
  });

  it("never rewords the contract, and says so when a name is in it", () => {
    const { file, warnings } = open(docx(p("Signed: Buyer Counsel ", ins({ author: "Buyer Counsel" }, "b")))).run(
      "export",
      { scrub: true },
    );
    expect([open(file).texts, warnings[0]]).toEqual([
      ["Signed: Buyer Counsel b"],
      expect.stringContaining("Buyer Counsel"),
    ]);
  });
});

describe("the parts of a scrubbed copy", () => {
  it("hold no secret of the rich file, and the answer names each kind that went", () => {
    const { answer, file } = expectClean(richFile());
    expect(answer.split("\n")).toMatchInlineSnapshot(`
      [
        "Not on the page, but kept: bookmark names, drawings' settings, field codes, font names, form controls' names and choices, link addresses, names and descriptions of pictures and tables, number formats, style names, the title and subject.",
        "Removed: add-ins' data, authors and dates, building blocks, comments with no anchor, controls' links to stored data, custom XML, digital signatures, document variables, editing history, fields' links to properties, hidden text, local paths, macros, mail merge sources, pictures' metadata, printer settings, properties, sensitivity labels, shapes' spare copies, signers' names, stray files, the template's path, the thumbnail, uncited notes, unused headers and footers, unused parts and links.",
      ]
    `);
    expect(Object.keys(unzip(file)).join()).not.toContain("SECRET");
    expect(scrubbed(file).file).toEqual(file);
  });

  it("have no times and no archive comment", () => {
    const plain = Buffer.from(docx("a"));
    plain.writeUInt16LE(6, plain.length - 2);
    const file = Buffer.from(scrubbed(Buffer.concat([plain, Buffer.from("SECRET")])).file);
    expect([file.includes("SECRET"), file.readUInt32LE(10)]).toEqual([false, 0x210000]);
  });

  const embedding = (content, name = "embeddings/Microsoft_Word_Document.docx") =>
    docx(p(r('<w:object><w:objectEmbed r:id="package"/></w:object>')), { related: [part("package", name, content)] });

  it("lose the comments of an embedded document, whose changes are decided as the export's are", () => {
    const inner = (struck) =>
      docx(p(commented(0, "a"), del({ author: "SECRET" }, struck), r(hidden, "SECRET")), { comments: ["SECRET"] });
    expect(expectClean(embedding(inner("old"))).answer).toContain("Document.docx (scrubbed, with pending changes");
    const sent = open(embedding(inner("SECRET"))).run("export", { scrub: true, changes: "accept" });
    expect([holding(sent.file, "SECRET"), sent.warnings[0]]).toEqual([[], expect.stringContaining("(scrubbed)")]);
  });

  it("lose the properties and paths of an embedded workbook, which is named", () => {
    const types = unzip(docx(""))["[Content_Types].xml"];
    const workbook = withLinks(zip({ "[Content_Types].xml": types }), "", [
      ["officeDocument", "xl/workbook.xml", '<workbook><x:absPath xmlns:x="urn:x" url="C:\\SECRET"/>cells</workbook>'],
      ["core-properties", "docProps/core.xml", coreProperties("SECRET")],
    ]);
    const { file, answer } = expectClean(embedding(workbook, "SECRET.xlsx"));
    expect([holding(file, "cells"), answer]).toEqual([
      ["word/part1.xlsx/xl/workbook.xml"],
      expect.stringContaining("word/part1.xlsx"),
    ]);
  });

  it("name what is embedded too deep, damaged or in a legacy format", () => {
    const deep = [1, 2, 3, 4].reduce((inner) => embedding(inner), docx(p(r(hidden, "deep"))));
    expect(scrubbed(deep).answer).toContain("with files of its own");
    expect(scrubbed(embedding("PK\x03\x04 cut off")).answer).toContain("Document.docx (not scrubbed)");
    const legacy = Buffer.concat([Buffer.from("d0cf11e0", "hex"), Buffer.from("SECRET Counsel")]);
    expect(
      expectClean(embedding(legacy, "embeddings/oleObject1.bin"), { authors: ["SECRET Counsel"] }).answer,
    ).toContain("oleObject1.bin");
  });

  it.each([
    [
      "html",
      '<html><meta name="Author" content="SECRET"><o:DocumentProperties>SECRET</o:DocumentProperties>Words</html>',
    ],
    ["rtf", "{\\rtf1{\\info{\\author SECRET}{\\*\\company SECRET}}Words}"],
    ["docx", docx(p(ins({ author: "SECRET" }, "Words")))],
    ["svg", '<svg inkscape:export-filename="SECRET"><!--SECRET--><metadata>SECRET</metadata><text>Words</text></svg>'],
  ])("lose the authors in %s content, which is named", (extension, content) => {
    const related = [part("aFChunk", `chunk.${extension}`, content)];
    const { file, answer } = expectClean(docx('<w:altChunk r:id="aFChunk"/>', { related }));
    expect([holding(file, "Words").length, answer]).toEqual([1, expect.stringContaining(`word/part1.${extension}`)]);
  });

  it("keep a first-page or even-page header only where a section shows it", () => {
    const reference = (type, id) => `<w:headerReference w:type="${type}" r:id="h${id}"/>`;
    const section = (children) => p({ after: `<w:sectPr>${children}</w:sectPr>` }, "a");
    const body = [section(reference("first", 1)), section(reference("first", 2) + reference("even", 3)), "b"];
    const file = (even, settings) =>
      docx(body, {
        section: "<w:titlePg/>",
        settings,
        related: [header(1, "SECRET"), header(2, "Inherited"), header(3, even)],
      });
    expect(visibleText(expectClean(file("SECRET", "")).file)).toContain("Inherited");
    expect(visibleText(expectClean(file("Even", "<w:evenAndOddHeaders/>")).file)).toContain("Even");
  });

  it("keep a note that only deleted text cites", () => {
    const { file } = expectClean(docx(p(del(footnoteRef(2))), { footnotes: ["SECRET", "Struck"] }));
    expect(visibleText(file, "reject")).toContain("Struck");
  });

  const gallery = (count, name = (i) => `image${i}.png`, content = png()) => {
    const related = Array.from({ length: count }, (_, i) => [
      { ...part("image", `media/${name(i)}`, content), id: `rId${i}` },
      { ...part("customXml", `item${i}.xml`, "<a/>"), id: `x${i}` },
      header(i, "Unused"),
    ]);
    return docx(
      related.map(([{ id }]) => p(r(picture(id)), ins({ author: `${id} 弁護士` }, `${id} 弁護士`))),
      { related: related.flat() },
    );
  };

  it("cost work in step with their number", () => {
    const [few, many] = [30, 120].map((count) => {
      const reads = vi.spyOn(Element.prototype, "attribute");
      scrubbed(gallery(count));
      const { length } = reads.mock.calls;
      reads.mockRestore();
      return length;
    });
    expect(many / few).toBeLessThan(4.2);
  });

  it("are reported in an answer that fits in a header", () => {
    const { answer } = scrubbed(gallery(200, (i) => `image${i}.emf`, "metafile"));
    expect([answer.match(/and \d+ more/g).length, encodeURI(answer).length < 4000]).toEqual([2, true]);
  });
});

describe("hidden text in a scrubbed copy", () => {
  const styles =
    style("Aside", { runProps: "<w:vanish/>" }) + style("Quiet", { type: "character", runProps: "<w:vanish/>" });

  it.each([
    ["a run", p("a", bookmark("b", r(hidden, "SECRET")))],
    ["a character style", p("a", r({ style: "Quiet" }, "SECRET"))],
    ["a paragraph style", [p({ style: "Aside" }, "SECRET", r({ props: '<w:vanish w:val="0"/>' }, "shown")), "a"]],
    ["pending changes", p("a", ins(r(hidden, "SECRET"), "b"), del(r(hidden, "SECRET"), "c"))],
    ["a text box", p(textBox(p("a", r(hidden, "SECRET"))))],
    ["a field", p(hide(field("QUOTE SECRET", "SECRET")), field("REF a", "b", r(hidden, "SECRET")))],
    ["a control", p("a", sdt({ props: '<w:tag w:val="SECRET"/>' }, r(hidden, "SECRET")))],
    ["a hidden drawing", p(r(picture().replace("name=", 'hidden="1" descr="SECRET" name=')))],
  ])("goes from %s", (_, body) => {
    expect(expectClean(docx(body, { styles })).answer).toMatch(/Removed: .*hidden text/);
  });

  it("takes a hidden paragraph or row along, but not one that counts in a list", () => {
    const aside = (options = {}) => p({ mark: "<w:vanish/>", ...options }, r(hidden, "SECRET"));
    const rows = [row("a"), row({ props: "<w:hidden/>" }, aside())];
    const lists = { numbering: basicNumbering };
    const { file } = expectClean(docx([aside(), aside({ numId: 1 }), "b", table(rows), "c"], lists));
    const left = [p({ mark: "<w:vanish/>", numId: 1 }), "b", table([["a"]]), "c"];
    expect(readingOf(file)).toEqual(readingOf(docx(left, lists)));
  });

  it("leaves style separators, entries of contents and indexes, and comments' references", () => {
    const entry = (text) => hide(fieldChar("begin") + code(text) + r(" typed") + fieldChar("end"));
    const heading = p({ mark: "<w:vanish/><w:specVanish/>" }, "Fees", entry('TC "Fees"'), entry('XE "Fees"'));
    const file = docx([heading, p(hide(commented(0)), "Text")], { comments: ["Why?"] });
    expect([redlineFaults(file, scrubbed(file).file), open(file).facts.warnings]).toEqual([[], []]);
  });

  it.each([
    ["pending change", r({ props: `<w:vanish/><w:rPrChange ${stamp()}><w:rPr/></w:rPrChange>` }, "kept")],
    ["reference is hidden", r(hidden, '<w:footnoteReference w:id="1"/>')],
    ["STYLEREF", r({ style: "Quiet" }, "a") + field("STYLEREF Quiet", "a")],
  ])("stays and is named: %s", (words, content) => {
    const original = docx(p(content, footnoteRef(2)), {
      styles,
      footnotes: words.startsWith("ref") ? ["a", "b"] : undefined,
    });
    const { file, answer } = scrubbed(original);
    expect([differences(original, file), answer]).toEqual([[], expect.stringContaining(words)]);
  });
});

describe("fields and links in a scrubbed copy", () => {
  it.each([
    "DOCPROPERTY SECRET \\* MERGEFORMAT",
    "docvariable SECRET",
    "AUTHOR",
    "TITLE",
    "SAVEDATE",
    "ADDIN SECRET",
    'HYPERLINK "\\\\\\\\server\\\\SECRET"',
    'HYPERLINK "../SECRET.docx" \\l "a"',
    'INCLUDEPICTURE "C:\\\\SECRET.png" \\d',
    'LINK Excel.Sheet.12 "SECRET.xlsx"',
  ])("%s becomes its text", (instruction) => {
    const fields = [field(instruction, "a"), simpleField(instruction, "b"), del(field(instruction, "c"))];
    const { xml } = expectClean(docx(p(...fields, textBox(p(fields[0]))), { footer: p(fields[0]) }));
    expect(xml).not.toMatch(/fld|instr/i);
  });

  it("gives a property's value to the field around it", () => {
    const test = code("IF ") + field("PAGE", code("1")) + code(" = 1 ") + field("DOCPROPERTY SECRET", code("77 v4"));
    const { file } = expectClean(docx(p(fieldChar("begin"), test, fieldChar("separate"), "77 v4", fieldChar("end"))));
    expect(readingOf(file).join()).toContain('{IF{PAGE|1}=1"77v4"|77 v4}');
  });

  it("tells a struck field from the one that replaces it", () => {
    const start = (text) => fieldChar("begin") + code(text) + fieldChar("separate");
    const body = p(
      del(start("HYPERLINK C:\\\\SECRET")),
      ins(start("HYPERLINK https://a.example")),
      "a",
      del(fieldChar("end")),
      ins(fieldChar("end")),
    );
    expect(readingOf(expectClean(docx(body)).file).join()).toContain("{HYPERLINKhttps://a.example|a}");
  });

  it("keeps a link to the web, and a picture whose link to a file goes", () => {
    const linked = picture("image").replace("r:embed", 'r:link="disk" r:embed');
    const links = { web: "https://example.com/", disk: "\\\\server\\SECRET.png" };
    const related = [part("image", "media/image1.png", png())];
    const { file } = expectClean(docx(p(hyperlink("web", "a"), hyperlink("disk", "b"), r(linked)), { links, related }));
    expect([holding(file, "example.com").length, unzip(file)["word/media/image1.png"].length]).toEqual([
      1,
      png().length,
    ]);
  });
});

describe("an upload", () => {
  it("says in one warning what the file holds unseen, and that an edit voids its signature", () => {
    expect(open(richFile()).facts.warnings).toMatchInlineSnapshot(`
      [
        "The file holds hidden text, links to local files, a sensitivity label, macros, stray files. An export with "scrub" removes or names each. The file is digitally signed, and any edit voids its signature.",
      ]
    `);
  });

  it("finds text that a style hides, and embedded files", () => {
    const styles = style("Aside", { runProps: "<w:vanish/>" }) + style("Child", { basedOn: "Aside" });
    const related = [part("package", "a.xlsx", "a")];
    expect(open(docx(p({ style: "Child" }, "a"), { styles, related })).facts.warnings.join()).toContain(
      "hidden text, embedded files.",
    );
  });

  it("says nothing of ordinary metadata", () => {
    const file = docx(p("a varnish may vanish", ins("b")), {
      settings: "",
      links: { a: "https://example.com/home/a" },
    });
    const templated = withLinks(file, "word/settings.xml", [["attachedTemplate", "file:///C:/a.dotm"]]);
    expect(
      open(withLinks(templated, "", [["core-properties", "docProps/core.xml", coreProperties("A")]])).facts.warnings,
    ).toEqual([]);
  });
});
