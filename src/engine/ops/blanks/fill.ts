import type { MessageInitShape } from "@bufbuild/protobuf";
import {
  BlankKind,
  type Filling,
  type FillRequest,
  type RemainingBlanksSchema,
} from "../../../../gen/morph/v1/blanks_pb.js";
import { invalidField, MorphError } from "../../../errors/morph-error.js";
import { formatPassage } from "../../edit/steps/format-passage.js";
import { splice } from "../../edit/steps/splice.js";
import { strikeBlocks } from "../../edit/steps/strike-blocks.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import type { Blank } from "../../index/blanks/blank.js";
import { extentOf } from "../../index/outline/clauses.js";
import type { Document } from "../../model/document.js";
import { clipText, firstBlock, lastBlock, narrow, type Passage, passageText } from "../../model/passage.js";
import { isSpacer } from "../../model/spacers.js";
import { isBlank, typedLabelOf } from "../../text/cues.js";
import { grouped } from "../../text/grouped.js";
import { inAnyLanguage } from "../../text/languages/languages.js";
import { answer, tick } from "./answers.js";
import { blanksIn, describeBlank } from "./blanks.js";

const SHOWN = 5;

type Action = Pick<Filling, "value" | "checked" | "strike" | "keep">;

export function fill(tx: Transaction, request: FillRequest): void {
  const { document } = tx;
  const blanks = blanksIn(document);
  const actions = actionsOf(blanks, request);
  const boxes = blanks.filter(({ kind }) => kind === BlankKind.CHECKBOX);
  const nextBoxes = new Map(boxes.map((box, at) => [box, boxes[at + 1]?.passage]));
  const spellings = [...new Set(boxes.map(({ text }) => text))];
  const named = new Set(request.fills.map(({ id }) => id));
  /** The last passage that goes whole. Blanks are in order, so only it can hold the next. */
  let gone: { blank: Blank; passage: Passage } | undefined;
  for (const blank of blanks) {
    const action = actions.get(blank);
    if (!action) continue;
    if (gone && startsIn(blank.passage, gone.passage)) {
      if (action.strike || !named.has(blank.id)) continue;
      throw invalidField(
        "fills",
        `${blank.id} lies inside ${gone.blank.id}, which the same call replaces or strikes.`,
        "Leave one of the two out.",
      );
    }
    const reach = action.strike ? reachOf(blank, nextBoxes.get(blank)) : undefined;
    naming(blank, () => {
      if (reach) strike(tx, reach);
      else if (action.keep) unbracket(tx, blank);
      else if (action.checked !== undefined) tick(tx, blank, action.checked, spellings);
      else answer(tx, blank, action.value as string);
    });
    if (reach || action.value !== undefined) gone = { blank, passage: reach ?? blank.passage };
  }
}

/** How many blanks are still open, and the first few. */
export function remainingBlanks(document: Document): MessageInitShape<typeof RemainingBlanksSchema> {
  const left = openAmong(blanksIn(document));
  return { total: left.length, blanks: left.slice(0, SHOWN).map((blank) => describeBlank(document, blank)) };
}

/** Says which blank a refusal is about, as one of hundreds may cause it. */
function naming({ id }: Blank, write: () => void): void {
  try {
    write();
  } catch (error) {
    if (!(error instanceof MorphError)) throw error;
    const nextAction = `Nothing was filled. Send the others without ${id}. ${error.nextAction}`;
    throw new MorphError(error.code, `${id} cannot be filled. ${error.message}`, { detail: error.detail, nextAction });
  }
}

/** A blank that is named by its id takes that over what its placeholder was given. */
function actionsOf(blanks: readonly Blank[], { fills, strikeDraftingNotes }: FillRequest): Map<Blank, Action> {
  if (fills.length === 0 && !strikeDraftingNotes)
    throw invalidField("fills", "The request fills nothing.", "Send fills, with ids from /document/blanks.");
  const [byId, byText] = [grouped(blanks, ({ id }) => id), grouped(blanks, ({ text }) => text)];
  const actions = new Map<Blank, Action>();
  for (const blank of blanks)
    if (strikeDraftingNotes && blank.kind === BlankKind.DRAFTING_NOTE)
      actions.set(blank, { strike: true, keep: false });
  const named = new Set<string>();
  for (const [at, filling] of [...fills.entries()].sort(([, a], [, b]) => Number(a.id !== "") - Number(b.id !== ""))) {
    const [name, field] = [filling.id || filling.placeholder, `fills[${at}]`];
    const count = [filling.value !== undefined, filling.checked !== undefined, filling.strike, filling.keep].filter(
      Boolean,
    ).length;
    if (name === "" || count !== 1)
      throw invalidField(
        field,
        `${field} must name a blank and one thing to do.`,
        "Send id or placeholder, with one of value, checked, strike and keep.",
      );
    if (named.has(name))
      throw invalidField(field, `${field} names "${clipText(name, 80)}" a second time.`, "Name each blank once.");
    named.add(name);
    const found = (filling.id ? byId : byText).get(name);
    if (!found) {
      throw new MorphError(
        "TARGET_NOT_FOUND",
        `No blank is "${clipText(name, 80)}", which ${field} names. It may be filled already.`,
        {
          detail: { field },
          nextAction: "Call /document/blanks for what is left, and send each id or text exactly as it gives them.",
        },
      );
    }
    for (const blank of found) {
      requireFitting(blank, filling, field);
      actions.set(blank, filling);
    }
  }
  return actions;
}

