import {
  areaOf,
  bestIn,
  commonIn,
  forEachGap,
  type Gap,
  openGaps,
  type Pair,
  refined,
  rising,
  stablePairs,
  wholeGap,
  withoutSameEnds,
} from "../../text/sequence.js";
import { roughWordsOf } from "../../text/tokens.js";

/** A paragraph, table, row or cell. */
export interface Alignable {
  readonly kind: string;
  readonly key: string;
  readonly text: string;
  readonly endsSection?: boolean;
}

/**
 * Things that correspond. With one side empty they were deleted or inserted; with several paragraphs, split or joined.
 */
export interface Pairing<T> {
  readonly old: T[];
  readonly fresh: T[];
}

/** The text of some things, each on a line of its own. */
export const textOfLines = (items: readonly { readonly text: string }[]): string =>
  items.map(({ text }) => `${text}\n`).join("");

/** For a pairing with one side empty. */
export function describeUnmatched({ old, fresh }: Pairing<Alignable>): string {
  const kinds = new Set([...old, ...fresh].map(({ kind }) => kind));
  return `${[...kinds].join(" and ")} ${old.length > 0 ? "deleted" : "inserted"}`;
}

/** The most pairs whose likeness is measured in one gap. */
const MOST_AREA = 2500;
const LIKENESS = { alike: 0.4, contained: 0.75, least: 0.1 };

type Bag = { readonly counts: Map<string, number>; readonly size: number };
const bags = new WeakMap<Alignable, Bag>();

/** Its words, each weighed by its length, so that "the" counts for less than "indemnify". */
function bagOf(item: Alignable): Bag {
  const known = bags.get(item);
  if (known) return known;
  const counts = new Map<string, number>();
  let size = 0;
  for (const word of roughWordsOf(item.text)) {
    counts.set(word, (counts.get(word) ?? 0) + word.length);
    size += word.length;
  }
  bags.set(item, { counts, size });
  return { counts, size };
}

/** The weight of the words that two bags have in common. */
function commonWeightOf(a: Bag, b: Bag): number {
  const [few, many] = a.counts.size < b.counts.size ? [a, b] : [b, a];
  let weight = 0;
  for (const [word, count] of few.counts) weight += Math.min(count, many.counts.get(word) ?? 0);
  return weight;
}

function bagOfAll(items: readonly Alignable[]): Bag {
  const counts = new Map<string, number>();
  for (const item of items)
    for (const [word, count] of bagOf(item).counts) counts.set(word, (counts.get(word) ?? 0) + count);
  return { counts, size: items.reduce((sum, item) => sum + bagOf(item).size, 0) };
}

/** The share of their words that two things have in common, from 0 to 1. */
export const likenessOf = (a: Alignable, b: Alignable): number =>
  a.key === b.key ? 1 : (2 * commonWeightOf(bagOf(a), bagOf(b))) / (bagOf(a).size + bagOf(b).size || 1);

/** Whether an alignment paired these only because they stand in the same place. */
export const areUnrelated = ({ old, fresh }: Pairing<Alignable>): boolean =>
  old.length === 0 ||
  fresh.length === 0 ||
  (old.length + fresh.length === 2 && !areRelated(old[0] as Alignable, fresh[0] as Alignable));

const areRelated = (a: Alignable, b: Alignable): boolean =>
  canPair(a, b) &&
  (a.kind === "table" || a.key === b.key || leastLikenessOf(a.text, b.text) >= LIKENESS.alike || scoreOf(a, b) > 0);

/** No more than their likeness, and much quicker: it counts only a to z, in the words with which both start and end. */
function leastLikenessOf(a: string, b: string): number {
  const { from, to } = withoutSameEnds(wholeGap(a, b), (i, j) => a.charCodeAt(i) === b.charCodeAt(j));
  const lettersIn = (start: number, end: number): number => {
    let count = 0;
    for (let at = start; at < end; at++) if (a.charCodeAt(at) >= 97 && a.charCodeAt(at) <= 122) count++;
    return count;
  };
  const space = a.indexOf(" ", to);
  const common = lettersIn(0, a.lastIndexOf(" ", from - 1)) + (space < 0 ? 0 : lettersIn(space, a.length));
  return (2 * common) / (a.length + b.length || 1);
}

