// All that the steps towards an outline may know of a paragraph's text. Each paragraph notes what was asked of it, so an
// edit that changes none of those answers keeps the outline.

import { isDeepStrictEqual } from "node:util";
import * as cues from "../../text/cues.js";
import { keyOf } from "../../text/labels.js";
import { plainWords } from "../../text/plain-words.js";

/** Questions, by their bit. Each is given a paragraph's text, and where its label ends. */
type Questions = ((text: string, textStart: number) => unknown)[];

const [TESTS, READINGS]: [Questions, Questions] = [[], []];

function bitFor(questions: Questions, question: Questions[number]): number {
  if (questions.length > 30) throw new RangeError("A paragraph has no bit for another question.");
  return 1 << (questions.push(question) - 1);
}

/** A paragraph that notes what is asked of its text, and remembers the answers that are yes or no. */
export abstract class Wording {
  abstract readonly record: { readonly text: string };
  /** Its automatic number. With one, all of its text comes after its label. */
  abstract readonly number: object | undefined;
  #tested = 0;
  #passed = 0;
  #read = 0;
  /** What `#passed` is true of. An edit may change the record in place. */
  #text: string | undefined;

  /** Its text, once nothing is remembered of another. */
  protected follow(): string {
    const { text } = this.record;
    if (text === this.#text) return text;
    if (this.#text !== undefined) this.forget();
    this.#text = text;
    if (this.#tested === 0) return text;
    const start = this.#textStartIn(text);
    this.#passed = TESTS.reduce(
      (bits, test, at) => (this.#tested & (1 << at) && test(text, start) ? bits | (1 << at) : bits),
      0,
    );
    return text;
  }

  /** Drops what else was read from its former text. */
  protected abstract forget(): void;

  #textStartIn(text: string): number {
    return this.number ? 0 : (cues.leadingLabelOf(text)?.textStart ?? 0);
  }

  passes(bit: number, test: Questions[number], textStart: number): boolean {
    const text = this.follow();
    if ((this.#tested & bit) === 0 && test(text, textStart)) this.#passed |= bit;
    this.#tested |= bit;
    return (this.#passed & bit) !== 0;
  }

  textFor(bit: number): string {
    this.#read |= bit;
    return this.record.text;
  }

  /** Whether it has the label, and gives the answers, that it did while it had this text. */
  answersAsFor(was: string): boolean {
    const { text } = this.record;
    if (text === was) return true;
    if (!this.number && !isDeepStrictEqual(typedLabelIn(was), typedLabelIn(text))) return false;
    const start = this.#textStartIn(text);
    const agree = (questions: Questions, asked: number): boolean =>
      questions.every((ask, at) => (asked & (1 << at)) === 0 || isDeepStrictEqual(ask(was, start), ask(text, start)));
    return agree(TESTS, this.#tested) && agree(READINGS, this.#read);
  }
}

/** The label that a text starts with, and whether that names a division. */
export function typedLabelIn(text: string): { written: cues.TypedLabel; isDivision: boolean } | undefined {
  const division = cues.divisionLabelOf(text);
  const written = division ?? cues.typedLabelOf(text);
  return written && { written, isDivision: division !== undefined };
}

interface Labelled {
  readonly paragraph: Wording;
  readonly written: cues.TypedLabel;
}

/** Beyond either end of the document the text is empty. */
function testOfText(test: (text: string) => boolean): (paragraph: Wording | undefined) => boolean {
  const bit = bitFor(TESTS, test);
  return (paragraph) => (paragraph ? paragraph.passes(bit, test, 0) : test(""));
}

function readingOfText<T>(read: (text: string) => T): (paragraph: Wording | undefined) => T {
  const bit = bitFor(READINGS, read);
  return (paragraph) => read(paragraph?.textFor(bit) ?? "");
}

function testOfWords(test: (words: string) => boolean): (label: Labelled) => boolean {
  const ask = (text: string, textStart: number): boolean => test(text.slice(textStart));
  const bit = bitFor(TESTS, ask);
  return ({ paragraph, written }) => paragraph.passes(bit, ask, written.textStart);
}

function readingOfWords<T>(read: (words: string) => T): (label: Labelled) => T {
  const bit = bitFor(READINGS, (text, textStart) => read(text.slice(textStart)));
  return ({ paragraph, written }) => read(paragraph.textFor(bit).slice(written.textStart));
}

/** What a paragraph's whole text says. Those without a comment are as in `text/cues.ts`. */
export const paragraphText = {
  announcesSignatures: testOfText(cues.announcesSignatures),
  awaitsNumber: testOfText(cues.awaitsNumber),
  breaksOff: testOfText(cues.breaksOff),
  endsSentence: testOfText(cues.endsSentence),
  firstItems: readingOfText(cues.firstItemsIn),
  firstWord: readingOfText(cues.firstWordOf),
  hasLeader: testOfText(cues.hasLeader),
  introduces: testOfText(cues.introduces),
  introducesWording: testOfText(cues.introducesWording),
  isBlank: testOfText(cues.isBlank),
  isCaption: testOfText(cues.isCaption),
  isClosing: testOfText(cues.isClosing),
  isContentsTitle: testOfText(cues.isContentsTitle),
  isFragment: testOfText(cues.isFragment),
  isOnlyTitle: testOfText(cues.isOnlyTitle),
  isPageNumber: testOfText(cues.isPageNumber),
  isProse: testOfText(cues.isProse),
  isVacant: testOfText(cues.isVacant),
  opensQuotedClause: testOfText(cues.opensQuotedClause),
  isEmpty: testOfText((text) => text === ""),
  startsWithNumber: testOfText((text) => cues.typedLabelOf(text) !== undefined),
  /** Whether it ends in a page's number, or is one. */
  hasPage: testOfText((text) => cues.pageNumberAt(text) >= 0 || cues.isPageNumber(text)),
  /** Whether it could be a line of names and dates above the signatures. */
  mayBeName: testOfText(
    (text) => !cues.isProse(text) && (!cues.endsSentence(text) || !/\p{Ll}+ \S+ \p{Ll}|。/u.test(text)),
  ),
  /** The key of the number that it starts with, perhaps after a word. */
  leadingKey: readingOfText((text) => keyOf(/^\s*(?:\p{L}+\.? )?(\d+|[IVXL]+)\b/u.exec(text)?.[1] ?? "")),
  /** Whether its label has a title, and no second entry of a contents list follows that. */
  isOneEntry: testOfText((text) => {
    const label = typedLabelIn(text);
    const words = text.slice(label?.written.textStart);
    const holdsAnother = label?.isDivision
      ? words.includes(`${label.written.word} `)
      : /\d\.\d+\.? \p{Lu}|\d \p{L}+ \w+\.? \p{Lu}/u.test(words);
    return /\p{L}/u.test(words) && !holdsAnother;
  }),
};

/** What the words after a label say. */
export const labelWords = {
  firstWord: readingOfWords(cues.firstWordOf),
  isFragment: testOfWords(cues.isFragment),
  isOnlyTitle: testOfWords(cues.isOnlyTitle),
  leadingItem: readingOfWords(cues.leadingItemOf),
  plain: readingOfWords(plainWords),
  startsWithTitle: testOfWords(cues.startsWithTitle),
  isEmpty: testOfWords((words) => words === ""),
  /** Whether they are running text, or a title and then a sentence. */
  holdSentence: testOfWords(
    (words) =>
      cues.isProse(words) || (cues.endsSentence(words) && !cues.isOnlyTitle(words) && cues.startsWithTitle(words)),
  ),
  /** Whether they start with a caption in brackets, as a citation's do. */
  startWithCaption: testOfWords((words) => /^\(\p{Lu}\p{Ll}/u.test(words)),
};
