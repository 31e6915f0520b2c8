import { describe, expect, it, vi } from "vitest";
import { ChangeStatus, DifferenceKind } from "../../../gen/morph/v1/compare_pb.js";
import { withBookmarksRenamed } from "../../../src/engine/wml/bookmark-uses.js";
import { plainLink } from "../../../src/engine/wml/plain-spelling.js";
import { Element } from "../../../src/ooxml/element.js";
import { readingOf, redlineFaults } from "../../checker/index.js";
import {
  bookmark,
  cell,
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
  sdt,
  simpleField,
  table,
  textBox,
} from "../../support/docx.js";
import { open, type TestDocument } from "../../support/engine.js";
import { changeIds, decided, summaryOf } from "../review/support.js";

const PAY = "The buyer pays within thirty days of the invoice.";
const RISK = "Risk passes to the buyer on delivery of the goods.";
const LAW = "This agreement is governed by English law.";
const base = docx([PAY, RISK, LAW, "Signed by both parties."]);
const agent = { isReviewer: false };

type Edits = [operation: string, request: object | ((doc: TestDocument) => object)][];

function copyBy(author: string, edits: Edits, file = base) {
  const doc = open(file);
  for (const [name, request] of edits) doc.run(name, typeof request === "function" ? request(doc) : request, author);
  return doc.file;
}
const rewording = (oldText: string, newText: string): Edits => [["replace", { oldText, newText }]];
const onBlock = (name: string, text: string, more = {}): Edits => [
  [name, (doc) => ({ blockId: doc.idOf(text), ...more })],
];
const moving = (text: string, anchor: string): Edits => [
  ["move", (doc) => ({ blockId: doc.idOf(text), anchorId: doc.idOf(anchor), position: "after" })],
];
const patched = (file: Uint8Array, from: string | RegExp, to: string) =>
  rewriteParts(file, (xml) => xml.replace(from, to));
const commentsIn = (doc: TestDocument) => doc.run("listComments").items;

/** Ann's copy and then Bob's. */
function both(ann: Edits, bob: Edits, file = base) {
  const doc = open(file);
  doc.run("combine", { file: copyBy("Ann", ann, file) });
  const copy = copyBy("Bob", bob, file);
  const answer = doc.run("combine", { file: copy });
  expect(redlineFaults(file, doc.file)).toEqual([]);
  const take = (side: string, call = {}) =>
    doc.run("combine", { file: copy, conflictIds: answer.conflicts.map(({ id }) => id), take: side }, "Us", call);
  return { doc, answer, copy, take };
}

