import { ChangeSubject } from "../../../gen/morph/v1/changes_pb.js";
import type { Element } from "../../ooxml/element.js";
import { typedLabelOf } from "../text/cues.js";
import { grouped } from "../text/grouped.js";
import { JoinedSets } from "../text/joined-sets.js";
import { LONGEST_GAP, liesInOneChange } from "../text/one-change.js";
import { moveCitedIn } from "../text/twin-bookmarks.js";
import { atomsOf } from "../wml/atoms.js";
import { describeFormatting } from "../wml/describe-formatting.js";
import { codeOf, FieldScanner, isFieldPart } from "../wml/field-scanner.js";
import { isNote, noteKeyOf } from "../wml/notes.js";
import { isParagraphMark, type Piece, piecesOf, pieceText } from "../wml/pieces.js";
import {
  authorOf,
  controlAfter,
  type Effect,
  effectOf,
  isMove,
  isOnParagraphMark,
  isRangeEnd,
  recordIn,
  subjectOf,
  TABLE_SUBJECTS,
  TEXT_SUBJECTS,
  trackedIdOf,
} from "../wml/tracked-elements.js";
import { blockBeside, flowOf, paragraphMarkOf } from "../wml/vocabulary.js";
import type { Document } from "./document.js";

/** Neighbouring tracked elements further apart in time than this are separate proposals. */
const SITTING_MS = 60 * 60 * 1000;

/**
 * The ids of the tracked elements that came with a file, grouped into the changes that a reviewer decides as one.
 * Without `byIdea`, text is grouped only by whether it touches.
 */
export function groupImported(document: Document, byIdea: boolean): number[][] {
  const grouper = new Grouper(byIdea);
  for (const story of document.stories) {
    if (!story.hasTrackedElements && story.paragraphs.length > 0) grouper.interrupt();
    for (const [unit, { hasTrackedElements }] of story.hasTrackedElements ? story.units() : []) {
      if (hasTrackedElements) grouper.addUnit(piecesOf(unit));
      else grouper.interrupt();
    }
  }
  return grouper.groups().filter((group) => group.every((id) => id < document.ledger.firstId));
}

/** One author's changes of one kind, as far as the text so far has them. */
interface Lane {
  readonly last: Element;
  /** The text since `last` that was there when it was made. */
  gap: string;
  /** Whether only what other authors inserted has come since `last`. */
  touches: boolean;
}

/** Two tracked elements are one change if they are near in the text, or share a key: a move, a row, a note, a field. */
class Grouper {
  readonly #changes = new JoinedSets<Element>();
  readonly #keyed = new Map<unknown, Map<string, Element>>();
  readonly #lanes = new Map<string, Lane>();
  readonly #openMoves = new Map<string, Element>();
  /** For each author and kind of change, the fields that it inserts or deletes. */
  readonly #fields = new Map<string, FieldScanner>();
  /** A moved paragraph mark that ends no moved text. At the end of a flow, one stands before the move's range. */
  #loneMark: Element | undefined;
  #flow: Element | undefined;
  /** Whether the tracked paragraph marks just before this place went with all of their text. */
  #paragraphsAbove: "whole" | "part" | undefined;

  constructor(private readonly byIdea: boolean) {}

  addUnit(pieces: readonly Piece[]): void {
    const paragraphs = grouped(this.byIdea ? pieces : [], ({ paragraph }) => paragraph);
    for (const piece of pieces) {
      const own = paragraphs.get(piece.paragraph);
      if (piece.paragraph && own?.[0] === piece) this.#startParagraph(own);
      this.#add(piece);
    }
  }

