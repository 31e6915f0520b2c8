import type { WrittenRecords } from "../../model/caches.js";
import { type Document, resumed } from "../../model/document.js";
import { Block } from "../../model/records.js";
import { LONGEST_TITLE, titleKindOf } from "../../model/titles.js";
import { divisionLabelOf, introduces, isBlank, isCaption, typedLabelOf } from "../../text/cues.js";
import { Groups, grouped } from "../../text/grouped.js";
import { titleCase } from "../../text/letter-case.js";
import { isUnspaced, NUMBER_SIGN } from "../../text/outline-words.js";
import { namesDocument } from "../../text/own-names.js";
import { NOT_ABBREVIATED } from "../../text/sentences.js";
import type { Clause } from "./clause.js";
import { type ClauseLabel, readClauseLabels, withHeadingsRanked } from "./clause-labels.js";
import { type ClauseTree, clauseTreeOf, seriesHeadingOf } from "./clause-tree.js";
import { withoutFrontMatter } from "./front-matter.js";
import {
  cellOf,
  currentParagraphsOf,
  filledBefore,
  indexFinderOf,
  isOnlyObject,
  mappedIndexes,
  type OutlineParagraph,
  type OutlineText,
} from "./outline-paragraphs.js";
import { patchedTree } from "./patched-tree.js";

const NAME = /^\p{L}[^,.;:\n\t]{2,60}$/u;
const LAST_STOP = new RegExp(`${NOT_ABBREVIATED}[.:]$`, "u");
const TITLE_END = new RegExp(String.raw`${NOT_ABBREVIATED}\.(?:\s|$)|\n`, "u");
const LONGEST_PREAMBLE = 40;

/** The clauses and schedules of one view of a document. Titles are read when asked for, as wording may change. */
export class Outline {
  readonly clauses: readonly Clause[];
  /** The paragraphs that are each one whole entry of a table of contents. */
  readonly contents: ReadonlySet<number>;
  /** Those, and every other paragraph of a contents list. */
  readonly contentsLists: ReadonlySet<number>;
  readonly #filingLabels: ReadonlySet<number>;
  readonly scopes: readonly Clause[];
  readonly #tree: ClauseTree;
  readonly #byKey: Groups<Clause>;
  readonly #runInItems: Map<string, Clause[]>;
  readonly #divisions: Map<string, Clause[]>;

