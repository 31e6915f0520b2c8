import { posix } from "node:path";
import { CONTENT_TYPES, readContentTypes } from "./content-types.js";
import { type Element, element } from "./element.js";
import { damagedFile } from "./faults.js";
import { InflatedEntry } from "./inflated-entry.js";
import { Part, type PartChanges } from "./part.js";
import {
  partKey,
  RELATIONSHIPS_TYPE,
  type Relationship,
  readRelationships,
  relationshipsPartOf,
} from "./relationships.js";
import { parseEntry, type UnitVisitor } from "./units.js";
import { uriOf } from "./xml/namespaces.js";
import { PROLOG } from "./xml/rewriter.js";
import { haveSameBytes, inflateEntry, newEntry, type ZipEntry } from "./zip/entry.js";

/** The parts of a file and the relationships between them. Entries that nobody edits are never inflated. */
export class Package {
  readonly #entries = new Map<string, ZipEntry>();
  readonly #parts = new Map<string, Part>();
  /** The names of the entries that were put or deleted since the last flush. */
  readonly #replaced = new Set<string>();
  /** For the root of each part of relationships that has been added to since the last save, the ids that it has had. */
  readonly #relationshipIds = new Map<Element, Set<string | undefined>>();
  #inflated: InflatedEntry | undefined;
  #flushCount = 0;

  constructor(entries: readonly ZipEntry[]) {
    for (const entry of entries) {
      const key = partKey(entry.name);
      const twin = this.#entries.get(key);
      if (twin && twin.crc !== entry.crc)
        throw damagedFile(`its archive holds two different files named ${entry.name}`);
      this.#entries.set(key, entry);
    }
  }

