// Copies the copy's content as an insertion. Unlike a comparison's, it keeps the changes inside it under their authors.

import { type Element, element } from "../../../ooxml/element.js";
import type { Part } from "../../../ooxml/part.js";
import { renewId } from "../../edit/steps/copy.js";
import { newNoteId } from "../../edit/steps/parts.js";
import { complexFormOf, expandSimpleField } from "../../edit/steps/runs.js";
import { runOf, standsAlone } from "../../edit/transaction/draft.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { notePartOf } from "../../model/notes.js";
import { atomKindOf, isRun } from "../../wml/atoms.js";
import { isTextElement, withText } from "../../wml/characters.js";
import { isNoteReference } from "../../wml/notes.js";
import { holdsInline, isTrackedWhole } from "../../wml/paragraph-content.js";
import { markPropertiesOf, propertiesOf, setProperty } from "../../wml/properties.js";
import { effectOf, isTrackedElement, recordIn } from "../../wml/tracked-elements.js";
import {
  isDeletion,
  isEmptyRun,
  isInsertion,
  isProperties,
  PARAGRAPH_ID,
  PROPERTY_CHANGES,
  TRACKED_RANGES,
} from "../../wml/vocabulary.js";
import type { Importer } from "../compare/importer.js";
import type { Anchors } from "./anchors.js";
import { type ItemReader, isAnchorOfRange } from "./item-reader.js";
import type { Item } from "./items.js";
import { tidied } from "./restated.js";
import type { Authorship, Signer } from "./signer.js";

/** What means nothing in another file. A content control's `w:id` must be unique. */
const LEFT_OUT = new Set([...TRACKED_RANGES, "w:permStart", "w:permEnd", "w:proofErr", "w:id"]);

/** The parts that content is copied from and to. */
export interface GraftRoute {
  readonly from: Part;
  readonly to: Part;
}

export class Grafter {
  /** What has been copied of the code of the latest field. */
  #code = "";
  constructor(
    private readonly tx: Transaction,
    private readonly reader: ItemReader,
    private readonly importer: Importer,
    private readonly signer: Signer,
    private readonly anchors: Anchors,
  ) {}

