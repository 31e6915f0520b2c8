// What speaks for and against reading a label as the start of a clause, and as the next of a sequence. A cost is how
// unlikely a reading is: 0 is what drafters do, and 3 or more is rare.

import { follows } from "../../text/labels.js";
import { isHanNumeral } from "../../text/numerals.js";
import { type ClauseLabel, isAttachment, isNumbered } from "./clause-labels.js";
import { cellOf, filledBefore, type OutlineParagraph } from "./outline-paragraphs.js";
import { labelWords, paragraphText } from "./wording.js";

type Manner = "title" | "sentence" | "fragment";

/** What all the candidates of a document share. */
interface Setting {
  readonly paragraphs: readonly OutlineParagraph[];
  /** The paragraphs that a contents list names, and their numbers. */
  readonly listed: ReadonlySet<number>;
  readonly listedNumbers: ReadonlySet<string>;
}

/** A numbered label or an attachment's, with its surroundings. Most simply count on, so the rest is read on demand. */
export class Candidate {
  /** Its word and its kind of numeral. */
  readonly form: string;
  /** Whether it counts on from the latest label with its form, whatever lies between them. */
  countsOn = false;
  #manner: Manner | undefined;
  #costAsText: number | undefined;
  #isNewWording: boolean | undefined;

  constructor(
    private readonly setting: Setting,
    readonly label: ClauseLabel,
    /** How many times the signatures have begun before it. */
    readonly closings: number,
    private readonly labelAbove: ClauseLabel | undefined,
    private readonly previous: Candidate | undefined,
  ) {
    this.form = formOf(label);
  }

  /** Whether its text is a title, a sentence or the rest of one. */
  get manner(): Manner {
    if (this.#manner) return this.#manner;
    const { label } = this;
    this.#manner = labelWords.isFragment(label) ? "fragment" : labelWords.startsWithTitle(label) ? "title" : "sentence";
    return this.#manner;
  }

  get #above(): number {
    return filledBefore(this.setting.paragraphs, this.label.index);
  }

