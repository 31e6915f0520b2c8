import { ReviewMode } from "../../../../gen/morph/v1/content_pb.js";
import type { Element } from "../../../ooxml/element.js";
import type { Relationship } from "../../../ooxml/relationships.js";
import { isContainer } from "../../../ooxml/units.js";
import { acceptedShapeOf } from "../../edit/resolve/table-shape.js";
import type { ChangeSet } from "../../model/change-set.js";
import type { Document } from "../../model/document.js";
import { linksOf } from "../../model/links.js";
import { notesIn, notesOf } from "../../model/notes.js";
import { type Placeholder, placeholderOf } from "../../model/placeholders.js";
import { Block } from "../../model/records.js";
import { withoutTwinNames } from "../../text/twin-bookmarks.js";
import { type Atom, atomsOf, currentText } from "../../wml/atoms.js";
import { isHidden } from "../../wml/hidden.js";
import { looseObjectsOf } from "../../wml/objects.js";
import { cellsOf, rowsOf } from "../../wml/table-geometry.js";
import {
  isPendingDeletion,
  outermost,
  paragraphsAndTablesIn,
  paraIdOf,
  TRACKED_ELEMENTS,
} from "../../wml/vocabulary.js";
import type { Pairing } from "./alignment.js";
import { ComparedParagraph } from "./compared-paragraph.js";
import type { Ignored } from "./ignored.js";
import { rowTextsOf, type Twin, type Twins } from "./twins.js";

/** Decides which differences count, by giving equal keys to what it cannot tell apart. */
export interface FormatComparison {
  run(properties: Element | undefined, block: Block): string;
  paragraph(properties: Element | undefined, block: Block): string;
  /** For the properties of a table, a grid, a row, a cell or a section. */
  layout(properties: Element | undefined): string;
  readonly ignoresFormatting?: boolean;
}

/** A table, a row or a cell. */
export interface Grid<Kind extends string, Child> {
  readonly kind: Kind;
  readonly element: Element;
  readonly children: Child[];
  readonly key: string;
  readonly text: string;
  readonly layout: string;
  /** As for a paragraph. Only a row can be one. */
  readonly twin?: Twin | undefined;
}

export interface CellItem extends Grid<"cell", FlowItem> {}
export interface RowItem extends Grid<"row", CellItem> {}
export interface TableItem extends Grid<"table", RowItem> {}
export type FlowItem = ComparedParagraph | TableItem;

/** The paragraphs and tables of a body, cell, header, note or text box. */
export type ComparedFlow = readonly FlowItem[];

export type Compared = FlowItem | RowItem | CellItem;

export function firstParagraphIn(item: Compared): ComparedParagraph | undefined {
  if (item.kind === "paragraph") return item;
  for (const child of item.children) {
    const first = firstParagraphIn(child);
    if (first) return first;
  }
  return undefined;
}

/** Whether these are only empty paragraphs, in a comparison that ignores white space. */
export const areIgnoredSpace = (items: readonly Compared[]): boolean =>
  items.every((item) => item.kind === "paragraph" && item.ignoresWhitespace && item.key === "");

/** Whether these are one paragraph or row of each file, which are known to be the same. */
export const areTwins = ({ old, fresh }: Pairing<Compared>): boolean =>
  old.length + fresh.length === 2 && old[0]?.twin !== undefined && old[0].twin === fresh[0]?.twin;

/** A row that is parsed only if more is asked of it than its key and its text. */
class TwinRow implements RowItem {
  readonly kind = "row";
  readonly key: string;

  constructor(
    readonly element: Element,
    readonly twin: Twin,
    readonly text: string,
    private readonly read: () => RowItem,
  ) {
    this.key = twin.key;
  }

  get children(): CellItem[] {
    return this.read().children;
  }

  get layout(): string {
    return this.read().layout;
  }
}

/** Reads the current view of a document for comparing. */
export class Reader {
  readonly noteAt: (reference: Element) => Element | undefined;
  /** A note that cites itself is read once. */
  readonly #openNotes = new Set<Element>();
  readonly #citedNotes = new Set<Element>();
  /** The paragraphs read so far that hold no others, by id. */
  readonly #known = new Map<string, ComparedParagraph>();
  #earlier: ((id: string) => ComparedParagraph | undefined) | undefined;

  constructor(
    readonly document: Document,
    readonly comparison: FormatComparison,
    readonly ignored: Ignored = {},
    readonly twins?: Twins,
  ) {
    this.noteAt = notesIn(document);
  }

