// How the last piece of a typed number is read and written.
import { MorphError } from "../../../errors/morph-error.js";
import { type Counting, countingsOf, countOf, withoutSuffix } from "../../text/labels.js";
import { formatCount } from "../../text/number-formats.js";
import type { Clause } from "./clause.js";

/** `2A` is the count 2 with the suffix `A`. */
export interface NumberPart {
  readonly count: number;
  readonly suffix: string;
}

/** `4.2(a)` is `4`, `.2` and `(a)`. */
export const piecesOfNumber = (number: string): string[] => number.split(/(?=[.(])/);

const lastPieceOf = ({ label }: Clause): string => piecesOfNumber(label.written.number).at(-1) as string;

function countingOf(clause: Clause): Counting {
  const piece = lastPieceOf(clause);
  return (
    clause.counting ??
    (/^[IVXL]+$/.test(piece) ? "upperRoman" : (countingsOf(piece.replace(/\W/g, ""))[0] ?? "decimal"))
  );
}

export function numberPartOf(clause: Clause): NumberPart {
  const written = lastPieceOf(clause).replace(/\W/g, "");
  const base = withoutSuffix(written);
  return { count: countOf(base, countingOf(clause)), suffix: written.slice(base.length) };
}

export const shifted = ({ count, suffix }: NumberPart, by: number): NumberPart => ({ count: count + by, suffix });

/** A token written as a list's model writes its own. */
export function numbered(
  { model, extendsParent }: { model: Clause; extendsParent?: boolean },
  { count, suffix }: NumberPart,
): string {
  if (extendsParent) return `.${count}${suffix}`;
  return lastPieceOf(model).replace(
    /\w+/,
    (old) => formatCount(count, /^0\d/.test(old) ? "decimalZero" : countingOf(model)) + suffix,
  );
}

/** A token between two others that leaves both as they are: `2A` after `2`, and `2AA` between `2A` and `2B`. */
export function lettered(previous: NumberPart | undefined, next: NumberPart, model: Clause): NumberPart {
  if (previous && !countingOf(model).startsWith("upper")) {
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
