import type { Element } from "../../../../../ooxml/element.js";
import { textOf } from "../../../../wml/characters.js";
import { textOfCode } from "../../../../wml/field-display.js";
import { breaksPageOrColumn } from "../../../../wml/page-breaks.js";
import { plainCode } from "../../../../wml/plain-spelling.js";
import { addFact, type ComparedFacts, flatten, NO_FACTS, shortName, spellingOf } from "../rules/facts.js";
import type { ContentSpan } from "./content.js";
import { type AuditedField, openField, settleTick } from "./open-fields.js";
import { type ContentPlace, readThingSpan, spanAt } from "./spans.js";
import type { StoryReader } from "./story-reader.js";
import { enter } from "./wrappers.js";

/** Page and column breaks, and the lines above notes, read as space. */
const PAGE_BREAK = "\f";
const NOTE_LINES = new Set(["w:separator", "w:continuationSeparator"]);

/** Whether a run's child is plain characters. An emoji is stored as a choice between two forms of it. */
function isText(node: Element): boolean {
  const isEmoji = (): boolean =>
    node.name === "mc:AlternateContent" && textOf(node) === node.child("mc:Fallback")?.first?.text;
  return (node.first ? isEmoji() : node.name !== "w:sym" && node.name.startsWith("w:")) && textOf(node) !== undefined;
}

/** Reads what one paragraph holds into spans. */
export class InlineReader {
  /** What it met that is a fact of the paragraph as a whole. */
  readonly extras = new Map<string, string>();

  constructor(
    private readonly reader: StoryReader,
    private readonly paragraph: ComparedFacts,
    readonly spans: ContentSpan[],
  ) {}

  read = (node: Element, place: ContentPlace): void => {
    const { reader, spans } = this;
    if (node.name === "w:r") this.#run(node, place);
    else if (node.name === "w:fldSimple") {
      const { "w:instr": code = "", ...others } = node.attributes();
      const open = this.#beginField(openField(code), others, place, NO_FACTS);
      for (const child of node.children) this.read(child, place);
      place.fields.end(open);
      this.#endField(open);
    } else if (!enter(reader, node, place, spans, this.read))
      spans.push(readThingSpan(reader, node, place, reader.formatting.run([], this.paragraph)));
  };

  #run(run: Element, place: ContentPlace): void {
    const { reader, spans, extras } = this;
    const { file, bookmarks } = reader;
    const properties = run.first?.name === "w:rPr" ? run.first : undefined;
    const look = reader.formatting.run([properties], this.paragraph);
    reader.withAttributes(run, extras);
    const visit = (node: Element, inner: ContentPlace): void => {
      const { name } = node;
      const open = inner.fields.innermost;
      file.setAside("runs", `${name}${bookmarks.offset}`);
      if (name === "w:fldChar") this.#fieldCharacter(node, inner, look);
      else if (name === "w:instrText" && open?.isInCode && !node.first) {
        reader.withAttributes(node, extras);
        open.field.appendCode(node.text);
        // Some fields show their code's own text, in its look.
        if (open.facts.has("~drawn") || textOfCode(open.field.code.slice(0, 200), run))
          for (const [key, value] of look) addFact(open.facts.set("~drawn", "1"), key, value);
      } else if (NOTE_LINES.has(name) || breaksPageOrColumn(node)) {
        flatten(node, "paragraph/break", extras);
        this.#addText(PAGE_BREAK, look, inner);
      } else if (isText(node)) {
        reader.withAttributes(node, extras);
        const text = textOf(node) as string;
        if (text !== node.text) file.setAside("runs", node.first ? spellingOf(node) : node.text);
        this.#addText(text, look, inner);
      } else if (node !== properties && !enter(reader, node, inner, spans, visit))
        spans.push(readThingSpan(reader, node, inner, look));
    };
    for (let node = run.first; node; node = node.next) visit(node, place);
    file.setAside("runs", "|");
  }

  #addText(text: string, look: ComparedFacts, place: ContentPlace): void {
    if (text === "") return;
    const [span, last] = [spanAt(place, text, look), this.spans.at(-1)];
    this.reader.bookmarks.pass(text);
    const open = place.fields.innermost;
    if (open && !open.isInCode && text.trim() !== "") open.facts.set("~hasResult", "1");
    if (last && !last.thing && last.look === look && last.wrappers === span.wrappers) last.text += text;
    else this.spans.push(span);
  }

  #fieldCharacter(node: Element, place: ContentPlace, look: ComparedFacts): void {
    const { "w:fldCharType": type = "", ...others } = node.attributes();
    const isLater = type === "separate" || type === "end";
    const open =
      type === "begin" ? this.#beginField(openField(), others, place, look) : isLater && place.fields.take(type);
    if (!open) {
      this.spans.push(readThingSpan(this.reader, node, place, look));
      return;
    }
    for (const child of node.children) flatten(child, `field/${shortName(child.name)}`, open.facts);
    for (const [name, value] of type === "begin" ? [] : Object.entries(others))
      addFact(open.facts, `field@${shortName(name)}`, value);
    if (node.first) this.reader.file.setAside("field-spelling", spellingOf(node));
    if (type === "end") this.#endField(open);
  }

  #beginField(
    open: AuditedField,
    attributes: Record<string, string>,
    place: ContentPlace,
    look: ComparedFacts,
  ): AuditedField {
    const outer = place.fields.innermost;
    for (const [name, value] of Object.entries(attributes)) open.facts.set(`field@${shortName(name)}`, value);
    // The outer code notes where this one stands in it.
    if (outer?.isInCode) outer.field.appendCode("{}");
    this.spans.push(
      spanAt(place, "", look, { name: "field", facts: open.facts.set("field/unclosed", "1"), flows: [] }),
    );
    return place.fields.begin(open);
  }

  #endField(open: AuditedField): void {
    const { field, facts } = open;
    const { file } = this.reader;
    const { type, target, words, switches } = field.instruction;

    facts.delete("field/unclosed");
    facts.set("field/code", plainCode(field.code));
    settleTick(facts);
    file.setAside("field-spelling", `${field.code} ${open.isInCode}`);
    for (const word of words) file.cited.add(word.toLowerCase());
    if (type === "REF" && !switches.some((each) => "nprw".includes(each)))
      file.cited.add(`<text> ${target?.toLowerCase()}`);
    // A link is a fact of its text, whether a field or an element makes it.
    const at =
      field.isLink && !field.code.includes("{}") ? this.spans.findLastIndex(({ thing }) => thing?.facts === facts) : -1;
    if (at >= 0) this.spans.splice(at, 1);
  }
}
