// What a new schedule is called: its word, and its number among the others.

import { TypedNumbers } from "../../../../gen/morph/v1/addresses_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import type { Clause } from "../../index/outline/clause.js";
import { type Outline, outlineOf } from "../../index/outline/outline.js";
import { sitesIn } from "../../index/references/sites.js";
import type { Document } from "../../model/document.js";
import { languageOf, languagesOf } from "../../model/languages.js";
import { divisionLabelOf } from "../../text/cues.js";
import { grouped } from "../../text/grouped.js";
import { countingsOf, countOf } from "../../text/labels.js";
import type { Language } from "../../text/languages/language.js";
import { formatCount } from "../../text/number-formats.js";
import { countInNumeral, writeNumeralLike } from "../../text/numerals.js";
import { anyOf, formsOf, singularOf } from "../../text/outline-words.js";
import { plainWords } from "../../text/plain-words.js";

/** The name under which the whole file goes, as that of one schedule to a framework does. */
function ownNameOf({ clauses }: Outline): Clause | undefined {
  const [first] = clauses;
  if (!first?.isAttachment) return undefined;
  const isOneOfSeveral = clauses.some((each) => each !== first && each.word === first.word && !each.scope);
  return isOneOfSeveral && !/^\d+\.\d/.test(first.number) ? undefined : first;
}

/** The schedules, exhibits and annexes of the contract itself, without those that lie in another. */
export function attachmentsOf(outline: Outline): Clause[] {
  const own = ownNameOf(outline);
  const liesInAnother = ({ scope }: Clause): boolean =>
    scope !== undefined && ((scope.isAttachment && scope !== own) || liesInAnother(scope));
  return outline.scopes.filter((each) => each.isAttachment && each !== own && !liesInAnother(each));
}

const wordsOf = (language: Language): string[] =>
  language.outline.attachments.split(" ").map((each) => each.split("/")[0] as string);

/** The kind that a new one is by default: the language's usual word if the contract has any such, or else its commonest. */
export function usualKindOf(document: Document, attachments: readonly Clause[]): string | undefined {
  const kinds = grouped(attachments, ({ word = "" }) => word);
  const [usual = ""] = wordsOf(languageOf(document));
  return kinds.has(usual) ? usual : [...kinds].sort((a, b) => b[1].length - a[1].length)[0]?.[0];
}

/** For a contract that has none: the word that its text uses most, and the first number as that text would write it. */
export function firstNameIn(document: Document, wanted: string | undefined): { word: string; number: string } {
  const language = languageOf(document);
  const { known } = languagesOf(document);
  const own = ownNameOf(outlineOf(document))?.word;
  const citations = sitesIn(document).flatMap(({ citation }) => (citation?.isDivision ? citation : []));
  const isForeign = ({ source, isStatute, qualifier }: (typeof citations)[number]): boolean =>
    Boolean(source ?? qualifier) || isStatute === true;
  const mention = new RegExp(
    String.raw`(?<!\p{sc=Latin})(?:${anyOf(
      formsOf(
        ["attachments"],
        known.map(({ outline }) => outline),
      ),
    )})(?!\p{sc=Latin})`,
    "giu",
  );
  // In small letters, "schedule" is as likely a timetable. After another capital it is a part of a name.
  const mentions = document.blocks.flatMap(({ text }) =>
    [...text.matchAll(mention)].flatMap(({ 0: word, index }) =>
      /^\p{Ll}/u.test(word) || /\s\p{Lu}\S*\s$/u.test(text.slice(Math.max(0, index - 30), index)) ? [] : word,
    ),
  );
  const weightOf = (word: string): number =>
    mentions.filter((each) => singularOf(each) === word).length +
    citations.reduce((sum, each) => sum + (each.word !== word ? 0 : isForeign(each) ? -1 : 2), 0);
  const words = known
    .flatMap(wordsOf)
    .filter((word) => word !== own && (!own || word !== language.outline.filingLabels));
  const word = wanted ?? words.reduce((best, each) => (weightOf(each) > Math.max(0, weightOf(best)) ? each : best));
  const cited = citations.filter((each) => each.word === word && !isForeign(each)).map(({ number }) => number);
  const first = withCount(cited.find((number) => !number.includes(".")) ?? "", cited, () => 1, language);
  return { word, number: first?.head ?? (word === language.outline.filingLabels ? "A" : "1") };
}

