// Learns how a contract sets apart its terms, where it defines them and where it uses them, and its citations. Each
// phrase of new text is looked up in the paragraphs around it, so text with no capital or quote costs nothing.

import { namingsIn } from "../../index/terms/namings.js";
import type { Block } from "../../model/records.js";
import { grouped } from "../../text/grouped.js";
import { isInCapitals } from "../../text/letter-case.js";
import type { Span } from "../../text/patterns.js";
import { type Phrase, phrasesIn, withoutOpener } from "../../text/phrases.js";
import { phraseKeyOf } from "../../text/plain-words.js";
import { type QuotedName, quotedNamesIn } from "../../text/quoted-names.js";
import type { FeatureState } from "../transaction/feature-state.js";
import type { Transaction } from "../transaction/transaction.js";
import { type Accent, type AccentedSpan, accentOf, isStriking, NO_ACCENT, usualAccent } from "./accents.js";
import { blocksAround, type Example, exampleOf, firstFound } from "./samples.js";

const EXAMPLES = 5;
/** What is learnt at one block serves for this many around it, so that a replace-all learns it seldom. */
const NEIGHBOURHOOD = 16;

/** A term where it is introduced, with or without quotation marks. */
export interface IntroducedTerm extends Omit<QuotedName, "name"> {
  /** An `entry` opens a definition, an `inline` one is defined within a sentence, and a `mention` is just quoted. */
  readonly kind: "entry" | "inline" | "mention";
}

export function namesIn(text: string): IntroducedTerm[] {
  const namings = namingsIn(text);
  const quoted = quotedNamesIn(text).flatMap((name): IntroducedTerm | [] => {
    const naming = namings.find(({ start }) => name.start <= start && start < name.end);
    if (naming) return { ...name, kind: naming.isEntry ? "entry" : "inline" };
    return /^[\p{Lu}\p{Lo}]/u.test(text.slice(name.start, name.end)) ? { ...name, kind: "mention" } : [];
  });
  const [first] = namings;
  const isBare = first?.isEntry && !quoted.some(({ kind }) => kind === "entry");
  return isBare ? [{ start: first.start, end: first.end, outer: first, kind: "entry" }, ...quoted] : quoted;
}

/** The phrases of a text from `bodyStart` on, outside these spans, which are in order. */
function phrasesOutside(text: string, bodyStart: number, names: readonly Span[]): Phrase[] {
  // Capitals tell nothing where all the words have them.
  if (isInCapitals(text.slice(bodyStart))) return [];
  let next = 0;
  return phrasesIn(text).filter(({ start, end }) => {
    while ((names[next]?.end ?? Number.POSITIVE_INFINITY) <= start) next++;
    const isBlank = text.charAt(start - 1) === "[" && text.charAt(end) === "]";
    return !isBlank && start >= bodyStart && end <= (names[next]?.start ?? end);
  });
}

const learnt: FeatureState<Map<string, unknown>> = { initial: () => new Map(), endsAtFlush: true };

function once<T>(tx: Transaction, key: string, learn: () => T): T {
  const known = tx.get(learnt);
  if (!known.has(key)) known.set(key, learn());
  return known.get(key) as T;
}

const keyIn = (text: string, { start, end }: Span): string => phraseKeyOf(text.slice(start, end));

/** How the phrases around one block are set apart. */
export class PhraseAccents {
  constructor(
    private readonly tx: Transaction,
    private readonly near: Block,
  ) {}

