// Finds what each reference means, and whether it still says so.

import { ReferenceFault, ReferenceKind } from "../../../../gen/morph/v1/references_pb.js";
import type { Block } from "../../model/records.js";
import { LONGEST_TITLE } from "../../model/titles.js";
import type { Citation } from "../../text/citations.js";
import { divisionLabelOf } from "../../text/cues.js";
import { keyOf, partsOf } from "../../text/labels.js";
import { singularOf } from "../../text/outline-words.js";
import { plainWords } from "../../text/plain-words.js";
import { firstIndex } from "../../text/sequence.js";
import type { Clause } from "../outline/clause.js";
import { bookmarksOf } from "./bookmarks.js";
import { CitationConventions } from "./citation-conventions.js";
import { CountedReferences } from "./counted-references.js";
import { withDirection } from "./directions.js";
import type { Disturbance } from "./disturbance.js";
import { judge, stemsOfCaption } from "./judge.js";
import { withRangesChecked } from "./ranges.js";
import { broken, captionOf, pinKeyOf, type Reference, type ReferenceFinding, type Site } from "./reference.js";
import type { RelatedFile } from "./related.js";
import { isCaptionOf } from "./resolve-citation.js";
import { sitesIn } from "./sites.js";
import type { Timeline } from "./timeline.js";
import { TypedReferences } from "./typed-references.js";

export interface ResolveOptions {
  readonly related?: readonly RelatedFile[];
  /**
   * The document revision of the write in progress. Text that is older was written against the timeline's previous
   * outline.
   */
  readonly revision?: number;
  readonly only?: ReferenceKind;
  /** Leaves out all other blocks. */
  readonly within?: ReadonlySet<Block>;
  /** Leaves out the blocks that hold no reference within its reach. */
  readonly disturbance?: Disturbance | undefined;
}

export function referencesIn(timeline: Timeline, options: ResolveOptions = {}): Reference[] {
  return withRangesChecked(timeline, new ReferenceReader(timeline, options).read());
}

class ReferenceReader {
  readonly #sites: Site[];
  readonly #conventions: CitationConventions;
  readonly #typed: TypedReferences;
  readonly #findings = new Map<Site, ReferenceFinding | undefined>();
  #entries: readonly Site[] | undefined;
  #byCitation: Map<Citation | undefined, Site> | undefined;
  #bookmarks: ((name: string) => string | undefined) | undefined;

  constructor(
    private readonly timeline: Timeline,
    private readonly options: ResolveOptions,
  ) {
    this.#sites = sitesIn(timeline.document);
    this.#conventions = new CitationConventions(timeline.document, timeline.current, this.#sites);
    this.#typed = new TypedReferences(timeline, this.#sites, this.#conventions, options);
  }

  read(): Reference[] {
    const { only, within } = this.options;
    if (only)
      return this.#sites.flatMap((site) => (site.kind === only && this.#reference(site, this.#find(site))) || []);
    const counted = new CountedReferences(this.timeline, this.#sites);
    const more = [...counted.outdatedFields(), ...counted.typed(this.#conventions)].filter(
      ({ site }) => within?.has(site.block) ?? true,
    );
    const references: Reference[] = [];
    for (const site of this.#wantedSites(counted, more)) {
      const narrowed = site.field && counted.field(site);
      const reference = this.#reference(narrowed?.site ?? site, narrowed?.finding ?? this.#find(site));
      if (reference) references.push(reference);
    }
    if (more.length === 0) return references;
    return [...references, ...more].sort(
      (a, b) => a.site.block.index - b.site.block.index || a.site.start - b.site.start,
    );
  }

  /** Whole blocks, as a reference's id and its range depend on those beside it. */
  #wantedSites(counted: CountedReferences, more: readonly Reference[]): readonly Site[] {
    const { disturbance, within } = this.options;
    if (within) return this.#sites.filter(({ block }) => within.has(block));
    if (!disturbance) return this.#sites;
    const reached = this.#sites.filter(
      (site) =>
        (site.field && counted.field(site)) || disturbance.mayReach(site, this.#bookmarkedId(site), this.#conventions),
    );
    const blocks = new Set([...reached, ...more.map(({ site }) => site)].map(({ block }) => block));
    return this.#sites.filter(({ block }) => blocks.has(block));
  }

  #reference(site: Site, finding: ReferenceFinding | undefined): Reference | undefined {
    if (!finding || !site.direction) return finding && { site, finding };
    const listed: ReferenceFinding[] = [];
    for (let each = site.citation?.previous; each; each = each.previous) {
      const earlier = this.#findingOf(each);
      if (earlier?.targetId) listed.push(earlier);
    }
    return { site, finding: withDirection(this.timeline, site, finding, listed) };
  }

