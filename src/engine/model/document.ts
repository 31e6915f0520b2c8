import { Story } from "../../../gen/morph/v1/addresses_pb.js";
import type { Element } from "../../ooxml/element.js";
import { damagedFile } from "../../ooxml/faults.js";
import { mainPartOf } from "../../ooxml/file-kind.js";
import { Package } from "../../ooxml/package.js";
import type { Part, PartChanges } from "../../ooxml/part.js";
import type { Relationship } from "../../ooxml/relationships.js";
import type { ZipEntry } from "../../ooxml/zip/entry.js";
import { type Numbering, readNumbering } from "../wml/numbering/numbering.js";
import { readStyles, type Styles } from "../wml/styles/styles.js";
import { paraIdOf } from "../wml/vocabulary.js";
import { IdRepair } from "./id-repair.js";
import { BlockLayout } from "./layout.js";
import { Ledger, type LedgerState } from "./ledger.js";
import { Block, Cell, type Node, type Paragraph, Row, type Table } from "./records.js";
import { STORY_KINDS, StoryPart } from "./stories.js";

/**
 * What a derived value depends on: any text, only the order and properties of blocks, only those of the main
 * part's blocks, only parts that hold none, or only the document with its pending changes rejected.
 */
export type Lifetime = "wording" | "structure" | "body" | "definitions" | "original";
export type Derivation<T> = (document: Document) => T;

/** Makes a function remember its result for a document, until a commit changes what it depends on. */
export function derived<T>(lifetime: Lifetime, derive: Derivation<T>): Derivation<T> {
  return (document) => {
    const cache = document.caches[lifetime];
    if (!cache.has(derive)) cache.set(derive, derive(document));
    return cache.get(derive) as T;
  };
}

const linksOf = derived("definitions", (document) =>
  document.pkg.relationships(document.mainName).filter((link) => !link.isExternal && document.pkg.has(link.target)),
);
const stylesOf = derived(
  "definitions",
  (document): Styles => readStyles(document.pkg.read(document.partName("styles"))),
);
const numberingOf = derived(
  "definitions",
  (document): Numbering => readNumbering(document.pkg.read(document.partName("numbering")), document.styles),
);
const layoutOf = derived("structure", (document): BlockLayout => {
  const paragraphs: Paragraph[] = [];
  for (const story of document.stories) {
    for (const [, index] of story.units()) for (const paragraph of index.paragraphs) paragraphs.push(paragraph);
  }
  return new BlockLayout(paragraphs, document.ledger.pins);
});

/** A Word document: its package, and an index of its stories. The index describes the last commit, not later edits. */
export class Document {
  readonly pkg: Package;
  readonly ledger: Ledger;
  readonly mainName: string;
  readonly contentType: string;
  /** The body first. */
  readonly stories: StoryPart[] = [];
  readonly caches: Record<Lifetime, Map<unknown, unknown>> = {
    wording: new Map(),
    structure: new Map(),
    body: new Map(),
    definitions: new Map(),
    original: new Map(),
  };

  constructor(entries: readonly ZipEntry[], state?: LedgerState) {
    this.pkg = new Package(entries);
    this.ledger = new Ledger(state);
    ({ name: this.mainName, contentType: this.contentType } = mainPartOf(this.pkg));
    const sources = new Map([[this.mainName, Story.BODY]]);
    for (const [kind, story] of STORY_KINDS) for (const { target } of this.links(kind)) sources.set(target, story);
    const ids = new IdRepair(this.ledger);
    // Comments go first, so that they keep their paragraph ids, on which their threads hang.
    const isComments = ([, story]: [string, Story]): number => Number(story === Story.COMMENT);
    for (const [name, story] of [...sources].sort((a, b) => isComments(b) - isComments(a))) {
      this.stories.push(new StoryPart(this.pkg, name, story, ids));
    }
    this.stories.sort((a, b) => a.story - b.story);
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
    return layoutOf(this).byId.get(id.trim().toUpperCase());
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
    const isIt = (element: Element): boolean => element.name === name && paraIdOf(element) === node.id;
    if (isIt(node.unit)) return node.unit;
    // Splitting a paragraph takes its text boxes along into the next.
    let unit = node.unit;
    while (unit.next && !elementsById(this, unit).has(node.id)) unit = unit.next;
    return elementsById(this, unit).get(node.id) as Element;
  }

  /** The block that holds an element of a committed paragraph. */
  blockAt(element: Element): Block | undefined {
    const paragraph = element.name === "w:p" ? element : element.ancestor("w:p");
    const found = paragraph && this.find(paraIdOf(paragraph));
    return found instanceof Block ? found : undefined;
  }

  /** Starts indexing a part of paragraphs that an edit has just created. */
  addStory(name: string, story: Story): StoryPart {
    const added = new StoryPart(this.pkg, name, story, { paragraphId: paraIdOf });
    added.part.splitIntoSegments();
    this.stories.push(added);
    this.stories.sort((a, b) => a.story - b.story);
    return added;
  }

  /** Brings the index up to date with a commit. Returns whether more than wording changed. */
  update(differences: ReadonlyMap<Part, PartChanges>): boolean {
    let isRestructured = false;
    for (const [part, difference] of differences) {
      const story = this.stories.find((each) => each.part === part);
      if (!story) this.caches.definitions.clear();
      if (story && !story.update(difference)) continue;
      isRestructured = true;
      if ([this.mainName, this.partName("styles"), this.partName("numbering")].includes(part.name))
        this.caches.body.clear();
    }
    this.caches.wording.clear();
    liveElements.delete(this);
    if (isRestructured) this.caches.structure.clear();
    // Built now, as it pins ids in the ledger that is about to be saved.
    layoutOf(this);
    return isRestructured;
  }

  /** Drops what was derived from the index. Styles and numbering stay, as they cost a parse. */
  forgetViews(): void {
    for (const [lifetime, cache] of Object.entries(this.caches)) if (lifetime !== "definitions") cache.clear();
  }

  /** Lets go of the XML that one call needed. */
  releaseXml(): void {
    liveElements.delete(this);
    for (const part of this.pkg.openParts) part.releaseXml();
  }
}

const liveElements = new WeakMap<Document, Map<Element, Map<string, Element>>>();

/** Searched once in a call, as one row may hold a whole contract. */
function elementsById(document: Document, unit: Element): Map<string, Element> {
  const units = liveElements.get(document) ?? new Map<Element, Map<string, Element>>();
  liveElements.set(document, units);
  const isNamed = (element: Element): boolean =>
    (element.name === "w:p" || element.name === "w:tr") && !element.ancestor("mc:Fallback");
  const found = units.get(unit) ?? new Map(unit.descendants(isNamed).map((element) => [paraIdOf(element), element]));
  units.set(unit, found);
  return found;
}
