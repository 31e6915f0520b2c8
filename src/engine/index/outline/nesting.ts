// The second step towards an outline: under which open clause each numbered line belongs.

import { type Counting, countingsOf, countOf, follows, plainWords, withoutSuffix } from "../../text/labels.js";
import { Clause } from "./clause.js";
import type { ClauseLabel } from "./clause-labels.js";
import { cellOf } from "./outline-paragraphs.js";

/** How many numbered lines a list may hold and still be seen as an aside within a clause. */
const LONGEST_ASIDE = 60;
const DEEPEST = 24;

const bracketsOf = ({ label }: ClauseLabel): string => label.number.replace(/[^()]/g, "");

/** Turns marks into clauses, in order. */
export function nestClauses(marks: readonly ClauseLabel[]): Clause[] {
  const { clauses } = new Nesting(marks, false);
  const second = clauses.findIndex(({ isScope }) => isScope);
  // A flat list of parties or instructions may come first. Then the longer run of clauses after it is the body.
  const opensWithList =
    clauses[second]?.kind === "series" &&
    clauses.slice(0, second).every(({ mark }) => mark.parts.length === 1) &&
    clauses.filter(({ scope }) => scope === clauses[second]).length > second;
  return setListsApart(opensWithList ? new Nesting(marks, true).clauses : clauses);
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
    private readonly marks: readonly ClauseLabel[],
    private opensWithList: boolean,
  ) {
    for (const [at, mark] of marks.entries()) {
      if (mark.isDivision) this.#push("division", mark, this.#divisionParent(mark));
      else if (mark.isItem) this.#addItem(mark, at);
      else this.#addNumbered(mark, at);
    }
  }

  #addNumbered(mark: ClauseLabel, at: number): void {
    const previous = this.#open.findLast(({ kind }) => kind === "numbered");
    const continues = follows(previous?.mark.parts ?? [], mark.parts);
    if (previous && mark.parts.length === 1 && this.#isAside(previous, mark, at, continues)) {
      this.#addItem(mark, at);
      return;
    }
    if (!mark.label.isCertain && !continues && !this.#leadsOn(mark, at)) return;
    let scope = this.#open.findLast(({ isScope }) => isScope);
    if (previous && !continues && restarts(previous.mark, mark)) {
      scope = this.opensWithList
        ? undefined
        : this.#push("series", mark, scope?.kind === "series" ? scope.parent : scope);
      this.opensWithList = false;
    } else if (this.opensWithList) scope ??= this.#push("series", mark, undefined);
    const parent = this.#open.findLast(
      (open) => open.kind === "numbered" && open.mark.parts.length < mark.parts.length,
    );
    this.#hasBody ||= !scope;
    this.#push("numbered", mark, parent ?? scope);
  }

  #push(kind: Clause["kind"], mark: ClauseLabel, parent: Clause | undefined): Clause {
    const clause = new Clause(kind, mark, parent);
    this.#open.length = parent ? this.#open.indexOf(parent) + 1 : 0;
    this.#open.push(clause);
    this.clauses.push(clause);
    return clause;
  }

  /** Whether the next number of its kind follows from it, which vouches for one that could be prose. */
  #leadsOn(mark: ClauseLabel, at: number): boolean {
    const next = this.marks.slice(at + 1, at + LONGEST_ASIDE).find(({ isItem }) => !isItem);
    return next !== undefined && !next.isDivision && follows(mark.parts, next.parts);
  }

  /** Whether a `1.` is an entry of a list within a clause, after which the clauses go on. */
  #isAside(previous: Clause, mark: ClauseLabel, at: number, continues: boolean): boolean {
    const { number } = mark.line;
    if (!continues && number && number.level > 0 && number.numId === previous.line.number?.numId) return true;
    const count = countOf(mark.parts[0] as string, "decimal");
    const before = this.#open.find((open) => open.count === count - 1 && this.#isLike(open, mark, "decimal"));
    if (count !== 1 && (!before || !continues)) return before !== undefined;
    if (before && (number || cellOf(before.line)))
      return (
        number?.numId === before.line.number?.numId && cellOf(mark.line)?.row.table === cellOf(before.line)?.row.table
      );
    if (cellOf(mark.line) && cellOf(mark.line)?.row.table !== cellOf(previous.line)?.row.table) return true;
    let last = mark;
    for (const next of this.marks.slice(at + 1, at + LONGEST_ASIDE)) {
      if (next.isDivision) break;
      if (next.isItem) continue;
      const isOtherList = next.line.number?.numId !== last.line.number?.numId;
      if (follows(previous.mark.parts, next.parts) && (isOtherList || !follows(last.parts, next.parts))) return true;
      if (next.parts.length > 1) break;
      last = next;
    }
    return false;
  }

  #isLike(open: Clause, mark: ClauseLabel, counting: Counting | undefined): boolean {
    return open.kind === "item" && open.counting === counting && bracketsOf(open.mark) === bracketsOf(mark);
  }

  #addItem(mark: ClauseLabel, at: number): void {
    const token = withoutSuffix(mark.parts[0] as string);
    const { number } = mark.line;
    const counting = this.#countingOf(mark, at);
    const count = number ? (number.path.at(-1) as number) : counting ? countOf(token, counting) : 0;
    const sibling = this.#open.findLast((open) => {
      const other = open.line.number;
      if (number && other?.numId === number.numId) return open.kind === "item" && other.level === number.level;
      return this.#isLike(open, mark, counting);
    });
    if (!number && (!counting || (!mark.label.isCertain && count !== (sibling?.count ?? 0) + 1))) return;
    const isAbove = (open: Clause): boolean => {
      const other = open.line.number;
      return open.isScope || !number || other?.numId !== number.numId || other.level < number.level;
    };
    const parent = sibling ? sibling.parent : this.#open.slice(0, DEEPEST).findLast(isAbove);
    Object.assign(this.#push("item", mark, parent), { counting, count });
  }

  /** Tells the letter `(i)` from the numeral. */
  #countingOf(mark: ClauseLabel, at: number): Counting | undefined {
    const token = withoutSuffix(mark.parts[0] as string);
    const ways = countingsOf(token);
    if (ways.length < 2) return ways[0];
    if (mark.line.number) return ways.find((way) => countOf(token, way) === mark.line.number?.path.at(-1));
    if (/^i$/i.test(token) && this.marks[at + 1]?.parts[0] === token + token) return ways[0];
    const before = this.#open.findLast((open) =>
      ways.some((way) => this.#isLike(open, mark, way) && open.count + 1 === countOf(token, way)),
    );
    return before?.counting ?? ways[0];
  }

  #divisionParent(mark: ClauseLabel): Clause | undefined {
    const word = mark.label.word?.toLowerCase();
    const open = this.#open.filter(({ kind }) => kind === "division");
    const part = plainWords(mark.label.qualifier ?? "");
    const named = open.find((each) => plainWords(`${each.word}${each.number}`) === part);
    const sibling = open.find((each) => each.word === word && !mark.parts.join(".").startsWith(`${each.key}.`));
    if (named || sibling) return named ?? sibling?.parent;
    if (word === "part") return open.at(-1);
    const above = open.findLast((each) => each.word === word);
    if (above || word === "schedule" || word === "exhibit") return above;
    const latest = this.clauses.at(-1);
    if (latest?.word === "part" && latest.index >= mark.index - 3) return latest;
    const outer = open.findLast((each) => each.word !== "part");
    if (!outer) return undefined;
    // An annex may stand beside the last schedule or within it. Titles that look alike stand beside each other.
    return this.#hasBody && outer.line.styleId === mark.line.styleId ? outer.parent : outer;
  }
}

function restarts(previous: ClauseLabel, mark: ClauseLabel): boolean {
  return mark.parts.every((part) => part === "1") && previous.parts.join() !== mark.parts.join();
}
