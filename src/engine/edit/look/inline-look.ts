// The look of new words within a paragraph that is there.

import { ReviewMode } from "../../../../gen/morph/v1/content_pb.js";
import type { Element } from "../../../ooxml/element.js";
import { PARAGRAPH_BREAK } from "../../text/paragraph-break.js";
import { paragraphPartsOf } from "../../text/paragraph-parts.js";
import type { Span } from "../../text/patterns.js";
import { phrasesIn } from "../../text/phrases.js";
import { phraseKeyOf } from "../../text/plain-words.js";
import { quotedNamesIn } from "../../text/quoted-names.js";
import { spanHolds, spansOverlap } from "../../text/spans.js";
import { isHidden } from "../../wml/hidden.js";
import { plainCopy } from "../../wml/properties.js";
import { paragraphMarkOf, styleIdOf } from "../../wml/vocabulary.js";
import { type Draft, endOf, runOf, type Slot } from "../transaction/draft.js";
import type { Transaction } from "../transaction/transaction.js";
import { type AccentedSpan, accentOf, isStriking } from "./accents.js";
import { paragraphLookOf, type TextLook } from "./paragraph-look.js";
import { PhraseAccents } from "./phrase-accents.js";
import { exampleOf, isOrdinary, isTextSlot, type Sample, sampleKeyOf, sampleOf, typicalSlot } from "./samples.js";
import { endPrompt, isDropCap, isRaised, ordinaryCopy } from "./unfit.js";

/** New text in place of that from `start` to `end`. */
export interface InlineEdit extends Span {
  readonly draft: Draft;
  readonly text: string;
  readonly struck: readonly Slot[];
  /** The slot that the text goes beside. */
  readonly neighbour: Slot | undefined;
  /** Whether a slot may serve as a model at all, which a link that the text is no part of may not. */
  readonly mayBeModel: (slot: Slot) => boolean;
}

/** A `w:rPr` of the text's own, and the spans of the text that differ from it. */
export interface InlineLook {
  readonly properties: Element;
  readonly spans: readonly AccentedSpan[];
}

/** The paragraph around an edit as it will read, and the span of the new text in that. */
interface Reading extends Span {
  readonly text: string;
}

/** How much of the paragraph on each side is read with the new text. */
const CONTEXT = 200;

const hasWords = (text: string): boolean => /[\p{L}\d]/u.test(text);
/** New words look like those that they replace, or else like their neighbour, unless they play another part. */
export function inlineLookOf(tx: Transaction, edit: InlineEdit): InlineLook {
  const { styles } = tx.document;
  const { draft, start, end, text } = edit;
  const index = raisedIndexOf(tx, edit);
  if (index) return { properties: plainCopy(index), spans: [] };
  warnIfInHiddenText(tx, edit);
  const model = modelOf(tx, edit);
  const styleId = (model ? sampleOf(model).styleId : undefined) ?? styleIdOf(draft.last);
  const old = draft.block.text;
  const before = old.slice(Math.max(0, start - CONTEXT), start);
  const reading = {
    text: before + text + old.slice(end, end + CONTEXT),
    start: before.length,
    end: before.length + text.length,
  };
  const { base, spans } = lookByPart(tx, edit, model, reading);
  const source = base ?? unordinarySample(tx, edit);
  const properties = ordinaryCopy(styles, { properties: source.properties, styleId });
  const isStillOpen =
    isBracketed(reading.text, reading) || (/^\W{0,3}[[{]/.test(text) && /[\]}]\W{0,3}$/.test(text.slice(-4)));
  if (model && isPrompt(old, model) && !isStillOpen) endPrompt(tx.document.styles, properties, proseAround(tx, edit));
  const shifted = spans.map((span) => ({
    ...span,
    start: Math.max(0, span.start - reading.start),
    end: Math.min(text.length, span.end - reading.start),
  }));
  return { properties, spans: shifted.filter((span) => span.start < span.end && span.accent.size > 0) };
}

function warnIfInHiddenText(tx: Transaction, { draft, struck, neighbour }: InlineEdit): void {
  const around = (struck.length > 0 ? struck : neighbour ? [neighbour] : []).filter(isTextSlot);
  if (around.length > 0 && around.every(({ node }) => isHidden(tx.document.styles, runOf(node), ReviewMode.FINAL)))
    tx.warn(`The text at the edit in block ${draft.block.id} is hidden. The new words are not, so they will print.`);
}

