// Shares a number of characters among entries, the more important ones first.
import { clipText } from "../../model/passage.js";

export interface ContextEntry {
  readonly term?: string;
  readonly depth?: number;
  readonly clause: string | undefined;
  readonly blockId: string;
  readonly text: string;
  readonly relatedSessionId: string | undefined;
  readonly truncated?: boolean;
}

/** A text that is cut shorter than this says too little. */
const SHORTEST_TEXT = 80;

const nameSizeOf = (entry: ContextEntry): number => JSON.stringify({ ...entry, text: "", truncated: true }).length;

export const sizeOf = (entries: readonly ContextEntry[]): number =>
  entries.reduce((sum, entry) => sum + nameSizeOf(entry) + entry.text.length, 0);

/**
 * Each rank of entries as it fits. Names may take half the room, so that the caller learns what there is. The texts of
 * a rank are whole before the next has any, and where a rank does not fit, its longest texts are cut.
 */
export function fitted(ranks: readonly (readonly ContextEntry[])[], budget: number): ContextEntry[][] {
  if (sizeOf(ranks.flat()) <= budget) return ranks.map((rank) => [...rank]);
  let [room, isFull] = [budget, false];
  const named = ranks.map((rank) =>
    rank.filter((entry) => {
      isFull ||= room - nameSizeOf(entry) < budget / 2;
      if (!isFull) room -= nameSizeOf(entry);
      return !isFull;
    }),
  );
  return named.map((rank) => {
    const longest = longestThatFits(rank, room);
    return rank.map((entry) => {
      const isWhole = entry.text.length <= Math.max(longest, SHORTEST_TEXT) && entry.text.length <= room;
      const length = Math.min(Math.max(longest, SHORTEST_TEXT), room);
      const text = isWhole ? entry.text : length < SHORTEST_TEXT ? "" : clipText(entry.text, length);
      room -= text.length;
      return isWhole ? entry : { ...entry, text, truncated: true };
    });
  });
}

/** The length to cut texts at, so that together they fill the room. */
function longestThatFits(entries: readonly ContextEntry[], room: number): number {
  const lengths = entries.map(({ text }) => text.length).sort((a, b) => a - b);
  let left = room;
  for (const [at, length] of lengths.entries()) {
    const share = Math.floor(left / (lengths.length - at));
    if (length > share) return share;
    left -= length;
  }
  return Number.POSITIVE_INFINITY;
}
