import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { Position } from "../../../gen/morph/v1/addresses_pb.js";
import { PointStatus, ReportFormat } from "../../../gen/morph/v1/report_pb.js";
import { structureFaults } from "../../checker/index.js";
import {
  bookmark,
  commented,
  del,
  docx,
  field,
  footnoteRef,
  ins,
  p,
  partText,
  r,
  rewriteParts,
  stamp,
  unzip,
} from "../../support/docx.js";
import { open, type TestDocument } from "../../support/engine.js";

const { PROPOSED, PENDING, MODIFIED, ACCEPTED, REJECTED, RESOLVED, UNTRACKED } = PointStatus;
const hidden = (text: string) => r({ props: "<w:vanish/>" }, text);
const contract = () =>
  open(
    docx([
      "1.\tFees",
      "1.1\tFees are net of tax. The Customer pays within thirty days of each invoice by transfer.",
      "1.2\tInterest runs at four per cent a year on any sum that is late.",
      "2.\tTerm",
      "2.1\tThe term is one year, and notice under clause 2.2 ends it early.",
      "2.2\tNotice is given in writing to the registered office.",
    ]),
  );
const pointsOf = (document: TestDocument, request = {}) => document.run("report", request).points;
const markdownOf = (document: TestDocument, request = {}): string =>
  document.run("report", { format: ReportFormat.MARKDOWN, ...request }).content;
const fileOf = (document: TestDocument, request = {}): Uint8Array =>
  document.run("report", { format: ReportFormat.DOCX, ...request }).file;
const everyForm = (document: TestDocument, request = {}) =>
  JSON.stringify(pointsOf(document, request)) +
  markdownOf(document, request) +
  Object.keys(unzip(fileOf(document, request))).map((name) => partText(fileOf(document, request), name));
const idOf = (document: TestDocument, words: string): string =>
  document.run("listChanges").items.find(({ before, after }) => (before + after).includes(words)).id;

describe("the pending points", () => {
  test("have a place, a sentence, an author and a reason, in clause order", () => {
    const document = contract();
    document.run("createComment", { clause: "2.2", text: "Is email enough?" }, "Colleague");
    const { commentId } = document.run("replace", { oldText: "thirty", newText: "sixty", comment: "Our usual terms." });
    document.run("updateComment", { commentId, action: "reply", text: "Agreed." }, "Colleague");
    document.replace("transfer", "cheque", "Colleague");
    expect(pointsOf(document)).toMatchObject([
      {
        number: 1,
        place: { name: "1.1 (Fees)" },
        redline:
          "The Customer pays within <del>thirty</del><ins>sixty</ins> days of each invoice by <del>transfer</del><ins>cheque</ins>.",
        authors: [{ name: "Our counsel", date: expect.stringContaining("2027-01-02") }, { name: "Colleague" }],
        comments: [{ text: "Our usual terms." }, { author: "Colleague", text: "Agreed." }],
        status: PENDING,
        changeIds: [idOf(document, "sixty"), idOf(document, "cheque")],
      },
      { number: 2, place: { name: "2.2 (Term)" }, comments: [{ text: "Is email enough?" }], changeIds: [] },
    ]);
  });

  test("take the reason for a struck clause, and leave out a resolved thread", () => {
    const document = contract();
    document.run("delete", { clause: "1.2", comment: "We never pay interest." });
    const { commentId } = document.run("createComment", { clause: "2.1", text: "Too short?" });
    document.run("updateComment", { commentId, action: "resolve" });
    expect(pointsOf(document)).toMatchObject([
      { place: { clause: "1.2" }, comments: [{ text: "We never pay interest." }] },
    ]);
  });

  test("count renumbering under its cause, in a session or out of it", () => {
    const document = contract();
    document.run("insertListItem", { clause: "1", content: "Audit" });
    document.run("fixReferences");
    for (const each of [document, open(document.file)]) {
      expect(pointsOf(each)).toMatchObject([
        { redline: "<ins>2. Audit</ins>", notes: ["Also updates 3 clause numbers and 1 cross-reference."] },
      ]);
    }
  });

  test("say what a redline does not show, and put a note after the clause that cites it", () => {
    const bold = r({ bold: true, props: `<w:rPrChange ${stamp()}><w:rPr/></w:rPrChange>` }, "net");
    const document = open(
      docx(
        [p("1.\tFees are ", bold, footnoteRef(1), " of all tax that may be due."), "2.\tTerm", "3.\tLaw", "4.\tEnd"],
        {
          footnotes: [p("Of ", ins("sales "), "tax.")],
        },
      ),
    );
    document.run("move", { clause: "3", anchorClause: "2", position: Position.BEFORE });
    expect(pointsOf(document).map(({ place, notes }) => [place.name, notes[0]])).toEqual([
      ["1", "Formatting: bold on."],
      ["Footnote 1 to 1", undefined],
      [expect.stringMatching(/^2/), expect.stringMatching(/^Moved from 3/)],
    ]);
  });

  test("come in pages, but a DOCX is whole", () => {
    const document = contract();
    for (const word of ["thirty", "four", "one year", "writing"]) document.replace(word, "NEW");
    const first = document.run("report", { limit: 3 });
    const rest = document.run("report", { cursor: first.nextCursor });
    expect([first.total, first.points.length, rest.points[0].number, rest.nextCursor]).toEqual([4, 3, 4, undefined]);
    expect(markdownOf(document, { maxChars: 10 })).toContain("Points 1 to 1 of 4.");
    expect(partText(fileOf(document, { limit: 1, maxChars: 10 })).match(/NEW/g)).toHaveLength(4);
    document.replace("tax", "duty");
    expect(document.failure("report", { cursor: first.nextCursor }).code).toBe("STALE_TARGET");
  });
});

