import { MorphError } from "../../../errors/morph-error.js";
import { type Attributes, type Element, element } from "../../../ooxml/element.js";
import { type Outline, outlineOf } from "../../index/outline/outline.js";
import type { CallContext } from "../../model/call-context.js";
import type { Document } from "../../model/document.js";
import { changeId } from "../../model/ledger.js";
import type { Block, Node } from "../../model/records.js";
import { requireWritable } from "../../text/writable.js";
import { PARAGRAPH_ID, TRACKED_ELEMENTS } from "../../wml/vocabulary.js";
import { Claims } from "./claims.js";
import { Draft } from "./draft.js";
import { isOnlyTracked } from "./self-check.js";
import { mirrorTextBoxes } from "./text-boxes.js";

/** What a transaction's commits have overwritten, for telling its consequences. */
export interface Before {
  readonly outline: Outline;
  /** Of the touched blocks. */
  readonly texts: Map<string, string>;
}

export interface Traces {
  readonly touched: ReadonlySet<string>;
  readonly changeIds: ReadonlySet<string>;
}

/** One write. Steps change the live XML through it; nothing is kept unless it commits and the call succeeds. */
export class Transaction {
  /** Set for what has no tracked form, such as a decision. It turns the self-check off. */
  isDirect = false;
  /** Whether a phrase was found only once folded. */
  isFolded = false;
  hasChanges = false;
  /** Whether a commit changed more than wording. */
  isRestructured = false;
  before: Before | undefined;
  readonly claims = new Claims();
  /** The comment that it last made or changed. */
  commentId: string | undefined;
  /** The marks of internal comments, once it has changed them. */
  internalComments: readonly string[] | undefined;
  readonly warnings = new Set<string>();
  changeIds = new Set<string>();
  /** The ids of the blocks that were edited or made. */
  touched = new Set<string>();
  readonly newBlockIds: string[] = [];
  /** The last paragraph, table or row put after each node since the last commit, so that the next goes after it. */
  readonly lastAdded = new Map<Node, Element>();
  #change: number | undefined;
  #isChangeHeld = false;
  readonly #drafts = new Map<Block, Draft>();
  readonly #made = new Set<Element>();
  #removals: (() => void)[] = [];
  #merges: (() => void)[] = [];
  readonly #followUps: (() => void)[] = [];

  constructor(
    readonly document: Document,
    readonly call: CallContext,
  ) {
    requireWritable(call.author.name);
    for (const part of document.pkg.openParts) part.splitIntoSegments();
  }

  /** The author and date of its revisions and comments. The date is UTC, to the second. */
  get signature(): Attributes {
    const { name, email } = this.call.author;
    return {
      "w:author": email ? `${name} <${email}>` : name,
      "w:date": `${this.call.now.toISOString().slice(0, 19)}Z`,
    };
  }

