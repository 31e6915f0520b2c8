// What Word counts through a document and references cite by that count: `SEQ` fields and notes.

import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import { ReviewMode } from "../../../../gen/morph/v1/content_pb.js";
import type { Element } from "../../../ooxml/element.js";
import type { Document } from "../../model/document.js";
import { foundInBlocks } from "../../model/found-in-blocks.js";
import type { Block, Paragraph } from "../../model/records.js";
import { remembered } from "../../model/remembered.js";
import { sectionsOf } from "../../model/sections.js";
import { headingLevelOf } from "../../model/traits.js";
import { formatCount } from "../../text/number-formats.js";
import type { Span } from "../../text/patterns.js";
import { type Atom, atomsOf, currentText, isShownIn, originalText } from "../../wml/atoms.js";
import { fieldsIn } from "../../wml/field-scanner.js";
import { parseInstruction } from "../../wml/instruction.js";
import { hasCustomMark } from "../../wml/notes.js";
import { integerOf } from "../../wml/styles/style-definitions.js";
import { bookmarkNameOf } from "../../wml/vocabulary.js";

/** A `SEQ` field or a note's mark. Its span is that of the field's result in its paragraph's text. */
interface Mark extends Span {
  /** A field's code, or the name of a note's element. */
  readonly code: string;
  readonly isNote: boolean;
  readonly insertion: boolean;
  readonly deletion: boolean;
  /** A field's result with pending changes rejected. */
  readonly formerResult: string;
  /** The words of its paragraph without numbers, by which it is known again after a move. */
  readonly wording: string;
  /** The bookmarks around it, each with the text from its start up to the mark. */
  readonly bookmarks: ReadonlyMap<string, string>;
}

export interface CountedMark extends Mark {
  readonly block: Block;
  readonly paragraph: Paragraph;
  /** What Word counts for it, and counted before pending changes. Absent where it is not there, or the count is not sure. */
  readonly count: string | undefined;
  readonly formerCount: string | undefined;
}

const SEQ = /^\s*SEQ\b/i;

const marksIn = remembered((document, paragraph): Mark[] => {
  const element = document.elementOf(paragraph);
  const atoms = atomsOf(element);
  const ranges = atoms.flatMap(({ kind, node }, at) =>
    kind === "note" && !hasCustomMark(node) ? { code: node.name, from: at, to: at } : [],
  );
  if (paragraph.numberFields) {
    for (const { field, from, to } of fieldsIn(atoms))
      if (SEQ.test(field.code)) ranges.push({ code: field.code, from, to });
    for (const simple of element.descendants("w:fldSimple")) {
      const isInside = ({ node }: Atom): boolean => simple.contains(node);
      const [code, from] = [simple.attribute("w:instr") ?? "", atoms.findIndex(isInside)];
      if (SEQ.test(code) && from >= 0) ranges.push({ code, from, to: atoms.findLastIndex(isInside) });
    }
  }
  if (ranges.length === 0) return [];
  const open = bookmarksAround(element);
  return ranges
    .sort((a, b) => a.from - b.from)
    .map(({ code, from, to }) => {
      const [before, own] = [atoms.slice(0, from), atoms.slice(from, to + 1)];
      const start = currentText(before).length;
      const leadIn = (name: string): string => currentText(before.filter(({ run }) => open.get(run)?.includes(name)));
      const names = open.get((own.find(({ text, deletion }) => text && !deletion) ?? (own[0] as Atom)).run) ?? [];
      return {
        code,
        start,
        end: start + currentText(own).length,
        isNote: !SEQ.test(code),
        insertion: own.every(({ insertion }) => insertion),
        deletion: own.every(({ deletion }) => deletion),
        formerResult: originalText(own),
        wording: atoms
          .map((atom) => (!atom.deletion === !(own[0] as Atom).deletion ? atom.text : ""))
          .join("")
          .replace(/\d+/g, ""),
        bookmarks: new Map(names.map((name) => [name, leadIn(name)])),
      };
    });
});

