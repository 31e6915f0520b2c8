// Reads how the text that is already there is formatted.

import { ReviewMode } from "../../../../gen/morph/v1/content_pb.js";
import type { Element } from "../../../ooxml/element.js";
import type { Document } from "../../model/document.js";
import type { Block } from "../../model/records.js";
import { titleKindOf } from "../../model/titles.js";
import { isBlank } from "../../text/cues.js";
import { isInCapitals } from "../../text/letter-case.js";
import { allBody, type ParagraphParts, paragraphPartsOf } from "../../text/paragraph-parts.js";
import { firstIndex } from "../../text/sequence.js";
import { CHARACTERS, isTextElement } from "../../wml/characters.js";
import { symbolFontsOfRun } from "../../wml/fonts.js";
import { isHidden } from "../../wml/hidden.js";
import { canonical } from "../../wml/properties.js";
import { type Fonts, isOn, readFonts, type TextFormat } from "../../wml/styles/style-definitions.js";
import type { Styles } from "../../wml/styles/styles.js";
import { styleIdOf } from "../../wml/vocabulary.js";
import { endOf, runOf, type Slot } from "../transaction/draft.js";
import type { FeatureState } from "../transaction/feature-state.js";
import type { Transaction } from "../transaction/transaction.js";
import { isPlaceholder, isRaised } from "./unfit.js";

/** The formatting of some text: its `w:rPr`, which is live XML and must not be changed, and its paragraph's style. */
export interface Sample {
  readonly properties: Element | undefined;
  readonly styleId: string | undefined;
}

export function sampleOf({ node }: Slot): Sample {
  const run = runOf(node);
  return { properties: run.child("w:rPr"), styleId: styleIdOf(run.ancestor("w:p")) };
}

/** Equal for two properties that mean the same. One that states the usual is as none. */
export function meaningKeyOf(property: Element | undefined): string {
  if (property?.name === "w:smallCaps") return isOn(property) ? "on" : "";
  const isBlack = property?.name === "w:color" && /^(?:auto|0+)$/.test(property.attribute("w:val") ?? "");
  if (property?.name === "w:rFonts") return property.attribute("w:asciiTheme") ?? property.attribute("w:ascii") ?? "";
  return property && !isBlack ? canonical([property]) : "";
}

/** The switches and the font of a sample as they show, through its styles. */
export function shownFormatOf(styles: Styles, { properties, styleId }: Sample): TextFormat & Fonts {
  const characterStyle = properties?.value("w:rStyle");
  return {
    ...styles.shownFormat(styleId, properties),
    asciiFont: readFonts(properties).asciiFont ?? styles.runTraits(styleId, characterStyle).asciiFont,
  };
}

/** Equal for samples that look the same. */
export function sampleKeyOf(styles: Styles, sample: Sample): string {
  const stated = ["w:rStyle", "w:color", "w:sz"].map((name) => meaningKeyOf(sample.properties?.child(name)));
  return [
    ...Object.values(shownFormatOf(styles, sample)),
    isOn(sample.properties?.child("w:smallCaps")),
    ...stated,
  ].join();
}

export const isTextSlot = ({ kind, node }: Slot): boolean =>
  kind === "text" && (isTextElement(node) || CHARACTERS.has(node.name));

/** Whether new words may look like a slot's: it is shown, on the line, in a text font, and no placeholder. */
export function isOrdinary({ styles }: Document, slot: Slot): boolean {
  if (!isTextSlot(slot)) return false;
  const [run, sample] = [runOf(slot.node), sampleOf(slot)];
  return (
    !symbolFontsOfRun(run) &&
    !isHidden(styles, run, ReviewMode.FINAL) &&
    !isRaised(styles, sample) &&
    !isPlaceholder(styles, run)
  );
}

/** The item whose key has the most weight in all. The earliest wins a tie. */
export function commonest<T>(
  items: readonly T[],
  keyOf: (item: T) => string,
  weightOf: (item: T, at: number) => number,
): T | undefined {
  if (items.length < 2) return items[0];
  const keys = items.map(keyOf);
  if (keys.every((key) => key === keys[0])) return items[0];
  const totals = new Map<string, { item: T; weight: number }>();
  items.forEach((item, at) => {
    const key = keys[at] as string;
    const total = totals.get(key) ?? { item, weight: 0 };
    total.weight += weightOf(item, at);
    totals.set(key, total);
  });
  return [...totals.values()].reduce((best, total) => (total.weight > best.weight ? total : best)).item;
}

