import { type Element, element } from "../../../ooxml/element.js";
import { blocksOf, nodeAt } from "../../index/locate/nodes.js";
import type { Document } from "../../model/document.js";
import type { Block } from "../../model/records.js";
import { titleKindOf } from "../../model/titles.js";
import { citedNumberOf } from "../../model/traits.js";
import type { ListLevel } from "../../wml/numbering/counter.js";
import { plainCopy, setProperty } from "../../wml/properties.js";
import { showMark } from "../../wml/separators.js";
import { paragraphMarkOf, styleIdOf } from "../../wml/vocabulary.js";
import type { Model } from "../look/paragraph-look.js";
import { exampleOf, isRunningText, type Sample } from "../look/samples.js";
import { isDropCap, ordinaryCopy } from "../look/unfit.js";
import type { Transaction } from "../transaction/transaction.js";
import { setListLevel } from "./lists.js";

/** The `w:pPr` of new paragraphs, and the `w:rPr` of their text. */
export interface ParagraphTemplate {
  readonly paragraph: Element;
  readonly run: Element | undefined;
  /** If present, each paragraph's label, heading, body and terms look as this block's siblings have them, and not as `run`. */
  readonly model?: Model | undefined;
  /** For a template with no model: the block around which terms are looked up. */
  readonly termsNear?: Block | undefined;
  /** The run properties that the model has from a style which the new paragraphs lack. */
  readonly inheritedRun?: readonly Element[];
  /** For a clause that a field numbers: its code, the word before it, and the space after it. */
  readonly numberField?: { readonly code: string; readonly lead: string; readonly gap: string } | undefined;
  /** For a clause whose heading runs into its text: the model's heading, its `w:rPr`, and the `w:pPr` of the text. */
  readonly runIn?: { readonly heading: string; readonly run: Element | undefined; readonly paragraph: Element };
}

export const plainTemplate = (): ParagraphTemplate => ({ paragraph: element("w:pPr"), run: undefined });

/**
 * A block's style, numbering and layout, and the look of its text. Unless `isExact`, its siblings may outvote a look
 * that it alone has.
 */
export function templateOf(tx: Transaction, given: Block | undefined, isExact = false): ParagraphTemplate {
  const { document } = tx;
  const block = given && isDropCap(document, given) ? document.blocks[given.index + 1] : given;
  if (!block) return plainTemplate();
  const draft = tx.draft(block);
  const paragraph = propertiesLike(draft.head);
  if (!block.runInHeading && titleKindOf(document, block) !== "styled") paragraph.child("w:pageBreakBefore")?.remove();
  const runOfMost = (start: number, end: number, holder = draft.last): Element =>
    runLike(
      tx,
      exampleOf(tx, block).sampleIn(start, end) ?? {
        properties: paragraphMarkOf(holder),
        styleId: styleIdOf(holder),
      },
    );
  const { runInHeading: heading, text } = block;
  const { field, lead = "" } = citedNumberOf(tx.document, block) ?? {};
  // A field that sets its own count would give the new clause the same number.
  const code = field?.replace(/(?<=LISTNUM.*)\\s\s*\d+|(?<=SEQ.*)\\r\s*\d+/is, "");
  const numberField = code ? { code, lead, gap: /^\s+/.exec(text.slice(lead.length))?.[0] ?? " " } : undefined;
  const model = { block, isExact };
  if (heading === undefined) {
    const { body } = exampleOf(tx, block);
    return { paragraph, numberField, model, run: body ? runLike(tx, body) : runOfMost(0, text.length) };
  }
  const runIn = { heading, run: runOfMost(0, heading.length, draft.head), paragraph: propertiesLike(draft.last) };
  return { paragraph, numberField, model, run: runOfMost(heading.length, text.length), runIn };
}

export function runLike({ document }: Transaction, sample: Sample): Element {
  const run = ordinaryCopy(document.styles, sample);
  // A highlight marks a blank or an open point, which the new text is not.
  run.child("w:highlight")?.remove();
  return run;
}

/** The template for an item at a level of a block's list. The nearest item at that level is its model. */
export function itemTemplateOf(tx: Transaction, member: Block, level: number, isExact = false): ParagraphTemplate {
  const { document } = tx;
  const joined = document.numbering.levelOf(member.head) as ListLevel;
  const nearest = (test: (other: ListLevel, block: Block) => boolean): Block | undefined =>
    nearestBlock(document, member, -1, (block) => {
      const other = document.numbering.levelOf(block.head);
      return other?.level === level && test(other, block);
    });
  const sibling = nearest(({ numId }) => numId === joined.numId);
  if (sibling) return templateOf(tx, sibling, isExact && sibling === member);
  const wanted = joined.list.levels[level];
  const cousin = nearest(
    ({ definition }, { flow }) =>
      flow === member.flow && definition.template === wanted?.template && definition.styleId === wanted.styleId,
  );
  const template = cousin ? templateOf(tx, cousin) : firstItemTemplate(tx, member, wanted?.styleId);
  const indent = cousin && template.paragraph.child("w:ind");
  setListLevel(template.paragraph, joined, level);
  if (indent) setProperty(template.paragraph, indent);
  return template;
}

/** For a level that nothing has yet. It takes no title's look, and a style of its own decides all but the font. */
function firstItemTemplate(tx: Transaction, member: Block, styleId: string | undefined): ParagraphTemplate {
  const { document } = tx;

  const isTitle = titleKindOf(document, member) !== undefined;
  const prose = isTitle
    ? nearestBlock(document, member, 1, (block) => block.flow === member.flow && isRunningText(tx, block))
    : member;
  const { paragraph, run, model, ...rest } = templateOf(tx, prose);
  if (!styleId) return { ...rest, paragraph, run, model };
  const isInherited = styleId !== paragraph.value("w:pStyle");
  return {
    ...rest,
    paragraph: isTitle ? element("w:pPr") : paragraph,
    run,
    model: isInherited && isTitle ? undefined : model,
  };
}

function propertiesLike(model: Element): Element {
  const properties = model.child("w:pPr");
  const copy = element("w:pPr");
  // One by one, as some generators write them out of order.
  for (const property of properties ? plainCopy(properties).children : []) setProperty(copy, property);
  // Google Docs writes lengths such as 252.00000000000003, which the schema does not allow.
  for (const lengths of ["w:spacing", "w:ind"].flatMap((name) => copy.child(name) ?? []))
    for (const [name, value] of Object.entries(lengths.attributes()))
      if (/^-?\d+\.\d+$/.test(value)) lengths.set(name, String(Math.round(Number(value))));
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
