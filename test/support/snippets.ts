// WordprocessingML by the piece. Each function returns XML. Among its content, a string that starts
// with a tag is XML, and any other string is text, which gets the run or paragraph that it needs.

export interface RunOptions {
  readonly bold?: boolean;
  readonly italic?: boolean;
  readonly style?: string;
  /** More children of `w:rPr`. */
  readonly props?: string;
}

export interface ParagraphOptions {
  /** The `w14:paraId`. */
  readonly id?: string;
  readonly style?: string;
  readonly numId?: number;
  readonly level?: number;
  /** Children of the mark's `w:rPr`, such as `ins()`. */
  readonly mark?: string;
  /** More children of `w:pPr`, which precede the mark. */
  readonly props?: string;
  /** Children of `w:pPr` that follow the mark: `w:sectPr` and `w:pPrChange`. */
  readonly after?: string;
}

export interface RevisionOptions {
  readonly author?: string;
  readonly date?: string;
  readonly id?: string | number;
}

interface Properties {
  /** Children of the element's properties. */
  readonly props?: string;
}

/** Content, led by options if there are any. */
type Arguments<Options> = [Options, ...string[]] | string[];

/** The author of revisions and comments that name none. */
export const otherAuthor = "Other counsel";
const someDate = "2024-03-01T09:30:00Z";
const firstId = 100;
let lastId = firstId;

/** Makes the annotation ids that follow the same on every run. */
export function restartIds(): void {
  lastId = firstId;
}

function split<Options extends object>(all: Arguments<Options>): [Partial<Options>, string[]] {
  const [first, ...rest] = all;
  return typeof first === "object" ? [first, rest as string[]] : [{}, all as string[]];
}

export function escapeXml(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll('"', "&quot;");
}

const isXml = (piece: string): boolean => /^<\w+:\w/.test(piece);
const isBlock = (piece: string): boolean =>
  /^(<w:sdt>.*?<w:sdtContent>)*<w:(p|tbl|altChunk|sectPr)[ />]|^<w:bookmark\w+ [^>]*>$/.test(piece);
const optional = (name: string, children = ""): string => (children ? `<w:${name}>${children}</w:${name}>` : "");
const paraId = (id: string | undefined): string => (id === undefined ? "" : ` w14:paraId="${id}"`);

/** An element with a `w:val`, or nothing when there is no value. */
export function val(name: string, value: string | number | undefined): string {
  return value === undefined ? "" : `<w:${name} w:val="${escapeXml(String(value))}"/>`;
}

function inline(content: string[]): string {
  return content.map((piece) => (isXml(piece) || piece === "" ? piece : r(piece))).join("");
}

/** Block-level content, in which text and inline XML each get a paragraph. */
export function blocks(...content: string[]): string {
  return content.map((piece) => (isBlock(piece) ? piece : p(piece))).join("");
}

function characters(text: string): string {
  return text.replace(/\t|\n|[^\t\n]+/g, (piece) => {
    if (piece === "\t") return "<w:tab/>";
    if (piece === "\n") return "<w:br/>";
    return `<w:t${/^ | $/.test(piece) ? ' xml:space="preserve"' : ""}>${escapeXml(piece)}</w:t>`;
  });
}

/** A run. Tabs and newlines in its text become `w:tab` and `w:br`. */
export function r(...all: Arguments<RunOptions>): string {
  const [{ style, bold, italic, props = "" }, content] = split(all);
  const properties = `${val("rStyle", style)}${bold ? "<w:b/>" : ""}${italic ? "<w:i/>" : ""}${props}`;
  const children = content.map((piece) => (isXml(piece) ? piece : characters(piece)));
  return `<w:r>${optional("rPr", properties)}${children.join("")}</w:r>`;
}

export function p(...all: Arguments<ParagraphOptions>): string {
  const [{ id, style, numId, level, mark, props = "", after = "" }, content] = split(all);
  const numbering = optional("numPr", val("ilvl", level) + val("numId", numId));
  const properties = val("pStyle", style) + numbering + props + optional("rPr", mark) + after;
  return `<w:p${paraId(id)}>${optional("pPr", properties)}${inline(content)}</w:p>`;
}

