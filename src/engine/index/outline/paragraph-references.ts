// What references need to know of one paragraph. It is read once, and kept until the paragraph changes.
import type { Element } from "../../../ooxml/element.js";
import type { Document } from "../../model/document.js";
import type { Paragraph } from "../../model/records.js";
import { remembered } from "../../model/remembered.js";
import { type Citation, citationsIn } from "../../text/citations.js";
import type { Span } from "../../text/patterns.js";
import { type Atom, atomsOf } from "../../wml/atoms.js";
import { integerOf } from "../../wml/styles/style-definitions.js";
import { isInsertion, outermost, paragraphMarkOf } from "../../wml/vocabulary.js";

/** The result of a `REF` field. */
export interface FieldReference extends Span {
  readonly bookmark: string;
  /** Whether it shows the paragraph's number rather than the bookmark's text. */
  readonly showsNumber: boolean;
}

/** Text that a pending change wrote, or the place where it took digits out. */
export interface InsertedSpan extends Span {
  readonly revision: number;
}

/** A paragraph with its pending changes rejected. */
export type Original = Pick<Paragraph, "text" | "styleId" | "numId" | "level" | "outlineLevel"> & {
  readonly isMarkInserted: boolean;
};

export interface ParagraphReferences {
  readonly citations: readonly Citation[];
  readonly fields: readonly FieldReference[];
  /** In lower case, like every bookmark's name here. */
  readonly bookmarks: readonly string[];
  /** The bookmark that it leads to, if it is a contents entry. */
  readonly anchor?: string | undefined;
  readonly written: readonly InsertedSpan[];
  readonly original?: Original | undefined;
}

const NONE: readonly never[] = [];
export const NO_REFERENCES: ParagraphReferences = { citations: NONE, fields: NONE, bookmarks: NONE, written: NONE };
const REF = /^\s*(page)?ref\s+"?([^\s"\\]+)/;

const kept = <T>(list: readonly T[]): readonly T[] => (list.length > 0 ? list : NONE);

export const paragraphReferencesOf = remembered(read);

function read(document: Document, paragraph: Paragraph): ParagraphReferences {
  const citations = kept(citationsIn(paragraph.text));
  if (!paragraph.hasReferences && !paragraph.hasTrackedChanges) {
    return citations.length > 0 ? { ...NO_REFERENCES, citations } : NO_REFERENCES;
  }
  const element = document.elementOf(paragraph);
  const atoms = atomsOf(element);
  const fields: FieldReference[] = [];
  let anchor = element.child("w:hyperlink")?.attribute("w:anchor")?.toLowerCase();
  for (const { start, end, code } of fieldsIn(atoms)) {
    const [, isPage, bookmark] = REF.exec(code.toLowerCase()) ?? [];
    if (isPage) anchor ??= bookmark;
    else if (bookmark) fields.push({ start, end, bookmark, showsNumber: /\\[rnw]\b/i.test(code) });
  }
  const bookmarks = outermost(element, ["w:bookmarkStart", "w:txbxContent"]).flatMap(
    (start) => start.attribute("w:name")?.toLowerCase() ?? [],
  );
  return {
    citations,
    fields: kept(fields),
    bookmarks: kept(bookmarks),
    anchor,
    written: paragraph.hasTrackedChanges ? writtenIn(document, atoms) : NONE,
    original: paragraph.hasTrackedChanges ? originalOf(element, atoms) : undefined,
  };
}

interface Field {
  start: number;
  end: number;
  code: string;
}

/** The fields that begin and end in the current view of a paragraph, with the span of each one's result. */
function fieldsIn(atoms: readonly Atom[]): Field[] {
  const fields: Field[] = [];
  const open: Field[] = [];
  let simple: Element | undefined;
  let offset = 0;
  for (const { kind, text, node, run, deletion } of atoms) {
    if (deletion) continue;
    const field = open.at(-1);
    const around = text ? run.ancestor("w:fldSimple") : simple;
    if (around && around !== simple)
      fields.push({ start: offset, end: offset, code: around.attribute("w:instr") ?? "" });
    simple = around;
    offset += text.length;
    if (simple && text) (fields.at(-1) as Field).end = offset;
    if (kind === "begin") open.push({ start: offset, end: offset, code: "" });
    else if (field && kind === "code") field.code += node.text;
    else if (field && kind === "end") fields.push({ ...(open.pop() as Field), end: offset });
  }
  return fields;
}

function writtenIn(document: Document, atoms: readonly Atom[]): InsertedSpan[] {
  const written: InsertedSpan[] = [];
  let offset = 0;
  for (const { text, insertion, deletion } of atoms) {
    const change = deletion ? (/^[\d.]+$/.test(text) ? deletion : undefined) : insertion;
    const end = offset + (deletion ? 0 : text.length);
    if (text && (change?.name === "w:ins" || change?.name === "w:del")) {
      written.push({ start: offset, end, revision: document.ledger.madeInRevision(Number(change.attribute("w:id"))) });
    }
    offset = end;
  }
  return written;
}

function originalOf(paragraph: Element, atoms: readonly Atom[]): Original {
  const current = paragraph.child("w:pPr");
  const properties = current?.child("w:pPrChange")?.child("w:pPr") ?? current;
  const numbering = properties?.child("w:numPr");
  const wasNumbered = numbering && !numbering.child("w:ins");
  return {
    text: atoms.map((atom) => (atom.insertion ? "" : atom.text)).join(""),
    isMarkInserted: paragraphMarkOf(paragraph)?.children.some(isInsertion) ?? false,
    styleId: properties?.value("w:pStyle"),
    numId: wasNumbered ? numbering.value("w:numId") : undefined,
    level: wasNumbered ? integerOf(numbering.value("w:ilvl")) : undefined,
    outlineLevel: integerOf(properties?.value("w:outlineLvl")),
  };
}
