import type { Element } from "../../../../../ooxml/element.js";
import { notesIn } from "../../../../model/notes.js";
import { FieldStack } from "../../../../wml/field-stack.js";
import { isRenumbered } from "../../../../wml/vocabulary.js";
import { addFact, flatten, NO_FACTS, shortName } from "../rules/facts.js";
import type { AuditedFile } from "./audited-file.js";
import { Bookmarks } from "./bookmarks.js";
import type { Content, ContentFlow, ContentSpan } from "./content.js";
import { Formatting } from "./formatting.js";
import { readParagraph } from "./paragraph-reader.js";
import { readSections, type Section } from "./sections.js";
import { type ContentPlace, readThingSpan } from "./spans.js";
import { readTable } from "./table-reader.js";
import { enter } from "./wrappers.js";

/** Reads the stories of a file that has no pending changes. Whatever it does not know becomes a thing or a fact. */
export class StoryReader {
  readonly formatting: Formatting;
  readonly sections: readonly Section[];
  readonly bookmarks: Bookmarks;
  readonly citedNotes = new Set<Element>();
  /** The index of the section that is being read. */
  section = 0;
  readonly noteAt: (reference: Element) => Element | undefined;

  constructor(readonly file: AuditedFile) {
    this.formatting = new Formatting(file);
    this.sections = readSections(file);
    this.bookmarks = new Bookmarks(file);
    this.noteAt = notesIn(file.document);
  }

  /** A body, header, note or comment. */
  story(holder: Element, part: string, section = 0, isNote = false): ContentFlow {
    this.file.setAside("ids", JSON.stringify(holder.attributes()));
    const { around } = this.sections[section] as Section;
    return this.flow(holder, { part, around: { ...around, isNote }, wrappers: NO_FACTS, fields: new FieldStack() });
  }

  flow(holder: Element, place: ContentPlace): Content[] {
    const flow: Content[] = [];
    // Things that stand between paragraphs are read as the start of the next.
    const waiting: ContentSpan[] = [];
    const rest = (at: ContentPlace): Content[] =>
      waiting.length > 0 ? [readParagraph(this, undefined, at, waiting.splice(0))] : [];
    const visit = (node: Element, stated: ContentPlace): void => {
      const inner =
        holder.name === "w:body" ? { ...stated, around: (this.sections[this.section] as Section).around } : stated;
      if (node.name === "w:p") flow.push(readParagraph(this, node, inner, waiting.splice(0)));
      else if (node.name === "w:tbl") flow.push(...rest(inner), readTable(this, node, inner));
      else if (node === holder.first && node.name === "w:tcPr") return;
      else if (node !== this.sections.at(-1)?.element && !enter(this, node, inner, waiting, visit))
        waiting.push(readThingSpan(this, node, inner, NO_FACTS));
    };
    for (let node = holder.first; node; node = node.next) visit(node, place);
    return [...flow, ...rest(place)];
  }

  /** A table's rows or a row's cells. What else it holds, but for the first of each of `holders`, goes into `facts`. */
  childrenOf(
    parent: Element,
    name: string,
    holders: readonly string[],
    place: ContentPlace,
    facts: Map<string, string>,
  ): [Element, ContentPlace][] {
    const found: [Element, ContentPlace][] = [];
    const things: ContentSpan[] = [];
    const visit = (node: Element, inner: ContentPlace): void => {
      if (node.name === name) found.push([node, inner]);
      else if (holders.includes(node.name) && found.length === 0 && node === parent.child(node.name)) return;
      else if (!enter(this, node, inner, things, visit)) flatten(node, `element/${shortName(node.name)}`, facts);
    };
    for (const node of parent.children) visit(node, place);
    this.file.setAside("resolved-formatting", holders.map((holder) => parent.child(holder)?.previous?.name).join(""));
    for (const [key, value] of things.flatMap(({ thing }) => [...(thing?.facts ?? [])])) addFact(facts, key, value);
    return found;
  }

  /** Adds the attributes of a paragraph, run, table, row or cell, which are mostly ids, to `facts`. */
  withAttributes(element: Element, facts: Map<string, string>): Map<string, string> {
    if (element.source && !element.overrides && element.tagEnd - element.start <= element.name.length + 3) return facts;
    for (const [name, value] of Object.entries(element.attributes())) {
      if (isRenumbered(name) || name === "xml:space" || name === "mc:Ignorable")
        this.file.setAside(name === "xml:space" ? "runs" : "ids", value);
      else addFact(facts, `element/${shortName(element.name)}@${shortName(name)}`, value);
    }
    return facts;
  }
}
