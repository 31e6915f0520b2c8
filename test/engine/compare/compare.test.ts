import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ChangeSubject, ChangeType } from "../../../gen/morph/v1/changes_pb.js";
import { DifferenceKind } from "../../../gen/morph/v1/compare_pb.js";
import { readSample } from "../../support/corpus.js";
import {
  basicNumbering,
  commented,
  del,
  docx,
  field,
  footnoteRef,
  hyperlink,
  ins,
  p,
  partText,
  picture,
  r,
  sdt,
  simpleField,
  table,
  textBox,
  unzip,
  val,
} from "../../support/docx.js";
import { open } from "../../support/engine.js";
import { changeIds, decided, summaryOf } from "../review/support.js";
import { randomlyEdited } from "./random-edits.js";
import { compared, faultsOf } from "./support.js";

const changesOf = (first: Uint8Array, second: Uint8Array) =>
  summaryOf(compared(first, second).document).map((line) => line.replace("Our counsel: ", ""));

const clause = "Notices must be given in writing";
const image = (content: string) => ({
  related: [{ id: "rId9", type: "image", target: "media/a.png", contentType: "image/png", content }],
});
const link = (address: string) => ({ links: { rId8: address } });
const section = '<w:sectPr><w:pgSz w:w="15840" w:h="12240"/></w:sectPr>';
const equation = (text: string) => `<m:oMath><m:r><m:t>${text}</m:t></m:r></m:oMath>`;

/** Each is two files, and the changes that the first needs to read as the second. */
const cases: Record<string, [Uint8Array, Uint8Array, string[]]> = {
  "one word": [docx("Pay within thirty days."), docx("Pay within sixty days."), ["thirty > sixty"]],
  "neighbouring words": [
    docx("Pay the full sum now."),
    docx("Pay one small part now."),
    ["the full sum > one small part"],
  ],
  "runs cut differently": [docx(p("Pay ", "now")), docx("Pay now"), []],
  "a split": [docx("First part. Second part."), docx(["First part.", " Second part."]), [" > \n"]],
  "a join inside a word": [docx(["Pay Alpha", "Beta now"]), docx("Pay AlphaBeta now"), ["\n > "]],
  "a new paragraph": [docx(["One", "Three"]), docx(["One", "Two", "Three"]), [" > Two\n"]],
  "a new last paragraph": [docx("One"), docx(["One", p({ props: val("jc", "center") }, "Two")]), [" > \nTwo"]],
  "a lost last paragraph": [
    docx([p({ props: val("jc", "center") }, "One"), "Two"]),
    docx(p({ props: val("jc", "center") }, "One")),
    ["\nTwo > "],
  ],
  "a move": [docx([clause, "A", "B", "End"]), docx(["A", "B", clause, "End"]), [`${clause}\n > ${clause}\n`]],
  "only a footer": [docx("A", { footer: "Draft one" }), docx("A", { footer: "Draft two" }), ["one > two"]],
  "only formatting": [docx("Pay now"), docx(p("Pay ", r({ bold: true }, "now"))), ["now > now"]],
  "a note's text": [
    docx(p("A", footnoteRef(1)), { footnotes: ["Old note", ""] }),
    docx(p("A", footnoteRef(2)), { footnotes: ["", "New note"] }),
    ["Old > New"],
  ],
  "a first note": [docx("A"), docx(p("A", footnoteRef(1)), { footnotes: ["Note"] }), [" > Note\n"]],
  "a text box": [docx(p(textBox("Draft one"))), docx(p(textBox("Draft two"))), ["one > two"]],
  "a cell": [docx([table([["Fee", "10"]]), p()]), docx([table([["Fee", "20"]]), p()]), ["10 > 20"]],
  "a row": [
    docx([table([["Fee"], ["Tax"]]), "End"]),
    docx([table([["Fee"], ["Levy"], ["Tax"]]), "End"]),
    [" > Levy\n"],
  ],
  "a column": [
    docx([
      table([
        ["A", "C"],
        ["D", "F"],
      ]),
      "End",
    ]),
    docx([
      table([
        ["A", "B", "C"],
        ["D", "E", "F"],
      ]),
      "End",
    ]),
    [" > B\nE\n"],
  ],
  "a lost table at the end": [docx(["A", table([["B"]]), p()]), docx("A"), ["\nB\n > "]],
  "a link's address": [
    docx(p("See ", hyperlink("rId8", "terms")), link("https://a.example/")),
    docx(p("See ", hyperlink("rId8", "terms")), link("https://b.example/")),
    ["terms > terms"],
  ],
  "words in a link": [
    docx(p(hyperlink("#x", "old terms"), ".")),
    docx(p(hyperlink("#x", "new terms"), ".")),
    ["old > new"],
  ],
  "words in a control": [docx(p("By ", sdt("the Buyer"))), docx(p("By ", sdt("the Seller"))), ["Buyer > Seller"]],
  "a field's result": [docx(p("See ", simpleField("REF a", "4"))), docx(p("See ", field("REF a", "5"))), ["4 > 5"]],
  "a field stored differently": [docx(p(simpleField("REF a", "4"))), docx(p(field("REF a", "4"))), []],
  "an equation": [docx(p("If ", equation("a=1"))), docx(p("If ", equation("a=2"))), ["a=1 > a=2"]],
  "a picture": [docx(p(r(picture("rId9"))), image("one")), docx(p(r(picture("rId9"))), image("two")), [" > "]],
  "a section break": [docx(["A", "B"]), docx(["A", p({ after: section }), "B"]), [" > \n"]],
};

