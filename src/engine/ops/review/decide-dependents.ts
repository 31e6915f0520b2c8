// Decides renumbering and repairs of references together with the changes that called for them.

import { acceptChanges } from "../../edit/resolve/resolve.js";
import { splice } from "../../edit/steps/splice.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { changesOf } from "../../index/changes/changes.js";
import { type Dependents, dependentsOf } from "../../index/dependents/dependents.js";
import { numberAt } from "../../index/dependents/edited-text.js";
import { numberUnder, type ShownNumber } from "../../index/dependents/numbers.js";
import { Block } from "../../model/records.js";
import type { Span } from "../../text/patterns.js";
import { firstFew } from "../../text/phrasing.js";
import { atomsOf } from "../../wml/atoms.js";
import { isTextElement } from "../../wml/characters.js";
import type { Verdict } from "../../wml/tracked-elements.js";

/** What must happen beside a decision. */
export interface Settlement {
  /** The dependent changes that get the same verdict. */
  readonly ids: ReadonlySet<string>;
  /** Rewrites the numbers that other pending changes have a share in. Call it once the decision is flushed. */
  readonly correct: () => void;
}

/** A number, and what it must read after the decision: in the current view, or if accepting, in the original. */
type Corrections = Map<ShownNumber, string>;

const NOTHING: Settlement = { ids: new Set(), correct: () => {} };
const MOST_NAMED = 10;

/** Call it before the decision. `mayDecide` tells which dependent changes the caller may decide too. */
export function settlementOf(
  tx: Transaction,
  chosen: ReadonlySet<string>,
  verdict: Verdict,
  mayDecide: (id: string) => boolean = () => true,
): Settlement {
  if (chosen.size === changesOf(tx.document).length) return NOTHING;
  const dependents = dependentsOf(tx.document);
  warnOfOrphans(tx, dependents, chosen);
  const tied = [...dependents.changes].filter(([, { isTied, cause = "" }]) => isTied && chosen.has(cause));
  const ids = new Set(tied.map(([id]) => id).filter(mayDecide));
  const kept = tied.map(([id]) => id).filter((id) => !ids.has(id));
  if (kept.length > 0)
    tx.warn(`Others' changes that depend on it are still pending: ${firstFew(kept, MOST_NAMED)}. Counter them.`);
  const isTaken = (id: string): boolean => chosen.has(id) || ids.has(id);
  const take = ({ weights }: ShownNumber): void => {
    const own = [...weights.keys()].filter((id) => dependents.changes.get(id)?.isTied === false);
    if (own.every((id) => isTaken(id) || mayDecide(id))) for (const id of own) ids.add(id);
  };
  const settle = verdict === "reject" ? settleRejection : settleAcceptance;
  const movesClauses = [...chosen].some((id) => dependents.lists.edits.has(id));
  const corrections: Corrections = movesClauses ? settle(dependents, chosen, take, isTaken) : new Map();
  for (const id of chosen) ids.delete(id);
  return { ids, correct: () => (verdict === "reject" ? rewriteNumbers : rebaseNumbers)(tx, corrections) };
}

function warnOfOrphans(tx: Transaction, { changes }: Dependents, chosen: ReadonlySet<string>): void {
  const causes = new Set([...chosen].flatMap((id) => changes.get(id)?.cause ?? []).filter((id) => !chosen.has(id)));
  if (causes.size === 0) return;
  tx.warn(
    `What was decided kept numbers or references in step with changes that are still pending: ${firstFew([...causes], MOST_NAMED)}. ` +
      "Call /document/check-references once those are decided.",
  );
}

function settleRejection(
  { lists, numbers }: Dependents,
  chosen: ReadonlySet<string>,
  take: (number: ShownNumber) => void,
  isTaken: (id: string) => boolean,
): Corrections {
  const [before, after] = [lists.countsWithout(() => false), lists.countsWithout((id) => chosen.has(id))];
  const wanted = new Map(numbers.map((number) => [number, numberUnder(lists, number, after)]));
  const moved = new Set(numbers.filter((number) => wanted.get(number) !== numberUnder(lists, number, before)));
  const isCut = ({ weights }: ShownNumber): boolean => [...weights.keys()].some(isTaken);
  for (const number of moved)
    if ([undefined, number.was?.text].includes(wanted.get(number)) || !number.now || isCut(number)) take(number);
  // One change may hold a new clause and the next one's number.
  const isSwept = ({ weights }: ShownNumber): boolean =>
    [...weights.keys()].some((id) => isTaken(id) && (lists.edits.has(id) || !chosen.has(id)));
  const corrections: Corrections = new Map();
  for (const [number, text] of wanted) {
    if (isSwept(number)) take(number);
    if (text !== undefined && (moved.has(number) || isSwept(number))) corrections.set(number, text);
  }
  return corrections;
}