  /** Paragraphs that go or come whole, as a drafting note does, are a change apart from an edit at the start of the next. */
  #startParagraph(pieces: readonly Piece[]): void {
    const effects = pieces.flatMap((piece) => (pieceText(piece) ? effectOn(piece) : []));
    const keepsText = effects.slice(0, -1).includes("");
    if (keepsText && this.#paragraphsAbove === "whole")
      for (const lane of this.#lanes.keys()) if (lane.startsWith("text ")) this.#lanes.delete(lane);
    for (const author of renumberersOf(pieces)) this.#lanes.delete(`text ${author}`);
    const [mark] = effects.slice(-1);
    const isWhole = effects.every((effect) => effect === mark) && this.#paragraphsAbove !== "part";
    this.#paragraphsAbove = !mark ? undefined : isWhole ? "whole" : "part";
  }

  groups(): number[][] {
    const groups = grouped(this.#changes.items, (tracked) => this.#changes.leaderOf(tracked));
    return [...groups.values()].map((group) => group.map(trackedIdOf));
  }

  interrupt(): void {
    if (this.#lanes.size > 0) this.#lanes.clear();
    this.#paragraphsAbove = undefined;
  }

  #add(piece: Piece): void {
    const flow = piece.paragraph ? flowOf(piece.paragraph) : this.#flow;
    if (flow !== this.#flow) this.#lanes.clear();
    this.#flow = flow;
    const continued = new Set<string>();
    for (const tracked of piece.trackedElements) {
      if (isRangeEnd(tracked)) {
        if (tracked.name.startsWith("w:move")) this.#openMoves.delete(effectOf(tracked));
        continue;
      }
      this.#changes.add(tracked);
      const lane = this.#place(tracked, piece);
      if (lane === undefined) continue;
      const { last, gap = "", touches } = this.#lanes.get(lane) ?? {};
      const struck = effectOf(tracked) === "delete" && !touches ? pieceText(piece) : "";
      if (last && (touches || liesInOneChange(gap, struck)) && isSameSitting(last, tracked))
        this.#changes.join(last, tracked);
      this.#lanes.set(lane, { last: tracked, gap: "", touches: true });
      continued.add(lane);
    }
    if (!isParagraphMark(piece) && piece.atoms.every(({ kind }) => kind === "anchor")) return;
    // What one author inserted in the middle of another's change does not cut that change in two.
    const inserter = piece.trackedElements.find((tracked) => effectOf(tracked) === "insert");
    for (const [name, lane] of this.#lanes) {
      if (continued.has(name)) continue;
      const isOthers = inserter !== undefined && authorOf(inserter) !== authorOf(lane.last);
      lane.touches &&= isOthers;
      const isShown = effectOn(piece) !== "delete" && (!inserter || dateOf(inserter) < dateOf(lane.last));
      if (isShown || (isParagraphMark(piece) && !isOthers)) lane.gap += pieceText(piece);
      const mayGoOn = this.byIdea && name.startsWith("text ") && lane.gap.length <= LONGEST_GAP;
      if (!lane.touches && !mayGoOn) this.#lanes.delete(name);
    }
  }

  /** Joins a tracked element to those that it cannot be decided without. Returns its lane, if its neighbours count too. */
  #place(tracked: Element, piece: Piece): string | undefined {
    const subject = subjectOf(tracked);
    const effect = effectOf(tracked);
    const author = authorOf(tracked);
    if (subject === ChangeSubject.SECTION) return undefined;
    if (TABLE_SUBJECTS.has(subject)) return void this.#placeInTable(tracked);
    if (effect === "format" || subject === ChangeSubject.NUMBERING) return this.#placeFormatting(tracked, piece);
    const kind = `${effect} ${author}`;
    this.#joinHolders(tracked, kind);
    this.#joinReferences(tracked, piece, kind);
    if (tracked.name.startsWith("w:customXml")) {
      const control = controlAfter(tracked) ?? tracked.ancestor("w:sdt") ?? tracked.parent;
      this.#share(control, kind, tracked);
    }
    if (isMove(tracked)) return this.#placeMove(tracked, kind);
    const range = this.#openMoves.get(effect);
    if (this.byIdea && range && authorOf(range) === author && isMovedNumber(tracked, piece))
      return this.#placeMove(tracked, kind);
    // Word may record the mark of a moved paragraph as a plain insertion or deletion.
    if (isParagraphMark(piece) && this.#lanes.get(`move ${kind}`)?.last.ancestor("w:p") === piece.node)
      return `move ${kind}`;
    const strikesOwn =
      effect === "delete" &&
      piece.trackedElements.some((other) => isInsertionBy(other, author) && !(this.byIdea && isMove(other)));
    return `${strikesOwn ? "retraction" : "text"} ${author}`;
  }

  #placeMove(tracked: Element, kind: string): string {
    const name = tracked.attribute("w:name");
    if (name !== undefined) {
      this.#share("moves", name, tracked);
      this.#openMoves.set(effectOf(tracked), tracked);
      const last = this.#lanes.get(`move ${kind}`)?.last;
      if (last && last === this.#loneMark && this.byIdea) this.#changes.join(last, tracked);
      if (!last?.name.startsWith("w:customXml")) this.#lanes.delete(`move ${kind}`);
    }
    const range = this.#openMoves.get(effectOf(tracked));
    if (range && authorOf(range) === authorOf(tracked)) this.#changes.join(range, tracked);
    else if (isOnParagraphMark(tracked) && !this.#lanes.has(`move ${kind}`)) this.#loneMark = tracked;
    return `move ${kind}`;
  }

  #placeFormatting(tracked: Element, piece: Piece): string | undefined {
    const author = authorOf(tracked);
    const host = piece.trackedElements.find((other) => other !== tracked && isInsertionBy(other, author));
    if (host && isSameSitting(host, tracked)) return void this.#changes.join(host, tracked);
    const standIn = this.byIdea && tracked.name === "w:pPrChange" ? standInMarkOf(piece.node) : undefined;
    if (standIn && authorOf(standIn) === author && isSameSitting(standIn, tracked))
      this.#changes.join(standIn, tracked);
    if (isParagraphMark(piece)) this.#share(piece.node, author, tracked);
    return tracked.name === "w:rPrChange" ? `format ${describeFormatting(tracked)} ${author}` : undefined;
  }

  #placeInTable(tracked: Element): void {
    const table = tracked.ancestor("w:tbl");
    const kind = `${effectOf(tracked)} ${authorOf(tracked)}`;
    const row = tracked.ancestor("w:tr");
    if (tracked.name === "w:ins" || tracked.name === "w:del") {
      const above = this.#keyed.get(row?.previous)?.get(kind);
      if (above && isSameSitting(above, tracked)) this.#changes.join(above, tracked);
      return void this.#share(row, kind, tracked);
    }
    // A grid change names no author, so it follows the table's first other change of layout.
    const first = this.#keyed.get(table)?.get("first");
    if (!first || !authorOf(first) || !authorOf(tracked)) this.#share(table, "first", tracked);
    if (!authorOf(first ?? tracked)) this.#keyed.get(table)?.set("first", tracked);
    if (authorOf(tracked)) this.#share(table, `layout ${authorOf(tracked)}`, tracked);
    if (effectOf(tracked) !== "format") this.#share(tracked.ancestor("w:tc"), kind, tracked);
  }

  /** The content of a row, cell or note goes with the tracked element that inserted or deleted it. */
  #joinHolders(tracked: Element, kind: string): void {
    for (let holder = tracked.parent; holder; holder = holder.parent) {
      const isInNote = isNote(holder);
      const owner = this.#keyed.get(isInNote ? noteKeyOf(holder) : holder)?.get(kind);
      if (owner && (isInNote || holder.name === "w:tr" || holder.name === "w:tc")) this.#changes.join(owner, tracked);
    }
  }

  #joinReferences(tracked: Element, piece: Piece, kind: string): void {
    const move = effectOf(tracked) === "insert" ? this.#moveRetargeted(tracked, piece) : undefined;
    if (move) this.#share("moves", move, tracked);
    for (const atom of piece.atoms) {
      if (atom.kind === "note") this.#share(noteKeyOf(atom.node), kind, tracked);
      if (!isFieldPart(atom)) continue;
      const scanner = this.#fields.get(kind) ?? new FieldScanner();
      this.#fields.set(kind, scanner);
      const field = scanner.scan(atom.kind);
      if (field) this.#share(field, kind, tracked);
    }
  }

