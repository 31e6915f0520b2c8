// Words as they are compared.

export const withoutAccents = (text: string): string => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "");

/** Words without their case, spacing and punctuation, for comparing titles and names. */
export function plainWords(text: string): string {
  return text
    .toLowerCase()
    .replaceAll("&", "and")
    .replace(/[^\p{L}\p{N}]+/gu, "");
}

/** Equal for the singular and the plural of most terms, and a part of both. */
export const phraseKeyOf = (words: string): string =>
  words.replaceAll("\u00a0", " ").replace(/(?<=..)(?:ies|y|e?s|e)$/, "");
