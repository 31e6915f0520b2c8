import type { Story } from "../../../gen/morph/v1/addresses_pb.js";
import type { Element } from "../../ooxml/element.js";
import type { Part } from "../../ooxml/part.js";
import type { FieldPart } from "../wml/fields.js";
import type { NumberField } from "../wml/numbering/number-fields.js";

/** A sequence of paragraphs and tables: a body, header, footer, note, comment, text box or cell. */
export interface Flow {
  readonly story: Story;
  readonly part: Part;
  /** The `w:id` of the note or comment that it is or lies in. */
  readonly noteId: string | undefined;
  /** Whether it is gone from the current view, as a struck row's cells are. */
  isStruck: boolean;
}

export class Table {
  id = "";
  /** Its position among the tables of the current view, or -1. */
  ordinal = -1;
  /** Struck rows included. */
  rows: Row[] = [];

  constructor(readonly flow: Flow) {}
}

export class Row {
  /** Its position among its table's rows in the current view, or -1. */
  index = -1;
  /** Struck cells included. */
  readonly cells: Cell[] = [];

  constructor(
    readonly id: string,
    readonly table: Table,
    readonly unit: Element,
    readonly isStruck: boolean,
  ) {}
}

export class Cell implements Flow {
  id = "";
  /** The id of its first paragraph. */
  anchor = "";
  /** The first grid column that it covers in the current view, and how many. */
  column = 0;
  span = 1;
  merge: "restart" | "continue" | undefined = undefined;

  constructor(
    readonly row: Row,
    public isStruck: boolean,
  ) {}

  get story(): Story {
    return this.row.table.flow.story;
  }

  get part(): Part {
    return this.row.table.flow.part;
  }

  get noteId(): string | undefined {
    return this.row.table.flow.noteId;
  }
}

/** What a paragraph may hold, as bits. A field for each would make its record half as large again. */
export const FEATURE = {
  TRACKED: 1 << 0,
  REFERENCE: 1 << 1,
  LINK: 1 << 2,
  COMMENT: 1 << 3,
  CONTROL: 1 << 4,
  EQUATION: 1 << 5,
  CONTENT: 1 << 6,
  DELETED_MARK: 1 << 7,
  SEPARATOR: 1 << 8,
  SECTION_END: 1 << 9,
  BOX: 1 << 10,
  ANNOTATION: 1 << 11,
  IMAGE: 1 << 12,
  OBJECT: 1 << 13,
} as const;

/** What a `w:pPr` states itself, apart from its style. */
export interface OwnProperties {
  readonly styleId: string | undefined;
  readonly numId: string | undefined;
  readonly level: number | undefined;
  /** From 0. Level 9 is body text. */
  readonly outlineLevel: number | undefined;
  /** Whether its mark is hidden text, and no style separator. */
  readonly isMarkHidden: boolean;
  /** That of its mark. */
  readonly language: string | undefined;
}

/** What is kept of a `w:p` while its XML is not parsed. */
export class Paragraph implements OwnProperties {
  readonly styleId: string | undefined;
  readonly numId: string | undefined;
  readonly level: number | undefined;
  readonly outlineLevel: number | undefined;
  readonly isMarkHidden: boolean;
  readonly language: string | undefined;

  constructor(
    readonly id: string,
    readonly unit: Element,
    readonly flow: Flow,
    public text: string,
    own: OwnProperties,
    private readonly features: number,
    readonly images: number,
    /** The parts of its fields, if one of them begins or ends in another paragraph. */
    readonly fieldParts: readonly FieldPart[] | undefined,
    readonly numberFields: readonly NumberField[] | undefined,
  ) {
    this.styleId = own.styleId;
    this.numId = own.numId;
    this.level = own.level;
    this.outlineLevel = own.outlineLevel;
    this.isMarkHidden = own.isMarkHidden;
    this.language = own.language;
  }

  get hasTrackedChanges(): boolean {
    return (this.features & FEATURE.TRACKED) !== 0;
  }

  /** Whether it holds a complex or simple field, a note's reference, or a bookmark. */
  get hasReferences(): boolean {
    return (this.features & FEATURE.REFERENCE) !== 0;
  }

  get hasLinks(): boolean {
    return (this.features & FEATURE.LINK) !== 0;
  }

  get hasCommentAnchors(): boolean {
    return (this.features & FEATURE.COMMENT) !== 0;
  }

  get hasControls(): boolean {
    return (this.features & FEATURE.CONTROL) !== 0;
  }

  get hasEquations(): boolean {
    return (this.features & FEATURE.EQUATION) !== 0;
  }

  /** Whether the current view has a picture, a shape or the like in it. */
  get hasObjects(): boolean {
    return (this.features & FEATURE.OBJECT) !== 0;
  }

