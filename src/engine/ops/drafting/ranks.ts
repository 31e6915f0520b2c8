// How a contract numbers and sets what lies under a clause. A new sub-clause is modelled on the nearest of its rank.

import { INDENT, indentsOf, setIndents } from "../../edit/steps/indents.js";
import { defineList, setNumbering, startAgain } from "../../edit/steps/lists.js";
import {
  itemTemplateOf,
  nearestBlock,
  type ParagraphTemplate,
  templateOf,
} from "../../edit/steps/paragraph-templates.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import type { Clause } from "../../index/outline/clause.js";
import { type Outline, outlineOf } from "../../index/outline/outline.js";
import { numbered, piecesOfNumber } from "../../index/outline/typed-numbers.js";
import { languageOf } from "../../model/languages.js";
import type { Block } from "../../model/records.js";
import { leadAndGapOf } from "../../text/cues.js";
import { formatCount } from "../../text/number-formats.js";
import type { ListLevel } from "../../wml/numbering/counter.js";
import { plainTextTemplate, withoutNumber } from "./plain-text.js";

interface RankList {
  readonly numId: string;
  readonly level: number;
  readonly isBullet: boolean;
  /** The model's level, or one above it. A list that has no model has none. */
  readonly definition: ListLevel | undefined;
}

/** A kind of paragraph that new content can be, or stand under. */
export interface Rank {
  readonly template: ParagraphTemplate;
  /** A block of this rank, if the contract has one. */
  readonly model?: Block | undefined;
  /** A clause of this rank. Its cousins' sub-clauses are the models for what lies under it. */
  readonly like?: Clause | undefined;
  /** Its automatic list. `numId` is not the model's where a new list was started. */
  readonly list?: RankList | undefined;
  /** How many ranks above it, itself included, are items for which the contract had no model. */
  readonly invented?: number;
  /** The number of its `count`th member under a parent with that number, and what is typed before the text. */
  readonly label?: (count: number, parentNumber: string) => { number: string; typed: string };
}

const COUNTINGS = ["lowerLetter", "lowerRoman", "upperLetter", "decimal"];

/** The ranks around one block that has just been written. They must not outlive the next flush. */
export class Ranks {
  readonly #outline: Outline;
  readonly #models = new Map<string, Clause | undefined>();

  constructor(
    private readonly tx: Transaction,
    readonly near: Block,
  ) {
    this.#outline = outlineOf(tx.document);
  }

