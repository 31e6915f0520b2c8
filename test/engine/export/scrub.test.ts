import { describe, expect, it } from "vitest";
import { differences, redlineFaults } from "../../checker/index.js";
import { commented, docx, ins, p, r, rewriteParts, unzip, zip } from "../../support/docx.js";
import { open } from "../../support/engine.js";
import { holding } from "./parts.js";

describe("a scrubbed export", () => {
  it("has a name in no property, revision or comment, and leaves the session alone (pitfall 45)", () => {
    const author = "Secret Counsel";
    const base = docx(p("a ", ins({ author }, "b"), commented(0, "c")), {
      comments: [{ author, content: p("Ask @Secret ", r({ bold: true }, "Counsel"), " at sc@example.com.") }],
    });
    const properties = {
      "docProps/core.xml": `<cp:coreProperties xmlns:cp="http://schemas.openxmlformats.org/package/2006/metadata/core-properties" xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>Deal</dc:title><dc:creator>${author}</dc:creator></cp:coreProperties>`,
      "docProps/custom.xml": `<Properties><property>${author}</property></Properties>`,
    };
    const links = ["core", "custom"].map(
      (name) =>
        `<Relationship Id="${name}" Type="http://schemas.openxmlformats.org/${name}-properties" Target="docProps/${name}.xml"/>`,
    );
    const file = rewriteParts(zip({ ...unzip(base), ...properties }), (xml, name) =>
      name === "_rels/.rels" ? xml.replace("</Rel", `${links.join("")}</Rel`) : xml,
    );
    const doc = open(file);
    const sent = doc.run("export", { scrub: true }).file;
    expect(["Secret", "example.com", "w:date", "custom"].flatMap((text) => holding(sent, text))).toEqual([]);
    expect([holding(sent, "Deal"), open(sent).run("listComments").items[0].text]).toEqual([
      ["docProps/core.xml"],
      "Ask @Author at Author.",
    ]);
    expect([...redlineFaults(file, sent), ...differences(file, sent)]).toEqual([
      "lost: part docprops/custom.xml is gone",
    ]);
    expect(doc.run("listChanges").items[0].author).toBe(author);
  });

  it("never rewords the contract, and says so when a name is in it", () => {
    const { file, warnings } = open(docx(p("Signed: Buyer Counsel ", ins({ author: "Buyer Counsel" }, "b")))).run(
      "export",
      { scrub: true },
    );
    expect([open(file).texts, warnings]).toEqual([
      ["Signed: Buyer Counsel b"],
      [expect.stringContaining("Buyer Counsel")],
    ]);
  });
});
