// Finds the words and things in which matched paragraphs differ.

import { bracketEnds } from "../../../../text/brackets.js";
import { liesInOneChange } from "../../../../text/one-change.js";
import { commonWords, type Gap, gapsBetween, withoutSameEnds } from "../../../../text/sequence.js";
import type { ContentSpan, ParagraphContent } from "../reading/content.js";
import { spell } from "../returned-insertions.js";
import { split } from "../tracing.js";

/** A word, a sign, a space, a thing, or the mark of a paragraph. */
export interface ContentWord {
  readonly paragraph: ParagraphContent;
  readonly key: string;
  readonly text: string;
  /** Its offset in the paragraph's text. */
  readonly start: number;
  /** The parts of the paragraph's spans that it is made of. A mark has none. */
  readonly spans: readonly ContentSpan[];
}

/** A space that is too thin to part two words counts as a sign. */
export const isPartingSpace = ({ key }: ContentWord): boolean =>
  /^[ \t\n\r\f\u00a0\u2002-\u2009\u202f\u3000]$/.test(key);

function wordsOf(paragraph: ParagraphContent): ContentWord[] {
  const words: ContentWord[] = [];
  const { spans } = paragraph;
  let start = 0;
  const add = (key: string, text: string, parts: readonly ContentSpan[]): void => {
    words.push({ paragraph, key, text, start, spans: parts });
    start += text.length;
  };
  for (let from = 0, to = 1; from < spans.length; from = to++) {
    const first = spans[from] as ContentSpan;
    if (first.thing) {
      add(`\0${first.thing.name}`, first.text, [first]);
      continue;
    }
    while (to < spans.length && !spans[to]?.thing && spans[to]?.isComputed === first.isComputed) to++;
    let [at, offset] = [from, 0];
    for (const word of split(
      spans
        .slice(from, to)
        .map(({ text }) => text)
        .join(""),
    )) {
      const parts: ContentSpan[] = [];
      for (let left = word.length; left > 0; ) {
        const span = spans[at] as ContentSpan;
        const text = span.text.slice(offset, offset + left);
        parts.push({ ...span, text });
        [left, offset] = [left - text.length, offset + text.length];
        if (offset === span.text.length) [at, offset] = [at + 1, 0];
      }
      add(word, word, parts);
    }
  }
  add("\0mark", "\n", []);
  return words;
}

export interface WordDiff {
  readonly old: readonly ContentWord[];
  readonly fresh: readonly ContentWord[];
  readonly kept: readonly (readonly [ContentWord, ContentWord])[];
  readonly hunks: readonly Gap[];
}

/** The last marks of the two always correspond. Spaces are matched only beside words that match. */
export function diffContentWords(was: readonly ParagraphContent[], now: readonly ParagraphContent[]): WordDiff {
  const [old, fresh] = [was.flatMap(wordsOf), now.flatMap(wordsOf)];
  const solid = (words: ContentWord[]): number[] =>
    words.flatMap((word, at) => (isPartingSpace(word) || at === words.length - 1 ? [] : at));
  const [oldAt, freshAt] = [solid(old), solid(fresh)];
  const [ours, theirs] = [
    oldAt.map((at) => (old[at] as ContentWord).key),
    freshAt.map((at) => (fresh[at] as ContentWord).key),
  ];
  const pairs = commonWords(ours, theirs).map(([i, j]) => [oldAt[i] as number, freshAt[j] as number] as const);
  const [kept, hunks] = [[] as (readonly [ContentWord, ContentWord])[], [] as Gap[]];
  const keep = (from: number, freshFrom: number, count: number): void => {
    for (let i = 0; i < count; i++) kept.push([old[from + i] as ContentWord, fresh[freshFrom + i] as ContentWord]);
  };
  for (const gap of gapsBetween(pairs, { from: 0, to: old.length - 1, freshFrom: 0, freshTo: fresh.length - 1 })) {
    const hunk = withoutSameEnds(gap, (i, j) => old[i]?.key === fresh[j]?.key);
    keep(gap.from, gap.freshFrom, hunk.from - gap.from);
    if (hunk.from < hunk.to || hunk.freshFrom < hunk.freshTo) hunks.push(hunk);
    keep(hunk.to, hunk.freshTo, gap.to - hunk.to + 1);
  }
  return { old, fresh, kept, hunks };
}

export interface WordChange extends Gap {
  /** The unchanged text on each side that it is quoted with, to have no half of a bracket. */
  readonly ends?: readonly [lead: string, tail: string];
}

/** The hunks, with those that are one change of wording as one. Things, computed text and space are judged apart. */
export function wordChangesIn({ old, fresh, hunks }: WordDiff): WordChange[] {
  const isWording = ({ from, to, freshFrom, freshTo }: Gap): boolean => {
    const words = [...old.slice(from, to), ...fresh.slice(freshFrom, freshTo)];
    return (
      !words.every(isPartingSpace) &&
      words.every(({ spans }) => spans.every(({ thing, isComputed }) => !thing && !isComputed))
    );
  };
  const changes: Gap[] = [];
  hunks.forEach((hunk, at) => {
    const [previous, last] = [hunks[at - 1], changes.at(-1)];
    const continues =
      previous &&
      last &&
      isWording(previous) &&
      isWording(hunk) &&
      liesInOneChange(spell(old.slice(previous.to, hunk.from)), spell(old.slice(hunk.from, hunk.to)));
    if (continues) changes[changes.length - 1] = { ...last, to: hunk.to, freshTo: hunk.freshTo };
    else changes.push(hunk);
  });
  const single = new Set(hunks);
  return changes.map((change, at) => {
    if (single.has(change)) return change;
    const { from, to } = change;
    const [leading, trailing] = [old.slice(changes[at - 1]?.to, from), old.slice(to, changes[at + 1]?.from)];
    return { ...change, ends: bracketEnds(spell(leading), spell(old.slice(from, to)), spell(trailing)) };
  });
}
