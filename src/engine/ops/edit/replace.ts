import { Side } from "../../../../gen/morph/v1/addresses_pb.js";
import type { InsertTextRequest, ReplaceRequest } from "../../../../gen/morph/v1/text_edits_pb.js";
import { plainOf, readNewText } from "../../edit/steps/new-text.js";
import { inQuoteStyle } from "../../edit/steps/quote-style.js";
import { rewrite } from "../../edit/steps/rewrite.js";
import { splice } from "../../edit/steps/splice.js";
import type { FeatureState } from "../../edit/transaction/feature-state.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { type Locator, locate } from "../../index/locate/locate.js";
import type { Document } from "../../model/document.js";
import { firstBlock, lastBlock, type Passage } from "../../model/passage.js";
import type { Block } from "../../model/records.js";
import { citedNumberOf } from "../../model/traits.js";
import { typedLabelOf } from "../../text/cues.js";
import { guardRestOfClause, settleScope } from "../contract/write-scope.js";

/** Whether a phrase was found only once folded. */
export const hasFoldedMatch: FeatureState<boolean> = { initial: () => false };

/** Locates an edit's passage, and notes for the receipt whether it matched only once folded. */
export function locateTarget(tx: Transaction, locator: Locator): Passage {
  const passage = locate(tx.document, locator, (warning) => tx.warn(warning));
  if (passage.isFolded) tx.set(hasFoldedMatch, true);
  return passage;
}

export function replace(
  tx: Transaction,
  request: Locator & Partial<Pick<ReplaceRequest, "newText" | "markdown">>,
): void {
  const text = readNewText(request.newText ?? "", request.markdown);
  const passage = locateTarget(tx, request);
  settleScope(tx, request, passage, passage.blocks);
  guardRestOfClause(tx, request, passage, plainOf(text));
  const start = passage.isWhole
    ? labelLengthIn(tx.document, firstBlock(passage), plainOf(text), request)
    : passage.start;
  rewrite(tx, { ...passage, start }, text, { isQuoted: Boolean(request.oldText) });
}

/**
 * How much of a block's text is its label, and stays as the new text has none: the word and the space around a number
 * that a field shows, or the typed number by which the request named it.
 */
function labelLengthIn(document: Document, block: Block, newText: string, { clause }: Locator): number {
  if (!/^\S/.test(newText)) return 0;
  const number = citedNumberOf(document, block);
  if (number) {
    const { field, lead = "" } = number;
    const gap = /^\s*/.exec(block.text.slice(lead.length))?.[0] ?? "";
    return field && gap && !(lead && newText.startsWith(lead)) ? lead.length + gap.length : 0;
  }
  const typed = clause && /^\s*[^\s[]/.test(block.text) ? typedLabelOf(block.text) : undefined;
  if (!typed || typed.textStart === block.text.length) return 0;
  return typedLabelOf(newText) || newText.startsWith(block.text.slice(0, typed.textStart).trim()) ? 0 : typed.textStart;
}

/** The empty passage at one end of another. */
export function edgeOf(passage: Passage, side: "before" | "after"): Passage {
  const offset = side === "before" ? passage.start : passage.end;
  return { blocks: [side === "before" ? firstBlock(passage) : lastBlock(passage)], start: offset, end: offset };
}

export function insertText(
  tx: Transaction,
  request: Locator & Pick<InsertTextRequest, "content" | "position"> & { markdown?: boolean },
): void {
  const passage = locateTarget(tx, request);
  const isBefore = request.position === Side.BEFORE;
  const edge = edgeOf(passage, isBefore ? "before" : "after");
  const text = inQuoteStyle(
    tx.document,
    readNewText(request.content, request.markdown),
    firstBlock(edge).text,
    edge.start,
  );
  splice(tx, edge, text, { bias: isBefore ? "after" : "before", named: passage });
}
