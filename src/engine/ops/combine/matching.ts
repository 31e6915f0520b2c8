// Finds which items of a later file are which of the base's. It goes by content, as programs rewrite ids and runs.
import type { Element } from "../../../ooxml/element.js";
import { withoutTypedLabel } from "../../text/cues.js";
import { consecutive, grouped } from "../../text/grouped.js";
import { type Gap, gapsBetween, type Pair, refined, stablePairs, wholeGap } from "../../text/sequence.js";
import { NEUTRAL_AUTHOR } from "../../text/signature.js";
import { diffWords } from "../../text/word-diff.js";
import { authorOf, trackedStampOf } from "../../wml/tracked-elements.js";
import { type Alignable, align } from "../compare/alignment.js";
import type { TrackedSegment } from "../compare/audit/stream.js";
import { trace } from "../compare/audit/tracing.js";
import type { Group, ItemReader } from "./item-reader.js";
import { endsLine, type Item, type SideName, textIn } from "./items.js";

/** Gives an item's counterpart in one other file. */
export class Counterparts {
  constructor(readonly field: "inBase" | SideName) {}

  get(item: Item): Item | undefined {
    return item[this.field];
  }

  has(item: Item): boolean {
    return item[this.field] !== undefined;
  }
}

/** The pairs that have been found between the base and one later file, from either end. */
export class Matches {
  readonly later: Counterparts;
  readonly earlier = new Counterparts("inBase");

  constructor(private readonly side: SideName) {
    this.later = new Counterparts(side);
  }

  /** Any pairs that the two were in are dissolved. */
  add(base: Item, item: Item): void {
    const [oldItem, oldBase] = [base[this.side], item.inBase];
    if (oldItem) oldItem.inBase = undefined;
    if (oldBase) oldBase[this.side] = undefined;
    base[this.side] = item;
    item.inBase = base;
  }
}

const isUninserted = ({ insertion }: Item): boolean => !insertion;
const isSameItem = (a: Item, b: Item | undefined): b is Item => a.key === b?.key && a.around?.link === b.around?.link;

/** The groups that read alike with pending changes rejected. */
export function pairGroups(base: readonly Group[], later: readonly Group[]): Pair[] {
  const [keys, laterKeys] = [base, later].map((groups) => groups.map(({ key }) => key)) as [string[], string[]];
  const whole = wholeGap(base, later);
  // A paragraph that was pending as moved may have left its place, so those with no pending change anchor first.
  const untracked = base.map(({ key, isTracked }, at) => (isTracked ? `\0\0${at}` : key));
  const pairs = refined(stablePairs(untracked, laterKeys), whole, (gap) => stablePairs(keys, laterKeys, 0, gap));
  // What a group inserted may have been accepted, and then stands beside it.
  const gaps = gapsBetween(pairs, whole);
  const isEmpty = (gap: Gap | undefined): boolean => gap?.freshFrom === gap?.freshTo;
  return pairs.filter(([i], at) => !base[i]?.isTracked || (isEmpty(gaps[at]) && isEmpty(gaps[at + 1])));
}

/** Matches two flows, each given as the items of its groups. */
export function matchFlows(
  base: readonly Item[][],
  later: readonly Item[][],
  pairs: readonly Pair[],
  side: SideName,
): Matches {
  const matches = new Matches(side);
  gapsBetween(pairs, wholeGap(base, later)).forEach(({ from, to, freshFrom, freshTo }, at) => {
    if (from < to) matchStretch(base.slice(from, to).flat(), later.slice(freshFrom, freshTo).flat(), matches);
    if (at < pairs.length) matchStretch(base[to] as Item[], later[freshTo] as Item[], matches);
  });
  // A flow's last paragraph mark cannot be tracked, so it is always the same one.
  const [last, laterLast] = [base, later].map((groups) => groups.at(-1)?.at(-1));
  if (last?.kind === "mark" && laterLast?.kind === "mark") matches.add(last, laterLast);
  return matches;
}