/** The slot that looks as most of these do between two offsets. Small letters count most, as terms have capitals. */
export function typicalSlot(
  styles: Styles,
  slots: readonly Slot[],
  start = 0,
  end = Number.POSITIVE_INFINITY,
): Slot | undefined {
  const weightOf = (slot: Slot): number => {
    const text = slot.text.slice(Math.max(0, start - slot.start), end - slot.start);
    const { properties } = sampleOf(slot);
    const isMarked = properties?.child("w:highlight") ?? /link/i.test(properties?.value("w:rStyle") ?? "");
    const letters = text.replace(/[^\p{L}\d]+/gu, "").length;
    const inSmallWords = text.replace(/\p{Lu}\p{L}*|\P{L}+/gu, "").length;
    return (letters + 3 * inSmallWords + text.trim().length / 100) * (isMarked ? 0.01 : 1);
  };
  return commonest(slots, (slot) => sampleKeyOf(styles, sampleOf(slot)), weightOf);
}

/** A block as an example for new text. */
export class Example {
  readonly parts: ParagraphParts;
  readonly #samples = new Map<string, Sample | undefined>();

  constructor(
    private readonly tx: Transaction,
    readonly block: Block,
  ) {
    const parts = paragraphPartsOf(block.text);
    const mayBeProse = !parts.hasBody && (!parts.isTitleCase || parts.bodyStart > parts.headingEnd);
    this.parts = mayBeProse && this.#isPlain(parts) ? allBody(parts.headingStart) : parts;
  }

  /** Whether what could be a title is set as a short sentence would be. */
  #isPlain({ headingStart, headingEnd }: ParagraphParts): boolean {
    const { document } = this.tx;
    const sample = this.sampleIn(headingStart, headingEnd);
    const { bold, italic, underline, caps } = shownFormatOf(
      document.styles,
      sample ?? { properties: undefined, styleId: undefined },
    );
    const isCapitals = caps || isInCapitals(this.block.text.slice(headingStart, headingEnd));
    return !(bold || italic || underline || isCapitals || titleKindOf(document, this.block));
  }

  /** How most of the ordinary text between two offsets looks. */
  sampleIn(start: number, end: number): Sample | undefined {
    const key = `${start} ${end}`;
    if (start < end && !this.#samples.has(key)) this.#samples.set(key, this.#readSample(start, end));
    return this.#samples.get(key);
  }

  #readSample(start: number, end: number): Sample | undefined {
    const { slots } = this.tx.draft(this.block);
    const from = firstIndex(slots.length, (at) => endOf(slots[at] as Slot) > start);
    const to = firstIndex(slots.length, (at) => (slots[at] as Slot).start >= end);
    const ordinary = slots.slice(from, to).filter((slot) => isOrdinary(this.tx.document, slot));
    const slot = typicalSlot(this.tx.document.styles, ordinary, start, end);
    return slot && sampleOf(slot);
  }

  get heading(): Sample | undefined {
    return this.sampleIn(this.parts.headingStart, this.parts.headingEnd);
  }

  get body(): Sample | undefined {
    const { parts, block } = this;
    const start = Math.max(parts.bodyStart, block.runInHeading?.length ?? 0);
    return parts.hasBody ? this.sampleIn(start, block.text.length) : undefined;
  }
}

const examples: FeatureState<Map<Block, Example>> = { initial: () => new Map(), endsAtFlush: true };

export function exampleOf(tx: Transaction, block: Block): Example {
  const example = tx.get(examples).get(block) ?? new Example(tx, block);
  tx.get(examples).set(block, example);
  return example;
}

/** How many blocks to each side are looked at, so that an edit costs no more in a longer document. */
const REACH = 200;

/** A block and those around it in its story, nearest first. */
export function* blocksAround({ blocks }: Document, from: Block): Generator<Block> {
  yield from;
  for (let distance = 1; distance <= REACH && from.index >= 0; distance++) {
    const [above, below] = [blocks[from.index - distance], blocks[from.index + distance]];
    if (above?.story === from.story) yield above;
    if (below?.story === from.story) yield below;
    if (!above && !below) return;
  }
}

/** The first few results that are there. */
export function firstFound<T, R>(items: Iterable<T>, count: number, read: (item: T) => R | undefined | false): R[] {
  const found: R[] = [];
  for (const item of items) {
    const result = read(item);
    if (result && found.push(result) === count) break;
  }
  return found;
}

/** Whether a block is running text, and neither empty nor a title. */
export const isRunningText = (tx: Transaction, block: Block): boolean =>
  !isBlank(block.text) && !titleKindOf(tx.document, block) && exampleOf(tx, block).parts.hasBody;
