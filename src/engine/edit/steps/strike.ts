import type { Element } from "../../../ooxml/element.js";
import { blocksOfNote } from "../../model/notes.js";
import { blockRanges, type Passage } from "../../model/passage.js";
import { atomsOf } from "../../wml/atoms.js";
import { requireEditable } from "../../wml/controls.js";
import { renameAsDeleted, unmove } from "../../wml/deleted-text.js";
import { removeRun } from "../../wml/discards.js";
import { fieldsIn } from "../../wml/field-scanner.js";
import { equationAround, isEquation } from "../../wml/vocabulary.js";
import { claimsOf } from "../transaction/claims.js";
import { runOf, type Slot } from "../transaction/draft.js";
import type { FeatureState } from "../transaction/feature-state.js";
import type { Transaction } from "../transaction/transaction.js";
import { watchControl } from "./control-state.js";
import { type Enclosure, enclosuresOf } from "./enclosures.js";
import { strikeParagraphMark } from "./paragraph-marks.js";
import { expandSimpleField } from "./runs.js";
import { isolate } from "./split-elements.js";
import { strikeRow } from "./strike-row.js";

/**
 * What is struck with text. `text` takes the fields that it covers, `notes` also its note references, and `all`
 * everything.
 */
export type StrikeExtent = "text" | "notes" | "all";

/** The author's own pending insertion that an element lies directly in. */
export function ownInsertion(tx: Transaction, node: Element): Element | undefined {
  const { parent } = runOf(node);
  return parent?.name === "w:ins" && tx.isOwn(parent) ? parent : undefined;
}

/** The author's own runs that the next flush removes. */
const runsToRemove: FeatureState<Set<Element>> = { initial: () => new Set(), endsAtFlush: true };

/** Whether nothing is left of a paragraph or table in the current view, counting the edits since the last flush. */
export function isEmptied(tx: Transaction, block: Element): boolean {
  return atomsOf(block).every(
    ({ deletion, kind, run }) => deletion || kind === "anchor" || tx.get(runsToRemove).has(run),
  );
}

/** The slots that striking a passage takes. A field goes whole or not at all, and `kept` ones do not go. */
export function slotsToStrike(
  tx: Transaction,
  passage: Passage,
  extent: StrikeExtent,
  kept: readonly Enclosure[] = [],
): Slot[] {
  const slots = blockRanges(passage).flatMap(({ block, start, end }) => tx.draft(block).between(start, end));
  const [first, last] = [slots.findIndex(({ text }) => text), slots.findLastIndex(({ text }) => text)];
  const isInside = (index: number): boolean => extent === "all" || (index > first && index < last);
  const taken = slots.map(({ kind }, index) =>
    kind === "note"
      ? extent === "all" || (extent === "notes" && index > first)
      : kind === "text" || (kind === "object" && extent === "all"),
  );
  for (const { from, to } of fieldsIn(slots)) {
    const hasResult = slots.slice(from, to).some(({ text }) => text);
    if (kept.some(({ first }) => first === slots[from]?.node) || !(hasResult || (extent !== "text" && isInside(from))))
      continue;
    for (let i = from; i <= to; i++) taken[i] ||= slots[i]?.kind !== "anchor";
  }
  return slots.filter((_, index) => taken[index]);
}

/** Strikes the slots' runs, or removes those that are the author's own pending text. */
export function strikeSlots(tx: Transaction, slots: readonly Slot[], name: "w:del" | "w:moveFrom" = "w:del"): void {
  for (const { node } of slots) {
    requireEditable(node);
    watchControl(tx, node);
  }
  // What an equation holds goes with it.
  const equations = new Set(slots.map(({ node }) => node).filter(isEquation));
  const outer = slots.filter(({ node }) => isEquation(node) || !equations.has(equationAround(node) ?? node));
  const [simple, others] = [outer.filter(isSimpleField), withRubyWhole(outer.filter((slot) => !isSimpleField(slot)))];
  for (const run of [...readingsOver(others), ...isolate(tx, others), ...simple.flatMap(asComplexField)])
    strikeRun(tx, run, name);
  for (const { kind, node } of slots) if (kind === "note") strikeNote(tx, node, name);
}

/** Strikes the slots' runs, even the author's own, which another of their changes made and still needs. */
export function strikeKeepingOwn(tx: Transaction, slots: readonly Slot[]): void {
  for (const run of isolate(tx, slots)) markStruck(tx, run, "w:del");
}

const isSimpleField = ({ node }: Slot): boolean => node.name === "w:fldSimple";

