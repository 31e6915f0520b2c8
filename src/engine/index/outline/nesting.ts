// The second step towards an outline: under which open clause each numbered paragraph belongs.

import { type Counting, countingsOf, countOf, follows, plainWords, withoutSuffix } from "../../text/labels.js";
import { Clause } from "./clause.js";
import type { ClauseLabel } from "./clause-labels.js";
import { cellOf } from "./outline-paragraphs.js";

/** How many numbered paragraphs a list may hold and still be read as a list inside a clause. */
const LONGEST_INNER_LIST = 60;
const DEEPEST = 24;

const bracketsOf = ({ written }: ClauseLabel): string => written.number.replace(/[^()]/g, "");

/** Turns labels into clauses, in order. */
export function nestClauses(labels: readonly ClauseLabel[]): Clause[] {
  const { clauses } = new Nesting(labels, false);
  const second = clauses.findIndex(({ isScope }) => isScope);
  // A flat list of parties or instructions may come first. Then the longer run of clauses after it is the body.
  const opensWithList =
    clauses[second]?.kind === "series" &&
    clauses.slice(0, second).every(({ label }) => label.parts.length === 1) &&
    clauses.filter(({ scope }) => scope === clauses[second]).length > second;
  return setListsApart(opensWithList ? new Nesting(labels, true).clauses : clauses);
}

/** The party `(1)` above clause 1 is not clause 1, so its key keeps its bracket. */
function setListsApart(clauses: Clause[]): Clause[] {
  const numberedScopes = new Set<Clause | undefined>();
  for (const clause of clauses.toReversed()) {
    if (clause.kind === "numbered" && clause.depth === 0) numberedScopes.add(clause.scope);
    if (clause.kind !== "item" || clause.depth > 0 || clause.counting !== "decimal") continue;
    if (numberedScopes.has(clause.scope)) clause.key = `(${clause.key}`;
  }
  return clauses;
}

class Nesting {
  readonly clauses: Clause[] = [];
  /** The latest clause and its ancestors, outermost first. */
  readonly #open: Clause[] = [];
  #hasBody = false;

  constructor(
    private readonly labels: readonly ClauseLabel[],
    private opensWithList: boolean,
  ) {
    for (const [at, label] of labels.entries()) {
      if (label.isDivision) this.#push("division", label, this.#divisionParent(label));
      else if (label.isItem) this.#addItem(label, at);
      else this.#addNumbered(label, at);
    }
  }

