import { MorphError } from "../../../errors/morph-error.js";
import { type Element, element } from "../../../ooxml/element.js";
import type { Part } from "../../../ooxml/part.js";
import { changeProperties } from "../../edit/steps/change-properties.js";
import { copyAsInserted, type NoteSource } from "../../edit/steps/copy.js";
import { shareHeaders } from "../../edit/steps/section-breaks.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import type { Block } from "../../model/records.js";
import { sectionsOf } from "../../model/sections.js";
import { requireEditable } from "../../wml/controls.js";
import { addProperty, comparedIn, markPropertiesOf, propertiesOf, setProperty } from "../../wml/properties.js";
import { endInSeparator, runsOn, showMark } from "../../wml/separators.js";
import { type ComparedParagraph, SEPARATOR_KEY } from "./compared-paragraph.js";
import type { Importer } from "./importer.js";
import type { Reader } from "./reading.js";

/** What marking any kind of difference needs: the transaction, the revised file, and a way to copy from it. */
export class RedlineWriter {
  /** Why some differences were left as they are. */
  readonly refusals = new Set<string>();

  /** The ids of paragraphs that were moved as they were, each with how it must read. */
  readonly rewordedMoves: (readonly [id: string, revised: ComparedParagraph])[] = [];

  constructor(
    readonly tx: Transaction,
    readonly revised: Reader,
    readonly importer: Importer,
  ) {}

  /** Makes the steps one change. If they are refused, the difference stays, and is reported at the end. */
  change(steps: () => void, joining?: Element): void {
    try {
      this.tx.asOneChange(steps, joining);
    } catch (error) {
      if (!(error instanceof MorphError)) throw error;
      this.refusals.add(error.message);
    }
  }

  readonly noteOf: NoteSource = (reference) => {
    const note = this.revised.noteAt(reference);
    const [from, to] = [this.revised.document, this.tx.document].map(
      ({ stories }) => stories.find(({ part }) => part.root.name === note?.parent?.name)?.part,
    );
    return note && from && to && this.importer.content(note, from, to);
  };

  /** Tracked copies of the revised file's paragraphs, tables, rows or cells. */
  copies(sources: readonly Element[], from: Part, to: Part, name?: "w:moveTo"): Element[] {
    const imported = sources.map((source) => this.importer.content(source, from, to));
    return copyAsInserted(this.tx, imported, name, this.noteOf);
  }

  /** Gives a holder of properties those of the revised file, as a tracked change. */
  restyle(holder: Element, model: Element | undefined): void {
    requireEditable(holder);
    changeProperties(this.tx, holder, () => {
      const wanted = comparedIn(model && this.importer.properties(model));
      // Numbering may be someone's pending insertion. That record stays, in an empty `w:numPr` if need be.
      const pending = holder.child("w:numPr")?.child("w:ins");
      if (pending && !wanted.some(({ name }) => name === "w:numPr")) wanted.push(element("w:numPr"));
      if (pending) wanted.find(({ name }) => name === "w:numPr")?.insert(pending);
      for (const property of comparedIn(holder)) property.remove();
      for (const property of wanted) addProperty(holder, property);
    });
  }

  restyleParagraph(paragraph: Element, model: ComparedParagraph): void {
    const hasSeparator = model.layout.endsWith(SEPARATOR_KEY);
    if (runsOn(paragraph) !== hasSeparator) {
      changeProperties(this.tx, markPropertiesOf(paragraph), (mark) => {
        if (hasSeparator) endInSeparator(paragraph);
        else showMark(mark, paragraph);
      });
      if (this.revised.comparison.ignoresFormatting) return;
    }
    if (model.layout !== "" || paragraph.child("w:pPr")) this.restyle(propertiesOf(paragraph), model.properties);
  }

  /** Gives an inserted mark the section break of its model, with the headers of the section that it divides. */
  copySection(paragraph: Element, model: ComparedParagraph, beside: Block): void {
    const section = model.properties?.child("w:sectPr");
    if (!section) return;
    const copy = this.importer.properties(section);
    shareHeaders(copy, sectionsOf(this.tx.document, beside)[0]);
    setProperty(propertiesOf(paragraph), copy);
  }
}
