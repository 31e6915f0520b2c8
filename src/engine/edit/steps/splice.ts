// Puts new text in the place of old, with no search for the words that they share.

import { MorphError } from "../../../errors/morph-error.js";
import type { Element } from "../../../ooxml/element.js";
import { fieldsOpenAt } from "../../model/open-fields.js";
import { blockRanges, type Passage } from "../../model/passage.js";
import { PARAGRAPH_BREAK } from "../../text/paragraph-break.js";
import type { Span } from "../../text/patterns.js";
import { headingLengthIn } from "../../text/run-in-headings.js";
import { spanHolds, spansOverlap } from "../../text/spans.js";
import { fieldRangesIn } from "../../wml/fields.js";
import { blockBeside, isEquation } from "../../wml/vocabulary.js";
import { claimsOf } from "../transaction/claims.js";
import { perDraft } from "../transaction/draft.js";
import type { Transaction } from "../transaction/transaction.js";
import { inheritProperties } from "./change-properties.js";
import { enclosuresOf } from "./enclosures.js";
import { enclosing, type InsertionPoint, inLookAt, insertNewText, neighbourOf, pointAt } from "./insert-runs.js";
import { takeOutOfMove } from "./leave-move.js";
import { type NewText, plainOf, sliceOf } from "./new-text.js";
import { strikeParagraphMark } from "./paragraph-marks.js";
import { restoreIfRetyped } from "./restore-struck.js";
import { struckWholeIn } from "./rewording-limits.js";
import { watchLinks } from "./spelt-links.js";
import { ownInsertion, type StrikeExtent, slotsToStrike, strikeSimpleFields, strikeSlots } from "./strike.js";
import { trackControl } from "./strike-blocks.js";

export interface SpliceOptions extends Partial<Pick<InsertionPoint, "bias" | "named">> {
  readonly extent?: StrikeExtent;
  /** Whether it is part of the change that the last splice made. */
  readonly continues?: boolean;
  /** Whether the author's struck words come back if the new text is the same. A number stays marked for its causes. */
  readonly mayRestore?: boolean;
  /** Changes the `w:rPr` that the new text would take. */
  readonly restyle?: (runProperties: Element | undefined) => Element | undefined;
  /** Whether a field's result is brought up to date, as Word would. */
  readonly isFieldUpdate?: boolean;
  /** Whether it follows from where its text stands, as a clause's number does, and so is part of any move of that. */
  readonly isRenumbering?: boolean;
}