/** The `w:rPr` of an exponent or an ordinal's ending, if the edit puts another in its place. */
function raisedIndexOf(tx: Transaction, { struck, text }: InlineEdit): Element | undefined {
  const slots = struck.filter(isTextSlot);
  const pattern = [/^[\d*†+−-]{1,4}$/u, /^\p{L}{1,3}$/u].find((each) => each.test(text));
  const isIndex =
    pattern?.test(slots.map((slot) => slot.text).join("")) &&
    slots.every((slot) => isRaised(tx.document.styles, sampleOf(slot)));
  return isIndex ? sampleOf(slots[0] as Slot).properties : undefined;
}

function nearestSlot({ draft: { slots }, start }: InlineEdit, test: (slot: Slot) => boolean): Slot | undefined {
  return slots.findLast((slot) => slot.start < start && test(slot)) ?? slots.find(test);
}

/** The text that the new text most plainly takes after. */
function modelOf(tx: Transaction, edit: InlineEdit): Slot | undefined {
  const { struck, neighbour, mayBeModel, text, draft } = edit;
  const { styles } = tx.document;
  if (text.length > 2 && isDropCap(tx.document, draft.block)) return undefined;
  const isFit = (slot: Slot): boolean => mayBeModel(slot) && isOrdinary(tx.document, slot);
  const replaced = typicalSlot(styles, struck.filter(isFit));
  if (replaced) return replaced;
  const isWorded = (slot: Slot): boolean => hasWords(slot.text) && isFit(slot);
  if (!neighbour || !isFit(neighbour)) return nearestSlot(edit, isWorded) ?? nearestSlot(edit, isFit);
  if (hasWords(neighbour.text) || !hasWords(text)) return neighbour;
  // A space or a bracket may have formatting that no word has.
  const key = sampleKeyOf(styles, sampleOf(neighbour));
  const isUsual =
    !/[[\]]/.test(neighbour.text) &&
    draft.slots.some((slot) => isWorded(slot) && sampleKeyOf(styles, sampleOf(slot)) === key);
  return isUsual ? neighbour : (typicalSlot(styles, draft.slots.filter(isWorded)) ?? neighbour);
}

/** Where a paragraph has no ordinary text: the text after a drop cap, what is struck, or else the paragraph's mark. */
function unordinarySample(
  tx: Transaction,
  { draft, struck, neighbour, mayBeModel }: InlineEdit,
): Pick<Sample, "properties"> {
  const { document } = tx;
  const next = isDropCap(document, draft.block) && document.blocks[draft.block.index + 1];
  if (next) return exampleOf(tx, next).sampleIn(0, next.text.length) ?? { properties: undefined };
  const slot = [...struck, ...(neighbour ? [neighbour] : [])].find((each) => isTextSlot(each) && mayBeModel(each));
  return slot ? sampleOf(slot) : { properties: paragraphMarkOf(draft.last) };
}

/** Whether a span lies within square or curly brackets. */
function isBracketed(text: string, { start, end }: Span): boolean {
  return (
    /[[{][^\]}]*$/.test(text.slice(Math.max(0, start - CONTEXT), start)) &&
    /^[^[{]*[\]}]/.test(text.slice(end, end + CONTEXT))
  );
}

/** How the words of a paragraph look outside a span and its other blanks, if it has any. */
export function proseAround(tx: Transaction, { draft, ...span }: Span & { draft: Draft }): Sample | undefined {
  const near = draft.slots.filter(
    (slot) => endOf(slot) > span.start - 2 * CONTEXT && slot.start < span.end + 2 * CONTEXT,
  );
  const isProse = (slot: Slot): boolean =>
    hasWords(slot.text) &&
    (slot.start < span.start || slot.start >= span.end) &&
    isOrdinary(tx.document, slot) &&
    !sampleOf(slot).properties?.child("w:highlight") &&
    !isPrompt(draft.block.text, slot);
  const slot = typicalSlot(tx.document.styles, near.filter(isProse));
  return slot && sampleOf(slot);
}

/** Whether a slot is a blank or a drafting note that is formatted by itself. */
function isPrompt(text: string, slot: Slot): boolean {
  if (/^\s*[[{][^[\]{}]*[\]}]\s*$/.test(slot.text)) return true;
  const { properties } = sampleOf(slot);
  const isMarked =
    properties?.child("w:highlight") ?? /^(?!auto|F{6})./i.test(properties?.child("w:shd")?.attribute("w:fill") ?? "");
  return (
    Boolean(isMarked) && (/[[\]{}●•]|__/.test(slot.text) || isBracketed(text, { start: slot.start, end: endOf(slot) }))
  );
}

