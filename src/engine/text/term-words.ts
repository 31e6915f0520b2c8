// The words around a defined term, in all languages at once. Each list is a pattern of its own, and they are tried one
// after another: V8 compiles a list once for each way of reaching it, so lists in a row make megabytes of code.
import type { TermWords } from "./languages/language.js";
import { inAnyLanguage } from "./languages/languages.js";
import { matchesIn } from "./matches.js";
import { quotedNamesIn } from "./quoted-names.js";

/** A field of the tables, in which a space stands for any space. */
export const termWords = (field: Exclude<keyof TermWords, "inflections">): string =>
  inAnyLanguage(({ terms }) => terms[field]).replaceAll(" ", String.raw`\s`);

/** A pattern for a term that has no quotes, such as `Event of Default`. */
export const UNQUOTED_TERM = String.raw`\p{Lu}[\p{L}\d’'&/-]*(?: (?:${termWords("links")} )?[\p{Lu}\d][\p{L}\d’'&/-]*){0,6}`;

const starting = (pattern: string): RegExp => new RegExp(`^${pattern}`, "iu");
const MEANS = starting(termWords("means"));
const POINTS = starting(termWords("points"));
const ADDS = starting(termWords("adds"));
const WORDED_ASIDE = starting(String.raw`(${termWords("asides")}\s)([^.;:“”"]{0,81})`);
const BRACKETED_ASIDE = /^\([^()]{0,80}\),?\s/;
const BEFORE_VERB = /^[\s:：,–—-]*/;
const JOINER = new RegExp(
  String.raw`[,\s]|(?:${termWords("joins")}|${termWords("leads")})(?![\p{sc=Latin}\p{sc=Hiragana}])|${termWords("articles")}|${termWords("theTerm")}`,
  "giu",
);
const LONGEST_JOINT = 40;
const MOST_OTHER_NAMES = 6;

/** Whether the words between two names say that both name one thing, as `or, together, the` does. */
export const joinsNames = (words: string): boolean => words.length < LONGEST_JOINT && words.replace(JOINER, "") === "";

/** The text after a term, and then that after each further name of the same thing, as in `"Dollars" or "$" means`. */
export function afterEachName(rest: string): string[] {
  const rests = [rest];
  let end = 0;
  for (const { outer } of quotedNamesIn(rest).slice(0, MOST_OTHER_NAMES)) {
    if (!joinsNames(rest.slice(end, outer.start))) break;
    end = outer.end;
    rests.push(rest.slice(end));
  }
  return rests;
}

/** The text after a term from each place where its verb may stand. An aside may come first: `of any person means`. */
function fromVerb(rest: string, gap = BEFORE_VERB): string[] {
  return afterEachName(rest).flatMap((each) => {
    const text = each.replace(gap, "");
    const [, lead = "", aside = ""] = WORDED_ASIDE.exec(text) ?? [];
    const ends = matchesIn(aside, /\s/g).map(({ index }) => lead.length + index + 1);
    return [text.replace(BRACKETED_ASIDE, ""), ...ends.map((end) => text.slice(end)), text];
  });
}

/** Whether the text after a term goes on with words such as `means`. */
export const statesMeaning = (rest: string): boolean => fromVerb(rest).some((text) => MEANS.test(text));

/** The same for `has the meaning given in`. */
export const pointsToMeaning = (rest: string): boolean => fromVerb(rest).some((text) => POINTS.test(text));

/** The same for `includes`. After a colon, that gives the whole meaning. */
export const addsToMeaning = (rest: string): boolean => fromVerb(rest, /^[\s,]*/).some((text) => ADDS.test(text));

/** Whether a text starts with words that state a meaning, or point to one. */
export const startsMeaning = (text: string): boolean => MEANS.test(text) || POINTS.test(text);

/** Whether the text after a term goes on with such words. */
export const givesMeaning = (rest: string): boolean => fromVerb(rest).some(startsMeaning);

/** The text after a term, without all up to the end of its `means`. */
export function withoutMeans(rest: string): string {
  const verb = fromVerb(rest).find((text) => MEANS.test(text));
  return verb?.replace(MEANS, "") ?? rest;
}
