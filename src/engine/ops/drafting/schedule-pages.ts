// Gives a new schedule pages of its own, by the means that the contract uses for the others.
import { type Element, element } from "../../../ooxml/element.js";
import { insertRuns } from "../../edit/steps/insert-runs.js";
import { newRun } from "../../edit/steps/runs.js";
import { headerAndFooterText, sectionAt } from "../../edit/steps/section-breaks.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import type { Clause } from "../../index/outline/clause.js";
import type { Document } from "../../model/document.js";
import type { Block } from "../../model/records.js";
import type { Atom } from "../../wml/atoms.js";
import { hasPageBreakBefore, isPageBreak, newPageBreak } from "../../wml/page-breaks.js";

export interface Pages {
  /** Whether its title must start the page, as no page break stands before it. */
  readonly breaksBefore: boolean;
  /** The paragraphs with breaks that go before and after it. */
  readonly opening: Element[];
  readonly closing: Element[];
}

function inkOf(document: Document, block: Block): Atom[] {
  const atoms = document.atomsOf(block);
  return atoms.filter(
    ({ kind, text, node, deletion }) => !deletion && (kind === "object" || text.trim() || isPageBreak(node)),
  );
}

/** The nearest block of the body, from an index on, that is more than an empty line. */
function nearestInk(document: Document, from: number, step: 1 | -1): Block | undefined {
  for (let at = from, block = document.blocks[at]; block?.flow.part === document.main; block = document.blocks[at]) {
    if (block.cell || block.last.endsSection || inkOf(document, block).length > 0) return block;
    at += step;
  }
  return undefined;
}

/** `index` is that of the block that the schedule goes before, and `model` the schedule that it is like. */
export function pagesAt(tx: Transaction, index: number, model: Clause | undefined): Pages {
  const { document } = tx;
  const [above, below] = [nearestInk(document, index - 1, -1), nearestInk(document, index, 1)];
  const isBreak = (atom: Atom | undefined): boolean => atom !== undefined && isPageBreak(atom.node);
  const followsBreak = above !== undefined && !above.last.endsSection && isBreak(inkOf(document, above).at(-1));
  const hasOwnSection = model !== undefined && nearestInk(document, model.index - 1, -1)?.last.endsSection === true;
  const sectionBreak = (at: number): Element => tx.newParagraph([element("w:pPr", {}, [sectionAt(document, at)])]);
  // Two names with nothing between them read as a list of names.
  const followsName = model !== undefined && above?.index === model.index;
  const needsSection = hasOwnSection || followsName;
  const opening = needsSection && above && !above.last.endsSection && !followsBreak ? [sectionBreak(above.index)] : [];
  const closesSection = below !== undefined && above?.last.endsSection === true;
  const section = closesSection ? (model?.index ?? above.index) : index;
  const word = model?.label.written.word?.toLowerCase();
  if (word && headerAndFooterText(document, sectionAt(document, section)).toLowerCase().includes(word))
    tx.warn("The new pages share a header or footer that may name another schedule. Check it in Word.");
  const closing = closesSection
    ? [sectionBreak(section)]
    : below && !startsPage(document, below)
      ? [pageBreak(tx)]
      : [];
  return { breaksBefore: above !== undefined && !followsBreak, opening, closing };
}

function startsPage(document: Document, block: Block): boolean {
  const [first] = inkOf(document, block);
  if (first ? isPageBreak(first.node) : block.last.endsSection) return true;
  return hasPageBreakBefore(document.styles, document.elementOf(block.head).child("w:pPr"));
}

function pageBreak(tx: Transaction): Element {
  const paragraph = tx.newParagraph();
  insertRuns(tx, { parent: paragraph, before: undefined }, [newRun(undefined, [newPageBreak()])]);
  return paragraph;
}