describe("what comes in", () => {
  it("has a field's code whose words only changed places", () => {
    const fileWith = (code: string) => docx([PAY, p("Interest is ", field(code, "due"), "."), LAW]);
    const doc = open(fileWith('IF 1 = 1 "due" "waived"'));
    doc.run("combine", { file: fileWith('IF 1 = 1 "waived" "due"') });
    expect(decided(doc, "accept").xml).toMatch(/waived.{1,14}due.{1,8}<\/w:instrText>/);
  });

  it("keeps the look of a simple field on its code, which gives an updated result its own", () => {
    const doc = open(base);
    const date = p("Dated ", simpleField("DATE", r({ props: "<w:b/>" }, "today")));
    doc.run("combine", { file: docx([PAY, RISK, date, LAW, "Signed by both parties."]) });
    expect(doc.xml).toMatch(/<w:b\/><\/w:rPr><w:instrText/);
  });

  it("is tracked changes under their authors and dates, and the rest under the stated author, beside our own work", () => {
    const doc = open(base);
    doc.replace("English", "Scots");
    const stamp = { author: "Ann", date: "2026-03-04T05:06:00Z" };
    const pay = p("The buyer pays within ", del(stamp, "thirty"), ins(stamp, "sixty"), " days of the invoice.");
    doc.run(
      "combine",
      {
        file: docx([pay, RISK.replace("delivery", "payment"), LAW, "Signed by both parties."]),
      },
      "Tax",
    );
    expect(summaryOf(doc)).toEqual(["Ann: thirty > sixty", "Tax: delivery > payment", "Our counsel: English > Scots"]);
    expect(doc.run("listChanges").items[0].date).toBe(stamp.date);
  });

  it("is a style with the direct formatting that holds its look back", () => {
    const styles = `<w:style w:type="character" w:styleId="Emphasis"><w:name w:val="Emphasis"/><w:rPr><w:i/></w:rPr></w:style>`;
    const [plain, styled] = ["", '<w:rStyle w:val="Emphasis"/><w:i w:val="0"/>'].map((props) =>
      docx([p(r({ props }, PAY)), RISK], { styles }),
    );
    for (const [from, to] of [
      [plain, styled],
      [styled, plain],
    ]) {
      const doc = open(from);
      doc.run("combine", { file: to });
      expect(readingOf(doc.file)).toEqual(readingOf(to));
    }
  });

  it("is nobody's own", () => {
    const doc = open(base);
    const [changeId] = doc.run(
      "combine",
      { file: copyBy("Ann", rewording("thirty", "sixty")) },
      "Ann",
    ).trackedChangeIds;
    expect(doc.failure("withdrawChange", { changeId }, "Ann").code).toBe("PRECONDITION_FAILED");
  });

  it("lies in any story", () => {
    const make = (word: string) =>
      docx(
        [
          p(PAY, footnoteRef(1), r(textBox(`A box with ${word} inside.`))),
          table([["Fee", `Just ${word} pounds`]]),
          LAW,
        ],
        {
          header: `The ${word} header`,
          footnotes: [`Counted in ${word} days.`],
        },
      );
    const doc = open(make("ten"));
    expect(doc.run("combine", { file: make("six") }, "Tax").notShown).toEqual([]);
    expect(summaryOf(doc)).toEqual(Array(4).fill("Tax: ten > six"));
  });

  it("keeps a move a move, and finds one that was not tracked", () => {
    for (const file of [copyBy("Ann", moving(PAY, LAW)), docx([RISK, LAW, PAY, "Signed by both parties."])]) {
      const doc = open(base);
      doc.run("combine", { file });
      expect([changeIds(doc).length, doc.xml.includes("<w:moveToRangeStart"), doc.texts[2]]).toEqual([1, true, PAY]);
    }
  });

  it("keeps apart one author's change inside another's", () => {
    const first = copyBy("Ann", rewording("thirty days", "sixty working days"));
    const doc = open(base);
    doc.run("combine", { file: first });
    const second = copyBy("Bob", rewording("working", "calendar"), first);
    expect(doc.run("combine", { file: second }).conflicts).toEqual([]);
    expect(summaryOf(doc)).toEqual(summaryOf(open(second)));
  });

  it("costs work in step with the number of its replies", () => {
    const [few, many] = [10, 40].map((count) => {
      const ids = Array.from({ length: count }, (_, id) => id);
      const file = docx(
        ids.map((id) => p(commented(id, `Clause ${id}.`))),
        { comments: ids.map((id) => `Why ${id}?`) },
      );
      const replies: Edits = ids.map((id) => [
        "updateComment",
        { commentId: `${id}`, action: "reply", text: "Agreed." },
      ]);
      const [doc, copy] = [open(file), copyBy("Ann", replies, file)];
      const reads = vi.spyOn(Element.prototype, "attribute");
      expect(doc.run("combine", { file: copy }).commentIds).toHaveLength(count);
      const { length } = reads.mock.calls;
      reads.mockRestore();
      return length;
    });
    expect(many / few).toBeLessThan(4.2);
  });

  it("is comments, replies and resolved threads", () => {
    const file = docx([p(commented(0, PAY)), RISK], { comments: ["Is this long enough?"] });
    const edits: Edits = [
      ["updateComment", { commentId: "0", action: "reply", text: "It is." }],
      ["updateComment", { commentId: "0", action: "resolve" }],
      ["createComment", { oldText: "on delivery", text: "Say where." }],
    ];
    const copy = copyBy("Ann", edits, file);
    const doc = open(file);
    doc.run("combine", { file: copy });
    const withoutIds = (each: TestDocument) =>
      JSON.stringify(commentsIn(each), (key, value) => (/(id|ref)$/i.test(key) ? undefined : value));
    expect(withoutIds(doc)).toEqual(withoutIds(open(copy)));
  });

  it("keeps an internal comment internal", () => {
    const doc = open(base);
    doc.run("combine", {
      file: copyBy("Ann", [["createComment", { oldText: "thirty", text: "We can go to forty.", internal: true }]]),
    });
    expect([commentsIn(doc)[0].internal, commentsIn(open(doc.run("export").file))]).toEqual([true, []]);
  });

  it("gives two new lists their own numbers, and two new bookmarks their own names", () => {
    const list = (text: string) =>
      onBlock("insertListItem", text, { content: `After ${text.length}`, position: "after", newList: "numbered" });
    expect(new Set(both(list(PAY), list(LAW)).doc.xml.match(/<w:numId [^>]*>/g)).size).toBe(2);
    const citing = (at: number) =>
      docx(
        [PAY, RISK, LAW].map((text, i) =>
          p(i === at ? bookmark("_Ref1", text) : text, i === at ? ins(field("REF _Ref1", "this")) : ""),
        ),
      );
    const doc = open(docx([PAY, RISK, LAW]));
    for (const at of [0, 2]) doc.run("combine", { file: citing(at) });
    const names = (pattern: RegExp) => [...doc.xml.matchAll(pattern)].map(([, name]) => name);
    expect(names(/REF (\w+)/g)).toEqual(names(/w:name="(\w+)"/g));
    expect(new Set(names(/REF (\w+)/g)).size).toBe(2);
  });

  it.each([
    ["a field", field("REF Date", "this")],
    ["a simple field", `<w:fldSimple w:instr=" REF Date ">${r("this")}</w:fldSimple>`],
    [
      "a code in two runs",
      field("REF Date", "this").replace("REF ", 'REF </w:instrText></w:r><w:r><w:instrText xml:space="preserve">'),
    ],
  ])("gives a bookmark's new name to %s that cites it, and to no other word of a code", (_, citation) => {
    const others = field("DATE", "today") + field("MERGEFIELD Date", "then");
    const citing = (at: number) =>
      docx([PAY, RISK, LAW].map((text, i) => (i === at ? p(bookmark("Date", text), ins(citation + others)) : p(text))));
    const doc = open(docx([PAY, RISK, LAW]));
    for (const at of [0, 2]) doc.run("combine", { file: citing(at) });
    const codes = [...doc.xml.matchAll(/<w:instrText[^>]*>([^<]*)|w:instr="([^"]*)/g)].map(([, a, b]) => a ?? b);
    const renamed = [...doc.xml.matchAll(/w:name="(\w+)"/g)][1][1];
    const rest = ["DATE", "MERGEFIELD", "Date"];
    expect(codes.join(" ").trim().split(/\s+/)).toEqual(["REF", "Date", ...rest, "REF", renamed, ...rest]);
  });

  it.each(["Price", "= Price*2", 'IF Price > 5 "a" "b"', "TOC \\b Price", 'HYPERLINK "" \\l "Price"', "REF \\h Price"])(
    "gives a bookmark's new name to the field %s",
    (code) => {
      const citing = (at: number) =>
        docx(
          [PAY, RISK, LAW].map((text, i) => (i === at ? p(bookmark("Price", text), ins(field(code, "x"))) : p(text))),
        );
      const doc = open(docx([PAY, RISK, LAW]));
      for (const at of [0, 2]) doc.run("combine", { file: citing(at) });
      const [, renamed] = [...doc.xml.matchAll(/w:name="(\w+)"/g)].map(([, name]) => name);
      const codes = [...doc.xml.matchAll(/<w:instrText[^>]*>([^<]*)/g)].map(([, each]) => each.match(/Price\w*/)[0]);
      expect(codes).toEqual(["Price", renamed]);
    },
  );

  it.each([
    [["https://a.example/?a=1%26b=2"], ["https://a.example/?a=1&b=2"], false],
    [["https://a.example/a%23b"], ["https://a.example/a#b"], false],
    [["https://a.example/#/v1", "fees"], ["https://a.example/#/v2", "fees"], false],
    [["https://a.example/a%20b%2f%C3%A9#top"], ["https://a.example/a b%2Fé", "top"], true],
  ])("tells whether the links %j and %j are the same", (one, other, areSame) => {
    expect(plainLink(...one) === plainLink(...other)).toBe(areSame);
  });

  it("keeps the type of a field that cites a bookmark of the same name", () => {
    expect(withBookmarksRenamed(" REF Ref ", "", (name) => name.replace(/^ref$/i, "Ref_2"))).toBe(" REF Ref_2 ");
  });

  it("names what cannot", () => {
    const make = (word: string, comments: string[]) =>
      docx(
        [
          p(comments.length > 0 ? commented(0, PAY) : PAY),
          p(sdt({ props: '<w:lock w:val="contentLocked"/>' }, `Fixed at ${word}`)),
          p(RISK, field("PAGE", word)),
        ],
        { comments },
      );
    const doc = open(make("1", ["Check this."]));
    const { notShown, trackedChangeIds } = doc.run("combine", { file: make("2", []) });
    expect(notShown.map(({ kind }) => kind)).toEqual([
      DifferenceKind.TEXT,
      DifferenceKind.FIELD_RESULT,
      DifferenceKind.COMMENT,
    ]);
    expect(trackedChangeIds).toEqual([]);
  });

  it("names a tracked merge of cells, and a control around old paragraphs", () => {
    const make = (merge: string, last: string) =>
      docx([PAY, table([[cell({ props: merge }, "Fee")], ["Cost"]]), last, LAW]);
    const merge = '<w:cellMerge w:id="9" w:author="Ann" w:vMerge="rest"/>';
    const { notShown } = open(make("", RISK)).run("combine", { file: make(merge, sdt(p(RISK))) });
    expect(notShown.map(({ description }) => description)).toEqual([
      expect.stringContaining("content control"),
      expect.stringContaining("by Ann"),
    ]);
  });

  it("is never under a reviewer's name by an agent's call, and a reviewer's then brings that", () => {
    const doc = open(base);
    const file = copyBy("Partner", [["replace", { oldText: "thirty", newText: "ten", comment: "Agreed by me." }]]);
    const { notShown } = doc.run("combine", { file }, "Agent", { ...agent, reviewerNames: ["partner"] });
    expect([notShown.map(({ after }) => after), summaryOf(doc)]).toEqual([["ten", "Agreed by me."], []]);
    doc.run("combine", { file });
    expect(summaryOf(doc)).toEqual(["Partner: thirty > ten"]);
  });
});