  /** A reader of the document after these changes, which reads again only what they wrote. It is no basis for an edit. */
  after({ before }: ChangeSet): Reader {
    const next = new Reader(this.document, this.comparison, this.ignored, this.twins);
    next.#earlier = (id) => (before.has(id) ? undefined : this.#known.get(id));
    return next;
  }

  flow(holder: Element): FlowItem[] {
    const items: FlowItem[] = [];
    for (const element of paragraphsAndTablesIn(holder)) {
      const table = element.name === "w:tbl" && this.#table(element);
      if (table) items.push(table);
      else if (element.name === "w:p") this.#addParagraph(element, items);
    }
    return items;
  }

  #addParagraph(element: Element, items: FlowItem[]): void {
    const id = paraIdOf(element);
    const block = this.document.find(id);
    if (!(block instanceof Block) || block.isStruck || block.id !== id) return;
    // A run-in heading and its text each have properties and a mark of their own to compare.
    if (block.paragraphs.length > 1) for (const half of block.halves) items.push(new ComparedParagraph(half, this));
    else {
      const paragraph = this.#earlier?.(id) ?? new ComparedParagraph(block, this, [element]);
      paragraph.block = block;
      if (!this.#earlier && (paragraph.twin?.notes.length ?? paragraph.flows.size) === 0)
        this.#known.set(id, paragraph);
      items.push(paragraph);
    }
  }

