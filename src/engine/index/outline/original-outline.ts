import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import { derived } from "../../model/document.js";
import type { Flow, Paragraph } from "../../model/records.js";
import { headingLevelIn } from "../../model/traits.js";
import { Outline } from "./outline.js";
import { isOnlyObject, type OutlineParagraph, shownNumber } from "./outline-paragraphs.js";
import { paragraphReferencesOf } from "./paragraph-references.js";

/** The outline with every pending change rejected, which is the one that uploaded text was written against. */
export const originalOutlineOf = derived("original", (document): Outline => {
  const { main } = document;
  const paragraphs: Paragraph[] = [];
  for (const { flow, paragraphs: own } of document.allBlocks) {
    if (flow.part === main && flow.story === Story.BODY) paragraphs.push(...own);
  }

  const counter = document.numbering.counter();
  const lines: OutlineParagraph[] = [];
  /** Text that loses its paragraph mark, and so starts the next paragraph. */
  let carried: { id: string; text: string; flow: Flow } | undefined;
  for (const paragraph of paragraphs) {
    const { id, flow, endsSection } = paragraph;
    const changed = paragraph.hasTrackedChanges ? paragraphReferencesOf(document, paragraph).original : undefined;
    const original = changed ?? paragraph;
    const before = carried?.flow === flow ? carried : undefined;
    const whole = { id: before?.id ?? id, text: (before?.text ?? "") + original.text, flow };
    carried = changed?.isMarkInserted && whole.text ? whole : undefined;
    if (changed?.isMarkInserted) continue;
    const { styleId, numId, level } = original;
    const isBareSectionBreak = endsSection && (before || changed ? whole.text === "" : !paragraph.hasContent);
    lines.push({
      paragraph: whole,
      flow,
      number: shownNumber(counter.next({ styleId, numId, level, isBareSectionBreak })),
      headingLevel: headingLevelIn(document, original),
      styleId,
      endsSection,
      isObject: isOnlyObject(paragraph),
    });
  }
  return new Outline(lines, document.styles);
});
