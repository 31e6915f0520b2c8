/** With a capital as its first letter. */
export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Words in lower case, given the capitals that a model has: all, the first, or none. */
export function inCaseOf(model: string, words: string): string {
  if (model === model.toLowerCase()) return words;
  return model === model.toUpperCase() ? words.toUpperCase() : capitalised(words);
}
