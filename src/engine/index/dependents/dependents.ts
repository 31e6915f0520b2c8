// The changes that only keep numbers, references and the contents in step with another change. All of it is read from
// the file, so it holds for renumbering that was done in Word, or in another session.

import { ChangeSubject, ChangeType } from "../../../../gen/morph/v1/changes_pb.js";
import { ReferenceKind } from "../../../../gen/morph/v1/references_pb.js";
import { type Document, derived } from "../../model/document.js";
import { foundInBlocks } from "../../model/found-in-blocks.js";
import type { Block } from "../../model/records.js";
import { leadingLabelOf, typedLabelOf, withoutPageNumber } from "../../text/cues.js";
import { grouped } from "../../text/grouped.js";
import { plainWords } from "../../text/plain-words.js";
import { firstIndex } from "../../text/sequence.js";
import { changeNamed, changesOf, type PendingChange } from "../changes/changes.js";
import type { Clause } from "../outline/clause.js";
import type { OutlineParagraph } from "../outline/outline-paragraphs.js";
import { captionOf, type Site } from "../references/reference.js";
import { referencesIn } from "../references/references.js";
import { mayHaveSites } from "../references/sites.js";
import { clausesMissingFrom, Timeline } from "../references/timeline.js";
import { type ClauseLists, type Counts, clauseListsOf, type ListMember } from "./clause-lists.js";
import { type EditedRun, editedTextOf, editsIn, editsInStruckNumber, type Weights } from "./edited-text.js";
import { causeOf, type DependentKind, isSameTarget, numberUnder, type ShownNumber } from "./numbers.js";

export interface Dependent {
  readonly kind: DependentKind;
  /** The id of the nearest pending change that called for it. A number may have been changed with none. */
  readonly cause: string | undefined;
  /** Whether it stands or falls with that one change, as a contents entry or a caption does. A number may have many. */
  readonly isTied: boolean;
}

const isNumberPart = (struck: string): boolean => /^[\p{L}\p{N}.()]{1,16}[,;:]?\s?$/u.test(struck);
const withoutNumbers = (text: string): string => text.replace(/[\p{L}\p{N}.()]+/gu, "");

/** Whether all of a block's earlier text is struck, and all that it now has is inserted. */
const isRestored = (runs: readonly EditedRun[]): boolean =>
  runs.every(({ insertedBy, deletedBy }) => insertedBy ?? deletedBy) && runs.some(({ insertedBy }) => !insertedBy);

export interface Dependents {
  readonly lists: ClauseLists;
  /** Every typed clause number, and the references and contents entries whose numbers a pending change wrote. */
  readonly numbers: readonly ShownNumber[];
  /** By the id of the change. */
  readonly changes: ReadonlyMap<string, Dependent>;
}

/** All that it takes to count the lists again. It holds for the document as it is now, whatever is edited later. */
export const dependentsOf = derived("wording", (document): Dependents => {
  const [lists, { citedNumbers, changes }] = [clauseListsOf(document), searchOf(document)];
  const ownNumbers = lists.members.flatMap((member) => ownNumberOf(document, member) ?? []);
  return { lists, numbers: [...ownNumbers, ...citedNumbers], changes };
});

/** The dependent changes by id. A lone change depends on nothing. */
export function dependentChangesOf(document: Document): ReadonlyMap<string, Dependent> {
  return changesOf(document).length > 1 ? searchOf(document).changes : new Map();
}

/** A clause's own number, if it is typed. */
function ownNumberOf(
  document: Document,
  { now, was, block, edit }: Pick<ListMember, "now" | "was" | "block" | "edit">,
): ShownNumber | undefined {
  const clause = now ?? was;
  if (!clause?.isTyped) return undefined;
  const { start, number } = clause.label.written;
  const former = was && { text: was.label.written.number, clause: was };
  if (!now) {
    const weights = editsInStruckNumber(document, block, start);
    weights.delete(edit ?? "");
    const point = { blockId: clause.id, originalOffset: start, lead: 0 };
    return { kind: "number", block, span: undefined, point, now, was: former, weights };
  }
  const span = { start, end: start + number.length };
  const { weights, point } = editsIn(document, block, span, isNumberPart);
  return { kind: "number", block, span, point, now: { text: number, clause: now }, was: former, weights };
}

const trackedBlocksOf = foundInBlocks((_, block) => (block.hasTrackedChanges ? [block] : []));

const searchOf = derived("wording", (document) => new DependentSearch(document));

/** It starts from the blocks with tracked changes, and counts the lists only once it finds a changed number. */
class DependentSearch {
  /** The references and contents entries whose numbers a pending change wrote. */
  readonly citedNumbers: ShownNumber[] = [];
  readonly changes = new Map<string, Dependent>();
  readonly #timeline: Timeline;
  /** What is accounted for of each change so far. */
  readonly #claims = new Map<string, { weight: number; dependent: Dependent }>();
  readonly #countered: readonly { block: Block; id: string }[];
  #withoutEdits: Counts | undefined;
  #formers: Map<Clause | undefined, Clause> | undefined;

