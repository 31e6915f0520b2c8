// Tells references to this file from those to statutes and other documents.

import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import type { Document } from "../../model/document.js";
import { foundInBlocks } from "../../model/found-in-blocks.js";
import { languagesOf } from "../../model/languages.js";
import type { Block, Paragraph } from "../../model/records.js";
import { remembered } from "../../model/remembered.js";
import { stemOfCitation } from "../../text/citation-chains.js";
import { hasWord } from "../../text/citation-words.js";
import type { Citation } from "../../text/citations.js";
import { amendsWording } from "../../text/cues.js";
import { languageOfText } from "../../text/languages/detect.js";
import type { Language } from "../../text/languages/language.js";
import { LANGUAGES } from "../../text/languages/languages.js";
import { formsOf, isWordFor, singularOf } from "../../text/outline-words.js";
import { isPlainAgreement, namesDocument, ownNamesIn } from "../../text/own-names.js";
import { phraseKeyOf, plainWords } from "../../text/plain-words.js";
import type { Clause } from "../outline/clause.js";
import type { Outline } from "../outline/outline.js";
import type { OutlineParagraph } from "../outline/outline-paragraphs.js";
import type { Site } from "./reference.js";
import { BODY_WORDS, hasBody, SCHEDULE_WORDS } from "./resolve-citation.js";

/** How many blocks at the top of a file may hold its title. */
const TITLE_BLOCKS = 40;
/** The words, such as `Nr.`, that as often number something else than a clause. */
const NUMBER_WORDS = new Set([...formsOf(["numberSigns"]).map(singularOf), "item"]);
const LAW_WORDS = new Set(LANGUAGES.flatMap(({ references }) => references.lawWord ?? []).map(singularOf));

/** Whether a file goes by a name: in its title, a header or a footer. */
export function isTitled(document: Document, name: string): boolean {
  const { blocks, main } = document;
  const words = plainWords(name);
  return blocks.some(
    ({ text, index, flow }) =>
      (index < TITLE_BLOCKS || (flow.part !== main && !flow.noteId)) &&
      text.length < name.length + 40 &&
      plainWords(text).includes(words),
  );
}

/** The same for each case and number of a name. */
const stemOf = (name: string): string => phraseKeyOf(plainWords(name));

const namesIn = remembered(({ text }: Paragraph) => ownNamesIn(text));

const namingBlocksOf = foundInBlocks((_, block) => {
  const found = block.index < 0 ? [] : block.paragraphs.flatMap((paragraph) => namesIn(paragraph));
  return found.length > 0 ? [{ block, found }] : [];
});

const isAmending = remembered(({ text }: OutlineParagraph["record"]) => amendsWording(text));

/** How a file cites itself and others. */
export class CitationConventions {
  /** The words that a schedule keeps for the clauses of its contract. */
  readonly #foreignWords = new Set<string>();
  /** The words that it mostly uses with the name of another document, and never with `this`. */
  readonly #mostlyForeignWords = new Set<string>();
  /** The words and numbers that it cites with the name of a law or another document. */
  readonly #sourced = new Map<string, Citation>();
  /** Whether the file is one schedule of a contract whose clauses are elsewhere. */
  readonly #isSchedule: boolean;
  /** The words that head its clauses. */
  readonly #heads: ReadonlySet<string>;
  /** Whether it has another word for its own clauses than the one for the articles of a law. */
  readonly #keepsLawWord: boolean;
  readonly #languages: readonly Language[];
  #names: OwnNames | undefined;

