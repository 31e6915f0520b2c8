import { NumberingFaultKind } from "../../../../gen/morph/v1/references_pb.js";
import { divisionLabelOf } from "../../text/cues.js";
import { follows, isBefore } from "../../text/labels.js";
import { around, type Clause, namesItsHost, wordsAfter } from "./clause.js";
import { firstMatchIn, hiddenNumberIn, itemLabelLike, successorsOf } from "./hidden-labels.js";
import { isFirstNumber, stepCost } from "./label-evidence.js";
import type { Outline } from "./outline.js";

export interface NumberingFault {
  readonly kind: NumberingFaultKind;
  readonly clause: Clause;
  /** The clause whose number it repeats, or after which numbers are missing. */
  readonly other: Clause | undefined;
}

/** A longer leap starts another list, or is a number that means something else. */
const LONGEST_LEAP = 3;
/** A number that a template leaves to be settled, such as `1.[6/5]`. */
const OPEN_NUMBER = /^[\s\d.]{0,12}\[[[\]\d/_●•]{1,14}[\].]/g;
/** How many paragraphs above an item are searched for the ones before it. */
const FARTHEST = 40;

/**
 * The numbers that repeat or skip. A list of items may start again, as each definition's does. A number that stands
 * within a paragraph is not missing. With `ids`, only the clauses that start at those paragraphs are judged.
 */
export function numberingFaultsOf(outline: Outline, ids?: ReadonlySet<string>): NumberingFault[] {
  const faults: NumberingFault[] = [];
  const lists = new Map<string, Clause[]>();
  for (const clause of outline.clauses) {
    if (clause.kind === "series") continue;
    const name = listNameOf(clause);
    const earlier = lists.get(name) ?? [];
    const fault = ids?.has(clause.id) === false ? undefined : faultOf(outline, earlier, clause);
    if (fault) faults.push(fault);
    if (earlier.push(clause) === 1) lists.set(name, earlier);
  }
  return faults;
}

/** `earlier` are the clauses above it in its list. */
function faultOf(outline: Outline, earlier: readonly Clause[], clause: Clause): NumberingFault | undefined {
  const previous = earlier.at(-1);
  const twin = twinOf(outline, clause, previous);
  if (twin) return { kind: NumberingFaultKind.DUPLICATE, clause, other: twin };
  return skips(outline, earlier, clause) ? { kind: NumberingFaultKind.GAP, clause, other: previous } : undefined;
}

function listNameOf({ kind, scope, parent, word, counting, label }: Clause): string {
  if (kind === "item") return `item ${parent?.index} ${counting}`;
  return kind === "numbered" ? `${scope?.index}` : `${parent?.index} ${word} ${label.written.qualifier}`;
}

function twinOf(outline: Outline, clause: Clause, previous: Clause | undefined): Clause | undefined {
  const { kind, key, word, count, index } = clause;
  if (kind === "item") {
    const repeats = clause.isTyped && count > 1 && key === previous?.key;
    return repeats && !standsAbove(outline, previous, clause, itemLabelLike(clause, count - 1)) ? previous : undefined;
  }
  if (kind === "division" && key === "") return undefined;
  const namesakes = kind === "numbered" ? outline.numbered(key) : outline.divisions(word, key);
  const first = around(namesakes, index).find((each) => each.kind === kind && listNameOf(each) === listNameOf(clause));
  // The forms that are attached to an agreement each have their own `Schedule 1 to …`.
  const isOfAForm =
    kind === "division" &&
    (namesItsHost(clause.label) ||
      divisionLabelOf(wordsAfter(clause.label)) ||
      first !== previous ||
      (first && wordsAfter(first.label) === "") !== (wordsAfter(clause.label) === ""));
  return first === clause || isOfAForm ? undefined : first;
}

function skips(outline: Outline, earlier: readonly Clause[], clause: Clause): boolean {
  const previous = earlier.at(-1);
  if (clause.kind === "item") return clause.isTyped && skipsItem(outline, previous, clause);
  if (!previous || ![previous, clause].every(({ key }) => /^\d+[A-Z]*(?:\.\w+)*$/.test(key))) return false;
  const [was, now] = [previous.label.parts, clause.label.parts];
  if (follows(was, now)) return false;
  // Schedules are often numbered after the clauses that cite them, or are a choice from a larger set.
  if (clause.kind === "division") {
    const isCounted =
      (earlier[0] as Clause).key === "1" && was.length + now.length === 2 && !clause.label.written.qualifier;
    return (
      isCounted &&
      Number(now[0]) === Number(was[0]) + 2 &&
      !standsAbove(outline, previous, clause, `${clause.word} ${Number(was[0]) + 1}`)
    );
  }
  // What is attached often lists a few of the agreement's clauses by their numbers.
  const isOwnSequence = isFirstNumber((earlier[0] as Clause).label) && stepCost(previous.label, clause.label) <= 2;
  if (clause.scope && !clause.scope.isPart && !isOwnSequence) return false;
  // One number out of order is one fault.
  const before = earlier.at(-2)?.label.parts;
  if (before && !follows(before, was) && (follows(before, now) || follows(successorsOf(before).at(-1) ?? [], now)))
    return false;
  const range = [previous.index, clause.index] as const;
  if (firstMatchIn(outline.paragraphs, range, OPEN_NUMBER)) return false;
  return ![...successorsOf(was), [...was, "1"]].some((number) => {
    const isMissing = number.join() !== now.slice(0, number.length).join() && isBefore(number, now);
    return (
      isMissing &&
      (hiddenNumberIn(outline, range, number, true) || (number.length > 1 && isUncited(outline, range, number)))
    );
  });
}

/** Whether a number with a title after it stands anywhere in these paragraphs, with no word such as `in` before it. */
function isUncited({ paragraphs }: Outline, range: readonly [number, number], parts: readonly string[]): boolean {
  const pattern = new RegExp(
    String.raw`(?<![\d.]|\b\p{Ll}+ \p{L}+ |, )${parts.join(String.raw`\.0?`)}\.? +[\p{Lu}[]`,
    "gu",
  );
  return firstMatchIn(paragraphs, range, pattern) !== undefined;
}

function skipsItem(outline: Outline, previous: Clause | undefined, clause: Clause): boolean {
  const leap = clause.count - (previous?.count ?? 0);
  if (leap < 2 || leap > (previous ? LONGEST_LEAP : 2) || (!previous && !clause.label.isItem)) return false;
  let above = clause.parent;
  while (above?.kind === "item" && above.parent) above = above.parent;
  return !standsAbove(outline, previous ?? above, clause, itemLabelLike(clause, clause.count - 1));
}

/** Whether a label is in the text from one clause up to another, in any letter case. */
function standsAbove({ paragraphs }: Outline, from: Clause | undefined, { index }: Clause, label: string): boolean {
  const start = Math.max(from?.index ?? 0, index - FARTHEST);
  // `B)` may be there as `B-1)`.
  const wanted = (label.startsWith("(") ? [label] : [` ${label}`, ` ${label.replace(")", "-")}`]).map((each) =>
    each.toLowerCase(),
  );
  return paragraphs
    .slice(start, index)
    .some(({ record, number }) =>
      wanted.some((each) => ` ${number?.label} ${record.text}`.toLowerCase().includes(each)),
    );
}