  constructor(
    readonly paragraphs: readonly OutlineParagraph[],
    readonly isTitle: OutlineText["isTitle"],
    /** The index of a paragraph, or -1 if this view has none. */
    readonly indexOf: (id: string) => number = mappedIndexes(paragraphs),
    /** An earlier outline of the document, and the paragraphs here that have been written since. */
    former?: { readonly outline: Outline; readonly written: readonly number[] },
  ) {
    const { labels, listed, contents, contentsLists, filingLabels } = withoutFrontMatter(
      paragraphs,
      readClauseLabels(paragraphs),
    );
    const text = { paragraphs, isTitle, labels: withHeadingsRanked(labels), listed };
    this.#tree = (former && patchedTree(former.outline.#tree, text, former.written)) ?? clauseTreeOf(text);
    const { clauses } = this.#tree;
    this.clauses = clauses;
    this.contents = contents;
    this.contentsLists = contentsLists;
    this.#filingLabels = filingLabels;
    this.scopes = this.clauses.filter(({ isScope }) => isScope);
    this.#divisions = grouped(this.scopes, ({ word, key }) => (word ? `${word} ${key}` : ""));
    this.#byKey = new Groups(this.clauses, ({ isScope, key }) => (isScope ? "" : key));
    // `4.2(a)(i)` is also cited as `(i)` from within 4.2.
    this.#runInItems = grouped(
      clauses.filter(({ runInItem }) => runInItem),
      ({ parent, label }) => `${parent?.key}.${label.parts[0]}`,
    );
  }

  /** Whether a paragraph only lists clauses, or is the label under which the agreement was filed. */
  isFrontMatter(index: number): boolean {
    return this.contentsLists.has(index) || this.#filingLabels.has(index);
  }

  /** The innermost clause that a paragraph belongs to. */
  ownerOf(index: number): Clause | undefined {
    const order = this.#tree.owners[index] ?? -1;
    return order < 0 ? undefined : this.clauses[order];
  }

  /** The clause that starts at a paragraph. */
  startingAt(index: number): Clause | undefined {
    const owner = this.ownerOf(index);
    return owner?.index === index ? owner : undefined;
  }

  /** The first paragraph that goes when a clause goes: its own, or the caption above it. */
  startOf({ index, kind }: Clause): number {
    const above = filledBefore(this.paragraphs, index);
    return kind === "numbered" && isCaption(this.paragraphs[above]?.record.text ?? "") ? above : index;
  }

  /** The clauses with this number, in every scope. */
  numbered(key: string): readonly Clause[] {
    const [own, runIn] = [this.#byKey.get(key), this.#runInItems.get(key)];
    return runIn ? [...own, ...runIn] : own;
  }

  /** The divisions with this word and number, in every scope. */
  divisions(word: string | undefined, key: string): readonly Clause[] {
    return this.#divisions.get(`${word} ${key}`) ?? [];
  }

  /** The full label, which names this clause and no other where the numbering allows. */
  labelOf(clause: Clause): string {
    const { scope, parent } = clause;
    if (clause.kind === "series" && parent && !parent.isScope) return this.labelOf(parent);
    if (clause.isScope) return parent ? `${this.labelOf(parent)}, ${this.nameOf(clause)}` : this.nameOf(clause);
    const number = citedNumber(clause);
    const repeats = ({ key }: Clause): boolean =>
      this.scopes.length > 0 && this.numbered(key)[0]?.scope !== this.numbered(key).at(-1)?.scope;
    // Clauses often run on through the parts of a contract.
    let named = scope;
    while (named?.isPart && !repeats(clause) && !this.#startsAgain(named)) named = named.scope;
    if (!named) return repeats(clause) && number === clause.number ? `Clause ${number}` : number;
    return `${this.labelOf(named)}, ${named.kind === "series" ? "clause" : "paragraph"} ${number}`;
  }

  /** `Schedule 2` for a division. A series goes by the heading above it. */
  nameOf(scope: Clause): string {
    const { word = "Part", number, qualifier = "" } = scope.label.written;
    if (scope.kind === "division") {
      if (isUnspaced(word)) return scope.isPart ? withWord(scope.label) : word + number;
      return `${titleCase(/^part /i.test(qualifier) ? word : `${qualifier} ${word}`)} ${number}`.trim();
    }
    const title = seriesHeadingOf(this.paragraphs, scope)?.record.text.trim() ?? "";
    return NAME.test(title) ? title : (this.#documentTitleAbove(scope) ?? `List ${scope.count}`);
  }

  /** A second agreement has its parties and recitals between its title and its clauses. */
  #documentTitleAbove({ label, parent }: Clause): string | undefined {
    if (parent || this.clauses[0]?.label === label) return undefined;
    for (let index = label.index - 1; index >= Math.max(0, label.index - LONGEST_PREAMBLE); index--) {
      if (this.startingAt(index)?.kind === "numbered") break;
      const text = (this.paragraphs[index] as OutlineParagraph).record.text.trim();
      if (NAME.test(text) && namesDocument(text) && this.isTitle(index)) return text;
    }
    return undefined;
  }

  #startsAgain(part: Clause): boolean {
    const ones = this.numbered("1");
    return ones.length > 1 && ones.some((one) => one.scope === part);
  }

  /** A clause's heading, whether it has a paragraph to itself or runs into the text. Empty if it has none. */
  titleOf(clause: Clause): string {
    if (clause.kind === "series") return this.nameOf(clause);
    const caption = this.paragraphs[this.startOf(clause)]?.record.text.trim() ?? "";
    if (isCaption(caption)) return caption.slice(1, -1);
    const { runInHeading = "", text: whole } = clause.paragraph.record;
    const heading = runInHeading.slice(whole.length - this.textOf(clause).length).trim();
    if (/\p{L}/u.test(heading)) return heading.replace(LAST_STOP, "");
    const text = this.textOf(clause).trim();
    const standsAlone =
      text === "" && (clause.kind === "division" || clause.label.written.word || cellOf(clause.paragraph));
    const below = standsAlone ? this.paragraphs.slice(clause.index + 1, Math.min(clause.index + 3, clause.end)) : [];
    const source =
      below.find((paragraph) => !paragraph.number && !isBlank(paragraph.record.text))?.record.text.trim() ?? text;
    const [title = ""] = source.slice(0, LONGEST_TITLE + 2).split(TITLE_END, 1);
    return title.length > LONGEST_TITLE || introduces(title) ? "" : title.trim().replace(/^\((.*)\)$/, "$1");
  }

  /** What a clause starts by saying, without its numbers, which a repair of references may have changed. */
  wordingOf(clause: Clause): string {
    return (this.textOf(clause).trim() || this.titleOf(clause)).replace(/\d[\d.]*/g, "#");
  }

  /** The text of a clause's first paragraph, after any typed label. */
  textOf({ paragraph, kind, isTyped }: Clause): string {
    const { text } = paragraph.record;
    if (paragraph.number?.lead) return text.slice(paragraph.number.lead.length);
    return isTyped
      ? text.slice(((kind === "division" && divisionLabelOf(text)) || typedLabelOf(text))?.textStart)
      : text;
  }
}

