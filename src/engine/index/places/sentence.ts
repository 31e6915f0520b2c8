// The sentence around a change or a passage, with its redline. It holds no hidden text.

import { escapeText } from "../../../ooxml/xml/text.js";
import type { Document } from "../../model/document.js";
import { blockRanges, type Passage } from "../../model/passage.js";
import type { Block } from "../../model/records.js";
import type { Span } from "../../text/patterns.js";
import { sentencesAround } from "../../text/sentences.js";
import { firstIndex } from "../../text/sequence.js";
import { sliceWhole } from "../../text/whole-words.js";
import { TABLE_SUBJECTS } from "../../wml/tracked-elements.js";
import type { PendingChange } from "../changes/changes.js";
import { mainBlocksOf } from "./main-blocks.js";
import { type ShownRun, shownBlockOf } from "./shown-text.js";

/** How much of a long sentence is quoted on each side, in characters. */
const REACH = 240;

/** A span of a block's shown text. */
export interface Excerpt extends Span {
  readonly block: Block;
}

export interface RedlineStretch {
  readonly text: string;
  readonly tag: "" | "ins" | "del";
  /** Whether the change that was asked about inserts or deletes it. */
  readonly isOwn?: boolean;
}

/** What a change touches in each of its main blocks. One to a whole paragraph's format stands at the paragraph's start. */
export function excerptsOfChange(document: Document, change: PendingChange): Excerpt[] {
  const spanIn = (block: Block): Span | undefined => shownBlockOf(document, block).changes.get(change.id);
  const blocks = new Set(mainBlocksOf(document, change));
  // A change to a row names only the row's first block, where its text is not tracked too.
  for (const { order } of TABLE_SUBJECTS.has(change.subject) ? blocks : []) {
    const next = document.allBlocks[order + 1];
    if (next?.cell && spanIn(next)) blocks.add(next);
  }
  const all = [...blocks]
    .sort((a, b) => a.order - b.order)
    .map((block) => ({ block, start: 0, end: 0, ...spanIn(block) }));
  // Word records a new paragraph with the mark of the one above it, which is otherwise unchanged.
  const worded = all.filter((excerpt) => isWorded(document, excerpt));
  return worded.length > 0 ? worded : all;
}

export function isWorded(document: Document, { block, start, end }: Excerpt): boolean {
  return /[^\s¶]/.test(shownBlockOf(document, block).text.slice(start, end));
}

export function excerptsOfPassage(document: Document, passage: Passage): Excerpt[] {
  return blockRanges(passage).map(({ block, start, end }) => {
    const { runs } = shownBlockOf(document, block);
    const shownAt = (offset: number): number => {
      const run = runs[firstIndex(runs.length, (at) => (runs[at] as ShownRun).offset > offset) - 1];
      return run ? Math.min(run.start + offset - run.offset, run.end) : 0;
    };
    return { block, start: shownAt(start), end: shownAt(end) };
  });
}

/** An excerpt widened to whole sentences. */
export function sentenceOf(document: Document, excerpt: Excerpt): ReturnType<typeof sentencesAround> {
  return sentencesAround(shownBlockOf(document, excerpt.block).text, excerpt, REACH);
}

/**
 * The sentences around excerpts. Paragraphs are parted by a new line, and the cells of a row by a bar. The text of the
 * change `ownId` stands apart from that of its neighbours.
 */
export function redlineAround(document: Document, excerpts: readonly Excerpt[], ownId?: string): RedlineStretch[] {
  const lines = excerpts.map((each) => ({ block: each.block, stretches: stretchesAround(document, each, ownId) }));
  const written = lines.filter(({ stretches }) => stretches.some(({ text }) => /[^\s¶]/.test(text)));
  return (written.length > 0 ? written : lines.slice(0, 1)).flatMap(({ block: { cell }, stretches }, at, all) => {
    const above = all[at - 1]?.block.cell;
    const gap = cell && cell !== above && cell.row === above?.row ? " | " : "\n";
    return at === 0 ? stretches : [{ text: gap, tag: "" }, ...stretches];
  });
}

function stretchesAround(document: Document, excerpt: Excerpt, ownId: string | undefined): RedlineStretch[] {
  const { text, runs } = shownBlockOf(document, excerpt.block);
  const { start, end, isStartCut, isEndCut } = sentenceOf(document, excerpt);
  const stretches: { text: string; tag: RedlineStretch["tag"]; origin?: string | undefined; isOwn: boolean }[] = [];
  const add = (part: string, tag: RedlineStretch["tag"], origin?: string, isOwn = false): void => {
    const last = stretches.at(-1);
    // A struck insertion stands apart from what it replaced, or 30 and 45 would read as 3045.
    if (last?.tag === tag && last.origin === origin && last.isOwn === isOwn) last.text += part;
    else stretches.push({ text: part, tag, origin, isOwn });
  };
  if (isStartCut) add("… ", "");
  for (let at = firstIndex(runs.length, (i) => (runs[i] as ShownRun).end > start); at < runs.length; at++) {
    const run = runs[at] as ShownRun;
    if (run.start >= end) break;
    const part = sliceWhole(text, Math.max(start, run.start), Math.min(end, run.end));
    const isOwn = ownId !== undefined && (run.insertedBy === ownId || run.deletedBy === ownId);
    add(part, run.deletedBy ? "del" : run.insertedBy ? "ins" : "", run.deletedBy && run.insertedBy, isOwn);
  }
  if (isEndCut) add(" …", "");
  return stretches.flatMap(({ text, tag, isOwn }, at) => {
    let tidy = text.replace(/\t+/g, " ");
    if (!tag && at === 0) tidy = tidy.trimStart();
    if (!tag && at === stretches.length - 1) tidy = tidy.trimEnd();
    return tidy ? { text: tidy, tag, isOwn } : [];
  });
}

/** Escaped HTML, with changes in `<ins>` and `<del>`. A stretch of more than `longest` characters loses its middle. */
export function redlineHtmlOf(stretches: readonly RedlineStretch[], longest = Number.POSITIVE_INFINITY): string {
  return stretches
    .map(({ text, tag }) => {
      const short =
        text.length > longest ? `${sliceWhole(text, 0, longest / 2)} … ${sliceWhole(text, -longest / 2)}` : text;
      const shown = escapeText(short);
      return tag ? `<${tag}>${shown}</${tag}>` : shown;
    })
    .join("");
}

const BRIEF = { blocks: 4, stretch: 2 * REACH };

/** The sentence around excerpts as HTML, kept short enough for a list. */
export function contextOf(document: Document, excerpts: readonly Excerpt[]): string {
  const written = excerpts.filter(({ block }) => /[^\s¶]/.test(shownBlockOf(document, block).text));
  const shown = (written.length > 0 ? written : excerpts).slice(0, BRIEF.blocks);
  return redlineHtmlOf(redlineAround(document, shown), BRIEF.stretch) + (written.length > shown.length ? " …" : "");
}
