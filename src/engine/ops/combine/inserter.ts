// Puts the copy's new items at one place in our document.

import { type Element, element } from "../../../ooxml/element.js";
import { referenceRun } from "../../edit/steps/comment-range.js";
import { watchControl } from "../../edit/steps/control-state.js";
import { trackParagraphMark } from "../../edit/steps/paragraph-marks.js";
import { shareHeaders } from "../../edit/steps/section-breaks.js";
import { climb } from "../../edit/steps/split-elements.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { endPlaceholder } from "../../wml/controls.js";
import { renameAsDeleted } from "../../wml/deleted-text.js";
import { isNoteNumber } from "../../wml/notes.js";
import { contentIn, firstContentIn } from "../../wml/paragraph-content.js";
import { type Point, pointAfter } from "../../wml/point.js";
import { isTableLeftBeside } from "../../wml/survivors.js";
import { isMove } from "../../wml/tracked-elements.js";
import { blockBeside, flowOf, PARAGRAPH_ID, paragraphMarkOf, paraIdOf, sectionBreakOf } from "../../wml/vocabulary.js";
import { pointBeside } from "./cuts.js";
import type { Grafter, GraftRoute } from "./grafter.js";
import { endsLine, type Item } from "./items.js";
import type { Authorship, Signer } from "./signer.js";

/** An item of the copy with whose insertion it is, or one of our new markers. */
export type Arrival = { readonly item: Item; readonly source: Authorship } | { readonly marker: Element };

export interface Tools {
  readonly tx: Transaction;
  readonly signer: Signer;
  readonly grafter: Grafter;
}

export const isMoving = (source: Authorship): boolean =>
  "hunks" in source ? source.isMove && !source.record : isMove(source);

const hostOf = (item: Item | undefined): string =>
  !item?.around || item.kind === "mark" ? "" : item.around.link + (item.around.isInControl ? "\0" : "");

/** How many content controls lie between a paragraph or table and its flow. */
function depthOf(block: Element): number {
  const flow = flowOf(block);
  let depth = 0;
  for (let holder = block.parent; holder && holder !== flow; holder = holder.parent)
    depth += Number(holder.name === "w:sdt");
  return depth;
}

/** Inserts rows or cells before our item at an index. */
export function insertParts(
  { grafter }: Tools,
  ours: readonly Item[],
  at: number,
  arrivals: readonly Arrival[],
  route: GraftRoute,
): void {
  let previous = ours[at - 1]?.node;
  for (const arrival of arrivals) {
    if ("marker" in arrival) continue;
    const copy = grafter.block(arrival.item, arrival.source, route);
    if (previous) previous.addAfter(copy);
    else ours[at]?.node.addBefore(copy);
    previous = copy;
  }
}

/** Inserts words, paragraphs and tables before our item at an index. Places are served from left to right. */
export class Inserter {
  #point: Point;
  /** The link or control that the point is in. */
  #host: string;
  /** Whether none of our own text stands before the point in its paragraph. */
  #isAtStart: boolean;
  /** Stands before a table, to take what is inserted there. */
  readonly #standIn: Element | undefined;

