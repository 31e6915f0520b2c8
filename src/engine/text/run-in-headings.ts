import { isVacant, typedLabelOf } from "./cues.js";
import { startsWithCapital } from "./letter-case.js";
import { PARAGRAPH_BREAK } from "./paragraph-break.js";
import { NOT_ABBREVIATED } from "./sentences.js";

const HEADING = new RegExp(String.raw`^(.{1,120}?)${NOT_ABBREVIATED}([.:])(\s+|$)`, "u");
const NEXT_SENTENCE = new RegExp(String.raw`${NOT_ABBREVIATED}[.:]\s+[^\s\d\p{Ll}]`, "u");
const FEW_WORDS = 5;

/** Whether words could be a heading: they are few, or most start with a capital. */
export function mayBeHeading(text: string, fewWords = FEW_WORDS): boolean {
  const words = text.match(/\p{L}\S*/gu) ?? [];
  return words.length <= fewWords || 2 * words.filter(startsWithCapital).length > words.length;
}

/**
 * The length of the heading that a clause's text starts with, or 0. It keeps its stop, and the space after that, if the
 * `model` heading does. `goesOn` says that more of the clause follows the text.
 */
export function headingLengthIn(text: string, model: string, goesOn = false): number {
  const label = typedLabelOf(text)?.textStart ?? 0;
  const rest = text.slice(label);
  // A contents list names a clause that is left out by the words that say so.
  if (isVacant(rest) && /^\W*(intentionally )?\w+( used| blank)?\W*$/i.test(rest))
    return /[.:]\s*$/.test(model) ? text.length : text.replace(/\.$/, "").length;
  const [whole, words = "", stop = "", space = ""] = HEADING.exec(rest) ?? [];
  if (!whole || !mayBeHeading(words) || (!goesOn && label + whole.length === text.length)) return label;
  const kept = /\s$/.test(model) ? stop + space : /[.:]$/.test(model) ? stop : "";
  return label + words.length + kept.length;
}

/** Whether a heading this long would take in some of a clause's text, unlike the `model` heading. */
export function overrunsHeading(text: string, length: number, model: string): boolean {
  const wordsOf = (heading: string): string => heading.slice(typedLabelOf(heading)?.textStart);
  const sentencesIn = (heading: string): number => wordsOf(heading).split(NEXT_SENTENCE).length;
  const heading = text.slice(0, length);
  if (heading.includes(PARAGRAPH_BREAK) || sentencesIn(heading) > sentencesIn(model)) return true;
  return !/\p{L}/u.test(text.slice(length)) && mayBeHeading(wordsOf(model)) && !mayBeHeading(wordsOf(heading));
}