describe("the same change", () => {
  it("made twice is one, however it is cut", () => {
    const whole = docx([
      p("The buyer pays ", del("within thirty"), ins("within sixty"), " days of the invoice."),
      RISK,
      LAW,
      "Signed by both parties.",
    ]);
    const doc = open(base);
    doc.replace("thirty", "sixty");
    for (const file of [copyBy("Ann", rewording("thirty", "sixty")), whole, patched(base, "thirty", "sixty")])
      expect(doc.run("combine", { file })).toMatchObject({ conflicts: [], trackedChangeIds: [], summary: { same: 1 } });
  });

  it("is one though marked on the other side of a space", () => {
    const [left, right] = [p("Pay", ins(" very"), " soon."), p("Pay ", ins("very "), "soon.")].map((each) =>
      docx([each, LAW]),
    );
    const doc = open(docx(["Pay soon.", LAW]));
    for (const file of [left, right]) doc.run("combine", { file });
    expect(doc.texts[0]).toBe("Pay very soon.");
  });

  it("is one though it is divided among other changes", () => {
    const make = (...added: string[]) => docx([p("Pay ", ...added, "soon."), LAW]);
    const doc = open(make());
    doc.run("combine", { file: make(ins("very, very ")) });
    const { conflicts } = doc.run("combine", { file: make(ins({ author: "Ann" }, "very, "), ins("very ")) });
    expect([conflicts, doc.texts[0]]).toEqual([[], "Pay very, very soon."]);
  });

  it("does not come again once it has been rejected", () => {
    const [doc, file] = [
      open(base),
      copyBy("Ann", [["replace", { oldText: "thirty", newText: "ten", comment: "Cash flow." }]]),
    ];
    doc.run("combine", { file });
    doc.run("rejectAll");
    const { beforeRevision, afterRevision } = doc.reopen().run("combine", { file });
    expect(afterRevision).toBe(beforeRevision);
  });
});

