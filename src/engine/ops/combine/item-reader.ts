import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import { ReviewMode } from "../../../../gen/morph/v1/content_pb.js";
import type { Element } from "../../../ooxml/element.js";
import { changeIdOf } from "../../index/changes/tracked-spans.js";
import type { Document } from "../../model/document.js";
import { linksOf } from "../../model/links.js";
import { notesIn } from "../../model/notes.js";
import { fieldsOpenAt } from "../../model/open-fields.js";
import { placeholderOf } from "../../model/placeholders.js";
import type { Paragraph } from "../../model/records.js";
import { atomKindOf, atomsOf, currentText, originalText } from "../../wml/atoms.js";
import { isTextElement, storedTextOf, textOf } from "../../wml/characters.js";
import { Field } from "../../wml/field-scanner.js";
import type { OpenField } from "../../wml/field-stack.js";
import { FieldStack } from "../../wml/field-stack.js";
import { plainCode, plainLink } from "../../wml/plain-spelling.js";
import { recordIn } from "../../wml/tracked-elements.js";
import {
  chosenIn,
  isCommentAnchor,
  isDeletion,
  isEquation,
  isInsertion,
  isProperties,
  outermost,
  paragraphMarkOf,
  paragraphsAndTablesIn,
  paraIdOf,
  sectionBreakOf,
} from "../../wml/vocabulary.js";
import { type Item, newItem, type RunContext, tableItemOf } from "./items.js";

/** The paragraphs and tables that are one paragraph or table once pending changes are rejected. */
export interface Group {
  readonly lines: Element[];
  /** Its text then. */
  key: string;
  isTracked: boolean;
}

export const isAnchorOfRange = (element: Element): boolean =>
  isCommentAnchor(element) || element.name.startsWith("w:bookmark");

/** Reads one of the three files. */
export class ItemReader {
  readonly noteAt: (reference: Element) => Element | undefined;
  readonly #records = new Map<string, Paragraph>();

  /** With `isRestated`, pictures, fields' codes and section breaks are known only by their places. */
  constructor(
    readonly document: Document,
    readonly isRestated = false,
  ) {
    this.noteAt = notesIn(document);
    for (const { paragraphs } of document.allBlocks) for (const each of paragraphs) this.#records.set(each.id, each);
  }

  recordOf(paragraph: Element): Paragraph | undefined {
    return this.#records.get(paraIdOf(paragraph));
  }

  changeOf(record: Element): string {
    return changeIdOf(this.document.ledger, record);
  }

  groupsIn(flow: Element | undefined): Group[] {
    const groups: Group[] = [];
    let isOpen = false;
    for (const line of flow ? paragraphsAndTablesIn(flow) : []) {
      if (!isOpen) groups.push({ lines: [], key: "", isTracked: false });
      const group = groups.at(-1) as Group;
      group.lines.push(line);
      if (line.name === "w:tbl") {
        const { insertion, deletion } = tableItemOf(line);
        isOpen = insertion !== undefined;
        group.isTracked ||= isOpen || deletion !== undefined;
        if (!isOpen) group.key += `\0${this.originalTextIn(line)}`;
        continue;
      }
      const isTracked = this.recordOf(line)?.hasTrackedChanges ?? true;
      isOpen = isTracked && recordIn(paragraphMarkOf(line), "insert") !== undefined;
      group.isTracked ||= isTracked;
      group.key += this.#originalText(line);
    }
    return groups;
  }

  /** The text of each paragraph of every story but the comments, with pending changes rejected. */
  originalParagraphs(): string[] {
    const texts = [""];
    for (const record of this.#records.values()) {
      if (record.flow.story === Story.COMMENT) continue;
      const paragraph = record.hasTrackedChanges ? this.document.elementOf(record) : undefined;
      texts.push(texts.pop() + (paragraph ? this.#originalText(paragraph) : record.text));
      if (!paragraph || !recordIn(paragraphMarkOf(paragraph), "insert")) texts.push("");
    }
    return texts;
  }

  /** The text of a table, row or cell with pending changes rejected. */
  originalTextIn(holder: Element): string {
    return outermost(holder, ["w:p"]).reduce((all, each) => all + ` ${this.#originalText(each)}`.trimEnd(), "");
  }

  #originalText(paragraph: Element): string {
    const record = this.recordOf(paragraph);
    if (record && !record.hasTrackedChanges) return record.text;
    return originalText(atomsOf(paragraph));
  }

  /** Adds the items of a paragraph, or a table's one. */
  read(line: Element, items: Item[]): void {
    if (line.name === "w:tbl") items.push(tableItemOf(line));
    else new ParagraphReader(this, line, items).read();
  }

  partOf(paragraph: Element): string {
    return this.recordOf(paragraph)?.flow.part.name ?? this.document.mainName;
  }

  addressOf(link: Element, paragraph: Element): string {
    const target = linksOf(this.document, this.partOf(paragraph)).get(link.attribute("r:id") ?? "")?.target;
    return plainLink(target, link.attribute("w:anchor"));
  }
}

/** Of a restated field only the type, and the bookmark that it cites, can be trusted. */
function codeKeyOf(code: string, isRestated: boolean): string {
  const plain = plainCode(code);
  if (!isRestated) return plain;
  const words = plain.replaceAll('"', "").split(" ");
  return words.slice(0, words[0]?.endsWith("REF") ? 2 : 1).join(" ");
}

interface FieldItems extends OpenField {
  readonly field: Field;
  readonly parts: Item[];
}

class ParagraphReader {
  readonly #fields: FieldStack<FieldItems>;
  #markers: Element[] | undefined;
  #insertion: Element | undefined;
  #deletion: Element | undefined;
  #around: RunContext;

