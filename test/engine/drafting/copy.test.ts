import { describe, expect, it } from "vitest";
import { Position } from "../../../gen/morph/v1/addresses_pb.js";
import {
  bookmark,
  commented,
  del,
  docx,
  endnoteRef,
  everything,
  field,
  footnoteRef,
  hyperlink,
  ins,
  p,
  picture,
  r,
  table,
  textBox,
} from "../../support/docx.js";
import { open } from "../../support/engine.js";
import { readingOf, rowsOf, settled, step } from "../edits/support.js";
import { addressed, clause, contract, copyFrom, fieldsOf, withSource } from "./support.js";

const bold = (text: string) => r({ bold: true }, text);
const automatic = (more: string[] = []) =>
  contract([
    clause(0, bold("Fees")),
    clause(1, "The Customer shall pay each invoice, together with:"),
    clause(2, "tax."),
    clause(0, bold("Termination")),
    clause(1, "Either party may end this Agreement by notice."),
    ...more,
  ]);
const typed = () =>
  docx([
    p(bold("1.\tFees")),
    "1.1\tThe Customer shall pay each invoice, together with:",
    "(a)\ttax.",
    p(bold("2.\tTermination")),
    "2.1\tEither party may end this Agreement by notice.",
  ]);
const automaticSource = () =>
  contract([
    clause(0, bookmark("_Ref1", bold("Termination"))),
    clause(0, bold("Notices")),
    clause(0, bold("Delay")),
    clause(1, bookmark("_Ref2", "Nobody is liable for:")),
    clause(2, "floods."),
    clause(
      1,
      "Clause ",
      field("REF _Ref2 \\r", "3.1"),
      "(a) is subject to Clause ",
      field("REF _Ref1 \\r", "1"),
      " and section 2 of the Flood Act 2010.",
    ),
  ]);
const typedSource = () =>
  docx([
    p(bold("1.\tTermination")),
    p(bold("2.\tNotices")),
    p(bold("3.\tDelay")),
    "3.1\tNobody is liable for:",
    "(a)\tfloods.",
    "3.2\tClause 3.1(a) is subject to Clause 1 and section 2 of the Flood Act 2010.",
  ]);
const AFTER_ONE = { clause: "3", anchorClause: "1" };

