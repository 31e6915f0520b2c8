import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DifferenceKind } from "../../../gen/morph/v1/compare_pb.js";
import { readSample } from "../../support/corpus.js";
import {
  bookmark,
  docx,
  footnoteRef,
  hyperlink,
  p,
  partText,
  r,
  rewriteParts,
  style,
  table,
  val,
} from "../../support/docx.js";
import { randomlyEdited } from "./random-edits.js";
import { compared } from "./support.js";

/** The same document, in which no paragraph or row has the bytes that it had. */
const respelt = (file) =>
  rewriteParts(file, (xml) => xml.replaceAll("</w:p>", "</w:p\t>").replaceAll("</w:r>", "</w:r >"));

function outcomeOf(first, second, options) {
  const { document, response } = compared(first, second, options);
  return { xml: partText(document.file).replace(/ w:date="[^"]*"/g, ""), notShown: response.notShown };
}

describe("paragraphs and rows that Word saved again", () => {
  const run = (text, props = "") => `<w:r w:rsidR="00A1B2C3">${props}<w:t xml:space="preserve">${text}</w:t></w:r>`;
  const changesTo = (...runs) =>
    compared(docx([p("The Supplier pays."), "End"]), docx([`<w:p>${runs.join("")}</w:p>`, "End"])).response
      .trackedChangeIds.length;

  test("are the same, however their runs are cut", () => {
    expect(
      changesTo(
        run("The Sup"),
        '<w:proofErr w:type="spellStart"/>',
        run("plier "),
        bookmark("_GoBack", ""),
        run("pays."),
      ),
    ).toBe(0);
  });

  test("differ where a cut starts other formatting", () => {
    expect(changesTo(run("The "), run("Supplier", "<w:rPr><w:b/></w:rPr>"), run(" pays."))).toBe(1);
  });
});

describe("paragraphs and rows with the same bytes in both files", () => {
  test("give the redline that they would if they were spelt differently", () => {
    for (const [at, seed] of fc.sample(fc.nat(), { seed: 11, numRuns: 6 }).entries()) {
      const options = [{}, { ignoreFormatting: true }, { ignoreCase: true, ignoreWhitespace: true }][at % 3];
      const file = randomlyEdited(readSample(), seed, 12);
      expect(outcomeOf(readSample(), file, options)).toEqual(outcomeOf(readSample(), respelt(file), options));
    }
  }, 60_000);

  const inBodyAndRow = (paragraph) => [paragraph("in the body"), table([[paragraph("in a row")]]), "End"];
  const changeCount = (...files) => compared(...files).response.trackedChangeIds.length;

  test("differ where a link leads elsewhere", () => {
    const body = inBodyAndRow((text) => p(hyperlink("rId8", text)));
    const [first, second] = ["a", "b"].map((host) => docx(body, { links: { rId8: `https://${host}.example` } }));
    expect(changeCount(first, second)).toBe(2);
  });

  test("differ where a style's id names another style", () => {
    const body = inBodyAndRow((text) => p({ style: "S1" }, text));
    const [first, second] = ["Ours", "Theirs"].map((name) => docx(body, { styles: style("S1", { name }) }));
    expect(changeCount(first, second)).toBe(2);
  });

  test("differ where a style hides their words, though formatting is ignored", () => {
    const body = inBodyAndRow((text) => p(r({ props: val("rStyle", "S1") }, text)));
    const [first, second] = ["", "<w:vanish/>"].map((runProps) =>
      docx(body, { styles: style("S1", { type: "character", runProps }) }),
    );
    const { notShown } = compared(first, second, { ignoreFormatting: true }).response;
    expect(notShown.map(({ before }) => before)).toEqual(["in the body", "in a row"]);
  });

  test("differ where the note that they cite does", () => {
    const body = [p("In the body", footnoteRef(1)), table([[p("In a row", footnoteRef(2))]]), "End"];
    const [first, second] = ["ten", "nine"].map((days) => docx(body, { footnotes: [`${days} days`, `${days} weeks`] }));
    expect(changeCount(first, second)).toBe(2);
  });

  test("bring in no style that only the document's own paragraphs name", () => {
    const first = docx([p({ style: "S1" }, "Same words")], { styles: style("S1", { name: "Ours" }) });
    const second = docx([p("Same words")], { styles: style("S1", { name: "Theirs" }) });
    expect(partText(compared(first, second).document.file, "word/styles.xml")).not.toContain("Theirs");
  });

  test("hide no object that lies between them", () => {
    const rows = table([["One"], ["Two"], ["Three"]]);
    const first = docx([p("A"), p("B"), p("C"), rows, p("D")]);
    const second = rewriteParts(first, (xml) => xml.replace(/B<\/w:t><\/w:r><\/w:p>/, "$&<w:subDoc/>"));
    const { notShown } = compared(first, second).response;
    expect(notShown).toContainEqual(
      expect.objectContaining({ kind: DifferenceKind.PART, description: "Only the second file has this subdocument." }),
    );
  });
});
