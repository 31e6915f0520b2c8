// How the last piece of a typed number is read and written.
import { MorphError } from "../../../errors/morph-error.js";
import { remembered } from "../../model/remembered.js";
import type { TypedLabel } from "../../text/cues.js";
import { type Counting, countingsOf, countOf, INSERTION } from "../../text/labels.js";
import type { Language } from "../../text/languages/language.js";
import { formatCount } from "../../text/number-formats.js";
import { countInNumeral, writeNumeralLike } from "../../text/numerals.js";
import type { Clause } from "./clause.js";

/** `2A` is the count 2 with the suffix `A`. */
export interface NumberPart {
  readonly count: number;
  readonly suffix: string;
}

/** `4.2(a)` is `4`, `.2` and `(a)`. The `.0` of `2.0` and the `.ª` of `5.ª` are no pieces. */
export function piecesOfNumber(number: string): string[] {
  return /^\d+\.(?:0+|[ºª°])$/.test(number) ? [number] : number.split(/(?=[.(．（])|(?<=\.\d+)(?=[a-z]$)/);
}

/** A piece is a sign such as a stop or a bracket, its numeral, and what marks it as inserted or closes it. */
const PIECE = new RegExp(
  String.raw`^([.(．（]?)(.*?)(${INSERTION}|(?<=[\da-z])[A-Z]{1,2}|(?<=\d)[a-z])?(\.0+|[)）]?)$`,
  "u",
);

interface Piece extends Readonly<Record<"before" | "numeral" | "mark" | "after", string>> {
  /** What the numeral stands for, unless it is a letter or Roman. */
  readonly count: number | undefined;
}

/** Remembered, as lists are counted whole. */
const lastPieceIn = remembered(({ number }: TypedLabel): Piece => {
  const [, before = "", numeral = "", mark = "", after = ""] =
    PIECE.exec(piecesOfNumber(number).at(-1) as string) ?? [];
  const count = countInNumeral(numeral + mark);
  // The letters of `FIRST` or `1er` mark no insertion.
  return count === undefined
    ? { before, numeral, mark, after, count: countInNumeral(numeral) }
    : { before, numeral: numeral + mark, mark: "", after, count };
});

const lastPieceOf = ({ label }: Clause): Piece => lastPieceIn(label.written);

function countingOf(clause: Clause): Counting {
  const { numeral, count } = lastPieceOf(clause);
  if (count !== undefined) return "decimal";
  return clause.counting ?? (/^[IVXL]+$/.test(numeral) ? "upperRoman" : (countingsOf(numeral)[0] ?? "decimal"));
}

export function numberPartOf(clause: Clause): NumberPart {
  const { numeral, mark, count } = lastPieceOf(clause);
  return { count: count ?? countOf(numeral, countingOf(clause)), suffix: mark };
}

export const shifted = ({ count, suffix }: NumberPart, by: number): NumberPart => ({ count: count + by, suffix });

/** A token written as a list's model writes its own. */
export function numbered(
  { model, extendsParent }: { model: Clause; extendsParent?: boolean },
  { count, suffix }: NumberPart,
  language: Language,
): string {
  if (extendsParent) return `.${count}${suffix}`;
  const { before, numeral, after } = lastPieceOf(model);
  const format = /^0\d/.test(numeral)
    ? "decimalZero"
    : /^[①-⑳]/.test(numeral)
      ? "decimalEnclosedCircle"
      : countingOf(model);
  return before + (writeNumeralLike(numeral, count, language) ?? formatCount(count, format)) + suffix + after;
}

/** A token between two others that leaves both as they are: `2A` after `2`, and `2AA` between `2A` and `2B`. */
export function lettered(previous: NumberPart | undefined, next: NumberPart, model: Clause): NumberPart {
  if (previous && /^[A-Z]*$/.test(previous.suffix) && /^(?:\d+|[a-z]+)$/.test(lastPieceOf(model).numeral)) {
    const { count, suffix } = previous;
    const following =
      suffix.slice(0, -1) + String.fromCharCode(suffix === "" ? 65 : suffix.charCodeAt(suffix.length - 1) + 1);
    const fits = (candidate: string): boolean =>
      /^[A-Z]{1,2}$/.test(candidate) && (next.count > count || candidate < next.suffix);
    const found = [following, `${suffix}A`].find(fits);
    if (found) return { count, suffix: found };
  }
  throw new MorphError("CAPABILITY_UNAVAILABLE", "No number with an added letter fits at this place in the list.", {
    detail: { field: "typedNumbers" },
    nextAction: 'Send typedNumbers "renumber", or put the clause after another of its list.',
  });
}
