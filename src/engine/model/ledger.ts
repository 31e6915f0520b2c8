import { firstIndex } from "../text/sequence.js";

/** Ids from here up are strays, such as random ones. Ours start above the highest id below it. */
export const STRAY_ID = 2 ** 29;

export interface LedgerState {
  readonly firstId: number;
  readonly nextId: number;
  readonly paragraphIds: number;
  /**
   * Which change each tracked element belongs to. This is a stored format. A span is the ids from its first up to the
   * next span's first, and each is written as `idDelta[:idMinusChange][@revisionDelta],`:
   *
   * - `idDelta`: its first id, less that of the span before (or 0).
   * - `idMinusChange`: its first id, less the id of its change. It is left out when 0.
   * - `revisionDelta`: the document revision that made it, less that of the span before (or 0). It is left out when 1.
   *
   * In `5@0,95@7,3,2:5,` the ids from 5 are change 5, which was uploaded; those from 100 are change 100, made in
   * revision 7; those from 103 are change 103, made in revision 8; and those from 105 joined change 100 in revision 9.
   */
  readonly spans: string;
  readonly pins: Record<string, string>;
  readonly meanings?: Readonly<Record<string, string>> | undefined;
}

/**
 * What the file cannot say about itself: which tracked elements make up one change, which of them were made in this
 * session and when, and the ids of tables and cells that lost the row or paragraph they were named after.
 */
export class Ledger {
  /** Annotation ids from this one up were given out in this session. */
  firstId = 0;
  nextId = 0;
  readonly strays = new Set<number>();
  readonly pins: Record<string, string>;
  /** The paragraph that a typed reference means, or that a cited one moved to, where the file no longer shows it. */
  pinnedTargets: Readonly<Record<string, string>> | undefined;
  #paragraphIds: number;
  // A span is the ids from its first up to the next span's. They belong to one change.
  readonly #spanStarts: number[] = [];
  readonly #spanChanges: number[] = [];
  readonly #spanRevisions: number[] = [];
  #spans = "";

  constructor(state?: LedgerState) {
    this.firstId = state?.firstId ?? 0;
    this.nextId = state?.nextId ?? 0;
    this.#paragraphIds = state?.paragraphIds ?? 0;
    this.pins = { ...state?.pins };
    this.pinnedTargets = state?.meanings;
    for (const [, idDelta, idMinusChange = 0, revisionDelta = 1] of state?.spans.matchAll(
      /(\d+)(?::(-?\d+))?(?:@(-?\d+))?,/g,
    ) ?? []) {
      const first = (this.#spanStarts.at(-1) ?? 0) + Number(idDelta);
      this.#addSpan(first, first - Number(idMinusChange), (this.#spanRevisions.at(-1) ?? 0) + Number(revisionDelta));
    }
  }

  get state(): LedgerState {
    const { firstId, nextId, pinnedTargets: meanings } = this;
    return { firstId, nextId, meanings, paragraphIds: this.#paragraphIds, spans: this.#spans, pins: { ...this.pins } };
  }

  /** Records, once, how the tracked elements that came with the upload group into changes. */
  adopt(groups: readonly (readonly number[])[]): void {
    const members = groups.flatMap((group) => group.map((id) => [id, group[0] as number] as const));
    for (const [id, change] of members.sort(([a], [b]) => a - b)) {
      if (change !== this.#spanChanges.at(-1)) this.#addSpan(id, change, 0);
    }
  }

  /** Moves the counters up to these, if they are below. */
  skipTo(nextId: number, paragraphIds: number): void {
    this.nextId = Math.max(this.nextId, nextId);
    this.#paragraphIds = Math.max(this.#paragraphIds, paragraphIds);
  }

  /** An id for a bookmark, a comment or a range. */
  newAnnotationId(): number {
    while (this.strays.has(this.nextId)) this.nextId++;
    return this.nextId++;
  }

  /** An id for a tracked element of this change or, with none, of a new change that takes the id as its own. */
  newTrackedId(change: number | undefined, revision: number): number {
    const id = this.newAnnotationId();
    if (change === undefined || change !== this.#spanChanges.at(-1) || revision !== this.#spanRevisions.at(-1)) {
      this.#addSpan(id, change ?? id, revision);
    }
    return id;
  }

  changeOf(id: number): number {
    return this.#spanChanges[this.#spanOf(id)] ?? id;
  }

  /** The document's revision that this element's change was made or last added to in, or 0 if it was uploaded. */
  madeInRevision(id: number): number {
    return this.#spanRevisions[this.#spanOf(id)] ?? 0;
  }

  /** Never the same twice, so that the id of a paragraph that is gone names no other. */
  newParagraphId(isTaken: (id: string) => boolean): string {
    // An odd factor visits every 31-bit value once, and keeps neighbours' ids far apart, so that a typo names nothing.
    const id = (Math.imul(++this.#paragraphIds, 0x2f6b_9d35) & 0x7fff_ffff).toString(16).toUpperCase().padStart(8, "0");
    return isTaken(id) ? this.newParagraphId(isTaken) : id;
  }

  /** When a paragraph's id was given out, counting from 1. An id that came with the file is 0. */
  seniorityOf(paragraphId: string): number {
    // This factor undoes the one above.
    const count = Math.imul(Number.parseInt(paragraphId, 16), 0xba75_8d1d) & 0x7fff_ffff;
    return count <= this.#paragraphIds ? count : 0;
  }

  #addSpan(first: number, change: number, revision: number): void {
    const revisionDelta = revision - (this.#spanRevisions.at(-1) ?? 0);
    const idDelta = first - (this.#spanStarts.at(-1) ?? 0);
    this.#spans += `${idDelta}${first === change ? "" : `:${first - change}`}${revisionDelta === 1 ? "" : `@${revisionDelta}`},`;
    this.#spanStarts.push(first);
    this.#spanChanges.push(change);
    this.#spanRevisions.push(revision);
  }

  #spanOf(id: number): number {
    return firstIndex(this.#spanStarts.length, (i) => (this.#spanStarts[i] as number) > id) - 1;
  }
}

export const changeId = (change: number): string => `tc${change}`;
