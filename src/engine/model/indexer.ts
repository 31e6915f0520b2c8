import { Story } from "../../../gen/morph/v1/addresses_pb.js";
import type { Element } from "../../ooxml/element.js";
import { damagedFile } from "../../ooxml/faults.js";
import type { Part } from "../../ooxml/part.js";
import { atomsOf, currentText } from "../wml/atoms.js";
import { unpairedFieldParts } from "../wml/fields.js";
import { isSeparatorNote } from "../wml/notes.js";
import { numberFieldsIn } from "../wml/numbering/number-fields.js";
import { runsOn } from "../wml/separators.js";
import { integerOf, isOn, statedLanguageOf } from "../wml/styles/style-definitions.js";
import { mergeOf, spanOf } from "../wml/table-geometry.js";
import { ANNOTATIONS, isPendingDeletion, outermost, TRACKED_ELEMENTS, TRACKED_RANGES } from "../wml/vocabulary.js";
import { Cell, FEATURE, type Flow, type OwnProperties, Paragraph, Row, Table } from "./records.js";

export interface UnitIndex {
  /** In document order, with a text box's paragraphs after the one that it hangs from. */
  readonly paragraphs: Paragraph[];
  hasTrackedElements: boolean;
}

/** How the indexer learns ids. The first reading of a file also checks and repairs them. */
export interface IdReader {
  paragraphId(paragraphOrRow: Element): string;
  annotation?(element: Element): void;
  comment?(commentOrAnchor: Element): void;
  note?(footnoteOrEndnote: Element): void;
}

const { TRACKED, REFERENCE, LINK, COMMENT, CONTROL, EQUATION, BOX, ANNOTATION, IMAGE, CONTENT, OBJECT } = FEATURE;
const NOTES = new Set(["w:footnote", "w:endnote", "w:comment"]);
const HOLDERS = new Set([...NOTES, "w:p", "w:tr"]);
const FEATURES = new Map<string, number>();
for (const [feature, names] of [
  [TRACKED | ANNOTATION, [...TRACKED_ELEMENTS, ...TRACKED_RANGES]],
  [ANNOTATION, ANNOTATIONS],
  [
    REFERENCE,
    [
      "w:fldChar",
      "w:instrText",
      "w:fldSimple",
      "w:bookmarkStart",
      "w:bookmarkEnd",
      "w:footnoteReference",
      "w:endnoteReference",
    ],
  ],
  [COMMENT, ["w:commentRangeStart", "w:commentRangeEnd", "w:commentReference"]],
  [CONTROL, ["w:sdt", "w:ffData"]],
  [EQUATION, ["m:oMath"]],
  [LINK, ["w:hyperlink"]],
  [BOX, ["w:txbxContent"]],
  [IMAGE, ["a:blip", "v:imagedata"]],
] as const) {
  for (const name of names) FEATURES.set(name, (FEATURES.get(name) ?? 0) | feature);
}

/** Reads the units of one part into records. */
export class Indexer {
  readonly #tables = new WeakMap<Element, Table>();
  readonly #formatting = new WeakMap<Element, OwnProperties | null>();
  #unit!: Element;
  #index!: UnitIndex;
  #images = 0;

  constructor(
    readonly flow: Flow,
    public ids: IdReader,
  ) {}

  index(unit: Element): UnitIndex {
    this.#unit = unit;
    this.#index = { paragraphs: [], hasTrackedElements: false };
    this.#visit(unit, this.flow);
    // An array that grew by `push` has room for many more, which every warm document would pay for.
    return { paragraphs: this.#index.paragraphs.slice(), hasTrackedElements: this.#index.hasTrackedElements };
  }

  #visit(element: Element, flow: Flow): void {
    if (element.name === "w:p") this.#paragraph(element, flow);
    else if (element.name === "w:tr") this.#row(element, flow);
    else if (NOTES.has(element.name)) this.#note(element, flow);
    else if (element.name === "mc:Fallback") this.#scanFeatures(element, true);
    else {
      this.#notice(element, false);
      if (this.#plainFormatting(element)) return;
      for (let child = element.first; child; child = child.next) this.#visit(child, flow);
    }
  }

  #note(note: Element, outer: Flow): void {
    if (note.name === "w:comment") this.ids.comment?.(note);
    else this.ids.note?.(note);
    this.#notice(note, false);
    const flow = new InnerFlow(outer, outer.story, note.attribute("w:id"), outer.isStruck);
    for (const child of note.children) this.#visit(child, flow);
    const isSeparator = isSeparatorNote(note);
    const isEmptied = note.name !== "w:comment" && !this.#index.paragraphs.some(({ hasContent }) => hasContent);
    flow.isStruck = isSeparator || isEmptied;
  }

