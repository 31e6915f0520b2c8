// Finds what a typed reference means, in this file or a related one.
import { bracketsBeyond } from "../../text/citation-numbers.js";
import { type Citation, citedNameOf } from "../../text/citations.js";
import { plainWords } from "../../text/plain-words.js";
import type { Outline } from "../outline/outline.js";
import { type CitationConventions, isTitled } from "./citation-conventions.js";
import { judge } from "./judge.js";
import { broken, captionOf, pinKeyOf, type ReferenceFinding, type Site } from "./reference.js";
import type { RelatedFile } from "./related.js";
import { hasBody, isCaptionOf, itemsIn, type Resolution, resolveCitation } from "./resolve-citation.js";
import { Timeline } from "./timeline.js";
import { isLikeHeading } from "./unread-headings.js";
import { UnresolvedCitations } from "./unresolved-citations.js";

export class TypedReferences {
  readonly #related: { name: string; timeline: Timeline }[];
  readonly #revision: number | undefined;
  readonly #unresolved: UnresolvedCitations;

  constructor(
    private readonly timeline: Timeline,
    sites: readonly Site[],
    private readonly conventions: CitationConventions,
    { related = [], revision }: { readonly related?: readonly RelatedFile[]; readonly revision?: number },
  ) {
    this.#related = related.map(({ name, document }) => ({ name, timeline: new Timeline(document) }));
    this.#revision = revision;
    this.#unresolved = new UnresolvedCitations(timeline, sites, conventions, related.length > 0);
  }

  /** `container` is the finding of the citation that it is said to lie in. Nothing for what only looked like a reference. */
  find(site: Site, written: Citation, container: ReferenceFinding | undefined): ReferenceFinding | undefined {
    const { timeline, conventions } = this;
    if (conventions.isOtherLanguage(written, site.block)) return undefined;
    const citation = this.#withoutTitle(site, written);
    const isForeign =
      conventions.isForeign(citation, site.block) ||
      container?.status === "external" ||
      container?.relatedSessionId !== undefined;
    if (citation.within && !container && !isForeign) return undefined;
    const here = (outer: ReferenceFinding | undefined): Found | undefined =>
      isForeign ? undefined : this.#resolve(site, citation, timeline, outer);
    const likeliest = here(container) ?? (citation.isLooselyWithin ? here(undefined) : undefined);
    // A schedule cites the body of its contract, which may be a related file.
    const found = likeliest?.isUnexpected && this.#related.length > 0 ? undefined : likeliest;
    if (citation.isBare) {
      const caption = captionOf(site) as string;
      const isCaption =
        (found && isCaptionOf(found.view, found.clause, caption)) ||
        (!isForeign && timeline.titled(caption).length > 0);
      if (!isCaption) return undefined;
    }
    const isRelative = conventions.isRelative(citation);
    const pinned = isForeign ? undefined : timeline.pinnedTargets?.[pinKeyOf(site)];
    const doubt = (): string | undefined => conventions.doubtOf(citation, site.block);
    if (pinned)
      return withDoubt(judge(timeline, site, pinned, { rest: restOf(citation, timeline, pinned), isRelative }), doubt);
    if (!found) {
      const mayBeRelated = !citation.isStatute && !citation.isOwn && !citation.number.startsWith("(");
      const related = mayBeRelated ? this.#inRelated(site, citation, container, isForeign) : undefined;
      return related ?? this.#unresolved.find(site, citation, container, isForeign);
    }
    const finding = judge(timeline, site, found.clause.id, { ...found, isRelative });
    const heading = (): string | undefined =>
      isLikeHeading(site) && !this.#isTitleAfter(site, found) ? "It may be a heading, and no reference." : undefined;
    return withDoubt(
      finding,
      () => rivalOf(found) ?? doubt() ?? heading() ?? this.#reinterpreted(site, found, finding),
    );
  }