  /** The rank of the block itself. */
  get own(): Rank {
    const like = this.#outline.startingAt(this.near.index);
    return { template: templateOf(this.tx, this.near), model: this.near, like, list: this.#listOf(this.near) };
  }

  /** The rank of a new list of clauses under a parent. It counts from 1. */
  clausesUnder(parent: Rank, isItem: boolean | undefined, isLaterList = false): Rank | undefined {
    const model = this.#modelUnder(parent, isItem);
    if (isLaterList && model && isCompound(model)) return undefined;
    const next = model || isLaterList ? undefined : this.#nextLevel(parent, parent.list?.isBullet ?? false);
    return model ? this.#like(model, parent, isLaterList) : (next ?? this.#invent(parent, isItem));
  }

  bulletsUnder(parent: Rank): Rank {
    const { tx, near } = this;
    const next = parent.list?.isBullet ? this.#nextLevel(parent, true) : undefined;
    if (next) return next;
    const isBullet = (block: Block): boolean => !block.cell && this.#listOf(block)?.isBullet === true;
    const model = parent.list?.isBullet ? undefined : nearestBlock(tx.document, near, -1, isBullet);
    if (!model) return this.#newList(parent, true, 0);
    const template = templateOf(tx, model);
    const { left, hanging } = indentsOf(tx.document, template.paragraph);
    const least = this.#indentUnder(parent);
    if (left - hanging < least) setIndents(tx.document, template.paragraph, least + hanging, hanging);
    return { template, model, list: this.#listOf(model) };
  }

  /** The rank of paragraphs without a number under a parent. */
  textUnder(parent: Rank): Rank {
    const { tx, near } = this;
    const { like } = parent;
    if (!like && !parent.list && !parent.label && parent.model === near && this.#isProse(near)) return parent;
    const model =
      like &&
      nearestBlock(tx.document, near, -1, (block) => {
        const owner = this.#outline.ownerOf(block.index);
        return owner !== undefined && owner.index < block.index && isSameRank(owner, like) && this.#isProse(block);
      });
    if (model && !this.#listOf(model)) return { template: templateOf(tx, model), model };
    const template = plainTextTemplate(tx, near);
    const { left, hanging } = indentsOf(tx.document, parent.template.paragraph);
    const isFlush = like?.isScope || (!parent.list && !parent.label && !like);
    setIndents(tx.document, template.paragraph, isFlush ? 0 : left, isFlush ? 0 : Math.min(hanging, 0));
    return { template };
  }

  #isProse(block: Block): boolean {
    return block.flow === this.near.flow && /\p{Ll}.{30,}[.:;,。]\W*$|\p{Lo}{20}/su.test(block.text.slice(-200));
  }

  #listOf({ head }: Block): RankList | undefined {
    const definition = this.tx.document.numbering.levelOf(head);
    return (
      definition && { numId: definition.numId, level: definition.level, isBullet: definition.isBullet, definition }
    );
  }

  #blockOf({ index }: Clause): Block {
    return this.tx.document.blocks[index] as Block;
  }

  /** The nearest first sub-clause of a clause like the parent, and of the wanted kind if there is one. */
  #modelUnder({ like, list, invented }: Rank, isItem: boolean | undefined): Clause | undefined {
    if (!like && (list || invented)) return undefined;
    const key = `${like?.index} ${isItem}`;
    if (this.#models.has(key)) return this.#models.get(key);
    const definitionOf = (clause: Clause): string | undefined =>
      this.#listOf(this.#blockOf(clause))?.definition?.list.definitionId;
    const isCousin = (clause: Clause): boolean => {
      const { parent } = clause;
      if (clause.isScope || (this.#blockOf(clause).cell !== undefined) !== (this.near.cell !== undefined)) return false;
      if (!like) return clause.kind === "item" && parent?.kind !== "item";
      if (like.isScope && (isCompound(clause) || clause.label.word)) return false;
      return parent !== undefined && isSameRank(parent, like) && definitionOf(parent) === definitionOf(like);
    };
    const cousins = this.#outline.clauses.filter(isCousin);
    const items = cousins.filter(({ kind }) => kind === "item");
    const wantsItem = isItem ?? 2 * items.length > cousins.length;
    const cost = (clause: Clause): number =>
      Math.abs(clause.index - this.near.index) +
      ((clause.kind === "item") === wantsItem ? 0 : 2e6) +
      (like && !like.isScope && clause.scope !== like.scope ? 1e6 : 0);
    const model = cousins.reduce<Clause | undefined>((a, b) => (a && cost(a) <= cost(b) ? a : b), undefined);
    this.#models.set(key, model);
    return model;
  }

  #like(like: Clause, parent: Rank, isLaterList: boolean): Rank {
    const { tx } = this;
    const model = this.#blockOf(like);
    const template = templateOf(tx, model);
    const [own, above] = [this.#listOf(model), parent.list];
    const numberOf = (count: number, parentNumber: string): string =>
      (isCompound(like) ? parentNumber : "") +
      numbered({ model: like }, { count, suffix: "" }, languageOf(tx.document));
    const automatic = (list: RankList | undefined): Rank => ({
      ...{ template, model, like, list },
      label: (count, parentNumber) => ({ number: numberOf(count, parentNumber), typed: "" }),
    });
    if (template.numberField && !isLaterList) return automatic(undefined);
    const isOfParentsList = own?.definition?.list.definitionId === above?.definition?.list.definitionId;
    // The model's list may carry on from an item that runs within its parent's paragraph.
    const startsAtOne = isCompound(like) || (own?.definition?.definition.start ?? 1) === 1;
    if (own && above && isOfParentsList && own.level > above.level && !isLaterList && startsAtOne) {
      const isNewList = above.numId !== above.definition?.numId;
      return automatic(isNewList ? this.#moveTo(template, own, above.numId) : own);
    }
    if (own && !isCompound(like) && !like.isTyped)
      return automatic(this.#moveTo(template, own, startAgain(tx, own.definition as ListLevel)));
    const { written } = like.label;
    const { lead, gap } = like.isTyped
      ? leadAndGapOf(written, model.text)
      : { lead: written.word ? `${written.word} ` : "", gap: "\t" };
    return {
      ...{ template: like.isTyped ? template : withoutNumber(tx.document, template), model, like },
      label: (count, parentNumber) => {
        const own = numberOf(count, parentNumber);
        return { number: own, typed: lead + own + (/[\s、）]$/.test(gap || own) ? gap : `${gap} `) };
      },
    };
  }

  /** Puts a template into another list at the same level, where it keeps its indents. */
  #moveTo({ paragraph }: ParagraphTemplate, list: RankList, numId: string): RankList | undefined {
    const { left, hanging } = indentsOf(this.tx.document, paragraph);
    setNumbering(paragraph, numId, list.level);
    setIndents(this.tx.document, paragraph, left, hanging);
    return { ...list, numId };
  }

  /** The next level of the parent's list, if that shows a label. */
  #nextLevel({ list, template: above }: Rank, mayBeBullet: boolean): Rank | undefined {
    if (!list) return undefined;
    const level = list.level + 1;
    const { definition, numId } = list;
    const stated = definition?.list.levels[level];
    if (definition ? !stated?.template || (stated.format === "bullet" && !mayBeBullet) : level > 8) return undefined;
    const member = definition && this.#memberOf(definition.numId);
    const template = member ? itemTemplateOf(this.tx, member, level) : { ...above, paragraph: above.paragraph.clone() };
    const next = { ...list, level };
    if (numId !== definition?.numId) setNumbering(template.paragraph, numId, level);
    const [outer, own] = [above, template].map(({ paragraph }) => indentsOf(this.tx.document, paragraph).left);
    if ((own as number) < (outer as number) || !definition)
      setIndents(this.tx.document, template.paragraph, (outer as number) + INDENT, INDENT);
    return { template, list: next };
  }

  #memberOf(numId: string): Block | undefined {
    return nearestBlock(this.tx.document, this.near, -1, (block) => this.#listOf(block)?.numId === numId);
  }

  /** Where the contract has nothing of the kind: a new list or, under a typed number, typed letters. */
  #invent(parent: Rank, isItem: boolean | undefined): Rank {
    const isInClause = parent.like ? !parent.like.isScope : Boolean(parent.list ?? parent.label);
    const isTyped = isInClause && !parent.list;
    if (!isTyped) return this.#newList(parent, false, isInClause || isItem ? 1 : 0);
    const template = plainTextTemplate(this.tx, this.near);
    setIndents(this.tx.document, template.paragraph, this.#indentUnder(parent) + INDENT, INDENT);
    const own = parent.like?.kind === "item" ? COUNTINGS.indexOf(parent.like.counting ?? "") + 1 : 0;
    const invented = parent.invented ?? own;
    return {
      template,
      invented: invented + 1,
      label: (count) => {
        const number = `(${formatCount(count, COUNTINGS[invented % COUNTINGS.length] as string)})`;
        return { number, typed: `${number}\t` };
      },
    };
  }

  #newList(parent: Rank, isBulleted: boolean, level: number): Rank {
    const template = plainTextTemplate(this.tx, this.near);
    const numId = defineList(this.tx, isBulleted);
    setNumbering(template.paragraph, numId, level);
    const hanging = isBulleted ? INDENT / 2 : INDENT;
    setIndents(this.tx.document, template.paragraph, this.#indentUnder(parent) + hanging, hanging);
    return { template, list: { numId, level, isBullet: isBulleted, definition: undefined } };
  }

  /** Where the label of an entry under a parent starts. */
  #indentUnder({ like, template: { paragraph } }: Rank): number {
    if (like?.isScope) return 0;
    const { left, hanging } = indentsOf(this.tx.document, paragraph);
    return hanging > 0 ? left : left + INDENT / 2;
  }
}

/** Whether its label repeats its parent's number, as `4.2` does. */
const isCompound = ({ label }: Clause): boolean => piecesOfNumber(label.written.number).length > 1;

export function isSameRank(a: Clause, b: Clause): boolean {
  if (a.isScope || b.isScope) return a.kind === b.kind && a.isPart === b.isPart;
  return a.kind === b.kind && a.depth === b.depth && a.counting === b.counting && a.label.word === b.label.word;
}
