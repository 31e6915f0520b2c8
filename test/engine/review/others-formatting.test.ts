// Edits beside another author's pending formatting, decided in every order.
import { describe, expect, test } from "vitest";
import { Side } from "../../../gen/morph/v1/addresses_pb.js";
import { TableAction } from "../../../gen/morph/v1/tables_pb.js";
import { docx, otherAuthor, partText } from "../../support/docx.js";
import { open } from "../../support/engine.js";
import { changeIds, decided, revisionTags } from "./support.js";

const paragraph = (text, alignment) =>
  `<w:p><w:pPr><w:jc w:val="${alignment}"/></w:pPr><w:r><w:t>${text}</w:t></w:r></w:p>`;
const before = { One: "left", Two: "right", Three: "both" };
const file = docx(Object.entries(before).map(([text, alignment]) => paragraph(text, alignment)));

/** Each paragraph that has text, with its alignment. */
const looksOf = (doc) =>
  doc.model.blocks.flatMap((block) => {
    const properties = doc.model.elementOf(block.last).child("w:pPr");
    return block.text ? `${block.text}:${properties?.value("w:jc")}` : [];
  });

/** Each request, and the paragraphs that it leaves: their text, and whose alignment they have. */
const EDITS = {
  "delete the last": ["delete", (doc) => ({ blockId: doc.idOf("Three") }), { One: "One", Two: "Two" }],
  "delete a middle one": ["delete", (doc) => ({ blockId: doc.idOf("Two") }), { One: "One", Three: "Three" }],
  "join the first": ["joinParagraphs", (doc) => ({ blockId: doc.idOf("One") }), { "One Two": "One", Three: "Three" }],
  "join the last": ["joinParagraphs", (doc) => ({ blockId: doc.idOf("Two") }), { One: "One", "Two Three": "Two" }],
  "insert at the end": [
    "insert",
    (doc) => ({ anchorId: doc.idOf("Three"), position: Side.AFTER, content: "Four", likeBlockId: doc.idOf("One") }),
    { One: "One", Two: "Two", Three: "Three", Four: "One" },
  ],
};

describe.each([["Two"], ["Three"], ["Two", "Three"]].map((each) => [each]))("with %j centred", (centred) => {
  test.each(Object.entries(EDITS))(
    "%s keeps that under every order of decisions",
    async (_, [operation, request, left]) => {
      const doc = open(file);
      const theirs = centred.flatMap(
        (oldText) => doc.run("format", { oldText, alignment: "center" }, otherAuthor).trackedChangeIds,
      );
      const formatted = doc.file;
      const ours = doc.run(operation, request(doc)).trackedChangeIds;
      await doc.expectSound(undefined, formatted);
      expect(changeIds(decided(doc, "reject", ...ours))).toEqual(theirs);
      for (const ourVerdict of ["accept", "reject"]) {
        for (const theirVerdict of ["accept", "reject"]) {
          const kept = ourVerdict === "accept" ? left : { One: "One", Two: "Two", Three: "Three" };
          const alignmentOf = (name) => (theirVerdict === "accept" && centred.includes(name) ? "center" : before[name]);
          const steps = [
            [ourVerdict, ours],
            [theirVerdict, theirs],
          ];
          for (const order of [steps, steps.toReversed()]) {
            const result = order.reduce((each, [verdict, ids]) => {
              const pending = ids.filter((id) => changeIds(each).includes(id));
              return pending.length > 0 ? decided(each, verdict, ...pending) : each;
            }, doc);
            expect(looksOf(result)).toEqual(Object.entries(kept).map(([text, like]) => `${text}:${alignmentOf(like)}`));
            expect(revisionTags(result.file)).toEqual([]);
          }
        }
      }
    },
  );
});