/** The number itself or, if the contract's list gives that name to another title, the next that is free. */
export function pastListed(document: Document, word: string, wanted: string, title: string): string {
  const outline = outlineOf(document);
  const listed = document.blocks.flatMap(({ text, index }) => {
    const label = outline.startingAt(index) ? undefined : divisionLabelOf(text);
    const own = label && singularOf(label.word ?? "") === word ? plainWords(text.slice(label.textStart)) : "";
    return label && /\p{L}/u.test(own) && !own.startsWith(plainWords(title)) ? headOf(label.number) : [];
  });
  let number = wanted;
  for (let tries = listed.length; tries > 0 && listed.includes(number); tries--)
    number = withCount(number, [wanted], (count) => count + 1, languageOf(document))?.head ?? number;
  return number;
}

/** The piece of a number that counts: the `B` of `B-1`, the `4` of `4A`, and all of `6.3`. */
const headOf = (number: string): string => /^\d+(?:\.\d+)*|^[^\s(.-]+/.exec(number)?.[0] ?? "";

/** A number's head with another count, written as it and its `peers` are, and the rest of the number. */
function withCount(
  number: string,
  peers: readonly string[],
  recount: (count: number) => number,
  language: Language,
): { head: string; rest: string } | undefined {
  const head = headOf(number);
  const [, stem = "", last = head] = /^(.*\.)(\d+)$/.exec(head) ?? [];
  const ways = /^\p{sc=Latin}+$/u.test(last) ? countingsOf(last) : [];
  const way = ways.find((each) => peers.every((peer) => countOf(headOf(peer), each) > 0)) ?? ways[0];
  const count = way ? countOf(last, way) : countInNumeral(last);
  if (!count) return undefined;
  const next = recount(count);
  const written = way ? formatCount(next, way) : writeNumeralLike(last, next, language);
  return {
    head: stem + (written ?? String(next).padStart(last.startsWith("0") ? last.length : 0, "0")),
    rest: number.slice(head.length),
  };
}

/** The number of a schedule that goes among `peers` at a block's index, and the typed numbers that must make room. */
export function numberAmong(
  document: Document,
  peers: readonly Clause[],
  index: number,
  choice: TypedNumbers,
): { number: string; shifted: Map<Clause, string> } {
  const language = languageOf(document);
  const numbers = peers.map(({ number }) => number);
  const next = (number: string) => withCount(number, numbers, (count) => count + 1, language);
  const [previous, later] = [peers.findLast((each) => each.index < index), peers.filter((each) => each.index >= index)];
  // A lone "Schedule" is the first.
  let number = previous
    ? (next(previous.number)?.head ?? String(peers.indexOf(previous) + 2))
    : headOf(later[0]?.number ?? "") || "1";
  const isTakenAmong = (among: readonly Clause[]): boolean => among.some((each) => headOf(each.number) === number);
  const earlier = peers.filter((each) => each.index < index);
  while (isTakenAmong(earlier) && next(number)) number = next(number)?.head as string;
  const shifted = new Map<Clause, string>();
  if (!isTakenAmong(later)) return { number, shifted };
  if (choice === TypedNumbers.KEEP || number.includes(".")) {
    const lettered = `${previous?.number}A`;
    if (/^[\d.]+A$/.test(lettered) && !numbers.includes(lettered)) return { number: lettered, shifted };
    throw new MorphError("CAPABILITY_UNAVAILABLE", "No number with an added letter fits at this place.", {
      detail: { field: "typedNumbers" },
      nextAction:
        'Leave out typedNumbers, put it after the last, or start the title with its name, as in "Exhibit B-1: Fees".',
    });
  }
  const taken = new Set([number]);
  for (const peer of later) {
    const moved = taken.has(headOf(peer.number)) ? next(peer.number) : undefined;
    if (!moved) continue;
    taken.add(moved.head);
    shifted.set(peer, moved.head + moved.rest);
  }
  return { number, shifted };
}