function matchStretch(base: readonly Item[], later: readonly Item[], matches: Matches): void {
  const [old, fresh] = [base.filter(isUninserted), later.filter(isUninserted)];
  if (old.length === fresh.length && old.every((item, at) => isSameItem(item, fresh[at]))) {
    old.forEach((item, at) => void matches.add(item, fresh[at] as Item));
    return;
  }
  const isTracked = base.some(({ insertion, deletion }) => insertion ?? deletion);
  const [was, now] = [isTracked ? afterDecisions(base, fresh) : base, fresh].map(linesOf) as [Line[], Line[]];
  for (const pairing of align(was, now)) {
    const [ours, theirs] = [pairing.old, pairing.fresh].map((lines) => lines.flatMap(({ items }) => items));
    const [last, laterLast] = [ours?.pop(), theirs?.pop()];
    if (!ours || !theirs || !last || !laterLast) continue;
    const hasSameEnd = isSameItem(last, laterLast) && endsLine(last);
    if (hasSameEnd) matches.add(last, laterLast);
    matchWords(hasSameEnd ? ours : [...ours, last], hasSameEnd ? theirs : [...theirs, laterLast], matches);
  }
}

interface Line extends Alignable {
  readonly items: readonly Item[];
}

function linesOf(items: readonly Item[]): Line[] {
  return consecutive(items, (previous) => !endsLine(previous)).map((own) => {
    const { kind, node, key } = own.at(-1) as Item;
    const whole =
      kind === "table" ? textIn(node) : own.map((each) => (each.kind === "character" ? each.key : "")).join("");
    // A clause is the same under another number.
    const text = withoutTypedLabel(whole);
    const spelling = text + own.map((each) => (each.kind === "character" ? "" : each.key)).join();
    return {
      kind: kind === "table" ? kind : "paragraph",
      key: spelling,
      text,
      endsSection: key === "section",
      items: own,
    };
  });
}

const FIRST_PRIVATE = 0xe000;
const PRIVATE_COUNT = 0x1900;

/** Gives a function that spells items in one code unit each, so that a diff of text can match them. */
function speller(mark?: string): (items: readonly Item[]) => string {
  const codes = new Map<string, string>(mark ? [["mark", mark]] : []);
  const codeOf = ({ key }: Item): string => {
    if (key.length === 1 && key !== "\n" && (key < "\ue000" || key > "\uf8ff")) return key;
    const code = codes.get(key) ?? String.fromCharCode(FIRST_PRIVATE + (codes.size % PRIVATE_COUNT));
    codes.set(key, code);
    return code;
  };
  return (items) => items.map(codeOf).join("");
}

function matchWords(base: readonly Item[], later: readonly Item[], matches: Matches): void {
  const spell = speller();
  const ending = { start: base.length, end: 0, newEnd: 0 };
  let [i, j] = [0, 0];
  for (const { start, end, newEnd } of [...diffWords(spell(base), spell(later), { keepsTypography: false }), ending]) {
    for (; i < start; i++, j++)
      if (isSameItem(base[i] as Item, later[j])) matches.add(base[i] as Item, later[j] as Item);
    [i, j] = [end, newEnd];
  }
}

/** The base's items without the tracked ones that the later file's own text lacks, as an audit traces them. */
function afterDecisions(base: readonly Item[], fresh: readonly Item[]): Item[] {
  const spell = speller("\n");
  const text = spell(base);
  const segments: TrackedSegment[] = [];
  for (let from = 0, to = 1; from < base.length; from = to++) {
    const { kind, node, insertion, deletion } = base[from] as Item;
    const continues = (next: Item | undefined): boolean =>
      next !== undefined && next.kind !== "mark" && next.insertion === insertion && next.deletion === deletion;
    while (kind !== "mark" && continues(base[to])) to++;
    segments.push({
      piece: { node, paragraph: undefined, atoms: [], trackedElements: [] },
      text: text.slice(from, to),
      insertions: insertion ? [insertion] : [],
      deletions: deletion ? [deletion] : [],
    });
  }
  const recordOf = ({ insertions, deletions }: TrackedSegment): Element | undefined => deletions[0] ?? insertions[0];
  const signatureOf = (segment: TrackedSegment): string | undefined => {
    const record = recordOf(segment);
    return record && trackedStampOf(record);
  };
  // A tracked element is taken whole, so that a word which was typed in its place does not pass for a part of it.
  const votes = new Map<Element | undefined, number>();
  for (const { segment, text: word, isPresent } of trace(segments, spell(fresh), signatureOf)) {
    const weight = word.trim().length || 0.1;
    votes.set(recordOf(segment), (votes.get(recordOf(segment)) ?? 0) + (isPresent ? weight : -weight));
  }
  return base.filter(
    ({ insertion, deletion }) => !(deletion ?? insertion) || (votes.get(deletion ?? insertion) ?? 0) > 0,
  );
}