function requireFitting(
  { id, kind, text, choices = [], control }: Blank,
  { value, checked, keep }: Action,
  field: string,
): void {
  const isBox = kind === BlankKind.CHECKBOX;
  if (isBox && (value !== undefined || keep))
    throw invalidField(field, `${id} is a checkbox.`, "Send checked, or strike.");
  if (!isBox && checked !== undefined) throw invalidField(field, `${id} is not a checkbox.`, "Send value, or strike.");
  if (keep && (control || !/^[[{].*[\]}]$/s.test(text)))
    throw invalidField(field, `${id} has no brackets to take off.`, "Send value, or strike.");
  const list = control?.child("w:sdtPr")?.child("w:dropDownList") ?? control?.child("w:ffData")?.child("w:ddList");
  if (value !== undefined && list && !choices.includes(value)) {
    throw new MorphError("VALIDATION", `${id} is a list that does not offer "${clipText(value, 80)}".`, {
      detail: { field, allowed: [...choices] },
      nextAction: "Send one of detail.allowed.",
    });
  }
}

function startsIn(inner: Passage, outer: Passage): boolean {
  const [block, last] = [firstBlock(inner), lastBlock(outer)];
  return block.index < last.index || (block === last && inner.start < outer.end);
}

/** What striking a blank takes: for a checkbox its option, and a space that would be left over. */
function reachOf(blank: Blank, next: Passage | undefined): Passage {
  const { passage } = blank;
  const { text } = lastBlock(passage);
  if (blank.kind === BlankKind.CHECKBOX) {
    return { ...passage, end: next && firstBlock(next) === firstBlock(passage) ? next.start : text.length };
  }
  const before = firstBlock(passage).text.charAt(passage.start - 1);
  if (text.charAt(passage.end) === " " && (before === " " || before === ""))
    return { ...passage, end: passage.end + 1 };
  return before === " " && /^[.,;:)]?$/.test(text.charAt(passage.end))
    ? { ...passage, start: passage.start - 1 }
    : passage;
}

function strike(tx: Transaction, passage: Passage): void {
  const [first, last] = [firstBlock(passage), lastBlock(passage)];
  const [before, after] = [first.text.slice(0, passage.start), last.text.slice(passage.end)];
  const isWhole = isBlank(before + after) || (isBareItem(before, after) && extentOf(tx.document, last).length === 1);
  if (!isWhole) splice(tx, passage, [], { extent: "all" });
  else tx.asOneChange(() => strikeBlocks(tx, [...passage.blocks, ...spacerAfter(tx.document, passage)]));
  const above = tx.document.blocks[first.index - 1];
  if (
    isWhole &&
    /[\p{L}.。]/u.test(after) &&
    above?.flow === first.flow &&
    /[,;]\s*\p{L}*\s*$/u.test(above.text.slice(-12))
  )
    tx.warn(`The struck item ended in "${after.trim()}". Check how the item above it, block ${above.id}, now ends.`);
}

const ITEM_ENDING = new RegExp(
  String.raw`^[\s.,;。；，]*(?:${inAnyLanguage(({ terms }) => terms.joins)}[\s,]*)?$`,
  "iu",
);

/** Whether all that stands around an option is a typed label, and the stop or the `; and` that ends an item. */
function isBareItem(before: string, after: string): boolean {
  const label = typedLabelOf(`${before.trimEnd()}\t`)?.textStart ?? 0;
  return (
    (isBlank(before.slice(label)) || /^\s*[•·–-]\s*$/.test(before)) && after.length < 20 && ITEM_ENDING.test(after)
  );
}

/** The empty paragraph below a passage, where it would open its cell or double another. */
function spacerAfter(document: Document, passage: Passage): Passage["blocks"] {
  const { blocks } = document;
  const { flow, index } = firstBlock(passage);
  const [above, below] = [blocks[index - 1], blocks[lastBlock(passage).index + 1]];
  const isSpacedAbove = above?.flow !== flow || isSpacer(document, above);
  return isSpacedAbove && isSpacer(document, below) && below.flow === flow ? [below] : [];
}

function unbracket(tx: Transaction, { passage, text }: Blank): void {
  const [open, close] = [/^[[{]+?\s*/.exec(text)?.[0] ?? "", /\s*[\]}]$/.exec(text.slice(-20))?.[0] ?? ""];
  const { length } = passageText(passage);
  const inner = narrow(passage, open.length, Math.max(open.length, length - close.length));
  tx.asOneChange(() => {
    splice(tx, narrow(passage, 0, open.length), []);
    splice(tx, narrow(passage, Math.max(open.length, length - close.length), length), []);
    formatPassage(tx, inner, { highlight: false });
  });
}

/** A choice is made once one of its boxes is ticked. */
export function openAmong(blanks: readonly Blank[]): Blank[] {
  const groupOf = ({ passage }: Blank): unknown => firstBlock(passage).cell ?? firstBlock(passage).flow;
  const made = new Set(blanks.filter(({ isChecked }) => isChecked).map(groupOf));
  return blanks.filter((blank) => blank.kind !== BlankKind.CHECKBOX || !made.has(groupOf(blank)));
}