describe("a conflict", () => {
  const bold = (on: string): Edits => [["format", { oldText: "thirty days", mark: on }]];
  const tabled = docx([
    PAY,
    table([
      ["Service", "Fee"],
      ["Hosting", "Ten pounds"],
    ]),
    LAW,
  ]);
  const cases: [string, Edits, Edits, Uint8Array?][] = [
    ["two wordings", rewording("thirty", "sixty"), rewording("thirty", "ten")],
    [
      "two insertions at one place",
      rewording("thirty days", "thirty working days"),
      rewording("thirty days", "thirty calendar days"),
    ],
    ["an edit of what was deleted", onBlock("delete", PAY), rewording("thirty", "ten")],
    ["a deletion of what was edited", rewording("thirty", "ten"), onBlock("delete", PAY)],
    ["words at the start of a deleted paragraph", onBlock("delete", RISK), rewording("Risk", "All Risk")],
    ["an edit of what was moved", moving(PAY, LAW), rewording("thirty", "ten")],
    ["a move of what was edited", rewording("thirty", "ten"), moving(PAY, LAW)],
    ["two moves", moving(PAY, LAW), moving(PAY, RISK)],
    ["words around those that were changed", rewording("thirty", "30 (thirty)"), rewording("thirty", "ten")],
    ["a change of words that others were put around", rewording("thirty", "ten"), rewording("thirty", "30 (thirty)")],
    ["two formats", bold("bold"), bold("italic")],
    ["an edit in a deleted row", onBlock("editRow", "Hosting", { action: "delete" }), rewording("Ten", "Six"), tabled],
    [
      "a new row and a new column",
      onBlock("editRow", "Hosting", { position: "after" }),
      onBlock("editColumn", "Fee", { position: "after" }),
      tabled,
    ],
  ];

  it.each(cases)("is %s, and either side can be taken", (_, ann, bob, file = base) => {
    const [kept, taken] = [both(ann, bob, file), both(ann, bob, file)];
    expect(kept.answer.conflicts).toMatchObject([{ ourAuthors: ["Ann"], theirAuthor: "Bob" }]);
    kept.take("ours");
    expect(summaryOf(kept.doc)).toEqual(summaryOf(open(copyBy("Ann", ann, file))));
    taken.take("theirs");
    expect(summaryOf(taken.doc)).toEqual(summaryOf(open(taken.copy)));
    for (const { doc, copy } of [kept, taken]) expect(doc.run("combine", { file: copy }).conflicts).toEqual([]);
  });

  it.each(cases.slice(0, 10))("is %s, and an agent takes theirs over ours, which stays pending", (_, ann, bob) => {
    const { doc, take, copy, answer } = both(ann, bob);
    take("theirs", agent);
    expect(decided(doc, "accept").texts).toEqual(decided(open(copy), "accept").texts);
    expect(changeIds(doc)).toEqual(expect.arrayContaining(answer.conflicts[0].ourChangeIds));
    expect(redlineFaults(base, doc.file)).toEqual([]);
  });

  it("has its place and wordings, and the later one is an internal comment that no export has", () => {
    const { doc, answer, copy } = both(rewording("thirty", "sixty"), rewording("thirty", "ninety"));
    const [conflict] = answer.conflicts;
    expect(conflict).toMatchObject({ blockId: doc.idOf("sixty"), base: "thirty", ours: "sixty", theirs: "ninety" });
    expect(commentsIn(doc)).toMatchObject([
      { id: conflict.commentId, creatorName: "Bob", internal: true, text: expect.stringContaining("“ninety”") },
    ]);
    expect(
      doc.failure("updateComment", { commentId: conflict.commentId, action: "markExternal" }, "Bob", agent).code,
    ).toBe("FORBIDDEN");
    // A file that is saved whole still knows that the comment is internal.
    for (const each of [doc, open(doc.file)]) expect(commentsIn(open(each.run("export").file))).toEqual([]);
    expect(doc.run("combine", { file: copy }).conflicts).toEqual([conflict]);
  });

  it("is not two new paragraphs at one place, which stand in one order whichever came first", () => {
    for (const text of [RISK, "Signed"]) {
      const adding = (content: string) => onBlock("insert", text, { content, position: "after" });
      const [a, b] = [both(adding("Alpha."), adding("Beta.")), both(adding("Beta."), adding("Alpha."))];
      expect([a.answer.conflicts, a.doc.texts.length, a.doc.texts]).toEqual([[], 6, b.doc.texts]);
    }
  });

  it("is not two deletions between tables, which stay apart", () => {
    const file = docx([table([["Fee"]]), PAY, RISK, table([["Cost"]]), LAW]);
    const { doc } = both(onBlock("delete", PAY), onBlock("delete", RISK), file);
    expect(decided(doc, "accept").texts).toEqual(["Fee", "", "Cost", LAW]);
  });

  it("is not two edits in one sentence", () => {
    const { doc, answer } = both(rewording("thirty", "sixty"), rewording("days", "weeks"));
    expect([answer.conflicts, doc.texts[0]]).toEqual([[], PAY.replace("thirty days", "sixty weeks")]);
  });

  it("that is unknown or settled is refused", () => {
    const { doc, take, copy } = both(rewording("thirty", "sixty"), rewording("thirty", "ten"));
    expect(doc.failure("combine", { conflictIds: ["00000000-abcdef"], take: "ours" }).code).toBe("TARGET_NOT_FOUND");
    take("theirs");
    for (const side of ["ours", "theirs"]) expect(() => take(side)).toThrow(/settled/);
    expect(doc.failure("combine", { file: copy, conflictIds: ["a-b"] }).detail.field).toBe("take");
  });
});