  #row(element: Element, flow: Flow): void {
    const tableElement = element.ancestor("w:tbl");
    if (!tableElement) throw damagedFile("it has a table row outside any table");
    const table = this.#tables.get(tableElement) ?? new Table(flow);
    this.#tables.set(tableElement, table);
    const properties = element.child("w:trPr");
    const row = new Row(
      this.ids.paragraphId(element),
      table,
      this.#unit,
      flow.isStruck || isPendingDeletion(properties),
    );
    let column = integerOf(properties?.value("w:gridBefore")) ?? 0;
    const visit = (child: Element): void => {
      if (child.name !== "w:tc") {
        this.#notice(child, false);
        child.children.forEach(visit);
        return;
      }
      const cell = readCell(child, row, column);
      row.cells.push(cell);
      if (!isPendingDeletion(child.peek("w:tcPr"))) column += cell.span;
      this.#visit(child, cell);
      if (!cell.anchor) throw damagedFile("it has a table cell with no paragraph, which Word too refuses");
    };
    element.children.forEach(visit);
  }

  #paragraph(element: Element, flow: Flow): void {
    const id = this.ids.paragraphId(element);
    const properties = element.first?.name === "w:pPr" ? element.first : undefined;
    const plain = properties && this.#plainFormatting(properties);
    const own = plain ?? readOwnProperties(properties);
    const atoms = atomsOf(element);
    const text = currentText(atoms);
    this.#images = 0;
    let features = this.#scanFeatures(element, false);
    let hasFields = false;
    for (const { kind, deletion } of atoms) {
      if (!deletion && kind !== "anchor") features |= kind === "object" ? CONTENT | OBJECT : CONTENT;
      hasFields ||= kind === "begin" || kind === "end";
    }
    const stated = properties?.shared ?? properties;
    if (features & TRACKED && isPendingDeletion(stated?.child("w:rPr"))) features |= FEATURE.DELETED_MARK;
    if (runsOn(element)) features |= FEATURE.SEPARATOR;
    if (stated?.child("w:sectPr")) features |= FEATURE.SECTION_END;
    const fieldParts = hasFields ? unpairedFieldParts(atoms) : undefined;
    const numberFields = features & REFERENCE ? numberFieldsIn(element, atoms) : undefined;
    this.#index.paragraphs.push(
      new Paragraph(id, this.#unit, flow, text, own, features, this.#images, fieldParts, numberFields),
    );
    if (flow instanceof Cell) flow.anchor ||= id;
    if (!(features & BOX)) return;
    const struck = atoms.filter((atom) => atom.kind === "object" && atom.deletion);
    for (const box of outermost(element, ["w:txbxContent"])) {
      const isStruck = flow.isStruck || struck.some((atom) => atom.node.contains(box));
      this.#visit(box, new InnerFlow(flow, Story.TEXT_BOX, flow.noteId, isStruck));
    }
  }

  /** What a paragraph holds, short of its text boxes. A fallback only repeats things, under ids of its own. */
  #scanFeatures(parent: Element, inFallback: boolean): number {
    let features = 0;
    for (let child = parent.first; child; child = child.next) {
      const feature = this.#notice(child, inFallback);
      features |= feature;
      if (child.shared ? !this.#plainFormatting(child) : child.firstChild || !child.expanded) {
        if (feature !== BOX || inFallback)
          features |= this.#scanFeatures(child, inFallback || child.name === "mc:Fallback");
      }
    }
    return inFallback ? 0 : features;
  }

  /** What formatting states, if it is shared and holds nothing to notice. Then it need not be parsed. */
  #plainFormatting({ shared }: Element): OwnProperties | undefined {
    if (!shared) return undefined;
    let own = this.#formatting.get(shared);
    if (own === undefined) {
      own =
        shared.descendants(({ name }) => FEATURES.has(name) || HOLDERS.has(name)).length > 0
          ? null
          : readOwnProperties(shared);
      this.#formatting.set(shared, own);
    }
    return own ?? undefined;
  }

  #notice(element: Element, inFallback: boolean): number {
    const feature = FEATURES.get(element.name) ?? 0;
    if (feature & ANNOTATION) this.ids.annotation?.(element);
    if (feature & COMMENT) this.ids.comment?.(element);
    if (feature & TRACKED) this.#index.hasTrackedElements = true;
    if (feature === IMAGE && !inFallback) this.#images++;
    return feature;
  }
}

export function readOwnProperties(properties: Element | undefined, mark = properties?.child("w:rPr")): OwnProperties {
  const numbering = properties?.child("w:numPr");
  return {
    styleId: properties?.value("w:pStyle"),
    numId: numbering?.value("w:numId"),
    level: integerOf(numbering?.value("w:ilvl")),
    outlineLevel: integerOf(properties?.value("w:outlineLvl")),
    isMarkHidden: isOn(mark?.child("w:vanish")) && !isOn(mark?.child("w:specVanish")),
    language: statedLanguageOf(mark),
  };
}

class InnerFlow implements Flow {
  constructor(
    private readonly outer: Flow,
    readonly story: Story,
    readonly noteId: string | undefined,
    public isStruck: boolean,
  ) {}

  /** It is asked for late, as a part is indexed while it is still being opened. */
  get part(): Part {
    return this.outer.part;
  }
}

function readCell(element: Element, row: Row, column: number): Cell {
  const properties = element.peek("w:tcPr");
  const cell = new Cell(row, row.isStruck || isPendingDeletion(properties));
  cell.column = column;
  cell.span = spanOf(element);
  cell.merge = mergeOf(element);
  return cell;
}
