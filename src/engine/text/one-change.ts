// Which differences are one change, whether they come from an edit, a comparison or an uploaded file.
import { consecutive } from "./grouped.js";
import type { Span } from "./patterns.js";
import { UNSPACED } from "./word-edges.js";

/** The most characters of unchanged text inside one change. */
const NEARBY = 12;
/** The same where the text opens a bracket, as between an amount in words and its figures. */
export const LONGEST_GAP = 48;

const UNSPACED_CHARACTER = new RegExp(`[${UNSPACED}]`, "gu");
const OPENS_FIGURES = /[(（](?:\p{Lu}{0,3}\p{Sc}? ?)$/u;
const STARTS_WITH_FIGURES = /^[(（]\p{Lu}{0,3}\p{Sc}? ?\p{Nd}/u;
/** A stop after a short word may be an abbreviation's. */
const ENDS_IDEA = /[\n\t\u2029;。！？；]|(?:^|\p{L}{4}|[\d)”"’])[.!?]["”’)]?\s/u;

/**
 * Whether the differences on both sides of this unchanged text are one change, or a reviewer could get "sixty (30) days".
 * `struck` is the text that the second one strikes.
 */
export function liesInOneChange(unchanged: string, struck = ""): boolean {
  if (unchanged.length > LONGEST_GAP || ENDS_IDEA.test(unchanged)) return false;
  const leadsToFigures = OPENS_FIGURES.test(unchanged) || STARTS_WITH_FIGURES.test(struck);
  // An unspaced character says as much as about three letters.
  return unchanged.replace(UNSPACED_CHARACTER, "...").length <= (leadsToFigures ? LONGEST_GAP : NEARBY);
}

/** Groups hunks, given in order with their offsets in the old text, into changes that are accepted or rejected whole. */
export function groupHunks<T extends Span>(hunks: readonly T[], oldText: string): T[][] {
  return consecutive(hunks, (previous, { start, end }) =>
    liesInOneChange(oldText.slice(previous.end, start), oldText.slice(start, end)),
  );
}