  constructor(
    private readonly tools: Tools,
    private readonly ours: readonly Item[],
    private readonly at: number,
    private readonly route: GraftRoute,
  ) {
    const [previous, next] = [ours[at - 1], ours[at] ?? (ours.at(-1) as Item)];
    this.#host = hostOf(previous);
    this.#isAtStart = endsLine(previous);
    if (!endsLine(previous)) this.#point = pointBeside(tools.tx, ours, at - 1, "after");
    else if (next.kind === "table") {
      this.#standIn = element("w:p", { [PARAGRAPH_ID]: tools.tx.newParagraphId() });
      next.node.addBefore(this.#standIn);
      this.#point = { parent: this.#standIn, before: undefined };
    } else {
      const paragraph = next.around?.paragraph ?? next.node;
      this.#point = { parent: paragraph, before: at < ours.length ? startOf(paragraph) : undefined };
    }
  }

  /** Adds each new table to `tables`, with whose it is. */
  insert(arrivals: readonly Arrival[], tables: Map<Element, Authorship>): void {
    const { tx } = this.tools;
    const last = arrivals.findLastIndex((each) => "item" in each);
    for (let from = 0, to = 1; from < arrivals.length; from = to++) {
      const arrival = arrivals[from] as Arrival;
      if ("marker" in arrival) {
        const { marker } = arrival;
        this.#put(marker.name === "w:commentReference" ? referenceRun(tx.document, marker) : marker);
      } else if (arrival.item.kind === "mark") this.#insertMark(arrival.item, arrival.source);
      else if (arrival.item.kind === "table")
        tables.set(this.#insertTable(arrival.item, arrival.source), arrival.source);
      else {
        while (continues(arrival, arrivals[to])) to++;
        const items = arrivals.slice(from, to).flatMap((each) => ("item" in each ? each.item : []));
        this.#insertWords(items, arrival.source, to > last);
      }
    }
    const [standIn, ending] = [this.#standIn, arrivals[last]];
    if (standIn && ending && "item" in ending && !endsLine(ending.item))
      markAsInserted(this.tools, standIn, ending.source);
    else if (standIn) {
      const start = standIn.next?.descendants("w:p")[0];
      const first = start && firstContentIn(start);
      for (const marker of standIn.children) start?.insert(marker, first);
      standIn.remove();
    }
  }

  #put(content: Element): void {
    this.#point.parent.insert(content, this.#point.before);
  }

  /** A link is cut in two. A control or a simple field cannot be, so the place is then after it. */
  #leaveWrappers(): Element {
    while (this.#point.parent.name !== "w:p") {
      const { parent, before } = this.#point;
      const isCuttable = !/^(w:sdt|w:fldSimple|mc:)/.test(parent.name) || !before?.previous;
      this.#point = isCuttable ? climb(this.tools.tx, this.#point) : pointAfter(parent);
    }
    this.#host = "";
    return this.#point.parent;
  }

  #insertWords(items: readonly Item[], source: Authorship, isLast: boolean): void {
    const { tx, signer, grafter } = this.tools;
    const first = items[0] as Item;
    const wanted = hostOf(first);
    if (wanted !== this.#host && wanted && isLast && hostOf(this.ours[this.at]) === wanted)
      [this.#point, this.#host] = [pointBeside(tx, this.ours, this.at, "before"), wanted];
    else if (wanted !== this.#host) this.#leaveWrappers();
    const isNew = wanted !== this.#host;
    const insertion = signer.trackedElement(source, isMoving(source) ? "w:moveTo" : "w:ins");
    let content = grafter.runs(items, source, this.route);
    if (first.deletion) content = [signer.trackedElement(first.deletion, first.deletion.name, content)];
    if (first.deletion?.name === "w:del") renameAsDeleted(content[0] as Element);
    const control = isNew && first.around?.isInControl && first.node.ancestor("w:sdt");
    const link = isNew && first.around?.link && first.node.ancestor("w:hyperlink");
    if (control) content = [grafter.wrapper(control, source, this.route).insert(element("w:sdtContent", {}, content))];
    insertion.append(content);
    if (this.#host.endsWith("\0")) {
      watchControl(tx, this.#point.parent);
      endPlaceholder(this.#point.parent);
    }
    this.#put(link ? grafter.wrapper(link, source, this.route).insert(insertion) : insertion);
  }

  /** Our paragraph keeps its mark, and its id goes with the start of its text. */
  #insertMark(mark: Item, source: Authorship): void {
    const { tx, grafter } = this.tools;
    const paragraph = this.#leaveWrappers();
    const made = grafter.paragraph(mark, source, isMoving(source) ? "w:moveTo" : "w:ins");
    for (const child of contentIn(paragraph)) {
      if (child === this.#point.before) break;
      made.insert(child);
    }
    paragraph.addBefore(made);
    const isWhole = this.#isAtStart;
    if (!isWhole) {
      const id = paraIdOf(made);
      made.set(PARAGRAPH_ID, paraIdOf(paragraph));
      paragraph.set(PARAGRAPH_ID, id);
    }
    this.#isAtStart = true;
    tx.touch({ id: paraIdOf(made) });
    if (isWhole) settle(made, depthOf(mark.node));
    if (depthOf(made) < depthOf(mark.node))
      tx.warn("New paragraphs came in without the content control that the copy has around them.");
    const section = sectionBreakOf(made);
    if (section) shareHeaders(section, sectionAfter(made));
  }

  #insertTable(item: Item, source: Authorship): Element {
    const table = this.tools.grafter.block(item, source, this.route);
    this.#leaveWrappers().addBefore(table);
    settle(table, depthOf(item.node));
    return table;
  }
}

/** Word joins two tables that nothing stands between, whether now or once the changes around them are accepted. */
export function keepApart({ tx, signer }: Tools, table: Element, source: Authorship): void {
  for (const side of ["previous", "next"] as const) {
    if (!isTableLeftBeside(table, side) && blockBeside(table, side)?.name !== "w:tbl") continue;
    const spacer = element("w:p", { [PARAGRAPH_ID]: tx.newParagraphId() });
    markAsInserted({ tx, signer }, spacer, source);
    table[side === "next" ? "addAfter" : "addBefore"](spacer);
  }
}

function markAsInserted({ tx, signer }: Pick<Tools, "tx" | "signer">, paragraph: Element, source: Authorship): void {
  signer.sign(source, () => [paragraphMarkOf(trackParagraphMark(tx, paragraph, "w:ins"))?.first]);
}

/** The first content of a paragraph, past the number that a note starts with. */
function startOf(paragraph: Element): Element | undefined {
  const number = paragraph.children.find(({ name }) => name === "w:r")?.children.filter(({ name }) => name !== "w:rPr");
  return number?.length === 1 && number.every(isNoteNumber) ? number[0]?.parent?.next : firstContentIn(paragraph);
}

function continues({ item, source }: Extract<Arrival, { item: Item }>, next: Arrival | undefined): boolean {
  if (!next || "marker" in next || endsLine(next.item)) return false;
  return next.source === source && next.item.deletion === item.deletion && hostOf(next.item) === hostOf(item);
}

/** Takes a new block that stands at the edge of content controls into as many of them as it is in in the copy. */
function settle(block: Element, depth: number): void {
  for (let own = depthOf(block); own > depth; own--) {
    const control = block.ancestor("w:sdt") as Element;
    if (control.contains(blockBeside(block, "previous"))) break;
    control.addBefore(block);
  }
  for (let own = depthOf(block); own < depth && block.previous?.name === "w:sdt"; own++)
    block.previous.child("w:sdtContent")?.insert(block);
}

/** The section that a new break divides. */
function sectionAfter(paragraph: Element): Element | undefined {
  let next = blockBeside(paragraph, "next");
  while (next && !sectionBreakOf(next)) next = blockBeside(next, "next");
  return (next?.child("w:pPr") ?? flowOf(paragraph)).child("w:sectPr");
}