/** The id, author and date of a revision or comment. */
export function stamp({ id = ++lastId, author = otherAuthor, date = someDate }: RevisionOptions = {}): string {
  return `w:id="${id}" w:author="${escapeXml(author)}" w:date="${date}"`;
}

function revision(name: string, all: Arguments<RevisionOptions>): string {
  const [options, content] = split(all);
  const open = `<w:${name} ${stamp(options)}`;
  return content.length === 0 ? `${open}/>` : `${open}>${inline(content)}</w:${name}>`;
}

/** An insertion. With no content it is the record for a paragraph's mark or a row's properties. */
export const ins = (...all: Arguments<RevisionOptions>): string => revision("ins", all);

/** A deletion. With no content it is the record for a paragraph's mark or a row's properties. */
export const del = (...all: Arguments<RevisionOptions>): string =>
  revision("del", all)
    .replace(/(<\/?)w:t(?=[ >])/g, "$1w:delText")
    .replaceAll("w:instrText", "w:delInstrText");

function moved(end: "moveFrom" | "moveTo", name: string, all: Arguments<RevisionOptions>): string {
  const id = ++lastId;
  const start = `<w:${end}RangeStart ${stamp({ ...split(all)[0], id })} w:name="${name}"/>`;
  return `${start}${revision(end, all)}<w:${end}RangeEnd w:id="${id}"/>`;
}

export const moveFrom = (name: string, ...all: Arguments<RevisionOptions>): string => moved("moveFrom", name, all);
export const moveTo = (name: string, ...all: Arguments<RevisionOptions>): string => moved("moveTo", name, all);

export const fieldChar = (type: "begin" | "separate" | "end"): string => r(`<w:fldChar w:fldCharType="${type}"/>`);

/** A complex field, each of whose parts has a run of its own. */
export function field(instruction: string, ...result: string[]): string {
  const code = r(`<w:instrText xml:space="preserve"> ${escapeXml(instruction)} </w:instrText>`);
  return fieldChar("begin") + code + fieldChar("separate") + inline(result) + fieldChar("end");
}

export function simpleField(instruction: string, ...result: string[]): string {
  return `<w:fldSimple w:instr=" ${escapeXml(instruction)} ">${inline(result)}</w:fldSimple>`;
}

/** A link to `#bookmark`, or to the relationship of this id (see `links` in `docx`). */
export function hyperlink(to: string, ...content: string[]): string {
  const target = to.startsWith("#") ? `w:anchor="${to.slice(1)}"` : `r:id="${to}"`;
  return `<w:hyperlink ${target}>${inline(content)}</w:hyperlink>`;
}

export function bookmark(name: string, ...content: string[]): string {
  const id = ++lastId;
  return `<w:bookmarkStart w:id="${id}" w:name="${name}"/>${inline(content)}<w:bookmarkEnd w:id="${id}"/>`;
}

/** A content control around runs, paragraphs, rows or cells. */
export function sdt(...all: Arguments<Properties>): string {
  const [{ props = "" }, content] = split(all);
  const properties = `<w:sdtPr>${val("id", ++lastId)}${props}</w:sdtPr>`;
  return `<w:sdt>${properties}<w:sdtContent>${inline(content)}</w:sdtContent></w:sdt>`;
}

export function cell(...all: Arguments<Properties & { span?: number; merge?: "restart" | "continue" }>): string {
  const [{ span, merge, props = "" }, content] = split(all);
  const properties = optional("tcPr", val("gridSpan", span) + val("vMerge", merge) + props);
  return `<w:tc>${properties}${blocks(...content) || p()}</w:tc>`;
}

/** A row, in which whatever is not a cell gets one. */
export function row(...all: Arguments<Properties & { id?: string }>): string {
  const [{ id, props }, content] = split(all);
  const cells = content.map((piece) => (/^(<w:sdt>.*?<w:sdtContent>)?<w:tc>/.test(piece) ? piece : cell(piece)));
  return `<w:tr${paraId(id)}>${optional("trPr", props)}${cells.join("")}</w:tr>`;
}

