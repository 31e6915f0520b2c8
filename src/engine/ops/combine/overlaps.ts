// Finds which of the copy's hunks we have already, and which touch the same words as ours.

import { cached } from "../../text/cached.js";
import { grouped } from "../../text/grouped.js";
import { firstIndex } from "../../text/sequence.js";
import { changeIn } from "../../wml/properties.js";
import { collide, linesIn, onlyInserts, shapeOf, wordStretchOf } from "./collisions.js";
import { type TableParts, tablesIn } from "./columns.js";
import { holderOf } from "./formats.js";
import { contentKeyOf, type Item } from "./items.js";
import { type Edit, type Hunk, parentsOf, type Sequence, type Side, wordingsEndingAt } from "./sequence.js";

/** Equal for hunks with the same effect, as the same words can be marked a little to the left or to the right. */
function effectOf({ sequence: { base }, from, struck, added }: Hunk): string {
  const [old, fresh] = [struck.map(contentKeyOf), added.map(contentKeyOf)];
  while (old.length > 0 && old.at(-1) === fresh.at(-1)) for (const keys of [old, fresh]) keys.pop();
  let same = 0;
  while (same < old.length && old[same] === fresh[same]) same++;
  const [gone, come] = [old.slice(same), fresh.slice(same)];
  const moved = gone.length === 0 ? come : come.length === 0 ? gone : [];
  let shift = 0;
  const keyBefore = (): string | undefined => {
    const item = base[from + same - shift - 1];
    return item && contentKeyOf(item);
  };
  while (moved.length > 0 && keyBefore() === moved.at(-1 - (shift % moved.length))) shift++;
  const turned = moved.length > 0 ? moved.splice(moved.length - (shift % moved.length)) : [];
  return JSON.stringify([
    from + same - shift,
    gone.length + (moved === gone ? turned.length : 0),
    moved === come ? [...turned, ...come].join("") : come.join(""),
  ]);
}

/** How the two sides' hunks meet. */
export class Overlaps {
  /** For each of the copy's edits that cannot stand beside ours, our hunks that are in its way. */
  readonly rivals = new Map<Edit, Set<Hunk>>();
  /** For an item that the copy added and we have too, ours. */
  readonly twins = new Map<Item, Item>();
  /** Our edits that also make changes of the copy's, with those changes. */
  readonly sharing = new Map<Edit, Set<Edit>>();
  /** The base's pending insertions that the copy rejected, and that we have since added to. */
  readonly extended = new Set<Item>();
  /** The copy's edits to tables that make sense only with its decisions carried over. */
  readonly awaitingDecisions: ReadonlySet<Edit>;
  readonly #effects = new Map<Hunk, string>();
  readonly #numbers = new Map<Sequence, number>();

  constructor(sequences: readonly Sequence[]) {
    const active = sequences.filter(({ ours, theirs }) => ours.hunks.length + theirs.hunks.length > 0);
    const tables = tablesIn(sequences);
    for (const table of tables) this.#passOverRefitting(table);
    for (const sequence of active) this.#findShared(sequence);
    for (const sequence of active) this.#findRegrouped(sequence);
    const meetings = active.map((sequence) => this.#meetingsIn(sequence));
    for (const each of meetings) this.#shareEquivalent(each);
    for (const [hunk, others] of meetings.flatMap((each) => [...each]))
      for (const other of others) this.#oppose(hunk, other);
    for (const sequence of active) this.#findAcrossLevels(sequence);
    for (const table of tables) this.#findInColumns(table);
    this.awaitingDecisions = new Set(tables.flatMap((table) => table.awaitingDecisions()).map(({ edit }) => edit));
    for (const sequence of active) this.#findDependent(sequence);
  }

  #oppose(hunk: Hunk, rival?: Hunk): void {
    if (hunk.isShared || rival?.isShared) return;
    if (hunk.kind === "rejection") {
      for (const item of rival?.added.length ? hunk.struck : []) this.extended.add(item);
      return;
    }
    const rivals = cached(this.rivals, hunk.edit, () => new Set());
    if (rival) rivals.add(rival);
  }

