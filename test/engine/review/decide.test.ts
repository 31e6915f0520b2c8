import { describe, expect, test } from "vitest";
import { Decision, DecisionScope } from "../../../gen/morph/v1/review_pb.js";
import {
  bookmark,
  cell,
  commented,
  del,
  docx,
  field,
  fieldChar,
  footnoteRef,
  hyperlink,
  ins,
  moveFrom,
  moveTo,
  p,
  partText,
  picture,
  r,
  row,
  sdt,
  stamp,
  table,
  textBox,
  unzip,
  val,
} from "../../support/docx.js";
import { open } from "../../support/engine.js";
import { changeIds, decided, revisionTags, summaryOf } from "./support.js";

const [buyer, seller] = [{ author: "Buyer" }, { author: "Seller" }];
const resolved = (verdict: "accept" | "reject", ...file: Parameters<typeof docx>) =>
  decided(open(docx(...file)), verdict);
const idsOf = (document) => document.model.blocks.map(({ id }) => id);

describe("choosing what to decide", () => {
  const redline = () => open(docx(p("Pay ", del(buyer, "ten"), ins(buyer, "five"), " in ", ins(seller, "cash"))));

  test("by id leaves the other changes and their ids alone", () => {
    const document = redline();
    const [first, second] = changeIds(document);
    const receipt = document.run("decide", { decision: Decision.REJECT, id: first });
    expect(receipt).toMatchObject({
      trackedChangeIds: [first],
      redline: [{ redline: 'Pay ten in <span data-author="Seller"><ins>cash</ins></span>' }],
    });
    expect(changeIds(document.reopen())).toEqual([second]);
  });

  test("by author, or all", () => {
    const document = redline();
    expect(document.run("acceptAll", { author: "Buyer" }).affectedCount).toBe(1);
    document.run("decide", { decision: Decision.REJECT, target: { kind: DecisionScope.ALL } });
    expect(document.texts).toEqual(["Pay five in "]);
  });

  test("an unknown id is skipped in a list and an error alone, and changes nothing", () => {
    const document = redline();
    expect(document.run("acceptById", { ids: ["tc9"] })).toMatchObject({ affectedCount: 0, skippedIds: ["tc9"] });
    expect(document.failure("decide", { decision: Decision.ACCEPT, id: "tc9" }).code).toBe("TARGET_NOT_FOUND");
    expect(document.failure("decide", { decision: Decision.ACCEPT, author: "Nobody" }).message).toContain("Seller");
    expect(document.failure("decide", { decision: Decision.ACCEPT }).code).toBe("VALIDATION");
    expect(document.file).toBe(document.original);
  });

  test("a change that goes with rejected text is reported", () => {
    const document = open(docx(p("A", ins(buyer, "B", del(seller, "C")))));
    const [first, second] = changeIds(document);
    expect(document.run("rejectById", { ids: [first] }).warnings[0]).toContain(second);
  });

  test("every story and definition is covered, though ids repeat between them", () => {
    const restyled = `<w:rPr><w:b/><w:rPrChange ${stamp({ id: 1 })}><w:rPr><w:i/></w:rPr></w:rPrChange></w:rPr>`;
    const added = (text: string) => p("Kept ", ins({ id: 1 }, text));
    const document = open(
      docx([added("body"), p(commented(0, "x"), footnoteRef(1), textBox(added("box")))], {
        header: added("header"),
        footnotes: [added("note")],
        comments: [added("comment")],
        styles: `<w:style w:type="paragraph" w:styleId="Quote">${restyled}</w:style>`,
        numbering: `<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0">${restyled}</w:lvl></w:abstractNum>`,
      }),
    );
    const ids = changeIds(document);
    expect(new Set(ids).size).toBe(7);
    expect(revisionTags(decided(document, "accept").file)).toEqual([]);
    for (const [done, id] of ids.entries()) {
      document.run("rejectById", { ids: [id] });
      expect(changeIds(document.reopen())).toEqual(ids.slice(done + 1));
    }
    expect(revisionTags(document.file)).toEqual([]);
    expect(document.xml).not.toContain(">box<");
    expect(partText(document.file, "word/styles.xml")).toContain("<w:rPr><w:i/></w:rPr>");
  });
});

