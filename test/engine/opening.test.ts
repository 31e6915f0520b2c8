import { zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { MorphError } from "../../src/errors/morph-error.js";
import { readSample } from "../support/corpus.js";
import { asStrict, docx, footnoteRef, p, partText, rewriteParts, table, unzip, zip } from "../support/docx.js";
import { open } from "../support/engine.js";
import { randomOf } from "../support/random.js";
import { refusalOf } from "./refusal.js";

it("reads every part of an archive whose count of entries is too low", () => {
  const file = Buffer.from(docx([p("Pay.", footnoteRef(1))], { footnotes: ["In euros."] }));
  const end = file.lastIndexOf("PK\x05\x06");
  const names = Object.keys(unzip(file));
  for (const count of [names.length - 1, 1, 0]) {
    file.writeUInt16LE(count, end + 8);
    file.writeUInt16LE(count, end + 10);
    const document = open(file);
    document.replace("euros", "pounds");
    expect(Object.keys(unzip(document.file))).toEqual(expect.arrayContaining(names));
  }
});

/** The archive again, with its directory's sizes and offsets in ZIP64 fields. */
function asZip64(file) {
  const bytes = Buffer.from(file);
  const end = bytes.lastIndexOf("PK\x05\x06");
  const start = bytes.readUInt32LE(end + 16);
  const records = [];
  for (let at = start; at < end; at += 46 + bytes.readUInt16LE(at + 28)) {
    const record = Buffer.concat([bytes.subarray(at, at + 46 + bytes.readUInt16LE(at + 28)), Buffer.alloc(28)]);
    record.writeUInt16LE(28, 30);
    record.writeUInt32LE(0x0018_0001, record.length - 28);
    for (const [i, field] of [24, 20, 42].entries()) {
      record.writeUInt32LE(record.readUInt32LE(field), record.length - 24 + 8 * i);
      record.writeUInt32LE(0xffff_ffff, field);
    }
    records.push(record);
  }
  const directory = Buffer.concat(records);
  const tail = Buffer.alloc(56 + 20 + 22);
  for (const [at, value] of [
    [0, 0x06064b50],
    [32, records.length],
    [48, start],
    [56, 0x07064b50],
    [64, start + directory.length],
    [76, 0x06054b50],
    [92, 0xffff_ffff],
  ]) {
    tail.writeUInt32LE(value, at);
  }
  return Buffer.concat([bytes.subarray(0, start), directory, tail]);
}

describe("opening a file", () => {
  it("finds the main part by relationship, tolerates a dangling one, and saves under the same names", () => {
    const parts = unzip(
      rewriteParts(docx("one", { header: "head" }), (xml) =>
        xml.replaceAll("word/document.xml", "word/document2.xml").replace('Target="word/', 'Target="/word/'),
      ),
    );
    const moved = {
      "word/document2.xml": parts["word/document.xml"],
      "word/_rels/document2.xml.rels": parts["word/_rels/document.xml.rels"],
    };
    const file = zip({
      ...parts,
      ...moved,
      "word/document.xml": undefined,
      "word/_rels/document.xml.rels": undefined,
      "word/header1.xml": undefined,
    });
    const doc = open(file);
    doc.replace("one", "two");
    expect([doc.texts, Object.keys(unzip(doc.file))]).toEqual([
      ["two"],
      [...Object.keys(unzip(file)), "word/settings.xml"],
    ]);
  });

  it("keeps a Strict file Strict", () => {
    const doc = open(asStrict(docx("one")));
    doc.replace("one", "two");
    doc.run("insertListItem", { blockId: doc.idOf("two"), content: "item", newList: 1 });
    expect(doc.texts).toEqual(["two", "item"]);
    for (const name of Object.keys(unzip(doc.file)))
      expect(partText(doc.file, name)).toBe(partText(asStrict(doc.file), name));
  });

  it("writes odd values back as found, and reports content that it cannot read", () => {
    const doc = open(
      docx(["one", '<w:altChunk r:id="rId9"/>'], { section: '<w:pgMar w:top="1200.75" w:left="1in"/>' }),
    );
    doc.replace("one", "two");
    expect(doc.xml).toContain('w:top="1200.75" w:left="1in"');
    expect(doc.facts.warnings.join()).toContain("altChunk");
  });

  it("stops an archive that inflates too far or understates its size, and opens ZIP64", () => {
    const declaring = (size) => {
      const file = Buffer.from(docx("x".repeat(100_000)));
      file.writeUInt32LE(size, file.lastIndexOf("word/document.xml") - 46 + 24);
      return file;
    };
    expect(refusalOf(declaring(300_000_000))).toMatch(/^LIMIT_EXCEEDED.*inflated/);
    expect(refusalOf(declaring(100))).toMatch(/^UNSUPPORTED_FILE.*larger than the archive says/);
    expect(open(asZip64(docx("one"))).texts).toEqual(["one"]);
  });

  it("reads an archive as other tools pack it", () => {
    const parts = Object.entries(unzip(docx("one")));
    const backslashed = Object.fromEntries(parts.map(([name, bytes]) => [name.replaceAll("/", "\\"), bytes]));
    const withFolders = { "word/": new Uint8Array(), ...Object.fromEntries(parts.toReversed()) };
    for (const file of [
      zipSync(backslashed),
      zipSync(withFolders, { level: 0 }),
      Buffer.concat([docx("one"), Buffer.from("\r\n")]),
    ]) {
      const doc = open(file);
      doc.replace("one", "two");
      expect(doc.texts).toEqual(["two"]);
    }
  });

  it("gives its own id to each change in formatting that is repeated byte for byte", () => {
    const change = '<w:rPrChange w:id="7" w:author="A" w:date="2020-01-01T00:00:00Z"><w:rPr/></w:rPrChange>';
    const bold = (text) => `<w:p><w:r><w:rPr><w:b/>${change}</w:rPr><w:t>${text}</w:t></w:r></w:p>`;
    const doc = open(docx([bold("One"), "Between", bold("Two"), "Between", bold("Three")]));
    expect(doc.run("listChanges").items.map(({ id }) => id)).toEqual(["tc7", "tc8", "tc9"]);
  });

  it("derives the same ids on every opening, and keeps them once written", () => {
    const file = docx(["a", p({ id: "0000000A" }, "b"), p({ id: "0000000A" }, "c"), table([["d", "e"]])]);
    const idsOf = ({ model }) => [
      ...model.blocks.map(({ id }) => id),
      ...model.tables.flatMap(({ id, rows }) => [id, rows[0].id, rows[0].cells[1].id]),
    ];
    const doc = open(file);
    const ids = idsOf(doc);
    expect([new Set(ids).size, ids[1], idsOf(open(file))]).toEqual([8, "0000000A", ids]);
    doc.replace("a", "z");
    expect([idsOf(doc), idsOf(open(doc.file))]).toEqual([ids, ids]);
  });

  it.each([
    ["empty", new Uint8Array()],
    ["cut off", docx("one").subarray(0, 600)],
    ["PDF", Buffer.from("%PDF-1.7")],
    ["encoded once too often", Buffer.from(Buffer.from(docx("one")).toString("base64"))],
    ["no Word document", zip({ "a.txt": "a" })],
  ])("says that a file is %s", (kind, file) =>
    expect(refusalOf(file)).toMatch(new RegExp(`^UNSUPPORTED_FILE.*${kind}`)),
  );

  it("answers damaged archives and XML with typed errors only", () => {
    const random = randomOf(Number(process.env.SEED ?? 1));
    const parts = unzip(readSample());
    const damageBytes = () => {
      const file = readSample();
      for (let i = 0; i < 3; i++)
        file[random.chance(0.7) ? file.length - 1 - random.below(900) : random.below(file.length)] = random.below(256);
      return file;
    };
    const damageXml = () => {
      const name = random.chance(0.5) ? "word/document.xml" : random.pick(Object.keys(parts));
      let xml = Buffer.from(parts[name]).toString();
      for (let i = 0; i < 4; i++) {
        const tag = random.pick([...new Set(xml.match(/(?<=<)[\w:]+/g))]);
        const [whole] = random.pick([...xml.matchAll(new RegExp(`<${tag}( [^>]*)?(/>|>.*?</${tag}>)`, "gs"))]) ?? [""];
        const unwrapped = whole.replace(/^<[^>]*>|<[^>]*>$/g, "");
        xml = xml.replace(whole, () =>
          random.pick([
            "",
            whole + whole,
            unwrapped,
            `<${tag}/>`,
            whole.replace(/"[^"]*"/, random.pick(['"-1"', '"x"', '"99999999999"', '""'])),
          ]),
        );
      }
      return zip({ ...parts, [name]: xml });
    };
    const calls = [
      ["inspect"],
      ["project"],
      ["listChanges"],
      ["checkReferences"],
      ["replaceAll", { oldText: "Customer", newText: "Buyer" }],
      ["editRow", { cells: ["x"] }],
      ["insert", { position: 4, content: "x" }],
      ["acceptAll"],
    ];
    const untyped = [];
    const attempt = (work) => {
      try {
        return work();
      } catch (error) {
        if (!(error instanceof MorphError)) untyped.push(error.stack);
      }
    };
    for (let i = 0; i < Number(process.env.EDITS ?? 6) * 25; i++) {
      const doc = attempt(() => open(i % 3 === 0 ? damageBytes() : damageXml()));
      for (const call of doc ? calls : []) attempt(() => doc.run(...call));
    }
    expect([...new Set(untyped)]).toEqual([]);
  }, 300_000);
});
