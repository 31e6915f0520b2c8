// What references need to know of one paragraph. It is read once, and kept until the paragraph changes.

import type { Document } from "../../model/document.js";
import type { Paragraph } from "../../model/records.js";
import { remembered } from "../../model/remembered.js";
import { type Citation, citationsIn } from "../../text/citations.js";
import type { Span } from "../../text/patterns.js";
import { spanHolds, spansOverlap } from "../../text/spans.js";
import { type Atom, atomsOf } from "../../wml/atoms.js";
import { fieldRangesIn } from "../../wml/fields.js";
import { outermost } from "../../wml/vocabulary.js";

/** The result of a `REF` or `NOTEREF` field. */
export interface FieldReference extends Span {
  readonly bookmark: string;
  /** Whether it shows the paragraph's number rather than the bookmark's text. */
  readonly showsNumber: boolean;
  /** Whether it ends in a word such as `above`. */
  readonly showsDirection: boolean;
  readonly isOfNote: boolean;
}

/** Text that a pending change wrote, or the place where it took digits out. */
export interface InsertedSpan extends Span {
  readonly revision: number;
}

export interface ParagraphReferences {
  readonly citations: readonly Citation[];
  readonly fields: readonly FieldReference[];
  /** In lower case, like every bookmark's name here. */
  readonly bookmarks: readonly string[];
  /** The bookmark that it leads to, if it is a contents entry. */
  readonly anchor?: string | undefined;
  readonly written: readonly InsertedSpan[];
}

const NONE: readonly never[] = [];
const NO_REFERENCES: ParagraphReferences = { citations: NONE, fields: NONE, bookmarks: NONE, written: NONE };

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
  for (const { field, start, end } of fieldRangesIn(atoms.filter(({ deletion }) => !deletion))) {
    const { type, target, switches } = field.instruction;
    const bookmark = field.isClosed ? target?.toLowerCase() : undefined;
    const showsNumber = switches.some((name) => "rnw".includes(name));
    if (type === "PAGEREF") anchor ??= bookmark;
    else if ((type === "REF" || type === "NOTEREF") && bookmark)
      fields.push({
        start,
        end,
        bookmark,
        showsNumber,
        showsDirection: switches.includes("p"),
        isOfNote: type !== "REF",
      });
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
  };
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

/** The latest revision in which a pending change wrote any of a span, if one did. */
export function revisionOf({ written }: ParagraphReferences, span: Span): number | undefined {
  let latest: number | undefined;
  for (const each of written) if (overlaps(each, span)) latest = Math.max(latest ?? 0, each.revision);
  return latest;
}

/** A point overlaps what it touches. */
export const overlaps = (a: Span, b: Span): boolean => (a.start === a.end ? spanHolds(b, a) : spansOverlap(a, b));