describe("a copied clause", () => {
  it("goes into no schedule from the start of a letter that has no clauses", () => {
    const schedule = (number) => [p(bold(`SCHEDULE ${number}`)), "1.\tBolts cost a pound.", "2.\tNuts cost a penny."];
    const doc = open(docx(["Dear Sirs, we agree as follows.", ...schedule(1), ...schedule(2)]));
    copyFrom(doc, typedSource(), { clause: "2", position: Position.DOCUMENT_START });
    expect(doc.texts[0]).toContain("Notices");
  });

  it.each([
    ['<w:position w:val="6"/>', /<w:position w:val="6"\/>/, /vertAlign/],
    ['<w:vertAlign w:val="subscript"/>', /<w:vertAlign w:val="subscript"\/>/, /w:position/],
  ])("keeps text that %s shifts as it is", (property, kept, absent) => {
    const shifted = `<w:r><w:rPr>${property}</w:rPr><w:t>2</w:t></w:r>`;
    const doc = open(typed());
    copyFrom(doc, docx([p("1.\tThe area is 10 m", shifted, "."), "2.\tIt is let."]), {
      clause: "1",
      anchorClause: "1",
    });
    expect(doc.xml).toMatch(kept);
    expect(doc.xml).not.toMatch(absent);
  });

  it.each([[[]], [[p(bold("Part A"))]]])("ends the body, and no schedule, at the document's end", (part) => {
    const body = [p(bold("1.\tFees")), "1.1\tThe Customer shall pay.", p(bold("2.\tTerm")), "2.1\tIt lasts a year."];
    const schedule = [p(bold("SCHEDULE 1")), ...part, "1.\tBolts cost a pound.", "2.\tNuts cost a penny."];
    const doc = open(docx([...body, ...schedule]));
    copyFrom(doc, typedSource(), { clause: "2", position: Position.DOCUMENT_END });
    expect(doc.texts.slice(4, 6)).toEqual(["3.\tNotices", "SCHEDULE 1"]);
  });

  it.each([
    ["automatic", "automatic", automaticSource, automatic],
    ["automatic", "typed", automaticSource, typed],
    ["typed", "automatic", typedSource, automatic],
    ["typed", "typed", typedSource, typed],
  ])("goes from %s to %s numbers, and its references follow", async (_from, _to, source, target) => {
    const doc = open(target());
    const { copied } = copyFrom(doc, source(), AFTER_ONE);
    expect(addressed(doc).slice(3, 8)).toEqual([
      "2 | Delay",
      "2.1 | Nobody is liable for:",
      "2.1(a) | floods.",
      "2.2 | Clause 2.1(a) is subject to Clause [1] and section 2 of the Flood Act 2010.",
      "3 | Termination",
    ]);
    expect(copied.outsideReferences).toMatchObject([
      { label: "1", blockId: doc.idOf("Flood Act"), sourceTitle: "Termination", suggestion: "3" },
    ]);
    expect(doc.run("listBlanks").total).toBe(1);
    await settled(doc);
  });

  it("has live references where this contract has", () => {
    const doc = open(automatic([clause(1, bookmark("_Ref9", "See Clause "), field("REF _Ref9 \\r", "2.2"), ".")]));
    copyFrom(doc, typedSource(), AFTER_ONE);
    expect(fieldsOf(doc)[0]).toBe("2.1(a) wh 2.1(a)");
  });

  it("may come from this contract, where its other references stay right", async () => {
    const doc = open(automaticSource());
    const { copied } = doc.run("copy", { clause: "3", anchorClause: "1", position: "before" });
    expect([doc.texts[3], copied.outsideReferences]).toEqual([
      "Clause 1.1(a) is subject to Clause 2 and section 2 of the Flood Act 2010.",
      [],
    ]);
    await settled(doc);
  });

  it("leaves behind comments, deleted and hidden text, text boxes and names", async () => {
    const hidden = r({ props: "<w:vanish/>" }, "SECRET hidden");
    const source = contract(
      [
        clause(
          0,
          "Pay ",
          del({ author: "SECRET" }, "SECRET old"),
          ins({ author: "SECRET" }, "now"),
          commented(0, ", in full"),
          hidden,
          footnoteRef(1),
          textBox("SECRET box"),
          ".",
        ),
        table([[p("Cap", del("SECRET cell"), hidden)]]),
        clause(1, hidden),
        p(hidden),
      ],
      { comments: [{ author: "SECRET", content: "SECRET note" }], footnotes: [p("In euros", del("SECRET"), hidden)] },
    );
    const doc = open(automatic());
    expect(copyFrom(doc, source, { clause: "1", anchorClause: "1.1" }).warnings).toHaveLength(2);
    expect([doc.texts[3], doc.texts[4], doc.texts.at(-1)]).toEqual(["Pay now, in full.", "Cap", " In euros"]);
    expect(addressed(doc).filter((line) => line.startsWith("1.2"))).toHaveLength(1);
    expect(everything(doc.file)).not.toContain("SECRET");
    await settled(doc);
  });

  it("brings tables, notes, pictures, links and emphasis, and no fonts", async () => {
    const odd = '<w:rFonts w:ascii="Papyrus"/><w:i/><w:sz w:val="40"/>';
    const image = { id: "image", type: "image", target: "media/a.png", contentType: "image/png", content: "pixels" };
    const source = contract(
      [
        clause(
          0,
          "Pay ",
          r({ props: odd }, "pro rata"),
          " per m",
          r({ props: '<w:vertAlign w:val="superscript"/>' }, "2"),
          footnoteRef(1),
          r(picture("image").replace('name="Picture"', 'name="C:\\Users\\Papyrus\\a.png"')),
          " at ",
          hyperlink("web", "the site"),
          ":",
        ),
        table([
          ["Day", "Fee"],
          ["One", "As in Clause 1"],
        ]),
        p(),
      ],
      { footnotes: ["See Clause 1."], links: { web: "https://example.com/" }, related: [image] },
    );
    const doc = open(automatic());
    expect(copyFrom(doc, source, { clause: "1", anchorClause: "1.1" }).trackedChangeIds).toHaveLength(1);
    expect(readingOf(doc)[3]).toMatch(
      /Pay <w:i\(\)w:iCs\(\)>pro rata<> per m<w:vertAlign\(w:val,superscript\)>2\{note\}\{object\}/,
    );
    expect([rowsOf(doc), doc.texts.at(-1)]).toEqual([["Day|Fee", "One|As in Clause 1.2"], " See Clause 1.2."]);
    expect(everything(doc.file)).toMatch(/^(?=.*HYPERLINK .{1,6}https:\/\/example.com)(?=.*pixels)(?!.*Papyrus)/s);
    await settled(doc);
  });

  it("sets its heading alone or run in, as its new siblings do", () => {
    const runIn = () => contract([clause(0, bold("Fees."), " The Customer shall pay each invoice.")]);
    const [first, second] = [open(automatic()), open(runIn())];
    copyFrom(first, runIn(), { clause: "1", anchorClause: "1" });
    copyFrom(second, contract([clause(0, bold("Delay")), "Nobody is liable for floods."]), {
      clause: "1",
      anchorClause: "1",
    });
    expect(addressed(first).slice(3, 5)).toEqual(["2 | Fees", "- | The Customer shall pay each invoice."]);
    expect(readingOf(second)[1]).toMatch(/<w:b\(\)(w:bCs\(\))?>Delay\.<> Nobody is liable for floods\./);
  });

  it("starts below its label, if the labels here stand alone", () => {
    const doc = open(docx(["Article 1", "Fees", "The Customer shall pay.", "Article 2", "Term", "It lasts a year."]));
    copyFrom(doc, automaticSource(), { clause: "3.1(a)", anchorClause: "1" });
    expect(doc.texts.slice(3, 6).map((text) => text.trim())).toEqual(["Article 2", "floods.", "Article 3"]);
  });

  it("sets apart an item that runs on from its parent's heading", async () => {
    const source = docx([
      "1.\tFees",
      "2.\tLoans. (a) Each Lender shall lend.",
      "(b)\tClause 2(a) binds no Agent, and paragraph (a) and this paragraph (b) are final.",
      "3.\tTerm",
    ]);
    const doc = open(automatic());
    copyFrom(doc, source, { clause: "2", anchorClause: "1" });
    expect(addressed(doc).slice(3, 6)).toEqual([
      "2 | Loans",
      "2.1 | Each Lender shall lend.",
      "2.2 | Clause 2.1 binds no Agent, and paragraph 2.1 and this paragraph 2.2 are final.",
    ]);
    await settled(doc);
  });

  it("is refused as a delete is, where its end is in doubt, and then taken by its blocks", () => {
    const source = open(
      docx(["1.\tFees. One pays.", "2.\tTerm. It lasts. 3. Law. English law applies.", "4.\tNotices. Write."]),
    );
    const doc = open(automatic());
    const sent = { fromSessionId: "precedent", clause: "2", anchorClause: "1" };
    const { code, detail } = doc.failure("copy", sent, undefined, withSource(source.file));
    expect([code, detail.candidates]).toEqual([
      "AMBIGUOUS_MATCH",
      source.failure("delete", { clause: "2" }).detail.candidates,
    ]);
    const [{ blockId, throughBlockId }] = detail.candidates;
    expect(copyFrom(doc, source.file, { blockId, throughBlockId, anchorClause: "1" }).success).toBe(true);
  });

  it("arrives as a new schedule if it is one", async () => {
    const source = docx(["1.\tFees", "2.\tTerm", "Exhibit D: Levels", "1.\tIt answers.", "2.\tSee paragraph 1."]);
    const doc = open(automatic(["Schedule 1: Prices", "Five."]));
    copyFrom(doc, source, { clause: "Exhibit D" });
    expect(addressed(doc).slice(7)).toEqual([
      "Schedule 2 | Levels",
      "Schedule 2, paragraph 1 | It answers.",
      "Schedule 2, paragraph 2 | See paragraph 1.",
    ]);
    await settled(doc);
  });

  it("is a step of a plan, and of its preview", async () => {
    const doc = open(typed());
    const steps = ["1", "2"].map((anchorClause) =>
      step("copy", { fromSessionId: "precedent", clause: "3", anchorClause }),
    );
    const run = (operation: string) => doc.run(operation, { steps }, undefined, withSource(typedSource()));
    expect(run("previewPlan").preview.copied.outsideReferences).toHaveLength(2);
    run("applyPlan");
    expect(doc.texts.filter((text) => text.includes("subject")).map((text) => text.slice(0, 17))).toEqual([
      "2.2\tClause 2.1(a)",
      "4.2\tClause 4.1(a)",
    ]);
    await settled(doc);
  });

  it.each([
    [{ clause: "9", anchorClause: "1" }, "TARGET_NOT_FOUND", /^In the source/],
    [{ clause: "3", anchorClause: "9" }, "TARGET_NOT_FOUND", /^No clause in this file/],
    [{ anchorClause: "1" }, "VALIDATION", /what to copy/],
    [{ clause: "3" }, "INVALID_ANCHOR", /anchor/],
  ])("refuses %j", (request, code, message) => {
    const sent = { fromSessionId: "precedent", ...request };
    const failure = open(automatic()).failure("copy", sent, undefined, withSource(typedSource()));
    expect([failure.code, failure.message]).toEqual([code, expect.stringMatching(message)]);
  });
});

