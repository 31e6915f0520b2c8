import { expect, it } from "vitest";
import { docx, footnoteRef, p, sdt, table, textBox } from "../../support/docx.js";
import { open } from "../../support/engine.js";
import { settled } from "./support.js";

it("replaces in every story but the excluded blocks, and never in its own new text", async () => {
  const body = [
    "“Vendor” means us.",
    p("Vendor, Vendors", footnoteRef(1), textBox("Vendor")),
    table([["Vendor"]]),
    p(),
  ];
  const doc = open(docx(body, { header: "Vendor", footer: "Vendor", footnotes: ["Vendor"] }));
  const request = { oldText: "Vendor", newText: "Main Vendor", wholeWord: true, excludeBlockIds: [doc.idOf("means")] };
  const { matches, excluded, replaced } = doc.run("replaceAll", request);
  expect([matches.length, excluded.length, replaced]).toEqual([7, 1, 6]);
  expect(doc.texts.filter((text) => text !== "Main Vendor")).toEqual([
    "“Vendor” means us.",
    "Main Vendor, Vendors",
    "",
  ]);
  await settled(doc);
});

it("changes nothing if one match cannot be replaced", () => {
  const doc = open(docx(["Vendor", p(sdt({ props: '<w:lock w:val="contentLocked"/>' }, "Vendor"))]));
  expect(doc.failure("replaceAll", { oldText: "Vendor", newText: "Seller" }).code).toBe("CAPABILITY_UNAVAILABLE");
  expect(doc.run("listChanges").items).toEqual([]);
});

it.each(["Certificate", "the Certificate", "Certi\u00adficate"])(
  "finds %s behind soft hyphens, ligatures and zero-width characters",
  async (oldText) => {
    const copies = ["Certificate", "Cer\u00adtificate", "Certiﬁcate", "Certifi\u200bcate", "Cert\u2060ificate"];
    const doc = open(docx(copies.map((copy) => `See the ${copy}.`)));
    doc.run("replaceAll", { oldText, newText: oldText.startsWith("the") ? "the Deed" : "Deed" });
    expect((await settled(doc)).texts).toEqual(copies.map(() => "See the Deed."));
  },
);

it("does not take a soft hyphen for the edge of a word", () => {
  const doc = open(docx(["The Sub\u00adcontractor", "The contractor"]));
  doc.run("replaceAll", { oldText: "contractor", newText: "vendor", wholeWord: true });
  expect(doc.texts).toEqual(["The Sub\u00adcontractor", "The vendor"]);
});

it("says where a name was left in capitals, and how to change it there", () => {
  const file = docx(['"ESCROW AGENT" means the bank.', "The Escrow Agent pays.", "ESCROW AGENT'S FEES"]);
  const warningsOf = (request) =>
    open(file).run("replaceAll", { newText: "Paying Agent", ...request }).receipt.warnings;
  const [definition, heading] = ["means", "FEES"].map((words) => open(file).idOf(words));
  expect(warningsOf({ oldText: "Escrow Agent", excludeBlockIds: [heading] })).toEqual([
    `"ESCROW AGENT", in capitals, was left as it is in ${definition}. To change that too, call /replace-all with it and "PAYING AGENT".`,
  ]);
  expect(warningsOf({ oldText: "Escrow Agent", caseSensitive: false })).toEqual([]);
  expect(warningsOf({ oldText: "ESCROW AGENT" })).toEqual([]);
});
