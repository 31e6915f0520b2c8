import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { resolveAll } from "../../../src/engine/edit/resolve/resolve.js";
import { del, docx, fieldChar, ins, p, r, simpleField } from "../../support/docx.js";
import { open } from "../../support/engine.js";
import {
  bareField,
  checkBox,
  code,
  dropDown,
  emoji,
  equation,
  fonts,
  fraction,
  inFont,
  m,
  mathValue,
  ruby,
  sym,
} from "./shown.js";

const styles =
  `<w:style w:type="character" w:styleId="Greek"><w:name w:val="Greek"/><w:rPr>${fonts("Symbol")}</w:rPr></w:style>` +
  `<w:style w:type="paragraph" w:styleId="Signs"><w:name w:val="Signs"/><w:rPr>${fonts("Wingdings")}</w:rPr></w:style>`;
const opened = (...content) => open(docx(p(...content) + p("End."), { styles }));
const nested = fieldChar("begin") + code("MERGEFIELD tier") + fieldChar("separate") + r("gold") + fieldChar("end");

const kinds = [
  ["a symbol", sym("Symbol", "F0B3"), "≥"],
  ["a symbol without the offset", sym("Symbol", "00A3"), "≤"],
  ["Wingdings 2", sym("Wingdings 2", "F052"), "☑"],
  ["Wingdings 3", sym("Wingdings 3", "F070"), "▲"],
  ["Webdings", sym("Webdings", "F063"), "⬜"],
  ["a symbol of an ordinary font", sym("Arial", "00A7"), "§"],
  ["a run's font", inFont("Symbol", "a \uf0b1 b"), "α ± β"],
  ["a run's font, beyond the first plane", inFont("wingdings", "(*ü"), "🕿🖂✓"],
  ["a code of Windows-1252", inFont("Wingdings", "Ÿ"), "•"],
  ["a character style's font", r({ style: "Greek" }, "m"), "μ"],
  ["a font over a style's", r({ style: "Greek", props: fonts("Arial") }, "m"), "m"],
  ["a symbol font for other scripts only", r({ props: '<w:rFonts w:cs="Symbol"/>' }, "m"), "m"],
  ["an emoji", emoji("😊"), "😊"],
  ["an equation", equation(fraction("A", "B+C")), "A/(B+C)"],
  ["two equations", equation("x") + equation(fraction("1", "2")), "x1/2"],
  ["a ticked box", checkBox(1), "☒"],
  ["an empty box", checkBox(0), "☐"],
  ["a list", dropDown(1), "New York"],
  ["a text input's default", bareField("FORMTEXT", '<w:textInput><w:default w:val="Acme"/></w:textInput>'), "Acme"],
  ["SYMBOL", bareField('SYMBOL 179 \\f "Symbol" \\s 10'), "≥"],
  ["SYMBOL in Unicode", bareField("SYMBOL 0x20AC \\u"), "€"],
  ["SYMBOL in the text's font", bareField("SYMBOL 151"), "—"],
  ["a simple SYMBOL", simpleField("SYMBOL 163 \\f Symbol"), "≤"],
  ["MACROBUTTON", bareField("MACROBUTTON NoMacro [Name of the buyer]"), "[Name of the buyer]"],
  ["GOTOBUTTON", bareField("GOTOBUTTON fees See the fees"), "See the fees"],
  ["EQ", bareField("EQ \\f(1,n+1)+\\r(3,x)"), "1/(n+1)+root(3, x)"],
  ["EQ as ruby", bareField('EQ \\* jc2 \\* "Font:Mincho" \\* hps10 \\o\\ad(\\s\\up 9(やく),約)'), "約"],
  [
    "a field with another in its code",
    fieldChar("begin") +
      code("IF ") +
      nested +
      code(' = "gold" "free"') +
      fieldChar("separate") +
      r("free") +
      fieldChar("end"),
    "free",
  ],
  ["ruby", ruby("契約", "けいやく"), "契約"],
  ["a positioned tab", r("a", '<w:ptab w:relativeTo="margin" w:alignment="right" w:leader="none"/>', "b"), "a\tb"],
];

