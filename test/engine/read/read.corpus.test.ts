import { describe, expect, it } from "vitest";
import { ReviewMode } from "../../../gen/morph/v1/content_pb.js";
import { InspectDetail } from "../../../gen/morph/v1/inspect_pb.js";
import { SpanKind } from "../../../gen/morph/v1/view_pb.js";
import { corpusNames, readCorpus } from "../../support/corpus.js";
import { rewriteParts } from "../../support/docx.js";
import { open } from "../../support/engine.js";
import { judgeText } from "../../support/judge.js";

const textsOf = (doc, reviewMode) =>
  doc
    .run("getReview", { reviewMode })
    .pieces.flatMap(({ content }) => content.value.paragraphs ?? [])
    .map(({ spans }) => spans.map(({ kind, text }) => (kind === SpanKind.TEXT ? text : "")).join(""));

/** The judge prints stored characters only, ruby readings among them: no symbol, form's state or equation's structure. */
const asStored = (xml) =>
  xml
    .replaceAll("<w:sym ", "<w:pgNum ")
    .replace(/(<w:rFonts [^>]*>)/g, (fonts) => fonts.replace(/Symbol|Wingdings/g, "Arial"))
    .replace(/(<\/?)w:ffData/g, "$1w:fldData")
    .replace(/(<\/?)m:oMath(Para)?(?=[ />])/g, "$1m:e")
    .replace(/(<\/?)w:rt>/g, "$1w:rubyBase>")
    .replace(/<w:ptab /g, "<w:pgNum ");

describe("the corpus", () => {
  const names = corpusNames("contracts", "variety", "revisions");
  let judged: Promise<string[][][]> | undefined;

  it.each(names)(
    "%s reads as the judge reads it, as final and as original",
    async (name) => {
      const views = [{}, { reject: true }];
      judged ??= Promise.all(names.map((each) => Promise.all(views.map((view) => judgeText(readCorpus(each), view)))));
      const [accepted, rejected] = (await judged)[names.indexOf(name)];
      const doc = open(rewriteParts(readCorpus(name), asStored));
      const { paragraphs, text, html } = doc.run("getContent");
      const texts = textsOf(doc, ReviewMode.FINAL);
      expect([texts.length, texts.join("\n")]).toEqual([paragraphs.length, text]);
      expect(texts.toSorted()).toEqual(accepted.toSorted());
      expect(textsOf(doc, ReviewMode.ORIGINAL).sort()).toEqual(rejected.toSorted());
      expect(html.length).toBeGreaterThanOrEqual(text.length);
    },
    180_000,
  );

  it.each(corpusNames("contracts"))("%s has an outline that fits in one short answer", (name) => {
    const { outline, nextCursor } = open(readCorpus(name)).run("inspect", { detail: InspectDetail.OUTLINE });
    expect([outline.length > 0, nextCursor]).toEqual([true, undefined]);
    // A long outline has three or more characters a token, so this leaves room for the rest of the answer.
    expect(JSON.stringify(outline, (key, value) => (key === "$typeName" ? undefined : value)).length).toBeLessThan(
      11_000,
    );
  });
});
