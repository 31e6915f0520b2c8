/** With a capital as its first letter. */
export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Words in lower case, given the capitals that a model has: all, the first, or none. */
export function inCaseOf(model: string, words: string): string {
  if (model === model.toLowerCase()) return words;
  return model === model.toUpperCase() ? words.toUpperCase() : capitalised(words);
}

/** A word of a title in its usual form: `SCHEDULE` is `Schedule`. */
export function titleCase(words: string): string {
  return words.toLowerCase().replace(/(?<!\p{L})\p{L}/gu, (letter) => letter.toUpperCase());
}

/** Lower case with every offset kept, and with one form of sigma. */
export function lowerCase(text: string): string {
  return text.replaceAll("İ", "i").toLowerCase().replaceAll("ς", "σ");
}

export const isInCapitals = (text: string): boolean => /\p{Lu}/u.test(text) && !/\p{Ll}/u.test(text);

export const startsWithCapital = (text: string): boolean => /^\p{Lu}/u.test(text);

/** A constant's name as JSON spells it: `BROKEN_REFERENCE` is `brokenReference`. */
export const camelCase = (name: string): string =>
  name.toLowerCase().replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
