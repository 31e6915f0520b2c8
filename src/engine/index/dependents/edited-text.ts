// What pending changes did to a short span of a block, such as a number, and how to find that span after a decision.

import type { Element } from "../../../ooxml/element.js";
import { type Document, derived } from "../../model/document.js";
import { Block } from "../../model/records.js";
import { typedLabelOf } from "../../text/cues.js";
import type { Span } from "../../text/patterns.js";
import { firstIndex } from "../../text/sequence.js";
import { isAllInserted } from "../../wml/atoms.js";
import { changeIdOf } from "../changes/tracked-spans.js";

export interface EditedRun {
  readonly text: string;
  /** Where it starts in the current text, and in the original. */
  readonly offset: number;
  readonly originalOffset: number;
  /** Whether it counts in the original text. That of a moved block is what the move brought. */
  readonly isOriginal: boolean;
  readonly insertedBy: string | undefined;
  readonly deletedBy: string | undefined;
}

/** For each change, how many letters, digits and objects it inserts or deletes. */
export type Weights = Map<string, number>;

/** A place in a block that holds while changes are rejected. */
export interface LastingPoint {
  readonly blockId: string;
  readonly originalOffset: number;
  /** How much inserted text lies between that offset and the place. */
  readonly lead: number;
}

const weightOf = (text: string): number => text.replace(/[^\p{L}\p{N}]+/gu, "").length;

function addWeight(weights: Weights, { insertedBy, deletedBy }: EditedRun, weight: number): void {
  for (const id of [insertedBy, deletedBy]) if (id) weights.set(id, (weights.get(id) ?? 0) + weight);
}

const editedTexts = derived("wording", () => new Map<Block, { runs: EditedRun[]; weights: Weights }>());

export function editedTextOf(document: Document, block: Block): { runs: readonly EditedRun[]; weights: Weights } {
  const known = editedTexts(document).get(block);
  if (known) return known;
  const idOf = (tracked: Element | undefined): string | undefined => tracked && changeIdOf(document.ledger, tracked);
  const atoms = block.hasTrackedChanges
    ? document.atomsOf(block)
    : [{ kind: "text", text: block.text, insertion: undefined, deletion: undefined }];
  const edited = { runs: [] as EditedRun[], weights: new Map<string, number>() };
  let [offset, originalOffset] = [0, 0];
  const isNew = isAllInserted(atoms);
  for (const { kind, text, insertion, deletion } of atoms) {
    const isOriginal = !insertion || (isNew && insertion.name === "w:moveTo");
    const run = { text, offset, originalOffset, isOriginal, insertedBy: idOf(insertion), deletedBy: idOf(deletion) };
    addWeight(edited.weights, run, kind === "object" || kind === "note" ? 1 : weightOf(text));
    if (text) edited.runs.push(run);
    if (!deletion) offset += text.length;
    if (isOriginal) originalOffset += text.length;
  }
  editedTexts(document).set(block, edited);
  return edited;
}

const endOf = ({ offset, text, deletedBy }: EditedRun): number => offset + (deletedBy ? 0 : text.length);

/** A span's original text, the changes in it, and its place. `isPart` tells which struck text at its edges is its own. */
export function editsIn(
  document: Document,
  block: Block,
  { start, end }: Span,
  isPart: (struck: string) => boolean,
): { was: string; weights: Weights; point: LastingPoint } {
  const { runs } = editedTextOf(document, block);
  const weights: Weights = new Map();
  let was = "";
  let originalOffset: number | undefined;
  for (let at = firstIndex(runs.length, (i) => endOf(runs[i] as EditedRun) >= start); at < runs.length; at++) {
    const run = runs[at] as EditedRun;
    if (run.offset > end) break;
    const skipped = run.deletedBy ? 0 : Math.max(0, start - run.offset);
    const isInside = (start < run.offset && run.offset < end) || isPart(run.text);
    const part = run.deletedBy ? (isInside ? run.text : "") : run.text.slice(skipped, end - run.offset);
    if (part === "") continue;
    originalOffset ??= run.originalOffset + (run.isOriginal ? skipped : 0);
    addWeight(weights, run.isOriginal ? { ...run, insertedBy: undefined } : run, weightOf(part));
    if (run.isOriginal) was += part;
  }
  originalOffset ??= 0;
  return { was, weights, point: { blockId: block.id, originalOffset, lead: start - offsetAt(runs, originalOffset) } };
}

/** The changes in the number of a struck clause, which may have been renumbered before it was struck. */
export function editsInStruckNumber(document: Document, block: Block, originalStart: number): Weights {
  const weights: Weights = new Map();
  for (const run of block.isStruck ? editedTextOf(document, block).runs : []) {
    if (run.originalOffset < originalStart) continue;
    if (/\s/.test(run.text)) break;
    addWeight(weights, run, weightOf(run.text));
  }
  return weights;
}

/** The first place in the current text that has this offset in the original. */
function offsetAt(runs: readonly EditedRun[], originalOffset: number): number {
  const originalEndOf = (run: EditedRun): number => run.originalOffset + (run.isOriginal ? run.text.length : 0);
  const run = runs[firstIndex(runs.length, (at) => originalEndOf(runs[at] as EditedRun) >= originalOffset)];
  return run ? run.offset + (!run.isOriginal || run.deletedBy ? 0 : originalOffset - run.originalOffset) : 0;
}

/**
 * Which of these numbers stands at a point now, if any does. A clause's own number is all up to the next space, as a
 * decision on some of its changes may have left pieces of two numbers there.
 */
export function numberAt(
  document: Document,
  { blockId, originalOffset, lead }: LastingPoint,
  numbers: readonly string[],
  isOwn: boolean,
): (Span & { block: Block }) | undefined {
  const block = document.find(blockId);
  if (!(block instanceof Block) || block.index < 0) return undefined;
  const { text } = block;
  const offset = offsetAt(editedTextOf(document, block).runs, originalOffset);
  // A struck clause that was put back has its number in the new text.
  const labelStart = (isOwn && typedLabelOf(text)?.start) || offset;
  for (const start of [offset + lead, offset, labelStart]) {
    const standsAlone = (number: string): boolean =>
      text.startsWith(number, start) &&
      !/^[\da-z](\.?\d|[a-z])/i.test(text.slice(start + number.length - 1, start + number.length + 2));
    const whole = isOwn ? /^[\w.()]*[\w)](?=\.?$)/i.exec(wordAt(text, start))?.[0] : undefined;
    const found =
      (whole && (/[\d)]/.test(whole) || numbers.some((number) => whole.includes(number))) && whole) ||
      numbers.find(standsAlone);
    if (found) return { block, start, end: start + found.length };
  }
  return undefined;
}

const wordAt = (text: string, start: number): string => text.slice(start, start + 40).split(/\s/, 1)[0] as string;
