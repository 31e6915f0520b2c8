const sortKey = (term: string): string =>
  term
    .normalize("NFD")
    .toLowerCase()
    .replace(/-/g, " ")
    .replace(/[^\p{L}\d ]/gu, "");

/** The order of a list of definitions, in which case, accents and punctuation do not count. */
export function compareTerms(a: string, b: string): number {
  const [left, right] = [sortKey(a), sortKey(b)];
  return left < right ? -1 : Number(left > right);
}
