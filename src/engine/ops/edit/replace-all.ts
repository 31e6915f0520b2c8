import type { MessageInitShape } from "@bufbuild/protobuf";
import { AddressKind } from "../../../../gen/morph/v1/addresses_pb.js";
import type { ReplaceAllMatchSchema, ReplaceAllRequest } from "../../../../gen/morph/v1/text_edits_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import { readNewText } from "../../edit/steps/new-text.js";
import { rewrite } from "../../edit/steps/rewrite.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { hasAddress, scopeOf } from "../../index/locate/nodes.js";
import { search } from "../../index/locate/search.js";
import { firstBlock, type Passage, refOf, snippetOf } from "../../model/passage.js";
import type { Block } from "../../model/records.js";
import { blockTypeOf } from "../../model/traits.js";
import { compileFolded } from "../../text/fold.js";
import { hasFoldedMatch } from "./replace.js";

interface Hit {
  readonly passage: Passage;
  /** Why it was left alone. */
  readonly reason: string | undefined;
}

/** Replaces every match outside the excluded blocks, each as a change of its own. */
export function replaceMatches(tx: Transaction, request: ReplaceAllRequest): Hit[] {
  const { document } = tx;
  const text = readNewText(request.newText ?? "");
  const reasons = new Map<Block, string>();
  for (const exclusion of [
    ...request.excludeBlockIds.map((blockId) => ({ blockId, reason: "" })),
    ...request.exclusions,
  ]) {
    if (!hasAddress(exclusion))
      throw new MorphError("VALIDATION", "An exclusion names no block.", { detail: { field: "exclusions" } });
    for (const block of scopeOf(document, exclusion)) reasons.set(block, exclusion.reason || "excluded");
  }
  return everyMatch(tx, request).map((passage) => {
    const reason = passage.blocks.map((block) => reasons.get(block)).find(Boolean);
    if (!reason) rewrite(tx, passage, text, { isQuoted: true });
    return { passage, reason };
  });
}

/** Exact and folded matches alike, or a term typed with two kinds of apostrophe would be only half replaced. */
function everyMatch(tx: Transaction, request: ReplaceAllRequest): Passage[] {
  const pattern = {
    pattern: request.oldText ?? "",
    caseSensitive: request.caseSensitive ?? true,
    wholeWord: request.wholeWord,
  };
  const scope = scopeOf(tx.document, request);
  const found = search(tx.document, pattern, scope);
  const mayDiffer = found.length > 0 && !found[0]?.isFolded && /\W/.test(pattern.pattern);
  const exact = new Set(mayDiffer ? found.map((passage) => `${firstBlock(passage).id} ${passage.start}`) : []);
  const matcher = compileFolded(pattern);
  const word = pattern.caseSensitive ? (/\w+/.exec(pattern.pattern)?.[0] ?? "") : "";
  const folded = (mayDiffer && word !== pattern.pattern.trim() ? scope : []).flatMap((block) =>
    (block.text.includes(word) ? matcher(block.text) : []).map((span) => ({
      blocks: [block],
      ...span,
      isFolded: !exact.has(`${block.id} ${span.start}`),
    })),
  );
  // Folding may widen a match, as over a double space. Then the exact ones stand alone.
  const matches =
    folded.filter(({ isFolded }) => !isFolded).length === found.length && found.length > 0 ? folded : found;
  if (matches.some(({ isFolded }) => isFolded)) tx.set(hasFoldedMatch, true);
  return matches;
}

export function replaceAll(
  tx: Transaction,
  request: ReplaceAllRequest,
): (MessageInitShape<typeof ReplaceAllMatchSchema> & Pick<Hit, "reason">)[] {
  return replaceMatches(tx, request).map(({ passage, reason }) => {
    const block = firstBlock(passage);
    const address = { kind: AddressKind.BLOCK, nodeType: blockTypeOf(tx.document, block), nodeId: block.id };
    return { blockId: block.id, snippet: snippetOf(passage).text, ref: refOf(passage), address, reason };
  });
}
