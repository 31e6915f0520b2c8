// Finds the runs of capitalised words in a paragraph, with what stands around them.

import { cached } from "../../text/cached.js";
import { startsWithCapital } from "../../text/letter-case.js";
import { isAt, matchAt, matchesIn } from "../../text/matches.js";
import type { Span } from "../../text/patterns.js";
import { CAPITALISED_WORD, takesCapitalAt } from "../../text/sentences.js";
import type { Vocabulary } from "./vocabulary.js";

const RUN = new RegExp(String.raw`${CAPITALISED_WORD}(?:[ \u00a0]{1,2}${CAPITALISED_WORD}){0,11}`, "gu");
const WITHIN_WORD = /(?<=[\p{L}\d@/\\_]|[\p{L}\d][-‑.])/uy;
const BEFORE = /(?<=(?:(?<=\p{L})(['’]s|(?<=s)['’])\s+|(?<![\p{L}\d-])(\p{L}{1,24})(?:[ \u00a0]{1,3}|['’])))/uy;
const AFTER = /[ \u00a0]{1,3}([\p{L}\d]+)/uy;
const AFTER_NUMBER = /(?<=\d[\s)”"]{0,6})/y;
const STOP = /[.:;()[\]\t\n“”"]/;
const LOWER_CASE = /(?<![\p{L}'’-])\p{Ll}{2,}/gu;
const LONGEST_LINK = 14;
/** How far around a list of phrases the words of a sentence are sought, and how long such a list may be. */
const REACH = 60;
const LONGEST_LIST = 24;

/** The words of a run, without those such as `The`, `If` and `L'` that open a sentence. */
interface Run {
  readonly words: readonly string[];
  /** The words with one space between them. */
  readonly name: string;
  /** The last word that was left out, in lower case, and where the others start in the run. */
  readonly opener: string;
  readonly offset: number;
}

/** Most phrases turn out to be terms, so their surroundings are read only when they are asked for. */
export class CapitalisedPhrase implements Span {
  readonly words: readonly string[];
  readonly name: string;
  /** The phrases on either side, however far. */
  following: CapitalisedPhrase | undefined = undefined;
  readonly #opener: string;

  constructor(
    readonly text: string,
    readonly start: number,
    readonly end: number,
    run: Run,
    readonly preceding: CapitalisedPhrase | undefined,
    private readonly vocabulary: Vocabulary,
  ) {
    ({ words: this.words, name: this.name, opener: this.#opener } = run);
  }

  /** The word right before it, in lower case, or `'s` for a possessive. Empty after punctuation. */
  get before(): string {
    if (this.#opener) return this.#opener;
    const [, possessive, word = ""] = matchAt(BEFORE, this.text, this.start) ?? [];
    return possessive ? "'s" : word.toLowerCase();
  }

  /** Its name with a first word such as `Applicable`, where that has a capital in the middle of a sentence. */
  get fullName(): string {
    const start = this.start - this.#opener.length - 1;
    const isOwn = this.#opener !== "" && /\p{Ll} $/u.test(this.text.slice(Math.max(0, start - 2), start));
    return isOwn && !this.vocabulary.articles.has(this.#opener)
      ? this.text.slice(start, this.start) + this.name
      : this.name;
  }

  /** The word right after it, as it is written. Empty before punctuation. */
  get after(): string {
    return matchAt(AFTER, this.text, this.end)?.[1] ?? "";
  }

  /** Whether its first word would have a capital in any case, as a title after a clause's number would. */
  get opensSentence(): boolean {
    return this.before === "" && (takesCapitalAt(this.text, this.start) || isAt(AFTER_NUMBER, this.text, this.start));
  }

  /** The words between it and `previous`. */
  get link(): string {
    return this.text
      .slice(this.preceding?.end ?? this.start, this.start)
      .trim()
      .toLowerCase();
  }

  /** The phrase before it, where only links or a comma lie between them. */
  get previous(): CapitalisedPhrase | undefined {
    const { preceding, text, start } = this;
    if (!preceding || start - preceding.end > LONGEST_LINK || text.slice(preceding.end, start).includes("\t"))
      return undefined;
    const isLink = (word: string): boolean => word === "" || word === "s" || this.vocabulary.links.has(word);
    return this.link.split(/[\s,'’]+/).every(isLink) ? preceding : undefined;
  }

  get next(): CapitalisedPhrase | undefined {
    return this.following?.previous && this.following;
  }

  /** Whether it is in running text. A title or a caption has no word in lower case but small ones. */
  get isInProse(): boolean {
    const { text, vocabulary } = this;
    const [first, last] = [this.#endOfList("previous"), this.#endOfList("next")];
    const from =
      first.start > REACH ? text.slice(first.start - REACH, first.start).indexOf(" ") + first.start - REACH : 0;
    const before = text.slice(from, first.start).split(STOP).at(-1) as string;
    const [after] = text.slice(last.end, last.end + REACH).split(STOP, 1);
    const words = `${before} ${after}`.match(LOWER_CASE) ?? [];
    // An item of a list, or the end of a sentence, may be no more than `to the Fees;`.
    const isRest = /^[\s,]*\p{Ll}/u.test(before) && !/\p{Lu}/u.test(before) && vocabulary.articles.has(first.before);
    return isRest || words.some((word) => vocabulary.verbs.has(word) || !vocabulary.smallWords.has(word));
  }

  #endOfList(side: "previous" | "next"): CapitalisedPhrase {
    let [end, other]: [CapitalisedPhrase, CapitalisedPhrase | undefined] = [this, this[side]];
    for (let count = 0; other && count < LONGEST_LIST; count++) [end, other] = [other, other[side]];
    return end;
  }
}

/** Gives a reader for the paragraphs of one document. */
export function phraseReader(vocabulary: Vocabulary): (text: string) => CapitalisedPhrase[] {
  const runs = new Map<string, Run>();
  return (text) => {
    const phrases: CapitalisedPhrase[] = [];
    for (const { 0: written, index } of matchesIn(text, RUN)) {
      if (text[index - 1] !== " " && matchAt(WITHIN_WORD, text, index)) continue;
      const run = cached(runs, written, () => runOf(written, vocabulary));
      if (run.words.length === 0) continue;
      const last = phrases.at(-1);
      const phrase = new CapitalisedPhrase(text, index + run.offset, index + written.length, run, last, vocabulary);
      if (last) last.following = phrase;
      phrases.push(phrase);
    }
    return phrases;
  };
}

function runOf(written: string, { smallWords }: Vocabulary): Run {
  const words = written.split(/(?<!-)[ \u00a0]+/);
  let [opener, offset] = ["", 0];
  const isInCapitals = /^\P{Ll}{2,}$/u.test(words[0] as string);
  while (words[0] && !isInCapitals) {
    const [first = "", rest = ""] = words[0].split(/['’]/, 2);
    if (!smallWords.has(first.toLowerCase())) break;
    opener = first.toLowerCase();
    if (startsWithCapital(rest)) words[0] = rest;
    else words.shift();
    offset = written.indexOf(words[0] ?? "", offset + first.length);
  }
  return { words, name: words.join(" "), opener, offset };
}
