import type { Element } from "./element.js";
import type { InflatedEntry } from "./inflated-entry.js";
import { joinSegments, SEGMENT_BYTES, Segment, storedSegments } from "./segment.js";
import { isContainer, parseEntry, type UnitVisitor } from "./units.js";
import { isStrictUri, type Scope, uriOf } from "./xml/namespaces.js";
import { type Placement, Serialiser } from "./xml/serialiser.js";
import type { ZipEntry } from "./zip/entry.js";

/** One of the two tags of a container. */
class Tag {
  constructor(
    readonly container: Element,
    readonly isStart: boolean,
  ) {}
}

type Piece = Element | Tag;

interface Stretch {
  readonly segment: Segment;
  readonly pieces: readonly Piece[];
}

/** The units that a flush replaced, as they were, and those that took their place. Both are in document order. */
export interface PartChanges {
  readonly before: { readonly unit: Element; readonly original: Element }[];
  readonly after: Element[];
}

/** An XML part that can be edited through `root`, and saved at the cost of the units that changed. */
export class Part {
  readonly root: Element;
  #entry: ZipEntry;
  #stretches: Stretch[] = [];
  #hasUnsavedSegments = false;
  #isPacked = false;
  readonly #tags = new WeakMap<Element, readonly [Tag, Tag]>();

  /** The visitor may set attributes. They count as part of the file, and are saved with the first change. */
  constructor(entry: ZipEntry, visit: UnitVisitor = () => {}) {
    this.#entry = entry;
    this.root = parseEntry(entry, visit);
  }

  get name(): string {
    return this.#entry.name;
  }

  get isStrict(): boolean {
    const scope = this.root.scope as Scope;
    return [...scope.prefixes()].some((prefix) => isStrictUri(scope.uri(prefix) ?? ""));
  }

  get retainedBytes(): number {
    return this.#stretches.reduce((sum, { segment }) => sum + segment.retainedBytes, 0) || this.#entry.size;
  }