describe("a returned draft", () => {
  function round() {
    const doc = open(base);
    for (const [oldText, newText] of [
      ["thirty", "sixty long"],
      ["delivery", "payment"],
      ["English", "Scots"],
    ])
      doc.replace(oldText, newText);
    doc.run("createComment", { oldText: "payment", text: "We can give this up.", internal: true });
    const sent = doc.run("export").file;
    const theirs = open(sent);
    const ids = changeIds(theirs);
    theirs.run("acceptById", { ids: [ids[0]] });
    theirs.run("rejectById", { ids: [ids[1]] });
    theirs.replace("both", "the", "Seller");
    return { doc, sent, theirs, request: { file: theirs.file, baseFile: sent } };
  }
  const outcomes = ({ decisions }) =>
    decisions.map(({ after, status, carriedOver }) => [after, ChangeStatus[status], carriedOver]);

  it("has its decisions carried over by a reviewer, and our internal threads stay", () => {
    const { doc, request } = round();
    expect(outcomes(doc.run("combine", request))).toEqual([
      ["payment", "REJECTED", true],
      ["sixty long", "ACCEPTED", true],
    ]);
    expect(summaryOf(doc)).toEqual(["Our counsel: English > Scots", "Seller: both > the"]);
    expect(doc.texts.slice(0, 2)).toEqual([PAY.replace("thirty", "sixty long"), RISK]);
    expect(commentsIn(doc)).toMatchObject([{ text: "We can give this up.", internal: true }]);
  });

  it("has them only reported to an agent, and a reviewer's call then carries over nothing else", () => {
    const { doc, request } = round();
    const answer = doc.run("combine", request, "Agent", agent);
    expect(outcomes(answer)).toEqual([
      ["payment", "REJECTED", false],
      ["sixty long", "ACCEPTED", false],
    ]);
    expect(changeIds(doc)).toHaveLength(4);
    doc.run("rejectById", { ids: answer.trackedChangeIds });
    doc.run("combine", request);
    expect(summaryOf(doc)).toEqual(["Our counsel: English > Scots"]);
  });

  it("is read by content where every author was renamed", () => {
    const { doc, request } = round();
    doc.run("combine", {
      ...request,
      file: patched(request.file, /w:author="[^"]*" w:date="[^"]*"/g, 'w:author="Author"'),
    });
    expect(summaryOf(doc)).toEqual(["Our counsel: English > Scots", "Author: both > the"]);
  });

  it("may descend from a scrubbed copy", () => {
    const { doc } = round();
    const baseFile = doc.run("export", { scrub: true }).file;
    const theirs = open(baseFile);
    theirs.run("acceptById", { ids: [changeIds(theirs)[0]] });
    theirs.replace("Scots", "Irish", "Seller");
    expect(doc.run("combine", { file: theirs.file, baseFile })).toMatchObject({ conflicts: [], notShown: [] });
    expect(summaryOf(doc)).toEqual([
      "Our counsel: delivery > payment",
      "Our counsel: English > Scots",
      "Seller: Scots > Irish",
    ]);
  });

  it("puts nothing under our name that was typed into our insertion", () => {
    const { doc, sent } = round();
    const { warnings } = doc.run(
      "combine",
      {
        file: patched(sent, "sixty long", "two long"),
        baseFile: sent,
      },
      "Seller",
    );
    expect(summaryOf(doc).slice(0, 2)).toEqual(["Our counsel: thirty > sixty long", "Seller: sixty > two"]);
    expect(warnings[0]).toMatch(/typed into a pending insertion by Our counsel/);
  });

  it("conflicts where we have since decided the other way", () => {
    const { doc, request } = round();
    doc.run("acceptById", { ids: [changeIds(doc)[1]] });
    const { conflicts } = doc.run("combine", request);
    expect(conflicts).toMatchObject([{ ours: "payment", theirs: "delivery" }]);
    doc.run("combine", { ...request, take: "theirs" });
    expect(doc.texts[1]).toBe(RISK);
  });

  it("does not accept what we have added to a change since", () => {
    const { doc, request } = round();
    doc.replace("sixty long", "sixty very long");
    doc.run("combine", request);
    expect(summaryOf(doc)[0]).toBe("Our counsel:  > very ");
  });
});