  #share(hunk: Hunk, ours: Hunk): void {
    hunk.isShared = ours.isShared = true;
    cached(this.sharing, ours.edit, () => new Set()).add(hunk.edit);
  }

  /** A move is the same only with both its halves. */
  #keyOf(hunk: Hunk): string {
    const effect = (each: Hunk): string =>
      cached(
        this.#effects,
        each,
        () => cached(this.#numbers, each.sequence, () => this.#numbers.size) + effectOf(each),
      );
    if (hunk.kind !== "wording") return "";
    const halves = hunk.edit.isMove ? hunk.edit.hunks.filter(({ kind }) => kind === "wording") : [];
    return effect(hunk) + halves.slice(0, MOST_HALVES).map(effect).sort().join();
  }

  #findShared({ ours, theirs }: Sequence): void {
    if (ours.hunks.length === 0 || theirs.hunks.length === 0) return;
    const known = grouped(ours.hunks, (hunk) => this.#keyOf(hunk));
    for (const hunk of theirs.hunks) {
      const same = known.get(this.#keyOf(hunk))?.shift();
      if (!same) continue;
      this.#share(hunk, same);
      if (same.to === hunk.to && same.added.length === hunk.added.length)
        hunk.added.forEach((item, at) => void this.twins.set(item, same.added[at] as Item));
    }
  }

  /** What both sides added at one place is the same if it reads the same, however it is divided among changes. */
  #findRegrouped({ ours, theirs }: Sequence): void {
    const [own, other] = [ours, theirs].map(({ hunks }) =>
      grouped(hunks, ({ added, to }) => (added.length > 0 ? String(to) : "")),
    ) as [Map<string, Hunk[]>, Map<string, Hunk[]>];
    let places: Map<string, Item[]>[] | undefined;
    for (const [place, hunks] of other) {
      const rivals = own.get(place) ?? [];
      const all = [...hunks, ...rivals];
      if (rivals.length === 0 || hunks.every(({ isShared }) => isShared) || all.some(({ edit }) => edit.isMove))
        continue;
      places ??= [ours, theirs].map(({ gaps }) => grouped(gaps.keys(), (item) => String(gaps.get(item))));
      const [was = [], now = []] = places.map((each) => each.get(place));
      const isSame =
        was.length === now.length && was.every((item, at) => contentKeyOf(item) === contentKeyOf(now[at] as Item));
      if (!isSame || extentOf(hunks)[0] !== extentOf(rivals)[0]) continue;
      for (const hunk of hunks) for (const rival of rivals) this.#share(hunk, rival);
      now.forEach((item, at) => void this.twins.set(item, was[at] as Item));
    }
  }

  /** For each of the copy's hunks, ours that it overlaps. */
  #meetingsIn({ ours, theirs }: Sequence): Map<Hunk, Hunk[]> {
    const meetings = new Map<Hunk, Hunk[]>();
    const open = theirs.hunks.filter(({ isShared }) => !isShared);
    const own = (open.length > 0 ? ours.hunks : [])
      .filter(({ isShared }) => !isShared)
      .map((hunk) => ({ hunk, reach: wordStretchOf(hunk) }));
    own.sort((a, b) => a.reach[0] - b.reach[0]);
    const furthest: number[] = [];
    for (const { reach } of own) furthest.push(Math.max(reach[1], furthest.at(-1) ?? 0));
    for (const hunk of open) {
      const [from, to] = wordStretchOf(hunk);
      const first = firstIndex(own.length, (at) => (furthest[at] as number) >= from);
      const near = own.slice(
        first,
        firstIndex(own.length, (at) => (own[at]?.reach[0] as number) > to),
      );
      const met = near.filter((other) => collide(hunk, other.hunk, from < other.reach[1] && other.reach[0] < to));
      if (met.length > 0)
        meetings.set(
          hunk,
          met.map((each) => each.hunk),
        );
      if (hunk.kind === "contest" || hasRecordInTheWay(hunk)) this.#oppose(hunk);
    }
    return meetings;
  }

  /** Hunks that are cut differently are the same if all that overlap each other give the same wording. */
  #shareEquivalent(meetings: ReadonlyMap<Hunk, readonly Hunk[]>): void {
    const clusters: { theirs: Hunk[]; ours: Set<Hunk> }[] = [];
    for (const [hunk, others] of meetings) {
      const last = clusters.at(-1);
      if (hunk.kind !== "wording") continue;
      if (!last || !others.some((other) => last.ours.has(other))) clusters.push({ theirs: [], ours: new Set() });
      clusters.at(-1)?.theirs.push(hunk);
      for (const other of others) if (other.kind === "wording") clusters.at(-1)?.ours.add(other);
    }

    for (const { theirs, ours } of clusters) {
      const all = [...theirs, ...ours];
      if (ours.size === 0 || all.some(({ edit }) => edit.isMove)) continue;
      const [from, to] = extentOf(all);
      const { sequence } = all[0] as Hunk;
      // A replacement may be a deletion and an insertion beside it, in one file only.
      const withInsertions = (hunks: Iterable<Hunk>, side: Side): Hunk[] => {
        const beside = [from, to].flatMap((edge) => wordingsEndingAt(side, edge));
        return [...new Set([...hunks, ...beside.filter((each) => onlyInserts(each) && !each.isShared)])];
      };
      const [wider, ownWider] = [withInsertions(theirs, sequence.theirs), withInsertions(ours, sequence.ours)];
      const cuts: (readonly [Hunk[], Hunk[]])[] = [
        [theirs, [...ours]],
        [theirs, ownWider],
        [wider, [...ours]],
      ];
      const isContained =
        all.every(onlyInserts) && theirs.every((hunk) => shapeOf(hunk) === "blocks" && includesBlocks([...ours], hunk));
      const same = cuts.find(
        ([now, own]) => isContained || spellingAfter(now, from, to) === spellingAfter(own, from, to),
      );
      for (const hunk of same?.[0] ?? []) for (const other of same?.[1] ?? []) this.#share(hunk, other);
    }
  }

  /** One side changed something inside a table, row, cell, note or text box that the other took away. */
  #findAcrossLevels(sequence: Sequence): void {
    const parents = parentsOf(sequence);
    for (const hunk of sequence.theirs.hunks) {
      const removals = parents.flatMap(({ sequence: { ours }, at }) => ours.removals.get(at) ?? []);
      for (const removal of removals) this.#oppose(hunk, removal);
      const hasNoPlace = sequence.ours.items.length === 0 && removals.length === 0;
      if (hasNoPlace && hunk.added.length > 0) this.#oppose(hunk);
    }
    for (const { sequence: outer, at } of parents) {
      const removal = outer.theirs.removals.get(at);
      for (const hunk of removal ? sequence.ours.hunks : []) this.#oppose(removal as Hunk, hunk);
    }
  }

  /** A new row would not fit the other side's columns, and a table holds one record of its old columns. */
  #findInColumns(table: TableParts): void {
    const [rows, columns] = [table.newRows("theirs"), table.columns("theirs")];
    const ourColumns = table.columns("ours");
    for (const hunk of rows) for (const other of ourColumns) this.#oppose(hunk, other);
    for (const hunk of columns)
      for (const other of [...ourColumns, ...table.newRows("ours")]) this.#oppose(hunk, other);
    // The copy's other changes of shape were made to fit the columns, or the grid, that stay out.
    const grids = table.shapes("theirs").filter(({ format }) => columns.length > 0 && format?.holder === "w:tblGrid");
    // A row that the copy lacks has none of its new cells, and so must go for them to fit.
    const removals =
      columns.length > 0 ? [...table.rows.theirs.removals.values()].filter(({ edit }) => !edit.record) : [];
    const opposed = [...columns, ...grids, ...removals].flatMap(({ edit }) => this.rivals.get(edit) ?? []);
    for (const hunk of opposed.length > 0 ? [...columns, ...rows, ...table.shapes("theirs")] : [])
      for (const rival of [undefined, ...opposed.flatMap((rivals) => [...rivals].slice(0, 1))])
        this.#oppose(hunk, rival);
  }

  /** A shape that differs untracked in a table with a decided row or column came with that decision. */
  #passOverRefitting(table: TableParts): void {
    for (const side of ["ours", "theirs"] as const) {
      const refitted = table.shapes(side).filter(({ edit }) => !edit.record);
      if (refitted.length === 0 || !table.hasDecision(side)) continue;
      const reshaping = new Set(table.columns(side).map(({ edit }) => edit));
      for (const hunk of refitted) hunk.isShared ||= !reshaping.has(hunk.edit);
    }
  }

  /** What the copy inserted in the middle of an insertion that stays out has no place either. */
  #findDependent({ theirs: { items, hunks } }: Sequence): void {
    const owners = new Map(hunks.flatMap((hunk) => hunk.added.map((item) => [item, hunk] as const)));
    let outer: Hunk | undefined;
    for (const item of owners.size > 0 ? items : []) {
      const hunk = owners.get(item);
      if (outer && hunk && hunk !== outer)
        for (const rival of [undefined, ...(this.rivals.get(outer.edit) ?? [])]) this.#oppose(hunk, rival);
      else if (hunk && !hunk.isShared && this.rivals.has(hunk.edit)) outer = hunk;
      if (item === outer?.added.at(-1)) outer = undefined;
    }
  }
}

