import { isUtf8 } from "node:buffer";
import { Element, TreeBuilder } from "./element.js";
import { damagedFile, oversizeFile } from "./faults.js";
import { InflatedEntry } from "./inflated-entry.js";
import { FILE_LIMITS } from "./limits.js";
import { Scope } from "./xml/namespaces.js";
import { KnownStretches, type StartTag } from "./xml/repeats.js";
import { MalformedXml, scan } from "./xml/scanner.js";
import type { ZipEntry } from "./zip/entry.js";

const CONTAINERS = new Set(["w:body", "w:tbl", "w:sdt", "w:sdtContent", "w:customXml"]);

/**
 * A part's root, and the body, tables and controls directly under it, are containers: they stay parsed. Their other
 * children, such as paragraphs, rows and notes, are units: bytes that become a tree only while they are in use.
 */
export function isContainer(element: Element): boolean {
  if (!element.parent) return element.first !== undefined;
  return CONTAINERS.has(element.name) && isContainer(element.parent) && element.first !== undefined;
}

export type UnitVisitor = (unit: Element) => void;

/** Formatting is half of all XML, and a document has few kinds of it. */
const isFormatting = (name: string): boolean => name === "w:rPr" || name === "w:pPr" || name === "w:tcPr";

/** Longer formatting seldom repeats. This also bounds how deep unparsed content can be. */
const LONGEST_SHARED = 1024;
const MOST_SHARED = 4096;

/** With a visitor, formatting that repeats is left unparsed until it is read. */
class UnitBuilder extends TreeBuilder {
  #containers = 0;
  #depth = 0;
  #elements = 0;
  readonly #formatting = new KnownStretches<Element>(this.source.bytes);
  visit: UnitVisitor | undefined;

  override open(tag: StartTag, lead: number, start: number, tagEnd: number): number {
    const { name } = tag;
    super.open(tag, lead, start, tagEnd);
    if (this.#depth === 0) this.current.parent = undefined;
    if (this.#depth++ === this.#containers && (this.#depth === 1 || CONTAINERS.has(name))) this.#containers++;
    if (++this.#elements > FILE_LIMITS.elementsPerBlock) {
      throw oversizeFile("XML elements in one paragraph or row", FILE_LIMITS.elementsPerBlock);
    }
    const earlier = isFormatting(name) ? this.#formatting.find(start) : undefined;
    if (earlier?.scope !== tag.scope) return tagEnd;
    this.current.shared = earlier;
    this.current.expanded = earlier.tail === earlier.tagEnd;
    return start + earlier.tail - earlier.start;
  }

  override close(tail: number, end: number): void {
    const closed = this.current;
    super.close(tail, end);
    if (this.visit && isFormatting(closed.name) && !closed.shared) this.#share(closed);
    if (--this.#depth > this.#containers) return;
    this.#elements = 0;
    if (this.#depth < this.#containers) this.#containers--;
    else if (this.visit) {
      this.visit(closed);
      shed(closed);
    }
    if (this.#depth === 0) this.current = new Element("");
    if (this.#depth === 0 && this.roots.push(closed) > 1)
      throw new MalformedXml(`a second root at byte ${closed.start}`);
  }

  #share(formatting: Element): void {
    if (formatting.end - formatting.start > LONGEST_SHARED || this.#formatting.size >= MOST_SHARED) return;
    formatting.shared = formatting.original();
    this.#formatting.add(formatting.start, formatting.end, formatting.shared);
  }

  readonly roots: Element[] = [];
}

/** Forgets all of a unit's tree that can be parsed again. It must have changed in attributes only. */
function shed(element: Element): void {
  let holdsChange = false;
  for (let child = element.firstChild; element.dirty && child; child = child.next) holdsChange ||= child.dirty;
  if (holdsChange) for (let child = element.firstChild; child; child = child.next) shed(child);
  else element.collapse();
}

/** Parses a part. With a visitor, each unit's tree is passed to it and then dropped, so no whole tree is ever held. */
export function parseEntry(entry: ZipEntry, visit?: UnitVisitor, source = new InflatedEntry(entry)): Element {
  if (entry.size > FILE_LIMITS.xmlPartBytes) throw oversizeFile("bytes of XML in one part", FILE_LIMITS.xmlPartBytes);
  const { bytes } = source;
  if (!isUtf8(bytes)) throw damagedFile(`${entry.name} is not encoded as UTF-8`);
  const builder = new UnitBuilder(source, new Element(""));
  builder.visit = visit;
  try {
    scan(bytes, 0, bytes.length, new Scope(), builder);
  } catch (error) {
    throw error instanceof MalformedXml ? damagedFile(`${entry.name} has ${error.message}`) : error;
  }
  const [root] = builder.roots;
  if (!root) throw damagedFile(`${entry.name} holds no XML`);
  return root;
}
