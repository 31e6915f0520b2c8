import { Story } from "../../../gen/morph/v1/addresses_pb.js";
import type { Element } from "../../ooxml/element.js";
import { damagedFile } from "../../ooxml/faults.js";
import { mainPartOf } from "../../ooxml/file-kind.js";
import { Package } from "../../ooxml/package.js";
import type { Part, PartChanges } from "../../ooxml/part.js";
import type { Relationship } from "../../ooxml/relationships.js";
import type { ZipEntry } from "../../ooxml/zip/entry.js";
import { type Atom, atomsOf } from "../wml/atoms.js";
import { namesSymbolFont } from "../wml/fonts.js";
import { type Numbering, readNumbering } from "../wml/numbering/numbering.js";
import { readStyles, type Styles } from "../wml/styles/styles.js";
import { paragraphAt, paraIdOf } from "../wml/vocabulary.js";
import {
  Caches,
  type CacheUpdate,
  type Derivation,
  type Lifetime,
  type ResumePoint,
  type Resumption,
} from "./caches.js";
import { ChangeSet } from "./change-set.js";
import { IdRepair } from "./id-repair.js";
import { BlockLayout } from "./layout.js";
import { Ledger, type LedgerState } from "./ledger.js";
import { PackedTexts } from "./packed-texts.js";
import { Block, Cell, type Node, type Paragraph, Row, type Table } from "./records.js";
import { inReadingOrder, type PartStyles, paragraphsAndRowsIn, STORY_KINDS, StoryPart } from "./stories.js";

/** Makes a function remember its result for a document, until a flush changes what it depends on. */
export function derived<T>(lifetime: Lifetime, derive: Derivation<T>, update?: CacheUpdate<T>): Derivation<T> {
  return (document) => document.caches.get(lifetime, derive, update);
}

/** The same for a value that is cheaper to make from the one that it replaces. Both ways must give equal values. */
export function resumed<T>(lifetime: Lifetime, resume: Resumption<T>, update?: CacheUpdate<T>): Derivation<T> {
  const derive: Derivation<T> = ({ caches }) => caches.resume(derive, resume);
  return ({ caches }) => caches.get(lifetime, derive, update, true);
}

const linksOf = derived("definitions", (document) =>
  document.pkg.relationships(document.mainName).filter((link) => !link.isExternal && document.pkg.has(link.target)),
);
/** Whether a document has, unedited, the same part of this kind as the one that it was opened beside. */
export const sharesPart = (document: Document, kind: string): boolean =>
  !!document.like && document.pkg.hasSameAs(document.partName(kind), document.like.pkg, document.like.partName(kind));
const stylesOf = derived(
  "definitions",
  (document): Styles =>
    (sharesPart(document, "styles") && document.like?.styles) ||
    readStyles(document.pkg.read(document.partName("styles"))),
);
/** The styles, if their bytes pass a test. Other documents open without parsing theirs. */
const stylesIf = (mayMatter: (bytes: Buffer) => boolean) =>
  derived("definitions", (document): Styles | undefined => {
    return document.pkg.mayHold(document.partName("styles"), mayMatter) ? document.styles : undefined;
  });
const fontStylesOf = stylesIf(namesSymbolFont);
export const hidingStylesOf = stylesIf((bytes) => bytes.includes("vanish"));
const partStylesOf = (document: Document): PartStyles => ({
  fontStyles: () => fontStylesOf(document),
  hidingStyles: () => hidingStylesOf(document),
});
const numberingOf = derived(
  "definitions",
  (document): Numbering =>
    (sharesPart(document, "styles") && sharesPart(document, "numbering") && document.like?.numbering) ||
    readNumbering(document.pkg.read(document.partName("numbering")), document.styles),
);
/** Those of every story, in order. */
export const paragraphsOf = ({ stories }: Document): Paragraph[] =>
  ([] as Paragraph[]).concat(...stories.map((story) => story.paragraphs));
const layoutOf = resumed<BlockLayout>("structure", (document, layout = new BlockLayout()) => {
  layout.update(paragraphsOf(document), document.ledger.pins, (each) => document.numbering.levelOf(each) !== undefined);
  return layout;
});

