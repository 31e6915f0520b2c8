import { REACH, readablePairs } from "../../text/readable-diff.js";
import {
  commonWords,
  firstIndex,
  type Gap,
  openGaps,
  type Pair,
  sharedEnds,
  wholeGap,
  withoutSameEnds,
} from "../../text/sequence.js";
import type { Token as Word } from "../../text/tokens.js";
import { hasSeamIn, seamsIn } from "../../wml/seams.js";
import type { Pairing } from "./alignment.js";
import type { ComparedParagraph, ComparedToken, FormatRun } from "./compared-paragraph.js";
import type { ComparedFlow } from "./reading.js";

export type TokenPair = readonly [old: ComparedToken, fresh: ComparedToken];

/** Old tokens and the new ones that replace them. `left` and `right` are the unchanged tokens on each side. */
export interface TokenHunk extends Pairing<ComparedToken> {
  /** Offsets in the text of the old paragraphs, where a paragraph mark counts as one character. */
  readonly start: number;
  readonly end: number;
  readonly left: TokenPair | undefined;
  readonly right: TokenPair;
}

/** Text that stays, at an offset of an old paragraph, with formatting that differs. */
export interface Restyling {
  readonly paragraph: ComparedParagraph;
  readonly start: number;
  end: number;
  readonly old: FormatRun;
  readonly fresh: FormatRun;
}

/** How matched paragraphs differ. Their last paragraph marks always correspond. */
export class ParagraphDiff {
  readonly hunks: TokenHunk[] = [];
  readonly restylings: Restyling[] = [];
  /** The paragraphs whose paragraph marks stay. */
  readonly paragraphMarks: (readonly [old: ComparedParagraph, fresh: ComparedParagraph])[] = [];
  /** The notes and text boxes that stay. */
  readonly flows: (readonly [old: ComparedFlow, fresh: ComparedFlow])[] = [];

  /** The text of the old paragraphs, with a new line for each paragraph mark. Empty if they have no hunks. */
  oldText = "";

  constructor({ old, fresh }: Pairing<ComparedParagraph>) {
    const [first, counterpart] = [old[0] as ComparedParagraph, fresh[0] as ComparedParagraph];
    const isAlike = old.length + fresh.length === 2 && first.key === counterpart.key && first.text === counterpart.text;
    if (isAlike && first.read().wording === counterpart.read().wording) {
      this.#keepText(first, counterpart, 0, 0, first.text.length);
      if (first.flows.size > 0)
        this.#keepFlows([...first.flows.values()].flat(), [...counterpart.flows.values()].flat());
      this.paragraphMarks.push([first, counterpart]);
      return;
    }
    const [ours, theirs] =
      old.length + fresh.length === 2 ? tokensOfPair(first, counterpart) : [tokensIn(old), tokensIn(fresh)];
    this.oldText = old.map(({ text }) => `${text}\n`).join("");
    this.#diff(ours, theirs);
    // A paragraph that is split or joined inside a word changes nothing but the paragraph mark.
    const broken = new Set(
      this.hunks.filter(changesOnlyParagraphMarks).flatMap((hunk) => [...hunk.old, ...hunk.fresh]),
    );
    const spelt = (tokens: ComparedToken[]): ComparedToken[] =>
      tokens.flatMap((token) => (broken.has(token) ? lettersOf(token) : token));
    if (broken.size > 0) this.#diff(spelt(ours), spelt(theirs));
  }