  /** Cuts the part into segments. It must be called before any edit that `flush` is to report. */
  splitIntoSegments(): void {
    if (this.#stretches.length > 0) return;
    const source = this.root.source as InflatedEntry;
    this.#hasUnsavedSegments = this.root.dirty;
    this.#stretches = this.#write(this.#pieces(), this.#hasUnsavedSegments ? [] : storedSegments(this.#entry));
    source.release();
    if (this.root.overrides) this.flush();
  }

  /** Does one small step of cutting into segments and deflating. False when none was left. */
  prepare(): boolean {
    const isCut = this.#stretches.length > 0;
    this.splitIntoSegments();
    const waiting = this.#stretches.find(({ segment }) => !segment.isDeflated)?.segment;
    if (isCut) waiting?.compress();
    if (isCut && !waiting && !this.#isPacked) {
      this.#isPacked = true;
      if (this.#stretches.length > 4) Segment.pack(this.#stretches.map(({ segment }) => segment));
    }
    return !isCut || waiting !== undefined;
  }

  /** Lets go of the trees and plain bytes that were needed for one call. */
  releaseXml(): void {
    for (const { segment, pieces } of this.#stretches) {
      if (!segment.isInflated) continue;
      for (const piece of pieces) if (!(piece instanceof Tag)) piece.collapse();
      segment.releasePlainBytes();
    }
  }

  /** Writes the edits made since the last flush into new segments. */
  flush(): PartChanges {
    const pieces = this.#pieces();
    const stale = new Map(this.#stretches.map((stretch) => [stretch.pieces[0], stretch]));
    const plan: (Stretch | Piece[])[] = [];
    for (let at = 0; at < pieces.length; ) {
      const stretch = stale.get(pieces[at]);
      const last = plan.at(-1);
      if (stretch && isIntact(stretch, pieces, at)) {
        stale.delete(pieces[at]);
        plan.push(stretch);
        at += stretch.pieces.length;
      } else if (Array.isArray(last)) last.push(pieces[at++] as Piece);
      else plan.push([pieces[at++] as Piece]);
    }
    const difference = differenceOf(
      this.root,
      [...stale.values()].flatMap((stretch) => stretch.pieces),
      plan.filter((step) => Array.isArray(step)).flat(),
    );
    this.#stretches = plan.flatMap((step) => (Array.isArray(step) ? this.#write(step) : step));
    this.#hasUnsavedSegments = true;
    // Writing may have declared a namespace on the root, whose start tag must then be written again.
    if (this.root.overrides) this.flush();
    return difference;
  }

  /** The part as of its last flush. */
  entry(): ZipEntry {
    this.splitIntoSegments();
    const segments = this.#stretches.map(({ segment }) => segment);
    if (this.#hasUnsavedSegments) this.#entry = joinSegments(this.#entry, segments);
    this.#hasUnsavedSegments = false;
    return this.#entry;
  }

  #pieces(element = this.root, pieces: Piece[] = []): Piece[] {
    const tags = this.#tags.get(element) ?? [new Tag(element, true), new Tag(element, false)];
    this.#tags.set(element, tags);
    element.dirty = false;
    pieces.push(tags[0]);
    for (let child = element.first; child; child = child.next) {
      if (child.name !== "w:p" && isContainer(child)) this.#pieces(child, pieces);
      else pieces.push(child);
    }
    pieces.push(tags[1]);
    return pieces;
  }

  #write(pieces: readonly Piece[], stored: ReturnType<typeof storedSegments> = []): Stretch[] {
    const out = new Serialiser((alias) => this.#declare(alias));
    const stretches: Stretch[] = [];
    let placed: [Element, Placement][] = [];
    let from = 0;
    pieces.forEach((piece, index) => {
      if (piece instanceof Tag) this.#writeTag(piece, out);
      else placed.push([piece, out.element(piece, piece.parent?.scope as Scope)]);
      const known = stored[stretches.length];
      // An edited segment grows a little; cutting it at once would make many tiny segments.
      const limit = known?.length ?? (this.#stretches.length > 0 && stretches.length === 0 ? 1.5 : 1) * SEGMENT_BYTES;
      if (out.length < limit && index < pieces.length - 1) return;
      const isKnown = out.length === known?.length;
      if (!isKnown) stored.length = 0;
      const segment = new Segment(out.take(), isKnown ? known.deflated : undefined);
      for (const [unit, placement] of placed) unit.rebase(segment, ...placement);
      stretches.push({ segment, pieces: pieces.slice(from, index + 1) });
      placed = [];
      from = index + 1;
    });
    return stretches;
  }

  /** A container spans segments, so it keeps its two tags in bytes of its own. */
  #writeTag({ container, isStart }: Tag, out: Serialiser): void {
    if (isStart && (container.overrides || this.#stretches.length === 0 || container.tail > container.tagEnd)) {
      const tags = new Serialiser(out.declare, 256);
      const scope = tags.startTag(container, (container.parent ?? container).scope as Scope);
      const tagEnd = tags.length;
      tags.endTag(container, scope);
      const { firstChild, lastChild } = container;
      const bytes = tags.take();
      container.rebase({ bytes }, scope, 0, container.start - container.lead, tagEnd, tagEnd, bytes.length);
      Object.assign(container, { firstChild, lastChild });
    }
    out.copy(
      container.source?.bytes as Buffer,
      isStart ? 0 : container.tail,
      isStart ? container.tagEnd : container.end,
    );
  }

  #declare(alias: string): string {
    const scope = this.root.scope as Scope;
    let prefix = alias.startsWith("{") ? "ns" : alias;
    while (scope.uri(prefix) !== undefined) prefix += "x";
    const uri = uriOf(alias, this.isStrict);
    scope.bind(prefix, uri);
    this.root.set(`xmlns:${prefix}`, uri);
    // Word's later namespaces are not in the standard, and older readers must be told that they may skip them.
    if (/^w\d/.test(alias)) {
      if (!scope.prefixOf("mc", false)) this.#declare("mc");
      this.root.set("mc:Ignorable", `${this.root.attribute("mc:Ignorable") ?? ""} ${prefix}`.trim());
    }
    return prefix;
  }
}

function isIntact(stretch: Stretch, pieces: readonly Piece[], at: number): boolean {
  for (let i = 0; i < stretch.pieces.length; i++) {
    const piece = pieces[at + i];
    if (!piece || piece !== stretch.pieces[i]) return false;
    if (piece instanceof Tag ? piece.container.overrides : piece.dirty) return false;
  }
  return true;
}

function differenceOf(root: Element, before: readonly Piece[], after: readonly Piece[]): PartChanges {
  const changed = (pieces: readonly Piece[], others: Set<Piece>): Element[] =>
    pieces.filter((piece): piece is Element => !(piece instanceof Tag) && (piece.dirty || !others.has(piece)));
  // An original gets a parent, which does not list it as a child, so that it inherits attributes such as `xml:space`.
  const originalOf = (unit: Element): Element => Object.assign(unit.original(), { parent: unit.parent ?? root });
  return {
    before: changed(before, new Set(after)).map((unit) => ({ unit, original: originalOf(unit) })),
    after: changed(after, new Set(before)),
  };
}
