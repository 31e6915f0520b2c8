import { describe, expect, it } from "vitest";
import { dayWritten } from "../../../src/engine/text/written-dates.js";
import {
  docx,
  everything,
  field,
  hyperlink,
  p,
  partText,
  r,
  sdt,
  simpleField,
  superscript,
  val,
} from "../../support/docx.js";
import { open } from "../../support/engine.js";
import { changeIds, decided } from "../review/support.js";
import { settled } from "./support.js";

const reword = (doc, newText: string) => doc.run("replace", { blockId: doc.model.blocks[0].id, newText });
const copyOf = (doc, changes: string) => doc.run("export", { changes }).file;

const settingsOf = (file) =>
  [...partText(file, "word/settings.xml").matchAll(/<w:(\w+)/g)].slice(1).map(([, name]) => name);

describe("the settings", () => {
  const settings = `<w:zoom w:percent="100"/>${val("defaultTabStop", 720)}<w:compat/>`;

  it.each([
    ["off", settings],
    ["said to be off", settings.replace("<w:defaultTabStop", '<w:trackRevisions w:val="0"/>$&')],
  ])("track changes from the first tracked write, where that was %s", async (_name, stated) => {
    const doc = open(docx("Pay now.", { settings: stated }));
    doc.run("createComment", { phrase: "Pay", text: "Why?" });
    expect(partText(doc.file, "word/settings.xml")).toContain(stated);
    doc.replace("now", "later");
    expect(settingsOf(doc.file)).toEqual(["zoom", "trackRevisions", "defaultTabStop", "compat"]);
    expect(partText(doc.file, "word/settings.xml")).toContain("<w:trackRevisions/>");
    for (const clean of [copyOf(doc.fork(), "accept"), copyOf(doc, "reject"), decided(doc, "accept").file])
      expect(settingsOf(clean)).toEqual(["zoom", "defaultTabStop", "compat"]);
    await doc.expectSound();
  });

  it("stay on in a clean copy of an upload that tracked changes", () => {
    const doc = open(docx("Pay now.", { settings: "<w:trackRevisions/>" }));
    doc.replace("now", "later");
    expect(settingsOf(copyOf(doc, "accept"))).toEqual(["trackRevisions"]);
  });

  it("are made for a file that has none, and go again with its last change", async () => {
    const doc = open(docx("Pay now."));
    doc.replace("now", "later");
    expect(settingsOf(doc.file)).toEqual(["trackRevisions"]);
    await doc.expectSound();
    expect(everything(copyOf(doc, "accept"))).not.toContain("settings");
    doc.run("withdrawChange", { changeId: changeIds(doc)[0] });
    expect(everything(doc.file)).not.toContain("settings");
    doc.replace("now", "soon");
    expect(settingsOf(doc.file)).toEqual(["trackRevisions"]);
  });

  it.each([{}, { settings }])("are no finding of an audit or a comparison (%#)", (options) => {
    const doc = open(docx("Pay now.", options));
    doc.replace("now", "later");
    const audits = [
      doc.run("audit", { file: copyOf(doc, "accept") }),
      open(doc.original).run("audit", { file: doc.file }, "The other side"),
    ];
    for (const { untracked, layout } of audits) expect([untracked, layout]).toEqual([[], []]);
    expect(doc.run("compare", { file: copyOf(doc, "accept") }).notShown).toEqual([]);
  });

  it("list the separators of a first footnote", async () => {
    const [inserted, compared] = [open(docx("Pay now.", { settings })), open(docx("Pay now.", { settings }))];
    inserted.run("insertFootnote", { phrase: "now", content: "Or later." });
    compared.run("compare", { file: copyOf(inserted, "accept") });
    for (const doc of [inserted, compared]) {
      expect(partText(doc.file, "word/settings.xml")).toContain(
        '<w:footnotePr><w:footnote w:id="-1"/><w:footnote w:id="0"/></w:footnotePr><w:compat/>',
      );
      await doc.expectSound();
    }
  });
});