  constructor(
    private readonly document: Document,
    private readonly outline: Outline,
    sites: readonly Site[],
  ) {
    this.#languages = languagesOf(document).known;
    const own = new Set<string>();
    /** The words with which it cites whole clauses and names no source. */
    const unsourced = new Set<string>();
    /** How many more times each word has a source than not. */
    const sourced = new Map<string, number>();
    for (const { citation, bookmark } of sites) {
      if (!citation || citation.isDivision || citation.within || citation.isCounted) continue;
      if (citation.source) this.#sourced.set(stemOfCitation(citation), citation);
      else if (!citation.likelySource && !citation.number.includes(".")) unsourced.add(citation.word);
      if (citation.isOwn || citation.isHere || bookmark) own.add(citation.word);
      else sourced.set(citation.word, (sourced.get(citation.word) ?? 0) + (citation.source ? 1 : -1));
    }
    // A file that heads its own clauses with a word cites them with it too.
    const worded = outline.clauses.filter(({ label }) => label.word !== undefined);
    const labelled = new Set(worded.flatMap(({ label }) => label.written.word ?? []));
    const heads = new Set([...labelled].map(singularOf));
    this.#heads = heads;
    for (const [word, count] of sourced)
      if (count > 0 && own.size > 0 && !own.has(word) && !heads.has(word)) this.#mostlyForeignWords.add(word);
    const topWords = worded.flatMap(({ label }) => (label.parts.length === 1 && label.word) || []);
    this.#keepsLawWord =
      ![...LAW_WORDS].some((word) => heads.has(word) || own.has(word)) &&
      [...new Set([...topWords, ...unsourced])].some(
        (word) =>
          !LAW_WORDS.has(word) && isWordFor("clauses", word) && (heads.has(word) || !isWordFor("subclauses", word)),
      );
    this.#isSchedule = outline.scopes.length > 0 && !hasBody(outline);
    if (this.#isSchedule && sites.some(({ citation }) => citation && SCHEDULE_WORDS.has(citation.word)))
      for (const word of BODY_WORDS) if (!own.has(word) && !heads.has(word)) this.#foreignWords.add(word);
  }

  /** Whether it is about something else, whatever this file holds. */
  isForeign({ source, isStatute, isOwn, isHere, word }: Citation, block: Block): boolean {
    if (isStatute) return true;
    return source ? !this.#mayBeOwnName(source, block) : !isOwn && !isHere && this.#foreignWords.has(word);
  }

  /** Whether, as this file has no such clause, it is likelier to be about something else than to be wrong. */
  mayBeForeign(citation: Citation, block: Block): boolean {
    const { source, likelySource, qualifier, isDivision, word, number, isOwn, isHere } = citation;
    if (isOwn || (isHere && !source)) return false;
    if ((source && !this.#isOwnName(source, block)) || qualifier) return true;
    if (likelySource && !this.#isOwnName(likelySource, block)) return true;
    if (this.#mostlyForeignWords.has(word) || this.#mayBeAmended(citation, block)) return true;
    if (isDivision) return isWordFor("parts", word) || (this.#isSchedule && word === "schedule");
    if (word === "§" && !this.#heads.has(word)) return true;
    const twin = number.includes(".") ? undefined : this.#sourced.get(stemOfCitation(citation));
    return Number.parseInt(number, 10) >= 100 || (twin !== undefined && this.isForeign(twin, block));
  }

  /** Whether it counts within the clause that it stands in, as `Abs. 2` and `第2項` do. */
  isRelative({ word, number, isCounted }: Citation): boolean {
    const isAmong = (kind: "clauses" | "subclauses"): boolean =>
      this.#speakersOf(word).some((each) => hasWord(each, word, kind));
    if ((SCHEDULE_WORDS.has(word) && !isCounted) || /\d[.．]\d/.test(number)) return false;
    return this.#speakersOf(word).length > 0
      ? isAmong("subclauses") && !isAmong("clauses")
      : !isWordFor("clauses", word) && isWordFor("subclauses", word);
  }

  /** Whether such a word also names a whole clause, as `punto 3` may. */
  mayNameWholeClause({ word }: Citation): boolean {
    return this.#speakersOf(word).some(({ references }) =>
      references.wholeClauseWords?.split(" ").some((each) => singularOf(each) === word),
    );
  }

  /** Whether its word is only another language's for a clause, as in `14 basis points 7.0`. */
  isOtherLanguage({ word, within }: Citation, { text }: Block): boolean {
    if (within || this.#heads.has(word) || this.#speakersOf(word).length > 0) return false;
    const language = languageOfText(text);
    if (typeof language === "object") return !hasWord(language, word);
    return !isWordFor("clauses", word) && !isWordFor("attachments", word);
  }

  /** Whether it is a reference only if there is such a clause, as its word or number has other uses. */
  isTentative(citation: Citation, block: Block): boolean {
    const { word, number, isDivision } = citation;
    if (number.startsWith("(") || (!isDivision && /^\p{L}$/u.test(number) && !/[IVX\p{sc=Han}]/u.test(number)))
      return true;
    return NUMBER_WORDS.has(word) || this.#speakersOf(word).length === 0 || !this.#isUnderstood(block);
  }

  /** Why a reference that fits this file may still be about something else. */
  doubtOf(citation: Citation, block: Block): string | undefined {
    const { source, likelySource, word, within, number, isHere } = citation;
    if (!this.#isUnderstood(block))
      return "Its sentence is in a language that Morph does not read, and may name a law.";
    if (citation.isCounted) return "Its ordinal may count clauses or paragraphs, whatever their numbers.";
    if (NUMBER_WORDS.has(word) && !within && !number.includes(".")) return "Its number may not be that of a clause.";
    if (this.#mostlyForeignWords.has(word) && !isHere) return `This file mostly cites other documents as "${word}".`;
    const name = likelySource ?? source;
    if (name && !this.#isOwnName(name, block)) return `It may be a reference to "${name}" rather than to this file.`;
    if (this.#keepsLawWord && LAW_WORDS.has(word) && !name)
      return "This file has another word for its own clauses, so it may cite a law.";
    return this.#mayBeAmended(citation, block)
      ? "It stands in wording that amends a document, and may be a reference to that one."
      : undefined;
  }

  /** An amendment cites the clauses that it changes without naming their document each time, and quotes their words. */
  #mayBeAmended({ ownName, isDivision }: Citation, block: Block): boolean {
    if (isDivision || (ownName && !isPlainAgreement(ownName))) return false;
    const { outline } = this;
    const amendsAt = (index: number): boolean => isAmending((outline.paragraphs[index] as OutlineParagraph).record);
    if (block.paragraphs.some((paragraph) => isAmending(paragraph))) return true;
    for (let outer = outline.ownerOf(block.index); outer && !outer.isScope; outer = outer.parent) {
      const { index } = outer;
      const leads = [index, index + 1, index + 2].filter((at) => at < block.index && outline.ownerOf(at) === outer);
      if (leads.some(amendsAt)) return true;
    }
    return false;
  }

  /** Whether the name that it gives, as in `of this Note`, is that of the attachment that it stands in. */
  namesOwnAttachment({ ownName, source }: Citation, block: Block): boolean {
    const name = ownName ?? source;
    const attachment = name && this.#attachmentAt(block);
    if (!name || !attachment || isPlainAgreement(name)) return false;
    const { ofBody, ofAttachments } = this.#ownNames;
    return !ofBody.has(stemOf(name)) && ofAttachments.get(attachment)?.has(stemOf(name)) === true;
  }

  #speakersOf(word: string): Language[] {
    return this.#languages.filter((language) => hasWord(language, word));
  }

  #isUnderstood({ text }: Block): boolean {
    return !languagesOf(this.document).hasUnknown || typeof languageOfText(text) === "object";
  }

  #attachmentAt({ index, story }: Block): Clause | undefined {
    return story === Story.BODY && !this.#isSchedule ? this.outline.ownerOf(index)?.attachment : undefined;
  }

  #mayBeOwnName(name: string, block: Block): boolean {
    const words = name.split(" ");
    if (isPlainAgreement(name)) return true;
    return this.#isOwnName(name, block) || (words.length > 2 && this.#isOwnName(words.slice(-2).join(" "), block));
  }

  #isOwnName(name: string, block: Block): boolean {
    const { ofBody, ofAttachments, isAgreement } = this.#ownNames;
    const attachment = this.#attachmentAt(block);
    const stem = stemOf(name);
    return (
      ofBody.has(stem) ||
      (isAgreement && isPlainAgreement(name)) ||
      (attachment && ofAttachments.get(attachment)?.has(stem)) === true
    );
  }

  get #ownNames(): OwnNames {
    this.#names ??= this.#readOwnNames();
    return this.#names;
  }

  #readOwnNames(): OwnNames {
    const names: string[] = [];
    const ofAttachments = new Map<Clause, Set<string>>();
    for (const { block, found } of namingBlocksOf(this.document)) {
      const attachment = this.#attachmentAt(block);
      if (!attachment) names.push(...found);
      else ofAttachments.set(attachment, new Set([...(ofAttachments.get(attachment) ?? []), ...found.map(stemOf)]));
    }
    const distinct = [...new Set(names)];
    const documents = distinct.filter((name) => namesDocument(name) && !isWordFor("attachments", name));
    const title = this.document.blocks.slice(0, 3).find(({ text }) => text.trim() !== "")?.text ?? "";
    const isAgreement =
      documents.length > 0
        ? documents.some((name) => isPlainAgreement(name.split(" ").at(-1) as string))
        : !this.document.blocks.slice(0, TITLE_BLOCKS).some(({ text }) => amendsWording(text));
    return { ofBody: new Set([...distinct, title.slice(0, 100)].map(stemOf)), ofAttachments, isAgreement };
  }
}

/** What a file calls itself, as in `these Standard Terms`, and what each of its attachments does. */
interface OwnNames {
  readonly ofBody: ReadonlySet<string>;
  readonly ofAttachments: ReadonlyMap<Clause, ReadonlySet<string>>;
  /** Whether `the Agreement` is this file. In one that calls itself only `this Amendment`, it is not. */
  readonly isAgreement: boolean;
}