  /**
   * The accents for the phrases of a text from `bodyStart` on, or just for those that are wanted. A phrase that the
   * contract leaves plain has an empty accent, and one that it says nothing about is left out.
   */
  spansIn(text: string, bodyStart: number, wanted?: (span: Span) => boolean): AccentedSpan[] {
    const isWanted = wanted ?? (({ start }: Span): boolean => start >= bodyStart);
    const quoted = quotedNamesIn(text);
    const names = !wanted || quoted.some(wanted) ? namesIn(text) : [];
    const phrases = phrasesOutside(
      text,
      bodyStart,
      [...quoted, ...names].sort((a, b) => a.start - b.start),
    );
    const defined = new Set(names.filter(({ kind }) => kind !== "mention").map((name) => keyIn(text, name)));
    const spans = [
      ...names.filter(isWanted).flatMap((name) => this.#ofName(name)),
      ...phrases
        .filter(isWanted)
        .flatMap((phrase) => (phrase.citation ? this.#ofCitation(text, phrase) : this.#ofUse(text, phrase, defined))),
    ];
    return spans.filter(({ start, end }) => start < end).sort((a, b) => a.start - b.start);
  }

  /** The nearest terms that open a definition, with their text. */
  entries(): { name: IntroducedTerm; text: string }[] {
    return this.#names("entry").map(([{ block }, name]) => ({ name, text: block.text }));
  }

  /** How the uses of a term look, if there are enough to tell. */
  ofTerm(key: string, isDefined = false): Accent | undefined {
    const uses = this.#uses(key).map(([example, use]) => this.#accentAt(example, use));
    const usual = usualAccent(uses);
    if (uses.length > 0 && !isStriking(usual)) return NO_ACCENT;
    if (uses.length > 1) return usual;
    // One bold name is no habit, and a term may be defined and not yet used.
    const others = this.#otherTerms().filter(([other]) => other !== key);
    if (uses.length === 1)
      return others.some(([, accent]) => isStriking(usualAccent([accent, usual]))) ? usual : undefined;
    const habit = usualAccent(others.map(([, accent]) => accent));
    return others.length > 1 && isStriking(habit) && (isDefined || this.#isDefined(key)) ? habit : undefined;
  }

  #ofName({ start, end, outer, kind }: IntroducedTerm): AccentedSpan[] {
    const shown = [kind, "inline" as const, "entry" as const].find((each) => this.#names(each).length > 0);
    if (!shown) return [];
    const examples = this.#names(shown);
    const usual = (part: (name: IntroducedTerm) => Span): Accent => this.#usual(examples, part);
    return [
      { start: outer.start, end: start, accent: usual((name) => ({ start: name.outer.start, end: name.start })) },
      { start, end, accent: usual((name) => name) },
      { start: end, end: outer.end, accent: usual((name) => ({ start: name.end, end: name.outer.end })) },
    ];
  }

  #ofUse(text: string, whole: Phrase, defined: ReadonlySet<string>): AccentedSpan[] {
    const bracketed =
      whole.endsBracket && this.#uses(keyIn(text, whole)).length === 0 ? this.#ofBracketedName() : NO_ACCENT;
    if (isStriking(bracketed)) return [{ start: whole.start, end: whole.end, accent: bracketed }];
    const phrase = (this.#uses(keyIn(text, whole)).length === 0 && withoutOpener(text, whole)) || whole;
    const key = keyIn(text, phrase);
    const accent = this.ofTerm(key, defined.has(key));
    return accent ? [{ start: phrase.start, end: phrase.endingEnd, accent }] : [];
  }

  /** Some houses name a party as in `(the Supplier)`, in bold and with no quotation marks. */
  #ofBracketedName(): Accent {
    const names = this.#find("bracketed", "(", (example) =>
      this.#phrasesOf(example).filter(({ endsBracket }) => endsBracket),
    );
    return this.#usual(names, (name) => name);
  }

  #ofCitation(text: string, whole: Phrase): AccentedSpan[] {
    const wordOf = (source: string, { start, end }: Span): Span => ({
      start: start + source.slice(start, end).search(/\S+$/),
      end,
    });
    const word = wordOf(text, whole);
    const key = keyIn(text, word);
    const find = (needsCaption: boolean): [Example, Phrase][] =>
      this.#find(`citation ${needsCaption}`, key, (example, source) =>
        this.#phrasesOf(example)
          .filter(({ citation }) => citation && (!needsCaption || citation.caption))
          .map((phrase) => ({ ...phrase, ...wordOf(source, phrase) }))
          .filter((phrase) => keyIn(source, phrase) === key),
      );
    const numberOf = ({ end, citation }: Phrase): Span => ({ start: end, end: citation?.numberEnd ?? end });
    const usual = (examples: [Example, Phrase][], part: (phrase: Phrase) => Span): Accent => {
      const accent = examples.length > 1 ? this.#usual(examples, part) : NO_ACCENT;
      // New text is no link, and must not look like one.
      return isStriking(accent) && !/link/i.test(accent.get("w:rStyle")?.attribute("w:val") ?? "") ? accent : NO_ACCENT;
    };
    const caption = whole.citation?.caption;
    return [
      { ...word, accent: usual(find(false), (phrase) => phrase) },
      { ...numberOf(whole), accent: usual(find(false), numberOf) },
      ...(caption ? [{ ...caption, accent: usual(find(true), ({ citation }) => citation?.caption as Span) }] : []),
    ];
  }

