import type { Element } from "../../../../../ooxml/element.js";
import { itemNumberOf } from "../../../../model/traits.js";
import { textOf } from "../../../../wml/characters.js";
import { linearForm } from "../../../../wml/equations.js";
import { isOn } from "../../../../wml/styles/style-definitions.js";
import { paraIdOf } from "../../../../wml/vocabulary.js";
import { notesIn } from "../../reading.js";
import { addFact, type Facts, flatten, NO_FACTS, numberIn, shortName, spellingOf } from "../rules/facts.js";
import type { RestatementName } from "../rules/restatements.js";
import type { AuditedFile } from "./audited-file.js";
import { Bookmarks } from "./bookmarks.js";
import type { Content, Flow, ParagraphContent, Span, Thing } from "./content.js";
import { Formatting, type Surroundings } from "./formatting.js";
import { isUpdatedOnSave, linkOf, type OpenField, openField, plainCode, withFields } from "./open-fields.js";
import { readSections, type Section } from "./sections.js";
import { readTable } from "./table-reader.js";
import { certainChoiceOf, fallbackOf, rankShapes, readThing } from "./things.js";

/** Where content stands. */
export interface Place {
  readonly part: string;
  readonly around: Surroundings;
  readonly wrappers: Facts;
  /** The fields that have begun and not ended, outermost first. A note or text box has its own. */
  readonly fields: OpenField[];
}

/** The empty elements that show nothing, by the rule that passes them over. */
const MARKERS: ReadonlyMap<string, RestatementName> = new Map([
  ["w:proofErr", "proofing"],
  ["w:lastRenderedPageBreak", "page-marks"],
  ...["commentRangeStart", "commentRangeEnd", "commentReference", "annotationRef"].map(
    (name) => [`w:${name}`, "comment-records"] as const,
  ),
]);
const WRAPPERS = new Set([
  "w:sdt",
  "w:hyperlink",
  "w:smartTag",
  "w:customXml",
  "w:dir",
  "w:bdo",
  "mc:AlternateContent",
]);
const ID_ATTRIBUTE = /^(w:rsid\w*|w14:(para|text)Id|xml:space|mc:Ignorable)$/;
/** Page and column breaks, and the lines above notes, read as space. */
const PAGE_BREAK = "\f";
const NOTE_LINES = new Set(["w:separator", "w:continuationSeparator"]);
const PICTURE_SIZE = 2000;

/** Whether a run's child is plain characters. An emoji is stored as a choice between two forms of it. */
function isText(node: Element): boolean {
  if (node.first)
    return (
      node.name === "mc:AlternateContent" &&
      textOf(node) === node.child("mc:Fallback")?.first?.text &&
      textOf(node) !== undefined
    );
  return node.name !== "w:sym" && node.name.startsWith("w:") && textOf(node) !== undefined;
}

/** Reads the stories of a file that has no pending changes. Whatever it does not know becomes a thing or a fact. */
export class StoryReader {
  readonly formatting: Formatting;
  readonly sections: readonly Section[];
  readonly bookmarks: Bookmarks;
  readonly citedNotes = new Set<Element>();
  /** The index of the section that is being read. */
  section = 0;
  readonly #noteAt: (reference: Element) => Element | undefined;
  /** Things that stand between paragraphs. They are read as the start of the next. */
  #waiting: Span[] = [];

  constructor(readonly file: AuditedFile) {
    this.formatting = new Formatting(file);
    this.sections = readSections(file);
    this.bookmarks = new Bookmarks(file);
    this.#noteAt = notesIn(file.document);
  }

  /** A body, header, note or comment. */
  story(holder: Element, part: string, section = 0): Flow {
    this.file.setAside("ids", JSON.stringify(holder.attributes()));
    const { around } = this.sections[section] as Section;
    return this.flow(holder, { part, around, wrappers: NO_FACTS, fields: [] });
  }

