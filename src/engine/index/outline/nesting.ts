// The fourth step towards an outline: under which open clause each label belongs.

import { type Counting, countingsOf, countOf, withoutSuffix } from "../../text/labels.js";
import { formatCount } from "../../text/number-formats.js";
import { Clause } from "./clause.js";
import { type ClauseLabel, isAttachment, isNextAfter, isNumbered } from "./clause-labels.js";
import { Divisions } from "./divisions.js";
import { type Ending, endingAfter, headingBetween } from "./endings.js";
import { candidatesOf, stepCost } from "./label-evidence.js";
import { filledBefore, type OutlineText } from "./outline-paragraphs.js";
import { isEnclosed, isFlat, lastIndexOf, precedesBody, roleWithin, type SequenceRole } from "./roles.js";
import { type NumberSequence, type Sequences, sequencesOf } from "./sequences.js";
import { labelWords, paragraphText } from "./wording.js";

const DEEPEST = 24;
/** How many labels ahead the next item of a list is looked for. */
const FARTHEST = 30;

/** Its brackets, its word and its kind of digits. */
const shapeOf = ({ word = "", written }: ClauseLabel): string =>
  word +
  written.number
    .replace(/[\w０-９.]/g, "")
    .replace(/[①-⑳]/, "①")
    .replace(/\p{sc=Han}+/u, "一")
    .normalize("NFKD");

const startsWith = ({ parts }: ClauseLabel, { parts: stem }: ClauseLabel): boolean =>
  stem.length < parts.length && stem.every((part, at) => part === parts[at]);

export interface NestedClauses {
  readonly clauses: Clause[];
  /** The paragraphs at which a sequence of clauses is over. */
  readonly endings: ReadonlyMap<number, Ending>;
  readonly sequences: Sequences;
}

/** Turns labels into clauses, in order. `listed` are the paragraphs that a contents list names. */
export function nestClauses(
  text: OutlineText,
  labels: readonly ClauseLabel[],
  listed: ReadonlySet<number>,
): NestedClauses {
  const sequences = sequencesOf(candidatesOf(text.paragraphs, labels, listed));
  const taken = labels.filter((label) =>
    isNumbered(label) ? sequences.byIndex.has(label.index) : !isAttachment(label) || sequences.attachments.has(label),
  );
  const { clauses, endings } = new Nesting(text, taken, sequences, listed, [], taken.length);
  return { clauses: setListsApart(clauses), endings, sequences };
}

/**
 * The same for a stretch that starts with a clause directly within `scopes`, and whose numbers all count in one sequence.
 * Its last label is the next such clause, which is left out.
 */
export function nestWithin(
  text: OutlineText,
  labels: readonly ClauseLabel[],
  members: NumberSequence["members"],
  scopes: readonly Clause[],
): Clause[] {
  const sequence = { members, outer: undefined };
  const byIndex = new Map(members.map(({ label }) => [label.index, sequence]));
  return setListsApart(new Nesting(text, labels, { byIndex }, new Set(), [...scopes], labels.length - 1).clauses);
}

/** The party `(1)` above clause 1 is not clause 1, so its key keeps its bracket. */
function setListsApart(clauses: Clause[]): Clause[] {
  const numberedScopes = new Set<Clause | undefined>();
  for (const { kind, depth, scope } of clauses) {
    if (kind !== "numbered" || depth > 0) continue;
    numberedScopes.add(scope);
    for (let part = scope; part?.isPart; part = part.scope) numberedScopes.add(part.scope);
  }
  for (const clause of clauses) {
    if (clause.kind !== "item" || clause.depth > 0 || clause.counting !== "decimal") continue;
    if (numberedScopes.has(clause.scope)) clause.key = `(${clause.key}`;
  }
  return clauses;
}

class Nesting {
  readonly clauses: Clause[] = [];
  readonly endings = new Map<number, Ending>();
  /** The latest clause and its ancestors, outermost first. */
  readonly #open: Clause[];
  readonly #roles = new Map<NumberSequence, SequenceRole>();
  readonly #divisions: Divisions;
  /** The latest numbered clause since the latest division. */
  #latest: Clause | undefined;
  #hasBody = false;
  #ending: Ending | undefined;

