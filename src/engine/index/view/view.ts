import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import { ReviewMode } from "../../../../gen/morph/v1/content_pb.js";
import type { Element } from "../../../ooxml/element.js";
import type { Part } from "../../../ooxml/part.js";
import { type Document, derived } from "../../model/document.js";
import type { Paragraph } from "../../model/records.js";
import type { StoryPart } from "../../model/stories.js";
import { formatCount } from "../../text/number-formats.js";
import { isSeparatorNote } from "../../wml/notes.js";
import { appearanceOf } from "./appearance.js";
import { CellPlaces } from "./cell-places.js";
import { enclosingChangesIn } from "./enclosing-changes.js";
import { edgesBefore, edgesWithin, noteCitationsOf, noteIdOf } from "./notes-and-comments.js";
import { type SequenceEntry, sequenceOf } from "./paragraph-sequence.js";
import { changesIn } from "./view-changes.js";
import { addsOrStrikes, passEdge, type ViewContext, viewSpansOf } from "./view-spans.js";
import { NONE, type ViewCell, type ViewChange, type ViewNote, type ViewParagraph } from "./view-types.js";

/** An entry with all that it takes from the rest of the document. Its own XML gives the remainder. */
export interface ViewEntry extends SequenceEntry {
  readonly cells: readonly ViewCell[];
  /** The changes that add or strike its text box. */
  readonly boxChanges: readonly ViewChange[];
  /** The threads whose range it starts in. */
  readonly openThreads: readonly string[];
  /** The note that it lies in. */
  readonly note: ViewNote | undefined;
  readonly cited: readonly ViewNote[];
}

/** How many paragraphs' XML may be parsed at once. */
const PARSED_AT_ONCE = 1000;

/** The external addresses that each story's part links to. */
export const addressesOf = derived("definitions", (document) => {
  const external = (part: Part): [string, string][] =>
    document.pkg.relationships(part.name).flatMap((link) => (link.isExternal ? [[link.id, link.target]] : []));
  return new Map(document.stories.map(({ part }) => [part, new Map(external(part))]));
});

/**
 * A document as a redline, as final or as original: the one model behind Markdown, HTML, Extract and the review page.
 * Making it parses little. `read` parses a paragraph, so a page costs what is on it.
 */
export class View implements ViewContext {
  readonly entries: readonly ViewEntry[];
  readonly #notes = new Map<string, ViewNote>();
  readonly #noteCounts = new Map<string | undefined, number>();
  #parsed = 0;

  /** `threads` are the ids of the threads to show. */
  constructor(
    readonly document: Document,
    readonly mode: ReviewMode,
    readonly threads: ReadonlySet<string> = new Set(),
  ) {
    const enclosingChangesOf = enclosingChangesIn(document);
    const places = new CellPlaces(document, mode, enclosingChangesOf);
    const openThreads = this.#openThreads();
    const hasNotes = document.stories.some(holdsNotes);
    const entries = sequenceOf(document, mode).map((entry): ViewEntry => {
      const { block, paragraphs, head, properties, runIn, number, inlineNumbers, hasContent } = entry;
      const { noteId, story } = block.flow;
      return {
        block,
        paragraphs,
        head,
        properties,
        runIn,
        number,
        inlineNumbers,
        hasContent,
        cells: places.of(block),
        boxChanges:
          (mode === ReviewMode.REDLINE && story === Story.TEXT_BOX && enclosingChangesOf(block.first)?.boxChanges) ||
          NONE,
        openThreads: openThreads.get(paragraphs[0] as Paragraph) ?? NONE,
        note: noteId === undefined ? undefined : this.noteOf(noteIdOf(story, noteId)),
        cited: hasNotes ? this.#cite(paragraphs) : NONE,
      };
    });
    this.entries = mode === ReviewMode.ORIGINAL ? entries.filter((entry) => !isInInsertedNote(entry)) : entries;
  }

  read(entry: ViewEntry): ViewParagraph {
    const { document, mode } = this;
    if (++this.#parsed % PARSED_AT_ONCE === 0) document.releaseXml();
    const enclosing = [...entry.cells.flatMap(({ changes }) => changes.filter(addsOrStrikes)), ...entry.boxChanges];
    const spans = viewSpansOf(entry, entry.openThreads, enclosing, this);
    const tracked = mode === ReviewMode.REDLINE ? entry.paragraphs.filter((each) => each.hasTrackedChanges) : NONE;
    return {
      blockId: entry.block.id,
      story: entry.block.story,
      label: entry.number?.label ?? "",
      isBullet: entry.number?.isBullet ?? false,
      isStruck: mode === ReviewMode.REDLINE && entry.block.isStruck,
      ...appearanceOf(document, entry, spans, mode),
      spans,
      changes: tracked.flatMap((each) => changesIn(document, ...formattingOf(document.elementOf(each)))),
      cells: entry.cells,
      note: entry.note,
    };
  }

  noteOf(id: string): ViewNote {
    return this.#notes.get(id) ?? { id, label: "" };
  }

  linkOf({ flow }: Paragraph, id: string | undefined): string | undefined {
    return id === undefined ? undefined : addressesOf(this.document).get(flow.part)?.get(id);
  }

  /** Numbers notes in the order that the view cites them. In a redline, a struck note takes no number. */
  #cite(paragraphs: readonly Paragraph[]): ViewNote[] {
    const cited: ViewNote[] = [];
    for (const citation of paragraphs.flatMap((paragraph) => noteCitationsOf(this.document, paragraph))) {
      const { noteId: id, isCustom, isInserted, isDeleted } = citation;
      const isGone = this.mode === ReviewMode.ORIGINAL ? isInserted : isDeleted;
      if (isGone && this.mode !== ReviewMode.REDLINE) continue;
      if (!this.#notes.has(id)) this.#notes.set(id, { id, label: isGone || isCustom ? "*" : this.#nextLabel(id) });
      cited.push(this.noteOf(id));
    }
    return cited;
  }

  #nextLabel([kind]: string): string {
    const count = (this.#noteCounts.get(kind) ?? 0) + 1;
    this.#noteCounts.set(kind, count);
    return formatCount(count, kind === "e" ? "lowerRoman" : "decimal");
  }

  #openThreads(): Map<Paragraph, readonly string[]> {
    const found = new Map<Paragraph, readonly string[]>();
    for (const story of this.threads.size > 0 ? this.document.stories : NONE) {
      let open: readonly string[] = NONE;
      for (const [unit, { paragraphs }] of story.story === Story.COMMENT ? NONE : story.units()) {
        for (const edge of edgesBefore(unit)) open = passEdge(open, edge, this.threads);
        for (const paragraph of paragraphs) {
          if (open.length > 0) found.set(paragraph, open);
          for (const edge of edgesWithin(this.document, paragraph)) open = passEdge(open, edge, this.threads);
        }
      }
    }
    return found;
  }
}

/** An inserted note's last paragraph mark is never tracked. In the original view it is empty, and nothing cites it. */
const isInInsertedNote = ({ note, hasContent }: ViewEntry): boolean => note?.label === "" && !hasContent;

/** Most files have a part for notes that holds only Word's separators. */
function holdsNotes(part: StoryPart): boolean {
  const isForNotes = part.story === Story.FOOTNOTE || part.story === Story.ENDNOTE;
  return isForNotes && part.units().some(([note]) => !isSeparatorNote(note));
}

/** The properties of a paragraph that record changes to its layout, number or section. */
function formattingOf(paragraph: Element): (Element | undefined)[] {
  const properties = paragraph.child("w:pPr");
  return [properties, properties?.child("w:numPr"), properties?.child("w:sectPr")];
}
