import { Story } from "../../../gen/morph/v1/addresses_pb.js";
import { limitExceeded } from "../../errors/morph-error.js";
import type { Element } from "../../ooxml/element.js";
import type { Package } from "../../ooxml/package.js";
import type { Part, PartChanges } from "../../ooxml/part.js";
import { grouped } from "../text/grouped.js";
import { ENGINE_LIMITS } from "../text/limits.js";
import { partRootOf } from "../wml/discards.js";
import { inheritFonts } from "../wml/fonts.js";
import { inheritHiding } from "../wml/separators.js";
import type { Styles } from "../wml/styles/styles.js";
import { paraIdOf } from "../wml/vocabulary.js";
import type { ChangeSet, FlushedState } from "./change-set.js";
import { type IdReader, Indexer, type UnitIndex } from "./indexer.js";
import { Cell, type Flow, type Paragraph } from "./records.js";
import { forgetResultsFor } from "./remembered.js";

/** The parts besides the main one that hold paragraphs, by the kind of their relationship, in reading order. */
export const STORY_KINDS: ReadonlyMap<string, Story> = new Map([
  ["header", Story.HEADER],
  ["footer", Story.FOOTER],
  ["footnotes", Story.FOOTNOTE],
  ["endnotes", Story.ENDNOTE],
  ["comments", Story.COMMENT],
]);

const READING_ORDER = [Story.BODY, ...STORY_KINDS.values()];

export const inReadingOrder = (a: StoryPart, b: StoryPart): number =>
  READING_ORDER.indexOf(a.story) - READING_ORDER.indexOf(b.story);

/** Past this many, listing the paragraphs again costs less. */
const MOST_SPLICES = 64;
const EMPTY: UnitIndex = { paragraphs: [], hasTrackedElements: false };

/** The document's styles, for each use that the index has for them. Each gives nothing if no style bears on it. */
export interface PartStyles {
  readonly fontStyles: () => Styles | undefined;
  readonly hidingStyles: () => Styles | undefined;
}

/** A part that holds paragraphs, with the index of each of its units. */
export class StoryPart implements Flow {
  readonly part: Part;
  readonly noteId = undefined;
  isStruck = false;
  /** Whether it holds content in another format, which only Word can read. */
  hasForeignContent = false;
  readonly #indexer: Indexer;
  readonly #indexes = new Map<Element, UnitIndex>();
  #trackedUnits = 0;
  #paragraphs: Paragraph[] | undefined;

  constructor(
    pkg: Package,
    name: string,
    readonly story: Story,
    ids: IdReader,
    { fontStyles, hidingStyles }: PartStyles,
  ) {
    this.#indexer = new Indexer(this, ids);
    let paragraphs = 0;
    const openingStyles = fontStyles();
    this.part = pkg.open(name, (unit) => {
      if (paragraphs === 0) {
        inheritFonts(partRootOf(unit), () => openingStyles);
        inheritHiding(partRootOf(unit), hidingStyles);
      }
      this.hasForeignContent ||= unit.name === "w:altChunk";
      paragraphs += this.#index(unit).paragraphs.length;
      if (paragraphs > ENGINE_LIMITS.paragraphs) {
        throw limitExceeded(
          `The file has more than ${ENGINE_LIMITS.paragraphs} paragraphs.`,
          "paragraphs",
          ENGINE_LIMITS.paragraphs,
        );
      }
    });
    inheritFonts(this.part.root, fontStyles);
    inheritHiding(this.part.root, hidingStyles);
    this.#indexer.ids = { paragraphId: paraIdOf };
  }

  /** The units that hold any paragraph or tracked element, in document order, as of the last flush. */
  units(parent = this.part.root, found: [Element, UnitIndex][] = []): [Element, UnitIndex][] {
    for (let child = parent.firstChild; child; child = child.next) {
      const index = this.#indexes.get(child);
      if (index) found.push([child, index]);
      else this.units(child, found);
    }
    return found;
  }