  #addNumbered(label: ClauseLabel, at: number): void {
    const previous = this.#open.findLast(({ kind }) => kind === "numbered");
    const continues = follows(previous?.label.parts ?? [], label.parts);
    if (previous && label.parts.length === 1 && this.#isInnerListItem(previous, label, at, continues)) {
      this.#addItem(label, at);
      return;
    }
    if (!label.written.isCertain && !continues && !this.#isFollowedInSequence(label, at)) return;
    let scope = this.#open.findLast(({ isScope }) => isScope);
    if (previous && !continues && restarts(previous.label, label)) {
      scope = this.opensWithList
        ? undefined
        : this.#push("series", label, scope?.kind === "series" ? scope.parent : scope);
      this.opensWithList = false;
    } else if (this.opensWithList) scope ??= this.#push("series", label, undefined);
    const parent = this.#open.findLast(
      (open) => open.kind === "numbered" && open.label.parts.length < label.parts.length,
    );
    this.#hasBody ||= !scope;
    this.#push("numbered", label, parent ?? scope);
  }

  #push(kind: Clause["kind"], label: ClauseLabel, parent: Clause | undefined): Clause {
    const clause = new Clause(kind, label, parent);
    this.#open.length = parent ? this.#open.indexOf(parent) + 1 : 0;
    this.#open.push(clause);
    this.clauses.push(clause);
    return clause;
  }

  /** Whether the next number of its kind follows from it, which confirms a number that could be prose. */
  #isFollowedInSequence(label: ClauseLabel, at: number): boolean {
    const next = this.labels.slice(at + 1, at + LONGEST_INNER_LIST).find(({ isItem }) => !isItem);
    return next !== undefined && !next.isDivision && follows(label.parts, next.parts);
  }

  /** Whether a `1.` is an entry of a list within a clause, after which the clauses go on. */
  #isInnerListItem(previous: Clause, label: ClauseLabel, at: number, continues: boolean): boolean {
    const { number } = label.paragraph;
    if (!continues && number && number.level > 0 && number.numId === previous.paragraph.number?.numId) return true;
    const count = countOf(label.parts[0] as string, "decimal");
    const before = this.#open.find((open) => open.count === count - 1 && this.#isLike(open, label, "decimal"));
    if (count !== 1 && (!before || !continues)) return before !== undefined;
    if (before && (number || cellOf(before.paragraph)))
      return (
        number?.numId === before.paragraph.number?.numId &&
        cellOf(label.paragraph)?.row.table === cellOf(before.paragraph)?.row.table
      );
    if (cellOf(label.paragraph) && cellOf(label.paragraph)?.row.table !== cellOf(previous.paragraph)?.row.table)
      return true;
    let last = label;
    for (const next of this.labels.slice(at + 1, at + LONGEST_INNER_LIST)) {
      if (next.isDivision) break;
      if (next.isItem) continue;
      const isOtherList = next.paragraph.number?.numId !== last.paragraph.number?.numId;
      if (follows(previous.label.parts, next.parts) && (isOtherList || !follows(last.parts, next.parts))) return true;
      if (next.parts.length > 1) break;
      last = next;
    }
    return false;
  }

  #isLike(open: Clause, label: ClauseLabel, counting: Counting | undefined): boolean {
    return open.kind === "item" && open.counting === counting && bracketsOf(open.label) === bracketsOf(label);
  }

  #addItem(label: ClauseLabel, at: number): void {
    const token = withoutSuffix(label.parts[0] as string);
    const { number } = label.paragraph;
    const counting = this.#countingOf(label, at);
    const count = number ? (number.path.at(-1) as number) : counting ? countOf(token, counting) : 0;
    const sibling = this.#open.findLast((open) => {
      const other = open.paragraph.number;
      if (number && other?.numId === number.numId) return open.kind === "item" && other.level === number.level;
      return this.#isLike(open, label, counting);
    });
    if (!number && (!counting || (!label.written.isCertain && count !== (sibling?.count ?? 0) + 1))) return;
    const isAbove = (open: Clause): boolean => {
      const other = open.paragraph.number;
      return open.isScope || !number || other?.numId !== number.numId || other.level < number.level;
    };
    const parent = sibling ? sibling.parent : this.#open.slice(0, DEEPEST).findLast(isAbove);
    Object.assign(this.#push("item", label, parent), { counting, count });
  }

  /** Tells the letter `(i)` from the numeral. */
  #countingOf(label: ClauseLabel, at: number): Counting | undefined {
    const token = withoutSuffix(label.parts[0] as string);
    const ways = countingsOf(token);
    if (ways.length < 2) return ways[0];
    if (label.paragraph.number) return ways.find((way) => countOf(token, way) === label.paragraph.number?.path.at(-1));
    if (/^i$/i.test(token) && this.labels[at + 1]?.parts[0] === token + token) return ways[0];
    const before = this.#open.findLast((open) =>
      ways.some((way) => this.#isLike(open, label, way) && open.count + 1 === countOf(token, way)),
    );
    return before?.counting ?? ways[0];
  }

  #divisionParent(label: ClauseLabel): Clause | undefined {
    const word = label.written.word?.toLowerCase();
    const open = this.#open.filter(({ kind }) => kind === "division");
    const part = plainWords(label.written.qualifier ?? "");
    const named = open.find((each) => plainWords(`${each.word}${each.number}`) === part);
    const sibling = open.find((each) => each.word === word && !label.parts.join(".").startsWith(`${each.key}.`));
    if (named || sibling) return named ?? sibling?.parent;
    if (word === "part") return open.at(-1);
    const above = open.findLast((each) => each.word === word);
    if (above || word === "schedule" || word === "exhibit") return above;
    const latest = this.clauses.at(-1);
    if (latest?.word === "part" && latest.index >= label.index - 3) return latest;
    const outer = open.findLast((each) => each.word !== "part");
    if (!outer) return undefined;
    // An annex may stand beside the last schedule or within it. Titles that look alike stand beside each other.
    return this.#hasBody && outer.paragraph.styleId === label.paragraph.styleId ? outer.parent : outer;
  }
}

function restarts(previous: ClauseLabel, label: ClauseLabel): boolean {
  return label.parts.every((part) => part === "1") && previous.parts.join() !== label.parts.join();
}
