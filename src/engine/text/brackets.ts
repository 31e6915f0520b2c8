/** The opening and the closing brackets of each family. Drafters mix those of one, such as the plain and the full-width. */
export const BRACKET_FAMILIES = [
  ["(（", ")）"],
  ["[［", "]］"],
  ["【", "】"],
  ["「", "」"],
  ["『", "』"],
  ["《", "》"],
] as const;

const PAIRS = [...BRACKET_FAMILIES, ['{〔〈«‹“„"', '}〕〉»›”“"']];
const OPENING = PAIRS.map(([opening]) => opening).join("");
const CLOSING = PAIRS.map(([, closing]) => closing).join("");

/** The brackets and double quotes of a sequence that pair up: for the position of each, that of its partner. */
export function bracketPartners(items: readonly string[]): Map<number, number> {
  const partners = new Map<number, number>();
  const open: [at: number, closing: string][] = [];
  items.forEach((item, at) => {
    if (!isBracket(item)) return;
    const kind = OPENING.indexOf(item);
    const [start, closing] = open.at(-1) ?? [];
    if (start !== undefined && closing === item) {
      partners.set(start, at).set(at, start);
      open.pop();
    } else if (kind >= 0) open.push([at, CLOSING.charAt(kind)]);
  });
  return partners;
}

const BRACKETS = OPENING + CLOSING;
const BRACKET = new RegExp(`([${BRACKETS.replace("]", "\\]")}])`);

export const isBracket = (item: string): boolean => item.length === 1 && BRACKETS.includes(item);

/** The brackets of a text, and the stretches between them. */
export const splitAtBrackets = (text: string): string[] => text.split(BRACKET).filter(Boolean);

/** The end of `leading` and the start of `trailing` that a text between them needs, to have no half of a bracket. */
export function bracketEnds(leading: string, text: string, trailing: string): [lead: string, tail: string] {
  const [start, end] = [leading.length, leading.length + text.length];
  const partners = bracketPartners((leading + text + trailing).split(""));
  let [first, last] = [start, end];
  for (const [at, partner] of partners)
    if (start <= at && at < end) [first, last] = [Math.min(first, partner), Math.max(last, partner + 1)];
  return [leading.slice(first), trailing.slice(0, last - end)];
}
