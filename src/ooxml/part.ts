import type { Element } from "./element.js";
import type { InflatedEntry } from "./inflated-entry.js";
import { firstPieceOf, isUnit, linkPieces, type PartPiece, partPiecesOf, pieceAfter, type Tag } from "./pieces.js";
import { joinSegments, SEGMENT_BYTES, Segment, storedSegments } from "./segment.js";
import { parseEntry, type UnitVisitor } from "./units.js";
import { isStrictUri, type Scope, uriOf } from "./xml/namespaces.js";
import { type Placement, Serialiser } from "./xml/serialiser.js";
import type { ZipEntry } from "./zip/entry.js";

interface Stretch {
  readonly segment: Segment;
  readonly pieces: readonly PartPiece[];
  /** The indexes of the pieces that are tags. */
  readonly tagPlaces: readonly number[];
}

/** A part as it now is: the stretches that are intact, and between them the pieces that must be written again. */
interface Plan {
  readonly steps: (Stretch | PartPiece[])[];
  readonly stale: Stretch[];
}

/** What `revert` needs. */
interface Mark {
  readonly stretches: Stretch[];
  readonly hasUnsavedSegments: boolean;
  /** Each unit of those stretches that has been written again, with a copy that points at its old bytes. */
  originals?: Map<Element, Element>;
  /** The units that were edited, added or removed. */
  changed?: Set<Element>;
}

/** The units that a flush replaced, as they were, and those that took their place. Both are in document order. */
export interface PartChanges {
  readonly before: { readonly unit: Element; readonly original: Element }[];
  readonly after: Element[];
}

/** Segments are written here, one at a time, and then copied out. */
const room = Buffer.allocUnsafeSlow(4 * SEGMENT_BYTES);

/** An XML part that can be edited through `root`, and saved at the cost of the units that changed. */
export class Part {
  readonly root: Element;
  #entry: ZipEntry;
  #stretches: Stretch[] = [];
  #hasUnsavedSegments = false;
  /** Whether its deflated segments lie together, as stored ones do. */
  #isPacked: boolean;
  #mark: Mark | undefined;

  /** The visitor may set attributes. They count as part of the file, and are saved with the first change. */
  constructor(entry: ZipEntry, visit: UnitVisitor = () => {}) {
    this.#entry = entry;
    this.#isPacked = entry.segmentTable !== undefined;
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
    this.#stretches = this.#write(partPiecesOf(this.root), this.#hasUnsavedSegments ? [] : storedSegments(this.#entry));
    this.#clearContainers();
    source.release();
    if (this.root.overrides) this.flush();
  }

  /** Does one small step of cutting into segments and deflating. False when none was left. */
  prepare(): boolean {
    const isCut = this.#stretches.length > 0;
    this.splitIntoSegments();
    const waiting = this.#stretches.find(({ segment }) => !segment.isDeflated)?.segment;
    if (isCut) waiting?.compress();
    if (isCut && !waiting) this.#packOnce();
    return !isCut || waiting !== undefined;
  }

  /** Lets go of the trees and plain bytes that were needed for one call. */
  releaseXml(): void {
    this.#mark = undefined;
    for (const { segment, pieces } of this.#stretches) {
      if (!segment.isInflated) continue;
      for (const piece of pieces) if (isUnit(piece)) piece.collapse();
      segment.releasePlainBytes();
    }
  }

  /** The units that have been edited or added since the last flush. */
  dirtyUnits(): Element[] {
    return this.#plan().steps.flatMap((step) => (Array.isArray(step) ? step.filter(isUnit).filter(isDirty) : []));
  }

  /** Writes the edits made since the last flush into new segments. */
  flush(): PartChanges {
    const { steps, stale } = this.#plan();
    const [was, now] = [stale.flatMap(({ pieces }) => pieces), steps.filter((step) => Array.isArray(step)).flat()];
    const difference = differenceOf(this.root, was, now);
    this.#noteForRevert(was, now, difference);
    this.#stretches = steps.flatMap((step) => (Array.isArray(step) ? this.#write(step) : step));
    this.#clearContainers();
    this.#hasUnsavedSegments = true;
    // Writing may have declared a namespace on the root, whose start tag must then be written again.
    if (this.root.overrides) this.flush();
    return difference;
  }

