// A report as a new Word file. Nothing of the contract's package is copied into it.

import { WORD_TYPE } from "../../../ooxml/content-types.js";
import { uriOf } from "../../../ooxml/xml/namespaces.js";
import { PROLOG } from "../../../ooxml/xml/rewriter.js";
import { escapeText, FORBIDDEN_IN_XML } from "../../../ooxml/xml/text.js";
import { deflatedEntry } from "../../../ooxml/zip/entry.js";
import { writeZip } from "../../../ooxml/zip/writer.js";
import type { Document } from "../../model/document.js";
import { bodyOf } from "../../model/sections.js";
import { STYLES } from "./docx-styles.js";
import type { ReportCell, ReportTable, Words } from "./table.js";

const PACKAGE = "http://schemas.openxmlformats.org/package/2006";

/** Landscape, in twips. */
const PAPERS = { letter: { width: 15840, height: 12240 }, a4: { width: 16838, height: 11906 } };
const MARGIN = 850;
/** A row with less text than this stays on one page. */
const LONGEST_UNSPLIT = 600;

const CHARACTER_STYLES = new Map<Words["tag"], string>([
  ["ins", "InsertedText"],
  ["del", "DeletedText"],
  ["strong", "Strong"],
  ["minor", "SmallPrint"],
]);

const UNWRITABLE = new RegExp(FORBIDDEN_IN_XML, "gu");

function runOf({ text, tag }: Words): string {
  const style = CHARACTER_STYLES.get(tag);
  const content = `<w:t xml:space="preserve">${escapeText(text.replace(UNWRITABLE, "").replaceAll("\t", " "))}</w:t>`;
  return `<w:r>${style ? `<w:rPr><w:rStyle w:val="${style}"/></w:rPr>` : ""}${content}</w:r>`;
}

const paragraphOf = (style: string, content: string): string =>
  `<w:p><w:pPr><w:pStyle w:val="${style}"/></w:pPr>${content}</w:p>`;

const textIn = (style: string, text: string): string => paragraphOf(style, runOf({ text, tag: "" }));

/** Each line of a cell is a paragraph. */
function paragraphsOf(cell: ReportCell, style: string): string {
  const lines = cell.flatMap((words) => {
    const runs = [""];
    for (const { text, tag } of words) {
      text.split("\n").forEach((part, at) => {
        if (at > 0) runs.push("");
        if (part) runs[runs.length - 1] += runOf({ text: part, tag });
      });
    }
    return runs.filter(Boolean);
  });
  return (lines.length > 0 ? lines : [""]).map((runs) => paragraphOf(style, runs)).join("");
}

function tableOf({ columns, rows }: ReportTable, width: number): string {
  const total = columns.reduce((sum, { weight }) => sum + weight, 0);
  const widths = columns.map(({ weight }) => Math.floor((width * weight) / total));
  const rowOf = (cells: readonly ReportCell[], style: string, properties: string): string =>
    `<w:tr>${properties && `<w:trPr>${properties}</w:trPr>`}${cells
      .map(
        (cell, at) =>
          `<w:tc><w:tcPr><w:tcW w:w="${widths[at]}" w:type="dxa"/></w:tcPr>${paragraphsOf(cell, style)}</w:tc>`,
      )
      .join("")}</w:tr>`;
  const headings = columns.map(({ heading }): ReportCell => [[{ text: heading, tag: "" }]]);
  const body = rows.map((row) => {
    const cells = columns.map(({ cellOf }) => cellOf(row));
    const length = cells.flat(2).reduce((sum, { text }) => sum + text.length, 0);
    return rowOf(cells, "TableText", length < LONGEST_UNSPLIT ? "<w:cantSplit/>" : "");
  });
  return (
    `<w:tbl><w:tblPr><w:tblStyle w:val="IssuesList"/><w:tblW w:w="${widths.reduce((a, b) => a + b)}" w:type="dxa"/>` +
    `<w:tblLayout w:type="fixed"/><w:tblLook w:val="0620" w:firstRow="1" w:noHBand="1" w:noVBand="1"/></w:tblPr>` +
    `<w:tblGrid>${widths.map((each) => `<w:gridCol w:w="${each}"/>`).join("")}</w:tblGrid>` +
    `${rowOf(headings, "TableHeading", "<w:cantSplit/><w:tblHeader/>")}${body.join("")}</w:tbl>`
  );
}