describe("fates", () => {
  function sent() {
    const document = contract();
    document.run("replace", { oldText: "thirty", newText: "sixty", comment: "Our usual terms." });
    for (const [old, fresh] of [
      ["four", "two"],
      ["one year", "three years"],
      ["writing", "person"],
    ])
      document.replace(old, fresh);
    return document;
  }

  test("of what we sent are traced in the file that comes back", () => {
    const ours = sent();
    const theirs = open(ours.file);
    theirs.run("counterChange", { changeId: idOf(theirs, "sixty"), newText: "forty", comment: "Cash flow." }, "Seller");
    theirs.run("acceptById", { ids: [idOf(theirs, "two")] });
    theirs.run("rejectById", { ids: [idOf(theirs, "three")] });
    theirs.replace("2.\tTerm", "2.\tDuration", "Seller");
    theirs.run("acceptById", {
      ids: theirs.run("replace", { oldText: "net of", newText: "gross of" }).trackedChangeIds,
    });
    const points = pointsOf(ours, { file: theirs.file });
    expect(points.map(({ place, status }) => [place.clause, status])).toEqual([
      ["1.1", UNTRACKED],
      ["1.1", MODIFIED],
      ["1.2", ACCEPTED],
      ["2", PROPOSED],
      ["2.1", REJECTED],
      ["2.2", PENDING],
    ]);
    expect(points[0].redline).toContain("Fees are <del>net</del><ins>gross</ins> of tax.");
    expect(points[1]).toMatchObject({
      redline: expect.stringContaining("<del>thirty</del><del>sixty</del><ins>forty</ins>"),
      comments: [{ text: "Our usual terms." }, { text: "Cash flow." }],
      rounds: [
        { round: "current", status: PROPOSED },
        { round: "returned", status: MODIFIED, authors: ["Seller"] },
      ],
    });
    expect(points[2]).toMatchObject({ redline: expect.stringContaining("<ins>two</ins>"), changeIds: [] });
  });

  test("include words that were typed over ours with tracking off", () => {
    const ours = sent();
    const parts = {
      ...unzip(ours.file),
      "word/document.xml": strToU8(ours.xml.replace(">three years<", ">three months<")),
    };
    expect(pointsOf(ours, { file: zipSync(parts) }).filter(({ status }) => status === UNTRACKED)).toMatchObject([
      {
        place: { clause: "2.1" },
        redline: expect.stringContaining("months</ins>"),
        notes: [expect.stringContaining("our name")],
      },
    ]);
  });

  test("since a version include what is still unanswered", () => {
    const earlier = sent();
    earlier.run("createComment", { clause: "2", text: "Rename?" });
    const document = open(earlier.file);
    document.run("acceptById", { ids: [idOf(document, "two")] });
    document.run("updateComment", {
      action: "reply",
      commentId: document.run("listComments").items[0].id,
      text: "They may object.",
    });
    document.run("updateComment", { commentId: document.run("listComments").items.at(-1).id, action: "resolve" });
    expect(pointsOf(document, { since: "original" }).map(({ place, status }) => [place.clause, status])).toEqual([
      ["1.1", PENDING],
      ["1.2", ACCEPTED],
      ["2", RESOLVED],
      ["2.1", PENDING],
      ["2.2", PENDING],
    ]);
    expect(document.failure("report", { since: "round 9" }).message).toContain("round 9");
  });
});