describe("the terms of a copied clause", () => {
  const source = () =>
    contract([
      p("This is made with Acme (the “Carrier”)."),
      clause(0, bold("Definitions")),
      p("“Act of God” means a Storm or a flood."),
      p("“Fee” means the price."),
      p("“Month” means thirty days."),
      p("“Storm” means a wind of force ten."),
      p("“Zone” means the port."),
      clause(0, "The Carrier keeps the Fees for a Month after an Act of God."),
    ]);
  const entries = [
    ["“Fee”", "means the price."],
    ["“Month”", "means a calendar month."],
    ["“Year”", "means twelve months."],
  ];
  const listed = () =>
    contract([clause(0, bold("Definitions")), ...entries.map((each) => each.join(" ")), clause(0, "It lasts a Year.")]);
  const REQUEST = { clause: "2", anchorClause: "2" };

  it("are listed if they are missing or differ", () => {
    expect(copyFrom(open(listed()), source(), REQUEST).copied).toMatchObject({
      undefinedTerms: ["Carrier", "Act of God"],
      definedOtherwise: ["Month"],
      addedDefinitions: [],
    });
  });

  it("are brought into the list in order, with those that they need", async () => {
    const doc = open(listed());
    const { copied } = copyFrom(doc, source(), { ...REQUEST, withDefinitions: true });
    expect(copied).toMatchObject({ undefinedTerms: ["Carrier"], addedDefinitions: ["Act of God", "Storm"] });
    expect(doc.texts.slice(1, 6).map((text) => text.split(" means")[0])).toEqual([
      "“Act of God”",
      "“Fee”",
      "“Month”",
      "“Storm”",
      "“Year”",
    ]);
    await settled(doc);
  });

  it("are brought into a table, or else follow the clause", async () => {
    const tabled = open(contract([clause(0, bold("Definitions")), table(entries), clause(0, "It lasts a Year.")]));
    const bare = open(automatic());
    for (const doc of [tabled, bare]) copyFrom(doc, source(), { ...REQUEST, withDefinitions: true });
    expect(rowsOf(tabled)[3]).toBe("“Storm”|means a wind of force ten.");
    expect(bare.texts.at(-1)).toBe("“Storm” means a wind of force ten.");
    await settled(tabled);
    await settled(bare);
  });
});

it("a copy warns that an endnote became a footnote", () => {
  const source = contract([clause(0, "Audit"), clause(1, "Books are open.", endnoteRef(1))], { endnotes: ["By day."] });
  const doc = open(automatic());
  expect(copyFrom(doc, source, { clause: "1", anchorClause: "2" }).warnings).toEqual([
    "An endnote was copied as a footnote.",
  ]);
  expect(doc.texts.at(-1)).toContain("By day.");
});

it("a copy lists no word for a clause among its undefined terms", () => {
  const uses =
    "The Auditor reads each Section, any Section that follows and every Section before, as the Auditor and each Auditor may.";
  const source = contract([clause(0, "Audit"), clause(1, uses), clause(0, "“Section” means a part of these terms.")]);
  const receipt = copyFrom(open(automatic()), source, { clause: "1", anchorClause: "2" });
  expect(receipt.copied.undefinedTerms).toEqual(["Auditor"]);
});