describe("marks only what differs", () => {
  test.each(Object.entries(cases))("for %s", (_, [first, second, changes]) => {
    expect(changesOf(first, second)).toEqual(changes);
  });

  test("and accepts to the second file and rejects to the first, either way round", async () => {
    const faults = Object.entries(cases).flatMap(([name, [first, second]]) =>
      [faultsOf(first, second, { formatting: true }), faultsOf(second, first, { formatting: true })].map(
        async (found) => (await found).map((fault) => `${name}: ${fault}`),
      ),
    );
    expect((await Promise.all(faults)).flat()).toEqual([]);
  }, 60_000);

  test("for any edits to a contract, and then finds nothing more", async () => {
    const seeds = fc.sample(fc.nat(), { seed: 7, numRuns: 12 });
    const faults = seeds.map((seed) => {
      const file = randomlyEdited(readSample(), seed, 30);
      expect(compared(readSample(), file).document.run("compare", { file }).trackedChangeIds).toEqual([]);
      return faultsOf(readSample(), file);
    });
    expect((await Promise.all(faults)).flat()).toEqual([]);
  }, 60_000);

  test("as a Word move, and as cells that come with their grid", () => {
    const [move, column] = [cases["a move"], cases["a column"]].map(
      ([a, b]) => compared(a, b).document.run("listChanges").items[0],
    );
    expect([move.type, column.subject]).toEqual([ChangeType.MOVE, ChangeSubject.CELL]);
  });

  test("unless formatting is to be ignored", () => {
    const [first, second] = cases["only formatting"];
    expect(compared(first, second, { ignoreFormatting: true }).response).toMatchObject({
      trackedChangeIds: [],
      notShown: [],
    });
  });
});

describe("new content brings what it needs", () => {
  test("a picture's bytes, which go again if it is rejected", () => {
    const { document } = compared(...(cases["a picture"].slice(0, 2) as [Uint8Array, Uint8Array]));
    const media = ({ file }) =>
      Object.entries(unzip(file)).flatMap(([name, bytes]) =>
        name.includes("media") ? Buffer.from(bytes).toString() : [],
      );
    expect([media(decided(document, "accept")), media(decided(document, "reject"))]).toEqual([["two"], ["one"]]);
  });

  test("a style, and a list, under ids that are free", () => {
    const named = (name: string) => `<w:style w:type="paragraph" w:styleId="S1">${val("name", name)}</w:style>`;
    const second = docx(["A", p({ style: "S1", numId: 1, level: 0 }, "New"), "B"], {
      styles: named("Theirs"),
      numbering: basicNumbering,
    });
    const { document } = compared(docx(["A", "B"], { styles: named("Ours") }), second);
    const { model } = document;
    expect(model.styles.paragraphStyle(model.blocks[1].last.styleId).name).toBe("Theirs");
    expect(document.run("listChanges").items[0].clause).toBe("1");
  });

  test("but a list that was only renumbered on saving is the same list", () => {
    const renumbered = basicNumbering.replace('w:num w:numId="1"', 'w:num w:numId="7"');
    const list = (numId: number, numbering: string) => docx(p({ numId, level: 0 }, "Fees"), { numbering });
    expect(changesOf(list(1, basicNumbering), list(7, renumbered))).toEqual([]);
  });

  test("comments, though their ids clash with ours", () => {
    const first = docx([p(commented(0, "Fees")), "Term"], { comments: ["Ours"] });
    const second = docx(["Fees", p(commented(0, "Term"))], { comments: [{ author: "Seller", content: "Theirs" }] });
    const { document, response } = compared(first, second);
    const threads = document.run("listComments").items;
    expect(threads).toMatchObject([
      { text: "Ours", anchoredText: "Fees" },
      { text: "Theirs", anchoredText: "Term" },
    ]);
    expect(partText(document.file, "word/comments.xml")).toContain('w:author="Seller"');
    expect(response.notShown).toMatchObject([{ kind: DifferenceKind.COMMENT, before: "Ours" }]);
  });
});

describe("pending changes", () => {
  test("in the document stay pending, and those in the revised file are read as accepted", async () => {
    const first = docx(p("Pay ", del("ten"), ins("five"), " pounds"));
    const second = docx(p("Pay five ", del("pounds"), ins("euros")));
    const { document, response } = compared(first, second);
    expect(summaryOf(document)).toEqual(["Other counsel: ten > five", "Our counsel: pounds > euros"]);
    expect(response.warnings).toHaveLength(2);
    expect(await faultsOf(first, second)).toEqual([]);
  });
});

describe("what cannot be shown is listed", () => {
  test("text in a locked control, while the rest is marked", () => {
    const locked = (name: string, end: string) => docx([p(sdt({ props: val("lock", "sdtContentLocked") }, name)), end]);
    const { document, response } = compared(locked("Buyer", "One"), locked("Seller", "Two"));
    expect(response.notShown).toMatchObject([{ kind: DifferenceKind.TEXT, before: "Buyer", after: "Seller" }]);
    expect([response.warnings[0], changeIds(document).length]).toEqual([expect.stringContaining("locked"), 1]);
  });

  test("a style's definition", () => {
    const styled = (props: string) => `<w:style w:type="paragraph" w:styleId="S"><w:rPr>${props}</w:rPr></w:style>`;
    const body = p({ style: "S" }, "A");
    const { response } = compared(docx(body, { styles: styled("") }), docx(body, { styles: styled("<w:b/>") }));
    expect(response.notShown).toMatchObject([{ kind: DifferenceKind.STYLE }]);
  });

  test("a file that is no DOCX is refused by name, and nothing changes", () => {
    const document = open(docx("A"));
    expect(document.failure("compare", { file: Buffer.from("text"), fileName: "v2.docx" }).message).toMatch(
      /^v2.docx cannot be read/,
    );
    expect(document.file).toBe(document.original);
  });
});