/** Matches the rows of two tables, or the cells of two rows. */
export function matchParts(
  [base, baseReader]: readonly [readonly Item[], ItemReader],
  [later, reader]: readonly [readonly Item[], ItemReader],
  side: SideName,
): Matches {
  const matches = new Matches(side);
  const alignable = (item: Item, from: ItemReader): Alignable & { item: Item } => {
    const text = item.insertion ? ` ${textIn(item.node).replaceAll("\t", " ")}` : from.originalTextIn(item.node);
    return { kind: item.kind, key: text, text, item };
  };
  const all = base.map((item) => alignable(item, baseReader));
  const old = all.filter(({ item }) => !item.insertion);
  const fresh = later.filter(isUninserted).map((item) => alignable(item, reader));
  // With no row or cell fewer, those that were pending insertion are not among the later file's own.
  const isUndecided =
    old.length === fresh.length && old.every(({ item, key }, at) => !item.deletion || key === fresh[at]?.key);
  const candidates = isUndecided && old.some(({ key }, at) => key === fresh[at]?.key) ? old : all;
  for (const {
    old: [was],
    fresh: [now],
  } of align(candidates, fresh))
    if (was && now) matches.add(was.item, now.item);
  return matches;
}

/** Adds the base's pending insertions that are still pending in the later file. Each is looked for where it stood. */
export function matchPending(base: readonly Item[], later: readonly Item[], matches: Matches): void {
  if (!base.some(({ insertion }) => insertion)) return;
  let j = 0;
  let waiting: Item[] = [];
  const settle = (until: Item | undefined): void => {
    const from = j;
    while (j < later.length && later[j] !== until) j++;
    if (waiting.length > 0)
      matchInserted(
        waiting,
        later.slice(from, j).filter((each) => each.insertion),
        matches,
      );
    waiting = [];
  };
  for (const item of base) {
    const counterpart = matches.later.get(item);
    if (!counterpart && item.insertion) waiting.push(item);
    // Programs put an insertion on either side of a deletion, and a diff on either side of a space.
    else if (counterpart && !item.insertion && !item.deletion && item.key !== " ") settle(counterpart);
  }
  settle(undefined);
}

function matchInserted(base: readonly Item[], later: readonly Item[], matches: Matches): void {
  // The last way of signing is for a file in which every author was renamed.
  for (const signatureOf of [trackedStampOf, (record: Element) => `by ${authorOf(record)}`, () => "anyone"]) {
    const bySignature = (items: readonly Item[], taken: Counterparts): Map<string, Item[]> =>
      grouped(items, (item) => (taken.has(item) ? "" : signatureOf(item.insertion as Element)));
    const candidates = bySignature(later, matches.earlier);
    for (const [signature, ours] of bySignature(base, matches.later)) {
      const theirs = candidates.get(signature) ?? [];
      const spell = speller();
      const [wanted, found] = [spell(ours), spell(theirs)];
      // A copy that was scrubbed for sending has no authors to go by.
      const isGuess = signature === "anyone" && authorOf(ours[0]?.insertion as Element) !== NEUTRAL_AUTHOR;
      const at = isGuess ? (found === wanted ? 0 : -1) : found.indexOf(wanted);
      if (ours[0]?.kind === "row" || ours[0]?.kind === "cell") matchInsertedParts(ours, theirs, isGuess, matches);
      else if (at >= 0) ours.forEach((item, i) => void matches.add(item, theirs[at + i] as Item));
      else if (!isGuess) matchWords(ours, theirs, matches);
    }
  }
}

function matchInsertedParts(base: readonly Item[], later: readonly Item[], isGuess: boolean, matches: Matches): void {
  const [ours, theirs] = [base, later].map((items) =>
    items.map((item) => ({ kind: item.kind, key: textIn(item.node), text: textIn(item.node), item })),
  );
  for (const {
    old: [was],
    fresh: [now],
  } of align(ours ?? [], theirs ?? []))
    if (was && now && (!isGuess || was.key === now.key)) matches.add(was.item, now.item);
}
