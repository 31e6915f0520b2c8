// Writes the copy's edits into our document as tracked changes.

import { type Element, element } from "../../../ooxml/element.js";
import type { Part } from "../../../ooxml/part.js";
import { changeProperties } from "../../edit/steps/change-properties.js";
import { strikeParagraphMark } from "../../edit/steps/paragraph-marks.js";
import { isolate } from "../../edit/steps/split-elements.js";
import { strikeSlots } from "../../edit/steps/strike.js";
import { runOf, standsAlone } from "../../edit/transaction/draft.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import type { Document } from "../../model/document.js";
import { cached } from "../../text/cached.js";
import { partRootOf } from "../../wml/discards.js";
import {
  addProperty,
  changeIn,
  comparedIn,
  keepsOwnOrder,
  markPropertiesOf,
  plainCopy,
  propertiesOf,
  setProperty,
} from "../../wml/properties.js";
import { recordIn } from "../../wml/tracked-elements.js";
import { blockBeside, flowOf, paragraphMarkOf, paraIdOf } from "../../wml/vocabulary.js";
import type { Importer } from "../compare/importer.js";
import type { Anchors } from "./anchors.js";
import { shapeOf } from "./collisions.js";
import { slotsOf, stretchesOf } from "./cuts.js";
import { holderOf } from "./formats.js";
import { Grafter } from "./grafter.js";
import { type Arrival, Inserter, insertParts, isMoving, keepApart, type Tools } from "./inserter.js";
import { contentKeyOf, gridItemsOf, type Item } from "./items.js";
import type { Overlaps } from "./overlaps.js";
import { type Edit, type Hunk, isShown, parentsOf, type Sequence } from "./sequence.js";
import { type Authorship, Signer } from "./signer.js";
import type { ThreeWay } from "./three-way.js";

const SHAPES = ["blocks", "words", "trailing"];

const partOf = ({ stories }: Document, node: Element): Part =>
  stories.find(({ part }) => part.root === partRootOf(node))?.part as Part;

export class Writer {
  readonly #tools: Tools;
  /** By our item. */
  readonly #strikes = new Map<Item, Authorship>();
  /** By the copy's item. */
  readonly #additions = new Map<Item, Authorship>();
  readonly #struckRows = new Set<Element | undefined>();
  readonly #formats = new Set<Hunk>();
  readonly #tables = new Map<Element, Authorship>();

  constructor(
    private readonly tx: Transaction,
    private readonly files: ThreeWay,
    private readonly overlaps: Overlaps,
    private readonly importer: Importer,
    private readonly anchors: Anchors,
  ) {
    const signer = new Signer(tx, files.theirs.reader);
    this.#tools = { tx, signer, grafter: new Grafter(tx, files.theirs.reader, importer, signer, anchors) };
  }

  /** Orders what an edit does that our document lacks. */
  bring(edit: Edit): void {
    for (const hunk of edit.hunks) {
      const { kind, sequence, struck, added, isShared } = hunk;
      if (kind === "format" && !isShared) this.#formats.add(hunk);
      if (kind !== "wording") continue;
      for (const item of added) {
        const twin = this.overlaps.twins.get(item);
        if (!isShared) this.#additions.set(item, item.insertion ?? edit);
        else if (item.deletion && isShown(twin)) this.#strikes.set(twin, item.deletion);
      }
      // A note or a text box goes with its place in the text.
      if (isShared || (sequence.theirs.items.length === 0 && sequence.parent?.sequence.base[sequence.parent.at]?.flows))
        continue;
      for (const item of struck) {
        const own = sequence.ours.matches.later.get(item);
        if (isShown(own)) this.#strikes.set(own, sequence.theirs.matches.later.get(item)?.deletion ?? edit);
      }
    }
  }