  #diff(old: readonly ComparedToken[], fresh: readonly ComparedToken[]): void {
    for (const found of [this.hunks, this.restylings, this.paragraphMarks, this.flows]) found.length = 0;
    // Spaces are matched only beside words that match, so that neighbouring changed words make one hunk.
    const [oldAt, freshAt] = [wordPositionsIn(old), wordPositionsIn(fresh)];
    const oldKeys = oldAt.map((at) => keyOf(old[at] as ComparedToken));
    const freshKeys = freshAt.map((at) => keyOf(fresh[at] as ComparedToken));
    const [offsets, freshOffsets] = [offsetsOf(old), offsetsOf(fresh)];
    let seams: number[] | undefined;
    const words = readablePairs(
      {
        oldText: this.oldText,
        old: wordsAt(old, oldAt, offsets),
        fresh: wordsAt(fresh, freshAt, freshOffsets),
        isSame: (i, j) => oldKeys[i] === freshKeys[j],
        isUniform: (start, end) => {
          seams ??= seamsOf(old);
          return !hasSeamIn(seams, start, end);
        },
      },
      commonWords(oldKeys, freshKeys),
    ).map((pair): Pair => [oldAt[pair[0]] as number, freshAt[pair[1]] as number]);
    const pairAt = (i: number, j: number): TokenPair => [old[i] as ComparedToken, fresh[j] as ComparedToken];
    const isSameSpace = (i: number, j: number): boolean =>
      old[i]?.kind === "space" && keyOf(old[i] as ComparedToken) === keyOf(fresh[j] as ComparedToken);
    const body = { from: 0, to: old.length - 1, freshFrom: 0, freshTo: fresh.length - 1 };
    let [keptFrom, freshKeptFrom] = [0, 0];
    for (const gap of openGaps(words, body)) {
      const { from, to, freshFrom, freshTo } = withoutSameEnds(gap, isSameSpace);
      if (from === to && freshFrom === freshTo) continue;
      this.#keep(old, fresh, { from: keptFrom, to: from, freshFrom: freshKeptFrom, freshTo: freshFrom });
      [keptFrom, freshKeptFrom] = [to, freshTo];
      const hunk = { old: old.slice(from, to), fresh: fresh.slice(freshFrom, freshTo) };
      if (hunk.old.every(isIgnoredSpace) && hunk.fresh.every(isIgnoredSpace)) continue;
      const left = from > 0 && freshFrom > 0 ? pairAt(from - 1, freshFrom - 1) : undefined;
      const [start, end] = [offsets[from] as number, offsets[to] as number];
      this.hunks.push({ start, end, old: hunk.old, fresh: hunk.fresh, left, right: pairAt(to, freshTo) });
    }
    this.#keep(old, fresh, { from: keptFrom, to: old.length, freshFrom: freshKeptFrom, freshTo: fresh.length });
  }

  /** For a stretch of tokens that pair off in order. */
  #keep(ours: readonly ComparedToken[], theirs: readonly ComparedToken[], { from, to, freshFrom }: Gap): void {
    const shift = freshFrom - from;
    const isSameLength = (at: number): boolean =>
      lengthOf(ours[at] as ComparedToken) === lengthOf(theirs[at + shift] as ComparedToken);
    const isText = (at: number): boolean => {
      const { kind } = ours[at] as ComparedToken;
      return (kind === "word" || kind === "space") && isSameLength(at);
    };
    for (let at = from; at < to; at++) {
      const old = ours[at] as ComparedToken;
      const fresh = theirs[at + shift] as ComparedToken;
      if (old.kind === "paragraphMark") this.paragraphMarks.push([old.paragraph, fresh.paragraph]);
      if (old.kind === "whole") this.#keepFlows(flowsOf(old), flowsOf(fresh));
      if (old.kind === "paragraphMark" || !isSameLength(at)) continue;
      while (at + 1 < to && isText(at + 1)) at++;
      this.#keepText(
        old.paragraph,
        fresh.paragraph,
        old.start,
        fresh.start - old.start,
        (ours[at] as ComparedToken).end,
      );
    }
  }

  #keepFlows(old: readonly ComparedFlow[], fresh: readonly ComparedFlow[]): void {
    old.forEach((flow, at) => void this.flows.push([flow, fresh[at] ?? []]));
  }

  #keepText(
    paragraph: ComparedParagraph,
    counterpart: ComparedParagraph,
    from: number,
    shift: number,
    to: number,
  ): void {
    for (let start = from; start < to; ) {
      const old = formatRunAt(paragraph, start);
      const fresh = formatRunAt(counterpart, start + shift);
      const end = Math.min(to, old.end, fresh.end - shift);
      const last = this.restylings.at(-1);
      if (last?.old === old && last.fresh === fresh && last.end === start) last.end = end;
      else if (old.key !== fresh.key) this.restylings.push({ paragraph, start, end, old, fresh });
      start = end;
    }
  }
}

const keyOf = ({ key, link }: ComparedToken): string => (link ? `${link}\0${key}` : key);

const lengthOf = ({ start, end }: ComparedToken): number => end - start;
const isIgnoredSpace = ({ kind, paragraph }: ComparedToken): boolean => kind === "space" && paragraph.ignoresWhitespace;
const tokensIn = (paragraphs: readonly ComparedParagraph[]): ComparedToken[] =>
  ([] as ComparedToken[]).concat(...paragraphs.map(({ tokens }) => tokens));