  /** In `Section 9 Governing Law`, what looks like the name of a law is the title of the clause. */
  #withoutTitle(site: Site, citation: Citation): Citation {
    if (!citation.isSourceBare) return citation;
    const plain = { ...citation, source: undefined, likelySource: undefined, isStatute: false };
    const found = citation.within ? undefined : this.#resolve(site, plain, this.timeline, undefined);
    const name = plainWords(citation.source ?? citation.likelySource ?? "");
    return found && plainWords(found.view.titleOf(found.clause)).startsWith(name) ? plain : citation;
  }

  #isTitleAfter({ block, end }: Site, { view, clause }: Found): boolean {
    const [title, after] = [plainWords(view.titleOf(clause)), plainWords(block.text.slice(end, end + 200))];
    return title !== "" && after.startsWith(title.slice(0, 12));
  }

  /** An edit may change how the outline is read, and so a clause's number, though no label has changed. */
  #reinterpreted(
    { writtenIn }: Site,
    { view, clause }: Found,
    { targetId, currentLabel }: ReferenceFinding,
  ): string | undefined {
    if (!currentLabel || writtenIn !== undefined || targetId !== clause.id) return undefined;
    const { timeline } = this;
    for (let now = timeline.clauseNow(clause.id); now; now = now.parent)
      if (timeline.clauseIn(view, now)?.label.written.number !== now.label.written.number) return undefined;
    return "Its clause has the label that it had, but now seems to lie in another clause.";
  }

  #resolve(site: Site, citation: Citation, timeline: Timeline, outer: ReferenceFinding | undefined): Found | undefined {
    const isHere = timeline === this.timeline;
    const container = outer?.meantId ? timeline.clauseNow(outer.meantId) : undefined;
    const isInText =
      citation.number.startsWith("(") && site.block.paragraphs.some((each) => itemsIn(each).has(citation.number));
    if (isInText || (outer && !outer.meantId)) return undefined;
    for (const view of new Set([timeline.viewOf(site, this.#revision), timeline.current])) {
      const within =
        outer &&
        (view.startingAt(view.indexOf(outer.meantId as string)) ?? (container && timeline.clauseIn(view, container)));
      if (outer && !within) continue;
      // A reference that names the terms that it means does so because it stands outside them.
      const isInOwnDivision =
        citation.isInOwnDivision || (isHere && this.conventions.namesOwnAttachment(citation, site.block));
      const citingClause =
        isHere && (!citation.source || isInOwnDivision) ? timeline.clauseAroundIn(view, site.block.index) : undefined;
      const isRelative = this.conventions.isRelative(citation);
      const resolution = resolveCitation(view, citation, {
        citingClause,
        within,
        caption: captionOf(site),
        isRelative,
        mayBeWhole: isRelative && this.conventions.mayNameWholeClause(citation),
        isInOwnDivision,
      });
      if (resolution) return { ...resolution, view };
    }
    return undefined;
  }

  #inRelated(
    site: Site,
    citation: Citation,
    outer: ReferenceFinding | undefined,
    isForeign: boolean,
  ): ReferenceFinding | undefined {
    const isMeant = ({ name, timeline }: { name: string; timeline: Timeline }): boolean => {
      if (outer) return outer.relatedSessionId === name;
      if (citation.source) return isTitled(timeline.document, citation.source);
      return citation.isDivision || (hasBody(timeline.current) && !hasBody(this.timeline.current));
    };
    const files = this.#related.filter(isMeant);
    for (const { name, timeline } of files) {
      const found = this.#resolve(site, citation, timeline, outer);
      if (found)
        return {
          ...withDoubt(judge(timeline, site, found.clause.id, found), () => rivalOf(found)),
          relatedSessionId: name,
        };
    }
    const [only, other] = files;
    if (!only || other || !isForeign || (citation.isDivision && !outer)) return undefined;
    return { ...broken(`${citedNameOf(citation)} is not in the related file.`), relatedSessionId: only.name };
  }
}

interface Found extends Resolution {
  readonly view: Outline;
}

function rivalOf({ clause, rival, isUnexpected, view }: Found): string | undefined {
  if (rival) return `It could also mean ${view.labelOf(rival)}, at block ${rival.id}.`;
  return isUnexpected
    ? `Its number is that of ${view.labelOf(clause)}, but it does not say that it means that one.`
    : undefined;
}

function withDoubt(finding: ReferenceFinding, doubt: () => string | undefined): ReferenceFinding {
  const reason = finding.status === "drifted" ? doubt() : undefined;
  return reason ? { ...finding, reason } : finding;
}

/** The brackets of a number that go deeper than the clause that it is pinned to. */
function restOf({ number }: Citation, timeline: Timeline, id: string): string {
  return bracketsBeyond(number, timeline.clauseNow(id)?.number).join("");
}
