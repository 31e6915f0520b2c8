import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import type * as wire from "../../../../gen/morph/v1/view_pb.js";

/** A message as plain data. The engine builds these, and the review page receives messages that fit them. */
type Plain<T> = T extends readonly (infer Item)[]
  ? readonly Plain<Item>[]
  : T extends object
    ? { readonly [Key in keyof T as Exclude<Key, "$typeName" | "$unknown">]: Plain<T[Key]> }
    : T;

export type ViewParagraph = Plain<wire.ViewParagraph>;
export type ViewSpan = Plain<wire.ViewSpan>;
export type ViewChange = Plain<wire.ViewChange>;
export type ViewCell = Plain<wire.ViewCell>;
export type ViewNote = Plain<wire.ViewNote>;

export const NONE: readonly never[] = [];

/** Word allows no more, and a forged grid or span must not make each row a million cells wide. */
export const MOST_COLUMNS = 63;

/** Cuts a list wherever the key changes. */
export function runsOf<T, Key>(items: readonly T[], keyOf: (item: T) => Key): [Key, [T, ...T[]]][] {
  const runs: [Key, [T, ...T[]]][] = [];
  for (const item of items) {
    const key = keyOf(item);
    const last = runs.at(-1);
    if (last && last[0] === key) last[1].push(item);
    else runs.push([key, [item]]);
  }
  return runs;
}

/** The same for spans under the same changes. */
export const changesKeyOf = ({ changes }: ViewSpan): string => changes.map(({ id, type }) => `${id} ${type}`).join();

const STORY_TITLES = new Map([
  [Story.HEADER, "Headers"],
  [Story.FOOTER, "Footers"],
  [Story.FOOTNOTE, "Footnotes"],
  [Story.ENDNOTE, "Endnotes"],
]);

/** The title that a paragraph stands under, if it is not in the body. */
export const storyTitleOf = ({ story }: ViewParagraph): string | undefined => STORY_TITLES.get(story);
