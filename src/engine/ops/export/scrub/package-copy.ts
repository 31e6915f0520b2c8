import { posix } from "node:path";
import { CONTENT_TYPES, readContentTypes } from "../../../../ooxml/content-types.js";
import type { Package } from "../../../../ooxml/package.js";
import {
  partKey,
  RELATIONSHIPS_TYPE,
  type Relationship,
  relationshipsPartOf,
} from "../../../../ooxml/relationships.js";
import { uriOf } from "../../../../ooxml/xml/namespaces.js";
import { PROLOG } from "../../../../ooxml/xml/rewriter.js";
import { escapeAttribute } from "../../../../ooxml/xml/text.js";
import { deflatedEntry, newEntry, type ZipEntry } from "../../../../ooxml/zip/entry.js";
import { USUAL_PART_NAME, USUAL_TYPE } from "./allowed-parts.js";
import type { ScrubReport } from "./report.js";

const COMPRESSED = /\.(jpe?g|png|gif|webp)$/;

/** What goes out of one part. */
export interface PartCopy {
  readonly bytes: Uint8Array;
  readonly links: readonly Relationship[];
}

export interface CopyPlan {
  readonly rootLinks: readonly Relationship[];
  /** Is given a relationship that leads to a part, and the part's name in the copy. */
  readonly copyPart: (link: Relationship, name: string) => PartCopy;
  readonly keepsNames: boolean;
}

/**
 * Builds a new archive of the parts that the plan reaches from the root, each visited once. Relationships, content
 * types and ZIP headers are written anew, so nothing else of the old archive is in it.
 */
export function copyPackage(
  pkg: Package,
  { rootLinks, copyPart, keepsNames }: CopyPlan,
  report: ScrubReport,
): ZipEntry[] {
  const typeOf = readContentTypes(pkg.read(CONTENT_TYPES));
  const reached = new Map<string, { link: Relationship; name: string }>();
  const entries: ZipEntry[] = [];
  let renamed = 0;

  function nameOf(link: Relationship): string {
    const key = partKey(link.target);
    let name = reached.get(key)?.name ?? link.target;
    if (reached.has(key)) return name;
    const extension = /\.[a-z]{3,5}$/.exec(key)?.[0] ?? ".bin";
    if (!keepsNames && !USUAL_PART_NAME.test(name))
      name = link.kind === "officeDocument" ? "word/main.xml" : `word/part${++renamed}${extension}`;
    reached.set(key, { link, name });
    return name;
  }

  function vetted(type: string, part: string): string {
    if (!USUAL_TYPE.test(type)) report.places.add(`a type in ${part}`);
    return type;
  }

  function addLinks(owner: string, links: readonly Relationship[]): void {
    const name = relationshipsPartOf(owner);
    const tags = links.map((link) => {
      const Target = link.isExternal ? link.target : posix.relative(`/${posix.dirname(owner)}`, `/${nameOf(link)}`);
      const mode = link.isExternal && !Target.startsWith("#") && { TargetMode: "External" };
      return tag("Relationship", { Id: link.id, Type: vetted(link.type, name), Target, ...mode });
    });
    if (tags.length > 0) entries.push(listEntry(name, "Relationships", "rel", tags));
  }

  addLinks("", rootLinks);
  const types = [
    tag("Default", { Extension: "rels", ContentType: RELATIONSHIPS_TYPE }),
    tag("Default", { Extension: "xml", ContentType: "application/xml" }),
  ];
  // The map grows as it is walked.
  for (const { link, name } of reached.values()) {
    const { bytes, links } = copyPart(link, name);
    entries.push((COMPRESSED.test(name) ? newEntry : deflatedEntry)(name, bytes));
    const ContentType = vetted(typeOf(link.target) ?? "application/octet-stream", CONTENT_TYPES);
    types.push(tag("Override", { PartName: `/${name}`, ContentType }));
    addLinks(name, links);
  }
  return [listEntry(CONTENT_TYPES, "Types", "ct", types), ...entries];
}

function tag(name: string, attributes: Record<string, string>): string {
  const pairs = Object.entries(attributes).map(([key, value]) => ` ${key}="${escapeAttribute(value)}"`);
  return `<${name}${pairs.join("")}/>`;
}

function listEntry(name: string, root: string, alias: string, tags: readonly string[]): ZipEntry {
  return deflatedEntry(
    name,
    Buffer.from(`${PROLOG}<${root} xmlns="${uriOf(alias, false)}">${tags.join("")}</${root}>`),
  );
}
