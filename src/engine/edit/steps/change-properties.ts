import { type Element, element } from "../../../ooxml/element.js";
import { requireEditable } from "../../wml/controls.js";
import {
  addProperty,
  canonical,
  changeIn,
  currentProperties,
  formerProperties,
  plainCopy,
  propertiesOf,
  setProperty,
} from "../../wml/properties.js";
import { runsOn } from "../../wml/separators.js";
import { blockBeside, PARAGRAPH_ID, paragraphMarkOf, sectionBreakOf } from "../../wml/vocabulary.js";
import type { Transaction } from "../transaction/transaction.js";
import { formattedByOther, formattingInTheWay, othersFormatting, warnOfKept } from "./others-formatting.js";
import { splitParagraphAt, trackParagraphMark } from "./paragraph-marks.js";

/**
 * Changes the properties of a run, paragraph, row, cell or table, and records what they were. A second change keeps
 * the first record's snapshot, and returning to the snapshot removes the author's own record. Properties hold one
 * record only, so another's is refused.
 */
export function changeProperties(tx: Transaction, holder: Element, change: (holder: Element) => void): boolean {
  const record = changeIn(holder);
  // Numbering that is itself a pending insertion says so in the snapshot too, as in Word.
  const former = formerProperties(holder).map((each) => (each.child("w:ins") ? each.clone() : plainCopy(each)));
  const was = canonical(currentProperties(holder));
  const kept = othersFormatting(tx, holder) ? holder.children.map((child) => child.clone()) : undefined;
  change(holder);
  const now = canonical(currentProperties(holder));
  if (now === was) return false;
  if (record && kept) {
    // A comparison carries on after a refusal.
    for (const child of holder.children) child.remove();
    holder.append(kept);
    throw formattedByOther(tx, record);
  }
  requireEditable(holder);
  const isOwn = !record || tx.isOwn(record);
  if (isOwn && now === canonical(former)) {
    record?.remove();
    for (const property of former) if (property.child("w:ins")) setProperty(holder, property);
  } else if (record && isOwn) tx.amend(record);
  else setProperty(holder, tx.trackedElement(`${holder.name}Change`, [tx.renumber(element(holder.name, {}, former))]));
  return true;
}

/** Gives a paragraph other properties as a tracked change. Its paragraph mark and its section stay. */
export function setParagraphProperties(tx: Transaction, paragraph: Element, model: Element | undefined): void {
  if (hasPropertiesOf(paragraph, model)) return;
  changeProperties(tx, propertiesOf(paragraph), (properties) => copyProperties(model, properties));
}

const plainProperties = (model: Element | undefined): Element[] =>
  currentProperties(model).map((property) => plainCopy(property));

export const hasPropertiesOf = (paragraph: Element, model: Element | undefined): boolean =>
  canonical(plainProperties(model)) === canonical(currentProperties(paragraph.child("w:pPr")));

/** Gives properties the values of others. Their own tracked elements, mark and headers stay. */
export function copyProperties(model: Element | undefined, properties: Element): void {
  const wanted = plainProperties(model);
  for (const property of currentProperties(properties)) property.remove();
  for (const property of wanted) addProperty(properties, property);
}

/**
 * Makes the paragraph that ends a join look as `first` does. If another author has formatted either, it gets a new mark,
 * with a copy of any record of `first`, and its old mark is struck with its own record.
 */
export function inheritProperties(tx: Transaction, paragraph: Element, first: Element): void {
  const model = first.child("w:pPr");
  const record = formattingInTheWay(tx, paragraph, first);
  if (!record || runsOn(paragraph)) {
    setParagraphProperties(tx, paragraph, model);
    return;
  }
  const mustStay = !blockBeside(paragraph, "next") || sectionBreakOf(paragraph) !== undefined;
  if (mustStay) {
    splitParagraphAt(tx, { parent: paragraph, before: undefined });
    warnOfKept(tx, "An empty paragraph", record);
  }
  const properties = propertiesOf(mustStay ? paragraph : replaceParagraphMark(tx, paragraph));
  properties.child("w:pPrChange")?.remove();
  copyProperties(model, properties);
  const inherited = othersFormatting(tx, model);
  if (inherited) setProperty(properties, tx.renumber(inherited.clone()));
}

/** The new mark comes second, so that nothing can later be inserted between the two. Returns its empty paragraph. */
function replaceParagraphMark(tx: Transaction, paragraph: Element): Element {
  const look = plainProperties(paragraphMarkOf(paragraph));
  // It is part of the joined block, so the receipt does not report it as a new one.
  const added = element("w:p", { [PARAGRAPH_ID]: tx.newParagraphId() }, [
    element("w:pPr", {}, [element("w:rPr", {}, look)]),
  ]);
  trackParagraphMark(tx, paragraph, "w:del").addAfter(trackParagraphMark(tx, added, "w:ins"));
  return added;
}
