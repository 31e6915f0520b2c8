import { describe, expect, it } from "vitest";
import * as kit from "./docx.js";

const { cell, docx, p, table } = kit;

describe("the document builder", () => {
  it("gives a table a grid that counts spans and leaves out nested tables", () => {
    const built = table([[cell({ span: 2 }, "wide"), cell(table([["a", "b", "c", "d"]]), p())]]);
    expect(built.split("</w:tblGrid>")[0]?.match(/<w:gridCol/g)).toHaveLength(3);
  });

  it("escapes text once, and takes text that only looks like a tag as text", () => {
    expect(kit.partText(docx("<b> & c"))).toContain("<w:t>&lt;b&gt; &amp; c</w:t>");
  });
});