  #lineAt(index: number): OutlineParagraph | undefined {
    return this.setting.paragraphs[index];
  }

  /** Whether the paragraph above opens a quotation with a label. */
  get isInQuotation(): boolean {
    return paragraphText.opensQuotedClause(this.#lineAt(this.#above));
  }

  /** Whether a colon or a quoted clause leads up to it. */
  get isIntroduced(): boolean {
    return paragraphText.introduces(this.#lineAt(this.#above)) || this.isInQuotation;
  }

  /** Whether it seems to be new wording for another document: in a quotation, or after `is amended to read:`. */
  get isNewWording(): boolean {
    if (this.label.paragraph.number) return false;
    this.#isNewWording ??= this.isInQuotation || paragraphText.introducesWording(this.#lineAt(this.#above));
    return this.#isNewWording;
  }

  /** Whether that colon ends the first text of a labelled paragraph. */
  get isIntroducedByClause(): boolean {
    const { labelAbove } = this;
    if (!labelAbove || !this.isIntroduced) return false;
    if (labelAbove.index === this.#above) return true;
    return (
      labelAbove.index === filledBefore(this.setting.paragraphs, this.#above) && labelWords.isOnlyTitle(labelAbove)
    );
  }

  /** The cost of reading it as text that only starts like a label. */
  get costAsText(): number {
    this.#costAsText ??= this.label.isDivision ? this.#costOfNoAttachment() : this.#costOfNoClause();
    return this.#costAsText;
  }

  #costOfNoAttachment(): number {
    const { number, headingLevel } = this.label.paragraph;
    if (number || headingLevel || this.setting.paragraphs[this.#above]?.endsSection) return NEVER;
    return this.closings > (this.previous?.closings ?? 0) ? 9 : 2.5;
  }

  #costOfNoClause(): number {
    const { paragraph, written, word, parts, index } = this.label;
    if (written.isCertain) return NEVER;
    if (paragraph.headingLevel) return 9;
    const { manner } = this;
    const [above, isListed] = [this.#runningTextAbove(), this.setting.listed.has(index)];
    const [isAlone, isDotted] = [labelWords.isEmpty(this.label) && !cellOf(paragraph), parts.length > 1];
    // A page's end may have broken a citation off its sentence.
    if (paragraphText.awaitsNumber(above) && !(isListed && manner === "title" && !isAlone)) return 0.3;
    if (isListed && !(isAlone && isDotted && paragraphText.breaksOff(above))) return 9;
    if (written.isBare || (paragraphText.breaksOff(above) && (manner !== "title" || isAlone))) return 0.9;
    if (manner === "fragment") return 1.2;
    const isListedElsewhere = isDotted && manner === "sentence" && this.setting.listedNumbers.has(String(parts));
    const isCitation =
      (isAlone && isDotted) || (word && (isListedElsewhere || labelWords.startWithCaption(this.label)));
    if (isCitation || (this.previous?.label.paragraph.number && manner !== "title")) return 2;
    return word || (isInWords(this) && this.countsOn) || (manner === "title" && isDotted) ? 4.2 : 3;
  }

  /** The text above it, passing over a running header. */
  #runningTextAbove(): OutlineParagraph | undefined {
    const near = this.#lineAt(this.#above);
    const isHeader =
      this.#above !== this.labelAbove?.index &&
      !paragraphText.isProse(near) &&
      !paragraphText.endsSentence(near) &&
      !paragraphText.awaitsNumber(near);
    return isHeader ? this.#lineAt(filledBefore(this.setting.paragraphs, this.#above)) : near;
  }
}

const NEVER = Number.POSITIVE_INFINITY;

export function candidatesOf(
  paragraphs: readonly OutlineParagraph[],
  labels: readonly ClauseLabel[],
  listed: ReadonlySet<number>,
): Candidate[] {
  const listedNumbers = new Set(
    labels.filter((label) => listed.has(label.index) && isNumbered(label)).map(({ parts }) => String(parts)),
  );
  const setting = { paragraphs, listed, listedNumbers };
  const candidates: Candidate[] = [];
  const latestByForm = new Map<string, readonly string[]>();
  let closings = 0;
  labels.forEach((label, at) => {
    const above = labels[at - 1];
    for (let index = (above?.index ?? label.index) + 1; index < label.index; index++)
      if (paragraphText.announcesSignatures(paragraphs[index])) closings++;
    if (!isNumbered(label) && !isAttachment(label)) return;
    const candidate = new Candidate(setting, label, closings, above, candidates.at(-1));
    candidates.push(candidate);
    if (label.isDivision || label.parts.length > 1) return;
    candidate.countsOn = follows(latestByForm.get(candidate.form) ?? [], label.parts);
    latestByForm.set(candidate.form, label.parts);
  });
  return candidates;
}

function formOf({ word = "", written: { number } }: ClauseLabel): string {
  if (/^\d+\.?[ºª°]/.test(number)) return `${word} 1º`;
  if (/^[\d０-９]/.test(number)) return word && `${word} 1`;
  return `${word} ${/^[IVXL]+\b/.test(number) ? "I" : isHanNumeral(number.charAt(0)) ? "一" : "one"}`;
}

export const isFirstNumber = ({ parts }: ClauseLabel): boolean => parts.every((part) => part === "1" || part === "0");

/** The cost of one number coming straight after another. */
export function stepCost({ parts: previous }: ClauseLabel, { parts: next }: ClauseLabel): number {
  if (follows(previous, next)) return 0;
  const fork = next.findIndex((part, index) => part !== previous[index]);
  if (fork < 0) return previous.length === next.length ? 2.8 : 4.5;
  const step = Number.parseInt(next[fork] as string, 10) - Number.parseInt(previous[fork] ?? "0", 10);
  if (!(step > 0)) return next.length > 1 && fork > 0 ? 4 : 6;
  const skipped = next.slice(fork + 1).reduce((sum, part) => sum + (Number.parseInt(part, 10) || 1) - 1, step - 1);
  return Math.min(1.4 + 0.3 * Math.abs(skipped) * (fork === 0 && next.length > 1 ? step : 1), 3.3);
}

/** The cost of two labels of one rank being written differently. */
export function likenessCost(previous: Candidate, next: Candidate): number {
  const isTop = next.label.parts.length === 1;
  const [was, now] = [previous.label.paragraph, next.label.paragraph];
  let cost =
    previous.form === next.form
      ? 0
      : previous.label.word === next.label.word && next.label.word
        ? 0.5
        : isTop
          ? isInWords(previous) === isInWords(next)
            ? 2.6
            : 4
          : 0.7;
  if (was.number?.numId !== now.number?.numId) cost += 0.6;
  else if (was.number?.level !== now.number?.level) cost += isTop ? 3 : 0;
  if (isTop && tableOf(was) !== tableOf(now)) cost += 0.6;
  if (isTop && previous.manner !== next.manner) cost += 0.3;
  return cost;
}

const isInWords = ({ form }: Candidate): boolean => form.endsWith(" one");

/** A table of one row only lays out a paragraph. */
export function tableOf(paragraph: OutlineParagraph): unknown {
  const table = cellOf(paragraph)?.row.table;
  return table && table.rows.length > 1 ? table : undefined;
}
