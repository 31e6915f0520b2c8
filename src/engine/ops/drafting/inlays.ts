// What copied text holds that is not known, or is no text, when its paragraph is written: a reference's new number, a
// note, a picture. One private character stands in for each, and is replaced once the paragraphs are flushed.
import type { Element } from "../../../ooxml/element.js";
import { isolate } from "../../edit/steps/split-elements.js";
import type { Slot } from "../../edit/transaction/draft.js";
import type { FeatureState } from "../../edit/transaction/feature-state.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { Block } from "../../model/records.js";
import { withText } from "../../wml/characters.js";

/** Gives text, or runs that are not yet tracked. `block` is where they go. */
export type Inlay = (block: Block) => string | Element[];

export const STAND_IN = /[\u{F0000}-\u{10FFFD}]/gu;
const FIRST_STAND_IN = 0xf0000;

/** The steps of a plan take different characters. */
const standInsTaken: FeatureState<number> = { initial: () => 0 };

export class Inlays {
  readonly #inlays = new Map<string, Inlay>();

  constructor(private readonly tx: Transaction) {}

  /** The character to write in its place. */
  add(inlay: Inlay): string {
    const count = this.tx.get(standInsTaken);
    this.tx.set(standInsTaken, count + 1);
    const standIn = String.fromCodePoint(FIRST_STAND_IN + count);
    this.#inlays.set(standIn, inlay);
    return standIn;
  }

  /** Replaces the stand-ins in the flushed new blocks, and then those in any notes that this brings. */
  fill(): void {
    const { tx } = this;
    const made = tx.newBlockIds.length;
    for (const block of new Set(this.#inlays.size > 0 ? tx.newBlockIds.map((id) => tx.document.find(id)) : [])) {
      if (!(block instanceof Block)) continue;
      for (const { 0: standIn, index } of block.text.matchAll(STAND_IN)) {
        const inlay = this.#inlays.get(standIn);
        if (!inlay) continue;
        this.#inlays.delete(standIn);
        const slots = tx.draft(block).between(index, index + standIn.length);
        const slot = slots.find(({ text }) => text === standIn) as Slot;
        const content = inlay(block);
        if (typeof content === "string") withText(slot.node, content);
        else isolate(tx, [slot])[0]?.replaceWith(content);
      }
    }
    if (tx.newBlockIds.length > made) tx.continueLater(() => this.fill());
  }
}
