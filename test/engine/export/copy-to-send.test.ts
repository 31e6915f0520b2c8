import { describe, expect, it } from "vitest";
import { CommentAction } from "../../../gen/morph/v1/comments_pb.js";
import { commented, docx, everything, hyperlink, p, partText } from "../../support/docx.js";
import { open } from "../../support/engine.js";

describe("a copy to send", () => {
  it.each([
    { name: "Our counsel", email: "counsel@example.com" },
    { name: "Our counsel", email: "n/a" },
    { name: "Our counsel <counsel@example.com>" },
    { name: "Our counsel", email: "<counsel@example.com>" },
  ])("withholds an internal comment by %o", (author) => {
    const doc = open(docx("Cap of one million"));
    doc.run("createComment", { oldText: "one million", text: "Secret floor", internal: true }, undefined, { author });
    expect(everything(doc.run("export").file)).not.toContain("Secret floor");
  });

  it("has no address that only a withheld comment links to", () => {
    const links = ["secret", "shared"].map(
      (id) =>
        `<Relationship Id="${id}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/hyperlink" Target="https://example.com/${id}" TargetMode="External"/>`,
    );
    const doc = open(
      docx(p(commented(0, "a"), commented(1, "b")), {
        comments: [p(hyperlink("secret", "memo"), hyperlink("shared", "law")), p(hyperlink("shared", "law"))],
        parts: {
          "word/_rels/comments.xml.rels": `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${links.join("")}</Relationships>`,
        },
      }),
    );
    doc.run("updateComment", { commentId: "0", action: CommentAction.MARK_INTERNAL });
    const { file } = doc.run("export");
    expect(everything(file)).not.toContain("secret");
    expect(partText(file, "word/_rels/comments.xml.rels")).toContain("example.com/shared");
  });

  it.each(["jürgen.müller@example.com", "o'brien@example.com", "counsel@büro.example", "josé@example.com"])(
    "has nothing of the address %s when it is scrubbed",
    (address) => {
      const doc = open(docx(p(commented(0, "a")), { comments: [`Ask '${address}' today.`] }));
      const sent = open(doc.run("export", { scrub: true }).file);
      expect(sent.run("listComments").items[0].text).toBe("Ask 'Author' today.");
    },
  );

  it("keeps the words that touch an address in a script without spaces", () => {
    const doc = open(docx(p(commented(0, "a")), { comments: ["请联系counsel@example.com确认"] }));
    const sent = open(doc.run("export", { scrub: true }).file);
    expect(sent.run("listComments").items[0].text).toBe("请联系Author确认");
  });
});
