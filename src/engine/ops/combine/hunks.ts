// Turns the matches between the base and a later file into hunks, and those into edits.

import { ChangeStatus } from "../../../../gen/morph/v1/compare_pb.js";
import type { Element } from "../../../ooxml/element.js";
import { cached } from "../../text/cached.js";
import { typedLabelOf } from "../../text/cues.js";
import { LONGEST_GAP, liesInOneChange } from "../../text/one-change.js";
import { changeIn } from "../../wml/properties.js";
import { authorOf, isMove } from "../../wml/tracked-elements.js";
import { statusOfFormatting } from "../compare/audit/formatting-outcomes.js";
import { type FormatDiffer, type HolderName, holderOf } from "./formats.js";
import type { ItemReader } from "./item-reader.js";
import { endsLine, type Item, isPartOfTable, LONGEST_LABEL, wordingOf } from "./items.js";
import type { Matches } from "./matching.js";
import { matchShiftedObjects, shiftedIn } from "./restated.js";
import { Edit, type Hunk, type Sequence, type Side, wordingsEndingAt } from "./sequence.js";

/** The edits that untracked differences join: that which removes all around them, and that of their table's columns. */
export interface HostEdits {
  readonly removal?: Edit | undefined;
  readonly layout?: Edit | undefined;
  /** Whether all around them was pending deletion, and went by a decision. */
  readonly isDeleted?: boolean | undefined;
}

/** Collects what one later file did. */
export class EditFinder {
  readonly edits = new Set<Edit>();
  /** The authors under whose pending insertions it has words that they did not write. */
  readonly forgedNames = new Set<string>();
  /** The base's pending insertions that it lacks whole. */
  readonly rejected = new Set<Item>();
  readonly #tracked = new Map<string, Edit>();

  constructor(
    readonly reader: ItemReader,
    readonly formats: FormatDiffer,
  ) {}

