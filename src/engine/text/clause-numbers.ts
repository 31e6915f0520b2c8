// Whether new text brings a clause number of its own. `typedLabelOf` reads the label; these rules settle the cases
// that it leaves uncertain, such as "10.5 million" and "A. Smith shall".

import { anyWord } from "./citation-words.js";
import { type TypedLabel, typedLabelOf } from "./cues.js";
import { countingsOf, countOf } from "./labels.js";
import { LANGUAGES } from "./languages/languages.js";

const UNIT = new RegExp(String.raw`^${anyWord("magnitudes", LANGUAGES)}\b`, "i");
const THOUSANDS = /^\d{1,3}(?:\.\d{3})+$/;
const STARTS_CLAUSE = /^(?:[\p{Lu}“"‘([]|(?:the|any|all|each|if)\b)/u;

/**
 * The clause number that each of these consecutive new paragraphs starts with, if any. `neighbour` is the number, or
 * the text, of the clause that they go after or, if `isBefore`, before.
 */
export function clauseNumbersOf(texts: readonly string[], neighbour = "", isBefore = false): (string | undefined)[] {
  let previous = asWritten(`${neighbour}\t`);
  let step = isBefore ? 0 : 1;
  return texts.map((text) => {
    const label = typedLabelOf(text);
    if (!label || !isClauseNumber(text, label, previous, step)) return undefined;
    step = 1;
    previous = asWritten(text);
    return previous;
  });
}

/** A text's label with its word and its full stop, such as `Section 4.` */
function asWritten(text: string): string {
  const label = typedLabelOf(text);
  if (!label) return "";
  const stop = text.charAt(label.start + label.number.length) === "." ? "." : "";
  return `${label.word ? `${label.word} ` : ""}${label.number}${stop}`;
}

function isClauseNumber(
  text: string,
  { number, word, textStart, isCertain }: TypedLabel,
  neighbour: string,
  step: number,
): boolean {
  if (isCertain) return true;
  const [written, rest] = [asWritten(text), text.slice(textStart)];
  if (UNIT.test(rest) || THOUSANDS.test(number)) return false;
  // A letter with a stop may be an initial, as in "V. Kumar". A no-break space after it says that it is.
  if (!word && /^[a-z]+$/i.test(number)) return text[textStart - 1] !== "\u00a0" && countsOn(neighbour, number, step);
  if (areNeighbours(written, neighbour)) return true;
  // "Article 28 GDPR" and "Section 409A Compliance" name a law.
  if (word) return /^[IVXL]+$/.test(number) || (/[.)]/.test(written) && !/^\d{3}/.test(number));
  if (written.endsWith(".") || number.split(".").length > 2) return /^[\p{L}“"‘([]/u.test(rest);
  return /[.)]/.test(number) && STARTS_CLAUSE.test(rest);
}

/** Whether a letter or Roman numeral is `step` further on than the one that a label ends in. */
function countsOn(label: string, token: string, step: number): boolean {
  const last = /([a-z]+)\W*$/i.exec(label)?.[1] ?? "0";
  return countingsOf(last).some((way) => way !== "decimal" && countOf(token, way) === countOf(last, way) + step);
}

/** Whether two labels are written alike, and differ by at most one in their last number or letter. */
function areNeighbours(a: string, b: string): boolean {
  const [x, y] = [a, b].map((label) => /^(.*?)(\d+|[a-zA-Z])(\W*)$/.exec(label));
  if (!x || !y || x[1]?.toLowerCase() !== y[1]?.toLowerCase() || x[3] !== y[3]) return false;
  const valueIn = (last = ""): number => (/\d/.test(last) ? Number(last) : -last.charCodeAt(0));
  return Math.abs(valueIn(x[2]) - valueIn(y[2])) <= 1;
}
