// A file with one of each thing that a scrub must think about. Each secret in it starts with `SECRET`.
import { crc32, deflateSync } from "node:zlib";
import {
  basicNumbering,
  basicStyles,
  bookmark,
  commented,
  del,
  docx,
  field,
  footnoteRef,
  hyperlink,
  ins,
  moveFrom,
  moveTo,
  p,
  picture,
  r,
  rewriteParts,
  sdt,
  simpleField,
  style,
  table,
  textBox,
  unzip,
  xmlPart,
  zip,
} from "../../support/docx.js";

const OPEN_XML = "http://schemas.openxmlformats.org";
const WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml";

export const hidden = { props: "<w:vanish/>" };

export function pngChunk(type, data) {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), Buffer.from(data), Buffer.alloc(4)]);
  bytes.writeUInt32BE(data.length);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

/** One grey pixel, with more chunks after its header. */
export const png = (...chunks) =>
  Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    pngChunk("IHDR", [0, 0, 0, 1, 0, 0, 0, 1, 8, 0, 0, 0, 0]),
    ...chunks,
    pngChunk("IDAT", deflateSync(Buffer.from([0, 128]))),
    pngChunk("IEND", []),
  ]);

export const part = (type, target, content, contentType = "application/xml") => ({
  id: type,
  type,
  target,
  content,
  contentType,
});

export const header = (id, text) => ({
  ...part("header", `header${id}.xml`, xmlPart("w:hdr", p(text)), `${WORD}.header+xml`),
  id: `h${id}`,
});

/** Adds relationships, each a kind and a target, and the parts of those that have content. A kind is also the id. */
export function withLinks(file, owner, links) {
  const parts = unzip(file);
  const name = owner.replace(/[^/]*$/, "_rels/$&.rels");
  const tags = links.map(([kind, target, content]) => {
    if (content) parts[target] = content;
    const place = content ? `Target="/${target}"` : `Target="${target}" TargetMode="External"`;
    return `<Relationship Id="${kind}" Type="${OPEN_XML}/package/2006/relationships/${kind}" ${place}/>`;
  });
  const old = Buffer.from(
    parts[name] ?? `<Relationships xmlns="${OPEN_XML}/package/2006/relationships"></Relationships>`,
  );
  return zip({ ...parts, [name]: old.toString().replace("</Rel", `${tags.join("")}</Rel`) });
}

export const coreProperties = (author) =>
  `<cp:coreProperties xmlns:cp="${OPEN_XML}/package/2006/metadata/core-properties" xmlns:dc="http://purl.org/dc/elements/1.1/">` +
  `<dc:title>Deal</dc:title><dc:creator>${author}</dc:creator></cp:coreProperties>`;

const OFFICE = 'xmlns:o="urn:schemas-microsoft-com:office:office"';
const signatureLine = `<w:pict><v:shape id="line" ${OFFICE} o:gfxdata="SECRETcopy" style="width:9pt"><v:imagedata r:id="image" o:title="SECRETtitle"/><o:signatureline v:ext="edit" o:suggestedsigner="SECRET Signer" o:suggestedsigneremail="SECRET@example.com" issignatureline="t"/></v:shape></w:pict>`;
const author = "SECRET Counsel";

export function richFile() {
  const body = [
    p({ style: "Heading1", numId: 1, level: 0 }, bookmark("fees", "Fees"), r(hidden, "SECREThidden"), footnoteRef(1)),
    p("Pay ", ins({ author }, "now"), del({ author }, "later"), commented(0, " in full"), textBox("Boxed")),
    p(moveFrom("move1", { author }, "Moved"), moveTo("move1", { author }, "Moved")),
    p(
      hyperlink("web", "site"),
      hyperlink("disk", "file"),
      field("DOCPROPERTY SECRETproperty", "v4"),
      simpleField("PAGE", "1"),
    ),
    p(sdt({ props: '<w:tag w:val="Party"/><w:dataBinding w:xpath="/SECRETpath" w:storeItemID="{1}"/>' }, "Acme")),
    p(
      r(picture("image").replace('name="Picture"', 'name="SECRET.png" descr="From C:\\SECRET\\a.png"')),
      r(signatureLine),
    ),
    p(
      `<w:smartTag w:element="SECRETtag"><w:smartTagPr><w:attr w:name="a" w:val="SECRETtag"/></w:smartTagPr>${r("Paris")}</w:smartTag>`,
    ),
    table([["Cell"]]),
    p("End").replace("<w:p>", '<w:p w:rsidR="SECRET00">'),
  ];
  let file = docx(body, {
    styles: basicStyles + style("Note", { type: "character", runProps: '<w:rFonts w:ascii="Arial"/>' }),
    numbering: basicNumbering,
    settings:
      '<w:attachedTemplate r:id="attachedTemplate"/><w:mailMerge><w:query w:val="SECRETquery"/></w:mailMerge>' +
      '<w:docVars><w:docVar w:name="a" w:val="SECRETvariable"/></w:docVars><w:rsids><w:rsid w:val="SECRET01"/></w:rsids>',
    header: "Header",
    footnotes: ["Cited", "SECRETnote"],
    comments: [{ author, content: "Why?" }, "SECRETloose"],
    links: { web: "https://example.com/terms", disk: "file:///S:/SECRET/a.docx", unused: "https://example.com/SECRET" },
    section: '<w:headerReference w:type="first" r:id="h2"/><w:printerSettings r:id="printerSettings"/>',
    related: [
      part("image", "media/SECRET logo.png", png(pngChunk("tEXt", "Author\0SECRETcamera")), "image/png"),
      header(2, "SECRETfirst"),
      header(3, "SECRETunused"),
      ...["customXml", "glossaryDocument", "people", "printerSettings", "vbaProject", "somethingNew"].map((kind) =>
        part(kind, `${kind}.xml`, `<data kind="${kind}">SECRET${kind}</data>`),
      ),
    ],
    parts: { "[trash]/0000.dat": "SECRETtrash", "word/draft.txt": "SECRETstray" },
  });
  file = withLinks(file, "word/settings.xml", [["attachedTemplate", "file:///C:/SECRET/a.dotm"]]);
  file = withLinks(file, "", [
    ["core-properties", "docProps/core.xml", coreProperties(author)],
    ...["custom-properties", "classificationlabels", "thumbnail", "webextensiontaskpanes", "origin"].map((kind) => [
      kind,
      `docProps/${kind}.xml`,
      `<data>SECRET${kind}</data>`,
    ]),
  ]);
  file = withLinks(file, "docProps/origin.xml", [
    ["signature", "_xmlsignatures/sig1.xml", "<name>SECRET Signer</name>"],
  ]);
  return rewriteParts(file, (xml) => xml.replace("<w:body>", "<w:body><!-- SECRETremark -->"));
}