it("refuses another document, and changes nothing", () => {
  const doc = open(base);
  const { code, message } = doc.failure("combine", {
    file: docx(["A lease of a flat in Leeds, for one year.", "No pets allowed."]),
  });
  expect([code, message, partText(doc.file)]).toEqual([
    "VALIDATION",
    expect.stringContaining("does not descend"),
    partText(base),
  ]);
});

describe("an open conflict", () => {
  const conflicting = () => both(rewording("thirty", "sixty"), rewording("thirty", "ninety"));

  it("keeps a clean copy from being ready", () => {
    const { doc, answer, take } = conflicting();
    const clean = () => doc.run("export", { changes: "accept" });
    expect(clean()).toMatchObject({
      check: { ready: false },
      warnings: [expect.stringContaining(answer.conflicts[0].id)],
    });
    take("ours");
    expect(clean()).toMatchObject({ check: { ready: true }, warnings: [] });
  });

  it("is raised again if its comment is deleted, unless it was settled", () => {
    const { doc, answer, copy, take } = conflicting();
    const tidy = () => doc.run("updateComment", { commentId: commentsIn(doc)[0].id, action: "delete" });
    tidy();
    expect(doc.run("combine", { file: copy }).conflicts).toMatchObject([
      { id: answer.conflicts[0].id, theirs: "ninety" },
    ]);
    take("ours");
    tidy();
    expect(doc.run("combine", { file: copy }).conflicts).toEqual([]);
  });

  it("is not an agent's to settle once a reviewer has written in its thread", () => {
    const { doc, answer, take } = conflicting();
    doc.run("updateComment", { commentId: answer.conflicts[0].commentId, action: "reply", text: "Wait." }, "Partner", {
      isReviewer: true,
    });
    expect(() => take("ours", agent)).toThrow(/reviewer's/);
  });
});

it("names a merge of cells that has the stamp of a change in the base", () => {
  const file = docx([
    p("Pay ", ins("now"), "."),
    table([
      ["Fee", "Due"],
      ["Ten", "May"],
    ]),
    LAW,
  ]);
  const stamp = /<w:ins [^>]*?(w:author="[^"]*"(?: w:date="[^"]*")?)/.exec(partText(file))[1];
  const copy = patched(
    file,
    /<w:tc>(<w:tcPr>.*?<\/w:tcPr>)?/,
    `<w:tc><w:tcPr><w:cellMerge w:id="900" ${stamp} w:vMerge="rest"/></w:tcPr>`,
  );
  expect(JSON.stringify(open(file).run("combine", { file: copy }).notShown)).toContain("did not come in");
});

