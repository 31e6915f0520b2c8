import { type Element, element } from "../../../ooxml/element.js";
import { blocksOf, nodeAt } from "../../index/locate/nodes.js";
import type { Document } from "../../model/document.js";
import type { Block } from "../../model/records.js";
import { titleKindOf } from "../../model/titles.js";
import { plainCopy, setProperty } from "../../wml/properties.js";
import { expectNewText } from "../transaction/expectations.js";
import type { Transaction } from "../transaction/transaction.js";
import { insertRuns, runPropertiesAt } from "./insert-runs.js";
import { inQuoteStyle, type NewText, paragraphsOf, plainOf } from "./new-text.js";
import { newRuns } from "./runs.js";

/** The `w:pPr` of new paragraphs, and the `w:rPr` of their text. */
export interface ParagraphTemplate {
  readonly paragraph: Element;
  readonly run: Element | undefined;
}

export const plainTemplate = (): ParagraphTemplate => ({ paragraph: element("w:pPr"), run: undefined });

/** A block's style, numbering and layout, and the formatting of most of its text. */
export function templateOf(tx: Transaction, block: Block | undefined): ParagraphTemplate {
  if (!block) return plainTemplate();
  const draft = tx.draft(block);
  const properties = draft.last.child("w:pPr");
  const paragraph = element("w:pPr");
  // One by one, as some generators write them out of order.
  for (const property of properties ? plainCopy(properties).children : []) setProperty(paragraph, property);
  paragraph.child("w:framePr")?.remove();
  if (titleKindOf(tx.document, block) !== "styled") paragraph.child("w:pageBreakBefore")?.remove();
  const run = runPropertiesAt({ draft, start: block.text.length, end: block.text.length, bias: "before" }, draft.slots);
  // A highlight marks a blank or an open point, which the new text is not.
  run?.child("w:highlight")?.remove();
  return { paragraph, run };
}

export function blockLike(document: Document, likeBlockId: string | undefined): Block | undefined {
  return likeBlockId ? blocksOf(document, nodeAt(document, { blockId: likeBlockId }))[0] : undefined;
}

/** The nearest block that passes the test, looking first in one direction and then in the other. */
export function nearestBlock(
  document: Document,
  from: Block,
  step: -1 | 1,
  test: (block: Block) => boolean,
): Block | undefined {
  for (const direction of [step, -step]) {
    for (let at = from.index, block = document.blocks[at]; block; block = document.blocks[at]) {
      if (block.story === from.story && test(block)) return block;
      at += direction;
    }
  }
  return undefined;
}

/** A new paragraph for each of the text's, with its content tracked and its paragraph mark not yet. */
export function newParagraphs(tx: Transaction, text: NewText, runProperties: ParagraphTemplate): Element[] {
  return paragraphsOf(inQuoteStyle(tx.document, text)).map((content) => {
    const paragraph = tx.newParagraph([runProperties.paragraph.clone()]);
    insertRuns(tx, { parent: paragraph, before: undefined }, newRuns(tx, content, runProperties.run));
    expectNewText(tx, [paragraph], plainOf(content));
    return paragraph;
  });
}