describe("paragraph marks", () => {
  test("a deleted clause leaves no empty line, unless its mark is untracked", () => {
    expect(resolved("accept", ["One", p({ mark: del() }, del("Two")), "Three"]).texts).toEqual(["One", "Three"]);
    expect(resolved("accept", ["One", p(del("Two")), "Three"]).texts).toEqual(["One", "", "Three"]);
  });

  test.each([
    ["accept", del],
    ["reject", ins],
  ] as const)("to %s merges a chain, with the first id and the last properties", (verdict, mark) => {
    const merged = resolved(verdict, [
      p({ id: "0000000A", style: "First", mark: mark() }, "Alpha "),
      p({ mark: mark() }, "Beta "),
      p({ style: "Last" }, "Gamma"),
    ]);
    expect(merged.model.blocks).toMatchObject([
      { id: "0000000A", text: "Alpha Beta Gamma", last: { styleId: "Last" } },
    ]);
  });

  test("rejecting a split or an append restores the ids, also of an empty paragraph", () => {
    const document = open(docx([p({ id: "0000000A" }, "One two"), p({ id: "0000000B" })]));
    document.replace("One two", "One\n\ntwo\n\nthree");
    document.run("replace", { blockId: "0000000B", newText: "Four\n\nFive" });
    expect(idsOf(document)).toHaveLength(5);
    expect(idsOf(decided(document, "reject"))).toEqual(["0000000A", "0000000B"]);
  });

  test("the last mark of a cell stays, also after a nested table", () => {
    const gone = () => p({ mark: del() }, del("Gone"));
    const document = resolved("accept", [table([row(cell(gone()), cell(table([["Inner"]]), gone()))]), "End"]);
    expect(document.texts).toEqual(["", "Inner", "", "End"]);
  });

  test("text before a table keeps its mark, and an emptied paragraph there goes", () => {
    expect(resolved("accept", [p({ mark: del() }, "Kept"), table([["Cell"]]), "End"]).texts).toEqual([
      "Kept",
      "Cell",
      "End",
    ]);
    const rejected = resolved("reject", [p({ mark: ins() }, commented(0, ins("New"))), table([["Cell"]]), "End"], {
      comments: ["Why"],
    });
    expect(rejected.texts).toEqual(["Cell", "End"]);
  });

  test("text before a table takes no properties from an emptied paragraph between them", () => {
    const [centred, right] = ["center", "right"].map((value) => val("jc", value));
    const body = [p({ mark: del(), props: centred }, "Kept"), p({ mark: del(), props: right }, del("Gone"))];
    const { xml } = resolved("accept", [...body, table([["Cell"]]), "End"]);
    expect(xml.match(/<w:jc [^>]*>/g)).toEqual([centred]);
  });

  test("rejecting old properties leaves the mark's own revision and the section alone", () => {
    const record = `<w:sectPr/><w:pPrChange ${stamp(seller)}><w:pPr>${val("jc", "left")}</w:pPr></w:pPrChange>`;
    const document = open(docx([p({ props: val("jc", "center"), mark: ins(buyer), after: record }, "A"), "B"]));
    document.run("rejectAll", seller);
    expect(document.xml).toMatch(/<w:pPr><w:jc w:val="left"\/><w:rPr><w:ins [^>]*\/><\/w:rPr><w:sectPr\/><\/w:pPr>/);
  });
});

describe("moves", () => {
  const moved = (name: "moveFrom" | "moveTo", first: (text: string) => string = (text) => text) =>
    `<w:${name}RangeStart ${stamp({ id: name.length })} w:name="m"/>` +
    p({ mark: `<w:${name} ${stamp()}/>` }, first(`<w:${name} ${stamp()}>${r("Notices")}</w:${name}>`)) +
    p({ mark: `<w:${name} ${stamp()}/>` }, `<w:${name} ${stamp()}>${r("By post")}</w:${name}>`) +
    `<w:${name}RangeEnd w:id="${name.length}"/>`;
  const file = () => {
    const source = moved("moveFrom", (text) => commented(0, bookmark("Notices", text)));
    return docx(p("Start") + source + p("Middle") + moved("moveTo") + p("End"), { comments: ["Why here?"] });
  };

  test("both halves resolve together, with their marks and range markers", () => {
    const document = open(file());
    const [id, ...others] = changeIds(document);
    const [accepted, rejected] = [decided(document, "accept", id), decided(document, "reject", id)];
    expect(accepted.texts).toEqual(["Start", "Middle", "Notices", "By post", "End"]);
    expect(rejected.texts).toEqual(["Start", "Notices", "By post", "Middle", "End"]);
    expect([...others, ...revisionTags(accepted.file), ...revisionTags(rejected.file)]).toEqual([]);
  });

  test("bookmarks and comments follow the text", () => {
    expect(decided(open(file()), "accept").xml).toMatch(
      /Middle.*commentRangeStart.*bookmarkStart.*>Notices<.*bookmarkEnd.*commentRangeEnd.*commentReference.*By post/,
    );
  });

  test("a bookmark around a field stays around it, where an update cannot destroy it", () => {
    const half = (name: "moveFrom" | "moveTo", around = (xml: string) => xml) =>
      `<w:${name}RangeStart ${stamp({ id: name.length })} w:name="m"/>` +
      p({ mark: `<w:${name} ${stamp()}/>` }, around(`<w:${name} ${stamp()}>${field("SEQ Table", "1")}</w:${name}>`)) +
      `<w:${name}RangeEnd w:id="${name.length}"/>`;
    const body = half("moveFrom", (xml) => bookmark("Number", xml)) + p("Middle") + half("moveTo") + p("End");
    expect(resolved("accept", body).xml).toMatch(/Middle.*bookmarkStart.*"begin".*"end".*bookmarkEnd/);
  });

  test("another move keeps its name and markers", () => {
    const document = open(
      docx([p(moveFrom("a", "A"), "x", moveFrom("b", "B")), p(moveTo("b", "B"), "y", moveTo("a", "A"))]),
    );
    document.run("acceptById", { ids: changeIds(document).slice(0, 1) });
    expect(document.xml.match(/w:name="\w"|RangeEnd/g)).toEqual(['w:name="b"', "RangeEnd", 'w:name="b"', "RangeEnd"]);
  });
});