  constructor(
    private readonly text: OutlineText,
    private readonly labels: readonly ClauseLabel[],
    private readonly sequences: Pick<Sequences, "byIndex">,
    private readonly listed: ReadonlySet<number>,
    open: Clause[],
    count: number,
  ) {
    this.#open = open;
    this.#divisions = new Divisions(
      text,
      labels.filter(({ isDivision }) => isDivision),
    );
    for (let at = 0; at < count; at++) {
      const label = labels[at] as ClauseLabel;
      if (this.#ending && this.#ending.index <= label.index) this.#end(this.#ending);
      if (label.isDivision) this.#addDivision(label, at);
      else if (label.isItem) this.#addItem(label, at);
      else this.#addMember(label, at);
    }
  }

  #end({ isSigned }: Ending): void {
    const kept = this.#open.findIndex(
      (open, depth) => !open.isScope || (isSigned && (open.kind === "series" || (open.isPart && depth === 0))),
    );
    if (kept >= 0) this.#open.length = kept;
    this.#ending = undefined;
  }

  #push(kind: Clause["kind"], label: ClauseLabel, parent: Clause | undefined, runInItem?: string): Clause {
    const clause = new Clause(kind, label, parent, runInItem);
    this.#open.length = parent ? this.#open.indexOf(parent) + 1 : 0;
    this.#open.push(clause);
    clause.order = this.clauses.push(clause) - 1;
    return clause;
  }

  /** The sequence that a label counts in. Misnumbered clauses count in the one that they interrupt. */
  #sequenceOf({ index }: ClauseLabel): NumberSequence | undefined {
    let sequence = this.sequences.byIndex.get(index);
    while (sequence && this.#roles.get(sequence) === "misnumbered") sequence = sequence.outer;
    return sequence;
  }

  /** The next label that is no item. */
  #nextAfter(at: number, test = ({ isItem }: ClauseLabel): boolean => !isItem): ClauseLabel | undefined {
    for (let next = at + 1; next < this.labels.length; next++)
      if (test(this.labels[next] as ClauseLabel)) return this.labels[next];
    return undefined;
  }

  #addMember(label: ClauseLabel, at: number): void {
    const own = this.sequences.byIndex.get(label.index) as NumberSequence;
    if (!this.#roles.has(own)) this.#begin(own, at);
    const role = this.#roles.get(this.#sequenceOf(label) as NumberSequence);
    if (role === "list") this.#addItem(label, at);
    else if (role !== "quoted") this.#addNumbered(label, at);
    if (lastIndexOf(own) !== label.index || isEnclosed(own)) return;
    const isList = isFlat(own) && !label.word && (role === "main" || role === "series");
    this.#ending = endingAfter(this.text, label, this.#nextAfter(at)?.index ?? this.text.paragraphs.length, isList);
    if (this.#ending) this.endings.set(this.#ending.index, this.#ending);
  }

  #begin(sequence: NumberSequence, at: number): void {
    const { label } = sequence.members[0];
    const role = this.#roleOf(sequence, at);
    this.#roles.set(sequence, role);
    const division = this.#open.findLast(({ kind }) => kind === "division");
    if (role === "series") this.#push("series", label, division);
    else if (role === "inner") this.#push("series", label, this.#open.at(-1));
    else if (role === "main" && sequence.outer) this.#open.length = division ? this.#open.indexOf(division) + 1 : 0;
  }

  #roleOf(sequence: NumberSequence, at: number): SequenceRole {
    const { outer, members } = sequence;
    const { label } = members[0];
    const isInBody = !this.#open.some(({ kind }) => kind === "division");
    if (!outer) {
      const next = this.#nextAfter(at, (each) => !each.isItem && this.sequences.byIndex.get(each.index) !== sequence);
      return isInBody && precedesBody(sequence, next && this.sequences.byIndex.get(next.index), this.listed)
        ? "series"
        : "main";
    }
    const isAfterList =
      isInBody && this.#latest?.label === outer.members.at(-1)?.label && precedesBody(outer, sequence, this.listed);
    if (!this.#latest || isAfterList) return "main";
    const previous = this.labels[at - 1] as ClauseLabel;
    // A list is measured against the clauses around it, and not against an earlier list that is over.
    let around = outer;
    while (
      around.outer &&
      lastIndexOf(around) < label.index &&
      /list|quoted|misnumbered/.test(this.#roles.get(around) ?? "")
    )
      around = around.outer;
    const isSetApart = (): boolean =>
      this.#open.every(({ isScope }) => isScope) || headingBetween(this.text, previous, label.index) !== undefined;
    return roleWithin(around, sequence, isSetApart);
  }

  #addNumbered(label: ClauseLabel, at: number): void {
    const sequence = this.#sequenceOf(label);
    const own = this.#open.filter((open) => open.kind === "numbered" && this.#sequenceOf(open.label) === sequence);
    const above = own.findLast((open) => this.#isAbove(open.label, label, at));
    const part =
      above &&
      this.#open
        .slice(this.#open.indexOf(above) + 1)
        .find((_, depth, rest) => rest[depth]?.isPart && !rest[depth + 1]?.isPart);
    const parent = above ? (part ?? above) : own[0] ? own[0].parent : this.#open.findLast(({ isScope }) => isScope);
    this.#hasBody ||= !parent;
    this.#latest = this.#push("numbered", label, parent);
  }

  /** `3.1` lies in `2` only by a slip. More often the heading of `3` could not be read. */
  #isAbove(open: ClauseLabel, label: ClauseLabel, at: number): boolean {
    if (open.parts.length >= label.parts.length) return false;
    if (startsWith(label, open) || label.paragraph.number) return true;
    const fork = open.parts.findIndex((part, depth) => part !== label.parts[depth]);
    if (!(Number.parseInt(label.parts[fork] as string, 10) > Number.parseInt(open.parts[fork] as string, 10)))
      return true;
    const ahead = this.labels.slice(at + 1, at + FARTHEST).filter(isNumbered);
    const next = ahead.find((each) => each.parts.length <= open.parts.length || each.parts[fork] !== label.parts[fork]);
    return (
      next !== undefined &&
      (startsWith(next, open) || (next.parts.length === open.parts.length && stepCost(open, next) === 0))
    );
  }

  #addDivision(label: ClauseLabel, at: number): void {
    const open = this.#open.filter(({ kind }) => kind === "division");
    if (this.#divisions.isStray(label, open)) return;
    const parent = this.#divisions.parentOf(label, open, this.#hasBody, this.clauses.at(-1));
    const host = isAttachment(label) ? undefined : this.#clauseAround(label, at);
    const isInClause = (clause: Clause | undefined): boolean =>
      clause !== undefined && (!clause.isScope || isInClause(clause.parent));
    if (host && this.#open.indexOf(host) > this.#open.indexOf(parent as Clause)) this.#push("division", label, host);
    else if (isInClause(parent) && !host && !isNextAfter((open.at(-1) as Clause).label, label))
      this.#push(
        "division",
        label,
        open.findLast((each) => !isInClause(each)),
      );
    else this.#push("division", label, parent);
    this.#latest = undefined;
  }

  /** The article that a part lies in: its sections go on under the part, or the next article follows the part's own. */
  #clauseAround(label: ClauseLabel, at: number): Clause | undefined {
    const article = this.#open.find(({ kind }) => kind === "numbered");
    if (!article || article.scope?.word === label.word) return undefined;
    const next = this.labels.slice(at + 1, at + FARTHEST).find((each) => isNumbered(each) || isAttachment(each));
    const sequence = next && this.sequences.byIndex.get(next.index);
    if (next && sequence === this.#sequenceOf(article.label) && startsWith(next, article.label)) return article;
    const goesOn = lastIndexOf(this.#sequenceOf(article.label) as NumberSequence) > label.index;
    if (goesOn && sequence && sequence !== this.#sequenceOf(article.label)) return article;
    const above = filledBefore(this.text.paragraphs, label.index);
    const isFirstInIt =
      article === this.clauses.at(-1) &&
      labelWords.isOnlyTitle(article.label) &&
      (above === article.index ||
        (labelWords.isEmpty(article.label) &&
          filledBefore(this.text.paragraphs, above) === article.index &&
          paragraphText.isOnlyTitle(this.text.paragraphs[above])));
    return article.label.word && isFirstInIt ? article : undefined;
  }

  #isLike(open: Clause, label: ClauseLabel, counting: Counting | undefined): boolean {
    return open.kind === "item" && open.counting === counting && shapeOf(open.label) === shapeOf(label);
  }

  #addItem(label: ClauseLabel, at: number): void {
    const token = withoutSuffix(label.parts[0] as string);
    const { number } = label.paragraph;
    const counting = this.#countingOf(label, at);
    const count = number ? (number.path.at(-1) as number) : counting ? countOf(token, counting) : 0;
    const sequence = this.sequences.byIndex.get(label.index);
    const sibling = this.#open.findLast((open) => {
      const [other, its] = [open.paragraph.number, sequence && this.sequences.byIndex.get(open.label.index)];
      if (its && (its === sequence || lastIndexOf(its) > label.index)) return its === sequence;
      if (number && other?.numId === number.numId) return open.kind === "item" && other.level === number.level;
      return this.#isLike(open, label, counting);
    });
    const isInSequence = sequence || count === (sibling?.count ?? 0) + 1;
    if (!number && (!counting || (!label.written.isCertain && !isInSequence && !this.#isFollowed(label, at)))) return;
    const firstLabel =
      !number && counting && label.written.number.startsWith("(") ? `(${formatCount(1, counting)})` : undefined;
    const goesOnFromText =
      count === 2 && firstLabel && sibling?.count !== 1 ? this.#holderOf(firstLabel, sibling) : undefined;
    const parent = goesOnFromText ?? (sibling ? sibling.parent : this.#parentOfList(label, at));
    const leading = parent && !parent.isScope && firstLabel ? labelWords.leadingItem(parent.label) : undefined;
    Object.assign(this.#push("item", label, parent, leading === firstLabel ? undefined : leading), { counting, count });
  }

  /** The open clause whose own paragraph holds the first item of a list, and which lies within `sibling` if there is one. */
  #holderOf(firstLabel: string, sibling: Clause | undefined): Clause | undefined {
    const open = this.#open.slice(sibling ? this.#open.indexOf(sibling) + 1 : 0).filter(({ isScope }) => !isScope);
    const leading = open.findLast(({ label }) => labelWords.leadingItem(label) === firstLabel);
    if (leading || sibling) return leading;
    const within = open.findLast(({ paragraph }) => paragraphText.firstItems(paragraph).includes(firstLabel));
    // Letters are seldom a list within a Roman numeral.
    return within ?? (firstLabel === "(a)" ? open.findLast(({ kind }) => kind === "numbered") : undefined);
  }

  #parentOfList(label: ClauseLabel, at: number): Clause | undefined {
    const { number } = label.paragraph;
    const parent = this.#open.slice(0, DEEPEST).findLast((open) => {
      const other = open.paragraph.number;
      return open.isScope || !number || other?.numId !== number.numId || other.level < number.level;
    });
    const isOver =
      parent?.kind === "item" &&
      parent.label === this.labels[at - 1] &&
      headingBetween(this.text, parent.label, label.index) !== undefined;
    return isOver ? this.#open.findLast((open) => open.kind !== "item" || this.#isFollowed(open.label, at)) : parent;
  }

  /** Whether the next item of its list comes after the label at `at`, before the clause ends. */
  #isFollowed(item: ClauseLabel, at: number): boolean {
    const shape = shapeOf(item);
    const isAlike = (next: ClauseLabel): boolean =>
      shapeOf(next) === shape &&
      countingsOf(next.parts[0] as string).some((way) => countingsOf(item.parts[0] as string).includes(way));
    const next = this.labels.slice(at + 1, at + FARTHEST).find((each) => !each.isItem || isAlike(each));
    return next !== undefined && isAlike(next) && isNextAfter(item, next);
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
}
