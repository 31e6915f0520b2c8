// A request may name its place in several ways at once. These are the two answers when the ways disagree.
import { MorphError } from "../../../errors/morph-error.js";
import { clipText, firstBlock, type Passage, passageText } from "../../model/passage.js";

/** Receives a warning for the response. */
export type Warn = (warning: string) => void;

/** A passage as a message names it: its block's id and its first words. */
export const describePassage = (passage: Passage): string =>
  `block ${firstBlock(passage).id}, "${clipText(passageText(passage), 60)}"`;

/** The refusal of a request that names two places. Each argument gives a field and where it points. */
export function placesDisagree(first: string, second: string): MorphError {
  return new MorphError("VALIDATION", `The request names two different places: ${first}, and ${second}.`, {
    nextAction: "Send again with only the one that you mean. /document/query and /document/inspect show both places.",
  });
}

/** The warning for a field that gave way to another, where the API documents that order. */
export const ignoredWarning = (ignored: string, used: string): string =>
  `Ignored ${ignored}, which names a different place from ${used}. If you meant the ignored place, withdraw this edit and send that field alone.`;

/** Runs a test that resolves a place. A place that cannot be resolved fails the test. */
export function holds(test: () => boolean): boolean {
  try {
    return test();
  } catch (error) {
    if (error instanceof MorphError) return false;
    throw error;
  }
}