describe("tables", () => {
  const grid = (document) =>
    [...document.xml.split("<w:tblGridChange")[0].matchAll(/gridCol w:w="(\d+)"/g)].map(([, width]) => Number(width));

  test("rows come and go whole, and so does a table left with none", () => {
    const rows = () => [row({ props: ins() }, p(ins("New"))), row({ props: del() }, p(del("Old")))];
    expect(resolved("accept", [table(rows()), "End"]).texts).toEqual(["New", "End"]);
    expect(resolved("reject", [table(rows()), "End"]).texts).toEqual(["Old", "End"]);
    expect(resolved("reject", [sdt(table(rows().slice(0, 1))), "End"]).xml).not.toMatch(/w:tbl|w:sdt/);
  });

  test("a vertical merge and its text survive the row that started it", () => {
    const rows = [
      row({ props: del() }, cell({ merge: "restart" }, "Fees"), p(del("Old"))),
      row(cell({ merge: "continue" }), "Kept"),
    ];
    const { model } = resolved("accept", [table(rows), "End"]);
    expect(model.blocks.map(({ text, cell }) => [text, cell?.merge])).toEqual([
      ["Fees", "restart"],
      ["Kept", undefined],
      ["End", undefined],
    ]);
  });

  test("the grid agrees with the cells whichever of two column changes is decided first", () => {
    const added = (by, width: number) =>
      cell({ props: `<w:tcW w:w="${width}" w:type="dxa"/><w:cellIns ${stamp(by)}/>` }, p(ins(by, by.author)));
    const old =
      '<w:tblGridChange w:id="9"><w:tblGrid><w:gridCol w:w="1000"/></w:tblGrid></w:tblGridChange></w:tblGrid>';
    const body = table([row(added(buyer, 2000), "Old", added(seller, 3000))], { widths: [2000, 1000, 3000] });
    const document = open(docx([body.replace("</w:tblGrid>", old), "End"]));
    const [first, second] = changeIds(document);
    expect(grid(decided(document, "accept"))).toEqual([2000, 1000, 3000]);
    expect(grid(decided(document, "reject"))).toEqual([1000]);
    expect(grid(decided(document, "reject", first))).toEqual([1000, 3000]);
    expect(grid(decided(decided(document, "accept", first), "reject", second))).toEqual([2000, 1000]);
  });
});