describe.each(kinds)("%s", (_, xml, text) => {
  const whole = `Before ${text} after.`;
  const fresh = () => opened("Before ", xml, " after.");

  it("reads as Word shows it, is found, and is unchanged by its own text", () => {
    const doc = fresh();
    expect(doc.texts[0]).toBe(whole);
    expect(doc.run("query", { pattern: whole }).total).toBe(1);
    expect(
      doc
        .run("getReview")
        .pieces[0].content.value.paragraphs[0].spans.map((span) => span.text)
        .join(""),
    ).toBe(whole);
    doc.run("replace", { blockId: doc.idOf("Before"), newText: whole });
    expect(doc.run("listChanges").total).toBe(0);
  });

  it.each([
    ["replaced", "Before plain after."],
    ["struck", "Before after."],
    ["kept among new words", `Before it ${text}, and after.`],
  ])("is %s", async (_name, newText) => {
    const doc = fresh();
    doc.run("replace", { blockId: doc.idOf("Before"), newText });
    expect(doc.texts[0]).toBe(newText);
    await doc.expectSound();
    const accepted = doc.model;
    resolveAll(accepted, "accept");
    accepted.flush();
    expect(accepted.blocks[0].text).toBe(newText);
  });

  it("is formatted, moved, commented on and deleted with its paragraph", async () => {
    const doc = fresh();
    doc.run("format", { blockId: doc.idOf("Before"), mark: 1 });
    doc.run("createComment", { blockId: doc.idOf("Before"), text: "Why?" });
    doc.run("move", { blockId: doc.idOf("Before"), anchorId: doc.idOf("End") });
    expect(doc.texts.toSorted()).toEqual([whole, "End."]);
    doc.run("delete", { blockId: doc.idOf("Before") });
    expect(doc.texts).toEqual(["End."]);
    await doc.expectSound();
  });

  it("is added and taken away by comparing", async () => {
    const [plain, full] = [opened("Before after."), fresh()];
    for (const [from, to] of [
      [plain, full],
      [full, plain],
    ]) {
      expect(from.run("compare", { file: to.original }).notShown).toEqual([]);
      expect(from.texts).toEqual(open(to.original).texts);
      await from.expectSound();
    }
  });
});

