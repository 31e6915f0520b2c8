import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { compileFolded } from "../../../src/engine/text/fold.js";
import { compilePattern } from "../../../src/engine/text/patterns.js";
import { Sketches } from "../../../src/engine/text/sketches.js";
import { docx, p } from "../../support/docx.js";
import { open } from "../../support/engine.js";

const sketched = (texts: string[]) => {
  const sketches = new Sketches(0);
  for (const text of texts) sketches.add(text, text);
  return sketches;
};

describe("sketches", () => {
  it("rule out the texts that lack a phrase, in any script", () => {
    const texts = ["The Supplier shall deliver the Goods.", "The Buyer shall pay.", "Поставщик обязан поставить товар"];
    expect(sketched(texts).candidatesFor("SHALL  deliver")).toEqual([texts[0]]);
    expect(sketched(texts).candidatesFor("Обязан поставить")).toEqual([texts[2]]);
    expect(sketched(texts).candidatesFor("pay")).toBeUndefined();
  });

  it("keep a text that is longer than one reading", () => {
    const text = `${"lorem ipsum ".repeat(341)}indemnity${" dolor".repeat(9000)} at last`;
    for (const phrase of ["ipsum indemnity dolor", "dolor at last"])
      expect(sketched([text]).candidatesFor(phrase)).toEqual([text]);
  });

  it("never rule out a text in which a phrase is found", () => {
    const twins = [
      ..."aA bB iİI kK\u212a σςΣ ßẞ 1１ ω\u2126 '’´ -—".split(" ").map((same) => [...same]),
      ["é", "e\u0301", "É"],
      ["fi", "ﬁ"],
      ["tm", "™"],
      ["a", "𝐚"],
      ["한", "한".normalize("NFD")],
      [" ", "\u00a0 ", "\t"],
      ["", "\u00ad", "\u200b", "\u115f"],
      ...[..."cdlmnopr"].map((letter) => [letter]),
    ];
    const pair = fc
      .constantFrom(...twins)
      .chain((same) => fc.tuple(fc.constantFrom(...same), fc.constantFrom(...same)));
    let found = 0;
    const property = fc.property(fc.array(pair, { minLength: 4, maxLength: 8 }), (pairs) => {
      const [text, pattern] = [0, 1].map((side) => pairs.map((each) => each[side]).join(""));
      if (compilePattern({ pattern })(text).length + compileFolded({ pattern })(text).length === 0) return;
      found++;
      expect(sketched([text]).candidatesFor(pattern) ?? [text]).toEqual([text]);
    });
    fc.assert(property, { seed: 20, numRuns: 3000 });
    expect(found).toBeGreaterThan(2000);
  });
});

describe("a search of a document that has been searched often", () => {
  const totalOf = (doc, pattern) => doc.run("query", { pattern }).total;

  it("finds new wording, and not what was struck or only previewed", () => {
    const doc = open(docx(["The Buyer pays within thirty days.", "The Seller delivers promptly."]));
    for (const _ of [1, 2, 3, 4, 5]) expect(totalOf(doc, "thirty days")).toBe(1);
    for (let turn = 0; turn < 120; turn++) {
      const [oldText, newText] = [turn === 0 ? "thirty days" : `term${turn - 1} weeks`, `term${turn} weeks`];
      doc.run("replace", { oldText, newText });
      expect([totalOf(doc, oldText), totalOf(doc, newText)]).toEqual([0, 1]);
    }
  });

  it("finds a phrase across a paragraph mark that is pending deletion", () => {
    const mark = '<w:del w:id="1" w:author="A" w:date="2020-01-01T00:00:00Z"/>';
    const doc = open(docx([p({ mark }, "The Buyer indem"), "nifies the Seller."]));
    for (const _ of [1, 2, 3, 4, 5]) expect(totalOf(doc, "Buyer indemnifies the")).toBe(1);
  });
});