describe("what depends on text that goes", () => {
  test("a deleted control leaves its content, and a rejected deletion its identity", () => {
    const range = (id: number) => [
      `<w:customXmlDelRangeStart ${stamp({ id })}/>`,
      `<w:customXmlDelRangeEnd w:id="${id}"/>`,
    ];
    const [[open1, close1], [open2, close2]] = [range(1), range(2)];
    const document = open(docx(p(open1, sdt(close1, "Name", open2), close2)));
    expect(changeIds(document)).toHaveLength(1);
    expect(decided(document, "accept").xml).toMatch(/<w:p [^>]*><w:r><w:t>Name<\/w:t><\/w:r><\/w:p>/);
    expect(decided(document, "reject").xml).toMatch(/<w:p [^>]*><w:sdt>.*<w:sdtContent><w:r><w:t>Name/);
  });

  test("a bookmark goes with its heading, and the stranded reference is reported", () => {
    const document = open(
      docx([p({ mark: del() }, bookmark("_Ref1", del("Fees"))), p("See ", field("REF _Ref1 \\r", "1"))]),
    );
    expect(document.run("acceptAll").warnings[0]).toContain("_Ref1");
    expect(document.xml).not.toContain("bookmark");
  });

  test("markers stay paired when only one end lay in what goes", () => {
    const [start, end] = ['<w:bookmarkStart w:id="1" w:name="Terms"/>', '<w:bookmarkEnd w:id="1"/>'];
    const inRow = resolved("accept", [table([row({ props: del() }, p(start, del("Old")))]), "Kept", end, "End"]);
    expect(inRow.xml).toMatch(/bookmarkStart.*Kept.*bookmarkEnd.*End/);
    expect(resolved("accept", p(del("Old", start), "Kept", end)).xml).toMatch(/bookmarkStart.*Kept.*bookmarkEnd/);
  });

  test("a field that spans paragraphs stays balanced, and a half-deleted one becomes its result", () => {
    const code = r("<w:instrText>DATE</w:instrText>");
    const whole = open(
      docx([p(del(fieldChar("begin"), code, fieldChar("separate")), "A"), p("B", del(fieldChar("end")))]),
    );
    expect(changeIds(whole)).toHaveLength(1);
    expect(decided(whole, "reject").xml.match(/fldChar |<w:instrText/g)).toHaveLength(4);
    const half = resolved("accept", [
      p(del(fieldChar("begin")), code, fieldChar("separate"), "A"),
      p("B", fieldChar("end")),
    ]);
    expect([half.texts, /fldChar|instrText/.test(half.xml)]).toEqual([["A", "B"], false]);
  });

  test("an emptied link takes its address with it, and a picture its bytes", () => {
    const related = [{ id: "rId9", type: "image", target: "media/a.png", contentType: "image/png", content: "png" }];
    const body = p("See ", hyperlink("rId8", ins("policy")), ins(r(picture("rId9"))));
    const { file, xml } = resolved("reject", body, { links: { rId8: "https://example.com/internal" }, related });
    expect(xml + partText(file, "word/_rels/document.xml.rels")).not.toMatch(/hyperlink|internal|a\.png/);
    expect(Object.keys(unzip(file))).not.toContain("word/media/a.png");
  });

  test("a picture takes its vector form with it too", () => {
    const related = ["png", "svg"].map((type) => ({
      id: type,
      type: "image",
      target: `media/a.${type}`,
      contentType: `image/${type}`,
      content: type,
    }));
    const vector = '<a:extLst><a:ext uri="u"><s:svgBlip xmlns:s="urn:svg" r:embed="svg"/></a:ext></a:extLst>';
    const both = picture("png").replace(/(<a:blip [^>]*)\/>/, `$1>${vector}</a:blip>`);
    const { file } = resolved("accept", p("See ", del(r(both))), { related });
    expect(Object.keys(unzip(file)).filter((name) => name.includes("media"))).toEqual([]);
  });

  test("a note goes with its last reference, and an uncited one stays", () => {
    const body = p("A", del(footnoteRef(1)), "B", del(footnoteRef(2)), "C", footnoteRef(2));
    const notes = partText(
      resolved("accept", body, { footnotes: ["Hidden", "Shared", "Uncited"] }).file,
      "word/footnotes.xml",
    );
    expect(notes.match(/Hidden|Shared|Uncited/g)).toEqual(["Shared", "Uncited"]);
  });

  test("a comment's anchors and body all survive or all go", () => {
    const parts = (document) =>
      (document.xml + partText(document.file, "word/comments.xml")).match(/<w:comment(Ra|Re| )/g);
    const replaced = open(docx(p(commented(0, "Old sentence.")), { comments: ["Why?"] }));
    replaced.replace("Old sentence.", "New words!");
    expect(parts(decided(replaced, "accept"))).toHaveLength(4);
    expect(parts(resolved("accept", p("Kept", del(commented(0, "Gone"))), { comments: ["Why?"] }))).toBeNull();
    const swept = commented(0, "Kept", "<w:x/>").replace(/<w:x\/>(.*)/, (_, tail) => del("Gone", tail));
    expect(parts(resolved("accept", p(swept), { comments: ["Why?"] }))).toHaveLength(4);
  });
});

test("either author's work can be rejected alone", () => {
  const document = open(docx(p("Pay ", ins("within ten days"))));
  document.replace("ten", "five");
  const [theirs, ours] = changeIds(document);
  expect(summaryOf(decided(document, "reject", ours))).toEqual(["Other counsel:  > within ten days"]);
  expect(decided(document, "reject", theirs).texts).toEqual(["Pay five"]);
});
