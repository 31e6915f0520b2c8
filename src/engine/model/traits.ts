import { NodeType, Story } from "../../../gen/morph/v1/addresses_pb.js";
import { ReviewMode } from "../../../gen/morph/v1/content_pb.js";
import { areEqualMaps } from "../text/grouped.js";
import { sharedEnds } from "../text/sequence.js";
import { isShownIn } from "../wml/atoms.js";
import type { Counter, ItemNumber } from "../wml/numbering/counter.js";
import type { StylesAndLists } from "./definitions.js";
import { type Document, resumed } from "./document.js";
import type { Block, OwnProperties, Paragraph } from "./records.js";

/** The numbers that a paragraph's fields show within its text, at the indexes of its `numberFields`. */
export type InlineNumbers = ReadonlyMap<Paragraph, readonly (ItemNumber | undefined)[]>;

type Counts = ReadonlyMap<unknown, Counter>;

const copyOf = (counts: Counts): Map<unknown, Counter> => new Map([...counts].map(([key, each]) => [key, each.copy()]));

/** Numbers the paragraphs of a view, given in order. A text box, a header or the notes count apart from the body. */
export class ItemCounter {
  readonly inlineNumbers = new Map<Paragraph, readonly (ItemNumber | undefined)[]>();
  #counters = new Map<unknown, Counter>();

  constructor(
    private readonly definitions: StylesAndLists,
    private readonly mode: ReviewMode,
  ) {}

