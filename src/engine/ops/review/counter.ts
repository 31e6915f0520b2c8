import { ChangeSubject, ChangeType } from "../../../../gen/morph/v1/changes_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import type { Element } from "../../../ooxml/element.js";
import { trackedNodeOf } from "../../edit/resolve/resolve.js";
import { copyAsInserted, copyInline, type NoteSource, noteSourceOf } from "../../edit/steps/copy.js";
import { claimRoomIn } from "../../edit/steps/insert-blocks.js";
import { inLookAt, insertNewText, type TextInLook } from "../../edit/steps/insert-runs.js";
import { type NewText, readNewText } from "../../edit/steps/new-text.js";
import { splitParagraphAt, strikeParagraphMark } from "../../edit/steps/paragraph-marks.js";
import { inQuoteStyle } from "../../edit/steps/quote-style.js";
import { rewrite } from "../../edit/steps/rewrite.js";
import { outsideTrackedElements } from "../../edit/steps/split-elements.js";
import { strikeSlots } from "../../edit/steps/strike.js";
import { strikeRow } from "../../edit/steps/strike-row.js";
import { claimsOf } from "../../edit/transaction/claims.js";
import { type Draft, endOf, type Slot } from "../../edit/transaction/draft.js";
import type { FeatureState } from "../../edit/transaction/feature-state.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { changesOf, elementsOf, findChange, type PendingChange } from "../../index/changes/changes.js";
import { editsInMoved } from "../../index/changes/moved-edits.js";
import { changeIdOf } from "../../index/changes/tracked-spans.js";
import { dependentChangesOf, dependentsOf } from "../../index/dependents/dependents.js";
import type { Passage } from "../../model/passage.js";
import type { Block } from "../../model/records.js";
import { atomsOf, isContent, wholeTextOf } from "../../wml/atoms.js";
import { requireEditable } from "../../wml/controls.js";
import { unstrike, unwrapTracked } from "../../wml/deleted-text.js";
import { liesInNote } from "../../wml/notes.js";
import { type Point, pointAfter } from "../../wml/point.js";
import { endInSeparator, runsOn } from "../../wml/separators.js";
import { type Effect, effectOf } from "../../wml/tracked-elements.js";
import { blockBeside, equationAround, isDeletion, isInsertion, paragraphMarkOf } from "../../wml/vocabulary.js";
import { renumberWithout } from "./decide-dependents.js";
import { isOwnChange } from "./withdraw.js";

/** The subjects whose insertion or deletion Word can record the opposite of. */
const OPPOSABLE = new Set([ChangeSubject.TEXT, ChangeSubject.PARAGRAPH, ChangeSubject.NUMBERING, ChangeSubject.ROW]);

/** Opposes another author's change with one of ours, and leaves theirs pending. */
export function counterChange(tx: Transaction, request: { changeId: string; newText?: string | undefined }): void {
  const change = findChange(tx.document, request.changeId);
  // Read now, before the XML changes.
  const followers = request.newText ? undefined : followersOf(tx, change);
  oppose(tx, change, request.newText, followers);
}

/** What depends on a change, and goes back with it. */
interface Followers {
  readonly tied: readonly PendingChange[];
  readonly renumber: () => void;
}

/** The changes that are countered before the next flush. They count together, as several may have a share in one number. */
const countered: FeatureState<Set<string>> = { initial: () => new Set(), endsAtFlush: true };

function followersOf(tx: Transaction, change: PendingChange): Followers | undefined {
  const known = [...dependentChangesOf(tx.document)];
  if (!known.some(([, { cause }]) => cause === change.id)) return undefined;
  const [dependents, ids] = [dependentsOf(tx.document), tx.get(countered).add(change.id)];
  const tied = known.flatMap(([id, { cause, isTied }]) =>
    isTied && cause === change.id ? findChange(tx.document, id) : [],
  );
  return { tied, renumber: () => renumberWithout(tx, dependents, ids) };
}

