import { expect, it } from "vitest";
import { ReviewMode } from "../../../gen/morph/v1/content_pb.js";
import {
  abstractNum,
  basicStyles,
  docx,
  fieldChar,
  lvl,
  num,
  p,
  r,
  simpleField,
  style,
  val,
} from "../../support/docx.js";
import { open } from "../../support/engine.js";
import { auto, contract } from "../clauses/support.js";
import { linesOf, settled } from "../edits/support.js";

const listed = (level, styles, ...body) => open(docx(body, { styles, numbering: abstractNum(0, level) + num(1, 0) }));
const inWords = (props = "") => lvl(0, "%1", { format: "ordinalText", props });
const defaults = (language) =>
  `<w:docDefaults><w:rPrDefault><w:rPr>${val("lang", language)}</w:rPr></w:rPrDefault></w:docDefaults>`;

it("takes a label's language from its level, its mark, its style and the defaults, in that order", () => {
  const styles = defaults("de-DE") + style("French", { runProps: val("lang", "fr-FR") });
  const body = [
    auto(0),
    p({ numId: 1, style: "French" }),
    p({ numId: 1, style: "French", mark: val("lang", "es-ES") }),
  ];
  expect(linesOf(listed(inWords(), styles, ...body))).toEqual(["Erste", "Deuxième", "Tercero"]);
  const italian = inWords(`<w:rPr>${val("lang", "it-IT")}</w:rPr>`);
  expect(linesOf(listed(italian, styles, ...body))).toEqual(["Primo", "Secondo", "Terzo"]);
});

it("gives digits and says so where it does not know the words", () => {
  const doc = listed(inWords(), defaults("fi-FI"), auto(0, "Hinta"));
  const blockId = doc.idOf("Hinta");
  expect(doc.run("inspect").blocks[0].numbering).toMatchObject({ label: "1", isUncertain: true });
  for (const read of ["project", "inspect"]) expect(doc.run(read).warnings).toEqual([expect.stringContaining(blockId)]);
});

it("says so of a format that it does not know", () => {
  const doc = listed(lvl(0, "%1", { format: "bahtText" }), basicStyles, auto(0, "A"));
  expect(doc.run("inspect").blocks[0].numbering).toMatchObject({ label: "1", isUncertain: true });
});

it("counts a hidden label, and does not show it", () => {
  expect(linesOf(listed(lvl(0, "%1.", { props: "<w:rPr><w:vanish/></w:rPr>" }), basicStyles, auto(0, "A")))).toEqual([
    "A",
  ]);
  expect(linesOf(contract(p({ numId: 1, mark: "<w:vanish/>" }), auto(0, "B")))).toEqual(["", "2. B"]);
});

const number = (code) => fieldChar("begin") + r(`<w:instrText>${code}</w:instrText>`) + fieldChar("end");
const heading = (level, code) => p({ style: `Heading${level}` }, number(code));

it.each([
  ["AUTONUM", ["1.", "1.", "1.", "2.", "2.", "2.", "1."]],
  ["AUTONUM \\* alphabetic \\s)", ["a)", "a)", "a)", "b)", "b)", "b)", "a)"]],
  ["AUTONUMLGL", ["1.", "1.1.", "1.1.1.", "1.1.2.", "1.2.", "2.", "2.1."]],
  ["AUTONUMLGL \\e", ["1", "1.1", "1.1.1", "1.1.2", "1.2", "2", "2.1"]],
  ["AUTONUMOUT", ["I.", "A.", "1.", "2.", "B.", "II.", "A."]],
])("numbers %s by the headings", (code, labels) => {
  const body = [1, 2, 0, 0, 2, 1, 0].map((level) => (level ? heading(level, code) : p(number(code))));
  expect(linesOf(contract(...body))).toEqual(labels);
});

it("numbers LISTNUM in its own list, or in the one before it", () => {
  const codes = ["", "", "LegalDefault \\l 1 \\s 4", "LegalDefault \\l 2", "OutlineDefault"];
  expect(linesOf(contract(...codes.map((code) => p(simpleField(`LISTNUM ${code}`)))))).toEqual([
    "1)",
    "2)",
    "4.",
    "4.1.",
    "I.",
  ]);
  const restarted = contract(auto(0, "A"), auto(0, "B"), p(number("LISTNUM \\l 1 \\s 0")), auto(0, "C"));
  expect(linesOf(restarted)).toEqual(["1. A", "2. B", "", "1. C"]);
});

it.each([ReviewMode.FINAL, ReviewMode.ORIGINAL, ReviewMode.REDLINE])(
  "shows a field within the text in view %i",
  (reviewMode) => {
    const doc = contract(auto(0, "Fees"), auto(1, "Price. ", number("LISTNUM"), " Pay."), auto(2, "Wait."));
    expect(doc.run("project", { reviewMode }).content).toMatch(/Price\. .*\(a\).* Pay\.[\s\S]*\(b\).* Wait/);
  },
);

it("addresses, adds and strikes clauses that a field numbers", async () => {
  const doc = contract(...["Scope", "Fees", "Term"].map((title) => p(number("AUTONUM"), ` ${title}.`)));
  doc.run("insertListItem", { clause: "2", content: "Tax." });
  doc.run("delete", { clause: "1" });
  doc.run("replace", { clause: "3", newText: "Duration." });
  expect(linesOf(await settled(doc))).toEqual(["1.  Fees.", "2.  Tax.", "3.  Duration."]);
});

it("counts a SEQ that stores no result, among those that do", () => {
  const codes = ["A", "B \\* ROMAN", "A \\c", "A \\h", "a \\* alphabetic", "A \\r 7", "A"];
  const doc = contract(p(simpleField("SEQ A", "1")), ...codes.map((code) => p("No. ", number(`SEQ ${code}`))));
  const shown = doc
    .run("project")
    .content.replace(/<[^>]*>/g, "")
    .trim()
    .split("\n");
  expect(shown).toEqual(["1", "No. 2", "No. I", "No. 2", "No. ", "No. d", "No. 7", "No. 8"]);
});

it.each(["AUTONUM \\* ROMAN", "SEQ Article \\* ROMAN"])("addresses a clause by a word and %s", async (code) => {
  const doc = contract(...["Scope", "Fees", "Term"].map((title) => p("ARTICLE ", number(code), `\t${title}`)));
  doc.run("insertListItem", { clause: "Article II", content: "Tax" });
  doc.run("delete", { clause: "Article I" });
  doc.run("replace", { clause: "Article III", newText: "Duration" });
  const { content } = (await settled(doc)).run("project");
  expect(content.replace(/<[^>]*>|\./g, "")).toBe("ARTICLE I\tFees\nARTICLE II\tTax\nARTICLE III\tDuration\n");
});