  get names(): string[] {
    return [...this.#entries.values()].map((entry) => entry.name);
  }

  get openParts(): Part[] {
    return [...this.#parts.values()];
  }

  /** Whether anything has been edited since the last flush. */
  get isDirty(): boolean {
    return this.#replaced.size > 0 || this.#dirtyParts().length > 0;
  }

  get replacedNames(): string[] {
    return [...this.#replaced];
  }

  /** How many flushes have changed anything. */
  get flushCount(): number {
    return this.#flushCount;
  }

  has(name: string): boolean {
    return this.#entries.has(partKey(name));
  }

  /** A fingerprint of an entry's content as of the last save, made without inflating it. */
  checksum(name: string): string | undefined {
    const entry = this.#entries.get(partKey(name));
    return entry && `${entry.crc >>> 0} ${entry.size}`;
  }

  /** Any entry's content, as of the last save. */
  bytes(name: string): Buffer | undefined {
    const entry = this.#entries.get(partKey(name));
    return entry && inflateEntry(entry);
  }

  /** The same for an XML part, in UTF-8. */
  xmlBytes(name: string): Buffer | undefined {
    const entry = this.#entries.get(partKey(name));
    return entry && this.#inflatedOnce(entry).bytes;
  }

  /** False if a part is missing, or is unedited and its bytes fail a test. That costs far less than a parse. */
  mayHold(name: string | undefined, test: (bytes: Buffer) => boolean): boolean {
    if (name === undefined || !this.has(name)) return false;
    return this.#parts.has(partKey(name)) || test(this.xmlBytes(name) as Buffer);
  }

  /** Whether a part and one of another package are unedited and have the same bytes, or are both missing. */
  hasSameAs(name: string | undefined, other: Package, otherName: string | undefined): boolean {
    const [key, otherKey] = [partKey(name ?? ""), partKey(otherName ?? "")];
    if (this.#parts.has(key) || other.#parts.has(otherKey)) return false;
    const [ours, theirs] = [this.#entries.get(key), other.#entries.get(otherKey)];
    return ours && theirs ? haveSameBytes(ours, theirs) : ours === theirs;
  }

  /** A part's XML, for reading only. The package does not keep it. */
  read(name: string | undefined): Element | undefined {
    const key = partKey(name ?? "");
    const entry = this.#entries.get(key);
    return (
      this.#parts.get(key)?.root ?? (entry?.size ? parseEntry(entry, undefined, this.#inflatedOnce(entry)) : undefined)
    );
  }

  /** Opens a part for editing. It stays open, and its edits are saved by `flush`. */
  open(name: string, visit?: UnitVisitor): Part {
    const key = partKey(name);
    const entry = this.#entries.get(key);
    if (!entry) throw damagedFile(`${name} is missing`);
    const part = this.#parts.get(key) ?? new Part(entry, visit);
    this.#parts.set(key, part);
    if (!visit) part.splitIntoSegments();
    return part;
  }

  /** Each call reads all the types. For many parts, use `readContentTypes`. */
  contentType(name: string): string | undefined {
    return readContentTypes(this.read(CONTENT_TYPES))(name);
  }

  relationships(owner: string): Relationship[] {
    return readRelationships(owner, this.read(relationshipsPartOf(owner)));
  }

  /** Adds or replaces an entry. A new one needs its content type. */
  put(name: string, content: Uint8Array, contentType?: string): void {
    this.#parts.delete(partKey(name));
    this.#entries.set(partKey(name), newEntry(name, content));
    this.#replaced.add(name);
    if (contentType && this.contentType(name) !== contentType) {
      this.#dropContentType(name);
      this.open(CONTENT_TYPES).root.insert(element("ct:Override", { PartName: `/${name}`, ContentType: contentType }));
    }
  }

  /** Adds an XML part that holds only its root, which is given by canonical name. */
  create(name: string, root: string, contentType: string, strict: boolean): void {
    const [alias, local] = root.split(":") as [string, string];
    const tag = alias === "rel" ? `${local} xmlns` : `${root} xmlns:${alias}`;
    this.put(name, Buffer.from(`${PROLOG}<${tag}="${uriOf(alias, strict)}"/>`), contentType);
  }

  /** Returns the new relationship's id. */
  relate(owner: string, type: string, target: string, isExternal = false): string {
    const name = relationshipsPartOf(owner);
    if (!this.has(name)) this.create(name, "rel:Relationships", RELATIONSHIPS_TYPE, false);
    const { root } = this.open(name);
    const taken = this.#relationshipIds.get(root) ?? new Set(root.children.map((link) => link.attribute("Id")));
    this.#relationshipIds.set(root, taken);
    let number = taken.size + 1;
    while (taken.has(`rId${number}`)) number++;
    taken.add(`rId${number}`);
    const Target = isExternal ? target : posix.relative(`/${posix.dirname(owner)}`, `/${target}`);
    root.insert(
      element("rel:Relationship", {
        Id: `rId${number}`,
        Type: type,
        Target,
        TargetMode: isExternal ? "External" : undefined,
      }),
    );
    return `rId${number}`;
  }

  unrelate(owner: string, links: readonly Relationship[]): void {
    const ids = new Set<string | undefined>(links.map(({ id }) => id));
    for (const link of ids.size > 0 ? this.open(relationshipsPartOf(owner)).root.children : [])
      if (ids.has(link.attribute("Id"))) link.remove();
  }

  /** Removes a part with its content type, its own relationships and those that `owner` has to it. */
  delete(name: string, owner: string): void {
    this.unrelate(
      owner,
      this.relationships(owner).filter(({ target }) => partKey(target) === partKey(name)),
    );
    for (const gone of [name, relationshipsPartOf(name)]) {
      this.#dropContentType(gone);
      this.#entries.delete(partKey(gone));
      this.#parts.delete(partKey(gone));
    }
    this.#replaced.add(name);
  }

  flush(): Map<Part, PartChanges> {
    if (this.isDirty) this.#flushCount++;
    this.#replaced.clear();
    return new Map(this.#dirtyParts().map((part) => [part, part.flush()]));
  }

  /** Every entry as of the last flush. */
  entries(): ZipEntry[] {
    this.#relationshipIds.clear();
    for (const [key, part] of this.#parts) this.#entries.set(key, part.entry());
    return [...this.#entries.values()];
  }

  /** Takes equal entries in the place of those that it has. */
  swapEntries(copies: ReadonlyMap<ZipEntry, ZipEntry>): void {
    for (const [key, entry] of this.#entries) this.#entries.set(key, copies.get(entry) ?? entry);
    for (const part of this.#parts.values()) part.swapEntry(copies);
  }

  /** Lets go of the trees and plain bytes that were needed for one call. */
  releaseXml(): void {
    this.#inflated = undefined;
    for (const part of this.#parts.values()) part.releaseXml();
  }

  #dirtyParts(): Part[] {
    return this.openParts.filter((part) => part.root.dirty);
  }

  /** Only the latest is kept, as an export may read every part. */
  #inflatedOnce(entry: ZipEntry): InflatedEntry {
    if (this.#inflated?.entry !== entry) this.#inflated = new InflatedEntry(entry);
    return this.#inflated;
  }

  #dropContentType(name: string): void {
    for (const type of this.open(CONTENT_TYPES).root.children) {
      if (partKey(type.attribute("PartName") ?? "") === partKey(name)) type.remove();
    }
  }
}