  /** The revisions made from now on are a new change or, given one of the author's own revisions, part of its change. */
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
    this.#change ??= id;
    this.changeIds.add(changeId(this.#change));
    // The schema gives a grid's record an id and nothing else.
    const signature = name === "w:tblGridChange" ? {} : this.signature;
    const made = element(name, { "w:id": String(id), ...signature, ...attributes }, children);
    this.#made.add(made);
    return made;
  }

  /** Reports that one of the author's own pending changes now does something else. */
  amend(revision: Element): void {
    this.changeIds.add(changeId(this.#changeOf(revision)));
  }

  /** Whether a revision element was made since the last commit. */
  isMade(revision: Element): boolean {
    return this.#made.has(revision);
  }

  /** Whether a revision element was made by this transaction for the current change, so that it may take more runs. */
  isCurrent(revision: Element | undefined): boolean {
    return revision !== undefined && this.#made.has(revision) && this.#changeOf(revision) === this.#change;
  }

  /** Whether a revision was made in this session under the caller's name. What came with the upload never is. */
  isOwn(revision: Element): boolean {
    const { ledger } = this.document;
    if (this.#changeOf(revision) < ledger.firstId) return false;
    const author = revision.attribute("w:author");
    const { name } = this.call.author;
    return author === name || (author?.startsWith(`${name} <`) ?? false);
  }

  /** Gives each revision in a copy an id of its own, in the change of the one that it copies. */
  renumber(copy: Element): Element {
    const { ledger } = this.document;
    for (const revision of [copy, ...copy.descendants(() => true)].filter(({ name }) => TRACKED_ELEMENTS.has(name))) {
      const id = Number(revision.attribute("w:id"));
      revision.set("w:id", String(ledger.newTrackedId(ledger.changeOf(id), ledger.madeInRevision(id))));
    }
    return copy;
  }

  newParagraphId(): string {
    return this.document.ledger.newParagraphId((id) => this.document.find(id) !== undefined);
  }

  /** A new `w:p` with an id, which the receipt reports. */
  newParagraph(children: readonly (Element | undefined)[] = []): Element {
    const id = this.newParagraphId();
    this.newBlockIds.push(id);
    this.touch({ id });
    return element("w:p", { [PARAGRAPH_ID]: id }, children);
  }

  touch({ id }: { readonly id: string }): void {
    this.touched.add(id);
  }

  /** Runs part of the work, which sees only `seed` as touched so far, and returns what is touched after it. */
  tracing(work: () => void, seed?: Traces): Traces {
    const { touched, changeIds } = this;
    const traces = { touched: new Set(seed?.touched), changeIds: new Set(seed?.changeIds) };
    Object.assign(this, traces);
    work();
    for (const id of traces.touched) touched.add(id);
    for (const id of traces.changeIds) changeIds.add(id);
    Object.assign(this, { touched, changeIds });
    return traces;
  }

  warn(warning: string): void {
    this.warnings.add(warning);
  }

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

  /** Removes the author's own pending content, but not before the commit, as later edits still count its offsets. */
  removeLater(remove: () => void, kind: "content" | "mark" = "content"): void {
    (kind === "mark" ? this.#merges : this.#removals).push(remove);
  }

  /** Makes further edits once those so far are committed, and commits them too. */
  followUp(edit: () => void): void {
    this.#followUps.push(edit);
  }

  /** Checks the edits so far and makes them the document that further edits see. Returns whether there were any. */
  flush(): boolean {
    const { document } = this;
    this.claims.clear();
    for (const remove of this.#removals) remove();
    if (![...this.#drafts.values()].every((draft) => draft.isAsExpected())) throw violation("would not read as asked");
    for (const merge of this.#merges) merge();
    this.#removals = [];
    this.#merges = [];
    this.#drafts.clear();
    this.lastAdded.clear();
    this.#made.clear();
    if (!document.pkg.isDirty) return false;
    this.hasChanges = true;
    for (const { part } of document.stories) if (part.root.dirty) mirrorTextBoxes(this, part.root);
    const differences = document.pkg.commit();
    for (const { part } of this.isDirect ? [] : document.stories) {
      const difference = differences.get(part);
      if (difference && !isOnlyTracked(difference, (revision) => this.isOwn(revision)))
        throw violation("could not be rejected cleanly");
    }
    this.before ??= { outline: outlineOf(document), texts: new Map() };
    for (const id of this.touched) {
      const block = this.before.texts.has(id) ? undefined : document.find(id);
      if (block && "text" in block) this.before.texts.set(id, block.text);
    }
    if (this.isDirect) document.caches.original.clear();
    if (document.update(differences)) this.isRestructured = true;
    const followUps = this.#followUps.splice(0);
    for (const edit of followUps) edit();
    if (followUps.length > 0) this.flush();
    return true;
  }

  #changeOf(revision: Element): number {
    return this.document.ledger.changeOf(Number(revision.attribute("w:id")));
  }
}

function violation(fault: string): MorphError {
  return new MorphError("STRUCTURE_VIOLATION", `The edit was not applied, as its result ${fault}.`);
}
