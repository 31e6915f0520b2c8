import { expect, it } from "vitest";
import { basicNumbering, docx, p, stamp } from "../../support/docx.js";
import { open, ourAuthor } from "../../support/engine.js";
import { auto } from "../clauses/support.js";
import { decided } from "../review/support.js";

const size = (width: number) => `<w:pgSz w:w="${width}" w:h="16000"/>`;
const widthsOf = ({ xml }) => [...xml.matchAll(/<w:pgSz w:w="(\d+)"/g)].map(([, width]) => Number(width));
const authorOf = ({ xml }) => /<w:sectPrChange [^>]*w:author="([^"]*)"/.exec(xml)?.[1];

function deleteLastSection(record = "") {
  const body = [auto(0, "Sale"), p({ after: `<w:sectPr>${size(1001)}</w:sectPr>` }), "Schedule 1 Prices", "One."];
  const doc = open(docx(body, { numbering: basicNumbering, section: size(1002) + record }));
  return { doc, warnings: doc.run("delete", { clause: "Schedule 1" }).warnings };
}

it("records a change to the last section as it does any other change of properties", () => {
  const { doc } = deleteLastSection();
  expect(authorOf(doc)).toBe(ourAuthor);
  expect(widthsOf(decided(doc, "accept"))).toEqual([1001]);
  expect(widthsOf(decided(doc, "reject"))).toEqual([1001, 1002]);
});

it("keeps another author's pending change to the last section, as it does any other", () => {
  const { doc, warnings } = deleteLastSection(
    `<w:sectPrChange ${stamp()}><w:sectPr>${size(1003)}</w:sectPr></w:sectPrChange>`,
  );
  expect(authorOf(doc)).toBe("Other counsel");
  expect(warnings).toEqual([expect.stringContaining("An empty last section stays")]);
  expect(widthsOf(decided(doc, "accept"))).toEqual([1001, 1002]);
  expect(widthsOf(decided(doc, "reject"))).toEqual([1001, 1003]);
});
