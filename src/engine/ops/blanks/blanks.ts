import { crc32 } from "node:zlib";
import type { MessageInitShape } from "@bufbuild/protobuf";
import {
  BlankKind,
  type BlankSchema,
  type ListBlanksRequest,
  type ListBlanksResponseSchema,
} from "../../../../gen/morph/v1/blanks_pb.js";
import { Draft, endOf } from "../../edit/transaction/draft.js";
import type { Blank, BlankPlace } from "../../index/blanks/blank.js";
import { typedBlanksIn } from "../../index/blanks/typed-blanks.js";
import { scopeOf } from "../../index/locate/scope.js";
import { clauseOf } from "../../index/outline/clauses.js";
import { headingCellsOf } from "../../index/places/labels.js";
import type { Document } from "../../model/document.js";
import { clipText, firstBlock, lastBlock, writtenTextOf } from "../../model/passage.js";
import type { Block } from "../../model/records.js";
import { isBlank } from "../../text/cues.js";
import { countUp } from "../../text/grouped.js";
import { pageOf } from "../../text/paging.js";
import { sliceWhole } from "../../text/whole-words.js";
import { isEquation } from "../../wml/vocabulary.js";
import { controlsIn } from "./control-blanks.js";
import { drawnLinesIn } from "./drawn-lines.js";

const CONTEXT = 70;

export function blanksIn(document: Document): Blank[] {
  const controls = new Map(document.blocks.map((block) => [block, controlsIn(document, block)]));
  const isInControl = ({ passage }: BlankPlace): boolean =>
    (controls.get(firstBlock(passage)) ?? []).some(
      (control) => control.passage.start <= passage.start && passage.start < control.passage.end,
    );
  const spots = [
    ...[...controls.values()].flat(),
    ...[...typedBlanksIn(document.blocks), ...document.blocks.flatMap((block) => drawnLinesIn(document, block))].filter(
      (spot) => !isInControl(spot) && !isInEquation(document, spot),
    ),
  ];
  spots.sort((a, b) => firstBlock(a.passage).index - firstBlock(b.passage).index || a.passage.start - b.passage.start);
  const taken = new Map<string, number>();
  let offsets: { block: Block; of: (offset: number) => number } | undefined;
  return spots.map((spot) => {
    const block = firstBlock(spot.passage);
    const text = writtenTextOf(spot.passage);
    if (offsets?.block !== block) offsets = { block, of: lastingOffsets(document, block) };
    // Ticking a box or filling a blank inside optional wording leaves it the same blank.
    const sign = spot.kind === BlankKind.PLACEHOLDER ? crc32(text) % 46_656 : spot.kind;
    const name = `${block.id}-${offsets.of(spot.passage.start)}-${sign.toString(36)}`;
    const turn = countUp(taken, name);
    return { ...spot, text, id: turn === 1 ? name : `${name}-${turn}` };
  });
}

/** An equation's brackets are its own. */
function isInEquation(document: Document, { passage }: BlankPlace): boolean {
  const block = firstBlock(passage);
  if (!block.paragraphs.some(({ hasEquations }) => hasEquations)) return false;
  const { slots } = new Draft(
    block,
    block.paragraphs.map((paragraph) => document.elementOf(paragraph)),
  );
  return slots.some((slot) => isEquation(slot.node) && slot.start <= passage.start && passage.start < endOf(slot));
}

/** Counts in the text that no tracked change alters: the original. Offsets must be asked for in order. */
function lastingOffsets(document: Document, block: Block): (offset: number) => number {
  if (!block.hasTrackedChanges) return (offset) => offset;
  const atoms = document.atomsOf(block);
  let [at, current, original, afterKept] = [0, 0, 0, 0];
  return (offset) => {
    for (let atom = atoms[at]; atom; atom = atoms[++at]) {
      const { text, insertion, deletion } = atom;
      // What replaces struck text stands where that text began.
      if (!deletion && offset < current + text.length) return insertion ? afterKept : original + offset - current;
      if (!deletion) current += text.length;
      if (!insertion) original += text.length;
      if (!deletion && text) afterKept = original;
    }
    return original;
  };
}

export function describeBlank(document: Document, blank: Blank): MessageInitShape<typeof BlankSchema> {
  const { id, kind, passage, isChecked, choices = [] } = blank;
  const block = firstBlock(passage);
  const before = sliceWhole(block.text, Math.max(0, passage.start - CONTEXT), passage.start);
  const after = sliceWhole(lastBlock(passage).text, passage.end, passage.end + CONTEXT);
  return {
    id,
    kind,
    text: clipText(blank.text, 300),
    blockId: block.id,
    label: [labelOf(document, block), blank.title].filter(Boolean).join(": ") || undefined,
    context: !isBlank(before + after)
      ? `${before}▢${after}`
      : kind === BlankKind.DRAFTING_NOTE
        ? undefined
        : neighbourOf(document, block),
    checked: isChecked,
    clause: clauseOf(document, block),
    choices: [...choices],
  };
}

/** The heading of a cell's row and, in a table of several answers to a row, of its column. */
function labelOf(document: Document, block: Block): string | undefined {
  const labels = headingCellsOf(document, block)
    .map(({ anchor }) => clipText((document.find(anchor) as Block).text.trim(), 60))
    .filter((text) => /\p{L}/u.test(text) && !/^\(|[[{]/.test(text));
  return labels.join(" / ") || undefined;
}

/**
 * For a blank that has its paragraph to itself, the paragraph that names it: below a signature's underscores, or
 * above.
 */
function neighbourOf(document: Document, block: Block): string | undefined {
  const near = [-1, -2, 1].map((step) => document.blocks[block.index + step]);
  const found = near.find((other) => other?.flow === block.flow && /\p{L}/u.test(other.text));
  const text = found && clipText(found.text.trim(), CONTEXT);
  return found && (found.index < block.index ? `${text}\n▢` : `▢\n${text}`);
}

export function listBlanks(
  document: Document,
  request: ListBlanksRequest,
): MessageInitShape<typeof ListBlanksResponseSchema> {
  const scope = new Set(scopeOf(document, request, { section: false }));
  const blanks = blanksIn(document).filter(
    ({ kind, passage }) =>
      scope.has(firstBlock(passage)) && (request.kinds.length === 0 || request.kinds.includes(kind)),
  );
  const { items, total, nextCursor } = pageOf(blanks, request, ({ id }) => id);
  return { total, nextCursor, blanks: items.map((blank) => describeBlank(document, blank)) };
}
