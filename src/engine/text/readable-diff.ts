// The shortest diff keeps whatever two texts happen to share. This makes of it the redline that a person would write.
import { bracketPartners, isBracket } from "./brackets.js";
import { liesInOneChange } from "./one-change.js";
import { firstIndex, type Gap, openGaps, type Pair, wholeGap } from "./sequence.js";
import type { Token } from "./tokens.js";

export interface ComparedTexts {
  readonly oldText: string;
  readonly old: readonly Token[];
  readonly fresh: readonly Token[];
  readonly isSame: (old: number, fresh: number) => boolean;
  /** Whether this stretch of the old text is words alone, all in one look, so that to write it again loses nothing. */
  readonly isUniform: (start: number, end: number) => boolean;
}

/** Unchanged words, so many or more, are worth keeping in a sentence however much of the rest is new. */
const LONG_RUN = 6;
/** The fewest struck and inserted words, together, of a rewording that is restated. */
const HEAVY = 8;
/** How many times as many words as it keeps such a rewording strikes, and inserts. */
const OUTWEIGHING = 1.5;
/** The most tokens inside brackets that are restated with them. */
const SHORT_BRACKET = 6;

/** How many unchanged words beside a difference can bear on where it is cut. Beyond them, only brackets do. */
export const REACH = 2 * LONG_RUN + 2;

const WORD = /[\p{L}\p{N}]/u;
const SENTENCE_END = /^[.!?;。！？；]$/;
const CONNECTOR = /^[-‐‑–/@.:&]$/;

/** Given the pairs of tokens that a diff keeps, gives those that a reader is better off with. */
export function readablePairs(compared: ComparedTexts, pairs: readonly Pair[]): Pair[] {
  const diff = new Diff(compared, [...pairs]);
  if (pairs.length === 0 || diff.hunks.length === 0) return diff.pairs;
  slideToEdges(diff);
  for (const rule of [wholeCompounds, heavyRewordings, shortBrackets, straySigns, halfBrackets, straySigns])
    diff.restate(rule(diff));
  return diff.pairs;
}

/** Old tokens, from the first to before the second. */
type Stretch = readonly [from: number, to: number];

class Diff {
  /** The gaps between the pairs that hold any token. */
  hunks: Gap[] = [];
  #partners: [old: Map<number, number>, fresh: Map<number, number>] | undefined;

  constructor(
    readonly compared: ComparedTexts,
    public pairs: Pair[],
  ) {
    this.findHunks();
  }

  findHunks(): void {
    this.hunks = openGaps(this.pairs, wholeGap(this.compared.old, this.compared.fresh));
  }

  /** Gives up the pairs in each of these stretches, which come in order, unless that would lose something. */
  restate(stretches: readonly Stretch[]): void {
    const { old, isUniform } = this.compared;
    const allowed = stretches.filter(([from, to]) => isUniform((old[from] as Token).start, (old[to - 1] as Token).end));
    if (allowed.length === 0) return;
    const isRestated = new Uint8Array(old.length);
    for (const [from, to] of allowed) isRestated.fill(1, from, to);
    this.pairs = this.pairs.filter(([at]) => !isRestated[at]);
    this.findHunks();
  }

  get partners(): [old: Map<number, number>, fresh: Map<number, number>] {
    const of = (tokens: readonly Token[]): Map<number, number> => bracketPartners(tokens.map(({ text }) => text));
    this.#partners ??= [of(this.compared.old), of(this.compared.fresh)];
    return this.#partners;
  }

  /** The old positions of the kept brackets whose partners are kept as each other too. */
  keptBrackets(): Set<number> {
    const [ours, theirs] = this.partners;
    const brackets = new Map(this.pairs.filter(([at]) => ours.has(at)));
    const isWhole = ([at, freshAt]: Pair): boolean =>
      theirs.has(freshAt) && brackets.get(ours.get(at) as number) === theirs.get(freshAt);
    return new Set([...brackets].filter(isWhole).map(([at]) => at));
  }

  /** The old text between two hunks. */
  textBetween(left: Gap, right: Gap): string {
    const { old, oldText } = this.compared;
    const start = strikes(left) ? old[left.to - 1]?.end : old[left.to]?.start;
    return oldText.slice(start, strikes(right) ? old[right.from]?.start : old[right.from - 1]?.end);
  }
}

const strikes = ({ from, to }: Gap): boolean => from < to;
const inserts = ({ freshFrom, freshTo }: Gap): boolean => freshFrom < freshTo;
const replaces = (hunk: Gap): boolean => strikes(hunk) && inserts(hunk);

