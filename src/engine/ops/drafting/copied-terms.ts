// How the terms of a copied clause stand in this contract, and the definitions that can be brought with it.

import { Position, Side } from "../../../../gen/morph/v1/addresses_pb.js";
import { DefinitionKind } from "../../../../gen/morph/v1/terms_pb.js";
import { insertRow } from "../../edit/steps/new-rows.js";
import { type NewText, plainOf, sliceOf } from "../../edit/steps/new-text.js";
import type { FeatureState } from "../../edit/transaction/feature-state.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { clauseStartingAt } from "../../index/outline/clauses.js";
import { meaningOf } from "../../index/terms/meaning.js";
import { newTermPlace } from "../../index/terms/new-term-place.js";
import { type Definition, definitionsIn } from "../../index/terms/term-definitions.js";
import { usesOf } from "../../index/terms/uses.js";
import { type Document, derived } from "../../model/document.js";
import { languagesOf } from "../../model/languages.js";
import type { Block, Row } from "../../model/records.js";
import { cached } from "../../text/cached.js";
import { grouped } from "../../text/grouped.js";
import { isWordFor, WORD_KINDS } from "../../text/outline-words.js";
import { PARAGRAPH_BREAK } from "../../text/paragraph-break.js";
import { plainWords } from "../../text/plain-words.js";
import { compareTerms } from "../../text/term-order.js";
import { givesMeaning, withoutMeans } from "../../text/term-words.js";
import { termsMissingFrom } from "../check/term-findings.js";
import { insertListItems, insertParagraphs } from "../edit/insert-paragraphs.js";
import { type NewBlock, newBlock } from "./new-block.js";
import { readBlocks } from "./source-blocks.js";
import type { SourceText } from "./source-text.js";
import { writeBlocks } from "./write-blocks.js";

export interface CopiedTerms {
  readonly undefinedTerms: string[];
  readonly definedOtherwise: string[];
  /** In alphabetical order. */
  readonly definitions: NewDefinition[];
}

export interface NewDefinition {
  readonly term: string;
  /** As a paragraph that opens with the term. */
  readonly entry: NewBlock;
  /** Where the meaning starts in that paragraph. */
  readonly meaningStart: number;
}

/** For each source, the terms that it uses and does not define. */
const missingTerms: FeatureState<Map<Document, string[]>> = { initial: () => new Map() };

/** `text` has read the clause. With `withDefinitions` it reads on, through the terms that the definitions use in turn. */
export function readTerms(text: SourceText, copied: ReadonlySet<string>, withDefinitions: boolean): CopiedTerms {
  const { source, tx } = text;
  const [theirs, ours] = [source, tx.document].map((document) =>
    grouped(definitionsIn(document), ({ term }) => term),
  ) as [Map<string, Definition[]>, Map<string, Definition[]>];
  const found: CopiedTerms = { undefinedTerms: [], definedOtherwise: [], definitions: [] };
  const languages = languagesOf(source).known;
  const definedHere = (term: string): Definition[] | undefined =>
    ours.get(term) ?? definitionsOfForm(tx.document, ours, (text.read[0] as Block).readingAs(term));
  const seen = new Set<string>();
  const brought = new Set<Block>();
  for (let from = 0; from < text.read.length; ) {
    const blocks = text.read.slice(from);
    from = text.read.length;
    for (const [term, uses] of usesOf([...theirs.keys()], blocks, languages)) {
      if (uses.length === 0 || seen.has(term)) continue;
      seen.add(term);
      const own = theirs.get(term) as Definition[];
      const here = definedHere(term);
      const entry = entryAmong(own);
      if (here) {
        const wordings = new Set(here.map((each) => wordingOf(tx.document, each)));
        if (!own.some((each) => wordings.has(wordingOf(source, each)))) found.definedOtherwise.push(term);
      } else if (own.some(({ block }) => copied.has(block.id) || brought.has(block))) continue;
      else if (!withDefinitions || !entry) found.undefinedTerms.push(term);
      else {
        const blocks = meaningOf(source, entry).blocks;
        for (const block of blocks) brought.add(block);
        found.definitions.push(readDefinition(text, entry, blocks));
      }
    }
  }
  // A source often has its definitions in another file.
  const missing = cached(tx.get(missingTerms), source, () => termsMissingFrom(source).map(({ term }) => term));
  for (const [term, uses] of usesOf([...theirs.keys(), ...missing], text.read, languages))
    if (uses.length > 0 && !theirs.has(term) && !definedHere(term)) found.undefinedTerms.push(term);
  const undefinedTerms = found.undefinedTerms.filter((term) => !WORD_KINDS.some((kind) => isWordFor(kind, term)));
  found.definitions.sort((a, b) => compareTerms(a.term, b.term));
  return { ...found, undefinedTerms };
}

/** The definition to bring. One that only points at a sentence of the source would lead nowhere here. */
function entryAmong(definitions: readonly Definition[]): Definition | undefined {
  const worded = definitions.filter(({ kind }) => kind !== DefinitionKind.POINTER);
  return (worded.length > 0 ? worded : definitions).find(({ isEntry }) => isEntry);
}

