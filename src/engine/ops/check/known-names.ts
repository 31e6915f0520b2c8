// The capitalised phrases that a contract accounts for: its terms, and whatever it quotes, labels or is titled.

import { outlineOf } from "../../index/outline/outline.js";
import type { Document } from "../../model/document.js";
import type { Block } from "../../model/records.js";
import { cached } from "../../text/cached.js";
import { isBlank, typedLabelOf } from "../../text/cues.js";
import { startsWithCapital } from "../../text/letter-case.js";
import type { Span } from "../../text/patterns.js";
import { quotedNamesIn } from "../../text/quoted-names.js";
import { givesMeaning } from "../../text/term-words.js";
import type { Vocabulary } from "./vocabulary.js";

const WORD = /[\p{L}\d]+(?:['’][sS](?!\p{L}))?/gu;
/** The whole of a short line, or its words before a colon, a tab or a bracket. */
const LABEL = /^[\s[]*(\p{Lu}[^:\t\n([\].;]{1,70}?)\s*(?:([:\t])|[\n([\]]|\s[–—-]\s|$)/u;
/** As in `Affiliate of any Person means`. */
const SUBJECT = /^\p{Lu}[\p{L}-]+(?: \p{Lu}[\p{L}-]+){0,5}/u;
const STOP = /[.;:]\s/;
const LONGEST_NAME = 9;
const REACH = 70;

export class KnownNames {
  readonly #keys = new Set<string>();
  /** The keys of the first words of all names. */
  readonly #prefixes = new Set<string>();
  /** The keys of the first words of terms, and of their last. */
  readonly #starts = new Set<string>();
  readonly #ends = new Set<string>();
  readonly #stockKeys: ReadonlySet<string>;
  /** The last stems of names that are quoted, and are no terms. */
  readonly #classed = new Set<string>();
  readonly #words = new Set<string>();
  readonly #keysByName = new Map<string, string>();
  readonly #stems = new Map<string, string>();

  constructor(private readonly vocabulary: Vocabulary) {
    this.#stockKeys = new Set(vocabulary.stockNames.map((name) => this.keyOf(name)));
    for (const name of vocabulary.stockNames) if (name.includes(" ")) this.add(name);
  }

  stemOf(word: string): string {
    return cached(this.#stems, word, () => this.vocabulary.stemOf(word.replace(/['’][sS]$/, "")));
  }

  #stemsIn(text: string): string[] {
    return (text.match(WORD) ?? []).map((word) => this.stemOf(word));
  }

  /** The same for each spelling of a name. */
  keyOf(name: string): string {
    return cached(this.#keysByName, name, () => this.#stemsIn(name).join(""));
  }

  add(name: string): void {
    let key = "";
    for (const stem of this.#stemsIn(name.replace(/\(e?s\)/g, ""))) {
      if (key !== "") this.#prefixes.add(key);
      key += stem;
    }
    this.#keys.add(key);
  }

  addTerm(term: string): void {
    this.add(term);
    if (term.includes(" & ")) for (const join of this.vocabulary.joins) this.add(term.replace("&", join));
    const stems = this.#stemsIn(term);
    for (const [at, stem] of stems.entries()) {
      this.#words.add(stem);
      if (at === 0) continue;
      this.#starts.add(stems.slice(0, at).join(""));
      this.#ends.add(stems.slice(at).join(""));
    }
  }

  /** Adds what a file quotes, and the labels of its rows and lines. The heading of a clause defines nothing. */
  addLabelsOf(document: Document): void {
    const outline = outlineOf(document);
    for (const block of document.blocks) {
      const { text, index } = block;
      for (const { name } of quotedNamesIn(text)) if (startsWithCapital(name)) this.#addQuoted(name);
      if (outline.contents.has(index)) continue;
      const clause = outline.startingAt(index);
      const own = clause?.isScope ? outline.titleOf(clause) : text.slice(typedLabelOf(text)?.textStart).slice(0, 90);
      const [subject] = SUBJECT.exec(own) ?? [];
      if (subject && own.length > subject.length && givesMeaning(own.slice(subject.length))) this.add(subject);
      const [, label, mark] = LABEL.exec(own) ?? [];
      if (label && (mark === ":" || !(isHeadingOfClause(document, block) || this.#isSentence(label))))
        this.#addLabel(label);
    }
  }

  /** As the words before the bracket in `It meets the Service Levels (as amended).` */
  #isSentence(label: string): boolean {
    const words = label.split(" ");
    const last = words.findLastIndex(startsWithCapital);
    return words.slice(0, last).some((word) => /^\p{Ll}/u.test(word) && !this.vocabulary.smallWords.has(word));
  }

  #addQuoted(name: string): void {
    if (name.includes(" ") && !this.has(name)) this.#classed.add(this.#stemsIn(name).at(-1) as string);
    this.add(name);
  }

  /** A contract that gives `"Eurodollar Borrowing"` as an example also allows `Swingline Borrowing`, after `Swingline Loan`. */
  followsExample(words: readonly string[]): boolean {
    const last = words.at(-1) as string;
    return this.#classed.has(this.stemOf(last)) && this.has(last) && this.startsTerm(words.slice(0, -1).join(" "));
  }

  #addLabel(label: string): void {
    this.add(label);
    // `Form of Note` gives the note its name.
    const words = label.split(/\s+/);
    const of = words.findIndex((word) => this.vocabulary.of.has(word.toLowerCase()));
    if (of === 1 && this.vocabulary.parts.has(this.stemOf(words[0] as string))) this.add(words.slice(2).join(" "));
  }

  has(name: string): boolean {
    return this.#keys.has(this.keyOf(name));
  }

  /** As `Restated Certificate of Incorporation` does. */
  endsInStockName(name: string): boolean {
    const stems = this.#stemsIn(name);
    return stems.some((_, at) => at > 0 && at < stems.length - 1 && this.#stockKeys.has(stems.slice(at).join("")));
  }

  startsTerm(name: string): boolean {
    return this.#starts.has(this.keyOf(name));
  }

  endsTerm(name: string): boolean {
    return this.#ends.has(this.keyOf(name));
  }

  isWordOfTerm(word: string): boolean {
    return this.#words.has(this.stemOf(word));
  }

  /** Whether every word of a span lies in a known name, which may reach beyond it. */
  covers(text: string, { start, end }: Span): boolean {
    const own = this.#stemsIn(text.slice(start, end));
    if (this.#spans(own, 0, own.length)) return true;
    const [lead, rest] = [text.slice(Math.max(0, start - REACH), start), text.slice(end, end + REACH)];
    const before = this.#stemsIn(lead.split(STOP).at(-1) as string);
    const after = this.#stemsIn(rest.split(STOP, 1)[0] as string);
    return this.#spans(before.concat(own, after), before.length, before.length + own.length);
  }

  /** Whether known names lie over all the stems from `first` up to `last`. */
  #spans(stems: readonly string[], first: number, last: number): boolean {
    let covered = first;
    for (let from = Math.max(0, first - LONGEST_NAME); from <= covered && covered < last; from++) {
      let key = "";
      for (let to = from; to < stems.length && to < from + LONGEST_NAME; to++) {
        key += stems[to];
        // The `Security Agreement` is not the `Agreement`.
        const isStock = from > first && from === to && this.#stockKeys.has(key);
        if (to >= covered && !isStock && this.#keys.has(key)) covered = to + 1;
        // `Sub-contractor` is two stems, and `Subcontractor` one.
        if (!this.#prefixes.has(key) && (to > from || from < first)) break;
      }
    }
    return covered >= last;
  }
}

function isHeadingOfClause(document: Document, { index, cell }: Block): boolean {
  const outline = outlineOf(document);
  const clause = outline.startingAt(index);
  if (clause) return !clause.isScope && !(cell && cell.row.cells.length > 1 && clause.end <= index + 3);
  const above = outline.startingAt(index - 1);
  return above !== undefined && !above.isScope && isBlank(outline.textOf(above)) && !cell;
}