  /** Nothing for what only looked like a reference. */
  #find(site: Site): ReferenceFinding | undefined {
    if (site.kind === ReferenceKind.FIELD) return this.#field(site);
    if (site.kind === ReferenceKind.CONTENTS) return this.#entry(site);
    if (!this.#findings.has(site)) {
      // Set first, as two citations may each claim to lie in the other.
      this.#findings.set(site, undefined);
      const citation = site.citation as Citation;
      this.#findings.set(site, this.#typed.find(site, citation, citation.within && this.#findingOf(citation.within)));
    }
    return this.#findings.get(site);
  }

  #findingOf(citation: Citation): ReferenceFinding | undefined {
    this.#byCitation ??= new Map(this.#sites.map((site) => [site.citation, site]));
    const site = this.#byCitation.get(citation);
    return site && this.#find(site);
  }

  #bookmarkedId({ bookmark }: Site): string | undefined {
    if (!bookmark) return undefined;
    this.#bookmarks ??= bookmarksOf(this.timeline.document);
    return this.#bookmarks(bookmark);
  }

  #field(site: Site): ReferenceFinding | undefined {
    const id = this.#bookmarkedId(site);
    if (!id) return broken("Its bookmark is missing, so Word will show an error when it updates it.");
    const finding = judge(this.timeline, site.field?.isOfNote ? { ...site, label: "" } : site, id);
    return site.label !== "" || site.direction || finding.status === "broken" ? finding : undefined;
  }

  #entry(site: Site): ReferenceFinding | undefined {
    const id = this.#bookmarkedId(site) ?? this.timeline.pinnedTargets?.[pinKeyOf(site)] ?? this.#listed(site);
    if (id) return judge(this.timeline, site, id);
    if (site.bookmark) return { ...broken("The heading that it lists is gone."), isUnlisted: true };
    const reason = "No clause has its title, so what it lists may be gone.";
    return this.#listsNothing(site) ? { status: "doubtful", fault: ReferenceFault.MISSING_CLAUSE, reason } : undefined;
  }

  /** Whether nothing like a typed entry's title lies between the clauses of the entries beside it. */
  #listsNothing(site: Site): boolean {
    const title = site.row?.title ?? captionOf(site) ?? "";
    const stems = stemsOfCaption(title);
    const entries = this.#entries ?? this.#sites.filter(({ kind }) => kind === ReferenceKind.CONTENTS);
    this.#entries = entries;
    const at = firstIndex(entries.length, (i) => (entries[i] as Site).block.index >= site.block.index);
    const [above, below] = [entries[at - 1], entries[at + 1]].map((each) => each && this.#listed(each));
    if (stems.length === 0 || site.label === "" || !above || !below) return false;
    const { document } = this.timeline;
    const [from, to] = [above, below].map((id) => (document.find(id) as Block).index) as [number, number];
    const texts = document.blocks.slice(from, to).map(({ text }) => text.toLowerCase());
    const startsAlike = (text: string): boolean => stems.some((stem) => text.slice(0, LONGEST_TITLE).includes(stem));
    // A heading may have run into the paragraph above it.
    return from < to && !texts.slice(1).some(startsAlike) && !plainWords(texts.join(" ")).includes(plainWords(title));
  }

  /** The heading of a contents entry that has no bookmark. */
  #listed(site: Site): string | undefined {
    const written = divisionLabelOf(site.row?.text ?? (site.block.text.split("\t")[0] as string))?.word;
    const word = written && singularOf(written);
    const title = site.row?.title ?? captionOf(site);
    const view = this.timeline.viewOf(site, this.options.revision);
    const named = word ? view.divisions(word, keyOf(site.label)) : view.numbered(keyOf(site.label));
    const found = named.find((clause) => !title || isCaptionOf(view, clause, title));
    const isAlike = ({ label, kind, word: own }: Clause): boolean =>
      own === word && kind !== "item" && (site.label === "" || label.parts.length === partsOf(site.label).length);
    const [clause, rival] = found ? [found] : this.timeline.titled(title ?? "").filter(isAlike);
    return rival ? undefined : clause?.id;
  }
}
