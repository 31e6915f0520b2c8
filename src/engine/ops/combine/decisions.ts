// The copy's decisions on changes that were pending in the base.

import type { MessageInitShape } from "@bufbuild/protobuf";
import type { CopyDecisionSchema } from "../../../../gen/morph/v1/combine_pb.js";
import { ChangeStatus } from "../../../../gen/morph/v1/compare_pb.js";
import type { Element } from "../../../ooxml/element.js";
import { resolveChanges, resolveTrackedElements } from "../../edit/resolve/resolve.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { changeNamed, type changesOf, elementsOf } from "../../index/changes/changes.js";
import { commentsOf } from "../../index/comments/threads.js";
import { placeOfChange } from "../../index/places/place.js";
import { clipText } from "../../model/passage.js";
import { cached } from "../../text/cached.js";
import { grouped } from "../../text/grouped.js";
import { changeIn } from "../../wml/properties.js";
import { recordIn, removes, trackedIdOf, type Verdict } from "../../wml/tracked-elements.js";
import { isInsertionOrDeletion } from "../../wml/vocabulary.js";
import { pointBeside, stretchesOf } from "./cuts.js";
import { HOLDERS, holderOf } from "./formats.js";
import { holdersIn, type Item, isInline } from "./items.js";
import type { Overlaps } from "./overlaps.js";
import { isSpace } from "./restated.js";
import type { Decision } from "./sequence.js";
import type { ThreeWay } from "./three-way.js";

const LONGEST_QUOTE = 120;

/** What the copy decided on one of our changes. */
interface Ruling {
  readonly id: string;
  readonly parts: readonly Decision[];
  /** Present if every part of the change has this one. */
  readonly verdict: Verdict | undefined;
  readonly isCarried: boolean;
}

export class Rulings {
  readonly #rulings: Ruling[];
  readonly #partial: Record<Verdict, Set<number>> = { accept: new Set(), reject: new Set() };

  constructor(
    private readonly tx: Transaction,
    private readonly files: ThreeWay,
    { extended }: Overlaps,
    mayCarry: boolean,
  ) {
    const { reader } = files.ours;
    const decisions = files.decisions.filter(
      ({ item, of }) => item.kind !== "table" || (of !== "insertion" && of !== "deletion"),
    );
    const open = decisions.length > 0 ? this.#undecidedChanges(decisions) : new Set();
    // Such a program drops the records of rows, and of some marks and spaces, from a change that is still pending.
    const isReal = ([id, parts]: [string, Decision[]]): boolean =>
      !files.isRestated || parts.some(({ item }) => !isSpace(item) && (isInline(item) || !open.has(id)));
    this.#rulings = [...grouped(decisions, ({ record }) => reader.changeOf(record))]
      .filter(isReal)
      .map(([id, parts]) => {
        const isWhole = !open.has(id) && parts.every(({ verdict }) => verdict === parts[0]?.verdict);
        const isExtended = parts.some(({ sequence, item }) =>
          extended.has(sequence.ours.matches.earlier.get(item) as Item),
        );
        if (isExtended)
          tx.warn(
            `The copy rejected ${id}, which has been added to since. It stays pending, for a reviewer to decide.`,
          );
        const holdsComment = parts.some(({ item, record, verdict }) => removes(record, verdict) && holdsComments(item));
        if (holdsComment)
          tx.warn(
            `The copy's decision on ${id} would take comments with it. It stays pending, for a reviewer to decide.`,
          );
        return {
          id,
          parts,
          verdict: isWhole ? parts[0]?.verdict : undefined,
          isCarried: mayCarry && !isExtended && !holdsComment,
        };
      });
  }

  get areAnyCarried(): boolean {
    return this.#rulings.some(({ isCarried }) => isCarried);
  }

