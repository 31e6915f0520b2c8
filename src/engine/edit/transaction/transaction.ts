import { MorphError } from "../../../errors/morph-error.js";
import { type Attributes, type Element, element } from "../../../ooxml/element.js";
import type { PartChanges } from "../../../ooxml/part.js";
import type { CallContext } from "../../model/call-context.js";
import { ChangeSet } from "../../model/change-set.js";
import type { Document } from "../../model/document.js";
import { changeId } from "../../model/ledger.js";
import type { Owner } from "../../model/owners.js";
import { isCallers, isReviewers, makerOf, ownerOf } from "../../model/ownership.js";
import type { Block } from "../../model/records.js";
import { requireWritable } from "../../text/writable.js";
import { PARAGRAPH_ID, TRACKED_ELEMENTS } from "../../wml/vocabulary.js";
import { Draft } from "./draft.js";
import type { FeatureState } from "./feature-state.js";
import { requireOthersWork } from "./others-work.js";
import { isOnlyTracked } from "./self-check.js";
import { mirrorTextBoxes } from "./text-boxes.js";
import type { UntrackedReason } from "./untracked.js";

/** The blocks and tracked changes that part of a write made or edited. */
export interface Traces {
  readonly touched: ReadonlySet<string>;
  readonly changeIds: ReadonlySet<string>;
}

/**
 * One write. Steps change the live XML through it, and `flush` checks their edits and makes them visible to later
 * steps. Nothing is stored unless the whole call succeeds.
 */
export class Transaction {
  /** What its flushes have changed so far. */
  readonly changes = new ChangeSet();
  readonly warnings = new Set<string>();
  readonly newBlockIds: string[] = [];
  /** The relationship ids of the empty headers and footers made since the last flush, which have no tracked form. */
  readonly blankHeaderIds: string[] = [];
  #traces = { touched: new Set<string>(), changeIds: new Set<string>() };
  readonly #states = new Map<FeatureState<unknown>, unknown>();
  readonly #firstFlush: number;
  readonly #firstNewId: number;
  readonly #date: string;
  #owner: Owner;
  #hasStoredState = false;
  #hasRunUntracked = false;
  #hasTracked = false;
  #isChecking = true;
  /** The id of the tracked change that new tracked elements join. */
  #change: number | undefined;
  #isChangeHeld = false;
  #isFollowingUp = false;
  #signature: Attributes | undefined;
  readonly #drafts = new Map<Block, Draft>();
  readonly #made = new Set<Element>();
  readonly #deletedComments = new Set<string | undefined>();
  #contentRemovals: (() => void)[] = [];
  #markRemovals: (() => void)[] = [];
  readonly #expectations: { readonly fault: string; readonly holds: () => boolean }[] = [];
  readonly #followUps: (() => void)[] = [];

  /** `untrackedReason` is what `untrackedReasonOf` gives for the request. */
  constructor(
    readonly document: Document,
    readonly call: CallContext,
    readonly untrackedReason: UntrackedReason | undefined,
  ) {
    requireWritable(call.author.name);
    for (const part of document.pkg.openParts) part.splitIntoSegments();
    this.#firstFlush = document.pkg.flushCount;
    this.#firstNewId = document.ledger.nextId;
    this.#date = `${call.now.toISOString().slice(0, 19)}Z`;
    this.#owner = makerOf(call);
  }

  /** Whether there is anything to store. */
  get hasChanges(): boolean {
    return this.#hasStoredState || this.document.pkg.flushCount > this.#firstFlush;
  }

  /** Whether any of its work was untracked. */
  get isUntracked(): boolean {
    return this.#hasRunUntracked;
  }

  /** Whether what it writes comes from a file. */
  get isForNobody(): boolean {
    return this.#owner === "nobody";
  }

  /** Whether it made any tracked element. */
  get hasTracked(): boolean {
    return this.#hasTracked;
  }

  /** The ids of the tracked changes that it made or amended. */
  get changeIds(): Set<string> {
    return this.#traces.changeIds;
  }

  /** The ids of the blocks that it made or edited. */
  get touched(): ReadonlySet<string> {
    return this.#traces.touched;
  }