describe("a rewording", () => {
  const pageBreak = r('<w:br w:type="page"/>');

  it.each([
    [p("Signed by the parties.", pageBreak), "Signed by both parties.", "Signed by both parties.\n"],
    [p("Signed here", pageBreak), "Signed below", "Signed below\n"],
    [p(pageBreak, "Schedule"), "Annex", "\nAnnex"],
    [p("One two", pageBreak, "three four"), "One two three five", "One two\nthree five"],
    [p("One two", pageBreak, "three four"), "Six\nseven", "Six\nseven"],
  ])("keeps a page break (%#)", async (paragraph, newText, text) => {
    const doc = open(docx([paragraph, "More."]));
    reword(doc, newText);
    const accepted = await settled(doc);
    expect([accepted.texts[0], accepted.xml.match(/<w:br.*?>/g)]).toEqual([text, ['<w:br w:type="page"/>']]);
  });

  it("strikes a page break that is quoted for that", () => {
    const doc = open(docx(p("One", pageBreak, "two")));
    expect(reword(doc, "One two").warnings[0]).toContain("page breaks");
    doc.replace("One\ntwo", "One two");
    expect(doc.texts).toEqual(["One two"]);
  });

  it.each([
    ["*", "The fee is variable.", "The fee* is variable."],
    ["*", "The price is fixed.", "The price* is fixed."],
    ["*", "The price* is fixed.", "The price* is fixed."],
    ["a", "The price is fixed.", "The pricea is fixed."],
  ])("keeps the note mark %s in %j", async (mark, newText, text) => {
    const reference = r(superscript, '<w:footnoteReference w:customMarkFollows="1" w:id="1"/>', mark);
    const doc = open(docx(p("The fee", reference, " is fixed."), { footnotes: ["Tax is extra."] }));
    reword(doc, newText);
    const accepted = await settled(doc);
    expect(accepted.texts[0]).toBe(text);
    expect(accepted.xml).toContain(`w:id="1"/><w:t>${mark}</w:t>`);
    doc.run("delete", { phrase: `${mark} is` });
    expect(doc.texts[0]).toContain(`${mark} `);
  });

  it.each([
    ["売主は不適合を補修する。", "不適合"],
    ["売主は瑕疵責任を補修する。", "瑕疵責任"],
  ])("takes ruby whole for %s", async (newText, words) => {
    const ruby = `<w:ruby><w:rt>${r("かしたんぽ")}</w:rt><w:rubyBase>${r("瑕疵担保")}</w:rubyBase></w:ruby>`;
    const doc = open(docx(p("売主は", r(ruby), "を補修する。")));
    reword(doc, newText);
    const accepted = await settled(doc);
    expect(accepted.xml).toContain(`<w:t>${words}</w:t>`);
    expect(accepted.xml).not.toContain("ruby");
  });
});

