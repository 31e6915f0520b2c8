// The half of the self-check that rejects. It shares no code with `resolve`, so that a fault there cannot hide here.
import type { Element } from "../../../ooxml/element.js";
import type { PartChanges } from "../../../ooxml/part.js";
import { isTwinName } from "../../text/twin-bookmarks.js";
import { atomsOf } from "../../wml/atoms.js";
import { canonical, currentProperties, formerProperties } from "../../wml/properties.js";
import {
  HEADER_REFERENCES,
  isInsertion,
  outermost,
  PROPERTY_CHANGES,
  paragraphMarkOf,
  TRACKED_ELEMENTS,
} from "../../wml/vocabulary.js";

const TABLE_PROPERTIES = new Set(["w:tblPr", "w:tblGrid"]);

type IsOwn = (tracked: Element) => boolean;

/**
 * Whether a flush changed these units only by the author's own tracked changes, or by giving sections the new and
 * empty headers and footers that have these relationship ids.
 */
export function isOnlyTracked(
  { before, after }: PartChanges,
  isOwn: IsOwn,
  blankHeaderIds: ReadonlySet<unknown> = new Set(),
): boolean {
  const [was, now] = [new RejectedContent(isOwn, new Set()), new RejectedContent(isOwn, blankHeaderIds)];
  const [old, kept] = [new Set(before.map(({ unit }) => unit)), new Set(after)];
  // The properties of a table that comes or goes are judged by its rows.
  for (const { unit, original } of before) if (kept.has(unit) || !TABLE_PROPERTIES.has(unit.name)) was.read(original);
  for (const unit of after) if (old.has(unit) || !TABLE_PROPERTIES.has(unit.name)) now.read(unit);
  return [readsTheSame, keepsBookmarks, keepsOthersFormatting, addsNoOthersFormatting].every((check) =>
    check(was, now),
  );
}

function readsTheSame(was: RejectedContent, now: RejectedContent): boolean {
  return was.text === now.text;
}

/** A twin goes with the move that made it. */
function keepsBookmarks(was: RejectedContent, now: RejectedContent): boolean {
  return [...was.bookmarks].every((name) => now.bookmarks.has(name) || isTwinName(name));
}

function keepsOthersFormatting(was: RejectedContent, now: RejectedContent): boolean {
  return [...was.othersFormatting].every((change) => now.othersFormatting.has(change));
}

function addsNoOthersFormatting(was: RejectedContent, now: RejectedContent): boolean {
  return [...now.othersFormatting].every((change) => was.othersFormatting.has(change));
}

const signatureOf = (tracked: Element): string =>
  ` ${tracked.name} ${tracked.attribute("w:author")} ${tracked.attribute("w:date")}`;

/** Content as a string, with the author's own tracked changes rejected and everyone else's marked. */
class RejectedContent {
  text = "";
  readonly bookmarks = new Set<string | undefined>();
  /** Other authors' changes of properties, each with the properties that it gives. */
  readonly othersFormatting = new Set<string>();
  /** The formatting and signatures of what was added last. */
  #context = "";
  /** How much has been added besides paragraph marks. */
  #contentCount = 0;
  readonly #formerByMarkup = new Map<string, string>();

  constructor(
    private readonly isOwn: IsOwn,
    private readonly blankHeaderIds: ReadonlySet<unknown>,
  ) {}

  read(element: Element): void {
    if (element.name === "w:bookmarkStart") this.bookmarks.add(element.attribute("w:name"));
    for (const bookmark of element.descendants("w:bookmarkStart")) this.bookmarks.add(bookmark.attribute("w:name"));
    this.#addElement(element);
  }