/** A table of rows, each a `row` or a list of its cells. Without `widths`, the first row sets the grid. */
export function table(
  rows: readonly (string | readonly string[])[],
  { widths, props = '<w:tblW w:w="0" w:type="auto"/>' }: Properties & { widths?: readonly number[] } = {},
): string {
  const built = rows.map((each) => (typeof each === "string" ? each : row(...each)));
  const grid = (widths ?? Array(columnsOf(built[0] ?? "")).fill(2000)).map((width) => `<w:gridCol w:w="${width}"/>`);
  return `<w:tbl><w:tblPr>${props}</w:tblPr><w:tblGrid>${grid.join("")}</w:tblGrid>${built.join("")}</w:tbl>`;
}

function columnsOf(rowXml: string): number {
  let depth = 0;
  let columns = 0;
  for (const [tag, span] of rowXml.matchAll(/<\/?w:tbl>|<w:tc>(?:<w:tcPr><w:gridSpan w:val="(\d+)")?/g)) {
    if (tag.endsWith("tbl>")) depth += tag.startsWith("</") ? -1 : 1;
    else if (depth === 0) columns += Number(span ?? 1);
  }
  return columns;
}

/** An inline drawing, whose graphic is of this namespace. */
function drawing(uri: string, graphic: string): string {
  const id = ++lastId;
  return (
    `<w:drawing><wp:inline><wp:extent cx="1828800" cy="914400"/><wp:docPr id="${id}" name="Drawing ${id}"/>` +
    `<a:graphic><a:graphicData uri="${uri}">${graphic}</a:graphicData></a:graphic></wp:inline></w:drawing>`
  );
}

const frame =
  '<a:xfrm><a:off x="0" y="0"/><a:ext cx="1828800" cy="914400"/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom>';

/** A picture, as the content of a run. Without a relationship it is an empty frame. */
export function picture(relationshipId?: string): string {
  return drawing(
    "http://schemas.openxmlformats.org/drawingml/2006/picture",
    '<pic:pic><pic:nvPicPr><pic:cNvPr id="0" name="Picture"/><pic:cNvPicPr/></pic:nvPicPr>' +
      `<pic:blipFill><a:blip${relationshipId ? ` r:embed="${relationshipId}"` : ""}/></pic:blipFill>` +
      `<pic:spPr>${frame}</pic:spPr></pic:pic>`,
  );
}

/** A run with a text box, stored twice as Word does: as a shape, and as a VML fallback. */
export function textBox(...content: string[]): string {
  const story = `<w:txbxContent>${blocks(...content)}</w:txbxContent>`;
  const shape = drawing(
    "http://schemas.microsoft.com/office/word/2010/wordprocessingShape",
    `<wps:wsp><wps:cNvSpPr txBox="1"/><wps:spPr>${frame}</wps:spPr><wps:txbx>${story}</wps:txbx><wps:bodyPr/></wps:wsp>`,
  );
  const legacy = `<w:pict><v:rect style="width:144pt;height:72pt"><v:textbox>${story}</v:textbox></v:rect></w:pict>`;
  return r(
    `<mc:AlternateContent><mc:Choice Requires="wps">${shape}</mc:Choice><mc:Fallback>${legacy}</mc:Fallback></mc:AlternateContent>`,
  );
}

export const superscript = { props: val("vertAlign", "superscript") };

/** The mark of a footnote. The first of `footnotes` in `docx` has the id 1. */
export const footnoteRef = (id: number): string => r(superscript, `<w:footnoteReference w:id="${id}"/>`);
export const endnoteRef = (id: number): string => r(superscript, `<w:endnoteReference w:id="${id}"/>`);

/** The range and reference of a comment. The first of `comments` in `docx` has the id 0. */
export function commented(id: number, ...content: string[]): string {
  const range = `<w:commentRangeStart w:id="${id}"/>${inline(content)}<w:commentRangeEnd w:id="${id}"/>`;
  return range + r(`<w:commentReference w:id="${id}"/>`);
}
