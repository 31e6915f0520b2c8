// Templates for text that has no number.
import { indentsOf, setIndents } from "../../edit/steps/indents.js";
import { setNumbering } from "../../edit/steps/lists.js";
import { nearestBlock, type ParagraphTemplate } from "../../edit/steps/paragraph-templates.js";
import { unnumberedTemplateOf } from "../../edit/steps/unnumbered-template.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import type { Document } from "../../model/document.js";
import { readOwnProperties } from "../../model/indexer.js";
import type { Block } from "../../model/records.js";
import { headingLevelIn } from "../../model/traits.js";
import { isInCapitals } from "../../text/letter-case.js";
import { setProperty, valued } from "../../wml/properties.js";

/** The same look and indents, out of any list. */
export function withoutNumber(document: Document, template: ParagraphTemplate): ParagraphTemplate {
  const paragraph = template.paragraph.clone();
  const { left, hanging } = indentsOf(document, paragraph);
  paragraph.child("w:numPr")?.remove();
  if (document.numbering.levelOf(readOwnProperties(paragraph))) setNumbering(paragraph, "0", 0);
  setIndents(document, paragraph, left, hanging);
  return { ...template, paragraph, numberField: undefined };
}

/** Running text as the contract has it near a block: no number, no heading, no indent. */
export function plainTextTemplate(tx: Transaction, near: Block): ParagraphTemplate {
  const { document } = tx;
  const find = (shortest: number, test: (block: Block) => boolean): Block | undefined =>
    nearestBlock(
      document,
      near,
      -1,
      (block) => block.text.length >= shortest && !isInCapitals(block.text) && test(block),
    );
  const model = find(120, ({ cell }) => !cell) ?? find(40, () => true) ?? find(1, (block) => block !== near);
  const { runIn, ...like } = unnumberedTemplateOf(tx, model);
  const template = withoutNumber(document, { ...like, paragraph: runIn?.paragraph ?? like.paragraph });
  const { paragraph } = template;
  for (const name of ["w:keepNext", "w:pageBreakBefore", "w:pBdr", "w:shd", "w:tabs"]) paragraph.child(name)?.remove();
  if (paragraph.value("w:jc") === "center") paragraph.child("w:jc")?.remove();
  if (headingLevelIn(document, readOwnProperties(paragraph))) setProperty(paragraph, valued("w:outlineLvl", 9));
  setIndents(document, paragraph, 0, 0);
  return template;
}
