import { describe, expect, it } from "vitest";
import { Position } from "../../../gen/morph/v1/addresses_pb.js";
import { ReviewMode } from "../../../gen/morph/v1/content_pb.js";
import { InspectDetail } from "../../../gen/morph/v1/inspect_pb.js";
import { docx, p, r, style } from "../../support/docx.js";
import { open } from "../../support/engine.js";
import { viewOf } from "./support.js";

const styles = style("Normal", { isDefault: true }) + style("Heading2", { name: "heading 2", outlineLevel: 1 });

/** Whether `project`, the outline and `insert` each take the first paragraph for a title. */
function verdictsOn(first: string) {
  const doc = open(docx([first, "The Customer pays each invoice within thirty days."], { styles }));
  const blockId = doc.model.blocks[0].id;
  const project = viewOf(doc, ReviewMode.FINAL)[0].headingLevel > 0;
  const outline = doc
    .run("inspect", { detail: InspectDetail.OUTLINE })
    .outline.some(({ nodeId }) => nodeId === blockId);
  doc.run("insert", { blockId, position: Position.AFTER, content: "New words." });
  const isCopied = doc.model.blocks[1].last.styleId || viewOf(doc, ReviewMode.FINAL)[1].spans[0].marks.length > 0;
  return { project, outline, insert: !isCopied };
}

describe("a paragraph in a heading style", () => {
  it.each([
    ["Fees. Payment terms", true],
    ["Fees: how and when they are paid", true],
    [`Fees${" and charges".repeat(9)}`, true],
    [`Fees${" and charges".repeat(11)}`, false],
    ["The Customer shall pay the Fees.", false],
    ["pay the Fees; and", false],
  ])("that reads %s is a title to every operation or to none: %s", (text, isTitle) => {
    expect(verdictsOn(p({ style: "Heading2" }, text))).toEqual({ project: isTitle, outline: isTitle, insert: isTitle });
  });
});

describe("a bold line with no style", () => {
  it.each([
    ["Fees. Payment terms", true],
    [`Fees${" and charges".repeat(6)}`, true],
    ["No refunds are given.", false],
  ])("that reads %s is a title to both the outline and insert, or to neither: %s", (text, isTitle) => {
    expect(verdictsOn(p(r({ bold: true }, text)))).toMatchObject({ outline: isTitle, insert: isTitle });
  });
});
