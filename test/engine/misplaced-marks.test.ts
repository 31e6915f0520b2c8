// Other programs put tracked elements where the schema has no place for them. Morph copes or refuses, and never throws.
import { expect, test } from "vitest";
import { MorphError } from "../../src/errors/morph-error.js";
import { docx, footnoteRef, p, rewriteParts, table } from "../support/docx.js";
import { open } from "../support/engine.js";
import { randomOf } from "../support/random.js";

const NAMES = [
  ...["ins", "del", "moveFrom", "moveTo", "cellIns", "cellDel", "cellMerge", "numberingChange", "moveFromRangeStart"],
  ...["moveToRangeEnd", "customXmlInsRangeStart", "customXmlDelRangeEnd"],
  ...["rPr", "pPr", "sectPr", "tblPr", "tblPrEx", "trPr", "tcPr", "tblGrid"].map((name) => `${name}Change`),
];

const file = docx(
  [
    '<w:p><w:pPr><w:numPr><w:numId w:val="0"/></w:numPr><w:rPr><w:b/></w:rPr></w:pPr><w:r><w:rPr><w:i/></w:rPr><w:t>Fees</w:t></w:r></w:p>',
    p("Pay within ten days.", footnoteRef(1)),
    table([
      ["Hosting", "100"],
      ["Support", "50"],
    ]),
    '<w:sdt><w:sdtPr><w:id w:val="1"/></w:sdtPr><w:sdtContent><w:p><w:hyperlink w:anchor="a"><w:r><w:t>End</w:t></w:r></w:hyperlink></w:p></w:sdtContent></w:sdt>',
  ],
  { footnotes: ["Calendar ones."] },
);

const CALLS: [string, object][] = [
  ["listChanges", {}],
  ["project", { reviewMode: "original" }],
  ["getReview", {}],
  ["checkReferences", {}],
  ["export", { changes: "accept", scrub: true }],
  ["compare", { file }],
  ["audit", { file }],
  ["replaceAll", { search: "s", replace: "z" }],
  ["acceptAll", {}],
  ["rejectAll", {}],
];

/** The file with one tracked element after a random tag of the body or the notes: empty, or with some content. */
function misplace(random: ReturnType<typeof randomOf>) {
  const [name, part] = [random.pick(NAMES), random.pick(["document", "document", "document", "footnotes"])];
  const content = random.pick([
    "",
    "",
    "<w:r><w:t>stray</w:t></w:r>",
    p("stray"),
    `<w:${name.replace("Change", "")}/>`,
  ]);
  const holders = random.pick([[], [], ["trPr"], ["tcPr"], ["pPr", "rPr"], ["pPr", "numPr"]]);
  const markup = holders.reduceRight(
    (inner, holder) => `<w:${holder}>${inner}</w:${holder}>`,
    `<w:${name} w:id="900" w:author="X">${content}</w:${name}>`,
  );
  let place = "";
  const changed = rewriteParts(file, (xml, partName) => {
    if (partName !== `word/${part}.xml`) return xml;
    const tag = random.pick([...xml.matchAll(/<\/?w:[^>]*>/g)].slice(0, -1));
    const at = tag.index + tag[0].length;
    place = `${markup} after ${tag[0].slice(0, 30)} in ${part}`;
    return xml.slice(0, at) + markup + xml.slice(at);
  });
  return { changed, place };
}

test("a tracked element in the wrong place never makes a call throw", () => {
  const random = randomOf(Number(process.env.SEED ?? 1));
  const thrown = new Map<string, string>();
  let answered = 0;
  for (let round = 0; round < Number(process.env.ROUNDS ?? 40); round++) {
    const { changed, place } = misplace(random);
    for (const [name, request] of CALLS) {
      try {
        open(changed).run(name, request);
        answered++;
      } catch (error) {
        if (!(error instanceof MorphError) || error.retryable)
          thrown.set(error.stack.split("\n").slice(0, 3).join(), `${name}: ${place}`);
      }
    }
  }
  expect([...thrown]).toEqual([]);
  expect(answered).toBeGreaterThan(300);
});

test.each([
  ["the body", (mark) => [p("One"), mark, p("Two")]],
  ["a run", (mark) => [`<w:p><w:r>${mark}<w:t>One</w:t></w:r></w:p>`, p("Two")]],
])("the mark of a paragraph, row or cell that strays into %s decides nothing", (_, bodyWith) => {
  const struck = '<w:del w:id="900" w:author="X"/>';
  for (const mark of [
    `<w:pPr><w:rPr>${struck}</w:rPr></w:pPr>`,
    `<w:trPr>${struck}</w:trPr>`,
    `<w:tcPr>${struck}</w:tcPr>`,
  ]) {
    const document = open(docx(bodyWith(mark).join("")));
    document.run("acceptAll");
    expect([document.texts, document.xml.includes("<w:del ")]).toEqual([["One", "Two"], false]);
  }
});