  /** Notes the state that `revert` goes back to. Nothing may be waiting for a flush. */
  mark(): void {
    this.#mark = { stretches: this.#stretches, hasUnsavedSegments: this.#hasUnsavedSegments };
  }

  /** False with no mark, or once a container has been added, removed or given other attributes. */
  get canRevert(): boolean {
    return this.#mark !== undefined && !this.root.dirty;
  }

  /** Takes back the flushes since `mark`, and gives what that changed. */
  revert(): PartChanges {
    const { stretches, hasUnsavedSegments, originals = [], changed } = this.#mark as Mark;
    this.#mark = undefined;
    const changedIn = (ours: Stretch[], theirs: Set<Stretch>): Element[] =>
      ours.flatMap((each) => (theirs.has(each) ? [] : each.pieces.filter(isUnit).filter((unit) => changed?.has(unit))));
    const before = changedIn(this.#stretches, new Set(stretches)).map((unit) => withOriginal(this.root, unit));
    const after = changedIn(stretches, new Set(this.#stretches));
    for (const [unit, { name, source, scope, lead, start, tagEnd, tail, end }] of originals) {
      unit.name = name;
      unit.rebase(source as Segment, scope as Scope, lead, start, tagEnd, tail, end);
    }
    linkPieces(stretches.map(({ pieces }) => pieces));
    this.#stretches = stretches;
    this.#hasUnsavedSegments = hasUnsavedSegments;
    return { before, after };
  }

  /** The part as of its last flush. */
  entry(): ZipEntry {
    this.splitIntoSegments();
    if (!this.#hasUnsavedSegments) return this.#entry;
    this.#packOnce();
    const segments = this.#stretches.map(({ segment }) => segment);
    this.#entry = joinSegments(this.#entry, segments);
    this.#hasUnsavedSegments = false;
    return this.#entry;
  }

  swapEntry(copies: ReadonlyMap<ZipEntry, ZipEntry>): void {
    this.#entry = copies.get(this.#entry) ?? this.#entry;
  }

  #packOnce(): void {
    if (!this.#isPacked && this.#stretches.length > 4) Segment.pack(this.#stretches.map(({ segment }) => segment));
    this.#isPacked = true;
  }

  /** It costs what was edited, as it steps over each intact stretch. */
  #plan(): Plan {
    const stretches = this.#stretches;
    const steps: Plan["steps"] = [];
    const isKept = new Uint8Array(stretches.length);
    const indexOf = stretchFinder(stretches);
    for (let piece: PartPiece | undefined = firstPieceOf(this.root); piece; piece = pieceAfter(piece)) {
      const at: number = indexOf(piece);
      const stretch = at < 0 ? undefined : stretches[at];
      const last = steps.at(-1);
      if (stretch && isIntact(stretch)) {
        isKept[at] = 1;
        steps.push(stretch);
        piece = stretch.pieces.at(-1) as PartPiece;
      } else if (Array.isArray(last)) last.push(piece);
      else steps.push([piece]);
    }
    return { steps, stale: stretches.filter((_, at) => isKept[at] === 0) };
  }

  #clearContainers(): void {
    for (const { segment, pieces, tagPlaces } of this.#stretches) {
      segment.isTouched = false;
      for (const at of tagPlaces) (pieces[at] as Tag).container.dirty = false;
    }
  }

  #noteForRevert(was: readonly PartPiece[], now: readonly PartPiece[], { before, after }: PartChanges): void {
    if (!this.#mark) return;
    const { originals = new Map<Element, Element>(), changed = new Set<Element>() } = this.#mark;
    Object.assign(this.#mark, { originals, changed });
    const [oldTags, newTags] = [was, now].map((pieces) => pieces.filter((piece) => !isUnit(piece))) as [Tag[], Tag[]];
    if (oldTags.length !== newTags.length || oldTags.some((tag, i) => tag !== newTags[i] || tag.container.overrides)) {
      this.#mark = undefined;
      return;
    }
    for (const unit of was.filter(isUnit)) if (!originals.has(unit)) originals.set(unit, unit.original());
    for (const unit of [...before.map(({ unit }) => unit), ...after]) changed.add(unit);
  }

  #write(pieces: readonly PartPiece[], stored: ReturnType<typeof storedSegments> = []): Stretch[] {
    const out = new Serialiser((alias) => this.#declare(alias), room);
    const stretches: Stretch[] = [];
    let placed: [Element, Placement][] = [];
    let from = 0;
    pieces.forEach((piece, index) => {
      if (isUnit(piece)) placed.push([piece, out.element(piece, piece.parent?.scope as Scope)]);
      else this.#writeTag(piece, out);
      const known = stored[stretches.length];
      // An edited segment grows a little; cutting it at once would make many tiny segments.
      const limit = known?.length ?? (this.#stretches.length > 0 && stretches.length === 0 ? 1.5 : 1) * SEGMENT_BYTES;
      if (out.length < limit && index < pieces.length - 1) return;
      const isKnown = out.length === known?.length;
      if (!isKnown) stored.length = 0;
      const segment = new Segment(out.take(), isKnown ? known.deflated : undefined);
      for (const [unit, placement] of placed) unit.rebase(segment, ...placement);
      const own = pieces.slice(from, index + 1);
      stretches.push({ segment, pieces: own, tagPlaces: own.flatMap((each, at) => (isUnit(each) ? [] : at)) });
      placed = [];
      from = index + 1;
    });
    return stretches;
  }

  /** A container spans segments, so it keeps its two tags in bytes of its own. */
  #writeTag({ container, isStart }: Tag, out: Serialiser): void {
    if (isStart && (container.overrides || this.#stretches.length === 0 || container.tail > container.tagEnd)) {
      const tags = new Serialiser(out.declare);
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

/** Gives the index of the stretch that starts with a piece, or -1. Only a move or a removal makes it other than the next. */
function stretchFinder(stretches: readonly Stretch[]): (piece: PartPiece) => number {
  let next = 0;
  let all: Map<PartPiece | undefined, number> | undefined;
  return (piece) => {
    if (stretches[next]?.pieces[0] === piece) return next++;
    if (isUnit(piece) && !(piece.source && piece.lead === 0)) return -1;
    all ??= new Map(stretches.map(({ pieces }, at) => [pieces[0], at]));
    const at = all.get(piece) ?? -1;
    if (at >= 0) next = at + 1;
    return at;
  };
}

const isDirty = ({ dirty }: Element): boolean => dirty;

/** Its first piece must be in the tree. In a segment that no edit touched, only the tags can have changed. */
function isIntact({ segment, pieces, tagPlaces }: Stretch): boolean {
  const leadsOn = (at: number): boolean =>
    at < 0 || at === pieces.length - 1 || pieceAfter(pieces[at] as PartPiece) === pieces[at + 1];
  const isAsWritten = (piece: PartPiece): boolean => !(isUnit(piece) ? piece.dirty : piece.container.overrides);
  return segment.isTouched
    ? pieces.every((piece, at) => isAsWritten(piece) && leadsOn(at))
    : tagPlaces.every((at) => leadsOn(at - 1) && isAsWritten(pieces[at] as PartPiece) && leadsOn(at));
}

/** An original gets a parent, which does not list it as a child, so that it inherits attributes such as `xml:space`. */
function withOriginal(root: Element, unit: Element): PartChanges["before"][number] {
  return { unit, original: Object.assign(unit.original(), { parent: unit.parent ?? root }) };
}

function differenceOf(root: Element, before: readonly PartPiece[], after: readonly PartPiece[]): PartChanges {
  const changed = (pieces: readonly PartPiece[], others: Set<PartPiece>): Element[] =>
    pieces.filter(isUnit).filter((unit) => unit.dirty || !others.has(unit));
  return {
    before: changed(before, new Set(after)).map((unit) => withOriginal(root, unit)),
    after: changed(after, new Set(before)),
  };
}
