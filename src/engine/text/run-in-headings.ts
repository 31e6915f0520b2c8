import { typedLabelOf } from "./cues.js";

const HEADING = /^(.{1,120}?)(?<!\b\p{Lu})([.:])(\s+|$)/u;
const FEW_WORDS = 5;

/** Whether words could be a heading: they are few, or most start with a capital. */
export function mayBeHeading(text: string): boolean {
  const words = text.match(/\p{L}\S*/gu) ?? [];
  return words.length <= FEW_WORDS || 2 * words.filter((word) => /^\p{Lu}/u.test(word)).length > words.length;
}

/**
 * The length of the heading that a clause's text starts with, or 0. It keeps its stop, and the space after that, if the
 * `model` heading does. `goesOn` says that more of the clause follows the text.
 */
export function headingLengthIn(text: string, model: string, goesOn = false): number {
  const label = typedLabelOf(text)?.textStart ?? 0;
  const [whole, words = "", stop = "", space = ""] = HEADING.exec(text.slice(label)) ?? [];
  if (!whole || !mayBeHeading(words) || (!goesOn && label + whole.length === text.length)) return label;
  const kept = /\s$/.test(model) ? stop + space : /[.:]$/.test(model) ? stop : "";
  return label + words.length + kept.length;
}