  /** Orders an edit, and the opposite of our hunks that are in its way, so that their place reads as in the copy. */
  force(edit: Edit, rivals: Iterable<Hunk>): void {
    this.bring(edit);
    const opposed = [...new Set([...rivals].map((hunk) => hunk.edit))].flatMap(({ hunks }) => hunks);
    for (const hunk of [...opposed, ...edit.hunks.filter(({ kind }) => kind === "contest")]) {
      const { base, ours, theirs } = hunk.sequence;
      if (hunk.isShared || hunk.format) continue;
      for (const item of hunk.added) if (isShown(item)) this.#strikes.set(item, edit);
      for (const item of base.slice(hunk.from, hunk.to)) {
        const [own, other] = [ours.matches.later.get(item), theirs.matches.later.get(item)];
        if (isShown(other) && !isShown(own)) this.#additions.set(other, edit);
        if (isShown(own) && !isShown(other) && !this.#strikes.has(own)) this.#strikes.set(own, edit);
      }
    }
  }

  write(): void {
    for (const sequence of this.files.sequences) {
      if (sequence.ours.items.length === 0 || this.#comesWhole(sequence)) continue;
      for (const hunk of sequence.theirs.hunks) if (this.#formats.has(hunk)) this.#restyle(hunk);
      if (this.#strikes.size > 0) this.#strike(sequence.ours.items);
      if (sequence.ours.hunks.length > 0) this.#watchTables(sequence.ours.items);
      this.#insert(sequence);
    }
    for (const [table, source] of this.#tables) keepApart(this.#tools, table, source);
    this.#tools.signer.finishMoves();
    this.anchors.closeBookmarks();
  }

  /** Each side may have struck a part of what stood between two tables. */
  #watchTables(items: readonly Item[]): void {
    let table: Item | undefined;
    for (const item of items) {
      const source = this.#strikes.get(item);
      if (item.kind === "table" && isShown(item) && !source) table = item;
      else if (table && source && item.kind === "mark") this.#tables.set(table.node, source);
      else if (isShown(item) && !source) table = undefined;
    }
  }

  /** Whether it lies in something that is copied anew, as we had taken it away. */
  #comesWhole(sequence: Sequence): boolean {
    return parentsOf(sequence).some(({ sequence: { base, theirs }, at }) =>
      this.#additions.has(theirs.matches.later.get(base[at] as Item) as Item),
    );
  }

  #touch({ around }: Item): void {
    if (around) this.tx.touch({ id: paraIdOf(around.paragraph) });
  }

  #restyle({ sequence: { base, ours, theirs }, from, to, format, edit }: Hunk): void {
    const { holder: name, names } = format as NonNullable<Hunk["format"]>;
    const models = new Map<Item | undefined, Element | undefined>();
    for (const item of base.slice(from, to))
      models.set(ours.matches.later.get(item), holderOf(theirs.matches.later.get(item) as Item, name));
    const own = [...models.keys()].filter(isShown);
    const index = this.#indexesOf(ours.items);
    const first = index.get(own[0] as Item) ?? 0;
    const window = ours.items.slice(first, (index.get(own.at(-1) as Item) ?? -1) + 1);
    for (const [start, end, model] of stretchesOf(window, (item) =>
      isShown(item) && models.has(item) ? (models.get(item) ?? null) : undefined,
    )) {
      const item = window[start] as Item;
      const runs = (): Element[] =>
        isolate(
          this.tx,
          slotsOf(ours.items, first + start, first + end).filter(({ node }) => !standsAlone(node)),
        );
      const holders =
        name === "w:rPr"
          ? runs().map((run) => propertiesOf(run, name))
          : [holderOf(item, name) ?? newHolder(item, name)];
      for (const holder of holders)
        if (holder) this.#setProperties(holder, model ?? undefined, names, changeIn(model ?? undefined) ?? edit);
      this.#touch(item);
    }
  }

  #setProperties(holder: Element, model: Element | undefined, names: readonly string[], source: Authorship): void {
    const isWhole = keepsOwnOrder(holder);
    const isChanged = ({ name }: Element): boolean => isWhole || names.includes(name);
    this.#tools.signer.sign(source, () => {
      changeProperties(this.tx, holder, () => {
        for (const property of comparedIn(holder).filter(isChanged)) property.remove();
        const wanted = element(
          holder.name,
          {},
          comparedIn(model)
            .filter(isChanged)
            .map((each) => plainCopy(each)),
        );
        for (const property of this.importer.properties(wanted).children) addProperty(holder, property);
      });
      return [changeIn(holder)];
    });
  }

  readonly #indexes = new Map<readonly Item[], Map<Item, number>>();

  #indexesOf(items: readonly Item[]): Map<Item, number> {
    return cached(this.#indexes, items, () => new Map(items.map((item, at) => [item, at])));
  }

  #strike(items: readonly Item[]): void {
    const { tx } = this;
    for (const [from, to, source] of stretchesOf(items, (item) => this.#strikes.get(item))) {
      const item = items[from] as Item;
      const name = isMoving(source) && ("hunks" in source || source.name === "w:moveFrom") ? "w:moveFrom" : "w:del";
      this.#touch(item);
      if (!item.around) this.#strikePart(item, source);
      else if (item.kind === "mark") {
        if (!blockBeside(item.node, "next") && flowOf(item.node).name !== "w:tc") continue;
        this.#tools.signer.sign(source, () => {
          strikeParagraphMark(tx, item.node, name);
          return [recordIn(paragraphMarkOf(item.node), "delete")];
        });
      } else {
        const slots = slotsOf(items, from, to);
        this.#tools.signer.sign(source, () => {
          strikeSlots(tx, slots, name);
          return slots.map(({ node }) => runOf(node).parent);
        });
      }
    }
  }

  /** What a part of a table holds has hunks of its own, unless we added it. */
  #strikePart(item: Item, source: Authorship): void {
    const { reader } = this.files.ours;
    // A cell that goes with its row has no record of its own.
    if (item.kind === "row" || (item.kind === "cell" && !this.#struckRows.has(item.node.ancestor("w:tr")))) {
      const record = this.#tools.signer.trackedElement(source, item.kind === "row" ? "w:del" : "w:cellDel");
      setProperty(propertiesOf(item.node), record);
    }
    if (item.kind === "row") this.#struckRows.add(item.node);
    if (this.#isRead(item)) return;
    const inner = item.kind === "cell" ? [] : gridItemsOf(item.node);
    for (const { lines } of item.kind === "cell" ? reader.groupsIn(item.node) : [])
      for (const line of lines) reader.read(line, inner);
    for (const each of inner) if (isShown(each)) this.#strikes.set(each, source);
    this.#strike(inner);
  }

  #read: Set<Item | undefined> | undefined;

  /** Whether what one of our items holds is among the sequences. */
  #isRead(item: Item): boolean {
    this.#read ??= new Set(
      this.files.sequences.map(({ parent }) =>
        parent?.sequence.ours.matches.later.get(parent.sequence.base[parent.at] as Item),
      ),
    );
    return this.#read.has(item);
  }

  #insert(sequence: Sequence): void {
    const { ours, theirs } = sequence;
    const places = this.#placesIn(sequence);
    if (places.size === 0) return;
    const [from, to] = [
      partOf(this.files.theirs.reader.document, theirs.items[0]?.node as Element),
      partOf(this.tx.document, ours.items[0]?.node as Element),
    ];
    const isInTable = ours.items[0]?.kind === "row" || ours.items[0]?.kind === "cell";
    for (const [at, arrivals] of [...places].sort(([a], [b]) => a - b)) {
      if (arrivals.some((each) => "item" in each) && ours.items[at]) this.#touch(ours.items[at]);
      if (isInTable) insertParts(this.#tools, ours.items, at, arrivals, { from, to });
      else new Inserter(this.#tools, ours.items, at, { from, to }).insert(arrivals, this.#tables);
    }
  }

  /** What arrives before each of our items, by its index. */
  #placesIn({ base, ours, theirs }: Sequence): Map<number, Arrival[]> {
    const places = new Map<number, Arrival[]>();
    if (!theirs.items.some((item) => item.markers ?? this.#additions.has(item))) return places;
    const hunks = new Map(
      [...ours.hunks, ...theirs.hunks].flatMap((hunk) => hunk.added.map((item) => [item, hunk] as const)),
    );
    const twinned = new Set(
      theirs.hunks.flatMap(({ added }) => added.flatMap((item) => this.overlaps.twins.get(item) ?? [])),
    );
    let [cursor, passed] = [0, 0];
    const positionOf = (own: Item): number => {
      const earlier = ours.matches.earlier.get(own);
      while (earlier && passed < base.length && base[passed] !== earlier) passed++;
      return ours.gaps.get(own) ?? passed + 0.5;
    };
    const standsBefore = (own: Item | undefined, item: Item): boolean => {
      const gap = theirs.gaps.get(item);
      if (!own || gap === undefined || twinned.has(own)) return false;
      const [position, rival, hunk] = [positionOf(own), hunks.get(own), hunks.get(item)];
      return position < gap || (position === gap && !!rival && !!hunk && this.#comesFirst(rival, hunk));
    };
    let isInStretch = false;
    for (const item of theirs.items) {
      const source = this.#additions.get(item);
      const earlier = theirs.matches.earlier.get(item);
      const own = source ? undefined : earlier ? ours.matches.later.get(earlier) : this.overlaps.twins.get(item);
      if (source && !isInStretch) while (standsBefore(ours.items[cursor], item)) cursor++;
      const index = own ? indexNear(ours.items, own, cursor) : cursor;
      if (item.markers) {
        const at = item.markers.every(({ name }) => name.endsWith("Start")) ? index : cursor;
        for (const marker of item.markers.flatMap((each) => this.anchors.copyOf(each) ?? []))
          cached(places, at, () => []).push({ marker });
      }
      if (source) cached(places, cursor, () => []).push({ item, source });
      if (own) cursor = index + 1;
      isInStretch = source !== undefined;
    }
    return places;
  }

  readonly #ranks = new Map<Hunk, string>();

  /** Two insertions at one place stand in an order that does not depend on which came in first. */
  #comesFirst(ours: Hunk, theirs: Hunk): boolean {
    const rankOf = (hunk: Hunk): string =>
      cached(
        this.#ranks,
        hunk,
        () =>
          `${hunk.from === hunk.to ? 1 + SHAPES.indexOf(shapeOf(hunk)) : 0}${hunk.added.map(contentKeyOf).join("")}`,
      );
    return rankOf(ours) <= rankOf(theirs);
  }
}

function newHolder({ node }: Item, name: string): Element | undefined {
  if (name === "mark") return markPropertiesOf(node);
  return name === "w:sectPr" || name === "w:tblGrid" ? undefined : propertiesOf(node, name);
}

/** Items nearly always come in order, so the search goes outwards from where the last one was. */
function indexNear(items: readonly Item[], item: Item, from: number): number {
  for (let step = 0; step <= items.length; step++) {
    if (items[from + step] === item) return from + step;
    if (step <= from && items[from - step] === item) return from - step;
  }
  return from;
}
