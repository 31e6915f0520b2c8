// Writes new clauses with all that lies under them. The outermost are inserted as any paragraph is. The rest follows
// once those are flushed, when their numbers and their places in the outline are known.

import type { Element } from "../../../ooxml/element.js";
import { insertBlocks } from "../../edit/steps/insert-blocks.js";
import { newParagraphs } from "../../edit/steps/new-paragraphs.js";
import type { NewText } from "../../edit/steps/new-text.js";
import { templateOf } from "../../edit/steps/paragraph-templates.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { clauseStartingAt } from "../../index/outline/clauses.js";
import { outlineOf } from "../../index/outline/outline.js";
import type { Document } from "../../model/document.js";
import { Block } from "../../model/records.js";
import { isSpacer } from "../../model/spacers.js";
import { isBlank } from "../../text/cues.js";
import { PARAGRAPH_BREAK } from "../../text/paragraph-break.js";
import { setProperty, valued } from "../../wml/properties.js";
import { paraIdOf } from "../../wml/vocabulary.js";
import { promiseAddress } from "../contract/outline-watch.js";
import { headedLike, titleBelow } from "./headings.js";
import type { NewBlock } from "./new-block.js";
import { isSameRank, type Rank, Ranks } from "./ranks.js";

/**
 * `insert` puts the first paragraphs of the blocks in their place. `sibling` is a block like them, if that is known.
 * Everything is one change.
 */
export function writeBlocks(
  tx: Transaction,
  given: readonly NewBlock[],
  sibling: Block | undefined,
  insert: (text: NewText) => void,
): void {
  const blocks = given.map((block) => headedLike(tx.document, sibling, block));
  const made = tx.newBlockIds.length;
  const siblingId = sibling?.id;
  tx.asOneChange(() => {
    insert(blocks.flatMap(({ text }, at) => (at > 0 ? [{ text: PARAGRAPH_BREAK }, ...text] : text)));
    const ids = tx.newBlockIds.slice(made);
    tx.continueLater(() => {
      const { document } = tx;
      const found = [...new Set(ids.map((id) => document.find(id)))].filter((each) => each instanceof Block);
      const written = found.length > blocks.length ? found.filter((each) => !isSpacer(document, each)) : found;
      const model = siblingId ? (document.find(siblingId) as Block | undefined) : undefined;
      const isSpaced = model !== undefined && isSpacedApart(document, model, written);
      for (const [at, block] of blocks.entries()) {
        const first = written[at] as Block;
        block.onWritten?.(first.id);
        if (model && clauseStartingAt(document, model)) promiseAddress(tx, first.id, "clause");
        writeUnder(tx, first, block.children, { model, isSpaced });
      }
    });
  });
}

/** The empty paragraph with which a drafter sets a block off from the one above, if there is one. */
function spacerAbove(document: Document, { index, flow }: Block): Block | undefined {
  const above = document.blocks[index - 1];
  return isSpacer(document, above) && above.flow === flow ? above : undefined;
}

/** Whether most blocks of the model's rank have a spacer above them. */
function isSpacedApart(document: Document, model: Block, written: readonly Block[]): boolean {
  const outline = outlineOf(document);
  const clause = outline.startingAt(model.index);
  if (!clause) return [-1, 1].some((step) => isSpacer(document, document.blocks[model.index + step]));
  const others = outline.clauses
    .filter((each) => each.index > 0 && each.scope === clause.scope && isSameRank(each, clause))
    .map(({ index }) => document.blocks[index] as Block);
  const spaced = others.filter((block) => spacerAbove(document, block)).length;
  // A new block may have parted the next from its spacer, and then has that itself or leaves it above the next.
  return spaced > 0 && 2 * spaced >= others.length - written.length;
}

interface Surroundings {
  /** A block like the parent that was there before. */
  readonly model?: Block | undefined;
  /** Whether the parent's siblings have an empty paragraph between them. */
  readonly isSpaced?: boolean;
  /** The block after which the children go, if that is not the parent. */
  readonly after?: Block | undefined;
}

