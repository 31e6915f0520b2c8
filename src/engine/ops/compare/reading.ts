import { ReviewMode } from "../../../../gen/morph/v1/content_pb.js";
import type { Element } from "../../../ooxml/element.js";
import type { Part } from "../../../ooxml/part.js";
import type { Relationship } from "../../../ooxml/relationships.js";
import { isContainer } from "../../../ooxml/units.js";
import { acceptedShapeOf } from "../../edit/resolve/table-shape.js";
import type { ChangeSet } from "../../model/change-set.js";
import type { Document } from "../../model/document.js";
import { type Placeholder, placeholderOf } from "../../model/placeholders.js";
import { Block, type Paragraph } from "../../model/records.js";
import { withoutTwinNames } from "../../text/twin-bookmarks.js";
import { type Atom, atomsOf, currentText } from "../../wml/atoms.js";
import { isHidden } from "../../wml/hidden.js";
import { noteKeyOf } from "../../wml/notes.js";
import { looseObjectsOf } from "../../wml/objects.js";
import { cellsOf, rowsOf } from "../../wml/table-geometry.js";
import { isPendingDeletion, outermost, paragraphsAndTablesIn, paraIdOf } from "../../wml/vocabulary.js";
import type { Pairing } from "./alignment.js";
import { ComparedParagraph } from "./compared-paragraph.js";
import type { Ignored } from "./ignored.js";
import { rowTextsOf, type Twins } from "./twins.js";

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
  readonly isTwin?: boolean;
}

export interface CellItem extends Grid<"cell", Item> {}
export interface RowItem extends Grid<"row", CellItem> {}
export interface TableItem extends Grid<"table", RowItem> {}
export type Item = ComparedParagraph | TableItem;

/** The paragraphs and tables of a body, cell, header, note or text box. */
export type ComparedFlow = readonly Item[];

export type Compared = Item | RowItem | CellItem;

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

/** Whether these are one paragraph or row of each file, which have the same bytes. */
export const areTwins = ({ old, fresh }: Pairing<Compared>): boolean =>
  old.length + fresh.length === 2 && !!old[0]?.isTwin && !!fresh[0]?.isTwin && old[0].key === fresh[0].key;

/** Finds the note that a reference cites. */
export function notesIn({ stories }: Document): (reference: Element) => Element | undefined {
  const roots = stories.map(({ part }) => part.root).filter(({ name }) => name.endsWith("notes"));
  const notes = new Map(roots.flatMap(({ children }) => children.map((note) => [noteKeyOf(note), note] as const)));
  return (reference) => notes.get(noteKeyOf(reference));
}

/** A row that is parsed only if more is asked of it than its key and its text. */
class TwinRow implements RowItem {
  readonly kind = "row";
  readonly isTwin = true;
  #row: RowItem | undefined;

  constructor(
    readonly element: Element,
    readonly key: string,
    readonly text: string,
    private readonly read: (row: Element) => RowItem,
  ) {}

  get children(): CellItem[] {
    return this.#parsed.children;
  }

  get layout(): string {
    return this.#parsed.layout;
  }

  get #parsed(): RowItem {
    this.#row ??= this.read(this.element);
    return this.#row;
  }
}

/** Reads the current view of a document for comparing. */
export class Reader {
  readonly #links = new Map<Part, Map<string, Relationship>>();
  readonly noteAt: (reference: Element) => Element | undefined;
  /** A note that cites itself is read once. */
  readonly #openNotes = new Set<Element>();
  readonly #citedNotes = new Set<Element>();
  /** The paragraphs read so far that hold no others, by id. */
  readonly #known = new Map<string, ComparedParagraph>();
  #earlier: ReadonlyMap<string, ComparedParagraph> = new Map();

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
    next.#earlier = new Map([...this.#known].filter(([id]) => !before.has(id)));
    return next;
  }

  flow(holder: Element): Item[] {
    return paragraphsAndTablesIn(holder).flatMap((element): Item | Item[] => {
      if (element.name === "w:tbl") return this.#table(element) ?? [];
      const id = paraIdOf(element);
      const block = this.document.find(id);
      const isStart = block instanceof Block && !block.isStruck && block.id === id;
      if (!isStart) return [];
      // A run-in heading and its text each have properties and a mark of their own to compare.
      if (block.paragraphs.length > 1) return block.halves.map((half) => new ComparedParagraph(half, this));
      const paragraph = this.#earlier.get(id) ?? new ComparedParagraph(block, this);
      paragraph.block = block;
      if (paragraph.flows.size === 0) this.#known.set(id, paragraph);
      return paragraph;
    });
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

  /** The paragraphs of the notes that nothing read so far cites. */
  uncitedNotes(): Item[] {
    const notes = new Set(this.document.blocks.flatMap(({ flow, first }) => (flow.noteId ? first.unit : [])));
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
    const twins = new Set<Element | undefined>(
      matched.map((each) => (each.kind === "paragraph" ? document.elementOf(each.block.first) : each.element)),
    );
    const isInTwin = (node: Element | undefined): boolean => !!node && (twins.has(node) || isInTwin(node.parent));
    const objectsOf = (paragraph: Paragraph): Element[] => {
      const { unit } = paragraph;
      if (twins.has(unit) && twins.has(unit.previous) && twins.has(unit.next)) return [];
      const { before, after } = looseObjectsOf(document.elementOf(paragraph));
      return [...before, ...after].filter((node) => !isInTwin(node));
    };
    return document.blocks.flatMap((block) =>
      block.paragraphs
        .flatMap(objectsOf)
        .map((node) => ({ block, placeholder: placeholderOf(document, node, block.flow.part.name) })),
    );
  }

  #link({ flow: { part } }: Block, id: string | undefined): Relationship | undefined {
    if (id === undefined) return undefined;
    const links =
      this.#links.get(part) ?? new Map(this.document.pkg.relationships(part.name).map((link) => [link.id, link]));
    this.#links.set(part, links);
    return links.get(id);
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
      const twins = text === undefined ? undefined : this.twins?.find("row", text, element);
      if (twins?.isTwin && !accepted?.size) return new TwinRow(element, twins.key, text as string, read);
      const row = read(element);
      return row.children[0] ? { ...row, key: twins?.key ?? row.key } : [];
    });
    return rows[0] && this.#grid("table", table, rows, layoutOf(table, ["w:tblPr", "w:tblGrid"]));
  }

  /** False if the index shows a table to have no tracked element. It cannot for one that lies in a row or a note. */
  #mayHaveChanges(table: Element): boolean {
    if (!isContainer(table)) return true;
    const story = this.document.stories.find(({ part }) => part.root.contains(table));
    return story?.units(table).some(([, index]) => index.hasTrackedElements) ?? true;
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
