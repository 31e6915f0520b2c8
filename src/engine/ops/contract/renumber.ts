// Counts typed clause numbers on, as Word does for automatic ones. It runs after the flush that added, moved or struck
// the clauses, so that all the edits of a plan are counted together.

import type { Element } from "../../../ooxml/element.js";
import { splice } from "../../edit/steps/splice.js";
import type { FeatureState } from "../../edit/transaction/feature-state.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import type { Clause } from "../../index/outline/clause.js";
import { type Outline, outlineOf } from "../../index/outline/outline.js";
import {
  lettered,
  type NumberPart,
  numbered,
  numberPartOf,
  piecesOfNumber,
  shifted,
} from "../../index/outline/typed-numbers.js";
import { languageOf } from "../../model/languages.js";
import type { Block } from "../../model/records.js";
import { divisionLabelOf, leadAndGapOf, numberSpanOf, typedLabelOf } from "../../text/cues.js";
import { keyOf } from "../../text/labels.js";

/** A run of siblings with typed numbers. `model` shows how they are written, also where there is none yet. */
export interface TypedList {
  readonly parent: Clause | undefined;
  readonly members: readonly Clause[];
  readonly model: Clause;
  /** Whether it is new, and its numbers extend its parent's with a further `.1`. */
  readonly extendsParent?: boolean;
}

/** A clause that joins a list. */
export interface ArrivingClause {
  /** Of its new paragraph or, with `offset`, of the first of the blocks that moved with it. */
  readonly id: string;
  readonly offset?: number;
  /** Its place among the blocks as they were. */
  readonly at: number;
  readonly takesLetter: boolean;
  /** Where it was, if it is moved. */
  readonly source?: Clause;
  /** The formatting of its number, if it is new. */
  readonly numberProperties?: Element | undefined;
}

interface Changes {
  readonly list: TypedList;
  readonly arrivals: ArrivingClause[];
  /** Each with whether those after it close the gap. */
  readonly departures: Map<Clause, boolean>;
}

/** The changes to each list, which are counted once they are flushed. */
const listChanges: FeatureState<Map<string, Changes>> = {
  initial: (tx) => {
    const [lists, outline] = [new Map<string, Changes>(), outlineOf(tx.document)];
    tx.followUp(() => new Renumbering(tx, outline).run([...lists.values()]));
    return lists;
  },
  endsAtFlush: true,
};

/** The list that a clause with a typed number is in. */
export function typedListOf(outline: Outline, clause: Clause): TypedList {
  const stem = ({ kind, isPart, word, counting, label: clauseLabel }: Clause): string =>
    `${kind} ${isPart ? word : counting} ${clauseLabel.parts.slice(0, -1)}`;
  const siblings = outline.clauses.filter(
    (each) => each.listParent === clause.listParent && each.isTyped && stem(each) === stem(clause),
  );
  const startsAgain = (each: Clause, at: number): boolean => {
    const previous = siblings[at - 1];
    if (previous && previous.parent !== each.parent)
      return numberPartOf(each).count <= numberPartOf(previous).count && numberPartOf(each).suffix === "";
    return each.count === 1 && numberPartOf(each).suffix === "";
  };
  const start = Math.max(
    0,
    siblings.findLastIndex((each, at) => each.index <= clause.index && startsAgain(each, at)),
  );
  const end = siblings.findIndex((each, at) => each.index > clause.index && startsAgain(each, at));
  const members = siblings.slice(start, end < 0 ? undefined : end);
  return { parent: (members[0] ?? clause).parent, members, model: clause };
}

export function join(tx: Transaction, list: TypedList, arrival: ArrivingClause): void {
  changesTo(tx, list).arrivals.push(arrival);
}

export function leave(tx: Transaction, clause: Clause, closesGap: boolean): void {
  changesTo(tx, typedListOf(outlineOf(tx.document), clause)).departures.set(clause, closesGap);
}

function changesTo(tx: Transaction, list: TypedList): Changes {
  const lists = tx.get(listChanges);
  const key = `${list.parent?.index} ${list.members[0]?.index}`;
  const changes = lists.get(key) ?? { list, arrivals: [], departures: new Map<Clause, boolean>() };
  lists.set(key, changes);
  return changes;
}

/** Whether a number stands as it is at the start of its sub-clauses' numbers. `IV`, `Second` and `2.0` do not. */
const isPlain = (piece: string): boolean => /^[\d０-９]+[A-Z]*$/.test(piece);

/** Where only the first of a list is in words, as `Article premier` is, that spelling stays with the first place. */
function numeralModelIn([first, second]: readonly Clause[], { count }: NumberPart): Clause | undefined {
  const isInDigits = ({ number }: Clause): boolean => /^\d+$/.test(number);
  if (first?.key !== "1" || !second || isInDigits(first) || !isInDigits(second)) return undefined;
  return count === 1 ? first : second;
}

/** Whether a clause's number starts with that of one around it. The `2.1` of clause 2 does not start with that of Part 2. */
function isLedBy({ kind, key, parent }: Clause, outer: Clause): boolean {
  if (kind !== "numbered" || !key.startsWith(`${outer.key}.`)) return false;
  return !outer.isPart || parent === outer || (parent !== undefined && isLedBy(parent, outer));
}