function settleAcceptance(
  { lists, numbers, changes }: Dependents,
  chosen: ReadonlySet<string>,
  take: (number: ShownNumber) => void,
  isTaken: (id: string) => boolean,
): Corrections {
  const [before, after] = [lists.countsWithout(() => true), lists.countsWithout((id) => !chosen.has(id))];
  const corrections: Corrections = new Map();
  for (const number of numbers) {
    const wanted = numberUnder(lists, number, after);
    const ids = [...number.weights.keys()];
    const isGone = !number.now && chosen.has(lists.memberOf(number.was?.clause)?.edit ?? "");
    if (isGone) take(number);
    const isMoved =
      wanted !== numberUnder(lists, number, before) || ids.some((id) => chosen.has(id) && lists.edits.has(id));
    if (wanted === undefined || !isMoved) continue;
    if (!number.now) {
      corrections.set(number, wanted);
      continue;
    }
    if (!ids.every((id) => isTaken(id) || changes.get(id)?.isTied === false)) continue;
    take(number);
    if (wanted !== number.now.text) corrections.set(number, wanted);
  }
  return corrections;
}

/** Makes the numbers read as they would without some changes, which stay pending. `dependents` is from before the edit. */
export function renumberWithout(tx: Transaction, { lists, numbers }: Dependents, ids: ReadonlySet<string>): void {
  const [before, after] = [lists.countsWithout(() => false), lists.countsWithout((id) => ids.has(id))];
  const corrections: Corrections = new Map();
  for (const number of numbers) {
    const text = numberUnder(lists, number, after);
    if (text !== undefined && text !== numberUnder(lists, number, before)) corrections.set(number, text);
  }
  rewriteNumbers(tx, corrections);
}

/** Gives numbers their new values, as tracked changes. */
export function rewriteNumbers(tx: Transaction, corrections: Corrections): void {
  const lost: string[] = [];
  const { changeIds } = tx.tracing(() => {
    for (const [{ kind, point, now, was }, text] of corrections) {
      const found = numberAt(tx.document, point, [text, now?.text ?? text, was?.text ?? text], kind === "number");
      if (!found) lost.push(`block ${point.blockId} (${text})`);
      else if (found.block.text.slice(found.start, found.end) !== text) write(tx, found.block, found, text);
    }
  });
  if (changeIds.size > 0) tx.warn(`Typed numbers were counted again: ${firstFew([...changeIds], MOST_NAMED)}.`);
  warnOfLost(tx, lost);
}

/** Leaves each number reading as it does, as a tracked change from the value that the accepted changes alone give it. */
function rebaseNumbers(tx: Transaction, corrections: Corrections): void {
  const lost: string[] = [];
  const shifts = new Map<Block, number>();
  const struck = [...corrections].filter(([{ now }]) => !now);
  if (struck.length > 0) {
    tx.untracked("decision", () => {
      for (const [number, base] of struck)
        if (!rebaseStruck(tx, number, base)) lost.push(`block ${number.point.blockId} (${base})`);
    });
  }
  const inOrder = [...corrections]
    .filter(([{ now }]) => now)
    .sort(([a], [b]) => (a.span as Span).start - (b.span as Span).start);
  const places = inOrder.flatMap(([{ point, span, now }, base]) => {
    const [block, { start, end }, text] = [tx.document.find(point.blockId), span as Span, now?.text as string];
    if (!(block instanceof Block) || block.text.slice(start, end) !== text) {
      lost.push(`block ${point.blockId} (${text})`);
      return [];
    }
    const shift = shifts.get(block) ?? 0;
    shifts.set(block, shift + base.length - text.length);
    return {
      block,
      span: { start, end },
      text,
      base,
      baseSpan: { start: start + shift, end: start + shift + base.length },
    };
  });
  warnOfLost(tx, lost);
  if (places.length === 0) return;
  const { changeIds } = tx.tracing(() =>
    tx.asOneChange(() => {
      for (const { block, span, base } of places) write(tx, block, span, base);
    }),
  );
  tx.untracked("decision", () => acceptChanges(tx, [...changeIds]));
  for (const { block, baseSpan, text } of places) write(tx, tx.document.find(block.id) as Block, baseSpan, text);
  tx.warn(`Numbers that also depend on other pending changes stay tracked, from their new values (${places.length}).`);
}

/** Gives a clause that is pending deletion the number that it will have if it comes back. Returns whether it could. */
function rebaseStruck({ document }: Transaction, { point, was }: ShownNumber, base: string): boolean {
  const block = document.find(point.blockId);
  const atoms = block instanceof Block ? atomsOf(document.elementOf(block.first)) : [];
  const [old, start] = [was?.text ?? "", point.originalOffset];
  let offset = 0;
  for (const { node, text, deletion } of atoms.filter(({ insertion }) => !insertion)) {
    const isHere = offset <= start && text.startsWith(old, start - offset);
    if (isHere && deletion && isTextElement(node) && node.text === text) {
      node.setText(text.slice(0, start - offset) + base + text.slice(start - offset + old.length));
      return true;
    }
    offset += text.length;
  }
  return false;
}

function write(tx: Transaction, block: Block, { start, end }: Span, text: string): void {
  splice(tx, { blocks: [block], start, end }, [{ text }], { isFieldUpdate: true });
}

function warnOfLost(tx: Transaction, lost: readonly string[]): void {
  if (lost.length > 0)
    tx.warn(`These numbers may now be wrong. Check that each reads as in brackets: ${firstFew(lost, MOST_NAMED)}.`);
}
