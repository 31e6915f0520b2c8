import { isUtf8 } from "node:buffer";
import { Element, TreeBuilder } from "./element.js";
import { damagedFile, oversizeFile } from "./faults.js";
import { InflatedEntry } from "./inflated-entry.js";
import { FILE_LIMITS } from "./limits.js";
import { Scope } from "./xml/namespaces.js";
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

class UnitBuilder extends TreeBuilder {
  #containers = 0;
  #depth = 0;
  #elements = 0;
  /** The depth inside a run's properties. They are a third of all elements, and are built only if they are revised. */
  #skipped = 0;
  #isRevised = false;
  visit: UnitVisitor | undefined;

  override open(name: string, scope: Scope, lead: number, start: number, tagEnd: number): void {
    if (this.#skipped > 0 || (this.visit && this.current.name === "w:rPr" && this.current.parent?.name === "w:r")) {
      this.#skipped++;
      this.#isRevised ||= name === "w:rPrChange";
      return;
    }
    super.open(name, scope, lead, start, tagEnd);
    if (this.#depth === 0) this.current.parent = undefined;
    if (this.#depth++ === this.#containers && (this.#depth === 1 || CONTAINERS.has(name))) this.#containers++;
    if (++this.#elements > FILE_LIMITS.elementsPerBlock) {
      throw oversizeFile("XML elements in one paragraph or row", FILE_LIMITS.elementsPerBlock);
    }
  }

  override close(tail: number, end: number): void {
    if (this.#skipped > 0) {
      this.#skipped--;
      this.current.expanded = false;
      return;
    }
    const closed = this.current;
    super.close(tail, end);
    if (this.#isRevised) closed.expand();
    this.#isRevised = false;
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
export function parseEntry(entry: ZipEntry, visit?: UnitVisitor): Element {
  if (entry.size > FILE_LIMITS.xmlPartBytes) throw oversizeFile("bytes of XML in one part", FILE_LIMITS.xmlPartBytes);
  const source = new InflatedEntry(entry);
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