function lookByPart(tx: Transaction, edit: InlineEdit, model: Slot | undefined, reading: Reading): TextLook {
  const own = model && sampleOf(model);
  if (!hasWords(edit.text)) return { base: own, spans: [] };
  const { block } = edit.draft;
  const accents = new PhraseAccents(tx, block);
  const isNew = (span: Span): boolean => spanHolds(reading, span);
  const inProse = (): TextLook => ({
    base: own,
    spans: /[\p{Lu}\p{Pi}"「„]/u.test(edit.text) ? accents.spansIn(reading.text, 0, isNew) : [],
  });
  if (edit.start < (block.runInHeading?.length ?? 0)) return { base: own, spans: [] };
  if (!model) return paragraphPartsOf(reading.text).hasBody ? inProse() : { base: own, spans: [] };
  const headed = lookAtHeading(tx, edit, sampleOf(model), reading);
  if (headed) return headed;
  const term = termAround(tx, edit, model, accents);
  if (!term) return inProse();
  const example = exampleOf(tx, block);
  const spans = accents.spansIn(reading.text, 0, (span) => spansOverlap(span, reading));
  // A term that takes the place of another, or continues it, is set apart as that was, unless the contract knows it.
  const accent = accentOf(tx.document.styles, own, example.body);
  const heir = [...quotedNamesIn(reading.text), ...phrasesIn(reading.text)].find(
    (span) => spansOverlap(span, reading) && (edit.start < edit.end || !isNew(span)),
  );
  const inherited =
    heir && !spans.some((known) => spansOverlap(known, heir)) ? [{ start: heir.start, end: heir.end, accent }] : [];
  return { base: example.body, spans: [...spans, ...inherited].sort((a, b) => a.start - b.start) };
}

/** The look of an edit at a title, or at a lead-in that is set apart. Nothing for any other edit. */
function lookAtHeading(tx: Transaction, edit: InlineEdit, own: Sample, reading: Reading): TextLook | undefined {
  const { block } = edit.draft;
  if (edit.start > CONTEXT || block.runInHeading !== undefined) return undefined;
  const example = exampleOf(tx, block);
  const { hasHeading, hasBody, headingStart, headingEnd, bodyStart } = example.parts;
  if (!hasHeading || (hasBody && edit.start > bodyStart)) return undefined;
  if (hasBody && !isStriking(accentOf(tx.document.styles, example.heading, example.body))) return undefined;
  const next = paragraphPartsOf(reading.text);
  const isWithinHeading = edit.start >= headingStart && edit.end <= headingEnd && !edit.text.includes(PARAGRAPH_BREAK);
  const reachesBody = next.hasHeading
    ? next.hasBody && reading.end > next.bodyStart
    : hasBody && !isWithinHeading && edit.end > headingStart;
  if (reachesBody) return paragraphLookOf(tx, { block, isExact: true }, reading.text);
  if (!hasBody && !next.hasHeading) return undefined;
  const isHeading =
    next.hasHeading && reading.start >= next.headingStart && edit.struck.length > 0 && edit.end > headingEnd;
  return { base: (isHeading && example.heading) || own, spans: [] };
}

/** The term that the model is a part of, if its formatting is the term's own and not that of the sentence. */
function termAround(tx: Transaction, edit: InlineEdit, model: Slot, accents: PhraseAccents): Span | undefined {
  const { block } = edit.draft;
  const from = Math.max(0, model.start - CONTEXT);
  const text = block.text.slice(from, endOf(model) + CONTEXT);
  const words = /^(\P{L}*)(.*?)(?:[’']s)?\P{L}*$/su.exec(model.text.slice(0, CONTEXT)) as RegExpExecArray;
  const start = model.start - from + (words[1] as string).length;
  const holdsModel = (span: Span): boolean => span.start <= start && start + (words[2] as string).length <= span.end;
  const quoted = quotedNamesIn(text).find(holdsModel);
  const term = quoted ?? phrasesIn(text).find((each) => !each.citation && holdsModel(each));
  if (!term || isPrompt(block.text, model)) return undefined;
  if (!isStriking(accentOf(tx.document.styles, sampleOf(model), exampleOf(tx, block).body))) return undefined;
  if (quoted || edit.start === edit.end) return term;
  // What replaces a name that is bold only here is just as bold.
  return accents.ofTerm(phraseKeyOf(text.slice(term.start, term.end)))?.size ? term : undefined;
}
