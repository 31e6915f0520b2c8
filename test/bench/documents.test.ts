import { describe, expect, it } from "vitest";
import * as documents from "../../bench/documents.js";
import { partText } from "../support/docx.js";

describe("the benchmark's documents", () => {
  it.each(Object.entries(documents))("%s has each of its phrases once, and is the same on every run", (_, build) => {
    const { docx, phrases } = build(2);
    const text = partText(docx).replace(/<[^>]*>/g, "");
    expect(phrases.length).toBeGreaterThan(1);
    expect(text.match(/within \d+ days/g)).toEqual([...new Set(phrases)]);
    expect(Buffer.compare(build(2).docx, docx)).toBe(0);
  });

  it("makes 75 pages about 750 KB of XML in 1,200 paragraphs, and 110 KB as a file", () => {
    const { docx } = documents.contract(75);
    const xml = partText(docx);
    expect(docx.length / 110_000).toBeCloseTo(1, 1);
    expect(xml.length / 750_000).toBeCloseTo(1, 1);
    expect(xml.split("</w:p>").length / 1200).toBeCloseTo(1, 0);
  });
});
