// Takes a number out of the author's own pending move, so that it can be changed as their own inserted text is.
// LibreOffice 7 drops a deletion that lies in its own author's move, and would then show the old number and the new.
import type { Element } from "../../../ooxml/element.js";
import { changeNamed, elementsOf } from "../../index/changes/changes.js";
import { changeIdOf } from "../../index/changes/tracked-spans.js";
import { blockRanges, type Passage } from "../../model/passage.js";
import { atomsOf } from "../../wml/atoms.js";
import { isTextElement, splitText, storedTextOf } from "../../wml/characters.js";
import { unmove } from "../../wml/deleted-text.js";
import { pointAfter, pointBefore } from "../../wml/point.js";
import { paragraphsMovedBy } from "../../wml/tracked-elements.js";
import { runOf, type Slot } from "../transaction/draft.js";
import type { FeatureState } from "../transaction/feature-state.js";
import type { Transaction } from "../transaction/transaction.js";
import { climb, isolate } from "./split-elements.js";

type Half = "w:moveFrom" | "w:moveTo";

/** For each move by its id, where each of its paragraphs came from. */
const sourcesByMove: FeatureState<Map<string, Map<Element, Element | undefined>>> = {
  initial: () => new Map(),
  endsAtFlush: true,
};

/** What a passage has of such a move becomes an insertion where it arrives, and a deletion where it was. */
export function takeOutOfMove(tx: Transaction, passage: Passage): void {
  for (const { block, start, end } of blockRanges(passage))
    for (const slot of block.hasTrackedChanges ? tx.draft(block).between(start, end) : []) takeOut(tx, slot);
}

function takeOut(tx: Transaction, slot: Slot): void {
  const { node } = slot;
  const [move, paragraph] = [runOf(node).parent, node.ancestor("w:p") as Element];
  if (move?.name !== "w:moveTo" || !tx.isOwn(move) || !isTextElement(node) || node.text === "") return;
  const source = sourcesOf(tx, move).get(paragraph);
  if (!source || textOf(movedIn(source, "w:moveFrom")) !== textOf(movedIn(paragraph, "w:moveTo"))) return;
  const arrived = movedIn(paragraph, "w:moveTo");
  const start = textOf(arrived.slice(0, arrived.indexOf(node))).length;
  const originals = between(movedIn(source, "w:moveFrom"), start, start + storedTextOf(node).length);
  unmove(wrapperOfOwn(tx, slot));
  for (const original of originals) unmove(wrapperOfOwn(tx, { ...slot, node: original }));
}

function sourcesOf(tx: Transaction, move: Element): Map<Element, Element | undefined> {
  const { document } = tx;
  const id = changeIdOf(document.ledger, move);
  const known = tx.get(sourcesByMove).get(id);
  if (known) return known;
  const change = changeNamed(document, id);
  const elements = change ? [...elementsOf(document, [change]).keys()] : [];
  const [sources, copies] = [paragraphsMovedBy(elements, "w:moveFrom"), paragraphsMovedBy(elements, "w:moveTo")];
  const pairs = new Map(copies.map((copy, at) => [copy, sources[at]]));
  tx.get(sourcesByMove).set(id, pairs);
  return pairs;
}

/** The `w:t` elements of a paragraph that lie in one half of a move. */
const movedIn = (paragraph: Element, half: Half): Element[] =>
  atomsOf(paragraph).flatMap(({ node }) => (isTextElement(node) && node.ancestor(half) ? node : []));

const textOf = (nodes: readonly Element[]): string => nodes.map(storedTextOf).join("");

/** The elements that hold the text between two offsets, cut so that they hold no other. */
function between(nodes: readonly Element[], start: number, end: number): Element[] {
  let offset = 0;
  return nodes.flatMap((node) => {
    const text = storedTextOf(node);
    const [from, to] = [Math.max(0, start - offset), Math.min(text.length, end - offset)];
    offset += text.length;
    if (from >= to) return [];
    if (to < text.length) splitText(node, to);
    return from > 0 ? splitText(node, from) : node;
  });
}

/** Cuts the tracked element around a slot so that it holds nothing else. */
function wrapperOfOwn(tx: Transaction, slot: Slot): Element {
  const [run] = isolate(tx, [slot]) as [Element];
  climb(tx, pointBefore(run));
  climb(tx, pointAfter(run));
  return run.parent as Element;
}
