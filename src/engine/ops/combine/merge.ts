import { DifferenceKind } from "../../../../gen/morph/v1/compare_pb.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { clauseOf } from "../../index/outline/clauses.js";
import type { Document } from "../../model/document.js";
import { clipText } from "../../model/passage.js";
import type { Block } from "../../model/records.js";
import { trackedStampOf } from "../../wml/tracked-elements.js";
import { paraIdOf } from "../../wml/vocabulary.js";
import type { Difference } from "../compare/differences.js";
import { Importer } from "../compare/importer.js";
import { noteTargets } from "../contract/pinned-targets.js";
import { Anchors } from "./anchors.js";
import { Conflict, LONGEST_QUOTE } from "./conflicts.js";
import { ourParagraphIds, pinCopiedReferences } from "./copied-references.js";
import { blockOf, editNameOf, ourElementAt, wordingsOf } from "./descriptions.js";
import { endsLine, holdersIn, type SideName, wordingOf } from "./items.js";
import { type Obstacle, obstacleTo } from "./obstacles.js";
import { Overlaps } from "./overlaps.js";
import { causeIn, isRenumbering, recounting } from "./renumbering.js";
import type { Edit, Hunk } from "./sequence.js";
import { ThreeWay } from "./three-way.js";
import { Writer } from "./writer.js";

/** A copy with the file that it was made from. */
export interface Copy {
  readonly document: Document;
  readonly base: Document;
  /** Whether its program has written everything its own way. */
  readonly isRestated: boolean;
  /** Starts the ids of its conflicts. */
  readonly key: string;
}

const MOST_PLACES = 20;

/** A move may be marked otherwise once it has come in, as that of a table with struck cells is. */
function isSameMove(edit: Edit, rivals: ReadonlySet<Hunk>): boolean {
  const stamp = edit.isMove && edit.record && trackedStampOf(edit.record);
  const isAlike = ({ edit: { isMove, record } }: Hunk): boolean =>
    isMove && record !== undefined && trackedStampOf(record) === stamp;
  if (rivals.size === 0 || ![...rivals].every(isAlike)) return false;
  const { ours, theirs } = wordingsOf(edit, rivals);
  return ours === theirs;
}

/** What the copy did since the base, sorted by whether it can come into the document as that is now. */
export class Merge {
  readonly files: ThreeWay;
  readonly overlaps: Overlaps;
  /** The copy's edits that can come in or are in conflict, by id. */
  readonly edits = new Map<string, Edit>();
  readonly notShown: Difference[] = [];
  /** How many of its edits the document has already. */
  readonly sharedCount: number;
  /** Those of `edits` that cannot stand beside ours. Renumbering is never among them. */
  readonly opposed = new Set<Edit>();
  /** The copy's renumbering of what we have changed too, and its moves that we have already. */
  readonly #superseded = new Set<Edit>();
  #importer: Importer | undefined;