  constructor(
    private readonly reader: ItemReader,
    private readonly paragraph: Element,
    private readonly items: Item[],
  ) {
    const record = reader.recordOf(paragraph);
    const open = record ? fieldsOpenAt(reader.document, record, ReviewMode.REDLINE) : [];
    this.#fields = new FieldStack(open.map((field): FieldItems => ({ field, parts: [], isInCode: false })));
    this.#around = { paragraph, link: "", isInControl: false, isComputed: this.#isComputed };
  }

  get #isComputed(): boolean {
    return this.#fields.open.some(({ field, isInCode }) => !isInCode && field.isComputed);
  }

  read(): void {
    const from = this.items.length;
    this.#readChildren(this.paragraph);
    const mark = paragraphMarkOf(this.paragraph);
    [this.#insertion, this.#deletion] = [recordIn(mark, "insert"), recordIn(mark, "delete")];
    this.#add("mark", !this.reader.isRestated && sectionBreakOf(this.paragraph) ? "section" : "mark", this.paragraph);
    for (const item of this.items.slice(from))
      if (item.kind === "fieldPart" && item.key.startsWith("code"))
        item.key = `code ${codeKeyOf(item.key.slice(4), this.reader.isRestated)}`;
  }

  #add(kind: Item["kind"], key: string, node: Element, offset = 0): Item {
    const item = newItem(kind, key, node, this.#around, this.#insertion, this.#deletion, offset);
    item.markers = this.#markers;
    this.#markers = undefined;
    this.items.push(item);
    return item;
  }

  #mark(marker: Element): void {
    this.#markers = [...(this.#markers ?? []), marker];
  }

  #readChildren(parent: Element | undefined): void {
    for (let node = parent?.first; node; node = node.next) {
      const { name } = node;
      if (name === "w:r") for (let child = node.first; child; child = child.next) this.#readInRun(child);
      else if (isAnchorOfRange(node)) this.#mark(node);
      else if (isEquation(node)) this.#add("object", `equation ${currentText(atomsOf(node))}`, node);
      else if (name === "w:fldSimple") this.#readSimpleField(node);
      else if (name === "mc:AlternateContent") this.#readChildren(chosenIn(node));
      else if (!isProperties(node)) this.#readWrapper(node);
    }
  }

  #readWrapper(node: Element): void {
    const [insertion, deletion, { link, isInControl }] = [this.#insertion, this.#deletion, this.#around];
    if (isInsertion(node)) this.#insertion = node;
    else if (isDeletion(node)) this.#deletion = node;
    else if (node.name === "w:sdt") this.#around = { ...this.#around, isInControl: true };
    else if (node.name === "w:hyperlink")
      this.#around = { ...this.#around, link: this.reader.addressOf(node, this.paragraph) };
    this.#readChildren(node);
    [this.#insertion, this.#deletion, this.#around] = [insertion, deletion, { ...this.#around, link, isInControl }];
  }

  #readInRun(node: Element): void {
    if (node.name === "w:rPr" || node.name === "w:lastRenderedPageBreak") return;
    if (isTextElement(node)) {
      const text = storedTextOf(node);
      for (let at = 0; at < text.length; at++) this.#add("character", text.charAt(at), node, at);
      return;
    }
    const text = textOf(node);
    const kind = text ? "text" : atomKindOf(node);
    if (text) this.#add("character", text + (node.attribute("w:type")?.replace("textWrapping", "") ?? ""), node);
    else if (kind === "note") this.#add("object", node.name, node).flows = [this.reader.noteAt(node) ?? []].flat();
    else if (kind === "object") this.#readObject(node);
    else if (kind !== "anchor") this.#readFieldPart(kind, node, node.text);
    else if (isAnchorOfRange(node)) this.#mark(node);
  }

  #readObject(node: Element): void {
    const { reader } = this;
    const boxes = outermost(node, ["w:txbxContent"]);
    const content = !reader.isRestated
      ? placeholderOf(reader.document, node, reader.partOf(this.paragraph)).contentDigest
      : "";
    const ruby = node.name === "w:ruby" ? currentText(atomsOf(node)) : "";
    this.#add("object", `object ${boxes.length} ${content}${ruby}`, node).flows = boxes.length > 0 ? boxes : undefined;
  }

  /** It reads as the complex field that it stands for. */
  #readSimpleField(node: Element): void {
    this.#readFieldPart("begin", node, "", 0);
    this.#readFieldPart("code", node, node.attribute("w:instr") ?? "", 1);
    this.#readFieldPart("separate", node, "", 2);
    this.#readChildren(node);
    this.#readFieldPart("end", node, "", 3);
  }

  #readFieldPart(kind: string, node: Element, code: string, offset = 0): void {
    const open =
      kind === "begin"
        ? this.#fields.begin({ field: new Field(), parts: [], isInCode: true })
        : this.#fields.take(kind);
    if (kind === "code") {
      if (open && !open.field.isClosed) open.field.appendCode(code);
      const last = this.items.at(-1);
      const isAlike = !last?.insertion === !this.#insertion && !last?.deletion === !this.#deletion;
      if (last?.key.startsWith("code") && isAlike) {
        last.key += code;
        last.more = [...(last.more ?? []), node];
      } else this.#add("fieldPart", `code${code}`, node, offset);
      return;
    }
    if (kind === "end") this.#around = { ...this.#around, isComputed: this.#isComputed };
    const part = this.#add("fieldPart", kind, node, offset);
    open?.parts.push(part);
    if (open && kind === "separate") this.#around = { ...this.#around, isComputed: this.#isComputed };
    // The parts of one kind of field never pair with those of another.
    if (open && kind === "end" && !open.field.isClosed)
      for (const each of open.parts) each.key += ` ${open.field.instruction.type}`;
  }
}