function oppose(tx: Transaction, change: PendingChange, newText: string | undefined, followers?: Followers): void {
  const elements = [...elementsOf(tx.document, [change]).keys()];
  if (isOwnChange(tx, change, elements)) {
    throw new MorphError("PRECONDITION_FAILED", `${change.id} is your own change.`, {
      nextAction: "Call /document/withdraw to take it back, or /document/replace to reword it.",
    });
  }
  if (change.type === ChangeType.FORMAT || !OPPOSABLE.has(change.subject)) {
    throw new MorphError(
      "CAPABILITY_UNAVAILABLE",
      `Word cannot record a change that opposes ${change.id}, which is to formatting or columns.`,
      {
        nextAction:
          "Object to it in a comment with /document/comments. To strike a column, call /document/table/column.",
      },
    );
  }
  if (elements.some(equationAround)) {
    throw new MorphError("CAPABILITY_UNAVAILABLE", `${change.id} lies inside an equation, which is one unit.`, {
      nextAction: "Replace or delete the whole equation, or object to the change with /document/comments.",
    });
  }
  const isOthers = (record: Element): boolean =>
    /^w:(del|cellDel)$/.test(record.name) && changeIdOf(tx.document.ledger, record) !== change.id;
  const liesInStruck = ({ parent }: Element): boolean =>
    parent !== undefined &&
    ((/^w:t[rc]$/.test(parent.name) && parent.child(`${parent.name}Pr`)?.children.some(isOthers)) ||
      liesInStruck(parent));
  if (change.subject !== ChangeSubject.ROW && elements.some(liesInStruck)) {
    throw new MorphError(
      "WOULD_DAMAGE_TRACKED_CHANGE",
      `${change.id} lies in a row or column that is pending deletion.`,
      {
        nextAction: "Counter that deletion first. /document/track-changes lists it.",
      },
    );
  }
  claimsOf(tx).all(change);
  for (const block of change.blocks) claimsOf(tx).text({ blocks: [block], start: 0, end: 0 });
  for (const flow of new Set([...change.blocks].flatMap((block) => (block.isStruck ? block.flow : []))))
    claimRoomIn(tx, flow);
  const counter = new Counter(tx, change, [...elements, ...elementsOf(tx.document, struckWith(tx, change)).keys()]);
  const edits = (newText === undefined ? editsInMoved(tx.document, [change]) : []).map(
    (each) => new Counter(tx, each, [...elementsOf(tx.document, [each]).keys()]),
  );
  tx.asOneChange(() => {
    if (newText === undefined) counter.undo();
    else counter.reword(newText);
    for (const each of edits) each.strikeAdded();
    for (const each of followers?.tied ?? []) {
      const own = [...elementsOf(tx.document, [each]).keys()];
      if (!isOwnChange(tx, each, own)) new Counter(tx, each, own).undo();
    }
    if (followers) tx.continueLater(followers.renumber);
  }, counter.earlierCounter);
}

/** What a mover struck in the paragraphs that left, such as their old numbers. */
function struckWith({ document }: Transaction, move: PendingChange): PendingChange[] {
  if (move.type !== ChangeType.MOVE) return [];
  const hasLeft = (block: Block): boolean => move.blocks.has(block) && block.text === "";
  return changesOf(document).filter(
    ({ type, author, blocks }) =>
      type === ChangeType.DELETE && author === move.author && blocks.size > 0 && [...blocks].every(hasLeft),
  );
}

/** New text as it should look in place of deleted text. */
function inLookOfDeleted(tx: Transaction, draft: Draft, deletions: readonly Element[], text: NewText): TextInLook {
  const atoms = draft.paragraphs.flatMap(atomsOf);
  const earlier = new Set(
    atoms
      .slice(
        0,
        Math.max(
          0,
          atoms.findIndex(({ deletion }) => deletion === deletions[0]),
        ),
      )
      .map(({ node }) => node),
  );
  const previous = draft.slots.findLast(({ node }) => earlier.has(node));
  const start = previous ? endOf(previous) : 0;
  const struck = deletions.flatMap(atomsOf).map(({ kind, node, text }) => ({ kind, node, text, start }));
  const quoted = inQuoteStyle(tx.document, text, draft.block.text, start);
  return inLookAt(tx, { draft, start, end: start, bias: "before" }, struck, quoted);
}

class Counter {
  /** A deletion of ours inside the change's insertions. A further counter joins that deletion's change. */
  readonly earlierCounter: Element | undefined;
  /** The change's tracked elements, except those in a note that is tracked together with its reference. */
  readonly #elements: readonly Element[];
  /** The change's remaining inserted text, with the words that we have already put in place of some of it. */
  readonly #added: { block: Block; slots: Slot[] }[];

