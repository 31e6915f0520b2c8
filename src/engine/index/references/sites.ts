// Lists the places that refer to a clause: typed references, fields and contents entries.
import { ReferenceKind } from "../../../../gen/morph/v1/references_pb.js";
import type { Document } from "../../model/document.js";
import { foundInBlocks } from "../../model/found-in-blocks.js";
import type { Block } from "../../model/records.js";
import { directionOf } from "../../text/citation-words.js";
import type { Citation } from "../../text/citations.js";
import { isBlank, leadingLabelOf, withoutPageNumber } from "../../text/cues.js";
import { isNumberInWords } from "../../text/numerals.js";
import type { Span } from "../../text/patterns.js";
import { type Outline, outlineOf } from "../outline/outline.js";
import { type ContentsRow, contentsRowsOf } from "./contents-rows.js";
import {
  type FieldReference,
  overlaps,
  type ParagraphReferences,
  paragraphReferencesOf,
  revisionOf,
} from "./paragraph-references.js";
import type { Site } from "./reference.js";

const LEAD = /^[\s\u200e\u200f]*(?:\p{L}{2,}\.?\s+(?=[\p{L}\d(])|§+\s*|第\s*)?/u;
const NUMBER = /^(?:[\d０-９〇一二三四五六七八九零十百.]+(?=\s?\p{sc=Han})|[\p{L}\p{N}°(). -]*[\p{L}\p{N}°)])/u;
const ONLY_A_NUMBER =
  /^[\s\u200e]*(?:\p{L}{3,}\s+(?:[A-Z]|[IVXL]+)|(?:\p{L}{3,}\s+|§\s*)?[\d(][\w().]*|第.{1,6}[条條])\s*$/u;
const LAST_WORD = /[\p{L}-]+(?=\s*$)/u;

/** Those that a block would have if it were running text. */
function textSitesIn(document: Document, block: Block): Site[] {
  const sites: Site[] = [];
  let offset = 0;
  for (const paragraph of block.index < 0 ? [] : block.paragraphs) {
    addSites(sites, block, paragraphReferencesOf(document, paragraph), offset);
    offset += paragraph.text.length;
  }
  return sites;
}

const textSitesOf = foundInBlocks(textSitesIn);

/** False if `sitesIn` has none in a block. It reads only that block. */
export const mayHaveSites = (document: Document, block: Block): boolean =>
  outlineOf(document).contentsLists.has(block.index) || textSitesIn(document, block).length > 0;

/** In the order of the text. */
export function sitesIn(document: Document): Site[] {
  const outline = outlineOf(document);
  const inText = textSitesOf(document).filter(
    (site) => !outline.isFrontMatter(site.block.index) && !isOwnLabel(outline, site),
  );
  const entries = entrySitesIn(document, outline);
  return entries.length === 0 ? inText : entries.concat(inText).sort((a, b) => a.block.index - b.block.index);
}

function entrySitesIn(document: Document, outline: Outline): Site[] {
  const referencesOf = ({ first }: Block): ParagraphReferences => paragraphReferencesOf(document, first);
  const lines = [...outline.contents].map((index) => document.blocks[index] as Block);
  return [
    ...lines.filter(({ text }) => !isBlank(text)).map((block) => entrySite(block, referencesOf(block))),
    ...contentsRowsOf(document, outline).map((row) => rowSite(row, referencesOf(row.number.block))),
  ];
}

/** A typed heading such as `Section 4` reads like a citation. */
function isOwnLabel(outline: Outline, { block, start, kind }: Site): boolean {
  const heading = kind === ReferenceKind.HARDCODED ? outline.startingAt(block.index) : undefined;
  if (!heading) return false;
  const labelEnd = heading.isTyped ? heading.label.written.textStart : 0;
  return start < labelEnd + (heading.isScope ? 4 : 0);
}

function addSites(sites: Site[], block: Block, references: ParagraphReferences, offset: number): void {
  const { citations, fields } = references;
  if (citations.length + fields.length === 0) return;
  const own: Site[] = [];
  const shift = (span: Span | undefined): Span | undefined =>
    span && offset > 0 ? { start: span.start + offset, end: span.end + offset } : span;
  // The `(b)` of `4.2(a) and (b)` was written when the `4.2` was.
  const stemStartOf = (citation: Citation | undefined): number | undefined =>
    citation && block.text.charAt(offset + citation.start) === "(" && !citation.number.startsWith("(")
      ? citations.findLast(({ start }) => start < citation.start && block.text.charAt(offset + start) !== "(")?.start
      : undefined;
  const add = (span: Span, citation: Citation | undefined, field?: FieldReference, ownDirection?: Span): void => {
    const [start, end] = [span.start + offset, span.end + offset];
    // Of `4.2` and `(a)` in two fields, what follows is the second's.
    const isLast = citation && !fields.some((each) => each.start >= span.end && overlaps(each, citation));
    const { caption, direction: typed } = (isLast && citation) || {};
    const direction = ownDirection ?? (typed && !fields.some((each) => overlaps(each, typed)) ? typed : undefined);
    own.push({
      block,
      kind: field ? ReferenceKind.FIELD : ReferenceKind.HARDCODED,
      start,
      end,
      label: block.text.slice(start, end),
      caption: shift(caption),
      direction: shift(direction),
      citation,
      field,
      bookmark: field?.bookmark,
      writtenIn: revisionOf(references, { start: stemStartOf(citation) ?? span.start, end: span.end }),
      isCaptionWritten: caption !== undefined && revisionOf(references, caption) !== undefined,
      isDirectionWritten: direction !== undefined && Boolean(revisionOf(references, direction)),
    });
  };
  for (const field of fields) {
    const result = block.text.slice(offset + field.start, offset + field.end);
    const direction = directionIn(field, result);
    const span = numberIn(field, result.slice(0, direction && direction.start - field.start));
    add(
      span,
      span.start < span.end ? citations.find((citation) => overlaps(span, citation)) : undefined,
      field,
      direction,
    );
  }
  for (const citation of citations) if (!fields.some((field) => overlaps(field, citation))) add(citation, citation);
  for (const site of own.length > 1 ? own.sort((a, b) => a.start - b.start) : own) sites.push(site);
}

function directionIn({ start, showsDirection }: FieldReference, result: string): Span | undefined {
  const word = showsDirection ? LAST_WORD.exec(result) : null;
  return word && directionOf(word[0])
    ? { start: start + word.index, end: start + word.index + word[0].length }
    : undefined;
}

/** The number that a field shows, without its word or sign. It is empty for a field that quotes words. */
function numberIn({ start, showsNumber, isOfNote }: FieldReference, result: string): Span {
  if (!showsNumber && !isOfNote && !ONLY_A_NUMBER.test(result)) return { start, end: start };
  const lead = isNumberInWords(result.replace(/\P{L}+$/u, "")) ? "" : (LEAD.exec(result)?.[0] ?? "");
  const from = start + lead.length;
  return { start: from, end: from + (NUMBER.exec(result.slice(lead.length))?.[0].length ?? 0) };
}

function rowSite(row: ContentsRow, references: ParagraphReferences): Site {
  const { number, label } = row;
  return {
    ...number,
    kind: ReferenceKind.CONTENTS,
    label: label.number,
    row,
    writtenIn: revisionOf(references, number),
  };
}

function entrySite(block: Block, references: ParagraphReferences): Site {
  const text = withoutPageNumber(block.text);
  const typed = leadingLabelOf(text);
  const label = typed?.number ?? "";
  const span = { start: typed?.start ?? 0, end: (typed?.start ?? 0) + label.length };
  const caption = { start: typed?.textStart ?? 0, end: text.length };
  return {
    block,
    kind: ReferenceKind.CONTENTS,
    ...span,
    label,
    caption: caption.start < caption.end ? caption : undefined,
    bookmark: references.anchor,
    writtenIn: revisionOf(references, span),
    isCaptionWritten: revisionOf(references, caption) !== undefined,
  };
}