class Renumbering {
  /** The new number of each clause, in pieces, and the block that it is now. */
  readonly #numbers = new Map<Clause, { pieces: string[]; block: Block | undefined }>();

  constructor(
    private readonly tx: Transaction,
    private readonly outline: Outline,
  ) {}

  run(lists: Changes[]): void {
    // Outer lists first, as their numbers lead those within.
    for (const changes of lists.sort((a, b) => (a.list.parent?.index ?? -1) - (b.list.parent?.index ?? -1)))
      this.#count(changes);
    for (const [clause, { pieces, block }] of this.#numbers) {
      const labelOf = clause.isPart ? divisionLabelOf : typedLabelOf;
      const label = block && block.index >= 0 ? labelOf(block.text) : undefined;
      const number = pieces.join("");
      if (!block || label?.number !== clause.label.written.number || label.number === number) continue;
      const passage = { blocks: [block], ...numberSpanOf(label) };
      splice(this.tx, passage, [{ text: number }], { isRenumbering: true });
    }
  }

  #count({ list, arrivals, departures }: Changes): void {
    const { members } = list;
    const entries = [...members.map((clause) => ({ at: clause.index, clause })), ...arrivals].sort(
      (a, b) => a.at - b.at,
    );
    const closesGap = (clause: Clause): boolean =>
      departures.get(clause) === true && numberPartOf(clause).suffix === "";
    const stem = this.#stemOf(list);
    const write = (model: Clause, part: NumberPart): string =>
      numbered({ ...list, model: numeralModelIn(members, part) ?? model }, part, languageOf(this.tx.document));
    let [shift, previous]: [number, NumberPart | undefined] = [0, undefined];
    for (const entry of entries) {
      if (!("clause" in entry)) {
        const next = members.find((clause) => clause.index > entry.at && !departures.has(clause));
        const between = members.filter(({ index }) => index > entry.at && index < (next?.index ?? 0));
        const ahead = next && shifted(numberPartOf(next), shift - between.filter(closesGap).length);
        const count: number = (previous?.count ?? (ahead?.count ?? 1) - 1) + 1;
        const isFree = !ahead || count < ahead.count;
        previous = entry.takesLetter && !isFree ? lettered(previous, ahead, list.model) : { count, suffix: "" };
        if (!entry.takesLetter && !isFree) shift += count - ahead.count + 1;
        this.#arrive(list, entry, [...stem, write(list.model, previous)]);
      } else if (departures.has(entry.clause)) shift -= Number(closesGap(entry.clause));
      else {
        previous = shifted(numberPartOf(entry.clause), shift);
        const { clause } = entry;
        if (shift !== 0) this.#assign(clause, [...stem, write(clause, previous)]);
      }
    }
  }

  /** The pieces before the last in the numbers of a list. */
  #stemOf({ parent, members: [first], model, extendsParent }: TypedList): string[] {
    if (first) return this.#piecesOf(first).slice(0, -1);
    if (!parent || (model.kind === "item" && !extendsParent)) return [];
    return this.#piecesOf(parent).map((piece, at) => (at === 0 && !isPlain(piece) ? parent.key : piece));
  }

  #piecesOf(clause: Clause): string[] {
    return this.#numbers.get(clause)?.pieces ?? piecesOfNumber(clause.label.written.number);
  }

  #arrive({ model }: TypedList, { id, offset = 0, source, numberProperties }: ArrivingClause, pieces: string[]): void {
    const block = this.tx.document.find(id) as Block;
    if (source) {
      this.#assign(source, pieces, block.index + offset - source.index);
      return;
    }
    const { number, word = "" } = model.label.written;
    const { lead, gap } = leadAndGapOf(model.label.written, model.paragraph.record.text);
    const after = (number.includes(word) ? word : "") + gap;
    const label = lead + pieces.join("") + (/\s$/.test(after) ? after : `${after} `);
    splice(this.tx, { blocks: [block], start: 0, end: 0 }, [{ text: label }], {
      bias: "after",
      restyle: () => numberProperties,
    });
  }

  /** Gives a clause its number, and its sub-clauses theirs. `distance` is how far they have all moved. */
  #assign(clause: Clause, pieces: string[], distance?: number): void {
    const { document } = this.tx;
    const depth = clause.label.parts.length;
    const stem = pieces.map((piece, at) => (at === 0 && !isPlain(piece) ? keyOf(piece) : piece));
    for (let index = clause.index; index < clause.end; index++) {
      const each = this.outline.startingAt(index);
      if (!each?.isTyped || (each !== clause && !isLedBy(each, clause))) continue;
      const stayed = this.#numbers.get(each)?.block ?? (document.find(each.id) as Block | undefined);
      this.#numbers.set(each, {
        pieces: each === clause ? pieces : [...stem, ...this.#piecesOf(each).slice(depth)],
        block: distance === undefined ? stayed : document.blocks[index + distance],
      });
    }
  }
}
