import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import { ReviewMode } from "../../../../gen/morph/v1/content_pb.js";
import { stylesAndListsIn } from "../../model/definitions.js";
import { derived } from "../../model/document.js";
import { originalBlocksOf } from "../../model/original.js";
import { Block, type Paragraph } from "../../model/records.js";
import { isAllBold, titleKindIn } from "../../model/titles.js";
import { headingLevelIn, namedNumberIn } from "../../model/traits.js";
import { Outline } from "./outline.js";
import { isEntryStyle, OutlineParagraph, shownNumber } from "./outline-paragraphs.js";

/** The outline with every pending change rejected, which is the one that uploaded text was written against. */
export const originalOutlineOf = derived("original", (document): Outline => {
  const definitions = stylesAndListsIn(document, ReviewMode.ORIGINAL);
  const blocks = originalBlocksOf(document, Story.BODY);
  const paragraphs = blocks.map(
    ({ paragraphs, text, hasContent, properties, number, inlineNumbers }): OutlineParagraph => {
      const { id, flow, hasReferences } = paragraphs[0] as Paragraph;
      return new OutlineParagraph(
        { id, text, hasContent, hasReferences },
        flow,
        shownNumber(number ?? namedNumberIn(inlineNumbers, paragraphs[0] as Paragraph)),
        headingLevelIn(definitions, properties),
        properties.styleId,
        (paragraphs.at(-1) as Paragraph).endsSection,
        isEntryStyle(definitions.styles, properties.styleId),
      );
    },
  );
  return new Outline(paragraphs, (index) => {
    const { properties, text, paragraphs } = blocks[index] as (typeof blocks)[number];
    const current = document.find((paragraphs[0] as Paragraph).id);
    const isBold = (): boolean => current instanceof Block && !current.isStruck && isAllBold(document, current);
    return Boolean(titleKindIn(definitions, properties, text, isBold));
  });
});