  /** How far it has counted. */
  get counts(): Counts {
    return copyOf(this.#counters);
  }

  resumeFrom(counts: Counts): void {
    this.#counters = copyOf(counts);
  }

  isAt(counts: Counts): boolean {
    return areEqualMaps(this.#counters, counts, (a, b) => a.agreesWith(b));
  }

  /** The number of the line that these paragraphs make: that of its list, or else of a field that starts it. */
  next(
    paragraphs: readonly Paragraph[],
    properties: OwnProperties,
    isBareSectionBreak: boolean,
  ): ItemNumber | undefined {
    const { flow } = paragraphs[0] as Paragraph;
    const key = flow.story === Story.TEXT_BOX ? flow.story : flow.part;
    const counter = this.#counters.get(key) ?? this.definitions.numbering.counter();
    this.#counters.set(key, counter);
    const { styleId, numId, level, language } = properties;
    // A heading that runs into its text shows its number.
    const isMarkHidden = properties.isMarkHidden && !paragraphs.slice(0, -1).some(({ runsOn }) => runsOn);
    let number = counter.next({ styleId, numId, level, language, isMarkHidden, isBareSectionBreak });
    for (const paragraph of paragraphs) {
      const inline = paragraph.numberFields?.map((field) => {
        const shown = isShownIn(this.mode, field) ? counter.nextField(field.code, { styleId, language }) : undefined;
        // A field that counts 0 on a line of its own is there to restart a list.
        if (field.hasResult || (shown?.path.at(-1) === 0 && paragraph.text.trim() === "")) return undefined;
        if (number || paragraph !== paragraphs[0]) return shown;
        if (!field.isLeading) return shown && field.lead ? { ...shown, lead: field.lead } : shown;
        number = shown;
        return undefined;
      });
      if (inline) this.inlineNumbers.set(paragraph, inline);
    }
    return number;
  }
}

const isSameNumber = (a: ItemNumber, b: ItemNumber): boolean =>
  a.label === b.label &&
  a.numId === b.numId &&
  a.level === b.level &&
  a.isBullet === b.isBullet &&
  a.isUncertain === b.isUncertain &&
  a.field === b.field &&
  a.path.every((count, at) => count === b.path[at]);

export interface Numbers {
  readonly blocks: readonly Block[];
  readonly numbers: readonly (ItemNumber | undefined)[];
  readonly inlineNumbers: InlineNumbers;
  /** The counts before some of the blocks, by the block's index and in order. */
  readonly checkpoints: ReadonlyMap<number, Counts>;
}

const NO_NUMBERS: Numbers = { blocks: [], numbers: [], inlineNumbers: new Map(), checkpoints: new Map() };
const [MOST_CHECKPOINTS, SHORTEST_STRIDE] = [48, 192];

/**
 * Counts from the last checkpoint above the blocks that changed, until the counts at one below them are as they were.
 * The numbers that did not change stay the same objects.
 */
export const numbersOf = resumed<Numbers>("structure", (document, former = NO_NUMBERS) => {
  const { blocks } = document;
  const [head, tail] = sharedEnds(former.blocks, blocks);
  const shift = blocks.length - former.blocks.length;
  const counter = new ItemCounter(document, ReviewMode.FINAL);
  const keepInline = (from: number, to: number): void => {
    if (former.inlineNumbers.size === 0) return;
    for (const { paragraphs } of blocks.slice(from, to)) {
      for (const paragraph of paragraphs) {
        const inline = paragraph.numberFields && former.inlineNumbers.get(paragraph);
        if (inline) counter.inlineNumbers.set(paragraph, inline);
      }
    }
  };
  const checkpoints = new Map([...former.checkpoints].filter(([at]) => at <= head));
  const [start, counts] = [...checkpoints].at(-1) ?? [0, new Map()];
  counter.resumeFrom(counts);
  keepInline(0, start);
  const counted: (ItemNumber | undefined)[] = [];
  const stride = Math.max(SHORTEST_STRIDE, blocks.length / MOST_CHECKPOINTS);
  let end = start;
  for (let latest = start; end < blocks.length; end++) {
    const known = end >= blocks.length - tail ? former.checkpoints.get(end - shift) : undefined;
    if (known && counter.isAt(known)) break;
    if (end - latest >= stride) {
      checkpoints.set(end, counter.counts);
      latest = end;
    }
    const { head: own, last, paragraphs } = blocks[end] as Block;
    const number = counter.next(paragraphs, own, last.endsSection && !last.hasContent && paragraphs.length === 1);
    const was = end < head ? end : end - shift;
    // Looking up a negative index is slow, and a first reading has only those.
    const old = was < 0 ? undefined : former.numbers[was];
    counted.push(old && number && isSameNumber(old, number) ? old : number);
  }
  keepInline(end, blocks.length);
  for (const [at, each] of former.checkpoints)
    if (end < blocks.length && at + shift >= end) checkpoints.set(at + shift, each);
  const numbers = former.numbers.slice(0, start).concat(counted, former.numbers.slice(end - shift));
  return { blocks, numbers, inlineNumbers: counter.inlineNumbers, checkpoints };
});

/** The automatic number or bullet that Word shows beside a block in the current view. */
export function itemNumberOf(document: Document, block: Block): ItemNumber | undefined {
  return numbersOf(document).numbers[block.index];
}

export const inlineNumbersOf = (document: Document): InlineNumbers => numbersOf(document).inlineNumbers;

/** The number that a field shows after a typed word at the start of a paragraph, with that word in its label. */
export function namedNumberIn(inlineNumbers: InlineNumbers, paragraph: Paragraph): ItemNumber | undefined {
  const number = paragraph.numberFields && inlineNumbers.get(paragraph)?.find((each) => each?.lead);
  return number && { ...number, label: `${number.lead?.trim()} ${number.label}` };
}

/** The automatic number by which a block is cited, whether it stands beside the text or after its first word. */
export function citedNumberOf(document: Document, block: Block): ItemNumber | undefined {
  const { numbers, inlineNumbers } = numbersOf(document);
  return numbers[block.index] ?? namedNumberIn(inlineNumbers, block.first);
}

/** Tells of the labels that Word may show otherwise. */
export function uncertainLabelsIn(document: Document): string[] {
  const { numbers, inlineNumbers } = numbersOf(document);
  const ids = [
    ...numbers.flatMap((number, at) => (number?.isUncertain ? (document.blocks[at] as Block).id : [])),
    ...[...inlineNumbers].flatMap(([{ id }, inline]) => (inline.some((number) => number?.isUncertain) ? id : [])),
  ];
  if (ids.length === 0) return [];
  return [
    `Morph is not sure how Word writes the automatic numbers of some blocks (${ids.length}, such as ${ids[0]}). ` +
      "Check them in Word before you cite them, and name those blocks by id.",
  ];
}

/** From 1 to 9. */
export function headingLevelOf(document: Document, { head }: Block): number | undefined {
  return headingLevelIn(document, head);
}

export function headingLevelIn(
  { styles }: StylesAndLists,
  own: Pick<OwnProperties, "styleId" | "outlineLevel">,
): number | undefined {
  if (own.outlineLevel === undefined) return styles.paragraphStyle(own.styleId).headingLevel;
  return own.outlineLevel < 9 ? own.outlineLevel + 1 : undefined;
}

export function blockTypeOf(document: Document, block: Block): NodeType {
  if (headingLevelOf(document, block)) return NodeType.HEADING;
  return itemNumberOf(document, block) ? NodeType.LIST_ITEM : NodeType.PARAGRAPH;
}