  #addElement(element: Element): void {
    const { name } = element;
    if (name === "w:p") this.#addParagraph(element);
    else if (name === "w:sectPr") this.#addSection(element);
    else if (TABLE_PROPERTIES.has(name)) this.#add(name, this.#former(element));
    else if (name === "w:tbl" && outermost(element, ["w:tr"]).every((row) => this.#isOwnInsertion(row.child("w:trPr"))))
      return;
    else if (name === "w:tr" || name === "w:tc") {
      const properties = element.child(`${name}Pr`);
      if (this.#isOwnInsertion(properties)) return;
      const exceptions = this.#former(element.child("w:tblPrEx"));
      this.#add(name, exceptions + this.#former(properties) + this.#othersSignatures(properties?.children));
      this.#addChildren(element);
    } else if (name === "w:footnote" || name === "w:endnote") {
      const [text, context, count] = [this.text, this.#context, this.#contentCount];
      this.#addChildren(element);
      // A note that is left with only paragraph marks was never there, and a separator is no note.
      if (this.#contentCount === count || (element.attribute("w:type") ?? "normal") !== "normal")
        [this.text, this.#context] = [text, context];
    } else if (name !== "mc:Fallback" && name !== "w:comment") this.#addChildren(element);
  }

  #addChildren(element: Element): void {
    for (let child = element.first; child; child = child.next) this.#addElement(child);
  }

  #addParagraph(paragraph: Element): void {
    let field: Element | undefined;
    const enter = (next: Element | undefined): void => {
      // A simple field is written as the complex field that it becomes when it is struck whole.
      if (field && field !== next) this.#add("", "{end}");
      if (next && field !== next) this.#add("", `{begin}${next.attribute("w:instr")}{separate}`);
      field = next;
    };
    for (const { kind, text, node, run, insertion, deletion } of atomsOf(paragraph)) {
      enter(run.ancestor("w:fldSimple"));
      if (kind === "anchor" || (insertion && this.isOwn(insertion))) continue;
      if (node.name === "w:fldSimple") {
        enter(node);
        continue;
      }
      const isShown = kind === "text" || kind === "object" || kind === "note";
      const context = (isShown ? this.#former(run.child("w:rPr")) : "") + this.#othersSignatures([insertion, deletion]);
      if (kind === "text") this.#add(context + (run.ancestor("w:hyperlink") ? " linked" : ""), text);
      else this.#add(context, kind === "code" ? node.text : `{${kind}}`);
      if (kind === "object") for (const box of outermost(node, ["w:txbxContent"])) this.#addChildren(box);
    }
    enter(undefined);
    const mark = paragraphMarkOf(paragraph);
    if (this.#isOwnInsertion(mark)) return;
    const properties = paragraph.child("w:pPr");
    this.#add(`${this.#former(properties)}¶${this.#former(mark)}${this.#othersSignatures(mark?.children)}`, "{mark}");
    const section = properties?.child("w:sectPr");
    if (section) this.#addSection(section);
  }

  #addSection(section: Element): void {
    const headers = canonical(
      section.children.filter(
        (each) => HEADER_REFERENCES.has(each.name) && !this.blankHeaderIds.has(each.attribute("r:id")),
      ),
    );
    this.#add(headers + this.#former(section), "{section}");
  }

  #add(context: string, content: string): void {
    if (context !== this.#context) this.text += `\0${context}\0`;
    this.#context = context;
    this.text += content;
    if (content !== "{mark}") this.#contentCount++;
  }

  /** Given the properties of a paragraph mark, a row or a cell. */
  #isOwnInsertion(properties: Element | undefined): boolean {
    return (
      properties?.children.some((child) => (isInsertion(child) || child.name === "w:cellIns") && this.isOwn(child)) ??
      false
    );
  }

  /** Of the insertions and deletions among these elements. */
  #othersSignatures(elements: readonly (Element | undefined)[] = []): string {
    let signatures = "";
    for (const each of elements) {
      if (each && TRACKED_ELEMENTS.has(each.name) && !PROPERTY_CHANGES.has(each.name) && !this.isOwn(each))
        signatures += signatureOf(each);
    }
    return signatures;
  }

  /** Properties with any change to them rejected. They are remembered by markup, as most runs share theirs. */
  #former(properties: Element | undefined): string {
    if (!properties) return "";
    const markup = properties.parsedMarkup;
    const known = this.#formerByMarkup.get(markup);
    if (known !== undefined) return known;
    const former = canonical(formerProperties(properties));
    this.#formerByMarkup.set(markup, former);
    // A change of a grid has no author.
    const change = properties.name === "w:tblGrid" ? undefined : properties.child(`${properties.name}Change`);
    if (change && !this.isOwn(change))
      this.othersFormatting.add(signatureOf(change) + canonical(currentProperties(properties)));
    return former;
  }
}
