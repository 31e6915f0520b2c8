import { isDeepStrictEqual } from "node:util";
import { type IdRange, joinRanges } from "./id-ranges.js";
import { IdSpans } from "./id-spans.js";
import { Owners, type OwnersState } from "./owners.js";

/** Ids from here up, such as random ones, are not counted. New ids start above the highest id below it. */
export const STRAY_ID = 2 ** 29;

/** How far above the counter the paragraph ids of another Morph's file are looked for. */
const FOREIGN_PARAGRAPH_IDS = 2 ** 18;

/** The fresh ids of a file that was uploaded to an existing session, where its own ids may have named other things. */
export interface Reissue {
  /** The `w:id` below this have been used. A tracked element with one takes a fresh id, unless its change returned. */
  readonly usedIds: number;
  /** The changes that came back as they were: the id of each, and then those of its tracked elements. */
  readonly returnedChanges: readonly (readonly number[])[];
  /** The ids in the file whose paragraphs and rows take fresh ones. */
  readonly paragraphIds: readonly string[];
  /** The fresh id of each comment that takes one, by its id in the file. */
  readonly commentIds: readonly (readonly [stated: string, fresh: string])[];
  /** Absent from a file stored when only text that touched was one change. The ids of its changes rest on that. */
  readonly groupsByIdea?: true;
}

/** Whether the upload had Word track changes. */
export type UploadedTracking = "on" | "off" | "noSettings";

/** What a content control stored while it showed some text. */
export interface ControlState {
  readonly showsPrompt?: true | undefined;
  /** Its date or its choice. */
  readonly stored?: string | undefined;
}

export interface LedgerState extends OwnersState {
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
  readonly staleReferences?: readonly string[] | undefined;
  readonly combined?: readonly string[] | undefined;
  readonly lastNoteId?: number | undefined;
  /** Present from the first tracked write. */
  readonly uploadedTracking?: UploadedTracking | undefined;
  /** By a digest of a control and a text that it showed. */
  readonly controlStates?: Readonly<Record<string, ControlState>> | undefined;
  /** Present until the first commit writes the fresh ids into the file. Till then, the counters are where they start. */
  readonly reissue?: Reissue | undefined;
}

/** The change that a tracked element belongs to, and the revision that made it. */
interface Origin {
  readonly change: number;
  readonly revision: number;
}

/** How far a session has counted its ids. They belong to the session and not to a revision, so they only grow. */
export type IdCounters = Pick<LedgerState, "nextId" | "paragraphIds" | "lastNoteId"> & {
  readonly usedRanges?: readonly IdRange[] | undefined;
};

/**
 * What the file cannot say about itself: which tracked elements make up one change, which of them were made in this
 * session, when and by whom, and the ids of tables and cells that lost the row or paragraph they were named after.
 */