describe("what gets in", () => {
  test("is no internal comment, unless it is asked for", () => {
    const document = contract();
    document.run("replace", { oldText: "thirty", newText: "sixty", comment: "Our usual terms." });
    document.run("createComment", { clause: "1.1", text: "We can go to forty.", internal: true });
    document.run("createComment", { clause: "2.2", text: "Weak point.", internal: true });
    const withMarks = document.run("export", { includeInternal: true }).file;
    for (const request of [{}, { since: "original" }, { file: withMarks }]) {
      expect(everyForm(document, request)).not.toMatch(/forty|Weak|2\.2|internal/i);
    }
    expect(document.run("report").withheldComments).toBe(2);
    expect(markdownOf(document, { includeInternal: true })).toMatch(/Do not send.*Internal.*forty.*Weak/s);
    expect(document.run("report", { includeInternal: true }).warnings.join()).toContain("do not send");
  });

  test("is no hidden text, field code or email address", () => {
    const body = (more: string[]) => [
      p(
        "1.\tPay ",
        hidden("secret "),
        commented(0, ins({ author: "Ann <secret@example.com>" }, "now")),
        " and in full.",
      ),
      p("2.\tSee ", ins(field('HYPERLINK "https://example.com/secret"', "the site")), " for more of the details."),
      p("3.\tThe fee is fixed for the whole of the term.", ins(hidden(" secret")), ...more),
    ];
    const comments = [p("Why", hidden(" secret"), del(" secret"), "?")];
    const document = open(docx(body([]), { comments }));
    const returned = docx(body([hidden(" another secret")]), { comments });
    for (const request of [{}, { file: returned }]) expect(everyForm(document, request)).not.toContain("secret");
    const { points, warnings } = document.run("report");
    expect([points.length, points[0].comments[0].text]).toEqual([2, "Why?"]);
    expect(warnings.join()).toContain("hidden text are left out (1)");
    expect(pointsOf(document, { file: returned }).at(-1)).toMatchObject({ status: UNTRACKED });
  });

  test("stays text in Markdown and XML", () => {
    const text = "a | b <script>*c*</script> [d](http://e) &amp; </w:t>\nf";
    const document = contract();
    document.run("replace", { oldText: "thirty", newText: text, comment: text }, "<Eve> | x");
    const lines = markdownOf(document, { title: `# ${text}` })
      .trimEnd()
      .split("\n");
    expect(lines).toHaveLength(7);
    expect(lines[6].split(/(?<!\\)\|/)).toHaveLength(lines[4].split("|").length);
    expect(lines.join().replace(/\\./g, "")).not.toMatch(/<(?!\/?(ins|del|b|br)>)|[*[]|&amp/);
    const { texts } = open(fileOf(document));
    expect(texts.filter((each) => each.includes(text.split("\n")[0]))).toHaveLength(2);
  });
});

test("the DOCX is a sound landscape table in styles, whose header repeats", () => {
  const document = contract();
  expect(structureFaults(fileOf(document))).toEqual([]);
  document.replace("thirty", "sixty");
  const file = fileOf(document);
  expect(structureFaults(file)).toEqual([]);
  const xml = partText(file);
  expect(xml).toMatch(/<w:tblHeader\/>.*w:orient="landscape"/);
  expect(xml).not.toMatch(/<w:(ins|del|b|color|sz|u|strike|shd)\b/);
  for (const [, id] of xml.matchAll(/Style w:val="(\w+)"/g)) {
    expect(partText(file, "word/styles.xml")).toContain(`w:styleId="${id}"`);
  }
  expect(open(file).texts).toEqual(expect.arrayContaining(["Clause", "Response", "1.1", "Fees"]));
});

describe("a change with parts far apart", () => {
  const BODY = ["The Customer pays each invoice.", "The Supplier keeps the goods dry.", "Notices are in writing."];

  test("is placed and quoted by the schedule, and not by its contents entry", () => {
    const heading = (text: string) => p({ props: '<w:outlineLvl w:val="0"/>' }, text);
    const titles = ["1. Fees", "2. Goods", "3. Notices", "Schedule 1 – Prices"];
    const document = open(
      docx([
        "Contents",
        ...titles.map((title, at) => `${title}\t${at + 2}`),
        ...titles.flatMap((title, at) => [heading(title), BODY[at] ?? "Prices are fixed."]),
      ]),
    );
    document.run("addSchedule", { title: "Fee Report", content: "The report lists each fee and its payee." });
    const [change] = document.run("listChanges").items;
    expect(change.blockIds).toContain(document.model.blocks[5].id);
    expect(change).toMatchObject({ clause: "Schedule 2", place: { clause: "Schedule 2" } });
    const file = rewriteParts(document.file, (xml) => xml.replace("payee", "amount"));
    const [{ now }] = document.run("audit", { file }).sentChanges;
    expect(now.trim()).toBe("Schedule 2 – Fee Report\nThe report lists each fee and its amount.");
    expect(pointsOf(document, { file }).map(({ place, status }) => [place.clause, status])).toEqual([
      ["Schedule 2", MODIFIED],
      ["Schedule 2", UNTRACKED],
    ]);
  });

  test("is placed and quoted by the moved text, and not by a reference that follows it", () => {
    const cited = p(bookmark("_Ref1", BODY[0]));
    const document = open(docx([p("See ", field("REF _Ref1 \\h", BODY[0])), cited, ...BODY.slice(1), "End."]));
    const [, { id: blockId }] = document.model.blocks;
    document.run("move", { blockId, anchorId: document.idOf("Notices"), position: "after" });
    expect(document.run("listChanges").items[0].blockIds).toContain(document.idOf("See"));
    expect(pointsOf(document).map(({ redline }) => redline)).toEqual([`<ins>${BODY[0]}</ins>`]);
  });
});

test("a change is quoted with the words in it that were inserted earlier in the same second", () => {
  const document = open(docx("Pay within 60 days."));
  const call = { now: new Date(Date.UTC(2027, 0, 2)) };
  document.run("replace", { oldText: "60", newText: "sixty (60)" }, "Ann", call);
  document.run("counterChange", { changeId: idOf(document, "sixty"), newText: "ten (10)" }, "Seller", call);
  expect(document.run("listChanges", { author: "Seller" }).items).toMatchObject([{ after: "ten (10)" }]);
});
