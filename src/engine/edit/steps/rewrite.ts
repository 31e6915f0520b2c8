import { blockRanges, firstBlock, lastBlock, narrow, type Passage, passageText } from "../../model/passage.js";
import type { Block } from "../../model/records.js";
import { groupHunks } from "../../text/one-change.js";
import type { Span } from "../../text/patterns.js";
import { headingLengthIn, overrunsHeading } from "../../text/run-in-headings.js";
import { diffWords, hunksAround, type TextHunk, widenHunks } from "../../text/word-diff.js";
import { hasSeamIn } from "../../wml/seams.js";
import { claimsOf } from "../transaction/claims.js";
import type { Draft } from "../transaction/draft.js";
import type { Transaction } from "../transaction/transaction.js";
import { formatPassage } from "./format-passage.js";
import { type NewText, sliceOf } from "./new-text.js";
import { inQuoteStyle } from "./quote-style.js";
import { indivisiblesIn, noteMarksIn, pageBreaksIn } from "./rewording-limits.js";
import { splice } from "./splice.js";
import type { StrikeExtent } from "./strike.js";

export interface RewriteOptions {
  /** Whether the caller quoted the old text exactly, so that a change of quotes or spaces alone is meant. */
  readonly isQuoted?: boolean;
}

/** Makes a passage read as the new text, marking only the words that differ. */
export function rewrite(tx: Transaction, passage: Passage, text: NewText, { isQuoted }: RewriteOptions = {}): void {
  claimsOf(tx).text(passage);
  const before = passageText(passage);
  // To the diff a new page break is a character of its own, which no line break can stand in for.
  const after = text.map((stretch) => (stretch.isPageBreak ? "\ufffc" : stretch.text)).join("");
  if (after === "") {
    if (before !== "") clear(tx, passage);
    return;
  }
  const isFresh = text.some(({ link }) => link)
    ? (offset: number) => Boolean(sliceOf(text, offset, offset + 1)[0]?.link)
    : undefined;
  let seams: number[] | undefined;
  let { hunks, textStart } = diffAroundHeading(passage, after, (old, fresh, oldShift, shift) =>
    diffWords(old, fresh, {
      keepsTypography: true,
      isFolded: passage.isFolded,
      isFresh: isFresh && ((offset) => isFresh(offset + shift)),
      isUniform: (start, end) => {
        seams ??= seamsOf(tx, passage);
        return !hasSeamIn(seams, start + oldShift, end + oldShift);
      },
    }),
  );
  const isTypographic = hunks.length === 0 && isQuoted && !passage.isFolded;
  if (isTypographic) hunks = diffWords(before, after, { keepsTypography: false });
  if (hunks.length > 0) {
    const widened = widenHunks(hunks, spansOf(tx, passage, indivisiblesIn), before.length, after.length);
    hunks = hunksAround(widened, keptIn(tx, passage, widened, isQuoted), before, after);
    if (hunks.length === 0)
      tx.warn("A rewording keeps page breaks and note marks. To strike one, quote it in oldText.");
  }
  const reading = firstBlock(passage).text.slice(0, passage.start) + after;
  const styled = (start: number, end: number): NewText =>
    isTypographic
      ? sliceOf(text, start, end)
      : inQuoteStyle(tx.document, sliceOf(text, start, end), reading, passage.start + start);
  const headingEnd = firstBlock(passage).runInHeading?.length;
  const named = passage.blocks.length === 1 ? passage : undefined;
  for (const [i, { start, end, newStart, newEnd }] of groupHunks(hunks, before).flatMap((group) => [
    ...group.entries(),
  ])) {
    const opensText = passage.start + start === headingEnd && textStart !== undefined && newStart >= textStart;
    const bias = start === 0 || opensText || /\s/.test(before.charAt(start - 1)) ? "after" : "before";
    splice(tx, narrow(passage, start, end), styled(newStart, newEnd), {
      bias: before === "" ? "before" : bias,
      named,
      continues: i > 0,
      mayRestore: true,
    });
  }
  emphasiseKept(tx, passage, text, [...hunks, { start: before.length, end: 0, newStart: after.length, newEnd: 0 }]);
}

/**
 * The stop after a run-in heading is like any other to a diff, which may keep it as the end of a later sentence, and so
 * make all before that the heading. Then the heading and the text are compared apart, and `textStart` is where
 * the latter starts in the new text.
 */
