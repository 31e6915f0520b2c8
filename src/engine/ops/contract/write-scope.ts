// A write by clause takes what the outline says. So it refuses where that is in doubt, and tells what it took.

import type { MessageInitShape } from "@bufbuild/protobuf";
import type { WriteScopeSchema } from "../../../../gen/morph/v1/receipt_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import type { FeatureState } from "../../edit/transaction/feature-state.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import type { Locator } from "../../index/locate/locate.js";
import type { Clause } from "../../index/outline/clause.js";
import { describeDoubt, findClause } from "../../index/outline/clauses.js";
import { type Doubt, doubtAbout } from "../../index/outline/doubts.js";
import { outlineOf } from "../../index/outline/outline.js";
import { filledBefore } from "../../index/outline/outline-paragraphs.js";
import type { Document } from "../../model/document.js";
import { clipText, lastBlock, type Passage } from "../../model/passage.js";
import type { Block } from "../../model/records.js";
import { titleKindOf } from "../../model/titles.js";
import { endsSentence, isBlank, isFragment, isOnlyTitle, startsWithTitle, typedLabelOf } from "../../text/cues.js";
import { oneLine } from "../../text/one-line.js";
import { PARAGRAPH_BREAK } from "../../text/paragraph-break.js";

export type WriteScope = MessageInitShape<typeof WriteScopeSchema>;

const SHOWN_CHARACTERS = 80;
const MOST_HEADINGS = 20;

const latestScope: FeatureState<WriteScope | undefined> = { initial: () => undefined };

/** The scope of the latest edit, if it went by clause. Only one receipt or step has it. */
export function takeScope(tx: Transaction): WriteScope | undefined {
  const scope = tx.get(latestScope);
  tx.set(latestScope, undefined);
  return scope;
}

/**
 * Call it before an edit of whole blocks. `passage` is what the request named, and `blocks` is what the edit takes. If
 * the outline had a say in those, this refuses a doubtful extent and notes the scope for the receipt. A copy names its
 * source as `document`.
 */
export function settleScope(
  tx: Transaction,
  request: Locator,
  passage: Passage,
  blocks: readonly Block[],
  document = tx.document,
): void {
  const outline = outlineOf(document);
  const end = (blocks.at(-1) as Block).index + 1;
  const isExtended = end > lastBlock(passage).index + 1;
  if (!passage.isWhole || !(isByClause(request) || isExtended || request.throughClause)) return;
  const last =
    request.throughClause && !request.throughBlockId ? findClause(document, request.throughClause) : lastBlock(passage);
  const clause = !request.throughBlockId || isExtended ? outline.startingAt(last.index) : undefined;
  const doubt = clause && doubtAbout(outline, clause);
  if (doubt && (doubt.index < end || end === clause.end)) throw doubtful(document, blocks[0] as Block, clause, doubt);
  tx.set(latestScope, scopeOfBlocks(document, blocks));
}

function isByClause({ clause, blockId, oldText, ref, target }: Locator): boolean {
  return Boolean(clause && !blockId && !oldText && !ref && !target);
}

/** A replace by clause takes one paragraph. Sentences in place of a heading were meant for the whole clause. */
export function guardRestOfClause(tx: Transaction, request: Locator, passage: Passage, newText: string): void {
  if (!isByClause(request) || request.throughClause || request.throughBlockId || !passage.isWhole) return;
  const outline = outlineOf(tx.document);
  const { id, index } = lastBlock(passage);
  const clause = outline.startingAt(index);
  if (!clause || filledBefore(outline.paragraphs, clause.end) <= index) return;
  const name = outline.labelOf(clause);
  const whole = "To replace all of the clause, send its address as throughClause too.";
  const words = newText.slice(typedLabelOf(newText)?.textStart);
  const isRunningText = words.includes(PARAGRAPH_BREAK) || (endsSentence(words) && !isOnlyTitle(words));
  if (isRunningText && isOnlyTitle(outline.textOf(clause))) {
    throw new MorphError(
      "AMBIGUOUS_MATCH",
      `The new text would replace only the heading of ${name}, and its old text would stay. Nothing was changed.`,
      { detail: { field: "clause" }, nextAction: `${whole} For the heading alone, send blockId "${id}" instead.` },
    );
  }
  tx.warn(`Only the first paragraph of ${name} was replaced, and the rest of it stays. ${whole}`);
}

function scopeOfBlocks(document: Document, blocks: readonly Block[]): WriteScope {
  const filled = blocks.filter(({ text }) => !isBlank(text));
  const headings = filled.slice(1).flatMap((block) => scopeHeadingOf(document, block) ?? []);
  const deepest =
    headings.map(({ depth }) => depth).sort((a, b) => a - b)[MOST_HEADINGS - 1] ?? Number.POSITIVE_INFINITY;
  // Where not all fit, the outermost are shown, and the last of them tells most about the extent.
  const outer = headings.filter(({ depth }) => depth <= deepest);
  const shown =
    outer.length > MOST_HEADINGS ? [...outer.slice(0, MOST_HEADINGS / 2), ...outer.slice(-MOST_HEADINGS / 2)] : outer;
  return {
    firstWords: clipText(oneLine(filled[0]?.text ?? ""), SHOWN_CHARACTERS),
    lastWords: lastWordsOf(filled.at(-1)),
    paragraphs: blocks.length,
    headings: shown.map(({ text }) => text),
    moreHeadings: headings.length - shown.length || undefined,
  };
}

function lastWordsOf(block: Block | undefined): string {
  const characters = [...oneLine(block?.text ?? "")];
  return (characters.length > SHOWN_CHARACTERS ? "…" : "") + characters.slice(-SHOWN_CHARACTERS).join("");
}

function scopeHeadingOf(document: Document, block: Block): { text: string; depth: number } | undefined {
  const outline = outlineOf(document);
  const clause = outline.startingAt(block.index);
  if (!clause) {
    const isHeading = !block.cell && titleKindOf(document, block);
    return isHeading ? { text: clipText(oneLine(block.text), SHOWN_CHARACTERS), depth: 0 } : undefined;
  }
  const title = outline.titleOf(clause);
  const words = outline.textOf(clause);
  if (!clause.isScope && (title === "" || isFragment(words) || !startsWithTitle(words))) return undefined;
  const name = clause.isScope ? outline.nameOf(clause) : clause.number;
  return { text: clipText(oneLine(`${name} ${title}`), SHOWN_CHARACTERS), depth: clause.depth };
}

function doubtful(document: Document, first: Block, clause: Clause, doubt: Doubt): MorphError {
  const outline = outlineOf(document);
  const before = filledBefore(outline.paragraphs, doubt.index);
  const lasts = [before, ...(doubt.offset > 0 ? [doubt.index] : []), filledBefore(outline.paragraphs, clause.end)];
  const candidates = [...new Set(lasts)]
    .filter((index) => index >= clause.index)
    .sort((a, b) => a - b)
    .map((index) => {
      const last = document.blocks[index] as Block;
      return {
        blockId: first.id,
        throughBlockId: last.id,
        snippet: lastWordsOf(last),
        paragraphs: index - first.index + 1,
      };
    });
  const within =
    doubt.offset > 0 ? ` To take only a part of ${document.blocks[doubt.index]?.id}, send its words as oldText.` : "";
  return new MorphError("AMBIGUOUS_MATCH", `${describeDoubt(document, clause, doubt)} Nothing was changed.`, {
    detail: { candidates },
    nextAction:
      "In place of the clause, send the blockId and throughBlockId of one of detail.candidates. Each snippet is the " +
      `end of its range. A move also needs withSubclauses false.${within}`,
  });
}