const canPair = (a: Alignable, b: Alignable): boolean => a.kind === b.kind && a.endsSection === b.endsSection;

/** How much text pairing two things would keep, or 0 if they are not versions of each other. */
function scoreOf(a: Alignable, b: Alignable): number {
  if (!canPair(a, b)) return 0;
  const [small, large] = [bagOf(a), bagOf(b)].sort((x, y) => x.size - y.size) as [Bag, Bag];
  if (a.key === b.key) return small.size + 1;
  const common = commonWeightOf(small, large);
  const likeness = (2 * common) / (small.size + large.size);
  const isOpening = common > 0 && (a.text.startsWith(b.text) || b.text.startsWith(a.text));
  const isPart = isOpening || (common >= LIKENESS.contained * small.size && likeness >= LIKENESS.least);
  if (likeness >= LIKENESS.alike || isPart) return common * (0.5 + likeness / 2);
  return a.kind === "table" ? 0.5 : 0;
}

/**
 * Matches two sequences in order. `isTaken` names the items that must stay unmatched, such as the two halves of a move.
 */
export function align<T extends Alignable>(
  old: readonly T[],
  fresh: readonly T[],
  findTaken: (old: readonly T[], fresh: readonly T[]) => ReadonlySet<T> = () => new Set(),
): Pairing<T>[] {
  // Cells match by position unless their number differs.
  if (old[0]?.kind === "cell" && old.length === fresh.length)
    return inPlace({ old: [...old], fresh: [...fresh] }, new Set());
  const [oldKeys, freshKeys] = [old, fresh].map((items) => items.map(({ key }) => key)) as [string[], string[]];
  const whole = wholeGap(old, fresh);
  const anchors = stablePairs(oldKeys, freshKeys);
  const loose = openGaps(anchors, whole);
  const taken = findTaken(
    loose.flatMap(({ from, to }) => old.slice(from, to)),
    loose.flatMap(({ freshFrom, freshTo }) => fresh.slice(freshFrom, freshTo)),
  );
  const isFree = (i: number, j: number): boolean => !taken.has(old[i] as T) && !taken.has(fresh[j] as T);
  const score = (i: number, j: number): number => (isFree(i, j) ? scoreOf(old[i] as T, fresh[j] as T) : 0);
  const inSmall = (gap: Gap): Pair[] => (areaOf(gap) <= MOST_AREA ? bestIn(gap, score) : inStrips(gap, score));
  const inLarge = (gap: Gap): Pair[] => {
    const byWords = rising(sharingRareWords(old, fresh, gap).filter(([i, j]) => score(i, j) > 0));
    const found = byWords.length > 0 ? byWords : commonIn(oldKeys, freshKeys, gap).filter(([i, j]) => isFree(i, j));
    return refined(found, gap, inSmall);
  };
  // Between two anchors, one thing on each side is a pair whatever their words.
  const isAlone = (gap: Gap): boolean =>
    areaOf(gap) === 1 && isFree(gap.from, gap.freshFrom) && canPair(old[gap.from] as T, fresh[gap.freshFrom] as T);
  const pairs = refined(anchors, whole, (gap) =>
    isAlone(gap) ? [[gap.from, gap.freshFrom]] : areaOf(gap) <= MOST_AREA ? inSmall(gap) : inLarge(gap),
  );
  const matches: Pairing<T>[] = [];
  forEachGap(pairs, whole, (gap, next) => {
    const match = next && { old: [old[next[0]] as T], fresh: [fresh[next[1]] as T] };
    if (gap) {
      const left = { old: old.slice(gap.from, gap.to), fresh: fresh.slice(gap.freshFrom, gap.freshTo) };
      absorb(left, matches.at(-1), "push", taken);
      absorb(left, match, "unshift", taken);
      for (const each of inPlace(left, taken)) matches.push(each);
    }
    if (match) matches.push(match);
  });
  return matches;
}