describe("a link that spells out its address", () => {
  const forms = {
    element: (_address, text) => hyperlink("link", text),
    field: (address, text) => field(`HYPERLINK "${address}"`, text),
    "simple field": (address, text) => simpleField(`HYPERLINK "${address}"`, text),
  };
  const fileOf = (form, address, text) =>
    docx(p("Write to ", forms[form](address, text), " today."), { links: form === "element" ? { link: address } : {} });

  describe.each(Object.keys(forms))("as a %s", (form) => {
    it.each([
      ["mailto:legal@old.example", "legal@old.example", "old.example", "new.example", "mailto:legal@new.example"],
      [
        "mailto:a@old.example?subject=Notice",
        "a@old.example",
        "a@old.example today",
        "b@new.test now",
        "mailto:b@new.test?subject=Notice",
      ],
      [
        "http://www.old.example/",
        "www.old.example",
        "www.old.example",
        "www.new.example/terms",
        "http://www.new.example/terms",
      ],
      [
        "https://old.example/v1",
        "https://old.example/v1",
        "old.example/v1",
        "new.example/v2",
        "https://new.example/v2",
      ],
    ])("follows its text from %s", async (address, text, oldText, newText, wanted) => {
      const doc = open(fileOf(form, address, text));
      const receipt = doc.run("replace", { oldText, newText });
      expect([receipt.warnings, changeIds(doc)]).toEqual([[], receipt.trackedChangeIds]);
      expect(receipt.trackedChangeIds).toHaveLength(1);
      const [accepted, rejected] = [await settled(doc), decided(doc, "reject")].map(({ file }) => everything(file));
      expect(accepted).toContain(`HYPERLINK "${wanted}"`);
      expect(accepted).not.toContain("old.example");
      expect(rejected).toContain(address);
      expect(rejected).not.toContain("new.");
    });
  });

  it("follows every match in it, and a second edit", async () => {
    const doc = open(fileOf("element", "mailto:acme@acme.example", "acme@acme.example"));
    doc.run("replaceAll", { oldText: "acme", newText: "beta" });
    doc.replace("beta@beta.example", "legal@gamma.example");
    expect((await settled(doc)).xml.match(/HYPERLINK ".*?"/g)).toEqual(['HYPERLINK "mailto:legal@gamma.example"']);
  });

  it("is told of if its text is no address any more, and other links keep theirs", () => {
    const doc = open(fileOf("element", "https://old.example/terms", "https://old.example/terms"));
    expect(doc.run("replace", { oldText: "https://old.example/", newText: "our " }).warnings[0]).toContain(
      "old.example",
    );
    const worded = open(fileOf("element", "https://old.example", "our site"));
    worded.replace("site", "site.example");
    expect(worded.xml).not.toContain("HYPERLINK");
  });
});