/** The definitions of a term that this contract has in the singular or the plural. */
function definitionsOfForm(
  document: Document,
  ours: Map<string, Definition[]>,
  named: Block,
): Definition[] | undefined {
  const words = named.text.split(" ").length;
  const alike = [...ours.keys()].filter((term) => term[0] === named.text[0] && term.split(" ").length === words);
  const [term] = [...usesOf(alike, [named], languagesOf(document).known)].find(([, uses]) => uses.length > 0) ?? [];
  return term ? ours.get(term) : undefined;
}

const knownWordings = derived("wording", () => new Map<string, string>());

/** Equal for two definitions that say the same, however they are set out. One paragraph may define hundreds of terms. */
function wordingOf(document: Document, definition: Definition): string {
  const [, ...rest] = meaningOf(document, definition).blocks;
  const { block, isEntry, end } = definition;
  const start = isEntry ? end : 0;
  return cached(knownWordings(document), `${block.id} ${start} ${rest.length}`, () => {
    const words = [block.text.slice(start), ...rest.map(({ text }) => text)].join(" ");
    return plainWords(withoutMeans(words.replace(/^[^\p{L}\d(]+/u, "")));
  });
}

function readDefinition(text: SourceText, { term, kind }: Definition, blocks: readonly Block[]): NewDefinition {
  const [first = newBlock("text", []), ...rest] = readBlocks(text, blocks, () => undefined);
  const whole = (block: NewBlock): NewText =>
    block.heading ? [...block.heading, { text: ". " }, ...block.text] : block.text;
  const children = [...first.children, ...rest];
  let content = whole(first);
  const named = plainOf(content);
  const meaning = kind === DefinitionKind.TABLE && children[0]?.kind === "text" ? children.shift() : undefined;
  if (kind === DefinitionKind.TABLE) {
    const joint = givesMeaning(plainOf(meaning?.text ?? [])) || named.endsWith(":") ? " " : ": ";
    content = [...content, { text: joint }, ...(meaning?.text ?? [])];
  }
  const plain = plainOf(content);
  const end = kind === DefinitionKind.TABLE ? named.length : Math.max(0, plain.indexOf(term)) + term.length;
  const meaningStart = end + (/^[\p{Pf}\p{Pi}"'」:\s]*/u.exec(plain.slice(end))?.[0].length ?? 0);
  return { term, meaningStart, entry: { ...newBlock("text", content), children } };
}

/** Adds each to the contract's list of definitions. Returns false if there is no such list. */
export function writeDefinitions(tx: Transaction, definitions: readonly NewDefinition[]): boolean {
  const { document } = tx;
  for (const { term, entry, meaningStart } of definitions) {
    const { place } = newTermPlace(document, term);
    if (!place) return false;
    const { likeBlockId = "", anchorId = "", position } = place;
    if (place.isRow) {
      const plain = plainOf(entry.text);
      const name = sliceOf(entry.text, 0, plain.slice(0, meaningStart).replace(/[:\s]+$/, "").length);
      const meaning = [...sliceOf(entry.text, meaningStart, plain.length), ...linesOf(entry.children)];
      const side = position === Position.BEFORE ? Side.BEFORE : Side.AFTER;
      insertRow(tx, document.find(anchorId) as Row, side, [name, meaning]);
      continue;
    }
    const isNumbered = clauseStartingAt(document, document.find(likeBlockId) as Block) !== undefined;
    // One clause that happens to define a term is no list.
    if (isNumbered && definitionsIn(document).filter(({ isEntry }) => isEntry).length < 2) return false;
    const like = document.find(likeBlockId) as Block;
    writeBlocks(tx, [endedLike(entry, like, position)], like, (content) =>
      isNumbered
        ? insertListItems(tx, { blockId: likeBlockId, position, content })
        : insertParagraphs(tx, { blockId: anchorId, position, likeBlockId, content }),
    );
  }
  return true;
}

/** A list ends its entries with full stops or with semicolons, and its last with a full stop. */
function endedLike(entry: NewBlock, like: Block, position: Position | undefined): NewBlock {
  const plain = plainOf(entry.text);
  const own = /(?:;(?: \p{Ll}{1,3})?|\.)$/u.exec(plain.slice(-6))?.[0];
  const usual = /(?:;(?= \p{Ll}{1,3}$|$)|\.$)/u.exec(like.text.trimEnd().slice(-6))?.[0];
  if (!own || !usual || entry.children.length > 0) return entry;
  const stop = position === Position.BEFORE ? usual : ".";
  return { ...entry, text: [...sliceOf(entry.text, 0, plain.length - own.length), { text: stop }] };
}

/** Blocks as further paragraphs of a cell, with typed letters for their clauses. */
function linesOf(blocks: readonly NewBlock[]): NewText {
  return blocks.flatMap(({ label, heading = [], text, children }) => [
    { text: PARAGRAPH_BREAK + (label ? `${label} ` : "") },
    ...heading,
    ...(heading.length > 0 && text.length > 0 ? [{ text: ". " }] : []),
    ...text,
    ...linesOf(children),
  ]);
}
