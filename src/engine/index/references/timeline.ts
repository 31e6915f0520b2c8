import type { Document } from "../../model/document.js";
import { grouped } from "../../text/grouped.js";
import { plainWords } from "../../text/plain-words.js";
import type { Clause } from "../outline/clause.js";
import { originalOutlineOf } from "../outline/original-outline.js";
import { type Outline, outlineOf } from "../outline/outline.js";

/** A document's outline now and earlier, and how a clause in an earlier outline maps to the current one. */
export class Timeline {
  readonly current: Outline;

  #original: Outline | undefined;
  #stale: Set<string> | undefined;
  #titles: Map<string, Clause[]> | undefined;
  #newClauses: Map<string, Clause[]> | undefined;

  /** `previous` is the outline before the write in progress, and `pinnedTargets` are as in the ledger. */
  constructor(
    readonly document: Document,
    readonly previous?: Outline,
    readonly pinnedTargets = document.ledger.pinnedTargets,
  ) {
    this.current = outlineOf(document);
  }

  /** The outline with pending changes rejected. */
  get original(): Outline {
    this.#original ??= hasPendingChanges(this.document) ? originalOutlineOf(this.document) : this.current;
    return this.#original;
  }

  /**
   * Whether a reference was wrong before pending changes and this session's edits. The original outline shows that until
   * changes are decided, and the ledger from then on.
   */
  isStale(key: string, isWrongInOriginal: () => boolean): boolean {
    const { staleReferences } = this.document.ledger;
    if (!staleReferences) return isWrongInOriginal();
    this.#stale ??= new Set(staleReferences);
    return this.#stale.has(key);
  }

  /** The outline that a reference's number was written against. `revision` is that of the write in progress. */
  viewOf({ writtenIn }: { readonly writtenIn?: number | undefined }, revision = 0): Outline {
    if (writtenIn === undefined) return this.original;
    return writtenIn < revision ? (this.previous ?? this.current) : this.current;
  }

  /** The clause that starts, or started, at a paragraph: in its place, or wherever its text was moved to. */
  clauseNow(id: string): Clause | undefined {
    const index = this.current.indexOf(id);
    if (index >= 0) return this.current.startingAt(index);
    const movedTo = this.pinnedTargets?.[id];
    const moved = movedTo ? this.current.indexOf(movedTo) : -1;
    return moved >= 0
      ? this.current.startingAt(moved)
      : (movedTo && this.#newClauseLike(movedTo)) || this.#newClauseLike(id);
  }

  /** The one new clause that reads as an earlier one did. */
  #newClauseLike(id: string): Clause | undefined {
    for (const view of [this.previous, this.original]) {
      const clause = view?.startingAt(view.indexOf(id));
      const [twin, rival] = (view && clause && this.#newClausesByText().get(view.wordingOf(clause))) || [];
      if (twin && !rival) return twin;
    }
    return undefined;
  }

  /** A current clause as it is in an earlier view. */
  clauseIn(view: Outline, clause: Clause): Clause | undefined {
    if (view === this.current) return clause;
    const found = view.startingAt(view.indexOf(clause.id));
    return clause.kind === "series" ? found?.scope : found;
  }

  /** The clause around a current block in an earlier view. For a new block, it is the nearest that was there. */
  clauseAroundIn(view: Outline, index: number): Clause | undefined {
    const paragraph = this.current.paragraphs[index];
    const own = paragraph ? view.indexOf(paragraph.record.id) : -1;
    if (own >= 0) return view.ownerOf(own);
    for (let around = this.current.ownerOf(index); around; around = around.parent) {
      const found = this.clauseIn(view, around);
      if (found) return found;
    }
    return undefined;
  }

  /** The current clauses that have this title. */
  titled(title: string): readonly Clause[] {
    this.#titles ??= grouped(this.current.clauses, (clause) => plainWords(this.current.titleOf(clause)));
    return this.#titles.get(plainWords(title)) ?? [];
  }

  #newClausesByText(): Map<string, Clause[]> {
    if (this.#newClauses) return this.#newClauses;
    const { current, original, previous } = this;
    const views = previous ? [original, previous] : [original];
    const isNew = ({ id }: Clause): boolean => views.some((view) => view.indexOf(id) < 0);
    const added = new Set(views.flatMap((view) => clausesMissingFrom(view, current).filter(isNew)));
    this.#newClauses = grouped(added, (clause) => this.current.wordingOf(clause));
    return this.#newClauses;
  }
}

/** The clauses of one outline at whose paragraphs no clause starts in `view`. Both run in step, so few are looked up. */
export function clausesMissingFrom(view: Outline, { clauses }: Outline): Clause[] {
  let shift = 0;
  return clauses.filter(({ id, kind, order }) => {
    if (kind === "series") return false;
    const beside = view.clauses[order + shift];
    const found = beside?.id === id && beside.kind !== "series" ? beside : view.startingAt(view.indexOf(id));
    if (found) shift = found.order - order;
    return !found || found.kind === "series";
  });
}

const hasPendingChanges = ({ stories }: Document): boolean => stories.some((story) => story.hasTrackedElements);