/** Strikes a passage whole, paragraph marks included, and inserts text in its place, as one change. */
export function splice(tx: Transaction, passage: Passage, text: NewText, options: SpliceOptions = {}): void {
  const pieces = blockRanges(passage);
  const { block, start, end } = pieces[0] as (typeof pieces)[number];
  const plain = plainOf(text);
  const separators = block.separators.map((each) => block.offsetAfter(each));
  const crossed = separators.find((offset) => start < offset && offset < end);
  if (plain && crossed !== undefined) {
    // Only a heading goes before the separator, or the whole text would be styled as one and listed in the contents.
    const [before, goesOn] = [block.text.slice(0, start), end < block.text.length];
    const length = Math.max(0, headingLengthIn(before + plain, block.text.slice(0, crossed), goesOn) - start);
    splice(tx, { blocks: [block], start, end: crossed }, sliceOf(text, 0, length), options);
    splice(tx, { ...passage, start: crossed }, sliceOf(text, length, plain.length), { ...options, continues: true });
    return;
  }
  claimsOf(tx).text(passage);
  if (options.isRenumbering) takeOutOfMove(tx, passage);
  const draft = tx.draft(block);
  // A break at the end of a heading would leave the number to an empty one.
  const bias = separators.includes(start) && plain.includes(PARAGRAPH_BREAK) ? "after" : (options.bias ?? "before");
  const struckWhole = pieces.flatMap((piece) => struckWholeIn(tx.draft(piece.block), piece, plain));
  const place: InsertionPoint = { draft, start, end, bias, named: options.named, struckWhole };
  if (!text.some(({ link }) => link)) watchLinks(tx, draft, place, splice);
  const kept = plain && pieces.length === 1 ? enclosing(place) : [];
  const struck = slotsToStrike(tx, passage, options.extent ?? "text", kept);
  const look = plain ? inLookAt(tx, place, struck, text) : undefined;
  const beside = struck.length > 0 ? struck : neighbourOf(place).slice(0, 1);
  const own = beside.map((slot) => (typeof slot === "object" ? ownInsertion(tx, slot.node) : undefined)).find(Boolean);
  if (own || !options.continues) tx.beginChange(own);
  if (!options.isFieldUpdate)
    warnOfFields(
      tx,
      place,
      kept.some(({ kind }) => kind === "field"),
    );
  if (plain && struck.some(({ node }) => isEquation(node)))
    tx.warn(`The edit strikes a whole equation in block ${block.id}, and what replaces it is plain text.`);
  strikeSimpleFields(tx, passage, kept);
  strikeSlots(tx, struck);
  pieces.forEach((piece, i) => {
    for (const paragraph of piece.block.paragraphs) tx.touch(paragraph);
    tx.draft(piece.block).expect(piece.start, piece.end, i === 0 ? plain : "");
    const next = pieces[i + 1]?.block;
    if (!next) return;
    const paragraphMark = tx.draft(piece.block).last;
    if (next.flow !== piece.block.flow || blockBeside(paragraphMark, "next")?.name !== "w:p") throw acrossCells();
    strikeParagraphMark(tx, paragraphMark);
  });
  if (pieces.length > 1) keepFirstHeading(tx, passage);
  if (look) {
    const { restyle = (runProperties) => runProperties } = options;
    const { parent, before } = insertNewText(tx, draft, pointAt(tx, place), look.text, restyle(look.runProperties));
    const insertion = before ? before.previous : parent.last;
    if (own && options.mayRestore && insertion?.name === "w:ins") restoreIfRetyped(tx, insertion);
  }
  for (const { first } of struckWhole) trackControl(tx, first);
}

/** Of blocks that become one, the first with a run-in heading keeps it, and the rest become part of its text. */
function keepFirstHeading(tx: Transaction, { blocks }: Passage): void {
  const first = blocks.findIndex(({ separators }) => separators.length > 0);
  const [kept, ...later] = first < 0 ? [] : blocks.slice(first).map((block) => tx.draft(block));
  for (const separator of later.flatMap(({ separators }) => separators)) strikeParagraphMark(tx, separator);
  const closing = later.at(-1);
  if (kept && closing) inheritProperties(tx, closing.last, kept.last);
}

/** The computed fields that reach beyond a block. */
const longFieldsIn = perDraft(({ slots, block }, { document }: Transaction): Span[] =>
  fieldRangesIn(slots, fieldsOpenAt(document, block.first)).filter(
    ({ field, start, end }) => field.isComputed && end - start === Infinity,
  ),
);

function warnOfFields(tx: Transaction, { draft, start, end }: InsertionPoint, isInField: boolean): void {
  const edited = { start, end };
  const cutsField = enclosuresOf(draft).some(
    (field) => field.kind === "field" && spansOverlap(field, edited) && !spanHolds(edited, field),
  );
  const isInLongField = longFieldsIn(draft, tx).some((range) => spansOverlap(range, edited));
  if (isInField || cutsField || isInLongField) tx.warn(overwrittenFieldWarning(draft.block));
}

export const overwrittenFieldWarning = ({ id }: { readonly id: string }): string =>
  `The edit changes the result of a field in block ${id}. Word overwrites it when it updates the field.`;

function acrossCells(): MorphError {
  return new MorphError("WOULD_SPLIT_BLOCK", "The edit would join paragraphs across the edge of a table or a cell.", {
    nextAction:
      "Edit each cell or paragraph in a step of its own with /document/mutations/apply, or strike them with /document/delete.",
  });
}