it("replace-all strikes a watermark, and puts in one with the new words", async () => {
  const shape =
    '<v:shape xmlns:o="urn:schemas-microsoft-com:office:office" id="PowerPlusWaterMarkObject1" o:spid="_x0000_s1">';
  const mark = r(`<w:pict>${shape}<v:textpath string="Acme &amp; Acme DRAFT"/></v:shape></w:pict>`);
  const doc = open(docx("Acme pays.", { header: p(mark) }));
  const excluded = doc
    .fork()
    .run("replaceAll", { oldText: "Acme", newText: "B", excludeBlockIds: [doc.model.blocks[1].id] });
  expect(excluded.receipt.trackedChangeIds).toHaveLength(1);
  doc.run("replaceAll", { oldText: "Acme", newText: "Beta" });
  doc.run("replaceAll", { oldText: "DRAFT", newText: "<FINAL>" });
  const wordsIn = ({ file }) => partText(file, "word/header1.xml").match(/string=".*?"/g);
  expect(wordsIn(await settled(doc))).toEqual([expect.stringMatching(/^string="Beta &amp; Beta &lt;FINAL/)]);
  expect(wordsIn(decided(doc, "reject"))).toEqual(['string="Acme &amp; Acme DRAFT"']);
  expect(partText(doc.file, "word/header1.xml").match(/spid/g)).toHaveLength(1);
});

describe("a control", () => {
  const date = (day: string) =>
    `<w:date w:fullDate="${day}T00:00:00Z">${val("dateFormat", "d MMMM yyyy")}${val("lid", "en-GB")}</w:date>`;
  const list = (last: string) =>
    `<w:dropDownList w:lastValue="${last}"><w:listItem w:displayText="New York" w:value="NY"/>` +
    '<w:listItem w:displayText="New Jersey" w:value="NJ"/></w:dropDownList>';
  const box = (on: number) => `<w14:checkbox><w14:checked w14:val="${on}"/></w14:checkbox>`;
  const shapes = {
    "in a line": (props, text) => docx(p("It is ", sdt({ props }, text), " now.")),
    "around a paragraph": (props, text) => docx([sdt({ props }, p(text)), "End."]),
  };

  describe.each(Object.keys(shapes))("%s", (shape) => {
    it.each([
      [date("2026-03-01"), "1 March 2026", date("2027-04-15"), "15 April 2027"],
      [date("2026-03-01"), "1 March 2026", date("").replace(/ w:fullDate=".*?"/, ""), "the day of signing"],
      [list("NY"), "New York", list("NJ"), "New Jersey"],
      [box(0), "☐", box(1), "☒"],
    ])("stores what it shows, through edits, comparisons and decisions (%#)", async (was, oldText, now, newText) => {
      const [replaced, compared] = [open(shapes[shape](was, oldText)), open(shapes[shape](was, oldText))];
      expect(replaced.run("replace", { oldText, newText }).warnings).toEqual([]);
      compared.run("compare", { file: shapes[shape](now, newText) });
      for (const doc of [replaced, compared]) {
        expect((await settled(doc)).xml).toContain(now);
        for (const each of [doc, open(doc.file)]) expect(decided(each, "reject").xml).toContain(was);
      }
    });

    it("shows its prompt again once a fill is rejected or withdrawn", () => {
      const props = "<w:showingPlcHdr/><w:text/>";
      const [plain, styled] = ["Enter a name", r({ style: "PlaceholderText" }, "Enter a name")].map((prompt) => {
        const doc = open(shapes[shape](props, prompt));
        doc.run("fill", { fills: [{ id: doc.run("listBlanks").blanks[0].id, value: "Acme" }] });
        return doc;
      });
      expect(plain.xml + decided(plain, "accept").xml).not.toContain("showingPlcHdr");
      const withdrawn = plain.fork();
      withdrawn.run("withdrawChange", { changeId: changeIds(plain)[0] });
      for (const doc of [decided(plain, "reject"), withdrawn, decided(open(styled.file), "reject")])
        expect(doc.xml).toContain("<w:showingPlcHdr/><w:text/>");
    });
  });

  it.each(["It is France now.", "It was then."])(
    "goes whole if it is a list that does not offer %j",
    async (newText) => {
      const doc = open(shapes["in a line"](list("NY"), "New York"));
      reword(doc, newText);
      const accepted = await settled(doc);
      expect([accepted.texts, accepted.xml.includes("w:sdt"), changeIds(doc).length]).toEqual([[newText], false, 1]);
      expect(decided(doc, "reject").xml).toContain(list("NY"));
    },
  );

  it("stays a list when its choice takes the document's quotes", () => {
    const props = list("NY").replace("New Jersey", "Buyer's home");
    const doc = open(docx(p("The Seller’s “law” is ", sdt({ props }, "New York"), ".")));
    doc.replace("New York", "Buyer's home");
    expect(decided(doc, "accept").xml).toMatch(/w:lastValue="NJ".*Buyer’s home.*<\/w:sdt>/);
  });

  it("is bound by Word 2013's kind of binding too", () => {
    const doc = open(shapes["in a line"]('<w15:dataBinding w:xpath="/a" w:storeItemID="{1}"/>', "Acme"));
    expect(doc.failure("replace", { oldText: "Acme", newText: "Beta" }).message).toContain("refills");
  });

  it.each([
    ["Monday, March 1, 2027", "dddd, MMMM d, yyyy", "en-US", "2027-03-01"],
    ["1st Sept 2027", "d MMM yyyy", "en-GB", "2027-09-01"],
    ["1. März 2027", "d. MMMM yyyy", "de-DE", "2027-03-01"],
    ["03/04/2027", "dd/MM/yyyy", "en-GB", "2027-04-03"],
    ["03/04/2027", "M/d/yyyy", "en-US", "2027-03-04"],
    ["2027年3月4日", "yyyy年M月d日", "ja-JP", "2027-03-04"],
    ["31 April 2027", "d MMMM yyyy", "en", undefined],
    ["March 2027", "d MMMM yyyy", "", undefined],
  ])("reads the date %s", (text, format, locale, day) => {
    expect(dayWritten(text, format, locale)).toBe(day);
  });
});