  /** The note that an atom cites, or the text boxes that it holds. */
  flowsAt({ kind, node }: Atom): ComparedFlow[] {
    const note = kind === "note" ? this.noteAt(node) : undefined;
    if (!note || this.#openNotes.has(note)) return outermost(node, ["w:txbxContent"]).map((box) => this.flow(box));
    this.#openNotes.add(note);
    this.#citedNotes.add(note);
    const flow = this.flow(note);
    this.#openNotes.delete(note);
    return [flow];
  }

  /** Whether the notes that a twin cites are the same in both files. If so, they count as read. */
  citesTwins(keys: readonly string[]): boolean {
    if (!keys.every((key) => this.twins?.sharesNote(key))) return false;
    for (const key of keys) this.#citedNotes.add(notesOf(this.document).get(key) as Element);
    return true;
  }

  /** The paragraphs of the notes that nothing read so far cites. */
  uncitedNotes(): FlowItem[] {
    const notes = new Set(this.document.blocks.filter(({ flow }) => flow.noteId).map(({ first }) => first.unit));
    return [...notes].flatMap((note) => (this.#citedNotes.has(note) ? [] : this.flow(note)));
  }

  linkAround(run: Element, block: Block): string {
    const link = run.ancestor("w:hyperlink");
    if (!link) return "";
    return `${this.#link(block, link.attribute("r:id"))?.target ?? ""}#${withoutTwinNames(link.attribute("w:anchor") ?? "")}`;
  }

  /** What atoms that are compared whole say. A simple field reads as the complex one that it stands for. */
  keyOf(atoms: readonly Atom[], container: Element | undefined, block: Block): string {
    const content = atoms.map(({ kind, node, text }) => {
      if (kind === "code") return withoutTwinNames(node.text).replace(/\s/g, "") + text;
      if (kind === "object") return this.#objectKey(node, block);
      return kind === "text" ? text + (node.attribute("w:type") ?? "") : `{${kind === "note" ? node.name : kind}}`;
    });
    if (container?.name === "w:fldSimple") {
      const [drawn, result] = container.first ? ["", content.join("")] : [content.join(""), ""];
      return `{begin}${container.attribute("w:instr")?.replace(/\s/g, "")}${drawn}{separate}${result}{end}`;
    }
    const structure = container?.descendants(({ name }) => /^m:(?!r$|t$|\w*Pr$)/.test(name)) ?? [];
    const readings = container?.descendants("w:rt").map((reading) => currentText(atomsOf(reading))) ?? [];
    return structure.map(({ name }) => name).join("") + content.join("") + readings.join();
  }

  /** A text box is known by its paragraphs, which are compared apart, and by any pictures beside them. */
  #objectKey(node: Element, block: Block): string {
    const boxes = outermost(node, ["w:txbxContent"]).length;
    const { digest, contentDigest } = placeholderOf(this.document, node, block.flow.part.name);
    const hidden = node.parent && isHidden(this.document.styles, node.parent, ReviewMode.FINAL) ? "hidden " : "";
    return boxes > 0 ? `{${hidden}boxes ${boxes} ${contentDigest}}` : `{${hidden}${digest}}`;
  }

  /**
   * The objects outside runs, which no tracked change can add or take away, each with the block that it is read with.
   * Those inside the `matched` twins are left out, as the other file has them too.
   */
  looseObjects(matched: readonly Compared[]): { block: Block; placeholder: Placeholder }[] {
    const { document } = this;
    const twins = new Set<Element | undefined>();
    for (const each of matched)
      twins.add(each.kind === "paragraph" ? document.elementOf(each.block.first) : each.element);
    const isInTwin = (node: Element | undefined): boolean => !!node && (twins.has(node) || isInTwin(node.parent));
    for (const { twin } of matched) for (const key of twin?.notes ?? []) twins.add(notesOf(document).get(key));
    const found: { block: Block; placeholder: Placeholder }[] = [];
    for (const block of document.blocks) {
      for (const paragraph of block.paragraphs) {
        const { unit } = paragraph;
        if (twins.has(unit) && (paragraph.flow.noteId || (twins.has(unit.previous) && twins.has(unit.next)))) continue;
        const { before, after } = looseObjectsOf(document.elementOf(paragraph), twins);
        for (const node of before.concat(after))
          if (!isInTwin(node)) found.push({ block, placeholder: placeholderOf(document, node, block.flow.part.name) });
      }
    }
    return found;
  }

  #link({ flow: { part } }: Block, id: string | undefined): Relationship | undefined {
    return id === undefined ? undefined : linksOf(this.document, part.name).get(id);
  }

  /** Its properties are read as they will be once its pending changes are accepted, as the other file's are. */
  #table(table: Element): TableItem | undefined {
    const accepted = this.#mayHaveChanges(table) ? acceptedShapeOf(this.document, table) : undefined;
    const layoutOf = (element: Element, holders: readonly string[]): string =>
      holders.map((name) => this.comparison.layout((accepted?.get(element) ?? element).child(name))).join("");
    const isShown = (element: Element): boolean => !isPendingDeletion(element.child(`${element.name}Pr`));
    const read = (row: Element): RowItem => {
      const cells = (isShown(row) ? cellsOf(row).filter(isShown) : []).map((cell) =>
        this.#grid("cell", cell, this.flow(cell), layoutOf(cell, ["w:tcPr"])),
      );
      return this.#grid("row", row, cells, cells[0] ? layoutOf(row, ["w:tblPrEx", "w:trPr"]) : "");
    };
    const rows = rowsOf(table).flatMap((element): RowItem | [] => {
      const text = rowTextsOf(this.document).get(element);
      let row: RowItem | undefined;
      const readOnce = (): RowItem => (row ??= read(element));
      const known =
        text === undefined ? undefined : this.twins?.find(this.document, "row", text, element, () => readOnce().key);
      if (known?.twin && !accepted?.size && this.citesTwins(known.twin.notes))
        return new TwinRow(element, known.twin, text as string, readOnce);
      return readOnce().children[0] ? { ...readOnce(), key: known?.key ?? readOnce().key } : [];
    });
    return rows[0] && this.#grid("table", table, rows, layoutOf(table, ["w:tblPr", "w:tblGrid"]));
  }

  /** False if a table has no tracked element outside its paragraphs. The index cannot tell for one in a row or a note. */
  #mayHaveChanges(table: Element): boolean {
    if (!isContainer(table)) return true;
    const story = this.document.stories.find(({ part }) => part.root.contains(table));
    const holdsChange = (element: Element): boolean =>
      element.name !== "w:p" && (TRACKED_ELEMENTS.has(element.name) || element.children.some(holdsChange));
    return story?.units(table).some(([unit, index]) => index.hasTrackedElements && holdsChange(unit)) ?? true;
  }

  #grid<Kind extends string, Child extends { key: string; text: string }>(
    kind: Kind,
    element: Element,
    children: Child[],
    layout: string,
  ): Grid<Kind, Child> {
    const joined = (field: "key" | "text"): string =>
      children.map((child) => child[field]).join(kind === "row" ? "\t" : "\n");
    const key = joined("key");
    return { kind, element, children, key: kind === "table" ? `\0table${key}` : key, text: joined("text"), layout };
  }
}
