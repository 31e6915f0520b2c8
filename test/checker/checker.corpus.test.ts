import { describe, expect, it } from "vitest";
import { corpusNames, readCorpus } from "../support/corpus.js";
import { readingOf, redlineFaults } from "./index.js";

type Lines = string[];
const withoutFormatting = (lines: Lines) => lines.map((line) => line.replace(/‹.*?›|(?<=¶).*/g, ""));
const onlyText = (lines: Lines) => [
  withoutFormatting(lines)
    .join("")
    .replace(/¶|\[.*?]/g, ""),
];

/** Where an expected file is not what Word gives: a change to both readings that leaves out just that. */
const ALLOWANCES: Record<string, (lines: Lines) => Lines> = {
  // It drops the body's last mark.
  "RP038 Rejected": (lines) => lines.filter((line) => !line.startsWith("¶")),
  // It drops the code that a partly deleted field leaves behind.
  "RP043 Accepted": (lines) => lines.map((line) => line.replace(/‹›\\\*MERGEFORMAT‹.*?›/, "")),
  // It gives the last mark the properties of the deleted one before it.
  "RP045 Accepted": withoutFormatting,
  // It keeps a note with no reference and no paragraph.
  "RP050 Accepted": (lines) => lines.filter((line) => !/^\[\/?w:footnote/.test(line)),
  // It joins paragraphs under the properties of the first, and moves text that loses its mark before a table.
  "RP051 Accepted": onlyText,
  "RP051 Rejected": onlyText,
};

describe.each(corpusNames("revisions").filter((name) => !/Accepted|Rejected/.test(name)))("%s", (name) => {
  it.each([
    ["accept", "Accepted"],
    ["reject", "Rejected"],
  ] as const)("gives the expected file on %s", (verdict, suffix) => {
    const allowing = ALLOWANCES[`${name.match(/RP\d+/)} ${suffix}`] ?? ((lines) => lines);
    const expected = readingOf(readCorpus(name.replace(".docx", `-${suffix}.docx`)));
    // Some expected files have lost the properties of the last section.
    const hasLastSection = expected.some((line) => line.startsWith("§"));
    const actual = readingOf(readCorpus(name), { verdict }).filter((line) => hasLastSection || !line.startsWith("§"));
    expect(allowing(actual)).toEqual(allowing(expected));
  });
});

it.each(corpusNames("contracts", "variety"))("%s is a sound redline of itself", (name) => {
  expect(redlineFaults(readCorpus(name), readCorpus(name), "Nobody")).toEqual([]);
});