  /** The changes of which the copy left a part pending, or that have gained a part since the base. */
  #undecidedChanges(decisions: readonly Decision[]): Set<string> {
    const decided = new Map<Item, Decision[]>();
    for (const each of decisions) cached(decided, each.item, () => []).push(each);
    const open = new Set<Element | undefined>();
    for (const { ours } of this.files.sequences) {
      ours.items.forEach((item, at) => {
        const own = decided.get(item) ?? [];
        if (item.kind === "table" || own.some(({ record, verdict }) => removes(record, verdict))) return;
        const formats =
          item.node === ours.items[at - 1]?.node
            ? []
            : HOLDERS[item.kind].map((name) => changeIn(holderOf(item, name)));
        for (const record of [item.insertion, item.deletion, ...formats])
          if (!own.some((each) => each.record === record)) open.add(record);
      });
    }
    return new Set([...open].flatMap((record) => (record ? this.files.ours.reader.changeOf(record) : [])));
  }

  /** Call it before anything is written. What needs attention comes first. */
  report(): MessageInitShape<typeof CopyDecisionSchema>[] {
    const { document } = this.tx;
    const order = [ChangeStatus.MODIFIED, ChangeStatus.REJECTED, ChangeStatus.ACCEPTED];
    const rows = this.#rulings.flatMap(({ id, verdict, isCarried }) => {
      const change = changeNamed(document, id);
      if (!change) return [];
      const status = !verdict
        ? ChangeStatus.MODIFIED
        : verdict === "accept"
          ? ChangeStatus.ACCEPTED
          : ChangeStatus.REJECTED;
      const [before, after] = [change.before, change.after].map((text) => clipText(text, LONGEST_QUOTE));
      return { changeId: id, status, carriedOver: isCarried, place: placeOfChange(document, change), before, after };
    });
    return rows.sort((a, b) => order.indexOf(a.status) - order.indexOf(b.status));
  }

  /** Gives the decided parts of changes tracked elements of their own. Call it after all other edits, before the flush. */
  cutParts(): void {
    const parts = this.#rulings.flatMap(({ parts, verdict, isCarried }) => (isCarried && !verdict ? parts : []));
    const kindOf = ({ of, verdict }: Decision): string => `${of} ${verdict}`;
    for (const alike of grouped(parts, kindOf).values()) {
      const own = new Set(alike.map(({ item }) => item));
      for (const { items } of new Set(alike.map(({ sequence }) => sequence.ours))) {
        for (const [from, to] of stretchesOf(items, (item) => own.has(item) || undefined)) {
          if (!isInline(items[from] as Item)) continue;
          pointBeside(this.tx, items, from, "before");
          pointBeside(this.tx, items, to - 1, "after");
        }
      }
    }
    for (const part of parts) {
      const record = liveRecordOf(part);
      if (record) this.#partial[part.verdict].add(trackedIdOf(record));
    }
  }

  /** Call it after the flush. */
  carry(): void {
    const { tx } = this;
    const { document } = tx;
    const comments = [...commentsOf(document).keys()];
    for (const verdict of ["accept", "reject"] as const) {
      const changesWhere = (test: (ruling: Ruling) => boolean) =>
        this.#rulings.flatMap((ruling) => (ruling.isCarried && test(ruling) && changeNamed(document, ruling.id)) || []);
      const decide = (resolve: (elements: Element[]) => string[], changes: ReturnType<typeof changesOf>): void => {
        if (changes.length === 0) return;
        const warnings = tx.untracked("decision", () => {
          const elements = [...elementsOf(document, changes).keys()];
          keepCommentsOutside(elements);
          return resolve(elements);
        });
        for (const warning of warnings) tx.warn(warning);
      };
      const whole = changesWhere((ruling) => ruling.verdict === verdict);
      decide(() => resolveChanges(document, whole, verdict), whole);
      const isChosen = (each: Element): boolean => this.#partial[verdict].has(trackedIdOf(each));
      const partly = this.#partial[verdict].size > 0 ? changesWhere((ruling) => !ruling.verdict) : [];
      decide((elements) => resolveTrackedElements(document, elements.filter(isChosen), verdict), partly);
    }
    const lost = comments.filter((id) => !commentsOf(document).has(id));
    if (lost.length > 0)
      tx.warn(`Comments went with the text that the copy's decisions removed: ${clipText(lost.join(", "), 200)}.`);
  }
}

const holdsComments = (item: Item): boolean =>
  holdersIn(item).some((each) => each.descendants("w:commentReference").length > 0);

/** The tracked element that a decided item has now that runs have been cut. */
function liveRecordOf({ item, of, record }: Decision): Element | undefined {
  if (of !== "insertion" && of !== "deletion") return changeIn(holderOf(item, of));
  if (isInline(item)) return item.node.ancestor(record.name);
  const holder = holderOf(item, item.kind === "mark" ? "mark" : item.kind === "row" ? "w:trPr" : "w:tcPr");
  return recordIn(holder, of === "insertion" ? "insert" : "delete");
}

/** A thread outlives the words that it is on, so its reference moves out of the tracked elements around it. */
export function keepCommentsOutside(elements: readonly Element[]): void {
  for (const wrapper of elements.filter(isInsertionOrDeletion)) {
    const runs = wrapper.children.filter(
      (run) =>
        run.child("w:commentReference") && run.children.every(({ name }) => /^w:(rPr|commentReference)$/.test(name)),
    );
    const ends = runs.length > 0 ? wrapper.childrenNamed("w:commentRangeEnd") : [];
    for (const each of [...ends, ...runs].toReversed()) wrapper.addAfter(each);
  }
}
