import { describe, expect, it } from "vitest";
import { BlankKind } from "../../../gen/morph/v1/blanks_pb.js";
import { cell, fieldChar, p, r, sdt, table } from "../../support/docx.js";
import type { TestDocument } from "../../support/engine.js";
import { contract } from "../clauses/support.js";
import { bareField, dropDown } from "../read/shown.js";
import { decided } from "../review/support.js";

const blanksOf = (document: TestDocument) => document.run("listBlanks").blanks;
const summaryOf = (document: TestDocument) => blanksOf(document).map(({ kind, text }) => `${BlankKind[kind]} ${text}`);
const prompt = (text: string) => r({ italic: true, props: '<w:highlight w:val="yellow"/>' }, text);

describe("listBlanks", () => {
  it("tells each kind, and passes over what a finished contract has too", () => {
    const document = contract(
      "[Name] pays {fee} by ____ or [    ]% [sic], see (x) and [2020] EWHC 1.",
      "[    ]\tYes",
      "[Drafting note: delete [this] first.]",
      "[The Buyer may audit the Supplier within [10] days",
      "of a request.]",
    );
    expect(summaryOf(document)).toEqual([
      ...["PLACEHOLDER [Name]", "PLACEHOLDER {fee}", "UNDERSCORES ____", "PLACEHOLDER [    ]", "CHECKBOX [    ]"],
      "DRAFTING_NOTE [Drafting note: delete [this] first.]",
      ...["OPTIONAL_TEXT [The Buyer may audit the Supplier within [10] days\n\nof a request.]", "PLACEHOLDER [10]"],
    ]);
  });

  it("gives a row's and column's heading, or the words around", () => {
    const document = contract(
      table([
        ["", "Buyer", "Seller"],
        ["Name", "[__]", "[__]"],
      ]),
      "Dated [__].",
    );
    expect(blanksOf(document).map(({ label, context }) => label ?? context)).toEqual([
      "Name / Buyer",
      "Name / Seller",
      "Dated ▢.",
    ]);
  });
});

