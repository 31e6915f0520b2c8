import { MorphError } from "../../../errors/morph-error.js";
import type { Element } from "../../../ooxml/element.js";
import { paragraphsAndRowsIn } from "../../model/stories.js";
import { paraIdOf } from "../../wml/vocabulary.js";

const MOST_IDS = 300;

/** Something as it was before a commit, as that commit left it, and as it is now. */
export interface States<T> {
  readonly before: T;
  readonly after: T;
  readonly now: T;
}

export function mapStates<From, To>({ before, after, now }: States<From>, map: (state: From) => To): States<To> {
  // In this order, so that what is named on the way is named as the commit left it.
  return { after: map(after), before: map(before), now: map(now) };
}

export function undoConflict(reason: string, blockIds: Iterable<string> = []): MorphError {
  return new MorphError("UNDO_CONFLICT", reason, { detail: { blockIds: [...new Set(blockIds)].slice(0, MOST_IDS) } });
}

/** The ids of the paragraphs and rows at or below an element. */
export const idsIn = (element: Element): string[] =>
  [paraIdOf(element), ...paragraphsAndRowsIn(element).keys()].filter(Boolean);
