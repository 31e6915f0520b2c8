import { type DescEnum, type DescEnumValue, getOption } from "@bufbuild/protobuf";
import { closest, distance } from "fastest-levenshtein";
import { ErrorCodeSchema } from "../../gen/morph/v1/errors_pb.js";
import { spelling } from "../../gen/morph/v1/options_pb.js";
import { memoize } from "./memoize.js";

/** Longer than any name in the contract. It bounds the work of a suggestion and the size of a message. */
const LONGEST_NAME = 64;

/** Reduces a name so that `oldText`, `old_text` and `OLD-TEXT` are one. */
export function foldName(name: string): string {
  return name.toLowerCase().replace(/[-_. ]/g, "");
}

/** A name from a request, cut to a length that a message can quote. */
export function clipName(word: string): string {
  return word.length > LONGEST_NAME ? `${word.slice(0, LONGEST_NAME).toWellFormed()}…` : word.toWellFormed();
}

/** The known name that the caller most likely meant, if any is near. */
export function nearestName(sent: string, known: readonly string[]): string | undefined {
  const word = foldName(clipName(sent));
  const names = known.map(foldName);
  if (names.length === 0) return undefined;
  const best = closest(word, names);
  if (distance(word, best) <= Math.max(1, word.length / 3)) return known[names.indexOf(best)];
  return word.length < 3 ? undefined : known[names.findIndex((name) => name.includes(word) || word.includes(name))];
}

export interface EnumSpellings {
  /** What is written for each value but zero. */
  readonly written: ReadonlyMap<number, string>;
  /** Every spelling that is read, folded. */
  readonly read: ReadonlyMap<string, number>;
}

/** The ways to write a value, the usual one first. */
export function spellingsOfValue(value: DescEnumValue): string[] {
  const declared = getOption(value, spelling);
  if (declared.length > 0) return declared;
  if (value.parent === ErrorCodeSchema) return [value.localName];
  return [value.localName.toLowerCase().replace(/_(.)/g, (_, letter: string) => letter.toUpperCase())];
}

export const spellingsOf = memoize((desc: DescEnum): EnumSpellings => {
  const written = new Map<number, string>();
  const read = new Map<string, number>();
  for (const value of desc.values.filter(({ number }) => number !== 0)) {
    const spellings = spellingsOfValue(value);
    written.set(value.number, spellings[0] ?? value.localName);
    for (const name of [value.name, value.localName, ...spellings]) read.set(foldName(name), value.number);
  }
  return { written, read };
});
