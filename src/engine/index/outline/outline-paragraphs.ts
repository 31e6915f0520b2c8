import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import { type Document, resumed } from "../../model/document.js";
import { Block, Cell, type Flow, type Paragraph } from "../../model/records.js";
import { citedNumberOf, headingLevelOf, type Numbers, numbersOf } from "../../model/traits.js";
import { firstIndex, sharedEnds } from "../../text/sequence.js";
import type { ItemNumber } from "../../wml/numbering/counter.js";
import type { Styles } from "../../wml/styles/styles.js";
import type { ClauseLabel } from "./clause-labels.js";
import { paragraphText, Wording } from "./wording.js";

/** An edit may change the current view's in place. */
type OutlineRecord = Pick<Paragraph, "id" | "text"> &
  Partial<Pick<Paragraph, "hasContent" | "hasReferences"> & Pick<Block, "runInHeading">>;

/** What the outline needs of a paragraph, in the current view or the original one. */
export class OutlineParagraph extends Wording {
  /** Null while it has not been read. */
  #label: ClauseLabel | undefined | null = null;

  constructor(
    readonly record: OutlineRecord,
    readonly flow: Flow,
    /** Its automatic number, unless that is a bullet or shows nothing. */
    readonly number: ItemNumber | undefined,
    readonly headingLevel: number | undefined,
    readonly styleId: string | undefined,
    readonly endsSection: boolean,
    /** Whether its style is that of an entry in a table of contents. */
    readonly hasEntryStyle: boolean,
  ) {
    super();
  }

