import { NodeType, Story } from "../../../gen/morph/v1/addresses_pb.js";
import type { Counter, ItemNumber } from "../wml/numbering/counter.js";
import type { Definitions } from "./definitions.js";
import { type Document, derived } from "./document.js";
import type { OwnProperties } from "./indexer.js";
import type { Block, Flow } from "./records.js";

type ItemCounter = (flow: Flow, properties: OwnProperties, isBareSectionBreak: boolean) => ItemNumber | undefined;

/** Numbers the paragraphs of a view, given in order. A text box, a header or the notes count apart from the body. */
export function countItems({ numbering }: Definitions): ItemCounter {
  const counters = new Map<unknown, Counter>();
  return (flow, { styleId, numId, level }, isBareSectionBreak) => {
    const key = flow.story === Story.TEXT_BOX ? flow.story : flow.part;
    const counter = counters.get(key) ?? numbering.counter();
    counters.set(key, counter);
    return counter.next({ styleId, numId, level, isBareSectionBreak });
  };
}

const numbersOf = derived("structure", (document) => {
  const next = countItems(document);
  return document.blocks.map(({ head, last, flow, paragraphs }) =>
    next(flow, head, last.endsSection && !last.hasContent && paragraphs.length === 1),
  );
});

/** The automatic number or bullet that Word shows beside a block in the current view. */
export function itemNumberOf(document: Document, block: Block): ItemNumber | undefined {
  return numbersOf(document)[block.index];
}

/** From 1 to 9. */
export function headingLevelOf(document: Document, { head }: Block): number | undefined {
  return headingLevelIn(document, head);
}

export function headingLevelIn(
  { styles }: Definitions,
  own: Pick<OwnProperties, "styleId" | "outlineLevel">,
): number | undefined {
  if (own.outlineLevel === undefined) return styles.paragraphStyle(own.styleId).headingLevel;
  return own.outlineLevel < 9 ? own.outlineLevel + 1 : undefined;
}

export function blockTypeOf(document: Document, block: Block): NodeType {
  if (headingLevelOf(document, block)) return NodeType.HEADING;
  return itemNumberOf(document, block) ? NodeType.LIST_ITEM : NodeType.PARAGRAPH;
}
