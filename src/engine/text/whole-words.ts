// Cuts between words. Text with no space near the cut, such as Chinese, is cut between characters.

/** As `slice`, less the half of any character that it would cut in two. */
export const sliceWhole = (text: string, start: number, end?: number): string =>
  text.slice(start, end).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "");

/** The start of a text, of at most `limit` code units. */
export function firstWords(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const space = text.slice(0, limit + 1).search(/\s\S{0,30}$/);
  return space < 0 ? sliceWhole(text, 0, limit) : text.slice(0, space);
}

/** The end of a text, of at most `limit` code units. */
export function lastWords(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return text.slice(text.length - limit - 1).replace(/^(?:\S{0,30}\s|.[\udc00-\udfff]?)/s, "");
}