  get #hasNewSection(): boolean {
    const [ours, theirs] = [this.tx.document, this.reader.document].map(
      ({ allBlocks }) => allBlocks.filter(({ last }) => last.endsSection).length,
    );
    return (theirs as number) > (ours as number);
  }

  /** A table, row or cell, with all in it tracked as inserted. */
  block({ node }: Item, source: Authorship, { from, to }: GraftRoute): Element {
    const copy = tidied(this.importer.content(node, from, to));
    this.#adopt(copy, source, false);
    if (node.name === "w:tc" && !recordIn(copy.child("w:tcPr"), "insert"))
      setProperty(propertiesOf(copy), this.signer.trackedElement(source, "w:cellIns"));
    return copy;
  }

  /** An empty paragraph with the properties of an inserted mark. */
  paragraph(mark: Item, source: Authorship, name: string): Element {
    const own = mark.node.child("w:pPr");
    const properties = own ? tidied(this.importer.properties(own)) : element("w:pPr");
    const record = recordIn(properties.child("w:rPr"), "insert");
    // The record of a mark that stood in for an inserted one says only that it did.
    if (!record) properties.child("w:pPrChange")?.remove();
    record?.remove();
    // Some programs hand a section's break to the paragraph before its own.
    const section = properties.child("w:sectPr");
    if (section && this.reader.isRestated && !this.#hasNewSection) section.remove();
    if (!mark.deletion) recordIn(properties.child("w:rPr"), "delete")?.remove();
    const paragraph = element("w:p", { [PARAGRAPH_ID]: this.tx.newParagraphId() }, [properties]);
    this.#adoptChildren(paragraph, source, true);
    setProperty(propertiesOf(properties, "w:rPr"), this.signer.trackedElement(source, name));
    return paragraph;
  }

  /** The runs of consecutive items of one paragraph, for an insertion that the caller makes. */
  runs(items: readonly Item[], source: Authorship, { from, to }: GraftRoute): Element[] {
    const imported = (node: Element): Element => tidied(this.importer.content(node, from, to));
    const holder = element("w:p");
    items.forEach((item, at) => {
      const { node, key, offset } = item;
      const previous = items[at - 1]?.node;
      if (node.name === "w:fldSimple") holder.insert(imported(complexFormOf(node)[offset] as Element));
      else if (standsAlone(node)) holder.insert(imported(node));
      else if (previous === node) withText(holder.last?.last as Element, `${holder.last?.last?.text}${key}`);
      else {
        const properties = runOf(node).child("w:rPr");
        if (!previous || runOf(previous) !== runOf(node))
          holder.insert(element("w:r", {}, [properties && imported(properties)]));
        const code = (): string => [node, ...(item.more ?? [])].map(({ text }) => text).join("");
        if (isTextElement(node)) holder.last?.insert(withText(element("w:t"), key));
        else holder.last?.insert(key.startsWith("code") ? withText(element("w:instrText"), code()) : imported(node));
      }
    });
    this.#adoptChildren(holder, source, true);
    return holder.children;
  }

  /** An empty copy of the link or the content control around an item. */
  wrapper(original: Element, source: Authorship, { from, to }: GraftRoute): Element {
    const shell = original
      .emptyClone()
      .append(original.children.flatMap((each) => (isProperties(each) ? each.clone() : [])));
    const copy = tidied(this.importer.content(shell, from, to));
    this.#adopt(copy, source, true);
    return copy;
  }

  #followRenamedBookmark(node: Element): void {
    const { anchors } = this;
    const anchor = node.name === "w:hyperlink" && node.attribute("w:anchor");
    if (anchor) node.set("w:anchor", anchors.nameFor(anchor));
    else if (node.name === "w:fldSimple") node.set("w:instr", anchors.translated(node.attribute("w:instr") ?? ""));
    else if (node.name === "w:fldChar") this.#code = "";
    else if (atomKindOf(node) === "code") {
      const { text } = node;
      withText(node, anchors.translated(text, this.#code));
      this.#code += text;
    }
  }

  /** `isInserted` says that an insertion around it covers it already. */
  #adopt(node: Element, source: Authorship, isInserted: boolean): void {
    const { tx, signer } = this;
    const { name } = node;
    renewId(tx, node);
    if (isNoteReference(node)) this.#copyNote(node, source);
    this.#followRenamedBookmark(node);
    this.#adoptChildren(node, source, isInserted);
    if (isInserted || (name !== "w:p" && name !== "w:tr")) return;
    const properties = name === "w:p" ? markPropertiesOf(node) : propertiesOf(node);
    if (!recordIn(properties, "insert")) setProperty(properties, signer.trackedElement(source, "w:ins"));
  }

  #adoptChildren(parent: Element, source: Authorship, isInserted: boolean): void {
    for (const field of parent.childrenNamed("w:fldSimple")) expandSimpleField(field);
    const isInline = holdsInline(parent);
    let wrapper: Element | undefined;
    for (const child of parent.children) {
      if (LEFT_OUT.has(child.name)) child.remove();
      else if (isAnchorOfRange(child)) child.replaceWith([this.anchors.copyOf(child) ?? []].flat());
      if (!child.parent) continue;
      const isContent = isTrackedWhole(child) || (isDeletion(child) && !!child.first);
      const isUncovered = isInline && isContent && !isInserted;
      if (isUncovered) {
        if (child.previous !== wrapper || !wrapper) wrapper = this.signer.trackedElement(source, "w:ins");
        if (!wrapper.parent) child.addBefore(wrapper);
        wrapper.insert(child);
      }
      if (isTrackedElement(child)) this.#adoptTracked(child, source, isInserted || isUncovered);
      else this.#adopt(child, source, isInserted || isUncovered);
      if (isRun(child) && isEmptyRun(child)) child.remove();
    }
    for (const each of parent.children) if (!isProperties(parent) && isInsertion(each) && !each.first) each.remove();
  }

  #adoptTracked(tracked: Element, source: Authorship, isInserted: boolean): void {
    const isWrapper = effectOf(tracked) !== "format" && tracked.first !== undefined;
    if (PROPERTY_CHANGES.has(tracked.name)) for (const copy of tracked.descendants(isTrackedElement)) copy.remove();
    else this.#adoptChildren(tracked, isInsertion(tracked) ? tracked : source, isInserted || isInsertion(tracked));
    // Insertions do not nest, so one inside a new control is a part of that.
    if (isWrapper && isInsertion(tracked) && isInserted && !tracked.ancestor("w:txbxContent")) {
      tracked.replaceWith(tracked.children);
      return;
    }
    const made = this.signer.trackedElement(tracked, tracked.name, tracked.children);
    for (const name of ["w:vMerge", "w:vMergeOrig", "w:original"]) made.set(name, tracked.attribute(name));
    tracked.replaceWith([made]);
  }

  #copyNote(reference: Element, source: Authorship): void {
    const note = this.reader.noteAt(reference);
    const [from, to] = [this.reader.document, this.tx.document].map((each) => notePartOf(each, reference));
    if (!note || !from || !to || this.#openNotes.has(note)) return;
    const id = newNoteId(this.tx, to.root);
    const copy = tidied(this.importer.content(note, from, to)).set("w:id", id);
    this.#openNotes.add(note);
    this.#adopt(copy, source, false);
    this.#openNotes.delete(note);
    to.root.insert(copy);
    reference.set("w:id", id);
  }

  /** A note may cite itself. */
  readonly #openNotes = new Set<Element>();
}
