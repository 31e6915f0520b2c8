import { type DescEnum, type DescEnumValue, getOption } from "@bufbuild/protobuf";
import { closest, distance } from "fastest-levenshtein";
import { ErrorCodeSchema } from "../../gen/morph/v1/errors_pb.js";
import { spelling } from "../../gen/morph/v1/options_pb.js";
import { clipText } from "../engine/model/passage.js";
import { camelCase } from "../engine/text/letter-case.js";
import { memoize } from "./memoize.js";

/** Longer than any name in the contract. It bounds the work of a suggestion and the size of a message. */
const LONGEST_NAME = 64;

/** Reduces a name so that `oldText`, `old_text` and `OLD-TEXT` are one. */
export function foldName(name: string): string {
  return name.toLowerCase().replace(/[-_. ]/g, "");
}

/** `oldText` as `old-text`. */
export const kebabCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** Keeps so many characters of a text that may hold half of one, and marks a cut. */
export const clipTo = (text: string, most: number): string => clipText(text, most + 1).toWellFormed();

/** A name from a request, cut to a length that a message can quote. */
export function clipName(word: string): string {
  return clipTo(word, LONGEST_NAME);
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

/** What ends a refusal that has a suggestion. */
export const didYouMean = (name: string | undefined): string => (name === undefined ? "" : ` Did you mean "${name}"?`);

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
  return [camelCase(value.localName)];
}

/** The values that a caller can name. Zero stands for none. */
export const namedValuesOf = ({ values }: DescEnum): DescEnumValue[] => values.filter(({ number }) => number !== 0);

export const spellingsOf = memoize((desc: DescEnum): EnumSpellings => {
  const written = new Map<number, string>();
  const read = new Map<string, number>();
  for (const value of namedValuesOf(desc)) {
    const spellings = spellingsOfValue(value);
    written.set(value.number, spellings[0] ?? value.localName);
    for (const name of [value.name, value.localName, ...spellings]) read.set(foldName(name), value.number);
  }
  return { written, read };
});
