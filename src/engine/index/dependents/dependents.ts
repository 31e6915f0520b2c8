// The changes that only keep numbers, references and the contents in step with another change. All of it is read from
// the file, so it holds for renumbering that was done in Word, or in another session.

import { ChangeSubject, ChangeType } from "../../../../gen/morph/v1/changes_pb.js";
import { ReferenceKind } from "../../../../gen/morph/v1/references_pb.js";
import { type Document, derived } from "../../model/document.js";
import type { Block, Paragraph } from "../../model/records.js";
import { leadingLabelOf, pageNumberAt, typedLabelOf } from "../../text/cues.js";
import { grouped } from "../../text/grouped.js";
import { plainWords } from "../../text/plain-words.js";
import { firstIndex } from "../../text/sequence.js";
import { changeNamed, changesOf, type PendingChange } from "../changes/changes.js";
import type { Clause } from "../outline/clause.js";
import { outlineOf } from "../outline/outline.js";
import { paragraphReferencesOf } from "../references/paragraph-references.js";
import { captionOf, type Site } from "../references/reference.js";
import { referencesIn } from "../references/references.js";
import { Timeline } from "../references/timeline.js";
import { ClauseLists, type Counts, type Member } from "./clause-lists.js";
import { editedTextOf, editsIn, editsInStruckNumber, type Weights } from "./edited-text.js";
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

export const dependentsOf = derived("wording", (document): Dependents => new Dependents(document));

export class Dependents {
  readonly lists: ClauseLists;
  /** Every typed clause number, and the references and contents entries whose numbers a pending change wrote. */
  readonly numbers: ShownNumber[] = [];
  /** By the id of the change. */
  readonly changes = new Map<string, Dependent>();
  readonly #timeline: Timeline;
  /** What is accounted for of each change so far. */
  readonly #claims = new Map<string, { weight: number; dependent: Dependent }>();
  readonly #withoutEdits: Counts;
  readonly #countered: readonly { block: Block; id: string }[];

  constructor(private readonly document: Document) {
    this.lists = new ClauseLists(document);
    this.#timeline = new Timeline(document);
    this.#withoutEdits = this.lists.countsWithout(() => true);
    this.#countered = this.#findCountered();
    for (const { block, id } of this.#countered.filter((each) => each.block.isStruck))
      this.#claim(editedTextOf(document, block).weights, { kind: "number", cause: id, isTied: false });
    for (const member of this.lists.members) this.#readOwnNumber(member);
    this.#readReferences();
    this.#readStruckEntries();
    for (const [id, { weight, dependent }] of this.#claims) {
      const change = changeNamed(document, id);
      if (change && this.#isWhole(change, weight, dependent)) this.changes.set(id, dependent);
    }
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

  #readOwnNumber({ now, was, block, edit }: Member): void {
    if (!(now ?? was)?.isTyped) return;
    const { start, number } = ((now ?? was) as Clause).label.written;
    const former = was && { text: was.label.written.number, clause: was };
    if (!now) {
      const weights = editsInStruckNumber(this.document, block, start);
      weights.delete(edit ?? "");
      const point = { blockId: (was as Clause).id, originalOffset: start, lead: 0 };
      this.numbers.push({ kind: "number", block, span: undefined, point, now, was: former, weights });
      this.#claim(weights, { kind: "number", cause: edit, isTied: false });
      return;
    }
    const span = { start, end: start + number.length };
    const { weights, point } = editsIn(this.document, block, span, isNumberPart);
    const shown = {
      kind: "number",
      block,
      span,
      point,
      now: { text: number, clause: now },
      was: former,
      weights,
    } as const;
    this.numbers.push(shown);
    this.#claim(weights, { kind: "number", cause: edit ?? this.#causeIfExplained(shown), isTied: false });
  }

  /** The cause of a number, if it would be as it was without the changes that add and take out clauses. */
  #causeIfExplained(shown: ShownNumber): string | undefined {
    const isExplained = numberUnder(this.lists, shown, this.#withoutEdits) === shown.was?.text;
    return isExplained ? (causeOf(this.lists, shown) ?? this.#counteredCauseOf(shown)) : undefined;
  }

  /** The typed clauses that were added and struck again, or the reverse, with the change that was countered. */
  #findCountered(): { block: Block; id: string }[] {
    return this.document.allBlocks.flatMap((block) => {
      const { runs } = block.hasTrackedChanges ? editedTextOf(this.document, block) : { runs: [] };
      const isStruckAgain = runs.every(({ insertedBy, deletedBy }) => insertedBy && deletedBy);
      const isRestored = !block.isStruck && runs.every(({ insertedBy, deletedBy }) => insertedBy ?? deletedBy);
      const id = isStruckAgain
        ? runs.at(-1)?.insertedBy
        : isRestored && runs.findLast((run) => !run.insertedBy)?.deletedBy;
      return id && typedLabelOf(block.text || runs.map(({ text }) => text).join("")) ? { block, id } : [];
    });
  }

  /** A number that was changed and changed back follows the nearest clause whose coming or going was countered. */
  #counteredCauseOf({ now, was, weights }: ShownNumber): string | undefined {
    if (!now || now.text !== was?.text || weights.size === 0) return undefined;
    const [countered, { order }] = [this.#countered, this.document.find(now.clause.id) as Block];
    const below = firstIndex(countered.length, (at) => (countered[at]?.block.order as number) > order);
    return countered[Math.max(0, below - 1)]?.id;
  }

  #readReferences(): void {
    const timeline = this.#timeline;
    const { members } = this.lists;
    const mayMatter = ({ now, was, block }: Member): boolean =>
      now?.key !== was?.key || [0, 1].some((below) => this.document.blocks[block.index + below]?.hasTrackedChanges);
    if (!members.some(mayMatter)) return;
    const formers = new Map(members.flatMap(({ was }) => (was ? [[timeline.clauseNow(was.id), was] as const] : [])));
    for (const { site, finding } of referencesIn(timeline)) {
      const clause =
        site.block.hasTrackedChanges && finding.targetId ? timeline.clauseNow(finding.targetId) : undefined;
      if (!clause) continue;
      if (site.kind === ReferenceKind.CONTENTS && timeline.original.indexOf(site.block.id) < 0) {
        this.#readNewEntry(site, clause);
        continue;
      }
      const former = formers.get(clause);
      const isMoved = timeline.original.indexOf(site.block.id) < 0;
      if (former && (site.writtenIn !== undefined || isMoved)) this.#readNumberOf(site, clause, former);
      if (former && site.caption) this.#readCaptionOf(site, clause, former);
    }
  }

  /** A number that stood for another clause before is a change of meaning, and depends on nothing. */
  #readNumberOf(site: Site, clause: Clause, former: Clause): void {
    const { was, weights, point } = editsIn(this.document, site.block, site, isNumberPart);
    const reading = { text: was.replace(/[.,;:\s]+$/, ""), clause: former };
    const now = { text: site.label, clause };
    if (!isSameTarget(reading, now)) return;
    const kind = site.kind === ReferenceKind.CONTENTS ? "contents" : "reference";
    const shown = { kind, block: site.block, span: site, point, now, was: reading, weights } as const;
    this.numbers.push(shown);
    this.#claim(weights, { kind, cause: this.#causeIfExplained(shown), isTied: false });
  }

