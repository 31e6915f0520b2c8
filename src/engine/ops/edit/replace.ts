import { Side } from "../../../../gen/morph/v1/addresses_pb.js";
import type { InsertTextRequest, ReplaceRequest } from "../../../../gen/morph/v1/text_edits_pb.js";
import { inQuoteStyle, plainOf, readNewText } from "../../edit/steps/new-text.js";
import { rewrite, splice } from "../../edit/steps/rewrite.js";
import type { FeatureState } from "../../edit/transaction/feature-state.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { type Locator, locate } from "../../index/locate/locate.js";
import { firstBlock, lastBlock, type Passage } from "../../model/passage.js";
import { itemNumberOf } from "../../model/traits.js";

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
  const block = firstBlock(passage);
  // The space after a number that a field shows belongs to the number.
  const keepsGap =
    passage.isWhole && /^\s/.test(block.text) && /^\S/.test(plainOf(text)) && itemNumberOf(tx.document, block)?.field;
  rewrite(tx, keepsGap ? { ...passage, start: block.text.search(/\S|$/) } : passage, text, {
    isQuoted: Boolean(request.oldText),
  });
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
    firstBlock(edge).text.charAt(edge.start - 1),
  );
  splice(tx, edge, text, { bias: isBefore ? "after" : "before", named: passage });
}
