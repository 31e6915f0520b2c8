// Redlines the differences within matched paragraphs.

import { type Element, element } from "../../../ooxml/element.js";
import { watchControl } from "../../edit/steps/control-state.js";
import { copyInline } from "../../edit/steps/copy.js";
import { insertParagraphBreak } from "../../edit/steps/insert-runs.js";
import { othersFormatting } from "../../edit/steps/others-formatting.js";
import { strikeParagraphMark } from "../../edit/steps/paragraph-marks.js";
import { besideRun, climb, isolate, outsideTrackedElements } from "../../edit/steps/split-elements.js";
import { strikeSimpleFields, strikeSlots } from "../../edit/steps/strike.js";
import { runOf, type Slot, standsAlone } from "../../edit/transaction/draft.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { consecutive } from "../../text/grouped.js";
import type { Atom } from "../../wml/atoms.js";
import { isTextElement, storedSlice, withText } from "../../wml/characters.js";
import { endPlaceholder, requireEditable } from "../../wml/controls.js";
import { symbolFontsOfRun } from "../../wml/fonts.js";
import { type Point, pointAfter, pointBefore } from "../../wml/point.js";
import { propertiesOf } from "../../wml/properties.js";
import { paragraphAt } from "../../wml/vocabulary.js";
import type { ComparedParagraph, ComparedToken } from "./compared-paragraph.js";
import type { Restyling, TokenHunk } from "./hunks.js";
import type { RedlineWriter } from "./redline-writer.js";

/** Consecutive tokens of one paragraph, in one link or control. A paragraph mark is always alone. */
type Stretch = [ComparedToken, ...ComparedToken[]];

const atomOf = ({ paragraph, from }: ComparedToken): Atom | undefined => paragraph.atoms[from];

function controlOf(token: ComparedToken): Element | undefined {
  const control = atomOf(token)?.run.ancestor("w:sdtContent");
  return control?.ancestor("w:p") === atomOf(token)?.run.ancestor("w:p") ? control : undefined;
}

function stretchesOf(tokens: readonly ComparedToken[]): Stretch[] {
  const isPlain = ({ kind, container }: ComparedToken): boolean => kind !== "paragraphMark" && !container;
  return consecutive(tokens, (a, b) => isPlain(a) && isPlain(b) && a.link === b.link && controlOf(a) === controlOf(b));
}

function slotsOf(tx: Transaction, [first, ...rest]: Stretch): Slot[] {
  const last = rest.at(-1) ?? first;
  const nodes = new Set(first.paragraph.atoms.slice(first.from, last.to).map(({ node }) => node));
  const slots = tx.draft(first.paragraph.block).between(first.start, last.end);
  return slots.filter(({ text, node }) => text !== "" || nodes.has(node));
}

export function strikeTokens(
  tx: Transaction,
  tokens: readonly ComparedToken[],
  name: "w:del" | "w:moveFrom" = "w:del",
): void {
  for (const stretch of stretchesOf(tokens)) {
    const [{ kind, paragraph, container, start, end }] = stretch;
    if (kind === "paragraphMark") strikeParagraphMark(tx, tx.draft(paragraph.block).last, name);
    else if (container && container.name !== "w:fldSimple") {
      requireEditable(container);
      // The draft must have its offsets before the text goes.
      tx.draft(paragraph.block);
      const wrapper = tx.trackedElement(name);
      container.addBefore(wrapper);
      wrapper.insert(container);
      if (name === "w:del") for (const text of container.descendants("w:t")) text.rename("w:delText");
    } else {
      strikeSlots(tx, slotsOf(tx, stretch), name);
      if (container) strikeSimpleFields(tx, { blocks: [paragraph.block], start, end }, [], name);
    }
  }
}

/** Inserts first, as striking may replace the elements that places are found by. */
export function redlineHunk(writer: RedlineWriter, hunk: TokenHunk): void {
  for (const { paragraph, from, to } of hunk.old)
    for (const { node } of paragraph.atoms.slice(from, to)) requireEditable(node);
  if (hunk.fresh.length > 0) insertTokens(writer, hunk);
  strikeTokens(writer.tx, hunk.old);
}