describe("an equation", () => {
  const e = (...content) => m("e", ...content);
  it.each([
    ["1/12", fraction("1", "12")],
    ["A/B+C", fraction("A", "B"), "+C"],
    ["(1/2)x", fraction("1", "2"), "x"],
    ["1/(2x)", fraction("1", "2x")],
    ["2(1/2)", "2", fraction("1", "2")],
    ["(1/2)/3", fraction(fraction("1", "2"), "3")],
    ["n¦k", m("f", m("fPr", mathValue("type", "noBar")), m("num", "n"), m("den", "k"))],
    ["(1+r)^(n-1)", m("sSup", e(m("d", e("1+r"))), m("sup", "n-1"))],
    ["x^2 3", m("sSup", e("x"), m("sup", "2")), "3"],
    ["2 3^2", "2", m("sSup", e("3"), m("sup", "2"))],
    ["P_0", m("sSub", e("P"), m("sub", "0"))],
    ["x_i^2", m("sSubSup", e("x"), m("sub", "i"), m("sup", "2"))],
    ["(_1^2)X", m("sPre", m("sub", "1"), m("sup", "2"), e("X"))],
    ["[a;b)", m("d", m("dPr", mathValue("begChr", "["), mathValue("sepChr", ";")), e("a"), e("b"))],
    ["√(a+b)", m("rad", m("deg"), e("a+b"))],
    ["root(3, a)", m("rad", m("deg", "3"), e("a"))],
    ["∑_(i=1)^n x", m("nary", m("naryPr", mathValue("chr", "∑")), m("sub", "i=1"), m("sup", "n"), e("x"))],
    ["max_t(x)", m("func", m("fName", m("limLow", e("max"), m("lim", "t"))), e("x"))],
    ["x^def", m("limUpp", e("x"), m("lim", "def"))],
    ["x\u0302", m("acc", e("x"))],
    ["overline(x)", m("bar", m("barPr", mathValue("pos", "top")), e("x"))],
    ["x", m("box", e("x"))],
    ["struck(x)", m("borderBox", m("borderBoxPr", "<m:strikeH/>"), e("x"))],
    ["⏟(x)", m("groupChr", e("x"))],
    ["phantom(x)", m("phant", m("phantPr", mathValue("show", "0")), e("x"))],
    ["2+hidden(b)", "2+", "<m:r><w:rPr><w:vanish/></w:rPr><m:t>b</m:t></m:r>"],
    ["a=1; b=2", m("eqArr", e("a=1"), e("b=2"))],
    ["matrix(1, 2; 3, 4)", m("m", m("mr", e("1"), e("2")), m("mr", e("3"), e("4")))],
  ])("reads as %s", (text, ...content) => expect(opened(equation(...content)).texts[0]).toBe(text));

  const rate = () => opened("Rate: ", equation(fraction("Fee", "12"), "+1"), " a month.");

  it("refuses an edit of a part, and says to quote it whole", () => {
    for (const [operation, request] of [
      ["replace", { oldText: "12", newText: "24" }],
      ["replaceAll", { oldText: "Fee", newText: "Price" }],
    ]) {
      const { code: failure, message, nextAction } = rate().failure(operation, request);
      expect([failure, message, nextAction]).toEqual([
        "CAPABILITY_UNAVAILABLE",
        expect.stringContaining('equation "Fee/12+1"'),
        expect.stringContaining("Quote all of it"),
      ]);
    }
  });

  it("goes whole, with a warning, when its paragraph is resent with a part changed", () => {
    const doc = rate();
    const { redline, warnings } = doc.run("replace", { blockId: doc.idOf("Rate"), newText: "Rate: Fee/24+2 a month." });
    expect(redline[0].redline).toBe("Rate: <del>Fee/12+1</del><ins>Fee/24+2</ins> a month.");
    expect(warnings).toEqual([expect.stringContaining("whole equation")]);
    expect(doc.run("listChanges").items[0]).toMatchObject({ before: "Fee/12+1", after: "Fee/24+2" });
  });

  it("has no blanks in its brackets", () => {
    const { blanks } = opened(equation("[a+b]"), " for [name]").run("listBlanks");
    expect(blanks.map(({ text }) => text)).toEqual(["[name]"]);
  });

  it("shows the pending changes in it, which cannot be countered", () => {
    const term = (text) => `<m:r><m:t>${text}</m:t></m:r>`;
    const doc = opened(equation(fraction("1", del(term("12")) + ins(term("n+1")))));
    expect(doc.run("getBlock", { blockId: doc.idOf("1/") }).redline).toBe("1/<del>12</del><ins>(n+1)</ins>");
    const [{ id }] = doc.run("listChanges").items;
    expect(doc.failure("counterChange", { id }).message).toContain("inside an equation");
  });
});

describe("new text beside a symbol font", () => {
  it("is not in a paragraph style's symbol font", async () => {
    const doc = opened({ style: "Signs" }, "üû");
    doc.run("replace", { blockId: doc.idOf("✓"), newText: "✓ or ✗" });
    expect(doc.texts[0]).toBe("✓ or ✗");
    await doc.expectSound();
  });

  it("reads as asked wherever it goes, and takes each unit whole", async () => {
    const some = fc.array(fc.constantFrom(...kinds, ["", r(" and "), " and "]), { minLength: 1, maxLength: 4 });
    const property = fc.asyncProperty(
      some,
      fc.nat(),
      fc.nat(3),
      fc.constantFrom("", "new", " 5 "),
      async (parts, at, cut, words) => {
        const doc = opened("Start ", ...parts.map(([, xml]) => xml));
        const characters = [...doc.texts[0]];
        characters.splice(6 + (at % (characters.length - 5)), cut, words);
        doc.run("replace", { blockId: doc.idOf("Start"), newText: characters.join("") });
        expect(doc.texts[0].replace(/\s/g, " ")).toBe(characters.join("").replace(/\s/g, " "));
        await doc.expectSound();
      },
    );
    await fc.assert(property, { seed: 15, numRuns: 150 });
  });
});

