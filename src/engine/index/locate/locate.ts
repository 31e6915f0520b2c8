import type { Target } from "../../../../gen/morph/v1/addresses_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import type { Document } from "../../model/document.js";
import { clipText, fingerprintOf, type Passage, wholePassage } from "../../model/passage.js";
import type { Block } from "../../model/records.js";
import { fold } from "../../text/fold.js";
import { type Address, blocksBetween, blocksOf, hasAddress, nodeAt, scopeOf } from "./nodes.js";
import { noMatch, pickOne, search } from "./search.js";

export { nodeAt, scopeOf } from "./nodes.js";

/** The fields by which any request points at text. */
export interface Locator extends Address {
  readonly target?: Target | undefined;
  readonly oldText?: string | undefined;
  readonly ref?: string | undefined;
  readonly occurrence?: number | undefined;
  readonly caseSensitive?: boolean | undefined;
  readonly wholeWord?: boolean | undefined;
  readonly expectedText?: string | undefined;
  readonly throughBlockId?: string | undefined;
  readonly throughClause?: string | undefined;
  /** The host has already checked it, so offsets that come with it are no guess. */
  readonly expectedRevision?: string | undefined;
  /** A match that a plan has already found. */
  readonly passage?: Passage | undefined;
}

export function locate(document: Document, locator: Locator): Passage {
  const passage = locator.passage ?? find(document, locator);
  requireText(passage.blocks, locator.expectedText);
  return passage;
}

function find(document: Document, locator: Locator): Passage {
  const { target, oldText, ref } = locator;
  if (target?.start || target?.range) return atTarget(document, target, Boolean(locator.expectedRevision));
  const address = { blockId: target?.blockId || locator.blockId, clause: locator.clause };
  if (oldText) {
    const pattern = { pattern: oldText, caseSensitive: locator.caseSensitive ?? true, wholeWord: locator.wholeWord };
    const scope =
      locator.throughBlockId || locator.throughClause ? runAt(document, address, locator) : scopeOf(document, address);
    const matches = search(document, pattern, scope);
    if (matches.length === 0) throw noMatch(document, pattern, scope);
    return pickOne(document, pattern, matches, locator.occurrence);
  }
  if (ref) return atRef(document, ref);
  if (hasAddress(address)) return wholePassage(runAt(document, address, locator));
  throw new MorphError(
    "VALIDATION",
    "The request does not say where: it has no phrase, target, ref, blockId or clause.",
    {
      nextAction: "Send oldText with a phrase that occurs once, or a target from /document/query, or a blockId.",
    },
  );
}

function runAt(document: Document, address: Address, { throughBlockId, throughClause }: Locator): Block[] {
  const blocks = blocksOf(document, nodeAt(document, address));
  const through = { blockId: throughBlockId, clause: throughClause };
  return hasAddress(through)
    ? blocksBetween(document, blocks[0] as Block, scopeOf(document, through).at(-1) as Block)
    : blocks;
}

function atRef(document: Document, ref: string): Passage {
  const [, first, start, last, end, fingerprint] = /^(\w+)-(\d+)-(\w+)-(\d+)-(\w+)$/.exec(ref) ?? [];
  if (first && last) return atOffsets(document, [first, Number(start)], [last, Number(end)], fingerprint);
  throw new MorphError("VALIDATION", `"${clipText(ref, 80)}" is not a ref.`, {
    detail: { field: "ref" },
    nextAction: "Call /document/query, and send a match's handle.ref unchanged.",
  });
}

function atTarget(
  document: Document,
  { start, end, range, blockId = "", fingerprint }: Target,
  isAtRevision: boolean,
): Passage {
  if (!fingerprint && !isAtRevision) {
    throw new MorphError(
      "OFFSET_FORBIDDEN",
      "The target has offsets but no fingerprint, so they may count in other text.",
    );
  }
  const from: Point = [start?.blockId ?? blockId, start?.offset ?? range?.start ?? 0];
  return atOffsets(document, from, [end?.blockId ?? from[0], end?.offset ?? range?.end ?? from[1]], fingerprint);
}

type Point = [blockId: string, offset: number];

function atOffsets(
  document: Document,
  [firstId, start]: Point,
  [lastId, end]: Point,
  fingerprint: string | undefined,
): Passage {
  const [first, last] = [firstId, lastId].map(
    (id) => document.blocks[(document.find(id) as Block | undefined)?.index ?? -1],
  );
  const blocks = first && last && first.index <= last.index ? blocksBetween(document, first, last) : [];
  if (!first || !last || blocks.length === 0 || (fingerprint && fingerprint !== fingerprintOf(blocks))) {
    throw new MorphError("STALE_TARGET", "The text has changed, or is gone, since this target was given.", {
      detail: { blockId: clipText(firstId, 80), actualText: first && clipText(first.text, 1000) },
    });
  }
  const splitsCharacter = (block: Block, offset: number): boolean => /[\udc00-\udfff]/.test(block.text.charAt(offset));
  if (
    start > first.text.length ||
    end > last.text.length ||
    (first === last && start > end) ||
    splitsCharacter(first, start) ||
    splitsCharacter(last, end)
  ) {
    throw new MorphError("OFFSET_FORBIDDEN", "The target's offsets do not fit its block's text.");
  }
  return { blocks, start, end };
}

/** Refuses unless the blocks hold the text that the caller believes they do. */
export function requireText(blocks: readonly Block[], expectedText: string | undefined): void {
  if (!expectedText) return;
  const text = blocks.map((block) => block.text).join("\n\n");
  if (text.includes(expectedText) || fold(text).includes(fold(expectedText).trim())) return;
  throw new MorphError("PRECONDITION_FAILED", "The block does not hold expectedText.", {
    detail: { blockId: blocks[0]?.id, expectedText: clipText(expectedText, 500), actualText: clipText(text, 1000) },
  });
}