  constructor(
    private readonly tx: Transaction,
    private readonly copy: Copy,
  ) {
    this.files = new ThreeWay([copy.base, tx.document, copy.document], copy.isRestated);
    this.overlaps = new Overlaps(this.files.sequences);
    const edits = [...this.files.theirs.edits].filter(({ hunks }) => hunks[0]?.kind !== "rejection");
    const isShared = ({ hunks }: Edit): boolean => hunks.every((hunk) => hunk.isShared);
    this.sharedCount = edits.filter(isShared).length;
    const results: [Edit, Obstacle][] = [];
    for (const edit of edits) {
      const obstacle = isShared(edit)
        ? undefined
        : obstacleTo(edit, tx.call, {
            awaitsDecisions: this.overlaps.awaitingDecisions.has(edit),
            isRestated: copy.isRestated,
          });
      let id = `${copy.key}-${editNameOf(edit)}`;
      while (this.edits.has(id)) id += "x";
      if (!obstacle) this.edits.set(id, edit);
      else if (obstacle.kind !== DifferenceKind.FIELD_RESULT) this.notShown.push(this.#differenceOf(edit, obstacle));
      else results.push([edit, obstacle]);
    }
    this.#leaveOutTogether(results);
    this.#findOpposed();
    for (const { at, ...difference } of this.files.untrackable)
      this.notShown.push({ ...difference, ...this.#whereIs(at && tx.document.blockAt(at)) });
  }

  #findOpposed(): void {
    const { tx, copy, overlaps } = this;
    const [ourMoves, theirMoves] = [this.#changesParagraphs("ours"), this.#changesParagraphs("theirs")];
    for (const [edit, rivals] of overlaps.rivals) {
      const isOverRenumbering =
        rivals.size > 0 && [...rivals].every((hunk) => isRenumbering(tx.document, hunk.edit, ourMoves));
      // The number of a clause that was moved is only struck in one place, and only added in the other.
      if ((edit.strikesAndAdds || !isOverRenumbering) && isRenumbering(copy.document, edit, theirMoves))
        this.#superseded.add(edit);
      else if (isSameMove(edit, rivals)) this.#superseded.add(edit);
      else if (!isOverRenumbering) this.opposed.add(edit);
    }
  }

  #changesParagraphs(side: SideName): boolean {
    return this.files.sequences.some((sequence) =>
      sequence[side].hunks.some(({ struck, added }) => struck.some(endsLine) || added.some(endsLine)),
    );
  }

  /** The copy's edits that keep numbers, references or the contents in step with these. */
  dependentsOf(causes: readonly Edit[]): Edit[] {
    const ids = new Set(causes.flatMap(({ changeId }) => changeId ?? []));
    if (ids.size === 0) return [];
    return [...this.edits.values()].filter((edit) => ids.has(causeIn(this.copy.document, edit) ?? ""));
  }

  /**
   * Call it before writing, and what it returns once the edits and decisions are flushed. Where the copy counted the
   * clauses otherwise than the result does, that puts typed numbers right and keeps the meaning of its references.
   */
  keepingNumbers(): () => void {
    const { tx, copy, files } = this;
    const theirMoves = this.#changesParagraphs("theirs");
    if (!this.#changesParagraphs("ours") && !(theirMoves && this.opposed.size > 0)) return () => {};
    const recount = theirMoves ? recounting(tx, copy.base, copy.document) : undefined;
    const edits = [...this.edits.values()];
    const mover = edits.find(({ hunks }) => hunks.some(({ struck, added }) => [...struck, ...added].some(endsLine)));
    const mayCite = edits.some(({ hunks }) => hunks.some(({ added }) => /[\d(IVX]/.test(wordingOf(added))));
    const ids = mayCite ? ourParagraphIds(files.sequences) : undefined;
    return () => {
      recount?.(mover?.record ?? mover?.signature);
      if (ids) pinCopiedReferences(tx, copy.document, ids);
    };
  }

  #whereIs(block: Block | undefined): Difference {
    return { story: block?.story, blockId: block?.id, clause: block && clauseOf(this.tx.document, block) };
  }

  #differenceOf(edit: Edit, obstacle: Obstacle): Difference {
    const { base, theirs } = wordingsOf(edit);
    const [before, after] = [base, theirs].map((text) => clipText(text, LONGEST_QUOTE));
    return { ...obstacle, ...this.#whereIs(blockOf(this.tx.document, edit)), before, after };
  }

  /** One update of fields changes many results, so they are one entry. */
  #leaveOutTogether(results: readonly [Edit, Obstacle][]): void {
    const [first, ...rest] = results.slice(0, MOST_PLACES).map((each) => this.#differenceOf(...each));
    if (!first) return;
    const places = [first, ...rest].map(({ story, blockId, clause, after }) => ({
      story,
      blockId,
      clause,
      text: after,
    }));
    this.notShown.push(rest.length > 0 ? { ...first, count: results.length, places } : first);
  }

  get importer(): Importer {
    this.#importer ??= new Importer(this.tx, this.copy.document, undefined, this.copy.base);
    return this.#importer;
  }

  conflictOf(id: string, edit: Edit): Conflict {
    return new Conflict(this.tx, id, edit, this.overlaps.rivals.get(edit) ?? new Set(), this.files.ours.reader);
  }

  /** For each of the copy's paragraphs that has comments, the id of ours that stands nearest. */
  nearestParagraphs(): Map<string, string> {
    const nearest = new Map<string, string>();
    for (const sequence of this.files.sequences) {
      const { items, matches, gaps } = sequence.theirs;
      let at = 0;
      for (const item of items) {
        const earlier = matches.earlier.get(item);
        while (earlier && at < sequence.base.length && sequence.base[at] !== earlier) at++;
        const added = gaps.has(item) ? holdersIn(item) : [];
        const held =
          added.length > 0
            ? added.flatMap((each) => each.descendants("w:p"))
            : item.markers && item.around
              ? [item.around.paragraph]
              : [];
        const own = held.length > 0 && ourElementAt(sequence, at);
        for (const paragraph of own ? held : []) nearest.set(paraIdOf(paragraph), paraIdOf(own || paragraph));
      }
    }
    return nearest;
  }

  /** Writes these edits, over any of ours that are in their way, and the anchors of these comments. The caller flushes. */
  write(edits: readonly Edit[], commentIds: ReadonlySet<string> = new Set()): Anchors {
    const { tx, files, overlaps } = this;
    if (edits.some(({ isMove }) => isMove)) noteTargets(tx);
    const anchors = new Anchors(tx, files, commentIds);
    const writer = new Writer(tx, files, overlaps, this.importer, anchors);
    for (const edit of edits.filter((each) => !this.#superseded.has(each))) {
      const rivals = overlaps.rivals.get(edit);
      if (rivals) writer.force(edit, rivals);
      else writer.bring(edit);
    }
    writer.write();
    return anchors;
  }
}