it("keeps the reason for a wording that is not in the text out of exports", () => {
  const asking = (newText: string): Edits => [
    ["replace", { oldText: "thirty", newText, comment: `We ask ${newText}.` }],
  ];
  const { doc, take } = both(asking("sixty"), [
    ...asking("ninety"),
    ...onBlock("createComment", "The buyer", { text: "Why?" }),
  ]);
  const exported = () =>
    commentsIn(open(doc.run("export").file))
      .map(({ text }) => text)
      .sort();
  expect(exported()).toEqual(["We ask sixty.", "Why?"]);
  take("theirs");
  expect(exported()).toEqual(["We ask ninety.", "Why?"]);
});

it.each([
  ["an agent takes its side", agent, undefined],
  ["someone has answered it since", {}, "Only if they push."],
])("leaves such a reason internal where %s", (_, call, text) => {
  const reasoned: Edits = [["replace", { oldText: "thirty", newText: "ninety", comment: "We ask ninety." }]];
  const { doc, take, answer } = both(rewording("thirty", "sixty"), reasoned);
  if (text) doc.run("updateComment", { commentId: answer.commentIds[0], action: "reply", text });
  expect(take("theirs", call).warnings.join()).toContain("until a reviewer marks it external");
  expect(commentsIn(open(doc.run("export").file))).toEqual([]);
});