/** The tokens of two versions of a paragraph. Where they start and end alike, only the nearest words are told apart. */
function tokensOfPair(old: ComparedParagraph, fresh: ComparedParagraph): [ComparedToken[], ComparedToken[]] {
  const [was, now] = [old.text, fresh.text];
  const [ours, theirs] = [old.read().chunks, fresh.read().chunks];
  const areAlike = (a: ComparedToken, b: ComparedToken): boolean =>
    keyOf(a) === keyOf(b) && lengthOf(a) === lengthOf(b);
  const [head, tail] = sharedEnds(ours, theirs, areAlike);
  /** The chunks at which the two first differ, seen from one end, share their words there if they lie in one link. */
  const reachOf = (a: ComparedToken | undefined, b: ComparedToken | undefined): number =>
    a?.kind === "word" && b?.kind === "word" && a.link === b.link ? Math.min(lengthOf(a), lengthOf(b)) : 0;
  const sameStart = (ours[head - 1]?.end ?? 0) + reachOf(ours[head], theirs[head]);
  const sameEnd =
    was.length - (ours[ours.length - tail]?.start ?? was.length) + reachOf(ours.at(-tail - 1), theirs.at(-tail - 1));
  const { from, to } = withoutSameEnds(wholeGap(was, now), (i, j) => was.charCodeAt(i) === now.charCodeAt(j));
  const start = wordsAway(was, Math.min(from, sameStart), -1);
  const rest = was.length - wordsAway(was, Math.max(to, was.length - sameEnd), 1);
  return [old.tokensAround({ start, end: was.length - rest }), fresh.tokensAround({ start, end: now.length - rest })];
}

/** The offset of a space that lies `REACH` words before or after another offset, or else of that end of the text. */
function wordsAway(text: string, offset: number, step: -1 | 1): number {
  let at = offset;
  for (let words = 0; words <= REACH; at += step) {
    if (at < 0 || at > text.length) return step < 0 ? 0 : text.length;
    if (text[at] === " " && text.charAt(at - step).trim() !== "") words++;
  }
  return at - step;
}

/** The positions of the tokens that are no space, short of the last paragraph mark. */
function wordPositionsIn(tokens: readonly ComparedToken[]): number[] {
  const positions: number[] = [];
  for (let at = 0; at < tokens.length - 1; at++) if ((tokens[at] as ComparedToken).kind !== "space") positions.push(at);
  return positions;
}

/** Where each token starts in the text of their paragraphs, and then where the last ends. */
function offsetsOf(tokens: readonly ComparedToken[]): number[] {
  const offsets = [0];
  let offset = 0;
  for (const token of tokens) {
    offset += token.kind === "paragraphMark" ? 1 : lengthOf(token);
    offsets.push(offset);
  }
  return offsets;
}

/** The tokens at these positions, as stretches of the text of their paragraphs. */
function wordsAt(tokens: readonly ComparedToken[], positions: readonly number[], offsets: readonly number[]): Word[] {
  return positions.map((at) => ({
    text: (tokens[at] as ComparedToken).key,
    start: offsets[at] as number,
    end: offsets[at + 1] as number,
  }));
}

/** The seams in the text of these tokens' paragraphs. Each side of a paragraph mark is one. */
function seamsOf(tokens: readonly ComparedToken[]): number[] {
  let offset = 0;
  return [...new Set(tokens.map(({ paragraph }) => paragraph))].flatMap(({ atoms, text }) => {
    const start = offset;
    offset += text.length + 1;
    return [...seamsIn(atoms), text.length, text.length + 1].map((seam) => start + seam);
  });
}

function changesOnlyParagraphMarks({ old, fresh }: TokenHunk): boolean {
  const isMark = ({ kind }: ComparedToken): boolean => kind === "paragraphMark";
  if (!old.some(isMark) && !fresh.some(isMark)) return false;
  const [was, now] = [old, fresh].map((tokens) => tokens.map((token) => (isMark(token) ? "" : token.key)).join(""));
  return was === now && was !== "";
}

function lettersOf(token: ComparedToken): ComparedToken[] {
  let end = token.start;
  if (token.kind !== "word") return [token];
  return Array.from(token.paragraph.text.slice(token.start, token.end), (key) => {
    end += key.length;
    return { ...token, key, start: end - key.length, end };
  });
}

function formatRunAt({ formatRuns }: ComparedParagraph, offset: number): FormatRun {
  return formatRuns[firstIndex(formatRuns.length, (at) => (formatRuns[at] as FormatRun).end > offset)] as FormatRun;
}

function flowsOf({ paragraph, from, to }: ComparedToken): ComparedFlow[] {
  return [...paragraph.flows].flatMap(([at, flows]) => (from <= at && at < to ? flows : []));
}
