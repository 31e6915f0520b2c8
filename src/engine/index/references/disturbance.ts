// Tells the references that a write cannot have touched, so that a receipt need not resolve them.

import { ReferenceKind } from "../../../../gen/morph/v1/references_pb.js";
import type { Block } from "../../model/records.js";
import { sharedEnds } from "../../text/sequence.js";
import type { CitationConventions } from "./citation-conventions.js";
import { pinKeyOf, type Site } from "./reference.js";
import { clausesMissingFrom, type Timeline } from "./timeline.js";

/** What the numbers of a clause and of every citation of it have in common: the 4 of `4.2(a)`. */
const stemOf = (number: string): number => Number.parseInt(number, 10);

/** The clauses that a write renumbered, and those that are no longer where the upload had them. */
export class Disturbance {
  #clauses: { readonly stems: ReadonlySet<number>; readonly hasScope: boolean } | undefined;
  /** How many paragraphs at the start and at the end the write left as they were. */
  readonly #kept: readonly [head: number, tail: number];

  /** `affected` are the paragraphs whose clause has another number now, or none. */
  constructor(
    private readonly timeline: Timeline,
    private readonly affected: ReadonlySet<string>,
  ) {
    const { previous, current } = timeline;
    this.#kept = sharedEnds((previous ?? current).paragraphs, current.paragraphs);
  }

  /**
   * False only for an old, unpinned reference in an old block that means no such clause, if it means any.
   * `bookmarkedId` is the paragraph that its bookmark starts in.
   */
  mayReach(site: Site, bookmarkedId: string | undefined, conventions: CitationConventions): boolean {
    const { pinnedTargets } = this.timeline;
    const { citation, kind } = site;
    if (site.writtenIn !== undefined || site.direction || this.#isNew(site.block)) return true;
    if (bookmarkedId) return this.#isDisturbed(bookmarkedId);
    if (kind !== ReferenceKind.HARDCODED || !citation) return true;
    if (citation.within || pinnedTargets?.[pinKeyOf(site)]) return true;
    this.#clauses ??= this.#findClauses();
    if (citation.isDivision) return this.#clauses.hasScope;
    const stem = stemOf(citation.number);
    return Number.isNaN(stem) || this.#clauses.stems.has(stem) || conventions.isRelative(citation);
  }

  /** A block outside the body counts as new, as no outline has it. */
  #isNew(block: Block): boolean {
    const { previous, current } = this.timeline;
    const [[head, tail], { length }] = [this.#kept, current.paragraphs];
    const isKept = block.index < head || (block.index >= length - tail && block.index < length);
    return !isKept && previous?.indexOf(block.id) === -1;
  }

  #isDisturbed(id: string): boolean {
    const { current } = this.timeline;
    return this.affected.has(id) || current.startingAt(current.indexOf(id))?.id !== id;
  }

  /** An old citation is resolved in the original outline, or failing that in the current one. */
  #findClauses(): { stems: Set<number>; hasScope: boolean } {
    const { original, current } = this.timeline;
    const found = clausesMissingFrom(current, original);
    for (const id of this.affected) {
      for (const view of [original, current]) {
        const clause = view.startingAt(view.indexOf(id));
        if (clause) found.push(clause);
      }
    }
    return { stems: new Set(found.map(({ key }) => stemOf(key))), hasScope: found.some(({ isScope }) => isScope) };
  }
}
