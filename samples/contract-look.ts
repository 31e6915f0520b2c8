// The styles, numbering and page furniture of the sample contract and of the benchmark's documents.
import { abstractNum, cell, type DocxOptions, field, lvl, num, p, r, style, val } from "../test/support/docx.js";

const navy = val("color", "1F3864");
const grey = val("color", "595959");
const size = (points: number): string => val("sz", points * 2) + val("szCs", points * 2);
const spacing = (before: number, after: number): string => `<w:spacing w:before="${before}" w:after="${after}"/>`;
const hanging = (left: number): string => `<w:pPr><w:ind w:left="${left}" w:hanging="720"/></w:pPr>`;
const rule = (side: string): string => `<w:${side} w:val="single" w:sz="4" w:space="0" w:color="A6B1C4"/>`;
const basedOn = "Normal";

const styles = [
  '<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Arial" w:hAnsi="Arial" w:cs="Arial"/>',
  `${size(10.5)}<w:lang w:val="en-GB"/></w:rPr></w:rPrDefault>`,
  '<w:pPrDefault><w:pPr><w:spacing w:after="140" w:line="276" w:lineRule="auto"/></w:pPr></w:pPrDefault></w:docDefaults>',
  style("Normal", { isDefault: true }),
  style("Title", { basedOn, props: spacing(240, 360) + val("jc", "center"), runProps: `<w:b/>${navy}${size(22)}` }),
  style("Heading1", {
    name: "heading 1",
    basedOn,
    keepNext: true,
    numId: 1,
    outlineLevel: 0,
    props: spacing(300, 120),
    runProps: `<w:b/>${navy}${size(12)}`,
  }),
  style("Clause", { basedOn, numId: 1, level: 1, props: spacing(140, 140) }),
  style("Subclause", { basedOn, numId: 1, level: 2 }),
  style("Party", { basedOn, numId: 2 }),
  style("ScheduleTitle", {
    name: "Schedule Title",
    basedOn,
    keepNext: true,
    outlineLevel: 0,
    props: `<w:pageBreakBefore/>${spacing(0, 300)}${val("jc", "center")}`,
    runProps: `<w:b/>${navy}${size(14)}`,
  }),
  style("ScheduleParagraph", { name: "Schedule Paragraph", basedOn, numId: 3 }),
  style("TableText", { name: "Table Text", basedOn, props: spacing(60, 60) }),
  style("Header", { name: "header", basedOn, props: val("jc", "right"), runProps: grey + size(8.5) }),
  style("Footer", { name: "footer", basedOn, props: val("jc", "center"), runProps: grey + size(8.5) }),
  style("FootnoteText", { name: "footnote text", basedOn, props: spacing(0, 0), runProps: size(8.5) }),
].join("");

const numbering = [
  abstractNum(
    0,
    val("multiLevelType", "multilevel"),
    lvl(0, "%1", { style: "Heading1", props: hanging(720) }),
    lvl(1, "%1.%2", { style: "Clause", props: hanging(720) }),
    lvl(2, "(%3)", { style: "Subclause", format: "lowerLetter", props: hanging(1440) }),
    lvl(3, "(%4)", { format: "lowerRoman", props: hanging(2160) }),
  ),
  abstractNum(1, lvl(0, "(%1)", { style: "Party", props: hanging(720) })),
  abstractNum(2, lvl(0, "%1.", { style: "ScheduleParagraph", props: hanging(720) })),
  num(1, 0),
  num(2, 1),
  num(3, 2),
].join("");

export function contractLook(title: string): DocxOptions {
  return {
    styles,
    numbering,
    settings:
      '<w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>',
    header: p({ style: "Header" }, `${title} | Draft for discussion`),
    footer: p({ style: "Footer" }, "Page ", field("PAGE", "1")),
  };
}

/** The options of a table of three columns, set in line with a clause's text. */
export const ruledTable = {
  widths: [3240, 2880, 2520],
  props:
    '<w:tblW w:w="8640" w:type="dxa"/><w:tblInd w:w="720" w:type="dxa"/>' +
    `<w:tblBorders>${["top", "left", "bottom", "right", "insideH", "insideV"].map(rule).join("")}</w:tblBorders>` +
    '<w:tblLayout w:type="fixed"/><w:tblCellMar><w:left w:w="108" w:type="dxa"/><w:right w:w="108" w:type="dxa"/></w:tblCellMar>',
};

export function headerCell(text: string): string {
  const props = '<w:shd w:val="clear" w:color="auto" w:fill="E4E9F2"/>';
  return cell({ props }, p({ style: "TableText", props: "<w:keepNext/>" }, r({ bold: true }, text)));
}
