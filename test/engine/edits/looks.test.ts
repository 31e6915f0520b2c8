import { expect, it } from "vitest";
import { ProjectionFormat } from "../../../gen/morph/v1/content_pb.js";
import { p, r } from "../../support/docx.js";
import { auto, contract } from "../clauses/support.js";

const markdownOf = (document) => document.run("project", { format: ProjectionFormat.MARKDOWN }).content;

it("writes an underlined lead-in as Markdown shows it, and keeps other tags as text", () => {
  const document = contract(auto(0, "Suspension. The Provider may suspend."));
  document.run("insertListItem", { clause: "1", content: "<u>Audit</u>. Ask <name>.", markdown: true });
  expect(markdownOf(document)).toContain("<u>Audit</u>. Ask \\<name\\>.");
});

it("underlines words that a rewrite keeps", () => {
  const document = contract("Audit. Once a year.");
  document.run("replace", { oldText: "Audit. Once", newText: "<u>Audit</u>. Twice", markdown: true });
  expect(markdownOf(document)).toContain("<u>Audit</u>");
});

it("does not give new text the highlight of a blank beside it", () => {
  const document = contract(p({ numId: 1, level: 0 }, r({ props: '<w:highlight w:val="yellow"/>' }, "[Rate]")));
  document.run("insertListItem", { clause: "1", content: "Ten percent" });
  expect(document.xml.match(/<w:highlight/g)).toHaveLength(1);
});