function insertTokens(writer: RedlineWriter, { old, fresh, left, right }: TokenHunk): void {
  const { tx } = writer;
  const { block } = right[0].paragraph;
  const stretches = stretchesOf(fresh);
  const previous = old.at(-1) ?? left?.[0];
  const neighbour = previous && previous.kind !== "paragraphMark" ? previous : undefined;
  let point = neighbour ? beside(tx, neighbour, "after") : beside(tx, right[0], "before");
  let host = hostOf(neighbour ?? right[0]);
  stretches.forEach((stretch, at) => {
    const [first] = stretch;
    const wanted = hostOf(first);
    const isIn = (token: ComparedToken | undefined): boolean =>
      token?.kind !== "paragraphMark" && !!token && hostOf(token) === wanted;
    if (wanted && host !== wanted && at === 0 && left && isIn(left[0]) && left[0].paragraph.block === block)
      [point, host] = [beside(tx, left[0], "after"), wanted];
    else if (wanted && host !== wanted && at === stretches.length - 1 && isIn(right[0]))
      [point, host] = [beside(tx, right[0], "before"), wanted];
    else if (host !== wanted) [point, host] = [outsideLinks(tx, point), ""];
    if (first.kind === "paragraphMark") {
      const firstHalf = paragraphAt(point.parent) as Element;
      point = insertParagraphBreak(tx, tx.draft(block), point);
      // The new mark has only a copy of another's record, which must give way to a different look.
      if (first.paragraph.layout !== right[0].paragraph.layout)
        othersFormatting(tx, firstHalf.child("w:pPr"))?.remove();
      writer.restyleParagraph(firstHalf, first.paragraph);
      writer.copySection(firstHalf, first.paragraph, block);
      return;
    }
    requireEditable(point.parent.first ?? point.parent);
    watchControl(tx, point.parent.first ?? point.parent);
    endPlaceholder(point.parent);
    const content = contentOf(writer, stretch, block.flow.part, host !== wanted);
    for (const tracked of copyInline(tx, content, writer.noteOf)) point.parent.insert(tracked, point.before);
  });
}

const hostOf = (token: ComparedToken): string =>
  token.kind === "paragraphMark" ? "" : token.link + (controlOf(token) ? "\0" : "");

/** The place at one side of an old token, outside any tracked element. */
function beside(tx: Transaction, token: ComparedToken, side: "before" | "after"): Point {
  if (token.kind === "paragraphMark") return { parent: tx.draft(token.paragraph.block).last, before: undefined };
  const slot = slotsOf(tx, [token]).at(side === "before" ? 0 : -1) as Slot;
  const aside = side === "before" ? pointBefore : pointAfter;
  return outsideTrackedElements(tx, token.container ? aside(token.container) : besideRun(tx, slot.node, side));
}

/** A link can be cut in two. A control cannot, so a place in the middle of one stays there. */
function outsideLinks(tx: Transaction, point: Point): Point {
  const isInControl = point.parent.name === "w:sdtContent" && point.before?.previous !== undefined;
  return point.parent.name === "w:p" || isInControl ? point : outsideLinks(tx, climb(tx, point));
}

/** Copies of the revised file's runs for a stretch, in their link if they need one of their own. */
function contentOf(
  writer: RedlineWriter,
  stretch: Stretch,
  to: ComparedParagraph["block"]["flow"]["part"],
  needsLink: boolean,
): Element[] {
  const [{ paragraph, from, start, container, link }] = stretch;
  const last = stretch.at(-1) as ComparedToken;
  const imported = (source: Element): Element => writer.importer.content(source, paragraph.block.flow.part, to);
  const runs = new Map<Element, Element>();
  for (const [at, atom] of container ? [] : paragraph.atoms.slice(from, last.to).entries()) {
    const { run, node, kind } = atom;
    const properties = run.child("w:rPr");
    const copy = runs.get(run) ?? element("w:r", {}, [properties && imported(properties)]);
    const offset = paragraph.offsets[from + at] as number;
    const part =
      kind === "text" && isTextElement(node) && storedSlice(atom, Math.max(0, start - offset), last.end - offset);
    runs.set(run, copy.insert(part === false ? imported(node) : withText(element("w:t"), part)));
  }
  const content = container ? [imported(container)] : [...runs.values()];
  const hyperlink = link && needsLink ? paragraph.atoms[from]?.run.ancestor("w:hyperlink") : undefined;
  return hyperlink ? [imported(hyperlink.emptyClone()).append(content)] : content;
}

export function redlineRestyling(writer: RedlineWriter, { paragraph, start, end, fresh }: Restyling): void {
  const slots = writer.tx.draft(paragraph.block).between(start, end);
  // A change to or from a symbol font would change what the text says.
  const isStylable = ({ node }: Slot): boolean =>
    !standsAlone(node) && (!isTextElement(node) || !symbolFontsOfRun(runOf(node)) === !symbolFontsOfRun(fresh.run));
  const words = slots.filter((slot) => slot.text !== "" && isStylable(slot));
  for (const run of isolate(writer.tx, words)) writer.restyle(propertiesOf(run, "w:rPr"), fresh.run.child("w:rPr"));
}