export class Ledger {
  /** Annotation ids from this one up were given out in this session. */
  firstId = 0;
  nextId = 0;
  /** The highest `w:id` that a footnote or endnote has had. */
  lastNoteId = 0;
  /** Covers the counted paragraph ids of the files that the session has replaced. Only its counters store this. */
  usedRanges: readonly IdRange[] | undefined;
  readonly strays = new Set<number>();
  readonly owners: Owners;
  readonly pins: Record<string, string>;
  /** The paragraph that a typed reference means, or that a cited one moved to, where the file no longer shows it. */
  pinnedTargets: Readonly<Record<string, string>> | undefined;
  /** The references that were already stale when the file first forgot how it had been numbered. Undefined till then. */
  staleReferences: readonly string[] | undefined;
  uploadedTracking: LedgerState["uploadedTracking"];
  controlStates: LedgerState["controlStates"];
  /** See `combined-copies.ts`. */
  combined: readonly string[] | undefined;
  #paragraphIds: number;
  readonly #spans = new IdSpans<Origin>((first, { change, revision }, before) => {
    const revisionDelta = revision - (before?.revision ?? 0);
    return `${first === change ? "" : `:${first - change}`}${revisionDelta === 1 ? "" : `@${revisionDelta}`}`;
  });

  constructor(state?: LedgerState) {
    this.firstId = state?.firstId ?? 0;
    this.nextId = state?.nextId ?? 0;
    this.lastNoteId = state?.lastNoteId ?? 0;
    this.#paragraphIds = state?.paragraphIds ?? 0;
    this.pins = { ...state?.pins };
    this.owners = new Owners(state);
    this.pinnedTargets = state?.meanings;
    this.uploadedTracking = state?.uploadedTracking;
    this.controlStates = state?.controlStates;
    this.combined = state?.combined;
    this.staleReferences = state?.staleReferences;
    for (const [, idDelta, idMinusChange = 0, revisionDelta = 1] of state?.spans.matchAll(
      /(\d+)(?::(-?\d+))?(?:@(-?\d+))?,/g,
    ) ?? []) {
      const first = this.#spans.lastStart + Number(idDelta);
      const revision = (this.#spans.last?.revision ?? 0) + Number(revisionDelta);
      this.#spans.add(first, { change: first - Number(idMinusChange), revision });
    }
  }

  get state(): LedgerState {
    const { firstId, nextId, lastNoteId, pinnedTargets: meanings, staleReferences } = this;
    const counters = { firstId, nextId, lastNoteId, paragraphIds: this.#paragraphIds };
    return {
      ...counters,
      uploadedTracking: this.uploadedTracking,
      controlStates: this.controlStates,
      combined: this.combined,
      meanings,
      staleReferences,
      spans: this.#spans.text,
      pins: { ...this.pins },
      ...this.owners.state,
    };
  }

  get counters(): IdCounters {
    const { nextId, lastNoteId, usedRanges } = this;
    return { nextId, paragraphIds: this.#paragraphIds, lastNoteId, usedRanges };
  }

  /** This ledger as it was when it had that state. */
  rewoundTo(state: LedgerState): Ledger {
    const earlier = new Ledger(state);
    earlier.usedRanges = this.usedRanges;
    for (const id of this.strays) earlier.strays.add(id);
    return earlier;
  }

  /** Records, once, how the tracked elements that came with the upload group into changes. */
  adopt(groups: readonly (readonly number[])[]): void {
    const members = groups.flatMap((group) => group.map((id) => [id, group[0] as number] as const));
    for (const [id, change] of members.sort(([a], [b]) => a - b)) {
      if (change !== this.#spans.last?.change) this.#spans.add(id, { change, revision: 0 });
    }
  }

  /** Moves the counters up to these, if they are below. */
  skipTo({ nextId, paragraphIds, lastNoteId = 0, usedRanges = [] }: IdCounters): void {
    this.addUsedRanges(usedRanges);
    this.lastNoteId = Math.max(this.lastNoteId, lastNoteId);
    this.nextId = Math.max(this.nextId, nextId);
    this.#paragraphIds = Math.max(this.#paragraphIds, paragraphIds);
  }

  addUsedRanges(ranges: readonly IdRange[]): void {
    if (ranges.length > 0) this.usedRanges = joinRanges([...(this.usedRanges ?? []), ...ranges]);
  }

  /** Moves the counter past the ids that Morph gave a file's paragraphs in another session. */
  skipParagraphIds(ids: Iterable<string>): void {
    const limit = this.#paragraphIds + FOREIGN_PARAGRAPH_IDS;
    for (const id of ids) {
      const count = countOf(id);
      if (count < limit && count > this.#paragraphIds) this.#paragraphIds = count;
    }
  }

  /** Gives tracked elements that come back the change and the revision that an earlier ledger has for them. */
  recall(ids: readonly number[], earlier: Ledger): void {
    const differing = new Set(ids.filter((id) => !isDeepStrictEqual(this.#originOf(id), earlier.#originOf(id))));
    if (differing.size === 0) return;
    const originOf = (id: number): Origin => (differing.has(id) ? earlier : this).#originOf(id);
    for (const span of this.#spans.takeCutAt(differing, originOf)) this.#spans.add(...span);
  }

  /** An id for a bookmark, a comment or a range. */
  newAnnotationId(): number {
    while (this.strays.has(this.nextId)) this.nextId++;
    return this.nextId++;
  }

  /** An id for a tracked element of this change or, with none, of a new change that takes the id as its own. */
  newTrackedId(change: number | undefined, revision: number): number {
    const id = this.newAnnotationId();
    const { last } = this.#spans;
    if (change === undefined || change !== last?.change || revision !== last.revision)
      this.#spans.add(id, { change: change ?? id, revision });
    return id;
  }

  /** The id for a further element of the same change as this one, made in the same revision. */
  newTrackedIdBeside(id: number): number {
    return this.newTrackedId(this.changeOf(id), this.madeInRevision(id));
  }

  changeOf(id: number): number {
    return this.#originOf(id).change;
  }

  /** The document's revision that this element's change was made or last added to in, or 0 if it was uploaded. */
  madeInRevision(id: number): number {
    return this.#originOf(id).revision;
  }

  /** Never the same twice, so that the id of a paragraph that is gone names no other. */
  newParagraphId(isTaken: (id: string) => boolean): string {
    // An odd factor visits every 31-bit value once, and keeps neighbours' ids far apart, so that a typo names nothing.
    const id = (Math.imul(++this.#paragraphIds, 0x2f6b_9d35) & 0x7fff_ffff).toString(16).toUpperCase().padStart(8, "0");
    return isTaken(id) ? this.newParagraphId(isTaken) : id;
  }

  /** When a paragraph's id was given out, counting from 1. An id that came with the file is 0. */
  seniorityOf(paragraphId: string): number {
    const count = countOf(paragraphId);
    return count <= this.#paragraphIds ? count : 0;
  }

  #originOf(id: number): Origin {
    return this.#spans.of(id) ?? { change: id, revision: 0 };
  }
}

/** The count at which `newParagraphId` gives this id. The factor undoes the one there. */
const countOf = (paragraphId: string): number => Math.imul(Number.parseInt(paragraphId, 16), 0xba75_8d1d) & 0x7fff_ffff;

export const changeId = (change: number): string => `tc${change}`;
