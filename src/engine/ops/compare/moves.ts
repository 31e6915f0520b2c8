import type { Element } from "../../../ooxml/element.js";
import { grouped } from "../../text/grouped.js";
import type { ComparedParagraph } from "./compared-paragraph.js";
import type { Item } from "./reading.js";

/** A shorter paragraph that is deleted in one place and inserted in another is not taken for a move. */
const LEAST_WORDS = 4;

/** Paragraphs that left one place together and came to another. */
export interface Move {
  readonly name: string;
  /** A tracked element of the half of the move that was written first. The other half joins its change. */
  tracked?: Element | undefined;
}

const canMove = (item: Item): item is ComparedParagraph =>
  item.kind === "paragraph" && item.flows.size === 0 && !item.endsSection && !item.block.hasTrackedChanges;

/** Finds the moves among the unmatched paragraphs of a flow, and returns each of their paragraphs with its move. */
export function findMoves(old: readonly Item[], fresh: readonly Item[], newName: () => string): Map<Item, Move> {
  const moves = new Map<Item, Move>();
  const keyOf = ({ key, layout, formatRuns }: ComparedParagraph): string =>
    [key, layout, ...formatRuns.map((formatRun) => formatRun.key + formatRun.end)].join();
  const sources = grouped(old.keys(), (at) => {
    const item = old[at] as Item;
    return canMove(item) && item.text.split(" ", LEAST_WORDS).length === LEAST_WORDS ? keyOf(item) : "";
  });
  const follows = (i: number, j: number, step: number): boolean => {
    const [a, b] = [old[i + step], fresh[j + step]];
    if (!a || !b || moves.has(a) || moves.has(b) || !canMove(a) || !canMove(b) || keyOf(a) !== keyOf(b)) return false;
    const isBeside = (paragraph: ComparedParagraph, other: Item | undefined): boolean =>
      paragraph.block.index - (other as ComparedParagraph).block.index === step;
    return isBeside(a, old[i]) && isBeside(b, fresh[j]);
  };
  fresh.forEach((item, start) => {
    const candidates = canMove(item) && !moves.has(item) ? (sources.get(keyOf(item)) ?? []) : [];
    while (candidates.length > 0 && moves.has(old[candidates.at(-1) as number] as Item)) candidates.pop();
    const source = candidates.pop();
    if (source === undefined) return;
    const move = { name: newName() };
    moves.set(item, move).set(old[source] as Item, move);
    // Short neighbouring paragraphs, such as a heading, are part of the move.
    for (const step of [-1, 1]) {
      for (let [i, j] = [source, start]; follows(i, j, step); [i, j] = [i + step, j + step])
        moves.set(old[i + step] as Item, move).set(fresh[j + step] as Item, move);
    }
  });
  return moves;
}