/** Moves that agree in this many hunks are the same. */
const MOST_HALVES = 8;

const extentOf = (hunks: readonly Hunk[]): [from: number, to: number] => [
  hunks.reduce((least, { from }) => Math.min(least, from), Infinity),
  hunks.reduce((most, { to }) => Math.max(most, to), 0),
];

function spellingAfter(hunks: readonly Hunk[], from: number, to: number): string {
  const struck = new Set(hunks.flatMap((hunk) => hunk.struck));
  const added = grouped(hunks, (hunk) => String(hunk.to));
  const { base } = (hunks[0] as Hunk).sequence;
  let spelling = "";
  for (let at = from; at <= to; at++) {
    const item = at < to ? base[at] : undefined;
    const items = [
      ...(added.get(String(at)) ?? []).flatMap((hunk) => hunk.added),
      ...(item && !struck.has(item) ? [item] : []),
    ];
    for (const each of items) if (!each.deletion) spelling += contentKeyOf(each);
  }
  return spelling;
}

function includesBlocks(ours: readonly Hunk[], hunk: Hunk): boolean {
  const known = new Set(ours.flatMap(linesIn));
  return linesIn(hunk).length > 0 && linesIn(hunk).every((line) => known.has(line));
}

/** Properties hold one record only. */
function hasRecordInTheWay({ format, sequence: { base, ours }, from, to }: Hunk): boolean {
  const hasRecord = (item: Item): boolean => {
    const own = format && ours.matches.later.get(item);
    return own !== undefined && format !== undefined && changeIn(holderOf(own, format.holder)) !== undefined;
  };
  return format !== undefined && base.slice(from, to).some(hasRecord);
}
