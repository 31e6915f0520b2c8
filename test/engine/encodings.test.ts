import { expect, it } from "vitest";
import { basicStyles, docx, partText, unzip, zip } from "../support/docx.js";
import { open } from "../support/engine.js";

const utf16 = (xml) => Buffer.from(xml, "utf16le");
const encoded = (name, encode) => {
  const parts = Object.entries(unzip(docx("Payé in ten days.", { styles: basicStyles, header: "Résumé" })));
  const declared = (bytes) =>
    `<?xml version="1.0" encoding="${name}"?>${Buffer.from(bytes)
      .toString()
      .replace(/^<\?.*?\?>/, "")}`;
  return zip(Object.fromEntries(parts.map(([part, bytes]) => [part, encode(declared(bytes))])));
};

it.each<[string, (xml: string) => Buffer]>([
  ["UTF-16", (xml) => utf16(`\ufeff${xml}`)],
  ["UTF-16", (xml) => utf16(`\ufeff${xml}`).swap16()],
  ["UTF-16LE", utf16],
  ["ISO-8859-1", (xml) => Buffer.from(xml, "latin1")],
])("opens and edits parts in %s, and keeps the untouched ones", (name, encode) => {
  const file = encoded(name, encode);
  const doc = open(file);
  expect(unzip(doc.file)).toEqual(unzip(file));
  doc.replace("ten", "十");
  doc.reopen().replace("days", "日");
  expect(doc.texts).toEqual(["Payé in 十 日.", "Résumé"]);
  expect(partText(doc.file)).toMatch(/^<\?xml version="1.0" encoding="UTF-8"\?>/);
  expect(unzip(doc.file)["word/styles.xml"]).toEqual(unzip(file)["word/styles.xml"]);
});

it("reads UTF-8 that is declared as something else", () => {
  for (const name of ["UTF-16", "windows-1252"])
    expect(open(encoded(name, Buffer.from)).texts[0]).toBe("Payé in ten days.");
});

it("names an encoding that it cannot read", () => {
  expect(() => open(encoded("x-unknown", (xml) => Buffer.from(xml, "latin1"))).texts).toThrow(
    "cannot be read as x-unknown",
  );
});
