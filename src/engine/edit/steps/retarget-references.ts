import { type Element, element } from "../../../ooxml/element.js";
import { changeNamed, elementsOf } from "../../index/changes/changes.js";
import { outlineOf } from "../../index/outline/outline.js";
import type { Block } from "../../model/records.js";
import { twinNameOf } from "../../text/twin-bookmarks.js";
import { atomsOf, isContent } from "../../wml/atoms.js";
import { type BookmarkUse, bookmarkUsesIn } from "../../wml/bookmark-uses.js";
import { lockOn } from "../../wml/controls.js";
import { type MovedBookmark, movedBookmarks } from "../../wml/moved-bookmarks.js";
import { pointAfter } from "../../wml/point.js";
import { paragraphsMovedBy } from "../../wml/tracked-elements.js";
import { bookmarkNameOf, isInsertion } from "../../wml/vocabulary.js";
import { runOf } from "../transaction/draft.js";
import type { FeatureState } from "../transaction/feature-state.js";
import type { Transaction } from "../transaction/transaction.js";
import { copyInline } from "./copy.js";
import { type Enclosure, enclosuresOf } from "./enclosures.js";
import { isolate, outsideTrackedElements } from "./split-elements.js";
import { strikeKeepingOwn, strikeSimpleFields } from "./strike.js";

/** A bookmark in moved text. Its twin is made once something cites it. */
interface Target {
  readonly bookmark: MovedBookmark;
  readonly move: string;
  /** A tracked element of the move. */
  readonly tracked: Element;
  twin?: string;
}

/** The names of the moves made since the last flush, by the ids of their changes. */
const newMoves: FeatureState<Map<string, string>> = {
  initial: (tx) => {
    const moves = new Map<string, string>();
    tx.followUp(() => retarget(tx, moves));
    return moves;
  },
  endsAtFlush: true,
};

/** Makes the references to a new move's text follow it, after the next flush. */
export function retargetAfterMove(tx: Transaction, changeId: string, move: string): void {
  tx.get(newMoves).set(changeId, move);
}

function retarget(tx: Transaction, moves: ReadonlyMap<string, string>): void {
  const { document } = tx;
  const targets = targetsOf(tx, moves);
  if (targets.size === 0) return;
  const targetOf = ({ name }: BookmarkUse): Target | undefined => targets.get(name.toLowerCase());
  const aim = (use: BookmarkUse): void => {
    const target = targetOf(use);
    if (target) use.rename(twinOf(tx, target));
  };
  // A contents entry must move too, which is for fix-references or Word's own update to do.
  const { contents } = outlineOf(document);
  for (const block of document.blocks) {
    if (contents.has(block.index) || !block.paragraphs.some(({ hasReferences, hasLinks }) => hasReferences || hasLinks))
      continue;
    const uses = bookmarkUsesIn(block.paragraphs.map((paragraph) => document.elementOf(paragraph))).filter(targetOf);
    const replaced = new Set<Enclosure>();
    for (const use of uses) {
      const outer = outermostAround(tx, block, use.holder);
      if (!outer || replaced.has(outer)) continue;
      if (isOwnInsertion(tx, use.holder)) aim(use);
      else if (replace(tx, block, outer, (targetOf(use) as Target).tracked, aim)) replaced.add(outer);
    }
  }
}

/** By name in lower case, as Word matches them. */
function targetsOf({ document }: Transaction, moves: ReadonlyMap<string, string>): Map<string, Target> {
  const targets = new Map<string, Target>();
  for (const [id, move] of moves) {
    const change = changeNamed(document, id);
    const elements = change ? [...elementsOf(document, [change]).keys()] : [];
    const [sources, copies] = [paragraphsMovedBy(elements, "w:moveFrom"), paragraphsMovedBy(elements, "w:moveTo")];
    for (const bookmark of movedBookmarks(sources, copies))
      targets.set(bookmarkNameOf(bookmark.start), { bookmark, move, tracked: elements[0] as Element });
  }
  return targets;
}

function twinOf({ document: { ledger } }: Transaction, target: Target): string {
  if (target.twin) return target.twin;
  const id = String(ledger.newAnnotationId());
  target.twin = twinNameOf(target.bookmark.start.attribute("w:name") ?? "", target.move, `_Ref${id}`);
  target.bookmark.place(
    element("w:bookmarkStart", { "w:id": id, "w:name": target.twin }),
    element("w:bookmarkEnd", { "w:id": id }),
  );
  return target.twin;
}

/** The widest field or link of a block's current text that is, or holds, this one. */
function outermostAround(tx: Transaction, block: Block, holder: Element): Enclosure | undefined {
  const fields = enclosuresOf(tx.draft(block)).filter(({ field, kind }) => field || kind === "link");
  const own = fields.find(({ first }) => first === holder);
  return (
    own && (fields.findLast(({ start, end }) => start <= own.start && own.end <= end && own.start < own.end) ?? own)
  );
}

/** Such a field goes if the author's changes are rejected, so it can simply cite the twin. */
function isOwnInsertion(tx: Transaction, holder: Element): boolean {
  const wrappers =
    holder.name === "w:fldChar" ? [runOf(holder).parent] : atomsOf(holder).map(({ insertion }) => insertion);
  return wrappers.every((each) => each && isInsertion(each) && tx.isOwn(each));
}

/** Strikes a field or a link, and inserts a copy whose uses are given to `aim`. Returns whether it could. */
function replace(
  tx: Transaction,
  block: Block,
  { first, last, start, end }: Enclosure,
  joining: Element,
  aim: (use: BookmarkUse) => void,
): boolean {
  const draft = tx.draft(block);
  const indexOf = (node: Element): number => draft.slots.findIndex((slot) => slot.node === node);
  const isComplex = first.name === "w:fldChar";
  const slots = (
    isComplex
      ? draft.slots.slice(indexOf(first), indexOf(last) + 1)
      : draft.slots.filter(({ node }) => first.contains(node))
  ).filter(isContent);
  const lock = slots.map(({ node }) => lockOn(node)).find(Boolean);
  if (lock) {
    tx.warn(`A reference in block ${block.id} follows the move only if Morph accepts it. ${lock}`);
    return false;
  }
  tx.asOneChange(() => {
    const originals = isComplex ? isolate(tx, slots) : [first];
    const copies = copyInline(
      tx,
      originals.map((each) => each.clone()),
    );
    for (const use of bookmarkUsesIn(copies)) aim(use);
    const { parent, before } = outsideTrackedElements(tx, pointAfter(originals.at(-1) as Element));
    for (const copy of copies) parent.insert(copy, before);
    strikeSimpleFields(tx, { blocks: [block], start, end });
    strikeKeepingOwn(tx, slots);
    draft.expect(start, end, block.text.slice(start, end));
  }, joining);
  return true;
}