describe("a box", () => {
  const control =
    '<w:sdt><w:sdtPr><w14:checkbox><w14:checked w14:val="0"/><w14:checkedState w14:val="00FE" w14:font="Wingdings"/>' +
    `<w14:uncheckedState w14:val="00A8" w14:font="Wingdings"/></w14:checkbox></w:sdtPr><w:sdtContent>${sym("Wingdings", "F0A8")}</w:sdtContent></w:sdt>`;
  it.each([
    ["as a symbol", sym("Wingdings", "F0A8"), "☒"],
    ["in a run's font", inFont("Wingdings", "o"), "☒"],
    ["of Wingdings 2", sym("Wingdings 2", "F0A3"), "☒"],
    ["of a form", checkBox(0), "☒"],
    ["of a control", control, "☑"],
  ])("%s is one blank, and can be ticked", async (_, box, ticked) => {
    const doc = opened(box, " Exclusive");
    const { blanks } = doc.run("listBlanks");
    expect(blanks.map(({ checked }) => checked)).toEqual([false]);
    doc.run("fill", { fills: [{ id: blanks[0].id, checked: true }] });
    expect(doc.texts[0]).toBe(`${ticked} Exclusive`);
    expect(doc.run("listBlanks").blanks.map(({ checked }) => checked)).toEqual([true]);
    await doc.expectSound();
  });
});

const longChoice = (chosen) => dropDown(chosen).replaceAll('listEntry w:val="', `$&${"The courts of ".repeat(6)}`);

it.each([
  ["a symbol", sym("Symbol", "F0B3"), sym("Symbol", "F0A3")],
  ["a font", inFont("Symbol", "m"), inFont("Arial", "m")],
  ["a tick", checkBox(0), checkBox(1)],
  ["a choice", dropDown(0), dropDown(1)],
  ["a long choice", longChoice(0), longChoice(1)],
  ["an equation's structure", equation(fraction("A", "B+C")), equation(fraction("A", "B"), "+C")],
  ["a ruby reading", ruby("契約", "けいやく"), ruby("契約", "やくそく")],
])("comparing marks a change of %s", async (_, was, now) => {
  const [doc, revised] = [was, now].map((xml) => opened("Before ", xml, " after."));
  const { trackedChangeIds, notShown } = doc.run("compare", { file: revised.original });
  expect([trackedChangeIds.length, notShown, doc.texts]).toEqual([1, [], revised.texts]);
  await doc.expectSound();
});

it("strikes a ruby reading with the text under it", () => {
  const doc = opened("本", ruby("契約", "けいやく"), "は");
  doc.replace("契約", "合意");
  expect(doc.xml).toContain("<w:delText>けいやく</w:delText>");
});

describe("a field's code that runs over several paragraphs", () => {
  const nested = fieldChar("begin") + code("REF a") + fieldChar("separate") + r("inner") + fieldChar("end");
  const textsOf = (...paragraphs) => open(docx(paragraphs.map((content) => p(content)))).texts;

  it("shows no result of a field nested in it", () => {
    expect(
      textsOf(
        r("Pay ") + fieldChar("begin") + code("IF ") + nested,
        code(' = 1 "now ') + nested,
        nested + fieldChar("separate") + r("now, ") + nested,
        nested + fieldChar("end") + nested,
      ),
    ).toEqual(["Pay ", "", "now, inner", "innerinner"]);
  });

  it("is not assumed of words beside a stray part", () => {
    const strays = [code("IF"), fieldChar("separate"), fieldChar("begin") + code("IF")];
    expect(textsOf(...strays.map((stray) => r("Pay ") + nested + stray + r(" now ") + nested))).toEqual(
      strays.map(() => "Pay inner now inner"),
    );
  });
});