  flow(holder: Element, place: Place): Content[] {
    const [flow, outer] = [[] as Content[], this.#waiting];
    this.#waiting = [];
    const visit = (node: Element, stated: Place): void => {
      const inner =
        holder.name === "w:body" ? { ...stated, around: (this.sections[this.section] as Section).around } : stated;
      if (node.name === "w:p") flow.push(this.#paragraph(node, inner));
      else if (node.name === "w:tbl") flow.push(readTable(this, node, inner));
      else if (node === holder.first && node.name === "w:tcPr") return;
      else if (node !== this.sections.at(-1)?.element && !this.#enter(node, inner, this.#waiting, visit))
        this.#waiting.push(this.#thingSpan(node, inner, NO_FACTS));
    };
    for (let node = holder.first; node; node = node.next) visit(node, place);
    if (this.#waiting.length > 0) flow.push(this.#paragraph(undefined, place));
    this.#waiting = outer;
    return flow;
  }

  /** A table's rows or a row's cells. What else it holds, but for the first of each of `holders`, goes into `facts`. */
  childrenOf(
    parent: Element,
    name: string,
    holders: readonly string[],
    place: Place,
    facts: Map<string, string>,
  ): [Element, Place][] {
    const found: [Element, Place][] = [];
    const things: Span[] = [];
    const visit = (node: Element, inner: Place): void => {
      if (node.name === name) found.push([node, inner]);
      else if (holders.includes(node.name) && found.length === 0 && node === parent.child(node.name)) return;
      else if (!this.#enter(node, inner, things, visit)) flatten(node, `element/${shortName(node.name)}`, facts);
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
      if (ID_ATTRIBUTE.test(name)) this.file.setAside(name === "xml:space" ? "runs" : "ids", value);
      else addFact(facts, `element/${shortName(element.name)}@${shortName(name)}`, value);
    }
    return facts;
  }

  /** Deals with a marker, or visits what a wrapper holds. False for any other element. */
  #enter(node: Element, place: Place, spans: Span[], visit: (child: Element, place: Place) => void): boolean {
    const rule = MARKERS.get(node.name);
    if (rule && !node.first) this.file.setAside(rule, `${this.bookmarks.offset}${spellingOf(node)}`);
    if (!node.first && (rule || this.bookmarks.notice(node))) return true;
    const content =
      node.name === "mc:AlternateContent"
        ? certainChoiceOf(node)
        : node.name === "w:sdt"
          ? node.child("w:sdtContent")
          : node;
    if (!WRAPPERS.has(node.name) || !content) return false;
    const wrappers = new Map(place.wrappers);
    const isProperties = ({ name }: Element): boolean => name === `${node.name}Pr`;
    if (node.name === "mc:AlternateContent") wrappers.set("fallback", fallbackOf(node, this.file, place.part));
    else if (node.name === "w:hyperlink") this.#readLink(node, place, wrappers);
    else
      flatten(node, shortName(node.name), wrappers, {
        takes: (each) =>
          each !== node && (each.parent === node ? (node === content ? !isProperties(each) : each === content) : false),
      });
    const binding = node.child("w:sdtPr")?.children.find(({ name }) => name.endsWith(":dataBinding"));
    if (binding) {
      const words = Object.values(binding.attributes()).flatMap((value) => value.toLowerCase().split(/[^\w-]+/));
      for (const word of ["<binding>", ...words]) this.file.cited.add(word);
      spans.push(
        this.#span("", NO_FACTS, place, { name: "binding to data", facts: flatten(binding, "binding"), flows: [] }),
      );
    }
    this.file.setAside("runs", `${this.bookmarks.offset}${JSON.stringify([...wrappers])}`);
    if (content !== node && node.name === "w:sdt") this.withAttributes(content, wrappers);
    for (const child of content.children) if (!isProperties(child)) visit(child, { ...place, wrappers });
    return true;
  }

  #readLink(link: Element, { part }: Place, wrappers: Map<string, string>): void {
    const { "r:id": id, "w:anchor": anchor, ...others } = link.attributes();
    if (anchor) this.file.cited.add(anchor.toLowerCase());
    wrappers.set("link", linkOf(id && this.file.targetOf(part, id), anchor));
    for (const [name, value] of Object.entries(others)) wrappers.set(`link@${shortName(name)}`, value);
  }

  #paragraph(element: Element | undefined, place: Place): ParagraphContent {
    const { file, formatting, section } = this;
    const properties = element?.first?.name === "w:pPr" ? element.first : undefined;
    const block = element && file.document.blockAt(element);
    const number = element && block?.head.id === paraIdOf(element) ? itemNumberOf(file.document, block) : undefined;
    const resolved = formatting.paragraph(properties, place.around, number);
    const spans = this.#waiting.splice(0);
    const extras = new Map<string, string>();
    const visit = (node: Element, inner: Place): void => {
      if (node.name === "w:r") this.#run(node, inner, resolved, spans, extras);
      else if (node.name === "w:fldSimple") {
        const { "w:instr": code = "", ...others } = node.attributes();
        const field = this.#beginField(openField(code), others, inner, NO_FACTS, spans);
        for (const child of node.children) visit(child, inner);
        this.#endField(field, inner, spans);
      } else if (node !== properties && !this.#enter(node, inner, spans, visit))
        spans.push(this.#thingSpan(node, inner, formatting.run([], resolved)));
    };
    for (let node = element?.first; node; node = node.next) visit(node, place);
    if (element) this.withAttributes(element, extras);

    const mark = properties?.child("w:rPr");
    const markLook = formatting.run([mark], resolved);
    if (markLook.has("run/vanish") || isOn(mark?.child("w:specVanish"))) extras.set("paragraph/hiddenMark", "1");
    const level = number && formatting.level(number.numId, number.level);
    const pattern = level?.value("w:lvlText") ?? "";
    const labelLook = level ? formatting.run([mark, level.child("w:rPr")], resolved) : NO_FACTS;
    const isSign = number?.isBullet && number.label.length <= 2;
    const label = number?.label
      ? { text: number.label, pattern, look: isSign ? formatting.lookOf("bullet", labelLook) : labelLook }
      : undefined;
    if (label) extras.set("paragraph/level", String((number?.level ?? 0) + 1));
    for (const each of label ? (level?.children ?? []) : []) this.#readLevel(each, extras);
    const sizeOf = ({ look, thing }: Span): number =>
      thing?.name === "picture or shape" ? PICTURE_SIZE : numberIn(look, "run/sz", 20);
    if (resolved.get("paragraph/spacing@lineRule") === "exact")
      extras.set("~size", String(spans.reduce((most, span) => Math.max(most, sizeOf(span)), 0)));
    rankShapes(spans);
    const text = spans.map((span) => span.text).join("");
    const key = spans
      .map((span) => (span.thing ? "\ufffc" : span.text))
      .join("")
      .replace(/\s+/g, " ")
      .trim();
    const isBlank = key === "" && !label && ![...resolved.keys()].some((each) => each.startsWith("paragraph/framePr"));
    if (text.includes("\t")) extras.set("~tabs", String(text.split("\t").length - 1));
    const facts = extras.size > 0 ? new Map([...resolved, ...extras]) : resolved;
    const paragraph = { kind: "paragraph", key, text, facts, section, block, spans, markLook, label, isBlank } as const;
    file.setAside("runs", "¶");
    if (!isBlank) this.bookmarks.settle(paragraph);
    if (properties?.child("w:sectPr") && this.sections[section]?.element?.parent === properties) this.section++;
    return paragraph;
  }

  /** What a list's level says beyond its label's words, their look and the paragraph's properties. */
  #readLevel(property: Element, facts: Map<string, string>): void {
    if (/^(w:(start|numFmt|lvlRestart|pStyle|isLgl|lvlText|pPr|rPr)|mc:AlternateContent)$/.test(property.name)) return;
    flatten(property, `label/${shortName(property.name)}`, facts);
    if (property.name !== "w:lvlPicBulletId") return;
    const part = this.file.document.partName("numbering") ?? "";
    facts.set("label/lvlPicBulletId", this.file.pictureBullet(part, property.attribute("w:val")));
  }

  #run(run: Element, place: Place, paragraph: Facts, spans: Span[], extras: Map<string, string>): void {
    const properties = run.first?.name === "w:rPr" ? run.first : undefined;
    const look = this.formatting.run([properties], paragraph);
    this.withAttributes(run, extras);
    const visit = (node: Element, inner: Place): void => {
      const { name } = node;
      const open = inner.fields.at(-1);
      this.file.setAside("runs", `${name}${this.bookmarks.offset}`);
      if (name === "w:fldChar") this.#fieldCharacter(node, inner, look, spans);
      else if (name === "w:instrText" && open?.isInCode && !node.first) {
        this.withAttributes(node, extras);
        open.field.appendCode(node.text);
      } else if (NOTE_LINES.has(name) && spellingOf(node) === `<${name}[]"">`)
        this.#addText(PAGE_BREAK, look, inner, spans);
      else if (name === "w:br" && /^(page|column)$/.test(node.attribute("w:type") ?? "")) {
        flatten(node, "paragraph/break", extras);
        this.#addText(PAGE_BREAK, look, inner, spans);
      } else if (isText(node)) {
        this.withAttributes(node, extras);
        const text = textOf(node) as string;
        if (text !== node.text) this.file.setAside("runs", node.first ? spellingOf(node) : node.text);
        this.#addText(text, look, inner, spans);
      } else if (node !== properties && !this.#enter(node, inner, spans, visit))
        spans.push(this.#thingSpan(node, inner, look));
    };
    for (let node = run.first; node; node = node.next) visit(node, place);
    this.file.setAside("runs", "|");
  }

  #addText(text: string, look: Facts, place: Place, spans: Span[]): void {
    if (text === "") return;
    const [span, last] = [this.#span(text, look, place), spans.at(-1)];
    this.bookmarks.pass(text);
    if (
      last &&
      !last.thing &&
      last.look === look &&
      last.wrappers === span.wrappers &&
      last.isComputed === span.isComputed
    )
      last.text += text;
    else spans.push(span);
  }

  #span(text: string, look: Facts, { wrappers, fields }: Place, thing?: Thing): Span {
    const isComputed = fields.some(isUpdatedOnSave);
    return { text, look, wrappers: fields.length > 0 ? withFields(wrappers, fields) : wrappers, isComputed, thing };
  }

  #fieldCharacter(node: Element, place: Place, look: Facts, spans: Span[]): void {
    const { "w:fldCharType": type, ...others } = node.attributes();
    const open = type === "begin" ? this.#beginField(openField(), others, place, look, spans) : place.fields.at(-1);
    if (!open || !/^(begin|separate|end)$/.test(type ?? "")) return void spans.push(this.#thingSpan(node, place, look));
    for (const child of node.children) flatten(child, `field/${shortName(child.name)}`, open.facts);
    for (const [name, value] of type === "begin" ? [] : Object.entries(others))
      addFact(open.facts, `field@${shortName(name)}`, value);
    if (type === "separate") open.isInCode = false;
    if (type === "end") this.#endField(open, place, spans);
  }

  #beginField(
    open: OpenField,
    attributes: Record<string, string>,
    place: Place,
    look: Facts,
    spans: Span[],
  ): OpenField {
    for (const [name, value] of Object.entries(attributes)) open.facts.set(`field@${shortName(name)}`, value);
    // Its code goes into the outer one's too, so that the order of the two counts.
    if (place.fields.at(-1)?.isInCode) place.fields.at(-1)?.field.appendCode("{}");
    spans.push(this.#span("", look, place, { name: "field", facts: open.facts.set("field/unclosed", "1"), flows: [] }));
    place.fields.push(open);
    return open;
  }

  #endField(open: OpenField, { fields }: Place, spans: Span[]): void {
    const { field, facts } = open;
    fields.splice(Math.max(fields.lastIndexOf(open), 0));
    facts.delete("field/unclosed");
    this.file.setAside("field-spelling", `${field.code} ${open.isInCode}`);
    for (const word of field.instruction.words) this.file.cited.add(word.toLowerCase());
    if (field.instruction.type === "REF" && !field.instruction.switches.some((each) => "nprw".includes(each)))
      this.file.cited.add(`<text> ${field.instruction.target?.toLowerCase()}`);
    facts.set("field/code", plainCode(field));
    // A link is a fact of its text, whether a field or an element makes it.
    const at =
      field.isLink && !field.code.includes("{}") ? spans.findLastIndex(({ thing }) => thing?.facts === facts) : -1;
    if (at >= 0) spans.splice(at, 1);
  }

  #thingSpan(node: Element, place: Place, look: Facts): Span {
    const note = /^w:(foot|end)noteReference$/.test(node.name) ? this.#noteAt(node) : undefined;
    const { name, facts, boxes } = readThing(node, this.file, place.part);
    const around = { ...place.around, tableStyle: undefined, isClipped: true };
    const flows: Flow[] = boxes.map((box) => this.flow(box, { ...place, around, wrappers: NO_FACTS, fields: [] }));
    if (note) {
      this.file.setAside("ids", facts.get(`element/${shortName(node.name)}@id`) ?? "");
      facts.delete(`element/${shortName(node.name)}@id`);
      facts.set("note/type", note.attribute("w:type") ?? "normal");
    }
    if (note && !this.citedNotes.has(note)) {
      this.citedNotes.add(note);
      flows.push(this.story(note, this.file.document.partName(`${note.name.slice(2)}s`) ?? "", this.section));
    } else if (note)
      facts.set(
        "note/again",
        note
          .descendants("w:t")
          .map(({ text }) => text)
          .join(""),
      );
    const text = name === "equation" ? linearForm(node, () => false) : (textOf(node) ?? "");
    const kind =
      name === "picture or shape" ? "picture" : /^w:(foot|end)noteRef$/.test(name) ? "noteNumber" : undefined;
    const shown = kind ? this.formatting.lookOf(kind, look) : look;
    // LibreOffice takes a note's reference into the link before it.
    const outer = note
      ? { ...place, wrappers: new Map([...place.wrappers].filter(([key]) => !key.startsWith("link"))) }
      : place;
    return this.#span(text, shown, outer, {
      name: note ? "note" : name,
      facts,
      flows,
    });
  }
}
