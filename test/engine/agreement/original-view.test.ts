import { describe, expect, it } from "vitest";
import { ReviewMode } from "../../../gen/morph/v1/content_pb.js";
import { basicNumbering, del, docx, ins, p, row, stamp, style, table, val } from "../../support/docx.js";
import { open } from "../../support/engine.js";
import { auto, contract } from "../clauses/support.js";
import { awkwardContract } from "../edits/awkward-contract.js";
import { editAtRandom, expectOriginalAsRejected } from "./original.js";
import { viewOf } from "./support.js";

describe("the original view", () => {
  it("gives no number to a paragraph whose numbering is a pending insertion", () => {
    const numbering = `<w:numPr>${val("ilvl", 0)}${val("numId", 1)}${ins()}</w:numPr>`;
    const doc = contract(auto(0, "First"), p({ props: numbering }, "Was plain"), auto(0, "Second"));
    expect(viewOf(doc, ReviewMode.ORIGINAL).map(({ label }) => label)).toEqual(["1.", "", "2."]);
    expectOriginalAsRejected(doc);
  });

  it("leaves out an inserted row whose paragraph mark is not tracked, for references too", () => {
    const withMark = (mark) => {
      const audit = row({ props: ins() }, p({ numId: 1, level: 0, mark }, ins("Audit")));
      return contract(table([[auto(0, "Fees")], audit, [auto(0, "Term")]]), "See clause 2.");
    };
    for (const mark of [undefined, ins()]) expect(withMark(mark).run("checkReferences").drifted).toHaveLength(1);
    const doc = withMark(undefined);
    expectOriginalAsRejected(doc);
    doc.run("fixReferences");
    expect(doc.texts.at(-1)).toBe("See clause 3.");
  });

  it("keeps the properties of text whose inserted mark stands before a table", () => {
    const numbered = p({ numId: 1, level: 0, mark: ins() }, "Fees");
    const doc = contract(numbered, p({ mark: ins() }, ins("New")), table([["Cell"]]), "End");
    expect(viewOf(doc, ReviewMode.ORIGINAL)[0].label).toBe("1.");
    expectOriginalAsRejected(doc);
  });

  it("keeps a struck table between the paragraphs that its deletion joins, also page by page", () => {
    const struck = table([row({ props: del() }, p({ mark: del() }, del("Cell")))]);
    const doc = contract(p({ mark: del() }, "Before"), struck, "After", "End");
    expectOriginalAsRejected(doc);
    const words = [];
    let cursor = "";
    do {
      const page = doc.run("project", { reviewMode: ReviewMode.ORIGINAL, maxChars: 1, cursor });
      words.push(...page.content.match(/Before|Cell|After|End/g));
      cursor = page.nextCursor;
    } while (cursor && words.length < 9);
    expect(words).toEqual(["Before", "Cell", "After", "End"]);
  });

  it("reads styles with their own pending changes rejected", () => {
    const props = `<w:pPrChange ${stamp()}><w:pPr/></w:pPrChange>`;
    const runProps = `<w:b/><w:rPrChange ${stamp()}><w:rPr/></w:rPrChange>`;
    const styles = style("Clause", { numId: 1, props, runProps });
    const doc = open(
      docx([p({ style: "Clause" }, "Was plain"), auto(0, "Fees")], { styles, numbering: basicNumbering }),
    );
    const shown = (mode) => viewOf(doc, mode).map(({ label, spans }) => `${label} ${spans[0].marks.length}`);
    expect(shown(ReviewMode.FINAL)).toEqual(["1. 1", "2. 0"]);
    expect(shown(ReviewMode.ORIGINAL)).toEqual([" 0", "1. 0"]);
    expectOriginalAsRejected(doc);
  });

  it.each(Array.from({ length: 16 }, (_, seed) => seed + 1))(
    "equals the final view after rejecting random edits by two authors, with seed %i",
    (seed) => {
      const doc = open(awkwardContract);
      expect(editAtRandom(doc, seed * 7919, 14).length).toBeGreaterThan(3);
      expectOriginalAsRejected(doc);
    },
  );
});
