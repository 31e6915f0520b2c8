import { posix } from "node:path";
import { MorphError } from "../../../../errors/morph-error.js";
import type { Element } from "../../../../ooxml/element.js";
import { inventoryOf } from "../../../../ooxml/inventory.js";
import type { Package } from "../../../../ooxml/package.js";
import type { Relationship } from "../../../../ooxml/relationships.js";
import { rewriteXml } from "../../../../ooxml/xml/rewriter.js";
import type { ZipEntry } from "../../../../ooxml/zip/entry.js";
import { isPublicAddress } from "../../../text/addresses.js";
import { AUTHORS, kindIn, LINKS, LOCAL_PATHS } from "./allowed-markup.js";
import { EXTERNAL_KINDS, MARKUP_KINDS, PROPERTY_KINDS, REMOVED_KINDS, UNCITED_KINDS } from "./allowed-parts.js";
import { scrubForeignContent } from "./foreign-content.js";
import { isPageMarkup, MarkupFilter } from "./markup.js";
import { copyPackage, type PartCopy } from "./package-copy.js";
import { scrubPicture } from "./pictures/pictures.js";
import { scrubProperties } from "./properties.js";
import type { ScrubReport } from "./report.js";

export interface PartsContext {
  readonly report: ScrubReport;
  readonly authors: readonly string[];
  /** A workbook or a presentation is not vetted: it loses only its properties, paths and pictures' metadata. */
  readonly isWord: boolean;
  readonly citesSources: boolean;
  /** Scrubs an embedded archive, and says in a few words how far. */
  readonly scrubEmbedded: (file: Buffer) => { readonly file: Uint8Array; readonly state: string };
}

/** The entries of a copy that holds only the parts, relationships and markup that may go out. */
export function scrubParts(pkg: Package, context: PartsContext): ZipEntry[] {
  if (inventoryOf(pkg).strays.length > 0) context.report.removed.add("stray files");
  const scrubber = new PartScrubber(pkg, context);
  const copyPart = (link: Relationship, name: string): PartCopy => scrubber.copy(link, name);
  return copyPackage(pkg, { rootLinks: scrubber.rootLinks(), copyPart, keepsNames: !context.isWord }, context.report);
}

class PartScrubber {
  readonly #markup: MarkupFilter;

  constructor(
    readonly pkg: Package,
    readonly context: PartsContext,
  ) {
    this.#markup = new MarkupFilter(context.report);
  }

  rootLinks(): Relationship[] {
    const links = this.pkg.relationships("");
    const main = links.find(({ kind }) => kind === "officeDocument");
    const isNeeded = (link: Relationship): boolean =>
      link === main || (PROPERTY_KINDS.has(link.kind) && readIfXml(this.pkg, link) !== undefined);
    const going = links.filter((link) => this.#isPart(link) && isNeeded(link));
    this.#reportRemoved(links, new Set(going));
    return going.map((link, i) => ({ ...link, id: `rId${i + 1}` }));
  }

  copy(link: Relationship, name: string): PartCopy {
    const { report, isWord } = this.context;
    const isProperties = PROPERTY_KINDS.has(link.kind);
    const root = isProperties || (isWord && MARKUP_KINDS.has(link.kind)) ? readIfXml(this.pkg, link) : undefined;
    if (root && isProperties) return { bytes: scrubProperties(root, report), links: [] };
    if (root && isPageMarkup(root)) return this.#copyMarkup(root, link, name);
    const bytes = this.pkg.bytes(link.target) as Buffer;
    const picture = scrubPicture(bytes);
    if (picture && !picture.equals(bytes)) report.removed.add("pictures' metadata");
    if (picture) return { bytes: picture, links: [] };
    if (bytes.toString("latin1", 0, 4) === "PK\x03\x04") {
      const { file, state } = this.context.scrubEmbedded(bytes);
      report.files.add(`${name} (${state})`);
      return { bytes: file, links: [] };
    }
    if (link.kind === "font") report.kept.add("embedded fonts");
    else if (link.kind !== "customXmlProps") report.files.add(name);
    const content = scrubForeignContent(bytes, this.context.authors);
    if (!content.equals(bytes)) report.removed.add("embedded files' metadata");
    return { bytes: content, links: this.#linksOfUnvetted(link.target) };
  }

  #copyMarkup(root: Element, { target, kind }: Relationship, name: string): PartCopy {
    const links = this.pkg.relationships(target).map(withinDocument);
    const byId = new Map(links.map((link) => [link.id, link]));
    const going = new Map<Relationship, string>();
    let lastNumber = 0;
    const send = (link: Relationship): string => {
      let id = going.get(link) ?? link.id;
      if (going.has(link)) return id;
      if (!/^(rId\d+|R[\da-f]{16,32})$/.test(id)) {
        do id = `rId${++lastNumber}`;
        while (byId.has(id));
      }
      going.set(link, id);
      if (link.isExternal) this.context.report.kept.add(LINKS);
      return id;
    };
    this.#markup.filter(root, name, (id) => {
      const link = byId.get(id);
      const isAddressOfAuthor = kind === "comments" && /^mailto:/i.test(link?.target ?? "");
      if (isAddressOfAuthor) this.context.report.removed.add(AUTHORS);
      const isPublic = link?.isExternal && EXTERNAL_KINDS.has(link.kind) && isPublicAddress(link.target);
      return link && !isAddressOfAuthor && (isPublic || this.#isPart(link)) ? send(link) : undefined;
    });
    for (const link of links)
      if (this.#isPart(link) && (UNCITED_KINDS.has(link.kind) || this.#holdsCitedSources(link))) send(link);
    this.#reportRemoved(links, going);
    return { bytes: rewriteXml(root), links: [...going].map(([link, id]) => ({ ...link, id })) };
  }

  /** What such a part cites is unknown, so each relationship stays, and one to a local path leads nowhere. */
  #linksOfUnvetted(owner: string): Relationship[] {
    return this.pkg.relationships(owner).flatMap((link) => {
      if (!link.isExternal) return this.#isPart(link) ? link : [];
      if (isPublicAddress(link.target)) return link;
      this.context.report.removed.add(LOCAL_PATHS);
      return { ...link, target: "removed" };
    });
  }

  #holdsCitedSources(link: Relationship): boolean {
    const isCandidate = this.context.citesSources && link.kind === "customXml";
    return isCandidate && /bibliography\}:Sources$/.test(readIfXml(this.pkg, link)?.name ?? "");
  }

  #isPart({ isExternal, target }: Relationship): boolean {
    return !isExternal && this.pkg.has(target) && !/\.rels$|^\[Content_Types\]/i.test(target);
  }

  #reportRemoved(links: readonly Relationship[], going: { has(link: Relationship): boolean }): void {
    for (const link of links.filter((each) => !going.has(each))) {
      const isLocal = link.isExternal && !isPublicAddress(link.target);
      this.context.report.removed.add(
        kindIn(REMOVED_KINDS, link.kind) ?? (isLocal ? LOCAL_PATHS : "unused parts and links"),
      );
    }
  }
}

/** A picture's link to a bookmark is a relationship whose target is no part. */
function withinDocument(link: Relationship): Relationship {
  const target = posix.basename(link.target);
  return link.kind === "hyperlink" && !link.isExternal && target.startsWith("#")
    ? { ...link, target, isExternal: true }
    : link;
}

/** Nothing if the part is not XML that can be parsed. */
export function readIfXml(pkg: Package, { target }: Relationship): Element | undefined {
  try {
    return pkg.read(target);
  } catch (error) {
    if (error instanceof MorphError) return undefined;
    throw error;
  }
}
