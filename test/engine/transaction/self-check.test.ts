import { describe, expect, it, vi } from "vitest";
import { Position } from "../../../gen/morph/v1/addresses_pb.js";
import { Alignment, Mark } from "../../../gen/morph/v1/formatting_pb.js";
import { ChangeMode } from "../../../gen/morph/v1/receipt_pb.js";
import { Transaction } from "../../../src/engine/edit/transaction/transaction.js";
import { untrackedReasonOf } from "../../../src/engine/edit/transaction/untracked.js";
import { propertiesOf, setProperty, valued } from "../../../src/engine/wml/properties.js";
import { type Element, element } from "../../../src/ooxml/element.js";
import { basicNumbering, basicStyles, bookmark, docx, ins, p, picture, r, table } from "../../support/docx.js";
import { open } from "../../support/engine.js";
import { step } from "../edits/support.js";
import { decided } from "../review/support.js";

const THEIR_BOLD =
  '<w:r><w:rPr><w:b/><w:rPrChange w:id="77" w:author="Seller" w:date="2026-01-01T00:00:00Z"><w:rPr/></w:rPrChange></w:rPr><w:t>promptly</w:t></w:r>';
const contract = docx(
  [
    p("Pay within thirty days."),
    p(r({ italic: true }, "Interest"), bookmark("_Ref1", r(" accrues")), ins(" daily"), THEIR_BOLD, r(picture())),
    p({ numId: 1, level: 0 }, "Deliver on site."),
    table([["Name", "Role"]]),
    p({ after: '<w:sectPr><w:pgSz w:w="11906" w:h="16838"/></w:sectPr>' }, "That ends the terms."),
    p({ style: "Heading1" }, "Signatures"),
    p("Signed."),
  ],
  { styles: basicStyles, numbering: basicNumbering },
);

type Fault = (tx: Transaction) => void;

/** The innermost live element of this name that holds this text. */
function find({ document }: Transaction, name: string, text = ""): Element {
  const textOf = (each: Element): string => each.text.replace(/^\s+$/, " ") + each.children.map(textOf).join("");
  const all = document.stories.flatMap(({ part }) => part.root.descendants(name));
  return all.findLast((each) => textOf(each).includes(text));
}

const setting =
  (owner: string, text: string, property: string, value?: string): Fault =>
  (tx) =>
    setProperty(propertiesOf(find(tx, owner, text)), valued(property, value));
const retyping: Fault = (tx) => find(tx, "w:t", "zebra").setText("yak");
const plainRun = (text: string) => element("w:r", {}, [element("w:t").setText(text)]);

/** Runs a real request with a faulty step at its end, which must be refused and leave no trace. */
function expectRefused(fault: Fault, operation: string, request: object) {
  const [doc, control] = [open(contract), open(contract)];
  const { flush } = Transaction.prototype;
  vi.spyOn(Transaction.prototype, "flush").mockImplementationOnce(function (this: Transaction) {
    fault(this);
    return flush.call(this);
  });
  expect(doc.failure(operation, request).code).toBe("STRUCTURE_VIOLATION");
  expect(doc.file).toBe(contract);
  // Without the fault the request is applied, to a document that is as if nothing had happened.
  expect(doc.run(operation, request)).toEqual(control.run(operation, request));
  expect(doc.xml).toBe(control.xml);
  expect(doc.revision).toBe(1001);
}