test("the receipt says that an empty paragraph stays, and deleting that is refused until the formatting is decided", () => {
  const doc = open(file);
  const [id] = doc.run("format", { oldText: "Two", alignment: "center" }, otherAuthor).trackedChangeIds;
  const blockId = doc.idOf("Three");
  expect(doc.run("delete", { blockId }).warnings).toEqual([expect.stringMatching(`An empty paragraph stays.*${id}`)]);
  expect(doc.failure("delete", { blockId }).nextAction).toContain(id);
  doc.run("acceptById", { ids: [id] });
  doc.run("delete", { blockId });
  expect(decided(doc, "accept").texts).toEqual(["One", "Two"]);
});

test("deleting one's own paragraph keeps another's formatting of it", () => {
  const doc = open(file);
  const [blockId] = doc.run("insert", { anchorId: doc.idOf("One"), position: Side.AFTER, content: "New" }).newBlockIds;
  const [id] = doc.run("format", { oldText: "New", alignment: "center" }, otherAuthor).trackedChangeIds;
  doc.run("delete", { blockId });
  expect(changeIds(doc)).toContain(id);
  for (const verdict of ["accept", "reject"]) expect(decided(doc, verdict).texts).toEqual(Object.keys(before));
});

test("a column goes in beside a cell that another has formatted", () => {
  const record = `<w:tcPrChange w:id="9" w:author="${otherAuthor}"><w:tcPr/></w:tcPrChange>`;
  const cell = `<w:tc><w:tcPr><w:tcW w:w="4000" w:type="dxa"/>${record}</w:tcPr>${paragraph("Fee", "left")}</w:tc>`;
  const doc = open(
    docx([`<w:tbl><w:tblPr/><w:tblGrid><w:gridCol w:w="4000"/></w:tblGrid><w:tr>${cell}</w:tr></w:tbl>`, "End"]),
  );
  const request = { cellId: doc.idOf("Fee"), action: TableAction.INSERT, position: Side.AFTER, cells: ["Due"] };
  const { trackedChangeIds, warnings } = doc.run("editColumn", request);
  expect(warnings).toEqual([expect.stringContaining("may grow wider")]);
  const rejected = decided(doc, "reject", ...trackedChangeIds);
  expect(rejected.texts).toEqual(["Fee", "End"]);
  expect(partText(rejected.file)).toContain(`w:author="${otherAuthor}"`);
});

test.each([
  ["drops the last paragraph", [paragraph("One", "left"), paragraph("Two", "right")], "OneTwo"],
  [
    "cuts it in two",
    [
      paragraph("One", "left"),
      paragraph("Two", "right"),
      paragraph("Three and more words", "left"),
      paragraph("after them all", "center"),
    ],
    "OneTwoThree and more wordsafter them all",
  ],
])("a comparison that %s keeps another's formatting", (_, body, text) => {
  const doc = open(
    docx([
      paragraph("One", "left"),
      paragraph("Two", "right"),
      paragraph("Three and more words after them all", "both"),
    ]),
  );
  const theirs = doc.run("format", { oldText: "Three", alignment: "center" }, otherAuthor).trackedChangeIds;
  const { trackedChangeIds, warnings } = doc.run("compare", { file: docx(body) });
  expect(warnings.join()).not.toContain("was not marked");
  expect(decided(doc, "accept").texts.join("")).toBe(text);
  expect(changeIds(decided(doc, "reject", ...trackedChangeIds))).toEqual(theirs);
});

test("a paragraph that is inserted after such a join outlasts its rejection", () => {
  const doc = open(file);
  doc.run("format", { oldText: "Two", alignment: "center" }, otherAuthor);
  const blockId = doc.idOf("One");
  const { trackedChangeIds, newBlockIds } = doc.run("joinParagraphs", { blockId });
  expect([newBlockIds, doc.idOf("One Two"), decided(doc, "accept").idOf("One Two")]).toEqual([[], blockId, blockId]);
  doc.run("insert", { anchorId: blockId, position: Side.AFTER, content: "New" });
  expect(decided(doc, "reject", ...trackedChangeIds).texts).toEqual(["One", "Two", "New", "Three"]);
});