/** A Word document: its package, and an index of its stories. The index describes the last flush, not later edits. */
export class Document {
  readonly pkg: Package;
  ledger: Ledger;
  readonly mainName: string;
  readonly contentType: string;
  /** The body first. */
  readonly stories: StoryPart[] = [];
  readonly caches: Caches = new Caches(this);
  #mark: { readonly state: LedgerState; readonly flushed: ChangeSet; resumePoint?: ResumePoint } | undefined;

  /** `like` is another draft, open for as long as this one is. What the two share is not read twice. */
  constructor(
    entries: readonly ZipEntry[],
    state?: LedgerState,
    readonly like?: Document,
  ) {
    this.pkg = new Package(entries);
    this.ledger = new Ledger(state);
    ({ name: this.mainName, contentType: this.contentType } = mainPartOf(this.pkg));
    const sources = new Map([[this.mainName, Story.BODY]]);
    for (const [kind, story] of STORY_KINDS) for (const { target } of this.links(kind)) sources.set(target, story);
    const ids = new IdRepair(this.ledger, state?.reissue);
    // Comments go first, so that they keep their paragraph ids, on which their threads hang.
    const isComments = ([, story]: [string, Story]): number => Number(story === Story.COMMENT);
    for (const [name, story] of [...sources].sort((a, b) => isComments(b) - isComments(a))) {
      this.stories.push(new StoryPart(this.pkg, name, story, ids, partStylesOf(this)));
    }
    this.stories.sort(inReadingOrder);
    for (const kind of ["commentsExtended", "commentsIds"]) ids.followComments(this.pkg, this.partName(kind));
    ids.finish();
    if (this.main.root.name !== "w:document") throw damagedFile(`${this.mainName} is not a Word document's body`);
  }

  get main(): Part {
    return (this.stories[0] as StoryPart).part;
  }

  get styles(): Styles {
    return stylesOf(this);
  }

  get numbering(): Numbering {
    return numberingOf(this);
  }

  /** The root of the settings, which is parsed at each call unless they have been edited. */
  readSettings(): Element | undefined {
    return this.pkg.read(this.partName("settings"));
  }

  /** The paragraphs of the current view in every story but comments: body, headers, footers, then notes. */
  get blocks(): readonly Block[] {
    return layoutOf(this).blocks;
  }

  /** Those, the blocks that are pending deletion, and the comments' own. */
  get allBlocks(): readonly Block[] {
    return layoutOf(this).allBlocks;
  }

  get tables(): readonly Table[] {
    return layoutOf(this).tables;
  }

  find(id: string): Node | undefined {
    const { byId } = layoutOf(this);
    return byId.get(id) ?? byId.get(id.trim().toUpperCase());
  }

  /** The main part's relationships of one kind, such as `header`, to parts that exist. */
  links(kind: string): Relationship[] {
    return linksOf(this).filter((link) => link.kind === kind);
  }

  partName(kind: string): string | undefined {
    return this.links(kind)[0]?.target;
  }

  /** The live XML of a record. Do not keep it, or anything under it, past the call. */
  elementOf(node: Paragraph | Row | Cell | Table): Element {
    if (node instanceof Cell)
      return this.elementOf((this.find(node.anchor) as Block).first).ancestor("w:tc") as Element;
    if ("rows" in node) return this.elementOf(node.rows[0] as Row).ancestor("w:tbl") as Element;
    const name = node instanceof Row ? "w:tr" : "w:p";
    // Reading the id would inflate the unit's segment.
    if (!(node instanceof Row) && node.unit.name === name && !node.unit.dirty && node.flow.story !== Story.TEXT_BOX)
      return node.unit;
    const isIt = (element: Element): boolean => element.name === name && paraIdOf(element) === node.id;
    if (isIt(node.unit)) return node.unit;
    // Splitting a paragraph takes its text boxes along into the next.
    let unit = node.unit;
    while (unit.next && !elementsById(this, unit).has(node.id)) unit = unit.next;
    return elementsById(this, unit).get(node.id) as Element;
  }

  /** The atoms of a block's live XML, deleted ones included. */
  atomsOf({ paragraphs }: Block): Atom[] {
    return paragraphs.flatMap((paragraph) => atomsOf(this.elementOf(paragraph)));
  }