  #readCaptionOf(site: Site, clause: Clause, former: Clause): void {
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
    if (label) this.numbers.push({ kind: "contents", block, span: site, point, now, was: undefined, weights });
    for (const each of site.row?.blocks ?? [block])
      this.#claim(editedTextOf(this.document, each).weights, { kind: "contents", cause, isTied: true });
  }

  #readStruckEntries(): void {
    const { original } = this.#timeline;
    const departed = this.lists.members.filter(({ now, edit }) => !now && edit);
    const byTitle = grouped(departed, ({ was }) => plainWords(original.titleOf(was as Clause)));
    for (const index of departed.length > 0 ? original.contents : []) {
      const { id, text } = (original.paragraphs[index] as (typeof original.paragraphs)[number]).record;
      const block = this.document.find(id) as Block;
      if (!block.isStruck) continue;
      const label = leadingLabelOf(text);
      const title = text.slice(label?.textStart, pageNumberAt(text) < 0 ? undefined : pageNumberAt(text));
      const [only, rival] = byTitle.get(plainWords(title)) ?? [];
      if (!only || rival) continue;
      this.#claim(editedTextOf(this.document, block).weights, { kind: "contents", cause: only.edit, isTied: true });
    }
  }
}

/** Whether a change lies where `Dependents` looks: in a typed number, a struck clause, the contents or beside a reference. */
function mayDepend(document: Document, { blocks, before, after }: PendingChange): boolean {
  const outline = outlineOf(document);
  const mayBeNumber = withoutNumbers(before) === withoutNumbers(after);
  const hasSites = (paragraph: Paragraph): boolean => {
    const { citations, fields } = paragraphReferencesOf(document, paragraph);
    return citations.length + fields.length > 0;
  };
  return [...blocks].some(
    (block) =>
      block.isStruck ||
      outline.contents.has(block.index) ||
      outline.contentsLists.has(block.index) ||
      block.paragraphs.some(hasSites) ||
      (mayBeNumber && (outline.startingAt(block.index)?.isTyped || typedLabelOf(`${before}\tX`))),
  );
}

/** The dependent changes by id. A lone change depends on nothing, nor do most rewordings, which spares the search. */
export const dependentChangesOf = derived("wording", (document): ReadonlyMap<string, Dependent> => {
  const changes = changesOf(document);
  const isNeeded = changes.length > 1 && changes.some((change) => mayDepend(document, change));
  return isNeeded ? dependentsOf(document).changes : new Map();
});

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
