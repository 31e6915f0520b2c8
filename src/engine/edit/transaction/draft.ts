import { MorphError } from "../../../errors/morph-error.js";
import type { Element } from "../../../ooxml/element.js";
import { clipText } from "../../model/passage.js";
import type { Block } from "../../model/records.js";
import { cached } from "../../text/cached.js";
import { PARAGRAPH_BREAK } from "../../text/paragraph-break.js";
import type { Span } from "../../text/patterns.js";
import { firstIndex } from "../../text/sequence.js";
import { type Atom, type AtomKind, atomsOf, currentText, isRun } from "../../wml/atoms.js";
import { isTextElement, splitText, storedSlice } from "../../wml/characters.js";
import { seamsIn } from "../../wml/seams.js";
import { runsOn } from "../../wml/separators.js";
import { isEquation, isStruck } from "../../wml/vocabulary.js";

/** An atom of the current view, at the offset that it had at the last flush. */
export interface Slot {
  readonly kind: AtomKind;
  node: Element;
  readonly start: number;
  text: string;
}

export const endOf = (slot: Slot): number => slot.start + slot.text.length;

/** Whether a slot's node is an equation or a simple field, which stands among runs and is in none. */
export const standsAlone = (node: Element): boolean => isEquation(node) || node.name === "w:fldSimple";

/** Whether a slot has text that can only go whole, as an equation's or a check box's. */
export const isIndivisible = ({ text, node }: Slot): boolean => text !== "" && !isTextElement(node);

export function runOf(node: Element): Element {
  return isRun(node) || standsAlone(node) || !node.parent ? node : runOf(node.parent);
}

/**
 * A block while it is being edited. Its offsets stay those of the last flush: what the transaction inserts has no
 * slot, and what it strikes keeps its own. So any number of edits can be aimed at the text as it was.
 */
export class Draft {
  readonly slots: Slot[] = [];
  /** For `perDraft`, by function. */
  readonly results = new Map<unknown, unknown>();
  readonly #atoms: Atom[];
  #seams: number[] | undefined;
  readonly #edits: { start: number; end: number; text: string }[] = [];

  /** `paragraphs` grows as the block is split. */
  constructor(
    readonly block: Block,
    readonly paragraphs: Element[],
  ) {
    let start = 0;
    this.#atoms = paragraphs.flatMap(atomsOf);
    for (const { kind, node, text, deletion } of this.#atoms) {
      if (deletion) continue;
      const last = this.slots.at(-1);
      if (last?.node === node) last.text += text;
      else this.slots.push({ kind, node, start, text });
      start += text.length;
    }
  }

  /** Where more than the words changes in its text. */
  get seams(): readonly number[] {
    this.#seams ??= seamsIn(this.#atoms);
    return this.#seams;
  }

  get first(): Element {
    return this.paragraphs[0] as Element;
  }

  /** The paragraphs before the last that end in a separator that is not struck. */
  get separators(): Element[] {
    return this.paragraphs.slice(0, -1).filter((paragraph) => runsOn(paragraph) && !isStruck(paragraph));
  }

  /** The paragraph that has the block's style and number. */
  get head(): Element {
    return this.separators[0] ?? this.last;
  }

  /** The paragraph that has the block's mark. */
  get last(): Element {
    return this.paragraphs.at(-1) as Element;
  }

  /** The text between two offsets, and whatever has no width between or at them. */
  between(start: number, end: number): Slot[] {
    const from = this.#cut(start);
    let to = this.#cut(end);
    while (this.slots[to]?.text === "") to++;
    return this.slots.slice(from, to);
  }

  /** The nearest slot with text that ends at, or starts at, an offset. */
  beside(offset: number, side: "before" | "after"): Slot | undefined {
    let at = this.#cut(offset);
    if (side === "before") return this.slots[at - 1];
    while (this.slots[at]?.text === "") at++;
    return this.slots[at];
  }

  /** Records what an edit is meant to do, for `isAsExpected`, and refuses one that overlaps an earlier edit. */
  expect(start: number, end: number, text: string): void {
    let at = this.#edits.length;
    const isLater = (edit?: { start: number; end: number }): boolean =>
      edit !== undefined && (edit.start > start || (edit.start === start && edit.end > end));
    while (isLater(this.#edits[at - 1])) at--;
    if ((this.#edits[at - 1]?.end ?? 0) > start || (this.#edits[at]?.start ?? end) < end)
      throw overlapError(`This edit overlaps an earlier one in block ${this.block.id}.`, this.block.id);
    this.#edits.splice(at, 0, { start, end, text: text.replaceAll(PARAGRAPH_BREAK, "") });
  }

  /** Where a stretch lies once the edits are made, with the new text of those that touch it. */
  onceEdited({ start, end }: Span): Span {
    let [first, last] = [start, end];
    let shift = 0;
    for (const edit of this.#edits) {
      const growth = edit.text.length - (edit.end - edit.start);
      if (edit.end < start) first += growth;
      else if (edit.start < start) first = Math.min(first, edit.start + shift);
      if (edit.start <= end) last = Math.max(end, edit.end) + shift + growth;
      shift += growth;
    }
    return { start: first, end: last };
  }

  /** Whether the block now reads as its edits asked. */
  isAsExpected(): boolean {
    const { text } = this.block;
    const kept = (i: number): string => text.slice(this.#edits[i - 1]?.end ?? 0, this.#edits[i]?.start);
    const expected = this.#edits.map((edit, i) => kept(i) + edit.text).join("") + kept(this.#edits.length);
    return this.#edits.length === 0 || currentText(this.paragraphs.flatMap(atomsOf)) === expected;
  }

  /** Makes sure that no slot spans an offset, and returns the index of the first slot at or after it. */
  #cut(offset: number): number {
    const low = firstIndex(this.slots.length, (i) => (this.slots[i] as Slot).start >= offset);
    const slot = this.slots[low - 1];
    if (!slot || endOf(slot) <= offset) return low;
    if (isIndivisible(slot)) throw insideIndivisible(this.block, slot);
    const at = offset - slot.start;
    const text = slot.text.slice(at);
    const node = splitText(slot.node, storedSlice(slot, 0, at).length);
    slot.text = slot.text.slice(0, at);
    this.slots.splice(low, 0, { kind: "text", node, start: offset, text });
    return low;
  }
}

/** Makes a function remember its result for a draft, so that many edits of a long block do not each read all of it. */
export function perDraft<T, Rest extends unknown[]>(
  read: (draft: Draft, ...rest: Rest) => T[],
): (draft: Draft, ...rest: Rest) => T[] {
  return (draft, ...rest) => cached(draft.results, read, () => read(draft, ...rest)) as T[];
}

function insideIndivisible(block: Block, { node, text }: Slot): MorphError {
  const whole = clipText(text, 200);
  const what = isEquation(node) ? "equation" : "field or symbol";
  return new MorphError(
    "CAPABILITY_UNAVAILABLE",
    `The edit starts or ends inside the ${what} "${whole}", which is one unit.`,
    {
      detail: { blockId: block.id },
      nextAction: "Quote all of it to replace it with plain text, or propose the change with /document/comments.",
    },
  );
}

export function overlapError(message: string, blockId?: string): MorphError {
  return new MorphError("VALIDATION", message, {
    detail: { blockId },
    nextAction: "Merge the two into one step, or send the later one in a call of its own.",
  });
}
