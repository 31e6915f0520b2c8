import { crc32 } from "node:zlib";
import type { MessageInitShape } from "@bufbuild/protobuf";
import { AddressKind, type TargetSchema } from "../../../gen/morph/v1/addresses_pb.js";
import { PARAGRAPH_BREAK } from "../text/paragraph-break.js";
import { firstWords, lastWords, sliceWhole } from "../text/whole-words.js";
import type { Block, Paragraph } from "./records.js";
import { remembered } from "./remembered.js";

/** A stretch of the current view, from `start` in its first block to `end` in its last. */
export interface Passage {
  readonly blocks: readonly Block[];
  readonly start: number;
  readonly end: number;
  /** Whether it was found only with quotes, dashes, spaces and Unicode forms folded. */
  readonly isFolded?: boolean;
  /** Whether the caller named whole blocks, rather than text in them. */
  readonly isWhole?: boolean;
}

export const firstBlock = (passage: Passage): Block => passage.blocks[0] as Block;
export const lastBlock = (passage: Passage): Block => passage.blocks.at(-1) as Block;

export function wholePassage(blocks: readonly Block[]): Passage {
  return { blocks, start: 0, end: blocks.at(-1)?.text.length ?? 0, isWhole: true };
}

/** The part of a passage that lies in each of its blocks. */
export function blockRanges({ blocks, start, end }: Passage): { block: Block; start: number; end: number }[] {
  return blocks.map((block, i) => ({
    block,
    start: i === 0 ? start : 0,
    end: i === blocks.length - 1 ? end : block.text.length,
  }));
}

export function passageText(passage: Passage, between = PARAGRAPH_BREAK): string {
  return blockRanges(passage)
    .map(({ block, start, end }) => block.text.slice(start, end))
    .join(between);
}

/** As a caller reads and writes it, with a blank line between paragraphs. */
export const writtenTextOf = (passage: Passage): string => passageText(passage, "\n\n");

/** Narrows a passage to offsets in `textOf(passage)`. */
export function narrow({ blocks, start }: Passage, from: number, to: number): Passage {
  const place = (offset: number): [index: number, offset: number] => {
    let [index, rest] = [0, start + offset];
    while (index < blocks.length - 1 && rest > (blocks[index] as Block).text.length)
      rest -= (blocks[index++] as Block).text.length + 1;
    return [index, rest];
  };
  const [[first, newStart], [last, newEnd]] = [place(from), place(to)];
  return { blocks: blocks.slice(first, last + 1), start: newStart, end: newEnd };
}

const textChecksumOf = remembered(({ text }: Paragraph) => crc32(text));

/** Remembered for a long paragraph, which may hold thousands of matches. */
function checksumOf({ paragraphs, first, text }: Block): number {
  return paragraphs.length === 1 && text.length > 2000 ? textChecksumOf(first) : crc32(text);
}

export function fingerprintOf(blocks: readonly Block[]): string {
  return (blocks.reduce((sum, block) => Math.imul(sum, 31) + checksumOf(block), 0) >>> 0).toString(36);
}

export function targetOf(passage: Passage): MessageInitShape<typeof TargetSchema> {
  return {
    kind: AddressKind.SELECTION,
    start: { kind: AddressKind.TEXT, blockId: firstBlock(passage).id, offset: passage.start },
    end: { kind: AddressKind.TEXT, blockId: lastBlock(passage).id, offset: passage.end },
    fingerprint: fingerprintOf(passage.blocks),
  };
}

export function refOf(passage: Passage): string {
  return [
    firstBlock(passage).id,
    passage.start,
    lastBlock(passage).id,
    passage.end,
    fingerprintOf(passage.blocks),
  ].join("-");
}

/** At most `limit` characters, never cut inside one. */
export function clipText(text: string, limit: number): string {
  return text.length <= limit ? text : `${sliceWhole(text, 0, limit - 1)}…`;
}

const CONTEXT = 60;

/** The passage with some whole words around it, and where it lies in that. */
export function snippetOf(passage: Passage): { text: string; start: number; end: number } {
  const before = lastWords(firstBlock(passage).text.slice(0, passage.start), CONTEXT);
  const after = firstWords(lastBlock(passage).text.slice(passage.end), CONTEXT);
  const middle = clipText(writtenTextOf(passage), 400);
  return { text: before + middle + after, start: before.length, end: before.length + middle.length };
}