const LEGEND: readonly Words[] = [
  { text: "Added words", tag: "ins" },
  { text: " are underlined, and ", tag: "" },
  { text: "removed words", tag: "del" },
  { text: " are struck through.", tag: "" },
];

/** `contract` only tells which size of paper its readers use. */
export function docxOf(table: ReportTable, contract: Document): Uint8Array {
  const size = bodyOf(contract).child("w:sectPr")?.child("w:pgSz");
  const isLetter = [size?.attribute("w:w"), size?.attribute("w:h")].includes(String(PAPERS.letter.height));
  const { width, height } = isLetter ? PAPERS.letter : PAPERS.a4;
  const margins = ["top", "right", "bottom", "left"].map((side) => `w:${side}="${MARGIN}"`).join(" ");
  const body = [
    textIn("Title", table.title),
    ...table.lead.map((line) => textIn("Subtitle", line)),
    ...(table.rows.length > 0
      ? [tableOf(table, width - 2 * MARGIN), paragraphOf("Legend", LEGEND.map(runOf).join(""))]
      : []),
    `<w:sectPr><w:footerReference w:type="default" r:id="footer"/><w:pgSz w:w="${width}" w:h="${height}" w:orient="landscape"/>`,
    `<w:pgMar ${margins} w:header="425" w:footer="425" w:gutter="0"/></w:sectPr>`,
  ];
  const fieldOf = (code: string): string =>
    `<w:fldSimple w:instr="${code}">${runOf({ text: "1", tag: "" })}</w:fldSimple>`;
  const pages = `${runOf({ text: "Page ", tag: "" })}${fieldOf("PAGE")}${runOf({ text: " of ", tag: "" })}${fieldOf("NUMPAGES")}`;
  const compatibility = `<w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/>`;
  return packageOf(`<w:body>${body.join("")}</w:body>`, [
    { kind: "styles", root: "w:styles", content: STYLES },
    { kind: "settings", root: "w:settings", content: `<w:compat>${compatibility}</w:compat>` },
    { kind: "footer", root: "w:ftr", content: paragraphOf("Footer", pages) },
  ]);
}

function packageOf(body: string, parts: readonly { kind: string; root: string; content: string }[]): Uint8Array {
  const links = uriOf("r", false);
  const wordPart = (root: string, content: string): string =>
    `<${root} xmlns:w="${uriOf("w", false)}" xmlns:r="${links}">${content}</${root}>`;
  const relationships = (targets: readonly (readonly [kind: string, target: string])[]): string =>
    `<Relationships xmlns="${PACKAGE}/relationships">${targets
      .map(([kind, target]) => `<Relationship Id="${kind}" Type="${links}/${kind}" Target="${target}"/>`)
      .join("")}</Relationships>`;
  const override = (name: string, type: string): string =>
    `<Override PartName="/word/${name}.xml" ContentType="${WORD_TYPE}.${type}+xml"/>`;
  const files = {
    "[Content_Types].xml":
      `<Types xmlns="${PACKAGE}/content-types"><Default Extension="xml" ContentType="application/xml"/>` +
      `<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
      `${override("document", "document.main")}${parts.map(({ kind }) => override(kind, kind)).join("")}</Types>`,
    "_rels/.rels": relationships([["officeDocument", "word/document.xml"]]),
    "word/document.xml": wordPart("w:document", body),
    "word/_rels/document.xml.rels": relationships(parts.map(({ kind }) => [kind, `${kind}.xml`])),
    ...Object.fromEntries(parts.map(({ kind, root, content }) => [`word/${kind}.xml`, wordPart(root, content)])),
  };
  return writeZip(Object.entries(files).map(([name, xml]) => deflatedEntry(name, Buffer.from(PROLOG + xml))));
}
