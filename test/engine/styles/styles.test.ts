import { describe, expect, it } from "vitest";
import { readStyles } from "../../../src/engine/wml/styles/styles.js";
import { style, val } from "../../support/docx.js";
import { parsedPart } from "../../support/xml.js";

const read = (...styles: string[]) => readStyles(parsedPart("w:styles", styles.join("")));

describe("paragraph styles", () => {
  it("finds the default by its flag, also for an unknown style or one of another type", () => {
    const styles = read(
      style("Normal"),
      style("a0", { name: "Standard", isDefault: true }),
      style("c", { type: "character" }),
    );
    expect([undefined, "missing", "c"].map((id) => styles.paragraphStyle(id).id)).toEqual(["a0", "a0", "a0"]);
  });

  it("does without a styles part, and still knows Word's heading ids", () => {
    const styles = readStyles(undefined);
    expect(styles.paragraphStyle(undefined)).toEqual({ name: "Normal" });
    expect(styles.paragraphStyle("Heading2").headingLevel).toBe(2);
    expect(styles.headingStyle(1)).toBeUndefined();
  });

  it("knows headings by name, by outline level and by inheritance, and never by a defined style's id", () => {
    const styles = read(
      style("style1", { name: "Heading 1" }),
      style("Article", { outlineLevel: 1 }),
      style("Annex", { basedOn: "Article" }),
      style("Contents", { basedOn: "style1", outlineLevel: 9 }),
      style("Heading3", { name: "Body" }),
    );
    const levels = ["style1", "Article", "Annex", "Contents", "Heading3"].map(
      (id) => styles.paragraphStyle(id).headingLevel,
    );
    expect(levels).toEqual([1, 2, 2, undefined, undefined]);
  });

  it("inherits the list, the level and the alignment each on its own", () => {
    const styles = read(
      style("a", { numId: 4, level: 1, props: val("jc", "both") }),
      style("b", { basedOn: "a", level: 2 }),
      style("c", { basedOn: "b", numId: 0 }),
    );
    expect(styles.paragraphStyle("b")).toMatchObject({ numId: "4", level: 2, alignment: "both" });
    expect(styles.paragraphStyle("c").numId).toBe("0");
  });

  it("survives a cycle and a very long chain", () => {
    const chain = Array.from({ length: 20_000 }, (_, index) => style(`s${index + 1}`, { basedOn: `s${index}` }));
    const styles = read(style("s0", { basedOn: "s20000", numId: 3 }), chain.join(""));
    expect(styles.paragraphStyle("s20000").numId).toBe("3");
  });

  it("prefers Word's own heading style for a new heading", () => {
    const styles = read(
      style("Title", { outlineLevel: 0 }),
      style("berschrift1", { name: "heading 1" }),
      style("Sub", { outlineLevel: 1 }),
    );
    expect([1, 2, 3].map((level) => styles.headingStyle(level)?.id)).toEqual(["berschrift1", "Sub", undefined]);
  });
});

describe("finding a style", () => {
  it("takes a name or an id, in any case and spacing, within one type", () => {
    const styles = read(style("berschrift1", { name: "heading 1" }), style("Strong", { type: "character" }));
    for (const asked of ["berschrift1", "Heading 1", "HEADING1"])
      expect(styles.find(asked, "paragraph")?.id).toBe("berschrift1");
    expect(styles.find("Strong", "paragraph")).toBeUndefined();
    expect(styles.names("character")).toEqual(["Strong"]);
  });
});

describe("inherited marks", () => {
  const styles = read(
    style("Loud", { runProps: `<w:b/><w:i/>${val("u", "single")}` }),
    style("Calmer", { basedOn: "Loud", runProps: val("i", "0") + val("u", "none") }),
    style("Strong", { type: "character", runProps: `<w:b/>${val("u", "double")}` }),
  );

  it("lets the nearest style in a chain decide", () => {
    expect(styles.textFormat("Calmer")).toMatchObject({ bold: true, italic: false, underline: false });
  });

  it("cancels bold that both kinds of style turn on, but not underlining", () => {
    expect(styles.textFormat(undefined, "Strong").bold).toBe(true);
    expect(styles.textFormat("Loud", "Strong")).toMatchObject({ bold: false, italic: true, underline: true });
  });

  it("starts from the document's defaults", () => {
    const defaults = "<w:docDefaults><w:rPrDefault><w:rPr><w:i/></w:rPr></w:rPrDefault></w:docDefaults>";
    expect(read(defaults).textFormat(undefined).italic).toBe(true);
  });
});
