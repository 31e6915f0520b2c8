import { describe, expect, it } from "vitest";
import * as kit from "./docx.js";
import { judgeEdit, judgeSame, judgeText } from "./judge.js";

const { cell, del, docx, ins, p, r, table } = kit;

describe("the judge", () => {
  it("finds no fault of schema or structure in a document of every snippet", async () => {
    const file = docx(
      [
        p({ id: "0000000A", style: "Heading1", numId: 1, level: 0, mark: ins() }, kit.bookmark("top", "Title")),
        p("See ", kit.field("REF top", "1"), kit.simpleField("PAGE", "2"), kit.hyperlink("rLink", " here")),
        p(ins("new"), del("old", kit.field("PAGE", "1")), kit.moveFrom("m", "x"), kit.moveTo("m", "x")),
        p(kit.commented(0, "a\tb"), kit.footnoteRef(1), kit.endnoteRef(1), kit.sdt("c"), r(kit.picture())),
        kit.sdt(p("control")),
        table([[cell({ merge: "restart" }, "one"), "two"], kit.row({ props: del() }, cell({ merge: "continue" }), "")]),
        kit.textBox("box"),
      ],
      {
        styles: kit.basicStyles,
        numbering: kit.basicNumbering + kit.num(3, 0, kit.override(0, 7)),
        header: "head",
        footer: "foot",
        footnotes: ["note"],
        endnotes: ["end"],
        comments: ["why"],
        links: { rLink: "https://example.com/?a&b" },
      },
    );
    const [faults, text] = await Promise.all([judgeEdit(docx("plain"), file), judgeText(file)]);
    expect(faults).toEqual([
      expect.stringContaining("does not restore the original"),
      expect.stringMatching(/^untracked/),
    ]);
    expect(text.filter(Boolean).join("|")).toBe("Title|See 12 here|newx|a\tbc|control|one|two|box|end|foot|note|head");
  });

  it("tells a tracked edit from an untracked one", async () => {
    const before = docx("ten days");
    const tracked = docx(p(del("ten"), ins("five"), " days"));
    const direct = docx("five days");
    const answers = await Promise.all([
      judgeEdit(before, tracked, kit.otherAuthor),
      judgeSame(direct, tracked),
      judgeSame(before, tracked, { reject: true }),
      judgeEdit(before, direct),
    ]);
    expect(answers.map((faults) => faults.length)).toEqual([0, 0, 0, 2]);
  });
});
