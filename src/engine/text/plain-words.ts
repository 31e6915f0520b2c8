// Words as they are compared.

export const withoutAccents = (text: string): string => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "");

/** Words without their case, spacing and punctuation, for comparing titles and names. */
export function plainWords(text: string): string {
  return text
    .toLowerCase()
    .replaceAll("&", "and")
    .replace(/[^\p{L}\p{N}]+/gu, "");
}