/** For each run of a paragraph, the bookmarks that start in the paragraph and are open at it. */
function bookmarksAround(paragraph: Element): Map<Element, string[]> {
  const around = new Map<Element, string[]>();
  const open = new Map<string | undefined, string>();
  for (const node of paragraph.descendants(({ name }) => name === "w:r" || name.startsWith("w:bookmark"))) {
    if (node.name === "w:bookmarkStart") open.set(node.attribute("w:id"), bookmarkNameOf(node));
    else if (node.name === "w:bookmarkEnd") open.delete(node.attribute("w:id"));
    else if (open.size > 0) around.set(node, [...open.values()]);
  }
  return around;
}

/** The `SEQ` fields of the body in order, struck ones included, and with `withNotes` the marks of its notes. */
export function countedMarksOf(document: Document, withNotes: boolean): CountedMark[] {
  const marks: CountedMark[] = [];
  const [now, before] = [ReviewMode.FINAL, ReviewMode.ORIGINAL].map((mode) => new MarkCounter(document, mode)) as [
    MarkCounter,
    MarkCounter,
  ];
  if (!withNotes && !hasSequences(document)) return marks;
  for (const block of document.allBlocks) {
    if (block.story !== Story.BODY && block.story !== Story.TEXT_BOX) continue;
    const level = headingLevelOf(document, block);
    if (level && !block.isStruck) now.passHeading(level);
    if (level) before.passHeading(level);
    for (const paragraph of block.paragraphs) {
      if (!(withNotes ? paragraph.hasReferences : hasSequence(paragraph))) continue;
      for (const mark of marksIn(document, paragraph)) {
        const count = paragraph.flow.isStruck ? undefined : now.next(mark, paragraph);
        marks.push({ ...mark, block, paragraph, count, formerCount: before.next(mark, paragraph) });
      }
    }
  }
  return marks;
}

const sequenceParagraphsOf = foundInBlocks((_, { paragraphs }) => paragraphs.filter(hasSequence));

export const hasSequences = (document: Document): boolean => sequenceParagraphsOf(document).length > 0;

const hasSequence = ({ numberFields }: Paragraph): boolean => numberFields?.some(({ code }) => SEQ.test(code)) === true;

class MarkCounter {
  #sequences: ReturnType<Document["numbering"]["counter"]> | undefined;
  /** For each sequence, the highest heading since its last field. */
  readonly #headings = new Map<string, number>();
  readonly #notes = new Map<string, { count: number; format: string } | undefined>();

  constructor(
    private readonly document: Document,
    private readonly mode: ReviewMode,
  ) {}

  passHeading(level: number): void {
    for (const [name, highest] of this.#headings) this.#headings.set(name, Math.min(highest, level));
  }

  next(mark: Mark, { styleId, language }: Paragraph): string | undefined {
    if (!isShownIn(this.mode, mark)) return undefined;
    if (mark.isNote) return this.#nextNote(mark.code);
    const name = parseInstruction(mark.code).target?.toLowerCase() ?? "";
    const highest = this.#headings.get(name) ?? Number.POSITIVE_INFINITY;
    this.#headings.set(name, Number.POSITIVE_INFINITY);
    const code = mark.code.replace(/\\s\s*(\d)/i, (_, level) => (highest <= Number(level) ? "\\r 1" : ""));
    this.#sequences ??= this.document.numbering.counter();
    const number = this.#sequences.nextField(code, { styleId, language });
    return number?.isUncertain ? undefined : number?.label;
  }

  #nextNote(element: string): string | undefined {
    if (!this.#notes.has(element)) this.#notes.set(element, this.#noteNumbering(element.replace("Reference", "Pr")));
    const notes = this.#notes.get(element);
    return notes && formatCount(notes.count++, notes.format);
  }

  /** Nothing if notes start again in each section or on each page, or sections number them in different ways. */
  #noteNumbering(name: string): { count: number; format: string } | undefined {
    const all = sectionsOf(this.document).map((section) => section.child(name));
    const [first] = all;
    const isAlike = (property: string): boolean =>
      all.every((each) => each?.value(property) === first?.value(property));
    const restarts = all.some((each) => (each?.value("w:numRestart") ?? "continuous") !== "continuous");
    if (restarts || !isAlike("w:numFmt") || !isAlike("w:numStart")) return undefined;
    const format = first?.value("w:numFmt") ?? (name === "w:endnotePr" ? "lowerRoman" : "decimal");
    return { count: integerOf(first?.value("w:numStart")) ?? 1, format };
  }
}
