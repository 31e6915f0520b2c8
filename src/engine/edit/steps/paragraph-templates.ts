import { type Element, element } from "../../../ooxml/element.js";
import { blocksOf, nodeAt } from "../../index/locate/nodes.js";
import type { Document } from "../../model/document.js";
import type { Block } from "../../model/records.js";
import { titleKindOf } from "../../model/titles.js";
import { citedNumberOf } from "../../model/traits.js";
import { typedLabelOf } from "../../text/cues.js";
import { headingLengthIn, mayBeHeading } from "../../text/run-in-headings.js";
import { plainCopy, setProperty } from "../../wml/properties.js";
import { endInSeparator, showMark } from "../../wml/separators.js";
import { expectNewText } from "../transaction/expectations.js";
import type { Transaction } from "../transaction/transaction.js";
import { insertRuns, runPropertiesAt } from "./insert-runs.js";
import { inQuoteStyle, type NewText, paragraphsOf, plainOf, sliceOf } from "./new-text.js";
import { fieldRuns, newRuns } from "./runs.js";

/** The `w:pPr` of new paragraphs, and the `w:rPr` of their text. */
export interface ParagraphTemplate {
  readonly paragraph: Element;
  readonly run: Element | undefined;
  /** For a clause that a field numbers: its code, the word before it, and the space after it. */
  readonly numberField?: { readonly code: string; readonly lead: string; readonly gap: string } | undefined;
  /** For a clause whose heading runs into its text: the model's heading, its `w:rPr`, and the `w:pPr` of the text. */
  readonly runIn?: { readonly heading: string; readonly run: Element | undefined; readonly paragraph: Element };
}

export const plainTemplate = (): ParagraphTemplate => ({ paragraph: element("w:pPr"), run: undefined });

/** A block's style, numbering and layout, and the formatting of most of its text. */
export function templateOf(tx: Transaction, block: Block | undefined): ParagraphTemplate {
  if (!block) return plainTemplate();
  const draft = tx.draft(block);
  const paragraph = propertiesLike(draft.head);
  if (!block.runInHeading && titleKindOf(tx.document, block) !== "styled")
    paragraph.child("w:pageBreakBefore")?.remove();
  const runOfMost = (start: number, end: number): Element | undefined => {
    const slots = draft.slots.filter((slot) => start <= slot.start && slot.start < end);
    const run = runPropertiesAt({ draft, start: end, end, bias: "before" }, slots);
    // A highlight marks a blank or an open point, which the new text is not.
    run?.child("w:highlight")?.remove();
    return run;
  };
  const { runInHeading: heading, text } = block;
  const { field, lead = "" } = citedNumberOf(tx.document, block) ?? {};
  // A field that sets its own count would give the new clause the same number.
  const code = field?.replace(/(?<=LISTNUM.*)\\s\s*\d+|(?<=SEQ.*)\\r\s*\d+/is, "");
  const numberField = code ? { code, lead, gap: /^\s+/.exec(text.slice(lead.length))?.[0] ?? " " } : undefined;
  if (heading === undefined) return { paragraph, numberField, run: runOfMost(0, text.length) };
  const runIn = { heading, run: runOfMost(0, heading.length), paragraph: propertiesLike(draft.last) };
  return { paragraph, numberField, run: runOfMost(heading.length, text.length), runIn };
}

function propertiesLike(model: Element): Element {
  const properties = model.child("w:pPr");
  const copy = element("w:pPr");
  // One by one, as some generators write them out of order.
  for (const property of properties ? plainCopy(properties).children : []) setProperty(copy, property);
  copy.child("w:framePr")?.remove();
  showMark(copy.child("w:rPr"), model);
  return copy;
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

/**
 * A new paragraph for each of the text's, with its content tracked and its paragraph mark not yet. Where the template
 * has a run-in heading, there are two for each, with a separator between them.
 */
export function newParagraphs(tx: Transaction, text: NewText, template: ParagraphTemplate): Element[] {
  const { paragraph, run, runIn, numberField } = template;
  return paragraphsOf(inQuoteStyle(tx.document, text)).flatMap((content) => {
    if (!runIn) return newParagraph(tx, content, paragraph, run, numberField);
    const plain = plainOf(content);
    const length = headingLengthIn(plain, runIn.heading);
    const isUncut = length === plain.length || length === (typedLabelOf(plain)?.textStart ?? 0);
    if (isUncut && mayBeHeading(plain) && !/[.,;:]\s*$/.test(plain))
      return newParagraph(tx, content, paragraph, runIn.run, numberField);
    const heading = newParagraph(tx, sliceOf(content, 0, length), paragraph, runIn.run, numberField);
    endInSeparator(heading);
    return [heading, newParagraph(tx, sliceOf(content, length, plain.length), runIn.paragraph, run)];
  });
}

function newParagraph(
  tx: Transaction,
  text: NewText,
  properties: Element,
  run: Element | undefined,
  numberField?: ParagraphTemplate["numberField"],
): Element {
  const content = numberField ? [{ text: numberField.gap }, ...text] : text;
  const lead = numberField?.lead ? [{ text: numberField.lead }] : [];
  const number = numberField ? [...newRuns(tx, lead, run), ...fieldRuns(run, numberField.code, [])] : [];
  const paragraph = tx.newParagraph([properties.clone()]);
  insertRuns(tx, { parent: paragraph, before: undefined }, [...number, ...newRuns(tx, content, run)]);
  expectNewText(tx, [paragraph], plainOf([...lead, ...content]));
  return paragraph;
}