  editOf(record: Element): Edit {
    const id = this.reader.changeOf(record);
    const edit = cached(this.#tracked, id, () => new Edit(record, id));
    // A grid's record has no author.
    if (!authorOf(edit.record as Element)) edit.record = record;
    edit.isMove ||= isMove(record);
    return edit;
  }

  /** Whether a tracked change of its file is among the edits. */
  has(changeId: string): boolean {
    return this.#tracked.has(changeId);
  }

  /** Adds a stretch to the edit's last hunk if it continues that, and otherwise starts one. */
  extend(side: Side, at: Pick<Hunk, "kind" | "edit" | "sequence" | "from" | "to" | "format">): Hunk {
    const { edit, sequence, from, to, kind, format } = at;
    const isLike = (hunk: Hunk): boolean => hunk.kind === kind && hunk.format?.holder === format?.holder;
    let last = edit.hunks.at(-1);
    if (last && !isLike(last)) last = edit.hunks.slice(-4).findLast(isLike);
    let end = last?.to ?? 0;
    while (last && !format && end < from && sequence.base[end]?.deletion) end++;
    if (last?.sequence === sequence && end === from && last.format?.names.join() === format?.names.join()) {
      last.to = to;
      return last;
    }
    const hunk = { ...at, struck: [], added: [], isShared: false };
    edit.hunks.push(hunk);
    side.hunks.push(hunk);
    this.edits.add(edit);
    return hunk;
  }

  findWording(sequence: Sequence, side: Side, owners: HostEdits): void {
    const { base } = sequence;
    const { matches } = side;
    // Cells go with their row.
    if (owners.isDeleted || (base[0]?.kind === "cell" && side.items.length === 0)) return;
    leadWithText(side);
    if (this.formats.isRestated) matchShiftedObjects(base, side.items, matches);
    const shifted = new Set(
      this.formats.isRestated && side.items.length > 0
        ? [
            ...shiftedIn(
              base,
              matches.later,
              ({ kind, insertion, deletion }) => !!deletion || (kind === "mark" && !!insertion),
            ),
            ...shiftedIn(side.items, matches.earlier, ({ insertion, deletion }) => !!(insertion ?? deletion)),
          ]
        : [],
    );
    const added = placeAdded(base, side);
    const survivors = insertionsOf(base.filter((item) => item.insertion && matches.later.has(item)));
    let untracked: Hunk | undefined;
    const add = (record: Element | undefined, from: number, to: number): Hunk => {
      const owner = base[0]?.kind === "cell" ? owners.layout : owners.removal;
      const isNear = untracked && from - untracked.to <= LONGEST_GAP && isOneChange(base, untracked.to, from);
      const edit = record ? this.editOf(record) : (owner ?? (isNear ? untracked?.edit : undefined) ?? new Edit());
      const hunk = this.extend(side, { kind: "wording", edit, sequence, from, to });
      if (!record) untracked = hunk;
      return hunk;
    };
    const rejections = new Edit();
    this.#disownForged(base, side);
    for (let at = 0; at <= base.length; at++) {
      for (const item of added.get(at) ?? []) if (!shifted.has(item)) add(item.insertion, at, at).added.push(item);
      const item = base[at];
      // New paragraphs are a change apart from an edit at the start of the next.
      if (untracked?.from === at && endsLine(base[at - 1]) && untracked.added.at(-1)?.kind === "mark")
        untracked = undefined;
      if (!item || item.deletion) continue;
      const counterpart = matches.later.get(item);
      if (counterpart && !counterpart.deletion) continue;
      const isRejected = !counterpart && item.insertion && !survivors.has(item.insertion);
      if (!isRejected && shifted.has(item)) continue;
      const hunk = isRejected
        ? this.extend(side, { kind: "rejection", edit: rejections, sequence, from: at, to: at + 1 })
        : add(counterpart?.deletion, at, at + 1);
      hunk.struck.push(item);
      if (isRejected) this.rejected.add(item);
      if (item.flows || isPartOfTable(item)) side.removals.set(at, hunk);
    }
  }

  /** Words inside a pending insertion, or in its place under its very signature, were typed there with tracking off. */
  #disownForged(base: readonly Item[], { items, matches, gaps }: Side): void {
    if (gaps.size === 0) return;
    const pending = insertionsOf(items.filter((item) => item.insertion && matches.earlier.get(item)?.insertion));
    for (const [item, gap] of gaps) {
      const [record, before] = [item.insertion, base[gap - 1]];
      const replaced = before && !matches.later.has(before) ? before.insertion : undefined;
      const isAlike = (name: string): boolean =>
        replaced?.attribute(name) !== undefined && replaced.attribute(name) === record?.attribute(name);
      if (!record || !(pending.has(record) || (isAlike("w:author") && isAlike("w:date")))) continue;
      this.forgedNames.add(authorOf(record));
      item.insertion = undefined;
    }
  }

  /** The properties that the later file changed on an item. Going back to those that a record held is no change. */
  changedNames(was: Item, now: Item, holder: HolderName): readonly string[] {
    const names = this.formats.changedNames(was, now, holder);
    const [record, fresh] = names.length > 0 ? [changeIn(holderOf(was, holder)), holderOf(now, holder)] : [];
    return record && !changeIn(fresh) && statusOfFormatting(record, fresh) === ChangeStatus.REJECTED ? [] : names;
  }

  addFormat(sequence: Sequence, side: Side, at: number, format: NonNullable<Hunk["format"]>, owners: HostEdits): void {
    const item = sequence.base[at] as Item;
    const holder = holderOf(side.matches.later.get(item) as Item, format.holder);
    const record =
      changeIn(holder) ?? (format.names.includes("w:numPr") ? holder?.child("w:numPr")?.child("w:ins") : undefined);
    const last = side.hunks.at(-1);
    const continues = last?.kind === "format" && !last.edit.record && last.to >= at;
    // The paragraph that ends a split or a join takes other properties as a part of that.
    const reshaping = (): Hunk | undefined =>
      wordingsEndingAt(side, at).find(
        ({ edit, struck, added }) => !edit.record && [...struck, ...added].some(endsLine),
      );
    const untracked = (): Edit | undefined =>
      isPartOfTable(item)
        ? owners.layout
        : continues
          ? last.edit
          : item.kind === "mark"
            ? reshaping()?.edit
            : undefined;
    const edit = record ? this.editOf(record) : (untracked() ?? new Edit());
    this.extend(side, { kind: "format", edit, sequence, from: at, to: at + 1, format });
  }