  /** The move for whose sake a field or a link was struck, and this copy inserted just after it. */
  #moveRetargeted(tracked: Element, { atoms }: Piece): string | undefined {
    const link = tracked.parent?.name === "w:hyperlink" ? tracked.parent : undefined;
    const before = link ? link.previous?.last : tracked.previous;
    if (!this.byIdea || tracked.name !== "w:ins" || before?.name !== "w:del") return undefined;
    if (!link && !before.last?.child("w:fldChar")) return undefined;
    return moveCitedIn(link?.attribute("w:anchor") ?? atoms.map(codeOf).join(""));
  }

  #share(owner: unknown, key: string, tracked: Element): void {
    const keys = this.#keyed.get(owner) ?? new Map<string, Element>();
    this.#keyed.set(owner, keys);
    const first = keys.get(key);
    if (first) this.#changes.join(first, tracked);
    else keys.set(key, tracked);
  }
}

/** Whether it is a clause's number or a field's result that is one thing where a move starts, and another where it ends. */
function isMovedNumber(tracked: Element, piece: Piece): boolean {
  const { previous, next } = tracked;
  if (!next || !isMove(next) || effectOf(next) !== effectOf(tracked) || previous?.last?.name === "w:del") return false;
  const endsField = next.first?.child("w:fldChar")?.attribute("w:fldCharType") === "end";
  const paragraph = tracked.ancestor("w:p");
  if (endsField || !paragraph) return endsField;
  const atoms = atomsOf(paragraph);
  const before = atoms.slice(
    0,
    atoms.findIndex(({ node }) => tracked.contains(node)),
  );
  const label = typedLabelOf(atoms.map(({ text }) => text).join(""));
  return label?.number === pieceText(piece) && label.start === before.map(({ text }) => text).join("").length;
}