/** A clause's whole number. Where the word follows the number, as in `第六条(2)`, it is a part of it. */
function citedNumber(clause: Clause): string {
  const { lead, number, label } = clause;
  if (lead) return citedNumber(lead) + number.slice(lead.number.length);
  return isUnspaced(label.word) ? withWord(label) : number;
}

function withWord({ written: { word = "", number } }: ClauseLabel): string {
  return `${NUMBER_SIGN}${number}${number.includes(word) ? "" : word}`;
}

const BOTH = "both";

/** What each paragraph has answered when asked whether it is a title. That depends on its formatting too. */
const titleAnswers = new WeakMap<OutlineParagraph, boolean | typeof BOTH>();

function readsAsTitle(document: Document, paragraph: OutlineParagraph): boolean {
  const block = document.find(paragraph.record.id);
  const isTitle = block instanceof Block && titleKindOf(document, block) !== undefined;
  // An outline that a revert brings back may have had the other answer.
  titleAnswers.set(paragraph, (titleAnswers.get(paragraph) ?? isTitle) === isTitle ? isTitle : BOTH);
  return isTitle;
}

/** The indexes of the written paragraphs that may not answer all that they were asked as they did. */
function alteredAmong(document: Document, paragraphs: readonly OutlineParagraph[], written: WrittenRecords): number[] {
  return [...written].flatMap(([id, was]) => {
    const block = document.find(id);
    const paragraph = block instanceof Block ? paragraphs[block.index] : undefined;
    if (!paragraph) return [];
    const { paragraphs: records, index } = block as Block;
    const wasTitle = titleAnswers.get(paragraph);
    const isAsItWas =
      was !== undefined &&
      paragraph.answersAsFor(records.map((each) => (written.get(each.id) ?? each).text).join("")) &&
      isOnlyObject(was) === isOnlyObject(records.find((each) => each.id === id) ?? was) &&
      (wasTitle === undefined || wasTitle === readsAsTitle(document, paragraph));
    return isAsItWas ? [] : index;
  });
}

/** It outlasts a change that leaves its paragraphs, and every answer that they gave. */
export const outlineOf = resumed<Outline>(
  "body",
  (document, outline, ids) => {
    const { paragraphs } = currentParagraphsOf(document);
    const written = outline ? alteredAmong(document, paragraphs, ids) : [];
    if (outline?.paragraphs === paragraphs && written.length === 0) return outline;
    const isTitle = (index: number): boolean => readsAsTitle(document, paragraphs[index] as OutlineParagraph);
    return new Outline(paragraphs, isTitle, indexFinderOf(document, paragraphs), outline && { outline, written });
  },
  (outline, { before }, document) => {
    const written = new Map([...before].map(([id, { paragraph }]) => [id, paragraph]));
    return alteredAmong(document, outline.paragraphs, written).length === 0 ? outline : undefined;
  },
);