  /** Makes one move of untracked paragraphs that left one place and came to another. */
  joinUntrackedMoves(): void {
    for (const edit of this.edits) edit.isMove &&= edit.strikesAndAdds;
    const sources = new Map<string, Edit>();
    const movable = [...this.edits].flatMap((edit) => {
      const [hunk, other] = edit.hunks;
      if (edit.record || !hunk || other || hunk.kind !== "wording" || (hunk.struck.length > 0 && hunk.added.length > 0))
        return [];
      const items = [...hunk.struck, ...hunk.added];
      const text = wordingOf(items).trim();
      const isWhole = items.some(({ kind }) => kind === "mark") && !items.some(isPartOfTable);
      if (!isWhole || text.length < LEAST_MOVED) return [];
      if (hunk.struck.length > 0) sources.set(text, edit);
      return hunk.added.length > 0 ? { hunk, text } : [];
    });
    for (const { hunk, text } of movable) {
      const source = sources.get(text);
      if (!source) continue;
      sources.delete(text);
      this.edits.delete(hunk.edit);
      source.hunks.push(Object.assign(hunk, { edit: source }));
      source.isMove = true;
    }
  }
}

/** Fewer characters that are deleted in one place and inserted in another are not taken for a move. */
const LEAST_MOVED = 20;

const insertionsOf = (items: readonly Item[]): Set<Element | undefined> =>
  new Set(items.map(({ insertion }) => insertion));

const isOneChange = (base: readonly Item[], from: number, to: number): boolean =>
  from === to || liesInOneChange(wordingOf(base.slice(from, to)));

/** Whether an added item is in whole paragraphs before a clause whose number, which starts at `gap`, was retyped. */
function precedesRetypedNumber(
  base: readonly Item[],
  gap: number,
  items: readonly Item[],
  at: number,
  matches: Matches,
): boolean {
  if (!endsLine(base[gap - 1]) || base[gap]?.kind !== "character" || matches.later.has(base[gap])) return false;
  const head = base.slice(gap, gap + LONGEST_LABEL);
  const kept = head.findIndex((item) => matches.later.has(item));
  if (kept < 0 || kept > (typedLabelOf(wordingOf(head))?.textStart ?? 0)) return false;
  let end = at;
  while (!endsLine(items[end]) && !matches.earlier.has(items[end] as Item)) end++;
  return items[end]?.kind === "mark" && !matches.earlier.has(items[end] as Item);
}

/** Fills `gaps`, and gives the added items by their gap. What replaces missing items stands after them. */
function placeAdded(base: readonly Item[], { items, matches, gaps }: Side): Map<number, Item[]> {
  const added = new Map<number, Item[]>();
  const passed = new Set<Item>();
  let gap = 0;
  for (const [at, item] of items.entries()) {
    const earlier = matches.earlier.get(item);
    if (!earlier && !item.insertion && precedesRetypedNumber(base, gap, items, at, matches)) {
      gaps.set(item, gap);
      cached(added, gap, () => []).push(item);
      continue;
    }
    for (let next = base[gap]; next && (passed.has(next) || !matches.later.has(next)); next = base[gap]) gap++;
    if (earlier && earlier === base[gap]) gap++;
    else if (earlier) passed.add(earlier);
    if (earlier) continue;
    gaps.set(item, gap);
    cached(added, gap, () => []).push(item);
  }
  return added;
}

/**
 * Pressing Enter at the end of a paragraph inserts a mark and then text. That reads the same as whole paragraphs after
 * the old mark, which is the form that does not depend on what becomes of the old paragraph.
 */
function leadWithText({ items, matches }: Side): void {
  for (let at = 1; at < items.length; at++) {
    const first = items[at] as Item;
    if (first.key !== "mark" || !first.insertion || first.deletion || matches.earlier.has(first)) continue;
    if (endsLine(items[at - 1]) || !matches.earlier.has(items[at - 1] as Item)) continue;
    while (at < items.length - 1 && !matches.earlier.has(items[at] as Item)) at++;
    const closing = items[at] as Item;
    const base = matches.earlier.get(closing);
    if (!base || closing.key !== "mark" || closing.insertion || closing.deletion || at === items.length - 1) continue;
    matches.add(base, first);
    [closing.insertion, first.insertion] = [first.insertion, undefined];
  }
}