  constructor(private readonly document: Document) {
    const tracked = trackedBlocksOf(document);
    this.#timeline = new Timeline(document);
    this.#countered = tracked.flatMap((block) => this.#counteredIn(block) ?? []);
    for (const { block, id } of this.#countered.filter((each) => each.block.isStruck))
      this.#claim(editedTextOf(document, block).weights, { kind: "number", cause: id, isTied: false });
    for (const block of tracked) this.#readOwnNumber(block);
    this.#readReferences(tracked.filter((block) => mayHaveSites(document, block)));
    if (tracked.some(({ isStruck }) => isStruck)) this.#readStruckEntries();
    for (const [id, { weight, dependent }] of this.#claims) {
      const change = changeNamed(document, id);
      if (change && this.#isWhole(change, weight, dependent)) this.changes.set(id, dependent);
    }
  }

  private get lists(): ClauseLists {
    return clauseListsOf(this.document);
  }

  /** Whether a change does nothing but what is accounted for. */
  #isWhole({ id, type, subject, before, after, blocks }: PendingChange, weight: number, dependent: Dependent): boolean {
    if (this.lists.edits.has(id) || type === ChangeType.FORMAT || dependent.cause === id) return false;
    const total = [...blocks].reduce(
      (sum, block) => sum + (editedTextOf(this.document, block).weights.get(id) ?? 0),
      0,
    );
    if (weight !== total || total === 0) return false;
    return dependent.isTied || (subject === ChangeSubject.TEXT && withoutNumbers(before) === withoutNumbers(after));
  }

  #claim(weights: Weights, dependent: Dependent): void {
    for (const [id, weight] of weights) {
      const known = this.#claims.get(id);
      const kept = known && (known.dependent.isTied || !dependent.isTied) ? known.dependent : dependent;
      this.#claims.set(id, { weight: weight + (known?.weight ?? 0), dependent: kept });
    }
  }

  #readOwnNumber(block: Block): void {
    const view = block.isStruck ? this.#timeline.original : this.#timeline.current;
    const clause = view.startingAt(block.isStruck ? view.indexOf(block.id) : block.index);
    const [now, was] = block.isStruck ? [undefined, clause] : [clause, undefined];
    if (!ownNumberOf(this.document, { now, was, block })?.weights.size) return;
    const member = this.lists.memberOf(clause);
    const shown = member && ownNumberOf(this.document, member);
    if (!shown) return;
    const cause = member.edit ?? (shown.now && this.#causeIfExplained(shown));
    this.#claim(shown.weights, { kind: "number", cause, isTied: false });
  }

  /** The cause of a number, if it would be as it was without the changes that add and take out clauses. */
  #causeIfExplained(shown: ShownNumber): string | undefined {
    this.#withoutEdits ??= this.lists.countsWithout(() => true);
    const isExplained = numberUnder(this.lists, shown, this.#withoutEdits) === shown.was?.text;
    return isExplained ? (causeOf(this.lists, shown) ?? this.#counteredCauseOf(shown)) : undefined;
  }

  /** A typed clause that was added and struck again, or the reverse, with the change that was countered. */
  #counteredIn(block: Block): { block: Block; id: string } | undefined {
    const runsOf = (): readonly EditedRun[] => editedTextOf(this.document, block).runs;
    if (!typedLabelOf(block.text || runsOf().reduce((all, { text }) => all + text, ""))) return undefined;
    const runs = runsOf();
    const isStruckAgain = runs.every(({ insertedBy, deletedBy }) => insertedBy && deletedBy);
    const id = isStruckAgain
      ? runs.at(-1)?.insertedBy
      : !block.isStruck && isRestored(runs) && runs.findLast((run) => !run.insertedBy)?.deletedBy;
    return id ? { block, id } : undefined;
  }

  /** A number that was changed and changed back follows the nearest clause whose coming or going was countered. */
  #counteredCauseOf({ now, was, weights }: ShownNumber): string | undefined {
    if (!now || now.text !== was?.text || weights.size === 0) return undefined;
    const [countered, { order }] = [this.#countered, this.document.find(now.clause.id) as Block];
    const below = firstIndex(countered.length, (at) => (countered[at]?.block.order as number) > order);
    return countered[Math.max(0, below - 1)]?.id;
  }

  #readReferences(blocks: readonly Block[]): void {
    const timeline = this.#timeline;
    for (const { site, finding } of blocks.length > 0 ? referencesIn(timeline, { within: new Set(blocks) }) : []) {
      const clause = finding.targetId ? timeline.clauseNow(finding.targetId) : undefined;
      if (!clause) continue;
      const isNew = timeline.original.indexOf(site.block.id) < 0;
      if (site.kind === ReferenceKind.CONTENTS && isNew) {
        this.#readNewEntry(site, clause);
        continue;
      }
      if (site.kind === ReferenceKind.CONTENTS && this.#readRestoredEntry(site, clause)) continue;
      if (site.writtenIn !== undefined || isNew) this.#readNumberOf(site, clause);
      if (site.caption) this.#readCaptionOf(site, clause);
    }
  }