  /** The block that holds an element of a flushed paragraph. */
  blockAt(element: Element): Block | undefined {
    const paragraph = paragraphAt(element);
    const found = paragraph && this.find(paraIdOf(paragraph));
    return found instanceof Block ? found : undefined;
  }

  /** Starts indexing a part of paragraphs that an edit has just created. */
  addStory(name: string, story: Story): StoryPart {
    const added = new StoryPart(this.pkg, name, story, { paragraphId: paraIdOf }, partStylesOf(this));
    added.part.splitIntoSegments();
    this.stories.push(added);
    this.stories.sort(inReadingOrder);
    return added;
  }

  /** An id that no paragraph or row of this document has, or has had. */
  newParagraphId(): string {
    return this.ledger.newParagraphId((id) => this.find(id) !== undefined);
  }

  /**
   * Writes the edits of the live XML into the package, and brings the index and the caches up to date with them.
   * `requireTracked` is given what changed in each story, and throws to refuse it. Without it the flush is untracked.
   */
  flush(requireTracked?: (units: PartChanges) => void): ChangeSet {
    const changes = new ChangeSet();
    changes.isUntracked = !requireTracked;
    // A flush that fails leaves the index behind the XML, and cannot be taken back.
    const mark = this.#mark;
    this.#mark = undefined;
    if (mark) mark.resumePoint ??= this.caches.resumePoint;
    const otherParts = this.pkg.replacedNames;
    const flushed = this.pkg.flush();
    // The text that is about to be indexed may be in a new style's font.
    if ([...flushed.keys()].some(({ root }) => root.name === "w:styles")) this.caches.afterNewPart();
    for (const [part, units] of flushed) {
      const story = this.stories.find((each) => each.part === part);
      if (story) requireTracked?.(units);
      if (story) story.update(units, changes);
      else if (part.root.name === "w:settings") changes.parts.add(part.name);
      else otherParts.push(part.name);
    }
    for (const name of otherParts) {
      changes.parts.add(name);
      changes.restructuredParts.add(name);
    }
    this.caches.afterFlush(changes);
    // Built now, as it pins ids in the ledger that is about to be saved.
    layoutOf(this);
    mark?.flushed.extend(changes);
    this.#mark = mark;
    return changes;
  }

  /** Notes the state that `revert` goes back to, until the call ends. */
  mark(): void {
    this.#mark = { state: this.ledger.state, flushed: new ChangeSet() };
    for (const { part } of this.stories) part.mark();
  }

  /** Takes back the flushes since `mark`. It does nothing, and is false, if they changed more than paragraphs and rows. */
  revert(): boolean {
    if (!this.#mark || this.pkg.isDirty || !this.stories.every(({ part }) => part.canRevert)) return false;
    const { state, flushed, resumePoint } = this.#mark;
    const edited = this.stories.filter(({ part }) => flushed.parts.has(part.name));
    if (edited.length < flushed.parts.size) return false;
    this.#mark = undefined;
    this.ledger = this.ledger.rewoundTo(state);
    const changes = new ChangeSet(flushed);
    for (const story of edited) story.update(story.part.revert(), changes);
    if (resumePoint && edited.length > 0) this.caches.afterRevert(changes, resumePoint);
    return true;
  }

  /** Shrinks it to about half. Nothing may read or edit it until the function that this gives has been called. */
  trim(): () => void {
    this.caches.clear();
    for (const story of this.stories) story.dropPlainIndexes();
    const texts = new PackedTexts(paragraphsOf(this));
    return () => {
      texts.putBack();
      for (const story of this.stories) story.restoreIndexes();
    };
  }

  /** Lets go of the XML that one call needed. */
  releaseXml(): void {
    this.#mark = undefined;
    this.caches.afterCall();
    this.pkg.releaseXml();
  }
}

const searchedUnits = derived("xml", () => new Map<Element, Map<string, Element>>());

/** Searched once in a call, as one row may hold a whole contract. */
function elementsById(document: Document, unit: Element): Map<string, Element> {
  const units = searchedUnits(document);
  const found = units.get(unit) ?? paragraphsAndRowsIn(unit);
  units.set(unit, found);
  return found;
}