  /** Whether any text or object is left in the current view. */
  get hasContent(): boolean {
    return (this.features & FEATURE.CONTENT) !== 0;
  }

  get isMarkDeleted(): boolean {
    return (this.features & FEATURE.DELETED_MARK) !== 0;
  }

  /** Whether its mark is hidden, so that the next paragraph continues its line. */
  get runsOn(): boolean {
    return (this.features & FEATURE.SEPARATOR) !== 0;
  }

  get endsSection(): boolean {
    return (this.features & FEATURE.SECTION_END) !== 0;
  }

  copy(text = this.text): Paragraph {
    const { id, unit, flow, features, images, fieldParts, numberFields } = this;
    return new Paragraph(id, unit, flow, text, this, features, images, fieldParts, numberFields);
  }
}

const NO_PARAGRAPHS: readonly Paragraph[] = [];

/**
 * A paragraph of the current view. It is several `w:p` when the marks between them are pending deletion, or are
 * separators, as the one between a run-in heading and its text is.
 */
export class Block {
  /** Its position in `Document.blocks`, or -1 if it is struck or in a comment. */
  index = -1;
  /** Its position in `Document.allBlocks`. */
  order = -1;
  readonly paragraphs: Paragraph[];

  constructor(
    readonly first: Paragraph,
    public isStruck: boolean,
  ) {
    this.paragraphs = [first];
  }

  get id(): string {
    return this.first.id;
  }

  get text(): string {
    return this.paragraphs.length === 1 ? this.first.text : this.paragraphs.map(({ text }) => text).join("");
  }

  /** The paragraphs before the last that end in a separator. */
  get separators(): readonly Paragraph[] {
    if (this.paragraphs.length === 1) return NO_PARAGRAPHS;
    return this.paragraphs.slice(0, -1).filter((each) => each.runsOn && (this.isStruck || !each.isMarkDeleted));
  }

  /** The paragraph whose style and number it has: the first whose mark stays. */
  get head(): Paragraph {
    return this.separators[0] ?? this.last;
  }

  /** Its text up to the last separator, if it has one. */
  get runInHeading(): string | undefined {
    const separator = this.separators.at(-1);
    return separator && this.text.slice(0, this.offsetAfter(separator));
  }

  /** Where one of its paragraphs ends in its text. */
  offsetAfter(paragraph: Paragraph): number {
    return this.paragraphs
      .slice(0, this.paragraphs.indexOf(paragraph) + 1)
      .reduce((sum, { text }) => sum + text.length, 0);
  }

  /** The paragraph whose style one of its paragraphs is shown in. */
  styledBy(paragraph: Paragraph): Paragraph {
    const at = this.paragraphs.indexOf(paragraph);
    return this.separators.find((each) => this.paragraphs.indexOf(each) >= at) ?? this.last;
  }

  /** The block cut at its separators, into stand-ins that each have one style. They are new at each call. */
  get halves(): Block[] {
    if (this.separators.length === 0) return [this];
    return [...this.separators, this.last].map((end) => {
      const paragraphs = this.paragraphs.filter((each) => this.styledBy(each) === end);
      const { index, order } = this;
      return Object.assign(new Block(paragraphs[0] as Paragraph, this.isStruck), { index, order, paragraphs });
    });
  }

  /** A stand-in at its place that has other text. No edit may be given one. */
  readingAs(text: string): Block {
    const { first, isStruck, index, order } = this;
    return Object.assign(new Block(first.copy(text), isStruck), { index, order });
  }

  /** The paragraph whose mark ends it. */
  get last(): Paragraph {
    return this.paragraphs.at(-1) as Paragraph;
  }

  get flow(): Flow {
    return this.first.flow;
  }

  get story(): Story {
    return this.flow.story;
  }

  get cell(): Cell | undefined {
    return this.flow instanceof Cell ? this.flow : undefined;
  }

  get hasTrackedChanges(): boolean {
    return this.paragraphs.some((paragraph) => paragraph.hasTrackedChanges);
  }
}

/** Anything that an id names. */
export type Node = Block | Table | Row | Cell;

/** A flow if it is a cell, and the cells that its table lies in. The innermost is first. */
export function cellsAround(flow: Flow): Cell[] {
  return flow instanceof Cell ? [flow, ...cellsAround(flow.row.table.flow)] : [];
}

/** Whether a block lies in this cell, row or table, however deeply. */
export function liesIn(block: Block, node: Table | Row | Cell): boolean {
  return cellsAround(block.flow).some((cell) => cell === node || cell.row === node || cell.row.table === node);
}

/** A text box in a comment has a story of its own, so the part is asked. */
export const isInComment = ({ part }: Flow): boolean => part.root.name === "w:comments";
