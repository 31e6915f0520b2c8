import { describe, expect, it } from "vitest";
import { Position } from "../../../gen/morph/v1/addresses_pb.js";
import { bookmark, hyperlink, p } from "../../support/docx.js";
import type { TestDocument } from "../../support/engine.js";
import { decided } from "../review/support.js";
import { auto, contract } from "./support.js";

const sectionBreak = (width: number) => p({ after: `<w:sectPr><w:pgSz w:w="${width}" w:h="16000"/></w:sectPr>` });
const entry = (name: string, text: string) => p({ style: "TOC1" }, hyperlink(`#${name}`, text));

const agreement = () =>
  contract(
    entry("_Toc1", "Schedule 1 Prices"),
    entry("_Toc2", "Schedule 2 Plans"),
    auto(0, "Sale"),
    sectionBreak(1001),
    p(bookmark("_Toc1", "Schedule 1 Prices")),
    "One.",
    sectionBreak(1002),
    p(bookmark("_Toc2", "Schedule 2 Plans")),
    "Two.",
  );

/** The texts in order, with each section's end as its page width, or `last` for the one that the file came with. */
const layoutOf = ({ xml }: TestDocument) =>
  [...xml.matchAll(/<w:t[ >][^<]*|<w:sectPr.*?<\/w:sectPr>|<w:sectPr\/>/g)].map(([found]) =>
    found.startsWith("<w:t") ? found.replace(/.*>/, "") : (/w:w="(100\d)"/.exec(found)?.[1] ?? "last"),
  );

async function expectResult(document: TestDocument, layout: string[]) {
  expect(layoutOf(decided(document, "accept"))).toEqual(layout);
  expect(layoutOf(decided(document, "reject"))).toEqual(layoutOf(agreement()));
  await document.expectSound();
}

describe("a struck schedule", () => {
  it("takes its section break and its contents entry", async () => {
    const document = agreement();
    expect(document.run("delete", { clause: "Schedule 1" }).trackedChangeIds).toHaveLength(1);
    await expectResult(document, ["Schedule 2 Plans", "Sale", "1001", "Schedule 2 Plans", "Two.", "last"]);
  });

  it("leaves the section before it as the last, with its own layout", async () => {
    const document = agreement();
    document.run("delete", { clause: "Schedule 2" });
    await expectResult(document, ["Schedule 1 Prices", "Sale", "1001", "Schedule 1 Prices", "One.", "1002"]);
  });

  it("leaves a break that also ends the text before it", () => {
    const document = contract(auto(0, "Sale"), "Schedule 1", "One.", sectionBreak(1001), "Schedule 2", "Two.");
    document.run("delete", { clause: "Schedule 1" });
    expect(layoutOf(decided(document, "accept"))).toEqual(["Sale", "1001", "Schedule 2", "Two.", "last"]);
  });
});

it.each([
  ["to the end", { clause: "Schedule 1", anchorClause: "Schedule 2" }],
  ["from the end", { clause: "Schedule 2", anchorClause: "Schedule 1", position: Position.BEFORE }],
])("a schedule that moves %s keeps its section", async (_, request) => {
  const document = agreement();
  document.run("move", request);
  const contents = ["Schedule 1 Prices", "Schedule 2 Plans"];
  await expectResult(document, [
    ...contents,
    "Sale",
    "1001",
    "Schedule 2 Plans",
    "Two.",
    "last",
    "Schedule 1 Prices",
    "One.",
    "1002",
  ]);
});
