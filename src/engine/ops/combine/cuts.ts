// Cuts our document's runs at the edges of items, and keeps the items pointing at their XML.
import type { Element } from "../../../ooxml/element.js";
import { expandSimpleField } from "../../edit/steps/runs.js";
import { besideRun, outsideTrackedElements } from "../../edit/steps/split-elements.js";
import type { Slot } from "../../edit/transaction/draft.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { atomKindOf } from "../../wml/atoms.js";
import { isTextElement, splitText } from "../../wml/characters.js";
import type { Point } from "../../wml/point.js";
import { type Item, isInline } from "./items.js";

/** Makes the item at an index the first of its text element. */
function cutBefore(items: readonly Item[], index: number): void {
  const item = items[index];
  if (!item || item.offset === 0 || !isTextElement(item.node)) return;
  const { node, offset } = item;
  const rest = splitText(node, offset);
  for (let at = index, next = items[at]; next?.node === node; next = items[++at]) {
    next.node = rest;
    next.offset -= offset;
  }
}

/** A simple field has no tracked form, and no place between its parts, so it becomes the complex one that it stands for. */
function expandField(items: readonly Item[], index: number): void {
  const field = items[index]?.node;
  if (field?.name !== "w:fldSimple") return;
  const runs = expandSimpleField(field);
  let at = index;
  while (items[at]?.node !== field || items[at]?.offset !== 0) at--;
  for (let left = runs.length; left > 0; at++) {
    const item = items[at] as Item;
    if (item.node !== field) continue;
    [item.node, item.offset] = [runs[item.offset]?.last as Element, 0];
    left--;
  }
}

/** The items from one index up to another, as slots that hold nothing else. All must lie inside paragraphs. */
export function slotsOf(items: readonly Item[], from: number, to: number): Slot[] {
  for (const edge of [from, to]) cutBefore(items, edge);
  for (let at = from; at < to; at++) expandField(items, at);
  const nodes = new Set(items.slice(from, to).flatMap(({ node, more = [] }) => [node, ...more]));
  return [...nodes].map((node) => ({
    kind: isTextElement(node) ? "text" : atomKindOf(node),
    node,
    start: 0,
    text: "",
  }));
}

/** The place at one side of an item in a paragraph, outside any tracked element. */
export function pointBeside(tx: Transaction, items: readonly Item[], index: number, side: "before" | "after"): Point {
  const item = items[index] as Item;
  cutBefore(items, side === "before" ? index : index + 1);
  if (!item.key.startsWith(side === "before" ? "begin" : "end")) expandField(items, index);
  const node = side === "after" ? (item.more?.at(-1) ?? item.node) : item.node;
  return outsideTrackedElements(tx, besideRun(tx, node, side));
}

/** The stretches of consecutive items that have the same value, other than undefined. Only words are ever several. */
export function stretchesOf<T>(
  items: readonly Item[],
  keyOf: (item: Item) => T | undefined,
): [from: number, to: number, value: T][] {
  const found: [number, number, T][] = [];
  items.forEach((item, at) => {
    const [value, last] = [keyOf(item), found.at(-1)];
    if (value === undefined) return;
    if (last?.[1] === at && last[2] === value && isInline(item) && isInline(items[at - 1])) last[1]++;
    else found.push([at, at + 1, value]);
  });
  return found;
}