/** The kept tokens between two hunks, with the struck one on each side, whose look they must share. */
const bridge = (left: Gap, right: Gap): Stretch => [
  left.to - Number(strikes(left)),
  right.from + Number(strikes(right)),
];

const touchesNext = (tokens: readonly Token[], at: number): boolean =>
  tokens[at] !== undefined && tokens[at].end === tokens[at + 1]?.start;

function endsSentence(tokens: readonly Token[], at: number): boolean {
  const text = tokens[at]?.text ?? "";
  return SENTENCE_END.test(text) && !(text === "." && touchesNext(tokens, at) && WORD.test(tokens[at + 1]?.text ?? ""));
}

/** Whether a token is the sign that makes one word of two. */
function connects(tokens: readonly Token[], at: number): boolean {
  return (
    CONNECTOR.test(tokens[at]?.text ?? "") &&
    [at - 1, at].every((each) => touchesNext(tokens, each)) &&
    [at - 1, at + 1].every((each) => WORD.test(tokens[each]?.text ?? ""))
  );
}

function wordsIn(tokens: readonly Token[], from: number, to: number): number {
  let count = 0;
  for (let at = from; at < to; at++) if (WORD.test((tokens[at] as Token).text) && !connects(tokens, at - 1)) count++;
  return count;
}

/** An insertion or a deletion that repeats its neighbours can lie in several places. It takes whole brackets and sentences. */
function slideToEdges(diff: Diff): void {
  const { old, fresh, isSame } = diff.compared;
  if (diff.hunks.every(replaces)) return;
  const kept = diff.pairs.map((pair) => pair[0]);
  const placeOf = (at: number): number => firstIndex(kept.length, (place) => (kept[place] as number) >= at);
  let floor = 0;
  diff.hunks.forEach((hunk, at) => {
    const [first, last] = [at === 0 ? 0 : floor + 1, (diff.hunks[at + 1]?.from ?? old.length + 1) - 1];
    floor = hunk.to;
    if (replaces(hunk)) return;
    const [tokens, from, to] = strikes(hunk) ? [old, hunk.from, hunk.to] : [fresh, hunk.freshFrom, hunk.freshTo];
    // The pair that changes sides when the hunk moves this far.
    const crossing = (shift: number): Pair =>
      shift < 0 ? [hunk.to + shift, hunk.freshTo + shift] : [hunk.from + shift - 1, hunk.freshFrom + shift - 1];
    let [best, bestFit] = [0, fitOf(tokens, from, to)];
    for (const step of [-1, 1]) {
      for (let shift = step; Math.abs(shift) <= 2 * LONG_RUN; shift += step) {
        if (hunk.from + shift < first || hunk.to + shift > last || !isSame(...crossing(shift))) break;
        const fit = fitOf(tokens, from + shift, to + shift);
        if (fit > bestFit) [best, bestFit] = [shift, fit];
      }
    }
    for (let shift = best; shift !== 0; shift -= Math.sign(best))
      diff.pairs[placeOf(shift < 0 ? hunk.from + shift : hunk.to + shift - 1)] = crossing(shift);
    floor += Math.max(0, best);
  });
  diff.findHunks();
}

/** How well some tokens stand alone. */
function fitOf(tokens: readonly Token[], from: number, to: number): number {
  const edge = (at: number): number =>
    at === 0 || at === tokens.length || endsSentence(tokens, at - 1) ? 2 : Number(!touchesNext(tokens, at - 1));
  const brackets = tokens.slice(from, to).flatMap(({ text }) => (isBracket(text) ? text : []));
  return edge(from) + edge(to) - 4 * (brackets.length - bracketPartners(brackets).size);
}

/** A replacement inside "sub-licensee", a date or an address takes all of it. */
function wholeCompounds({ hunks, compared: { old, fresh } }: Diff): Stretch[] {
  const goesOn = (at: number, freshAt: number): boolean =>
    connects(old, at) || connects(old, at + 1) || connects(fresh, freshAt) || connects(fresh, freshAt + 1);
  return hunks.flatMap((hunk, at): Stretch[] => {
    if (!replaces(hunk)) return [];
    const [first, last] = [hunks[at - 1]?.to ?? 0, hunks[at + 1]?.from ?? old.length];
    let [back, on] = [0, 0];
    while (hunk.from - back > first && goesOn(hunk.from - back - 1, hunk.freshFrom - back - 1)) back++;
    while (hunk.to + on < last && goesOn(hunk.to + on - 1, hunk.freshTo + on - 1)) on++;
    const sides: Stretch[] = [
      [hunk.from - back, hunk.from + 1],
      [hunk.to - 1, hunk.to + on],
    ];
    return sides.filter(([from, to]) => to - from > 1);
  });
}