  /** The paragraphs of those units. The next flush may alter the list. */
  get paragraphs(): readonly Paragraph[] {
    if (!this.#paragraphs) {
      const all: Paragraph[] = [];
      for (const [, { paragraphs }] of this.units()) for (const paragraph of paragraphs) all.push(paragraph);
      this.#paragraphs = all.slice();
    }
    return this.#paragraphs;
  }

  /** Whether any of those units holds a tracked element. */
  get hasTrackedElements(): boolean {
    return this.#trackedUnits > 0;
  }

  /** Lets go of the indexes that `restoreIndexes` can make from `paragraphs`. Nothing else may be called till then. */
  dropPlainIndexes(): void {
    const units = new Set(this.paragraphs.map(({ unit }) => unit));
    for (const unit of units) if (!this.#indexes.get(unit)?.hasTrackedElements) this.#indexes.delete(unit);
  }

  restoreIndexes(): void {
    for (const [unit, paragraphs] of grouped(this.paragraphs, ({ unit }) => unit))
      if (!this.#indexes.has(unit)) this.#indexes.set(unit, { paragraphs, hasTrackedElements: false });
  }

  /** Brings the index up to date with a flush, and adds what changed to `changes`. */
  update({ before, after }: PartChanges, changes: ChangeSet): void {
    const old = before.map(({ unit }) => this.#indexes.get(unit) ?? EMPTY);
    for (const { unit } of before) this.#indexes.delete(unit);
    this.#trackedUnits -= old.filter(({ hasTrackedElements }) => hasTrackedElements).length;
    const fresh = after.map((unit) => this.#index(unit));
    const { name } = this.part;
    changes.parts.add(name);
    for (const [i, { original }] of before.entries()) addVersions(changes.before, original, old[i] as UnitIndex);
    for (const [i, unit] of after.entries()) addVersions(changes.after, unit.original(), fresh[i] as UnitIndex);
    const [was, now] = [old, fresh].map((indexes) => indexes.flatMap(({ paragraphs }) => paragraphs)) as [
      Paragraph[],
      Paragraph[],
    ];
    const isSameUnits = after.length === before.length && after.every((unit, i) => unit === before[i]?.unit);
    const isSameShape = isSameUnits && was.length === now.length && was.every((each, i) => areAlike(each, now[i]));
    // Keeping the old records keeps the blocks, numbers and outlines that were built on them.
    let at = 0;
    for (const { paragraphs } of fresh) {
      paragraphs.forEach((paragraph, i) => {
        const record = isSameShape ? was[at++] : recordFor(paragraph, changes);
        if (!record) return;
        paragraphs[i] = Object.assign(record, paragraph, { flow: record.flow });
        forgetResultsFor(record);
      });
    }
    if (isSameShape) return;
    inheritIds(was, now);
    this.#replaceParagraphs(was, after);
    changes.restructuredParts.add(name);
  }

  #replaceParagraphs(was: readonly Paragraph[], units: readonly Element[]): void {
    if (was.length + units.length > MOST_SPLICES) this.#paragraphs = undefined;
    let all = this.#paragraphs;
    if (!all) return;
    for (const paragraph of was) all.splice(all.indexOf(paragraph), 1);
    for (const unit of units) {
      const previous = this.#paragraphBefore(unit);
      const at: number = previous ? all.indexOf(previous) + 1 : 0;
      all = all.slice(0, at).concat(this.#indexes.get(unit)?.paragraphs ?? [], all.slice(at));
    }
    this.#paragraphs = all;
  }

  #paragraphBefore({ previous, parent }: Element): Paragraph | undefined {
    return this.#lastParagraphUpTo(previous) ?? (parent && this.#paragraphBefore(parent));
  }

  /** The last paragraph in an element or its earlier siblings. */
  #lastParagraphUpTo(last: Element | undefined): Paragraph | undefined {
    for (let each = last; each; each = each.previous) {
      const index = this.#indexes.get(each);
      const found = index ? index.paragraphs.at(-1) : this.#lastParagraphUpTo(each.lastChild);
      if (found) return found;
    }
    return undefined;
  }

  #index(unit: Element): UnitIndex {
    const index = this.#indexer.index(unit);
    if (index.paragraphs.length > 0 || index.hasTrackedElements) this.#indexes.set(unit, index);
    if (index.hasTrackedElements) this.#trackedUnits++;
    return index;
  }
}

/** The paragraphs and rows below a unit, by id. */
export function paragraphsAndRowsIn(unit: Element): Map<string, Element> {
  const hasId = (element: Element): boolean =>
    (element.name === "w:p" || element.name === "w:tr") && !element.ancestor("mc:Fallback");
  return new Map(unit.descendants(hasId).map((element) => [paraIdOf(element), element]));
}

/** Adds a version of each paragraph and row of a unit. `xml` is a copy of the unit that nothing will edit. */
export function addVersions(versions: Map<string, FlushedState>, xml: Element, { paragraphs }: UnitIndex): void {
  let inner: Map<string, Element> | undefined;
  const readerOf = (id: string) => (): Element => {
    if (paraIdOf(xml) === id) return xml;
    inner ??= paragraphsAndRowsIn(xml);
    return inner.get(id) as Element;
  };
  for (const paragraph of paragraphs) {
    const { id, flow } = paragraph;
    versions.set(id, { paragraph: paragraph.copy(), record: paragraph, place: placeOf(flow), readXml: readerOf(id) });
    if (!(flow instanceof Cell) || versions.has(flow.row.id)) continue;
    const { row } = flow;
    versions.set(row.id, { paragraph: undefined, place: placeOf(row.table.flow), readXml: readerOf(row.id) });
  }
}

function placeOf(flow: Flow): string {
  const cell = flow instanceof Cell ? [flow.row.id, flow.column, flow.span, flow.merge] : [];
  return [flow.part.name, flow.story, flow.noteId, flow.isStruck, ...cell].join();
}

/** The record that a paragraph may keep while others come and go. After a revert it is the one from before the write. */
function recordFor(paragraph: Paragraph, changes: ChangeSet): Paragraph | undefined {
  const record = (changes.reversed?.before.get(paragraph.id) ?? changes.before.get(paragraph.id))?.record;
  return record?.flow === paragraph.flow && areAlike(record, paragraph) ? record : undefined;
}

const areAlike = (a: Paragraph, b: Paragraph | undefined): boolean => b !== undefined && shapeOf(a) === shapeOf(b);

/** Equal for two paragraphs that give the same blocks, tables, numbers and open fields. */
function shapeOf(paragraph: Paragraph): string {
  const { id, flow, hasContent, isMarkDeleted, endsSection, styleId, numId, level, outlineLevel } = paragraph;
  const fields = JSON.stringify(paragraph.fieldParts);
  return [
    id,
    placeOf(flow),
    hasContent,
    isMarkDeleted,
    paragraph.runsOn,
    paragraph.isMarkHidden,
    paragraph.language,
    paragraph.numberFields && JSON.stringify([paragraph.numberFields, paragraph.text.trim() === ""]),
    endsSection,
    styleId,
    numId,
    level,
    outlineLevel,
    fields,
  ].join();
}

/** A cell or table keeps its id as long as any of its paragraphs is left. */
export function inheritIds(was: readonly Paragraph[], now: readonly Paragraph[]): void {
  const flows = new Map(was.map(({ id, flow }) => [id, flow]));
  for (const { id, flow } of now) {
    const old = flows.get(id);
    if (!(flow instanceof Cell && old instanceof Cell)) continue;
    flow.id ||= old.id;
    flow.row.table.id ||= old.row.table.id;
  }
}
