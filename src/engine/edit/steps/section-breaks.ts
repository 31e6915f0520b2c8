// Strikes and moves a schedule together with the section that it fills.

import { type Element, element } from "../../../ooxml/element.js";
import { outlineOf } from "../../index/outline/outline.js";
import type { Document } from "../../model/document.js";
import { Block } from "../../model/records.js";
import { bodyOf, headerOrFooterOf, inheritedReferences, sectionsOf } from "../../model/sections.js";
import { isBlank } from "../../text/cues.js";
import { currentProperties, plainCopy, propertiesOf, setProperty } from "../../wml/properties.js";
import { isHeaderReference } from "../../wml/vocabulary.js";
import type { Transaction } from "../transaction/transaction.js";
import { changeProperties, copyProperties, setParagraphProperties } from "./change-properties.js";
import type { BlockPlace } from "./insert-blocks.js";
import { formattingInTheWay, othersFormatting, warnOfKept } from "./others-formatting.js";
import { strikeParagraphMark } from "./paragraph-marks.js";
import { type StrikeOptions, strikeBlocks } from "./strike-blocks.js";

const isFiller = (block: Block | undefined): block is Block =>
  block !== undefined && !block.cell && isBlank(block.text) && block.last.images === 0;

/** Where the section that a run of blocks fills lies, if the run fills one or more. */
interface Filled {
  /** The break before it. */
  readonly opening: Block;
  /** Whether it ends the document, whose last section has no break. */
  readonly isLast: boolean;
}

function filledBy(document: Document, blocks: readonly Block[]): Filled | undefined {
  const [first, last] = [blocks[0] as Block, blocks.at(-1) as Block];
  let above = first.index - 1;
  while (isFiller(document.blocks[above]) && !document.blocks[above]?.last.endsSection) above--;
  const opening = document.blocks[above];
  const isLast = last.index >= outlineOf(document).paragraphs.findLastIndex(({ flow }) => flow === document.stories[0]);
  const isClause = outlineOf(document).startingAt(first.index) !== undefined;
  return isClause && opening?.last.endsSection && (isLast || last.last.endsSection) ? { opening, isLast } : undefined;
}

/**
 * What goes when a clause goes: no break that also ends the text before it, and no page break that would end nothing.
 */
export function withItsBreaks(document: Document, blocks: readonly Block[]): readonly Block[] {
  const first = blocks[0] as Block;
  const clause = outlineOf(document).startingAt(first.index);
  const last = blocks.at(-1) as Block;
  if (!clause || last.index < clause.end - 1) return blocks;
  const filled = filledBy(document, blocks);
  if (filled) return [...document.blocks.slice(filled.opening.index + 1, first.index), ...blocks];
  const own = blocks.length > 1 && last.last.endsSection && isFiller(last) ? blocks.slice(0, -1) : blocks;
  const endsPages = own !== blocks || clause.end >= outlineOf(document).paragraphs.length;
  const above = document.blocks[first.index - 1];
  return clause.kind === "division" && endsPages && isFiller(above) && above.text.includes("\n")
    ? [above, ...own]
    : own;
}

/**
 * Strikes blocks. If they fill the last section, the break before them goes, and the section before becomes the last.
 */
export function strikeWithSection(tx: Transaction, blocks: readonly Block[], options: StrikeOptions): void {
  const filled = filledBy(tx.document, fromFirstText(blocks));
  strikeBlocks(tx, blocks, options);
  const last = blocks.at(-1) as Block;
  if (!filled?.isLast || last.cell) return;
  const closing = tx.draft(filled.opening).last;
  const record =
    othersFormatting(tx, bodyOf(tx.document).child("w:sectPr")) ?? formattingInTheWay(tx, tx.draft(last).last, closing);
  if (record) {
    warnOfKept(tx, "An empty last section", record);
    return;
  }
  setLastSection(tx, sectionAt(tx.document, filled.opening.index));
  setParagraphProperties(tx, tx.draft(last).last, closing.child("w:pPr"));
  strikeParagraphMark(tx, closing);
  tx.touch(filled.opening);
}

const fromFirstText = (blocks: readonly Block[]): readonly Block[] =>
  blocks.slice(
    Math.max(
      0,
      blocks.findIndex((block) => !isFiller(block)),
    ),
  );

/** Adds to the copies of moved blocks the breaks that give them their own section again. */
export function withSection(
  tx: Transaction,
  blocks: readonly Block[],
  copies: Element[],
  { beside, side }: BlockPlace,
): Element[] {
  const { document } = tx;
  if (!filledBy(document, fromFirstText(blocks)) || !(beside instanceof Block) || beside.cell) return copies;
  const last = blocks.at(-1) as Block;
  const above = side === "after" ? beside : document.blocks[beside.index - 1];
  const isAtEnd = side === "after" && document.blocks[beside.index + 1]?.flow.part !== beside.flow.part;
  const closedBy = (section: Element, paragraph = tx.newParagraph()): Element => {
    setProperty(propertiesOf(paragraph), section);
    return paragraph;
  };
  const opening = above && !above.last.endsSection ? [closedBy(sectionAt(document, above.index))] : [];
  const own = sectionAt(document, last.index);
  const final = copies.at(-1);
  if (isAtEnd) setLastSection(tx, own);
  else if (last.last.endsSection && final?.name === "w:p") closedBy(own, final);
  else copies.push(closedBy(own));
  return [...opening, ...copies];
}

/** A copy of the properties of the section that a block lies in, with the headers and footers that it inherits. */
export function sectionAt(document: Document, index: number): Element {
  const count = document.blocks.filter((block) => block.last.endsSection && block.index < index).length;
  const sections = sectionsOf(document).slice(0, count + 1);
  const references = [...(inheritedReferences(document, sections).at(-1)?.values() ?? [])];
  const layout = currentProperties(sections[count]).map(plainCopy);
  return element("w:sectPr", {}, [...references.map((reference) => reference.clone()), ...layout]);
}

/** Gives the last section another's layout, as a tracked change. Word has no such record for headers and footers. */
function setLastSection(tx: Transaction, wanted: Element): void {
  const { document } = tx;
  const section = bodyOf(document).child("w:sectPr");
  if (!section) return;
  if (
    headerAndFooterText(document, wanted) !==
    headerAndFooterText(document, sectionAt(document, Number.POSITIVE_INFINITY))
  ) {
    tx.warn(
      "The pages that now end the document take its last headers and footers, as Word cannot track a change of those.",
    );
  }
  changeProperties(tx, section, () => copyProperties(wanted, section));
}

/** The words of a section's headers and footers, without their page numbers. */
export function headerAndFooterText(document: Document, section: Element): string {
  const texts = section.children.filter(isHeaderReference).map((reference) => {
    const part = headerOrFooterOf(document, reference)?.part;
    const own = document.blocks.filter(({ flow }) => flow.part === part);
    return own.map(({ text }) => text.replace(/[\d\s]/g, "")).join("");
  });
  return texts.filter(Boolean).sort().join();
}

/** Gives a new section break the headers and footers of the section that it divides. */
export function shareHeaders(section: Element, divided: Element | undefined): void {
  const { first } = section;
  for (const reference of divided?.children.filter(isHeaderReference) ?? []) section.insert(reference.clone(), first);
}
