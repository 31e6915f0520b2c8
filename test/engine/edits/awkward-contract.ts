import {
  basicNumbering,
  basicStyles,
  bookmark,
  cell,
  commented,
  del,
  docx,
  field,
  footnoteRef,
  hyperlink,
  ins,
  p,
  picture,
  r,
  row,
  sdt,
  simpleField,
  table,
  textBox,
} from "../../support/docx.js";

const item = (level: number, ...content: string[]) => p({ numId: 1, level }, ...content);

/** A short contract with one of everything that an edit can trip over. */
export const awkwardContract = docx(
  [
    p({ style: "Heading1" }, "Supply agreement"),
    item(0, bookmark("_Ref1", r({ bold: true }, "Payment terms"))),
    item(1, "The buyer pays within ", del("ten"), ins("thirty"), " days.", footnoteRef(1)),
    item(2, "by transfer under ", field("REF _Ref1 \\r", "1"), "; or"),
    item(2, "as ", hyperlink("rId9", "the policy"), " says, ", commented(0, "with interest"), "."),
    item(0, "Delivery ", sdt("on site"), " at page ", simpleField("PAGE", "4"), r(picture())),
    p({ numId: 1, level: 1, mark: ins() }, ins("The seller bears the risk.")),
    table([
      row(cell({ span: 2 }, "Service and tier"), "Fee"),
      row(cell({ merge: "restart" }, "Hosting"), "Gold", cell("One hundred", "each month")),
      row(cell({ merge: "continue" }), "Silver", ""),
      row("Support", cell(table([["Days", "Nights"]]), p()), "Fifty"),
    ]),
    p(),
    table([
      ["Name", "Role"],
      ["First party", "Buyer"],
      ["Second party", "Seller"],
    ]),
    p({ after: '<w:sectPr><w:pgSz w:w="11906" w:h="16838"/></w:sectPr>' }, "That ends the terms."),
    sdt(p("Optional wording here."), p("And its second paragraph.")),
    p("See the box. ", textBox("Draft only", "Not for signature")),
    p({ props: '<w:jc w:val="center"/>' }, "Signed by ", r({ italic: true }, "both parties")),
  ],
  {
    styles: basicStyles,
    numbering: basicNumbering,
    header: "Confidential draft",
    footer: p("Page ", field("PAGE", "1")),
    footnotes: ["Calendar days are meant."],
    comments: ["Which rate?"],
    links: { rId9: "https://example.com/policy" },
  },
);