function diffAroundHeading(
  passage: Passage,
  after: string,
  diff: (old: string, fresh: string, oldOffset: number, freshOffset: number) => TextHunk[],
): { hunks: TextHunk[]; textStart?: number } {
  const [before, block] = [passageText(passage), firstBlock(passage)];
  const hunks = diff(before, after, 0, 0);
  const heading = block.runInHeading ?? "";
  const cut = heading.length - passage.start;
  if (cut <= 0 || cut > before.length || (cut === before.length && lastBlock(passage).text.length > passage.end))
    return { hunks };
  const last = hunks.findLast(({ start }) => start <= cut);
  if (!last) return { hunks };
  const lead = heading.slice(0, passage.start);
  const reach = last.end > cut ? last.newStart : last.newEnd + cut - last.end;
  const whole = lead + after + lastBlock(passage).text.slice(passage.end);
  if (!overrunsHeading(whole, lead.length + reach, heading)) return { hunks };
  const newCut = Math.max(0, headingLengthIn(whole, heading) - lead.length);
  const rest = diff(before.slice(cut), after.slice(newCut), cut, newCut).map((hunk) => ({
    ...hunk,
    start: hunk.start + cut,
    end: hunk.end + cut,
    newStart: hunk.newStart + newCut,
    newEnd: hunk.newEnd + newCut,
  }));
  return { hunks: [...diff(before.slice(0, cut), after.slice(0, newCut), 0, 0), ...rest], textStart: newCut };
}

/** The seams of a passage, by their offsets in its text. The edges of its blocks are seams too. */
function seamsOf(tx: Transaction, passage: Passage): number[] {
  return shiftedRanges(passage).flatMap(({ block, start, end, shift }) =>
    [...tx.draft(block).seams.filter((seam) => start < seam && seam < end), end].map((seam) => seam + shift),
  );
}

/** A passage's range in each block, with what turns an offset there into one in the passage's text. */
function shiftedRanges(passage: Passage): (Span & { block: Block; shift: number })[] {
  let offset = 0;
  return blockRanges(passage).map((range) => {
    const shift = offset - range.start;
    offset += range.end - range.start + 1;
    return { ...range, shift };
  });
}

/** The stretches of a passage's blocks that lie in it, by their offsets in its text. */
function spansOf(tx: Transaction, passage: Passage, spansIn: (draft: Draft) => Span[]): Span[] {
  return shiftedRanges(passage).flatMap(({ block, start, end, shift }) =>
    spansIn(tx.draft(block))
      .filter((span) => start <= span.start && span.end <= end)
      .map((span) => ({ start: span.start + shift, end: span.end + shift })),
  );
}

/** The page breaks and note marks that stay. One goes if the caller quoted it, and changed nothing else. */
function keptIn(tx: Transaction, passage: Passage, hunks: readonly TextHunk[], isQuoted = false): Span[] {
  const spans = [...spansOf(tx, passage, pageBreaksIn), ...spansOf(tx, passage, noteMarksIn)];
  const isAimedAt = ({ start, end }: Span): boolean => hunks.every((hunk) => hunk.start === start && hunk.end === end);
  return spans.filter((span) => !(isQuoted && isAimedAt(span))).sort((a, b) => a.start - b.start);
}

/** Strikes a passage. The mark of a note stays unless the note goes too. */
function clear(tx: Transaction, passage: Passage): void {
  const [before, extent] = [passageText(passage), strikeExtentOf(passage)];
  const marks = extent === "text" ? spansOf(tx, passage, noteMarksIn) : [];
  const whole = { start: 0, end: before.length, newStart: 0, newEnd: 0 };
  const hunks = hunksAround([whole], marks, before, "");
  for (const [i, { start, end }] of (hunks.length > 0 ? hunks : [whole]).entries())
    splice(tx, narrow(passage, start, end), [], { extent, continues: i > 0 });
}

/** Deleting a whole sentence takes the note that it cites. */
function strikeExtentOf(passage: Passage): StrikeExtent {
  const startsSentence = /(^|[.!?;:]["”’)]?)\s*$/.test(
    firstBlock(passage)
      .text.slice(Math.max(0, passage.start - 4), passage.start + 1)
      .replace(/\S$/, ""),
  );
  return startsSentence && /[.!?;]["”’)]?\s*$/.test(passageText(passage).slice(-8)) ? "notes" : "text";
}

/** Markdown may ask for emphasis on words that stay. */
function emphasiseKept(tx: Transaction, passage: Passage, text: NewText, hunks: readonly TextHunk[]): void {
  if (!text.some(({ bold, italic, underline }) => bold || italic || underline)) return;
  hunks.forEach((hunk, i) => {
    let at = hunks[i - 1]?.end ?? 0;
    for (const { text: kept, bold, italic, underline } of sliceOf(text, hunks[i - 1]?.newEnd ?? 0, hunk.newStart)) {
      const end = Math.min(at + kept.length, hunk.start);
      tx.beginChange();
      if (bold || italic || underline)
        formatPassage(tx, narrow(passage, at, end), {
          bold: bold || undefined,
          italic: italic || undefined,
          underline: underline || undefined,
        });
      at = end;
    }
  });
}