describe("fill", () => {
  it("writes without the prompt's look, and says what remains", async () => {
    const document = contract(p("Between ", prompt("[Name]"), " and ", prompt("[Name]"), " on [date]."));
    const { remaining } = document.run("fill", {
      fills: [
        { id: blanksOf(document)[1].id, value: "Bolt" },
        { placeholder: "[Name]", value: "Acme" },
      ],
    });
    expect(document.texts).toEqual(["Between Acme and Bolt on [date]."]);
    expect(decided(document, "accept").xml).not.toMatch(/<w:(highlight|i)\b/);
    expect(remaining).toMatchObject({ total: 1, blanks: [{ text: "[date]" }] });
    await document.expectSound();
  });

  it("keeps the ids of the other blanks, and refuses one that is filled", () => {
    const document = contract("[__] and [__] and [__]");
    const [first, second, third] = blanksOf(document);
    document.run("fill", { fills: [{ id: first.id, value: "A long answer" }] });
    document.run("fill", { fills: [{ id: third.id, value: "C" }] });
    expect(
      document.failure("fill", {
        fills: [
          { id: second.id, value: "B" },
          { id: first.id, value: "X" },
        ],
      }).code,
    ).toBe("TARGET_NOT_FOUND");
    expect(document.texts).toEqual(["A long answer and [__] and C"]);
  });

  it("ticks and clears typed boxes under the same id, and strikes an option whole", () => {
    const document = contract("( x )\tMonthly", "(    )\tYearly", "☐ Other: {other}", "End.");
    const [monthly, yearly, other] = blanksOf(document);
    const { remaining } = document.run("fill", {
      fills: [
        { id: monthly.id, checked: false },
        { id: yearly.id, checked: true },
        { id: other.id, strike: true },
      ],
    });
    expect([document.texts, remaining.total]).toEqual([["(    )\tMonthly", "( x )\tYearly", "End."], 0]);
    expect(blanksOf(document).map(({ id }) => id)).toEqual([monthly.id, yearly.id]);
  });

  it("strikes notes with their paragraphs, and keeps optional wording without its brackets", async () => {
    const document = contract(
      table([[cell("[Drafting note: pick one.]", p(), "Net [Note: check] price.")]]),
      "[The Buyer may audit within [10] days.]",
    );
    const optional = blanksOf(document)[2];
    document.run("fill", {
      strikeDraftingNotes: true,
      fills: [
        { id: optional.id, keep: true },
        { placeholder: "[10]", value: "5" },
      ],
    });
    expect(decided(document, "accept").texts).toEqual(["Net price.", "The Buyer may audit within 5 days."]);
    await document.expectSound();
  });

  it.each([
    ["two things for one blank", (id: string) => [{ id, value: "A", strike: true }]],
    ["nothing for a blank", (id: string) => [{ id }]],
    ["a tick for a placeholder", (id: string) => [{ id, checked: true }]],
    [
      "one blank twice",
      (id: string) => [
        { id, value: "A" },
        { id, value: "B" },
      ],
    ],
    ["no blanks", () => []],
  ])("refuses %s", (_, fillsFor) => {
    const document = contract("[Name]");
    expect(document.failure("fill", { fills: fillsFor(blanksOf(document)[0].id) }).code).toBe("VALIDATION");
  });

  it("fills a content control inside it, and holds a list to its choices", async () => {
    const list =
      '<w:alias w:val="Law"/><w:showingPlcHdr/><w:dropDownList><w:listItem w:displayText="England" w:value="E"/></w:dropDownList>';
    const document = contract(p("Law: ", sdt({ props: list }, r("Choose an item."))));
    const [{ id, label, choices }] = blanksOf(document);
    expect([label, choices]).toEqual(["Law", ["England"]]);
    expect(document.failure("fill", { fills: [{ id, value: "Mars" }] }).detail.allowed).toEqual(["England"]);
    expect(document.run("fill", { fills: [{ id, value: "England" }] }).remaining.total).toBe(0);
    expect(decided(document, "accept").xml).toMatch(/England<\/w:t><\/w:r><\/w:sdtContent>/);
    await document.expectSound();
  });

  it("names the blank that cannot be filled, and fills none", () => {
    const document = contract(
      "[Name]",
      p(sdt({ props: '<w:lock w:val="contentLocked"/><w:showingPlcHdr/>' }, r("Title"))),
    );
    const fills = blanksOf(document).map(({ id }) => ({ id, value: "A" }));
    expect(document.failure("fill", { fills }).message).toContain(fills[1].id);
    expect(blanksOf(document)).toHaveLength(2);
  });

  const formBox = r(
    '<w:fldChar w:fldCharType="begin"><w:ffData><w:checkBox><w:sizeAuto/><w:default w:val="0"/></w:checkBox></w:ffData></w:fldChar>',
  );

  it.each([
    ["a control", [sdt({ props: '<w14:checkbox><w14:checked w14:val="0"/></w14:checkbox>' }, r("☐"))]],
    ["a form field", [formBox, r("<w:instrText>FORMCHECKBOX</w:instrText>"), fieldChar("end")]],
  ])("ticks %s so that its stored state follows the decision", async (_, box) => {
    const document = contract(p(...box, " Agreed"));
    const states = ({ xml }: TestDocument) =>
      (xml.match(/<w(14)?:check[bB]ox>.*?<\/w(14)?:check[bB]ox>/g) ?? []).map((each) => /checked \S+="1"/.test(each));
    const tick = (checked: boolean) => document.run("fill", { fills: [{ id: blanksOf(document)[0].id, checked }] });
    tick(true);
    expect(blanksOf(document)).toMatchObject([{ checked: true }]);
    expect([states(decided(document, "accept")), states(decided(document, "reject"))]).toEqual([[true], [false]]);
    await document.expectSound();
    tick(false);
    expect([states(decided(document, "accept")), states(decided(document, "reject"))]).toEqual([[false], [false]]);
  });
});

it.each(["Choose", "   "])("lists and fills a form's list that still shows %j", async (first) => {
  const entries = [first, "Ohio", "Texas"].map((entry) => `<w:listEntry w:val="${entry}"/>`).join("");
  const document = contract(
    p("In ", bareField("FORMDROPDOWN", `<w:ddList>${entries}</w:ddList>`), " or ", dropDown(1)),
  );
  const [{ id, choices }, ...others] = blanksOf(document);
  expect([choices.slice(-2), others]).toEqual([["Ohio", "Texas"], []]);
  expect(document.failure("fill", { fills: [{ id, value: "Utah" }] }).message).toContain("does not offer");
  expect(document.run("fill", { fills: [{ id, value: "Texas" }] }).trackedChangeIds).toHaveLength(1);
  await document.expectSound();
  expect([blanksOf(document), decided(document, "accept").texts, decided(document, "reject").texts]).toEqual([
    [],
    ["In Texas or New York"],
    [`In ${first} or New York`],
  ]);
});