  /** A clause as it was before pending changes, wherever it stood. */
  #formerOf(clause: Clause): Clause | undefined {
    const timeline = this.#timeline;
    this.#formers ??= new Map(
      clausesMissingFrom(timeline.current, timeline.original).map((was) => [timeline.clauseNow(was.id), was]),
    );
    return this.#formers.get(clause) ?? timeline.clauseIn(timeline.original, clause);
  }

  /** A number that stood for another clause before is a change of meaning, and depends on nothing. */
  #readNumberOf(site: Site, clause: Clause): void {
    const former = this.#formerOf(clause);
    if (!former) return;
    const { was, weights, point } = editsIn(this.document, site.block, site, isNumberPart);
    const reading = { text: was.replace(/[.,;:\s]+$/, ""), clause: former };
    const now = { text: site.label, clause };
    if (!isSameTarget(reading, now)) return;
    const kind = site.kind === ReferenceKind.CONTENTS ? "contents" : "reference";
    const shown = { kind, block: site.block, span: site, point, now, was: reading, weights } as const;
    this.citedNumbers.push(shown);
    if (weights.size > 0) this.#claim(weights, { kind, cause: this.#causeIfExplained(shown), isTied: false });
  }

  #readCaptionOf(site: Site, clause: Clause): void {
    const former = this.#formerOf(clause);
    if (!former) return;
    const { current, original } = this.#timeline;
    const [title, formerTitle] = [plainWords(current.titleOf(clause)), plainWords(original.titleOf(former))];
    if (title === formerTitle || plainWords(captionOf(site) ?? "") !== title) return;
    const { was, weights } = editsIn(this.document, site.block, site.caption as Site, () => true);
    const words = current.titleOf(clause);
    const heading = this.document.blocks.slice(clause.index, clause.index + 3).find(({ text }) => text.includes(words));
    const start = heading?.text.indexOf(words) ?? 0;
    const edits = heading && editsIn(this.document, heading, { start, end: start + words.length }, () => true);
    const [cause, rival] = edits?.weights.keys() ?? [];
    if (cause && !rival && plainWords(was) === formerTitle) {
      this.#claim(weights, {
        kind: site.kind === ReferenceKind.CONTENTS ? "contents" : "reference",
        cause,
        isTied: true,
      });
    }
  }

  #readNewEntry(site: Site, clause: Clause): void {
    const { block, label } = site;
    const cause = this.lists.memberOf(clause)?.edit;
    if (!cause) return;
    const { weights, point } = editsIn(this.document, block, site, isNumberPart);
    const now = { text: label, clause };
    if (label) this.citedNumbers.push({ kind: "contents", block, span: site, point, now, was: undefined, weights });
    for (const each of site.row?.blocks ?? [block])
      this.#claim(editedTextOf(this.document, each).weights, { kind: "contents", cause, isTied: true });
  }

  /** An entry that was struck and put back, as its clause was, follows the clause in each. Gives whether it is one. */
  #readRestoredEntry({ block }: Site, clause: Clause): boolean {
    const { document } = this;
    const blocks = [block, document.blocks[clause.index] as Block];
    if (!blocks.every((each) => isRestored(editedTextOf(document, each).runs))) return false;
    const [own = [], causes = []] = blocks.map((each) =>
      [...editedTextOf(document, each).weights.keys()].flatMap((id) => changeNamed(document, id) ?? []),
    );
    for (const { id, author, type } of own) {
      const cause = causes.find((each) => each.author === author && each.type === type)?.id;
      const weight = editedTextOf(document, block).weights.get(id) as number;
      if (cause) this.#claim(new Map([[id, weight]]), { kind: "contents", cause, isTied: true });
    }
    return true;
  }

  #readStruckEntries(): void {
    const { original } = this.#timeline;
    const records = [...original.contents].map((index) => (original.paragraphs[index] as OutlineParagraph).record);
    const struck = records.filter(({ id }) => (this.document.find(id) as Block).isStruck);
    const departed = struck.length > 0 ? this.lists.members.filter(({ now, edit }) => !now && edit) : [];
    const byTitle = grouped(departed, ({ was }) => plainWords(original.titleOf(was as Clause)));
    for (const { id, text } of struck) {
      const block = this.document.find(id) as Block;
      const title = withoutPageNumber(text).slice(leadingLabelOf(text)?.textStart);
      const [only, rival] = byTitle.get(plainWords(title)) ?? [];
      if (!only || rival) continue;
      this.#claim(editedTextOf(this.document, block).weights, { kind: "contents", cause: only.edit, isTied: true });
    }
  }
}

/** Parts changes into those that lead, and by the id of its cause, each that depends on one of them. */
export function groupChanges(
  document: Document,
  changes: readonly PendingChange[],
): { leading: PendingChange[]; dependents: Map<string, PendingChange[]> } {
  const known = dependentChangesOf(document);
  const leaders = new Set(changes.map(({ id }) => id).filter((id) => known.get(id)?.cause === undefined));
  const leaderOf = ({ id }: PendingChange): string => known.get(id)?.cause ?? "";
  const isLed = (change: PendingChange): boolean => leaders.has(leaderOf(change));
  return { leading: changes.filter((change) => !isLed(change)), dependents: grouped(changes.filter(isLed), leaderOf) };
}