/** Writes what lies under a block that is flushed. */
export function writeUnder(tx: Transaction, parent: Block, children: readonly NewBlock[], around: Surroundings): void {
  const { document } = tx;
  const { model, isSpaced, after = parent } = around;
  const made = tx.newBlockIds.length;
  const writer = new Writer(tx, new Ranks(tx, parent), model && titleBelow(document, model));
  const clause = outlineOf(document).startingAt(parent.index);
  writer.write(children, writer.ranks.own, !clause ? "" : /^\d/.test(clause.number) ? clause.number : clause.key);
  const next = document.blocks[after.index + 1];
  const isCrowded = (other: Block | undefined): boolean =>
    isSpaced === true && other !== undefined && other.story === parent.story && !isSpacer(document, other);
  const touchesTable = writer.endsInTable && next?.flow === after.flow && !isSpacer(document, next);
  if (touchesTable || (isCrowded(next) && !tx.newBlockIds.includes(next?.id ?? ""))) writer.addSpacer();
  if (writer.elements.length > 0) insertBlocks(tx, { beside: after, side: "after" }, writer.elements);
  // The receipt lists new blocks in the order in which they stand.
  const ids = tx.newBlockIds.splice(made);
  tx.newBlockIds.splice(tx.newBlockIds.lastIndexOf(after.last.id) + 1 || made, 0, ...ids);
  if (isCrowded(document.blocks[parent.index - 1]))
    insertBlocks(tx, { beside: parent, side: "before" }, [writer.spacer()]);
}

class Writer {
  readonly elements: Element[] = [];

  constructor(
    private readonly tx: Transaction,
    readonly ranks: Ranks,
    /** The model for a title that comes first. */
    private readonly title: Block | undefined,
  ) {}

  write(blocks: readonly NewBlock[], parent: Rank, parentNumber: string): void {
    const { ranks } = this;
    let list: { rank: Rank; count: number } | undefined;
    let [text, bullets]: (Rank | undefined)[] = [];
    for (const [at, block] of blocks.entries()) {
      if (block.table) this.#addTable(block.table(ranks.near));
      else if (block.kind === "clause") {
        const isApart = block.restarts && blocks[at - 1]?.kind !== "clause";
        const rank = !list || isApart ? ranks.clausesUnder(parent, block.isItem, list !== undefined) : undefined;
        list = rank ? { rank, count: 1 } : list && { rank: list.rank, count: list.count + 1 };
        const { rank: own, count } = list as NonNullable<typeof list>;
        const { number = "", typed = "" } = own.label?.(count, parentNumber) ?? {};
        const shaped = headedLike(this.tx.document, own.model, block);
        const id = this.#add({ ...shaped, text: typed ? [{ text: typed }, ...shaped.text] : shaped.text }, own);
        if (parentNumber) promiseAddress(this.tx, id, "clause");
        this.write(shaped.children, own, number);
      } else if (block.kind === "bullet") {
        bullets ??= ranks.bulletsUnder(parent);
        this.#add(block, bullets);
        this.write(block.children, bullets, "");
      } else {
        text ??= ranks.textUnder(parent);
        if (block.kind === "title") this.#addTitle(block, text, at === 0 && parent.model);
        else this.#add(block, text);
        this.write(block.children, text, "");
      }
    }
  }

  /** Text would stand hard against a table's last line. */
  get endsInTable(): boolean {
    return this.elements.at(-1)?.name === "w:tbl";
  }

  spacer(): Element {
    const { document } = this.tx;
    const { near } = this.ranks;
    const isBetweenText = (block: Block): boolean => isSpacer(document, block) && block.flow === near.flow;
    const model = document.blocks.findLast((block) => block.index < near.index + 2 && isBetweenText(block));
    return this.tx.newParagraph([templateOf(this.tx, model).paragraph]);
  }

  addSpacer(): void {
    this.elements.push(this.spacer());
  }

  /** Returns the id of its first paragraph. */
  #add({ text, onWritten }: NewBlock, { template, model }: Rank): string {
    const { document } = this.tx;
    const like = model ?? template.model?.block;
    if (this.endsInTable || (like && !isBlank(like.text) && spacerAbove(document, like))) this.addSpacer();
    const paragraphs = newParagraphs(this.tx, text, template);
    const id = paraIdOf(paragraphs[0] as Element);
    onWritten?.(id);
    this.elements.push(...paragraphs);
    return id;
  }

  #addTitle(block: NewBlock, text: Rank, labelled: Block | false | undefined): void {
    const { tx } = this;
    const model = labelled
      ? labelled === this.ranks.near
        ? this.title
        : titleBelow(tx.document, labelled)
      : undefined;
    if (model) {
      this.#add(block, { template: templateOf(tx, model, true), model });
      return;
    }
    const paragraph = text.template.paragraph.clone();
    setProperty(paragraph, valued("w:keepNext"));
    const bold = block.text.map((stretch) => ({ ...stretch, bold: true }));
    this.#add({ ...block, text: bold }, { ...text, template: { ...text.template, paragraph } });
  }

  /** Word would join two tables that nothing stands between. */
  #addTable(table: Element): void {
    if (this.endsInTable) this.addSpacer();
    this.elements.push(table);
  }
}