/** Where far more words of a sentence go, and more come, than stay between them, it is struck and restated. */
function heavyRewordings({ hunks, compared: { old, fresh } }: Diff): Stretch[] {
  if (hunks.length < 2) return [];
  const keptBefore = (at: number): number => wordsIn(old, (hunks[at - 1] as Gap).to, (hunks[at] as Gap).from);
  const parts = (at: number): boolean => {
    for (let each = (hunks[at - 1] as Gap).to; each < (hunks[at] as Gap).from; each++)
      if (endsSentence(old, each)) return true;
    return keptBefore(at) >= LONG_RUN;
  };
  const counts = hunks.map((hunk, at) => ({
    struck: wordsIn(old, hunk.from, hunk.to),
    added: wordsIn(fresh, hunk.freshFrom, hunk.freshTo),
    kept: at === 0 ? 0 : parts(at) ? Infinity : keptBefore(at),
  }));
  const found: Stretch[] = [];
  // A stretch that is not heavy as a whole may be on one side of its longest unchanged run.
  const search = (from: number, to: number, depth: number): void => {
    if (to - from < 2 || depth > LONG_RUN) return;
    let [struck, added, kept, longest] = [0, 0, 0, from + 1];
    for (const [offset, count] of counts.slice(from, to).entries()) {
      [struck, added, kept] = [struck + count.struck, added + count.added, kept + (offset > 0 ? count.kept : 0)];
      if (offset > 0 && count.kept > (counts[longest]?.kept ?? 0)) longest = from + offset;
    }
    if (Math.min(struck, added) > OUTWEIGHING * kept && struck + added >= HEAVY) {
      for (let at = from + 1; at < to; at++) found.push(bridge(hunks[at - 1] as Gap, hunks[at] as Gap));
      return;
    }
    search(from, longest, depth + 1);
    search(longest, to, depth + 1);
  };
  let from = 0;
  for (let to = 1; to <= hunks.length; to++) {
    if (to < hunks.length && counts[to]?.kept !== Infinity) continue;
    search(from, to, 0);
    from = to;
  }
  return found;
}

/** Short brackets go whole where one change would reach into them from outside, as in "ten percent (10%)". */
function shortBrackets(diff: Diff): Stretch[] {
  const { hunks } = diff;
  if (hunks.length < 2) return [];
  const [partners] = diff.partners;
  return hunks.flatMap((hunk, at): Stretch[] => {
    const [left, right] = [hunks[at - 1], hunks[at + 1]];
    for (
      let open = hunk.from - 1;
      replaces(hunk) && open >= Math.max(left?.to ?? 0, hunk.from - SHORT_BRACKET);
      open--
    ) {
      const close = partners.get(open) ?? -1;
      if (close < hunk.to || close - open > SHORT_BRACKET + 1) continue;
      const isReached =
        (left && liesInOneChange(diff.textBetween(left, hunk))) ||
        (right && right.from > close && liesInOneChange(diff.textBetween(hunk, right)));
      return isReached ? [[open, close + 1]] : [];
    }
    return [];
  });
}

/** A comma or a dash between two hunks is not kept for its own sake. The end of a sentence is, and so are whole brackets. */
function straySigns(diff: Diff): Stretch[] {
  const { hunks, compared } = diff;
  let kept: Set<number> | undefined;
  return hunks.slice(1).flatMap((right, at): Stretch[] => {
    const left = hunks[at] as Gap;
    if (!(strikes(left) || strikes(right)) || !(inserts(left) || inserts(right))) return [];
    for (let each = left.to; each < right.from; each++) {
      if (WORD.test(compared.old[each]?.text ?? "") || endsSentence(compared.old, each)) return [];
      kept ??= diff.keptBrackets();
      if (kept.has(each)) return [];
    }
    return [bridge(left, right)];
  });
}

/** A bracket beside a hunk goes with it if its partner is struck or new. */
function halfBrackets(diff: Diff): Stretch[] {
  const { old } = diff.compared;
  let kept: Set<number> | undefined;
  const isHalf = (at: number): boolean => {
    if (!isBracket(old[at]?.text ?? "") || !diff.partners[0].has(at)) return false;
    kept ??= diff.keptBrackets();
    return !kept.has(at);
  };
  return diff.hunks
    .filter(replaces)
    .flatMap(({ from, to }): Stretch[] => [
      ...(isHalf(from - 1) ? [[from - 1, from + 1] as const] : []),
      ...(isHalf(to) ? [[to - 1, to + 1] as const] : []),
    ]);
}
