// The template for a paragraph that is no clause, though all the prose around it may be numbered.

import { type Element, element } from "../../../ooxml/element.js";
import type { Document } from "../../model/document.js";
import type { Block } from "../../model/records.js";
import { citedNumberOf, headingLevelOf } from "../../model/traits.js";
import { isClosing, typedLabelOf } from "../../text/cues.js";
import { setProperty, valued } from "../../wml/properties.js";
import { styleChainOf } from "../../wml/styles/style-definitions.js";
import { blocksAround, firstFound, isRunningText } from "../look/samples.js";
import type { Transaction } from "../transaction/transaction.js";
import { indentsOf, newIndent } from "./indents.js";
import { type ParagraphTemplate, templateOf } from "./paragraph-templates.js";

/** Whether Word shows a number or a bullet before a block. Some styles are in a list that shows nothing. */
export const showsNumber = (document: Document, block: Block): boolean =>
  Boolean(citedNumberOf(document, block)?.label.trim());

/** A block's template or, if Word numbers that block, one for a paragraph that continues its text. */
export function unnumberedTemplateOf(tx: Transaction, model: Block | undefined): ParagraphTemplate {
  const { document } = tx;
  if (!model || !showsNumber(document, model)) return templateOf(tx, model);
  const continuation = continuationLike(tx, model);
  if (continuation) return templateOf(tx, continuation);
  const template = templateOf(tx, model);
  if (template.runIn) return { paragraph: template.runIn.paragraph, run: template.run, model: template.model };
  const { paragraph, run } = template;
  const item = document.numbering.levelOf(model.head);
  const style = document.styles.paragraphStyle(model.head.styleId);
  const indent = indentsOf(document, paragraph).left;
  for (const name of ["w:numPr", "w:outlineLvl", "w:keepNext", "w:pageBreakBefore"]) paragraph.child(name)?.remove();
  const inheritedRun = style.headingLevel ? leaveStyle(document, paragraph) : [];
  if (document.numbering.levelOf({ styleId: paragraph.value("w:pStyle") }))
    setProperty(paragraph, element("w:numPr", {}, [valued("w:ilvl", 0), valued("w:numId", 0)]));
  if (item) {
    setProperty(paragraph, newIndent(document, indent, 0));
  }
  return { paragraph, run, model: template.model, inheritedRun };
}

/** The nearest unnumbered sentence that follows a clause like this one. */
function continuationLike(tx: Transaction, model: Block): Block | undefined {
  const { document } = tx;
  const levelOf = ({ head }: Block): unknown => document.numbering.levelOf(head)?.definition;
  const followsItsLike = (above: Block | undefined): boolean =>
    above?.flow === model.flow &&
    above.head.styleId === model.head.styleId &&
    showsNumber(document, above) &&
    levelOf(above) === levelOf(model);
  const isUnnumbered = (block: Block): boolean =>
    !showsNumber(document, block) &&
    !headingLevelOf(document, block) &&
    !/^\s*[[(“"]/.test(block.text) &&
    !typedLabelOf(block.text) &&
    !isClosing(block.text) &&
    isRunningText(tx, block);
  return firstFound(
    blocksAround(document, model),
    1,
    (block) =>
      block.flow === model.flow && followsItsLike(document.blocks[block.index - 1]) && isUnnumbered(block) && block,
  )[0];
}

const KEPT_LAYOUT = /^w:(?:spacing|jc|bidi|contextualSpacing|widowControl)$/;

/**
 * Takes a paragraph out of a heading's style, which would list it in the contents, and states that style's layout in
 * its place. Returns the run properties that the style gave.
 */
function leaveStyle(document: Document, paragraph: Element): Element[] {
  const all = document.pkg.read(document.partName("styles"))?.childrenNamed("w:style") ?? [];
  const byId = new Map(all.map((style) => [style.attribute("w:styleId"), style]));
  byId.delete(document.styles.paragraphStyle(undefined).id);
  const run = new Map<string, Element>();
  const chain = styleChainOf(byId, paragraph.value("w:pStyle"));
  paragraph.child("w:pStyle")?.remove();
  for (const style of chain) {
    for (const property of style.child("w:pPr")?.children ?? [])
      if (KEPT_LAYOUT.test(property.name) && !paragraph.child(property.name)) setProperty(paragraph, property.clone());
    for (const property of style.child("w:rPr")?.children ?? [])
      if (!run.has(property.name) && property.name !== "w:rPrChange") run.set(property.name, property.clone());
  }
  return [...run.values()];
}
