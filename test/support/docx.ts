// Builds a DOCX from snippets, and reads the parts of one:
//
//   docx(p("Pay within ", r({ bold: true }, "thirty"), " days", footnoteRef(1)), { footnotes: ["Calendar days."] })
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { blocks, escapeXml, type RevisionOptions, r, stamp, superscript } from "./snippets.js";

export * from "./definitions.js";
export * from "./snippets.js";

export interface DocxOptions {
  /** Children of `w:styles`. Without them there is no such part, and likewise below. */
  readonly styles?: string;
  readonly numbering?: string;
  readonly settings?: string;
  readonly header?: string;
  readonly footer?: string;
  /** The content of each note. Their ids count from 1. */
  readonly footnotes?: readonly string[];
  readonly endnotes?: readonly string[];
  /** The content of each comment. Their ids count from 0. */
  readonly comments?: readonly (string | (RevisionOptions & { readonly content: string }))[];
  /** External addresses by relationship id. */
  readonly links?: Readonly<Record<string, string>>;
  /** Other parts that the main part refers to. */
  readonly related?: readonly RelatedPart[];
  /** Children of the last `w:sectPr`, in place of the page's size and margins. */
  readonly section?: string;
  /** Entries by their name in the archive, which add to or replace those built. `undefined` leaves one out. */
  readonly parts?: Parts;
}

export interface RelatedPart {
  readonly id: string;
  /** The relationship's type: a URI, or the last segment of a standard one, such as `image`. */
  readonly type: string;
  /** The name, relative to `word/`. */
  readonly target: string;
  readonly contentType: string;
  readonly content: string | Uint8Array;
}

export type Parts = Readonly<Record<string, string | Uint8Array | undefined>>;

const openXml = "http://schemas.openxmlformats.org";
const relationshipTypes = `${openXml}/officeDocument/2006/relationships`;
const wordTypes = "application/vnd.openxmlformats-officedocument.wordprocessingml";
const declaration = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\r\n';
const letterPage =
  '<w:pgSz w:w="12240" w:h="15840"/>' +
  '<w:pgMar w:top="1440" w:right="1440" w:bottom="1440" w:left="1440" w:header="720" w:footer="720" w:gutter="0"/>';

const namespaces = Object.entries({
  w: `${openXml}/wordprocessingml/2006/main`,
  r: relationshipTypes,
  mc: `${openXml}/markup-compatibility/2006`,
  m: `${openXml}/officeDocument/2006/math`,
  wp: `${openXml}/drawingml/2006/wordprocessingDrawing`,
  a: `${openXml}/drawingml/2006/main`,
  pic: `${openXml}/drawingml/2006/picture`,
  v: "urn:schemas-microsoft-com:vml",
  w14: "http://schemas.microsoft.com/office/word/2010/wordml",
  w15: "http://schemas.microsoft.com/office/word/2012/wordml",
  wps: "http://schemas.microsoft.com/office/word/2010/wordprocessingShape",
})
  .map(([prefix, uri]) => `xmlns:${prefix}="${uri}"`)
  .join(" ");

/** A whole XML part, whose root (such as `w:styles`) declares every prefix that the snippets use. */
export function xmlPart(root: string, children: string): string {
  return `${declaration}<${root} ${namespaces} mc:Ignorable="w14 w15">${children}</${root}>`;
}

function wordPart(type: string, root: string, children: string | undefined): RelatedPart[] {
  if (children === undefined) return [];
  const target = root === type ? `${type}.xml` : `${type}1.xml`;
  const content = xmlPart(`w:${root}`, children);
  return [{ id: `rId-${type}`, type, target, contentType: `${wordTypes}.${type}+xml`, content }];
}

function notes(kind: "footnote" | "endnote", contents: readonly string[]): string {
  const separators = ["separator", "continuationSeparator"].map(
    (type, index) => `<w:${kind} w:type="${type}" w:id="${index - 1}">${blocks(r(`<w:${type}/>`))}</w:${kind}>`,
  );
  const mark = r(superscript, `<w:${kind}Ref/>`);
  const written = contents.map((content, index) => {
    const marked = blocks(content).replace(/<w:p(?: [^>]*)?>(?:<w:pPr>.*?<\/w:pPr>)?/, `$&${mark}`);
    return `<w:${kind} w:id="${index + 1}">${marked}</w:${kind}>`;
  });
  return [...separators, ...written].join("");
}

