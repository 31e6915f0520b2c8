// The parts of a clause's text that drafters format apart. They are told from the words alone, so that new text and the
// paragraphs that it learns its look from are read alike.

import { opensSentence, typedLabelOf } from "./cues.js";
import { startsWithCapital } from "./letter-case.js";
import { NOT_ABBREVIATED } from "./sentences.js";
import { UNSPACED } from "./word-edges.js";

/** A typed label, then a heading, its stop and the body. Any of them may be empty. */
export interface ParagraphParts {
  readonly headingStart: number;
  readonly headingEnd: number;
  readonly bodyStart: number;
  /** Whether a heading is in title case. Any other may be just a short sentence. */
  readonly isTitleCase: boolean;
  readonly hasHeading: boolean;
  readonly headingWords: number;
  readonly hasBody: boolean;
}

const LONGEST_HEADING = 160;
const FEW_WORDS = 7;
const STOP = new RegExp(String.raw`(?:${NOT_ABBREVIATED}\.|\s?:)(?=\s|$)|\s[–—-]\s|\.?—|[\n\t]|[。：]`, "u");
const HAS_UNSPACED = new RegExp(`[${UNSPACED}]`, "u");
const BRACKETED = /^(?:\(\p{Lu}[^()]*\)(?=\s+\p{Lu})|【[^【】]*】)/u;

/** Small words aside, a long title may have one word without a capital, such as "after". A verb is not one. */
function isInTitleCase(heading: string): boolean {
  const all = heading.match(/\p{L}[\p{L}’'-]*/gu) ?? [];
  const words = all.filter((word, at) => word !== "etc" && (at === all.length - 1 || !opensSentence(word)));
  const lower = words.filter((word) => !startsWithCapital(word));
  const allowed = opensSentence(all[0] ?? "") ? 0 : (words.length - 1) / 4;
  return (
    words.length > 0 && lower.length <= allowed && !lower.some((word) => word === words.at(-1) || word.endsWith("s"))
  );
}

/** Whether words could be a heading in sentence case, or in a script that has no case. */
function isShortPhrase(heading: string): boolean {
  const words = heading.trim().split(/\s+/);
  const isUnspaced = HAS_UNSPACED.test(heading);
  return isUnspaced ? heading.length <= 14 : words.length <= FEW_WORDS && !opensSentence(words[0] as string);
}

export function paragraphPartsOf(text: string): ParagraphParts {
  const label = typedLabelOf(text)?.textStart ?? 0;
  const headingStart = label + (/^[\s[]*/.exec(text.slice(label, label + 20))?.[0].length ?? 0);
  const rest = text.slice(headingStart, headingStart + LONGEST_HEADING + 2);
  const bracketed = BRACKETED.exec(rest)?.[0];
  const stop = bracketed ? undefined : STOP.exec(rest);
  const heading = bracketed ?? rest.slice(0, stop?.index);
  const headingEnd = headingStart + heading.length;
  const bodyStart = headingEnd + (stop?.[0].length ?? 0);
  const hasBody = /[\p{L}\d]/u.test(text.slice(bodyStart));
  const mayBeOne =
    heading.length <= LONGEST_HEADING &&
    /^[(【]?[\p{Lu}\p{Lo}\d]/u.test(heading) &&
    !/(?:[,;]|;\s\p{L}+)[\]\s]*$/u.test(heading);
  const isTitleCase = mayBeOne && isInTitleCase(heading);
  // A line with no stop is a title even if it is long.
  if (mayBeOne && (isTitleCase || isShortPhrase(heading) || (!stop && !hasBody)))
    return {
      headingStart,
      headingEnd,
      bodyStart,
      isTitleCase,
      hasHeading: true,
      headingWords: heading.trim().split(/\s+/).length,
      hasBody,
    };
  return allBody(label);
}

/** The parts of a text that has no heading. */
export function allBody(start: number): ParagraphParts {
  const none = { isTitleCase: false, hasHeading: false, headingWords: 0 };
  return { ...none, headingStart: start, headingEnd: start, bodyStart: start, hasBody: true };
}
