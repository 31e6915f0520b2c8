import type { Element } from "../../../ooxml/element.js";
import type { PartChanges } from "../../../ooxml/part.js";
import { atomsOf } from "../../wml/atoms.js";
import { canonical, formerProperties } from "../../wml/properties.js";
import { isInsertion, outermost, PROPERTY_CHANGES, paragraphMarkOf, TRACKED_ELEMENTS } from "../../wml/vocabulary.js";

const TABLE_PROPERTIES = new Set(["w:tblPr", "w:tblGrid"]);

/** Whether a commit changed nothing but by the author's own revisions: with those rejected, it reads as before. */
export function isOnlyTracked({ before, after }: PartChanges, isOwn: (revision: Element) => boolean): boolean {
  const [was, now] = [new Rejected(isOwn), new Rejected(isOwn)];
  const [old, kept] = [new Set(before.map(({ unit }) => unit)), new Set(after)];
  // The properties of a table that comes or goes are judged by its rows.
  for (const { unit, original } of before) if (kept.has(unit) || !TABLE_PROPERTIES.has(unit.name)) was.read(original);
  for (const unit of after) if (old.has(unit) || !TABLE_PROPERTIES.has(unit.name)) now.read(unit);
  return was.text === now.text && [...was.bookmarks].every((name) => now.bookmarks.has(name));
}

/** Spells out content with the author's own revisions rejected, and everyone else's marked. */
class Rejected {
  text = "";
  readonly bookmarks = new Set<string | undefined>();
  #context = "";
  #items = 0;
  readonly #properties = new Map<string, string>();

  constructor(private readonly isOwn: (revision: Element) => boolean) {}

  read(element: Element): void {
    for (const bookmark of element.descendants("w:bookmarkStart")) this.bookmarks.add(bookmark.attribute("w:name"));
    this.#block(element);
  }

  #block(element: Element): void {
    const { name } = element;
    if (name === "w:p") this.#paragraph(element);
    else if (TABLE_PROPERTIES.has(name)) this.#add(name, this.#former(element));
    else if (name === "w:tbl" && outermost(element, ["w:tr"]).every((row) => this.#isAdded(row.child("w:trPr"))))
      return;
    else if (name === "w:tr" || name === "w:tc") {
      const properties = element.child(`${name}Pr`);
      if (this.#isAdded(properties)) return;
      this.#add(name, this.#former(properties) + this.#others(properties?.children));
      this.#children(element);
    } else if (name === "w:footnote" || name === "w:endnote") {
      const [text, context, items] = [this.text, this.#context, this.#items];
      this.#children(element);
      // A note that is left with only marks was never there, and a separator is no note.
      if (this.#items === items || (element.attribute("w:type") ?? "normal") !== "normal")
        [this.text, this.#context] = [text, context];
    } else if (name !== "mc:Fallback" && name !== "w:comment") this.#children(element);
  }

  #children(element: Element): void {
    for (let child = element.first; child; child = child.next) this.#block(child);
  }

  #paragraph(paragraph: Element): void {
    let field: Element | undefined;
    const enter = (next: Element | undefined): void => {
      // Spelt as the complex field that it becomes when it is struck whole.
      if (field && field !== next) this.#add("", "{end}");
      if (next && field !== next) this.#add("", `{begin}${next.attribute("w:instr")}{separate}`);
      field = next;
    };
    for (const { kind, text, node, run, insertion, deletion } of atomsOf(paragraph)) {
      enter(run.ancestor("w:fldSimple"));
      if (kind === "anchor" || (insertion && this.isOwn(insertion))) continue;
      const others = this.#others([insertion, deletion]);
      if (kind === "text")
        this.#add(this.#former(run.child("w:rPr")) + others + (run.ancestor("w:hyperlink") ? " linked" : ""), text);
      else this.#add(others, kind === "code" ? node.text : `{${kind}}`);
      if (kind === "object") for (const box of outermost(node, ["w:txbxContent"])) this.#children(box);
    }
    enter(undefined);
    const mark = paragraphMarkOf(paragraph);
    const properties = paragraph.child("w:pPr");
    if (this.#isAdded(mark)) return;
    this.#add(
      this.#former(properties) + this.#others(mark?.children),
      properties?.child("w:sectPr") ? "{section}" : "{mark}",
    );
  }

  #add(context: string, content: string): void {
    if (context !== this.#context) this.text += `\0${context}\0`;
    this.#context = context;
    this.text += content;
    if (content !== "{mark}") this.#items++;
  }

  #isAdded(properties: Element | undefined): boolean {
    return (
      properties?.children.some((child) => (isInsertion(child) || child.name === "w:cellIns") && this.isOwn(child)) ??
      false
    );
  }

  #others(revisions: readonly (Element | undefined)[] = []): string {
    let marks = "";
    for (const revision of revisions) {
      if (
        !revision ||
        !TRACKED_ELEMENTS.has(revision.name) ||
        PROPERTY_CHANGES.has(revision.name) ||
        this.isOwn(revision)
      )
        continue;
      marks += ` ${revision.name} ${revision.attribute("w:author")} ${revision.attribute("w:date")}`;
    }
    return marks;
  }

  /** Remembered by markup, as most runs of a paragraph share theirs. */
  #former(properties: Element | undefined): string {
    if (!properties) return "";
    const markup = properties.source?.bytes.toString("latin1", properties.start, properties.end) ?? "";
    const known = this.#properties.get(markup) ?? canonical(formerProperties(properties));
    this.#properties.set(markup, known);
    return known;
  }
}
