// A citation that names no clause is broken only if nothing else explains it.
import { ReferenceFault } from "../../../../gen/morph/v1/references_pb.js";
import type { Block } from "../../model/records.js";
import { type Citation, citedNameOf } from "../../text/citations.js";
import { keyOf } from "../../text/labels.js";
import type { Clause } from "../outline/clause.js";
import type { CitationConventions } from "./citation-conventions.js";
import { byCaption } from "./judge.js";
import { broken, type ReferenceFinding, type Site } from "./reference.js";
import type { Timeline } from "./timeline.js";
import { headingKeyOf, isLikeHeading, unreadHeadingsOf } from "./unread-headings.js";

export class UnresolvedCitations {
  #unreadHeadings: Map<string, Block> | undefined;

  constructor(
    private readonly timeline: Timeline,
    private readonly sites: readonly Site[],
    private readonly conventions: CitationConventions,
    private readonly hasRelatedFiles: boolean,
  ) {}

  /** `outer` is the finding of the citation that it is said to lie in. Nothing for what only looked like a reference. */
  find(
    site: Site,
    citation: Citation,
    outer: ReferenceFinding | undefined,
    isForeign: boolean,
  ): ReferenceFinding | undefined {
    const { conventions } = this;
    const { block } = site;
    const external = { status: "external", source: citation.source ?? citation.likelySource ?? outer?.source } as const;
    const container =
      outer?.targetId && !citation.isLooselyWithin ? this.timeline.clauseNow(outer.targetId) : undefined;
    if (citation.number.startsWith("(") || citation.isCounted) return undefined;
    // The clause around it is reported, and stands for it.
    if (citation.within?.isDivision === false && !citation.isLooselyWithin) {
      if (isForeign || !container || !this.#hasItemsLike(citation, container)) return undefined;
    } else if (conventions.isRelative(citation)) return undefined;
    else if (isForeign) return external;
    else if (conventions.isTentative(citation, block)) return undefined;
    if (isLikeHeading(site) && (citation.isDivision || this.#unreadHeading(citation) === block)) return undefined;
    if (conventions.mayBeForeign(citation, block)) return external;
    if (outer && !citation.isLooselyWithin && !(container && this.#hasClauses(container)))
      return outer.meantId && outer.status === "broken" ? undefined : external;
    const heading = this.#unreadHeading(citation) ?? this.#firstSubclause(citation);
    if (heading)
      return heading === block && citation.isDivision ? undefined : { status: "sound", targetId: heading.id };
    const reason = `${citedNameOf(citation)} is not in ${this.hasRelatedFiles ? "this file or the related ones" : "this file"}.`;
    if (citation.isDivision) return broken(reason, undefined, ReferenceFault.MISSING_SCHEDULE);
    return { ...broken(reason), ...byCaption(this.timeline, site) };
  }

  /** A schedule may be only a title page that stands for a document of its own. */
  #hasClauses({ index, end }: Clause): boolean {
    const { current } = this.timeline;
    for (let at = index + 1; at < Math.min(end, current.paragraphs.length); at++)
      if (current.startingAt(at)) return true;
    return false;
  }

  /** Whether a clause's parts have labels of this kind. Where they have none, `paragraph 2` counts paragraphs. */
  #hasItemsLike({ number }: Citation, clause: Clause): boolean {
    const key = keyOf(number);
    const seconds = this.timeline.current.numbered(`${clause.key}.${/^\d/.test(key) ? "2" : "b"}`);
    return key !== "1" && seconds.some(({ index }) => clause.contains(index));
  }

  /** Where there is a Section 5.1, there is an Article V. */
  #firstSubclause({ number, isDivision, within }: Citation): Block | undefined {
    const [first] =
      isDivision || within || number.includes("(") ? [] : this.timeline.current.numbered(`${keyOf(number)}.1`);
    return first && first.parent?.key !== keyOf(number) ? this.timeline.document.blocks[first.index] : undefined;
  }

  #unreadHeading(citation: Citation): Block | undefined {
    this.#unreadHeadings ??= unreadHeadingsOf(this.timeline.document, this.timeline.current, this.sites);
    return this.#unreadHeadings.get(headingKeyOf(citation));
  }
}