function relatedParts(options: DocxOptions): RelatedPart[] {
  const comments = options.comments?.map((each, id) => {
    const comment = typeof each === "string" ? { content: each } : each;
    return `<w:comment ${stamp({ id, ...comment })}>${blocks(comment.content)}</w:comment>`;
  });
  return [
    ...wordPart("styles", "styles", options.styles),
    ...wordPart("numbering", "numbering", options.numbering),
    ...wordPart("settings", "settings", options.settings),
    ...wordPart("header", "hdr", options.header && blocks(options.header)),
    ...wordPart("footer", "ftr", options.footer && blocks(options.footer)),
    ...wordPart("footnotes", "footnotes", options.footnotes && notes("footnote", options.footnotes)),
    ...wordPart("endnotes", "endnotes", options.endnotes && notes("endnote", options.endnotes)),
    ...wordPart("comments", "comments", comments?.join("")),
    ...(options.related ?? []),
  ];
}

function relationships(links: readonly { id: string; type: string; target: string }[]): string {
  const items = links.map(({ id, type, target }) => {
    const uri = type.includes(":") ? type : `${relationshipTypes}/${type}`;
    const mode = type === "hyperlink" ? ' TargetMode="External"' : "";
    return `<Relationship Id="${id}" Type="${uri}" Target="${escapeXml(target)}"${mode}/>`;
  });
  return `${declaration}<Relationships xmlns="${openXml}/package/2006/relationships">${items.join("")}</Relationships>`;
}

function contentTypes(parts: readonly Pick<RelatedPart, "target" | "contentType">[]): string {
  const overrides = parts.map(
    (part) => `<Override PartName="/word/${part.target}" ContentType="${part.contentType}"/>`,
  );
  return (
    `${declaration}<Types xmlns="${openXml}/package/2006/content-types">` +
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>' +
    `<Default Extension="xml" ContentType="application/xml"/>${overrides.join("")}</Types>`
  );
}

/** A DOCX with this body. Each piece that is not a block gets a paragraph of its own. */
export function docx(body: string | readonly string[], options: DocxOptions = {}): Uint8Array {
  const related = relatedParts(options);
  const references = related
    .filter(({ id }) => id === "rId-header" || id === "rId-footer")
    .map(({ id, type }) => `<w:${type}Reference w:type="default" r:id="${id}"/>`);
  const section = `<w:sectPr>${references.join("")}${options.section ?? letterPage}</w:sectPr>`;
  const links = Object.entries(options.links ?? {}).map(([id, target]) => ({ id, type: "hyperlink", target }));
  const main = { target: "document.xml", contentType: `${wordTypes}.document.main+xml` };
  return zip({
    "[Content_Types].xml": contentTypes([main, ...related]),
    "_rels/.rels": relationships([{ id: "rId1", type: "officeDocument", target: "word/document.xml" }]),
    "word/document.xml": xmlPart("w:document", `<w:body>${blocks(...[body].flat())}${section}</w:body>`),
    "word/_rels/document.xml.rels": relationships([...related, ...links]),
    ...Object.fromEntries(related.map((part) => [`word/${part.target}`, part.content])),
    ...options.parts,
  });
}

/** An archive of these entries. The same entries always give the same bytes. */
export function zip(parts: Parts): Uint8Array {
  const entries = Object.entries(parts).flatMap(([name, content]) =>
    content === undefined ? [] : [[name, typeof content === "string" ? strToU8(content) : content] as const],
  );
  return zipSync(Object.fromEntries(entries), { mtime: new Date(2024, 0, 1) });
}

/** Every entry of an archive, by name. */
export function unzip(file: Uint8Array): Record<string, Uint8Array> {
  return unzipSync(file);
}

/** The text of every entry, to search for what must be nowhere in a file. */
export const everything = (file: Uint8Array): string => Buffer.concat(Object.values(unzip(file))).toString();

/** The same file in the namespaces of Strict OOXML. */
export const asStrict = (file: Uint8Array): Uint8Array =>
  rewriteParts(file, (xml) =>
    xml.replace(
      /schemas\.openxmlformats\.org\/(wordprocessingml|officeDocument)\/2006\/(main|relationships)/g,
      "purl.oclc.org/ooxml/$1/$2",
    ),
  );

/** The text of one entry, which must exist. */
export function partText(file: Uint8Array, name = "word/document.xml"): string {
  const bytes = unzipSync(file, { filter: (entry) => entry.name === name })[name];
  if (!bytes) throw new Error(`The archive has no ${name}.`);
  return strFromU8(bytes);
}

/** A copy of a file with its XML parts rewritten, say to another prefix or to Strict. */
export function rewriteParts(file: Uint8Array, rewrite: (xml: string, name: string) => string): Uint8Array {
  const entries = Object.entries(unzip(file)).map(([name, bytes]) => [
    name,
    /\.(xml|rels)$/.test(name) ? rewrite(strFromU8(bytes), name) : bytes,
  ]);
  return zip(Object.fromEntries(entries));
}