  get<T>(state: FeatureState<T>): T {
    if (!this.#states.has(state)) this.#states.set(state, state.initial(this));
    return this.#states.get(state) as T;
  }

  set<T>(state: FeatureState<T>, value: T): void {
    this.#states.set(state, value);
    if (state.isStored) this.#hasStoredState = true;
  }

  /**
   * Runs and flushes work that has no tracked form. The edits before it and after it are checked as usual. It fails
   * unless the request was one that may write untracked for this reason.
   */
  untracked<T>(reason: UntrackedReason, work: () => T): T {
    if (reason !== this.untrackedReason) throw violation("would not be tracked");
    this.flush();
    this.#hasRunUntracked = true;
    this.#isChecking = false;
    try {
      const result = work();
      this.flush();
      return result;
    } finally {
      this.#isChecking = true;
    }
  }

  /** The author and date of its tracked changes and comments. The date is UTC, to the second. */
  get signature(): Attributes {
    if (this.#signature) return this.#signature;
    const { name, email } = this.call.author;
    return {
      "w:author": email ? `${name} <${email}>` : name,
      "w:date": this.#date,
    };
  }

  /** Gives what the steps make the author and date of another file's tracked element or comment, if there is one. */
  signedAs<T>(model: Element | undefined, steps: () => T): T {
    const outer = this.#signature;
    this.#signature = model && { "w:author": model.attribute("w:author") ?? "", "w:date": model.attribute("w:date") };
    try {
      return steps();
    } finally {
      this.#signature = outer;
    }
  }

  /** Tracked elements made from now on form a new change or, given one of the author's own, join its change. */
  beginChange(joining?: Element): void {
    if (!this.#isChangeHeld) this.#change = joining && this.#changeOf(joining);
  }

  /** Makes everything that the steps do one change, which is accepted or rejected whole. */
  asOneChange<T>(steps: () => T, joining?: Element): T {
    const wasHeld = this.#isChangeHeld;
    this.beginChange(joining);
    this.#isChangeHeld = true;
    try {
      return steps();
    } finally {
      this.#isChangeHeld = wasHeld;
    }
  }

  /** A new `w:ins`, `w:del`, `w:rPrChange` or the like, as part of the current change. */
  trackedElement(name: string, children: readonly Element[] = [], attributes: Attributes = {}): Element {
    const id = this.document.ledger.newTrackedId(this.#change, Number(this.call.nextRevision));
    if (this.#change === undefined) this.document.ledger.owners.record(id, this.#owner);
    this.#change ??= id;
    this.changeIds.add(changeId(this.#change));
    // The schema gives a grid's record an id and nothing else.
    const signature = name === "w:tblGridChange" ? {} : this.signature;
    const made = element(name, { "w:id": String(id), ...signature, ...attributes }, children);
    this.#made.add(made);
    this.#hasTracked = true;
    return made;
  }

  /** Reports that one of the author's own pending changes now does something else. */
  amend(tracked: Element): void {
    this.changeIds.add(changeId(this.#changeOf(tracked)));
  }

  /** Whether a tracked element was made since the last flush. */
  isMade(tracked: Element): boolean {
    return this.#made.has(tracked);
  }

  /** Whether a tracked element was made since the last flush for the current change, so that it may take more runs. */
  isCurrent(tracked: Element | undefined): boolean {
    return tracked !== undefined && this.#made.has(tracked) && this.#changeOf(tracked) === this.#change;
  }

  /** Whether a tracked element or a `w:comment` is the caller's own. A grid's record, which has no author, never is. */
  isOwn(signed: Element): boolean {
    if (signed.attribute("w:author") === undefined) return false;
    if (this.#owner === "nobody") return this.#changeOf(signed) >= this.#firstNewId;
    return isCallers(this.document.ledger, signed, this.call);
  }

  /** What it writes comes from a file, and so is nobody's own. It treats all earlier work as other people's. */
  writeForNobody(): void {
    this.#owner = "nobody";
  }

  /** Lets a reviewer remove these comments, whoever wrote them. */
  allowDeleting(commentIds: readonly string[]): void {
    if (this.call.isReviewer) for (const id of commentIds) this.#deletedComments.add(id);
  }

  newCommentId(): string {
    const { ledger } = this.document;
    const id = ledger.newAnnotationId();
    ledger.owners.record(id, this.#owner);
    return String(id);
  }

  /** Gives each tracked element in a copy an id of its own, in the change of the one that it copies. */
  renumber(copy: Element): Element {
    const { ledger } = this.document;
    for (const tracked of [copy, ...copy.descendants(() => true)].filter(({ name }) => TRACKED_ELEMENTS.has(name))) {
      const id = Number(tracked.attribute("w:id"));
      tracked.set("w:id", String(ledger.newTrackedIdBeside(id)));
    }
    return copy;
  }

  newParagraphId(): string {
    return this.document.newParagraphId();
  }

  /** A new `w:p` with an id, which the receipt reports. */
  newParagraph(children: readonly (Element | undefined)[] = []): Element {
    const id = this.newParagraphId();
    this.newBlockIds.push(id);
    this.touch({ id });
    return element("w:p", { [PARAGRAPH_ID]: id }, children);
  }

  /** Notes a block for the receipt. */
  touch({ id }: { readonly id: string }): void {
    this.#traces.touched.add(id);
  }

  /** Runs part of the work, which sees only `seed` as touched so far, and returns what is touched after it. */
  tracing(work: () => void, seed?: Traces): Traces {
    return this.#within({ touched: new Set(seed?.touched), changeIds: new Set(seed?.changeIds) }, work);
  }

  #within(traces: { touched: Set<string>; changeIds: Set<string> }, work: () => void): Traces {
    const outer = this.#traces;
    this.#traces = traces;
    work();
    for (const id of traces.touched) outer.touched.add(id);
    for (const id of traces.changeIds) outer.changeIds.add(id);
    this.#traces = outer;
    return traces;
  }

  warn(warning: string): void {
    this.warnings.add(warning);
  }

  /** The block as it is being edited. It is the same object until the next flush. */
  draft(block: Block): Draft {
    const draft =
      this.#drafts.get(block) ??
      new Draft(
        block,
        block.paragraphs.map((paragraph) => this.document.elementOf(paragraph)),
      );
    this.#drafts.set(block, draft);
    return draft;
  }

  /** Makes the next flush fail unless a test of the live XML holds. `fault` ends the sentence "Its result …". */
  expect(fault: string, holds: () => boolean): void {
    this.#expectations.push({ fault, holds });
  }

  /**
   * Removes the author's own pending content, but not before the flush, as later edits still count its offsets.
   * Paragraph marks, rows and cells go last, once the text has been checked.
   */
  removeLater(remove: () => void, kind: "content" | "mark" = "content"): void {
    (kind === "mark" ? this.#markRemovals : this.#contentRemovals).push(remove);
  }

  /** Makes further edits once those so far, and those of earlier follow-ups, are flushed. It flushes them too. */
  followUp(edit: () => void): void {
    this.#followUps.push(edit);
  }

  /** A follow-up that is part of the current change, and of the work that is being traced. */
  continueLater(edit: () => void): void {
    const [traces, change] = [this.#traces, this.#change];
    this.followUp(() => {
      [this.#change, this.#isChangeHeld] = [change, true];
      this.#within(traces, edit);
      this.#isChangeHeld = false;
    });
  }

  /** Checks the edits so far and makes them the document that further edits see. Returns whether there were any. */
  flush(): boolean {
    const { document } = this;
    for (const remove of this.#contentRemovals) remove();
    if (![...this.#drafts.values()].every((draft) => draft.isAsExpected())) throw violation("would not read as asked");
    for (const { fault, holds } of this.#expectations.splice(0)) if (!holds()) throw violation(fault);
    for (const remove of this.#markRemovals) remove();
    this.#contentRemovals = [];
    this.#markRemovals = [];
    this.#drafts.clear();
    for (const state of this.#states.keys()) if (state.endsAtFlush) this.#states.delete(state);
    this.#made.clear();
    if (!document.pkg.isDirty) return this.#runFollowUps();
    for (const { part } of document.stories)
      if (part.root.dirty) for (const unit of part.dirtyUnits()) mirrorTextBoxes(this, unit);
    const blankHeaderIds = new Set(this.blankHeaderIds.splice(0));
    const requireTracked = (units: PartChanges): void => {
      if (!isOnlyTracked(units, (tracked) => this.isOwn(tracked), blankHeaderIds))
        throw violation("could not be rejected cleanly");
      this.#requireOthersWork(units);
    };
    this.changes.extend(document.flush(this.#isChecking ? requireTracked : undefined));
    this.#runFollowUps();
    return true;
  }

  #runFollowUps(): boolean {
    if (this.#isFollowingUp) return false;
    this.#isFollowingUp = true;
    let hasEdits = false;
    for (let edit = this.#followUps.shift(); edit; edit = this.#followUps.shift()) {
      edit();
      hasEdits = this.flush() || hasEdits;
    }
    this.#isFollowingUp = false;
    return hasEdits;
  }

  #requireOthersWork({ before, after }: PartChanges): void {
    const {
      call,
      document: { ledger },
    } = this;
    const mustStay = (work: Element): boolean => {
      if (work.name.startsWith("w:comment") && this.#deletedComments.has(work.attribute("w:id"))) return false;
      if (work.name !== "w:commentReference") return !this.isOwn(work);
      // A reference has no signature to tell an unrecorded owner by.
      return ownerOf(ledger, work) !== "unrecorded" && !isCallers(ledger, work, call);
    };
    requireOthersWork(
      { ledger, units: before.map(({ original }) => original) },
      { ledger, units: after },
      { mustStay, mustKeepWording: (comment) => !call.isReviewer && isReviewers(ledger, comment, call) },
    );
  }

  #changeOf(tracked: Element): number {
    return this.document.ledger.changeOf(Number(tracked.attribute("w:id")));
  }
}

function violation(fault: string): MorphError {
  return new MorphError("STRUCTURE_VIOLATION", `The edit was not applied, as its result ${fault}.`);
}