  #names(kind: IntroducedTerm["kind"]): [Example, IntroducedTerm][] {
    return this.#find(kind, "", (example) => this.#namesOf(example).filter((name) => name.kind === kind));
  }

  #uses(key: string): [Example, Phrase][] {
    return this.#find("use", key, (example, text) => {
      // Only a phrase that is set apart is worth the search for a definition without quotation marks.
      const isName = (phrase: Phrase): boolean =>
        (phrase.endsBracket || phrase.start <= example.parts.bodyStart) &&
        isStriking(this.#accentAt(example, phrase)) &&
        (phrase.endsBracket || this.#namesOf(example).some(({ start }) => start === phrase.start));
      const byKey = once(this.tx, `uses ${example.block.id}`, () =>
        grouped(
          this.#phrasesOf(example).flatMap((each) =>
            each.citation ? [] : [each, withoutOpener(text, each) ?? []].flat(),
          ),
          (phrase) => keyIn(text, phrase),
        ),
      );
      return byKey.get(key)?.filter((phrase) => !isName(phrase)) ?? [];
    });
  }

  /** The accents of the nearest few phrases that have a capital in the middle of a sentence, each by its key. */
  #otherTerms(): [string, Accent][] {
    return this.#once("others", () => {
      const seen = new Set<string>();
      const found = firstFound(blocksAround(this.tx.document, this.near), EXAMPLES, (block) => {
        const example = exampleOf(this.tx, block);
        const fresh = this.#phrasesOf(example).filter((phrase) => {
          const key = keyIn(block.text, phrase);
          return !phrase.opensSentence && !phrase.citation && !seen.has(key) && seen.add(key);
        });
        const accented = (phrase: Phrase): [string, Accent] => [
          keyIn(block.text, phrase),
          this.#accentAt(example, phrase),
        ];
        return fresh.length > 0 && fresh.slice(0, 2 * EXAMPLES).map(accented);
      });
      return found.flat();
    });
  }

  #isDefined(key: string): boolean {
    const naming = (example: Example, text: string): IntroducedTerm[] =>
      this.#namesOf(example).filter((name) => keyIn(text, name) === key);
    const isTermCell = ({ cell, text }: Block): boolean =>
      cell?.column === 0 && text.length < 80 && phraseKeyOf(text.replace(/^\P{L}+|\P{L}+$/gu, "")) === key;
    return (
      this.#find("definition", key, naming).length > 0 ||
      firstFound(blocksAround(this.tx.document, this.near), 1, isTermCell).length > 0
    );
  }

  /** The nearest examples of a kind, at most two from a paragraph. Only paragraphs that hold `words` are read. */
  #find<T extends Span>(kind: string, words: string, pick: (example: Example, text: string) => T[]): [Example, T][] {
    return this.#once(`${kind} ${words}`, () => {
      const needles = words.split(" ");
      const found = firstFound(blocksAround(this.tx.document, this.near), EXAMPLES, (block) => {
        if (!needles.every((needle) => block.text.includes(needle))) return undefined;
        const example = exampleOf(this.tx, block);
        const picked = example.parts.hasBody ? pick(example, block.text).slice(0, 2) : [];
        return picked.length > 0 && picked.map((each): [Example, T] => [example, each]);
      });
      return found.flat().slice(0, EXAMPLES);
    });
  }

  #usual<T>(examples: readonly [Example, T][], part: (found: T) => Span): Accent {
    return usualAccent(examples.map(([example, found]) => this.#accentAt(example, part(found))));
  }

  #accentAt(example: Example, { start, end }: Span): Accent {
    const read = (): Accent => accentOf(this.tx.document.styles, example.sampleIn(start, end), example.body);
    return once(this.tx, `accent ${example.block.id} ${start} ${end}`, read);
  }

  #namesOf({ block }: Example): IntroducedTerm[] {
    return once(this.tx, `names ${block.id}`, () => namesIn(block.text));
  }

  #phrasesOf({ block: { id, text }, parts }: Example): Phrase[] {
    return once(this.tx, `phrases ${id}`, () => phrasesOutside(text, parts.bodyStart, quotedNamesIn(text)));
  }

  #once<T>(key: string, learn: () => T): T {
    const { story, index } = this.near;
    return once(this.tx, `${story} ${Math.floor(index / NEIGHBOURHOOD)} ${key}`, learn);
  }
}
