import type { Element } from "../../../ooxml/element.js";
import { grouped } from "../../text/grouped.js";
import { wholeGap } from "../../text/sequence.js";
import { areUnrelated, likenessOf, type Pairing, sharingRareWords } from "./alignment.js";
import type { ComparedParagraph } from "./compared-paragraph.js";
import type { FlowItem } from "./reading.js";

/** A shorter paragraph that is deleted in one place and inserted in another is not taken for a move. */
const LEAST_WORDS = 4;
/** How much of its wording a paragraph keeps that is moved and reworded, and one that goes along with it. */
const LIKENESS = { alone: 0.6, along: 0.4 };
const FEWEST_CHARACTERS_REWORDED = 40;

/** Paragraphs that left one place together and came to another. */
export interface Move {
  readonly name: string;
  /** A tracked element of the half of the move that was written first. The other half joins its change. */
  tracked?: Element | undefined;
  /** For each arriving paragraph that is also reworded, a copy of the one that left, from before any edit. */
  readonly sources: Map<FlowItem, Element>;
}

const canMove = (item: FlowItem): item is ComparedParagraph =>
  item.kind === "paragraph" && item.flows.size === 0 && !item.endsSection && !item.block.hasTrackedChanges;

/** The item before or after a paragraph among some, if it is that paragraph's neighbour in the file too. */
function neighbourOf(items: readonly FlowItem[], at: number, step: number): ComparedParagraph | undefined {
  const [from, next] = [items[at] as ComparedParagraph, items[at + step]];
  return next && canMove(next) && next.block.index === from.block.index + step ? next : undefined;
}

/** Finds the moves among the unmatched paragraphs of a flow, and returns each of their paragraphs with its move. */
export function findMoves(
  old: readonly FlowItem[],
  fresh: readonly FlowItem[],
  newName: () => string,
): Map<FlowItem, Move> {
  const moves = new Map<FlowItem, Move>();
  const keyOf = ({ key, layout, formatRuns }: ComparedParagraph): string =>
    [key, layout, ...formatRuns.map((formatRun) => formatRun.key + formatRun.end)].join();
  const sources = grouped(old.keys(), (at) => {
    const item = old[at] as FlowItem;
    return canMove(item) && item.text.split(" ", LEAST_WORDS).length === LEAST_WORDS ? keyOf(item) : "";
  });
  const follows = (i: number, j: number, step: number): boolean => {
    const [a, b] = [neighbourOf(old, i, step), neighbourOf(fresh, j, step)];
    return !!a && !!b && !moves.has(a) && !moves.has(b) && keyOf(a) === keyOf(b);
  };
  fresh.forEach((item, start) => {
    const candidates = canMove(item) && !moves.has(item) ? (sources.get(keyOf(item)) ?? []) : [];
    while (candidates.length > 0 && moves.has(old[candidates.at(-1) as number] as FlowItem)) candidates.pop();
    const source = candidates.pop();
    if (source === undefined) return;
    const move: Move = { name: newName(), sources: new Map() };
    moves.set(item, move).set(old[source] as FlowItem, move);
    // Short neighbouring paragraphs, such as a heading, are part of the move.
    for (const step of [-1, 1]) {
      for (let [i, j] = [source, start]; follows(i, j, step); [i, j] = [i + step, j + step])
        moves.set(old[i + step] as FlowItem, move).set(fresh[j + step] as FlowItem, move);
    }
  });
  return moves;
}

/** Adds the moves of paragraphs that were also reworded, among those that an alignment left over. True if it found any. */
export function addRewordedMoves(
  matches: readonly Pairing<FlowItem>[],
  moves: Map<FlowItem, Move>,
  newName: () => string,
): boolean {
  const loose = matches.filter(areUnrelated);
  const [old, fresh] = (["old", "fresh"] as const).map((side) =>
    loose.flatMap((match) => match[side].filter(canMove)),
  ) as [ComparedParagraph[], ComparedParagraph[]];
  if (old.length === 0 || fresh.length === 0) return false;
  const before = moves.size;
  const join = (
    left: ComparedParagraph | undefined,
    came: ComparedParagraph | undefined,
    least: number,
    move: () => Move,
  ): boolean => {
    if (left?.paragraphs.length !== 1 || !came || moves.has(left) || moves.has(came) || likenessOf(left, came) < least)
      return false;
    const joined = move();
    joined.sources.set(came, (left.paragraphs[0] as Element).clone());
    moves.set(left, joined).set(came, joined);
    return true;
  };
  const extend = (from: number, freshFrom: number, step: number): void => {
    const move = moves.get(old[from] as FlowItem) as Move;
    for (
      let [i, j] = [from, freshFrom];
      join(neighbourOf(old, i, step), neighbourOf(fresh, j, step), LIKENESS.along, () => move);
    )
      [i, j] = [i + step, j + step];
  };
  const endsOf = (items: readonly FlowItem[]): Map<string, number[]> =>
    grouped(items.keys(), (at) => moves.get(items[at] as FlowItem)?.name ?? "");
  const arrivals = endsOf(fresh);
  for (const [name, left] of endsOf(old)) {
    const came = arrivals.get(name) as number[];
    extend(left[0] as number, came[0] as number, -1);
    extend(left.at(-1) as number, came.at(-1) as number, 1);
  }
  for (const [i, j] of sharingRareWords(old, fresh, wholeGap(old, fresh))) {
    if ((old[i] as FlowItem).text.length < FEWEST_CHARACTERS_REWORDED) continue;
    if (join(old[i], fresh[j], LIKENESS.alone, () => ({ name: newName(), sources: new Map() })))
      for (const step of [-1, 1]) extend(i, j, step);
  }
  return moves.size > before;
}