  constructor(
    private readonly tx: Transaction,
    private readonly change: PendingChange,
    elements: readonly Element[],
  ) {
    const isHeld = (each: Element): boolean => Boolean(each.ancestor("w:txbxContent")) || liesInNote(each);
    this.#elements = elements.every(isHeld) ? elements : elements.filter((each) => !isHeld(each));
    const theirs = new Set(this.#elements.filter(isInsertion));
    const idOf = (tracked: Element): string => changeIdOf(tx.document.ledger, tracked);
    const struck = [...theirs].flatMap((each) => each.childrenNamed("w:del")).filter((each) => tx.isOwn(each));
    this.earlierCounter = struck[0];
    const counterIds = new Set(struck.map(idOf));
    const isAdded = ({ node }: Slot): boolean => {
      const insertion = node.ancestor("w:ins") ?? node.ancestor("w:moveTo");
      return (
        node.name !== "w:commentReference" && !!insertion && (theirs.has(insertion) || counterIds.has(idOf(insertion)))
      );
    };
    this.#added = [...change.blocks]
      .filter((block) => !block.isStruck)
      .map((block) => ({ block, slots: tx.draft(block).slots.filter(isAdded) }))
      .filter(({ slots }) => slots.length > 0);
  }

  /** Strikes what the change inserted, and inserts what it deleted. */
  undo(): void {
    const { tx } = this;
    for (const { slots } of this.#added) strikeSlots(tx, slots);
    for (const node of this.#trackedNodes("insert")) {
      if (node.name === "w:p" && blockBeside(node, "next")) strikeParagraphMark(tx, node);
      if (node.name === "w:tr") strikeRow(tx, node);
    }
    const deleted = this.#trackedNodes("delete");
    const rows = new Set(deleted.filter(({ name }) => name === "w:tr"));
    const liesInRows = ({ parent }: Element): boolean =>
      parent !== undefined && (rows.has(parent) || liesInRows(parent));
    const outside = deleted.filter((node) => !liesInRows(node));
    this.#restoreRows(outside.filter((node) => rows.has(node)));
    for (const node of outside) if (isDeletion(node)) this.#restoreRuns(node);
    this.#declare(new Set(this.#added.flatMap(({ slots }) => slots)));
    for (const node of outside) if (node.name === "w:p") this.#restoreParagraphMark(node);
  }

  /** For a change to moved text, which goes with that text. */
  strikeAdded(): void {
    for (const { slots } of this.#added) strikeSlots(this.tx, slots);
    for (const { block, slots } of this.#added)
      for (const slot of slots) this.tx.draft(block).expect(slot.start, endOf(slot), "");
  }

  /** Proposes other words for those that it leaves or, if it leaves none, for those that it deleted. */
  reword(newText: string): void {
    const { tx } = this;
    const text = readNewText(newText);
    const passage = this.#proposed();
    const deleted = this.#trackedNodes("delete");
    const wrapper = deleted.find((node) => isDeletion(node) && wholeTextOf(node) !== "");
    if (passage) rewrite(tx, passage, text);
    else if (!wrapper || deleted.some(({ name }) => name === "w:tr")) {
      throw new MorphError("VALIDATION", `${this.change.id} has no wording of its own to replace.`, {
        detail: { field: "newText" },
        nextAction: "Counter it without newText, and then edit the text with /document/replace.",
      });
    } else if (newText !== "") {
      const paragraph = wrapper.ancestor("w:p") as Element;
      const block = tx.document.blockAt(paragraph) as Block;
      const here = deleted.filter((node) => isDeletion(node) && node.ancestor("w:p") === paragraph);
      const lead = blockBeside(paragraph, "previous");
      if (lead && deleted.includes(lead)) this.#restoreParagraphMark(lead);
      const draft = tx.draft(block);
      const look = inLookOfDeleted(tx, draft, here, text);
      insertNewText(tx, draft, this.#pointAfter(here.at(-1) as Element), look.text, look.runProperties);
      const closing = draft.paragraphs.find((each) =>
        paragraphMarkOf(each)?.children.some((m) => this.#elements.includes(m)),
      );
      if (closing && this.change.before.endsWith("\n")) this.#restoreParagraphMark(closing);
      this.#declare(new Set());
    }
  }

  /** The current text that the change lists as its `after`: all from its first difference to its last. */
  #proposed(): Passage | undefined {
    const { tx, change } = this;
    const blocks = this.#added.length > 0 ? this.#added.map(({ block }) => block) : [...change.blocks];
    const [first, last] = [blocks[0], blocks.at(-1)];
    if (!first || !last || first.isStruck || (this.#added.length === 0 && first !== last)) return undefined;
    const deletions = new Set(this.#elements.filter(({ name }) => name === "w:del"));
    const edgesIn = (block: Block): number[] => {
      const slots = this.#added.find((each) => each.block === block)?.slots ?? [];
      const edges = slots.flatMap((slot) => [slot.start, endOf(slot)]);
      let offset = 0;
      for (const { text, deletion } of tx.draft(block).paragraphs.flatMap(atomsOf)) {
        if (deletion && deletions.has(deletion)) edges.push(offset);
        if (!deletion) offset += text.length;
      }
      return edges.sort((a, b) => a - b);
    };
    const [start = 0, end = 0] = [edgesIn(first)[0], edgesIn(last).at(-1)];
    if (this.#added.length === 0 && start === end) return undefined;
    const [lead, tail] = change.bracketEnds;
    const between = tx.document.blocks.slice(first.index, last.index + 1);
    return { blocks: between, start: start - lead.length, end: end + tail.length };
  }

  /** Tells each draft what was struck and inserted, so that other steps of a plan can be checked against it. */
  #declare(struck: ReadonlySet<Slot>): void {
    for (const block of this.change.blocks) {
      const draft = this.tx.draft(block);
      const slots = new Map(draft.slots.map((slot) => [slot.node, slot]));
      let offset = 0;
      for (const { node, text, insertion } of draft.paragraphs.flatMap(atomsOf)) {
        const slot = slots.get(node);
        if (slot) offset = endOf(slot);
        if (slot && struck.has(slot)) draft.expect(slot.start, offset, "");
        else if (!slot && this.tx.isCurrent(insertion)) draft.expect(offset, offset, text);
      }
      this.tx.touch(block);
    }
  }

  #trackedNodes(effect: Effect): Element[] {
    return this.#elements.flatMap((tracked) => (effectOf(tracked) === effect && trackedNodeOf(tracked)) || []);
  }

  #isTheirs = (tracked: Element): boolean => changeIdOf(this.tx.document.ledger, tracked) === this.change.id;

  /** After a deletion and the insertion that replaced it, and inside neither. */
  #pointAfter(deletion: Element): Point {
    let point = outsideTrackedElements(this.tx, pointAfter(deletion));
    while (point.before && isInsertion(point.before) && this.#isTheirs(point.before)) point = pointAfter(point.before);
    return point;
  }

  #restoreRuns(deletion: Element): void {
    const point = this.#pointAfter(deletion);
    const { before: next } = point;
    const isBack = next && isInsertion(next) && this.#added.length === 0 && wholeTextOf(next) === wholeTextOf(deletion);
    if (isBack && !this.tx.isMade(next)) return;
    const copy = deletion.clone();
    unstrike(copy);
    const runs = this.#withoutTheirDeletions(copy).children.filter((run) => atomsOf(run).some(isContent));
    for (const insertion of copyInline(this.tx, runs, this.#noteOf)) {
      point.parent.insert(insertion, next);
      requireEditable(insertion);
    }
  }

  #restoreParagraphMark(paragraph: Element): void {
    const before = paragraphMarkOf(blockBeside(paragraph, "previous") ?? paragraph)?.child("w:ins");
    const isBack = before && this.tx.isOwn(before) && !this.tx.isMade(before) && paragraph.children.length === 1;
    const block = this.tx.document.blockAt(paragraph);
    if (isBack || !blockBeside(paragraph, "next")) return;
    const wasSeparator = runsOn(paragraph);
    splitParagraphAt(this.tx, { parent: paragraph, before: undefined }, block && this.tx.draft(block));
    if (wasSeparator) endInSeparator(paragraph);
  }

  #restoreRows(rows: readonly Element[]): void {
    const { tx } = this;
    const struck = new Set(rows);
    let anchor: Element | undefined;
    for (const row of rows.toReversed()) {
      if (!anchor || !row.next || !struck.has(row.next)) anchor = row;
      const isBack =
        anchor.next?.child("w:trPr")?.child("w:ins") &&
        anchor === row &&
        wholeTextOf(anchor.next) === wholeTextOf(rows[0] as Element);
      if (isBack) return;
      anchor.addAfter(
        copyAsInserted(tx, [this.#withoutTheirDeletions(row.clone())], "w:ins", this.#noteOf)[0] as Element,
      );
    }
  }

  /** A restored reference cites a copy of its note, as the note itself is still pending deletion. */
  #noteOf: NoteSource = (reference) => {
    const note = noteSourceOf(this.tx)(reference);
    return note && this.#withoutTheirDeletions(note);
  };

  /** Undoes their deletions within a copy. */
  #withoutTheirDeletions(copy: Element): Element {
    for (const deletion of copy.descendants(isDeletion).filter(this.#isTheirs)) unwrapTracked(deletion);
    return copy;
  }
}