/** Turns a simple field that has no runs into runs, which can be tracked. Its slot stays at its end. */
function asComplexField(slot: Slot): Element[] {
  const runs = expandSimpleField(slot.node);
  slot.node = runs.at(-1)?.last as Element;
  return runs;
}

/** The slots, with one for the ruby itself in place of those of each ruby whose text is all among them. */
function withRubyWhole(slots: readonly Slot[]): readonly Slot[] {
  const rubies = new Set(slots.flatMap(({ node }) => node.ancestor("w:ruby") ?? []));
  if (rubies.size === 0) return slots;
  const nodes = new Set(slots.map(({ node }) => node));
  const isWhole = (ruby: Element): boolean => atomsOf(ruby).every(({ node, deletion }) => nodes.has(node) && !deletion);
  const whole = new Set([...rubies].filter(isWhole));
  return slots.flatMap((slot) => {
    const ruby = slot.node.ancestor("w:ruby");
    if (!ruby || !whole.has(ruby)) return slot;
    return rubies.delete(ruby) ? { ...slot, node: ruby } : [];
  });
}

/** The runs of the ruby readings above these slots, which would be wrong above any other text. */
function readingsOver(slots: readonly Slot[]): Set<Element> {
  const readings = slots.flatMap(({ node }) => node.ancestor("w:ruby")?.child("w:rt") ?? []);
  return new Set(readings.flatMap(atomsOf).flatMap(({ run, deletion }) => (deletion ? [] : run)));
}

/** A simple field has no tracked form, so one that is covered whole becomes the complex field that it stands for. */
export function strikeSimpleFields(
  tx: Transaction,
  passage: Passage,
  kept: readonly Enclosure[] = [],
  name: "w:del" | "w:moveFrom" = "w:del",
): void {
  for (const { block, start, end } of blockRanges(passage)) {
    for (const field of block.paragraphs.some(({ hasReferences }) => hasReferences)
      ? enclosuresOf(tx.draft(block))
      : []) {
      const { first: simple } = field;
      if (
        simple.name !== "w:fldSimple" ||
        field.start < start ||
        field.end > end ||
        kept.includes(field) ||
        !simple.parent
      )
        continue;
      const runs = expandSimpleField(simple);
      for (const run of runs) strikeRun(tx, run, name);
      [field.first, field.last] = [runs[0]?.last as Element, runs.at(-1)?.last as Element];
    }
  }
}

function strikeRun(tx: Transaction, run: Element, name: "w:del" | "w:moveFrom"): void {
  const formatting = run.child("w:rPr")?.child("w:rPrChange");
  // What moves must still be there if the move is rejected, and what another has formatted until that is decided.
  if (name === "w:del" && ownInsertion(tx, run) && (!formatting || tx.isOwn(formatting))) {
    tx.get(runsToRemove).add(run);
    tx.removeLater(() => removeRun(run));
  } else markStruck(tx, run, name);
}

function markStruck(tx: Transaction, run: Element, name: "w:del" | "w:moveFrom"): void {
  if (name === "w:del") renameAsDeleted(run);
  const { previous } = run;
  const wrapper = previous?.name === name && tx.isCurrent(previous) ? previous : tx.trackedElement(name);
  if (wrapper !== previous) run.addBefore(wrapper);
  wrapper.insert(run);
}

/** A note's text is tracked together with its reference. */
function strikeNote(tx: Transaction, reference: Element, striking: "w:del" | "w:moveFrom"): void {
  const blocks = blocksOfNote(tx.document, reference);
  for (const block of blocks) claimsOf(tx).all(block);
  const note = blocks[0]?.first.unit;
  if (ownInsertion(tx, reference) && note?.descendants("w:ins").every((insertion) => tx.isOwn(insertion))) {
    tx.removeLater(() => note.remove());
    return;
  }
  for (const row of note?.descendants("w:tr") ?? []) strikeRow(tx, row, striking);
  for (const block of blocks) {
    const draft = tx.draft(block);
    strikeSlots(
      tx,
      draft.slots.filter(({ node }) => node.name !== "w:commentReference"),
      striking,
    );
    strikeSimpleFields(tx, { blocks: [block], start: 0, end: block.text.length }, [], striking);
    for (const separator of draft.separators) strikeParagraphMark(tx, separator, striking);
    if (block !== blocks.at(-1)) strikeParagraphMark(tx, draft.last, striking);
    tx.touch(block);
  }
  // A move is valid only inside its ranges, and they lie in the story that cites the note.
  for (const moved of note?.descendants("w:moveFrom") ?? []) if (tx.isCurrent(moved)) unmove(moved);
}