describe("the self-check refuses a step that leaves", () => {
  it.each<[string, Fault]>([
    ["untracked text", (tx) => find(tx, "w:p", "Signed").insert(plainRun("Twice."))],
    ["an untracked deletion", (tx) => find(tx, "w:r", "Signed").remove()],
    ["an untracked new paragraph", (tx) => find(tx, "w:p", "Signed").addBefore(tx.newParagraph())],
    ["an untracked removal of a paragraph", (tx) => find(tx, "w:p", "Deliver").remove()],
    ["lost formatting", (tx) => find(tx, "w:r", "Interest").child("w:rPr").remove()],
    ["untracked formatting of a run", setting("w:r", "Signed", "w:b")],
    [
      "untracked formatting of a picture",
      (tx) => setProperty(propertiesOf(find(tx, "w:drawing").parent), valued("w:vanish")),
    ],
    ["untracked formatting of a paragraph", setting("w:p", "Signed", "w:jc", "center")],
    [
      "untracked formatting of a paragraph mark",
      (tx) => setProperty(propertiesOf(propertiesOf(find(tx, "w:p", "Signed")), "w:rPr"), valued("w:b")),
    ],
    ["an untracked change to a section", (tx) => find(tx, "w:p", "ends").descendants("w:pgSz")[0].set("w:w", "1")],
    ["an untracked change to the last section", (tx) => find(tx, "w:sectPr").insert(valued("w:titlePg"))],
    ["an untracked header", (tx) => find(tx, "w:sectPr").insert(element("w:headerReference", { "w:type": "even" }))],
    ["an untracked change to a table", setting("w:tbl", "", "w:jc", "center")],
    ["an untracked change to a grid", (tx) => find(tx, "w:gridCol").set("w:w", "1")],
    ["an untracked change to a row", setting("w:tr", "", "w:cantSplit")],
    [
      "an untracked exception to a table's properties",
      (tx) => setProperty(find(tx, "w:tr"), element("w:tblPrEx", {}, [valued("w:jc", "center")])),
    ],
    ["an untracked change to a cell", setting("w:tc", "Role", "w:vAlign", "center")],
    ["a bookmark dropped", (tx) => find(tx, "w:bookmarkStart").remove()],
    ["another author's insertion removed", (tx) => find(tx, "w:ins", "daily").remove()],
    [
      "another author's insertion accepted",
      (tx) => find(tx, "w:ins", "daily").replaceWith(find(tx, "w:ins", "daily").children),
    ],
    ["another author's formatting rejected", (tx) => find(tx, "w:r", "promptly").child("w:rPr").remove()],
    ["another author's formatting altered", setting("w:r", "promptly", "w:i")],
    [
      "formatting in another author's name",
      (tx) => {
        const change = element("w:rPrChange", { "w:id": "78", "w:author": "Seller" }, [element("w:rPr")]);
        propertiesOf(find(tx, "w:r", "Signed")).append([valued("w:b"), change]);
      },
    ],
  ])("%s", (_, fault) => expectRefused(fault, "replace", { oldText: "thirty", newText: "sixty" }));

  const blockId = open(contract).idOf("Deliver");
  const after = { blockId, position: Position.AFTER };
  const without = (name: string) => (tx) => find(tx, name).remove();

  it.each<[string, Fault, string, object]>([
    ["wrong new text", retyping, "replace", { oldText: "thirty", newText: "zebra" }],
    ["a wrong new paragraph", retyping, "insert", { ...after, content: "zebra" }],
    ["a new paragraph out", (tx) => find(tx, "w:p", "zebra").remove(), "insert", { ...after, content: "zebra\n\nox" }],
    ["a wrong last paragraph", retyping, "insert", { position: Position.DOCUMENT_END, content: "zebra" }],
    [
      "a wrong new cell",
      retyping,
      "createTable",
      { ...after, position: Position.BEFORE, rows: [{ cells: ["zebra"] }] },
    ],
    ["a wrong new note", retyping, "insertFootnote", { oldText: "thirty", content: "zebra" }],
    [
      "wrong moved text",
      (tx) => find(tx, "w:moveTo", "Deliver").descendants("w:t")[0].setText("yak"),
      "move",
      { blockId, withSubclauses: false, position: Position.DOCUMENT_START },
    ],
    [
      "new text without its emphasis",
      without("w:u"),
      "replace",
      { oldText: "thirty", newText: "<u>ten</u>", markdown: true },
    ],
    ["a mark out", without("w:u"), "format", { oldText: "thirty", mark: Mark.UNDERLINE }],
    [
      "the wrong highlight",
      setting("w:r", "thirty", "w:highlight", "red"),
      "format",
      { oldText: "thirty", mark: Mark.HIGHLIGHT },
    ],
    [
      "the wrong alignment",
      setting("w:p", "Deliver", "w:jc", "right"),
      "format",
      { blockId, alignment: Alignment.CENTER },
    ],
    [
      "the wrong style",
      setting("w:p", "Deliver", "w:pStyle", "Normal"),
      "format",
      { blockId, paragraphStyle: "Heading1" },
    ],
    [
      "the wrong list level",
      (tx) => find(tx, "w:p", "Deliver").descendants("w:ilvl")[0].set("w:val", "2"),
      "format",
      { blockId, listLevel: 1 },
    ],
  ])("%s", (_, fault, operation, request) => expectRefused(fault, operation, request));
});

it("a preview reports the step that failed, and does not check what that step left half done", () => {
  const doc = open(contract);
  const steps = [step("format", { blockId: doc.idOf("Signed"), listLevel: 1 })];
  expect(doc.run("previewPlan", { steps }).preview.failures).toMatchObject([{ stepId: "step1" }]);
});

describe("untracked work", () => {
  const untracked: Fault = (tx) => tx.untracked("directPlan", () => find(tx, "w:r", "Signed").remove());
  const steps = [step("replace", { oldText: "thirty", newText: "sixty" })];

  it("is refused in an edit or a plan that was asked for as tracked", () => {
    expectRefused(untracked, "replace", { oldText: "thirty", newText: "sixty" });
    expectRefused(untracked, "applyPlan", { steps });
  });

  it("does not excuse the steps of a direct plan from the check", () =>
    expectRefused(setting("w:r", "Signed", "w:b"), "applyPlan", { steps, changeMode: ChangeMode.DIRECT }));

  it("is never allowed to a comparison, or to any edit but a plan", () => {
    for (const operation of ["compare", "replace", "previewPlan"])
      expect(untrackedReasonOf(operation, { changeMode: ChangeMode.DIRECT })).toBeUndefined();
  });
});

describe("the formatting that was asked for", () => {
  it("is there when a new style takes away what the old one gave", () => {
    const styles = `${basicStyles}<w:style w:type="paragraph" w:styleId="Loud"><w:name w:val="Loud"/><w:rPr><w:b/></w:rPr></w:style>`;
    const doc = open(docx([p({ style: "Loud" }, "Fees")], { styles }));
    doc.run("format", { blockId: doc.idOf("Fees"), paragraphStyle: "Normal", mark: Mark.BOLD });
    expect(decided(doc, "accept").xml).toContain("<w:b/>");
  });

  it("is there when an earlier step struck the paragraph after it, which was the last", () => {
    const doc = open(docx([p("Fees"), p("Signed")]));
    const format = { blockId: doc.idOf("Fees"), alignment: Alignment.CENTER };
    doc.run("applyPlan", { steps: [step("delete", { blockId: doc.idOf("Signed") }), step("format", format)] });
    expect(decided(doc, "accept").xml).toContain('<w:jc w:val="center"/>');
  });
});
