import fc from "fast-check";
import { SaxesParser } from "saxes";
import { describe, expect, it } from "vitest";
import { element } from "../../src/ooxml/element.js";
import { Part } from "../../src/ooxml/part.js";
import { parseEntry } from "../../src/ooxml/units.js";
import { inflateEntry, newEntry } from "../../src/ooxml/zip/entry.js";

const W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
const entryOf = (xml) => newEntry("part.xml", Buffer.from(xml));

function edited(xml, edit) {
  const part = new Part(entryOf(xml));
  part.splitIntoSegments();
  edit(part.root);
  part.flush();
  return inflateEntry(part.entry()).toString();
}

function accepts(parse) {
  try {
    parse();
    return true;
  } catch (error) {
    return error.code ?? false;
  }
}

describe("the scanner", () => {
  it("decodes entities, CDATA and line ends, and names things by namespace", () => {
    const root = parseEntry(
      entryOf(
        `\ufeff<?xml version="1.0"?><d xmlns="${W}" xmlns:x="${W}"><t x:val = 'a&amp;&#x62;'>1&lt;<![CDATA[<&]]><!--no-->\r\n</t></d>`,
      ),
    );
    expect([root.name, root.value("w:t"), root.first.text]).toEqual(["w:d", "a&b", "1<<&\n"]);
  });

  it.each([
    "<a><b></a>",
    "<a>",
    '<a b="1" b="2"/>',
    "<a b=1/>",
    "<a>&</a>",
    "<a>&nbsp;</a>",
    "<a/><b/>",
    "<a>\u0001</a>",
    "<a><![CDATA[\0]]></a>",
    "<x:a/>",
    "<!DOCTYPE a><a/>",
    "<a>&#0;</a>",
    "",
  ])("refuses %j", (xml) => expect(accepts(() => parseEntry(entryOf(xml)))).toBe("UNSUPPORTED_FILE"));

  it("refuses deep nesting by its limit", () => {
    expect(accepts(() => parseEntry(entryOf("<a>".repeat(20_000))))).toBe("LIMIT_EXCEEDED");
  });

  it("reads a repeated tag in the scope that it stands in", () => {
    const tag = '<x:p x:a="1"/>';
    const root = parseEntry(entryOf(`<d xmlns:x="urn:a">${tag}<e xmlns:x="${W}">${tag}${tag}</e>${tag}</d>`));
    const names = root.descendants(({ name }) => name !== "e").map(({ name }) => name);
    expect(names).toEqual(["{urn:a}:p", "w:p", "w:p", "{urn:a}:p"]);
    for (const declaring of ['<e xmlns:x="urn:a"><p x:a="1"/></e>', '<p xmlns:x="urn:a" x:a="1"/>'])
      expect(accepts(() => parseEntry(entryOf(`<d>${declaring}<p x:a="1"/></d>`)))).not.toBe(true);
  });

  it("gives each attribute its own value, however many short ones there are", () => {
    const values = Array.from({ length: 5000 }, (_, i) => `${(i % 3000).toString(36)}${["", "é", "&"][i % 3]}`);
    const root = parseEntry(
      entryOf(`<d>${values.map((each) => `<p a="${each.replace("&", "&amp;")}"/>`).join("")}</d>`),
    );
    expect(root.children.map((child) => child.attribute("a"))).toEqual(values);
  });

  it("agrees with saxes on which damaged markup is still well formed", () => {
    const inner = `<w:p w:a="x &amp; y" b='z'><w:r><w:t>one &lt; two</w:t></w:r><!--c--><w:br/></w:p>`;
    const damage = fc.tuple(
      fc.nat(inner.length),
      fc.nat(2),
      fc.constantFrom("", "<", ">", "/", '"', "'", "&", " ", "=", "q"),
    );
    fc.assert(
      fc.property(damage, ([at, cut, put]) => {
        const xml = `<w:d xmlns:w="${W}">${inner}${inner.slice(0, at)}${put}${inner.slice(at + cut)}</w:d>`;
        // Saxes is stricter about the spelling of names and comments, which Morph only copies.
        fc.pre(!/<:|:[\s=/>]|\s:|<!--.*--[^>]|<-/.test(xml.slice(xml.indexOf(">"))));
        expect(accepts(() => parseEntry(entryOf(xml))) === true).toBe(
          accepts(() => new SaxesParser({ xmlns: true }).write(xml).close()) === true,
        );
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});

describe("formatting that repeats", () => {
  const shapeOf = (each) => [each.name, each.attributes(), each.start, each.tail, each.end, each.children.map(shapeOf)];
  const visited = (xml) => {
    const shapes = [];
    parseEntry(entryOf(xml), (unit) => shapes.push(shapeOf(unit)));
    return shapes;
  };

  it("reads as it does when every byte is parsed, and is refused when that is", () => {
    const child = fc.constantFrom("<w:b/>", "<w:bCs/>", '<w:sz w:val="2"/>', '<w:sz w:val="é>"/>', " ", "<!--c-->");
    const content = fc.array(
      fc.oneof(
        child,
        child.map((each) => `<w:rPr>${each}</w:rPr>`),
      ),
      { maxLength: 2 },
    );
    const paragraph = fc
      .tuple(fc.constantFrom("", "", "", ' xmlns:w="urn:other"'), content, fc.boolean())
      .map(
        ([scope, inner, isShut]) => `<w:p${scope}>${isShut ? "<w:pPr/>" : `<w:pPr>${inner.join("")}</w:pPr>`}</w:p>`,
      );
    const property = fc.property(fc.array(paragraph, { minLength: 30, maxLength: 40 }), fc.nat(), (paragraphs, cut) => {
      const xml = `<w:d xmlns:w="${W}">${paragraphs.join("")}</w:d>`;
      expect(visited(xml)).toEqual(parseEntry(entryOf(xml)).children.map(shapeOf));
      const at = cut % xml.length;
      for (const damaged of [xml.slice(0, at), xml.slice(0, at) + xml.slice(at + 1)])
        expect(accepts(() => visited(damaged))).toBe(accepts(() => parseEntry(entryOf(damaged))));
    });
    fc.assert(property, { seed: 20, numRuns: 200 });
  });

  it("is checked again where its prefix is not declared", () => {
    const formatting = "<w:pPr><x:a/></w:pPr>";
    const xml = `<w:d xmlns:w="${W}"><w:p xmlns:x="urn:a">${formatting}</w:p><w:p>${formatting}</w:p></w:d>`;
    expect(accepts(() => parseEntry(entryOf(xml), () => {}))).toBe("UNSUPPORTED_FILE");
  });
});

describe("a part", () => {
  it("writes untouched XML back byte for byte", () => {
    const kept = `\n <w:p  w:x = '1'><!-- c --><w:r/></w:p >`;
    const xml = `<w:d xmlns:w="${W}">${kept}<w:p/>${kept}\n</w:d>`;
    expect(edited(xml, (root) => root.children[1].set("w:y", '<"&>'))).toBe(
      xml.replace("<w:p/>", '<w:p w:y="&lt;&quot;&amp;&gt;"/>'),
    );
  });

  it("uses the file's prefixes, and declares those that it introduces", () => {
    const saved = edited(`<d xmlns="${W}" xmlns:unused="urn:u"><p/></d>`, (root) =>
      root.first.insert(element("w:r", { "w:id": "1", "w14:paraId": "2" })),
    );
    expect(saved).toMatch(/xmlns:unused="urn:u".*mc:Ignorable="w14".*<p><r w:id="1" w14:paraId="2"\/><\/p>/);
    expect(parseEntry(entryOf(saved)).first.first.attributes()).toEqual({ "w:id": "1", "w14:paraId": "2" });
  });

  it("gives an element that moves the declarations that it relied on", () => {
    const xml = `<w:d xmlns:w="${W}"><w:p xmlns:x="urn:x"><x:r x:a="1"/></w:p><w:p/></w:d>`;
    expect(edited(xml, (root) => root.last.insert(root.first.first))).toContain(
      '<w:p><x:r xmlns:x="urn:x" x:a="1"/></w:p>',
    );
  });

  it("recompresses only the segment that changed, also after it is reopened", () => {
    const paragraphs = Array.from({ length: 4000 }, (_, i) => `<w:p><w:r><w:t>Clause ${i}</w:t></w:r></w:p>`).join("");
    const first = new Part(entryOf(`<w:d xmlns:w="${W}"><w:body>${paragraphs}</w:body></w:d>`));
    first.splitIntoSegments();
    first.root.first.first.set("w:a", "1");
    first.flush();
    const stored = { ...first.entry(), chunks: [Buffer.concat(first.entry().chunks)] };
    const second = new Part(stored);
    second.splitIntoSegments();
    second.root.first.children[2000].set("w:b", "2");
    expect(second.flush().after).toHaveLength(1);
    const { chunks } = second.entry();
    expect(chunks.length).toBeGreaterThan(5);
    expect(chunks.slice(0, -1).filter((chunk) => chunk.buffer !== stored.chunks[0].buffer)).toHaveLength(1);
    expect(inflateEntry(second.entry()).toString()).toContain('<w:p w:b="2"><w:r><w:t>Clause 2000<');
  });
});