/**
 * For a paragraph that comes or goes without its mark, as the last of a flow must: the record on the mark above, which
 * does so in its place. The properties of the mark that stays then change as a part of that.
 */
function standInMarkOf(paragraph: Element): Element | undefined {
  let above = blockBeside(paragraph, "previous");
  while (above?.name === "w:tbl") above = blockBeside(above, "previous");
  const texts = atomsOf(paragraph).filter(({ text }) => text !== "");
  const standIn = (effect: "insert" | "delete"): Element | undefined => {
    const isWhole = texts.every(({ insertion, deletion }) => (effect === "insert" ? insertion : deletion));
    return above && isWhole && !recordIn(paragraphMarkOf(paragraph), effect)
      ? recordIn(paragraphMarkOf(above), effect)
      : undefined;
  };
  return standIn("delete") ?? standIn("insert");
}

function isInsertionBy(tracked: Element, author: string): boolean {
  return effectOf(tracked) === "insert" && authorOf(tracked) === author;
}

/** Whether accepting inserts or deletes a piece. Empty if it does neither. */
function effectOn({ trackedElements }: Piece): Effect | "" {
  const effects = trackedElements.filter((each) => TEXT_SUBJECTS.has(subjectOf(each))).map(effectOf);
  return effects.includes("delete") ? "delete" : effects.includes("insert") ? "insert" : "";
}

const dateOf = (tracked: Element): number => Date.parse(tracked.attribute("w:date") ?? "");

/** Tracked elements without dates, as in a scrubbed file, count as made together. */
function isSameSitting(a: Element, b: Element): boolean {
  return !(Math.abs(dateOf(a) - dateOf(b)) > SITTING_MS);
}

/** Who struck the number that a paragraph starts with, and wrote another. That is no part of a change above it. */
function renumberersOf(pieces: readonly Piece[]): string[] {
  const written = pieces.filter(pieceText);
  const end = written.findIndex((piece) => !/^(?=.*[\d)])[\w.()]{1,12}$/.test(pieceText(piece)));
  const tracked = written.slice(0, Math.max(end, 0)).flatMap(({ trackedElements }) => trackedElements);
  const strikers = new Set(tracked.filter((each) => effectOf(each) === "delete").map(authorOf));
  return tracked.filter((each) => effectOf(each) === "insert" && strikers.has(authorOf(each))).map(authorOf);
}