/** For each old thing, the fresh one with which it shares most of the words that nothing else in the gap has. */
export function sharingRareWords(old: readonly Alignable[], fresh: readonly Alignable[], gap: Gap): Pair[] {
  const owners = (items: readonly Alignable[], from: number, to: number): Map<string, number> => {
    const found = new Map<string, number>();
    for (let at = from; at < to; at++) {
      const words = (items[at] as Alignable).text.split(" ");
      for (let i = 0; i < words.length; i++) {
        const phrase = `${words[i]} ${words[i + 1]} ${words[i + 2]}`;
        found.set(phrase, (found.get(phrase) ?? at) === at ? at : -1);
      }
    }
    return found;
  };
  const theirs = owners(fresh, gap.freshFrom, gap.freshTo);
  const votes = new Map<number, Map<number, number>>();
  for (const [phrase, i] of owners(old, gap.from, gap.to)) {
    const j = theirs.get(phrase) ?? -1;
    if (i < 0 || j < 0) continue;
    const tally = votes.get(i) ?? new Map<number, number>();
    votes.set(i, tally.set(j, (tally.get(j) ?? 0) + 1));
  }
  return [...votes].map(([i, tally]) => [i, [...tally].reduce((a, b) => (b[1] > a[1] ? b : a))[0]]);
}

/** A gap that is too large to search whole, and has no anchor, is searched along its diagonal. */
function inStrips(gap: Gap, score: (old: number, fresh: number) => number): Pair[] {
  const strips = Math.ceil(Math.sqrt(areaOf(gap) / MOST_AREA));
  const cut = (from: number, to: number, at: number): number => from + Math.round(((to - from) * at) / strips);
  return Array.from({ length: strips }, (_, at) => {
    const [from, to] = [cut(gap.from, gap.to, at), cut(gap.from, gap.to, at + 1)];
    const [freshFrom, freshTo] = [cut(gap.freshFrom, gap.freshTo, at), cut(gap.freshFrom, gap.freshTo, at + 1)];
    return bestIn({ from, to, freshFrom, freshTo }, score);
  }).flat();
}

/** Adds to a match the neighbouring paragraphs of a gap that are mostly made of words that its other side lacks. */
function absorb<T extends Alignable>(
  gap: Pairing<T>,
  match: Pairing<T> | undefined,
  end: "push" | "unshift",
  taken: ReadonlySet<T>,
): void {
  if (match?.old[0]?.kind !== "paragraph" || match.old[0].key === match.fresh[0]?.key) return;
  const take = (side: "old" | "fresh"): boolean => {
    const other = match[side === "old" ? "fresh" : "old"];
    const item = gap[side].at(end === "push" ? 0 : -1);
    if (!item || taken.has(item) || item.kind !== "paragraph" || item.endsSection || other.at(-1)?.endsSection)
      return false;
    const wanted = bagOfAll(other);
    const gain =
      commonWeightOf(wanted, bagOfAll([...match[side], item])) - commonWeightOf(wanted, bagOfAll(match[side]));
    const joined = end === "push" ? [...match[side], item] : [item, ...match[side]];
    const isRest = item.text !== "" && joined.map(({ text }) => text).join("") === other[0]?.text;
    if (!isRest && (gain === 0 || gain < LIKENESS.contained * bagOf(item).size)) return false;
    match[side][end](item);
    if (end === "push") gap[side].shift();
    else gap[side].pop();
    return true;
  };
  while (take("old") || take("fresh"));
}

/** Equal numbers of old and new items are paired in order, even if they have no words in common. */
function inPlace<T extends Alignable>({ old, fresh }: Pairing<T>, taken: ReadonlySet<T>): Pairing<T>[] {
  const isRewrite = (item: T, at: number): boolean =>
    canPair(item, fresh[at] as T) && !taken.has(item) && !taken.has(fresh[at] as T);
  if (old.length === fresh.length && old.every(isRewrite))
    return old.map((item, at) => ({ old: [item], fresh: [fresh[at] as T] }));
  return old.length + fresh.length === 0
    ? []
    : [
        { old, fresh: [] },
        { old: [], fresh },
      ].filter((each) => each.old.length + each.fresh.length > 0);
}
