import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { SaxesParser } from "saxes";
import { describe, expect, it } from "vitest";
import { CommentAction } from "../../../gen/morph/v1/comments_pb.js";
import { ProjectionFormat, ReviewMode } from "../../../gen/morph/v1/content_pb.js";
import { readSample } from "../../support/corpus.js";
import * as x from "../../support/docx.js";
import { open } from "../../support/engine.js";
import { randomSteps, takeStep } from "./support.js";

const { docx, p, r, ins, del, table, row, cell } = x;
const { REDLINE, FINAL, ORIGINAL } = ReviewMode;
const format = ProjectionFormat.MARKDOWN;

const markdown = (doc, request = {}) =>
  doc
    .run("project", { format, ...request })
    .content.replace(/\{#\w+\}( |\n\n)/g, "")
    .replace(/\btc\d+/g, "tc")
    .trim();
const html = (doc, request = {}) => doc.run("project", request).content.replace(/ (id|data-change)="\w+"|\n/g, "");

/** The names of a fragment's elements, and its text. */
function parse(fragment: string) {
  const found = { names: new Set(), text: "" };
  const parser = new SaxesParser({ fragment: true });
  parser.on("opentag", ({ name }) => found.names.add(name));
  parser.on("text", (text) => {
    found.text += text;
  });
  parser.write(fragment.replace(/<(br|col)\b([^>]*)>/g, "<$1$2/>")).close();
  return found;
}

describe("Markdown", () => {
  it("starts each paragraph with its id and number", () => {
    const { content } = open(readSample()).run("project", { format, blockId: "10000400" });
    expect(content).toMatch(/^# \{#10000400\} 4\.? /);
    expect(content).toContain("\n\n{#10000402} 4.2 ");
    expect(content).not.toContain("{#10000500}");
  });

  it("marks changes and comments with CriticMarkup, in the redline only", () => {
    const bolded = r({ bold: true, props: `<w:rPrChange ${x.stamp()}><w:rPr/></w:rPrChange>` }, "Buyer");
    const body = p("The ", bolded, " pays in ", del("30"), ins("45"), x.commented(0, " days"), ".");
    const doc = open(docx(body, { comments: ["Too long"] }));
    const [{ id }] = doc.run("listComments").items;
    doc.run("updateComment", { commentId: id, action: CommentAction.REPLY, text: "Agreed" });
    expect(markdown(doc)).toBe(
      "The {==**Buyer**==}{>>tc formatting by Other counsel<<} pays in {--30--}{++45++}{>>tc by Other counsel<<}" +
        `{== days==}{>>comment ${id} by Other counsel: Too long / Our counsel: Agreed<<}.`,
    );
    expect(markdown(doc, { reviewMode: FINAL })).toBe("The **Buyer** pays in 45 days.");
    expect(markdown(doc, { reviewMode: ORIGINAL })).toBe("The Buyer pays in 30 days.");
  });

  it("joins and parts paragraphs as each view has them", () => {
    const doc = open(docx([p({ mark: del() }, "A"), "B", p({ mark: ins() }, "C"), "D"]));
    expect(markdown(doc, { reviewMode: FINAL })).toBe("AB\n\nC\n\nD");
    expect(markdown(doc, { reviewMode: ORIGINAL })).toBe("A\n\nB\n\nCD");
    expect(markdown(doc)).toMatch(/^A\{--¶--\}.*B\n\nC\{\+\+¶\+\+\}.*\n\nD$/);
  });

  it("marks the text of a text box that is new or struck as a whole", () => {
    const struck = `<w:del ${x.stamp()}>${x.textBox("Old")}</w:del>`;
    const doc = open(docx([p("A", struck), p("B", ins(x.textBox("New")))]));
    expect(markdown(doc).replace(/\{>>.*?<<\}/g, "")).toBe("A\n\n> {--Old--}\n\nB\n\n> {++New++}");
    expect(markdown(doc, { reviewMode: FINAL })).toBe("A\n\nB\n\n> New");
    expect(markdown(doc, { reviewMode: ORIGINAL })).toBe("A\n\n> Old\n\nB");
  });

  it("numbers the reference to a note that is empty", () => {
    expect(markdown(open(docx(p("Tax", x.footnoteRef(1)), { footnotes: [p()] })))).toBe("Tax[^1]");
  });

  it("numbers notes as they are cited, and brings a section's notes with it", () => {
    const body = [p("New", ins(x.footnoteRef(2))), p("Old", x.footnoteRef(1))];
    const doc = open(docx(body, { footnotes: ["First", p(ins("Second"))] }));
    expect(markdown(doc, { reviewMode: FINAL })).toMatch(
      /^New\[\^1\]\n\nOld\[\^2\]\n\n<!-- Footnotes -->\n\n\[\^2\]: +First\n\n\[\^1\]: +Second$/,
    );
    expect(markdown(doc, { reviewMode: ORIGINAL })).toMatch(
      /^New\n\nOld\[\^1\]\n\n<!-- Footnotes -->\n\n\[\^1\]: +First$/,
    );
    expect(markdown(doc, { blockId: doc.idOf("Old") })).toMatch(/^Old\[\^2\].*First$/s);
  });
});

describe("views", () => {
  it("read as the upload did, and as accepting all would, after any tracked edits", () => {
    const uploaded = markdown(open(readSample()));
    fc.assert(
      fc.property(randomSteps(), (steps) => {
        const doc = open(readSample());
        for (const step of steps) takeStep(doc, step);
        expect(markdown(doc, { reviewMode: ORIGINAL })).toBe(uploaded);
        const final = markdown(doc, { reviewMode: FINAL });
        doc.run("acceptAll");
        expect(markdown(doc, { reviewMode: FINAL })).toBe(final);
      }),
      { seed: 5, numRuns: 30 },
    );
  });
});

describe("tables", () => {
  const doc = open(
    docx(
      table([
        row(cell({ span: 2 }, "Wide")),
        row(cell({ merge: "restart" }, "Tall"), cell("a|b", "c")),
        row(cell({ merge: "continue" }), table([["inner"]]) + p()),
        row({ props: ins() }, "new", "row"),
      ]),
    ),
  );

  it("keep their merges and nesting in HTML", () => {
    expect(html(doc, { reviewMode: ORIGINAL }).replace(/<colgroup>.*?<\/colgroup>|<\/?(p|tbody)>/g, "")).toBe(
      '<table><tr><td colspan="2">Wide</td></tr><tr><td rowspan="2">Tall</td><td>a|bc</td></tr>' +
        "<tr><td><table><tr><td>inner</td></tr></table></td></tr></table>",
    );
  });

  it("keep their columns in Markdown, and mark the text of a row that is marked alone", () => {
    expect(
      markdown(doc)
        .replace(/\{>>.*?<<\}/g, "")
        .split("\n"),
    ).toEqual(["| Wide |  |", "| --- | --- |", "| Tall | a\\|b<br>c |", "|  | inner |", "| {++new++} | {++row++} |"]);
  });
});

describe("users' text", () => {
  const pieces = [
    "<b>",
    "</p>",
    "&amp;",
    "&",
    "*",
    "**",
    "_",
    "`",
    "[a](b)",
    "![",
    "{++",
    "++}",
    "<<}",
    "~~",
    "\\",
    "|",
    "#",
    "'",
    '"',
    "a",
    " a",
  ];
  const awkward = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 8 }).map((all) => `x${all.join("")}`);

  it("stays text in a paragraph, a heading and a cell", () => {
    const renderer = new MarkdownIt({ html: true });
    fc.assert(
      fc.property(awkward, (text) => {
        const doc = open(docx([text, p({ style: "Heading1" }, text), table([[text]])]));
        for (const fragment of [doc.run("project").content, renderer.render(doc.run("project", { format }).content)]) {
          const found = parse(fragment);
          expect(found.text.replace(/\{#\w+\} ?|\n/g, "")).toBe(text.repeat(3));
          expect([...found.names].filter((name) => !/^(p|h1|t\w+|col|colgroup)$/.test(name))).toEqual([]);
        }
        expect(markdown(doc).replace(/\\./g, "")).not.toMatch(/[{}]/);
      }),
      { seed: 7, numRuns: 150 },
    );
  });

  it("stays text in an author's name and a comment, and links only to the web or to mail", () => {
    const author = '"><script>x</script><<}';
    const body = p(ins({ author }, "a"), x.commented(0, x.hyperlink("bad", "b")), x.hyperlink("good", "c"));
    const links = { bad: "javascript:alert(1)", good: 'https://example.com/a b)"' };
    const doc = open(docx(body, { links, comments: [{ author, content: "one\n<<}<i>" }] }));
    expect([...parse(html(doc)).names].sort()).toEqual(["a", "ins", "p", "section", "span"]);
    expect(html(doc).match(/href="[^"]*"/g)).toEqual(['href="https://example.com/a b)&quot;"']);
    expect(markdown(doc).match(/<<\}/g)).toHaveLength(2);
    expect(markdown(doc)).toContain('[c](https://example.com/a%20b%29")');
  });
});

describe("paging", () => {
  it.each([ProjectionFormat.HTML, format])("gives every paragraph once, in pages near the size asked for", (format) => {
    const doc = open(readSample());
    doc.replace("thirty (30) days", "a week");
    const idsIn = (content) => content.match(/(?<=\{#|<(p|h\d) id=")[\dA-F]{8}\b/g);
    const pages = [];
    for (let cursor = ""; cursor !== undefined; cursor = pages.at(-1).nextCursor) {
      pages.push(doc.run("project", { format, reviewMode: REDLINE, maxChars: 1500, cursor }));
    }
    expect(pages.flatMap(({ content }) => idsIn(content))).toEqual(idsIn(doc.run("project", { format }).content));
    expect(Math.max(...pages.map(({ content }) => content.length))).toBeLessThan(1700);
  });

  it("highlights a comment on a later page of its range", () => {
    const end = `<w:commentRangeEnd w:id="0"/>${r('<w:commentReference w:id="0"/>')}`;
    const doc = open(
      docx([p('<w:commentRangeStart w:id="0"/>', "One"), "Two", p("Three", end, "Four")], { comments: ["Hm"] }),
    );
    const { nextCursor } = doc.run("project", { format, maxChars: 1 });
    expect(markdown(doc, { cursor: nextCursor })).toMatch(/^\{==Two==\}\n\n\{==Three==\}\{>>.*<<\}Four$/);
  });
});
