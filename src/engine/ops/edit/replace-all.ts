import type { MessageInitShape } from "@bufbuild/protobuf";
import { AddressKind } from "../../../../gen/morph/v1/addresses_pb.js";
import type { ReplaceAllMatchSchema, ReplaceAllRequest } from "../../../../gen/morph/v1/text_edits_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import { plainOf, readNewText } from "../../edit/steps/new-text.js";
import { rewordWatermarks } from "../../edit/steps/reword-watermarks.js";
import { rewrite } from "../../edit/steps/rewrite.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { hasAddress } from "../../index/locate/nodes.js";
import { scopeOf } from "../../index/locate/scope.js";
import { select } from "../../index/locate/select.js";
import { watermarkMatches } from "../../index/locate/watermarks.js";
import { clipText, firstBlock, type Passage, refOf, snippetOf } from "../../model/passage.js";
import type { Block } from "../../model/records.js";
import { blockTypeOf } from "../../model/traits.js";
import { grouped } from "../../text/grouped.js";
import { startsWithCapital } from "../../text/letter-case.js";
import type { Pattern } from "../../text/patterns.js";
import { firstFew } from "../../text/phrasing.js";
import { hasFoldedMatch } from "./replace.js";

const MOST_NAMED = 8;

interface Hit {
  readonly passage: Passage;
  /** Why it was left alone. */
  readonly reason: string | undefined;
  /** Then its passage lies in a stand-in for its block. */
  readonly isInWatermark?: boolean;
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
    for (const block of scopeOf(document, exclusion, { section: false }))
      reasons.set(block, exclusion.reason || "excluded");
  }
  const { oldText = "", caseSensitive = true, wholeWord } = request;
  const scope = scopeOf(document, request, { section: false });
  const pattern = { pattern: oldText, caseSensitive, wholeWord };
  const matches = select(document, pattern, scope);
  const inWatermarks = watermarkMatches(document, pattern, scope);
  if (matches.some(({ isFolded }) => isFolded)) tx.set(hasFoldedMatch, true);
  const hits: Hit[] = matches.map((passage) => {
    const reason = passage.blocks.map((block) => reasons.get(block)).find(Boolean);
    if (!reason) rewrite(tx, passage, text, { isQuoted: true });
    return { passage, reason };
  });
  for (const [id, passages] of grouped(inWatermarks, (passage) => firstBlock(passage).id)) {
    const block = document.find(id) as Block;
    const reason = reasons.get(block);
    if (!reason) rewordWatermarks(tx, block, (words) => replacedIn(words, passages, plainOf(text)));
    for (const passage of passages) hits.push({ passage, reason, isInWatermark: true });
  }
  warnOfCapitals(tx, pattern, plainOf(text), () => scope.filter((block) => !reasons.has(block)));
  return hits;
}

/** A name also stands in capitals, as in a heading or its own definition, and would be left behind unnoticed. */
function warnOfCapitals(tx: Transaction, sought: Pattern, newText: string, searched: () => readonly Block[]): void {
  const capitals = sought.pattern.toUpperCase();
  if (!sought.caseSensitive || capitals === sought.pattern || !startsWithCapital(sought.pattern)) return;
  const left = select(tx.document, { pattern: capitals, caseSensitive: true, wholeWord: true }, searched());
  if (left.length === 0) return;
  const ids = firstFew([...new Set(left.map((match) => firstBlock(match).id))], MOST_NAMED);
  const [from, to] = [capitals, newText.toUpperCase()].map((words) => clipText(words, 80));
  tx.warn(
    `"${from}", in capitals, was left as it is in ${ids}. To change that too, call /replace-all with it and "${to}".`,
  );
}

/** A watermark's words, with those of the matches replaced that lie in its like. */
function replacedIn(words: string, matches: readonly Passage[], text: string): string {
  const own = new Map(
    matches.filter((match) => firstBlock(match).text === words).map(({ start, end }) => [start, end]),
  );
  return [...own].reduceRight((rest, [start, end]) => rest.slice(0, start) + text + rest.slice(end), words);
}

export function replaceAll(
  tx: Transaction,
  request: ReplaceAllRequest,
): (MessageInitShape<typeof ReplaceAllMatchSchema> & Pick<Hit, "reason">)[] {
  return replaceMatches(tx, request).map(({ passage, reason, isInWatermark }) => {
    const block = firstBlock(passage);
    const address = { kind: AddressKind.BLOCK, nodeType: blockTypeOf(tx.document, block), nodeId: block.id };
    return {
      blockId: block.id,
      snippet: snippetOf(passage).text,
      ref: isInWatermark ? undefined : refOf(passage),
      address,
      reason,
    };
  });
}