  /** Its label as it was last kept. It is read again only if it is typed, and the text is new. */
  label(read: (paragraph: OutlineParagraph, text: string) => ClauseLabel | undefined): ClauseLabel | undefined {
    const text = this.number ? "" : this.follow();
    if (this.#label === null) this.#label = read(this, text);
    return this.#label;
  }

  keepLabel(label: ClauseLabel): ClauseLabel {
    this.#label = label;
    return label;
  }

  protected forget(): void {
    if (!this.number) this.#label = null;
  }
}

/** The paragraphs of one view. */
export interface OutlineText {
  readonly paragraphs: readonly OutlineParagraph[];
  /** Whether a paragraph reads as a title. It may have to parse the paragraph, so ask it of few. */
  readonly isTitle: (index: number) => boolean;
}

export function shownNumber(number: ItemNumber | undefined): ItemNumber | undefined {
  return number && !number.isBullet && /[\p{L}\p{N}]/u.test(number.label) ? number : undefined;
}

export const cellOf = ({ flow }: OutlineParagraph): Cell | undefined => (flow instanceof Cell ? flow : undefined);

/** Whether it holds a picture or the like, and no text. */
export const isOnlyObject = ({ text, hasContent, hasReferences }: OutlineRecord): boolean =>
  text === "" && hasContent === true && !hasReferences;

export const isEmpty = (paragraph: OutlineParagraph): boolean =>
  paragraphText.isBlank(paragraph) && !isOnlyObject(paragraph.record);

const isFiller = (paragraph: OutlineParagraph | undefined): boolean =>
  paragraph !== undefined &&
  !paragraph.number &&
  (paragraphText.isBlank(paragraph) || (!cellOf(paragraph) && paragraphText.isPageNumber(paragraph)));

/** The nearest paragraph above that is neither empty nor a page's number, or -1. */
export function filledBefore(paragraphs: readonly OutlineParagraph[], index: number): number {
  let at = index - 1;
  while (isFiller(paragraphs[at])) at--;
  return at;
}

/** The nearest such paragraph below, or the number of paragraphs. */
export function filledAfter(paragraphs: readonly OutlineParagraph[], index: number): number {
  let at = index + 1;
  while (isFiller(paragraphs[at])) at++;
  return at;
}

export const isInBody = ({ flow }: OutlineParagraph): boolean => flow.story === Story.BODY;

export function isEntryStyle(styles: Styles, styleId: string | undefined): boolean {
  const style = styles.paragraphStyle(styleId);
  return /^toc ?\d$/i.test(style.id === styleId ? style.name : (styleId ?? ""));
}

/** A block of the current view. It holds as long as the block and its number do, whatever its wording. */
function currentParagraphOf(document: Document, block: Block): OutlineParagraph {
  const { first, head, last } = block;
  return new OutlineParagraph(
    first === last ? first : block,
    block.flow,
    shownNumber(citedNumberOf(document, block)),
    headingLevelOf(document, block),
    head.styleId,
    last.endsSection,
    isEntryStyle(document.styles, head.styleId),
  );
}

/** Whether a paragraph holds for a block that was laid out again. In a cell, it also depends on the table's other rows. */
function standsFor(document: Document, { record, number }: OutlineParagraph, block: Block): boolean {
  const { first, last, cell } = block;
  return record === first && first === last && !cell && number === shownNumber(citedNumberOf(document, block));
}

/** One entry for each block of the main part, at the block's index. Those that still hold stay the same objects. */
export const currentParagraphsOf = resumed<{ numbers: Numbers; paragraphs: readonly OutlineParagraph[] }>(
  "structure",
  (document, former) => {
    const { main, blocks } = document;
    const numbers = numbersOf(document);
    const old = former?.paragraphs ?? [];
    const length = firstIndex(blocks.length, (at) => (blocks[at] as Block).flow.part !== main);
    const holds = (was: number, now: number): boolean =>
      (former?.numbers.blocks[was] === blocks[now] && former?.numbers.numbers[was] === numbers.numbers[now]) ||
      standsFor(document, old[was] as OutlineParagraph, blocks[now] as Block);
    const most = Math.min(old.length, length);
    let [head, tail] = [0, 0];
    while (head < most && holds(head, head)) head++;
    while (head + tail < most && holds(old.length - tail - 1, length - tail - 1)) tail++;
    const fresh = blocks.slice(head, length - tail).map((block) => currentParagraphOf(document, block));
    const recounted = [...numbers.inlineNumbers].flatMap(([{ id }, inline]) => {
      const block = document.find(id) as Block;
      const isKept = block.index < head || (block.index >= length - tail && block.index < length);
      return isKept && inline !== former?.numbers.inlineNumbers.get(block.first) ? block : [];
    });
    if (length === old.length && fresh.length + recounted.length === 0) return { numbers, paragraphs: old };
    const paragraphs = old.slice(0, head).concat(fresh, old.slice(old.length - tail));
    for (const block of recounted) paragraphs[block.index] = currentParagraphOf(document, block);
    return { numbers, paragraphs };
  },
);

/** Finds the paragraphs from `start` up to `end` by id. The map is made when it is first needed. */
export function mappedIndexes(
  paragraphs: readonly OutlineParagraph[],
  start = 0,
  end = paragraphs.length,
): (id: string) => number {
  let indexes: Map<string, number> | undefined;
  return (id) => {
    indexes ??= new Map(paragraphs.slice(start, end).map(({ record }, at) => [record.id, start + at]));
    return indexes.get(id) ?? -1;
  };
}

/** The same for paragraphs that are or were the current ones. The layout finds all but those that have changed since. */
export function indexFinderOf(document: Document, paragraphs: readonly OutlineParagraph[]): (id: string) => number {
  let [current, shift, changedIndexOf] = [paragraphs, 0, (_: string): number => -1];
  return (id) => {
    const block = document.find(id);
    const index = block instanceof Block ? block.index : -1;
    if (index >= 0 && paragraphs[index]?.record.id === id) return index;
    const latest = currentParagraphsOf(document).paragraphs;
    if (latest !== current) {
      const [head, tail] = sharedEnds(paragraphs, latest);
      [current, shift] = [latest, latest.length - paragraphs.length];
      changedIndexOf = mappedIndexes(paragraphs, head, paragraphs.length - tail);
    }
    return index >= shift && paragraphs[index - shift]?.record.id === id ? index - shift : changedIndexOf(id);
  };
}
